//! The position and extent types of each coordinate space.

use std::fmt;
use std::ops::{Add, Range, Sub};
use std::str::FromStr;

/// The longest side that a map may have.
pub const MAX_SIDE: u32 = 65_536;

/// A place in a map's array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: u32,
    pub y: u32,
}

impl Cell {
    /// By its column and its row, from 0.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// Where it appears in the copy of the map that is shifted by `shift`.
    pub(crate) fn shifted(self, shift: Unwrapped) -> Unwrapped {
        Unwrapped { x: i64::from(self.x) + shift.x, y: i64::from(self.y) + shift.y }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Array coordinates that may lie past the map's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unwrapped {
    pub x: i64,
    pub y: i64,
}

impl From<Cell> for Unwrapped {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x.into(), y: cell.y.into() }
    }
}

/// A cell of the lattice, or a step between two. Never wrapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lattice {
    pub u: i64,
    pub v: i64,
}

impl Lattice {
    /// By its place along each axis.
    pub const fn new(u: i64, v: i64) -> Self {
        Self { u, v }
    }

    /// The point `(du, dv)` cells on from this cell's least corner.
    pub fn point(self, du: f64, dv: f64) -> LatticePoint {
        LatticePoint { u: self.u as f64 + du, v: self.v as f64 + dv }
    }

    /// The middle of the cell.
    pub fn centre(self) -> LatticePoint {
        self.point(0.5, 0.5)
    }
}

impl Add for Lattice {
    type Output = Self;
    fn add(self, step: Self) -> Self {
        Self::new(self.u + step.u, self.v + step.v)
    }
}

impl Sub for Lattice {
    type Output = Self;
    fn sub(self, step: Self) -> Self {
        Self::new(self.u - step.u, self.v - step.v)
    }
}

/// A point on the lattice. Cell `(u, v)` covers `u..u+1` by `v..v+1`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LatticePoint {
    pub u: f64,
    pub v: f64,
}

impl LatticePoint {
    /// The cell whose parallelogram it lies in. [`super::Projection::cell_at`] goes by the outlines of hexagons.
    pub fn floor(self) -> Lattice {
        Lattice::new(self.u.floor() as i64, self.v.floor() as i64)
    }
}

/// Pixels of the whole picture at 100% zoom; `f32` could not tell far cells of a large map apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldPos {
    pub x: f64,
    pub y: f64,
}

/// Points in a window, or pixels in an exported picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPos {
    pub x: f64,
    pub y: f64,
}

/// A rectangle of pixels at 100% zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldRect {
    pub min: WorldPos,
    pub max: WorldPos,
}

impl WorldRect {
    /// From its extent along each axis.
    pub fn new(x: Range<f64>, y: Range<f64>) -> Self {
        Self { min: WorldPos { x: x.start, y: y.start }, max: WorldPos { x: x.end, y: y.end } }
    }

    /// In pixels.
    pub fn width(&self) -> f64 {
        self.max.x - self.min.x
    }

    /// In pixels.
    pub fn height(&self) -> f64 {
        self.max.y - self.min.y
    }

    /// Halfway between its corners.
    pub fn centre(&self) -> WorldPos {
        WorldPos { x: self.min.x.midpoint(self.max.x), y: self.min.y.midpoint(self.max.y) }
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [WorldPos; 4] {
        let Self { min, max } = *self;
        [min, WorldPos { x: max.x, y: min.y }, max, WorldPos { x: min.x, y: max.y }]
    }

    /// Its right and bottom edges are outside it.
    pub fn contains(&self, at: WorldPos) -> bool {
        (self.min.x..self.max.x).contains(&at.x) && (self.min.y..self.max.y).contains(&at.y)
    }

    /// With each side moved outward by so many pixels.
    pub fn expanded(&self, by: f64) -> Self {
        Self::new(self.min.x - by..self.max.x + by, self.min.y - by..self.max.y + by)
    }
}

/// A map's width and height, each from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

/// Why a size cannot be a map's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("a map's sides run from 1 to 65,536, and {0}×{1} is outside that")]
    OutOfRange(u64, u64),
    #[error("a size is written WIDTHxHEIGHT, such as 800x400")]
    Malformed,
}

impl Size {
    /// Fails unless each side is from 1 to [`MAX_SIDE`].
    pub fn new(width: u64, height: u64) -> Result<Self, SizeError> {
        let allowed = 1..=u64::from(MAX_SIDE);
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self { width: width as u32, height: height as u32 })
        } else {
            Err(SizeError::OutOfRange(width, height))
        }
    }

    /// The allowed size nearest to the one asked for.
    pub fn clamped(width: u32, height: u32) -> Self {
        Self { width: width.clamp(1, MAX_SIDE), height: height.clamp(1, MAX_SIDE) }
    }

    /// In cells.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// In cells.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Its width times its height.
    pub fn cells(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Whether a map of this size has the cell.
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cell's location id, `y * width + x`.
    pub fn location(self, cell: Cell) -> u64 {
        u64::from(cell.y) * u64::from(self.width) + u64::from(cell.x)
    }

    /// All its cells.
    pub fn rect(self) -> CellRect {
        CellRect { x: 0..self.width, y: 0..self.height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError::Malformed);
        Self::new(side(width)?, side(height)?)
    }
}

/// A rectangle of the array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellRect {
    pub x: Range<u32>,
    pub y: Range<u32>,
}

impl CellRect {
    #[cfg(feature = "draw")]
    pub(crate) fn unwrapped(&self) -> UnwrappedRect {
        UnwrappedRect {
            x: self.x.start.into()..self.x.end.into(),
            y: self.y.start.into()..self.y.end.into(),
        }
    }

    /// Just this cell.
    pub fn of(cell: Cell) -> Self {
        Self { x: cell.x..cell.x.saturating_add(1), y: cell.y..cell.y.saturating_add(1) }
    }

    pub(crate) fn origin(&self) -> Cell {
        Cell::new(self.x.start, self.y.start)
    }

    /// How many cells it has.
    pub fn area(&self) -> u64 {
        self.x.len() as u64 * self.y.len() as u64
    }

    /// The ends of its ranges are outside it.
    pub fn contains(&self, cell: Cell) -> bool {
        self.x.contains(&cell.x) && self.y.contains(&cell.y)
    }

    pub(crate) fn intersects(&self, other: &Self) -> bool {
        let overlap = |a: &Range<u32>, b: &Range<u32>| a.start < b.end && b.start < a.end;
        overlap(&self.x, &other.x) && overlap(&self.y, &other.y)
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        let hull = |a: &Range<u32>, b: &Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        Self { x: hull(&self.x, &other.x), y: hull(&self.y, &other.y) }
    }

    /// Cuts it into squares, row by row. Those at its far sides may be smaller.
    pub(crate) fn squares(&self, side: u32) -> impl Iterator<Item = Self> + use<> {
        let cut = move |range: Range<u32>| {
            let end = range.end;
            range.step_by(side as usize).map(move |start| start..end.min(start + side))
        };
        let columns = self.x.clone();
        cut(self.y.clone())
            .flat_map(move |y| cut(columns.clone()).map(move |x| Self { x, y: y.clone() }))
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.x.clone();
        self.y.clone().flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// A rectangle of the array continued past the map's edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnwrappedRect {
    pub x: Range<i64>,
    pub y: Range<i64>,
}
