//! Changing auto-tile sets, pinning their tiles, and painting with the terrain brush.

use super::{Draft, EditError, fresh_colour};
use crate::auto_tile::{RimPlace, TerrainBrush};
use crate::grid::{Cell, CellSet, CellShape, Grid, Span};
use crate::world::{
    AutoTileSet, AutoTileUsage, IdSource, LayerId, LayerPlace, Matching, PlaneId, Refusal,
    TilesetId,
};

/// What one move of the terrain brush covers.
pub struct BrushedRims<'a> {
    /// These get the terrain all round or, on a set of edges, wherever two of them meet.
    pub cells: &'a CellSet,
    pub places: &'a [RimPlace],
}

/// Those that have a neighbour which is not among them.
fn border_of(cells: &CellSet, grid: Grid) -> CellSet {
    let ways = grid.projection.directions().iter();
    let exposed = ways.flat_map(|&way| {
        cells.spans().iter().flat_map(move |span| {
            cells.exposed(grid, span, way).into_iter().map(|x| Span { y: span.y, x })
        })
    });
    exposed.collect()
}

/// A set with two terrains and no labels. With `shape` it draws them, on cells of that shape.
pub fn blank_auto_tile_set(matching: Matching, shape: Option<CellShape>) -> AutoTileSet {
    let background = u8::from(matching != Matching::Corner);
    let usage = shape.map(|shape| AutoTileUsage { background, ..AutoTileUsage::new(shape) });
    let mut set = AutoTileSet { name: "Set".into(), matching, usage, ..AutoTileSet::default() };
    set.add_terrain("Ground", fresh_colour(3));
    set.add_terrain("Land", fresh_colour(1));
    set
}

impl Draft {
    /// Changes a tileset's sets, and adds the terrains and routes that they then draw.
    pub fn change_auto_tile_sets(
        &mut self,
        id: TilesetId,
        change: impl FnOnce(&mut Vec<AutoTileSet>),
    ) -> Result<(), EditError> {
        self.change_tileset(id, |tileset| change(&mut tileset.auto_tile_sets))?;
        if let Some(tileset) = self.world.tileset(id).cloned() {
            self.world.add_kinds_drawn_by(&tileset)?;
        }
        Ok(())
    }

    /// Renames a terrain of a set. If the set draws a kind, that is renamed too, unless another kind has the
    /// name already, or another set draws that one.
    pub fn rename_auto_tile_terrain(
        &mut self,
        (id, set, terrain): (TilesetId, usize, usize),
        name: &str,
    ) -> Result<(), EditError> {
        let (name, catalog) = (name.trim(), self.world.catalog.clone());
        let own = self.world.tileset(id).and_then(|own| own.auto_tile_sets.get(set));
        let drawn = own.and_then(|own| {
            let list = own.usage?.target.list()?;
            let code = catalog.list(list).code_of(&own.terrains.get(terrain)?.name, "").ok()?;
            let is_taken = catalog.list(list).code_of(name, "").is_ok_and(|other| other != code);
            let sets = self.world.tilesets().iter().flat_map(|own| &own.auto_tile_sets);
            let is_shared = sets.filter(|set| set.draws(&catalog, list, code)).count() > 1;
            (!is_taken && !is_shared).then_some((list, code))
        });
        if let Some((list, code)) = drawn {
            self.change_kind(list, code, |catalog| catalog.list_mut(list).rename(code, name))
                .map_err(Refusal::Invalid)?;
        }
        self.change_auto_tile_sets(id, |sets| {
            if let Some(own) = sets.get_mut(set).and_then(|set| set.terrains.get_mut(terrain)) {
                own.name = name.into();
            }
        })
    }

    /// The tile layer whose tiles take the place of auto-tiles that lie on corners, or of those that lie on cells.
    /// It is added above `drawn` if there is none.
    pub fn pin_layer(
        &mut self,
        drawn: LayerId,
        is_on_corners: bool,
        ids: &mut IdSource,
    ) -> Result<LayerId, EditError> {
        let known = self
            .map()
            .layers
            .iter()
            .find(|layer| layer.holds_pins && (layer.offset != [0.0; 2]) == is_on_corners);
        if let Some(layer) = known {
            return Ok(layer.id);
        }
        let id = self.add_tile_layer(ids)?;
        let offset = self
            .map()
            .tiling
            .as_ref()
            .filter(|_| is_on_corners)
            .map_or([0.0; 2], |tiling| tiling.corner_offset());
        let name = if is_on_corners { "Pinned on corners" } else { "Pinned" }.into();
        self.change_layer(id, |layer| {
            (layer.name, layer.offset, layer.holds_pins) = (name, offset, true)
        });
        if self.map().layers.has(drawn) {
            self.move_layer(id, LayerPlace::Above(drawn))?;
        }
        Ok(id)
    }

    /// Paints one of a set's terrains on a tile layer, and mends the tiles round it. Nothing outside the selection changes.
    pub fn brush_terrain(
        &mut self,
        plane: PlaneId,
        brush: &TerrainBrush,
        BrushedRims { cells, places }: BrushedRims,
        (terrain, seed): (u8, u64),
    ) -> Result<(), EditError> {
        let (grid, selection) = (self.map().grid(), self.selection.clone());
        let border = border_of(cells, grid);
        let (inside, plain) = (cells.difference(&border), brush.plain_tiles(terrain));
        self.brush_with(plane, &inside, |cell, _| plain.pick(TerrainBrush::roll(seed, cell)).0)?;
        let rims = border.cells().flat_map(|cell| {
            brush
                .matching
                .slots()
                .map(move |slot| RimPlace { cell: grid.cell_to_lattice(cell), slot })
        });
        let is_between_two = |place: &RimPlace| {
            place
                .sharers(brush.matching)
                .all(|own| grid.lattice_to_cell(own.cell).is_none_or(|cell| cells.contains(cell)))
        };
        let rims = rims.filter(|place| {
            !matches!(brush.matching, Matching::Edge | Matching::Hexagon)
                || cells.len() == 1
                || is_between_two(place)
        });
        let may_change = |cell: Cell| selection.is_empty() || selection.contains(cell);
        let (tiles, misfits) = brush.paint(
            (self.map().plane(plane), grid),
            rims.chain(places.iter().copied()),
            (terrain, seed),
            may_change,
        )?;
        if misfits > 0 {
            self.remark =
                Some("The set has no tile for some of that, so the nearest was used".into());
        }
        self.brush_with(plane, &tiles.keys().copied().collect(), |cell, old| {
            tiles.get(&cell).map_or(old, |gid| gid.0)
        })
    }
}
