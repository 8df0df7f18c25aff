//! Maps from a seed.

use strum::VariantArray;
use tilewright::analysis::problems;
use tilewright::format;
use tilewright::generate::{Ground, NewWorldError, Population, Recipe, new_world};
use tilewright::grid::{Cell, Grid, Projection, Wrap};
use tilewright::world::{Sort, World};

use crate::studio::{Studio, as_json, grid};

fn generated(
    grid: Grid,
    recipe: Recipe,
    structures: u64,
    units: u64,
) -> Result<World, NewWorldError> {
    new_world(
        format::starter_catalog(),
        grid,
        &Ground::Generated(recipe, Population { structures, units }),
    )
}

fn is_land(world: &World, cell: Cell) -> bool {
    !world.catalog.terrains.by_code(world.map(0).terrain(cell).unwrap()).unwrap().water
}

#[test]
fn a_seed_gives_one_map_on_any_number_of_threads() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let make = || {
            generated(
                grid(200, 150, Projection::Layered, Wrap::Both),
                Recipe { seed, ..Recipe::default() },
                300,
                200,
            )
        };
        as_json(&pool.install(make).unwrap())
    };
    assert!(on(1, 5) == on(7, 5) && on(1, 5) != on(1, 6));
}

/// The sample was made on another machine, by an earlier build.
#[test]
fn the_empire_sample_is_what_its_seed_still_gives() {
    let sample =
        format::load(concat!(env!("CARGO_MANIFEST_DIR"), "/sample_maps/empire.twm").as_ref())
            .unwrap();
    let recipe = Recipe { seed: 7, land: 60, ..Recipe::default() };
    let again =
        generated(grid(800, 400, Projection::Overhead, Wrap::Horizontal), recipe, 36_000, 10_000)
            .unwrap();
    assert!(sample.map(0).entities.iter().eq(again.map(0).entities.iter()));
    for plane in again.catalog.planes() {
        let [old, new] = [&sample, &again]
            .map(|world| world.map(0).plane(plane).values_in(&world.map(0).size().rect()));
        assert!(old == new, "{plane:?}");
    }
}

#[test]
fn the_share_of_land_is_as_asked() {
    for land in [0, 20, 65, 100] {
        let world = generated(
            grid(300, 200, Projection::Angled, Wrap::None),
            Recipe { land, ..Recipe::default() },
            0,
            0,
        )
        .unwrap();
        let cells =
            world.map(0).size().rect().cells().filter(|&cell| is_land(&world, cell)).count();
        assert!((cells / 600).abs_diff(land.into()) <= 1, "{land}% gave {cells} cells");
    }
}

#[test]
fn a_seam_is_as_smooth_as_any_other_line() {
    for &projection in Projection::VARIANTS {
        let recipe = Recipe { landmass: 40, ..Recipe::default() };
        let world = generated(grid(200, 200, projection, Wrap::Both), recipe, 0, 0).unwrap();
        for cell_at in [|line, along| Cell::new(line, along), |line, along| Cell::new(along, line)]
            as [fn(u32, u32) -> Cell; 2]
        {
            let breaks = |line| {
                (0..200)
                    .filter(|&along| {
                        is_land(&world, cell_at(line, along))
                            != is_land(&world, cell_at((line + 1) % 200, along))
                    })
                    .count()
            };
            assert!(breaks(199) <= (0..199).map(breaks).max().unwrap(), "{projection}");
        }
    }
}

#[test]
fn warmth_and_richness_show_on_the_map() {
    let made = |recipe| {
        Studio::of(
            generated(grid(100, 100, Projection::Overhead, Wrap::None), recipe, 0, 0).unwrap(),
        )
    };
    let snow = |warmth| made(Recipe { warmth, ..Recipe::default() }).cells_of("Snow").len();
    let ore = |richness| {
        made(Recipe { richness, ..Recipe::default() })
            .cells_where(|map, cell| map.amount(tilewright::world::Code(1), cell).unwrap() > 0)
            .len()
    };
    assert!(snow(0) > snow(50) && snow(100) == 0);
    assert!(ore(0) == 0 && ore(30) < ore(90));
}

#[test]
fn exactly_the_numbers_asked_for_are_placed_by_the_rules_or_the_shortfall_is_named() {
    for &projection in Projection::VARIANTS {
        let small = grid(40, 40, projection, Wrap::Horizontal);
        let world = generated(small, Recipe::default(), 400, 3000).unwrap();
        let entities = &world.map(0).entities;
        assert_eq!((entities.count(Sort::Structures), entities.count(Sort::Units)), (400, 3000));
        assert_eq!(problems(&world.catalog, world.map(0)), Ok(Vec::new()));
        let error = generated(small, Recipe::default(), 1500, 0).unwrap_err().to_string();
        assert!(error.starts_with("1,500 structures do not fit; there was room for"), "{error}");
    }
}
