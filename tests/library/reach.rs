//! The checks of what can be reached from the start.

use tilewright::grid::{Projection, Size, Wrap};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::world::{BarrierKind, Door};

use crate::rooms::room;
use crate::studio::{Studio, as_json, grid, read, sample, terrain, thing};

fn locked(key: &str) -> Door {
    Door::Locked(thing(key))
}

fn join(studio: &mut Studio, x: i64, door: Option<Door>) {
    studio.toolbox.settings.door = door;
    studio.work_on(PaletteTab::Rooms, Tool::Brush).drag([(x, 0), (x + 1, 0)]);
}

#[test]
fn the_samples_to_walk_in_have_no_problems() {
    for name in ["manor.json", "roguelike-dungeon.json"] {
        assert_eq!(Studio::of(sample(name)).problems(), [""; 0]);
    }
}

#[test]
fn an_island_a_dead_exit_and_a_one_way_trap_are_each_named() {
    let mut studio = Studio::of_rooms();
    studio.click((0, 0));
    studio.click((9, 9));
    studio.toolbox.settings.both_ways = false;
    join(&mut studio, 0, None);
    let trap =
        "one_way_trap: There is no way back to the start after the east exit of Room at (0, 0)";
    assert_eq!(
        studio.problems(),
        [trap, "unreachable: Room cannot be reached from the start at (9, 9)"]
    );
    let text = as_json(studio.world())
        .replace(&format!(r#""to":"{}""#, room(&studio, 1, 0).id), r#""to":"dead""#);
    assert_eq!(
        Studio::of(read(text).unwrap()).problems()[0],
        "exit_to_nowhere: The east exit of Room leads nowhere at (0, 0)"
    );
}

#[test]
fn a_key_must_be_found_before_its_door() {
    let mut studio = Studio::of_rooms();
    join(&mut studio, 0, Some(locked("Brass key")));
    join(&mut studio, 1, Some(locked("Iron key")));
    let rest = "the east exit of Room. In all, 2 rooms are locked away at (0, 0)";
    assert_eq!(
        studio.problems(),
        [format!("missing_key: There is no Brass key to be found for {rest}")]
    );
    studio.choose(Tool::Brush, "Brass key").click((1, 0));
    assert_eq!(
        studio.problems(),
        [format!("key_behind_door: The Brass key lies only behind its own door, at {rest}")]
    );
    studio.click((0, 0));
    studio.choose(Tool::Brush, "Iron key").click((1, 0));
    assert_eq!(studio.problems(), [""; 0]);
}

#[test]
fn the_same_checks_hold_on_a_painted_map() {
    let mut studio = Studio::new(grid(9, 1, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Brush, "Player start").click((0, 0));
    studio.choose(Tool::Brush, "Iron key").click((8, 0));
    studio.fence(BarrierKind::Door(locked("Iron key")), (4, 0), (5, 0));
    assert_eq!(
        studio.problems(),
        ["key_behind_door: The Iron key lies only behind its own door, at this passage at (4, 0)"]
    );
    studio.fence(BarrierKind::OneWay, (4, 0), (5, 0));
    assert_eq!(
        studio.problems(),
        ["one_way_trap: There is no way back to the start after this passage at (4, 0)"]
    );
}

#[test]
fn a_wall_across_an_interior_cuts_off_the_rooms_beyond() {
    let mut studio = Studio::of_rooms();
    (0..2).for_each(|x| join(&mut studio, x, None));
    let id = room(&studio, 1, 0).id;
    studio.edit(|draft| draft.add_interior(id, Size::clamped(5, 3), terrain("Flagstones")));
    assert_eq!(studio.problems(), [""; 0]);
    studio.turn_to(1).choose(Tool::Line, "Rock").sized(1).drag([(2, 0), (2, 2)]);
    assert_eq!(studio.problems(), ["unreachable: Room cannot be reached from the start at (2, 0)"]);
    studio.click((4, 1));
    assert_eq!(
        studio.problems()[0],
        "broken_interior: Nobody can stand at the east entrance of Room at (1, 0)"
    );
}

#[test]
fn each_start_where_nobody_can_stand_is_a_problem() {
    let mut studio = Studio::plain();
    for at in [(2, 2), (9, 9)] {
        studio.choose(Tool::Brush, "Player start").click(at);
    }
    assert_eq!(studio.problems(), [""; 0]);
    studio.choose(Tool::Brush, "Deep water").click((9, 9));
    assert_eq!(studio.problems(), ["no_start: Nobody can stand at the player start at (9, 9)"]);
}
