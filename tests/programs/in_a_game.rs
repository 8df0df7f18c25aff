//! What a programmer is given: the examples, the C header and the schema.

use std::fs;
use std::path::Path;

use strum::VariantArray;
use tilewright::document::Sample;
use tilewright::format::{self, flat};
use tilewright::grid::Cell;
use tilewright::ram::{CellSize, Contents, Preset};
use tilewright::world::{AnyKinds, PointerWidth, References, Sort};

use crate::commands::{Folder, TILEWRIGHT, in_the_project};

fn compile(folder: &Folder, source: &str) {
    folder.call(
        "gcc",
        &["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I.", source, "-o", "program"],
    );
}

#[test]
#[ignore = "needs gcc, Python and the built examples"]
fn the_three_examples_give_the_same_answers() {
    let rust = Path::new(TILEWRIGHT).with_file_name("examples").join("read_map");
    let folder = Folder::new();
    let wrapped = ["layered", "hex-pointy", "hex-flat"].map(|projection| {
        folder.run(&format!("generate {projection}.json --size 12x10 --seed 3 --projection {projection} --wrap both --units 9"));
        folder.path(&format!("{projection}.json")).display().to_string()
    });
    for path in ["wardens-cross", "serpent-delta", "highland-pass"]
        .map(|name| in_the_project(&format!("sample_maps/{name}.json")))
        .into_iter()
        .chain(wrapped)
    {
        folder.call(TILEWRIGHT, &["convert", &path, "map.bin"]);
        compile(&folder, &in_the_project("examples/read_map.c"));
        let world = format::open(&path).unwrap();
        let (size, unit) = (
            world.map(0).size(),
            world.map(0).entities.all(Sort::Units).next().unwrap().position.cell,
        );
        for Cell { x, y } in [unit, Cell::new(0, 0), Cell::new(size.width() - 1, size.height() - 1)]
        {
            let (x, y) = (x.to_string(), y.to_string());
            let answer = folder.call(&rust, &[&path, &x, &y]);
            assert!(answer.lines().count() > 5);
            assert_eq!(
                folder.call("python3", &[&in_the_project("examples/read_map.py"), &path, &x, &y]),
                answer
            );
            assert_eq!(folder.call(folder.path("program"), &[&x, &y]), answer);
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn gcc_agrees_with_the_ram_panel_whatever_things_are_called() {
    let (folder, mut world) =
        (Folder::new(), format::open(in_the_project("sample_maps/wardens-cross.json")).unwrap());
    let names = ["int", "Iron ore", "iron-ore", "7 \"*/ ??/ $map \\ 東京\n%s", "東京"];
    for (code, name) in Vec::from_iter(world.catalog.materials.codes()).into_iter().zip(names) {
        world.catalog_mut().materials.rename(code, name).unwrap();
    }
    for (code, name) in Vec::from_iter(world.catalog.terrains.codes()).into_iter().zip(names) {
        world.catalog_mut().terrains.rename(code, name).unwrap();
    }
    let program = r#"#include <stdio.h>
        #include "2nd map.h"
        int main(void) {
            static char cells[MAP_2ND_MAP_CELLS_BYTES];
            if (fread(cells, 1, sizeof cells, fopen("2nd map.bin", "rb")) != sizeof cells) return 1;
            printf("%zu %zu %d %s", sizeof(map_2nd_map_cell), sizeof(map_2nd_map_unit), map_2nd_map_read(cells, 18, 17).terrain, map_2nd_map_name_of_terrain(4));
        }"#;
    fs::write(folder.path("main.c"), program).unwrap();
    let references = [
        (PointerWidth::Bits64, References::Pointers),
        (PointerWidth::Bits32, References::Pointers),
        (PointerWidth::Bits64, References::Indices),
    ];
    for (preset, references) in
        Preset::VARIANTS.iter().flat_map(|preset| references.map(|references| (preset, references)))
    {
        let layout = preset.layout(&world.catalog);
        let game = world.game_memory_mut();
        (game.layout, (game.pointers, game.references)) = (layout, references);
        flat::export(&world, 0, &folder.path("2nd map.bin")).unwrap();
        // The header's own assertions fail these if a struct is not laid out as the file is.
        for standard in ["-std=c99", "-std=c11", "-xc++"] {
            folder.call(
                "gcc",
                &["-m32", "-fsyntax-only", "-Wall", "-Wpedantic", "-Werror", standard, "main.c"],
            );
        }
        compile(&folder, "main.c");
        let (game, contents) = (&world.game_memory, Contents::of(&world.catalog, world.map(0)));
        let (cell, terrain) = (
            CellSize::of(&contents.layout(game, contents.load), game),
            world.map(0).terrain(Cell::new(18, 17)).unwrap(),
        );
        assert_eq!(
            folder.call(folder.path("program"), &[]),
            format!("{} {} {} {}", cell.struct_bytes, game.unit_bytes, terrain.0, names[3])
        );
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_header_refuses_a_compiler_that_packs_its_structs() {
    let folder = Folder::new();
    folder.call(TILEWRIGHT, &["convert", &in_the_project("sample_maps/earth.twm"), "map.bin"]);
    fs::write(folder.path("main.c"), "#pragma pack(1)\n#include \"map.h\"\n").unwrap();
    for standard in ["-std=c99", "-std=c11"] {
        let mut gcc = std::process::Command::new("gcc");
        let output = gcc
            .args([standard, "-fsyntax-only", "main.c"])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert!(
            !output.status.success()
                && String::from_utf8_lossy(&output.stderr).contains("MAP_ASSERT")
        );
    }
}

#[test]
#[ignore = "needs Debian's python3-jsonschema, and ../shared"]
fn every_sample_is_valid_by_the_published_schema() {
    let (folder, schema) = (Folder::new(), in_the_project("docs/world.schema.json"));
    let samples =
        Sample::all().map(|sample| format!("sample_maps/{}", sample.file_name().display()));
    for path in
        samples.chain(["../shared/tiled-corpus/rs-tiled/assets/tiled_object_template.tmx".into()])
    {
        let mut path = in_the_project(&path);
        if !path.ends_with(".json") {
            folder.call(TILEWRIGHT, &["convert", &path, "a.json"]);
            path = "a.json".into();
        }
        // Every row of the two largest would take minutes.
        let script = "import json, sys, jsonschema
world, schema = (json.load(open(path)) for path in sys.argv[1:])
for game_map in world['maps']:
    if game_map['width'] * game_map['height'] > 100_000:
        game_map['rows'] = game_map['rows'][::50]
jsonschema.validate(world, schema)";
        folder.call("/usr/bin/python3", &["-c", script, &path, &schema]);
    }
}
