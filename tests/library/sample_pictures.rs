//! The pictures that are made from the samples beforehand. With `REMAKE=1` these tests write them again.

use std::fs;
use std::path::{Path, PathBuf};

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, overlay};
use image::{DynamicImage, RgbaImage};
use tilewright::art::{ArtSet, TileArt};
use tilewright::document::{Export, MissingArt, PictureOptions, Sample, SampleCard};
use tilewright::grid::Projection;
use tilewright::render::{Scene, picture};
use tilewright::world::{Property, Sort, World};

/// Twice the size of a card, so that it is sharp on dense displays too.
const THUMBNAIL: [u32; 2] = [512, 288];

fn in_the_project(folder: &str, sample: Sample, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(folder)
        .join(sample.file_name())
        .with_extension(extension)
}

fn is_remaking() -> bool {
    std::env::var_os("REMAKE").is_some()
}

/// The share of the channels that differ by more than `tolerance`.
fn differing(a: &RgbaImage, b: &RgbaImage, tolerance: u8) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).filter(|(a, b)| a.abs_diff(**b) > tolerance).count() as f64
        / a.len() as f64
}

#[test]
fn the_samples_are_drawn_as_their_reference_pictures_show() {
    let folder = tempfile::tempdir().unwrap();
    for sample in Sample::all() {
        let reference = in_the_project("tests/fixtures/pictures", sample, "png");
        let path = if is_remaking() { reference.clone() } else { folder.path().join("drawn.png") };
        let export = Export::Picture(PictureOptions { max_side: 512, ..PictureOptions::default() });
        export.write(&sample.load().unwrap(), None, &path, MissingArt::Refuse).unwrap();
        let [drawn, reference] =
            [path, reference].map(|path| image::open(path).unwrap().into_rgba8());
        // Systems round a little differently, and texts are in the system's fonts.
        let share = differing(&drawn, &reference, 8);
        assert!(share < 0.005, "{}: {share}", sample.file_name().display());
    }
}

fn card(world: &World) -> SampleCard {
    let map = world.map(0);
    let text = |name| match map.properties.get(name) {
        Some(Property::Text(text)) => text.clone(),
        _ => String::new(),
    };
    let facts = match (map.entities.count(Sort::Rooms), world.levels().count()) {
        (0, 1) => format!("{} {}", map.size(), map.projection),
        (0, maps) => format!("{maps} maps"),
        (rooms, _) => format!("{rooms} rooms"),
    };
    SampleCard {
        title: map.name.clone(),
        facts,
        description: text("description"),
        credit: text("credit"),
    }
}

fn thumbnail(world: &World) -> Vec<u8> {
    let (map, art, [width, height]) = (world.map(0), ArtSet::shared(&world.catalog), THUMBNAIL);
    // How much of the picture, round its middle, is filled with map.
    let filled = match map.projection {
        Projection::Overhead => 1.0,
        Projection::Angled => 0.45,
        Projection::Layered | Projection::Restaggered(_) | Projection::Hexagonal { .. } => 0.85,
    };
    let tiles = TileArt::of(map);
    let drawn = picture(
        &Scene { tiles: tiles.as_ref(), ..Scene::new(map, &art) },
        (1024.0 / filled) as u32,
    )
    .unwrap();
    let mut backed = RgbaImage::from_pixel(drawn.width(), drawn.height(), [43, 49, 60, 255].into());
    overlay(&mut backed, &drawn, 0, 0);
    let [outer_width, outer_height] = THUMBNAIL.map(|side| (side as f32 / filled) as u32);
    let whole = DynamicImage::from(backed).resize_to_fill(
        outer_width,
        outer_height,
        FilterType::CatmullRom,
    );
    let middle =
        whole.crop_imm((outer_width - width) / 2, (outer_height - height) / 2, width, height);
    let mut bytes = Vec::new();
    middle.into_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 88)).unwrap();
    bytes
}

#[test]
fn the_welcome_screen_shows_the_samples_as_they_are() {
    for sample in Sample::all() {
        let world = sample.load().unwrap();
        let (card, thumbnail) = (card(&world), thumbnail(&world));
        if is_remaking() {
            let text = serde_json::to_string_pretty(&card).unwrap() + "\n";
            fs::write(in_the_project("assets/cards", sample, "json"), text).unwrap();
            fs::write(in_the_project("assets/cards", sample, "jpg"), thumbnail).unwrap();
            continue;
        }
        assert_eq!(sample.card(), Some(card));
        let drawn = image::load_from_memory(&thumbnail).unwrap().into_rgba8();
        let share = differing(&drawn, &sample.thumbnail().unwrap(), 16);
        assert!(share < 0.005, "{}: {share}", sample.file_name().display());
    }
}
