//! A reader's fault often shows only later, so what it accepts is saved, checked, walked, drawn and exported.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use strum::VariantArray;
use tilewright::analysis::{Audit, BalanceOptions, balance, totals};
use tilewright::art::{ArtSet, Gallery, TileArt};
use tilewright::format::{self, flat, json, tiled, twm};
use tilewright::ram::{Contents, Estimate};
use tilewright::render::{Scene, picture, tile_picture};
use tilewright::walk::{DirectionTable, Walker};
use tilewright::world::{ArtSource, Bearing, Spot, World};

use crate::{fixture, scratch};

/// A vast blank map is a small file, but a long job.
const MAX_CELLS: u64 = 1 << 12;
const PICTURE_SIDE: u32 = 48;

/// Drawing art takes far too long to do for each input.
static GALLERY: LazyLock<Arc<Gallery>> = LazyLock::new(|| {
    let mut world = format::load(&fixture("version-2/world.json")).unwrap();
    confine_art(&mut world);
    Gallery::of(&world.catalog).into()
});

pub fn as_json(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    json::write(world, &mut bytes).expect("what was read can be written");
    bytes
}

pub fn as_twm(world: &World) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    twm::write(world, &mut bytes).expect("what was read can be written");
    bytes.into_inner()
}

fn confine_art(world: &mut World) {
    world.relocate_art(|source| {
        if !matches!(source, ArtSource::Builtin(_)) {
            *source = ArtSource::File(fixture("version-2/art/tiles.png"));
        }
    });
}

pub fn try_everything(mut world: World) {
    if world.maps().any(|map| map.size().cells() > MAX_CELLS) || world.check().is_err() {
        return;
    }
    let text = as_json(&world);
    for saved in [text.clone(), as_twm(&world)] {
        let reopened = format::read(Cursor::new(saved)).expect("what was written can be read");
        assert!(as_json(&reopened) == text, "saving and opening changed the world");
    }
    confine_art(&mut world);
    Audit::of(&world).unwrap();
    DirectionTable::new(&world);
    for index in 0..world.maps().len() {
        measure(&world, index);
        walk(&world, index);
        draw(&world, index);
        export(&world, index);
    }
}

fn measure(world: &World, index: usize) {
    let (catalog, map) = (&world.catalog, world.map(index));
    let contents = Contents::of(catalog, map);
    let estimate = Estimate::new(&world.game_memory, &contents, contents.load);
    _ = (estimate.dense(), estimate.sparse(), estimate.paged());
    estimate.largest_within(world.game_memory.budget_bytes, map.size());
    contents.overflows(&world.game_memory, contents.load);
    totals(catalog, map, &map.all_cells()).unwrap();
    balance(catalog, map, BalanceOptions::default()).unwrap();
}

fn walk(world: &World, index: usize) {
    let territory = Arc::new(world.clone());
    for entity in world.map(index).entities.iter().take(3) {
        if let Some(mut walker) = Walker::new(territory.clone(), Spot::of((index, entity))).unwrap()
        {
            Bearing::VARIANTS.iter().for_each(|&bearing| _ = walker.step(bearing).unwrap());
        }
    }
}

fn draw(world: &World, index: usize) {
    let map = world.map(index);
    let tiles = TileArt::of(map);
    if let Some(art) = ArtSet::from_gallery(&world.catalog, &GALLERY) {
        let scene = Scene { tiles: tiles.as_ref(), ..Scene::new(map, &art) };
        picture(&scene, PICTURE_SIDE).unwrap();
        tile_picture(&scene, PICTURE_SIDE).unwrap();
    }
}

fn export(world: &World, index: usize) {
    let map = world.map(index);
    // It may refuse a value that is too wide for its field.
    _ = flat::export(world, index, &scratch("flat.bin"));
    // Anything else would have its terrain drawn as tiles, which is slow.
    if map.has_only_tiles(&world.catalog)
        && map.wrap == Default::default()
        && map.properties.is_empty()
    {
        for path in ["out.tmx", "out.tmj"].map(scratch) {
            _ = tiled::export(world, index, &path);
        }
    }
}
