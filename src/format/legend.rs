//! Legend files: a JSON object that gives the terrain for each colour of a picture.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use super::error::At;
use super::replacing::refuse_to_replace_a_world;
use super::{Cause, Existing, FileError, json, write_atomically};
use crate::generate::Legend;
use crate::world::Catalog;

pub fn open(path: &Path, catalog: &Catalog) -> Result<Legend, FileError> {
    let read = || -> Result<_, Cause> {
        let bytes = std::fs::read(path)?;
        let text = json::decode(&bytes).map_err(|cause| match cause {
            Cause::Foreign => {
                Cause::invalid("line 1", r##"a legend is JSON like {"#3070a0": "Deep water"}"##)
            }
            other => other,
        })?;
        let names: BTreeMap<String, String> = json::parse(&text)?;
        let entries = names.iter().map(|(colour, name)| {
            Ok((colour.parse().at(colour)?, catalog.terrain_or_none(name).at(colour)?))
        });
        Legend::new(entries.collect::<Result<_, Cause>>()?).at("the legend")
    };
    read().map_err(|cause| cause.opening(path))
}

pub fn text(legend: &Legend, catalog: &Catalog) -> String {
    let entries = legend.entries().iter();
    let names =
        entries.map(|(colour, terrain)| (colour.to_string(), catalog.terrains.name_of(*terrain)));
    format!("{:#}", names.collect::<serde_json::Value>())
}

pub fn save(legend: &Legend, path: &Path, catalog: &Catalog) -> Result<(), FileError> {
    refuse_to_replace_a_world(path)?;
    write_atomically(path, Existing::Replace, |out| Ok(writeln!(out, "{}", text(legend, catalog))?))
}
