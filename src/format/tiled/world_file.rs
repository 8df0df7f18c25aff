//! Tiled's `.world`: a list of maps, each with its place.

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use serde::Deserialize;
use serde_json::{Value, json};

use super::in_place::{PlannedFile, patched_json};
use super::project;
use crate::format::error::At;
use crate::format::{Cause, art_paths, has_extension, json};
use crate::world::{ArtSource, Map, Tileset, Tilesets, World, WorldPlace, unused_name};

/// Of Tiled's worlds.
pub const WORLD_EXTENSION: &str = "world";
const MAX_MAPS: usize = 10_000;

#[derive(Deserialize)]
struct WorldFile {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
}

/// The first two groups that `regexp` finds in a file's name are its column and its row.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    #[serde(default)]
    offset_x: i32,
    #[serde(default)]
    offset_y: i32,
}

impl Pattern {
    fn entries(&self, folder: &Path) -> Result<Vec<Entry>, Cause> {
        let regexp = regex_lite::Regex::new(&self.regexp)
            .at(format_args!("the pattern {:?}", self.regexp))?;
        let mut names = Vec::from_iter(
            std::fs::read_dir(folder)?
                .flatten()
                .filter_map(|own| own.file_name().into_string().ok()),
        );
        names.sort();
        let entries = names.into_iter().filter_map(|file_name| {
            let found = regexp.captures(&file_name)?;
            let along = |group, multiplier: Option<i32>, offset: i32| {
                found
                    .get(group)?
                    .as_str()
                    .parse::<i32>()
                    .ok()?
                    .checked_mul(multiplier.unwrap_or(1))?
                    .checked_add(offset)
            };
            let (x, y) = (
                along(1, self.multiplier_x, self.offset_x)?,
                along(2, self.multiplier_y, self.offset_y)?,
            );
            // Not a map's backup, or the stamps beside it.
            let is_a_map =
                ["tmx", "tmj", "json"].iter().any(|own| has_extension(file_name.as_ref(), own))
                    && !file_name.ends_with(".stamps.json");
            is_a_map.then_some(Entry { file_name, x, y })
        });
        Ok(entries.collect())
    }
}

/// One world of all its maps. Their paths are absolute.
pub(in crate::format) fn read_world_file(bytes: &[u8], path: &Path) -> Result<World, Cause> {
    if !has_extension(path, WORLD_EXTENSION) {
        return Err(Cause::Foreign);
    }
    let WorldFile { maps: mut entries, patterns } = json::parse_whole(&json::decode(bytes)?)?;
    let folder = art_paths::as_tiled_finds(path.parent().unwrap_or(path), "".as_ref());
    for pattern in patterns {
        entries.extend(pattern.entries(&folder)?);
    }
    if entries.len() > MAX_MAPS {
        return Err(Cause::invalid("maps", "a Tiled world may have 10,000"));
    }
    let (mut tilesets, mut maps, mut notes) = (Tilesets::default(), Vec::<Map>::new(), Vec::new());
    for Entry { file_name, x, y } in entries {
        let mut source = ArtSource::from_path(&file_name);
        art_paths::as_read_by_tiled(path)(&mut source);
        if maps.iter().any(|map| file_of(map) == Some(&source)) {
            continue;
        }
        match read_map(&source) {
            Ok(mut map) => {
                let mut taken = Vec::new();
                for listed in &mut map.tiling_mut().tilesets {
                    listed.tileset = tilesets.share(Tileset::clone(&listed.tileset), &taken);
                    taken.push(listed.tileset.id);
                }
                map.name = unused_name(&map.name, |name| {
                    maps.iter().any(|own| own.name.eq_ignore_ascii_case(name))
                });
                map.place = Some(WorldPlace { at: [x, y], file: Some(source) });
                maps.push(map);
            }
            Err(cause) => notes.push(format!(
                "The map {file_name} was left out, and stays in the world's file: {cause}"
            )),
        }
    }
    let mut maps = maps.into_iter();
    let mut first =
        maps.next().ok_or(notes.first().map_or("it has no maps", |note| note)).at("the world")?;
    first.tiling_mut().notes.extend(notes);
    let mut world = super::restore::plain_world(first);
    for map in maps {
        world.add_map(map);
    }
    project::add_types(&mut world, path);
    Ok(world)
}

fn read_map(source: &ArtSource) -> Result<Map, Cause> {
    let ArtSource::File(path) = source else { return Err(Cause::Missing) };
    let bytes = if path.is_file() { std::fs::read(path)? } else { return Err(Cause::Missing) };
    let mut world = super::restore::plain_world(super::read_plainly(bytes, path)?);
    world.relocate_art(art_paths::as_read_by_tiled(path));
    Ok(world.map(0).clone())
}

fn file_of(map: &Map) -> Option<&ArtSource> {
    map.place.as_ref()?.file.as_ref()
}

/// The file of a map of the world at `path`. One that has none yet goes beside it, under its name.
pub fn file_in_world(map: &Map, path: &Path) -> PathBuf {
    match file_of(map) {
        Some(ArtSource::File(file)) => file.clone(),
        _ => {
            let stem = map
                .name
                .replace(|letter: char| !letter.is_alphanumeric() && !" -_".contains(letter), "_");
            art_paths::real_folder_for_tiled(path).join(format!("{stem}.tmx"))
        }
    }
}

/// The `.world` at `path`, if a map has been added, deleted or moved since the world was `before`.
pub fn edited_world_file(
    before: &World,
    world: &World,
    path: &Path,
) -> Result<Option<PlannedFile>, Cause> {
    let places = |world: &World| {
        Vec::from_iter(world.levels().map(|(_, map)| {
            let mut file = ArtSource::File(file_in_world(map, path));
            art_paths::as_written_for_tiled(path)(&mut file);
            (file.to_string(), map.place.as_ref().map_or([0; 2], |place| place.at))
        }))
    };
    let [old, new] = [before, world].map(places);
    if old == new {
        return Ok(None);
    }
    let is_of = |entry: &Value, file: &str| {
        Path::new(&entry["fileName"].as_str().unwrap_or_default().replace('\\', "/")).clean()
            == Path::new(file)
    };
    let bytes = patched_json(path, |root| {
        let (mut root, gone) =
            (root.clone(), old.iter().filter(|(file, _)| new.iter().all(|(own, _)| own != file)));
        let mut entries = root["maps"].as_array().cloned().unwrap_or_default();
        entries
            .retain(|entry| entry.is_object() && !gone.clone().any(|(file, _)| is_of(entry, file)));
        for (file, [x, y]) in new.iter().filter(|place| !old.contains(place)) {
            match entries.iter_mut().find(|entry| is_of(entry, file)) {
                Some(entry) => (entry["x"], entry["y"]) = (json!(x), json!(y)),
                None => entries.push(json!({ "fileName": file, "x": x, "y": y })),
            }
        }
        root["maps"] = entries.into();
        root
    })?;
    Ok(Some((path.into(), bytes)))
}
