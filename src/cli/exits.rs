//! The `exits` command.

use super::arguments::{Exits, MapChoice};
use super::{Failure, report, usage_error};
use crate::format;
use crate::format::exits::TableFormat;
use crate::walk::DirectionTable;
use crate::world::{Bearing, World};

pub fn exits(Exits { file, json, csv, out, map }: Exits) -> Result<(), Failure> {
    let is_whole = map.is_none();
    let (world, chosen) = MapChoice { map }.open(&file)?;
    let table = DirectionTable::of_maps(&world, |map| is_whole || map == chosen);
    if let Some(out) = out {
        let format = [TableFormat::Json, TableFormat::Csv]
            .into_iter()
            .find(|format| format::has_extension(&out, format.extension()));
        let format = format
            .ok_or_else(|| usage_error(format!("{} must end in .json or .csv", out.display())))?;
        format::refuse_to_replace_what_it_uses(&world, &out)?;
        return Ok(format.save(&world, &table, &out)?);
    }
    report::to_standard_output(|mut out| match (json, csv) {
        (true, _) => TableFormat::Json.write(&world, &table, &mut out),
        (_, true) => TableFormat::Csv.write(&world, &table, &mut out),
        _ => write_plainly(&world, &table, out),
    })
}

fn write_plainly(
    world: &World,
    table: &DirectionTable,
    out: &mut dyn std::io::Write,
) -> std::io::Result<()> {
    let width = table.rooms().len().to_string().len().max(4) + 1;
    write!(out, "{:>width$}", "room")?;
    Bearing::OF_ROOMS.iter().try_for_each(|side| write!(out, "{side:>width$}"))?;
    writeln!(out, "  name")?;
    for (index, (&(spot, id), row)) in table.rooms().iter().zip(table.rows()).enumerate() {
        write!(out, "{index:>width$}")?;
        row.iter().try_for_each(|entry| write!(out, "{entry:>width$}"))?;
        writeln!(
            out,
            "  {}",
            report::on_one_line(world.map(spot.map).entities.get(id).map_or("", |room| &room.name))
        )?;
    }
    Ok(())
}
