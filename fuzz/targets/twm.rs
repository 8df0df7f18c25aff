//! The `.twm` reader, whole and in parts, and salvage.
#![no_main]

use tilewright::format::{self, Scope, twm};
use tilewright::grid::Cell;
use tilewright::walk::Walker;
use tilewright::world::Bearing;
use tilewright_fuzz::{as_twm, scratch, small_worlds, sow, try_everything};

libfuzzer_sys::fuzz_target!(
    init: sow("twm", || small_worlds().iter().map(as_twm).collect()),
    |bytes: &[u8]| {
        let (mut bytes, path) = (bytes.to_vec(), scratch("in.twm"));
        mend_the_lengths(&mut bytes);
        std::fs::write(&path, bytes).unwrap();
        let Ok(opened) = format::open_part(&path, Scope::EntitiesAt(Cell::new(1, 1))) else { return };
        if let Ok(territory) = format::open_territory(&path)
            && let Some(start) = territory.start()
            && let Ok(Some(mut walker)) = Walker::new(territory, start)
        {
            Bearing::OF_ROOMS.iter().for_each(|&bearing| _ = walker.step(bearing));
        }
        match format::open(&path) {
            Ok(world) if world.check().is_ok() => try_everything(world),
            _ if opened.world.painted_cells() > 1 << 16 => {}
            _ => twm::salvage(&path).into_iter().for_each(|(world, _)| try_everything(world)),
        }
    }
);

/// Of the file and of the header, which comes last. Or no input could grow or shrink.
fn mend_the_lengths(bytes: &mut [u8]) -> Option<()> {
    let len = bytes.len() as u64;
    bytes.get_mut(..40)?[12..20].copy_from_slice(&len.to_le_bytes());
    let header = len.checked_sub(u64::from_le_bytes(bytes[20..28].try_into().ok()?))?;
    bytes[28..32].copy_from_slice(&(header as u32).to_le_bytes());
    Some(())
}
