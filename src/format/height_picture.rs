//! Heights to and from grey pictures.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::sync::Arc;

use super::pictures::opening;
use super::{Cause, Existing, FileError, has_extension, write_atomically};
use crate::generate::HeightPicture;
use crate::storage::Meter;
use crate::world::{Map, PlaneId};

/// The keyword of the PNG's text that says which level white is.
const TOP_KEY: &str = "Level of white";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GreyDepth {
    Bits8,
    Bits16,
}

/// Any picture will do. One in colour is taken by its brightness.
pub fn open_height_picture(path: &Path) -> Result<HeightPicture, FileError> {
    let picture = crate::art::decode_in_full(path).map_err(|error| opening(error, path))?;
    let had_colour = picture.color().has_color()
        && picture.to_rgb8().pixels().any(|pixel| pixel.0 != [pixel.0[0]; 3]);
    Ok(HeightPicture {
        grey: Arc::new(picture.into_luma16()),
        had_colour,
        stated_top: stated_top(path),
    })
}

fn stated_top(path: &Path) -> Option<u8> {
    let reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
    reader
        .info()
        .uncompressed_latin1_text
        .iter()
        .find(|chunk| chunk.keyword == TOP_KEY)?
        .text
        .parse()
        .ok()
}

/// A pixel for each cell. Black is level 0 and white the highest that the map has. The file notes which that is.
pub fn save_height_picture(map: &Map, depth: GreyDepth, path: &Path) -> Result<(), FileError> {
    if !has_extension(path, "png") {
        return Err(Cause::Extension(".png").saving(path));
    }
    let (heights, size) = (map.plane(PlaneId::Height), map.size());
    let top = heights.statistics().max.clamp(1, u8::MAX.into());
    let (white, bits, bytes) = match depth {
        GreyDepth::Bits8 => (255, png::BitDepth::Eight, 1),
        GreyDepth::Bits16 => (65_535, png::BitDepth::Sixteen, 2),
    };
    write_atomically(path, Existing::Replace, |out| {
        let mut encoder = png::Encoder::new(out, size.width(), size.height());
        encoder.set_color(png::ColorType::Grayscale);
        encoder.set_depth(bits);
        encoder.set_compression(png::Compression::Fast);
        encoder.add_text_chunk(TOP_KEY.into(), top.to_string()).map_err(io::Error::from)?;
        let mut file = encoder.write_header().map_err(io::Error::from)?;
        let (mut stream, meter) = (
            file.stream_writer_with_size(1 << 16).map_err(io::Error::from)?,
            Meter::start(size.cells()),
        );
        let band = map.chunk_edge().cells();
        for first in (0..size.height()).step_by(band as usize) {
            let levels = heights.rows(first..size.height().min(first + band))?;
            let shades = levels.iter().map(|level| ((level * white + top / 2) / top) as u16);
            stream.write_all(&Vec::from_iter(
                shades.flat_map(|shade| shade.to_be_bytes().into_iter().skip(2 - bytes)),
            ))?;
            meter.advance(levels.len() as u64)?;
        }
        stream.finish().map_err(io::Error::from)?;
        Ok(file.finish().map_err(io::Error::from)?)
    })
}
