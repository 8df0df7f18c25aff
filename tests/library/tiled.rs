//! Tiled's files, read and written, with no other program.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;
use tilewright::analysis::missing_files;
use tilewright::format::{self, Existing, tiled};
use tilewright::grid::{Cell, Projection, Wrap};
use tilewright::storage::Paint;
use tilewright::tools::Tool;
use tilewright::world::{BarrierKind, Code, Gid, PlaneId, Property, Sort, World};

use crate::studio::{Studio, as_binary, as_json, block, fixture, grid, read, sample};

pub const TILESET: &str = r#"<tileset firstgid="1" name="Land" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="land.png" width="16" height="16"/></tileset>"#;

/// Two cells each way.
pub fn tmx(contents: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">{TILESET}{contents}</map>"#
    )
}

fn layer(data: &str) -> String {
    tmx(&format!(r#"<layer id="1" name="Ground" width="2" height="2">{data}</layer>"#))
}

pub struct Files(pub TempDir);

impl Files {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        image::RgbaImage::from_pixel(16, 16, [9, 99, 9, 255].into())
            .save(folder.path().join("land.png"))
            .unwrap();
        Self(folder)
    }

    pub fn open(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<World, String> {
        fs::write(self.0.path().join(name), bytes).unwrap();
        format::open(self.0.path().join(name)).map_err(|error| error.to_string())
    }

    pub fn export(&self, world: &World, map: usize, name: &str) -> String {
        tiled::export(world, map, &self.0.path().join(name)).unwrap();
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn through(&self, world: &World, map: usize, name: &str) -> World {
        self.open(name, self.export(world, map, name)).unwrap()
    }
}

pub fn tiles(world: &World, layer: u32) -> Vec<u32> {
    world.map(0).plane(PlaneId::Tiles(Code(layer))).rows(0..world.map(0).size().height()).unwrap()
}

fn alone(world: &World, map: usize) -> String {
    as_json(&World::new(
        world.catalog.clone(),
        (*world.game_memory).clone(),
        world.map(map).clone(),
    ))
}

#[test]
fn a_layer_is_the_same_however_it_is_encoded_or_saved() {
    let (files, csv) =
        (Files::new(), layer("<data encoding=\"csv\">\n1,0,\n2147483650,4\n</data>"));
    let utf16 = Vec::from_iter(format!("\u{feff}{csv}").encode_utf16().flat_map(u16::to_le_bytes));
    let json = r#"{"orientation":"orthogonal","width":2,"height":2,"tilewidth":8,"tileheight":8,"layers":[{"type":"tilelayer","data":[1,0,2147483650,4.0]}]}"#;
    let texts = [
        format!("\u{feff}\r\n{}", csv.replace('\n', "\r\n")),
        layer(r#"<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="4"/></data>"#),
        layer("<data encoding=\"base64\">\n  AQAAAAAAAAACAACA\n  BAAAAA==\n</data>"),
        json.into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(tiles(&files.open("A.JSON", bytes).unwrap(), 1), [1, 0, 2_147_483_650, 4]);
    }
}

#[test]
fn packed_layers_an_outside_tileset_and_a_template_are_read_and_written() {
    let (imported, files) = (format::open(fixture("tiled/yard.tmx")).unwrap(), Files::new());
    for world in
        [files.through(&imported, 0, "a.tmx"), files.through(&imported, 0, "a.tmj"), imported]
    {
        let expected = [1, 2, 3, 4, 0, 0x8000_0002, 0x4000_0003, 0x2000_0004, 5, 6, 0, 1];
        assert_eq!([1, 3, 4, 5].map(|layer| tiles(&world, layer)), [expected; 4]);
        let (map, tiling) = (world.map(0), world.map(0).tiling.as_ref().unwrap());
        assert_eq!(
            Vec::from_iter(tiling.tilesets.iter().map(|set| set.tileset.title())),
            ["Land", "Props"]
        );
        let torch = map.entities.iter().find_map(|entity| tiling.instance(entity)).unwrap();
        assert_eq!((torch.name(), torch.gid()), ("Torch", Some(Gid(6))));
        assert_eq!(missing_files(map).count(), 0);
    }
}

#[test]
fn what_cannot_be_opened_is_named() {
    let files = Files::new();
    for (text, cause) in [
        (
            tmx("").replace("\"orthogonal\"", "\"hexagonal\" hexsidelength=\"99\""),
            "a side of 99 is longer",
        ),
        (layer(r#"<data encoding="csv">1,2,3</data>"#), "the layer \"Ground\": it has fewer tiles"),
        (layer(r#"<data encoding="csv">1,2,3,4,1</data>"#), "it has more tiles"),
        (layer(r#"<data encoding="csv">1,two,3,4</data>"#), "\"two\" is not a tile's number"),
        (
            layer(r#"<data encoding="base64" compression="lzma">AAAA</data>"#),
            "\"lzma\" is not known",
        ),
        (layer(r#"<data encoding="base64" compression="zlib">AAAA</data>"#), "its data is damaged"),
        (tmx("\n\n<layer></group>"), "line 3"),
        (tmx("")[..100].into(), "cut off"),
        (tmx(&"<group>".repeat(100)), "nested more than"),
        (tmx("").replace("width=\"2\"", "width=\"70000\""), "65,536"),
        (
            tmx(r#"<objectgroup name="Props"><object x="2,5"/></objectgroup>"#),
            "object 1 of the layer \"Props\": its x is \"2,5\"",
        ),
        (TILESET.into(), "it is a Tiled tileset"),
    ] {
        let error = files.open("bad.tmx", text).unwrap_err();
        assert!(error.contains("bad.tmx") && error.contains(cause), "{error}");
    }
}

#[test]
fn tiles_survive_a_missing_tileset_and_picture() {
    let text = layer(r#"<data encoding="csv">1,2,90,91</data>"#)
        .replace("land.png", "lost.png")
        .replace("<layer", r#"<tileset firstgid="90" source="gone.tsx"/><layer"#);
    let files = Files::new();
    let world =
        files.through(&read(as_binary(&files.open("a.tmx", text).unwrap())).unwrap(), 0, "b.tmx");
    assert_eq!(tiles(&world, 1), [1, 2, 90, 91]);
    let listed = Vec::from_iter(missing_files(world.map(0)).map(|problem| problem.message));
    assert!(
        matches!(&listed[..], [set, picture] if set.contains("gone.tsx") && picture.contains("lost.png")),
        "{listed:?}"
    );
}

#[test]
fn an_infinite_map_keeps_tiles_before_its_origin() {
    let text = layer(
        r#"<data encoding="csv"><chunk x="-17" y="-1" width="2" height="1">3,4</chunk></data>"#,
    )
    .replace("<map", "<map infinite=\"1\"");
    let files = Files::new();
    let exported: Value =
        serde_json::from_str(&files.export(&files.open("a.tmx", text).unwrap(), 0, "b.tmj"))
            .unwrap();
    let chunks = &exported["layers"][0]["chunks"];
    assert_eq!(
        [&chunks[0]["x"], &chunks[0]["y"], &chunks[0]["data"][255], &chunks[1]["data"][240]],
        [-32, -16, 3, 4]
    );
}

#[test]
fn json_from_before_lists_of_properties_is_read_and_what_is_unknown_is_kept() {
    let tileset = json!({ "firstgid": 1, "name": "Land", "tilewidth": 8, "tileheight": 8, "image": "land.png", "tileproperties": { "3": { "cost": 2 } }, "tilepropertytypes": { "3": { "cost": "float" } } });
    let map = json!({ "version": 1, "orientation": "isometric", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 4, "layers": [], "tilesets": [tileset], "properties": { "wet": true }, "plugins": [1] });
    let files = Files::new();
    let world = files.open("old.json", map.to_string()).unwrap();
    let exported = files.export(&world, 0, "new.tmx");
    assert!(
        exported.contains(r#"<tile id="3">"#)
            && exported.contains(r#"name="cost" type="float" value="2""#)
            && exported.contains(r#"name="wet" type="bool" value="true""#),
        "{exported}"
    );
    assert_eq!(files.export(&world, 0, "new.tmj").parse::<Value>().unwrap()["plugins"], json!([1]));

    let path = files.0.path().join("old.json");
    assert!(
        format::save(&world, &path, Existing::Replace)
            .unwrap_err()
            .to_string()
            .contains("it is a Tiled file")
    );
    tiled::save(&world, 0, &path, tiled::Surplus::Refuse).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), map.to_string());
}

#[test]
fn an_export_gives_the_same_map_back() {
    let files = Files::new();
    for (name, maps) in
        [("wardens-cross.json", 0..1), ("manor.json", 0..3), ("roguelike-dungeon.json", 1..2)]
    {
        let world = sample(name);
        for (map, export) in maps.zip(["a.tmx", "a.tmj", "a.tmx"]) {
            assert_eq!(
                as_json(&files.through(&world, map, export)),
                alone(&world, map),
                "{name}, map {map}"
            );
        }
    }
}

#[test]
fn any_amount_and_any_text_survive_an_export() {
    let mut studio = Studio::new(grid(4, 4, Projection::Layered, Wrap::Both));
    studio.choose(Tool::Brush, "Village").click((1, 1));
    studio.fence(BarrierKind::Wall, (3, 3), (0, 0));
    studio.change(|map| {
        map.paint(PlaneId::Material(Code(1)), &block(0..2, 0..1), Paint::Set(u32::MAX)).unwrap();
        let id = map.entities.all(Sort::Structures).next().unwrap().id;
        map.entities.update(id, |entity| {
            entity.name = "<a b=\"c\">&amp;\r\n\t\u{7}\u{ffff} 東京 ".into();
            entity.properties.extend([
                ("gold".into(), Property::Integer(1 << 40)),
                ("ratio".into(), Property::Number(2.0)),
                ("motto".into(), Property::Text(" ]]>\n'".into())),
            ]);
        });
        map.properties.insert("a.b".into(), Property::Flag(true));
    });
    let files = Files::new();
    for name in ["a.tmx", "a.tmj"] {
        assert_eq!(as_json(&files.through(studio.world(), 0, name)), as_json(studio.world()));
    }
}

#[test]
fn changes_made_to_an_export_come_back() {
    let (mut studio, files) =
        (Studio::new(grid(4, 4, Projection::Overhead, Wrap::None)), Files::new());
    studio.choose(Tool::Brush, "Village").click((1, 1));
    let mut map: Value = serde_json::from_str(&files.export(studio.world(), 0, "a.tmj")).unwrap();
    for layer in map["layers"].as_array_mut().unwrap() {
        match layer["name"].as_str().unwrap() {
            "Terrain" | "Ground" => layer["data"][0] = 0.into(),
            "Entities" => {
                let mut copy = layer["objects"][0].clone();
                (copy["x"], copy["name"]) = (192.into(), "Twin".into());
                layer["objects"].as_array_mut().unwrap().push(copy);
            }
            _ => {}
        }
    }
    let changed = Studio::of(files.open("a.tmj", map.to_string()).unwrap());
    assert_eq!(changed.standing(), ["Village (Red) at (1, 1)", "Twin, Village (Red) at (3, 1)"]);
    assert_eq!(changed.map().terrain(Cell::new(0, 0)), Ok(Code::NONE));
    assert_eq!(
        Vec::from_iter(changed.map().tile_layers().map(|(_, layer)| &layer.name)),
        ["Ground"]
    );
}

#[test]
fn pictures_are_copied_beside_an_export_and_replace_nothing() {
    let (files, elsewhere) = (Files::new(), tempfile::tempdir().unwrap());
    let world = files.open("a.tmx", layer(r#"<data encoding="csv">1,2,3,4</data>"#)).unwrap();
    fs::write(elsewhere.path().join("land.png"), "somebody's").unwrap();
    (0..2).for_each(|_| {
        assert_eq!(
            tiled::export(&world, 0, &elsewhere.path().join("b.tmx")).unwrap().remarks,
            [""; 0]
        )
    });
    let bytes = |folder: &Path, name| fs::read(folder.join(name)).unwrap();
    assert_eq!(bytes(elsewhere.path(), "land.png"), b"somebody's");
    assert_eq!(bytes(elsewhere.path(), "land-2.png"), bytes(files.0.path(), "land.png"));
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 3);
}

#[test]
fn a_long_run_of_objects_is_read_as_a_short_one_is() {
    let object = |number: u32| {
        let property =
            format!(r#"<properties><property name="é" type="int" value="{number}"/></properties>"#);
        format!(
            r#"<object id="{number}" class="a" x="{number}" y="2.5">{property}<point/></object>"#
        )
    };
    let open = |between: &str, last: &str| {
        let objects = Vec::from_iter((1..4000).map(object)).join(between);
        let layer = format!(
            r#"<group id="2"><objectgroup id="1" name="Many">{objects}{last}</objectgroup></group>"#
        );
        let map =
            format!(r#"<map width="9" height="9" tilewidth="8" tileheight="8">{layer}</map>"#);
        Files::new().open("a.tmx", map).map(|world| as_json(&world))
    };
    // Comments keep it from being read in pieces.
    assert!(open("\n", "\n").unwrap() == open("<!-- <object -->", "").unwrap());
    assert!(
        open("\n", r#"<object x="2,5"/>"#)
            .unwrap_err()
            .contains("object 4000 of the layer \"Many\"")
    );
    assert!(open("\n", "\n<object></point>").unwrap_err().contains("line 4000"));
}
