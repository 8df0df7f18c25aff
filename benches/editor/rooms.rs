//! A world of 15,000 rooms, 1,000 of them with interiors, and looking up what stands on a cell.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use eframe::egui::PointerButton;
use tilewright::analysis::Audit;
use tilewright::edit::{Focus, History, Joining, Parts, Pasting, Stamp};
use tilewright::format::{self, Existing};
use tilewright::generate::{Ground, new_world};
use tilewright::grid::{Cell, CellRect, Grid, Projection, Size, Wrap};
use tilewright::storage::Paint;
use tilewright::world::{
    Barrier, BarrierKind, Bearing, Body, Code, Door, Entity, IdSource, Placement, PlaneId,
    Position, Unit, World,
};

use super::window::Window;
use super::{frames, median_of, milliseconds, timed};

const COLUMNS: u32 = 150;
const ROWS: u32 = 100;
const ZOOMS: [f64; 8] = [0.06, 0.099, 0.2, 0.4, 0.87, 0.88, 1.26, 2.0];

fn grid(width: u32, height: u32) -> Grid {
    Grid { size: Size::clamped(width, height), projection: Projection::Overhead, wrap: Wrap::None }
}

/// All on one floor, which is the most to draw. Each has a name, a description and about three exits.
fn town() -> World {
    let world = new_world(format::starter_catalog(), grid(COLUMNS, ROWS), &Ground::Rooms).unwrap();
    let (catalog, mut draft) = (world.catalog.clone(), History::new(world).draft(""));
    let (mut ids, mut random) = (IdSource::seeded(1), fastrand::Rng::with_seed(1));
    let rooms = Vec::from_iter(
        draft.map().size().rect().cells().map(|cell| draft.room_at(cell.into(), &mut ids).unwrap()),
    );
    let code = |name| catalog.things.by_name(name).unwrap().code;
    for (number, &room) in rooms.iter().enumerate() {
        draft
            .change_entities(&[room], |entity| {
                entity.name = format!("Chamber {number}");
                entity.room_mut().unwrap().description =
                    format!("Room {number} has a view. ").repeat(8);
            })
            .unwrap();
        let door = [None, None, Some(Door::Unlocked), Some(Door::Locked(code("Brass key")))]
            [random.usize(..4)];
        let (x, far) = (number % COLUMNS as usize, rooms[random.usize(..rooms.len())]);
        let east =
            rooms.get(number + 1).filter(|_| x + 1 < COLUMNS as usize).map(|&to| (Bearing::E, to));
        let south = rooms
            .get(number + COLUMNS as usize)
            .filter(|_| x == 0 || random.bool())
            .map(|&to| (Bearing::S, to));
        for (side, to) in
            east.into_iter().chain(south).chain((number % 150 == 75).then_some((Bearing::NE, far)))
        {
            draft.set_exit(room, side, Some((to, Joining { both_ways: true, door }))).unwrap();
        }
        if number % 15 == 7 {
            let inside = draft.add_interior(
                room,
                Size::clamped(16, 12),
                catalog.terrains.by_name("Flagstones").unwrap().code,
            );
            let mut world = draft.world().clone();
            let inside = world.map_mut(inside);
            let pool = CellRect { x: 10..13, y: 2..random.u32(3..6) }.into();
            inside.paint(PlaneId::Terrain, &pool, Paint::Set(2)).unwrap();
            for y in 1..5 {
                let wall = Body::Barrier(Barrier { to: Cell::new(4, y), kind: BarrierKind::Wall });
                inside.entities.insert(Entity::plain(ids.next_id(), Cell::new(3, y), wall));
                inside.entities.insert(Entity::new(
                    ids.next_id(),
                    Cell::new(2 * y, 9),
                    Body::Thing { height: None },
                    code("Crate"),
                    None,
                ));
            }
            draft.replace_world(world);
        }
    }
    let key = Entity::new(
        ids.next_id(),
        Cell::default(),
        Body::Thing { height: None },
        code("Brass key"),
        None,
    );
    assert_eq!(draft.place(key), Ok(None));
    draft.world().clone()
}

pub fn report(folder: &Path) {
    let (world, mut window) = (town(), Window::new());
    println!("| 15,000 rooms, 1,000 interiors | median |\n| --- | --- |");
    for name in ["town.json", "town.twm"] {
        format::save(&world, &folder.join(name), Existing::Replace).unwrap();
        let opened = median_of(7, || {
            window.close();
            timed(|| _ = window.open(&folder.join(name))) + timed(|| _ = window.sharpen())
        });
        println!("| from Open to the whole map sharp, `{name}` | {} |", milliseconds(opened));
    }
    let checked = median_of(7, || timed(|| assert_eq!(Audit::of(&world).unwrap().problems, [])));
    println!("| a full check | {} |", milliseconds(checked));
    println!("| pasting them all on a new map | {} |\n", milliseconds(paste(&world)));

    println!("| zoom on the rooms | panning | dragging an exit |\n| --- | --- | --- |");
    for zoom in ZOOMS {
        let times = [PointerButton::Middle, PointerButton::Primary].map(|button| {
            frames::look(
                &mut window,
                Cell::new(COLUMNS / 2, ROWS / 2),
                Some(Projection::Overhead),
                zoom,
            );
            let time = frames::drag(&mut window, button);
            window.finish_the_gesture();
            milliseconds(time)
        });
        println!("| {:.1}% | {} |", zoom * 100.0, times.join(" | "));
    }
    println!("\n| what stands on a cell, among | each look-up |\n| --- | --- |");
    for count in [100, 100_000] {
        println!("| {count} entities | {} ns |", look_ups(count).as_nanos());
    }
    println!();
}

fn paste(town: &World) -> Duration {
    let stamp = Stamp::copy(town, Focus::default(), &town.map(0).all_cells()).unwrap();
    median_of(7, || {
        let (mut draft, mut ids) = (History::new(town.clone()).draft(""), IdSource::seeded(2));
        let empty = new_world(town.catalog.clone(), town.map(0).grid(), &Ground::Rooms).unwrap();
        draft.add_map(empty.map(0).clone());
        let pasting = Pasting {
            parts: &Parts::ALL,
            within: &Default::default(),
            ids: Some(&mut ids),
            owner: &|_, owner| owner,
            partners: &[],
        };
        let in_place = stamp.displaced(Default::default());
        let time = timed(|| assert_eq!(stamp.paste(&mut draft, in_place, pasting).unwrap(), []));
        assert_eq!(draft.world().maps().len(), 2 * town.maps().len());
        time
    })
}

/// The structure that covers a cell and all that is anchored on it, at random over a 1000×1000 map.
/// Half of the cells asked for hold something.
fn look_ups(count: usize) -> Duration {
    const ASKED: u32 = 1_000_000;
    let (mut world, mut random) = (
        new_world(
            format::starter_catalog(),
            grid(1000, 1000),
            &Ground::Uniform(Default::default()),
        )
        .unwrap(),
        fastrand::Rng::with_seed(1),
    );
    let mut anywhere = || Position::from(Cell::new(random.u32(..1000), random.u32(..1000)));
    let (held, mut ids) = (Vec::from_iter((0..count).map(|_| anywhere())), IdSource::seeded(1));
    for (number, &position) in held.iter().enumerate() {
        let body = [Body::Structure, Body::Unit(Unit::default()), Body::Thing { height: None }]
            [number % 3]
            .clone();
        world.map_mut(0).entities.insert(Entity::new(ids.next_id(), position, body, Code(1), None));
    }
    let asked =
        Vec::from_iter((0..ASKED).map(|number| {
            if number % 2 == 0 { held[fastrand::usize(..count)] } else { anywhere() }
        }));
    let rules = Placement { catalog: &world.catalog, map: world.map(0) };
    let look_up = |&position: &Position| {
        _ = black_box((
            rules.structure_at(position),
            rules.map.entities.at(position).map(|entity| entity.kind).last(),
        ))
    };
    median_of(5, || timed(|| asked.iter().for_each(look_up))) / ASKED
}
