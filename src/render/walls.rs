//! Cliff faces, waterfalls, and the bare rock of steep slopes.

use super::Stratum;
use super::cell_tops::CellTop;
use super::draping::Cutting;
use super::draping::{CENTRE, Draper};
use super::facet::{FacetVertex, clipped, facets_of};
use super::top_shape::TopEdge;
use crate::art::ArtView;
use crate::art::Variant;
use crate::art::{ReliefSprite, Rgba, SpriteId};
use crate::grid::CELL_PIXELS;
use crate::world::{LayerId, Rgb, Top};

const ROCK: Rgb = Rgb([190, 166, 138]);
/// The bare rock of slopes lies in strata between these colours.
const CRAGS: [Rgb; 2] = [Rgb([146, 142, 146]), Rgb([190, 176, 160])];
/// What shows of a cell that has no terrain and no tile.
const BARE_GROUND: Rgb = Rgb([132, 136, 146]);
/// How far the ground hangs over a cliff, in world pixels.
const LIP: f32 = 9.0;
/// The part of an edge that a river falls over.
const WATERFALL: [f32; 2] = [0.27, 0.73];
/// Rock shows through from the first of these slopes, in levels for each cell, and covers all at the second.
const BARE_SLOPES: [f32; 2] = [1.9, 4.2];

/// Plants do not colour the rock under them, but sand and snow do.
fn rock_under(ground: Rgb) -> Rgb {
    let [red, green, _] = ground.0;
    ROCK.mixed(ground, if green > red.saturating_add(3) && ground.0[2] < 200 { 0.14 } else { 0.5 })
}

fn shaded(colour: Rgb, light: f32) -> Rgba {
    // Shade is bluish, as it is lit by the sky.
    Rgba::from(colour)
        .tinted(Rgba([light, light, 0.25 + 0.75 * light, 1.0].map(|share| (255.0 * share) as u8)))
}

/// The levels of a wall's head and foot, at each end of its edge.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub ends: [[f32; 2]; 2],
    pub head: [f32; 2],
    pub foot: [f32; 2],
}

impl Wall {
    /// From one share of its length to another.
    fn part(self, shares: [f32; 2]) -> Self {
        let along = |[a, b]: [f32; 2]| shares.map(|share| a + (b - a) * share);
        let [us, vs] = [0, 1].map(|axis| along(self.ends.map(|end| end[axis])));
        Self {
            ends: [0, 1].map(|end| [us[end], vs[end]]),
            head: along(self.head),
            foot: along(self.foot),
        }
    }
}

impl Draper<'_> {
    /// Where a top is higher than the one across an edge. Past the side of the map, a wall goes down to level 0.
    pub(super) fn wall(&self, top: &CellTop, edge: usize) -> Option<Wall> {
        let (shape, TopEdge { step, ends: corners }) =
            (&self.tops.shape, self.tops.shape.edge(edge));
        let other = self.tops.get(top.cell + step)?;
        let [theirs_last, theirs_first] =
            shape.edge((edge + shape.count() / 2) % shape.count()).ends;
        let foot = [theirs_first, theirs_last].map(|corner| other.corners[corner]);
        let head = corners.map(|corner| top.corners[corner]);
        if head[0] <= foot[0] && head[1] <= foot[1] {
            return None;
        }
        let whole = Wall {
            ends: corners.map(|corner| self.tops.corner(top, corner)),
            head: head.map(f32::from),
            foot: foot.map(f32::from),
        };
        let [first, last] = [0, 1].map(|end| whole.head[end] - whole.foot[end]);
        let crossing = first / (first - last);
        Some(whole.part([
            if first < 0.0 { crossing } else { 0.0 },
            if last < 0.0 { crossing } else { 1.0 },
        ]))
    }

    /// Water, if its own is flooded.
    fn shown_terrain(&self, top: &CellTop) -> u32 {
        let is_dry = self.scene.art.terrain(top.terrain).is_some_and(|own| !own.water);
        (top.elevation.depth > 0 && is_dry)
            .then(|| self.scene.flood_terrain())
            .flatten()
            .unwrap_or(top.terrain)
    }

    /// Of the ground on a top, seen from far away.
    fn colour_of(&self, slot: usize) -> Option<Rgb> {
        let tile = self.covers[slot]
            .tile
            .map(Rgba::straight)
            .map(|[red, green, blue, _]| Rgb([red, green, blue]));
        tile.or(self.scene.art.terrain(self.tops.tops[slot].terrain).map(|terrain| terrain.colour))
    }

    /// The picture that the walls of a top have, and its colour.
    pub(super) fn wall_look(&self, slot: usize) -> (ReliefSprite, Rgb) {
        let (top, colour) = (&self.tops.tops[slot], self.colour_of(slot).unwrap_or(BARE_GROUND));
        let is_built = self.covers[slot].has_blocks
            || self.scene.art.terrain(top.terrain).is_some_and(|terrain| terrain.crisp);
        let Some(cell) = self.scene.grid.lattice_to_cell(top.cell + self.tops.base) else {
            return (ReliefSprite::Masonry, colour);
        };
        let variant = if self.cutting.is_some() {
            0
        } else {
            (crate::grid::scramble(cell.x.into(), cell.y.into()) % 3) as u8
        };
        if is_built {
            (ReliefSprite::Masonry, colour.mixed(Rgb::WHITE, 0.12))
        } else {
            (ReliefSprite::Rock(variant), rock_under(colour))
        }
    }

    /// The picture repeats down the wall, once for each cell's height.
    fn push_face(
        &mut self,
        slot: usize,
        wall: Wall,
        sprite: ReliefSprite,
        [head, foot]: [Rgba; 2],
    ) {
        let repeats = self.tops.step / CELL_PIXELS as f32;
        let vertex = |end: usize, level: f32, colour| {
            self.tops.vertex(wall.ends[end], level, [end as f32, level * repeats], colour)
        };
        let outline = [
            vertex(0, wall.head[0], head),
            vertex(1, wall.head[1], head),
            vertex(1, wall.foot[1], foot),
            vertex(0, wall.foot[0], foot),
        ];
        let bands = (wall.foot[0].min(wall.foot[1]) * repeats) as u32
            ..(wall.head[0].max(wall.head[1]) * repeats).ceil() as u32;
        for band in bands.map(|band| band as f32) {
            let mut part =
                clipped(&clipped(&outline, |own| own.uv[1] - band), |own| band + 1.0 - own.uv[1]);
            part.iter_mut().for_each(|own| own.uv[1] = band + 1.0 - own.uv[1]);
            if part.iter().any(|own| own.at[1] > 0.0)
                && part.iter().any(|own| own.at[1] < self.extent[1])
            {
                facets_of(&part).for_each(|facet| {
                    self.push_facet(SpriteId::Relief(sprite), Stratum::Wall, slot, facet)
                });
            }
        }
    }

    fn push_lip(&mut self, slot: usize, wall: Wall, sprite: ReliefSprite, colour: Rgba) {
        let depth = LIP / self.tops.step;
        let vertex = |end: usize, down: f32| -> FacetVertex {
            let level = (wall.head[end] - down * depth).max(wall.foot[end]);
            self.tops.vertex(
                wall.ends[end],
                level,
                [end as f32, (wall.head[end] - level) / depth],
                colour,
            )
        };
        let facet = [vertex(0, 0.0), vertex(1, 0.0), vertex(1, 1.0), vertex(0, 1.0)];
        self.push_facet(SpriteId::Relief(sprite), Stratum::Wall, slot, facet);
    }

    pub(super) fn push_walls(&mut self, slot: usize) {
        let (tops, top) = (self.tops, &self.tops.tops[slot]);
        let is_bare = self.scene.art.terrain(top.terrain).is_none()
            || self.scene.map.layer(LayerId::TERRAIN).hidden;
        let ground = self.colour_of(slot);
        // A hill hides what is behind it, whatever it is painted with.
        if is_bare
            && top.corners != [0; CENTRE]
            && (ground.is_none() || !self.covers[slot].has_blocks)
        {
            self.push_over_top(
                SpriteId::White,
                Stratum::Ground,
                slot,
                [ground.unwrap_or(BARE_GROUND).into(); CENTRE + 1],
            );
        }
        // A hexagon's ground is cut out of a sprite, whose rim is soft and would leave a crack above a wall.
        let is_on_the_rim = || {
            tops.shape
                .edges()
                .any(|edge| tops.get(top.cell + edge.step).is_none_or(|other| other.terrain == 0))
        };
        if let Some(ground) = ground.filter(|_| {
            tops.shape.count() == 6
                && tops.step > 0.0
                && !is_bare
                && self.cutting.is_none()
                && is_on_the_rim()
        }) {
            self.push_over_top(SpriteId::White, Stratum::Ground, slot, [ground.into(); CENTRE + 1]);
        }
        if let Some(terrain) = self
            .scene
            .art
            .terrain(self.shown_terrain(top))
            .filter(|_| self.cutting == Some(Cutting::Plain) && !is_bare)
        {
            let sprite =
                terrain.ground(ArtView::of(self.scene.grid.projection), Variant::default());
            self.push_over_top(sprite, Stratum::Ground, slot, [terrain.tint; CENTRE + 1]);
        }
        for (edge, TopEdge { step, .. }) in
            tops.shape.edges().enumerate().filter(|_| tops.step > 0.0)
        {
            let [aside, forward] = tops.stepped([step.u as f32, step.v as f32]);
            let Some(mut wall) = self.wall(top, edge).filter(|_| forward > 0.0) else { continue };
            if self.covers[slot].has_blocks {
                let stacked = f32::from(top.corners.into_iter().min().unwrap_or(0));
                wall.foot = wall.foot.map(|level| level.max(stacked));
            }
            let light = (if aside < 0.0 {
                0.97
            } else if aside > 0.0 {
                0.62
            } else {
                0.8
            }) * (1.0 - self.fog_over(slot));
            let lit = |colour| [shaded(colour, light), shaded(colour, 0.74 * light)];
            let other =
                tops.slot(top.cell + step).filter(|&other| tops.tops[other].is_on_the_map());
            let is_wet = |slot: usize| {
                self.covers[slot].has_a_river || tops.tops[slot].elevation.top == Top::Water
            };
            let ((sprite, rock), falls) =
                (self.wall_look(slot), is_wet(slot) && other.is_some_and(is_wet));
            match (top.elevation.top, other) {
                (Top::Water, None) => {
                    let sea =
                        ground.filter(|_| top.elevation.depth == 0).unwrap_or(Rgb([52, 122, 168]));
                    self.push_face(
                        slot,
                        wall,
                        ReliefSprite::Plain,
                        [shaded(sea, light), shaded(sea, 0.5 * light)],
                    );
                    continue;
                }
                (Top::Water, Some(other)) if tops.tops[other].elevation.top == Top::Water => {
                    self.push_face(
                        slot,
                        wall,
                        ReliefSprite::Waterfall,
                        [shaded(Rgb::WHITE, light.sqrt()); 2],
                    );
                    continue;
                }
                _ => self.push_face(slot, wall, sprite, lit(rock)),
            }
            if let Some(ground) = ground
                .filter(|_| sprite != ReliefSprite::Masonry && top.elevation.top != Top::Water)
            {
                self.push_lip(slot, wall, ReliefSprite::Lip, shaded(ground, 0.9 * light));
            }
            if falls {
                self.push_face(
                    slot,
                    wall.part(WATERFALL),
                    ReliefSprite::Waterfall,
                    [shaded(Rgb::WHITE, light.sqrt()); 2],
                );
            }
        }
    }

    /// From 0 to 1. An export has one tone, so that its slopes share their tiles.
    fn stratum_tone(&self, level: u8) -> f32 {
        let own = || f32::from(crate::grid::scramble(5, u64::from(level / 3)) as u8) / 255.0;
        if self.cutting.is_some() { 0.5 } else { own() }
    }

    pub(super) fn push_rock(&mut self) {
        let tops = self.tops;
        for (slot, top) in tops.tops.iter().enumerate() {
            let Some(terrain) =
                self.scene.art.terrain(top.terrain).filter(|_| top.shows && top.steepness >= 0.5)
            else {
                continue;
            };
            // Snow clings longer than grass.
            let shelter = if terrain.colour.0.iter().all(|&share| share > 200) { 4.0 } else { 0.0 };
            let corners =
                std::array::from_fn::<_, CENTRE, _>(|corner| match corner < tops.shape.count() {
                    true => self.corner_look(top, corner).steepness - shelter,
                    false => 0.0,
                });
            let bareness = |steepness: f32| {
                ((steepness - BARE_SLOPES[0]) / (BARE_SLOPES[1] - BARE_SLOPES[0])).clamp(0.0, 0.92)
            };
            if corners.iter().any(|&steepness| steepness > BARE_SLOPES[0]) {
                let (shares, tones) =
                    (corners.map(bareness), top.corners.map(|level| self.stratum_tone(level)));
                let colours = std::array::from_fn(|at| {
                    let [share, tone] = [shares, tones].map(|all| {
                        all.get(at)
                            .copied()
                            .unwrap_or_else(|| tops.shape.mean(|corner| all[corner]))
                    });
                    Rgba::from(CRAGS[0].mixed(CRAGS[1], tone)).faded(share)
                });
                self.push_over_top(
                    SpriteId::Relief(ReliefSprite::Crag),
                    Stratum::Ground,
                    slot,
                    colours,
                );
            }
        }
    }

    /// White water, where a river runs down a steep slope.
    pub(super) fn push_rapids(&mut self, slot: usize) {
        let (tops, top) = (self.tops, &self.tops.tops[slot]);
        for TopEdge { step, ends: corners } in tops.shape.edges().filter(|_| !top.is_level()) {
            let Some(above) =
                tops.slot(top.cell + step).filter(|&other| self.covers[other].has_a_river)
            else {
                continue;
            };
            if tops.tops[above].elevation.level < top.elevation.level.saturating_add(2) {
                continue;
            }
            let [a, b] = corners.map(|corner| self.tops.corner(top, corner));
            let vertex = |across: usize, inward: f32| {
                let at = [0, 1].map(|axis| {
                    a[axis] + (b[axis] - a[axis]) * [0.34, 0.66][across]
                        - inward * [step.u, step.v][axis] as f32
                });
                tops.vertex(
                    at,
                    self.tops.level_at(top, at),
                    [across as f32, inward],
                    Rgba::WHITE.faded(1.0 - inward),
                )
            };
            let facet = [vertex(0, 0.0), vertex(1, 0.0), vertex(1, 0.7), vertex(0, 0.7)];
            self.push_facet(SpriteId::Relief(ReliefSprite::Waterfall), Stratum::Wall, slot, facet);
        }
    }
}
