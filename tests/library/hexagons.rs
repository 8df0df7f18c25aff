//! What is particular to hexagons. The property tests of everything else run on them too.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tilewright::grid::*;
use tilewright::tools::{PaletteTab, Tool};
use tilewright::walk::{Walking, Way};
use tilewright::world::{BarrierKind, Gid, Sort};

use crate::cases::{hexagonal_projections, places, seeded};
use crate::studio::{Studio, as_binary, as_json, grid, read};
use crate::tiled::Files;

const BOTH: [Projection; 2] = [Projection::HEX_POINTY, Projection::HEX_FLAT];

fn meadow(projection: Projection) -> Studio {
    Studio::new(grid(21, 21, projection, Wrap::None))
}

fn steps_between(projection: Projection, a: Unwrapped, b: Unwrapped) -> i64 {
    Topology::Hexagonal.distance(projection.array_to_lattice(a) - projection.array_to_lattice(b))
}

#[test]
fn neighbours_follow_the_published_table() {
    let regular = |top, is_even| Projection::Hexagonal { hexagon: Hexagon::regular(top), is_even };
    let rows = [
        "NE 0 -1, E 1 0, SE 0 1, SW -1 1, W -1 0, NW -1 -1",
        "NE 1 -1, E 1 0, SE 1 1, SW 0 1, W -1 0, NW 0 -1",
    ];
    let columns = [
        "N 0 -1, NE 1 -1, SE 1 0, S 0 1, SW -1 0, NW -1 -1",
        "N 0 -1, NE 1 0, SE 1 1, S 0 1, SW -1 1, NW -1 0",
    ];
    for (top, table) in [(HexTop::Pointy, rows), (HexTop::Flat, columns)] {
        for (is_even, at) in [(false, 4), (false, 5), (true, 4), (true, 5)] {
            let grid = grid(9, 9, regular(top, is_even), Wrap::None);
            let steps = Direction::ALL.into_iter().filter_map(|way| {
                let next = grid.neighbour(Cell::new(at, at), way)?;
                let [x, y] = [next.x, next.y].map(|to| i64::from(to) - i64::from(at));
                Some(format!("{} {x} {y}", way.label()))
            });
            let is_pushed = (at % 2 == 0) == is_even;
            assert_eq!(Vec::from_iter(steps).join(", "), table[usize::from(is_pushed)]);
        }
    }
}

#[test]
fn only_the_staggered_axis_needs_an_even_count_to_wrap() {
    let wraps = |width, height, projection| {
        grid(width, height, projection, Wrap::Both).check_wrap().is_ok()
    };
    assert!(wraps(7, 8, Projection::HEX_POINTY) && !wraps(8, 7, Projection::HEX_POINTY));
    assert!(wraps(8, 7, Projection::HEX_FLAT) && !wraps(7, 8, Projection::HEX_FLAT));
}

#[test]
fn a_footprint_has_the_cells_nearest_to_a_centre_or_a_corner() {
    let (topology, projection) = (Topology::Hexagonal, Projection::HEX_POINTY);
    for (side, count) in (1..).zip([1, 3, 7, 12, 19, 27]) {
        let covered = Vec::from_iter(topology.footprint(side));
        let centre =
            projection.lattice_to_world(topology.footprint_centre(Lattice::default(), side));
        let away = |cell: &Lattice| {
            let at = projection.lattice_to_world(cell.centre());
            (at.x - centre.x).hypot(at.y - centre.y)
        };
        let others = topology.footprint(15).filter(|cell| !covered.contains(cell));
        let nearest_other = others.map(|cell| away(&cell)).fold(f64::MAX, f64::min);
        assert!(
            covered.len() == count && covered.iter().all(|cell| away(cell) < nearest_other),
            "{side}"
        );
    }
    for (name, count) in [("Village", 1), ("Town", 3), ("City", 7)] {
        let mut studio = meadow(projection);
        studio.choose(Tool::Brush, name).click((10, 10));
        let cells = studio.map().size().rect().cells();
        assert_eq!(
            cells.filter(|&cell| studio.rules().structure_at(cell.into()).is_some()).count(),
            count
        );
    }
}

#[test]
fn a_round_brush_is_a_hexagon() {
    for projection in BOTH {
        let mut studio = meadow(projection);
        studio.toolbox.settings.tip = Form::Round;
        studio.choose(Tool::Brush, "Snow").sized(9).click((10, 10));
        let near = |_: &_, cell: Cell| {
            steps_between(projection, cell.into(), Cell::new(10, 10).into()) <= 4
        };
        assert_eq!(studio.cells_of("Snow"), studio.cells_where(near));
    }
}

#[test]
fn symmetry_makes_two_three_four_or_six_copies_each_for_its_own_player() {
    for projection in BOTH {
        for (pattern, copies) in [
            (Pattern::HalfTurn, 2),
            (Pattern::ThirdTurns, 3),
            (Pattern::FourMirrors, 4),
            (Pattern::SixthTurns, 6),
        ] {
            let mut studio = meadow(projection);
            while studio.world().catalog.owners.len() < 6 {
                let mut world = studio.world().clone();
                let owners = &mut world.catalog_mut().owners;
                owners.add(&format!("Player {}", owners.len()), owners[0].traits.clone());
                studio = Studio::of(world);
            }
            studio.toolbox.settings.pattern = Some(pattern);
            studio.choose(Tool::Brush, "City").click((7, 5));
            let owners = BTreeSet::from_iter(studio.map().entities.iter().map(|city| city.owner));
            assert_eq!(
                (owners.len(), studio.problems()),
                (copies, vec![]),
                "{projection} {pattern:?}"
            );
        }
    }
}

#[test]
fn six_walls_shut_a_cell_in_and_two_bits_of_its_exits_are_never_set() {
    for (projection, all) in BOTH.into_iter().zip(["NE E SE SW W NW", "N NE SE S SW NW"]) {
        let mut studio = meadow(projection);
        assert_eq!(studio.exits(10, 10), all);
        studio.work_on(PaletteTab::Barriers, Tool::Rectangle).drag([(10, 10), (10, 10)]);
        assert_eq!(
            (studio.map().entities.count(Sort::Barriers), studio.exits(10, 10).as_str()),
            (6, "")
        );
        let is_open = |studio: &Studio| {
            let mut walking = Walking::new(&studio.world().catalog, studio.map());
            walking.shortest(Cell::new(10, 10), Cell::new(2, 2)).unwrap() != Way::Blocked
        };
        assert!(!is_open(&studio));
        studio.fence(BarrierKind::OneWay, (10, 10), (11, 10));
        assert!(is_open(&studio));
    }
}

#[test]
fn a_tile_is_turned_with_the_flags_that_tiled_writes() {
    let shape = CellShape::Hexagon(HexTop::Flat);
    let turned = std::iter::successors(Some(Gid(1)), |gid| Some(gid.turned_on(Turn::SIXTH, shape)));
    assert_eq!(Vec::from_iter(turned.take(7).map(|gid| gid.0 >> 28)), [0, 2, 1, 12, 14, 13, 0]);
}

#[test]
fn an_infinite_map_keeps_its_stagger_wherever_its_chunks_start() {
    let (files, tileset) = (Files::new(), crate::tiled::TILESET);
    for axis in ["x", "y"] {
        let world = files.open("a.tmx", format!(
            r#"<map orientation="hexagonal" width="2" height="2" tilewidth="8" tileheight="8" hexsidelength="4"
            staggeraxis="{axis}" staggerindex="odd" infinite="1">{tileset}<layer id="1" name="Ground"><data encoding="csv">
            <chunk x="-1" y="-1" width="2" height="2">1,0,0,536870914</chunk></data></layer></map>"#
        )).unwrap();
        for world in [files.through(&world, 0, "b.tmj"), world] {
            let (tiles, width) =
                (crate::tiled::tiles(&world, 1), world.map(0).size().width() as usize);
            let [a, b] =
                [1, 536_870_914].map(|gid| tiles.iter().position(|&own| own == gid).unwrap());
            let [a, b] =
                [a, b].map(|at| Unwrapped { x: (at % width) as i64, y: (at / width) as i64 });
            assert_eq!(steps_between(world.map(0).projection, a, b), 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_line_takes_the_fewest_steps(projection in hexagonal_projections(), from in places(30), to in places(30)) {
        let [a, b] = [from, to].map(|at| projection.array_to_lattice(at));
        let line = Vec::from_iter(Topology::Hexagonal.line(a, b));
        prop_assert_eq!((line[0], line[line.len() - 1], line.len() as i64), (a, b, steps_between(projection, from, to) + 1));
        prop_assert!(line.windows(2).all(|pair| Topology::Hexagonal.steps().contains(&(pair[1] - pair[0]))));
    }

    #[test]
    fn both_formats_keep_the_stagger_and_the_proportions(projection in hexagonal_projections()) {
        let world = meadow(projection).world().clone();
        for bytes in [as_json(&world).into_bytes(), as_binary(&world)] {
            prop_assert_eq!(read(bytes).unwrap().map(0).projection, projection);
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_painted_map_comes_back_from_tiled(projection in hexagonal_projections()) {
        let mut studio = Studio::new(grid(8, 8, projection, Wrap::None));
        studio.choose(Tool::Brush, "Snow").sized(2).click((2, 2));
        studio.choose(Tool::Brush, "Town").click((5, 5));
        studio.fence(BarrierKind::Wall, (1, 6), (2, 6));
        let back = Studio::of(Files::new().through(studio.world(), 0, "a.tmx"));
        prop_assert_eq!(back.map().projection, projection);
        prop_assert_eq!((back.cells_of("Snow"), back.standing()), (studio.cells_of("Snow"), studio.standing()));
    }
}
