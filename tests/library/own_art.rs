//! The designer's own pictures.

use std::fs;
use std::path::Path;

use image::{Rgba, RgbaImage};
use strum::VariantArray;
use tilewright::analysis::art_problems;
use tilewright::art::ArtSet;
use tilewright::format::{self, Existing};
use tilewright::grid::{Projection, Wrap};
use tilewright::render::{Scene, picture};
use tilewright::world::{ArtRef, List, Slicing, World};

use crate::studio::{grassland, grid, terrain};

/// A small map of grass, which is drawn with the right half of `sheet`.
fn world_with(sheet: &Path) -> World {
    let mut world = grassland(grid(6, 6, Projection::Overhead, Wrap::None));
    let art = ArtRef { source: format::art_source(sheet), part: Some([10, 0, 10, 10]) };
    *world.catalog_mut().art_mut(List::Terrains, terrain("Grass")).unwrap() = art.into();
    world
}

fn save_sheet(path: &Path, height: u32, right: [u8; 4]) {
    RgbaImage::from_fn(20, height, |x, _| Rgba(if x < 10 { [0, 0, 0, 255] } else { right }))
        .save(path)
        .unwrap();
}

fn middle_pixel(world: &World) -> [u8; 4] {
    let drawn = picture(&Scene::new(world.map(0), &ArtSet::shared(&world.catalog)), 4096).unwrap();
    drawn.get_pixel(drawn.width() / 2, drawn.height() / 2).0
}

#[test]
fn a_square_tile_of_a_sheet_covers_diamonds_too_and_is_read_again_when_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("sheet.png");
    save_sheet(&sheet, 10, [255, 0, 255, 255]);
    let mut world = world_with(&sheet);
    for &projection in Projection::VARIANTS {
        world.map_mut(0).projection = projection;
        assert_eq!(middle_pixel(&world), [255, 0, 255, 255], "{projection}");
    }
    save_sheet(&sheet, 900, [0, 255, 255, 255]);
    assert_eq!(middle_pixel(&world), [0, 255, 255, 255]);
}

#[test]
fn art_that_cannot_be_decoded_is_a_problem_and_its_relative_path_follows_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ["art", "maps"].iter().for_each(|name| fs::create_dir(path(name)).unwrap());
    fs::write(path("art/my tiles.png"), "not a picture").unwrap();
    format::save(&world_with(&path("art/my tiles.png")), &path("a.twm"), Existing::Refuse).unwrap();

    let world = format::load(&path("a.twm")).unwrap();
    let found = art_problems(&world.catalog, &ArtSet::shared(&world.catalog).gallery);
    assert!(
        matches!(&found[..], [only] if only.message.contains("Grass") && only.message.contains("my tiles.png")),
        "{found:?}"
    );
    assert_eq!(middle_pixel(&world)[3], 255, "a placeholder is drawn");
    format::save(&world, &path("maps/b.json"), Existing::Refuse).unwrap();
    assert!(
        fs::read_to_string(path("maps/b.json"))
            .unwrap()
            .contains(r#""../art/my tiles.png#xywh=10,0,10,10""#)
    );
}

#[test]
fn a_sheet_is_sliced_past_its_margin_and_spacing() {
    let (sheet, slicing) = ([110, 40], Slicing { tile: [24, 16], margin: 2, spacing: 3 });
    assert_eq!(
        (slicing.counts(sheet), slicing.tile_at(sheet, [60, 39])),
        ([4, 2], Some([56, 21, 24, 16]))
    );
    assert_eq!(
        [Slicing::guess([160, 32]).tile, Slicing::guess([64, 96]).tile],
        [[32, 32], [64, 96]]
    );
}
