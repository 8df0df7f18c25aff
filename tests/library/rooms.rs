//! Making rooms, and their table.

use tilewright::edit::{CatalogEntry, Joining, Parts};
use tilewright::format::exits::TableFormat;
use tilewright::format::starter_catalog;
use tilewright::generate::{Ground, new_world};
use tilewright::grid::{Lattice, Projection, Size, Turn, Wrap};
use tilewright::ram::{Bytes, Contents, Estimate, Load};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::walk::DirectionTable;
use tilewright::world::{
    Bearing, Door, Entity, GameMemory, IdSource, LayerId, LayerState, List, Sort,
};

use crate::studio::{Studio, as_binary, as_json, block, grid, read, sample, terrain, thing};

pub fn room(studio: &Studio, x: u32, y: u32) -> Entity {
    studio.map().entities.first_at(studio.spot(x, y).position, Sort::Rooms).unwrap().clone()
}

/// Rooms at (2, 2), (3, 2) and (4, 2), joined both ways.
fn corridor() -> Studio {
    let mut studio = Studio::of_rooms();
    studio.drag([(2, 2), (3, 2)]);
    studio.drag([(3, 2), (4, 2)]);
    studio
}

#[test]
fn a_drag_connects_rooms_near_or_far_by_the_nearest_free_side() {
    let mut studio = corridor();
    studio.drag([(3, 2), (15, 3)]);
    studio.toolbox.settings.both_ways = false;
    studio.drag([(2, 2), (2, 9)]);
    let exits = [(2, 2), (3, 2), (15, 3), (2, 9)].map(|(x, y)| studio.exits(x, y));
    assert_eq!(exits, ["E S", "NE E W", "SW", ""]);
    assert_eq!(studio.standing()[..2], ["Room at (2, 2)", "Player start at (2, 2)"]);
}

#[test]
fn digging_makes_a_room_once_and_then_goes_there() {
    let (mut studio, mut ids) = (corridor(), IdSource::seeded(1));
    let from = room(&studio, 4, 2).id;
    let [first, again] = [(); 2].map(|()| {
        studio.edit(|draft| draft.dig(from, Bearing::Up, Joining::default(), &mut ids)).unwrap()
    });
    assert_eq!((first, studio.map().entities.get(first).unwrap().position.floor), (again, 1));
    assert_eq!(
        (studio.exits(4, 2).as_str(), studio.map().entities.count(Sort::Rooms)),
        ("W Up", 4)
    );
}

#[test]
fn a_room_moves_with_what_is_in_it_and_goes_with_the_exits_that_lead_to_it() {
    let mut studio = corridor();
    studio.tool(Tool::Move).drag([(2, 2), (7, 7)]);
    assert_eq!(
        (&studio.standing()[3], studio.exits(7, 7).as_str()),
        (&"Player start at (7, 7)".into(), "E")
    );
    studio.tool(Tool::Eraser).click((7, 7));
    assert_eq!((studio.standing().len(), studio.exits(3, 2).as_str()), (2, "E"));
}

#[test]
fn a_room_stays_if_what_is_in_it_may_not_go_along() {
    let plain = LayerState::default();
    for (state, things, message) in [
        (LayerState { locked: true, ..plain }, true, "The Things layer is locked"),
        (LayerState { hidden: true, ..plain }, true, "The Things layer is hidden"),
        (plain, false, "A room takes what is in it along, so tick Things too"),
    ] {
        let mut studio = corridor();
        let parts =
            if things { Parts::ALL } else { studio.all_but(&[LayerId::Entities(Sort::Things)]) };
        studio.set_layer(LayerId::Entities(Sort::Things), state);
        let before = studio.standing();
        if things {
            studio.tool(Tool::Move).drag([(2, 2), (7, 7)]);
            assert_eq!(studio.standing(), before);
            let is_room = |entity: &Entity| entity.room().is_some();
            let erased = studio.history.draft("").remove_entities(&block(2..3, 2..3), is_room);
            assert_eq!(erased.unwrap_err().to_string(), message);
        }
        studio.select(block(2..3, 2..3));
        let draft = || studio.history.draft("");
        let moved = draft().move_selected(Lattice::new(0, 5), Turn::NONE, &parts);
        for refused in [draft().clear_selected(&parts), moved] {
            assert_eq!(refused.unwrap_err().to_string(), message);
        }

        studio.select(block(4..5, 2..3));
        studio.edit(|draft| draft.clear_selected(&parts)).unwrap();
        assert_eq!(studio.standing().len(), before.len() - 1, "an empty room may go");
    }
}

#[test]
fn cut_rooms_are_joined_again_and_copied_ones_get_their_own_interiors() {
    let mut studio = corridor();
    let id = room(&studio, 4, 2).id;
    studio.edit(|draft| draft.add_interior(id, Size::clamped(5, 5), terrain("Flagstones")));
    studio.turn_to(1).choose(Tool::Brush, "Bed").click((1, 1));
    let stamp = studio.turn_to(0).copy(&block(3..5, 2..3));
    studio.paste(stamp.clone(), (11, 11));
    assert_eq!((studio.exits(10, 11), studio.world().maps().len()), ("E".into(), 3));
    assert_eq!(studio.turn_to(2).standing(), ["Bed at (1, 1)"]);
    studio.turn_to(0).history.undo();

    studio.select(block(3..5, 2..3));
    studio.edit(|draft| draft.clear_selected(&Parts::ALL)).unwrap();
    studio.select(Default::default());
    studio.paste(stamp, (11, 11));
    assert_eq!([studio.exits(2, 2), studio.exits(10, 11)], ["E", "E W"]);
    assert_eq!(
        (studio.world().interior_of(&room(&studio, 11, 11)), studio.world().maps().len()),
        (Some(1), 2)
    );
}

#[test]
fn a_copied_interior_is_whole_and_a_duplicate_keeps_its_stairs_within_it() {
    let (mut studio, mut ids) = (two_interiors(), IdSource::seeded(2));
    // The sea leaves it on forbidden ground, which is a problem and no reason to lose it.
    studio.choose(Tool::Brush, "Village").click((3, 3));
    studio.choose(Tool::Brush, "Deep water").sized(1).click((3, 3));
    let stamp = studio.turn_to(0).copy(&block(4..5, 2..3));
    studio.paste(stamp, (11, 11));
    assert_eq!(studio.turn_to(3).standing(), ["Village (Red) at (3, 3)"]);
    studio.history.undo();

    studio.edit(|draft| draft.duplicate_map(0, &mut ids));
    let stairs = studio.world().map(4).entities.iter().find_map(|entity| entity.link()).unwrap();
    assert_eq!(studio.world().find_map(&stairs.to.map), Some(5));
}

/// The rooms at (3, 2) and (4, 2) have interiors, maps 1 and 2, with stairs between them.
fn two_interiors() -> Studio {
    let (mut studio, mut ids) = (corridor(), IdSource::seeded(1));
    for id in [3, 4].map(|x| room(&studio, x, 2).id) {
        studio.edit(|draft| draft.add_interior(id, Size::clamped(5, 5), terrain("Grass")));
    }
    let ends = [1, 2].map(|map| studio.turn_to(map).spot(0, 0));
    studio.edit(|draft| draft.link(ends, Default::default(), false, &mut ids)).unwrap();
    studio
}

fn interiors_at(studio: &Studio, y: u32) -> [Option<usize>; 2] {
    [10, 11].map(|x| studio.world().interior_of(&room(studio, x, y)))
}

#[test]
fn stairs_between_pasted_interiors_join_the_copies() {
    let mut studio = two_interiors();
    let stamp = studio.turn_to(0).copy(&block(3..5, 2..3));
    studio.paste(stamp, (11, 11));
    assert_eq!(interiors_at(&studio, 11), [Some(3), Some(4)]);
    let stairs = studio.world().map(3).entities.iter().find_map(|entity| entity.link()).unwrap();
    assert_eq!(studio.world().find_map(&stairs.to.map), Some(4));
}

#[test]
fn cut_rooms_get_their_interiors_back_once_even_if_renamed() {
    let mut studio = two_interiors();
    let stamp = studio.turn_to(0).copy(&block(3..5, 2..3));
    studio.select(block(3..5, 2..3));
    studio.edit(|draft| draft.clear_selected(&Parts::ALL)).unwrap();
    studio.edit(|draft| draft.rename_map(1, "Cellar")).unwrap();
    studio.select(Default::default());
    studio.paste(stamp.clone(), (11, 11));
    studio.paste(stamp, (11, 14));
    assert_eq!(
        [11, 14].map(|y| interiors_at(&studio, y)),
        [[Some(1), Some(2)], [Some(3), Some(4)]]
    );
}

#[test]
fn interiors_pasted_into_another_world_bring_their_kinds_and_what_is_hidden() {
    let (mut studio, mut other) = (two_interiors(), Studio::of_rooms());
    studio.turn_to(2).choose(Tool::Brush, "Bed").click((1, 1));
    let hidden = LayerState { hidden: true, ..LayerState::default() };
    studio.set_layer(LayerId::Entities(Sort::Things), hidden);
    let bed = CatalogEntry::Kind(List::Things, thing("Bed"));
    other.edit(|draft| draft.delete_kind(bed, None)).unwrap();
    other.add_map(&studio.map().name, false);

    other.turn_to(0).paste(studio.turn_to(0).copy(&block(3..5, 2..3)), (11, 11));
    assert_eq!(interiors_at(&other, 11), [Some(2), Some(3)]);
    assert_eq!(other.turn_to(3).standing(), ["Bed at (1, 1)"]);
    let stairs = other.world().map(2).entities.iter().find_map(|entity| entity.link()).unwrap();
    assert_eq!(other.world().find_map(&stairs.to.map), Some(3));
}

#[test]
fn a_room_that_is_pasted_on_a_painted_map_is_said_to_be_left_out() {
    let (stamp, studio) = (corridor().copy(&block(4..5, 2..3)), Studio::plain());
    let pasting = tilewright::edit::Pasting {
        parts: &Parts::ALL,
        within: &Default::default(),
        ids: Some(&mut IdSource::seeded(1)),
        owner: &|_, owner| owner,
        partners: &[],
    };
    let refusals = stamp
        .paste(&mut studio.history.draft("Paste"), stamp.displaced(Default::default()), pasting)
        .unwrap();
    assert_eq!(refusals[0].to_string(), "A map of this type has no Rooms layer");
}

#[test]
fn a_duplicate_of_the_manor_is_a_house_of_its_own() {
    let (mut studio, mut ids) = (Studio::of(sample("manor.json")), IdSource::seeded(1));
    let table = DirectionTable::new(studio.world());
    studio.edit(|draft| draft.duplicate_map(0, &mut ids));
    let copy = studio.history.focus().map;
    assert_eq!(DirectionTable::of_maps(studio.world(), |map| map == copy).rows(), table.rows());
    assert_eq!((studio.problems(), studio.world().maps().len()), (vec![], 7));
}

#[test]
fn deleting_a_key_from_the_catalog_empties_its_containers_and_leaves_its_locks_shut() {
    let mut studio = Studio::of(sample("manor.json"));
    studio
        .edit(|draft| draft.delete_kind(CatalogEntry::Kind(List::Things, thing("Iron key")), None))
        .unwrap();
    assert!(!as_json(studio.world()).contains("Iron key"));
    assert_eq!(
        Studio::of(read(as_json(studio.world())).unwrap()).problems(),
        [
            "missing_key: No key fits the west exit of Old well. In all, 1 room is locked away at (7, 4), floor -1"
        ]
    );
}

#[test]
fn memory_follows_the_rooms_and_not_the_area() {
    let bytes = [20, 65_536].map(|side| {
        let mut studio = Studio::of(
            new_world(
                starter_catalog(),
                grid(side, side, Projection::Overhead, Wrap::None),
                &Ground::Rooms,
            )
            .unwrap(),
        );
        studio.work_on(PaletteTab::Rooms, Tool::Brush).drag([(2, 2), (3, 2)]);
        studio.world().bytes_not_in(None)
    });
    assert_eq!(bytes[0], bytes[1]);
}

#[test]
fn fifteen_thousand_rooms_by_nine_by_eight_bytes_are_1_08_mb() {
    let studio = corridor();
    let contents = Contents::of(&studio.world().catalog, studio.map());
    let game = GameMemory {
        directions: 9,
        entry_bytes: 8,
        ..GameMemory::classic(&studio.world().catalog)
    };
    let estimate =
        Estimate::new(&game, &contents, Load { rooms: 15_000, exits: 30_000, ..contents.load });
    assert_eq!(
        (Bytes(estimate.dense()).decimal().as_str(), estimate.sparse()),
        ("1.08 MB", 15_000 * 6 + 30_000 * 8)
    );
}

#[test]
fn any_text_survives_every_format_and_no_csv_cell_is_a_formula() {
    let texts = ["=1+1", "Zoë's \"den\", 厨房\r\nКухня", "'quoted", " @home", "-5"];
    let mut studio = Studio::of_rooms();
    studio.toolbox.settings.door = Some(Door::Locked(thing("Brass key")));
    for (x, text) in (0..).zip(texts) {
        studio.drag([((x - 1).max(0), 0), (x, 0)]);
        let id = room(&studio, x as u32, 0).id;
        studio.change(|map| {
            map.entities.update(id, |entity| {
                (entity.name, entity.room_mut().unwrap().description) = (text.into(), text.into())
            })
        });
    }
    let world = read(as_json(&read(as_binary(studio.world())).unwrap())).unwrap();
    assert!(world.map(0).entities.iter().eq(studio.map().entities.iter()));
    let [json, csv] = [TableFormat::Json, TableFormat::Csv].map(|format| {
        let mut bytes = Vec::new();
        format.write(&world, &DirectionTable::new(&world), &mut bytes).unwrap();
        bytes
    });
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!([&json["rooms"], &json["descriptions"]], [&serde_json::json!(texts); 2]);
    let rows =
        Vec::from_iter(csv::Reader::from_reader(&csv[..]).into_records().map(Result::unwrap));
    let expected = ["'=1+1", texts[1], "''quoted", "' @home", "'-5"];
    assert!(rows.iter().map(|row| (&row[1], &row[12])).eq(expected.into_iter().zip(expected)));
}

#[test]
fn a_thing_outside_a_room_is_refused_aloud() {
    let mut studio = Studio::of_rooms();
    studio.choose(Tool::Brush, "Brass key").hover((3, 3));
    assert!(matches!(studio.toolbox.refusal(), Some(tilewright::world::Refusal::NoRoom(_))));
}

#[test]
fn the_way_between_rooms_follows_their_exits() {
    use tilewright::grid::Cell;
    use tilewright::walk::Way;

    let mut studio = Studio::of_rooms();
    [[(1, 1), (1, 2)], [(1, 2), (2, 2)], [(2, 2), (2, 1)]]
        .into_iter()
        .for_each(|ends| studio.drag(ends));
    let way =
        |x, y| Way::between_rooms(studio.map(), [Cell::new(1, 1).into(), Cell::new(x, y).into()]);
    assert_eq!(
        way(2, 1),
        Way::Path([(1, 1), (1, 2), (2, 2), (2, 1)].map(|(x, y)| Cell::new(x, y)).into())
    );
    assert_eq!(way(0, 1), Way::Blocked);
}
