//! A small case for each kind of fault that fuzzing has found.

use serde_json::{Value, json};
use tilewright::format::{self, journal};
use tilewright::grid::Cell;
use tilewright::storage::{Paint, compress, decompress};
use tilewright::world::{Code, Kind, Kinds, PlaneId, Sort, World};

use crate::studio::{as_binary, as_json, block, fixture, read};
use crate::tiled::Files;

const HOLY: PlaneId = PlaneId::Field(Code(1));
const ZONE: PlaneId = PlaneId::Field(Code(3));

fn island() -> World {
    let whole = format::load(&fixture("version-1/world.json")).unwrap();
    World::new(whole.catalog.clone(), (*whole.game_memory).clone(), whole.map(0).clone())
}

#[test]
fn a_value_that_its_field_does_not_allow_comes_back_from_tiled_as_tiles() {
    let files = Files::new();
    let mut map: Value = files.export(&island(), 0, "a.tmj").parse().unwrap();
    let layer = map["layers"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|layer| layer["name"] == "Holy")
        .unwrap();
    layer["properties"][2] = json!({ "name": "shift", "type": "int", "value": 8 });
    let world = read(as_json(&files.open("a.tmj", map.to_string()).unwrap())).unwrap();
    assert!(world.map(0).plane(HOLY).is_blank());
    assert!(world.map(0).tile_layers().any(|layer| layer.1.name.as_str() == "Holy"));
}

#[test]
fn a_choice_whose_code_takes_two_bytes_comes_back_from_tiled() {
    let (mut world, files) = (island(), Files::new());
    let choices = world.catalog_mut().fields.traits_mut(Code(3)).unwrap().choices_mut().unwrap();
    *choices = Kinds::new(vec![
        choices[0].clone(),
        Kind { code: Code(300), name: "Far".into(), ..choices[0].clone() },
    ])
    .unwrap();
    world.map_mut(0).paint(ZONE, &block(0..1, 0..1), Paint::Set(300)).unwrap();
    assert_eq!(files.through(&world, 0, "a.tmx").map(0).plane(ZONE).get(Cell::new(0, 0)), Ok(300));
}

#[test]
fn a_journal_that_would_give_a_world_that_cannot_be_saved_is_refused() {
    let (before, mut after) = (island(), island());
    after.map_mut(0).key = before.map(0).key;
    after.catalog_mut().owners.add("Grey", before.catalog.owners[0].traits.clone());
    let entry: Value = serde_json::from_slice(
        &decompress(&journal::entry(&before, &after).unwrap()[8..], 1 << 20).unwrap(),
    )
    .unwrap();
    let replay = |changes: &[(&str, Value)]| {
        let mut entry = entry.clone();
        changes.iter().for_each(|(path, value)| *entry.pointer_mut(path).unwrap() = value.clone());
        let bytes = compress(entry.to_string().as_bytes());
        let framed = [
            &(bytes.len() as u32).to_le_bytes()[..],
            &crc32fast::hash(&bytes).to_le_bytes(),
            &bytes,
        ]
        .concat();
        journal::replay(before.clone(), &framed)
    };
    let patch = |cells: [u32; 4], value: u32| {
        ("/maps/0/Changed/planes", json!([["terrain", [[cells, { "Same": value }]]]]))
    };
    let untouched = ("/maps", json!([{ "Same": 0 }]));
    assert_eq!(
        replay(&[patch([0, 0, 1, 1], 1)]).unwrap().map(0).terrain(Cell::new(0, 0)),
        Ok(Code(1))
    );
    for changes in [
        vec![patch([0, 0, 1, 1], 3)],
        vec![patch([0, 0, 1, u32::MAX], 1)],
        vec![patch([4, 0, 1, 1], 1)],
        vec![untouched.clone(), ("/catalog/terrains/2/code", json!(9))],
        vec![untouched, ("/catalog/units", json!([]))],
        vec![("/maps", json!([{ "Same": 0 }, { "Same": 0 }]))],
    ] {
        assert!(replay(&changes).is_err(), "{changes:?}");
    }
}

#[test]
fn a_map_named_in_another_letter_case_is_respelt_by_both_formats() {
    let mut world = format::load(&fixture("version-1/world.json")).unwrap();
    let exact = as_json(&world);
    world.revise(
        Sort::Links,
        |_| true,
        |entity| {
            entity.link_mut().into_iter().for_each(|link| link.to.map.make_ascii_lowercase());
            true
        },
    );
    for saved in [as_json(&world).into_bytes(), as_binary(&world)] {
        assert!(as_json(&read(saved).unwrap()) == exact);
    }
}
