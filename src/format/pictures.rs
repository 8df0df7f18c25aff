//! Pictures to and from files.

use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageError, RgbaImage};

use super::{Cause, Existing, FileError, has_extension, write_atomically};

pub fn open_picture(path: &Path) -> Result<RgbaImage, FileError> {
    crate::art::decode(path).map_err(|error| opening(error, path))
}

pub(super) fn opening(error: ImageError, path: &Path) -> FileError {
    match error {
        ImageError::IoError(error) => Cause::from(error).opening(path),
        other => Cause::from(other).opening(path),
    }
}

/// What a picture is like, which decides how it is best compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureContent {
    /// They repeat along a row, so a search for repeats is quick, and the file up to ten times smaller.
    SquareTiles,
    Other,
}

pub fn save_png(
    picture: &RgbaImage,
    content: PictureContent,
    path: &Path,
) -> Result<(), FileError> {
    if !has_extension(path, "png") {
        return Err(Cause::Extension(".png").saving(path));
    }
    let (compression, filter) = match content {
        PictureContent::SquareTiles => (CompressionType::Level(2), FilterType::Up),
        PictureContent::Other => (CompressionType::Fast, FilterType::Paeth),
    };
    write_atomically(path, Existing::Replace, |out| {
        Ok(picture.write_with_encoder(PngEncoder::new_with_quality(out, compression, filter))?)
    })
}
