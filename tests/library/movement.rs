//! Ways of moving, and Balance by the cost of travel.

use proptest::prelude::*;
use tilewright::format;
use tilewright::grid::{Cell, Projection, Wrap};
use tilewright::tools::Tool;
use tilewright::walk::{Travel, Walking, Way};
use tilewright::world::{Code, Cost};

use crate::cases::{grids, places, seeded};
use crate::studio::{Studio, as_binary, as_json, fixture, grid, read};

fn walking<'a>(studio: &'a Studio, movement: &str) -> Walking<'a> {
    let catalog = &studio.world().catalog;
    Walking::by(catalog, studio.map(), &catalog.movements.by_name(movement).unwrap().traits)
}

fn cheapest(mut walking: Walking, from: Cell, to: Cell) -> Option<Cost> {
    let Way::Path(path) = walking.shortest(from, to).unwrap() else { return None };
    walking.cost_of(&path).unwrap()
}

/// From the west end of a row of cells to the east end.
fn across(names: &[&[&str]], movement: &str) -> Option<f64> {
    let mut studio = Studio::new(grid(names.len() as u32, 1, Projection::Overhead, Wrap::None));
    for (x, name) in (0..).zip(names).flat_map(|(x, own)| own.iter().map(move |name| (x, name))) {
        studio.choose(Tool::Brush, name).sized(1).click((x, 0));
    }
    let to = Cell::new(names.len() as u32 - 1, 0);
    cheapest(walking(&studio, movement), Cell::new(0, 0), to).map(Cost::steps)
}

#[test]
fn each_terrain_and_route_has_its_cost_and_a_road_over_a_river_is_a_bridge() {
    assert_eq!(across(&[&[], &["Jungle"], &[]], "Foot"), Some(4.0));
    assert_eq!(across(&[&[], &["Jungle"], &[]], "Horse"), Some(4.5));
    assert_eq!(across(&[&[], &["Jungle", "Road"], &[]], "Foot"), Some(1.5));
    assert_eq!(across(&[&[], &["River"], &[]], "Foot"), Some(4.0));
    assert_eq!(across(&[&[], &["River", "Road"], &[]], "Foot"), Some(1.5));
    assert_eq!(across(&[&[], &["Deep water"], &[]], "Foot"), None);
    assert_eq!(across(&[&["Deep water"], &["River"], &["Deep water"]], "Ship"), Some(2.5));
    assert_eq!(across(&[&["Deep water"], &["Road"], &["Deep water"]], "Ship"), None);
}

#[test]
fn a_river_cannot_be_slipped_through_at_a_corner() {
    let mut studio = Studio::new(grid(2, 2, Projection::Overhead, Wrap::None));
    for at in [(1, 0), (0, 1)] {
        studio.choose(Tool::Brush, "River").sized(1).click(at);
    }
    assert_eq!(
        cheapest(walking(&studio, "Foot"), Cell::new(0, 0), Cell::new(1, 1)),
        Some(Cost(300))
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_ruler_and_the_range_agree_on_the_cheapest_way(
        grid in grids(12), paint in prop::collection::vec((places(12), 0_usize..5), 0..120), to in places(12),
    ) {
        let mut studio = Studio::new(grid);
        for (at, kind) in paint.into_iter().filter(|(at, _)| grid.cell(*at) != Some(Cell::default())) {
            studio.choose(Tool::Brush, ["Jungle", "Road", "River", "Forest", "Deep water"][kind]).sized(1).click((at.x, at.y));
        }
        let (from, to) = (Cell::default(), grid.cell(to).unwrap_or_default());
        let reaches = |budget| Travel::new(walking(&studio, "Foot")).range(from, budget).unwrap().contains(to);
        match cheapest(walking(&studio, "Foot"), from, to) {
            Some(cost) => prop_assert!(reaches(cost) && (cost.0 == 0 || !reaches(Cost(cost.0 - 1)))),
            None => prop_assert!(!reaches(Cost(u32::MAX))),
        }
    }
}

#[test]
fn a_world_of_version_1_counts_steps_as_it_did() {
    let mut studio = Studio::of(format::load(&fixture("version-1/world.json")).unwrap());
    let catalog = studio.world().catalog.clone();
    assert!(catalog.movements.is_empty());
    let movement = catalog.movement(catalog.usual_movement());
    for kind in catalog.terrains.iter() {
        assert_eq!(
            movement.ground_cost(&catalog, kind.code, false),
            kind.passable.then_some(Cost::STEP)
        );
    }
    studio.edit(|draft| draft.adopt_movements(&format::starter_catalog())).unwrap();
    let adopted = read(as_json(studio.world())).unwrap();
    assert_eq!(adopted.catalog.movements.len(), 3);
    assert!(adopted.catalog.units.iter().all(|kind| kind.movement.is_some()));
}

#[test]
fn movements_are_saved_and_their_mistakes_are_named() {
    let studio = Studio::plain();
    let text = as_json(studio.world());
    assert!(read(as_binary(studio.world())).unwrap().catalog == studio.world().catalog);
    for (right, wrong, fault) in [
        (r#""Jungle":3.0"#, r#""Jungle": -3"#, "-3 is not a cost from 0 to 100"),
        (r#""Jungle":3.0"#, r#""Jelly": 3"#, "Jelly"),
        (r#""movement":"Horse""#, r#""movement": "Camel""#, "Camel"),
    ] {
        let error = read(text.replace(right, wrong)).expect_err(right).to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_unit_where_it_cannot_be_is_a_problem_unless_it_is_aboard() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Infantry").click((5, 5));
    studio.choose(Tool::Brush, "Deep water").sized(1).click((5, 5));
    let found = studio.problems();
    assert!(found.len() == 1 && found[0].contains("cannot be on Deep water"), "{found:?}");
    studio.choose(Tool::Brush, "Ship").click((5, 5));
    assert_eq!(studio.problems(), [""; 0]);
}

/// Starts at the ends of a map of grass, 31 cells wide.
fn duel() -> Studio {
    let mut studio = Studio::new(grid(31, 21, Projection::Overhead, Wrap::None));
    for (owner, x) in [(1, 2), (2, 28)] {
        studio.choose(Tool::Brush, "Player start").toolbox.settings.owner = Some(Code(owner));
        studio.click((x, 10));
    }
    studio
}

fn summary(studio: &Studio) -> String {
    studio.balance(6).verdict(&studio.world().catalog).text
}

#[test]
fn balance_names_who_is_favoured_in_one_line() {
    let mut studio = duel();
    assert_eq!(summary(&studio), "Nobody is favoured, and everyone can reach everyone else.");
    studio.choose(Tool::Brush, "Ore").sized(1).click((24, 10));
    assert_eq!(summary(&studio), "Blue is favoured: it has Ore within reach, and Red has none.");
    // Reach is a cost, and not a distance.
    studio.choose(Tool::Rectangle, "Jungle").drag([(25, 0), (27, 20)]);
    assert_eq!(studio.balance(6).standings[1].materials[0], 0);
    studio.choose(Tool::Rectangle, "Deep water").drag([(15, 0), (15, 20)]);
    assert_eq!(summary(&studio), "Blue is cut off from Red.");
}

#[test]
fn a_pass_is_a_chokepoint_and_open_ground_is_none() {
    let mut studio = duel();
    assert_eq!(studio.balance(6).chokepoints, []);
    studio.choose(Tool::Rectangle, "Mountains").drag([(14, 0), (16, 20)]);
    studio.choose(Tool::Rectangle, "Grass").drag([(14, 4), (16, 5)]);
    let found = studio.balance(6).chokepoints;
    assert!(matches!(found[..], [Cell { x: 14..=16, y: 4..=5 }]), "{found:?}");
}
