//! Pictures to and from files.

use std::path::Path;

use image::{ImageError, ImageFormat, RgbaImage};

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

pub fn save_png(picture: &RgbaImage, path: &Path) -> Result<(), FileError> {
    if !has_extension(path, "png") {
        return Err(Cause::Extension(".png").saving(path));
    }
    write_atomically(path, Existing::Replace, |out| Ok(picture.write_to(out, ImageFormat::Png)?))
}
