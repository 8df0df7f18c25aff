//! Merging two branches of a world.

use tilewright::edit::Entry;
use tilewright::format::json;
use tilewright::grid::Cell;
use tilewright::tools::Tool;
use tilewright::world::{List, Sort, World};

use crate::studio::{Studio, block};

/// The base has a village at (5, 5).
fn merged(
    ours: impl FnOnce(&mut Studio),
    theirs: impl FnOnce(&mut Studio),
) -> (Studio, Vec<String>) {
    let mut base = Studio::plain();
    base.choose(Tool::Brush, "Village").click((5, 5));
    let branch = |seed| {
        let mut studio = Studio::of(base.world().clone());
        studio.toolbox = tilewright::tools::Toolbox::new(
            &base.world().catalog,
            tilewright::world::IdSource::seeded(seed),
        );
        studio.sized(1);
        studio
    };
    let (mut own, mut other) = (branch(1), branch(2));
    ours(&mut own);
    theirs(&mut other);
    let (world, conflicts): (World, _) =
        json::merge([base.world(), own.world(), other.world()]).unwrap();
    (Studio::of(world), conflicts)
}

fn paint_a_new_terrain(studio: &mut Studio, name: &str, at: (i64, i64)) {
    studio.edit(|draft| {
        let traits = draft.catalog().terrains[6].traits.clone();
        draft.world.catalog_mut().terrains.add(name, traits)
    });
    studio.choose(Tool::Brush, name).click(at);
}

#[test]
fn one_row_takes_the_new_terrains_and_entities_of_both() {
    let work = |name: &'static str, x| {
        move |studio: &mut Studio| {
            paint_a_new_terrain(studio, name, (x, 1));
            studio.choose(Tool::Brush, "Village").click((x + 1, 1));
        }
    };
    let (studio, conflicts) = merged(work("Lava", 1), work("Ash", 8));
    assert_eq!(
        (studio.cells_of("Lava"), studio.cells_of("Ash"), conflicts),
        (block(1..2, 1..2), block(8..9, 1..2), vec![])
    );
    assert_eq!(studio.standing().len(), 3);
}

#[test]
fn an_entity_that_one_moved_and_the_other_named_is_both() {
    let name = |studio: &mut Studio| {
        let id = studio.map().entities.all(Sort::Structures).next().unwrap().id;
        studio.change(|map| map.entities.update(id, |entity| entity.name = "Ham".into()));
    };
    let (studio, conflicts) =
        merged(|studio| studio.tool(Tool::Move).drag([(5, 5), (7, 12)]), name);
    assert_eq!(
        (studio.standing(), conflicts),
        (vec!["Ham, Village (Red) at (7, 12)".into()], vec![])
    );
}

#[test]
fn a_true_conflict_is_named_and_ours_kept() {
    let work = |terrain: &'static str, to| {
        move |studio: &mut Studio| {
            studio.choose(Tool::Brush, terrain).drag([(2, 0), to]);
            studio.tool(Tool::Move).drag([(5, 5), (5 + to.0, 5 + 4 - to.0)]);
        }
    };
    let (studio, conflicts) = merged(work("Desert", (0, 0)), work("Swamp", (4, 0)));
    assert_eq!(
        (studio.cells_of("Desert"), studio.cells_of("Swamp")),
        (block(0..3, 0..1), block(3..5, 0..1))
    );
    assert!(
        matches!(&conflicts[..], [cell, entity] if cell.contains("terrain, cell (2, 0)") && entity.contains(".place")),
        "{conflicts:?}"
    );
    assert!(studio.rules().structure_at(Cell::new(5, 9).into()).is_some());
}

fn build_a_village(studio: &mut Studio) {
    studio.choose(Tool::Brush, "Village").click((9, 9));
    studio.choose(Tool::Brush, "Ore").click((1, 1));
}

#[test]
fn what_one_side_renamed_is_still_what_the_other_worked_on() {
    let rename = |studio: &mut Studio| {
        let catalog = studio.world().catalog.clone();
        let kinds = [
            (List::Structures, catalog.structures.by_name("Village").unwrap().code, "Hamlet"),
            (List::Materials, catalog.materials.by_name("Ore").unwrap().code, "Iron"),
        ];
        for (list, code, name) in kinds {
            studio
                .edit(|draft| draft.world.catalog_mut().list_mut(list).rename(code, name))
                .unwrap();
        }
        studio.edit(|draft| draft.world.rename_map(0, "Vale")).unwrap();
    };
    for (studio, conflicts) in [merged(rename, build_a_village), merged(build_a_village, rename)] {
        assert_eq!(studio.standing(), ["Hamlet (Red) at (5, 5)", "Hamlet (Red) at (9, 9)"]);
        assert_eq!(
            (studio.amount("Iron", 1, 1), studio.map().name.as_str(), conflicts),
            (500, "Vale", vec![])
        );
    }
}

#[test]
fn a_kind_that_one_side_deleted_and_the_other_used_is_kept_and_named() {
    let delete = |studio: &mut Studio| {
        let village = studio.world().catalog.structures.by_name("Village").unwrap().code;
        studio
            .edit(|draft| Entry::Kind(List::Structures, village).delete(&mut draft.world, None))
            .unwrap();
    };
    let (studio, conflicts) = merged(delete, build_a_village);
    assert_eq!(
        (studio.standing(), studio.amount("Ore", 1, 1)),
        (vec!["Village (Red) at (9, 9)".into()], 500)
    );
    assert!(
        matches!(&conflicts[..], [only] if only.starts_with("structures[Village]")),
        "{conflicts:?}"
    );
}
