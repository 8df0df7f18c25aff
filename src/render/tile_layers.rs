//! Where a map's tiles and image layers are drawn, as parts of their pictures.

use std::f64::consts::FRAC_PI_3;

use kurbo::{Affine, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::TilePose;
use super::TileQuad;
use crate::art::TileProfile;
use crate::art::{Rgba, TileArt, TileSprite};
use crate::auto_tile::RuleBook;
use crate::grid::CellShape;
use crate::grid::{CELL_PIXELS, CellWindow, Grid, Projection, Unwrapped, WorldPos, WorldRect};
use crate::storage::Access;
use crate::world::{Gid, Layer, LayerId, LayerLook, Map, RenderOrder, Tiling};
use crate::world::{Property, Tile};

/// An image layer repeats at most this often each way in one view. Further out it is enlarged.
const MAX_REPEATS: f64 = 256.0;
/// A column of upright tiles stands on its lowest cell, if that is at most this many rows down.
const MAX_UPRIGHT_ROWS: usize = 8;

/// A layer, with what its groups add.
#[derive(Clone, Copy)]
pub struct ShownLayer<'a> {
    pub layer: &'a Layer,
    pub look: LayerLook,
}

#[derive(Clone, Copy)]
pub struct TileLayerRenderer<'a> {
    pub map: &'a Map,
    pub tiling: &'a Tiling,
    pub art: &'a TileArt,
    pub grid: Grid,
    /// Milliseconds into the animations. `None` shows their first frames.
    pub time: Option<u64>,
    /// From a distance in the map's pixels to one in the world.
    pub(super) to_world: Affine,
    /// Its tiles are to be laid on relief, so each needs its pose.
    pub(super) is_draped: bool,
}

/// A tile as one layer draws it, measured from the centre of its cell.
pub(super) struct PlacedTile {
    pub quad: TileQuad,
    pub corner: [f64; 2],
    extent: Rect,
}

impl PlacedTile {
    /// On the cell with this centre, if it shows in `area`.
    #[inline]
    pub fn at(&self, centre: WorldPos, area: &WorldRect) -> Option<TileQuad> {
        let (Self { quad, corner, extent }, x, y) =
            (self, centre.x - area.min.x, centre.y - area.min.y);
        let shows = x + extent.x1 > 0.0
            && y + extent.y1 > 0.0
            && x + extent.x0 < area.width()
            && y + extent.y0 < area.height();
        shows
            .then(|| TileQuad { corner: [(x + corner[0]) as f32, (y + corner[1]) as f32], ..*quad })
    }
}

fn quad_of(
    sprite: TileSprite,
    (corner, axes): ([f32; 2], [[f32; 2]; 2]),
    ShownLayer { layer, look }: &ShownLayer,
) -> TileQuad {
    TileQuad {
        picture: sprite.picture,
        part: sprite.part,
        corner,
        axes,
        tint: Rgba::from(look.colour()),
        opacity: look.alpha() as f32,
        blend: layer.blend,
        lasts: sprite.lasts,
        cut: None,
        foot: [0.0; 2],
        pose: TilePose::Standing,
        facet: None,
    }
}

/// Takes the unit square onto an upright box.
pub(super) fn upright_box([x, y]: [f64; 2], [width, height]: [f64; 2]) -> Affine {
    Affine::new([width, 0.0, 0.0, height, x, y])
}

/// Takes the unit square onto itself, with a tile's flips.
pub(super) fn flips(gid: Gid) -> Affine {
    let [transposed, across, down] = gid.flips();
    let [x, y] = [across, down].map(f64::from);
    let mirrored = upright_box([x, y], [1.0 - 2.0 * x, 1.0 - 2.0 * y]);
    if transposed { mirrored * Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]) } else { mirrored }
}

impl<'a> TileLayerRenderer<'a> {
    /// `None` if the map has no tiling.
    pub fn new(map: &'a Map, art: &'a TileArt, grid: Grid) -> Option<Self> {
        Some(Self::with(map, map.tiling.as_deref()?, art, grid))
    }

    pub(super) fn with(map: &'a Map, tiling: &'a Tiling, art: &'a TileArt, grid: Grid) -> Self {
        let [[a, b], [c, d]] = tiling.axes(grid.projection);
        Self {
            map,
            tiling,
            art,
            grid,
            time: None,
            is_draped: false,
            to_world: Affine::new([a, b, c, d, 0.0, 0.0]),
        }
    }

    /// A place in the world, moved by some of the map's pixels.
    pub fn stepped(&self, from: WorldPos, [x, y]: [f64; 2]) -> WorldPos {
        let step = self.to_world * Point::new(x, y);
        WorldPos { x: from.x + step.x, y: from.y + step.y }
    }

    /// The map's pixels for a distance in the world.
    pub fn pixels_for(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let Point { x, y } = self.to_world.inverse() * Point::new(x, y);
        [x, y]
    }

    /// The coordinates that an object has at a place in the world, on whichever copy of the map that is.
    pub fn coordinates_at(&self, at: WorldPos) -> [f64; 2] {
        let (shown, point) = (self.grid.projection, self.grid.projection.world_to_lattice(at));
        let cell = shown.cell_at(point);
        let by = self.tiling.made_for.array_to_lattice(shown.lattice_to_array(cell)) - cell;
        self.tiling.coordinates_at(by.point(point.u, point.v))
    }

    /// The inverse of [`Self::coordinates_at`].
    pub fn world_at(&self, at: [f64; 2]) -> WorldPos {
        let (shown, point) = (self.grid.projection, self.tiling.lattice_at(at));
        let cell = self.tiling.made_for.cell_at(point);
        let by = shown.array_to_lattice(self.tiling.made_for.lattice_to_array(cell)) - cell;
        shown.lattice_to_world(by.point(point.u, point.v))
    }

    /// The distance between two places in the world, in the units of objects.
    pub fn units_between(&self, from: WorldPos, to: WorldPos) -> [f64; 2] {
        self.tiling
            .in_object_units(self.tiling.made_for, self.pixels_for([to.x - from.x, to.y - from.y]))
    }

    pub(super) fn in_the_world(&self, pixels: f64) -> f64 {
        let [a, b, c, d, ..] = self.to_world.as_coeffs();
        pixels * (a.abs() + c.abs()).max(b.abs() + d.abs())
    }

    /// How far, in world pixels, a tile or an object can show from its cell.
    pub fn reach(&self) -> f64 {
        let offsets = self.layers().flat_map(|shown| shown.look.offset);
        let moved = offsets.fold(0.0, |far, offset| offset.abs().max(far));
        let has_columns = self.layers().any(|shown| self.stands_in_columns(shown));
        let column = if has_columns { MAX_UPRIGHT_ROWS as f64 * CELL_PIXELS } else { 0.0 };
        self.in_the_world(self.art.reach + self.tiling.object_reach + moved) + column
    }

    /// Those that are not hidden, from the bottom.
    pub fn layers(&self) -> impl Iterator<Item = ShownLayer<'a>> + use<'a> {
        let shown = self.map.layers.with_looks().filter(|(_, look)| !look.state.hidden);
        shown.map(|(layer, look)| ShownLayer { layer, look })
    }

    /// The corner and the axes of `shape`, which is in the map's pixels from `from`, if it shows in `area`.
    pub(super) fn outline(
        &self,
        (from, shape): (WorldPos, Affine),
        area: &WorldRect,
    ) -> Option<([f32; 2], [[f32; 2]; 2])> {
        let in_area = Vec2::new(from.x - area.min.x, from.y - area.min.y);
        let placed = (self.to_world * shape).then_translate(in_area);
        let [a, b, c, d, x, y] = placed.as_coeffs();
        let shows = |start: f64, [a, b]: [f64; 2], extent: f64| {
            start + a.max(0.0) + b.max(0.0) > 0.0 && start + a.min(0.0) + b.min(0.0) < extent
        };
        (shows(x, [a, c], area.width()) && shows(y, [b, d], area.height()))
            .then_some(([x as f32, y as f32], [[a as f32, b as f32], [c as f32, d as f32]]))
    }

    pub(super) fn quad(
        &self,
        sprite: TileSprite,
        shape: (WorldPos, Affine),
        shown: &ShownLayer,
        area: &WorldRect,
    ) -> Option<TileQuad> {
        Some(quad_of(sprite, self.outline(shape, area)?, shown))
    }

    /// A tile's bottom left corner is on that of its cell's box.
    pub(super) fn placed(&self, gid: Gid, shown: &ShownLayer) -> PlacedTile {
        self.placed_in(gid, shown, self.tiling.cell_pixels(self.tiling.made_for))
    }

    /// The same for a box of any size, with the same centre.
    pub(super) fn placed_in(&self, gid: Gid, shown: &ShownLayer, cell: [f64; 2]) -> PlacedTile {
        let sprite = self.art.sprite_at(gid, self.time);
        let (gid, sixths) =
            if self.tiling.made_for.hexagon().is_some() { gid.on_hexagons() } else { (gid, 0) };
        let mut room = if sprite.fits_cell { cell } else { sprite.size() };
        let (inset, mut size) = sprite.fitted(room);
        if gid.flips()[0] {
            size.reverse();
            room.reverse();
        }
        let moved = [0, 1].map(|axis| inset[axis] + (shown.look.offset[axis] + 0.5).floor());
        let mut corner = [moved[0] - cell[0] / 2.0, moved[1] + cell[1] / 2.0 - room[1]];
        let mut pose = self.is_draped.then(|| self.pose_of(gid, -corner[1], shown));
        // From above, only the top of a block shows.
        if let Some(TilePose::Block { colour, face, .. }) = pose
            && !self.grid.projection.is_oblique()
        {
            corner[1] = -f64::from(face) / self.tiling.scale()[1];
            pose = Some(TilePose::Flat { colour, must_be_cut: true });
        }
        let mut shape = upright_box(corner, size) * flips(gid);
        if sixths > 0 {
            shape = shape
                .then_rotate_about(f64::from(sixths) * FRAC_PI_3, shape * Point::new(0.5, 0.5));
        }
        let placed = self.to_world * shape;
        let [a, b, c, d, x, y] = placed.as_coeffs();
        let mut quad =
            quad_of(sprite, ([0.0; 2], [[a as f32, b as f32], [c as f32, d as f32]]), shown);
        if let Some(pose) = pose {
            (quad.foot, quad.pose) = ([-x as f32, -y as f32], pose);
        }
        PlacedTile {
            quad,
            corner: [x, y],
            extent: placed.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)),
        }
    }

    /// `middle` is how far down the tile the centre of its cell is, in the map's pixels.
    fn pose_of(&self, gid: Gid, middle: f64, shown: &ShownLayer) -> TilePose {
        let (sprite, colour, made_for) =
            (self.art.sprite(gid), self.art.colour(gid), self.tiling.made_for);
        let (cell, flat) =
            (self.tiling.cell_pixels(made_for), TilePose::Flat { colour, must_be_cut: false });
        if shown.layer.stands() || shown.look.offset != [0.0; 2] {
            return TilePose::Standing;
        }
        if sprite.fits_cell || made_for.cell_shape() != CellShape::Diamond {
            let is_larger = !sprite.fits_cell
                && (0..2).any(|axis| sprite.size()[axis] > self.tiling.tile_size[axis].into());
            return if is_larger { TilePose::Standing } else { flat };
        }
        let stated = self.tiling.tile(gid).and_then(|tile| tile.properties.get(Tile::BLOCK));
        // A cube on a higher layer is a wall or a crate, and stands on the ground.
        let is_lowest =
            || self.map.tile_layers().next().is_some_and(|(_, lowest)| lowest.id == shown.layer.id);
        let is_stacked = stated.map_or_else(is_lowest, |stated| *stated == Property::Flag(true));
        match self.art.profile(sprite, cell, middle) {
            TileProfile::Flat => flat,
            TileProfile::Block { face, side } if is_stacked => {
                let [face, side] =
                    [face, side].map(|length| length * self.tiling.scale()[1] as f32);
                TilePose::Block { colour, gid, face, side }
            }
            TileProfile::Block { .. } | TileProfile::Standing => TilePose::Standing,
        }
    }

    /// Seen from above, a house is several rows of tiles. On diamonds one tile is as tall as it needs.
    fn stands_in_columns(&self, shown: ShownLayer) -> bool {
        shown.layer.upright
            && shown.layer.id.is_tiles()
            && self.grid.projection == Projection::Overhead
    }

    /// The tiles of a layer that show in `area`, back to front, each with the depth that it stands at.
    pub(super) fn tiles<A: Access>(
        &self,
        shown: &ShownLayer,
        rules: Option<&RuleBook>,
        area: &WorldRect,
    ) -> Result<Vec<(f32, TileQuad)>, A::Error> {
        let LayerId::Plane(id) = shown.layer.id else { return Ok(Vec::new()) };
        let (projection, plane) = (self.grid.projection, self.map.plane(id));
        let back = shown.look.offset.map(|offset| -offset);
        let near =
            WorldRect { min: self.stepped(area.min, back), max: self.stepped(area.max, back) };
        // Beyond the map's own size, a tile's reach could only find the same cells again.
        let bounds = projection.world_bounds(self.grid.size);
        let reach = self.in_the_world(self.art.reach).min(bounds.width() + bounds.height());
        let mut cells = self.grid.clip(&projection.cells_under(&near.expanded(reach)));
        let rules = rules.filter(|_| !shown.layer.rules.is_empty());
        if plane.is_blank() && rules.is_none() || cells.x.is_empty() || cells.y.is_empty() {
            return Ok(Vec::new());
        }
        let rows_below = if self.stands_in_columns(*shown) { MAX_UPRIGHT_ROWS } else { 0 };
        cells.y.end += rows_below as i64;
        let window = CellWindow::new(self.grid, cells, [1, 1]);
        let values = match rules {
            Some(rules) => rules.results::<A>(shown.layer.id, &window)?.gids,
            None => plane.sample::<A>(&window.columns, &window.rows, 1)?,
        };
        let (width, mut found, mut known) = (window.width(), Vec::new(), FxHashMap::default());
        let near = near.expanded(reach + CELL_PIXELS);
        for row in window.inner_rows() {
            for column in window.inner_columns().filter(|column| values[row * width + column] != 0)
            {
                let index = row * width + column;
                let at = Unwrapped {
                    x: window.origin.x + column as i64,
                    y: window.origin.y + row as i64,
                };
                let centre = projection.array_to_world(at);
                if !(near.min.x..near.max.x).contains(&centre.x)
                    || !(near.min.y..near.max.y).contains(&centre.y)
                {
                    continue;
                }
                let placed = known
                    .entry(values[index])
                    .or_insert_with(|| self.placed(Gid(values[index]), shown));
                let Some(quad) = placed.at(centre, area) else { continue };
                let below = values[index..].iter().step_by(width).skip(1).take(rows_below);
                let foot =
                    Unwrapped { y: at.y + below.take_while(|&&gid| gid != 0).count() as i64, ..at };
                // It hides what stands on the same cell.
                let depth = projection.array_to_world(foot).y - area.min.y + 1.0;
                found.push((self.turn_of(at), depth as f32, quad));
            }
        }
        let mut turns = Vec::from_iter(found.iter().map(|(turn, ..)| *turn).zip(0_usize..));
        turns.sort_unstable();
        Ok(turns.into_iter().map(|(_, index)| (found[index].1, found[index].2)).collect())
    }

    /// Orders the cells of a layer as they are drawn.
    pub(super) fn turn_of(&self, at @ Unwrapped { x, y }: Unwrapped) -> (i64, i64) {
        match (self.grid.projection, self.tiling.render_order) {
            (Projection::Overhead, RenderOrder::RightDown) => (y, x),
            (Projection::Overhead, RenderOrder::RightUp) => (-y, x),
            (Projection::Overhead, RenderOrder::LeftDown) => (y, -x),
            (Projection::Overhead, RenderOrder::LeftUp) => (-y, -x),
            (
                others @ (Projection::Angled
                | Projection::Layered
                | Projection::Restaggered(_)
                | Projection::Hexagonal { .. }),
                _,
            ) => {
                let at = others.array_to_lattice(at);
                (others.in_half_steps([at.u, at.v])[1], x)
            }
        }
    }

    /// The copies of an image layer's picture that show in `area`.
    pub(super) fn images(&self, shown: &ShownLayer, area: &WorldRect) -> Vec<TileQuad> {
        let Some(sprite) = self.art.image(shown.layer.id) else { return Vec::new() };
        let (corner, from) = (shown.look.offset, self.picture_corner());
        let seen = area.corners().map(|at| self.pixels_for([at.x - from.x, at.y - from.y]));
        let [(width, columns), (height, rows)] = [0, 1].map(|axis| {
            let side = sprite.size()[axis];
            if !shown.layer.repeats[axis] {
                return (side, 0..=0);
            }
            let along = seen.map(|at| at[axis] - corner[axis]);
            let (low, high) = (
                along.into_iter().fold(f64::MAX, f64::min),
                along.into_iter().fold(f64::MIN, f64::max),
            );
            let side = side * ((high - low) / side / MAX_REPEATS).ceil().max(1.0);
            (side, (low / side).floor() as i64..=(high / side).floor() as i64)
        });
        let copies = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
        let quads = copies.filter_map(|(column, row)| {
            let corner = [corner[0] + column as f64 * width, corner[1] + row as f64 * height];
            let quad =
                self.quad(sprite, (from, upright_box(corner, [width, height])), shown, area)?;
            Some(TileQuad { pose: TilePose::Backdrop, ..quad })
        });
        quads.collect()
    }

    /// Where the pixel (0, 0) of Tiled's picture of the map is.
    pub fn picture_corner(&self) -> WorldPos {
        let made_for = self.tiling.made_for;
        let [x, y] =
            self.tiling.on_screen(made_for, self.tiling.centre_of(made_for, Default::default()));
        let rows = self.tiling.infinite.map_or(self.grid.size.height(), |[_, rows]| rows);
        let indent = f64::from(made_for == Projection::Angled)
            * f64::from(rows)
            * self.tiling.cell_pixels(made_for)[0]
            / 2.0;
        self.stepped(self.grid.projection.array_to_world(Unwrapped::default()), [-x - indent, -y])
    }
}
