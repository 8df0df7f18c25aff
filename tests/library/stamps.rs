//! Copying, moving, turning and pasting.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tilewright::edit::{Parts, Pasting};
use tilewright::grid::{Cell, CellSet, Grid, Lattice, Projection, Turn, Unwrapped, Wrap};
use tilewright::storage::Paint;
use tilewright::tools::Tool;
use tilewright::world::{AnyKinds, Code, IdSource, LayerId, List, PlaneId, Sort};

use crate::cases::{any_of, moves, places, projections, seeded};
use crate::studio::{Studio, as_json, block, grid};

const ORE: PlaneId = PlaneId::Material(Code(1));

/// Steps from a corner. A map of [`roomy`]'s size holds any of these without it meeting itself.
fn shapes() -> impl Strategy<Value = Vec<Lattice>> {
    prop::collection::btree_set((0_i64..7, 0_i64..7), 1..30)
        .prop_map(|steps| steps.into_iter().map(|(u, v)| Lattice::new(u, v)).collect())
}

fn roomy() -> impl Strategy<Value = Grid> {
    (projections(), any_of::<Wrap>(), 10_u32..14, 16_u32..20)
        .prop_map(|(projection, wrap, across, down)| grid(2 * across, 2 * down, projection, wrap))
}

/// The cells of a shape laid from a corner, if it fits there.
fn laid(shape: &[Lattice], corner: Lattice, grid: Grid) -> Option<Vec<Cell>> {
    shape.iter().map(|&step| grid.lattice_to_cell(corner + step)).collect()
}

fn turns(projection: Projection) -> [Vec<Turn>; 4] {
    let (clockwise, sides) =
        (projection.topology().clockwise(), projection.edge_directions().len());
    [
        vec![clockwise; sides],
        vec![clockwise.inverse(); sides],
        vec![Turn::left_to_right(projection); 2],
        vec![Turn::top_to_bottom(projection); 2],
    ]
}

proptest! {
    #![proptest_config(seeded(384))]

    #[test]
    fn copy_and_paste_keeps_any_shape_that_fits(
        shape in shapes(), from in roomy(), onto in roomy(), corner in places(24), at in places(24),
    ) {
        let cells = laid(&shape, from.projection.array_to_lattice(corner), from);
        prop_assume!(cells.is_some());
        let (cells, mut source, mut target) = (cells.unwrap(), Studio::new(from), Studio::new(onto));
        // Each cell has its own amount, so that any two which were swapped would show.
        source.change(|map| {
            cells.iter().zip(1..).for_each(|(&cell, amount)| map.paint(ORE, &[cell].into_iter().collect(), Paint::Set(amount)).unwrap());
        });
        let stamp = source.copy(&cells.into_iter().collect());
        target.paste(stamp, (at.x, at.y));

        let pasted = target.cells_where(|map, cell| map.plane(ORE).get(cell).unwrap() > 0);
        let amount = |cell| target.map().plane(ORE).get(cell).unwrap() as usize;
        if let Some(first) = pasted.cells().next() {
            let corner = onto.cell_to_lattice(first) - shape[amount(first) - 1];
            let fitting = shape.iter().zip(1..).filter_map(|(&step, amount)| Some((onto.lattice_to_cell(corner + step)?, amount)));
            prop_assert_eq!(fitting.clone().map(|(cell, _)| cell).collect::<CellSet>(), pasted.clone());
            prop_assert!(fitting.into_iter().all(|(cell, expected)| amount(cell) == expected));
        } else {
            prop_assert!(onto.wrap != Wrap::Both, "on a map with no edge, everything fits");
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_whole_turn_or_two_flips_of_a_stamp_are_the_identity(
        grid in roomy(), earlier in prop::collection::vec(moves(12), 1..8), at in places(24),
    ) {
        let mut source = Studio::new(grid);
        earlier.iter().for_each(|gesture| gesture.make(&mut source));
        let stamp = source.copy(&block(1..10, 2..9));
        let pasted = |stamp| {
            let mut target = Studio::new(grid);
            target.paste(stamp, (at.x, at.y));
            as_json(target.world())
        };
        for turns in turns(grid.projection) {
            let turned = turns.into_iter().fold(stamp.clone(), |stamp, turn| stamp.turned(turn));
            prop_assert!(pasted(turned) == pasted(stamp.clone()));
        }
    }

    #[test]
    fn a_whole_turn_or_two_flips_of_a_selection_put_it_back(projection in projections(), shape in shapes(), corner in places(24)) {
        let grid = grid(40, 60, projection, Wrap::Both);
        let cells = laid(&shape, projection.array_to_lattice(corner), grid).unwrap();
        for turns in turns(projection) {
            let mut studio = Studio::new(grid);
            studio.change(|map| {
                cells.iter().zip(1..).for_each(|(&cell, amount)| map.paint(ORE, &[cell].into_iter().collect(), Paint::Set(amount)).unwrap());
            });
            studio.select(cells.iter().copied().collect());
            let before = (as_json(studio.world()), studio.selection().clone());
            let parts = studio.all_but(&[LayerId::TERRAIN]);
            for turn in turns {
                studio.edit(|draft| draft.move_selected(Lattice::default(), turn, &parts)).unwrap();
            }
            prop_assert_eq!(studio.selection(), &before.1);
            prop_assert!(as_json(studio.world()) == before.0);
        }
    }
}

#[test]
fn a_stamp_turns_as_it_looks_on_screen() {
    for (projection, turn, expected) in [
        (Projection::Overhead, Turn::CLOCKWISE, (10, 12)),
        (Projection::Overhead, Turn::left_to_right(Projection::Overhead), (8, 10)),
        (Projection::Overhead, Turn::top_to_bottom(Projection::Overhead), (12, 10)),
        (Projection::Angled, Turn::left_to_right(Projection::Angled), (10, 12)),
    ] {
        let mut studio = Studio::new(grid(20, 20, projection, Wrap::None));
        studio.choose(Tool::Brush, "Archers").click((4, 2));
        studio.capture((0, 0), (4, 4));
        let stamp = studio.toolbox.settings.stamp.clone().unwrap();
        studio.paste(stamp.turned(turn), (10, 10));
        assert_eq!(
            studio.standing()[1],
            format!("Archers (Red) at {expected:?}"),
            "{projection} {turn:?}"
        );
    }
}

#[test]
fn only_the_chosen_parts_come_along_and_copies_get_new_ids() {
    let mut studio = Studio::plain();
    for name in ["Hills", "Ore", "Village", "Archers"] {
        studio.choose(Tool::Brush, name).sized(1).click((2, 2));
    }
    studio.toolbox.settings.parts =
        studio.all_but(&[LayerId::TERRAIN, LayerId::Entities(Sort::Structures)]);
    studio.paste(studio.copy(&block(2..3, 2..3)), (9, 9));
    assert_eq!((studio.cells_of("Hills").len(), studio.amount("Ore", 9, 9)), (1, 500));
    assert_eq!(studio.standing()[2..], ["Archers (Red) at (9, 9)"]);
    assert_eq!(BTreeSet::from_iter(studio.map().entities.iter().map(|entity| entity.id)).len(), 3);
}

#[test]
fn a_move_that_would_lose_a_structure_is_refused_whole() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Village").click((2, 2));
    studio.click((9, 2));
    studio.tool(Tool::Select).drag([(1, 1), (3, 3)]);
    let before = as_json(studio.world());
    studio.tool(Tool::Move).drag([(2, 2), (9, 2)]);
    assert!(as_json(studio.world()) == before);
    studio.drag([(2, 2), (2, 9)]);
    assert_eq!(
        (studio.selection(), studio.standing()[1].as_str()),
        (&block(1..4, 8..11), "Village (Red) at (2, 9)")
    );

    studio.drag([(9, 2), (12, 3)]);
    assert_eq!(
        studio.standing()[0],
        "Village (Red) at (12, 3)",
        "outside the selection, it alone is dragged"
    );
}

#[test]
fn between_worlds_kinds_are_matched_by_name_and_missing_ones_added() {
    let with_terrains = |names: &[&str]| {
        let mut studio = Studio::plain();
        for name in names {
            studio.edit(|draft| {
                let code = draft.add_kind(List::Terrains).unwrap();
                crate::unchecked::unchecked(draft, |world, _| {
                    world.catalog_mut().terrains.rename(code, name)
                })
                .unwrap();
            });
        }
        studio
    };
    let (mut source, mut target) =
        (with_terrains(&["Lava", "Ash", "Unused"]), with_terrains(&["Moss", "Peat", "LAVA"]));
    source.choose(Tool::Brush, "Lava").sized(1).click((0, 0));
    source.choose(Tool::Brush, "Ash").click((1, 0));
    let stamp = source.copy(&block(0..2, 0..1));
    let pasting = Pasting {
        partners: &[],
        parts: &Parts::ALL,
        within: &CellSet::default(),
        ids: Some(&mut IdSource::seeded(1)),
        owner: &|_, owner| owner,
    };
    let at = Projection::Overhead.array_to_lattice(Unwrapped { x: 6, y: 5 });
    target.edit(|draft| stamp.paste(draft, stamp.centred_on(at), pasting)).unwrap();

    assert_eq!(
        [target.cells_of("LAVA"), target.cells_of("Ash")],
        [block(5..6, 5..6), block(6..7, 5..6)]
    );
    assert!(target.world().catalog.terrains.by_name("Unused").is_none());
    target.history.undo();
    assert!(target.world().catalog.terrains.by_name("Ash").is_none());
}

#[test]
fn a_kind_that_is_renamed_between_copy_and_paste_stays_one_kind() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Forest").click((1, 1));
    let (stamp, forest) = (studio.copy(&block(1..2, 1..2)), crate::studio::terrain("Forest"));
    studio
        .edit(|draft| {
            crate::unchecked::unchecked(draft, |world, _| {
                world
                    .catalog_mut()
                    .list_mut(tilewright::world::List::Terrains)
                    .rename(forest, "Woods")
            })
        })
        .unwrap();
    studio.paste(stamp, (9, 9));
    assert!(studio.world().catalog.terrains.by_name("Forest").is_none());
    assert_eq!(studio.map().terrain(tilewright::grid::Cell::new(9, 9)), Ok(forest));
}
