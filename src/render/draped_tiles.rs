//! The designer's tiles on relief: flat ones are draped, blocks are stacked, and all others stand.

use super::draping::{CENTRE, Draper, Picture, Piece, Upright};
use super::draw_list::TilePose;
use super::patch::Patch;
use super::{Batch, DrawList, Stratum, TileQuad};
use crate::art::Rgba;
use crate::grid::{CELL_PIXELS, CellShape, ViewTurn};
use crate::world::PlaneId;

/// The rim of a diamond in pixel art is a staircase, which would leave holes. So this many pixels of it are left out.
const RIM: f32 = 1.25;

fn tiles_of(list: &DrawList) -> impl Iterator<Item = &TileQuad> {
    list.batches()
        .into_iter()
        .flat_map(|batch| if let Batch::Tiles(quads) = batch { quads } else { &[] })
}

fn sum(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

impl Draper<'_> {
    fn slot_of(&self, quad: &TileQuad) -> Option<usize> {
        self.tops.slot_under(self.lattice_point(sum(quad.corner, quad.foot)))
    }

    fn add_tile(&mut self, quad: TileQuad) -> u32 {
        self.tiles.push(quad);
        self.tiles.len() as u32 - 1
    }

    /// Moved by some pixels, and darkened by the fog over its top.
    fn moved_tile(&mut self, quad: &TileQuad, by: [f32; 2], slot: usize) -> Piece {
        let light = (255.0 * (1.0 - self.fog_over(slot))) as u8;
        let tint = quad.tint.tinted(Rgba([light, light, light, 255]));
        Piece::Tile(self.add_tile(TileQuad { corner: sum(quad.corner, by), tint, ..*quad }))
    }

    pub(super) fn note_covers(&mut self, flat: &DrawList) {
        for quad in tiles_of(flat) {
            if let (TilePose::Flat { colour, .. } | TilePose::Block { colour, .. }, Some(slot)) =
                (quad.pose, self.slot_of(quad))
            {
                self.covers[slot].tile.get_or_insert(colour);
                self.covers[slot].has_blocks |= matches!(quad.pose, TilePose::Block { .. });
            }
        }
        let routes = &self.scene.art.catalog.routes;
        for quad in &flat.quads {
            if let Stratum::Plane(PlaneId::Route(code)) = quad.stratum
                && routes.by_code(code).is_some_and(|route| route.is_a_river())
                && let Some(slot) = self.tops.slot_under(self.lattice_point(quad.foot))
            {
                self.covers[slot].has_a_river = true;
            }
        }
    }

    /// An image layer has no cells, so it is only turned. It goes behind all else if no cells come before it.
    pub(super) fn push_backdrops(&mut self, flat: &DrawList) {
        let mut row = 0;
        for batch in flat.batches() {
            let quads = if let Batch::Tiles(quads) = batch { quads } else { &[] };
            row = if quads.is_empty() { self.tops.rows() } else { row };
            for quad in quads {
                if quad.pose != TilePose::Backdrop {
                    row = self.tops.rows();
                    continue;
                }
                let corner = self.tops.position(self.exact_lattice_point(quad.corner), 0.0);
                let axes = quad.axes.map(|axis| self.tops.stepped(self.lattice_step(axis)));
                let tile = self.add_tile(TileQuad { corner, axes, ..*quad });
                self.turns[row].push(Piece::Tile(tile));
            }
        }
    }

    /// The walls and the stacks of blocks, from the back, as each is covered by the ground before it.
    pub(super) fn push_sides(&mut self, flat: &DrawList) {
        let blocks = tiles_of(flat).filter(|quad| matches!(quad.pose, TilePose::Block { .. }));
        let mut blocks =
            Vec::from_iter(blocks.filter_map(|quad| Some((self.slot_of(quad)?, quad))));
        blocks.sort_by_key(|(slot, _)| *slot);
        let mut blocks = blocks.into_iter().peekable();
        for (slot, top) in self.tops.tops.iter().enumerate() {
            let mut is_closed = false;
            while let Some((_, quad)) = blocks.next_if(|(own, _)| *own == slot) {
                is_closed |= top.shows && self.push_stack(slot, quad);
            }
            if top.shows && !is_closed && self.surface.has_heights {
                self.push_walls(slot);
            }
        }
    }

    /// The picture of a ramp that has the shape of this top, if the block's tileset has one.
    fn ramp_tile(&self, slot: usize, block: &TileQuad) -> Option<TileQuad> {
        let (top, TilePose::Block { gid, side, .. }) = (&self.tops.tops[slot], block.pose) else {
            return None;
        };
        let (low, high) = (*top.corners.iter().min()?, *top.corners.iter().max()?);
        let is_as_high = (f32::from(high - low) * self.tops.step - side).abs() <= 0.15 * side;
        if !is_as_high || top.corners.iter().any(|&level| level != low && level != high) {
            return None;
        }
        let [back, right, left, front] =
            self.tops.corners_in_view().map(|corner| u8::from(top.corners[corner] == high));
        let ramp = self
            .scene
            .map
            .tiling
            .as_ref()?
            .ramp_for(gid, back | right << 1 | front << 2 | left << 3)?;
        let sprite = self.scene.tiles?.sprite_at(ramp, self.scene.time);
        Some(TileQuad { picture: sprite.picture, part: sprite.part, ..*block })
    }

    /// Returns whether the blocks reach all the way up to the top.
    fn push_stack(&mut self, slot: usize, block: &TileQuad) -> bool {
        let (tops, top) = (self.tops, &self.tops.tops[slot]);
        let TilePose::Block { side, face, .. } = block.pose else { return false };
        let centre = tops.position(top.centre(), 0.0);
        let at = |lift: f32| {
            [centre[0] - block.corner[0] - block.foot[0], centre[1] - lift - block.corner[1] - face]
        };
        let before = tops
            .shape
            .edges()
            .map(|edge| edge.step)
            .filter(|step| tops.stepped([step.u as f32, step.v as f32])[1] > 0.0);
        let lowest = before
            .clone()
            .flat_map(|step| tops.get(top.cell + step).map_or([0; CENTRE], |other| other.corners))
            .min();
        let [foot, head] = [lowest, top.corners.into_iter().min()]
            .map(|level| tops.step * f32::from(level.unwrap_or(0)));
        let pitch = side.max(CELL_PIXELS as f32 / 16.0);
        // The blocks of level 0 hang below it, so the stacks at the side of the map go as far down.
        let is_at_the_side = before
            .clone()
            .any(|step| tops.get(top.cell + step).is_some_and(|other| !other.is_on_the_map()));
        let map = self.scene.map;
        let hangs =
            is_at_the_side && map.plane(PlaneId::Height).statistics().nonzero < map.size().cells();
        let count = (((head - foot) / pitch).ceil() as u32 + u32::from(hangs)).max(1);
        let lifts = (0..count).rev().map(|below| head - below as f32 * pitch);
        let ramp = self.ramp_tile(slot, block);
        let stack = lifts.map(|lift| (*block, lift)).chain(ramp.map(|ramp| (ramp, head + side)));
        let (reach, height) = (block.axes[1][1].abs() + CELL_PIXELS as f32, self.extent[1]);
        for (quad, lift) in
            stack.filter(|(_, lift)| (-reach..height + reach).contains(&(centre[1] - lift)))
        {
            let foot = [block.foot[0], face + lift];
            let piece = self.moved_tile(&TileQuad { foot, ..quad }, at(lift), slot);
            self.turns[top.turn].push(piece);
        }
        top.is_level() || ramp.is_some()
    }

    fn is_on_a_hexagon(&self, quad: &TileQuad) -> bool {
        let made_for = self.scene.map.tiling.as_ref().and_then(|tiling| tiling.made_for.hexagon());
        made_for.and(self.scene.grid.projection.hexagon()).is_some()
            && !matches!(quad.pose, TilePose::Flat { must_be_cut: true, .. })
    }

    /// `middle` leads from the tile's corner to the point of it that goes on `centre`, which is on the lattice.
    fn patch_of_tile(&self, quad: &TileQuad, middle: [f32; 2], centre: [f32; 2]) -> Patch {
        let [[ax, ay], [bx, by]] = quad.axes;
        let shares = |[x, y]: [f32; 2]| {
            [x * by - y * bx, y * ax - x * ay].map(|share| share / (ax * by - ay * bx))
        };
        let is_a_diamond = self
            .scene
            .map
            .tiling
            .as_ref()
            .is_some_and(|own| own.made_for.cell_shape() == CellShape::Diamond);
        let kept =
            if is_a_diamond { (1.0 - 4.0 * RIM / quad.part[2] as f32).max(0.5) } else { 1.0 };
        let flat = DrawList::new(Default::default(), self.scene.grid.projection);
        let [along_u, along_v] =
            [[kept, 0.0], [0.0, kept]].map(|step| shares(flat.stepped([0.0; 2], step)));
        let at_centre = shares(middle);
        // A tile for a hexagon covers its box, and is drawn only on its own cell.
        let reach = if self.is_on_a_hexagon(quad) { 1.0 } else { 0.5 };
        let first = [0, 1].map(|axis| at_centre[axis] - (along_u[axis] + along_v[axis]) * reach);
        Patch {
            min: centre.map(|along| along - reach),
            max: centre.map(|along| along + reach),
            is_on_one_cell: reach > 0.5,
            uv: [first, along_u, along_v],
            colour: quad.tint.faded(quad.opacity),
        }
    }

    /// `is_overhead` if its layer is above all that stands.
    pub(super) fn place_tile(
        &mut self,
        quad: &TileQuad,
        is_overhead: bool,
        pieces: &mut Vec<Piece>,
        overhead: &mut Vec<(usize, Piece)>,
    ) -> Option<Upright> {
        let (foot, slot) = (sum(quad.corner, quad.foot), self.slot_of(quad));
        let middle = match quad.pose {
            TilePose::Backdrop => return None,
            TilePose::Standing => {
                let (by, slot) = self.lift(foot)?;
                let piece = self.moved_tile(quad, by, slot);
                if is_overhead {
                    overhead.push((self.row_of(slot), piece));
                    return None;
                }
                pieces.push(piece);
                return Some(self.upright(foot, 1.0, pieces.len() - 1..pieces.len()));
            }
            TilePose::Block { face, .. } => {
                let top = &self.tops.tops[slot?];
                let has_ground = self.scene.art.terrain(top.terrain).is_some();
                if top.is_level() && !has_ground || self.ramp_tile(slot?, quad).is_some() {
                    return None;
                }
                [quad.foot[0], face]
            }
            TilePose::Flat { must_be_cut, .. } => {
                // What sticks out of its cell is kept wherever the tile need not bend.
                if let Some((slot, top)) = slot.map(|slot| (slot, &self.tops.tops[slot]))
                    && top.is_level()
                    && !must_be_cut
                    && self.cutting.is_none()
                    && self.surface.turn == ViewTurn::NONE
                {
                    let [x, y] = self.tops.position(top.centre(), top.corners[0].into());
                    let piece = Piece::Tile(self.add_tile(TileQuad {
                        corner: [x - quad.foot[0], y - quad.foot[1]],
                        ..*quad
                    }));
                    match is_overhead {
                        true => overhead.push((self.row_of(slot), piece)),
                        false => self.turns[top.turn].push(piece),
                    }
                    return None;
                }
                quad.foot
            }
        };
        // A tile is on a cell or on a corner, whatever its pixels were rounded to.
        let centre = self.lattice_point(foot).map(|along| (2.0 * along).round() / 2.0);
        let (whole, picture) =
            (self.patch_of_tile(quad, middle, centre), Picture::Tile(self.add_tile(*quad)));
        let Some(cut) = quad.cut else {
            self.lay(picture, whole, is_overhead, overhead);
            return None;
        };
        for quarter in (0..4).filter(|quarter| cut.quarters >> quarter & 1 == 1) {
            let ([u, v], [first, along_u, along_v]) =
                (super::Part::Quarter(quarter).share().0, whole.uv);
            let (min, first) = (
                sum(whole.min, [u, v]),
                [0, 1].map(|axis| first[axis] + u * along_u[axis] + v * along_v[axis]),
            );
            self.lay(
                picture,
                Patch { min, max: sum(min, [0.5; 2]), uv: [first, along_u, along_v], ..whole },
                is_overhead,
                overhead,
            );
        }
        None
    }
}
