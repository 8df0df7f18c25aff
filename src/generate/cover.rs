//! What a colour of a shaded map or a photograph shows: water, sand, grass, woods, rock or snow.

use crate::world::{Habitat, Level, Rgb};

/// A colour whose channels are nearer than this to each other is a grey.
const LEAST_CHROMA: f32 = 15.0;
/// Grey ground whose brightness changes by more than this from pixel to pixel is mountains.
const LEAST_ROUGHNESS: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cover {
    Water,
    Desert,
    Steppe,
    Grass,
    Woods,
    Tundra,
    Rock,
    Snow,
}

pub(super) fn brightness(colour: Rgb) -> f32 {
    let [red, green, blue] = colour.0.map(f32::from);
    0.3 * red + 0.6 * green + 0.1 * blue
}

fn chroma(Rgb([red, green, blue]): Rgb) -> f32 {
    f32::from(red.max(green).max(blue) - red.min(green).min(blue))
}

/// Colours of one sector have much the same hue. All greys are in one.
pub(super) fn hue_sector(colour: Rgb) -> [i8; 2] {
    let ([red, green, blue], chroma) = (colour.0.map(f32::from), chroma(colour));
    [green - red, green - blue]
        .map(|lead| if chroma < LEAST_CHROMA { 0 } else { (1.4 * lead / chroma).round() as i8 })
}

impl Cover {
    /// It goes by hue, which is the same however pale a map is printed.
    pub fn of(colour: Rgb, roughness: f32) -> Self {
        let ([red, green, blue], chroma, brightness) =
            (colour.0.map(f32::from), chroma(colour), brightness(colour));
        match (green - red) / chroma.max(1.0) {
            _ if blue >= green && blue - red > 0.2 * blue => Self::Water,
            _ if brightness > 222.0 && blue >= green - 2.0 || brightness > 246.0 => Self::Snow,
            _ if chroma < LEAST_CHROMA || blue > green => {
                if roughness > LEAST_ROUGHNESS || brightness < 140.0 {
                    Self::Rock
                } else {
                    Self::Tundra
                }
            }
            ..-0.14 => Self::Desert,
            ..0.09 => Self::Steppe,
            ..0.55 => Self::Grass,
            _ => Self::Woods,
        }
    }

    /// Where such ground is found.
    pub fn habitat(self) -> Habitat {
        let (level, warmth, moisture) = match self {
            Self::Water => (Level::Ocean, 50, 50),
            Self::Desert => (Level::Lowland, 80, 10),
            Self::Steppe => (Level::Lowland, 56, 34),
            Self::Grass => (Level::Lowland, 58, 52),
            Self::Woods => (Level::Lowland, 44, 66),
            Self::Tundra => (Level::Lowland, 20, 46),
            Self::Rock => (Level::Peaks, 50, 50),
            Self::Snow => (Level::Lowland, 0, 50),
        };
        Habitat { level, warmth, moisture }
    }
}
