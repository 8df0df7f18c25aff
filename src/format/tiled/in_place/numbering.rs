//! An import gives a sheet that has changed its new size, and moves on the tilesets that it has grown
//! into. A save leaves those as the file has them, for as long as the tiles in use allow.

use crate::format::Cause;
use crate::format::tiled::Notes;
use crate::world::{Gid, Map, MapTileset, Tileset};

pub fn as_in_the_file(new: &mut Map, old: &Map, notes: &mut Notes) -> Result<(), Cause> {
    let (Some(tiling), Some(file)) = (new.tiling.clone(), &old.tiling) else { return Ok(()) };
    let mut unmatched = Vec::from_iter(file.own_tilesets());
    let twins = Vec::from_iter(tiling.tilesets.iter().map(|set| {
        let is_it = |twin: &&MapTileset| match &set.tileset.file {
            Some(path) => twin.tileset.file.as_ref() == Some(path),
            None => twin.tileset.is_like(&set.tileset),
        };
        unmatched.iter().position(is_it).map(|at| unmatched.remove(at))
    }));
    let is_as_read = |(set, twin): (&MapTileset, &Option<&MapTileset>)| {
        twin.is_none_or(|twin| twin.first == set.first && twin.tileset == set.tileset)
    };
    if tiling.tilesets.iter().zip(&twins).all(is_as_read) {
        return Ok(());
    }

    let mut last_used = vec![None; twins.len()];
    for (set, number) in new.used_tiles()?.into_iter().filter_map(|gid| tiling.find_tile(Gid(gid)))
    {
        last_used[set] = Some(number);
    }
    let firsts = tiling.tilesets.iter().zip(&twins).map(|(set, twin)| twin.unwrap_or(set).first);
    let firsts = Vec::from_iter(firsts);
    let fit = firsts.array_windows().zip(&last_used).all(|([first, next], last)| {
        first.saturating_add(last.map_or(0, |last: u32| last + 1)) <= *next
    });
    let mut listed = tiling.tilesets.clone();
    for (index, set) in listed.iter_mut().enumerate() {
        let Some(twin) = twins[index] else { continue };
        let [columns, former] = [set, twin].map(|own| Some(own.tileset.columns_and_rows()?[0]));
        let is_recut = set.tileset.former_columns.is_none()
            && former.is_some_and(|former| {
                columns != Some(former) && last_used[index] >= columns.min(Some(former))
            });
        if let Some(path) = set.tileset.file.as_ref().filter(|_| is_recut) {
            notes.insert(format!(
                "{path} still has the old size of its picture. Open it in Tiled, decline the offer \
                 to adjust the tiles, and save it."
            ));
        }
        if fit {
            set.first = firsts[index];
        }
        if !is_recut && (fit || set.tileset.former_columns.is_some()) {
            set.tileset = with_sizes_of(&set.tileset, &twin.tileset).into();
        }
    }
    Ok(new.renumber(listed, |_, number| number)?)
}

pub fn with_sizes_of(tileset: &Tileset, file: &Tileset) -> Tileset {
    let mut tileset = tileset.clone();
    if let Some((sheet, old)) = tileset.sheet.as_mut().zip(file.sheet.as_ref()) {
        sheet.size = old.size;
    }
    for (number, tile) in &mut tileset.tiles {
        let old = file.tiles.get(number).and_then(|old| old.image.as_ref());
        if let Some((image, old)) = tile.image.as_mut().zip(old) {
            image.size = old.size;
        }
    }
    tileset
}
