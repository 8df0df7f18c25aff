//! Where the tiles of auto-tile sets are drawn.

use rustc_hash::FxHashMap;

use super::TilePose;
use super::tile_layers::PlacedTile;
use super::{ShownLayer, TileCut, TileLayerRenderer, TileQuad};
use crate::auto_tile::{AutoTile, AutoTiler, WHOLE};
use crate::grid::{CellShape, LatticePoint, UnwrappedRect, WorldPos, WorldRect};
use crate::storage::Access;
use crate::world::{Gid, Tiling};

impl<'a> TileLayerRenderer<'a> {
    /// Whether a tile was drawn for cells of the map's shape and width. Any other is scaled and skewed onto them.
    pub(super) fn suits(&self, gid: Gid, shape: CellShape) -> bool {
        let width = self.tiling.tileset_of(gid).map(|own| own.slicing.tile[0]);
        shape == self.tiling.made_for.cell_shape() && width == Some(self.tiling.tile_size[0])
    }

    /// Measured from the centre of its cell.
    pub(super) fn placed_auto_tile(
        &self,
        AutoTile { gid, quarters, .. }: AutoTile,
        shape: CellShape,
        is_on_corners: bool,
        shown: &ShownLayer,
    ) -> PlacedTile {
        let size = self.tiling.tileset_of(gid).map_or([1; 2], |own| own.slicing.tile);
        let its_own = Tiling::for_auto_tiles(shape, size, is_on_corners);
        let is_a_triangle = is_on_corners && matches!(shape, CellShape::Hexagon(_));
        let tiling = if self.suits(gid, shape) && !is_a_triangle { self.tiling } else { &its_own };
        let (renderer, mut shown) = (
            TileLayerRenderer {
                time: self.time,
                is_draped: self.is_draped,
                ..TileLayerRenderer::with(self.map, tiling, self.art, self.grid)
            },
            *shown,
        );
        if is_on_corners {
            shown.look.offset =
                [0, 1].map(|axis| shown.look.offset[axis] + tiling.corner_offset()[axis]);
        }
        let mut placed = match is_a_triangle {
            true => renderer.placed_in(gid, &shown, size.map(f64::from)),
            false => renderer.placed(gid, &shown),
        };
        let WorldPos { x, y } = renderer.stepped(WorldPos::default(), shown.look.offset);
        let middle = [(x - placed.corner[0]) as f32, (y - placed.corner[1]) as f32];
        if self.is_draped
            && !shown.layer.stands()
            && !matches!(placed.quad.pose, TilePose::Block { .. })
        {
            (placed.quad.foot, placed.quad.pose) = (
                middle,
                TilePose::Flat { colour: self.art.colour(gid), must_be_cut: is_on_corners },
            );
        }
        placed.quad.cut = (quarters != WHOLE).then_some(TileCut {
            quarters,
            projection: self.grid.projection,
            middle,
        });
        placed
    }

    /// The tiles that draw one of our own layers in `area`, back to front, each with the depth that it stands at.
    pub(super) fn auto_tiles<A: Access>(
        &self,
        tiler: &AutoTiler,
        shown: &ShownLayer,
        area: &WorldRect,
    ) -> Result<Vec<(f32, TileQuad)>, A::Error> {
        let (projection, back) = (self.grid.projection, shown.look.offset.map(|offset| -offset));
        let near =
            WorldRect { min: self.stepped(area.min, back), max: self.stepped(area.max, back) };
        let mut cells = projection.cells_under(&near.expanded(tiler.tile_reach()));
        // The corners along the far sides belong to cells beyond the map.
        let within = self.grid.clip(&cells);
        let near_the_map = |own: &std::ops::Range<i64>, within: std::ops::Range<i64>| {
            own.start.max(within.start - 2)..own.end.min(within.end + 2)
        };
        cells = UnwrappedRect {
            x: near_the_map(&cells.x, within.x),
            y: near_the_map(&cells.y, within.y),
        };
        let mut found = Vec::new();
        if cells.x.is_empty() || cells.y.is_empty() {
            return Ok(found);
        }
        for mut pass in tiler.passes::<A>(self.map, self.grid, shown.layer.id, &cells)? {
            if projection.is_by_columns() {
                pass.tiles.sort_by_key(|tile| self.turn_of(tile.at));
            }
            let mut known = FxHashMap::default();
            let rise = projection.lattice_to_world(LatticePoint { u: 0.5, v: 0.5 }).y
                * f64::from(pass.is_on_corners);
            found.reserve(pass.tiles.len());
            for tile in pass.tiles {
                let placed = known.entry((tile.gid, tile.quarters)).or_insert_with(|| {
                    self.placed_auto_tile(tile, tiler.shape_of(tile.gid), pass.is_on_corners, shown)
                });
                let centre = projection.array_to_world(tile.at);
                found.extend(
                    placed
                        .at(centre, area)
                        .map(|quad| ((centre.y - rise - area.min.y) as f32, quad)),
                );
            }
        }
        Ok(found)
    }
}
