//! New land or new deposits for part of a map that exists.

use rustc_hash::FxHashMap;

use super::landscape::{self, Landscape, SEA_DEPTH};
use super::{Climate, Landform, Recipe};
use crate::grid::{Cell, CellSet, Grid, Noise, Size, Symmetry, Unwrapped, Wrap, scramble};
use crate::storage::{Progress, ReadError};
use crate::world::{Catalog, Code, Map, Placement, PlaneId};

/// New land gives way to the old over so many cells.
const RIM: u32 = 4;

/// The cells that a route runs on, or that something stands on.
fn occupied(map: &Map, catalog: &Catalog, cells: &CellSet) -> Result<CellSet, ReadError> {
    let rules = Placement { catalog, map };
    let mut taken = CellSet::from_iter(
        rules.standing_on(cells, 0).into_iter().flat_map(|entity| rules.cells_of(entity)),
    );
    for route in catalog.routes.codes() {
        taken = taken.union(&map.plane(PlaneId::Route(route)).matching(cells, |has| has > 0)?);
    }
    Ok(taken)
}

/// Replaces the deposits on `cells` with ones that suit the terrain. Under `symmetry`, partners get the same.
pub fn scatter_deposits(
    map: &mut Map,
    catalog: &Catalog,
    cells: &CellSet,
    recipe: Recipe,
    symmetry: Option<&Symmetry>,
) -> Result<(), ReadError> {
    let cells = &symmetry.map_or_else(|| cells.clone(), |own| own.completed(cells));
    let (land, taken) =
        (Landscape::new(map.grid(), catalog, recipe), occupied(map, catalog, cells)?);
    for material in catalog.materials.iter().filter(|kind| !kind.found_in.is_empty()) {
        Progress::announce(&material.name);
        let new = land.deposits(material, map.plane(PlaneId::Terrain))?;
        map.plane_mut(PlaneId::Material(material.code)).paint_from(
            cells,
            &new,
            |new, cell, _| {
                if taken.contains(cell) {
                    Ok(0)
                } else {
                    new.get(symmetry.map_or(cell, |own| own.leader(cell)))
                }
            },
        )?;
    }
    Ok(())
}

/// Replaces the terrain, the deposits and any heights on `cells`. Routes, and all that stands, keep their ground.
pub fn reroll_land(
    map: &mut Map,
    catalog: &Catalog,
    cells: &CellSet,
    recipe: Recipe,
    symmetry: Option<&Symmetry>,
) -> Result<(), ReadError> {
    let (grid, cells) =
        (map.grid(), symmetry.map_or_else(|| cells.clone(), |own| own.completed(cells)));
    let Some(bounds) = grid.bounds_of(&cells) else { return Ok(()) };
    let size = Size::clamped(
        (bounds.x.end - bounds.x.start) as u32,
        (bounds.y.end - bounds.y.start) as u32,
    );
    let mut piece = Map::new("", Grid { size, wrap: Wrap::None, ..grid }, map.chunk_edge());
    let relief = if map.has_relief() { recipe.relief.max(1) } else { 0 };
    let recipe =
        Recipe { landform: Landform::Inland, climate: Climate::One, rivers: 0, relief, ..recipe };
    let heights = landscape::shape(&mut piece, catalog, recipe)?;
    let in_the_piece = |cell: Cell| {
        let cell = symmetry.map_or(cell, |own| own.leader(cell));
        grid.cell(cell.shifted(Unwrapped { x: -bounds.x.start, y: -bounds.y.start }))
            .filter(|&own| size.contains(own))
            .unwrap_or_default()
    };

    let mut inner = cells.difference(&occupied(map, catalog, &cells)?.grown(grid));
    let (mut depths, free) = (FxHashMap::default(), inner.clone());
    for depth in 1..=RIM {
        let ring = inner.intersection(&map.all_cells().difference(&inner).grown(grid));
        depths.extend(ring.cells().map(|cell| (cell, depth)));
        inner = inner.difference(&ring);
    }
    let share_of_new =
        |cell| depths.get(&cell).map_or(1.0, |&depth| depth as f32 / (RIM + 1) as f32);
    // So that the edge of the selection does not show.
    let noise = Noise::new(
        scramble(recipe.seed, 10),
        [size.width() as f32, size.height() as f32],
        6.0,
        2,
        0.5,
    );
    let is_kept = |&cell: &Cell| {
        let Cell { x, y } = in_the_piece(cell);
        share_of_new(cell)
            < 0.35 + noise.at([x as f32 / size.width() as f32, y as f32 / size.height() as f32])
    };
    let new = free.difference(&depths.keys().copied().filter(is_kept).collect());
    for id in
        std::iter::once(PlaneId::Terrain).chain(catalog.materials.codes().map(PlaneId::Material))
    {
        map.plane_mut(id)
            .paint_from(&new, piece.plane(id), |piece, cell, _| piece.get(in_the_piece(cell)))?;
    }
    let Some(heights) = heights else { return Ok(()) };
    let (sea, terrain) = (u32::from(map.relief.sea_level), map.plane(PlaneId::Terrain).clone());
    let water = terrain.matching(&new, |code| catalog.is_water(Code(code)))?;
    map.plane_mut(PlaneId::Height).paint_from(&new, &heights, |heights, cell, old| {
        let wanted = (heights.get(in_the_piece(cell))? + sea).saturating_sub(SEA_DEPTH.into());
        let blended =
            (old as f32 + (wanted as f32 - old as f32) * share_of_new(cell)).round() as u32;
        Ok(if water.contains(cell) {
            wanted.min(sea.saturating_sub(1))
        } else {
            blended.clamp(sea, u8::MAX.into())
        })
    })?;
    map.paint(PlaneId::Ramp, &new, crate::storage::Paint::Set(1))
}
