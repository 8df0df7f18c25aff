//! Telling from the rims of a sheet's tiles which auto-tile layout it has, and the label of each tile.
//!
//! The colours round all the rims fall into two groups, one for each terrain. That gives each tile a label. The
//! layout is the one whose shapes those labels cover, with the fewest that it cannot have.

use std::collections::{BTreeMap, BTreeSet};

use image::RgbaImage;
use rayon::prelude::*;
use strum::VariantArray;

use super::diamond_offset;
use super::hexagon_sheets::HexagonSheet;
use super::rim_reading::{Reading, complete_corners};
use super::rims::{BANDS, CutSheet, Patch, Rim};
use super::terrain_colours::{LEAST_CONTRAST, groups, name_for, terrain_like};
use crate::auto_tile::SheetLayout;
use crate::grid::CellShape;
use crate::world::{
    AutoTileSet, AutoTileTarget, AutoTileTerrain, AutoTileUsage, Matching, Slicing, unused_name,
};

/// A sheet with more tiles is too varied to be one set.
const MAX_TILES: u32 = 1024;
const LEAST_SIDE: u32 = 8;
const MAX_GROUPS: usize = 5;
const MAX_SETS: usize = 8;
/// Unless a layout is asked for, at least this share of the tiles that are not blank must fit it.
const LEAST_SHARE: f32 = 0.7;

#[derive(Clone, Debug, PartialEq)]
pub struct AutoTileGuess {
    pub layout: SheetLayout,
    pub slicing: Slicing,
    pub shape: CellShape,
    /// How many pixels of a tile lie below its diamond.
    pub overhang: u32,
    /// An A2 sheet has one for each block, numbered as [`ImageSource::A2`] reads it.
    pub sets: Vec<AutoTileSet>,
    /// The higher is the better of two guesses.
    score: f32,
    evidence: Evidence,
}

/// What speaks for a guess. Each share runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Evidence {
    /// Of the tiles that fit it.
    share: f32,
    /// Lower, the more tiles there are of each shape.
    variety: f32,
    /// How far their colours are from those of the terrains.
    doubt: f32,
    /// How many of the layout's shapes it lacks.
    missing: usize,
}

impl Evidence {
    /// Any sheet of many tiles has some that happen to fit, so many tiles for each shape must fit very well.
    fn is_of_one_set(&self) -> bool {
        let is_flawless =
            self.missing == 0 && self.share >= 0.95 && self.doubt < 0.15 && self.variety >= 0.35;
        is_flawless
            || self.share >= LEAST_SHARE
                && self.share.sqrt() * self.variety * (1.0 - self.doubt) >= 0.62
    }

    fn is_of_one_of_several(&self) -> bool {
        self.missing <= 2 && self.variety * (1.0 - self.doubt) >= 0.8
    }
}

impl<'a> CutSheet<'a> {
    /// Looks at whether its tiles are diamonds.
    pub fn new(picture: &'a RgbaImage, slicing: Slicing) -> Self {
        let squares = Self { picture, slicing, shape: CellShape::Square, overhang: 0 };
        // Those with clear backgrounds do not fill their diamonds, but have nothing under them either.
        let is_clear_below = || {
            let ([width, height], [columns, rows]) =
                (slicing.tile.map(|side| side as f32), squares.counts());
            let points = [0.02, 0.1, 0.2, 0.3, 0.36].into_iter().flat_map(|aside| {
                [[aside, 0.02], [1.0 - aside, 0.02], [aside / 2.0, 0.12], [1.0 - aside / 2.0, 0.12]]
            });
            let is_clear = |tile| {
                points
                    .clone()
                    .all(|[x, up]| squares.pixel(tile, [x * width, height - up * width])[3] < 128.0)
            };
            slicing.tile[0] != slicing.tile[1]
                && 2.0 * height >= width
                && (0..(columns * rows).min(MAX_TILES)).all(is_clear)
        };
        match diamond_offset(picture, slicing).or_else(|| is_clear_below().then_some(0)) {
            Some(overhang) => Self { shape: CellShape::Diamond, overhang, ..squares },
            None => squares,
        }
    }

    pub(super) fn guess_of(
        &self,
        layout: SheetLayout,
        sets: Vec<AutoTileSet>,
        score: f32,
    ) -> AutoTileGuess {
        AutoTileGuess {
            layout,
            slicing: self.slicing,
            shape: self.shape,
            overhang: self.overhang,
            sets,
            score,
            evidence: Evidence::default(),
        }
    }

    /// `terrains` are the background and then the other.
    fn fit(
        &self,
        all: &[Reading],
        terrains: [Patch; 2],
        matching: Matching,
    ) -> Option<AutoTileGuess> {
        let mut fitting = Vec::from_iter(all.iter().copied().filter(|own| own.fits(matching)));
        // A tile of some third terrain is much further from the two than most are. It is kept only for
        // a shape that has no other.
        let mut doubts = Vec::from_iter(fitting.iter().map(|own| own.doubt(matching)));
        doubts.sort_unstable_by(f32::total_cmp);
        let limit = 0.2 + 3.0 * doubts.get(doubts.len() / 3)?;
        let is_usual = |own: &Reading| {
            matching.slots().all(|slot| own.doubts[slot] < 1.5 * limit)
                && own.doubt(matching) < limit
        };
        let usual = BTreeSet::from_iter(
            fitting.iter().filter(|own| is_usual(own)).map(|own| own.label(matching)),
        );
        fitting.retain(|own| is_usual(own) || !usual.contains(&own.label(matching)));
        if matching == Matching::Corner {
            complete_corners(&mut fitting);
        }
        let shapes = BTreeSet::from_iter(
            fitting.iter().map(|own| own.label(matching)).filter(|label| *label != [0; 8]),
        );
        // Only a path or a blob has an edge of one terrain between two corners of the other.
        let with_necks = fitting
            .iter()
            .filter(|own| own.edges().any(|(edge, [a, b])| a == b && edge != a))
            .count();
        let in_blobs =
            BTreeSet::from_iter(fitting.iter().map(|own| own.label(Matching::Mixed))).len();
        let with = |count: usize| {
            shapes
                .iter()
                .filter(|label| label.iter().filter(|&&bit| bit == 1).count() == count)
                .count()
        };
        let (layout, needed) = match matching {
            Matching::Corner if 4 * with_necks > fitting.len() => return None,
            Matching::Corner if shapes.len() >= 14 => (SheetLayout::Corners, 15),
            Matching::Corner if with(1) == 4 && with(2) >= 4 => (SheetLayout::Block, 15),
            Matching::Edge if with_necks >= 5 && shapes.len() >= 11 && in_blobs < 28 => {
                (SheetLayout::Edges, 15)
            }
            Matching::Mixed if with_necks >= 12 && shapes.len() >= 28 => (SheetLayout::Blob, 46),
            _ => return None,
        };
        let share = fitting.len() as f32 / all.len() as f32;
        let borders = fitting
            .iter()
            .filter(|own| {
                matching
                    .slots()
                    .any(|slot| own.bits[slot] != own.bits[matching.slots().next().unwrap_or(0)])
            })
            .count();
        // A sheet that is cut too finely has each shape many times over.
        let variety = (shapes.len() as f32 / borders.max(1) as f32).min(1.0).sqrt();
        let doubt =
            fitting.iter().map(|own| own.doubt(matching)).sum::<f32>() / fitting.len() as f32;
        let score = shapes.len() as f32 / needed as f32
            * share.sqrt()
            * variety
            * (1.0 - doubt).sqrt()
            * (1.0
                - 0.5 * f32::from(matching == Matching::Corner) * with_necks as f32
                    / all.len() as f32);
        let evidence = Evidence {
            share,
            variety,
            doubt,
            missing: usize::saturating_sub(needed, shapes.len()),
        };
        let sets = vec![self.set_of(&fitting, terrains, matching)];
        Some(AutoTileGuess { evidence, ..self.guess_of(layout, sets, score) })
    }

    fn set_of(
        &self,
        tiles: &[Reading],
        [background, other]: [Patch; 2],
        matching: Matching,
    ) -> AutoTileSet {
        // With no tile of its own, the background of a blob or a path cannot be painted.
        let is_plain = |own: &Reading| own.bits[8] == 0 && own.label(matching) == [0; 8];
        let has_background =
            !background.is_clear() && (matching == Matching::Corner || tiles.iter().any(is_plain));
        let is_a_path = !has_background && matching == Matching::Edge;
        let name = match name_for(other.colour()) {
            name if !is_a_path => name,
            "Water" => "River",
            _ => "Path",
        };
        let mut terrains = Vec::from_iter(
            has_background.then(|| terrain_like(background, name_for(background.colour()).into())),
        );
        terrains.push(terrain_like(
            other,
            unused_name(name, |name| terrains.iter().any(|own| own.name == name)),
        ));
        let (first, mut labels) = (terrains.len() as u8 - 1, BTreeMap::new());
        for own in tiles {
            match (own.label(matching), terrains.last_mut()) {
                ([0, 0, 0, 0, 0, 0, 0, 0], Some(other))
                    if own.bits[8] == 1 && matching != Matching::Corner =>
                {
                    other.lone_tiles.push(own.tile)
                }
                ([0, 0, 0, 0, 0, 0, 0, 0], _) if first == 0 => {}
                (label, _) => {
                    _ = labels.insert(
                        own.tile,
                        std::array::from_fn(|slot| {
                            if matching.uses(slot) { first + label[slot] } else { 0 }
                        }),
                    )
                }
            }
        }
        let usage = AutoTileUsage {
            target: if is_a_path { AutoTileTarget::Routes } else { AutoTileTarget::Terrain },
            background: if matching == Matching::Corner { 0 } else { first },
            ..AutoTileUsage::new(self.shape)
        };
        let name = Vec::from_iter(terrains.iter().map(|own| own.name.as_str())).join(" and ");
        let mut set = AutoTileSet {
            name,
            matching,
            terrains,
            labels,
            usage: Some(usage),
            ..AutoTileSet::default()
        };
        for number in 1..=first + 1 {
            set.icon = set.plain_tile(number);
            set.terrains[usize::from(number) - 1].icon = set.icon;
        }
        set
    }

    /// The rims of those that are not blank.
    fn rims(&self, tiles: &[u32], band: [f32; 2], is_uneven: bool) -> Vec<(u32, Rim)> {
        let rim = if is_uneven { Self::uneven_rim } else { Self::rim };
        let rims = tiles.iter().map(|&tile| (tile, rim(self, tile, band)));
        rims.filter(|(_, rim)| rim.iter().any(|patch| patch.0[3] > 20.0)).collect()
    }

    /// For some of its tiles, or with `None` for all. Without `layout`, any is tried.
    pub fn guess(
        &self,
        tiles: Option<&[u32]>,
        layout: Option<SheetLayout>,
    ) -> Option<AutoTileGuess> {
        let [columns, rows] = self.counts();
        let all = Vec::from_iter(
            0..columns.checked_mul(rows).filter(|&count| count <= MAX_TILES).unwrap_or(0),
        );
        let may_be_a2 =
            tiles.is_none() && !all.is_empty() && layout.is_none_or(|own| own == SheetLayout::A2);
        let a2 = may_be_a2.then(|| self.guess_a2(layout.is_some())).flatten();
        if a2.is_some() || layout == Some(SheetLayout::A2) {
            return a2;
        }
        if layout.is_some() || tiles.is_some() {
            return self.best_fit(tiles.unwrap_or(&all), layout, |_| true);
        }
        let one = self.best_fit(&all, None, Evidence::is_of_one_set);
        let is_whole =
            one.as_ref().is_some_and(|own| own.evidence.share > 0.9 && own.evidence.doubt < 0.05);
        (!is_whole).then(|| self.several_sets(all)).flatten().or(one)
    }

    /// For a sheet that has a set for each of several pairs of terrains.
    fn several_sets(&self, mut tiles: Vec<u32>) -> Option<AutoTileGuess> {
        let mut all = self.best_fit(&tiles, None, Evidence::is_of_one_of_several)?;
        let mut unexplained = 1.0 - all.evidence.share;
        while let Some(last) = all.sets.last().filter(|_| all.sets.len() < MAX_SETS) {
            let is_lone =
                |tile: &u32| last.terrains.iter().any(|own| own.lone_tiles.contains(tile));
            tiles.retain(|tile| !last.labels.contains_key(tile) && !is_lone(tile));
            let Some(mut next) = self.best_fit(&tiles, None, Evidence::is_of_one_of_several) else {
                break;
            };
            unexplained *= 1.0 - next.evidence.share;
            all.score += next.score;
            let mut set = next.sets.pop()?;
            name_like_earlier_ones(&mut set, &all.sets);
            all.sets.push(set);
        }
        (all.sets.len() > 1 && 1.0 - unexplained >= LEAST_SHARE).then_some(all)
    }

    fn best_fit(
        &self,
        tiles: &[u32],
        layout: Option<SheetLayout>,
        suffices: impl Fn(&Evidence) -> bool,
    ) -> Option<AutoTileGuess> {
        let ways =
            [false, true].into_iter().take(1 + usize::from(self.shape == CellShape::Diamond));
        let matchings = Matching::VARIANTS
            .iter()
            .filter(|&&own| layout.is_none_or(|layout| layout.matching() == own));
        // Either terrain of a whole set of corners could be the background. It is the water, or the darker.
        let height = |patch: Patch| {
            (
                !patch.is_clear(),
                name_for(patch.colour()) != "Water",
                patch.0[..3].iter().sum::<f32>() as u32,
            )
        };
        let mut guesses = Vec::new();
        for (band, is_uneven) in ways.flat_map(|is_uneven| BANDS.map(|band| (band, is_uneven))) {
            let rims = self.rims(tiles, band, is_uneven);
            let patches = Vec::from_iter(rims.iter().flat_map(|(_, rim)| &rim[..8]).copied());
            // Among other art, the two terrains are two groups of several.
            let pairs = (2..=MAX_GROUPS).map(|count| groups(&patches, count)).flat_map(|all| {
                Vec::from_iter(all.iter().flat_map(|&a| all.iter().map(move |&b| [a, b])))
            });
            for [a, b] in pairs {
                if a.distance(b) <= LEAST_CONTRAST || b.is_clear() || is_uneven && a.is_clear() {
                    continue;
                }
                let readings =
                    Vec::from_iter(rims.iter().map(|(tile, rim)| Reading::new(*tile, rim, [a, b])));
                let bonus = if height(a) < height(b) { 1.02 } else { 1.0 };
                let fits =
                    matchings.clone().filter_map(|&matching| self.fit(&readings, [a, b], matching));
                guesses.extend(
                    fits.filter(|own| suffices(&own.evidence))
                        .map(|own| AutoTileGuess { score: own.score * bonus, ..own }),
                );
            }
        }
        guesses.into_iter().max_by(|a, b| a.score.total_cmp(&b.score))
    }
}

/// A terrain that has the colour of an earlier set's is that one. Any other gets a name of its own.
pub fn name_like_earlier_ones(set: &mut AutoTileSet, earlier: &[AutoTileSet]) {
    let mut known = Vec::from_iter(earlier.iter().flat_map(|set| &set.terrains).cloned());
    for terrain in &mut set.terrains {
        let is_alike = |own: &&AutoTileTerrain| {
            own.colour.0.into_iter().zip(terrain.colour.0).all(|(a, b)| a.abs_diff(b) < 16)
        };
        terrain.name = match known.iter().find(is_alike) {
            Some(same) => same.name.clone(),
            None => unused_name(&terrain.name, |name| known.iter().any(|own| own.name == name)),
        };
        known.push(terrain.clone());
    }
    set.name = Vec::from_iter(set.terrains.iter().map(|own| own.name.as_str())).join(" and ");
}

impl AutoTileGuess {
    /// For a sheet that was painted over one of the templates for hexagons.
    pub fn of_hexagons(picture: &RgbaImage, layout: Option<SheetLayout>) -> Option<Self> {
        let (sheet, slicing, set) = HexagonSheet::recognise(picture, layout)?;
        let cut = CutSheet { picture, slicing, shape: CellShape::Hexagon(sheet.top), overhang: 0 };
        Some(cut.guess_of(sheet.layout, vec![set], 1.0))
    }

    /// Tries `likely` and every other way of cutting the sheet evenly, as such tiles show no edges to go by.
    pub fn of(picture: &RgbaImage, likely: Slicing, layout: Option<SheetLayout>) -> Option<Self> {
        let (width, height) = picture.dimensions();
        let sides = (2..=16)
            .filter(|columns| width.is_multiple_of(*columns))
            .map(|columns| width / columns)
            .filter(|&side| side >= LEAST_SIDE);
        let tiles = sides.flat_map(|side| {
            [side, side / 2, side * 3 / 4, side * 3 / 2, 2 * side].map(|tall| [side, tall])
        });
        let even = tiles
            .filter(|[side, tall]| {
                height.is_multiple_of(*tall)
                    && (6..=400).contains(&(width / side * (height / tall)))
            })
            .map(Slicing::plain);
        let slicings =
            Vec::from_iter(std::iter::once(likely).chain(even.filter(|own| *own != likely)));
        let guesses = slicings.into_par_iter().filter_map(|slicing| {
            let sheet = CutSheet::new(picture, slicing);
            (slicing == likely
                || sheet.shape == CellShape::Diamond
                || slicing.tile[0] == slicing.tile[1])
                .then(|| sheet.guess(None, layout))?
        });
        guesses.max_by(|a, b| a.score.total_cmp(&b.score))
    }
}
