//! Where structures and units may stand, and what is listed when they stand elsewhere.

use proptest::prelude::*;
use tilewright::analysis::{problems, problems_since};
use tilewright::grid::{Cell, Projection, Wrap};
use tilewright::tools::Tool;
use tilewright::world::{Sort, Stacking};

use crate::cases::{grids, moves, seeded};
use crate::studio::{Studio, as_json, grid};

fn listed(studio: &Studio) -> Vec<String> {
    let found = problems(&studio.world().catalog, studio.map()).unwrap();
    found.iter().map(ToString::to_string).collect()
}

#[test]
fn a_refused_structure_says_why_and_is_not_placed() {
    let mut studio = Studio::new(grid(20, 20, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Brush, "Deep water").sized(1).click((15, 15));
    studio.choose(Tool::Brush, "City").click((5, 5));
    for (at, reason) in [
        ((7, 7), "City overlaps City"),
        ((19, 5), "City sticks out of the map"),
        ((14, 14), "City cannot stand on Deep water"),
    ] {
        assert_eq!(studio.hover(at).refusal.unwrap().to_string(), reason);
        studio.click(at);
    }
    assert_eq!(
        (studio.map().entities.count(Sort::Structures), studio.history.step_count()),
        (1, 2)
    );
}

#[test]
fn a_city_stands_across_a_seam() {
    let mut studio = Studio::new(grid(20, 20, Projection::Overhead, Wrap::Horizontal));
    studio.choose(Tool::Brush, "City").click((0, 5));
    let covered = |x| studio.rules().structure_at(Cell::new(x, 5).into()).is_some();
    assert_eq!([18, 19, 0, 1, 2].map(covered), [false, true, true, true, false]);
    assert!(studio.hover((18, 5)).refusal.is_some());
}

#[test]
fn units_stack_as_the_map_says() {
    for (stacking, in_the_open, in_a_town) in
        [(Stacking::Freely, 3, 3), (Stacking::Never, 1, 1), (Stacking::Garrison, 1, 3)]
    {
        let mut studio = Studio::new(grid(20, 20, Projection::Overhead, Wrap::None));
        studio.change(|map| map.stacking = stacking);
        studio.choose(Tool::Brush, "Town").click((5, 5));
        studio.choose(Tool::Brush, "Archers");
        [(1, 1), (6, 6)].repeat(3).into_iter().for_each(|at| studio.click(at));
        let stack = |at| studio.rules().units_at(Cell::new(at, at).into()).count();
        assert_eq!((stack(1), stack(6)), (in_the_open, in_a_town), "{stacking}");
    }
}

#[test]
fn switching_projection_keeps_everything_and_lists_what_no_longer_fits() {
    let mut studio = Studio::new(grid(20, 21, Projection::Overhead, Wrap::Vertical));
    studio.choose(Tool::Brush, "Town").click((0, 4));
    let before = as_json(studio.world());
    assert_eq!(listed(&studio), [""; 0]);

    studio.change(|map| map.projection = Projection::Layered);
    let found = listed(&studio);
    assert!(found[0].contains("vertical wrap is suspended"), "{found:?}");
    assert_eq!(found[1..], ["Town sticks out of the map at (0, 4)"]);

    studio.change(|map| map.projection = Projection::Overhead);
    assert_eq!(as_json(studio.world()), before);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn searching_only_what_changed_finds_what_a_whole_search_finds(grid in grids(90), moves in prop::collection::vec(moves(12), 1..16)) {
        let (mut studio, mut known) = (Studio::new(grid), Vec::new());
        for (number, gesture) in moves.iter().enumerate() {
            let older = studio.map().clone();
            match number % 4 {
                0 => studio.choose(Tool::Brush, "Town").click((gesture.path[0].x, gesture.path[0].y)),
                1 => studio.choose(Tool::Brush, "Deep water").sized(9).click((gesture.path[0].x, gesture.path[0].y)),
                _ => gesture.make(&mut studio),
            }
            known = problems_since(&studio.world().catalog, studio.map(), &older, &known).unwrap();
            prop_assert_eq!(&known, &problems(&studio.world().catalog, studio.map()).unwrap());
        }
    }
}

#[test]
fn what_has_just_been_placed_is_not_complained_of_until_the_pointer_has_left_it() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Village").click((3, 3));
    let hushed = [(3, 3), (8, 8), (3, 3)]
        .map(|at| (studio.hover(at).refusal.is_some(), studio.toolbox.is_over_its_own_work()));
    assert_eq!(hushed, [(true, true), (false, false), (true, false)]);
}
