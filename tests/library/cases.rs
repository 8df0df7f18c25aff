//! Seeded random grids and gestures for property tests.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use strum::VariantArray;
use tilewright::grid::{Form, Grid, HexTop, Hexagon, Projection, Size, Unwrapped, Wrap};
use tilewright::tools::{Operation, PaletteTab, Tool};
use tilewright::world::Code;

use crate::studio::Studio;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn any_of<T: VariantArray + Clone + std::fmt::Debug>() -> impl Strategy<Value = T> {
    select(T::VARIANTS)
}

pub fn forms() -> impl Strategy<Value = Form> {
    select(&[Form::Round, Form::Square])
}

/// Hexagons of every stagger and proportion.
pub fn hexagonal_projections() -> impl Strategy<Value = Projection> {
    let hexagons = any_of::<HexTop>().prop_flat_map(|top| {
        let any = ([8_u32..130, 8_u32..130], 0.0..=1.0).prop_map(move |(size, share)| {
            let side = share * f64::from(size[usize::from(top == HexTop::Pointy)]);
            Hexagon::new(top, size, side as u32).unwrap()
        });
        prop_oneof![Just(Hexagon::regular(top)), Just(Hexagon::squashed(top)), any]
    });
    (hexagons, any::<bool>())
        .prop_map(|(hexagon, is_even)| Projection::Hexagonal { hexagon, is_even })
}

pub fn projections() -> impl Strategy<Value = Projection> {
    prop_oneof![select(&Projection::FOUR_SIDED), hexagonal_projections()]
}

pub fn grids(longest: u32) -> impl Strategy<Value = Grid> {
    grids_of(projections(), longest)
}

pub fn grids_of(
    projections: impl Strategy<Value = Projection>,
    longest: u32,
) -> impl Strategy<Value = Grid> {
    (1..=longest, 1..=longest, projections, any_of::<Wrap>()).prop_map(
        |(width, height, projection, wrap)| Grid {
            size: Size::clamped(width, height),
            projection,
            wrap,
        },
    )
}

/// On a map with sides of up to `longest`, or a little way off it.
pub fn places(longest: i64) -> impl Strategy<Value = Unwrapped> {
    (-4..longest + 4, -4..longest + 4).prop_map(|(x, y)| Unwrapped { x, y })
}

/// One use of any tool, with any settings.
#[derive(Clone, Debug)]
pub struct Move {
    pub tool: Tool,
    pub layer: PaletteTab,
    tip: Form,
    size: u32,
    kind: u32,
    operation: Operation,
    amount: u32,
    pub path: Vec<Unwrapped>,
}

pub fn moves(longest: i64) -> impl Strategy<Value = Move> {
    let amounts = prop_oneof![1_u32..2000, Just(u32::MAX)];
    let settings = (forms(), 1_u32..12, 1_u32..=4, any_of::<Operation>(), amounts);
    (
        any_of::<Tool>(),
        any_of::<PaletteTab>(),
        settings,
        prop::collection::vec(places(longest), 1..4),
    )
        .prop_map(|(tool, layer, (tip, size, kind, operation, amount), path)| Move {
            tool,
            layer,
            tip,
            size,
            kind,
            operation,
            amount,
            path,
        })
}

impl Move {
    pub fn choose(&self, studio: &mut Studio) {
        let settings = &mut studio.toolbox.settings;

        settings.choose_tool(self.tool);
        (settings.tip, settings.brush_size) = (self.tip, self.size);
        (settings.operation, *settings.amount_mut()) = (self.operation, self.amount);
        settings.choose(self.layer, Code(self.kind));
    }

    pub fn make(&self, studio: &mut Studio) {
        self.choose(studio);
        studio.drag(self.path.iter().map(|at| (at.x, at.y)));
    }
}
