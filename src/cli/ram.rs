//! The `ram` command.

use serde_json::{Value, json};

use super::arguments::Ram;
use super::{Failure, report, usage_error};
use crate::format::{self, Opened, Scope};
use crate::ram::{Bytes, CellSize, Contents, Estimate, Load, direction_table_bytes};

use crate::world::{CellLayout, GameMemory, Sort};

pub fn ram(arguments: Ram) -> Result<(), Failure> {
    let Ram { file, size, cell_bytes, rooms, directions, entry_bytes, json, map } = arguments;
    let (size, cell, [structures, units], own_rooms, game) = match &file {
        Some(file) => {
            let (Opened { world, counts, .. }, index) = map.open_part(file, Scope::NoEntities)?;
            let (mut contents, counts) =
                (Contents::of(&world.catalog, world.map(index)), counts[index]);
            (contents.load.structures, contents.load.units) =
                (counts[Sort::Structures], counts[Sort::Units]);
            let load = Load { size: size.unwrap_or(contents.load.size), ..contents.load };
            let estimate = Estimate::new(&world.game_memory, &contents, load);
            let size = size.or(contents.has_cells.then_some(load.size));
            (
                size,
                estimate.cell,
                [estimate.structures, estimate.units],
                counts[Sort::Rooms],
                world.game_memory,
            )
        }
        None => {
            let catalog = format::starter_catalog();
            let game = GameMemory::classic(&catalog);
            (size, CellSize::of(&CellLayout::classic(&catalog), &game), [0; 2], 0, game.into())
        }
    };
    let (directions, entry_bytes) = (
        directions.unwrap_or(game.directions.into()),
        entry_bytes.unwrap_or(game.entry_bytes.into()),
    );
    let cell = cell_bytes.map_or(cell, CellSize::whole_bytes);
    let cell_array = size.map_or(0, |size| cell.array_bytes(size.cells()));
    let too_large = || usage_error("that is more bytes than 64 bits can count");
    let table = direction_table_bytes(rooms.unwrap_or(own_rooms), directions, entry_bytes)
        .ok_or_else(too_large)?;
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
        if bytes < 1000 {
            return Bytes(bytes).exact();
        }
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
