//! Barriers, and the exits that they leave a cell.

use tilewright::edit::Parts;
use tilewright::grid::{Cell, Lattice, Projection, Turn, Wrap};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::walk::{Walking, Way};
use tilewright::world::{BarrierKind, Code, Door, Sort};

use crate::studio::{Studio, block, grid};

const ALL: &str = "N NE E SE S SW W NW";

fn count(studio: &Studio) -> u64 {
    studio.map().entities.count(Sort::Barriers)
}

#[test]
fn a_wall_closes_its_edge_and_both_its_corners_from_either_side() {
    let mut studio = Studio::plain();
    assert_eq!(studio.exits(5, 5), ALL);
    studio.fence(BarrierKind::Wall, (5, 5), (6, 5));
    assert_eq!(studio.exits(5, 5), "N S SW W NW");
    assert_eq!(studio.exits(6, 5), "N NE E SE S");
    assert_eq!(studio.exits(5, 4), "N NE E S SW W NW");
}

#[test]
fn a_door_is_an_exit_and_a_one_way_barrier_is_one_from_its_own_side() {
    let mut studio = Studio::plain();
    studio.fence(BarrierKind::Door(Door::Locked(Code(1))), (5, 5), (6, 5));
    studio.fence(BarrierKind::OneWay, (5, 5), (4, 5));
    assert_eq!(studio.exits(5, 5), "N E S W");
    assert_eq!(studio.exits(4, 5), "N S SW W NW");
}

#[test]
fn an_object_that_blocks_movement_closes_its_cell() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Crate").click((5, 4));
    studio.choose(Tool::Brush, "Screen").click((5, 6));
    assert_eq!(
        (studio.exits(5, 5).as_str(), studio.exits(5, 4).as_str()),
        ("NE E SE S SW W NW", "")
    );
}

#[test]
fn a_barrier_that_a_switch_leaves_with_no_edge_is_kept_inert_and_listed() {
    let mut studio = Studio::plain();
    studio.fence(BarrierKind::Wall, (5, 5), (6, 5));
    studio.change(|map| map.projection = Projection::Layered);
    assert_eq!((studio.exits(5, 5).as_str(), count(&studio)), (ALL, 1));
    assert_eq!(
        studio.problems(),
        ["inert_barrier: Wall does nothing, as (5, 5) and (6, 5) do not share an edge at (5, 5)"]
    );
    studio.change(|map| map.projection = Projection::Angled);
    assert_eq!((studio.exits(5, 5).as_str(), studio.problems().len()), ("N S SW W NW", 0));
}

#[test]
fn a_rectangle_of_wall_shuts_in_the_ruler_and_the_balance_until_it_has_a_door() {
    for projection in Projection::FOUR_SIDED {
        let mut studio = Studio::new(grid(20, 20, projection, Wrap::None));
        studio.choose(Tool::Brush, "Village").click((5, 8));
        studio.toolbox.settings.owner = Some(Code(2));
        studio.click((15, 8));
        let (centre, grid) =
            (studio.map().grid().cell_to_lattice(Cell::new(5, 8)), studio.map().grid());
        let cell = |u, v| {
            grid.lattice_to_cell(centre + Lattice::new(u, v)).map(|cell| (cell.x, cell.y)).unwrap()
        };
        let corners = [cell(-1, -1), cell(1, 1)].map(|(x, y)| (x.into(), y.into()));
        studio.work_on(PaletteTab::Barriers, Tool::Rectangle).drag(corners);
        let found = |studio: &Studio| {
            let (catalog, map) = (&studio.world().catalog, studio.map());
            let way =
                Walking::new(catalog, map).shortest(Cell::new(5, 8), Cell::new(15, 8)).unwrap();
            let standings = studio.balance(4).standings;
            (
                way != Way::Blocked,
                standings[0].cells > 9,
                standings.iter().map(|standing| standing.nearest_rival().iter().count()).collect(),
            )
        };
        assert_eq!((count(&studio), found(&studio)), (12, (false, false, vec![0, 0])));
        studio.fence(BarrierKind::OneWay, cell(1, 0), cell(2, 0));
        assert_eq!((count(&studio), found(&studio)), (12, (true, true, vec![1, 0])));
        studio.drag(corners);
        assert!(found(&studio).0, "walling it in again spares the way out");
    }
}

#[test]
fn the_line_runs_from_corner_to_corner_and_the_eraser_clears_one_edge() {
    let mut studio = Studio::plain();
    studio.work_on(PaletteTab::Barriers, Tool::Line).drag([(2, 2), (2, 6)]);
    assert_eq!((count(&studio), studio.exits(2, 4).as_str()), (4, "N S SW W NW"));
    studio.work_on(PaletteTab::Barriers, Tool::Brush).click((10, 10));
    assert_eq!((count(&studio), studio.exits(10, 10).as_str()), (5, "N NE E W NW"));
    studio.tool(Tool::Eraser).click((10, 10));
    assert_eq!((count(&studio), studio.exits(10, 10).as_str()), (4, ALL));
}

#[test]
fn barriers_turn_with_the_selection_and_cross_a_seam() {
    let mut studio = Studio::new(grid(20, 20, Projection::Overhead, Wrap::Horizontal));
    studio.fence(BarrierKind::OneWay, (5, 5), (5, 4));
    studio.select(block(5..6, 5..6));
    studio
        .edit(|draft| draft.move_selected(Lattice::new(14, 0), Turn::CLOCKWISE, &Parts::ALL))
        .unwrap();
    assert_eq!(
        (studio.exits(19, 5).as_str(), studio.exits(0, 5).as_str()),
        ("N E S SW W NW", "N NE E SE S")
    );
}
