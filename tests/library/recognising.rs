//! Telling a sheet's auto-tile layout, and the label of each tile, from its picture.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::{GenericImage, GenericImageView, RgbaImage};
use strum::VariantArray;
use tilewright::art::{CutSheet, auto_tile_template};
use tilewright::auto_tile::{SheetLayout, missing_shapes};
use tilewright::format::{self, OpenedTileset};
use tilewright::grid::CellShape;
use tilewright::grid::HexTop;
use tilewright::world::{AutoTileSet, RimLabel, Slicing};

fn in_the_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn opened(picture: &RgbaImage) -> OpenedTileset {
    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join("a.png")).unwrap();
    format::open_tileset(&folder.path().join("a.png")).unwrap()
}

/// Returns which tile is now at each place too. Seed 0 leaves them as they are.
fn shuffled(picture: &RgbaImage, [width, height]: [u32; 2], seed: u64) -> (RgbaImage, Vec<u32>) {
    let columns = picture.width() / width;
    let mut order = Vec::from_iter(0..columns * (picture.height() / height));
    if seed > 0 {
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
    }
    let mut new = picture.clone();
    for (place, tile) in (0..).zip(&order) {
        let part = picture.view(tile % columns * width, tile / columns * height, width, height);
        new.copy_from(&*part, place % columns * width, place / columns * height).unwrap();
    }
    (new, order)
}

/// True if the labels are the same but for the numbers of the terrains. A tile may be left out of `expected`.
fn are_alike(found: &AutoTileSet, order: &[u32], expected: &BTreeMap<u32, RimLabel>) -> bool {
    let mut pairs = Vec::new();
    for (place, expected) in
        (0..).zip(order).filter_map(|(place, tile)| Some((place, expected.get(tile)?)))
    {
        let label = found.labels.get(&place).copied().unwrap_or_default();
        pairs.extend(found.matching.slots().map(|slot| (label[slot], expected[slot])));
    }
    pairs.sort_unstable();
    pairs.dedup();
    matches!(pairs[..], [a, b] if a.0 != b.0 && a.1 != b.1)
}

fn labels_of(layout: SheetLayout) -> BTreeMap<u32, RimLabel> {
    (0..).zip(layout.template().1).filter_map(|(tile, label)| Some((tile, label?))).collect()
}

fn assert_recognised(
    name: &str,
    picture: &RgbaImage,
    tile: [u32; 2],
    layout: SheetLayout,
    expected: &BTreeMap<u32, RimLabel>,
    seeds: u64,
) {
    for seed in 0..seeds {
        let (sheet, order) = shuffled(picture, tile, seed);
        let found = opened(&sheet);
        assert_eq!(
            (found.layout, found.tileset.slicing.tile),
            (Some(layout), tile),
            "{name}, seed {seed}"
        );
        let set = &found.tileset.auto_tile_sets[0];
        assert!(
            are_alike(set, &order, expected),
            "{name}, seed {seed}: {order:?} {:?}",
            set.labels
        );
    }
}

#[test]
fn every_template_is_recognised_as_squares_and_as_diamonds_in_any_order() {
    for &layout in SheetLayout::all_for(CellShape::Square) {
        for (shape, tile) in [(CellShape::Square, [24, 24]), (CellShape::Diamond, [64, 32])] {
            let (picture, name) =
                (auto_tile_template(layout, shape, tile[0]), format!("{layout} {shape:?}"));
            let found = opened(&picture);
            assert_eq!(
                (found.layout, found.projection.cell_shape()),
                (Some(layout), shape),
                "{name}"
            );
            let missing = missing_shapes(
                &found.tileset.clone().into(),
                &found.tileset.auto_tile_sets[0],
                shape,
            );
            assert_eq!(missing.len(), if layout == SheetLayout::Block { 2 } else { 0 }, "{name}");
            if layout != SheetLayout::A2 {
                let mut expected = labels_of(layout);
                // The tile of a cell on its own has no label.
                expected.retain(|_, label| layout == SheetLayout::Corners || *label != [0; 8]);
                assert_recognised(&name, &picture, tile, layout, &expected, 2);
            }
        }
    }
}

#[test]
fn the_templates_for_hexagons_are_recognised_at_any_size() {
    for (&top, width) in HexTop::VARIANTS.iter().flat_map(|top| [(top, 28), (top, 64), (top, 120)])
    {
        let shape = CellShape::Hexagon(top);
        for &layout in SheetLayout::all_for(shape) {
            let found = opened(&auto_tile_template(layout, shape, width));
            assert_eq!(
                (found.layout, found.projection.cell_shape()),
                (Some(layout), shape),
                "{width}"
            );
            let set = &found.tileset.auto_tile_sets[0];
            assert_eq!(
                missing_shapes(&found.tileset.clone().into(), set, shape),
                [],
                "{layout} {width}"
            );
        }
    }
}

#[test]
fn a_block_with_no_inner_corners_is_recognised_with_noise_and_with_a_clear_background() {
    let block =
        auto_tile_template(SheetLayout::Block, CellShape::Square, 16).view(0, 0, 48, 48).to_image();
    let expected = labels_of(SheetLayout::Block).into_iter().filter(|(tile, _)| tile % 5 < 3);
    let expected =
        BTreeMap::from_iter(expected.map(|(tile, label)| (tile / 5 * 3 + tile % 5, label)));
    for is_clear in [false, true] {
        let (mut sheet, mut random) = (block.clone(), fastrand::Rng::with_seed(1));
        for pixel in sheet.pixels_mut() {
            let [red, green, blue] = [0, 1, 2].map(|channel| pixel[channel] + random.u8(..40));
            pixel.0 = if is_clear && pixel[2] > 150 { [0; 4] } else { [red, green, blue, 255] };
        }
        assert_recognised("a block", &sheet, [16, 16], SheetLayout::Block, &expected, 1);
    }
}

#[test]
fn a_sheet_of_two_sets_has_both_and_they_share_a_terrain() {
    let coast = auto_tile_template(SheetLayout::Corners, CellShape::Square, 16);
    let sheet = RgbaImage::from_fn(128, 64, |x, y| match *coast.get_pixel(x % 64, y) {
        water if x >= 64 && water[2] > 150 => [120, 80, 50, 255].into(),
        other => other,
    });
    let sets = opened(&sheet).tileset.auto_tile_sets;
    let mut names =
        Vec::from_iter(sets.iter().flat_map(|set| &set.terrains).map(|own| own.name.as_str()));
    names.sort_unstable();
    assert_eq!(names, ["Dirt", "Grass", "Grass", "Water"]);
    assert_eq!(sets.iter().map(|set| set.labels.len()).sum::<usize>(), 32);
}

#[test]
fn the_samples_sets_are_recognised_and_its_plain_sheets_are_not() {
    let sheets = [
        ("brook-coast", Some(SheetLayout::Corners)),
        ("brook-paths", Some(SheetLayout::Edges)),
        ("brook-ground", None),
        ("brook-things", None),
        ("brook-flowers", None),
        ("wardens", None),
    ];
    let found = sheets.map(|(name, _)| {
        (
            name,
            format::open_tileset(&in_the_project(&format!("sample_maps/art/{name}.png")))
                .unwrap()
                .layout,
        )
    });
    assert_eq!(found, sheets);
}

#[test]
#[ignore = "needs ../shared"]
fn public_sheets_are_recognised_as_their_makers_label_them_however_they_are_shuffled() {
    let path = |name: &str| in_the_project("../shared/data/sheets").join(name);
    for (picture, labelled, layout) in [
        ("wangblob.png", "wangblob.tsx", SheetLayout::Blob),
        ("grass_and_water.png", "grassAndWater.tsx", SheetLayout::Corners),
    ] {
        let theirs = format::open_tileset(&path("tiled").join(labelled)).unwrap().tileset;
        let sheet = format::open_picture(&path("tiled").join(picture)).unwrap();
        assert_recognised(
            picture,
            &sheet,
            theirs.slicing.tile,
            layout,
            &theirs.auto_tile_sets[0].labels,
            6,
        );
    }
    for name in ["grass", "iso", "standard"] {
        let sheet =
            format::open_picture(&path(&format!("TileMapDual/tileset_{name}.png"))).unwrap();
        let tile = [sheet.width() / 4, sheet.height() / 4];
        assert_recognised(
            name,
            &sheet,
            tile,
            SheetLayout::Corners,
            &labels_of(SheetLayout::Corners),
            6,
        );
    }
    for name in ["PathAndObjects.png", "walkways.png"] {
        assert_eq!(format::open_tileset(&path("tiled").join(name)).unwrap().layout, None, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_block_of_a_mixed_sheet_is_recognised_from_its_own_tiles() {
    let picture =
        format::open_picture(&in_the_project("../shared/data/sheets/tiled/PathAndObjects.png"))
            .unwrap();
    let sheet = CutSheet::new(&picture, Slicing::plain([32, 32]));
    let places = [0, 1, 2, 16, 17, 18, 32, 33, 34, 48, 49, 64, 65];
    let shapes =
        [0, 1, 2, 5, 6, 7, 10, 11, 12, 3, 4, 8, 9].map(|tile| labels_of(SheetLayout::Block)[&tile]);
    for left in [0, 3, 6, 9] {
        let tiles = Vec::from_iter((0..15).map(|tile| left + tile / 3 * 16 + tile % 3));
        let found = sheet.guess(Some(&tiles), None).unwrap().sets.remove(0);
        let expected =
            BTreeMap::from_iter(places.map(|place| left + place).into_iter().zip(shapes));
        assert!(
            are_alike(&found, &Vec::from_iter(0..256), &expected),
            "{left}: {:?}",
            found.labels
        );
    }
}
