//! A picture's main colours, and the terrain that each stands for.

use std::collections::BTreeMap;

use image::RgbaImage;

use super::climate::TerrainTable;
use super::cover::{Cover, brightness, hue_sector};
use crate::world::{Catalog, Code, Habitat, Level, Rgb};

/// A picture with no more colours than this was drawn as a key, and each is kept exactly.
const MAX_EXACT: usize = 24;

/// In any other picture, a colour with a smaller share than this is not a main one.
const LEAST_SHARE: f32 = 0.001;
/// Where brightness changes by more than this from one pixel to the next, two colours meet and mix.
const EDGE: f32 = 20.0;
/// A colour that is nearer than this squared distance to a terrain's is meant to be that terrain.
const SAME: f32 = 8.0 * 8.0;
/// The brightest water is taken for shallows, up to this share of all water.
const SHALLOWS: f32 = 0.15;

const MAX_PIXELS_READ: usize = 1 << 20;

/// Lightness, red against green, and yellow against blue. Lightness counts least, as shading and
/// relief change it without changing what the ground is.
#[derive(Clone, Copy)]
struct Tone([f32; 3]);

impl Tone {
    fn of(colour: Rgb) -> Self {
        let [red, green, blue] = colour.0.map(f32::from);
        Self([0.6 * brightness(colour), red - green, 0.8 * (red.midpoint(green) - blue)])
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
    /// What it seems to show, unless the picture is a key.
    cover: Option<Cover>,
}

/// Shows `visit` a sample of the opaque pixels, by column and row.
fn sample(picture: &RgbaImage, mut visit: impl FnMut(u32, u32, Rgb)) {
    // An odd step, so that it does not keep landing on the same few columns.
    let (step, width) = ((picture.pixels().len() / MAX_PIXELS_READ) | 1, picture.width() as usize);
    for index in (0..picture.pixels().len()).step_by(step) {
        let (x, y) = ((index % width) as u32, (index / width) as u32);
        if let Some(colour) = colour_of(picture.get_pixel(x, y)) {
            visit(x, y, colour);
        }
    }
}

/// How many pixels have each colour. `None` if there are too many colours for a key.
pub(super) fn colours_of_a_key(picture: &RgbaImage) -> Option<BTreeMap<Rgb, f32>> {
    let mut counts = BTreeMap::<Rgb, f32>::new();
    sample(picture, |_, _, colour| {
        if counts.len() <= MAX_EXACT {
            *counts.entry(colour).or_default() += 1.0;
        }
    });
    (counts.len() <= MAX_EXACT).then_some(counts)
}

/// The mean colour of each group of pixels that are alike in cover, hue and brightness, with its weight.
fn groups(picture: &RgbaImage) -> Vec<(Rgb, f32, Option<Cover>)> {
    let mut sums = BTreeMap::<_, ([f64; 3], f64)>::new();
    sample(picture, |x, y, colour| {
        let beside =
            [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)].into_iter();
        let beside = beside.filter_map(|(x, y)| colour_of(picture.get_pixel_checked(x, y)?));
        let changes = beside.map(|other| (brightness(other) - brightness(colour)).abs());
        let (total, greatest) = changes
            .fold((0.0, 0.0), |(total, greatest), own: f32| (total + own, own.max(greatest)));
        let cover = Cover::of(colour, total / 4.0);
        let band = brightness(colour) as u8 / if cover == Cover::Water { 12 } else { 32 };
        let (sum, weight) = sums.entry((cover, hue_sector(colour), band)).or_default();
        let own = if greatest > EDGE { 0.02 } else { 1.0 };
        sum.iter_mut().zip(colour.0).for_each(|(sum, channel)| *sum += own * f64::from(channel));
        *weight += own;
    });
    let means = sums.into_iter().map(|((cover, ..), (sum, weight))| {
        (Rgb(sum.map(|sum| (sum / weight).round() as u8)), weight as f32, Some(cover))
    });
    means.collect()
}

/// The commonest first. Empty if the picture is wholly transparent.
pub fn main_colours(picture: &RgbaImage) -> Vec<MainColour> {
    let exact = colours_of_a_key(picture).map(|counts| {
        Vec::from_iter(counts.into_iter().map(|(colour, count)| (colour, count, None)))
    });
    let mut groups = exact.unwrap_or_else(|| groups(picture));
    groups.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (total, mut main) = (groups.iter().map(|own| own.1).sum::<f32>(), Vec::<MainColour>::new());
    for (colour, weight, cover) in groups {
        let is_main = cover.is_none() || main.len() < 2 || weight / total >= LEAST_SHARE;
        if is_main && main.len() < MAX_EXACT && main.iter().all(|own| own.colour != colour) {
            main.push(MainColour { colour, share: weight / total, cover });
        }
    }
    main
}

/// Colours and their terrains. A pixel gets the terrain of the nearest colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend(Vec<(Rgb, Code)>);

impl Legend {
    pub fn new(entries: Vec<(Rgb, Code)>) -> Result<Self, &'static str> {
        if entries.is_empty() { Err("it has no colours") } else { Ok(Self(entries)) }
    }

    /// Gives each colour of a key the terrain that looks most like it, and any other the terrain for what it shows.
    pub fn guess(colours: &[MainColour], catalog: &Catalog) -> Self {
        // Floors and walls are in a picture only if it has their very colour, or there is nothing else.
        let is_all_built = catalog.terrains.iter().all(|kind| kind.crisp);
        let natural =
            Vec::from_iter(catalog.terrains.iter().filter(|kind| is_all_built || !kind.crisp));
        let table = catalog
            .terrains
            .iter()
            .any(|kind| kind.habitat.is_some())
            .then(|| TerrainTable::new(catalog));
        let water = |least: f32| {
            let own = colours
                .iter()
                .filter(|own| own.cover == Some(Cover::Water) && brightness(own.colour) >= least);
            own.map(|own| own.share).sum::<f32>()
        };
        let entries = colours.iter().map(|main| {
            let exact = catalog.terrains.iter().find(|kind| kind.colour == main.colour);
            let nearest =
                Tone::of(main.colour).nearest(natural.iter().map(|kind| Tone::of(kind.colour)));
            let shown = main
                .cover
                .zip(table.as_ref())
                .filter(|_| nearest.is_none_or(|(_, distance)| distance > SAME));
            let shown = shown.map(|(cover, table)| {
                let Habitat { level, warmth, moisture } = cover.habitat();
                let is_shallow = cover == Cover::Water
                    && water(brightness(main.colour)) <= SHALLOWS * water(0.0);
                table.get(
                    if is_shallow { Level::Shallows } else { level },
                    warmth.into(),
                    moisture.into(),
                )
            });
            let code = exact
                .map(|kind| kind.code)
                .or(shown)
                .or(nearest.map(|(index, _)| natural[index].code));
            (main.colour, code.unwrap_or_default())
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
