//! Lays the picture of a flat map on its relief.
//!
//! What lies flat is cut along the cells and lifted piece by piece, and what stands is lifted whole. All of it is
//! drawn row by row from the back, so that a hill hides what is behind it.

use super::cell_tops::{CellTop, CellTops, floor};
use super::draw_list::Standing;
use super::facet::{Facet, FacetVertex, doubled_area};
use super::patch::Patch;
use super::surface::Surface;
use super::{Batch, DrawList, Part, Quad, Scene, Stratum, TileQuad};
use crate::art::{Rgba, SpriteId};
use crate::grid::{
    CELL_PIXELS, Lattice, LatticePoint, MAX_CORNERS, Topology, ViewTurn, WorldPos, WorldRect,
};
use crate::storage::Access;
use crate::world::Top;

/// For an export that cuts the picture into tiles, so that each facet must keep to one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cutting {
    Detailed,
    /// Few cells differ, as terrains do not blend and each top has one light.
    Plain,
}

/// Among the values for a top's corners, the place of that for its centre.
pub(super) const CENTRE: usize = MAX_CORNERS;

/// What a facet shows.
#[derive(Clone, Copy)]
pub(super) enum Picture {
    Sprite(SpriteId, Stratum),
    /// An index into [`Draper::tiles`].
    Tile(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Piece {
    /// With the index of the facet, and of its top.
    Facet(Picture, u32, u32),
    /// An index into the flat list's sprites, how far that is moved, and its shade.
    Sprite(u32, [f32; 2], Rgba),
    Tile(u32),
}

/// What lies on a top, so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    /// The colour of its lowest tile.
    pub tile: Option<Rgba>,
    /// A stack of blocks takes the place of its walls.
    pub has_blocks: bool,
    pub has_a_river: bool,
}

pub(super) struct Draper<'a> {
    pub scene: &'a Scene<'a>,
    pub surface: &'a Surface,
    pub tops: &'a CellTops,
    /// One for each top.
    pub covers: Vec<Cover>,
    pub extent: [f32; 2],
    /// Where the flat list's origin is on the lattice, and where a pixel to the right and one down lead.
    flat_lattice: [[f32; 2]; 3],
    /// What is drawn with each row, in order.
    pub turns: Vec<Vec<Piece>>,
    pub facets: Vec<Facet>,
    pub tiles: Vec<TileQuad>,
    pub cutting: Option<Cutting>,
}

/// Something that stands: its depth in the view, its row, and its pieces.
pub(super) struct Upright(pub f32, pub usize, pub std::ops::Range<usize>);

impl Scene<'_> {
    pub(super) fn draped_list<A: Access>(
        &self,
        surface: &Surface,
        area: &WorldRect,
        cutting: Option<Cutting>,
    ) -> Result<DrawList, A::Error> {
        let (projection, margin) = (self.grid.projection, self.standing_reach() + CELL_PIXELS);
        let cells = surface
            .read::<A>(&surface.ground_under(&area.expanded(margin + 4.0 * CELL_PIXELS)), [1, 1])?;
        let tops = CellTops::new(surface, &cells, area, margin);
        let [least, most] = tops.lifts;
        let seen = WorldRect::new(area.min.x..area.max.x, area.min.y + least..area.max.y + most);
        // What stands does not turn, so the flat list cannot tell how much of it shows.
        let seen = if surface.turn == ViewTurn::NONE { seen } else { seen.expanded(margin) };
        let flat = self.flat_list::<A>(
            &surface.turn.inverse().area(projection, &seen),
            super::scene::ListUse::Draping,
        )?;
        let on_the_lattice = |x, y| projection.world_to_lattice(WorldPos { x, y });
        let (origin, base) =
            (on_the_lattice(flat.origin.x, flat.origin.y), tops.base.point(0.0, 0.0));
        let from_base = LatticePoint { u: origin.u - base.u, v: origin.v - base.v };
        let mut draper = Draper {
            scene: self,
            surface,
            tops: &tops,
            covers: vec![Cover::default(); tops.tops.len()],
            extent: [area.width() as f32, area.height() as f32],
            flat_lattice: [from_base, on_the_lattice(1.0, 0.0), on_the_lattice(0.0, 1.0)]
                .map(|at| [at.u as f32, at.v as f32]),
            turns: vec![Vec::new(); tops.rows() + 1],
            facets: Vec::new(),
            tiles: Vec::new(),
            cutting,
        };
        draper.drape(&flat);
        Ok(draper.into_list(&flat, area))
    }
}

impl Draper<'_> {
    /// Where a distance in the flat list leads on the lattice.
    #[inline]
    pub fn lattice_step(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [_, across, down] = self.flat_lattice;
        [0, 1].map(|axis| x * across[axis] + y * down[axis])
    }

    /// Rounded, so that two pieces which meet on the flat map have the very same corners.
    #[inline]
    pub fn lattice_point(&self, at: [f32; 2]) -> [f32; 2] {
        self.exact_lattice_point(at).map(|along| floor(along * 128.0 + 0.5) as f32 / 128.0)
    }

    #[inline]
    pub fn exact_lattice_point(&self, at: [f32; 2]) -> [f32; 2] {
        let step = self.lattice_step(at);
        [0, 1].map(|axis| self.flat_lattice[0][axis] + step[axis])
    }

    fn drape(&mut self, flat: &DrawList) {
        self.note_covers(flat);
        self.push_backdrops(flat);
        self.push_sides(flat);
        let (mut uprights, mut pieces) = (Vec::new(), Vec::new());
        let mut standing = flat.standing.iter().flatten().peekable();
        let (mut sprites, mut tiles, mut has_rock) = (0, 0, false);
        let mut overhead = Vec::new();
        for batch in flat.batches() {
            match batch {
                Batch::Sprites(quads) => {
                    for (index, quad) in (sprites..).zip(quads) {
                        if quad.stratum != Stratum::Ground
                            && !std::mem::replace(&mut has_rock, true)
                        {
                            self.push_rock();
                        }
                        if let Some(own) = standing.next_if(|own| own.quads.start == index) {
                            uprights.extend(self.stand(own, flat, &mut pieces));
                        } else if quad.stratum == Stratum::Ground
                            && self.cutting == Some(Cutting::Plain)
                        {
                            continue;
                        } else if !matches!(quad.stratum, Stratum::Scenery | Stratum::Entities) {
                            self.lay(
                                Picture::Sprite(quad.sprite, quad.stratum),
                                self.patch_of(quad),
                                quad.stratum == Stratum::Glaze,
                                &mut overhead,
                            );
                        }
                    }
                    sprites += quads.len();
                }
                Batch::Tiles(quads) => {
                    if !std::mem::replace(&mut has_rock, true) {
                        self.push_rock();
                    }
                    for (index, quad) in (tiles..).zip(quads) {
                        uprights.extend(self.place_tile(
                            quad,
                            index >= flat.tiles_up_to_the_band,
                            &mut pieces,
                            &mut overhead,
                        ));
                    }
                    tiles += quads.len();
                }
                Batch::Text(_) => {}
            }
        }
        if !has_rock {
            self.push_rock();
        }
        self.push_shading();
        self.push_lines();
        if self.surface.turn != ViewTurn::NONE {
            uprights.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        for Upright(_, row, range) in uprights {
            self.turns[row].extend(&pieces[range]);
        }
        for (row, piece) in overhead {
            self.turns[row].push(piece);
        }
        self.push_numbers();
    }

    fn patch_of(&self, quad: &Quad) -> Patch {
        let ([min, max], (start, side)) =
            ([0, 2].map(|corner| self.lattice_point(quad.corners()[corner])), quad.part.share());
        Patch {
            min,
            max,
            uv: [start, [side / (max[0] - min[0]), 0.0], [0.0, side / (max[1] - min[1])]],
            colour: quad.tint,
            is_on_one_cell: false,
        }
    }

    /// The row that something on this top is drawn with, after all the ground that is behind it.
    pub fn row_of(&self, slot: usize) -> usize {
        if self.tops.step > 0.0 { slot / self.tops.columns } else { 0 }
    }

    /// What `is_overhead` goes to `overhead`, to be drawn over what stands.
    pub fn lay(
        &mut self,
        picture: Picture,
        patch: Patch,
        is_overhead: bool,
        overhead: &mut Vec<(usize, Piece)>,
    ) {
        let (tops, Patch { min, max, uv, colour, is_on_one_cell }) = (self.tops, patch);
        // A hexagon reaches into the parallelograms beside its own.
        let slack = match tops.shape.topology {
            Topology::Square => 0.0,
            Topology::Hexagonal if is_on_one_cell => -0.75,
            Topology::Hexagonal => 0.49,
        };
        let cells = |axis: usize| floor(min[axis] - slack)..-floor(-max[axis] - slack);
        let slots = || cells(1).flat_map(|v| cells(0).map(move |u| tops.slot(Lattice::new(u, v))));
        let mut push = |draper: &mut Self, slot: usize, outline: [[f32; 2]; 4]| {
            let top = &tops.tops[slot];
            let facet = outline.map(|at| {
                let uv = [0, 1].map(|axis| {
                    uv[0][axis] + (at[0] - min[0]) * uv[1][axis] + (at[1] - min[1]) * uv[2][axis]
                });
                tops.vertex(at, tops.level_at(top, at), uv, colour)
            });
            let Some(piece) = draper.facing(picture, slot, facet) else { return };
            match is_overhead {
                true => overhead.push((draper.row_of(slot), piece)),
                false => draper.turns[top.turn].push(piece),
            }
        };
        let Some(first) = slots().flatten().find(|&slot| tops.tops[slot].shows) else { return };
        let is_like = |top: &CellTop, other: &CellTop| {
            top.is_on_the_map() && (top.corners, top.turn) == (other.corners, other.turn)
        };
        let is_even = || {
            tops.tops[first].is_level()
                && slots().all(|slot| {
                    slot.is_some_and(|slot| is_like(&tops.tops[slot], &tops.tops[first]))
                })
        };
        // A hexagon's sprites are clear past the map's edge.
        if !is_overhead
            && !is_on_one_cell
            && self.cutting.is_none()
            && (slack > 0.0 && tops.step == 0.0 || is_even())
        {
            return push(self, first, [min, [max[0], min[1]], max, [min[0], max[1]]]);
        }
        for slot in slots().flatten().filter(|&slot| tops.tops[slot].shows) {
            patch.cut(tops, &tops.tops[slot], |outline| push(self, slot, outline));
        }
    }

    /// Without the triangles that face away. Its vertices run clockwise on the lattice.
    #[inline]
    fn facing(&mut self, picture: Picture, slot: usize, [a, b, c, d]: Facet) -> Option<Piece> {
        let faces = |triangle: [FacetVertex; 3]| doubled_area(triangle.map(|own| own.at)) > 0.0;
        let facet = match (faces([a, b, c]), faces([a, c, d])) {
            (true, true) => [a, b, c, d],
            (true, false) => [a, b, c, c],
            (false, true) => [a, c, d, d],
            (false, false) => return None,
        };
        Some(self.piece(picture, slot, facet))
    }

    #[inline]
    fn piece(&mut self, picture: Picture, slot: usize, facet: Facet) -> Piece {
        self.facets.push(facet);
        Piece::Facet(picture, self.facets.len() as u32 - 1, slot as u32)
    }

    /// With the top that it belongs to.
    pub fn push_facet(&mut self, sprite: SpriteId, stratum: Stratum, slot: usize, facet: Facet) {
        let piece = self.piece(Picture::Sprite(sprite, stratum), slot, facet);
        self.turns[self.tops.tops[slot].turn].push(piece);
    }

    /// Covers a whole top. `colours` are for its corners, and then its centre.
    pub fn push_over_top(
        &mut self,
        sprite: SpriteId,
        stratum: Stratum,
        slot: usize,
        colours: [Rgba; CENTRE + 1],
    ) {
        let top = &self.tops.tops[slot];
        let (vertices, shape) = (self.vertices_of(top, colours), self.tops.shape);
        let round = |index: usize| vertices[shape.edge(index % shape.count()).ends[0]];
        let is_plain =
            top.is_level() && colours[..shape.count()].iter().all(|&own| own == colours[CENTRE]);
        for first in (0..shape.count() - 2 * usize::from(is_plain)).step_by(2) {
            let facet = match is_plain {
                true => [0, first + 1, first + 2, first + 3].map(round),
                false => [vertices[CENTRE], round(first), round(first + 1), round(first + 2)],
            };
            self.push_if_facing(sprite, stratum, slot, facet);
        }
    }

    /// A top's corners, and then its centre.
    #[inline]
    pub fn vertices_of(
        &self,
        top: &CellTop,
        colours: [Rgba; CENTRE + 1],
    ) -> [FacetVertex; CENTRE + 1] {
        let (tops, shape) = (self.tops, &self.tops.shape);
        let width = if shape.topology == Topology::Hexagonal { 2.0 } else { 1.0 };
        std::array::from_fn(|at| match at {
            CENTRE => tops.vertex(
                top.centre(),
                shape.mean(|corner| top.corners[corner].into()),
                [0.5; 2],
                colours[at],
            ),
            _ => tops.vertex(
                tops.corner(top, at),
                top.corners[at].into(),
                shape.corners[at].map(|along| 0.5 + along / width),
                colours[at],
            ),
        })
    }

    #[inline]
    pub fn push_if_facing(
        &mut self,
        sprite: SpriteId,
        stratum: Stratum,
        slot: usize,
        facet: Facet,
    ) {
        let piece = self.facing(Picture::Sprite(sprite, stratum), slot, facet);
        self.turns[self.tops.tops[slot].turn].extend(piece);
    }

    /// How far what stands at a point of the flat list moves, and the index of its top. `None` if that is cut off.
    pub fn lift(&self, foot: [f32; 2]) -> Option<([f32; 2], usize)> {
        let at = self.exact_lattice_point(foot);
        let slot = self.tops.slot_under(at)?;
        let top = &self.tops.tops[slot];
        let [x, y] = self.tops.position(at, self.tops.level_at(top, at));
        let is_shown = top.elevation.level <= self.surface.highest && self.fog_round(foot) < 1.0;
        is_shown.then_some(([x - foot[0], y - foot[1]], slot))
    }

    /// `ahead` is how much further forward than its foot it sorts.
    pub fn upright(&self, foot: [f32; 2], ahead: f32, pieces: std::ops::Range<usize>) -> Upright {
        let at = self.lattice_point(foot);
        let depth = self.tops.position(at, 0.0)[1] + ahead;
        let first = self.tops.position(self.tops.tops[0].centre(), 0.0)[1];
        let rows = (depth.max(depth - ahead) - first) / self.tops.row_pitch();
        let row =
            if self.tops.step > 0.0 { ((rows + 0.6) as usize).min(self.tops.rows()) } else { 0 };
        Upright(depth, row, pieces)
    }

    fn stand(&self, own: &Standing, flat: &DrawList, pieces: &mut Vec<Piece>) -> Option<Upright> {
        let (by, slot) = self.lift(own.foot)?;
        let top = &self.tops.tops[slot];
        let is_on_land = self.scene.art.terrain(top.terrain).is_none_or(|terrain| !terrain.water);
        if own.entity.is_none() && top.elevation.depth > 0 && is_on_land
            || own.is_a_landform && top.elevation.top == Top::Ramp
        {
            return None;
        }
        let light = (1.0 + 0.5 * top.light.min(0.0)) * (1.0 - self.fog_round(own.foot));
        let shade = Rgba(
            [light, light, light.sqrt().midpoint(light), 1.0].map(|share| (255.0 * share) as u8),
        );
        let shows = |&index: &usize| {
            let corners = flat.quads[index].corners();
            (0..2).all(|axis| {
                corners.iter().any(|at| at[axis] + by[axis] > 0.0)
                    && corners.iter().any(|at| at[axis] + by[axis] < self.extent[axis])
            })
        };
        let first = pieces.len();
        pieces.extend(
            own.quads.clone().filter(shows).map(|index| Piece::Sprite(index as u32, by, shade)),
        );
        (pieces.len() > first)
            .then(|| self.upright(own.foot, own.depth - own.foot[1], first..pieces.len()))
    }

    fn into_list(self, flat: &DrawList, area: &WorldRect) -> DrawList {
        let mut list = DrawList::new(area.min, self.scene.grid.projection);
        list.quads.reserve(self.turns.iter().map(Vec::len).sum());
        for &piece in self.turns.iter().flatten() {
            match piece {
                Piece::Facet(Picture::Sprite(sprite, stratum), facet, slot) => {
                    list.quads.push(Quad {
                        sprite,
                        part: Part::Whole,
                        corner: [0.0; 2],
                        axes: [[0.0; 2]; 2],
                        tint: Rgba::WHITE,
                        stratum,
                        foot: self.tops.position(self.tops.tops[slot as usize].centre(), 0.0),
                        facet: Some(facet),
                    })
                }
                Piece::Facet(Picture::Tile(tile), facet, slot) => {
                    let foot = self.tops.position(self.tops.tops[slot as usize].centre(), 0.0);
                    let own = self.tiles[tile as usize];
                    list.push_tiles([TileQuad {
                        facet: Some(facet),
                        foot: [foot[0] - own.corner[0], foot[1] - own.corner[1]],
                        ..own
                    }]);
                }
                Piece::Sprite(index, [x, y], shade) => {
                    let quad = flat.quads[index as usize];
                    let [corner, foot] = [quad.corner, quad.foot].map(|at| [at[0] + x, at[1] + y]);
                    list.quads.push(Quad { corner, foot, tint: quad.tint.tinted(shade), ..quad });
                }
                Piece::Tile(tile) => list.push_tiles([self.tiles[tile as usize]]),
            }
        }
        for batch in flat.batches() {
            if let Batch::Text(text) = batch
                && let Some(([x, y], _)) = self.lift(text.corner)
            {
                list.push_text(super::TextQuad {
                    corner: [text.corner[0] + x, text.corner[1] + y],
                    ..text.clone()
                });
            }
        }
        list.facets = self.facets;
        list
    }
}
