//! The painting tools and undo, with no window.

use proptest::prelude::*;
use strum::VariantArray;
use tilewright::analysis::flood;
use tilewright::grid::{Cell, CellSet, Form, Projection, Wrap};
use tilewright::tools::{Operation, PaletteTab, Tool};
use tilewright::world::{Code, Sort};

use crate::cases::{grids, moves, places, seeded};
use crate::studio::{Studio, as_binary, as_json, grid, terrain};

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn edits_undone_restore_the_same_bytes(
        grid in grids(80), moves in prop::collection::vec(moves(60), 1..10),
    ) {
        let mut studio = Studio::new(grid);
        let bytes = |studio: &Studio| (as_json(studio.world()), as_binary(studio.world()), studio.selection().clone());
        let mut states = vec![bytes(&studio)];
        for gesture in moves {
            gesture.make(&mut studio);
            if states.last() != Some(&bytes(&studio)) {
                states.push(bytes(&studio));
            }
        }
        prop_assert_eq!(studio.history.step_count(), states.len() - 1);
        for state in states.iter().rev().skip(1) {
            studio.history.undo();
            prop_assert!(bytes(&studio) == *state);
        }
        studio.history.go_to(states.len() - 1);
        prop_assert!(Some(&bytes(&studio)) == states.last());
    }

    #[test]
    fn a_click_paints_exactly_the_ghost(
        grid in grids(24), earlier in prop::collection::vec(moves(24), 0..4), last in moves(24),
    ) {
        let mut studio = Studio::new(grid);
        earlier.iter().for_each(|gesture| gesture.make(&mut studio));
        last.choose(&mut studio);
        let tool = if last.tool.paints() { last.tool } else { Tool::Brush };
        let at = (last.path[0].x, last.path[0].y);
        let ghost = studio.choose(tool, "Snow").hover(at);
        studio.click(at);
        prop_assert_eq!(studio.cells_of("Snow"), if ghost.refusal.is_some() { CellSet::default() } else { ghost.cells });
    }

    #[test]
    fn a_cancelled_gesture_leaves_no_trace(grid in grids(24), gesture in moves(24)) {
        let mut studio = Studio::new(grid);
        let before = as_json(studio.world());
        gesture.choose(&mut studio);
        studio.press((gesture.path[0].x, gesture.path[0].y));
        studio.hover((3, 3));
        studio.toolbox.cancel();
        studio.release((3, 3));
        prop_assert_eq!(studio.history.step_count(), 0);
        prop_assert!(as_json(studio.world()) == before);
    }

    #[test]
    fn a_jump_of_the_pointer_leaves_no_gap(
        projection in crate::cases::projections(), from in places(30), to in places(30),
    ) {
        let mut studio = Studio::new(grid(16, 16, projection, Wrap::Both));
        studio.choose(Tool::Brush, "Snow").sized(1).drag([(from.x, from.y), (to.x, to.y)]);
        let grid = studio.map().grid();
        let snow = studio.cells_of("Snow");
let row = |y| Ok(snow.rows(y..y + 1).iter().cloned().collect());
let joined = flood(grid, grid.cell(from).unwrap(), usize::MAX, row).unwrap().unwrap();
prop_assert!(joined.contains(grid.cell(to).unwrap()));
        prop_assert_eq!(joined, studio.cells_of("Snow"));
    }

    #[test]
    fn a_fill_reaches_what_a_walk_across_edges_reaches(
        grid in grids(16), earlier in prop::collection::vec(moves(16), 0..8),
    ) {
        let mut studio = Studio::new(grid);
        earlier.iter().for_each(|gesture| gesture.make(&mut studio));
        let ground = |cell| studio.map().terrain(cell).unwrap();
        let mut reached = vec![Cell::new(0, 0)];
        for index in 0.. {
            let Some(&cell) = reached.get(index) else { break };
            for &way in grid.projection.edge_directions() {
                let next = grid.neighbour(cell, way).filter(|&next| ground(next) == ground(cell));
                reached.extend(next.filter(|next| !reached.contains(next)));
            }
        }
        studio.select(CellSet::default());
        studio.choose(Tool::Fill, "Snow").click((0, 0));
        prop_assert_eq!(studio.cells_of("Snow"), reached.into_iter().collect::<CellSet>());
    }
}

#[test]
fn a_brush_keeps_its_shape_on_either_row_and_across_a_seam() {
    for &projection in Projection::VARIANTS {
        for at in [(10, 10), (10, 11), (0, 0), (19, 19)] {
            let mut studio = Studio::new(grid(20, 20, projection, Wrap::Both));
            studio.toolbox.settings.tip = Form::Square;
            studio.choose(Tool::Brush, "Snow").sized(4).click(at);
            assert_eq!(studio.cells_of("Snow").len(), 16, "{projection} {at:?}");
        }
    }
}

#[test]
fn figures_cover_what_was_dragged_out_last() {
    let covered = |tool, shift| {
        let mut studio = Studio::plain();
        studio.shift = shift;
        studio.choose(tool, "Snow").sized(1).drag([(2, 2), (19, 19), (8, 4)]);
        studio.cells_of("Snow").len()
    };
    assert_eq!(covered(Tool::Rectangle, false), 7 * 3);
    assert_eq!(covered(Tool::Rectangle, true), 7 * 7);
    assert_eq!(covered(Tool::Ellipse, true), 37);
    assert_eq!(covered(Tool::Line, false), 6 + 2 + 1);
}

#[test]
fn shift_click_draws_a_line_from_the_last_point() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Snow").sized(1).click((2, 5));
    studio.shift = true;
    studio.click((9, 5));
    assert_eq!(studio.cells_of("Snow"), (2..=9).map(|x| Cell::new(x, 5)).collect());
}

#[test]
fn a_stroke_adds_once_however_often_it_crosses_a_cell() {
    let mut studio = Studio::plain();
    (studio.toolbox.settings.operation, *studio.toolbox.settings.amount_mut()) =
        (Operation::Add, 40);
    studio.choose(Tool::Brush, "Ore").drag([(2, 5), (9, 5), (2, 5)]);
    assert_eq!(studio.amount("Ore", 5, 5), 40);
    studio.click((5, 5));
    assert_eq!(studio.amount("Ore", 5, 5), 80);
    (studio.toolbox.settings.operation, *studio.toolbox.settings.amount_mut()) =
        (Operation::Subtract, 50);
    studio.drag([(2, 5), (9, 5)]);
    assert_eq!([studio.amount("Ore", 5, 5), studio.amount("Ore", 8, 5)], [30, 0]);
}

#[test]
fn the_eraser_takes_only_from_its_own_layer() {
    let mut studio = Studio::plain();
    for name in ["Ore", "Wood", "City", "Infantry"] {
        studio.choose(Tool::Brush, name).click((5, 5));
    }
    studio.choose(Tool::Eraser, "Ore").sized(1).click((5, 5));
    assert_eq!([studio.amount("Ore", 5, 5), studio.amount("Wood", 5, 5)], [0, 500]);
    studio.choose(Tool::Eraser, "City").click((6, 6));
    let entities = &studio.map().entities;
    assert_eq!((entities.count(Sort::Structures), entities.count(Sort::Units)), (0, 1));
    studio.choose(Tool::Eraser, "Grass").click((5, 5));
    assert_eq!(studio.map().terrain(Cell::new(5, 5)), Ok(Code::NONE));
}

#[test]
fn picking_takes_up_what_is_on_the_cell() {
    let mut studio = Studio::plain();
    *studio.choose(Tool::Brush, "Stone").toolbox.settings.amount_mut() = 77;
    studio.click((5, 5));
    *studio.toolbox.settings.amount_mut() = 1;
    studio.choose(Tool::Eraser, "Ore").pick((5, 5));
    let settings = &studio.toolbox.settings;
    let material = studio.world().catalog.materials.name_of(settings.kind());
    assert_eq!((material, settings.amount(), settings.tool()), ("Stone", 77, Tool::Brush));
    studio.choose(Tool::Brush, "Snow").pick((5, 5));
    let settings = &studio.toolbox.settings;
    assert_eq!((settings.tab, settings.kind()), (PaletteTab::Terrain, terrain("Grass")));
}

#[test]
fn ids_drawn_while_the_toolbox_is_lent_do_not_come_round_again() {
    let mut toolbox = Studio::plain().toolbox;
    let mut lent = toolbox.lend();
    let meanwhile = [toolbox.ids().next_id(), lent.ids().next_id()];
    toolbox.take_back(lent);
    assert!(meanwhile[0] != meanwhile[1] && !meanwhile.contains(&toolbox.ids().next_id()));
}

#[test]
fn each_kind_keeps_its_own_amount() {
    use tilewright::world::{CellField, FieldValues};
    let mut studio = Studio::plain();
    let field = CellField { colour: Default::default(), values: FieldValues::Number };
    studio.edit(|draft| {
        crate::unchecked::unchecked(draft, |world, _| {
            world.catalog_mut().fields.add("Danger", field)
        })
    });
    for (kind, amount) in [("Stone", 40), ("Danger", 7)] {
        *studio.choose(Tool::Brush, kind).toolbox.settings.amount_mut() = amount;
    }
    for kind in ["Ore", "Stone"] {
        studio.choose(Tool::Brush, kind).click((3, 3));
    }
    assert_eq!([studio.amount("Ore", 3, 3), studio.amount("Stone", 3, 3)], [500, 40]);
    assert_eq!(studio.choose(Tool::Brush, "Danger").toolbox.settings.amount(), 7);
}
