//! Several maps, and the links between them.

use tilewright::edit::{MapReferences, Parts, Reframing};
use tilewright::grid::{Lattice, Size, Turn};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::world::{Code, LayerId, LayerState, Slope, Sort};

use crate::studio::{Studio, as_binary, as_json, block, read};

/// From (3, 3) of "Map" to (8, 9) of "Cave", and back. It is left on the first.
fn linked() -> Studio {
    let mut studio = Studio::plain();
    studio.add_map("Cave", false);
    studio.toolbox.settings.slope = Slope::Down;
    studio.turn_to(0).work_on(PaletteTab::Links, Tool::Brush).click((3, 3));
    studio.turn_to(1).click((8, 9));
    studio.turn_to(0);
    studio
}

fn links(studio: &Studio) -> Vec<String> {
    let world = studio.world();
    let all = world.all(Sort::Links).map(|(map, link)| {
        format!("{} {} > {}", world.map(map).name, link.position, link.link().unwrap().to)
    });
    let mut all = Vec::from_iter(all);
    all.sort();
    all
}

#[test]
fn two_clicks_on_two_maps_make_stairs_both_ways_in_one_step() {
    let mut studio = linked();
    assert_eq!(links(&studio), ["Cave (8, 9) > Map (3, 3)", "Map (3, 3) > Cave (8, 9)"]);
    assert!(
        studio.exits(3, 3).ends_with("NW Down Link")
            && studio.turn_to(1).exits(8, 9).ends_with("NW Up Link")
    );
    studio.turn_to(0).history.undo();
    assert_eq!(
        (links(&studio).len(), studio.history.focus().map),
        (0, 1),
        "undo shows what it undoes"
    );
}

#[test]
fn links_survive_moving_renaming_and_resizing() {
    let mut studio = linked();
    studio.tool(Tool::Move).drag([(3, 3), (4, 3)]);
    studio.select(block(2..6, 2..6));
    studio.edit(|draft| draft.move_selected(Lattice::new(0, 5), Turn::NONE, &Parts::ALL)).unwrap();
    studio.edit(|draft| draft.rename_map(0, "Hill")).unwrap();
    assert_eq!(links(&studio), ["Cave (8, 9) > Hill (4, 8)", "Hill (4, 8) > Cave (8, 9)"]);
    let resize = |studio: &mut Studio, side, anchor| {
        let frame = Reframing::resize(studio.map().grid(), Size::clamped(side, side), anchor);
        let made = frame.apply(&studio.world().catalog, studio.map(), Code::NONE).unwrap();
        studio.edit(|draft| draft.replace_map(made, |cell| frame.moved(cell)));
    };
    resize(&mut studio, 30, [2, 2]);
    assert_eq!(links(&studio), ["Cave (8, 9) > Hill (14, 18)", "Hill (14, 18) > Cave (8, 9)"]);
    resize(&mut studio, 10, [0, 0]);
    assert_eq!(links(&studio), [""; 0]);
}

#[test]
fn a_cut_link_is_joined_again_where_it_is_pasted_and_a_copy_takes_nothing_over() {
    let mut studio = linked();
    let stamp = studio.copy(&block(3..4, 3..4));
    studio.select(block(3..4, 3..4));
    studio.edit(|draft| draft.clear_selected(&Parts::ALL)).unwrap();
    studio.select(Default::default());
    assert_eq!(links(&studio), [""; 0]);
    studio.paste(stamp.clone(), (6, 6));
    studio.paste(stamp, (7, 7));
    assert_eq!(
        links(&studio),
        ["Cave (8, 9) > Map (6, 6)", "Map (6, 6) > Cave (8, 9)", "Map (7, 7) > Cave (8, 9)"]
    );
}

#[test]
fn a_link_within_what_is_copied_or_duplicated_stays_within_the_copy() {
    let mut studio = Studio::plain();
    studio.work_on(PaletteTab::Links, Tool::Brush).drag([(1, 1), (3, 1)]);
    let mut ids = studio.toolbox.ids();
    studio.edit(|draft| draft.duplicate_map(0, &mut ids));
    studio.paste(studio.copy(&block(1..4, 1..2)), (12, 5));
    assert_eq!(
        links(&studio)[2..],
        [
            "Map 2 (1, 1) > Map 2 (3, 1)",
            "Map 2 (11, 5) > Map 2 (13, 5)",
            "Map 2 (13, 5) > Map 2 (11, 5)",
            "Map 2 (3, 1) > Map 2 (1, 1)"
        ]
    );
}

#[test]
fn deleting_a_map_takes_the_links_that_it_says() {
    let mut studio = linked();
    let near = studio.spot(3, 3);
    assert_eq!(MapReferences::of(studio.world(), 1).links, [near, studio.turn_to(1).spot(8, 9)]);
    studio.edit(|draft| draft.delete_map(1));
    assert_eq!((links(&studio).len(), studio.map().name.as_str()), (0, "Map"));
    studio.history.undo();
    assert_eq!((links(&studio).len(), studio.map().name.as_str()), (2, "Cave"));
}

#[test]
fn a_link_to_a_missing_map_or_cell_loads_is_kept_and_is_listed() {
    let text = as_json(linked().world());
    assert_eq!(as_json(&read(text.replace(r#""map":"Cave""#, r#""map":"CAVE""#)).unwrap()), text);
    for (to, cause) in [
        (r#""map":"Mine","x":8"#, "Mine (8, 9), but there is no such map"),
        (r#""map":"Cave","x":80"#, "Cave (80, 9), but that map has no such cell"),
    ] {
        let broken = text.replace(r#""map":"Cave","x":8"#, to);
        let studio = Studio::of(read(as_binary(&read(broken.clone()).unwrap())).unwrap());
        assert_eq!(as_json(studio.world()), broken);
        assert_eq!(
            studio.problems(),
            [format!("broken_link: Stairs down leads to {cause} at (3, 3)")]
        );
        assert!(studio.exits(3, 3).ends_with("NW"));
    }
}

#[test]
fn a_link_that_a_lock_keeps_from_moving_is_still_led_to() {
    let mut studio = linked();
    let before = links(&studio);
    studio.set_layer(
        LayerId::Entities(Sort::Links),
        LayerState { locked: true, ..LayerState::default() },
    );
    studio.select(block(2..5, 2..5));
    studio.edit(|draft| draft.move_selected(Lattice::new(5, 0), Turn::NONE, &Parts::ALL)).unwrap();
    assert_eq!(links(&studio), before);
}

#[test]
fn the_way_back_from_a_link_that_is_cut_and_pasted_keeps_its_name() {
    let mut studio = linked();
    let back = |studio: &Studio| studio.world().map(1).entities.iter().next().unwrap().clone();
    let id = back(&studio).id;
    studio.edit(|draft| {
        crate::unchecked::unchecked(draft, |world, _| {
            world.map_mut(1).entities.update(id, |link| link.name = "Ladder".into())
        })
    });
    let stamp = studio.copy(&block(3..4, 3..4));
    studio.edit(|draft| draft.remove_entities(&block(3..4, 3..4), |_| true)).unwrap();
    studio.paste(stamp, (6, 6));
    assert_eq!(back(&studio).describe(&studio.world().catalog), "Ladder, Stairs up to Map (6, 6)");
}
