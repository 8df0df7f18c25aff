//! The frozen files of format version 2, whose world has all that the version added.

use std::fs;

use serde_json::Value;
use tilewright::document::Abandoned;
use tilewright::format::{self, Existing};
use tilewright::grid::Cell;
use tilewright::world::{Code, PlaneId, Relief, Sort, World};

use crate::studio::{as_json, fixture};
use crate::version_1::{as_saved_in, has_all_of, is_as_released, recovery_root};

const FILES: [&str; 2] = ["version-2/world.json", "version-2/world.twm"];

fn worlds() -> [World; 2] {
    FILES.map(|name| format::load(&fixture(name)).unwrap())
}

#[test]
fn the_fixtures_are_as_they_were_frozen() {
    let checksums = FILES.map(|name| crc32fast::hash(&fs::read(fixture(name)).unwrap()));
    assert_eq!(checksums, [0xd2ac56d7, 0xfddd17f2]);
}

#[test]
fn both_files_hold_all_that_the_text_says() {
    let mut frozen: Value = fs::read_to_string(fixture(FILES[0])).unwrap().parse().unwrap();
    frozen.as_object_mut().unwrap().remove("version");
    for world in worlds() {
        assert!(has_all_of(&as_saved_in("version-2", world), &frozen));
    }
}

/// A reader and a writer that went wrong in the same way would pass the test above.
#[test]
fn what_they_hold_means_what_it_meant() {
    for world in worlds() {
        let [hills, hexagons, stamp] = [4, 5, 6].map(|index| world.map(index));
        let at = |plane, x, y| hills.plane(plane).get(Cell::new(x, y)).unwrap();
        assert_eq!(hills.relief, Relief { step: Some(3), sea_level: 1, max_climb: 2 });
        assert_eq!([at(PlaneId::Height, 3, 2), at(PlaneId::Ramp, 2, 1)], [5, 1]);
        assert_eq!(world.catalog.owners.name_of(Code(at(PlaneId::Territory, 2, 0))), "Blue");
        assert_eq!([1, 2].map(|y| at(PlaneId::Region(Code(1)), 2, y)), [0, 1]);
        assert_eq!(at(PlaneId::Tiles(Code(1)), 3, 2), 0x8000_0003);
        assert_eq!(hills.entities.all(Sort::Objects).count(), 7);
        let rules = hills.layers.iter().flat_map(|layer| layer.rules.iter());
        assert_eq!(
            Vec::from_iter(rules.map(|rule| (rule.is_on, rule.chance))),
            [(true, 60), (false, 60)]
        );
        let foot = world.catalog.movements.by_name("Foot").unwrap();
        assert_eq!(foot.terrains[&Code(2)].unwrap().steps(), 1.5);
        assert_eq!(foot.terrains[&Code(300)], None);
        assert_eq!(hexagons.projection.stagger().unwrap().to_string(), "x/even");
        assert!(hexagons.projection.hexagon().is_some());
        assert_eq!(stamp.stamp.as_ref().unwrap().key, Some(4));
        assert_eq!(world.levels().count(), 6);
    }
}

#[test]
fn each_can_be_saved_as_the_other() {
    let folder = tempfile::tempdir().unwrap();
    for (world, name) in worlds().iter().zip(["a.twm", "a.json"]) {
        format::save(world, &folder.path().join(name), Existing::Refuse).unwrap();
        assert!(as_json(&format::load(&folder.path().join(name)).unwrap()) == as_json(world));
    }
}

#[test]
fn an_export_for_tiled_opens_as_it_did() {
    for (name, extension) in [("hills", "tmx"), ("hexagons", "tmj")] {
        let world = format::load(&fixture(&format!("version-2/tiled/{name}.{extension}"))).unwrap();
        assert!(is_as_released(&world, &format!("version-2/tiled/{name}.json")), "{name}");
    }
}

#[test]
fn a_catalog_opens_whole() {
    let catalog = format::open_catalog(&fixture("version-2/catalog.json")).unwrap();
    assert_eq!(catalog, worlds()[0].catalog);
}

#[test]
fn a_recovery_folder_gives_back_its_work() {
    let root = recovery_root("version-2");
    let work = Abandoned::all_in(root.path())[0].read().unwrap().last;
    assert!(is_as_released(&work, "version-2/recovered.json"));
}
