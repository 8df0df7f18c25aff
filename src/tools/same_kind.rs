//! Which cells count as being like a given one, in the active layer.

use rustc_hash::FxHashSet;

use super::{Context, PaletteTab, Pointer, Settings};
use crate::analysis::flood;
use crate::grid::{Cell, CellRect, CellSet, Grid, Projection};
use crate::storage::{Progress, ReadError};
use crate::world::{Gid, LayerId, PlaneId};

/// Hovering must stay smooth, so its search gives up after this many cells and shows one cell.
const MAX_CELLS_FOR_GHOST: u32 = 1 << 22;

enum Wanted {
    Value(u32),
    /// But 0.
    Among(Vec<u32>),
    Anything,
    OneOf(FxHashSet<Gid>),
}

/// A cell is alike if each of these planes has what is wanted.
struct SameKind(Vec<(PlaneId, Wanted)>);

impl SameKind {
    fn of(
        context: Context,
        settings: &Settings,
        cell: Cell,
        any_kind: bool,
    ) -> Result<Self, ReadError> {
        let map = context.rules().map;
        let terrain = (PlaneId::Terrain, Wanted::Value(map.terrain(cell)?.0));
        let found = if any_kind { settings.found_at(context, cell)? } else { None };
        let LayerId::Plane(plane) =
            settings.tab.id(found.map_or(settings.kind(), |(kind, _)| kind))
        else {
            return Ok(Self(vec![terrain]));
        };
        Ok(Self(match (plane, map.plane(plane).get(cell)?) {
            (PlaneId::Terrain, _) => vec![terrain],
            // To the terrain brush, the variants of a tile are all one terrain.
            (PlaneId::Tiles(_), value) if let Some((brush, _)) = settings.terrain_brush(map) => {
                vec![(plane, Wanted::OneOf(brush.variants_of(Gid(value))))]
            }
            (
                PlaneId::Field(_) | PlaneId::Region(_) | PlaneId::Height | PlaneId::Tiles(_),
                value,
            ) => {
                vec![(plane, Wanted::Value(value))]
            }
            // Land that nobody owns ends at the coast.
            (PlaneId::Territory, value) => {
                let terrains = &context.world.catalog.terrains;
                let is_water = context.world.catalog.is_water(map.terrain(cell)?);
                let alike =
                    terrains.iter().filter(|kind| kind.water == is_water).map(|kind| kind.code.0);
                let coast = (
                    PlaneId::Terrain,
                    Wanted::Among(alike.chain((!is_water).then_some(0)).collect()),
                );
                [(plane, Wanted::Value(value))]
                    .into_iter()
                    .chain((value == 0).then_some(coast))
                    .collect()
            }
            // Bare ground is everywhere, so terrain bounds it: a forest fills with wood, not the sea.
            (_, 0) => vec![(plane, Wanted::Value(0)), terrain],
            _ => vec![(plane, Wanted::Anything)],
        }))
    }

    fn among(&self, context: Context, cells: CellSet) -> Result<CellSet, ReadError> {
        self.0.iter().try_fold(cells, |cells, (plane, wanted)| {
            context.rules().map.plane(*plane).matching(&cells, |value| match wanted {
                Wanted::Value(own) => value == *own,
                Wanted::Among(values) => values.contains(&value),
                Wanted::Anything => value > 0,
                Wanted::OneOf(tiles) => tiles.contains(&Gid(value)),
            })
        })
    }
}

/// Every cell of the map that is like `cell`, or that has the same kind of structure or unit.
pub(super) fn all_like(
    context: Context,
    settings: &Settings,
    cell: Cell,
) -> Result<CellSet, ReadError> {
    let rules = context.rules();
    if !settings.tab.holds_entities() {
        return SameKind::of(context, settings, cell, true)?.among(context, rules.map.all_cells());
    }
    let sample =
        context.entity_in(settings.tab, cell).map(|entity| (LayerId::of(entity), entity.kind));
    let same = rules.map.entities.iter().filter(|entity| {
        entity.position.floor == context.focus.floor
            && Some((LayerId::of(entity), entity.kind)) == sample
    });
    Ok(same.flat_map(|entity| rules.cells_of(entity)).collect())
}

/// The stretch of like cells under the pointer, searched for again only once the pointer leaves it.
#[derive(Default)]
pub(super) struct Stretch {
    pub cells: CellSet,
    /// The projection in which its cells are connected.
    found_in: Option<Projection>,
}

impl Stretch {
    /// Returns whether the stretch has changed.
    pub fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
        pressed: bool,
    ) -> Result<bool, ReadError> {
        let (grid, cell) = (context.grid(pointer), context.cell(pointer));
        if self.found_in.replace(grid.projection) == Some(grid.projection)
            && cell.is_some_and(|cell| self.cells.contains(cell))
        {
            return Ok(false);
        }
        self.cells = match cell {
            None => CellSet::default(),
            Some(cell) => {
                let likeness = SameKind::of(context, settings, cell, settings.tool().selects())?;
                let row = |y| {
                    likeness
                        .among(context, CellRect { x: 0..grid.size.width(), y: y..y + 1 }.into())
                };
                let max_rows = match (pressed, context.world.is_remote()) {
                    (true, _) => u32::MAX,
                    // Only what is in view is worth fetching for a ghost.
                    (false, true) => 0,
                    (false, false) => MAX_CELLS_FOR_GHOST / grid.size.width(),
                };
                let found = match likeness.0[..] {
                    [(plane, Wanted::Anything)] if settings.tab == PaletteTab::Routes => {
                        network(context, grid, plane, cell, max_rows)?
                    }
                    _ => flood(grid, cell, max_rows as usize, row)?,
                };
                found.unwrap_or_else(|| CellSet::from_iter([cell]))
            }
        };
        Ok(true)
    }
}

/// A route joins across corners too. `None` if it runs through more than `max_rows` rows.
fn network(
    context: Context,
    grid: Grid,
    route: PlaneId,
    start: Cell,
    max_rows: u32,
) -> Result<Option<CellSet>, ReadError> {
    let (mut reached, mut front) = (FxHashSet::from_iter([start]), vec![start]);
    let (mut rows, mut values) = (FxHashSet::default(), context.rules().map.plane(route).reader());
    while let Some(cell) = front.pop() {
        if rows.insert(cell.y) && rows.len() > max_rows as usize {
            return Ok(None);
        }
        Progress::check()?;
        for next in grid.touching(cell) {
            if values.get(next)? > 0 && reached.insert(next) {
                front.push(next);
            }
        }
    }
    Ok(Some(reached.into_iter().collect()))
}
