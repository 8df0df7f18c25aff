//! The files of format version 1 in `tests/fixtures`, which every later build must open whole. They are
//! never to be made again: a new version gets a folder of its own.

use std::fs;

use serde_json::Value;
use tilewright::document::Abandoned;
use tilewright::format::{self, Existing};
use tilewright::grid::Cell;
use tilewright::walk::Walker;
use tilewright::world::{ArtSource, Bearing, Code, Map, PlaneId, Property, Sort, World};

use crate::studio::{as_json, fixture};

const FILES: [&str; 2] = ["version-1/world.json", "version-1/world.twm"];

fn worlds() -> [World; 2] {
    FILES.map(|name| format::load(&fixture(name)).unwrap())
}

#[test]
fn the_fixtures_are_as_they_were_frozen() {
    let checksums = FILES.map(|name| crc32fast::hash(&fs::read(fixture(name)).unwrap()));
    assert_eq!(checksums, [0xa6426abc, 0xc8e59c72]);
}

/// Whether `new` has each value of `old` in the same place.
pub fn has_all_of(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, value)| has_all_of(&new[key], value)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| has_all_of(new, old))
        }
        _ => new == old,
    }
}

/// Takes out what version 2 has typed.
fn drop_elements(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|key, own| {
                !(matches!(&**key, "version" | "head" | "element" | "templates")
                    || key == "layers" && own.is_array())
            });
            members.values_mut().for_each(drop_elements);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_elements),
        _ => {}
    }
}

/// As JSON, with its paths from the folder of a version.
pub fn as_saved_in(version: &str, mut world: World) -> Value {
    let folder = dunce::canonicalize(fixture(version)).unwrap();
    world.relocate_art(|source| {
        if let ArtSource::File(path) = source {
            *path = pathdiff::diff_paths(&path, &folder).unwrap();
        }
    });
    as_json(&world).parse().unwrap()
}

#[test]
fn both_files_hold_all_that_the_text_says() {
    let mut frozen: Value = fs::read_to_string(fixture(FILES[0])).unwrap().parse().unwrap();
    drop_elements(&mut frozen);
    for world in worlds() {
        assert!(has_all_of(&as_saved_in("version-1", world), &frozen));
    }
}

/// The fixture's Yard was imported from this file, and given a third tileset.
#[test]
fn its_elements_mean_what_the_tiled_file_means() {
    let imported = format::load(&fixture("tiled/yard.tmx")).unwrap();
    let objects = |map: &Map| {
        let mut objects = Vec::from_iter(
            map.entities
                .iter()
                .filter_map(|entity| Some((entity.name.clone(), entity.object()?.data.clone()))),
        );
        objects.sort_by_key(|(_, data)| data.number);
        objects
    };
    let tree = |map: &Map| {
        Vec::from_iter(map.layers.iter().filter(|layer| layer.id.code().is_some()).map(|layer| {
            (
                layer.id,
                layer.name.clone(),
                layer.depth,
                layer.offset,
                layer.tint,
                layer.image.clone(),
            )
        }))
    };
    for world in worlds() {
        let [yard, original] = [world.map(3), imported.map(0)];
        assert_eq!(objects(yard), objects(original));
        assert_eq!(tree(yard), tree(original));
        assert_eq!(
            yard.tiling.as_ref().unwrap().tilesets[..2],
            original.tiling.as_ref().unwrap().tilesets
        );
    }
}

/// A reader and a writer that went wrong in the same way would pass the test above.
#[test]
fn what_they_hold_means_what_it_meant() {
    for world in worlds() {
        let (catalog, island, shore) = (&world.catalog, world.map(0), world.map(4));
        let grids = world
            .maps()
            .map(|map| format!("{} {} {} {}", map.name, map.size(), map.projection, map.wrap));
        assert_eq!(
            Vec::from_iter(grids),
            [
                "Île 6×4 overhead horizontal",
                "Halls 3×2 overhead none",
                "Hall floor 3×3 angled both",
                "Yard 4×3 layered vertical",
                "Long shore 300×3 layered none"
            ]
        );
        assert_eq!(catalog.terrains.name_of(island.terrain(Cell::new(3, 3)).unwrap()), "Wall");
        assert_eq!(
            island.plane(PlaneId::Material(Code(4))).rows(3..4).unwrap(),
            [0, 1, 500, 70_000, u32::MAX, 0]
        );
        assert_eq!(
            *island.properties.get("integer").unwrap(),
            Property::Integer(-9_007_199_254_740_993)
        );
        assert_eq!(*island.properties.get("number").unwrap(), Property::Number(2.0));
        let standing =
            island.entities.at(Cell::new(5, 0).into()).map(|entity| entity.describe(catalog));
        assert_eq!(Vec::from_iter(standing), ["Москва, Keep (Red)", "Barge", "Αργώ, Barge (Red)"]);
        assert_eq!(
            world.map(3).plane(PlaneId::Tiles(Code(5))).get(Cell::new(1, 1)),
            Ok(0x8000_0002)
        );
        assert_eq!(
            [Sort::Rooms, Sort::Barriers, Sort::Links, Sort::Objects, Sort::Things]
                .map(|sort| world.count(sort)),
            [3, 4, 3, 7, 516]
        );
        assert_eq!(
            [17, 81, 289].map(|x| shore.amount(Code(4), Cell::new(x, 1)).unwrap()),
            [3, u32::MAX, 65_535]
        );
    }
}

#[test]
fn a_walk_reads_the_binary_file_in_parts() {
    let territory = format::open_territory(fixture(FILES[1])).unwrap();
    let mut walker = Walker::new(territory.clone(), territory.start().unwrap()).unwrap().unwrap();
    for bearing in [Bearing::E, Bearing::Down] {
        walker.step(bearing).unwrap();
    }
    assert_eq!(walker.site().room_entity().unwrap().name, "Cellar");
}

#[test]
fn each_can_be_saved_as_the_other() {
    let folder = tempfile::tempdir().unwrap();
    for (world, name) in worlds().iter().zip(["a.twm", "a.json"]) {
        format::save(world, &folder.path().join(name), Existing::Refuse).unwrap();
        assert!(as_json(&format::load(&folder.path().join(name)).unwrap()) == as_json(world));
    }
}

/// Whether a world holds what the released build read from the same file.
pub fn is_as_released(world: &World, released: &str) -> bool {
    as_json(world) == as_json(&format::load(&fixture(released)).unwrap())
}

#[test]
fn an_export_for_tiled_opens_as_it_did() {
    for (name, extension) in [("island", "tmx"), ("yard", "tmj")] {
        let world = format::load(&fixture(&format!("version-1/tiled/{name}.{extension}"))).unwrap();
        assert!(is_as_released(&world, &format!("version-1/tiled/{name}.json")), "{name}");
    }
}

#[test]
fn a_catalog_and_a_legend_open_whole() {
    assert_eq!(
        format::open_catalog(&fixture("version-1/catalog.json")).unwrap(),
        worlds()[0].catalog
    );
    let (path, starter) = (fixture("version-1/legend.json"), format::starter_catalog());
    let legend = format::legend::open(&path, &starter).unwrap();
    let [read, frozen]: [Value; 2] =
        [format::legend::text(&legend, &starter), fs::read_to_string(path).unwrap()]
            .map(|text| text.parse().unwrap());
    assert_eq!(read, frozen);
}

/// A copy of the frozen folder, as reading one takes its lock.
pub fn recovery_root(version: &str) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("work")).unwrap();
    for file in fixture(version).join("recovery/work-frozen").read_dir().unwrap().flatten() {
        fs::copy(file.path(), root.path().join("work").join(file.file_name())).unwrap();
    }
    root
}

#[test]
fn a_recovery_folder_gives_back_its_work() {
    let root = recovery_root("version-1");
    assert!(is_as_released(
        &Abandoned::all_in(root.path())[0].read().unwrap().last,
        "version-1/recovered.json"
    ));
}

/// Version 1 made no copy of a large file.
#[test]
fn a_recovery_folder_with_no_base_needs_its_file_as_it_was() {
    let root = recovery_root("version-1");
    let file = root.path().join("a.twm");
    fs::rename(root.path().join("work/base.twm"), &file).unwrap();
    let label = serde_json::json!({ "name": "a.twm", "path": file, "address": null, "fingerprint": format::Fingerprint::of(&file) });
    fs::write(root.path().join("work/label.json"), label.to_string()).unwrap();
    let work = Abandoned::all_in(root.path()).remove(0);
    assert!(is_as_released(&work.read().unwrap().last, "version-1/recovered.json"));
    fs::copy(fixture(FILES[1]), &file).unwrap();
    assert!(work.read().unwrap_err().to_string().contains("another version of this file"));
}
