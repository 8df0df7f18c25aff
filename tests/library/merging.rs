//! Merging two branches of a world.

use tilewright::edit::CatalogEntry;
use tilewright::format::json;
use tilewright::grid::Cell;
use tilewright::tools::Tool;
use tilewright::world::{Branch, Gid, LayerId, List, Sort};

use crate::studio::{Studio, as_binary, as_json, block, read};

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
    let json::Merged { world, conflicts } =
        json::merge([base.world(), own.world(), other.world()]).unwrap();
    (Studio::of(world), conflicts)
}

fn paint_a_new_terrain(studio: &mut Studio, name: &str, at: (i64, i64)) {
    studio.edit(|draft| {
        let traits = draft.catalog().terrains[6].traits.clone();
        crate::unchecked::unchecked(draft, |world, _| {
            world.catalog_mut().terrains.add(name, traits)
        })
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
                .edit(|draft| {
                    crate::unchecked::unchecked(draft, |world, _| {
                        world.catalog_mut().list_mut(list).rename(code, name)
                    })
                })
                .unwrap();
        }
        studio.edit(|draft| draft.rename_map(0, "Vale")).unwrap();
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
            .edit(|draft| draft.delete_kind(CatalogEntry::Kind(List::Structures, village), None))
            .unwrap();
    };
    let (studio, conflicts) = merged(delete, build_a_village);
    assert_eq!(
        (studio.standing(), studio.amount("Ore", 1, 1)),
        (vec!["Village (Red) at (9, 9)".into()], 500)
    );
    assert!(
        matches!(&conflicts[..], [only] if only.starts_with("catalog.structures[Village]")),
        "{conflicts:?}"
    );
}

/// Adds a tileset and a layer of this name, and paints its first tile at (x, 0).
fn paint_new_tiles(name: &'static str, layer: &'static str, x: u32) -> impl FnOnce(&mut Studio) {
    move |studio| {
        let first = crate::layers::add_tileset(studio, name);
        let plane = studio.map().tile_planes().next().unwrap();
        studio
            .edit(|draft| draft.change_layer(LayerId::Plane(plane), |own| own.name = layer.into()));
        studio.edit(|draft| draft.paint(plane, &block(x..x + 1, 0..1), first.0)).unwrap();
    }
}

#[test]
fn new_layers_and_tilesets_of_both_branches_stay_apart() {
    for theirs in ["Roofs", "Collision"] {
        let (studio, conflicts) =
            merged(paint_new_tiles("Lava", "Roofs", 0), paint_new_tiles("Ice", theirs, 1));
        let (map, tiling) = (studio.map(), studio.map().tiling.as_ref().unwrap());
        let rows = map.tile_planes().map(|plane| {
            [0, 1].map(|x| tiling.describe(Gid(map.plane(plane).get(Cell::new(x, 0)).unwrap())))
        });
        let mut rows = Vec::from_iter(rows);
        rows.sort();
        assert_eq!(rows, [["Lava 0", "none"], ["none", "Ice 0"]]);
        assert_eq!((conflicts, studio.problems()), (vec![], vec![]));
    }
}

#[test]
fn a_tileset_that_one_side_removed_and_the_other_used_is_kept() {
    let mut base = Studio::plain();
    crate::layers::add_tileset(&mut base, "Ice");
    let [mut ours, mut theirs] = [(); 2].map(|()| Studio::of(base.world().clone()));
    let (id, plane) = (
        base.world().tilesets().iter().next().unwrap().id,
        base.map().tile_planes().next().unwrap(),
    );
    ours.edit(|draft| draft.unlist_tileset(id)).unwrap();
    theirs.edit(|draft| draft.paint(plane, &block(0..1, 0..1), 2)).unwrap();
    let json::Merged { world, conflicts } =
        json::merge([base.world(), ours.world(), theirs.world()]).unwrap();
    assert_eq!(
        (conflicts.len(), world.map(0).tiling.as_ref().unwrap().describe(Gid(2)).as_str()),
        (1, "Ice 1")
    );
}

#[test]
fn a_conflict_is_saved_and_listed_until_a_side_is_picked() {
    let work = |terrain: &'static str| {
        move |studio: &mut Studio| {
            studio.choose(Tool::Brush, terrain).click((2, 0));
            let id = studio.map().entities.all(Sort::Structures).next().unwrap().id;
            studio
                .edit(|draft| draft.change_entities(&[id], |entity| entity.name = terrain.into()))
                .unwrap();
        }
    };
    let (studio, _) = merged(work("Desert"), work("Swamp"));
    let mut studio = Studio::of(read(as_json(&read(as_binary(studio.world())).unwrap())).unwrap());
    assert_eq!(
        studio.problems().iter().filter(|problem| problem.starts_with("conflict")).count(),
        2
    );
    let (cells, value) = (studio.map().conflicts[0].clone(), studio.world().conflicts[0].clone());
    studio.edit(|draft| draft.resolve_cells(&cells, Some(Branch::Theirs))).unwrap();
    studio.edit(|draft| json::resolve(draft, &value, Some(Branch::Theirs))).unwrap();
    assert_eq!((studio.cells_of("Swamp"), studio.problems()), (block(2..3, 0..1), vec![]));
    assert_eq!(studio.standing(), ["Swamp, Village (Red) at (5, 5)"]);
}
