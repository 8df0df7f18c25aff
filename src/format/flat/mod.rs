//! A map as a game holds it in RAM: the cell array, the entity tables, and a C header for both. See
//! `docs/in-your-game.md`.

mod cells;
mod header;
mod names;
mod tables;

use std::io::Write;
use std::path::Path;

use super::atomic::write_companion;
use super::{Cause, Existing, Exported, FileError, has_extension, is_used_by, write_atomically};
use crate::auto_tile::with_rules_baked;
use crate::ram::{CellSize, Contents, Slot};
use crate::storage::Progress;
use crate::world::{Field, GameMemory, LayerId, Packing, World};
use tables::Tables;

pub const EXTENSION: &str = "bin";

/// A field of the cell, and where it is.
struct Member {
    field: Field,
    /// From the start of the cell in the array.
    first_bit: u64,
    bits: u32,
    /// Where it is in the C struct, and what it takes there.
    offset: u64,
    bytes: u64,
}

/// The RAM panel's layout, for one map.
struct FlatLayout {
    members: Vec<Member>,
    size: CellSize,
}

impl FlatLayout {
    fn new(game: &GameMemory, contents: &Contents) -> Self {
        let (layout, mut end) = (contents.layout(game, contents.load), 0);
        let members =
            layout.fields.iter().zip(Slot::in_a_struct(&layout, game)).map(|(field, slot)| {
                let (bits, first_bit) = (
                    game.bits(field.width).into(),
                    if layout.packing == Packing::Bits { end } else { 8 * slot.offset },
                );
                end = first_bit + u64::from(bits);
                Member {
                    field: field.clone(),
                    first_bit,
                    bits,
                    offset: slot.offset,
                    bytes: slot.bytes,
                }
            });
        Self { members: members.collect(), size: CellSize::of(&layout, game) }
    }
}

/// Writes `NAME.bin`, `NAME.entities.bin` and `NAME.h`.
pub fn export(world: &World, map: usize, path: &Path) -> Result<Exported, FileError> {
    let (catalog, game) = (&*world.catalog, &*world.game_memory);
    let map = &with_rules_baked(world.map(map), catalog)
        .map_err(|error| Cause::from(error).saving(path))?;
    let contents = Contents::of(catalog, map);
    let companions = ["entities.bin", "h"].map(|extension| path.with_extension(extension));
    let [entities_path, header_path] = &companions;
    let layout = FlatLayout::new(game, &contents);
    let refusal = match () {
        () if !has_extension(path, EXTENSION) => Some(Cause::Extension(".bin")),
        () if map.is_of_rooms() => Some(Cause::invalid(
            &map.name,
            "a room map has no cell array; export its direction table",
        )),
        () if layout.members.is_empty() => {
            Some(Cause::invalid("the RAM panel", "the cell has no fields"))
        }
        () if header_path.is_file()
            && !std::fs::read(header_path).is_ok_and(|text| header::is_ours(&text)) =>
        {
            Some(Cause::invalid(
                header_path.display(),
                "an export did not write this file, and would replace it; choose another name",
            ))
        }
        () => companions.iter().find(|file| is_used_by(world, file)).cloned().map(Cause::InUse),
    };
    refusal.map_or(Ok(()), |cause| Err(cause.saving(path)))?;

    let tables = Tables::new(catalog, game, map);
    let header = header::text(
        &path.file_stem().unwrap_or_default().to_string_lossy(),
        catalog,
        map,
        &layout,
        &tables,
    );
    Progress::announce("Writing cells");
    // The array is replaced last, and the others only once every value is known to fit.
    write_atomically(path, Existing::Replace, |out| {
        cells::write(map, &layout, &tables, out)?;
        out.flush()?;
        write_companion(entities_path, &tables.bytes())?;
        write_companion(header_path, header.as_bytes())
    })?;
    let left_out = Vec::from_iter(
        contents
            .left_out_of(&contents.layout(game, contents.load))
            .into_iter()
            .map(|plane| map.layer_name(LayerId::Plane(plane), catalog)),
    );
    let remark = (!left_out.is_empty()).then(|| {
        format!(
            "The cell in the RAM panel has no field for these, so they were left out: {}",
            left_out.join(", ")
        )
    });
    Ok(Exported { remarks: Vec::from_iter(remark), companions: companions.into() })
}
