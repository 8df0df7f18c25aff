//! What is laid over the tops of cells: light, water, fog, cliff lines, contours, the grid and numbers.

use super::cell_tops::{CellTop, CornerLook, glaze, light_at_height};
use super::draping::Cutting;
use super::draping::{CENTRE, Draper, Picture, Piece};
use super::facet::FacetVertex;
use super::top_shape::TopEdge;
use super::{Stratum, walls::Wall};
use crate::art::{ReliefSprite, Rgba, SpriteId};
use crate::grid::Topology;
use crate::world::Top;

/// Over flooded ground that is not drawn as water.
pub(super) const FLOOD: Rgba = Rgba([38, 104, 146, 190]);
const FOG: Rgba = Rgba([10, 12, 18, 255]);
const CLIFF_LINE: Rgba = Rgba([30, 22, 16, 190]);
const CONTOUR: Rgba = Rgba([52, 30, 10, 130]);
const GRID_LINE: Rgba = Rgba([0, 0, 0, 70]);
/// The share of a facet's light that is its own, on the gentlest and on the steepest slopes. The rest is smooth,
/// which hides that levels are whole numbers.
const CRISPNESS: [f32; 2] = [0.28, 0.8];
/// Of a line, in pixels on screen. Half of that is its soft edges.
const LINE_WIDTH: f32 = 2.3;
/// Lines and numbers are left out once a cell is fewer pixels across than these.
const LEAST_LINED_CELL: f32 = 7.0;
const LEAST_NUMBERED_CELL: f32 = 15.0;

/// So many levels lie between two contours on a map that goes up to `highest`.
pub fn contour_interval(highest: u8) -> u8 {
    match highest {
        0..=12 => 1,
        13..=30 => 2,
        31..=80 => 5,
        _ => 10,
    }
}

impl Draper<'_> {
    /// From 0 where all is seen to 1.
    pub(super) fn fog_over(&self, slot: usize) -> f32 {
        let cell = || self.scene.grid.lattice_to_cell(self.tops.tops[slot].cell + self.tops.base);
        match self.scene.fog.and_then(|fog| Some((fog, cell()?))) {
            Some(([unseen, _], cell)) if unseen.contains(cell) => 1.0,
            Some(([_, remembered], cell)) if remembered.contains(cell) => 0.55,
            _ => 0.0,
        }
    }

    /// Over what stands at a point of the flat list. A wall between two cells is seen from either.
    pub(super) fn fog_round(&self, foot: [f32; 2]) -> f32 {
        if self.scene.fog.is_none() {
            return 0.0;
        }
        let [u, v] = self.exact_lattice_point(foot);
        let beside = [[-0.1, -0.1], [0.1, 0.1], [-0.1, 0.1], [0.1, -0.1]].into_iter();
        beside
            .filter_map(|[du, dv]| self.tops.slot_under([u + du, v + dv]))
            .map(|slot| self.fog_over(slot))
            .fold(1.0, f32::min)
    }

    /// For a plain export it is rounded or, on slopes, goes by the top alone. So few tiles differ.
    pub(super) fn corner_look(&self, top: &CellTop, corner: usize) -> CornerLook {
        let depth = f32::from(top.elevation.depth.min(24) / 2 * 2);
        match self.cutting {
            Some(Cutting::Plain) if self.tops.step > 0.0 => {
                CornerLook { light: top.light, steepness: top.steepness, depth }
            }
            Some(Cutting::Plain) => CornerLook { depth, ..self.tops.corner_look(top, corner) },
            Some(Cutting::Detailed) | None => self.tops.corner_look(top, corner),
        }
    }

    pub(super) fn push_shading(&mut self) {
        let (tops, sea_level) = (self.tops, self.scene.map.relief.sea_level);
        let draws_floods = self.scene.flood_terrain().is_some();
        for (slot, top) in tops.tops.iter().enumerate().filter(|(_, top)| top.shows) {
            if self.covers[slot].has_a_river {
                self.push_rapids(slot);
            }
            let terrain = self.scene.art.terrain(top.terrain);
            let is_wet = terrain.is_some_and(|terrain| {
                terrain.water || draws_floods && self.covers[slot].tile.is_none()
            });
            let flood = if top.elevation.depth > 0 && !is_wet { FLOOD } else { Rgba::CLEAR };
            let cut = if top.elevation.level > self.surface.highest { 0.6 } else { 0.0 };
            let fog = FOG.faded(self.fog_over(slot).max(cut));
            let is_plain = self.cutting == Some(Cutting::Plain);
            let lit = |look: CornerLook, level: u8| {
                let is_even = top.elevation.top == Top::Water || is_plain && tops.step > 0.0;
                let light = look.light
                    + if is_even {
                        0.0
                    } else {
                        light_at_height(level.saturating_sub(sea_level), tops.step > 0.0)
                    };
                CornerLook {
                    light: if is_plain && tops.step == 0.0 {
                        (light * 6.0).round() / 6.0
                    } else {
                        light
                    },
                    ..look
                }
            };
            let colour = |light: f32, depth: f32| fog.over(glaze(light, depth).over(flood));
            let mut looks = [CornerLook::default(); CENTRE + 1];
            for (corner, look) in looks.iter_mut().enumerate().take(tops.shape.count()) {
                *look = lit(self.corner_look(top, corner), top.corners[corner]);
            }
            let centre = CornerLook {
                light: tops.shape.mean(|corner| looks[corner].light),
                depth: tops.shape.mean(|corner| looks[corner].depth),
                ..looks[0]
            };
            looks[tops.shape.count()..].fill(centre);
            // From above, the six facets of a hexagon would look like a pattern and not like relief.
            if top.is_level() || is_plain || tops.step == 0.0 && tops.shape.count() == 6 {
                let colours = looks.map(|look| colour(look.light, look.depth));
                if colours != [Rgba::CLEAR; CENTRE + 1] {
                    self.push_over_top(SpriteId::White, Stratum::Shading, slot, colours);
                }
                continue;
            }
            let crispness = (0.2 * top.steepness).clamp(CRISPNESS[0], CRISPNESS[1]);
            let vertices = self.vertices_of(top, [Rgba::CLEAR; CENTRE + 1]);
            for [a, b] in tops.shape.edges().map(|edge| edge.ends) {
                let light = tops.facet_light(top, [a, b]);
                let own = lit(CornerLook { light, ..centre }, top.elevation.level).light;
                let [centre, a, b] = [CENTRE, a, b].map(|at| FacetVertex {
                    colour: colour(
                        looks[at].light + crispness * (own - looks[at].light),
                        looks[at].depth,
                    ),
                    ..vertices[at]
                });
                self.push_if_facing(SpriteId::White, Stratum::Shading, slot, [centre, a, b, b]);
            }
        }
    }

    /// As wide on screen at every zoom. Each end is a point of the lattice and its level.
    fn push_line(&mut self, slot: usize, ends: [([f32; 2], f32); 2], colour: Rgba) {
        let [a, b] = ends.map(|(at, level)| self.tops.vertex(at, level, [0.5; 2], colour));
        let [dx, dy] = [0, 1].map(|axis| b.at[axis] - a.at[axis]);
        let half = LINE_WIDTH / 2.0 * self.scene.pixel / (dx * dx + dy * dy).sqrt().max(1e-3);
        let aside = |end: FacetVertex, way: f32| FacetVertex {
            at: [end.at[0] - way * dy * half, end.at[1] + way * dx * half],
            uv: [0.5, 0.5 + way / 2.0],
            ..end
        };
        let facet = [aside(a, -1.0), aside(b, -1.0), aside(b, 1.0), aside(a, 1.0)];
        self.push_facet(SpriteId::Relief(ReliefSprite::Line), Stratum::Shading, slot, facet);
    }

    /// Seen from above, a cliff is a band of rock along the higher cell's edge. It is wider the higher it is.
    fn push_cliff_band(&mut self, slot: usize, edge: usize, wall: Wall) {
        let ((sprite, rock), inward) = (self.wall_look(slot), self.tops.shape.edge(edge).step);
        let [x, y] = self.tops.stepped([inward.u as f32, inward.v as f32]);
        let light =
            (if x + 0.5 * y < 0.0 { 235.0 } else { 150.0 } * (1.0 - self.fog_over(slot))) as u8;
        let colour = Rgba::from(rock).tinted(Rgba([light, light, light, 255]));
        let vertex = |end: usize, share: f32| {
            let drop = wall.head[end] - wall.foot[end];
            let width = share * 0.34 * drop / (drop + 2.0);
            let at = match self.tops.shape.topology {
                Topology::Square => [
                    wall.ends[end][0] - width * inward.u as f32,
                    wall.ends[end][1] - width * inward.v as f32,
                ],
                // Toward the centre, so that two bands meet with no gap.
                Topology::Hexagonal => [0, 1].map(|axis| {
                    wall.ends[end][axis]
                        + 2.0 * width * (self.tops.tops[slot].centre()[axis] - wall.ends[end][axis])
                }),
            };
            self.tops.vertex(at, wall.head[end], [end as f32, 1.0 - 1.5 * width], colour)
        };
        let facet = [vertex(0, 0.0), vertex(1, 0.0), vertex(1, 1.0), vertex(0, 1.0)];
        self.push_facet(SpriteId::Relief(sprite), Stratum::Shading, slot, facet);
    }

    fn push_contours(&mut self, slot: usize, top: &CellTop) {
        let interval = contour_interval(self.scene.map.highest_level());
        let (low, high) = (
            top.corners.into_iter().min().unwrap_or(0),
            top.corners.into_iter().max().unwrap_or(0),
        );
        for level in (low..high)
            .filter(|level| (level + 1) % interval == 0)
            .map(|level| f32::from(level) + 0.55)
        {
            let centre = (top.centre(), self.tops.level_at(top, top.centre()));
            for corners in self.tops.shape.edges().map(|edge| edge.ends) {
                let [a, b] = corners
                    .map(|corner| (self.tops.corner(top, corner), f32::from(top.corners[corner])));
                let mut crossings = [(centre, a), (a, b), (b, centre)].into_iter().filter_map(
                    |((from, start), (to, end))| {
                        let share = (level - start) / (end - start);
                        (0.0..1.0).contains(&share).then(|| {
                            ([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share), level)
                        })
                    },
                );
                if let Some(ends) = crossings.next().zip(crossings.next()) {
                    self.push_line(slot, ends.into(), CONTOUR);
                }
            }
        }
    }

    pub(super) fn push_lines(&mut self) {
        let (tops, cell) = (self.tops, crate::grid::CELL_PIXELS as f32 / self.scene.pixel);
        let grid = GRID_LINE.faded(((cell - LEAST_LINED_CELL) / LEAST_LINED_CELL).clamp(0.0, 1.0));
        for (slot, top) in tops.tops.iter().enumerate().filter(|(_, top)| top.shows) {
            if self.fog_over(slot) == 1.0 {
                continue;
            }
            for (edge, TopEdge { step, ends: corners }) in tops.shape.edges().enumerate() {
                let beside = tops.get(top.cell + step).filter(|other| other.is_on_the_map());
                let wall = beside.and_then(|_| self.wall(top, edge));
                let [x, y] = tops.stepped([step.u as f32, step.v as f32]);
                let is_behind = y < 0.0 || y == 0.0 && x < 0.0;
                if let Some(wall) = wall {
                    if tops.step == 0.0 {
                        self.push_cliff_band(slot, edge, wall);
                    }
                    // A cliff that faces away has no face to show where it is.
                    if (tops.step == 0.0 || is_behind && !self.covers[slot].has_blocks)
                        && cell >= LEAST_LINED_CELL
                    {
                        self.push_line(
                            slot,
                            [0, 1].map(|end| (wall.ends[end], wall.head[end])),
                            CLIFF_LINE.faded(0.6),
                        );
                    }
                }
                if self.scene.has_grid
                    && (is_behind || wall.is_some() || beside.is_none())
                    && grid != Rgba::CLEAR
                {
                    self.push_line(
                        slot,
                        corners.map(|corner| {
                            (self.tops.corner(top, corner), top.corners[corner].into())
                        }),
                        grid,
                    );
                }
            }
            if self.scene.view.has_contours && !top.is_level() {
                self.push_contours(slot, top);
            }
        }
    }

    /// Each cell's height, over what stands on it.
    pub(super) fn push_numbers(&mut self) {
        let (tops, cell) = (self.tops, crate::grid::CELL_PIXELS as f32 / self.scene.pixel);
        if !self.scene.view.has_numbers || !self.surface.has_heights || cell < LEAST_NUMBERED_CELL {
            return;
        }
        let scale = self.scene.pixel.clamp(1.0, 2.6);
        for (slot, top) in tops.tops.iter().enumerate().filter(|(_, top)| top.shows) {
            let digits = (top.elevation.level - top.elevation.depth).to_string();
            let [x, y] = tops.position(top.centre(), self.tops.level_at(top, top.centre()));
            let outline = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
                .map(|aside| (Rgba([0, 0, 0, 230]), aside));
            for (colour, aside) in outline.into_iter().chain([(Rgba::WHITE, [0.0; 2])]) {
                for (place, digit) in digits.bytes().enumerate() {
                    let Some(part) =
                        self.scene.art.gallery.digit(digit - b'0').map(|piece| piece.body)
                    else {
                        continue;
                    };
                    let x = x
                        + aside[0] * scale
                        + (place as f32 - (digits.len() - 1) as f32 / 2.0)
                            * super::uprights::DIGIT_ADVANCE
                            * scale;
                    self.facets.push([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|uv| {
                        let at = [0, 1].map(|axis| {
                            [x, y + aside[1] * scale][axis]
                                + (part.offset[axis] + uv[axis] * part.size[axis]) * scale
                        });
                        FacetVertex { at, uv, colour, level: 0.0 }
                    }));
                    let (row, picture) =
                        (self.row_of(slot), Picture::Sprite(part.sprite, Stratum::Shading));
                    self.turns[row].push(Piece::Facet(
                        picture,
                        self.facets.len() as u32 - 1,
                        slot as u32,
                    ));
                }
            }
        }
    }
}
