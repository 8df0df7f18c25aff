//! Sculpting, and the rules that follow from height.

use std::sync::Arc;

use proptest::prelude::*;
use tilewright::edit::{Sculpt, Sculpting, Sides};
use tilewright::format::json;
use tilewright::grid::{Cell, CellSet, Grid, Pattern, Projection, Unwrapped, Wrap};
use tilewright::ram::{CellSize, Preset};
use tilewright::storage::Plane;
use tilewright::tools::{HeightAction, PaletteTab, Tool};
use tilewright::walk::{Visibility, Walker, Walking, Way};
use tilewright::world::{Code, LayoutChoice, Map, PlaneId, Relief};

use crate::cases::{any_of, grids, moves, seeded};
use crate::studio::{Studio, as_json, block, grid, terrain};

/// Cliffs, slopes and water, jumbled.
#[derive(Clone, Debug)]
pub struct Jumble {
    grid: Grid,
    /// For each cell its height, and whether it is a ramp and a pond.
    cells: Vec<(u32, bool, bool)>,
    relief: Relief,
}

pub fn reliefs(longest: u32) -> impl Strategy<Value = Jumble> {
    let settings = (prop::option::of(1..50_u16), prop_oneof![Just(0), 1..3_u8], 0..4_u8);
    (grids(longest), settings, 2..9_u32, 0.0..1.0).prop_flat_map(
        |(grid, (step, sea_level, max_climb), levels, ramps)| {
            let cell = (0..levels, prop::bool::weighted(ramps), prop::bool::weighted(0.08));
            prop::collection::vec(cell, grid.size.cells() as usize).prop_map(move |cells| Jumble {
                grid,
                cells,
                relief: Relief { step, sea_level, max_climb },
            })
        },
    )
}

impl Jumble {
    pub fn studio(&self) -> Studio {
        let (mut studio, size) = (Studio::new(self.grid), self.grid.size);
        let grounds = ["Grass", "Deep water"].map(terrain);
        studio.change(|map| {
            map.relief = self.relief;
            for (index, id) in
                [PlaneId::Height, PlaneId::Ramp, PlaneId::Terrain].into_iter().enumerate()
            {
                let plane = Plane::from_fn(size, map.chunk_edge(), |cell| {
                    let (height, is_ramp, is_pond) = self.cells[size.location(cell) as usize];
                    [height, is_ramp.into(), grounds[usize::from(is_pond)].0][index]
                });
                map.set_plane(id, plane.unwrap());
            }
        });
        studio
    }
}

/// Makes a plateau.
pub fn raise(studio: &mut Studio, cells: CellSet, level: u8) {
    let before = &studio.map().clone();
    let sculpting =
        Sculpting { sculpt: Sculpt::Set(level), sides: Sides::Cliffs, before, strength: 1.0 };
    studio.edit(|draft| draft.sculpt(&cells, sculpting)).unwrap();
}

pub fn values(map: &Map, plane: PlaneId) -> Vec<u32> {
    map.plane(plane).rows(0..map.size().height()).unwrap()
}

fn row(studio: &Studio, y: u32, x: std::ops::Range<u32>) -> Vec<u8> {
    Vec::from_iter(x.map(|x| studio.map().height(Cell::new(x, y)).unwrap()))
}

fn take(studio: &mut Studio, action: HeightAction, sides: Sides) -> &mut Studio {
    let heights = &mut studio.toolbox.settings.heights;
    (heights.action, heights.sides) = (action, sides);
    studio.work_on(PaletteTab::Height, Tool::Brush).sized(1)
}

fn steps(studio: &Studio, from: (u32, u32), to: (u32, u32)) -> Option<usize> {
    let [from, to] = [from, to].map(|(x, y)| Cell::new(x, y));
    match Walking::new(&studio.world().catalog, studio.map()).shortest(from, to).unwrap() {
        Way::Path(path) => Some(path.len() - 1),
        _ => None,
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn gentle_leaves_no_cliff(
        grid in grids(16),
        strokes in prop::collection::vec((moves(16), any_of::<HeightAction>(), 1..9_u8, any::<bool>()), 1..5),
    ) {
        let mut studio = Studio::new(grid);
        for (gesture, action, levels, is_soft) in strokes {
            gesture.choose(&mut studio);
            let paints = gesture.tool.paints() && gesture.tool != Tool::Eraser;
            let settings = &mut studio.work_on(PaletteTab::Height, if paints { gesture.tool } else { Tool::Brush }).toolbox.settings;
            // A ramp is as steep as its two ends make it.
            settings.heights.action = if action == HeightAction::Ramp { HeightAction::Raise } else { action };
            (settings.heights.levels, settings.heights.level, settings.soft) = (levels, 2 * levels, is_soft);
            studio.drag(gesture.path.iter().map(|at| (at.x, at.y)));
            let map = studio.map();
            let mut elevations = map.elevations(&studio.world().catalog);
            for cell in grid.size.rect().cells() {
                for other in grid.touching(cell) {
                    prop_assert!(map.height(cell).unwrap().abs_diff(map.height(other).unwrap()) <= 1, "{cell} {other}");
                }
                let (at, projection) = (Unwrapped::from(cell), grid.projection);
                let mut corners = |at| {
                    let mut levels = elevations.corners(grid.cell(at)?).unwrap();
                    if levels.len() == 4 {
                        levels.swap(2, 3);
                    }
                    Some(levels)
                };
                for (edge, &way) in projection.edge_directions().iter().enumerate() {
                    let (Some(own), Some(theirs)) = (corners(at), corners(projection.neighbour(at, way))) else { continue };
                    let far = (edge + own.len() / 2 + 1) % own.len();
                    prop_assert_eq!(own[edge], theirs[far], "a wall to the {:?} of {}", way, cell);
                }
            }
        }
    }

    #[test]
    fn owners_can_reach_each_other_just_where_the_ruler_finds_a_way(relief in reliefs(10)) {
        let mut studio = relief.studio();
        let size = relief.grid.size;
        let ends = [(0, 0), (size.width() - 1, size.height() - 1)];
        prop_assume!(ends[0] != ends[1]);
        for (owner, (x, y)) in (1..).zip(ends) {
            raise(&mut studio, block(x..x + 1, y..y + 1), 2);
            studio.choose(Tool::Brush, "Grass").sized(1).click((x.into(), y.into()));
            studio.choose(Tool::Brush, "Village").toolbox.settings.owner = Some(Code(owner));
            studio.click((x.into(), y.into()));
        }
        let standings = studio.balance(3).standings;
        prop_assert_eq!(standings[0].nearest_rival().is_none(), steps(&studio, ends[0], ends[1]).is_none());
        prop_assert_eq!(steps(&studio, ends[0], ends[1]), steps(&studio, ends[1], ends[0]));
    }
}

#[test]
fn a_stroke_adds_its_levels_once_and_is_undone_whole() {
    let mut studio = Studio::plain();
    let before = as_json(studio.world());
    take(&mut studio, HeightAction::Raise, Sides::Gentle).drag([(5, 5), (7, 5), (5, 5), (7, 5)]);
    assert_eq!(row(&studio, 5, 3..10), [0, 1, 2, 2, 2, 1, 0]);
    assert!(!before.contains("\"height\":[") && as_json(studio.world()) != before);
    studio.history.go_to(0);
    assert_eq!(as_json(studio.world()), before);
}

#[test]
fn heights_and_the_step_stop_at_their_limits() {
    let mut studio = Studio::plain();
    raise(&mut studio, block(0..1, 0..1), 254);
    take(&mut studio, HeightAction::Raise, Sides::Cliffs).drag([(0, 0), (1, 0)]);
    take(&mut studio, HeightAction::Lower, Sides::Cliffs).drag([(1, 0), (2, 0)]);
    assert_eq!(row(&studio, 0, 0..3), [255, 0, 0]);
    studio.edit(|draft| draft.set_relief(Relief { step: Some(9999), ..Relief::default() }));
    assert_eq!(studio.map().height_step(), Relief::MAX_STEP);
}

#[test]
fn levelling_smoothing_and_a_ramp_go_by_the_ground_that_is_there() {
    let mut studio = Studio::plain();
    raise(&mut studio, block(0..4, 0..20), 9);
    take(&mut studio, HeightAction::Level, Sides::Cliffs).drag([(3, 1), (5, 1)]);
    assert_eq!(row(&studio, 1, 3..7), [9, 9, 9, 0]);
    take(&mut studio, HeightAction::Smooth, Sides::Steep).drag([(3, 5), (4, 5)]);
    assert_eq!(row(&studio, 5, 2..6), [9, 6, 3, 0]);
    assert_eq!(steps(&studio, (15, 12), (1, 12)), None);
    take(&mut studio, HeightAction::Ramp, Sides::Cliffs).drag([(3, 12), (12, 12)]);
    assert_eq!(row(&studio, 12, 3..13), [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
    assert_eq!(steps(&studio, (15, 12), (1, 12)), Some(14));
}

#[test]
fn a_cliff_is_climbed_within_the_limit_or_by_a_ramp() {
    let mut studio = Studio::plain();
    raise(&mut studio, block(10..20, 0..20), 2);
    assert_eq!((studio.exits(9, 5), steps(&studio, (9, 5), (10, 5))), ("N S SW W NW".into(), None));
    take(&mut studio, HeightAction::Ramp, Sides::Cliffs).click((9, 7));
    assert_eq!(
        studio.map().elevations(&studio.world().catalog).corners(Cell::new(9, 7)).unwrap(),
        [0, 2, 0, 2]
    );
    assert_eq!(steps(&studio, (9, 5), (10, 5)), Some(4));
    studio.edit(|draft| draft.set_relief(Relief { max_climb: 2, ..Relief::default() }));
    assert_eq!(steps(&studio, (9, 5), (10, 5)), Some(1));
}

#[test]
fn high_ground_blocks_sight_and_sees_further() {
    let mut studio = Studio::new(grid(40, 5, Projection::Overhead, Wrap::None));
    let furthest = |studio: &Studio| {
        let walker =
            Walker::new(Arc::new(studio.world().clone()), studio.spot(0, 2)).unwrap().unwrap();
        (0..40).rfind(|&x| walker.visibility(studio.spot(x, 2)) == Visibility::Visible).unwrap()
    };
    let on_the_plain = furthest(&studio);
    raise(&mut studio, block(0..1, 2..3), 2);
    assert_eq!(furthest(&studio), on_the_plain + 2);
    raise(&mut studio, block(3..4, 0..5), 5);
    assert_eq!(furthest(&studio), 3);
}

#[test]
fn a_structure_needs_level_and_dry_ground() {
    let mut studio = Studio::plain();
    take(&mut studio, HeightAction::Raise, Sides::Gentle).click((5, 5));
    studio.toolbox.settings.heights.levels_for_structures = false;
    studio.choose(Tool::Brush, "Village").click((6, 5));
    assert!(studio.standing().is_empty());
    studio.toolbox.settings.heights.levels_for_structures = true;
    studio.click((6, 5));
    assert_eq!((studio.standing().len(), studio.problems()), (1, vec![]));

    take(&mut studio, HeightAction::Raise, Sides::Steep).click((5, 5));
    assert!(studio.problems()[0].contains("needs level ground"), "{:?}", studio.problems());
    studio.edit(|draft| draft.set_relief(Relief { sea_level: 9, ..Relief::default() }));
    assert!(studio.problems()[0].contains("stands under water"), "{:?}", studio.problems());
}

#[test]
fn a_stamp_rests_on_the_ground_or_keeps_its_levels() {
    let mut studio = Studio::plain();
    raise(&mut studio, block(0..20, 10..20), 10);
    raise(&mut studio, block(2..3, 2..3), 3);
    let stamp = studio.copy(&block(1..4, 2..3));
    studio.paste(stamp.clone(), (5, 12));
    studio.toolbox.settings.heights.pastes_relative = false;
    studio.paste(stamp, (5, 15));
    assert_eq!([12, 15].map(|y| row(&studio, y, 3..8)), [[10, 10, 13, 10, 10], [10, 0, 3, 0, 10]]);
}

#[test]
fn sculpting_is_mirrored_and_wraps() {
    let mut studio = Studio::new(grid(20, 20, Projection::Overhead, Wrap::Both));
    take(&mut studio, HeightAction::Raise, Sides::Gentle).click((0, 3));
    assert_eq!(row(&studio, 3, 18..20), [0, 1]);

    let mut studio = Studio::plain();
    studio.toolbox.settings.pattern = Some(Pattern::QuarterTurns);
    raise(&mut studio, block(0..20, 0..20), 9);
    take(&mut studio, HeightAction::Roughen, Sides::Gentle).sized(7).click((5, 4));
    let heights = values(studio.map(), PlaneId::Height);
    assert!(heights.iter().any(|&height| height != 9) && heights.iter().eq(heights.iter().rev()));
}

#[test]
fn two_branches_merge_their_hills_and_their_settings() {
    let [base, mut ours, mut theirs] = [(); 3].map(|()| Studio::plain());
    raise(&mut ours, block(1..2, 1..2), 4);
    raise(&mut theirs, block(3..4, 1..2), 6);
    theirs.edit(|draft| draft.set_relief(Relief { max_climb: 3, ..Relief::default() }));
    let merged = json::merge([base.world(), ours.world(), theirs.world()]).unwrap();
    assert_eq!(merged.conflicts, Vec::<String>::new());
    let studio = Studio::of(merged.world);
    assert_eq!((row(&studio, 1, 0..5), studio.map().relief.max_climb), (vec![0, 4, 0, 6, 0], 3));
}

#[test]
fn the_classic_cell_takes_heights_into_its_padding() {
    let mut studio = Studio::plain();
    let cell = |studio: &Studio| {
        let game = &studio.world().game_memory;
        let LayoutChoice::Fixed(layout) = &game.layout else { panic!("it is fitted") };
        (CellSize::of(layout, game), Preset::matching(&game.layout, &studio.world().catalog))
    };
    let (flat, _) = cell(&studio);
    take(&mut studio, HeightAction::Raise, Sides::Gentle).click((5, 5));
    let (hilly, preset) = cell(&studio);
    assert_eq!((hilly.struct_bytes, preset), (flat.struct_bytes, Some(Preset::Classic)));
    assert!(hilly.packed_bits > flat.packed_bits);
}
