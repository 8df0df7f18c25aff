//! A long seeded run of everything that a designer can do. `ACTIONS=100000` gives the full length.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use strum::VariantArray;
use tilewright::edit::{EditError, History, Symmetrising};
use tilewright::generate::Recipe;
use tilewright::grid::{Pattern, Projection, Symmetry, Wrap};
use tilewright::tools::PaletteTab;
use tilewright::world::{Code, Gid, List, Map, Position, Sort};

use crate::cases::{moves, seeded};
use crate::studio::{Studio, as_binary, as_json, block, grid, read};

/// Far above what one small map and a few hundred steps need, and far below what a leak would come to.
const MAX_BYTES: u64 = 64 << 20;

#[test]
fn random_actions_keep_every_invariant() {
    let actions = std::env::var("ACTIONS").map_or(2000, |count| count.parse().unwrap());
    let (mut runner, mut dice) = (TestRunner::new(seeded(1)), fastrand::Rng::with_seed(1));
    let mut studio = Studio::new(grid(24, 24, Projection::Overhead, Wrap::Both));
    studio.edit(|draft| draft.add_tile_layer(&mut tilewright::world::IdSource::seeded(1))).unwrap();
    studio.add_map("Rooms", true);
    studio.turn_to(0);
    studio.history = History::new(studio.world().clone());
    let mut start = as_json(studio.world());
    for action in 1..=actions {
        match dice.u8(..40) {
            0..=2 => studio.history.undo(),
            3 => studio.history.redo(),
            4 => studio.change(|map| map.projection = *dice.choice(Projection::VARIANTS).unwrap()),
            5 => _ = studio.turn_to(usize::from(dice.u8(..4) == 0)),
            6 => studio
                .toolbox
                .settings
                .take_up(studio.copy(&block(dice.u32(..4)..6, dice.u32(..4)..6))),
            7 => {
                studio.toolbox.settings.pattern =
                    dice.choice(Pattern::VARIANTS).copied().filter(|_| dice.u8(..4) == 0)
            }
            8 => studio.edit(|draft| draft.clear_selected(&tilewright::edit::Parts::ALL)).unwrap(),
            9..=11 => studio.select(Default::default()),
            12 if studio.history.focus().map == 0 => remake(&mut studio, &mut dice),
            _ => {
                let next = moves(24).new_tree(&mut runner).unwrap().current();
                next.choose(&mut studio);
                studio.follow_the_map();
                if next.layer == PaletteTab::Tiles {
                    studio.toolbox.settings.tile = Gid(dice.u32(..));
                }
                let before = studio.map().clone();
                studio.drag(next.path.iter().map(|at| (at.x, at.y)));
                check_what_was_placed(&studio, &before, action);
            }
        }
        if action % 250 == 0 {
            start = check_and_reopen(&mut studio, &start, action);
        }
    }
}

/// One of the changes to the whole map. One that is refused leaves no trace.
fn remake(studio: &mut Studio, dice: &mut fastrand::Rng) {
    let (recipe, mut ids) =
        (Recipe { seed: dice.u64(..), land: 80, ..Recipe::default() }, studio.toolbox.ids());
    let symmetry =
        Symmetry::new(*dice.choice(Pattern::VARIANTS).unwrap(), studio.map().grid(), [12.0; 2]);
    let mut draft = studio.history.draft("Remake");
    let outcome = match (dice.u8(..6), symmetry) {
        (0, Some(symmetry)) => {
            let how = Symmetrising::new(symmetry, draft.catalog(), draft.map(), Code(1));
            draft.make_symmetric(&how, &mut ids).map(drop)
        }
        (1, symmetry) => draft.reroll_land(recipe, symmetry.as_ref()),
        (2, symmetry) => draft.scatter_deposits(recipe, symmetry.as_ref()),
        (3, _) => draft.lay_fair_deposits(recipe),
        (4, _) => draft.grow_territory(5),
        _ if draft.catalog().regions.len() < 4 => draft.add_kind(List::Regions).map(drop),
        _ => draft.give_starts_owners(),
    };
    match outcome {
        Ok(()) => studio.history.commit(draft),
        Err(error) => assert!(matches!(error, EditError::Refused(_)), "{error}"),
    }
}

/// A switch of projection may leave something where it may not be, but no tool may put it there.
fn check_what_was_placed(studio: &Studio, before: &Map, action: u32) {
    let rules = studio.rules();
    for entity in studio
        .map()
        .entities
        .not_in(&before.entities)
        .filter(|entity| before.entities.get(entity.id).is_none())
    {
        let refusal = match entity.sort() {
            Sort::Structures => rules.refuse_space(
                entity.kind,
                entity.position,
                Some(entity.id),
                rules
                    .cells_of(entity)
                    .filter_map(|cell| rules.structure_at(Position { cell, ..entity.position })),
            ),
            _ => rules.refuse_company(entity),
        };
        assert_eq!(
            (refusal, studio.map().size().contains(entity.position.cell)),
            (None, true),
            "action {action}"
        );
    }
}

/// Returns the world as it is reopened.
fn check_and_reopen(studio: &mut Studio, start: &str, action: u32) -> String {
    for map in studio.world().maps() {
        assert!(
            map.entities
                .iter()
                .all(|entity| map.entities.at(entity.position).any(|own| own == entity)),
            "action {action}"
        );
        assert_eq!(
            Sort::VARIANTS.iter().map(|&sort| map.entities.all(sort).count()).sum::<usize>(),
            map.entities.iter().count()
        );
    }
    assert!(
        studio.problems().iter().all(|problem| !problem.starts_with("exit_to_nowhere")),
        "action {action}"
    );
    assert!(
        studio.history.bytes() + studio.world().bytes_not_in(None) < MAX_BYTES,
        "action {action}"
    );

    let (text, binary, position) =
        (as_json(studio.world()), as_binary(studio.world()), studio.history.position());
    studio.history.go_to(0);
    assert!(as_json(studio.world()) == start, "action {action}: undoing everything left a trace");
    studio.history.go_to(position);
    let reopened = read(binary.clone()).unwrap();
    assert!(
        as_json(studio.world()) == text
            && as_json(&reopened) == text
            && as_binary(&read(text.clone()).unwrap()) == binary,
        "action {action}"
    );
    studio.history = History::new(reopened);
    text
}
