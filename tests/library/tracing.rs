//! Maps from pictures.

use std::sync::Arc;

use image::{Rgba, RgbaImage};
use strum::VariantArray;
use tilewright::format;
use tilewright::generate::{Ground, Lay, Legend, Tracing, main_colours, new_world};
use tilewright::grid::{Grid, Projection, Wrap};
use tilewright::world::Rgb;

use crate::studio::{Studio, grid, terrain};

fn traced(picture: RgbaImage, grid: Grid) -> Studio {
    let catalog = format::starter_catalog();
    let legend = Legend::guess(&main_colours(&picture), &catalog);
    let tracing = Tracing { picture: Arc::new(picture), legend, lay: Lay::suited_to(grid.wrap) };
    Studio::of(new_world(catalog, grid, &Ground::Traced(tracing)).unwrap())
}

#[test]
fn a_round_island_stays_round_on_screen_in_every_projection() {
    let island = RgbaImage::from_fn(300, 200, |x, y| {
        let on_land = (f64::from(x) - 150.0).hypot(f64::from(y) - 100.0) < 70.0;
        Rgba(if on_land { [140, 190, 90, 255] } else { [30, 90, 170, 255] })
    });
    for &projection in Projection::VARIANTS {
        let land = traced(island.clone(), grid(120, 200, projection, Wrap::None)).cells_of("Grass");
        let extent = |axis: fn(tilewright::grid::WorldPos) -> f64| {
            let along = || land.cells().map(|cell| axis(projection.array_to_world(cell.into())));
            along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)
        };
        let roundness = extent(|at| at.x) / extent(|at| at.y);
        assert!((0.95..1.05).contains(&roundness), "{projection}: {roundness}");
    }
}

#[test]
fn a_legend_file_may_be_typed_loosely_and_its_mistakes_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let open = |text: &str| {
        let path = folder.path().join("legend.json");
        std::fs::write(&path, text).unwrap();
        format::legend::open(&path, &format::starter_catalog()).map_err(|error| error.to_string())
    };
    let legend =
        open("\u{feff}{\r\n\"#0000FF\": \"deep WATER\",\r\n\r\n\"#ffffff\": \"Snow\"}").unwrap();
    assert_eq!(legend.terrain_for(Rgb([10, 20, 200])), terrain("Deep water"));
    assert!(open(r##"{"#0000ff": "Lava"}"##).unwrap_err().contains("no terrain called \"Lava\""));
    assert!(open(r#"{"blue": "Snow"}"#).unwrap_err().contains("\"blue\" is not a colour"));
}

#[test]
#[ignore = "needs ../shared"]
fn a_pale_picture_of_the_earth_is_guessed_sensibly() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/earth.png");
    let picture = format::open_picture(path.as_ref()).unwrap();
    let earth = traced(picture, grid(360, 180, Projection::Overhead, Wrap::Horizontal));
    for (place, longitude, latitude, expected) in [
        ("the Pacific", -150, 0, &["Deep water", "Shallow water"][..]),
        ("the Sahara", 20, 24, &["Desert"]),
        ("France", 2, 47, &["Grass", "Forest"]),
        ("Poland", 20, 52, &["Grass", "Forest"]),
        ("the Amazon", -63, -4, &["Jungle", "Forest", "Grass"]),
        ("Antarctica", 60, -80, &["Snow"]),
    ] {
        let cell = tilewright::grid::Cell::new((180 + longitude) as u32, (90 - latitude) as u32);
        let found = earth.world().catalog.terrains.name_of(earth.map().terrain(cell).unwrap());
        assert!(expected.contains(&found), "{place} is {found}");
    }
    assert!(earth.cells_of("Swamp").is_empty());
}
