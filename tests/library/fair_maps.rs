//! Generated maps for several players.

use std::collections::BTreeMap;

use rayon::prelude::*;
use strum::VariantArray;
use tilewright::analysis::problems;
use tilewright::format;
use tilewright::generate::{Climate, Fairness, Ground, Players, Preset, Recipe, new_world};
use tilewright::grid::{Grid, Pattern, Projection, Symmetry, Wrap};
use tilewright::world::{PlaneId, World};

use crate::studio::{Studio, as_json, grid};

const GRIDS: [Projection; 5] = [
    Projection::Overhead,
    Projection::Angled,
    Projection::Layered,
    Projection::HEX_POINTY,
    Projection::HEX_FLAT,
];

pub fn recipe(preset: Preset, count: u8, fairness: Fairness, seed: u64) -> Recipe {
    let players = Some(Players { count, fairness });
    preset.applied_to(Recipe { seed, players, climate: Climate::One, ..Recipe::default() })
}

pub fn generated(grid: Grid, recipe: Recipe) -> Result<World, String> {
    let ground = Ground::Generated(recipe, Default::default());
    new_world(format::starter_catalog(), grid, &ground).map_err(|error| error.to_string())
}

/// About `side` cells across on the ground, each way.
fn square(side: u32, projection: Projection) -> Grid {
    match projection {
        Projection::Layered => grid(side * 3 / 4, side * 3 / 2, projection, Wrap::None),
        _ => grid(side, side, projection, Wrap::None),
    }
}

/// What is wrong with the map that a recipe gives.
fn fault(grid: Grid, recipe: Recipe) -> Option<String> {
    let studio = match generated(grid, recipe) {
        Ok(world) => Studio::of(world),
        Err(error) => return Some(error),
    };
    let (catalog, standings) = (&studio.world().catalog, studio.balance(6).standings);
    let is_within = |percent: u64, values: Vec<u64>| {
        let (least, most) = (values.iter().min().unwrap(), values.iter().max().unwrap());
        *least > 0 && most * 100 <= least * (100 + percent)
    };
    let amounts = |index: usize| standings.iter().map(|own| own.materials[index]).collect();
    let rivals = || standings.iter().map(|own| own.nearest_rival().unwrap().1.0.into()).collect();
    if standings.len() != usize::from(recipe.players.unwrap().count) {
        Some("a start is missing".into())
    } else if standings.iter().flat_map(|own| &own.distances).any(|(_, cost)| cost.is_none()) {
        Some("a start is cut off".into())
    } else if !(0..catalog.materials.len()).all(|index| is_within(5, amounts(index))) {
        Some("the materials differ".into())
    } else if !is_within(10, rivals()) {
        Some("the distances differ".into())
    } else {
        problems(catalog, studio.map()).unwrap().first().map(ToString::to_string)
    }
}

fn assert_all_fair(cases: impl Iterator<Item = (Grid, Recipe)>) {
    let faults: Vec<_> = Vec::from_iter(cases)
        .into_par_iter()
        .filter_map(|(grid, recipe)| {
            let Recipe { seed, players, relief, land, .. } = recipe;
            let (fault, Grid { projection, wrap, .. }) = (fault(grid, recipe)?, grid);
            Some(format!(
                "{projection} {wrap} {players:?} land {land} relief {relief} seed {seed}: {fault}"
            ))
        })
        .collect();
    assert!(faults.is_empty(), "{} maps:\n{}", faults.len(), faults.join("\n"));
}

/// Every other seed has relief.
fn on_every_grid(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (Grid, Recipe)> {
    let settings = GRIDS.into_iter().flat_map(|own| [2, 3, 4, 6, 8].map(|count| (own, count)));
    settings.flat_map(move |(projection, count)| {
        seeds.clone().map(move |seed| {
            let flat = recipe(Preset::Continents, count, Fairness::Natural, seed);
            (square(64, projection), Recipe { relief: (seed % 2) as u8 * 50, ..flat })
        })
    })
}

#[test]
fn any_number_of_players_gets_a_fair_map_on_every_grid() {
    assert_all_fair(on_every_grid(100..102));
}

#[test]
#[ignore = "makes 1,250 maps"]
fn fifty_seeds_give_fair_maps_on_every_grid() {
    assert_all_fair(on_every_grid(1..51));
}

#[test]
fn every_preset_and_wrap_gives_fair_maps() {
    let settings = Preset::VARIANTS
        .iter()
        .flat_map(|&own| Wrap::VARIANTS.iter().map(move |&wrap| (own, wrap)));
    assert_all_fair(settings.enumerate().map(|(index, (preset, wrap))| {
        let own = recipe(preset, 2 + index as u8 % 7, Fairness::Natural, index as u64);
        (Grid { wrap, ..square(64, GRIDS[index % 5]) }, own)
    }));
}

#[test]
fn exact_symmetry_is_fair_wherever_it_is_offered() {
    let counts =
        |own: Projection| if own.hexagon().is_some() { &[2, 3, 4, 6][..] } else { &[2, 4, 8] };
    assert_all_fair(GRIDS.into_iter().flat_map(|projection| {
        counts(projection).iter().flat_map(move |&count| {
            [0, 50].map(|relief| {
                let flat = recipe(Preset::Continents, count, Fairness::Symmetric, relief.into());
                (square(64, projection), Recipe { relief, ..flat })
            })
        })
    }));
}

#[test]
fn under_exact_symmetry_partners_have_the_same_of_everything() {
    for (projection, count, pattern) in [
        (Projection::Overhead, 4, Pattern::QuarterTurns),
        (Projection::Angled, 2, Pattern::HalfTurn),
        (Projection::HEX_FLAT, 6, Pattern::SixthTurns),
    ] {
        let own =
            Recipe { relief: 40, ..recipe(Preset::Continents, count, Fairness::Symmetric, 3) };
        let world = generated(square(57, projection), own).unwrap();
        let (map, grid) = (world.map(0), world.map(0).grid());
        let symmetry = Symmetry::new(pattern, grid, [28.5; 2]).unwrap();
        for plane in map.planes(&world.catalog).filter(|&plane| plane != PlaneId::Territory) {
            let mut values = BTreeMap::new();
            for cell in map.all_cells().difference(&symmetry.unpartnered()).cells() {
                let (leader, value) = (symmetry.leader(cell), map.plane(plane).get(cell).unwrap());
                assert_eq!(
                    *values.entry((leader.x, leader.y)).or_insert(value),
                    value,
                    "{projection} {plane:?} {cell}"
                );
            }
        }
    }
}

#[test]
fn a_seed_gives_one_fair_map() {
    let made = |seed| {
        let own = recipe(Preset::Lakes, 3, Fairness::Natural, seed);
        as_json(&generated(square(48, Projection::Overhead), own).unwrap())
    };
    assert!(made(1) == made(1) && made(1) != made(2));
}

#[test]
fn settings_that_cannot_be_met_say_so() {
    for (side, count, fairness, words) in [
        (16, 8, Fairness::Natural, "no room for 8 fair starts"),
        (64, 3, Fairness::Symmetric, "for 2, 4 or 8 players"),
        (2000, 2, Fairness::Natural, "1,048,576"),
    ] {
        let own = recipe(Preset::Continents, count, fairness, 1);
        let error = generated(square(side, Projection::Overhead), own).err().unwrap();
        assert!(error.contains(words), "{error}");
    }
}
