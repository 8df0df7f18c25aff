//! A picture as sprites, tiles and texts, back to front. The canvas and the PNG export both draw this.

use std::ops::Range;

use super::Facet;
use super::TileCut;
use crate::art::{
    Border, HEXAGON_SPRITE_CELLS, HexMask, Piece, PiecePart, ROUTE_PIECE_CELLS, Rgba, RoutePiece,
    SpriteId,
};
use crate::grid::{LatticePoint, Projection, WorldPos};
use crate::world::Gid;
use crate::world::{BlendMode, EntityId, PlaneId, Text};

/// All of a sprite, or the quarter of it at one corner, numbered as in [`crate::art::Corners`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Whole,
    Quarter(u8),
}

impl Part {
    /// Its top left corner and its side, as shares of the whole.
    #[inline]
    pub fn share(self) -> ([f32; 2], f32) {
        match self {
            Self::Whole => ([0.0; 2], 1.0),
            Self::Quarter(corner) => {
                ([corner & 1, corner >> 1].map(|half| f32::from(half) / 2.0), 0.5)
            }
        }
    }
}

/// What a sprite is part of, in the usual order from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stratum {
    /// The face of a cliff.
    Wall,
    Ground,
    /// A route, a field, or an outline.
    Plane(PlaneId),
    /// The owners' colours.
    Wash,
    /// The light on relief, and the lines that show it.
    Shading,
    /// Props and deposits.
    Scenery,
    Entities,
    /// A wash over what stands up.
    Glaze,
}

/// A sprite on a parallelogram. Lengths are in world pixels, from the list's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub sprite: SpriteId,
    pub part: Part,
    /// Where the top left corner goes.
    pub corner: [f32; 2],
    /// Where the top edge and the left edge go.
    pub axes: [[f32; 2]; 2],
    /// Multiplies each pixel, so it holds the opacity too.
    pub tint: Rgba,
    pub stratum: Stratum,
    /// The point of the ground that it is centred on, or stands on.
    pub foot: [f32; 2],
    /// An index into [`DrawList::facets`], which says where it is drawn in place of all the above.
    pub facet: Option<u32>,
}

impl Quad {
    /// Clockwise from the top left.
    #[inline]
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let ([x, y], [[ax, ay], [bx, by]]) = (self.corner, self.axes);
        [[x, y], [x + ax, y + ay], [x + ax + bx, y + ay + by], [x + bx, y + by]]
    }
}

/// A part of one of [`crate::art::TileArt::pictures`], placed as a [`Quad`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileQuad {
    pub picture: usize,
    /// Left, top, width and height in it.
    pub part: [u32; 4],
    pub corner: [f32; 2],
    pub axes: [[f32; 2]; 2],
    /// Its layer's colour, which is opaque.
    pub tint: Rgba,
    /// From 0 to 1.
    pub opacity: f32,
    pub blend: BlendMode,
    /// For how many more milliseconds it shows, if it is a frame of an animation.
    pub lasts: Option<std::num::NonZeroU32>,
    /// `None` draws all of it.
    pub cut: Option<TileCut>,
    /// From its corner to the point of the ground that it is centred on, or stands on.
    pub foot: [f32; 2],
    pub pose: TilePose,
    /// As for a [`Quad`].
    pub facet: Option<u32>,
}

/// What becomes of a tile on relief. On a flat map it is not worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TilePose {
    /// It is draped. `colour` is its own from far away. One that `must_be_cut` reaches past its cell.
    Flat { colour: Rgba, must_be_cut: bool },
    /// It is stacked. `face` leads down from its corner to the middle of its top, and `side` is the height of its sides.
    Block { colour: Rgba, gid: Gid, face: f32, side: f32 },
    /// It is lifted whole.
    Standing,
    /// It is an image layer.
    Backdrop,
}

/// A text object, with its box placed as a [`Quad`] is.
#[derive(Clone, Debug, PartialEq)]
pub struct TextQuad {
    pub text: Text,
    /// Of the box, in the map's pixels.
    pub size: [f64; 2],
    pub corner: [f32; 2],
    pub axes: [[f32; 2]; 2],
    pub opacity: f32,
}

/// The sprites of one thing that stands.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    pub quads: Range<usize>,
    pub foot: [f32; 2],
    /// What it sorts by.
    pub depth: f32,
    pub entity: Option<EntityId>,
    /// It is the prop of a terrain that has few.
    pub is_sparse_prop: bool,
    /// It is the picture of a hill or a peak, which a real slope takes the place of.
    pub is_a_landform: bool,
}

/// Things of one sort that are drawn one after the other.
#[derive(Clone, Copy, Debug)]
pub enum Batch<'a> {
    Sprites(&'a [Quad]),
    Tiles(&'a [TileQuad]),
    Text(&'a TextQuad),
}

/// What is drawn between two sprites.
#[derive(Clone, Debug)]
enum Insert {
    Tiles(Range<usize>),
    Text(Box<TextQuad>),
}

#[derive(Clone, Debug)]
pub struct DrawList {
    /// Near what is drawn, so that `f32` is exact enough for the quads.
    pub origin: WorldPos,
    pub quads: Vec<Quad>,
    /// `None` unless it has been asked for.
    pub(super) standing: Option<Vec<Standing>>,
    pub facets: Vec<Facet>,
    tiles: Vec<TileQuad>,
    /// How many of those are not over all that stands.
    pub(super) tiles_up_to_the_band: usize,
    /// Each with the number of sprites that come before it.
    inserts: Vec<(usize, Insert)>,
    /// Of what is pushed next.
    pub(super) stratum: Stratum,
    /// One step along `u` and one along `v`.
    cell_axes: [[f32; 2]; 2],
    pub(super) hexagon: Option<HexMask>,
}

impl DrawList {
    pub fn new(origin: WorldPos, projection: Projection) -> Self {
        let cell_axes = [(1.0, 0.0), (0.0, 1.0)].map(|(u, v)| {
            let WorldPos { x, y } = projection.lattice_to_world(LatticePoint { u, v });
            [x as f32, y as f32]
        });
        Self {
            origin,
            quads: Vec::new(),
            standing: None,
            facets: Vec::new(),
            tiles: Vec::new(),
            tiles_up_to_the_band: 0,
            inserts: Vec::new(),
            stratum: Stratum::Ground,
            cell_axes,
            hexagon: HexMask::of(projection),
        }
    }

    /// All of it, back to front.
    pub fn batches(&self) -> Vec<Batch<'_>> {
        let (mut batches, mut drawn) = (Vec::new(), 0);
        for (sprites, insert) in &self.inserts {
            batches.push(Batch::Sprites(&self.quads[drawn..*sprites]));
            batches.push(match insert {
                Insert::Tiles(range) => Batch::Tiles(&self.tiles[range.clone()]),
                Insert::Text(text) => Batch::Text(text),
            });
            drawn = *sprites;
        }
        batches.push(Batch::Sprites(&self.quads[drawn..]));
        batches.retain(|batch| !matches!(batch, Batch::Sprites([]) | Batch::Tiles([])));
        batches
    }

    pub(super) fn push_tiles(&mut self, tiles: impl IntoIterator<Item = TileQuad>) {
        let start = self.tiles.len();
        self.tiles.extend(tiles);
        match self.inserts.last_mut() {
            _ if self.tiles.len() == start => {}
            Some((sprites, Insert::Tiles(range))) if *sprites == self.quads.len() => {
                range.end = self.tiles.len()
            }
            _ => self.inserts.push((self.quads.len(), Insert::Tiles(start..self.tiles.len()))),
        }
    }

    pub(super) fn end_the_band(&mut self) {
        self.tiles_up_to_the_band = self.tiles.len();
    }

    pub(super) fn push_text(&mut self, text: TextQuad) {
        self.inserts.push((self.quads.len(), Insert::Text(text.into())));
    }

    /// Moves where the sprites from `first` on are drawn, but not where they stand.
    pub(super) fn shift_sprites(&mut self, first: usize, by: [f32; 2]) {
        for quad in self.quads[first..].iter_mut().filter(|_| by != [0.0; 2]) {
            quad.corner = [quad.corner[0] + by[0], quad.corner[1] + by[1]];
        }
    }

    /// Measures all from another origin.
    pub(super) fn move_origin(&mut self, origin: WorldPos) {
        let by = self.local(origin);
        let sprites = self.quads.iter_mut().flat_map(|quad| [&mut quad.corner, &mut quad.foot]);
        let texts = self.inserts.iter_mut().filter_map(|(_, insert)| match insert {
            Insert::Text(text) => Some(&mut text.corner),
            Insert::Tiles(_) => None,
        });
        for at in sprites.chain(texts).chain(self.tiles.iter_mut().map(|tile| &mut tile.corner)) {
            *at = [at[0] - by[0], at[1] - by[1]];
        }
        for own in self.standing.iter_mut().flatten() {
            (own.foot, own.depth) = ([own.foot[0] - by[0], own.foot[1] - by[1]], own.depth - by[1]);
        }
        self.origin = origin;
    }

    #[inline]
    pub fn local(&self, at: WorldPos) -> [f32; 2] {
        [(at.x - self.origin.x) as f32, (at.y - self.origin.y) as f32]
    }

    /// `at` moved by a distance on the lattice.
    #[inline]
    pub fn stepped(&self, at: [f32; 2], [du, dv]: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| at[axis] + du * self.cell_axes[0][axis] + dv * self.cell_axes[1][axis])
    }

    /// Lays a square sprite flat on the ground, one cell large.
    #[inline]
    pub fn push_tile(&mut self, sprite: SpriteId, part: Part, centre: [f32; 2], tint: Rgba) {
        let (start, side) = part.share();
        let corner = self.stepped(centre, start.map(|share| share - 0.5));
        let axes = self.cell_axes.map(|axis| axis.map(|length| length * side));
        self.quads.push(Quad {
            sprite,
            part,
            corner,
            axes,
            tint,
            stratum: self.stratum,
            foot: centre,
            facet: None,
        });
    }

    /// Covers a cell with a colour.
    #[inline]
    pub fn push_wash(&mut self, centre: [f32; 2], colour: Rgba) {
        match self.hexagon {
            Some(mask) => {
                self.push_flat(SpriteId::WhiteHexagon(mask), HEXAGON_SPRITE_CELLS, centre, colour)
            }
            None => self.push_tile(SpriteId::White, Part::Whole, centre, colour),
        }
    }

    /// Lays one cell's part of an outline flat on the ground.
    pub fn push_border(&mut self, border: Border, centre: [f32; 2], tint: Rgba) {
        let cells = if self.hexagon.is_some() { HEXAGON_SPRITE_CELLS } else { 1.0 };
        self.push_flat(SpriteId::Border(border), cells, centre, tint);
    }

    /// Lays a piece of a route flat on the ground.
    pub fn push_route(&mut self, piece: RoutePiece, centre: [f32; 2], tint: Rgba) {
        self.push_flat(SpriteId::Route(piece), ROUTE_PIECE_CELLS, centre, tint);
    }

    fn push_flat(&mut self, sprite: SpriteId, cells: f32, centre: [f32; 2], tint: Rgba) {
        let axes = self.cell_axes.map(|axis| axis.map(|length| length * cells));
        let corner = self.stepped(centre, [-cells / 2.0; 2]);
        self.quads.push(Quad {
            sprite,
            part: Part::Whole,
            corner,
            axes,
            tint,
            stratum: self.stratum,
            foot: centre,
            facet: None,
        });
    }

    /// Skews the sprites from `first` on about a point. `axes` are where a pixel to the right and one down go.
    pub(super) fn skew_sprites(&mut self, first: usize, about: [f32; 2], axes: [[f32; 2]; 2]) {
        let skewed = |[x, y]: [f32; 2]| [0, 1].map(|axis| x * axes[0][axis] + y * axes[1][axis]);
        for quad in &mut self.quads[first..] {
            let [x, y] = skewed([quad.corner[0] - about[0], quad.corner[1] - about[1]]);
            (quad.corner, quad.axes) = ([about[0] + x, about[1] + y], quad.axes.map(skewed));
        }
    }

    /// Stands a piece on the ground. `owner` tints its owner mask.
    #[inline]
    pub fn push_piece(
        &mut self,
        piece: &Piece,
        foot: [f32; 2],
        scale: f32,
        tint: Rgba,
        owner: Rgba,
    ) {
        let stratum = self.stratum;
        let quad = |PiecePart { sprite, offset, size }: PiecePart, tint| Quad {
            sprite,
            part: Part::Whole,
            corner: [0, 1].map(|axis| foot[axis] + offset[axis] * scale),
            axes: [[size[0] * scale, 0.0], [0.0, size[1] * scale]],
            tint,
            stratum,
            foot,
            facet: None,
        };
        self.quads.push(quad(piece.body, tint));
        if let Some(mask) = piece.owner_mask {
            self.quads.push(quad(mask, owner.tinted(tint)));
        }
    }
}
