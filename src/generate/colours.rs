//! A picture's main colours, and the terrain that each stands for.

use std::collections::BTreeMap;

use image::RgbaImage;

use crate::world::{Catalog, Code, Rgb};

/// A picture with no more colours than this was drawn as a key, and each is kept exactly.
const MAX_EXACT: usize = 24;

const MAX_CLUSTERS: usize = 12;

/// A picture with this many main colours is taken for a shaded map or a photograph.
const LEAST_SHADED: usize = 8;

/// Clusters nearer than this squared distance would look like one colour.
const DISTINCT: f32 = 14.0 * 14.0;

const MAX_PIXELS_READ: usize = 1 << 20;

/// Lightness, red against green, and yellow against blue. Lightness counts least, as shading and
/// relief change it without changing what the ground is.
#[derive(Clone, Copy)]
struct Tone([f32; 3]);

impl Tone {
    fn of(colour: Rgb) -> Self {
        let [red, green, blue] = colour.0.map(f32::from);
        Self([
            0.6 * (0.3 * red + 0.6 * green + 0.1 * blue),
            red - green,
            0.8 * (red.midpoint(green) - blue),
        ])
    }

    /// How dark and how colourful some tones are, on average.
    fn strength(tones: impl ExactSizeIterator<Item = Self>) -> [f32; 2] {
        let (white, count) = (Self::of(Rgb::WHITE).0[0], tones.len() as f32);
        tones.fold([f32::EPSILON; 2], |[dark, colourful], Self([light, red, yellow])| {
            [dark + (white - light) / count, colourful + red.hypot(yellow) / count]
        })
    }

    fn strengthened(self, [darker, more_colourful]: [f32; 2]) -> Self {
        let (white, Self([light, red, yellow])) = (Self::of(Rgb::WHITE).0[0], self);
        Self([white - (white - light) * darker, red * more_colourful, yellow * more_colourful])
    }

    fn distance(self, other: Self) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| (a - b) * (a - b)).sum()
    }

    /// The index of the nearest of `tones`, and its squared distance.
    fn nearest(self, tones: impl Iterator<Item = Self>) -> Option<(usize, f32)> {
        tones.map(|tone| self.distance(tone)).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// `None` for a pixel that is mostly transparent.
pub(super) fn colour_of(pixel: &image::Rgba<u8>) -> Option<Rgb> {
    let [rgb @ .., alpha] = pixel.0;
    (alpha >= 128).then_some(Rgb(rgb))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MainColour {
    pub colour: Rgb,
    /// Of the picture's opaque pixels.
    pub share: f32,
}

/// The commonest first. Empty if the picture is wholly transparent.
pub fn main_colours(picture: &RgbaImage) -> Vec<MainColour> {
    // An odd step, so that it does not keep landing on the same few columns.
    let step = (picture.pixels().len() / MAX_PIXELS_READ) | 1;
    let mut counts = BTreeMap::<Rgb, f32>::new();
    for colour in picture.pixels().step_by(step).filter_map(colour_of) {
        *counts.entry(colour).or_default() += 1.0;
    }
    let counts: Vec<_> = counts.into_iter().collect();
    let groups = if counts.len() <= MAX_EXACT { counts } else { clusters(&coarsened(&counts)) };
    let total: f32 = groups.iter().map(|(_, count)| count).sum();
    let mut main: Vec<_> = groups
        .into_iter()
        .map(|(colour, count)| MainColour { colour, share: count / total })
        .collect();
    main.sort_by(|a, b| b.share.total_cmp(&a.share));
    main
}

/// The mean colour and the total count of each group, in the order of the groups' keys.
fn means<K: Ord>(counts: &[(Rgb, f32)], group: impl Fn(Rgb) -> K) -> Vec<(Rgb, f32)> {
    let mut sums = BTreeMap::<K, ([f64; 3], f64)>::new();
    for &(colour, count) in counts {
        let (sum, total) = sums.entry(group(colour)).or_default();
        sum.iter_mut()
            .zip(colour.0)
            .for_each(|(sum, channel)| *sum += f64::from(channel) * f64::from(count));
        *total += f64::from(count);
    }
    sums.into_values()
        .map(|(sum, total)| (Rgb(sum.map(|sum| (sum / total).round() as u8)), total as f32))
        .collect()
}

fn coarsened(counts: &[(Rgb, f32)]) -> Vec<(Rgb, f32)> {
    means(counts, |colour| colour.0.map(|channel| channel >> 3))
}

/// k-means, started from colours that are both common and far from those already taken.
fn clusters(counts: &[(Rgb, f32)]) -> Vec<(Rgb, f32)> {
    let nearest = |colour, centres: &[(Rgb, f32)]| {
        Tone::of(colour).nearest(centres.iter().map(|centre| Tone::of(centre.0)))
    };
    let mut centres = Vec::new();
    while centres.len() < MAX_CLUSTERS {
        let candidates = counts.iter().filter_map(|&(colour, count)| {
            let distance = nearest(colour, &centres).map_or(DISTINCT, |(_, distance)| distance);
            // The root keeps one vast ocean from taking every cluster.
            (distance >= DISTINCT).then(|| (colour, distance * count.sqrt()))
        });
        let Some(best) = candidates.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        centres.push(best);
    }
    for _ in 0..8 {
        centres = means(counts, |colour| nearest(colour, &centres).map(|(index, _)| index));
    }
    centres
}

/// Colours and their terrains. A pixel gets the terrain of the nearest colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend(Vec<(Rgb, Code)>);

impl Legend {
    pub fn new(entries: Vec<(Rgb, Code)>) -> Result<Self, &'static str> {
        if entries.is_empty() { Err("it has no colours") } else { Ok(Self(entries)) }
    }

    /// Gives each colour the terrain that looks most like it.
    pub fn guess(colours: &[MainColour], catalog: &Catalog) -> Self {
        // Floors and walls are in a picture only if it has their very colour, or there is nothing else.
        let is_all_built = catalog.terrains.iter().all(|kind| kind.crisp);
        let natural =
            Vec::from_iter(catalog.terrains.iter().filter(|kind| is_all_built || !kind.crisp));
        let terrains: Vec<_> = natural.iter().map(|kind| Tone::of(kind.colour)).collect();
        let tones = colours.iter().map(|main| Tone::of(main.colour));
        // Printed maps are paler than game art. A few flat colours are a key, and meant as they are.
        let gain = if colours.len() >= LEAST_SHADED {
            let [wanted, found] =
                [Tone::strength(terrains.iter().copied()), Tone::strength(tones.clone())];
            [0, 1].map(|part| (wanted[part] / found[part]).clamp(1.0, 2.5))
        } else {
            [1.0; 2]
        };
        let entries = colours.iter().zip(tones).map(|(main, tone)| {
            let exact = catalog.terrains.iter().find(|kind| kind.colour == main.colour);
            let nearest = tone.strengthened(gain).nearest(terrains.iter().copied());
            let kind = exact.or(nearest.map(|(index, _)| natural[index]));
            (main.colour, kind.map_or(Code::NONE, |kind| kind.code))
        });
        Self(entries.collect())
    }

    pub fn entries(&self) -> &[(Rgb, Code)] {
        &self.0
    }

    pub fn entries_mut(&mut self) -> &mut [(Rgb, Code)] {
        &mut self.0
    }

    pub fn terrain_for(&self, colour: Rgb) -> Code {
        let nearest = Tone::of(colour).nearest(self.0.iter().map(|(colour, _)| Tone::of(*colour)));
        nearest.map_or(Code::NONE, |(index, _)| self.0[index].1)
    }
}
