//! Raising, lowering and shaping the ground.

use super::gentle::{Pull, pull_neighbours};
use super::{Draft, EditError};
use crate::generate::Heightmap;
use crate::grid::{Cell, CellSet, Grid, Lattice, Symmetry, scramble};
use crate::storage::{Paint, Plane, ReadError, Reader};
use crate::world::{Code, LayerId, MAX_HEIGHT, Map, PlaneId, Relief};

/// What is done to the height of each cell.
#[derive(Clone, Copy)]
pub enum Sculpt<'a> {
    Raise(u8),
    Lower(u8),
    Set(u8),
    /// Gives it the mean of itself and its neighbours.
    Smooth,
    /// Moves it up or down at random. Partners under the symmetry move alike.
    Roughen {
        most: u8,
        seed: u64,
        symmetry: Option<&'a Symmetry>,
    },
    /// An even slope between two levels, along the nearest of some lines.
    Grade {
        lines: &'a [[Lattice; 2]],
        levels: [u8; 2],
    },
}

/// How changed ground meets the ground round it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Sides {
    /// It slopes, and pulls its neighbours along until no two differ by more than a level.
    #[default]
    Gentle,
    /// It slopes, however steeply.
    Steep,
    Cliffs,
}

/// One touch of a brush on the heights.
#[derive(Clone, Copy)]
pub struct Sculpting<'a> {
    pub sculpt: Sculpt<'a>,
    pub sides: Sides,
    /// The map as it was before the stroke, so that going over a cell again adds nothing.
    pub before: &'a Map,
    /// How much of the way each cell goes, from 0 to 1.
    pub strength: f32,
}

impl Sculpt<'_> {
    /// The height that a cell is to have, which may be past the limits.
    fn target(self, before: &mut Reader, grid: Grid, cell: Cell) -> Result<f32, ReadError> {
        let old = before.get(cell)? as f32;
        Ok(match self {
            Self::Raise(levels) => old + f32::from(levels),
            Self::Lower(levels) => old - f32::from(levels),
            Self::Set(level) => level.into(),
            Self::Smooth => {
                let (mut sum, mut count) = (old, 1.0);
                for beside in grid.touching(cell) {
                    (sum, count) = (sum + before.get(beside)? as f32, count + 1.0);
                }
                sum / count
            }
            Self::Roughen { most, seed, symmetry } => {
                let cell = symmetry.map_or(cell, |symmetry| symmetry.leader(cell));
                // The mean of two throws, so that large bumps are rare.
                let bits = scramble(seed, grid.size.location(cell)).to_le_bytes();
                old + (f32::from(bits[0]) - f32::from(bits[1])) / 255.0 * (f32::from(most) + 0.49)
            }
            Self::Grade { lines, levels: [from, to] } => {
                let places = lines.iter().map(|&line| place_along(line, grid, cell));
                let (share, _) = places.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
                f32::from(from) + (f32::from(to) - f32::from(from)) * share
            }
        })
    }
}

/// How far along a line a cell is, from 0 to 1, and its distance from the line.
fn place_along([start, end]: [Lattice; 2], grid: Grid, cell: Cell) -> (f32, f32) {
    let middle = Lattice::new(start.u.midpoint(end.u), start.v.midpoint(end.v));
    let nearest = grid.nearest_copy(cell.into(), grid.projection.lattice_to_array(middle));
    let [[u, v], [du, dv]] = [grid.projection.array_to_lattice(nearest), end]
        .map(|at| [(at.u - start.u) as f32, (at.v - start.v) as f32]);
    let share = ((u * du + v * dv) / (du * du + dv * dv).max(1.0)).clamp(0.0, 1.0);
    (share, (u - share * du).hypot(v - share * dv))
}

impl Sculpting<'_> {
    fn apply_to(self, heights: &mut Plane, cells: &CellSet) -> Result<(), ReadError> {
        if let (Sculpt::Set(level), 1.0) = (self.sculpt, self.strength) {
            return heights.paint(cells, Paint::Set(level.into()));
        }
        let grid = self.before.grid();
        heights.paint_from(cells, self.before.plane(PlaneId::Height), |before, cell, now| {
            let old = before.get(cell)? as f32;
            let change = ((self.sculpt.target(before, grid, cell)? - old) * self.strength).round();
            let new = (old + change).clamp(0.0, MAX_HEIGHT.into()) as u32;
            // An earlier part of the stroke may have pulled it further.
            Ok(match self.sculpt {
                Sculpt::Raise(_) => new.max(now),
                Sculpt::Lower(_) => new.min(now),
                _ => new,
            })
        })
    }

    fn pulls(self) -> &'static [Pull] {
        match (self.sides, self.sculpt) {
            (Sides::Steep | Sides::Cliffs, _) | (_, Sculpt::Grade { .. }) => &[],
            (Sides::Gentle, Sculpt::Raise(_)) => &[Pull::Up],
            (Sides::Gentle, Sculpt::Lower(_)) => &[Pull::Down],
            (Sides::Gentle, _) => &[Pull::Up, Pull::Down],
        }
    }
}

impl Draft {
    /// Nothing outside the selection changes. Sea bed that comes up out of the water becomes land.
    pub fn sculpt(&mut self, cells: &CellSet, sculpting: Sculpting) -> Result<(), EditError> {
        self.rules().refuse_layer(LayerId::Plane(PlaneId::Height)).map_or(Ok(()), Err)?;
        let (grid, selection) = (self.map().grid(), self.selection.clone());
        let heights = self.map_mut().plane_mut(PlaneId::Height);
        sculpting.apply_to(heights, cells)?;
        // Moving all cells alike makes no new step between two of them.
        let is_uneven = matches!(sculpting.sculpt, Sculpt::Roughen { .. } | Sculpt::Smooth)
            || sculpting.strength < 1.0;
        let starts = if is_uneven { cells.clone() } else { cells.rim(grid) };
        let mut changed = cells.clone();
        for &pull in sculpting.pulls() {
            changed = changed.union(&pull_neighbours(heights, grid, &starts, pull, &selection)?);
        }
        match (sculpting.sculpt, sculpting.sides) {
            (Sculpt::Grade { .. }, _) => self.set_ramps(cells, true)?,
            (_, Sides::Cliffs) => self.set_ramps(cells, false)?,
            (_, Sides::Gentle | Sides::Steep) => {
                let sloped = changed.grown(grid);
                self.set_ramps(
                    &if selection.is_empty() { sloped } else { sloped.intersection(&selection) },
                    true,
                )?;
            }
        }
        self.dry_out(&changed, sculpting.before)?;
        self.add_optional_fields();
        Ok(())
    }

    /// Does nothing if their layer is locked or hidden.
    pub fn set_ramps(&mut self, cells: &CellSet, are_ramps: bool) -> Result<(), ReadError> {
        if self.map().layer(LayerId::Plane(PlaneId::Ramp)).is_editable() {
            // Painting unpacks each chunk, and most strokes change no ramp.
            let others = self
                .map()
                .plane(PlaneId::Ramp)
                .matching(cells, |own| own != u32::from(are_ramps))?;
            self.map_mut().paint(PlaneId::Ramp, &others, Paint::Set(are_ramps.into()))?;
            self.add_optional_fields();
        }
        Ok(())
    }

    /// Water lies level, so a hill that is raised from the sea would be a stack of pools.
    fn dry_out(&mut self, cells: &CellSet, before: &Map) -> Result<(), ReadError> {
        let (map, catalog) = (self.map(), self.catalog());
        let land = catalog.mildest_terrain();
        if land == Code::NONE
            || catalog.is_water(land)
            || !map.layer(LayerId::TERRAIN).is_editable()
        {
            return Ok(());
        }
        // With no sea level, the sea lies at 0.
        let shore = u32::from(map.relief.sea_level.max(1));
        let water =
            map.plane(PlaneId::Terrain).matching(cells, |code| catalog.is_water(Code(code)))?;
        let sea = before.plane(PlaneId::Height).matching(&water, |height| height < shore)?;
        let risen = map.plane(PlaneId::Height).matching(&sea, |height| height >= shore)?;
        self.map_mut().paint(PlaneId::Terrain, &risen, Paint::Set(land.0))
    }

    /// Makes some cells flat, at their middle level.
    pub fn level_ground(&mut self, cells: &CellSet) -> Result<(), EditError> {
        for plane in [PlaneId::Height, PlaneId::Ramp] {
            self.rules().refuse_layer(LayerId::Plane(plane)).map_or(Ok(()), Err)?;
        }
        let catalog = self.world.catalog.clone();
        Ok(self.map_mut().level_ground(&catalog, &[cells.cells().collect()])?)
    }

    /// The step stops at its limit.
    pub fn set_relief(&mut self, relief: Relief) {
        let step = relief.step.map(|step| step.clamp(1, Relief::MAX_STEP));
        self.map_mut().relief = Relief { step, ..relief };
    }

    /// Replaces all the heights and ramps of the map, and its terrain too if that is to be suggested.
    pub fn import_heights(&mut self, heightmap: &Heightmap) -> Result<(), EditError> {
        self.check_planes(
            [PlaneId::Height, PlaneId::Ramp]
                .into_iter()
                .chain(heightmap.suggests_terrain.then_some(PlaneId::Terrain)),
        )?;
        let catalog = self.world.catalog.clone();
        heightmap.apply(self.map_mut(), &catalog)?;
        self.add_optional_fields();
        Ok(())
    }
}
