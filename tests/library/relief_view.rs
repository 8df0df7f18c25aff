//! Relief as it is drawn and picked.

use proptest::prelude::*;
use tilewright::art::ArtSet;
use tilewright::grid::{Cell, Grid, Projection, ViewTurn, WorldPos, WorldRect, Wrap};
use tilewright::render::{
    DrawList, Facet, Frame, Rasteriser, ReliefView, Scene, Stratum, Surface, picture,
};
use tilewright::storage::Blocking;
use tilewright::tools::Tool;
use tilewright::world::{LayerId, LayerState, PlaneId};

use crate::cases::{projections, seeded};
use crate::height::{raise, reliefs};
use crate::studio::{Studio, block, grid};

fn views() -> impl Strategy<Value = (Projection, ReliefView)> {
    (projections(), 0..4_i8, prop::option::weighted(0.2, 0..8_u8)).prop_map(
        |(projection, quarters, cut_off)| {
            let turn = ViewTurn::NONE.turned(quarters);
            (projection, ReliefView { turn, cut_off, ..ReliefView::default() })
        },
    )
}

fn scene_of<'a>(
    studio: &'a Studio,
    art: &'a ArtSet,
    (projection, view): (Projection, ReliefView),
) -> Scene<'a> {
    let grid = Grid { size: studio.map().size(), projection, wrap: Wrap::None };
    Scene { grid, view, ..Scene::new(studio.map(), art) }
}

fn all_of(surface: &Surface) -> WorldRect {
    let Grid { projection, size, .. } = surface.grid;
    let mut area = surface.turn.area(projection, &projection.world_bounds(size));
    area.min.y -= surface.greatest_lift();
    area
}

/// The level of a facet at a point, if it covers that.
fn level_at([a, b, c, d]: Facet, [x, y]: [f32; 2]) -> Option<f32> {
    [[a, b, c], [a, c, d]].into_iter().find_map(|triangle| {
        let weights = [1, 2, 3].map(|next| {
            let [from, to] = [next, next + 1].map(|corner| triangle[corner % 3].at);
            (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x)
        });
        let sum: f32 = weights.iter().sum();
        (sum.abs() > 0.01 && weights.iter().all(|weight| weight / sum >= 0.0))
            .then(|| (0..3).map(|corner| triangle[corner].level * weights[corner] / sum).sum())
    })
}

/// The cell of the top or the wall that is drawn last at a point.
fn drawn_at(surface: &Surface, list: &DrawList, at: WorldPos) -> Option<Cell> {
    let mut ground = list.quads.iter().rev().filter(|quad| quad.stratum <= Stratum::Ground);
    let flat = ground.find_map(|quad| {
        let level = level_at(list.facets[quad.facet? as usize], list.local(at))?;
        Some(match quad.stratum {
            Stratum::Wall => WorldPos {
                x: list.origin.x + f64::from(quad.foot[0]),
                y: list.origin.y + f64::from(quad.foot[1]),
            },
            _ => WorldPos { y: at.y + surface.step * f64::from(level), ..at },
        })
    })?;
    let projection = surface.grid.projection;
    let on_the_map = surface.turn.inverse().world(projection, flat);
    surface.grid.lattice_to_cell(projection.cell_at(projection.world_to_lattice(on_the_map)))
}

fn picked_at(surface: &Surface, at: WorldPos) -> Option<Cell> {
    surface
        .grid
        .lattice_to_cell(surface.grid.projection.cell_at(surface.pick::<Blocking>(at).unwrap()))
}

/// A point, and those that are `reach` from it.
fn around(WorldPos { x, y }: WorldPos, reach: f64) -> [WorldPos; 9] {
    std::array::from_fn(|at| WorldPos {
        x: x + reach * ((at % 3) as f64 - 1.0),
        y: y + reach * ((at / 3) as f64 - 1.0),
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_cell_that_is_picked_is_the_one_that_is_drawn(
        relief in reliefs(9),
        view in views(),
        part in [0.0..0.5, 0.0..0.5],
        points in prop::collection::vec([0.0..1.0, 0.0..1.0], 200),
    ) {
        let studio = relief.studio();
        let art = ArtSet::shared(&studio.world().catalog);
        let scene = scene_of(&studio, &art, view);
        let Some(surface) = scene.surface() else { return Ok(()) };
        // Only a part, so that ground from outside it has to be found.
        let all = all_of(&surface);
        let [x, y] = [all.min.x + part[0] * all.width(), all.min.y + part[1] * all.height()];
        let area = WorldRect::new(x..x + all.width() / 2.0, y..y + all.height() / 2.0);
        let list = scene.draw_list::<Blocking>(&area).unwrap();
        for [across, down] in points {
            let at = WorldPos { x: x + across * area.width(), y: y + down * area.height() };
            let drawn = drawn_at(&surface, &list, at);
            // On the very edge between two cells, either will do.
            let picked = around(at, 0.02).map(|at| picked_at(&surface, at));
            prop_assert!(picked.contains(&drawn), "at {at:?}, {drawn:?} is drawn and {picked:?} picked");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_ground_has_no_cracks(relief in reliefs(6), view in views(), cell in prop::sample::select(&[8.0, 16.0, 24.0])) {
        let studio = relief.studio();
        let art = ArtSet::shared(&studio.world().catalog);
        let scene = scene_of(&studio, &art, view);
        let Some(surface) = scene.surface() else { return Ok(()) };
        let (area, scale) = (all_of(&surface), cell / 64.0);
        let size = [area.width(), area.height()].map(|side| (side * scale) as usize);
        let pixels = Rasteriser::without_texts().paint::<Blocking>(&scene, &Frame::new(area.min, scale, size)).unwrap();
        for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
            let at = WorldPos { x: area.min.x + (x as f64 + 0.5) / scale, y: area.min.y + (y as f64 + 0.5) / scale };
            let is_inside = || around(at, 2.0 / scale).into_iter().all(|at| picked_at(&surface, at).is_some());
            prop_assert!(pixels.get(x, y).alpha() > 250 || !is_inside(), "a hole at {x}, {y}");
        }
    }
}

#[test]
fn a_hill_hides_what_is_behind_it_until_the_view_is_changed() {
    let mut studio = Studio::new(grid(9, 9, Projection::Angled, Wrap::None));
    raise(&mut studio, block(4..7, 4..7), 20);
    let (art, behind) = (ArtSet::shared(&studio.world().catalog), Cell::new(3, 3));
    let can_reach = |view| {
        let surface = scene_of(&studio, &art, (Projection::Angled, view)).surface().unwrap();
        let at = surface.to_view(Projection::Angled.array_to_world(behind.into()), 0.0);
        picked_at(&surface, at) == Some(behind)
    };
    let usual = ReliefView::default();
    assert!(!can_reach(usual));
    assert!(can_reach(ReliefView { turn: ViewTurn::NONE.turned(2), ..usual }));
    assert!(can_reach(ReliefView { is_flat: true, ..usual }));
    assert!(can_reach(ReliefView { cut_off: Some(1), ..usual }));
}

#[test]
fn a_map_looks_as_before_once_its_heights_are_hidden_or_gone() {
    let mut studio = Studio::new(grid(6, 6, Projection::Angled, Wrap::None));
    studio.choose(Tool::Brush, "Mountains").click((2, 2));
    let drawn = |studio: &Studio| {
        let art = ArtSet::shared(&studio.world().catalog);
        picture(&Scene::new(studio.map(), &art), 192).unwrap()
    };
    let flat = drawn(&studio);
    raise(&mut studio, block(4..6, 4..6), 2);
    assert!(drawn(&studio) != flat);
    let hide = |studio: &mut Studio, hidden| {
        studio.set_layer(
            LayerId::Plane(PlaneId::Height),
            LayerState { hidden, ..LayerState::default() },
        )
    };
    hide(&mut studio, true);
    assert!(drawn(&studio) == flat);
    hide(&mut studio, false);
    raise(&mut studio, block(4..6, 4..6), 0);
    assert!(drawn(&studio) == flat);
}
