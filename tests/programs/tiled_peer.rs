//! Our reading, drawing and writing of Tiled's files, held against Tiled itself and the `tiled` crate.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use tilewright::edit::Draft;

use image::RgbaImage;
use rayon::prelude::*;
use serde_json::Value;
use tilewright::document::Sample;
use tilewright::format;
use tilewright::world::{LayerId, PlaneId, Sort};

use crate::commands::{Folder, TILEWRIGHT, in_the_project};

/// More rows for `expected.tsv`, counted from the files' XML.
const HEXAGONAL: &str = "\
../data/hex/TMXLoader/01.tmx\thexagonal\t10\t10\tfalse\ty/even\t2\t162\t1\t1
../data/hex/TMXLoader/03.tmx\thexagonal\t35\t20\tfalse\tx/odd\t3\t836\t0\t1
../data/hex/TMXLoader/04.tmx\thexagonal\t15\t30\tfalse\tx/even\t3\t1350\t1\t1
../data/hex/tiled/test_hexagonal_tile_60x60x30.tmx\thexagonal\t20\t20\tfalse\tx/odd\t1\t14\t0\t1";

/// The rows of `expected.tsv` and [`HEXAGONAL`], with whole paths.
fn corpus() -> Vec<BTreeMap<String, String>> {
    let table = fs::read_to_string(in_the_project("../shared/tiled-corpus/expected.tsv")).unwrap();
    let lines = table.lines().chain(HEXAGONAL.lines());
    let mut lines = lines.map(|line| line.split('\t').map(String::from));
    let names = lines.next().unwrap();
    let mut rows = Vec::from_iter(lines.map(|line| BTreeMap::from_iter(names.clone().zip(line))));
    for row in &mut rows {
        row.insert(
            "path".into(),
            in_the_project(&format!("../shared/tiled-corpus/{}", row["path"])),
        );
    }
    assert_eq!(rows.len(), 49);
    rows
}

fn check_each<T: Sync>(all: &[T], fault: impl Fn(&T, Folder) -> Option<String> + Sync) {
    assert_eq!(
        all.par_iter().filter_map(|one| fault(one, Folder::new())).collect::<Vec<_>>().join("\n"),
        ""
    );
}

fn picture(folder: &Folder, name: &str) -> RgbaImage {
    image::open(folder.path(name)).unwrap().into_rgba8()
}

/// The share of the pixels that either covers which are within `levels` in each channel, premultiplied.
fn agreement(a: &RgbaImage, b: &RgbaImage, levels: u32) -> f64 {
    let premultiplied = |[red, green, blue, alpha]: [u8; 4]| {
        [red, green, blue, 255].map(|channel| (u32::from(channel) * u32::from(alpha) + 127) / 255)
    };
    let covered = a.pixels().zip(b.pixels()).filter(|(a, b)| a[3] > 0 || b[3] > 0);
    let unlike = covered.clone().filter(|(a, b)| {
        premultiplied(a.0).into_iter().zip(premultiplied(b.0)).any(|(a, b)| a.abs_diff(b) > levels)
    });
    if a.dimensions() == b.dimensions() {
        1.0 - unlike.count() as f64 / covered.count().max(1) as f64
    } else {
        0.0
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_map_of_the_corpus_opens_with_its_counts() {
    check_each(&corpus(), |row, folder| {
        let info: Value =
            serde_json::from_str(&folder.call(TILEWRIGHT, &["info", "--json", &row["path"]]))
                .unwrap();
        let orientation = match info["projection"].as_str().unwrap() {
            "overhead" => "orthogonal",
            "angled" => "isometric",
            "layered" => "staggered",
            "hex-pointy" | "hex-flat" => "hexagonal",
            other => other,
        };
        let mut found = vec![
            ("orientation", orientation.into()),
            ("stagger", info["stagger"].as_str().unwrap_or("-").into()),
            ("non_empty_cells", info["tiles"].to_string()),
        ];
        found.extend(
            ["width", "height", "tile_layers", "objects", "tilesets"]
                .map(|key| (key, info[key].to_string())),
        );
        // An infinite map grows to hold its tiles.
        found.retain(|(key, value)| {
            row[*key] != *value
                && !(row["infinite"] == "true" && matches!(*key, "width" | "height"))
        });
        (!found.is_empty()).then(|| format!("{}: {found:?}", row["path"]))
    });
}

#[test]
#[ignore = "needs Tiled and ../shared"]
fn tile_layers_are_drawn_as_tiled_draws_them() {
    // Tiled 1.8 draws all of a picture for a tile that is a part of it, and misplaces hexagons with an odd side.
    let is_judged =
        |path: &str| !path.ends_with("forest.tmx") && !path.ends_with("TMXLoader/01.tmx");
    let maps = Vec::from_iter(corpus().into_iter().filter(|row| is_judged(&row["path"])));
    check_each(&maps, |row, folder| {
        let (path, world) = (&row["path"], format::open(&row["path"]).unwrap());
        let layers = world.map(0).layers.iter();
        let hidden =
            layers.filter(|layer| matches!(layer.id, LayerId::Objects(_) | LayerId::Image(_)));
        let hidden = hidden.flat_map(|layer| ["--hide-layer", &layer.name]);
        folder.call("tmxrasterizer", &Vec::from_iter(hidden.chain([path, "theirs.png"])));
        folder.call(TILEWRIGHT, &["render", "--tile-layers-only", path, "ours.png"]);
        let (ours, theirs) = (picture(&folder, "ours.png"), picture(&folder, "theirs.png"));
        // Its tiles are turned by 60°, and each program rounds its own way between their pixels.
        let levels = if path.ends_with("test_hexagonal_tile_60x60x30.tmx") { 6 } else { 2 };
        let share = agreement(&ours, &theirs, levels);
        (share < 0.995).then(|| {
            format!("{path}: {share}, {:?} against {:?}", ours.dimensions(), theirs.dimensions())
        })
    });
}

/// Tiled's own reading of a map, with tiles as numbers and each picture as a checksum of its bytes.
fn as_tiled_reads(folder: &Folder, map: &str, option: &str) -> Value {
    fn settle(value: &mut Value, folder: &Folder) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| settle(item, folder)),
            Value::Object(members) => {
                members.retain(|key, _| {
                    !matches!(
                        key.as_str(),
                        "compressionlevel"
                            | "compression"
                            | "encoding"
                            | "nextlayerid"
                            | "nextobjectid"
                    )
                });
                if let Some(bytes) = members
                    .get("image")
                    .and_then(Value::as_str)
                    .and_then(|path| fs::read(folder.path(path)).ok())
                {
                    members.insert("image".into(), crc32fast::hash(&bytes).into());
                }
                members.get_mut("template").into_iter().for_each(|path| {
                    *path = path.as_str().and_then(|path| path.rsplit('/').next()).into()
                });
                // It reads the id of a tile's shapes from XML alone.
                members
                    .get_mut("objectgroup")
                    .and_then(Value::as_object_mut)
                    .and_then(|shapes| shapes.remove("id"));
                members.values_mut().for_each(|member| settle(member, folder));
            }
            _ => {}
        }
    }
    folder.call("tiled", &["--embed-tilesets", option, "--export-map", "json", map, "read.json"]);
    let mut read = serde_json::from_slice(&folder.bytes("read.json")).unwrap();
    unpack(&mut read);
    settle(&mut read, folder);
    read
}

/// Tiled keeps each map's own encoding.
fn unpack(holder: &mut Value) {
    use std::io::Read;

    use base64::Engine;
    let compression = holder["compression"].take();
    for key in ["layers", "chunks"] {
        for inner in holder.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten() {
            if key == "chunks" {
                inner["compression"] = compression.clone();
            }
            unpack(inner);
        }
    }
    let Some(packed) =
        holder["data"].as_str().map(|text| base64::prelude::BASE64_STANDARD.decode(text).unwrap())
    else {
        return;
    };
    let mut bytes = Vec::new();
    match compression.as_str() {
        Some("zlib") => flate2::read::ZlibDecoder::new(&packed[..]).read_to_end(&mut bytes),
        Some("gzip") => flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes),
        Some("zstd") => zstd::Decoder::new(&packed[..]).unwrap().read_to_end(&mut bytes),
        _ => (&packed[..]).read_to_end(&mut bytes),
    }
    .unwrap();
    holder["data"] = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
}

fn first_difference(a: &Value, b: &Value) -> Option<String> {
    match (a, b) {
        _ if a == b => None,
        (Value::Object(own), Value::Object(other)) => own
            .keys()
            .chain(other.keys())
            .find_map(|key| Some(format!(".{key}{}", first_difference(&a[key], &b[key])?))),
        (Value::Array(own), Value::Array(other)) if own.len() == other.len() => (0..own.len())
            .find_map(|at| Some(format!("[{at}]{}", first_difference(&a[at], &b[at])?))),
        _ => Some(format!(": {:.200} became {:.200}", a.to_string(), b.to_string())),
    }
}

#[test]
#[ignore = "needs Tiled and ../shared"]
fn tiled_reads_the_same_map_after_it_has_been_through_our_formats() {
    check_each(&corpus(), |row, folder| {
        let read = |map| {
            Value::from_iter(
                ["--detach-templates", "--minimize"]
                    .map(|option| as_tiled_reads(&folder, map, option)),
            )
        };
        let original = read(&row["path"]);
        folder.call(TILEWRIGHT, &["convert", &row["path"], "a.twm"]);
        ["convert a.twm b.tmx", "convert a.twm a.json", "convert a.json b.tmj"]
            .into_iter()
            .for_each(|line| _ = folder.run(line));
        assert!(
            !String::from_utf8(folder.bytes("b.tmx")).unwrap().split([' ', '\n']).any(|word| (word
                .starts_with("source=")
                || word.starts_with("template="))
                && word.contains("tiled-corpus")
                && fs::exists(folder.path(word.split('"').nth(1).unwrap())).unwrap()),
            "{} reaches outside",
            row["path"]
        );
        // Tiled 1.8 mangles a list, or a class that it does not know, differently in each dialect.
        let is_newer = ["list_property.tmx", "class_property.tmx"]
            .iter()
            .any(|name| row["path"].ends_with(name));
        ["b.tmx", "b.tmj"].into_iter().take(if is_newer { 1 } else { 2 }).find_map(|name| {
            Some(format!("{} as {name}{}", row["path"], first_difference(&original, &read(name))?))
        })
    });
}

#[test]
#[ignore = "needs ../shared"]
fn what_tiled_1_8_would_drop_is_kept_in_both_dialects() {
    for (map, kept) in [
        ("rs-tiled/assets/tiled_object_capsule.tmx", "<capsule"),
        ("rs-tiled/assets/tiled_object_list_property.tmx", "<item "),
        ("rs-tiled/assets/tiled_object_nested_list_property.tmx", "<item "),
        ("rs-tiled/assets/tiled_class_property.tmx", "type=\"class\""),
        ("rs-tiled/assets/tiled_csv_wangsets.tmx", " class=\""),
        ("tiled/examples/forest/forest.tmx", " height=\""),
    ] {
        let (folder, path) =
            (Folder::new(), in_the_project(&format!("../shared/tiled-corpus/{map}")));
        folder.call(TILEWRIGHT, &["convert", &path, "a.twm"]);
        ["convert a.twm a.tmx", "convert a.twm b.tmj", "convert b.tmj b.tmx"]
            .into_iter()
            .for_each(|line| _ = folder.run(line));
        let count = |path: &Path| fs::read_to_string(path).unwrap().matches(kept).count();
        let tileset = format::open(&path).unwrap().map(0).tiling.as_ref().and_then(|tiling| {
            tiling.tilesets.first()?.tileset.file.as_ref().map(ToString::to_string)
        });
        let before = count(path.as_ref()) + tileset.map_or(0, |tileset| count(tileset.as_ref()));
        assert!(
            before > 0
                && count(&folder.path("a.tmx")) == before
                && count(&folder.path("b.tmx")) >= before,
            "{map}"
        );
    }
}

#[test]
#[ignore = "needs Tiled"]
fn every_sample_opens_in_tiled_and_the_crate_and_looks_as_it_does_here() {
    check_each(&Vec::from_iter(Sample::all()), |sample, folder| {
        let path = in_the_project(&format!("sample_maps/{}", sample.file_name().display()));
        let world = format::open(&path).unwrap();
        folder.call(TILEWRIGHT, &["convert", &path, "a.tmx"]);
        let read = tiled::Loader::new().load_tmx_map(folder.path("a.tmx")).unwrap();
        let layer = read.layers().find(|layer| layer.name == "Entities");
        let layer = layer.map(|layer| layer.as_object_layer().unwrap());
        let entities = || layer.iter().flat_map(|layer| layer.objects());
        let placed = entities().filter(|object| object.user_type != "scenery");
        assert_eq!(
            (read.width, placed.count() as u64),
            (
                world.map(0).size().width(),
                world.map(0).entities.total() - world.map(0).entities.count(Sort::Objects)
            )
        );
        assert!(read.tilesets().iter().all(|set| set.image.as_ref().unwrap().source.is_file()));
        let structures = entities().filter(|object| {
            object.user_type == "structure" && object.properties.contains_key("kind")
        });
        assert_eq!(structures.count() as u64, world.map(0).entities.count(Sort::Structures));

        // Higher relief is exported flat.
        let is_alike = world.map(0).highest_level() <= tilewright::render::MAX_EXPORTED_LEVELS;
        let share = is_alike.then(|| likeness(&folder, &world, &path))?;
        (share < 0.97).then(|| format!("{path}: {share}"))
    });
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_generated_hills_as_they_are_drawn_here() {
    check_each(
        &["angled", "layered", "overhead", "hex-pointy", "hex-flat"],
        |projection, folder| {
            folder.run(&format!("generate hills.json --size 24x32 --projection {projection} --seed 3 --land 85 --relief 60 --rivers 60"));
            folder.run("convert hills.json a.tmx");
            let share =
                likeness(&folder, &format::open(folder.path("hills.json")).unwrap(), "hills.json");
            // From above, the light is rounded.
            let least = if matches!(*projection, "angled" | "layered") { 0.97 } else { 0.95 };
            (share < least).then(|| format!("{projection}: {share}"))
        },
    );
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_opens_a_level_that_was_made_here_with_its_objects_classes_and_animations() {
    let (folder, sample) =
        (Folder::new(), format::open(in_the_project("sample_maps/brookside.json")).unwrap());
    let mut draft = Draft::new("", &sample, &Default::default(), Default::default());
    // Tiled draws no link and sorts nothing across layers, and its pictures show shapes.
    draft.delete_layer(LayerId::Entities(Sort::Links)).unwrap();
    for layer in sample.map(0).layers.iter() {
        draft.change_layer(layer.id, |layer| layer.upright = false);
    }
    format::tiled::export(draft.world(), 0, &folder.path("a.tmx")).unwrap();
    folder.call("tiled", &["--export-map", "json", "a.tmx", "theirs.json"]);
    let theirs: Value = serde_json::from_slice(&folder.bytes("theirs.json")).unwrap();
    let objects = theirs["layers"]
        .as_array()
        .unwrap()
        .iter()
        .find_map(|layer| layer["objects"].as_array())
        .unwrap();
    let named = |name: &str| objects.iter().find(|object| object["name"] == name).unwrap();
    let route = named("Gate guard")["properties"]
        .as_array()
        .unwrap()
        .iter()
        .find(|own| own["name"] == "route")
        .unwrap();
    assert_eq!((&route["type"], &route["value"]), (&"object".into(), &named("Patrol")["id"]));
    assert_eq!(
        (&named("Bridge")["type"], named("Patrol")["polyline"].as_array().unwrap().len()),
        (&"Trigger".into(), 5)
    );
    assert_eq!(
        theirs["tilesets"][2]["tiles"][0]["animation"][2],
        serde_json::json!({ "duration": 260, "tileid": 21 })
    );
    assert_eq!(theirs["tilesets"][2]["wangsets"][0]["wangtiles"].as_array().unwrap().len(), 24);
    assert_eq!(theirs["tilesets"][1]["tiles"][1]["type"], "Villager");
    assert_eq!(
        format::tiled::read_types(&folder.path("a.tiled-project")).unwrap(),
        sample.catalog.types
    );

    let shapes = Vec::from_iter(
        draft
            .map()
            .entities
            .iter()
            .filter(|own| own.object().is_some_and(|own| own.data.tile().is_none()))
            .map(|own| own.id),
    );
    draft.delete_entities(&shapes).unwrap();
    format::tiled::export(draft.world(), 0, &folder.path("a.tmx")).unwrap();
    folder.call("tmxrasterizer", &["a.tmx", "theirs.png"]);
    folder.call(TILEWRIGHT, &["render", "a.tmx", "ours.png", "--max-size", "1024"]);
    let (ours, theirs) = (picture(&folder, "ours.png"), picture(&folder, "theirs.png"));
    // Ours has more room above the map.
    let ours =
        image::imageops::crop_imm(&ours, 0, ours.height() - theirs.height(), 1024, theirs.height());
    assert!(agreement(&ours.to_image(), &theirs, 2) > 0.999);
}

/// Of Tiled's picture of `a.tmx` and ours of the world, both made small: the two frame and filter it differently.
fn likeness(folder: &Folder, world: &tilewright::world::World, path: &str) -> f64 {
    use image::imageops::{FilterType, crop_imm, resize};
    let map = world.map(0);
    let (ground, shown) = (
        map.projection.world_bounds(map.size()),
        tilewright::render::picture_area(map, map.projection, 0),
    );
    let scale = (4096.0 / ground.width().max(ground.height())).min(1.0);
    folder.call("tmxrasterizer", &["--scale", &scale.to_string(), "a.tmx", "theirs.png"]);
    folder.call(TILEWRIGHT, &["render", path, "ours.png", "--no-markers"]);
    // Tiled widens its picture to hold each layer at its offset.
    let exported = tiled::Loader::new().load_tmx_map(folder.path("a.tmx")).unwrap();
    let pixel = map.tiling.as_ref().map_or(1.0, |tiling| 64.0 / f64::from(tiling.tile_size[1]));
    let widened = exported.layers().fold(ground, |mut area, layer| {
        let (x, y) = (pixel * f64::from(layer.offset_x), pixel * f64::from(layer.offset_y));
        area.min.x = area.min.x.min(ground.min.x + x);
        area.min.y = area.min.y.min(ground.min.y + y);
        area.max.x = area.max.x.max(ground.max.x + x);
        area.max.y = area.max.y.max(ground.max.y + y);
        area
    });
    let common = tilewright::grid::WorldRect::new(
        ground.min.x.max(shown.min.x)..ground.max.x.min(shown.max.x),
        ground.min.y.max(shown.min.y)..ground.max.y.min(shown.max.y),
    );
    let [ours, theirs] = [("ours.png", shown), ("theirs.png", widened)].map(|(name, area)| {
        let mut whole = picture(folder, name);
        whole.pixels_mut().for_each(|pixel| {
            pixel.0 = [0, 1, 2, 3].map(|channel| {
                if channel == 3 {
                    255
                } else {
                    (u32::from(pixel[channel]) * u32::from(pixel[3]) / 255) as u8
                }
            })
        });
        let [left, top, width, height] =
            [common.min.x - area.min.x, common.min.y - area.min.y, common.width(), common.height()]
                .map(|length| (length * f64::from(whole.width()) / area.width()).round() as u32);
        resize(
            &*crop_imm(&whole, left, top, width, height),
            192,
            (192.0 * common.height() / common.width()) as u32,
            FilterType::Triangle,
        )
    });
    agreement(&ours, &theirs, 24)
}

/// Each tile of each tile layer, as Tiled reads it.
fn tiles_in(holder: &Value, found: &mut Vec<Value>) {
    found.extend(holder["data"].as_array().into_iter().flatten().cloned());
    for inner in ["layers", "chunks"].iter().filter_map(|key| holder[key].as_array()).flatten() {
        tiles_in(inner, found);
    }
}

#[test]
#[ignore = "needs Tiled and ../shared"]
fn a_save_in_place_changes_nothing_but_the_tile_that_was_painted() {
    let copy = Folder::new();
    let root = in_the_project("../shared/tiled-corpus");
    copy.call("cp", &["-R", "--no-preserve=mode", &root, "corpus"]);
    copy.call("cp", &["-R", "--no-preserve=mode", &in_the_project("../shared/data"), "data"]);
    check_each(&corpus(), |row, folder| {
        let path = row["path"].replace(&root, copy.path("corpus").to_str().unwrap());
        let original = fs::read(&path).unwrap();
        folder.call(TILEWRIGHT, &["convert", &path, &path]);
        if fs::read(&path).unwrap() != original {
            return Some(format!("{path} changed with no edit"));
        }
        let world = format::open(&path).unwrap();
        let map = world.map(0);
        let (cell, name) = map.tile_layers().find_map(|(code, layer)| {
            let is_meant = map.layer_called(&layer.name, &world.catalog) == Some(layer.id)
                && !map.layer(layer.id).locked;
            let painted =
                map.plane(PlaneId::Tiles(code)).matching(&map.all_cells(), |gid| gid != 0).unwrap();
            let first = painted.cells().next().filter(|_| is_meant)?;
            Some((
                first,
                (&layer.name, map.plane(PlaneId::Tiles(code)).get(first).unwrap() ^ 1 << 31),
            ))
        })?;
        let read = || as_tiled_reads(&folder, &path, "--minimize");
        let before = read();
        let place = format!("{},{}", cell.x, cell.y);
        folder.call(
            TILEWRIGHT,
            &["paint", &path, "--layer", name.0, "--value", &name.1.to_string(), &place],
        );
        let [mut old, mut new] = [Vec::new(), Vec::new()];
        tiles_in(&before, &mut old);
        tiles_in(&read(), &mut new);
        let painted = fs::read(&path).unwrap();
        let lines =
            [&original, &painted].map(|text| Vec::from_iter(text.split(|&byte| byte == b'\n')));
        let changed = (
            lines[0].iter().zip(&lines[1]).filter(|(a, b)| a != b).count(),
            old.iter().zip(&new).filter(|(a, b)| a != b).count(),
        );
        (changed != (1, 1) || lines[0].len() != lines[1].len())
            .then(|| format!("{path}: {changed:?} lines and tiles"))
    });
}
