//! Reading the designer's own pictures.

use std::io::{BufRead, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::builtin;
use crate::world::Image;
use crate::world::{ArtSource, ImageSource, Rgb};

pub const PICTURE_EXTENSIONS: &[&str] =
    &["png", "jpg", "jpeg", "gif", "bmp", "webp", "tga", "qoi", "aseprite", "ase"];
/// As many as a picture 16,384 pixels square has.
const MAX_PIXELS: u64 = 1 << 28;
/// Each block of 8×8 takes a bit at the least. Its decoder makes up whatever is missing.
const JPEG_PIXELS_A_BYTE: u64 = 512;

/// Opens a PNG, JPEG, GIF, BMP, WebP, TGA, QOI or Aseprite picture, turned the way up that its camera recorded.
pub fn decode(path: &Path) -> Result<RgbaImage, ImageError> {
    Ok(decode_in_full(path)?.into_rgba8())
}

/// Like [`decode`], with as many bits as the file has.
pub fn decode_in_full(path: &Path) -> Result<DynamicImage, ImageError> {
    let (mut picture, orientation) = decode_file(path)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn decode_file(path: &Path) -> Result<(DynamicImage, Orientation), ImageError> {
    // Reading a pipe or a device might never end.
    let file = path.metadata()?;
    if !file.is_file() {
        return Err(std::io::Error::other("it is not a file").into());
    }
    if super::aseprite::is_aseprite(path) {
        return Ok((super::aseprite::read(path)?.picture.into(), Orientation::NoTransforms));
    }
    decode_from(ImageReader::open(path)?, file.len())
}

/// `len` is in bytes.
fn decode_from(
    reader: ImageReader<impl BufRead + Seek>,
    len: u64,
) -> Result<(DynamicImage, Orientation), ImageError> {
    let refuse = |reason: String| Err(std::io::Error::other(reason).into());
    let reader = reader.with_guessed_format()?;
    let (is_jpeg, mut decoder) =
        (reader.format() == Some(ImageFormat::Jpeg), reader.into_decoder()?);
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        return refuse(format!(
            "it is {width}×{height}, and a picture may have as many pixels as 16384×16384"
        ));
    }
    if is_jpeg && pixels > JPEG_PIXELS_A_BYTE * len {
        return refuse(format!("it is too short to be {width}×{height}, as it says it is"));
    }
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// The picture of a tileset or an image layer. As in Tiled, it is not turned as its camera recorded.
pub fn tile_picture(source: &ImageSource) -> Result<RgbaImage, String> {
    let decoded = match source {
        ImageSource::File(ArtSource::File(path)) => decode_file(path),
        ImageSource::File(other) => return sheet(other),
        ImageSource::A2(file, tile) => {
            return super::a2::expanded(
                &tile_picture(&ImageSource::File(file.clone()))?,
                file,
                *tile,
            );
        }
        ImageSource::Embedded(bytes) => {
            decode_from(ImageReader::new(Cursor::new(bytes)), bytes.len() as u64)
        }
    };
    decoded.map(|(picture, _)| picture.into_rgba8()).map_err(explain)
}

/// Like [`tile_picture`], with the colour that stands for nothing made transparent.
pub fn keyed_picture(image: &Image) -> Result<RgbaImage, String> {
    picture_without(&image.source, image.transparent)
}

pub(super) fn picture_without(
    source: &ImageSource,
    clear: Option<Rgb>,
) -> Result<RgbaImage, String> {
    let mut picture = tile_picture(source)?;
    if let Some(Rgb([red, green, blue])) = clear {
        picture
            .pixels_mut()
            .filter(|pixel| pixel.0 == [red, green, blue, 255])
            .for_each(|pixel| pixel.0 = [0; 4]);
    }
    Ok(picture)
}

/// A whole picture, or why it cannot be had.
pub fn sheet(source: &ArtSource) -> Result<RgbaImage, String> {
    let decoded = match source {
        ArtSource::File(path) => decode(path),
        ArtSource::Url(_) => return Err("pictures are not fetched from a server".into()),
        ArtSource::Builtin(name) => {
            let bytes = builtin::sample_picture(name).ok_or("no such art is built in")?;
            image::load_from_memory(bytes).map(DynamicImage::into_rgba8)
        }
    };
    decoded.map_err(explain)
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::IoError(error) if error.kind() == std::io::ErrorKind::NotFound => {
            "there is no such file".into()
        }
        other => other.to_string(),
    }
}

/// How some files stood at one moment, for noticing that they have changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileStates(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl FileStates {
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a ArtSource>) -> Self {
        let files = sources.into_iter().filter_map(|source| match source {
            ArtSource::File(path) => Some((path.clone(), state(path))),
            ArtSource::Builtin(_) | ArtSource::Url(_) => None,
        });
        Self(files.collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|(path, _)| path.as_path())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, was)| state(path) != *was)
    }
}

fn state(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// What part of a picture looks like from far away; `None` if it is clear.
pub fn mean_colour(sheet: &RgbaImage, [x, y, width, height]: [u32; 4]) -> Option<Rgb> {
    let (mut sums, mut weight) = ([0_u64; 3], 0);
    for pixel in image::imageops::crop_imm(sheet, x, y, width, height).to_image().pixels() {
        sums.iter_mut()
            .zip(pixel.0)
            .for_each(|(sum, channel)| *sum += u64::from(channel) * u64::from(pixel[3]));
        weight += u64::from(pixel[3]);
    }
    (weight > 0).then(|| Rgb(sums.map(|sum| (sum / weight) as u8)))
}
