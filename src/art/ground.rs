//! The flat tiles of one terrain.

use super::ArtView;
use super::blend::Fringe;
use super::builtin::Drawing;
use super::own_picture::OwnPicture;
use super::variation::{Field, grain};
use super::{Density, Pixels, Rgba, Variant, svg};

pub(super) enum GroundSource {
    Drawings(Vec<Drawing>),
    /// With the view that it was drawn for.
    Picture(OwnPicture, ArtView),
}

pub(super) struct Ground {
    pub source: GroundSource,
    pub water: bool,
    /// A built floor.
    pub crisp: bool,
    /// Drawn without colour, to be tinted.
    pub grey: bool,
}

impl Ground {
    pub fn is_drawn(&self) -> bool {
        matches!(self.source, GroundSource::Drawings(_))
    }

    /// A designer's picture is shown as it is.
    pub fn has_patches(&self) -> bool {
        self.is_drawn() && !self.crisp
    }

    pub fn texture_count(&self) -> u8 {
        match &self.source {
            GroundSource::Drawings(drawings) => drawings.len() as u8,
            GroundSource::Picture(..) => 1,
        }
    }

    pub fn fringe(&self) -> Fringe {
        match self.source {
            _ if self.water => Fringe::Soft,
            GroundSource::Drawings(_) => Fringe::Tufted,
            GroundSource::Picture(..) => Fringe::Ragged,
        }
    }

    pub fn texture(&self, number: u8, density: Density) -> Pixels {
        let side = density.tile_side();
        let mut pixels = match &self.source {
            GroundSource::Drawings(drawings) => {
                svg::square(drawings[usize::from(number)].text(), side)
                    .unwrap_or_else(|| Pixels::clear(side, side))
            }
            GroundSource::Picture(picture, view) => picture.ground(*view, side),
        };
        if self.grey {
            pixels.bleach();
        }
        pixels
    }

    /// Lays light and dark patches, which are larger than a tile, over a texture.
    pub fn with_patches(&self, texture: &Pixels, variant: Variant, density: Density) -> Pixels {
        // For red, green and blue: the sun on land is warm.
        let (strengths, roughness) = match (self.water, self.grey) {
            (true, _) => ([0.07, 0.045, 0.025], 0.1),
            (false, true) => ([0.05; 3], 0.55),
            (false, false) => ([0.075, 0.048, 0.03], 0.55),
        };
        let lights = Field::Light.over_tile(variant, density);
        let data = texture.data.iter().zip(lights).zip(grain(density)).map(
            |((&Rgba(pixel), light), grain)| {
                let light = light + roughness * grain;
                // Pale ground, such as snow, has little room to be lighter and would turn grey.
                let room = (1.9 - f32::from(pixel[0].min(pixel[1])) / 160.0).min(1.0);
                let lit = |channel: usize| {
                    ((f32::from(pixel[channel]) * (1.0 + strengths[channel] * room * light) + 0.5)
                        as u8)
                        .min(pixel[3])
                };
                Rgba([lit(0), lit(1), lit(2), pixel[3]])
            },
        );
        Pixels { data: data.collect(), ..*texture }
    }
}
