//! Rules that put tiles wherever a pattern of cells occurs.

use proptest::prelude::*;
use tilewright::auto_tile::RuleBook;
use tilewright::edit::rule_from_example;
use tilewright::grid::{Cell, CellSet, Grid, Lattice, Projection, Wrap};
use tilewright::storage::Blocking;
use tilewright::tools::Tool;
use tilewright::world::BarrierKind;
use tilewright::world::{
    Code, Condition, Gid, LayerId, Patches, PlaneId, RuleOffset, RuleValue, TileRef, TileRule,
};

use crate::auto_tiling::{coast, studio_with, tileset_with};
use crate::cases::{grids, places, seeded};
use crate::studio::{Studio, as_binary, as_json, block, grid, read};
use crate::tiled::{Files, tiles};

const PLANE: PlaneId = PlaneId::Tiles(Code(1));
const LAYER: LayerId = LayerId::Plane(PLANE);

fn studio(grid: Grid) -> Studio {
    studio_with(grid, tileset_with(vec![coast()]))
}

fn flat(side: u32) -> Studio {
    studio(grid(side, side, Projection::Overhead, Wrap::None))
}

fn tile(studio: &Studio, gid: u32) -> TileRef {
    TileRef::of(Gid(gid), studio.map().tiling.as_ref().unwrap()).unwrap()
}

fn terrain(at: [i8; 2], name: &str) -> Condition {
    Condition {
        at: RuleOffset(at),
        layer: "Terrain".into(),
        value: RuleValue::Named(name.into()),
        is_negated: false,
    }
}

fn rule(studio: &Studio, conditions: Vec<Condition>, gid: u32) -> TileRule {
    TileRule {
        conditions,
        tiles: vec![(RuleOffset::default(), tile(studio, gid))],
        ..TileRule::new(format!("Tile {gid}"), gid)
    }
}

fn set(studio: &mut Studio, rules: Vec<TileRule>) {
    studio.edit(|draft| draft.change_rules(LAYER, |own| *own = rules)).unwrap();
}

fn book(studio: &Studio) -> RuleBook<'_> {
    RuleBook::new(studio.map(), &studio.world().catalog, studio.map().grid())
}

fn cells_with(studio: &Studio, gid: u32) -> CellSet {
    let baked = book(studio).baked(LAYER).unwrap();
    studio.cells_where(|_, cell| baked.get(cell).unwrap() == gid)
}

fn cells(all: &[(u32, u32)]) -> CellSet {
    all.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_rule_holds_on_the_lattice_of_every_grid_and_across_every_seam(
        grid in grids(16), path in prop::collection::vec(places(12), 2..5), step in [-2_i8..=2, -2_i8..=2],
    ) {
        let mut studio = studio(grid);
        studio.choose(Tool::Brush, "Grass").sized(2).drag(path.iter().map(|at| (at.x, at.y)));
        let shadow = rule(&studio, vec![terrain([0, 0], "Water"), terrain(step, "Grass")], 100);
        set(&mut studio, vec![shadow]);
        let (grid, grass) = (studio.map().grid(), studio.cells_of("Grass"));
        let expected = studio.cells_where(|_, cell| {
            let other = grid.lattice_to_cell(grid.cell_to_lattice(cell) + Lattice::new(step[0].into(), step[1].into()));
            !grass.contains(cell) && other.is_some_and(|other| grass.contains(other))
        });
        prop_assert_eq!(cells_with(&studio, 100), expected);
    }
}

#[test]
fn chance_patches_and_period_thin_a_rule_out_and_a_stroke_changes_nothing_far_away() {
    let mut studio = flat(200);
    let everywhere = rule(&studio, vec![terrain([0, 0], "Water")], 100);
    set(&mut studio, vec![TileRule { chance: 10, ..everywhere.clone() }]);
    let before = cells_with(&studio, 100);
    assert!((3700..4300).contains(&before.len()), "{}", before.len());
    studio.choose(Tool::Rectangle, "Grass").drag([(0, 0), (9, 9)]);
    assert_eq!(cells_with(&studio, 100), before.difference(&block(0..10, 0..10)));

    set(
        &mut studio,
        vec![TileRule { patches: Some(Patches { size: 8, cover: 30 }), ..everywhere.clone() }],
    );
    let patches = cells_with(&studio, 100);
    assert!(
        (8000..16000).contains(&patches.len()) && patches.len() > 4 * patches.spans().len() as u64,
        "{}",
        patches.len()
    );

    set(&mut studio, vec![TileRule { period: [100, 150], phase: [20, 60], ..everywhere }]);
    assert_eq!(cells_with(&studio, 100), cells(&[(20, 60), (120, 60)]));
}

#[test]
fn a_rule_reads_earlier_results_but_never_its_own_and_what_is_painted_stays() {
    let mut studio = flat(9);
    studio.choose(Tool::Brush, "Grass").click((2, 2));
    let after = |gid, put| {
        let value = RuleValue::Tile(tile(&studio, gid));
        rule(
            &studio,
            vec![Condition {
                at: RuleOffset([-1, 0]),
                layer: "Tiles".into(),
                value,
                is_negated: false,
            }],
            put,
        )
    };
    let rules = vec![
        after(102, 103),
        rule(&studio, vec![terrain([0, 0], "Grass")], 101),
        after(101, 102),
        after(102, 102),
    ];
    set(&mut studio, rules);
    assert_eq!(
        [101, 102, 103].map(|gid| cells_with(&studio, gid)),
        [cells(&[(2, 2)]), cells(&[(3, 2), (4, 2)]), cells(&[])]
    );
    assert_eq!(
        book(&studio).drawn_by::<Blocking>(LAYER, Cell::new(2, 2)).unwrap().unwrap().name,
        "Tile 101"
    );
    assert_eq!(studio.problems().len(), 1);
    assert!(
        studio.problems()[0].contains("The rule “Tile 103” of the layer Tiles matches nowhere")
    );

    studio.edit(|draft| draft.paint(PLANE, &cells(&[(3, 2)]), 50)).unwrap();
    assert_eq!([50, 102].map(|gid| cells_with(&studio, gid)), [cells(&[(3, 2)]), cells(&[])]);
}

#[test]
fn a_mirrored_rule_mirrors_its_tiles_and_stamps_never_overlap() {
    let mut studio = flat(40);
    studio.choose(Tool::Brush, "Grass").click((4, 4));
    let beside = rule(&studio, vec![terrain([1, 0], "Grass")], 100);
    set(&mut studio, vec![TileRule { mirrors: [true, false], ..beside }]);
    assert_eq!(
        [100, 100 | 1 << 31].map(|gid| cells_with(&studio, gid)),
        [cells(&[(3, 4)]), cells(&[(5, 4)])]
    );

    let mut house = rule(&studio, vec![terrain([0, 0], "Water"), terrain([1, 0], "Water")], 100);
    house.tiles.push((RuleOffset([1, 0]), tile(&studio, 101)));
    set(&mut studio, vec![house]);
    let (left, right) = (cells_with(&studio, 100), cells_with(&studio, 101));
    assert!(left.len() > 300);
    // One cell on its own comes out as it does among all the others.
    let drawn = studio
        .cells_where(|_, cell| book(&studio).drawn_by::<Blocking>(LAYER, cell).unwrap().is_some());
    assert_eq!(drawn, left.union(&right));
    assert_eq!(CellSet::from_iter(left.cells().map(|cell| Cell::new(cell.x + 1, cell.y))), right);
}

#[test]
fn a_rule_from_an_example_is_kept_by_every_format_and_can_be_baked() {
    let mut studio = flat(6);
    studio.choose(Tool::Line, "Grass").drag([(1, 1), (3, 1)]);
    studio.edit(|draft| draft.paint(PLANE, &cells(&[(1, 2)]), 100)).unwrap();
    let made = rule_from_example(
        studio.map(),
        &studio.world().catalog,
        PLANE,
        &block(1..2, 1..3),
        TileRule::new("Foot".into(), 1),
    );
    set(&mut studio, vec![made.unwrap()]);
    let (foot, id) = (block(1..4, 2..3), studio.world().tilesets().iter().next().unwrap().id);
    studio.edit(|draft| draft.rename_auto_tile_terrain((id, 0, 1), "Cliff")).unwrap();
    studio.edit(|draft| draft.change_layer(LayerId::TERRAIN, |layer| layer.name = "Land".into()));
    assert_eq!(cells_with(&studio, 100), foot);
    for world in [read(as_json(studio.world())).unwrap(), read(as_binary(studio.world())).unwrap()]
    {
        assert_eq!(cells_with(&Studio::of(world), 100), foot);
    }
    let exported = Files::new().through(studio.world(), 0, "a.tmx");
    assert_eq!(cells_with(&Studio::of(exported), 100), foot);

    studio.edit(|draft| draft.bake_rules(LAYER)).unwrap();
    assert!(!studio.map().has_rules());
    assert_eq!(tiles(studio.world(), 1)[12..18], [0, 100, 100, 100, 0, 0]);
}

#[test]
fn a_shadow_falls_on_one_side_of_a_wall_however_the_wall_was_drawn() {
    let mut studio = flat(9);
    studio.fence(BarrierKind::Wall, (2, 2), (2, 3));
    studio.fence(BarrierKind::Wall, (5, 3), (5, 2));
    studio.fence(BarrierKind::Wall, (7, 7), (8, 7));
    studio.edit(|draft| draft.paint(PLANE, &cells(&[(2, 3)]), 100)).unwrap();
    let example = rule_from_example(
        studio.map(),
        &studio.world().catalog,
        PLANE,
        &cells(&[(2, 3)]),
        TileRule::new("Shadow".into(), 1),
    )
    .unwrap();
    set(&mut studio, vec![example.clone()]);
    assert_eq!(cells_with(&studio, 100), cells(&[(2, 3), (5, 3)]));
    set(&mut studio, vec![TileRule { mirrors: [false, true], ..example }]);
    assert_eq!(cells_with(&studio, 100 | 1 << 30), cells(&[(2, 2), (5, 2)]));
}

#[test]
fn a_rule_that_names_what_has_gone_is_listed() {
    let mut studio = flat(4);
    let rules = vec![rule(&studio, vec![terrain([0, 0], "Lava")], 100), rule(&studio, vec![], 101)];
    set(&mut studio, rules);
    assert!(
        matches!(&studio.problems()[..], [only] if only.contains("“Tile 100” of the layer Tiles names Lava, which is gone"))
    );
    let id = studio.world().tilesets().iter().next().unwrap().id;
    studio.edit(|draft| draft.remove_tileset(id)).unwrap();
    assert!(
        studio
            .problems()
            .concat()
            .contains("“Tile 101” of the layer Tiles names a tile, which is gone")
    );
}

#[test]
fn a_flat_export_has_what_the_rules_draw() {
    let (mut studio, files) = (flat(6), Files::new());
    let everywhere = rule(&studio, vec![], 100);
    set(&mut studio, vec![TileRule { chance: 50, ..everywhere }]);
    let exported = |studio: &Studio| {
        tilewright::format::flat::export(studio.world(), 0, &files.0.path().join("a.bin")).unwrap();
        std::fs::read(files.0.path().join("a.bin")).unwrap()
    };
    let with_rules = exported(&studio);
    studio.edit(|draft| draft.bake_rules(LAYER)).unwrap();
    assert_eq!(with_rules, exported(&studio));
    studio.edit(|draft| draft.paint(PLANE, &block(0..6, 0..6), 0)).unwrap();
    assert_ne!(with_rules, exported(&studio));
}

#[test]
fn a_rule_reads_heights_outright_or_beside_its_own() {
    let mut studio = flat(8);
    crate::height::raise(&mut studio, block(2..4, 2..4), 3);
    let height = |at, value| Condition { layer: "Height".into(), value, ..terrain(at, "") };
    let rules = vec![
        rule(&studio, vec![height([0, 0], RuleValue::AtLeast(3))], 1),
        rule(&studio, vec![height([0, -1], RuleValue::Named("Higher".into()))], 2),
    ];
    set(&mut studio, rules);
    assert_eq!([1, 2].map(|gid| cells_with(&studio, gid)), [block(2..4, 2..4), block(2..4, 4..5)]);
}
