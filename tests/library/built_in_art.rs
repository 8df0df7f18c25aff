//! What our own art looks like, and that none is drawn before it is needed.

use std::sync::Arc;

use image::RgbaImage;
use strum::VariantArray;
use tilewright::art::{
    ArtSet, ArtView, Density, Gallery, RoutePart, RoutePiece, SpriteId, Symbol, TileArt,
};
use tilewright::format;
use tilewright::grid::{Cell, CellSet, Projection, Wrap};
use tilewright::render::{Markers, Scene, add_markers, picture, place_names};
use tilewright::storage::{Blocking, Paint};
use tilewright::tools::Tool;
use tilewright::world::{ArtRef, List, PlaneId, RouteStyle, Sort, World};

use crate::studio::{Studio, as_binary, as_json, block, grassland, grid, read, sample, terrain};

fn overhead(width: u32, height: u32) -> World {
    grassland(grid(width, height, Projection::Overhead, Wrap::None))
}

fn drawn(world: &World, max_side: u32) -> RgbaImage {
    picture(&Scene::new(world.map(0), &ArtSet::shared(&world.catalog)), max_side).unwrap()
}

fn lay(world: &mut World, name: &str, cells: &CellSet) {
    let catalog = world.catalog.clone();
    let (plane, value) = match (catalog.routes.by_name(name), catalog.materials.by_name(name)) {
        (Some(route), _) => (PlaneId::Route(route.code), 1),
        (_, Some(material)) => (PlaneId::Material(material.code), 1000),
        _ => (PlaneId::Terrain, terrain(name).0),
    };
    world.map_mut(0).paint(plane, cells, Paint::Set(value)).unwrap();
}

fn distance(a: &image::Rgba<u8>, b: &image::Rgba<u8>) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel]))).sum()
}

/// How much more the columns at `seam` within each cell differ from the next than those around them do.
fn seam_strength(picture: &RgbaImage, seam: u32) -> f64 {
    let step = |within: u32| {
        let columns = (within..picture.width()).step_by(64).filter(|&x| x > 0);
        let pixels = columns.flat_map(|x| (0..picture.height()).map(move |y| (x, y)));
        f64::from(
            pixels
                .map(|(x, y)| distance(picture.get_pixel(x - 1, y), picture.get_pixel(x, y)))
                .sum::<u32>(),
        )
    };
    2.0 * step(seam) / (step((seam + 61) % 64) + step(seam + 3))
}

#[test]
fn tiles_of_any_mix_of_terrains_join_without_a_seam() {
    let (mut world, mut random) = (overhead(24, 16), fastrand::Rng::with_seed(1));
    let names = ["Deep water", "Shallow water", "Desert", "Grass", "Tundra", "Snow"];
    for cell in world.map(0).size().rect().cells() {
        lay(&mut world, random.choice(names).unwrap(), &CellSet::from_iter([cell]));
    }
    let strength = seam_strength(&drawn(&world, 4096), 32);
    assert!(strength < 1.15, "{strength}");
}

#[test]
fn a_straight_border_between_lands_wanders() {
    let mut world = overhead(4, 40);
    lay(&mut world, "Snow", &block(0..2, 0..40));
    let picture = drawn(&world, 4096);
    let snow_in = |y| (0..256).filter(|&x| picture.get_pixel(x, y)[2] > 170).count();
    let mut widths = Vec::from_iter((0..picture.height()).map(snow_in));
    widths.sort_unstable();
    let [narrow, wide] = [1, 9].map(|tenths| widths[widths.len() * tenths / 10]);
    assert!(wide - narrow >= 16 && narrow > 96 && wide < 160, "{narrow} to {wide}");
}

fn route_pieces(world: &World) -> Vec<RoutePiece> {
    let (map, art) = (world.map(0), ArtSet::shared(&world.catalog));
    let list = Scene::new(map, &art)
        .draw_list::<Blocking>(&map.projection.world_bounds(map.size()))
        .unwrap();
    let pieces = list.quads.iter().filter_map(|quad| match quad.sprite {
        SpriteId::Route(piece) => Some(piece),
        _ => None,
    });
    pieces.collect()
}

#[test]
fn a_river_has_a_source_and_a_mouth_and_roads_and_railways_bridge_it() {
    let mut world = overhead(12, 7);
    lay(&mut world, "Deep water", &block(9..12, 0..7));
    lay(&mut world, "River", &block(1..9, 3..4));
    lay(&mut world, "Road", &block(3..4, 1..6));
    lay(&mut world, "Railway", &block(6..7, 1..6));
    lay(&mut world, "Road", &block(8..11, 5..6));
    let pieces = route_pieces(&world);
    let count =
        |style, part| pieces.iter().filter(|own| (own.style, own.part) == (style, part)).count();
    assert_eq!(count(RouteStyle::River, RoutePart::Mouth), 1);
    assert_eq!(count(RouteStyle::Road, RoutePart::OverARiver), 1);
    assert_eq!(count(RouteStyle::Railway, RoutePart::OverARiver), 1);
    assert_eq!(count(RouteStyle::Road, RoutePart::OverWater), 2);
    let on_land =
        pieces.iter().filter(|own| (own.style, own.part) == (RouteStyle::River, RoutePart::OnLand));
    assert_eq!(on_land.filter(|own| own.exits.count_ones() == 1).count(), 1, "one source");
}

#[test]
fn a_river_changes_its_width_and_never_breaks() {
    let mut world = overhead(40, 3);
    lay(&mut world, "River", &block(0..40, 1..2));
    let picture = drawn(&world, 4096);
    let water_in = |x| {
        (0..192)
            .map(|y| picture.get_pixel(x, y))
            .filter(|pixel| pixel[2] > pixel[0].saturating_add(20))
            .count()
    };
    let widths = Vec::from_iter((0..picture.width()).map(water_in));
    let (least, most) = (*widths.iter().min().unwrap(), *widths.iter().max().unwrap());
    assert!(least >= 8 && 2 * most >= 3 * least, "{least} to {most}");
    let jumps = widths.array_windows().map(|[a, b]| a.abs_diff(*b));
    assert!(jumps.max() <= Some(4));
}

#[test]
fn a_road_shows_on_desert_in_the_colour_that_older_worlds_give_it() {
    let world = overhead(8, 3);
    let colour = world.catalog.routes.by_name("Road").unwrap().colour.to_string();
    let mut world = read(as_json(&world).replace(&colour, "#d9bd8b")).unwrap();
    lay(&mut world, "Desert", &block(0..8, 0..3));
    let bare = drawn(&world, 4096);
    lay(&mut world, "Road", &block(0..8, 1..2));
    let with_a_road = drawn(&world, 4096);
    let shows_in = |&x: &u32| {
        (64..128).any(|y| distance(bare.get_pixel(x, y), with_a_road.get_pixel(x, y)) > 80)
    };
    assert!((0..512).filter(shows_in).count() > 460);
}

#[test]
fn a_railway_is_saved_and_cannot_be_a_river_too() {
    let world = overhead(2, 2);
    for saved in [as_json(&world).into_bytes(), as_binary(&world)] {
        let opened = read(saved).unwrap();
        assert_eq!(opened.catalog.routes.by_name("Railway").unwrap().style, RouteStyle::Railway);
    }
    let mut json: serde_json::Value = serde_json::from_str(&as_json(&world)).unwrap();
    json["catalog"]["routes"][2]["water"] = true.into();
    let message = read(json.to_string()).unwrap_err().to_string();
    assert!(message.contains("routes[2].railway") && message.contains("both"), "{message}");
}

#[test]
fn trees_and_peaks_leave_a_deposit_in_sight() {
    for (&projection, land) in
        Projection::VARIANTS.iter().flat_map(|own| [(own, "Forest"), (own, "Jungle")])
    {
        let ore_in = |land| {
            let mut world = grassland(grid(12, 12, projection, Wrap::None));
            lay(&mut world, land, &block(0..12, 0..12));
            lay(
                &mut world,
                "Stone",
                &[(2, 2), (8, 3), (3, 8), (8, 9)]
                    .map(|(x, y)| Cell::new(x, y))
                    .into_iter()
                    .collect(),
            );
            drawn(&world, 4096).pixels().filter(|pixel| pixel[3] == 255 && pixel[2] > 190).count()
        };
        let (hidden, open) = (ore_in(land), ore_in("Plains"));
        assert!(open > 500 && hidden * 100 > open * 90, "{projection}, {land}: {hidden} of {open}");
    }
}

#[test]
fn a_thin_picture_stands_in_its_owners_ring() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pole.png");
    let is_pole = |x, y| (38..42).contains(&x) && (8..52).contains(&y);
    RgbaImage::from_fn(64, 64, |x, y| [0, 0, 0, 255 * u8::from(is_pole(x, y))].into())
        .save(&path)
        .unwrap();
    let mut world = overhead(3, 3);
    let kind = world.catalog.units.by_name("Infantry").unwrap().code;
    *world.catalog_mut().art_mut(List::Units, kind).unwrap() =
        ArtRef { source: format::art_source(&path), part: None }.into();
    let art = ArtSet::shared(&world.catalog);
    let ring = art.entity(Sort::Units, kind, ArtView::Square).unwrap().owner_mask.unwrap();
    // The pole's foot, from the middle of its cell.
    let foot = [8.0, 20.0];
    assert!((ring.offset[0] + ring.size[0] / 2.0 - foot[0]).abs() < 1.5, "{ring:?}");
    assert!(ring.offset[1] < foot[1] && foot[1] < ring.offset[1] + ring.size[1], "{ring:?}");
}

fn with_a_new_gallery(world: &World) -> ArtSet {
    ArtSet::from_gallery(&world.catalog, &Arc::new(Gallery::of(&world.catalog))).unwrap()
}

#[test]
fn only_the_art_that_shows_is_drawn() {
    let drawn_for = |world: &World, max_side| {
        let (art, tiles) = (with_a_new_gallery(world), TileArt::of(world.map(0)));
        picture(&Scene { tiles: tiles.as_ref(), ..Scene::new(world.map(0), &art) }, max_side)
            .unwrap();
        art.gallery.drawn_count()
    };
    assert_eq!(drawn_for(Studio::of_tiles(Projection::Overhead, Wrap::None).world(), 4096), 0);
    assert_eq!(drawn_for(&sample("earth.twm"), 800), 0);
    assert!((1..40).contains(&drawn_for(&overhead(20, 20), 4096)));
}

#[test]
fn a_sprite_has_a_pixel_for_each_of_the_screens_at_every_zoom() {
    let world = overhead(1, 1);
    let art = with_a_new_gallery(&world);
    let unit = art
        .entity(Sort::Units, world.catalog.units.by_name("Infantry").unwrap().code, ArtView::Square)
        .unwrap()
        .body;
    for scale in [0.2, 0.4, 1.0, 1.25, 2.0, 3.0, 6.0, 9.0] {
        let width = art.gallery.pixels(unit.sprite, Density::for_scale(scale)).width as f32;
        assert!((0.94..2.0).contains(&(width / (unit.size[0] * scale))), "{width} at {scale}");
    }
}

fn realm() -> Studio {
    let mut studio = Studio::new(grid(400, 200, Projection::Overhead, Wrap::None));
    for (name, at) in [
        ("Town", (100, 100)),
        ("Player start", (200, 50)),
        ("Infantry", (300, 150)),
        ("Archers", (101, 100)),
    ] {
        studio.choose(Tool::Brush, name).click(at);
    }
    let town = studio.map().entities.all(Sort::Structures).next().unwrap().id;
    studio.edit(|draft| {
        draft.change_entities(&[town], |town| town.name = "<Ash & Elm>".into()).unwrap()
    });
    studio
}

#[test]
fn towns_starts_and_units_have_symbols_only_while_their_art_is_too_small() {
    let studio = realm();
    let (map, catalog) = (studio.map(), &studio.world().catalog);
    let at = |cell: f32| {
        let markers = Markers::choose(catalog, map, map.grid(), Markers::step_of(cell));
        let shown = markers.within(map.grid(), &map.projection.world_bounds(map.size()));
        Vec::from_iter(shown.iter().map(|(marker, _)| (marker.symbol, marker.name.clone())))
    };
    for cell in [0.2, 2.0, 6.0] {
        let expected = [(Symbol::Start, ""), (Symbol::Town, "<Ash & Elm>"), (Symbol::Unit, "")];
        assert_eq!(at(cell), expected.map(|(symbol, name)| (Some(symbol), name.into())));
    }
    assert_eq!(at(64.0), [(None, "<Ash & Elm>".into())]);
}

#[test]
fn a_small_picture_gets_its_symbols_and_names() {
    let studio = realm();
    let art = ArtSet::shared(&studio.world().catalog);
    let scene = Scene::new(studio.map(), &art);
    let plain = picture(&scene, 800).unwrap();
    let mut marked = plain.clone();
    add_markers(&mut marked, &scene, &scene.grid.projection.world_bounds(scene.grid.size));
    let changed_near = |x: u32, y: u32, reach: u32| {
        let near = marked
            .enumerate_pixels()
            .filter(|(a, b, _)| a.abs_diff(x) <= reach && b.abs_diff(y) <= 8);
        near.filter(|(x, y, pixel)| distance(pixel, plain.get_pixel(*x, *y)) > 60).count()
    };
    for (x, y) in [(202, 202), (401, 96), (601, 301)] {
        assert!(changed_near(x, y, 10) > 60, "{x},{y}");
    }
    assert!(changed_near(202, 219, 60) > 1000, "the town's name");
    assert_eq!(changed_near(600, 100, 100), 0);
}

#[test]
fn on_a_crowded_map_symbols_leave_the_land_in_sight_and_no_name_covers_another() {
    let (empire, earth) = (sample("empire.twm"), sample("earth.twm"));
    let [empire, earth] = [&empire, &earth].map(|world| {
        let map = world.map(0);
        (Markers::choose(&world.catalog, map, map.grid(), 2.0), map.grid())
    });
    let whole = Projection::Overhead.world_bounds(earth.1.size);
    assert!((100..600).contains(&empire.0.within(empire.1, &whole).len()));

    let seen = earth.0.within(earth.1, &whole).into_iter();
    let shown =
        Vec::from_iter(seen.map(|(marker, at)| (marker, [at.x as f32 / 32.0, at.y as f32 / 32.0])));
    let names =
        place_names(&shown, 2.0, [1600.0, 800.0], |name| Some((name.to_owned(), [60.0, 18.0])));
    assert!(names.len() > 20);
    for (index, (name, a)) in names.iter().enumerate() {
        let is_apart = |(_, b): &(String, [f32; 2])| {
            (a[0] - b[0]).abs() >= 60.0 || (a[1] - b[1]).abs() >= 18.0
        };
        assert!(names[..index].iter().all(is_apart), "{name}");
    }
}
