//! Saving into the Tiled file that a map came from.

use std::fs;

use tilewright::edit::Draft;
use tilewright::format::tiled::{self, Surplus};
use tilewright::format::{self, Cause};
use tilewright::world::{Code, IdSource, LayerId, LayerPlace, PlaneId, Property, World};

use crate::studio::{Studio, block, terrain};
use crate::tiled::{Files, tiles};

const GROUND: PlaneId = PlaneId::Tiles(Code(1));

const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- Ours -->
<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" nextlayerid="3" nextobjectid="3">
 <tileset firstgid="1" name="Land" tilewidth="8" tileheight="8" tilecount="4" columns="2">
  <image source="./land.png" width="16" height="16"/>
 </tileset>
 <layer id="1" name="Ground" width="2" height="2" opacity="0.50">
  <data encoding="csv">
1,2,
3,4
</data>
 </layer>
 <objectgroup id="2" name="Things">
  <object id="2" name="Well" x="1.10" y="2e0"/>
  <object id="1" name="Gate" x="9" y="9"/>
 </objectgroup>
</map>
"#;

const JSON: &str = r#"{ "height":2,
 "layers":[
        {
         "data":[1, 2,
            3, 4],
         "height":2,
         "id":1,
         "name":"Ground",
         "opacity":0.50,
         "type":"tilelayer",
         "width":2
        },
        {
         "id":2,
         "name":"Things",
         "objects":[
                {
                 "id":2,
                 "name":"Well",
                 "x":1.10,
                 "y":2
                }],
         "type":"objectgroup"
        }],
 "nextlayerid":3,
 "nextobjectid":3,
 "orientation":"orthogonal",
 "tileheight":8,
 "tilesets":[{ "firstgid":1, "name":"Land", "image":".\/land.png", "imagewidth":16, "imageheight":16, "tilewidth":8, "tileheight":8 }],
 "tilewidth":8,
 "width":2
}"#;

/// Each with its name.
fn originals() -> [(&'static str, String); 3] {
    [
        ("a.tmx", XML.into()),
        ("a.tmx", format!("\u{feff}{}", XML.replace('\n', "\r\n"))),
        ("a.json", JSON.into()),
    ]
}

/// The new text, and what that opens as.
fn saved(name: &str, text: &str, edit: impl FnOnce(&mut Draft)) -> (String, World) {
    let files = Files::new();
    let mut studio = Studio::of(files.open(name, text).unwrap());
    studio.edit(edit);
    let path = files.0.path().join(name);
    tiled::save(studio.world(), 0, &path, Surplus::Refuse).unwrap();
    assert_eq!(fs::read_dir(files.0.path()).unwrap().count(), 2);
    (fs::read_to_string(&path).unwrap(), format::open(path).unwrap())
}

#[test]
fn only_what_was_edited_changes() {
    for (name, text) in originals() {
        assert_eq!(saved(name, &text, |_| ()).0, text);
        let (painted, _) =
            saved(name, &text, |draft| draft.paint(GROUND, &block(0..1, 1..2), 1).unwrap());
        assert_eq!(painted, text.replace("3,4", "1,4").replace("3, 4", "1, 4"));
        let (renamed, _) = saved(name, &text, |draft| {
            let id = draft.map().entities.iter().find(|entity| entity.name == "Well").unwrap().id;
            draft.change_entities(&[id], |entity| entity.name = "Pond".into()).unwrap();
        });
        assert_eq!(renamed, text.replace("Well", "Pond"));
    }
}

#[test]
fn layers_are_added_grouped_moved_and_deleted_and_the_rest_keeps_its_spelling() {
    for (name, text) in originals() {
        let (new, world) = saved(name, &text, |draft| {
            let ids = &mut IdSource::seeded(1);
            let added = draft.add_tile_layer(ids).unwrap();
            let LayerId::Plane(plane) = added else { panic!("{added:?}") };
            draft.paint(plane, &block(1..2, 0..1), 3).unwrap();
            draft.move_layer(added, LayerPlace::Below(LayerId::Plane(GROUND))).unwrap();
            draft.group_layer(LayerId::Plane(GROUND), ids).unwrap();
            draft.delete_layer(LayerId::Objects(Code(2))).unwrap();
            draft.change_layer(added, |layer| (layer.upright, layer.offset) = (true, [2.0, -3.0]));
            draft.change_map_properties(|own| _ = own.insert("wet".into(), Property::Flag(true)));
        });
        let map = world.map(0);
        let tree = map.layers.iter().map(|layer| (layer.depth, layer.name.as_str()));
        assert_eq!(Vec::from_iter(tree), [(0, "Tiles"), (0, "Group"), (1, "Ground")], "{new}");
        assert_eq!(
            (map.layers[0].upright, map.layers[0].offset, map.properties.len()),
            (true, [2.0, -3.0], 1)
        );
        assert_eq!([tiles(&world, 3), tiles(&world, 1)], [[0, 3, 0, 0], [1, 2, 3, 4]]);
        assert!(new.contains("0.50") && new.contains("/land.png"), "{new}");
        assert_eq!(new.contains("\r\n"), text.contains("\r\n"));
        assert!(!text.contains('\r') || !new.replace("\r\n", "").contains('\n'));
    }
}

#[test]
fn more_than_tiled_holds_is_refused_until_the_designer_agrees() {
    let files = Files::new();
    let mut studio = Studio::of(files.open("a.tmx", XML).unwrap());
    studio
        .edit(|draft| draft.paint(PlaneId::Terrain, &block(0..1, 0..1), terrain("Grass").0))
        .unwrap();
    let path = files.0.path().join("a.tmx");
    let refusal = tiled::save(studio.world(), 0, &path, Surplus::Refuse).unwrap_err();
    assert!(matches!(refusal.cause, Cause::MoreThanTiled(more) if more == ["the layer Terrain"]));
    assert_eq!(fs::read_to_string(&path).unwrap(), XML);

    tiled::save(studio.world(), 0, &path, Surplus::Export).unwrap();
    let reopened = Studio::of(format::open(&path).unwrap());
    assert_eq!(reopened.cells_of("Grass"), block(0..1, 0..1));
    let bytes = fs::read(&path).unwrap();
    tiled::save(reopened.world(), 0, &path, Surplus::Refuse).unwrap();
    assert!(fs::read(&path).unwrap() == bytes);
}
