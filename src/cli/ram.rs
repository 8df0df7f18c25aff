//! The `ram` command.

use serde_json::{Value, json};

use super::arguments::Ram;
use super::{Failure, report, usage_error};
use crate::format::{self, Scope};
use crate::ram::{Bytes, CellSize, Contents, Estimate, Load, direction_table_bytes};

use crate::world::{CellLayout, GameMemory};

pub fn ram(arguments: Ram) -> Result<(), Failure> {
    let Ram { file, size, cell_bytes, rooms, directions, entry_bytes, json, map } = arguments;
    let (size, cell, [structures, units]) = match &file {
        Some(file) => {
            let (world, index, counts) = map.open_part(file, Scope::NoEntities)?;
            let mut contents = Contents::of(&world.catalog, world.map(index));
            (contents.load.structures, contents.load.units) = (counts.structures, counts.units);
            let load = Load { size: size.unwrap_or(contents.load.size), ..contents.load };
            let estimate = Estimate::new(&world.game_memory, &contents, load);
            (Some(load.size), estimate.cell, [estimate.structures, estimate.units])
        }
        None => {
            let catalog = format::starter_catalog();
            (
                size,
                CellSize::of(&CellLayout::classic(&catalog), &GameMemory::classic(&catalog)),
                [0; 2],
            )
        }
    };
    let cell = cell_bytes.map_or(cell, CellSize::whole_bytes);
    let cell_array = size.map_or(0, |size| cell.array_bytes(size.cells()));
    let too_large = || usage_error("that is more bytes than 64 bits can count");
    let table =
        direction_table_bytes(rooms.unwrap_or(0), directions, entry_bytes).ok_or_else(too_large)?;
    let total = [structures, units, table]
        .into_iter()
        .try_fold(cell_array, u64::checked_add)
        .ok_or_else(too_large)?;

    let bytes_a_cell: Value = match cell.bits() {
        bits if bits.is_multiple_of(8) => (bits / 8).into(),
        bits => (bits as f64 / 8.0).into(),
    };
    let result = json!({
        "cell_bytes": bytes_a_cell,
        "cell_array_bytes": cell_array,
        "structure_bytes": structures,
        "unit_bytes": units,
        "direction_table_bytes": table,
        "total_bytes": total,
    });
    let in_full = |bytes| {
        format!("{} = {} = {}", Bytes(bytes).exact(), Bytes(bytes).decimal(), Bytes(bytes).binary())
    };
    let parts = [
        ("cells", cell_array),
        ("structures", structures),
        ("units", units),
        ("direction table", table),
    ];
    let mut lines =
        Vec::from_iter(size.map(|size| ("map", format!("{size} at {} a cell", cell.describe()))));
    lines.extend(
        parts
            .into_iter()
            .filter(|&(_, bytes)| bytes > 0)
            .map(|(label, bytes)| (label, in_full(bytes))),
    );
    lines.push(("total", in_full(total)));
    report::print(json, &result, &lines)
}
