//! The `.twm` reader.

#![no_main]

use std::io::Cursor;

use tilewright::format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    mend_the_preamble(&mut bytes);
    if let Ok(world) = format::read(Cursor::new(bytes)) {
        _ = world.check();
    }
});

/// Or nearly every change would stop at its length or a checksum.
fn mend_the_preamble(bytes: &mut [u8]) -> Option<()> {
    let len = bytes.len() as u64;
    bytes.get_mut(..40)?[12..20].copy_from_slice(&len.to_le_bytes());
    let offset = u64::from_le_bytes(bytes[20..28].try_into().ok()?);
    let header = bytes.get(usize::try_from(offset).ok()?..)?;
    let (size, sum) = (header.len() as u32, crc32fast::hash(header));
    bytes[28..32].copy_from_slice(&size.to_le_bytes());
    bytes[32..36].copy_from_slice(&sum.to_le_bytes());
    let sum = crc32fast::hash(&bytes[..36]);
    bytes[36..40].copy_from_slice(&sum.to_le_bytes());
    Some(())
}
