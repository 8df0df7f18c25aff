//! A value that a file holds as a word or a path.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

use crate::grid::HexTop;
use crate::world::{
    Anchor, ArtSource, AutoTileTarget, BlendMode, Colour, HorizontalAlignment, Matching,
    RenderOrder, Rgb, TilesetId, VerticalAlignment,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spelt<T>(pub T);

/// Reads what its `Display` writes.
pub trait Spelling: Display + Sized {
    fn read(text: &str) -> Result<Self, String>;
}

impl Spelling for ArtSource {
    fn read(text: &str) -> Result<Self, String> {
        Ok(Self::from_path(text))
    }
}

fn one_of<T: FromStr + Display + VariantArray>(word: &str) -> Result<T, String> {
    let words = || Vec::from_iter(T::VARIANTS.iter().map(T::to_string));
    word.trim().parse().map_err(|_| super::not_one_of(word, &words()))
}

macro_rules! spelt_by {
    ($read:path: $($name:ty),*) => {
        $(impl Spelling for $name {
            fn read(text: &str) -> Result<Self, String> {
                $read(text)
            }
        })*
    };
}

spelt_by!(str::parse: Colour, Rgb, TilesetId);
spelt_by!(one_of: Anchor, BlendMode, HexTop, HorizontalAlignment, AutoTileTarget, Matching, RenderOrder, VerticalAlignment);

impl<T: Display> Serialize for Spelt<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: Spelling> Deserialize<'de> for Spelt<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(&String::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "schema")]
impl<T> schemars::JsonSchema for Spelt<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        String::json_schema(generator)
    }
}
