//! Tiles, objects and our own art in one picture.

use image::{Rgba, RgbaImage};
use tilewright::art::{ArtSet, TileArt};
use tilewright::render::{Batch, Scene, Stratum, tile_picture};
use tilewright::storage::Blocking;
use tilewright::tools::Tool;
use tilewright::world::{Code, LayerId, PlaneId, World};

use crate::studio::{Studio, terrain};
use crate::tiled::{Files, tmx};

const GREEN: [u8; 4] = [9, 99, 9, 255];

fn drawn(world: &World, max_side: u32) -> RgbaImage {
    let map = world.map(0);
    let (art, tiles) = (ArtSet::shared(&world.catalog), TileArt::of(map));
    tile_picture(&Scene { tiles: tiles.as_ref(), ..Scene::new(map, &art) }, max_side).unwrap()
}

/// What is drawn, from the back, with each run of one sort told once.
fn order(studio: &Studio) -> Vec<&'static str> {
    let map = studio.map();
    let (art, tiles) = (ArtSet::shared(&studio.world().catalog), TileArt::of(map));
    let scene = Scene { tiles: tiles.as_ref(), ..Scene::new(map, &art) };
    let list = scene.draw_list::<Blocking>(&map.projection.world_bounds(map.size())).unwrap();
    let mut words = Vec::from_iter(list.batches().into_iter().flat_map(|batch| match batch {
        Batch::Sprites(quads) => Vec::from_iter(quads.iter().map(|quad| match quad.stratum {
            Stratum::Entities => "unit",
            Stratum::Scenery => "scenery",
            _ => "ground",
        })),
        Batch::Tiles(_) => vec!["tiles"],
        Batch::Text(_) => vec!["text"],
    }));
    words.dedup();
    words
}

#[test]
fn a_guard_stands_behind_an_upright_house_and_in_front_of_a_flat_one() {
    let files = Files::new();
    let text = tmx(r#"<layer id="1" name="House"><data encoding="csv">1,0,3,0,0,0</data></layer>"#);
    let world = files.open("a.tmx", text.replace(r#"height="2""#, r#"height="3""#)).unwrap();
    for (upright, row, expected) in [
        (false, 0, ["tiles", "unit"]),
        (true, 0, ["unit", "tiles"]),
        (true, 1, ["unit", "tiles"]),
        (true, 2, ["tiles", "unit"]),
    ] {
        let mut studio = Studio::of(world.clone());
        studio.choose(Tool::Brush, "Infantry").click((0, row));
        studio.edit(|draft| {
            draft.change_layer(LayerId::Plane(PlaneId::Tiles(Code(1))), |layer| {
                layer.upright = upright
            })
        });
        assert_eq!(order(&studio), expected, "{upright}, {row}");
    }
}

#[test]
fn no_tree_grows_through_a_tile() {
    let files = Files::new();
    let mut studio = Studio::of(
        files
            .open("a.tmx", tmx(r#"<layer id="1"><data encoding="csv">1,1,1,1</data></layer>"#))
            .unwrap(),
    );
    studio
        .edit(|draft| draft.paint(PlaneId::Terrain, &draft.map().all_cells(), terrain("Forest").0))
        .unwrap();
    assert_eq!(order(&studio), ["ground", "tiles"]);
    studio.edit(|draft| {
        draft.change_layer(LayerId::Plane(PlaneId::Tiles(Code(1))), |layer| {
            layer.state.hidden = true
        })
    });
    assert_eq!(order(&studio), ["ground", "scenery"]);
}

#[test]
fn a_tile_of_odd_size_is_copied_exactly() {
    let files = Files::new();
    let tile = RgbaImage::from_fn(9, 5, |x, y| Rgba([20 * x as u8, 40 * y as u8, 7, 255]));
    tile.save(files.0.path().join("odd.png")).unwrap();
    let text = r#"<map orientation="isometric" width="3" height="3" tilewidth="9" tileheight="5"><tileset firstgid="1" tilewidth="9" tileheight="5">
        <image source="odd.png"/></tileset><layer><data encoding="csv">0,1,0,0,0,0,0,1,0</data></layer></map>"#;
    let picture = drawn(&files.open("a.tmx", text).unwrap(), 999);
    for pixel in tile.pixels() {
        assert_eq!(picture.pixels().filter(|own| *own == pixel).count(), 2, "{pixel:?}");
    }
}

#[test]
fn a_layer_is_blended_with_those_under_it() {
    let layer = |mode| format!(r#"<layer {mode}><data encoding="csv">1,1,1,1</data></layer>"#);
    let files = Files::new();
    let world = files.open("a.tmx", tmx(&(layer("") + &layer(r#"mode="add""#)))).unwrap();
    for max_side in [99, 4] {
        assert_eq!(drawn(&world, max_side)[(1, 1)].0, [18, 198, 18, 255]);
    }
}

#[test]
fn a_tile_keeps_its_proportions_in_an_object_and_its_offset_is_scaled() {
    let files = Files::new();
    let covered = |text: String| {
        let picture = drawn(&files.open("a.tmx", text).unwrap(), 99);
        Vec::from_iter((0..16).filter(|&x| picture[(x, 6)].0 == GREEN))
    };
    let object =
        tmx(r#"<objectgroup><object gid="1" x="0" y="8" width="16" height="4"/></objectgroup>"#);
    assert_eq!(
        covered(object.replace("columns=", r#"fillmode="preserve-aspect-fit" columns="#)),
        [6, 7, 8, 9]
    );
    let on_a_cell = tmx(r#"<layer><data encoding="csv">1,0,0,0</data></layer>"#)
        .replace(
            r#"name="Land" tilewidth="8" tileheight="8""#,
            r#"tilewidth="16" tileheight="16" tilerendersize="grid""#,
        )
        .replace("<image", r#"<tileoffset x="8" y="0"/><image"#);
    assert_eq!(covered(on_a_cell), Vec::from_iter(4..12));
}

#[test]
fn a_repeating_picture_has_no_gaps_at_any_size() {
    let files = Files::new();
    let text =
        tmx(r#"<imagelayer repeatx="1" repeaty="1"><image source="land.png"/></imagelayer>"#);
    let world = files
        .open("a.tmx", text.replace(r#"width="2" height="2""#, r#"width="900" height="40""#))
        .unwrap();
    for max_side in [97, 400, 1001] {
        assert!(drawn(&world, max_side).pixels().all(|pixel| pixel.0 == GREEN), "{max_side}");
    }
}

#[test]
fn a_picture_may_be_held_in_the_file_and_is_never_turned_by_its_tag() {
    use base64::Engine;
    use image::ImageEncoder;
    // Orientation 3 is half a turn.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x03\0\0\0\0\0\0\0";
    let sheet =
        RgbaImage::from_fn(16, 16, |x, y| Rgba(if x < 8 && y < 8 { GREEN } else { [255; 4] }));
    let mut png = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.write_image(&sheet, 16, 16, image::ExtendedColorType::Rgba8).unwrap();
    let held = format!(
        r#"<image format="png"><data encoding="base64">{}</data></image>"#,
        base64::prelude::BASE64_STANDARD.encode(png)
    );
    let text = tmx(r#"<layer><data encoding="csv">1,0,0,0</data></layer>"#)
        .replace(r#"<image source="land.png" width="16" height="16"/>"#, &held);
    assert_eq!(drawn(&Files::new().open("a.tmx", text).unwrap(), 99)[(3, 3)].0, GREEN);
}

/// Only the program has a font of its own.
#[cfg(feature = "cli")]
#[test]
fn a_text_is_drawn_where_its_alignment_puts_it() {
    let files = Files::new();
    let inked = |alignment: &str| {
        let object = format!(
            r#"<objectgroup><object x="0" y="0" width="160" height="80"><text {alignment}>Hi &amp;</text></object></objectgroup>"#
        );
        let text = tmx(&object).replace(r#"width="2" height="2""#, r#"width="20" height="10""#);
        let picture = drawn(&files.open("a.tmx", text).unwrap(), 999);
        let (x, y, _) = picture.enumerate_pixels().find(|(.., pixel)| pixel[3] > 99).unwrap();
        (x / 54, y / 27)
    };
    assert_eq!([inked(""), inked(r#"halign="right" valign="bottom" bold="1""#)], [(0, 0), (2, 2)]);
}
