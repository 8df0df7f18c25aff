//! Compressed, checksummed blocks, to and from a stream.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use super::layout::{Preamble, Slot};
use crate::format::Cause;
use crate::storage::Extent;

const COMPRESSION_LEVEL: i32 = 3;

pub(super) fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    zstd::bulk::compress(bytes, COMPRESSION_LEVEL)
}

pub(super) struct BlockWriter<W> {
    out: W,
    offset: u64,
}

impl<W: Write + Seek> BlockWriter<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&[0; Preamble::BYTES])?;
        Ok(Self { out, offset: Preamble::BYTES as u64 })
    }

    pub fn append(&mut self, compressed: &[u8]) -> io::Result<Extent> {
        let len = compressed.len().try_into().map_err(io::Error::other)?;
        let extent = Extent { offset: self.offset, len, checksum: crc32fast::hash(compressed) };
        self.out.write_all(compressed)?;
        self.offset += u64::from(len);
        Ok(extent)
    }

    pub fn append_slots(&mut self, slots: &[Slot]) -> io::Result<Extent> {
        self.append(&compress(&slots.iter().flat_map(|slot| slot.to_bytes()).collect::<Vec<_>>())?)
    }

    pub fn finish(mut self, header: Extent) -> io::Result<()> {
        self.out.rewind()?;
        self.out
            .write_all(&Preamble { file_len: self.offset, header: Slot::Block(header) }.to_bytes())
    }
}

pub(super) struct BlockReader<R> {
    source: Mutex<R>,
    file_len: u64,
}

impl<R: Read + Seek> BlockReader<R> {
    /// Checks the preamble, and returns the header's slot too.
    pub fn new(mut source: R) -> Result<(Self, Slot), Cause> {
        let found = source.seek(SeekFrom::End(0))?;
        if found < Preamble::BYTES as u64 {
            return Err(Cause::CutOff(format!("after {found} bytes")));
        }
        let mut bytes = [0; Preamble::BYTES];
        source.rewind()?;
        source.read_exact(&mut bytes)?;
        let Preamble { file_len, header } = Preamble::from_bytes(&bytes)?;
        if found < file_len {
            return Err(Cause::CutOff(format!("after {found} of its {file_len} bytes")));
        }
        if found > file_len {
            return Err(Cause::invalid(
                format!("byte {file_len}"),
                "something was added past the end of the world",
            ));
        }
        Ok((Self { source: Mutex::new(source), file_len }, header))
    }

    /// The block's contents, which may be at most `limit` bytes. `what` names it in errors.
    pub fn read(
        &self,
        extent: Extent,
        limit: usize,
        what: impl Fn() -> String,
    ) -> Result<Vec<u8>, Cause> {
        let damaged = || Cause::Damaged(format!("{} (at byte {})", what(), extent.offset));
        if extent.offset.saturating_add(extent.len.into()) > self.file_len {
            return Err(damaged());
        }
        let mut compressed = vec![0; extent.len as usize];
        {
            let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
            source.seek(SeekFrom::Start(extent.offset))?;
            source.read_exact(&mut compressed)?;
        }
        if crc32fast::hash(&compressed) != extent.checksum {
            return Err(damaged());
        }
        let size = zstd::zstd_safe::get_frame_content_size(&compressed).ok().flatten();
        let size = size.filter(|&size| size <= limit as u64).ok_or_else(damaged)?;
        zstd::bulk::decompress(&compressed, size as usize).map_err(|_| damaged())
    }

    pub fn read_slots(
        &self,
        extent: Extent,
        count: usize,
        what: impl Fn() -> String,
    ) -> Result<Vec<Slot>, Cause> {
        let bytes = self.read(extent, count * Slot::BYTES, &what)?;
        if bytes.len() != count * Slot::BYTES {
            return Err(Cause::Damaged(what()));
        }
        Ok(bytes.as_chunks().0.iter().map(Slot::from_bytes).collect())
    }
}
