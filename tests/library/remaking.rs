//! Making a painted map symmetric, and new land or deposits for one.

use tilewright::edit::Symmetrising;
use tilewright::generate::{Fairness, Preset, Recipe};
use tilewright::grid::{Cell, Pattern, Projection, Symmetry, Wrap};
use tilewright::tools::Tool;
use tilewright::world::{Code, IdSource, PlaneId};

use crate::fair_maps::{generated, recipe};
use crate::studio::{Studio, block, grid, terrain};

fn values(studio: &Studio, plane: PlaneId) -> Vec<u32> {
    studio.map().plane(plane).rows(0..studio.map().size().height()).unwrap()
}

fn make_symmetric(studio: &mut Studio, pattern: Pattern) -> Symmetry {
    let (catalog, map) = (&studio.world().catalog, studio.map());
    let symmetry = Symmetry::new(pattern, map.grid(), [24.5; 2]).unwrap();
    let how = Symmetrising::new(symmetry, catalog, map, terrain("Deep water"));
    assert_eq!(
        studio.edit(|draft| draft.make_symmetric(&how, &mut IdSource::seeded(1))).unwrap(),
        0
    );
    how.symmetry
}

#[test]
fn a_painted_map_that_is_made_symmetric_is_fair() {
    for (projection, pattern) in [
        (Projection::Overhead, Pattern::QuarterTurns),
        (Projection::Angled, Pattern::EastWest),
        (Projection::HEX_POINTY, Pattern::ThirdTurns),
    ] {
        let mut studio = Studio::new(grid(49, 49, projection, Wrap::None));
        studio.choose(Tool::Rectangle, "Forest").drag([(20, 3), (40, 12)]);
        studio.choose(Tool::Brush, "Ore").sized(1).click((14, 17));
        studio.choose(Tool::Brush, "Player start").click((14, 15));
        studio.choose(Tool::Brush, "Village").click((12, 15));
        let symmetry = make_symmetric(&mut studio, pattern);
        let (map, found) = (studio.map(), studio.balance(6));
        assert!(
            map.all_cells()
                .difference(&symmetry.unpartnered())
                .cells()
                .all(|cell| map.terrain(cell) == map.terrain(symmetry.leader(cell)))
        );
        assert_eq!(found.standings.len(), pattern.copies());
        assert!(found.standings.iter().all(|own| own.materials[0] > 0 && own.cities == 1));
        assert!(found.verdict(&studio.world().catalog).is_fair, "{projection}");
    }
}

#[test]
fn the_seam_of_a_half_turn_is_no_straight_line() {
    let mut studio = Studio::new(grid(49, 49, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Rectangle, "Snow").drag([(0, 0), (48, 23)]);
    studio.choose(Tool::Brush, "Player start").click((24, 3));
    make_symmetric(&mut studio, Pattern::HalfTurn);
    // Grass is kept only where the seam has wandered past the middle.
    let grass = studio.cells_of("Grass");
    assert!(grass.cells().any(|cell| cell.y.abs_diff(24) > 1) && grass.len() < 49 * 12);
}

#[test]
fn a_reroll_keeps_to_the_selection_and_spares_what_stands() {
    let mut studio = Studio::new(grid(40, 40, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Brush, "Village").click((20, 20));
    studio.select(block(8..32, 8..32));
    studio.edit(|draft| draft.reroll_land(Recipe { land: 20, ..Recipe::default() }, None)).unwrap();
    let changed = studio.map().all_cells().difference(&studio.cells_of("Grass"));
    assert!(changed.len() > 200 && changed.difference(&block(8..32, 8..32)).is_empty());
    assert!(!changed.contains(Cell::new(20, 20)) && studio.problems().is_empty());
}

#[test]
fn new_deposits_leave_the_land_and_keep_a_map_fair() {
    let own = recipe(Preset::Continents, 4, Fairness::Natural, 5);
    let mut studio =
        Studio::of(generated(grid(64, 64, Projection::Overhead, Wrap::None), own).unwrap());
    let planes = |studio: &Studio| {
        [PlaneId::Terrain, PlaneId::Material(Code(1))].map(|id| values(studio, id))
    };
    let before = planes(&studio);
    studio.edit(|draft| draft.lay_fair_deposits(Recipe { seed: 99, ..own })).unwrap();
    let after = planes(&studio);
    assert!(before[0] == after[0] && before[1] != after[1]);
    assert!(studio.balance(6).verdict(&studio.world().catalog).is_fair);
}

#[test]
fn scattered_deposits_suit_the_terrain() {
    let mut studio = Studio::new(grid(60, 60, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Rectangle, "Forest").drag([(0, 0), (29, 59)]);
    studio.edit(|draft| draft.scatter_deposits(Recipe::default(), None)).unwrap();
    let terrains = values(&studio, PlaneId::Terrain);
    let mut total = 0;
    for kind in studio.world().catalog.materials.iter() {
        for (amount, &code) in
            values(&studio, PlaneId::Material(kind.code)).into_iter().zip(&terrains)
        {
            assert!(amount == 0 || kind.found_in.contains(&Code(code)), "{}", kind.name);
            total += amount;
        }
    }
    assert!(total > 0);
}
