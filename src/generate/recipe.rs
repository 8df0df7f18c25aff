//! The generator's settings, and its presets.

use strum::{Display, EnumString, VariantArray};

/// The numbers but the seed and the players run from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    /// The percentage of cells that are land.
    pub land: u8,
    /// From islets to continents.
    pub landmass: u8,
    pub mountains: u8,
    pub warmth: u8,
    pub moisture: u8,
    pub richness: u8,
    /// From a flat map to high mountains.
    pub relief: u8,
    pub rivers: u8,
    pub landform: Landform,
    pub climate: Climate,
    pub players: Option<Players>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            seed: 1,
            land: 45,
            landmass: 70,
            mountains: 50,
            warmth: 50,
            moisture: 50,
            richness: 50,
            relief: 0,
            rivers: 0,
            landform: Landform::Coast,
            climate: Climate::Planet,
            players: None,
        }
    }
}

/// Where the water gathers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landform {
    /// Round the land.
    Coast,
    /// In lakes.
    Inland,
    /// In a wide river across the middle.
    Valley,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Climate {
    /// The same all over.
    One,
    /// From ice at the top and the bottom to a hot equator.
    Planet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Players {
    pub count: u8,
    pub fairness: Fairness,
}

impl Players {
    pub const COUNTS: std::ops::RangeInclusive<u8> = 2..=8;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Fairness {
    /// Each player's land is different, and worth the same.
    #[default]
    Natural,
    /// Each player's land is the same.
    Symmetric,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Preset {
    #[default]
    Continents,
    Islands,
    Lakes,
    Highlands,
    RiverValley,
    Desert,
}

impl Preset {
    pub fn label(self) -> &'static str {
        ["Continents", "Islands", "Lakes", "Highlands", "River valley", "Desert"][self as usize]
    }

    /// `recipe` with this preset's land, water and weather.
    pub fn applied_to(self, recipe: Recipe) -> Recipe {
        let (landform, [land, landmass, mountains, warmth, moisture, rivers]) = match self {
            // Players need more room than a planet leaves.
            Self::Continents if recipe.players.is_some() => {
                (Landform::Coast, [58, 70, 50, 50, 50, 50])
            }
            Self::Continents => (Landform::Coast, [45, 70, 50, 50, 50, 50]),
            Self::Islands => (Landform::Coast, [36, 46, 35, 62, 56, 20]),
            Self::Lakes => (Landform::Inland, [80, 48, 35, 42, 58, 50]),
            Self::Highlands => (Landform::Inland, [94, 56, 100, 36, 54, 60]),
            Self::RiverValley => (Landform::Valley, [92, 60, 55, 50, 52, 80]),
            Self::Desert => (Landform::Inland, [97, 44, 50, 76, 14, 10]),
        };
        Recipe { landform, land, landmass, mountains, warmth, moisture, rivers, ..recipe }
    }
}
