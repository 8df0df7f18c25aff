//! Planes against plain arrays, and against sources that are slow or fail.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use tilewright::grid::{Cell, CellRect, CellSet, Size, Span};
use tilewright::storage::*;

use crate::cases::seeded;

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
        prop_assert_eq!(plane.statistics::<Blocking>().unwrap(), expected);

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
    assert_eq!(plane.statistics::<Blocking>(), Ok(Statistics { max: 4, nonzero: 1 << 32 }));
    assert!(plane.bytes_not_in(None) < 20_000);
}

/// Answers once its lock is free, with sevens or with an error.
struct Disk {
    gate: Mutex<()>,
    broken: bool,
}

impl ChunkSource for Disk {
    fn read_chunk(&self, _: Extent, cells: &CellRect) -> Result<Vec<u32>, ReadError> {
        drop(self.gate.lock());
        let sevens = vec![7; cells.area() as usize];
        if self.broken { Err(ReadError("the disk is gone".into())) } else { Ok(sevens) }
    }
}

fn plane_on(disk: &Arc<Disk>) -> Plane {
    let stored = |cells: &CellRect| {
        let stored = Stored::new(disk.clone(), Extent::default(), cells.clone());
        Ok::<_, Infallible>(Chunk::Stored(Arc::new(stored)))
    };
    Plane::build(Size::clamped(100, 100), ChunkEdge::default(), |_| None, stored).unwrap()
}

#[test]
fn drawing_never_waits_for_a_chunk_and_learns_how_the_read_ended() {
    for broken in [false, true] {
        let disk = Arc::new(Disk { gate: Mutex::new(()), broken });
        let plane = plane_on(&disk);
        let peek = || plane.sample::<NonBlocking>(&[Some(1)], &[Some(1)], 1);
        let gate = disk.gate.lock();
        assert_eq!(peek(), Err(Miss::Pending));
        drop(gate);
        while peek() == Err(Miss::Pending) {
            std::thread::yield_now();
        }
        let failure = Miss::Failed(ReadError("the disk is gone".into()));
        assert_eq!(peek(), if broken { Err(failure) } else { Ok(vec![7]) });
    }
}

#[test]
fn painting_over_a_chunk_that_cannot_be_read_changes_nothing() {
    let mut plane = plane_on(&Arc::new(Disk { gate: Mutex::new(()), broken: true }));
    let before = plane.clone();
    assert!(plane.paint(&block(plane.size(), [0, 0, 70, 70]), Paint::Set(1)).is_err());
    assert_eq!(plane.changes_since(&before), []);
}
