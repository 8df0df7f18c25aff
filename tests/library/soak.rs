//! A long seeded run of everything that a designer can do. `ACTIONS=100000` gives the full length.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use strum::VariantArray;
use tilewright::edit::{
    CatalogEntry, Draft, EditError, History, Keep, Reframing, Relayout, SearchScope, Stamp,
    Symmetrising,
};
use tilewright::format::{self, journal};
use tilewright::generate::Recipe;
use tilewright::grid::{Pattern, Projection, Size, Symmetry, Turn, Wrap};
use tilewright::tools::PaletteTab;
use tilewright::world::{
    Code, Gid, IdSource, LayerId, LayerPlace, List, Map, PlaneId, Position, Relief, Sort,
    StampEntry, World,
};

use crate::cases::{moves, seeded};
use crate::studio::{Studio, as_binary, as_json, block, fixture, grid, read};

/// Far above what one small map and a few hundred steps need, and far below what a leak would come to.
const MAX_BYTES: u64 = 64 << 20;

#[test]
fn random_actions_keep_every_invariant() {
    let mut studio = Studio::new(grid(24, 24, Projection::Overhead, Wrap::Both));
    studio.edit(|draft| draft.add_tile_layer(&mut IdSource::seeded(1))).unwrap();
    studio.add_map("Rooms", true);
    soak(studio.world().clone());
}

/// It has tilesets, auto-tiles, rules, objects, classes, height, hexagons and a stamp.
#[test]
fn so_they_do_in_a_world_that_has_everything() {
    soak(format::load(&fixture("version-2/world.json")).unwrap());
}

fn soak(world: World) {
    let actions = std::env::var("ACTIONS").map_or(2000, |count| count.parse().unwrap());
    let (mut runner, mut dice) = (TestRunner::new(seeded(1)), fastrand::Rng::with_seed(1));
    let mut studio = Studio::of(world);
    let mut start = as_json(studio.world());
    // What recovery would give back after a kill.
    let mut recovered = studio.world().clone();
    for action in 1..=actions {
        let before = studio.world().clone();
        match dice.u8(..48) {
            0..=2 => studio.history.undo(),
            3 => studio.history.redo(),
            4 => studio.edit(|draft| draft.set_projection(any_of(&mut dice))),
            5 => {
                let levels = Vec::from_iter(studio.world().levels().map(|(index, _)| index));
                studio.turn_to(dice.choice(levels).unwrap());
            }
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
            12 if !studio.map().is_of_rooms() => remake(&mut studio, &mut dice),
            13..=20 => give_a_command(&mut studio, &mut dice),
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
        let entry = journal::entry(&before, studio.world()).unwrap();
        recovered = journal::replay(recovered, &entry).unwrap();
        if action % 250 == 0 {
            assert!(as_json(&recovered) == as_json(studio.world()), "action {action}");
            start = check_and_reopen(&mut studio, &start, action);
            recovered = studio.world().clone();
        }
    }
}

fn any_of<T: VariantArray + Copy>(dice: &mut fastrand::Rng) -> T {
    *dice.choice(T::VARIANTS).unwrap()
}

/// One of the menus' and the panels' changes to layers, objects, tiles, classes, kinds and maps.
fn give_a_command(studio: &mut Studio, dice: &mut fastrand::Rng) {
    let (world, map, mut ids) =
        (studio.world().clone(), studio.map().clone(), studio.toolbox.ids());
    let layers = Vec::from_iter(map.layers.iter().map(|layer| layer.id));
    let [layer, other] = [(); 2].map(|()| dice.choice(&layers).copied());
    let objects = map.entities.all(Sort::Objects).map(|object| object.id);
    let objects = Vec::from_iter(objects.filter(|_| dice.bool()).take(4));
    let tiles = [(); 2].map(|()| Gid(dice.u32(1..20)));
    let is_painted = !map.is_of_rooms();
    let mut draft = studio.history.draft("Command");
    let outcome = match (dice.u8(..18), layer.zip(other)) {
        (0, _) if is_painted && layers.len() < 24 => {
            let like = [LayerId::Plane(PlaneId::Tiles(Code(1))), LayerId::Objects(Code(1))];
            draft.add_layer(dice.choice(like).unwrap(), &mut ids).map(drop)
        }
        (1, Some((layer, _))) if layers.len() < 24 => draft.group_layer(layer, &mut ids).map(drop),
        (2, Some((layer, other))) => {
            let place = [LayerPlace::Above, LayerPlace::Below, LayerPlace::Inside];
            draft.move_layer(layer, dice.choice(place).unwrap()(other))
        }
        (3, Some((layer, _))) if dice.u8(..4) == 0 => draft.delete_layer(layer),
        (4, Some((layer, _))) if layer.is_tiles() => draft.bake_rules(layer),
        (5, _) => draft.move_objects(&objects, [dice.f64() * 90.0 - 45.0, 7.25]),
        (6, _) => draft.duplicate_objects(&objects, [4.0; 2], &mut ids).map(drop),
        (7, _) => draft.turn_objects(&objects, Turn::left_to_right(map.projection)),
        (8, Some((LayerId::Objects(code), _))) => draft.move_objects_to_layer(&objects, code),
        (9, _) => draft.replace_tile(tiles, SearchScope::Map).map(drop),
        (10, _) => draft.change_tiles(&tiles, |number, tile| tile.class = format!("Tile {number}")),
        (11, _) => match world.catalog.types.classes.first() {
            Some(class) => draft.rename_type(&class.name, &format!("Class {}", dice.u8(..))),
            None => {
                draft.add_class("Class");
                Ok(())
            }
        },
        (12, _) if is_painted => {
            let step = Some(dice.u16(1..=Relief::MAX_STEP));
            draft.set_relief(Relief { step, sea_level: dice.u8(..4), max_climb: dice.u8(..4) });
            Ok(())
        }
        (13, _) if world.maps().len() < 10 => {
            let entry = StampEntry { name: "Stamp".into(), weight: 1, key: None };
            let stamp = Stamp::copy(&world, draft.focus, &map.all_cells()).unwrap();
            draft.store_stamp(&stamp, entry, &mut ids)
        }
        (14, _) => {
            let list = dice.choice([List::Regions, List::Movements, List::Owners]).unwrap();
            let kinds = world.catalog.list(list).names();
            match kinds.last().filter(|_| dice.u8(..3) == 0) {
                Some(&(code, _)) => draft.delete_kind(CatalogEntry::Kind(list, code), None),
                None if kinds.len() < 8 => draft.add_kind(list).map(drop),
                None => Ok(()),
            }
        }
        (15, _) if is_painted => {
            let size = Size::clamped(dice.u32(8..=24), dice.u32(8..=24));
            let framing = Reframing::resize(map.grid(), size, [dice.u8(..3), dice.u8(..3)]);
            let made = framing.apply(&world.catalog, &map, Code(1)).unwrap();
            draft.replace_map(made, |cell| framing.moved(cell));
            Ok(())
        }
        (16, _) if is_painted && map.size().cells() <= 24 * 24 => {
            let layout = Relayout::new(map.grid(), any_of(dice), Keep::Look).unwrap();
            let made = layout.apply(&world.catalog, &map, Code(1)).unwrap();
            draft.replace_map(made, |cell| layout.moved(cell));
            Ok(())
        }
        _ => draft.delete_entities(&objects[..objects.len().min(1)]),
    };
    finish(studio, draft, outcome);
}

/// A change that is refused leaves no trace.
fn finish(studio: &mut Studio, draft: Draft, outcome: Result<(), EditError>) {
    match outcome {
        Ok(()) => studio.history.commit(draft),
        Err(error) => assert!(matches!(error, EditError::Refused(_)), "{error}"),
    }
}

/// One of the changes to the whole map.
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
    finish(studio, draft, outcome);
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
