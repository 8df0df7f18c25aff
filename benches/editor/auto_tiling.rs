//! Frames and opening with five auto-tiled terrains and fifty rules, and recognising a sheet.

use std::path::Path;

use eframe::egui::PointerButton;
use image::RgbaImage;
use tilewright::art::auto_tile_template;
use tilewright::auto_tile::SheetLayout;
use tilewright::edit::History;
use tilewright::format::{self, Existing};
use tilewright::generate::{Ground, Recipe, TileLevel, new_world};
use tilewright::grid::{Cell, CellShape, Grid, Projection, Size, Wrap};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::world::{
    Condition, Gid, IdSource, Patches, RuleOffset, RuleValue, TileRef, TileRule, TilesetId, World,
};

use crate::frames::{drag, look};
use crate::window::Window;
use crate::{milliseconds, timed};

const COLOURS: [[u8; 3]; 5] =
    [[60, 110, 190], [226, 200, 140], [110, 180, 80], [120, 84, 50], [130, 130, 130]];
const NAMES: [&str; 5] = ["Water", "Sand", "Grass", "Dirt", "Stone"];

/// A set of corners for each terrain and the next.
pub fn sheet(shape: CellShape) -> RgbaImage {
    let one = auto_tile_template(
        SheetLayout::Corners,
        shape,
        if shape == CellShape::Square { 32 } else { 64 },
    );
    RgbaImage::from_fn(4 * one.width(), one.height(), |x, y| {
        let [.., blue, alpha] = one.get_pixel(x % one.width(), y).0;
        let [red, green, blue] = COLOURS[(x / one.width()) as usize + usize::from(blue < 150)];
        [red, green, blue, alpha].into()
    })
}

/// Each has from two to four conditions. A fifth read earlier results, and a tenth each are mirrored, in patches, or stamps.
fn rules(tileset: TilesetId) -> Vec<TileRule> {
    let mut random = fastrand::Rng::with_seed(1);
    let tile = |number: u32| TileRef { tileset, tile: Gid(number % 64) };
    let rule = |number: u32| {
        let mut conditions = Vec::from_iter((0..2 + number % 3).map(|place| Condition {
            at: RuleOffset(if place == 0 {
                [0; 2]
            } else {
                [random.i8(-1..=1), random.i8(-1..=1)]
            }),
            layer: "Terrain".into(),
            value: RuleValue::Named(NAMES[(number + place.min(1)) as usize % 5].into()),
            is_negated: place > 0 && number.is_multiple_of(2),
        }));
        if number % 5 == 4 {
            let value = RuleValue::Tile(tile(number - 4));
            conditions[1] = Condition {
                at: RuleOffset([0, -1]),
                layer: "Tiles".into(),
                value,
                is_negated: true,
            };
        }
        let cells = [[0, 0], [1, 0]].into_iter().take(1 + usize::from(number % 10 == 3));
        TileRule {
            conditions,
            tiles: cells.map(|at| (RuleOffset(at), tile(number))).collect(),
            chance: if number.is_multiple_of(2) { 4 } else { 30 },
            patches: (number % 10 == 2).then_some(Patches { size: 8, cover: 40 }),
            mirrors: [number % 10 == 1; 2],
            ..TileRule::new(format!("Rule {number}"), number)
        }
    };
    (0..50).map(rule).collect()
}

/// Generated land, as it is and then auto-tiled.
pub fn worlds(sheet: &Path, side: u32, projection: Projection) -> [World; 2] {
    let opened = format::open_tileset(sheet).unwrap();
    let (grid, mut ids) = (
        Grid { size: Size::clamped(side, side), projection, wrap: Wrap::None },
        IdSource::seeded(1),
    );
    let level =
        TileLevel { tilesets: vec![opened.tileset.clone().into()], cell: [32; 2], is_filled: true };
    let catalog = new_world(Default::default(), grid, &Ground::Tiles(level)).unwrap().catalog;
    assert!(
        NAMES.iter().all(|name| catalog.terrains.by_name(name).is_some()),
        "the sheet was not recognised"
    );
    let plain = new_world(catalog, grid, &Ground::Generated(Recipe::default(), Default::default()))
        .unwrap();
    let mut draft = History::new(plain.clone()).draft("");
    let first = draft.add_tileset(&opened.tileset, opened.cell(projection), &mut ids).unwrap();
    let (layer, id) = (
        draft.add_tile_layer(&mut ids).unwrap(),
        draft.map().tiling.as_ref().unwrap().tileset_of(first).unwrap().id,
    );
    draft.change_rules(layer, |own| *own = rules(id)).unwrap();
    [plain, draft.world().clone()]
}

pub fn report() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new());
    let (picture, path) = (folder.path().join("sheet.png"), folder.path().join("a.twm"));
    println!("| 512², 5 terrains, 50 rules | panning | painting |\n| --- | --- | --- |");
    for projection in [Projection::Overhead, Projection::Layered] {
        sheet(projection.cell_shape()).save(&picture).unwrap();
        format::save(&worlds(&picture, 512, projection)[1], &path, Existing::Replace).unwrap();
        window.open(&path);
        window.settle();
        for percent in [10.0, 25.0, 50.0, 100.0, 200.0] {
            let zoom = window.editor().map().actual_zoom() * percent / 100.0;
            look(&mut window, Cell::new(256, 256), Some(projection), zoom);
            let panning = drag(&mut window, PointerButton::Middle);
            look(&mut window, Cell::new(256, 256), Some(projection), zoom);
            let stone =
                window.editor().document().world().catalog.terrains.by_name("Stone").unwrap().code;
            window.editor().toolbox.settings.choose(PaletteTab::Terrain, stone);
            window.editor().toolbox.settings.choose_tool(Tool::Brush);
            let painting = drag(&mut window, PointerButton::Primary);
            window.finish_the_gesture();
            assert_eq!(
                window.editor().document().history.position(),
                1,
                "the stroke painted nothing"
            );
            println!(
                "| {projection}, {percent}% | {} | {} |",
                milliseconds(panning),
                milliseconds(painting)
            );
        }
        window.close();
    }
    println!("\n| | |\n| --- | --- |");
    println!(
        "| recognising that sheet | {} |",
        milliseconds(timed(|| drop(format::open_tileset(&picture))))
    );
    for (world, name) in
        worlds(&picture, 16384, Projection::Layered).iter().zip(["without them", "with them"])
    {
        format::save(world, &path, Existing::Replace).unwrap();
        let mut times = [(); 7].map(|()| {
            let time = timed(|| {
                window.open(&path);
                window.sharpen();
            });
            window.close();
            time
        });
        times.sort();
        println!("| opening 16384² until it is sharp, {name} | {} |", milliseconds(times[3]));
    }
    println!();
}
