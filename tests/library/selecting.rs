//! Selecting cells, painting inside them, and adding them up.

use strum::VariantArray;
use tilewright::analysis::{Group, Holdings, totals};
use tilewright::edit::Parts;
use tilewright::grid::{Cell, Projection, Wrap};
use tilewright::tools::Tool;
use tilewright::world::{Code, LayerId, LayerState, PlaneId, Property};

use crate::studio::{Studio, block, grid, terrain};

#[test]
fn a_rectangle_is_added_with_shift_and_taken_away_with_ctrl_across_a_seam() {
    for &projection in Projection::VARIANTS {
        let mut studio = Studio::new(grid(20, 20, projection, Wrap::Horizontal));
        studio.tool(Tool::Select).drag([(-2, 4), (1, 7)]);
        studio.shift = true;
        studio.drag([(8, 8), (9, 9)]);
        (studio.shift, studio.command) = (false, true);
        studio.drag([(0, 0), (0, 19)]);
        let expected = block(18..20, 4..8).union(&block(1..2, 4..8)).union(&block(8..10, 8..10));
        assert_eq!(studio.selection(), &expected, "{projection}");
        assert_eq!(studio.history.revision(), Default::default(), "the file is unchanged");
        studio.history.go_to(1);
        assert_eq!(studio.selection().len(), 16);
    }
}

#[test]
fn the_lasso_takes_what_it_goes_round() {
    for &projection in Projection::VARIANTS {
        let mut studio = Studio::new(grid(30, 30, projection, Wrap::None));
        studio.tool(Tool::Lasso).drag([(4, 4), (24, 4), (4, 24)]);
        let has = |x, y| studio.selection().contains(Cell::new(x, y));
        assert_eq!(
            [has(8, 8), has(20, 5), has(20, 20), has(2, 8)],
            [true, true, false, false],
            "{projection}"
        );
    }
}

#[test]
fn the_wand_takes_one_stretch_and_select_same_takes_them_all() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Rectangle, "Snow").drag([(1, 1), (3, 3)]);
    studio.drag([(10, 10), (11, 11)]);
    studio.tool(Tool::Wand).click((2, 2));
    assert_eq!(studio.selection(), &block(1..4, 1..4));
    studio.tool(Tool::SelectSame).click((2, 2));
    assert_eq!(studio.selection(), &studio.cells_of("Snow"));

    studio.select(Default::default());
    for (name, at) in [("Village", (6, 6)), ("Village", (8, 6)), ("Watchtower", (7, 8))] {
        studio.choose(Tool::Brush, name).click(at);
    }
    studio.tool(Tool::SelectSame).click((6, 6));
    assert_eq!(studio.selection(), &block(6..7, 6..7).union(&block(8..9, 6..7)));
}

#[test]
fn painting_stays_inside_the_selection_and_off_a_locked_layer() {
    let mut studio = Studio::plain();
    studio.select(block(5..8, 5..8));
    studio.choose(Tool::Brush, "Snow").sized(40).click((6, 6));
    studio.choose(Tool::Brush, "Village").click((1, 1));
    assert_eq!((studio.cells_of("Snow"), studio.standing()), (block(5..8, 5..8), Vec::new()));

    let locked = LayerState { locked: true, ..Default::default() };
    studio.set_layer(LayerId::Plane(PlaneId::Terrain), locked);
    let ghost = studio.choose(Tool::Brush, "Desert").hover((6, 6));
    assert_eq!(ghost.refusal.unwrap().to_string(), "The Terrain layer is locked");
    studio.click((6, 6));
    studio.edit(|draft| draft.clear_selected(&Parts::ALL)).unwrap();
    assert_eq!(studio.cells_of("Snow"), block(5..8, 5..8));
}

#[test]
fn totals_count_only_what_is_selected() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Rectangle, "Hills").drag([(0, 0), (9, 1)]);
    *studio.toolbox.settings.amount_mut() = u32::MAX;
    studio.choose(Tool::Rectangle, "Ore").drag([(3, 3), (9, 3)]);
    for (name, at) in
        [("Town", (4, 4)), ("Archers", (1, 1)), ("Archers", (1, 1)), ("Archers", (9, 9))]
    {
        studio.choose(Tool::Brush, name).click(at);
    }
    let found = totals(&studio.world().catalog, studio.map(), &block(0..5, 0..5)).unwrap();
    assert_eq!([terrain("Hills"), terrain("Grass")].map(|code| found.terrains[&code.0]), [10, 15]);
    assert_eq!(found.sums[0], (PlaneId::Material(Code(1)), 2 * u64::from(u32::MAX)));
    assert_eq!(
        Vec::from_iter(found.owners),
        [(Some(Code(1)), Holdings { structures: 1, units: 2 })]
    );
}

#[test]
fn a_group_shows_what_all_share_and_is_changed_together() {
    let mut studio = Studio::plain();
    ["Archers", "Cavalry"].iter().for_each(|name| studio.choose(Tool::Brush, name).click((3, 3)));
    let group = |studio: &Studio| {
        Group::of(
            &studio.world().catalog,
            studio.map(),
            &studio.rules().standing_on(&block(3..4, 3..4), 0),
        )
    };
    let ids = group(&studio).ids;
    let hero = |entity: &mut tilewright::world::Entity| {
        drop(entity.properties.insert("hero".into(), Property::Flag(true)))
    };
    studio.edit(|draft| draft.change_entities(&ids[..1], hero)).unwrap();
    let shown = group(&studio);
    assert_eq!((shown.kind, shown.count, &shown.properties[0].value), (None, Some(100), &None));

    studio.edit(|draft| draft.change_entities(&ids, hero)).unwrap();
    studio.edit(|draft| draft.restack(&[ids[1], ids[0]]));
    assert_eq!(group(&studio).properties[0].value, Some(Property::Flag(true)));
    assert_eq!(studio.standing(), ["Cavalry (Red) at (3, 3)", "Archers (Red) at (3, 3)"]);
}
