//! The walker, and its agreement with the exit masks and the direction table.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use strum::VariantArray;
use tilewright::edit::Joining;
use tilewright::format::{self, Existing};
use tilewright::grid::{Cell, Direction, Grid, Size};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::walk::{self, DirectionTable, Event, Stop, Territory, Visibility, Walker};
use tilewright::world::{
    BarrierKind, Bearing, Container, Door, IdSource, Position, Role, Sort, Spot, World,
};

use crate::cases::{any_of, grids, places, seeded};
use crate::studio::{Studio, sample, terrain, thing};

fn walker_at(world: &World, spot: Spot) -> Walker {
    Walker::new(Arc::new(world.clone()), spot).unwrap().unwrap()
}

fn room_name(walker: &Walker) -> &str {
    walker.site().room_entity().map_or("", |room| &room.name)
}

/// Picks up all that it passes. Returns the last step's events.
fn go(walker: &mut Walker, steps: &[Bearing]) -> Vec<Event> {
    let events = steps.iter().map(|&step| (walker.step(step).unwrap(), walker.pick_up()).0);
    events.last().unwrap_or_default()
}

fn go_to(walker: &mut Walker, map: usize, x: u32, y: u32, floor: i16) {
    let way =
        walker.way_to(Spot { map, position: Position { cell: Cell::new(x, y), floor } }).unwrap();
    go(walker, &way.unwrap());
}

/// The rule of a step, written again as plainly as can be. `barriers` are cells and what is between them.
fn may_step(
    grid: Grid,
    open: impl Fn(Cell) -> bool,
    barriers: &[(Cell, Cell, BarrierKind)],
    from: Cell,
    way: usize,
) -> bool {
    let next = |way: usize| grid.neighbour(from, Direction::VARIANTS[way % 8]);
    let between = |a: Cell, b: Cell| {
        barriers.iter().rfind(|(x, y, _)| (*x, *y) == (a, b) || (*x, *y) == (b, a))
    };
    let Some(to) = next(way).filter(|&to| open(from) && open(to)) else { return false };
    if grid.projection.edge_directions().contains(&Direction::VARIANTS[way]) {
        return between(from, to).is_none_or(|&(own, _, kind)| {
            kind != BarrierKind::Wall && (kind != BarrierKind::OneWay || own == from)
        });
    }
    let sides = Vec::from_iter([way + 1, way + 7].into_iter().filter_map(next));
    sides.iter().any(|&side| open(side))
        && sides.iter().all(|&side| between(from, side).or(between(side, to)).is_none())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn on_a_painted_map_walking_and_the_masks_agree_with_the_plain_rule(
        grid in grids(7),
        rocks in prop::collection::vec(places(7), 0..20),
        fences in prop::collection::vec((places(5), 0_usize..12, 0_usize..4), 0..60),
    ) {
        let mut studio = Studio::new(grid);
        rocks.iter().for_each(|at| studio.choose(Tool::Brush, "Rock").sized(1).click((at.x, at.y)));
        let mut barriers = Vec::new();
        for (at, side, kind) in fences {
            let ends = grid.cell(at).and_then(|from| Some((from, grid.neighbour(from, grid.projection.edge_directions()[side % grid.projection.edge_directions().len()])?)));
            let Some((from, to)) = ends.filter(|(from, to)| from != to) else { continue };
            barriers.push((from, to, BarrierKind::all(thing("Brass key"))[kind]));
            studio.fence(BarrierKind::all(thing("Brass key"))[kind], (from.x, from.y), (to.x, to.y));
        }
        let grass = studio.cells_of("Grass");
        for cell in grid.size.rect().cells() {
            let mut keyed = Studio::of(studio.world().clone());
            keyed.choose(Tool::Brush, "Brass key").click((cell.x.into(), cell.y.into()));
            let (mut start, mask) = (walker_at(keyed.world(), keyed.spot(cell.x, cell.y)), walk::exits(studio.world(), studio.spot(cell.x, cell.y)).unwrap());
            start.pick_up();
            for (way, &direction) in Direction::VARIANTS.iter().enumerate() {
                let (mut walker, allowed) = (start.clone(), may_step(grid, |cell| grass.contains(cell), &barriers, cell, way));
                let has_moved = !matches!(walker.step(direction.into()).unwrap()[..], [Event::Stopped(_)]);
                prop_assert_eq!((mask.0 >> way & 1 == 1, has_moved), (allowed, allowed));
                prop_assert_eq!(Some(walker.spot().position.cell), if allowed { grid.neighbour(cell, direction) } else { Some(cell) });
            }
        }
    }

    #[test]
    fn among_rooms_walking_the_masks_and_the_table_agree(
        exits in prop::collection::vec((0_usize..12, any_of::<Bearing>(), 0_usize..12, any::<bool>(), 0_usize..3), 0..50),
        interiors in prop::collection::btree_set(0_usize..12, 0..4),
    ) {
        let (mut studio, mut ids, mut rooms) = (Studio::of_rooms(), IdSource::seeded(3), Vec::new());
        studio.add_map("Annex", true);
        for number in 0..12_u32 {
            let position = Position { cell: Cell::new(number * 7 % 12, number % 5), floor: (number % 3) as i16 - 1 };
            rooms.push(studio.turn_to(number as usize % 2).edit(|draft| draft.room_at(position, &mut ids)).unwrap());
        }
        studio.edit(|draft| {
            for (from, side, to, both_ways, door) in exits.into_iter().filter(|exit| exit.1 != Bearing::Link) {
                let door = [None, Some(Door::Unlocked), Some(Door::Locked(thing("Iron key")))][door];
                _ = draft.set_exit(rooms[from], side, Some((rooms[to], Joining { both_ways, door })));
            }
            interiors.iter().for_each(|&room| _ = draft.add_interior(rooms[room], Size::clamped(4, 3), terrain("Flagstones")));
            let key = Container { name: "Hook".into(), contents: vec![thing("Iron key")] };
            rooms.iter().for_each(|&room| draft.change_room(room, |room| room.containers.push(key.clone())));
        });
        let (world, table) = (studio.world(), DirectionTable::new(studio.world()));
        for (row, &(spot, id)) in table.rooms().iter().enumerate() {
            let (mask, entity, mut start) = (walk::exits(world, spot).unwrap(), world.map(spot.map).entities.get(id).unwrap(), walker_at(world, spot));
            let near = table.rows()[row].iter().filter_map(|&next| table.rooms().get(usize::try_from(next).ok()?));
            let loaded = Vec::from_iter(start.loaded().map(|site| site.room_entity().unwrap().id));
            let expected = BTreeSet::from_iter(near.map(|(_, id)| *id).chain([id]));
            prop_assert_eq!((loaded.len(), BTreeSet::from_iter(loaded)), (expected.len(), expected));
            start.pick_up();
            for &side in Bearing::OF_ROOMS {
                let (mut walker, reached) = (start.clone(), usize::try_from(table.get(row, side)).ok().map(|row| table.rooms()[row].1));
                if let Some((map, interior)) = world.interior_of(entity).zip(entity.room().unwrap().interior.as_ref()) {
                    walker = walker_at(world, Spot { map, position: interior.entrance(side, world.map(map).size()).into() });
                    walker.pick_up();
                }
                let entered = walker.step(side).unwrap().into_iter().find_map(|event| if let Event::Entered(room) = event { Some(room) } else { None });
                prop_assert_eq!((mask.has(side), entered), (reached.is_some(), reached));
                prop_assert_eq!(walker.site().room_entity().unwrap().id, reached.unwrap_or(id));
            }
        }
    }
}

/// To the crypt, by way of both keys, and out to a landmark.
fn tour_the_manor(territory: Arc<dyn Territory>) {
    let mut walker = Walker::new(territory.clone(), territory.start().unwrap()).unwrap().unwrap();
    let outside = walker.site().room_entity().unwrap().id;
    assert!(
        matches!(go(&mut walker, &[Bearing::N])[..], [Event::Left(left), Event::Entered(_)] if left == outside)
    );
    go(&mut walker, &[Bearing::N, Bearing::N]);
    assert_eq!((room_name(&walker), walker.spot().position.cell), ("Great hall", Cell::new(6, 8)));
    assert_eq!(go(&mut walker, &[Bearing::N; 5]), [Event::Stopped(Stop::Blocked("Table".into()))]);
    go_to(&mut walker, 0, 6, 4, 0);
    assert_eq!(
        go(&mut walker, &[Bearing::W]),
        [Event::Stopped(Stop::Locked(Some("Brass key".into())))]
    );
    for (x, y, floor) in [(5, 5, 1), (5, 4, 0), (6, 4, -1)] {
        go_to(&mut walker, 0, x, y, floor);
    }
    assert_eq!(
        (room_name(&walker), walker.carried()[&thing("Coins")], walker.loaded().count()),
        ("Crypt", 3, 2)
    );
    go_to(&mut walker, 0, 7, 8, 0);
    assert_eq!(go(&mut walker, &[Bearing::Link]), [Event::Left(outside)]);
    let (vale, catalog) = (walker.site().ground().unwrap().clone(), &territory.outline().catalog);
    let mut landmarks = vale
        .entities
        .all(Sort::Things)
        .filter(|thing| thing.thing(catalog).unwrap().role == Role::Landmark);
    let (cell, map) = (landmarks.next().unwrap().position.cell, walker.spot().map);
    go_to(&mut walker, map, cell.x, cell.y, 0);
    assert_eq!(walker.spot().position.cell, cell);
}

#[test]
fn the_manor_is_walked_alike_in_memory_and_from_a_file_that_keeps_its_rooms() {
    let (manor, folder) = (sample("manor.json"), tempfile::tempdir().unwrap());
    format::save(&manor, &folder.path().join("manor.twm"), Existing::Refuse).unwrap();
    let shelved = format::open_territory(folder.path().join("manor.twm")).unwrap();
    assert_eq!(shelved.outline().count(Sort::Rooms), 0);
    tour_the_manor(shelved);
    tour_the_manor(Arc::new(manor));
}

#[test]
fn sight_stops_at_walls_doors_and_screens_and_what_was_seen_is_remembered() {
    let mut studio = Studio::plain();
    studio.work_on(PaletteTab::Barriers, Tool::Rectangle).drag([(2, 2), (8, 8)]);
    studio.fence(BarrierKind::Door(Door::Unlocked), (8, 5), (9, 5));
    studio.choose(Tool::Brush, "Screen").click((5, 5));
    let mut walker = walker_at(studio.world(), studio.spot(8, 5));
    let sight = |walker: &Walker| {
        [(2, 2), (5, 5), (4, 5), (9, 5)].map(|(x, y)| walker.visibility(studio.spot(x, y)))
    };
    use Visibility::{Remembered, Unseen, Visible};
    assert_eq!(sight(&walker), [Visible, Visible, Unseen, Unseen]);
    go(&mut walker, &[Bearing::E]);
    assert_eq!(sight(&walker), [Remembered, Remembered, Unseen, Visible]);
}
