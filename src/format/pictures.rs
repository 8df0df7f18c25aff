//! Pictures to and from files.

use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::{Cause, Existing, FileError, has_extension, write_atomically};

/// Opens a PNG, JPEG, GIF, BMP or WebP picture, turned the way up that its camera recorded.
pub fn open_picture(path: &Path) -> Result<RgbaImage, FileError> {
    let decode = || -> Result<_, Cause> {
        let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
        image::Limits::default().reserve(decoder.total_bytes())?;
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(picture.into_rgba8())
    };
    decode().map_err(|cause| cause.opening(path))
}

pub fn save_png(picture: &RgbaImage, path: &Path) -> Result<(), FileError> {
    if !has_extension(path, "png") {
        return Err(Cause::Extension(".png").saving(path));
    }
    write_atomically(path, Existing::Replace, |out| Ok(picture.write_to(out, ImageFormat::Png)?))
}
