//! Picking, adjacency and shapes.

use proptest::prelude::*;
use strum::VariantArray;
use tilewright::grid::*;

use crate::cases::{forms, grids, places, projections, seeded};
use crate::studio::grid;

fn viewport(projection: Projection, looking_at: Cell, zoom: f64) -> Viewport {
    let camera = Camera {
        stretch: 1.0,
        projection,
        centre: projection.array_to_world(looking_at.into()),
        zoom,
    };
    Viewport { camera, centre: ScreenPos { x: 640.0, y: 360.0 }, extent: [1280.0, 720.0] }
}

fn drawn_corners(projection: Projection, at: Unwrapped) -> Vec<WorldPos> {
    projection
        .corners_of(at)
        .into_iter()
        .map(|corner| projection.lattice_to_world(corner))
        .collect()
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn the_picked_cell_is_drawn_round_the_point(
        projection in projections(),
        (x, y) in (0..MAX_SIDE, 0..MAX_SIDE),
        zoom in (-12.0..1.6_f64).prop_map(f64::exp2),
        (left, top) in (0.0..1280.0, 0.0..720.0),
    ) {
        let view = viewport(projection, Cell::new(x, y), zoom);
        let picked = projection.world_to_array(view.screen_to_world(ScreenPos { x: left, y: top }));
        let outline = Vec::from_iter(drawn_corners(projection, picked).into_iter().map(|at| view.world_to_screen(at)));
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let side = (to.x - from.x) * (top - from.y) - (to.y - from.y) * (left - from.x);
            prop_assert!(side >= -1e-9, "{outline:?}");
        }
    }

    #[test]
    fn a_hair_inside_a_corner_picks_the_cell_and_a_hair_outside_does_not(
        projection in projections(),
        (x, y) in (0..MAX_SIDE, 0..MAX_SIDE),
        zoom in 0.01..3.0,
    ) {
        let view = viewport(projection, Cell::new(x, y), zoom);
        let cell = Unwrapped::from(Cell::new(x, y));
        for corner in drawn_corners(projection, cell).into_iter().map(|corner| view.world_to_screen(corner)) {
            let picked = |share: f64| {
                let [x, y] = [(view.centre.x, corner.x), (view.centre.y, corner.y)]
                    .map(|(centre, corner)| centre + (corner - centre) * share);
                projection.world_to_array(view.screen_to_world(ScreenPos { x, y }))
            };
            prop_assert_eq!(picked(0.9999), cell);
            prop_assert_ne!(picked(1.0001), cell);
        }
    }

    #[test]
    fn neighbours_are_mutual(grid in grids(7)) {
        for cell in grid.size.rect().cells() {
            for &way in grid.projection.directions() {
                if let Some(neighbour) = grid.neighbour(cell, way) {
                    prop_assert_eq!(grid.neighbour(neighbour, way.opposite()), Some(cell));
                }
            }
        }
    }

    #[test]
    fn neighbours_are_the_cells_drawn_touching_on_any_copy(grid in grids(7), at in places(7)) {
        let Some(cell) = grid.cell(at) else { return Ok(()) };
        let projection = grid.projection;
        for &way in projection.directions() {
            let beside = projection.neighbour(at, way);
            prop_assert_eq!(grid.neighbour(cell, way), grid.cell(beside));
            let theirs = drawn_corners(projection, beside);
            let is_theirs = |own: &&WorldPos| theirs.iter().any(|at| (at.x - own.x).hypot(at.y - own.y) < 1e-6);
            let own = drawn_corners(projection, at);
            match projection.edge_directions().iter().position(|&across| across == way) {
                Some(edge) => prop_assert!([edge, (edge + 1) % own.len()].iter().all(|&end| is_theirs(&&own[end]))),
                None => prop_assert_eq!(own.iter().filter(is_theirs).count(), 1),
            }
        }
    }

    #[test]
    fn a_shape_covers_exactly_the_cells_that_it_contains(
        grid in grids(14), form in forms(), a in places(14), b in places(14),
    ) {
        let [a, b] = [a, b].map(|at| grid.projection.box_coordinates(grid.projection.array_to_lattice(at)));
        let shape = Shape::between(form, a, b);
        let lattice = (-40..40).flat_map(|u| (-40..40).map(move |v| Lattice::new(u, v)));
        let inside = lattice.filter(|&at| shape.contains(grid.projection, at));
        let expected: CellSet = inside.filter_map(|at| grid.lattice_to_cell(at)).collect();
        prop_assert_eq!(shape.cells(grid), expected);
    }

    #[test]
    fn switching_projection_keeps_the_centre_cell(
        from in projections(), to in projections(), x in 0..MAX_SIDE, y in 0..MAX_SIDE,
    ) {
        let camera = viewport(from, Cell::new(x, y), 1.0).camera.switched(to);
        prop_assert_eq!(to.world_to_array(camera.centre), Cell::new(x, y).into());
    }

    #[test]
    fn zooming_keeps_what_is_under_the_pointer(
        projection in projections(), factor in 0.1..10.0, (x, y) in (0.0..1280.0, 0.0..720.0),
    ) {
        let mut view = viewport(projection, Cell::new(400, 200), 0.5);
        let held = view.screen_to_world(ScreenPos { x, y });
        view.zoom_about(ScreenPos { x, y }, factor, Size::clamped(800, 400));
        let now = view.world_to_screen(held);
        prop_assert!((now.x - x).hypot(now.y - y) < 1e-6);
    }
}

#[test]
fn neighbours_follow_the_published_table() {
    let square = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let even = [(0, -2), (0, -1), (1, 0), (0, 1), (0, 2), (-1, 1), (-1, 0), (-1, -1)];
    let odd = [(0, -2), (1, -1), (1, 0), (1, 1), (0, 2), (0, 1), (-1, 0), (0, -1)];
    for (projection, y, steps) in [
        (Projection::Overhead, 4, square),
        (Projection::Angled, 5, square),
        (Projection::Layered, 4, even),
        (Projection::Layered, 5, odd),
    ] {
        for (&way, (dx, dy)) in Direction::VARIANTS.iter().zip(steps) {
            let found = projection.neighbour(Unwrapped { x: 3, y }, way);
            assert_eq!(found, Unwrapped { x: 3 + dx, y: y + dy }, "{projection} {way:?}");
        }
    }
}

#[test]
fn an_odd_height_suspends_only_a_layered_vertical_wrap() {
    assert!(grid(8, 7, Projection::Layered, Wrap::Both).check_wrap().is_err());
    assert!(grid(8, 7, Projection::Layered, Wrap::Both).wraps_x());
    assert!(grid(8, 8, Projection::Layered, Wrap::Both).check_wrap().is_ok());
    assert!(grid(8, 7, Projection::Angled, Wrap::Both).check_wrap().is_ok());
}

#[test]
fn sides_run_from_1_to_65536() {
    assert_eq!("65536X65536".parse::<Size>().map(Size::cells), Ok(1 << 32));
    assert_eq!("1 x 1".parse::<Size>().map(Size::cells), Ok(1));
    assert_eq!("0x5".parse::<Size>(), Err(SizeError::OutOfRange(0, 5)));
    assert_eq!("65537x5".parse::<Size>(), Err(SizeError::OutOfRange(65_537, 5)));
}
