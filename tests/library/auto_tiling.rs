//! Terrain, routes and walls that are drawn from auto-tile sets.

use std::collections::BTreeMap;
use strum::VariantArray;

use proptest::prelude::*;
use proptest::sample::select;
use tilewright::art::{ArtSet, TileArt, auto_tile_template};
use tilewright::auto_tile::{AutoTiler, MEETING, Pass, SheetLayout, WHOLE, missing_shapes};
use tilewright::format;
use tilewright::generate::{Ground, TileLevel, new_world};
use tilewright::grid::{
    Cell, CellSet, CellShape, Grid, HexTop, Lattice, Projection, Unwrapped, UnwrappedRect, Wrap,
};
use tilewright::render::{Scene, picture, picture_area};
use tilewright::storage::Blocking;
use tilewright::tools::{PaletteTab, Tool};
use tilewright::world::{
    AnimationFrame, ArtSource, AutoTileSet, AutoTileTarget, AutoTileUsage, BarrierKind, Gid, Image,
    LayerId, List, Matching, PlaneId, Rgb, RimLabel, Slicing, Sort, Tileset, World,
};

use crate::cases::{grids_of, hexagonal_projections, places, seeded};
use crate::studio::{Studio, as_binary, as_json, block, grid, read};
use crate::tiled::Files;

/// With every shape of a layout twice over, for each pair of terrains. 0 is nothing.
pub fn complete_set(layout: SheetLayout, names: &[&str], pairs: &[[u8; 2]]) -> AutoTileSet {
    let matching = layout.matching();
    let background = if matching == Matching::Corner { 0 } else { pairs[0][0] };
    let usage = Some(AutoTileUsage { background, ..AutoTileUsage::new(CellShape::Square) });
    let mut set = AutoTileSet { name: "Set".into(), matching, usage, ..AutoTileSet::default() };
    for name in names {
        set.add_terrain(name, Rgb([9; 3]));
    }
    let mut tiles = 0..;
    for pair in pairs.iter().chain(pairs) {
        for (shape, tile) in layout.template().1.into_iter().flatten().zip(&mut tiles) {
            for slot in matching.slots() {
                set.label(tile, [slot], pair[usize::from(shape[slot])]);
            }
        }
        if matching != Matching::Corner {
            set.set_lone(tiles.next().unwrap(), pair[1]);
        }
    }
    set
}

pub fn tileset_with(sets: Vec<AutoTileSet>) -> Tileset {
    let sheet = Some(Image::new(ArtSource::from_path("land.png"), [512, 512]));
    Tileset {
        name: "Land".into(),
        sheet,
        slicing: Slicing::plain([32, 32]),
        auto_tile_sets: sets,
        ..Tileset::default()
    }
}

pub fn studio_with(grid: Grid, tileset: Tileset) -> Studio {
    let [width, height] = tileset.slicing.tile;
    let cell = match grid.projection.cell_shape() {
        CellShape::Square => [width, width],
        CellShape::Diamond => [width, width / 2],
        CellShape::Hexagon(_) if tileset.auto_tile_sets[0].matching == Matching::Hexagon => {
            [width, height]
        }
        CellShape::Hexagon(HexTop::Pointy) => [2 * width / 3, 4 * height / 3],
        CellShape::Hexagon(HexTop::Flat) => [4 * width / 3, 2 * height / 3],
    };
    let level = Ground::Tiles(TileLevel { tilesets: vec![tileset.into()], cell, is_filled: true });
    let mut world =
        new_world(Default::default(), Grid { wrap: Wrap::None, ..grid }, &level).unwrap();
    world.map_mut(0).wrap = grid.wrap;
    let mut studio = Studio::of(world);
    studio.sized(1).follow_the_map();
    studio
}

fn flat(set: AutoTileSet) -> Studio {
    studio_with(grid(12, 12, Projection::Overhead, Wrap::None), tileset_with(vec![set]))
}

pub fn coast() -> AutoTileSet {
    complete_set(SheetLayout::Corners, &["Water", "Grass"], &[[1, 2]])
}

fn passes(studio: &Studio, layer: LayerId) -> Vec<Pass> {
    let (map, size) = (studio.map(), studio.map().size());
    let tiler =
        AutoTiler::new(&studio.world().catalog, &map.tiling.as_ref().unwrap().tilesets).unwrap();
    let cells =
        UnwrappedRect { x: -2..i64::from(size.width()) + 2, y: -2..i64::from(size.height()) + 2 };
    tiler.passes::<Blocking>(map, map.grid(), layer, &cells).unwrap()
}

pub fn label_of(studio: &Studio, gid: Gid) -> RimLabel {
    let set = &studio.map().tiling.as_ref().unwrap().tilesets[0].tileset.auto_tile_sets[0];
    let background = set.usage.map_or(0, |usage| usage.background);
    let lone = std::array::from_fn(|slot| if set.matching.uses(slot) { background } else { 0 });
    set.labels.get(&(gid.number() - 1)).copied().unwrap_or(lone)
}

/// By their `u` and `v`.
fn labels(studio: &Studio, pass: &Pass) -> BTreeMap<(i64, i64), RimLabel> {
    let placed =
        pass.tiles.iter().map(|tile| (studio.map().projection.array_to_lattice(tile.at), tile.gid));
    placed.map(|(at, gid)| ((at.u, at.v), label_of(studio, gid))).collect()
}

/// The first place where a tile's side differs from that of the tile beside it.
pub fn open_seam(labels: &BTreeMap<(i64, i64), RimLabel>) -> Option<(i64, i64)> {
    labels.iter().find_map(|(&(u, v), own)| {
        let right =
            labels.get(&(u + 1, v)).is_some_and(|far| own[1..4] != [far[7], far[6], far[5]]);
        let below =
            labels.get(&(u, v + 1)).is_some_and(|far| own[3..6] != [far[1], far[0], far[7]]);
        (right || below).then_some((u, v))
    })
}

fn paint(studio: &mut Studio, name: &str, cells: &CellSet) {
    let code = studio.world().catalog.terrains.by_name(name).unwrap().code;
    studio.edit(|draft| draft.paint(PlaneId::Terrain, cells, code.0)).unwrap();
}

fn layouts() -> impl Strategy<Value = SheetLayout> {
    select(&[SheetLayout::Corners, SheetLayout::Edges, SheetLayout::Blob])
}

fn strokes() -> impl Strategy<Value = Vec<(bool, u32, Vec<Unwrapped>)>> {
    prop::collection::vec((any::<bool>(), 1_u32..4, prop::collection::vec(places(12), 1..4)), 1..7)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_seam_agrees_and_equal_terrain_gives_equal_tiles(grid in grids_of(select(&Projection::FOUR_SIDED), 14), layout in layouts(), strokes in strokes()) {
        let tileset = tileset_with(vec![complete_set(layout, &["Water", "Grass"], &[[1, 2]])]);
        let (mut painted, mut copied) = (studio_with(grid, tileset.clone()), studio_with(grid, tileset));
        for (is_water, size, path) in strokes {
            let name = if is_water && size < 3 { "Water" } else { "Grass" };
            painted.choose(Tool::Brush, name).sized(size).drag(path.iter().map(|at| (at.x, at.y)));
        }
        let [pass] = &passes(&painted, LayerId::TERRAIN)[..] else { panic!("one set is one pass") };
        prop_assert_eq!(&pass.gaps, &[]);
        let (grid, mut labels) = (painted.map().grid(), labels(&painted, pass));
        for cell in grid.size.rect().cells() {
            let (at, own) = (grid.cell_to_lattice(cell), painted.map().terrain(cell).unwrap().0 as u8);
            if pass.is_on_corners {
                for (step, slot) in MEETING.into_iter().zip([7, 1, 5, 3]) {
                    prop_assert_eq!(labels[&(at.u - step.u, at.v - step.v)][slot], own);
                }
            } else {
                let beside = grid.lattice_to_cell(at + Lattice::new(1, 0));
                let shown = beside.map_or(own, |beside| own.min(painted.map().terrain(beside).unwrap().0 as u8));
                prop_assert_eq!(labels[&(at.u, at.v)][2], shown);
            }
        }
        // What a label says of a place off the map is not drawn.
        for (&(u, v), label) in &mut labels {
            let is_off = |step: Lattice| grid.lattice_to_cell(Lattice::new(u, v) + step).is_none();
            for (step, slot) in MEETING.into_iter().zip([7, 1, 5, 3]) {
                let meeting = MEETING.map(|own| own + step + Lattice::new(1, 1));
                let is_at_the_edge = if pass.is_on_corners { is_off(step) } else { grid.projection == Projection::Layered && meeting.into_iter().any(is_off) };
                label[slot] *= u8::from(!is_at_the_edge);
            }
        }
        prop_assert_eq!(open_seam(&labels), None);

        for cell in Vec::from_iter(painted.cells_of("Grass").cells()).into_iter().rev() {
            paint(&mut copied, "Grass", &CellSet::from_iter([cell]));
        }
        prop_assert_eq!(&passes(&copied, LayerId::TERRAIN)[0].tiles, &pass.tiles);
        // Each copy of a cell across a seam has the same tile.
        let mut by_cell = BTreeMap::new();
        for (cell, tile) in pass.tiles.iter().filter_map(|tile| Some((grid.cell(tile.at)?, tile))) {
            prop_assert_eq!(*by_cell.entry((cell.x, cell.y)).or_insert(tile.gid), tile.gid);
        }
    }

    #[test]
    fn each_edge_and_corner_of_a_hexagon_shows_the_terrain_there(
        grid in grids_of(hexagonal_projections(), 14), is_of_triangles: bool, strokes in strokes(),
    ) {
        let layout = if is_of_triangles { SheetLayout::Triangles } else { SheetLayout::HexEdges };
        let mut set = complete_set(if is_of_triangles { SheetLayout::Corners } else { layout }, &["Water", "Grass"], &[[1, 2]]);
        if is_of_triangles {
            set.labels = (0..).zip(layout.template().1.into_iter().flatten()).collect();
        }
        set.usage.as_mut().unwrap().shape = grid.projection.cell_shape();
        let mut studio = studio_with(grid, tileset_with(vec![set]));
        for (is_water, size, path) in strokes {
            let name = if is_water && size < 3 { "Water" } else { "Grass" };
            studio.choose(Tool::Brush, name).sized(size).drag(path.iter().map(|at| (at.x, at.y)));
        }
        let (grid, passes) = (studio.map().grid(), passes(&studio, LayerId::TERRAIN));
        prop_assert_eq!(passes.len(), 1);
        let terrain = |at| grid.lattice_to_cell(at).map(|cell| studio.map().terrain(cell).unwrap().0 as u8);
        for pass in &passes {
            prop_assert_eq!(&pass.gaps, &[]);
            let labels = labels(&studio, pass);
            for at in grid.size.rect().cells().map(|cell| grid.cell_to_lattice(cell)) {
                let own = terrain(at).unwrap();
                if is_of_triangles {
                    let shown = MEETING.into_iter().zip([7, 1, 5, 3]).flat_map(|(step, slot)| {
                        let there = grid.projection.lattice_to_array(at - step);
                        let (tiles, studio) = (pass.tiles.iter().filter(move |tile| tile.at == there), &studio);
                        tiles.map(move |tile| label_of(studio, tile.gid)[slot])
                    });
                    prop_assert_eq!(Vec::from_iter(shown.filter(|&shown| shown != 0)), [own; 6]);
                } else {
                    for (&step, slot) in grid.projection.topology().steps().iter().zip(Matching::Hexagon.slots()) {
                        let Some(beside) = terrain(at + step) else { continue };
                        prop_assert_eq!(labels[&(at.u, at.v)][slot], own.min(beside));
                    }
                }
            }
        }
    }
}

#[test]
fn a_stroke_changes_only_the_tiles_that_touch_it_and_variants_go_by_weight() {
    let mut studio = flat(coast());
    let before = passes(&studio, LayerId::TERRAIN).remove(0).tiles;
    studio.choose(Tool::Brush, "Grass").click((5, 5));
    let after = passes(&studio, LayerId::TERRAIN).remove(0).tiles;
    let changed = before.iter().zip(&after).filter(|(a, b)| a != b).map(|(a, _)| (a.at.x, a.at.y));
    assert_eq!(Vec::from_iter(changed), [(5, 5), (6, 5), (5, 6), (6, 6)]);

    let count = |studio: &Studio, gid| {
        passes(studio, LayerId::TERRAIN)[0].tiles.iter().filter(|own| own.gid == gid).count()
    };
    assert!((60..110).contains(&count(&studio, Gid(13))));
    studio.edit(|draft| draft.change_tiles(&[Gid(13)], |_, tile| tile.weight = Some(0.1))).unwrap();
    assert!((5..30).contains(&count(&studio, Gid(13))));
}

#[test]
fn the_later_frames_of_an_animation_are_no_variants() {
    let mut studio = flat(coast());
    let frames = [12, 28].map(|tile| AnimationFrame { tile, milliseconds: 100 });
    studio
        .edit(|draft| draft.change_tiles(&[Gid(13)], |_, tile| tile.animation = frames.into()))
        .unwrap();
    assert!(passes(&studio, LayerId::TERRAIN)[0].tiles.iter().all(|own| own.gid == Gid(13)));
}

#[test]
fn a_pair_with_no_art_is_drawn_through_a_terrain_that_joins_both_and_is_listed() {
    let mut studio =
        flat(complete_set(SheetLayout::Corners, &["Water", "Sand", "Grass"], &[[1, 2], [2, 3]]));
    paint(&mut studio, "Grass", &block(3..9, 3..9));
    let labels = labels(&studio, &passes(&studio, LayerId::TERRAIN)[0]);
    assert_eq!(Vec::from_iter((2..7).map(|u| labels[&(u, 6)][3])), [1, 2, 3, 3, 3]);
    assert_eq!(open_seam(&labels), None);
    assert_eq!(studio.cells_of("Sand").len(), 0);
    assert!(
        studio
            .problems()
            .concat()
            .contains("No tile joins Water and Grass, so Sand is drawn between them")
    );
}

#[test]
fn sets_with_clear_edges_stack_so_that_three_terrains_meet() {
    let mut studio = flat(complete_set(
        SheetLayout::Corners,
        &["Dirt", "Sand", "Grass"],
        &[[0, 1], [0, 2], [0, 3]],
    ));
    paint(&mut studio, "Sand", &block(6..12, 0..6));
    paint(&mut studio, "Grass", &block(6..12, 6..12));
    let meeting =
        passes(&studio, LayerId::TERRAIN).into_iter().map(|pass| labels(&studio, &pass)[&(6, 6)]);
    assert_eq!(
        Vec::from_iter(meeting),
        [[0, 1, 0, 1, 0, 1, 0, 1], [0, 2, 0, 2, 0, 0, 0, 0], [0, 0, 0, 3, 0, 0, 0, 0]]
    );
    assert_eq!(studio.problems(), [""; 0]);
}

#[test]
fn a_missing_shape_is_listed_and_leaves_no_hole_unless_a_turned_tile_has_it() {
    let mut set = coast();
    set.labels.retain(|_, label| *label != [0, 1, 0, 2, 0, 1, 0, 1]);
    let mut studio = flat(set);
    let missing = |studio: &Studio| {
        let tileset = studio.world().tilesets().iter().next().unwrap();
        missing_shapes(tileset, &tileset.auto_tile_sets[0], CellShape::Square)
    };
    assert_eq!(missing(&studio), [([0, 1, 0, 2, 0, 1, 0, 1], 2)]);
    studio.choose(Tool::Brush, "Grass").click((5, 5));
    let pieces = |studio: &Studio| {
        Vec::from_iter(
            passes(studio, LayerId::TERRAIN)
                .remove(0)
                .tiles
                .into_iter()
                .filter(|own| (own.at.x, own.at.y) == (5, 5)),
        )
    };
    assert_eq!(pieces(&studio).iter().map(|own| own.quarters).sum::<u8>(), WHOLE);
    assert!(studio.problems().concat().contains("A shape of Grass has no tile"));

    let id = studio.world().tilesets().iter().next().unwrap().id;
    studio
        .edit(|draft| draft.change_tileset(id, |own| own.transformations.flips_across = true))
        .unwrap();
    assert_eq!((missing(&studio), studio.problems()), (vec![], vec![]));
    assert_eq!(
        Vec::from_iter(pieces(&studio).iter().map(|own| (own.quarters, own.gid.flips()))),
        [(WHOLE, [false, true, false])]
    );
}

#[test]
fn a_pinned_tile_takes_the_place_of_the_automatic_one() {
    let mut studio = flat(coast());
    let mut ids = studio.toolbox.ids();
    let layer = studio.edit(|draft| draft.pin_layer(LayerId::TERRAIN, true, &mut ids)).unwrap();
    studio.toolbox.settings.activate(layer);
    studio.toolbox.settings.choose_tiles(vec![Gid(7)], 1);
    studio.click((4, 4));
    let drawn = labels(&studio, &passes(&studio, LayerId::TERRAIN)[0]);
    assert!(!drawn.contains_key(&(4, 4)) && drawn.contains_key(&(5, 4)));
    assert_eq!(studio.map().layers.find(layer).unwrap().offset, [-16.0, -16.0]);
}

#[test]
fn routes_and_walls_take_their_look_from_a_set_of_edges() {
    let with_target = |target| {
        let mut set = complete_set(SheetLayout::Edges, &["Railway"], &[[0, 1]]);
        set.usage.as_mut().unwrap().target = target;
        flat(set)
    };
    let mut studio = with_target(AutoTileTarget::Routes);
    studio.choose(Tool::Brush, "Railway").drag([(2, 2), (4, 2), (4, 4)]);
    let code = studio.world().catalog.routes.by_name("Railway").unwrap().code;
    let track = labels(&studio, &passes(&studio, LayerId::Plane(PlaneId::Route(code)))[0]);
    assert_eq!(
        (track.len(), track[&(3, 2)], track[&(4, 2)]),
        (5, [0, 0, 1, 0, 0, 0, 1, 0], [0, 0, 0, 0, 1, 0, 1, 0])
    );

    let mut studio = with_target(AutoTileTarget::Walls);
    studio.fence(BarrierKind::Wall, (3, 3), (3, 2));
    studio.fence(BarrierKind::Wall, (3, 3), (4, 3));
    let fence = labels(&studio, &passes(&studio, LayerId::Entities(Sort::Barriers))[0]);
    assert_eq!(
        Vec::from_iter(fence),
        [
            ((3, 3), [0, 0, 1, 0, 0, 0, 0, 0]),
            ((4, 3), [0, 0, 0, 0, 1, 0, 1, 0]),
            ((4, 4), [1, 0, 0, 0, 0, 0, 0, 0])
        ]
    );
}

#[test]
fn a_renamed_terrain_keeps_its_tiles_and_both_formats_keep_the_set() {
    let mut studio = flat(coast());
    paint(&mut studio, "Grass", &block(3..9, 3..9));
    let (before, id) = (
        passes(&studio, LayerId::TERRAIN).remove(0).tiles,
        studio.world().tilesets().iter().next().unwrap().id,
    );
    studio.edit(|draft| draft.rename_auto_tile_terrain((id, 0, 1), "Meadow")).unwrap();
    assert_eq!(
        Vec::from_iter(
            studio.world().catalog.list(List::Terrains).names().into_iter().map(|(_, name)| name)
        ),
        ["Water", "Meadow"]
    );
    let text = as_json(studio.world());
    for world in [read(text.clone()).unwrap(), read(as_binary(studio.world())).unwrap()] {
        assert_eq!(as_json(&world), text);
        assert_eq!(passes(&Studio::of(world), LayerId::TERRAIN)[0].tiles, before);
    }
}

pub fn drawn(world: &World) -> image::RgbaImage {
    let (art, tiles) = (ArtSet::shared(&world.catalog), TileArt::of(world.map(0)));
    picture(&Scene { tiles: tiles.as_ref(), ..Scene::new(world.map(0), &art) }, 2000).unwrap()
}

/// With a template for its sheet, and an island.
fn island(files: &Files, layout: SheetLayout, projection: Projection) -> Studio {
    let path = files.0.path().join("land.png");
    auto_tile_template(layout, projection.cell_shape(), 64).save(&path).unwrap();
    let mut studio = studio_with(
        grid(10, 10, projection, Wrap::None),
        format::open_tileset(&path).unwrap().tileset,
    );
    studio.choose(Tool::Brush, "Grass").sized(3).drag([(3, 3), (6, 5), (9, 9)]);
    studio
}

#[test]
fn nothing_of_our_art_is_drawn_on_the_designers_and_no_cell_is_left_bare() {
    for &projection in Projection::VARIANTS {
        for &layout in match projection.hexagon() {
            Some(_) => &[SheetLayout::Triangles][..],
            None => &[SheetLayout::Corners, SheetLayout::Blob, SheetLayout::Block],
        } {
            let files = Files::new();
            let studio = island(&files, layout, projection);
            let picture = drawn(studio.world());
            let area = picture_area(studio.map(), projection, 0);
            let scale = f64::from(picture.width()) / area.width();
            for cell in studio.map().size().rect().cells() {
                let centre = projection.array_to_world(cell.into());
                let [red, green, blue, alpha] = picture
                    .get_pixel(
                        ((centre.x - area.min.x) * scale) as u32,
                        ((centre.y - area.min.y) * scale) as u32,
                    )
                    .0;
                let wanted = if studio.cells_of("Grass").contains(cell) {
                    [146, 194, 108]
                } else {
                    [82, 136, 186]
                };
                let is_right =
                    [red, green, blue].into_iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 5);
                assert!(
                    is_right && alpha == 255,
                    "{projection} {layout} {cell}: {red} {green} {blue} {alpha}"
                );
            }
        }
    }
}

#[test]
fn an_export_has_the_designers_own_tiles_and_a_wang_set_and_comes_back_as_terrain() {
    for projection in Projection::FOUR_SIDED {
        let files = Files::new();
        let studio = island(&files, SheetLayout::Corners, projection);
        let text = files.export(studio.world(), 0, "a.tmx");
        let theirs = tiled::Loader::new().load_tmx_map(files.0.path().join("a.tmx")).unwrap();
        let layer = theirs.layers().find(|layer| layer.name == "Corner tiles").expect(&text);
        let tile = layer.as_tile_layer().unwrap().get_tile(5, 5).unwrap();
        assert!(tile.get_tileset().image.as_ref().unwrap().source.ends_with("land.png"));
        assert_eq!(tile.get_tileset().wang_sets[0].wang_tiles.len(), 16);

        let back = Studio::of(files.through(studio.world(), 0, "b.tmx"));
        assert_eq!(back.cells_of("Grass"), studio.cells_of("Grass"));
        assert_eq!(back.map().layers.iter().count(), studio.map().layers.iter().count());
        assert!(drawn(back.world()) == drawn(studio.world()), "{projection}");
    }
}

#[test]
fn a_set_that_is_added_to_a_strategy_map_draws_its_terrain_of_the_same_name() {
    let mut studio = Studio::plain();
    let (before, mut ids) = (studio.world().catalog.terrains.len(), studio.toolbox.ids());
    let tileset =
        tileset_with(vec![complete_set(SheetLayout::Corners, &["Lava", "grass"], &[[1, 2]])]);
    studio.edit(|draft| draft.add_tileset(&tileset, [32; 2], &mut ids)).unwrap();
    assert_eq!(studio.world().catalog.terrains.len(), before + 1);
    assert_eq!(studio.map().tile_layers().count(), 0);
    assert!(
        studio.toolbox.settings.take_up_what_is_drawn_by(&tileset, &studio.history.world().catalog)
    );
    assert_eq!(studio.toolbox.settings.tab, PaletteTab::Terrain);
    paint(&mut studio, "Lava", &CellSet::from_iter([Cell::new(4, 4)]));
    assert_eq!(
        labels(&studio, &passes(&studio, LayerId::TERRAIN)[0])[&(4, 4)],
        [0, 2, 0, 1, 0, 2, 0, 2]
    );
}
