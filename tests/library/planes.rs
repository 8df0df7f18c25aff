//! Planes against plain arrays, and against sources that are slow or fail.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use tilewright::format;
use tilewright::grid::{Cell, CellSet, Projection, Size, Span, Wrap};
use tilewright::storage::*;
use tilewright::world::{Code, PlaneId, World};

use crate::cases::seeded;
use crate::studio::{as_binary, grassland, grid};

const ORE: PlaneId = PlaneId::Material(Code(1));

fn block(size: Size, [x, y, width, height]: [u32; 4]) -> CellSet {
    let rows = y..(y + height).min(size.height());
    rows.map(|y| Span { y, x: x..(x + width).min(size.width()) }).collect()
}

fn paints() -> impl Strategy<Value = Paint> {
    let amounts = || prop_oneof![0_u32..3, 0_u32..70_000, Just(u32::MAX)];
    prop_oneof![
        amounts().prop_map(Paint::Set),
        amounts().prop_map(Paint::Add),
        amounts().prop_map(Paint::Subtract),
    ]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_plane_behaves_like_an_array(
        (width, height) in (1_u32..150, 1_u32..150),
        strokes in prop::collection::vec((prop::array::uniform4(0_u32..120), paints()), 1..8),
    ) {
        let size = Size::clamped(width, height);
        let mut plane = Plane::filled(size, ChunkEdge::new(16).unwrap(), 0);
        let mut array = vec![0; size.cells() as usize];
        for (rectangle, paint) in strokes {
            let (before, cells) = (plane.clone(), block(size, rectangle));
            plane.paint(&cells, paint).unwrap();
            let changes = plane.changes_since(&before);
            for cell in cells.cells() {
                let value = &mut array[size.location(cell) as usize];
                prop_assert_eq!(before.get(cell).unwrap(), *value);
                let changed = std::mem::replace(value, paint.over(*value)) != *value;
                prop_assert!(!changed || changes.iter().any(|change| change.contains(cell)));
            }
        }
        let all = |side| (0..side).map(Some).collect::<Vec<_>>();
        prop_assert_eq!(&plane.sample::<Blocking>(&all(width), &all(height), 1).unwrap(), &array);
        let nonzero = array.iter().filter(|&&value| value > 0).count() as u64;
        let expected = Statistics { max: array.iter().copied().max().unwrap(), nonzero };
        prop_assert_eq!(plane.statistics(), expected);

        let sparse = |side| (0..side).step_by(4).map(Some).collect::<Vec<_>>();
        let corners = size.rect().cells().filter(|cell| cell.x % 4 == 0 && cell.y % 4 == 0);
        let expected: Vec<_> = corners.map(|cell| array[size.location(cell) as usize]).collect();
        prop_assert_eq!(plane.sample::<Blocking>(&sparse(width), &sparse(height), 4).unwrap(), expected);
    }
}

#[test]
fn the_largest_map_costs_only_what_is_painted() {
    let size = Size::clamped(65_536, 65_536);
    let mut plane = Plane::filled(size, ChunkEdge::default(), 3);
    plane.paint(&block(size, [65_530, 65_530, 9, 9]), Paint::Add(1)).unwrap();
    assert_eq!(plane.get(Cell::new(65_535, 65_535)), Ok(4));
    assert_eq!(plane.statistics(), Statistics { max: 4, nonzero: 1 << 32 });
    assert!(plane.bytes_not_in(None) < 20_000);
}

/// A `.twm` on a disk that answers once its gate is free, and may have gone.
#[derive(Clone)]
struct Disk {
    file: Cursor<Vec<u8>>,
    gone: Arc<Mutex<bool>>,
}

impl Read for Disk {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if *self.gone.lock().unwrap() {
            Err(io::Error::other("the disk is gone"))
        } else {
            self.file.read(bytes)
        }
    }
}

impl Seek for Disk {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// Its ore is `x + 1`, and none of it has been read.
fn world_on_a_disk() -> (World, Arc<Mutex<bool>>) {
    let mut world = grassland(grid(1100, 100, Projection::Overhead, Wrap::None));
    world.map_mut(0).set_plane(
        ORE,
        Plane::from_fn(Size::clamped(1100, 100), ChunkEdge::default(), |cell| cell.x + 1).unwrap(),
    );
    let disk = Disk { file: Cursor::new(as_binary(&world)), gone: Arc::default() };
    (format::read(disk.clone()).unwrap(), disk.gone)
}

fn once_it_has_ended<T>(read: impl Fn() -> Result<T, Miss>) -> Result<T, ReadError> {
    loop {
        match read() {
            Ok(found) => return Ok(found),
            Err(Miss::Failed(error)) => return Err(error),
            Err(Miss::Pending) => std::thread::yield_now(),
        }
    }
}

#[test]
fn drawing_never_waits_for_a_read_and_makes_do_with_an_overview_meanwhile() {
    let (world, gone) = world_on_a_disk();
    let (ore, column) = (world.map(0).plane(ORE), [Some(70)]);
    let gate = gone.lock().unwrap();
    assert_eq!(ore.sample::<NonBlocking>(&column, &[Some(1)], 1), Err(Miss::Pending));
    drop(gate);
    assert_eq!(
        once_it_has_ended(|| ore.sample::<NonBlocking>(&column, &[Some(1)], 1)),
        Ok(vec![71])
    );

    *gone.lock().unwrap() = true;
    let far = [Some(1099)];
    assert!(once_it_has_ended(|| ore.sample::<Coarse>(&far, &[Some(1)], 1)).unwrap_err().can_retry);
    *gone.lock().unwrap() = false;
    // Another test may empty the cache at any moment.
    let rough = std::iter::repeat_with(|| {
        ore.sample::<Blocking>(&far, &[Some(1)], u32::MAX).unwrap();
        ore.sample::<Coarse>(&far, &[Some(1)], 1)
    });
    assert_eq!(
        rough.take(100).find_map(Result::ok),
        Some(vec![1089]),
        "the root has every 64th cell"
    );
    world.source.as_ref().unwrap().retry();
    assert_eq!(
        once_it_has_ended(|| ore.sample::<NonBlocking>(&far, &[Some(1)], 1)),
        Ok(vec![1100])
    );
}

#[test]
fn a_chunk_that_cannot_be_read_is_neither_painted_over_nor_saved() {
    let (world, gone) = world_on_a_disk();
    *gone.lock().unwrap() = true;
    let mut ore = world.map(0).plane(ORE).clone();
    assert!(ore.paint(&block(ore.size(), [0, 0, 70, 70]), Paint::Set(1)).is_err());
    assert_eq!(ore.changes_since(world.map(0).plane(ORE)), []);
    let error = format::twm::write(&world, Cursor::new(Vec::new())).unwrap_err();
    assert!(error.to_string().contains("the disk is gone"));
}
