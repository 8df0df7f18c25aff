//! Maps under a cache of only a few chunks.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tilewright::edit::History;
use tilewright::format::{self, Existing, Scope};
use tilewright::generate::{Ground, Population, Recipe, new_world};
use tilewright::grid::{Cell, CellRect, Grid, Projection, Size, Wrap};
use tilewright::storage::{Blocking, Cache, ChunkEdge, Paint, Plane, Progress, Statistics};
use tilewright::world::{Code, Placement, PlaneId, World};

const ORE: PlaneId = PlaneId::Material(Code(1));
/// Three or four chunks of 16×16.
const BUDGET: u64 = 3000;

fn world(width: u32, height: u32, projection: Projection, ground: &Ground) -> World {
    Cache::set_budget(BUDGET);
    new_world(
        format::starter_catalog(),
        Grid { size: Size::clamped(width, height), projection, wrap: Wrap::Both },
        ground,
    )
    .unwrap()
}

fn saved(world: &World, path: &Path) -> Vec<u8> {
    format::save(world, path, Existing::Replace).unwrap();
    std::fs::read(path).unwrap()
}

#[derive(Clone, Debug)]
enum Step {
    Paint([u32; 4], Paint),
    Undo,
    Redo,
    /// Over the file that the map is being read from.
    Save,
    SaveAndReopen,
}

fn steps() -> impl Strategy<Value = Step> {
    let amounts = || prop_oneof![0_u32..3, 0_u32..70_000, Just(u32::MAX)];
    let paints = prop_oneof![
        amounts().prop_map(Paint::Set),
        amounts().prop_map(Paint::Add),
        amounts().prop_map(Paint::Subtract)
    ];
    prop_oneof![
        6 => ([0_u32..300, 0_u32..60, 1_u32..300, 1_u32..60], paints).prop_map(|(rectangle, paint)| Step::Paint(rectangle, paint)),
        3 => Just(Step::Undo),
        1 => Just(Step::Redo),
        1 => Just(Step::Save),
        2 => Just(Step::SaveAndReopen),
    ]
}

/// Cells, overviews and totals alike.
fn agrees(plane: &Plane, array: &[u32]) -> bool {
    let size = plane.size();
    let at_stride = |stride: u32| {
        let [columns, rows] = [size.width(), size.height()]
            .map(|side| Vec::from_iter((0..side).step_by(stride as usize).map(Some)));
        let corners =
            size.rect().cells().filter(|cell| cell.x % stride == 0 && cell.y % stride == 0);
        plane
            .sample::<Blocking>(&columns, &rows, stride)
            .unwrap()
            .into_iter()
            .eq(corners.map(|cell| array[size.location(cell) as usize]))
    };
    let totals = Statistics {
        max: *array.iter().max().unwrap(),
        nonzero: array.iter().filter(|&&value| value > 0).count() as u64,
    };
    [1, 4, 16, 64].into_iter().all(at_stride) && plane.statistics() == totals
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn edits_undos_and_saves_agree_with_a_plain_array(width in 1_u32..330, height in 1_u32..70, steps in prop::collection::vec(steps(), 1..24)) {
        let (folder, mut blank) = (tempfile::tempdir().unwrap(), world(width, height, Projection::Overhead, &Ground::Uniform(Code(1))));
        let (path, size, edge) = (folder.path().join("a.twm"), blank.map(0).size(), ChunkEdge::new(16).unwrap());
        blank.map_mut(0).rechunk(edge).unwrap();
        // The array as it is after each step of the history.
        let (mut history, mut arrays) = (History::new(blank.clone()), vec![vec![0; size.cells() as usize]]);
        for step in steps {
            match step {
                Step::Paint([x, y, across, down], paint) => {
                    let (cells, before) = (CellRect { x: x..width.min(x + across), y: y..height.min(y + down) }, history.position());
                    let (mut array, mut draft) = (arrays[before].clone(), history.draft("Paint"));
                    cells.cells().map(|cell| size.location(cell) as usize).for_each(|at| array[at] = paint.over(array[at]));
                    draft.brush(ORE, &cells.into(), paint, history.world().map(0).plane(ORE), [1, 1]).unwrap();
                    history.commit(draft);
                    prop_assert_eq!(history.position() > before, array != arrays[before]);
                    if history.position() > before {
                        arrays.splice(before + 1.., [array]);
                    }
                }
                Step::Undo => history.undo(),
                Step::Redo => history.redo(),
                Step::Save => drop(saved(history.world(), &path)),
                Step::SaveAndReopen => {
                    saved(history.world(), &path);
                    arrays = vec![arrays.swap_remove(history.position())];
                    history = History::new(format::open(&path).unwrap());
                }
            }
            prop_assert!(agrees(history.world().map(0).plane(ORE), &arrays[history.position()]));
        }
        let array = &arrays[history.position()];
        blank.map_mut(0).set_plane(ORE, Plane::from_fn(size, edge, |cell| array[size.location(cell) as usize]).unwrap());
        prop_assert!(saved(history.world(), &path) == saved(&blank, &path), "the bytes depend on the history");
    }
}

#[test]
fn edited_chunks_spill_rather_than_fill_the_memory() {
    let mut world = world(1024, 1024, Projection::Overhead, &Ground::Uniform(Code(1)));
    let noise = |cell: Cell| tilewright::grid::scramble(cell.x.into(), cell.y.into()) as u32;
    world.map_mut(0).set_plane(
        ORE,
        Plane::from_fn(Size::clamped(1024, 1024), ChunkEdge::default(), noise).unwrap(),
    );
    assert!(
        world.bytes_not_in(None) < 100_000,
        "4 MB of noise is held in {} bytes",
        world.bytes_not_in(None)
    );
    let mut ore = world.map(0).plane(ORE).reader();
    assert!(
        world
            .map(0)
            .size()
            .rect()
            .cells()
            .step_by(997)
            .all(|cell| ore.get(cell) == Ok(noise(cell)))
    );
    assert!(Cache::figures().unpacked_bytes <= BUDGET);
}

#[test]
fn a_look_at_one_cell_finds_what_stands_there_and_reads_little() {
    let (folder, crowd) =
        (tempfile::tempdir().unwrap(), Population { structures: 6000, units: 3000 });
    let whole = world(
        120,
        240,
        Projection::Layered,
        &Ground::Generated(Recipe { land: 100, ..Recipe::default() }, crowd),
    );
    let path = folder.path().join("a.twm");
    let file = saved(&whole, &path).len() as u64;
    for cell in whole.map(0).size().rect().cells().filter(|cell| cell.x % 64 < 2 && cell.y % 32 < 2)
    {
        let part = format::open_part(&path, Scope::EntitiesAt(cell)).unwrap().world;
        let standing = |world: &World| {
            let rules = Placement { catalog: &world.catalog, map: world.map(0) };
            Vec::from_iter(
                rules
                    .structure_at(cell.into())
                    .into_iter()
                    .chain(rules.units_at(cell.into()))
                    .cloned(),
            )
        };
        assert_eq!(standing(&part), standing(&whole), "{cell}");
        assert!(part.source.unwrap().fetched() < file / 3);
    }
}

#[test]
fn a_cancelled_job_leaves_no_trace() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let made = world(
        200,
        200,
        Projection::Overhead,
        &Ground::Generated(Recipe::default(), Population::default()),
    );
    let (mut history, path) = (History::new(made), folder.path().join("a.twm"));
    std::fs::write(&path, "old").unwrap();
    progress.cancel();
    let mut draft = history.draft("Fill");
    assert!(
        progress
            .run(|| {
                let map = history.world().map(0);
                draft.brush(ORE, &map.all_cells(), Paint::Add(1), map.plane(ORE), [1, 1])
            })
            .is_err()
    );
    history.commit(draft);
    for name in ["a.twm", "b.json"] {
        assert!(
            progress
                .run(|| format::save(history.world(), &folder.path().join(name), Existing::Replace))
                .is_err()
        );
    }
    assert_eq!(
        (
            history.step_count(),
            std::fs::read(&path).unwrap(),
            std::fs::read_dir(folder.path()).unwrap().count()
        ),
        (0, b"old".into(), 1)
    );
}
