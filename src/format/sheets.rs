//! Noticing that a tileset's picture has another size than its tiles were numbered for.

use std::sync::Arc;

use crate::storage::ReadError;
use crate::world::{ArtSource, Image, ImageSource, Tileset, World};

/// Reads only the start of the picture. `None` if it cannot be read.
pub(super) fn size_of(image: &Image) -> Option<[u32; 2]> {
    let size = match &image.source {
        // Reading a pipe or a device might never end.
        ImageSource::File(ArtSource::File(path)) | ImageSource::A2(ArtSource::File(path), _)
            if path.is_file() =>
        {
            imagesize::size(path)
        }
        ImageSource::File(_) | ImageSource::A2(..) => return None,
        ImageSource::Embedded(bytes) => imagesize::blob_size(bytes),
    };
    let size = size.ok()?;
    Some(image.source.size_from([size.width.try_into().ok()?, size.height.try_into().ok()?]))
}

/// Gives each sheet its present size, and so its new tiles numbers. Every tile keeps its picture, but
/// where `asks_first` holds it keeps its number, as in Tiled, until the designer says otherwise.
/// Returns whether anything has changed.
pub fn measure_sheets(
    world: &mut World,
    asks_first: impl Fn(&Tileset) -> bool,
) -> Result<bool, ReadError> {
    let mut has_changed = false;
    for old in Vec::from_iter(world.tilesets().iter().cloned()) {
        if old.tiles.values().any(|tile| tile.image.as_ref().is_some_and(|own| own.size.is_none()))
        {
            let mut tileset = Tileset::clone(&old);
            for image in tileset.tiles.values_mut().filter_map(|tile| tile.image.as_mut()) {
                image.size = image.size.or_else(|| size_of(image));
            }
            has_changed |= tileset != *old;
            world.set_tileset(tileset.into());
        }
        let Some(sheet) = &old.sheet else { continue };
        let Some(size) = size_of(sheet).filter(|&size| Some(size) != sheet.size) else { continue };
        if sheet.size.is_some() && old.former_columns.is_none() && !asks_first(&old) {
            has_changed |= world.resize_sheet(old.id, size)?;
        } else {
            keep_numbers(world, &old, size)?;
            has_changed = true;
        }
    }
    Ok(has_changed)
}

fn keep_numbers(world: &mut World, old: &Tileset, size: [u32; 2]) -> Result<(), ReadError> {
    let [columns, _] = old.slicing.counts(size);
    let former = old.former_columns.or(old.columns_and_rows().map(|[former, _]| former));
    let mut tileset = Tileset { former_columns: None, ..old.clone() };
    if let Some(former) = former.filter(|&former| former != columns && former > 0) {
        // The first row is the same either way.
        let last = world.used_tiles_of(old.id)?.pop_last();
        tileset.former_columns = last.filter(|&last| last >= former).map(|_| former);
    }
    if let Some(sheet) = &mut tileset.sheet {
        sheet.size = Some(size);
    }
    world.set_tileset(Arc::new(tileset));
    world
        .maps_listing(old.id)
        .into_iter()
        .try_for_each(|map| world.map_mut(map).make_room_for_tiles())
}
