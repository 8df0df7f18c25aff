//! Resizing, cropping, shifting and converting the layout.

use proptest::prelude::*;
use tilewright::edit::{Keep, Reframing, Relayout};
use tilewright::grid::{Cell, Grid, Projection, Size, Wrap};
use tilewright::storage::Plane;
use tilewright::tools::Tool;
use tilewright::world::{Code, Map, PlaneId};

use crate::cases::{grids, projections, seeded};
use crate::studio::{Studio, block, grid, terrain};

const ORE: PlaneId = PlaneId::Material(Code(1));

/// Each cell's ore is its location id plus one.
fn numbered(grid: Grid) -> Studio {
    let mut studio = Studio::new(grid);
    studio.change(|map| {
        map.set_plane(
            ORE,
            Plane::from_fn(grid.size, map.chunk_edge(), |cell| grid.size.location(cell) as u32 + 1)
                .unwrap(),
        )
    });
    studio
}

/// Checks that each old cell is where `moved` says, and that all other cells are new snow.
fn holds_just(made: &Map, old: Grid, moved: impl Fn(Cell) -> Option<Cell>) -> bool {
    let kept =
        Vec::from_iter(old.size.rect().cells().filter_map(|cell| Some((cell, moved(cell)?))));
    let snow = made.size().rect().cells().filter(|&cell| {
        made.terrain(cell) == Ok(terrain("Snow")) && made.plane(ORE).get(cell) == Ok(0)
    });
    snow.count() + kept.len() == made.size().cells() as usize
        && kept
            .into_iter()
            .all(|(from, to)| made.plane(ORE).get(to) == Ok(old.size.location(from) as u32 + 1))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn resizing_keeps_every_cell_that_there_is_room_for(old in grids(80), new in grids(80), anchor in [0_u8..3, 0_u8..3]) {
        let (studio, frame) = (numbered(old), Reframing::resize(old, new.size, anchor));
        let made = frame.apply(&studio.world().catalog, studio.map(), terrain("Snow")).unwrap();
        prop_assert!(holds_just(&made, old, |cell| frame.moved(cell)));
        let room = old.size.width().min(new.size.width()) * old.size.height().min(new.size.height());
        prop_assert_eq!(old.size.rect().cells().filter_map(|cell| frame.moved(cell)).count(), room as usize);
    }

    #[test]
    fn shifting_keeps_every_cell_and_its_neighbours(grid in grids(20), east in -30_i64..30, south in -30_i64..30) {
        let (studio, frame) = (numbered(grid), Reframing::shift(grid, east, south));
        let made = frame.apply(&studio.world().catalog, studio.map(), terrain("Snow")).unwrap();
        prop_assert!(holds_just(&made, grid, |cell| frame.moved(cell)));
        for (cell, way) in grid.size.rect().cells().zip(grid.projection.edge_directions().iter().copied().cycle()) {
            prop_assert_eq!(grid.neighbour(frame.moved(cell).unwrap(), way), grid.neighbour(cell, way).and_then(|next| frame.moved(next)));
        }
    }

    #[test]
    fn converting_loses_no_cell_and_keeps_the_shape_on_screen(old in grids(70), projection in projections(), look: bool) {
        let (studio, layout) = (numbered(old), Relayout::new(old, projection, if look { Keep::Look } else { Keep::Neighbours }).unwrap());
        let made = layout.apply(&studio.world().catalog, studio.map(), terrain("Snow")).unwrap();
        prop_assert!(holds_just(&made, old, |cell| Some(layout.moved(cell).unwrap())));
        // Hexagons keep their columns and rows, whatever their proportions.
        let on_screen = |projection: Projection, cell: Cell| {
            let [at, first, third] = [cell, Cell::new(0, 0), Cell::new(2, 2)].map(|cell| projection.array_to_world(cell.into()));
            if projection.hexagon().is_none() { [at.x, at.y] } else { [128.0 * at.x / (third.x - first.x), 128.0 * at.y / (third.y - first.y)] }
        };
        let drift = |cell| {
            let (was, now) = (on_screen(old.projection, cell), on_screen(projection, layout.moved(cell).unwrap()));
            [now[0] - was[0], now[1] - was[1]]
        };
        let (first, hexagonal) = (drift(Cell::default()), [old.projection, projection].iter().filter(|own| own.hexagon().is_some()).count());
        let strays = |cell| (0..2).any(|axis| (drift(cell)[axis] - first[axis]).abs() > 64.01 + 32.0 * hexagonal as f64);
        prop_assert!(!look || !old.size.rect().cells().any(strays));
    }
}

#[test]
fn cropping_across_a_seam_joins_the_two_sides_and_says_what_it_drops() {
    let mut studio = Studio::new(grid(20, 10, Projection::Overhead, Wrap::Horizontal));
    [(19, 3), (1, 3), (10, 3)]
        .into_iter()
        .for_each(|at| studio.choose(Tool::Brush, "Village").click(at));
    let bounds =
        studio.map().grid().bounds_of(&block(18..20, 2..5).union(&block(0..2, 2..5))).unwrap();
    let frame = Reframing::crop(studio.map().grid(), bounds);
    assert_eq!((frame.size, frame.dropped(studio.map()).count()), (Size::clamped(4, 3), 1));
    let made = frame.apply(&studio.world().catalog, studio.map(), Code::NONE).unwrap();
    studio.change(|map| *map = made);
    assert_eq!(studio.standing(), ["Village (Red) at (1, 1)", "Village (Red) at (3, 1)"]);
}

#[test]
fn converting_says_when_the_wrap_is_lost() {
    let studio = Studio::new(grid(20, 10, Projection::Overhead, Wrap::Horizontal));
    let loses_the_wrap = |projection| {
        let (catalog, layout) = (
            &studio.world().catalog,
            Relayout::new(studio.map().grid(), projection, Keep::Look).unwrap(),
        );
        layout
            .losses(
                catalog,
                studio.map(),
                &layout.apply(catalog, studio.map(), Code::NONE).unwrap(),
            )
            .unwrap()
            .wrap
    };
    assert_eq!([Projection::Layered, Projection::Angled].map(loses_the_wrap), [false, true]);
}
