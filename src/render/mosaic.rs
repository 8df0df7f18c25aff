//! A map's tile layers, image layers and tile objects, as parts of their pictures, back to front.

use super::window::Window;
use crate::art::{Rgba, TileArt, TileSprite};
use crate::grid::{Grid, Projection, Unwrapped, WorldPos, WorldRect};
use crate::storage::Access;
use crate::world::{Entity, Figure, Gid, Instance, LayerSort, Map, Placed, PlaneId, Sort, Tiling};

/// An image layer that repeats does so at most this often each way in one view.
const MAX_REPEATS: i64 = 64;

/// A part of one of [`TileArt::pictures`] on a parallelogram. Lengths are in world pixels, from the top
/// left of the area that was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileQuad {
    pub picture: usize,
    pub part: [u32; 4],
    /// Where the top left corner goes, and where the top edge and the left edge do.
    pub corner: [f32; 2],
    pub axes: [[f32; 2]; 2],
    /// Its layer's colour, which is opaque, and how opaque it is from 0 to 1.
    pub tint: Rgba,
    pub opacity: f32,
}

#[derive(Clone, Copy)]
pub struct Mosaic<'a> {
    pub map: &'a Map,
    pub tiling: &'a Tiling,
    pub art: &'a TileArt,
    pub grid: Grid,
    pub tile_layers_only: bool,
    /// Where a pixel to the right, and one down, lead in the world.
    axes: [[f64; 2]; 2],
}

/// A parallelogram in the map's pixels, from the centre of a cell.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub corner: [f64; 2],
    pub axes: [[f64; 2]; 2],
}

impl Patch {
    pub fn upright(corner: [f64; 2], [width, height]: [f64; 2]) -> Self {
        Self { corner, axes: [[width, 0.0], [0.0, height]] }
    }

    /// Fills the same box.
    fn flipped(self, gid: Gid) -> Self {
        let ([transposed, across, down], Self { mut corner, mut axes }) = (gid.flips(), self);
        for (axis, _) in axes.iter_mut().zip([across, down]).filter(|(_, is_flipped)| *is_flipped) {
            corner = [corner[0] + axis[0], corner[1] + axis[1]];
            *axis = axis.map(|length| -length);
        }
        Self { corner, axes: if transposed { [axes[1], axes[0]] } else { axes } }
    }
}

impl<'a> Mosaic<'a> {
    /// `None` if the map has no tiling.
    pub fn new(map: &'a Map, art: &'a TileArt, grid: Grid) -> Option<Self> {
        let tiling = map.tiling.as_deref()?;
        Some(Self {
            map,
            tiling,
            art,
            grid,
            tile_layers_only: false,
            axes: tiling.axes(grid.projection),
        })
    }

    /// In world pixels, from the map's.
    pub fn stepped(&self, from: WorldPos, [x, y]: [f64; 2]) -> WorldPos {
        let [[ax, ay], [bx, by]] = self.axes;
        WorldPos { x: from.x + x * ax + y * bx, y: from.y + x * ay + y * by }
    }

    /// The map's pixels for a distance in the world.
    pub fn pixels_for(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [[ax, ay], [bx, by]] = self.axes;
        [(x * by - y * bx) / (ax * by - ay * bx), (y * ax - x * ay) / (ax * by - ay * bx)]
    }

    fn in_the_world(&self, pixels: f64) -> f64 {
        let [[ax, ay], [bx, by]] = self.axes;
        pixels * (ax.abs() + bx.abs()).max(ay.abs() + by.abs())
    }

    /// How far, in world pixels, a tile or an object can show from its cell.
    pub fn reach(&self) -> f64 {
        let moved = self
            .layers()
            .flat_map(|placed| placed.offset)
            .fold(0.0, |far, offset| offset.abs().max(far));
        self.in_the_world(self.art.reach + self.tiling.object_reach + moved)
    }

    /// Those that are drawn, from the bottom.
    pub fn layers(&self) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        let only_tiles = self.tile_layers_only;
        self.tiling.placed().filter(move |placed| {
            !placed.hidden && (placed.layer.sort == LayerSort::Tiles || !only_tiles)
        })
    }

    /// Everything that shows inside `area`.
    pub fn quads<A: Access>(&self, area: &WorldRect) -> Result<Vec<TileQuad>, A::Error> {
        let (mut quads, objects, mut miss) = (Vec::new(), self.objects_near(area), None);
        for placed in self.layers() {
            // All are asked for before any miss is reported.
            match placed.layer.sort {
                LayerSort::Tiles => {
                    miss = miss.or(self.add_tiles::<A>(&placed, area, &mut quads).err())
                }
                _ => self.add_pictures(&placed, &objects, area, &mut quads),
            }
        }
        miss.map_or(Ok(quads), Err)
    }

    fn quad(
        &self,
        sprite: TileSprite,
        (from, patch): (WorldPos, Patch),
        placed: &Placed,
        area: &WorldRect,
    ) -> Option<TileQuad> {
        let corner = self.stepped(from, patch.corner);
        let corner = [(corner.x - area.min.x) as f32, (corner.y - area.min.y) as f32];
        let axes = patch
            .axes
            .map(|axis| self.stepped(WorldPos::default(), axis))
            .map(|axis| [axis.x as f32, axis.y as f32]);
        let shows = |axis: usize, extent: f64| {
            let (a, b) = (axes[0][axis], axes[1][axis]);
            corner[axis] + a.max(0.0) + b.max(0.0) > 0.0
                && corner[axis] + a.min(0.0) + b.min(0.0) < extent as f32
        };
        let [red, green, blue, _] = placed.tint.map(|share| (255.0 * share).round() as u8);
        let quad = TileQuad {
            picture: sprite.picture,
            part: sprite.part,
            corner,
            axes,
            tint: Rgba([red, green, blue, 255]),
            opacity: placed.tint[3] as f32,
        };
        (shows(0, area.width()) && shows(1, area.height())).then_some(quad)
    }

    /// A tile's bottom left corner is on that of its cell's box.
    pub fn quad_on_a_cell(
        &self,
        gid: Gid,
        at: Unwrapped,
        placed: &Placed,
        area: &WorldRect,
    ) -> Option<TileQuad> {
        let (sprite, [width, height]) =
            (self.art.sprite(gid), self.tiling.cell_pixels(self.tiling.made_for));
        let size = if gid.flips()[0] { [sprite.size[1], sprite.size[0]] } else { sprite.size };
        let moved = [0, 1].map(|axis| sprite.offset[axis] + (placed.offset[axis] + 0.5).floor());
        let patch =
            Patch::upright([moved[0] - width / 2.0, moved[1] + height / 2.0 - size[1]], size);
        self.quad(
            sprite,
            (self.grid.projection.array_to_world(at), patch.flipped(gid)),
            placed,
            area,
        )
    }

    fn add_tiles<A: Access>(
        &self,
        placed: &Placed,
        area: &WorldRect,
        quads: &mut Vec<TileQuad>,
    ) -> Result<(), A::Error> {
        let (projection, plane) =
            (self.grid.projection, self.map.plane(PlaneId::Tiles(placed.layer.id)));
        let back = placed.offset.map(|offset| -offset);
        let near =
            WorldRect { min: self.stepped(area.min, back), max: self.stepped(area.max, back) };
        // Beyond the map's own size, a tile's reach could only find the same cells again.
        let bounds = projection.world_bounds(self.grid.size);
        let cells = self.grid.clip(&projection.cells_under(
            &near.expanded(self.in_the_world(self.art.reach).min(bounds.width() + bounds.height())),
        ));
        if plane.is_blank() || cells.x.is_empty() || cells.y.is_empty() {
            return Ok(());
        }
        let window = Window::new(self.grid, cells, [1, 1]);
        let (values, mut found) =
            (plane.sample::<A>(&window.columns, &window.rows, 1)?, Vec::new());
        for row in window.inner_rows() {
            for column in
                window.inner_columns().filter(|column| values[row * window.width() + column] != 0)
            {
                let at = Unwrapped {
                    x: window.origin.x + column as i64,
                    y: window.origin.y + row as i64,
                };
                found.extend(
                    self.quad_on_a_cell(
                        Gid(values[row * window.width() + column]),
                        at,
                        placed,
                        area,
                    )
                    .map(|quad| (at, quad)),
                );
            }
        }
        let order = self.tiling.head.get("renderorder").unwrap_or_default();
        let (leftward, upward) = (order.starts_with("left"), order.ends_with("up"));
        let turn = |&(Unwrapped { x, y }, _): &(Unwrapped, TileQuad)| match projection {
            Projection::Overhead => (if upward { -y } else { y }, if leftward { -x } else { x }),
            _ => {
                let at = projection.array_to_lattice(Unwrapped { x, y });
                (at.u + at.v, x)
            }
        };
        let mut turns = Vec::from_iter(found.iter().map(turn).zip(0_u32..));
        turns.sort_unstable();
        quads.extend(turns.into_iter().map(|(_, index)| found[index as usize].1));
        Ok(())
    }

    /// The objects that may show in `area`, each with the centre of its cell.
    pub fn objects_near(&self, area: &WorldRect) -> Vec<(&'a Entity, Instance<'a>, WorldPos)> {
        if self.tile_layers_only || self.map.entities.count(Sort::Objects) == 0 {
            return Vec::new();
        }
        let (projection, bounds) =
            (self.grid.projection, self.grid.projection.world_bounds(self.grid.size));
        let wraps = self.grid.wraps_x() || self.grid.wraps_y();
        let view = projection.cells_under(&area.expanded(self.reach().min(if wraps {
            bounds.width().max(bounds.height())
        } else {
            1e9
        })));
        let mut found = Vec::new();
        for (seen, shift) in self.grid.copies(&view) {
            let objects = self
                .map
                .entities
                .within(seen)
                .filter_map(|entity| Some((entity, self.tiling.instance(entity.object()?))));
            found.extend(objects.map(|(entity, object)| {
                (entity, object, projection.array_to_world(entity.position.cell.shifted(shift)))
            }));
        }
        found
    }

    /// Those of `objects` that a layer shows, back to front.
    pub fn objects_of<'b>(
        &self,
        placed: &Placed,
        objects: &'b [(&'a Entity, Instance<'a>, WorldPos)],
    ) -> Vec<&'b (&'a Entity, Instance<'a>, WorldPos)> {
        let mut own = Vec::from_iter(objects.iter().filter(|(_, instance, _)| {
            instance.object.layer == placed.layer.id && instance.is_visible()
        }));
        let by_index = placed.layer.element.get("draworder") == Some("index");
        own.sort_by_cached_key(|(_, Instance { object, .. }, centre)| {
            let depth =
                self.stepped(*centre, self.tiling.on_screen(self.tiling.made_for, object.offset)).y;
            (if by_index { 0 } else { (depth * 64.0) as i64 }, object.order)
        });
        own
    }

    /// Those of an object layer or an image layer.
    pub(super) fn add_pictures(
        &self,
        placed: &Placed,
        objects: &[(&'a Entity, Instance<'a>, WorldPos)],
        area: &WorldRect,
        quads: &mut Vec<TileQuad>,
    ) {
        for &(_, instance, centre) in self.objects_of(placed, objects) {
            let Figure::Tile(gid) = instance.figure() else { continue };
            let opacity = instance
                .get("opacity")
                .and_then(|share| share.parse().ok())
                .unwrap_or(1.0_f32)
                .clamp(0.0, 1.0);
            let quad = self.quad(
                self.art.sprite(gid),
                (centre, self.patch_of(instance, placed).flipped(gid)),
                placed,
                area,
            );
            quads.extend(quad.map(|quad| TileQuad { opacity: quad.opacity * opacity, ..quad }));
        }
        let Some(sprite) = self.art.image(placed.layer.id) else { return };
        // Before 0.15 an image layer had a place instead of an offset.
        let corner =
            [0, 1].map(|axis| placed.offset[axis] + placed.layer.element.length(["x", "y"][axis]));
        let from = self.picture_corner();
        let seen = area.corners().map(|at| self.pixels_for([at.x - from.x, at.y - from.y]));
        let [columns, rows] = [0, 1].map(|axis| {
            let laps =
                seen.map(|at| ((at[axis] - corner[axis]) / sprite.size[axis]).floor() as i64);
            let (first, last) =
                (laps.into_iter().min().unwrap_or(0), laps.into_iter().max().unwrap_or(0));
            if placed.layer.element.flag(["repeatx", "repeaty"][axis]) == Some(true) {
                first..=last.min(first.saturating_add(MAX_REPEATS))
            } else {
                0..=0
            }
        });
        for laps in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let patch = Patch::upright(
                [0, 1].map(|axis| corner[axis] + laps[axis] as f64 * sprite.size[axis]),
                sprite.size,
            );
            quads.extend(self.quad(sprite, (from, patch), placed, area));
        }
    }

    /// Where the pixel (0, 0) of Tiled's picture of the map is.
    pub(super) fn picture_corner(&self) -> WorldPos {
        let (projection, first) =
            (self.tiling.made_for, self.grid.projection.array_to_world(Unwrapped::default()));
        let [x, y] = self
            .tiling
            .on_screen(projection, self.tiling.centre_of(projection, Default::default()));
        let rows = self.tiling.head.number("height").unwrap_or(f64::from(self.grid.size.height()));
        let indent = if projection == Projection::Angled {
            rows * self.tiling.cell_pixels(projection)[0] / 2.0
        } else {
            0.0
        };
        self.stepped(first, [-x - indent, -y])
    }
}
