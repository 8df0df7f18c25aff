//! Tilesets of the designer's own: where they come from, how they are painted, and what they block.

use image::RgbaImage;
use tilewright::art::TileArt;
use tilewright::edit::{SearchScope, Stamp};
use tilewright::format;
use tilewright::grid::{Cell, CellShape, Projection, Turn, Wrap};
use tilewright::tools::{ObjectForm, PaletteTab, Tool};
use tilewright::walk::{Territory, Walking, Way};
use tilewright::world::{
    AnimationFrame, Gid, IdSource, LayerId, Map, Property, Sort, StampEntry, Tile,
};

use crate::objects::draw;
use crate::studio::{Studio, as_binary, block, read};

fn row(map: &Map, y: u32) -> Vec<u32> {
    map.plane(map.tile_planes().next().unwrap()).rows(y..y + 1).unwrap()
}

fn level() -> Studio {
    Studio::of_tiles(Projection::Overhead, Wrap::None)
}

fn paint(studio: &mut Studio, tile: u32, tool: Tool, path: &[(i64, i64)]) {
    studio.work_on(PaletteTab::Tiles, tool).toolbox.settings.choose_tiles(vec![Gid(tile)], 1);
    studio.drag(path.iter().copied());
}

fn steps(studio: &Studio, from: (u32, u32), to: (u32, u32)) -> Option<usize> {
    match Walking::new(&studio.world().catalog, studio.map())
        .shortest(Cell::new(from.0, from.1), Cell::new(to.0, to.1))
        .unwrap()
    {
        Way::Path(cells) => Some(cells.len() - 1),
        _ => None,
    }
}

#[test]
fn several_tiles_fill_as_a_pattern_which_can_be_turned() {
    let mut studio = level();
    studio.tool(Tool::Fill).toolbox.settings.choose_tiles([1, 2, 5, 6].map(Gid).into(), 2);
    studio.click((7, 7));
    assert_eq!([&row(studio.map(), 0)[..3], &row(studio.map(), 3)[..3]], [[1, 2, 1], [5, 6, 5]]);
    studio.toolbox.settings.turn_tiles(Turn::CLOCKWISE, CellShape::Square);
    assert_eq!(
        Vec::from_iter(studio.toolbox.settings.tiles_in_hand().iter().map(|gid| gid.number())),
        [5, 1, 6, 2]
    );
}

#[test]
fn a_random_mix_follows_the_weights() {
    let mut studio = level();
    studio
        .edit(|draft| {
            draft.change_tiles(&[Gid(2), Gid(3)], |number, tile| {
                tile.weight = Some(if number == 1 { 3.0 } else { 0.0 })
            })
        })
        .unwrap();
    studio.tool(Tool::Rectangle).toolbox.settings.choose_tiles([1, 2, 3].map(Gid).into(), 3);
    studio.toolbox.settings.mixes_tiles = true;
    studio.drag([(0, 0), (19, 19)]);
    let count = |gid| (0..20).flat_map(|y| row(studio.map(), y)).filter(|&own| own == gid).count();
    assert!((70..130).contains(&count(1)) && count(1) + count(2) == 400, "{}", count(1));
}

#[test]
fn a_tile_is_replaced_where_it_is_asked_and_keeps_its_flips() {
    let (mut studio, flipped) = (level(), 1 << 31);
    paint(&mut studio, 1 | flipped, Tool::Line, &[(0, 0), (3, 0)]);
    draw(&mut studio, ObjectForm::Tile, &[(9, 9)]);
    studio.edit(|draft| draft.duplicate_map(0, &mut IdSource::seeded(1)));
    studio.select(block(0..2, 0..1));
    assert_eq!(
        studio.edit(|draft| draft.replace_tile([Gid(1), Gid(2)], SearchScope::Selection)).unwrap(),
        2
    );
    assert_eq!(
        studio.edit(|draft| draft.replace_tile([Gid(1), Gid(3)], SearchScope::World)).unwrap(),
        8
    );
    assert_eq!([0, 1].map(|map| row(studio.world().map(map), 0)[1] ^ flipped), [3, 2]);
}

#[test]
fn walking_obeys_solid_tiles_costs_and_collision_layers() {
    let mut studio = level();
    let set = |studio: &mut Studio, gid, name: &str, value: Property| {
        studio
            .edit(|draft| {
                draft.change_tiles(&[Gid(gid)], |_, tile| {
                    _ = tile.properties.insert(name.into(), value.clone())
                })
            })
            .unwrap()
    };
    paint(&mut studio, 2, Tool::Line, &[(5, 0), (5, 9)]);
    assert_eq!(steps(&studio, (0, 0), (10, 0)), Some(10));
    set(&mut studio, 2, Tile::COST, Property::Number(50.0));
    assert_eq!(steps(&studio, (0, 0), (10, 0)), Some(20));
    set(&mut studio, 2, Tile::SOLID, Property::Flag(true));
    assert_eq!(steps(&studio, (0, 0), (5, 3)), None);

    let wall = draw(&mut studio, ObjectForm::Rectangle, &[(4, 9), (5, 19)]);
    assert_eq!(steps(&studio, (0, 0), (10, 0)), Some(20));
    let layer = LayerId::of(studio.map().entities.get(wall).unwrap());
    studio.edit(|draft| {
        draft.change_layer(layer, |layer| (layer.is_collision, layer.state.hidden) = (true, true))
    });
    assert_eq!(steps(&Studio::of(read(as_binary(studio.world())).unwrap()), (0, 0), (10, 0)), None);
}

#[test]
fn an_animation_shows_each_frame_for_its_time() {
    let mut studio = level();
    let folder = tempfile::tempdir().unwrap();
    RgbaImage::new(128, 96).save(folder.path().join("a.png")).unwrap();
    let id = studio.world().tilesets().iter().next().unwrap().id;
    studio
        .edit(|draft| {
            draft.set_sheet(id, format::art_source(&folder.path().join("a.png")), [128, 96])
        })
        .unwrap();
    let frames =
        [(1, 100), (2, 50)].map(|(tile, milliseconds)| AnimationFrame { tile, milliseconds });
    studio
        .edit(|draft| draft.change_tiles(&[Gid(1)], |_, tile| tile.animation = frames.into()))
        .unwrap();
    let art = TileArt::of(studio.map()).unwrap();
    let shown = [None, Some(99), Some(100), Some(160)].map(|time| art.sprite_at(Gid(1), time));
    assert_eq!(
        shown.map(|sprite| (sprite.part[0], sprite.lasts.map_or(0, u32::from))),
        [(32, 0), (32, 1), (64, 50), (32, 90)]
    );
}

#[test]
fn a_region_is_a_tile_of_its_own_size_and_a_removed_tileset_takes_its_tiles() {
    let mut studio = level();
    let id = studio.world().tilesets().iter().next().unwrap().id;
    let region = studio
        .edit(|draft| draft.add_region(id, [32, 0, 64, 96], &mut IdSource::seeded(1)))
        .unwrap();
    paint(&mut studio, region.0, Tool::Brush, &[(1, 0)]);
    paint(&mut studio, 4, Tool::Brush, &[(0, 0)]);
    assert_eq!(
        studio.map().tiling.as_ref().unwrap().tile(region).unwrap().part,
        Some([32, 0, 64, 96])
    );
    assert!(
        studio
            .edit(|draft| draft.remove_tiles(&[region]))
            .unwrap_err()
            .to_string()
            .contains("is in use")
    );
    studio.edit(|draft| draft.remove_tileset(id)).unwrap();
    assert_eq!(row(studio.map(), 0)[..2], [0, region.0]);
}

#[test]
fn stamps_last_with_their_layers_objects_and_variants_and_go_to_another_world() {
    let mut studio = level();
    for (tile, weight) in [(2, 1), (3, 1), (4, 0)] {
        paint(&mut studio, tile, Tool::Rectangle, &[(1, 1), (2, 2)]);
        if tile == 2 {
            draw(&mut studio, ObjectForm::Point, &[(2, 2)]);
        }
        let (stamp, mut ids) = (studio.copy(&block(1..3, 1..3)), studio.toolbox.ids());
        studio
            .edit(|draft| {
                draft.store_stamp(
                    &stamp,
                    StampEntry { name: "Hut".into(), weight, key: None },
                    &mut ids,
                )
            })
            .unwrap();
    }
    let library = read(as_binary(studio.world())).unwrap();
    assert_eq!((library.levels().count(), Studio::of(library.clone()).problems()), (1, vec![]));

    let mut other = level();
    assert_eq!(
        other.edit(|draft| draft.import_stamps(&library, &mut IdSource::seeded(5))).unwrap(),
        3
    );
    let variants = other.world().stamps().map(|(index, _, entry)| {
        (Stamp::of_map(other.world(), index).unwrap().unwrap(), entry.weight)
    });
    let variants = variants.collect();
    other.toolbox.settings.take_up_variants(variants);
    for x in (1..20).step_by(2) {
        other.click((x, 5));
    }
    let mut seen = row(other.map(), 5);
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(
        (seen, other.map().entities.count(Sort::Objects), other.world().tilesets().iter().count()),
        (vec![2, 3], 10, 1)
    );
}

#[test]
fn nobody_starts_in_a_kept_stamp() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Player start").click((3, 3));
    let (stamp, mut ids) = (studio.copy(&block(3..4, 3..4)), studio.toolbox.ids());
    studio.history.go_to(0);
    studio
        .edit(|draft| {
            draft.store_stamp(
                &stamp,
                StampEntry { name: "Camp".into(), weight: 1, key: None },
                &mut ids,
            )
        })
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.twm");
    format::save(studio.world(), &path, format::Existing::Refuse).unwrap();
    assert_eq!([studio.world().start(), format::open(&path).unwrap().start()], [None; 2]);
}

/// Each tile has its own colour. On diamonds, `below` rows of each are left under the diamond.
fn sheet([width, height]: [u32; 2], below: Option<u32>) -> RgbaImage {
    RgbaImage::from_fn(4 * width, 3 * height, |x, y| {
        let (shade, [across, down]) = (
            (x / width * 60 + y / height * 130) as u8,
            [x % width, y % height].map(|along| f64::from(along) + 0.5),
        );
        let half = f64::from(width) / 2.0;
        let is_inside = below.is_none_or(|below| {
            (across - half).abs() + 2.0 * (down - f64::from(height - below) + half / 2.0).abs()
                <= half
        });
        [shade, 200, 255 - shade, if is_inside { 255 } else { 0 }].into()
    })
}

#[test]
fn the_size_and_the_projection_of_a_sheet_are_guessed_in_any_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, tile, below, projection) in [
        ("a.png", [16, 16], None, Projection::Overhead),
        ("b.TGA", [48, 48], None, Projection::Overhead),
        ("c.qoi", [64, 32], Some(0), Projection::Angled),
        ("d.png", [64, 64], Some(16), Projection::Angled),
    ] {
        sheet(tile, below).save(folder.path().join(name)).unwrap();
        let opened = format::open_tileset(&folder.path().join(name)).unwrap();
        assert_eq!(
            (opened.tileset.slicing.tile, opened.projection, opened.tileset.offset[1]),
            (tile, projection, below.unwrap_or(0).into()),
            "{name}"
        );
    }
}

#[test]
fn a_sheet_of_tall_figures_is_guessed() {
    let sheet =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("sample_maps/art/brook-things.png");
    assert_eq!(format::open_tileset(&sheet).unwrap().tileset.slicing.tile, [64, 96]);
}

#[test]
fn a_folder_is_a_collection_in_the_order_of_its_numbers_with_what_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["tree10.png", "Tree2.PNG"] {
        RgbaImage::new(8, 8).save(folder.path().join(name)).unwrap();
    }
    for name in ["broken.png", "notes.txt", "._tree10.png"] {
        std::fs::write(folder.path().join(name), "no picture").unwrap();
    }
    let tileset = format::open_tileset(folder.path()).unwrap().tileset;
    let names =
        tileset.tiles.values().map(|tile| tile.image.as_ref().unwrap().file().unwrap().file_name());
    assert_eq!(Vec::from_iter(names), ["broken.png", "Tree2.PNG", "tree10.png"]);
    std::fs::write(folder.path().join("bad.aseprite"), [7; 200]).unwrap();
    let error = format::open_tileset(&folder.path().join("bad.aseprite")).unwrap_err().to_string();
    assert!(error.contains("bad.aseprite") && error.contains("Aseprite file"), "{error}");
}

#[test]
#[ignore = "needs ../shared"]
fn real_sheets_are_guessed() {
    for (name, tile, projection) in [
        ("tiled/PathAndObjects.png", [32, 32], Projection::Overhead),
        ("tiled/grass_and_water.png", [64, 64], Projection::Angled),
        ("tiled/grassAndWater.tsx", [64, 64], Projection::Angled),
        ("tiled/wangblob.png", [32, 32], Projection::Overhead),
        ("TileMapDual/tileset_iso.png", [64, 32], Projection::Angled),
        ("ldtk/classicAutoTiles.aseprite", [16, 16], Projection::Overhead),
    ] {
        let opened = format::open_tileset(
            &std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("../shared/data/sheets")
                .join(name),
        )
        .unwrap();
        assert_eq!((opened.tileset.slicing.tile, opened.projection), (tile, projection), "{name}");
        assert_eq!(
            opened.tileset.offset[1],
            if name == "tiled/grass_and_water.png" { 16.0 } else { 0.0 },
            "{name}"
        );
    }
}
