//! The structs that mirror the present format version, shared by both formats, and their conversion to and
//! from the model. Their doc comments are the descriptions in the published JSON Schema.

mod auto_tile_set;
mod catalog;
mod classes;
mod common;
mod conflicts;
mod entity;
mod extra;
mod game_memory;
mod image;
mod kinds;
mod layers;
mod map;
mod movement;
mod object;
pub(super) mod passages;
mod planes;
pub(super) mod projection;
mod property;
pub(super) mod room;
mod sorts;
mod spelt;
pub(super) mod structure;
pub(super) mod thing;
mod tile_rule;
mod tileset;
mod tiling;
pub(super) mod unit;
mod world;

use std::fmt::Display;
use std::str::FromStr;

pub(super) use auto_tile_set::AutoTileUsageRecord;
pub(super) use catalog::CatalogRecord;
pub(super) use common::{FlatRow, IntoEntity};
pub(super) use conflicts::ValueConflictRecord;
pub(super) use entity::{add_entities, check_entity_count};
pub(super) use game_memory::GameMemoryRecord;
pub(super) use layers::{layer_key, layer_with_key};
pub(super) use map::MapSettings;
pub(super) use object::ObjectRecord;
pub(super) use sorts::{EntityRecords, ListWriter, flat_columns, flat_row, with_sorts};
pub(crate) use sorts::{SORTS_IN_FILES, entity_details};

pub(super) use planes::{name_within_role, plane_called, plane_key, plane_with_key, value_check};
pub(super) use property::PropertyRecords;
pub(crate) use property::resolved_properties;

pub(super) use tileset::TilesetRecord;
pub(super) use tiling::{AnyTilingRecord, TilingRecord, blank_tiling, list_tileset};
pub(super) use world::{WorldParts, tileset_records, tilesets_of};

use super::Cause;
use crate::world::suggestion;

/// Parses one of a few fixed words, in any letter case.
fn choice<T: FromStr + Display + strum::VariantArray>(word: &str, place: &str) -> Result<T, Cause> {
    word.trim().parse().map_err(|_| {
        let words: Vec<_> = T::VARIANTS.iter().map(T::to_string).collect();
        Cause::invalid(place, not_one_of(word, &words))
    })
}

fn not_one_of(word: &str, words: &[impl AsRef<str>]) -> String {
    let words = Vec::from_iter(words.iter().map(AsRef::as_ref));
    format!(
        "{word:?} is not one of: {}{}",
        words.join(", "),
        suggestion(word, words.iter().copied())
    )
}

fn percentage(number: u8) -> Result<u8, String> {
    if number <= 100 { Ok(number) } else { Err(format!("{number} is not from 0 to 100")) }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Converts each item of the list called `place`, naming the one that fails.
pub(super) fn each<R, T>(
    place: &str,
    records: Vec<R>,
    mut convert: impl FnMut(R) -> Result<T, Cause>,
) -> Result<Vec<T>, Cause> {
    let numbered = records.into_iter().enumerate();
    numbered
        .map(|(index, record)| {
            convert(record).map_err(|cause| cause.inside(format!("{place}[{index}]")))
        })
        .collect()
}
