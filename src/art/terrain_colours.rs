//! Sorting the colours of a sheet into terrains, and naming those.

use super::rims::Patch;
use crate::world::{AutoTileTerrain, Colour, Rgb};

/// Two terrains differ by at least this much.
pub(super) const LEAST_CONTRAST: f32 = 22.0;

/// A word for a terrain of this colour.
pub(super) fn name_for(Rgb(colour): Rgb) -> &'static str {
    let [red, green, blue] = colour.map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    match () {
        () if least > 215 => "Snow",
        () if 7 * (most - least) < most || most < 16 => "Stone",
        () if blue > red && 5 * blue > 4 * green => "Water",
        () if 10 * green >= 11 * red || green >= red && most <= 175 => "Grass",
        () if 2 * green < red && red > 170 => "Red ground",
        () if most > 175 => "Sand",
        () => "Dirt",
    }
}

pub(super) fn terrain_like(patch: Patch, name: String) -> AutoTileTerrain {
    let Rgb([red, green, blue]) = patch.colour();
    AutoTileTerrain::new(name, Colour([red, green, blue, 255]))
}

/// The middles of so many groups of like colours.
pub(super) fn groups(patches: &[Patch], count: usize) -> Vec<Patch> {
    let nearest = |centres: &[Patch], patch: Patch| {
        centres
            .iter()
            .map(|centre| centre.distance(patch))
            .zip(0..)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or((0.0, 0))
    };
    let mut centres = Vec::from_iter(Patch::mean(patches.iter().copied()));
    while !centres.is_empty() && centres.len() < count {
        // Far from the others, but not the very furthest, which may be a speck.
        let mut by_distance =
            Vec::from_iter(patches.iter().map(|&patch| (nearest(&centres, patch).0, patch)));
        by_distance.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        centres.push(by_distance[patches.len() / 16].1);
        for _ in 0..6 {
            let owners = Vec::from_iter(patches.iter().map(|&patch| nearest(&centres, patch).1));
            for (index, centre) in centres.iter_mut().enumerate() {
                *centre = Patch::mean(
                    patches
                        .iter()
                        .zip(&owners)
                        .filter(|(_, owner)| **owner == index)
                        .map(|(patch, _)| *patch),
                )
                .unwrap_or(*centre);
            }
        }
    }
    centres
}
