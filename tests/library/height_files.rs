//! Heights in files and pictures, and from the generator.

use image::{GrayImage, RgbImage};
use proptest::prelude::*;
use strum::VariantArray;
use tilewright::format::{self, GreyDepth, tiled};
use tilewright::generate::{Ground, Heightmap, Population, Recipe, new_world};
use tilewright::grid::{Cell, CellSet, Projection, Wrap};
use tilewright::tools::Tool;
use tilewright::world::{PlaneId, World};

use crate::cases::seeded;
use crate::height::{raise, reliefs, values};
use crate::studio::{Studio, as_binary, as_json, block, grid, read, sample};
use crate::tiled::Files;

fn generated(projection: Projection, recipe: Recipe) -> World {
    let ground = Ground::Generated(recipe, Population { structures: 6, units: 6 });
    new_world(format::starter_catalog(), grid(64, 64, projection, Wrap::None), &ground).unwrap()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn our_own_files_and_grey_pictures_give_back_the_heights(relief in reliefs(12), peak: u8) {
        let (mut studio, folder) = (relief.studio(), tempfile::tempdir().unwrap());
        raise(&mut studio, block(0..1, 0..1), peak);
        let text = as_json(studio.world());
        prop_assert_eq!(&as_json(&read(text.clone()).unwrap()), &text);
        let unpacked = read(as_binary(studio.world())).unwrap();
        prop_assert_eq!(&as_json(&unpacked), &text);
        prop_assert_eq!(unpacked.map(0).relief, studio.map().relief);

        for depth in [GreyDepth::Bits8, GreyDepth::Bits16] {
            let (path, mut blank) = (folder.path().join("heights.png"), Studio::new(studio.map().grid()));
            format::save_height_picture(studio.map(), depth, &path).unwrap();
            let heightmap = Heightmap::new(format::open_height_picture(&path).unwrap());
            blank.edit(|draft| draft.import_heights(&heightmap)).unwrap();
            prop_assert_eq!(values(blank.map(), PlaneId::Height), values(studio.map(), PlaneId::Height));
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_tiled_export_imports_back_exactly(relief in reliefs(5), is_json: bool, peak in prop::sample::select(&[3, 40])) {
        let mut studio = relief.studio();
        raise(&mut studio, block(0..1, 0..1), peak);
        studio.choose(Tool::Brush, "Infantry").click((0, 0));
        let back = Files::new().through(studio.world(), 0, if is_json { "a.tmj" } else { "a.tmx" });
        prop_assert_eq!(as_json(&back), as_json(studio.world()));
    }
}

#[test]
fn blocks_and_the_tiles_that_stand_on_them_come_back_from_tiled() {
    let (arena, files) = (sample("tactics-arena.json"), Files::new());
    let back = files.through(&arena, 0, "a.tmx");
    let [before, after] = [&arena, &back].map(|world| {
        let map = world.map(0);
        let planes = map.tile_planes().chain([PlaneId::Height, PlaneId::Ramp]);
        let layers =
            map.layers.iter().map(|own| (own.name.clone(), own.state, own.properties.clone()));
        (Vec::from_iter(planes.map(|plane| values(map, plane))), map.relief, Vec::from_iter(layers))
    });
    assert_eq!(before, after);
    assert_eq!(arena.map(0).properties, back.map(0).properties);
}

#[test]
fn an_export_of_more_than_16_levels_is_shaded_and_says_so() {
    let (mut studio, files) =
        (Studio::new(grid(4, 4, Projection::Angled, Wrap::None)), Files::new());
    for (level, is_lifted) in [(16, true), (17, false)] {
        raise(&mut studio, block(1..2, 1..2), level);
        let path = files.0.path().join("a.tmx");
        let remarks = tiled::export(studio.world(), 0, &path).unwrap().remarks.join(" ");
        let text = std::fs::read_to_string(path).unwrap();
        assert_eq!(
            (text.contains("\"Level 16\""), text.contains("\"Shading\"")),
            (is_lifted, !is_lifted)
        );
        assert_eq!(remarks.contains("more than 16 levels"), !is_lifted, "{remarks}");
    }
}

#[test]
fn a_colour_picture_is_taken_by_its_brightness() {
    let folder = tempfile::tempdir().unwrap();
    let [grey, colour] = ["grey.png", "colour.png"].map(|name| folder.path().join(name));
    GrayImage::from_fn(3, 1, |x, _| [[0, 128, 255][x as usize]].into()).save(&grey).unwrap();
    RgbImage::from_fn(3, 1, |x, _| [[0, 0, 255], [0, 255, 0], [255; 3]][x as usize].into())
        .save(&colour)
        .unwrap();
    let found = [grey, colour].map(|path| {
        let picture = format::open_height_picture(&path).unwrap();
        let (had_colour, mut studio) =
            (picture.had_colour, Studio::new(grid(3, 1, Projection::Overhead, Wrap::None)));
        let heightmap = Heightmap { range: [10, 20], ..Heightmap::new(picture) };
        studio.edit(|draft| draft.import_heights(&heightmap)).unwrap();
        (had_colour, values(studio.map(), PlaneId::Height))
    });
    assert_eq!(found, [(false, vec![10, 15, 20]), (true, vec![11, 17, 20])]);
}

#[test]
fn a_height_or_a_step_past_its_limit_is_refused_by_name() {
    let mut studio = Studio::plain();
    raise(&mut studio, block(1..2, 1..2), 177);
    studio.change(|map| map.relief.step = Some(199));
    let text = as_json(studio.world());
    for (good, bad, cause) in [("177", "300", "height"), ("199", "9999", "height_step")] {
        let (before, after) = text.rsplit_once(good).unwrap();
        let error = read(format!("{before}{bad}{after}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn generated_rivers_run_downhill_to_the_sea() {
    for (seed, projection) in (1..).zip(Projection::VARIANTS.iter().copied()) {
        let world = generated(
            projection,
            Recipe { seed, land: 70, relief: 70, rivers: 60, ..Recipe::default() },
        );
        let (studio, river) =
            (Studio::of(world.clone()), world.catalog.routes.by_name("River").unwrap().code);
        let (map, grid) = (studio.map(), studio.map().grid());
        let rivers =
            studio.cells_where(|map, cell| map.plane(PlaneId::Route(river)).get(cell).unwrap() > 0);
        let level = |cell: Cell| map.height(cell).unwrap();
        let mut drained = Vec::from_iter(
            grid.size.rect().cells().filter(|&cell| level(cell) < map.relief.sea_level),
        );
        for index in 0.. {
            let Some(&below) = drained.get(index) else { break };
            for above in grid.touching(below) {
                if rivers.contains(above)
                    && level(above) >= level(below)
                    && !drained.contains(&above)
                {
                    drained.push(above);
                }
            }
        }
        assert!(rivers.cells().count() > 60 && map.highest_level() > 16, "{projection}");
        assert_eq!(rivers.intersection(&CellSet::from_iter(drained)), rivers, "{projection}");
        assert_eq!(studio.problems(), Vec::<String>::new());
    }
    assert!(!generated(Projection::Angled, Recipe::default()).map(0).has_relief());
}

#[test]
fn an_object_is_exported_on_its_hill_and_comes_back_down() {
    let (mut studio, files) = (Studio::of(sample("brookside.json")), Files::new());
    let places = |world: &World| {
        let objects = world.map(0).entities.all(tilewright::world::Sort::Objects);
        let tiling = world.map(0).tiling.as_ref().unwrap();
        let mut places = Vec::from_iter(objects.map(|own| {
            tiling
                .coordinates(Projection::Angled, own.position.cell, own.object().unwrap())
                .map(|along| (along * 100.0).round() as i64)
        }));
        places.sort_unstable();
        places
    };
    raise(&mut studio, block(0..16, 0..16), 3);
    let text = files.export(studio.world(), 0, "a.tmx");
    assert!(
        text.matches(r#"name="tilewright_lift" type="float" value="24""#).count()
            >= places(studio.world()).len()
    );
    assert_eq!(places(&files.open("a.tmx", text).unwrap()), places(studio.world()));
}
