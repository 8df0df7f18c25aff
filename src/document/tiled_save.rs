//! Saving a world into the Tiled files that it came from: its maps, their tilesets, templates and project,
//! and the stamps beside them.

use std::io::Write as _;
use std::path::{Path, PathBuf};

use crate::edit::{Draft, Focus};
use crate::format::tiled::{self, PlannedFile, Surplus};
use crate::format::{self, Cause, Existing, Exported, FileError};
use crate::world::{IdSource, Map, World};

/// A Tiled file has no place for stamps, so they are a world of their own beside it.
fn stamps_file(path: &Path) -> PathBuf {
    path.with_added_extension("stamps.json")
}

fn is_a_world_file(path: &Path) -> bool {
    format::has_extension(path, tiled::WORLD_EXTENSION)
}

/// Adds the stamps that are beside the Tiled file at `path`. Returns whether there are any.
pub(super) fn read_stamps(world: &mut World, path: &Path) -> Result<bool, FileError> {
    let file = stamps_file(path);
    if !file.is_file() {
        return Ok(false);
    }
    let mut draft = Draft::new("", world, &Default::default(), Focus::default());
    let imported = draft.import_stamps(&format::load(&file)?, &mut IdSource::random());
    imported.map_err(|cause| Cause::invalid("its stamps", cause).opening(&file))?;
    *world = draft.world().clone();
    Ok(true)
}

/// All but `path` itself that a save may replace.
pub(super) fn further_files(world: &World, path: &Path) -> Vec<PathBuf> {
    let maps = world
        .levels()
        .filter(|_| is_a_world_file(path))
        .map(|(_, map)| tiled::file_in_world(map, path));
    maps.chain(tiled::linked_files(world, path)).chain([stamps_file(path)]).collect()
}

/// Writes what has been edited since the world was `before`. `guard` is asked about each further file
/// before any is written.
pub(super) fn save(
    before: &World,
    world: &World,
    path: &Path,
    surplus: Surplus,
    guard: impl Fn(&Path) -> Result<(), Cause>,
) -> Result<Exported, FileError> {
    let saving = |cause: Cause| cause.saving(path);
    let is_changed = |map: &Map| before.maps().all(|old| !map.is_same(old));
    let mut planned = tiled::edited_linked_files(before, world, path).map_err(saving)?;
    let mut maps = Vec::new();
    if is_a_world_file(path) {
        planned.extend(tiled::edited_world_file(before, world, path).map_err(saving)?);
        for (_, map) in world.levels().filter(|(_, map)| is_changed(map)) {
            let (file, mut named) = (tiled::file_in_world(map, path), map.clone());
            // Two maps in different folders may have one name, which is then numbered here.
            named.name = file.file_stem().unwrap_or_default().to_string_lossy().into();
            let Some(alone) = world.with_only([&named].into_iter()) else { continue };
            let more = tiled::beyond_tiled(&alone, 0, &file);
            if !more.is_empty() {
                return Err(saving(Cause::MoreThanTiled(more)));
            }
            maps.push((alone, file));
        }
    }
    let has_new_stamps = world.stamps().count() != before.stamps().count()
        || world.stamps().any(|(_, map, _)| is_changed(map));
    let stamps = has_new_stamps.then(|| stamps_file(path));
    let further = planned
        .iter()
        .map(|(file, _)| file)
        .chain(maps.iter().map(|(_, file)| file))
        .chain(&stamps);
    for file in further {
        format::refuse_read_only(file).map_err(|cause| cause.saving(file))?;
        if file != path {
            guard(file).map_err(saving)?;
        }
    }

    // No answer lets a save drop the other maps.
    let surplus = if world.has_several_levels() { Surplus::Refuse } else { surplus };
    let write = |(file, bytes): &PlannedFile| {
        format::write_atomically(file, Existing::Replace, |out| Ok(out.write_all(bytes)?))
    };
    // A map must never name a template that is not there, so new files come first.
    let (new, edited): (Vec<_>, Vec<_>) = planned.iter().partition(|(file, _)| !file.exists());
    let saved = new.iter().try_for_each(|file| write(file)).and_then(|()| {
        if is_a_world_file(path) {
            Ok(Exported::default())
        } else {
            tiled::save(world, 0, path, surplus)
        }
    });
    let mut saved =
        saved.inspect_err(|_| new.iter().for_each(|(file, _)| _ = std::fs::remove_file(file)))?;
    for (alone, file) in maps {
        saved.remarks.extend(tiled::save(&alone, 0, &file, Surplus::Refuse)?.remarks);
        saved.companions.push(file);
    }
    edited.into_iter().try_for_each(write)?;
    saved.companions.extend(planned.into_iter().map(|(file, _)| file));
    if let Some(file) = stamps {
        match world.with_only(world.stamps().map(|(_, map, _)| map)) {
            Some(library) => format::save(&library, &file, Existing::Replace)?,
            None if file.exists() => {
                std::fs::remove_file(&file).map_err(|error| Cause::from(error).saving(&file))?
            }
            None => {}
        }
        saved.companions.push(file);
    }
    Ok(saved)
}
