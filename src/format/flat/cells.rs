//! The cell array.

use std::io::Write;

use super::{FlatLayout, Member, Tables};
use crate::format::Cause;
use crate::grid::{Cell, CellRect};
use crate::storage::Meter;
use crate::world::{FieldSource, Map};

/// The array is put together about this many bits at a time.
const BITS_AT_ONCE: u64 = 1 << 26;

pub fn write(
    map: &Map,
    layout: &FlatLayout,
    tables: &Tables,
    out: &mut impl Write,
) -> Result<(), Cause> {
    let (size, cell_bits, meter) =
        (map.size(), layout.size.bits(), Meter::start(map.size().cells()));
    // Eight rows always end on a whole byte.
    let rows = (BITS_AT_ONCE / cell_bits / u64::from(size.width())).clamp(1, 64).next_multiple_of(8)
        as u32;
    for top in (0..size.height()).step_by(rows as usize) {
        let band = CellRect { x: 0..size.width(), y: top..size.height().min(top + rows) };
        let mut bytes = vec![0_u8; layout.size.array_bytes(band.area()) as usize];
        for Member { field, first_bit, bits, .. } in &layout.members {
            let mut put = |cell: Cell, value: u32| {
                if value.checked_shr(*bits).is_some_and(|rest| rest > 0) {
                    let reason = format!(
                        "{value} does not fit the {bits} bits of the field {:?}; widen it in the RAM panel",
                        field.name
                    );
                    return Err(Cause::invalid(format!("cell {cell}"), reason));
                }
                let at = (u64::from(cell.y - top) * u64::from(size.width()) + u64::from(cell.x))
                    * cell_bits
                    + first_bit;
                bytes[(at / 8) as usize..]
                    .iter_mut()
                    .zip((u64::from(value) << (at % 8)).to_le_bytes())
                    .for_each(|(byte, own)| *byte |= own);
                Ok(())
            };
            match field.source {
                FieldSource::Plane(id) => band
                    .cells()
                    .zip(map.plane(id).values_in(&band)?)
                    .filter(|&(_, value)| value > 0)
                    .try_for_each(|(cell, value)| put(cell, value))?,
                source => tables
                    .references(source, band.y.clone())
                    .try_for_each(|(cell, value)| put(cell, value))?,
            }
        }
        out.write_all(&bytes)?;
        meter.advance(band.area())?;
    }
    Ok(())
}
