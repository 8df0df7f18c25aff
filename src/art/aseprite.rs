//! An Aseprite file as one picture: its visible layers together, and its frames side by side.

use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::RgbaImage;

pub const EXTENSIONS: [&str; 2] = ["aseprite", "ase"];
/// Frames go on in another row past this many pixels.
const MAX_WIDTH: u32 = 4096;
const MAX_PIXELS: u64 = 1 << 26;

pub struct Sprite {
    pub picture: RgbaImage,
    pub frame_size: [u32; 2],
    /// The cells of the grid that it was drawn on.
    pub grid: [u32; 2],
    /// How long each frame shows.
    pub milliseconds: Vec<u32>,
    /// The frames of each named animation.
    pub tags: Vec<(String, RangeInclusive<u16>)>,
}

pub fn is_aseprite(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn read(path: &Path) -> io::Result<Sprite> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        io::Error::other(format!("it cannot be read as an Aseprite file: {cause}"))
    };
    let bytes = std::fs::read(path)?;
    let file = AsepriteFile::load(&bytes).map_err(|cause| unreadable(&cause))?;
    let ([width, height], count) =
        (<[u16; 2]>::from(file.size()).map(u32::from), file.frames().len() as u32);
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height) * u64::from(count))) {
        return Err(unreadable(
            &"its frames together must have from one pixel to as many as 8192×8192",
        ));
    }
    let columns = (MAX_WIDTH / width).clamp(1, count);
    let mut picture = RgbaImage::new(columns * width, count.div_ceil(columns) * height);
    for index in 0..count {
        let mut frame = RgbaImage::new(width, height);
        // The library trusts that each cel fits what the file says of it.
        let render = std::panic::AssertUnwindSafe(|| {
            file.render_frame(index as usize, &mut frame, &LayerSelection::Visible)
        });
        std::panic::catch_unwind(render)
            .map_err(|_| unreadable(&"a cel is damaged"))?
            .map_err(|cause| unreadable(&cause))?;
        image::imageops::replace(
            &mut picture,
            &frame,
            (index % columns * width).into(),
            (index / columns * height).into(),
        );
    }
    Ok(Sprite {
        picture,
        frame_size: [width, height],
        grid: [file.file.header.grid_width, file.file.header.grid_height].map(u32::from),
        milliseconds: file.frames().iter().map(|frame| frame.duration.into()).collect(),
        tags: file.tags().iter().map(|tag| (tag.name.clone(), tag.range.clone())).collect(),
    })
}
