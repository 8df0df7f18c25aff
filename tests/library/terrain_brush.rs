//! Painting a Wang set's terrains on an ordinary tile layer.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use tilewright::auto_tile::SheetLayout;
use tilewright::grid::{Grid, Lattice, Projection, Wrap};
use tilewright::tools::{BrushTerrain, PaletteTab, Tool};
use tilewright::world::{AutoTileSet, Gid, RimLabel};

use crate::auto_tiling::{complete_set, label_of, open_seam, studio_with, tileset_with};
use crate::cases::{grids, places, seeded};
use crate::studio::{Studio, grid};

/// Filled with the set's first terrain.
fn studio(grid: Grid, set: AutoTileSet) -> Studio {
    let mut studio = studio_with(grid, tileset_with(vec![AutoTileSet { usage: None, ..set }]));
    take_up(&mut studio, Tool::Fill, 1).click((0, 0));
    studio
}

fn take_up(studio: &mut Studio, tool: Tool, terrain: u8) -> &mut Studio {
    let tileset = studio.world().tilesets().iter().next().unwrap().id;
    studio.toolbox.settings.choose_brush_terrain(BrushTerrain { tileset, set: 0, terrain });
    studio.work_on(PaletteTab::Tiles, tool)
}

/// By their `u` and `v`, with the copies just across a seam.
fn labels(studio: &Studio) -> BTreeMap<(i64, i64), RimLabel> {
    let (map, grid) = (studio.map(), studio.map().grid());
    let plane = map.plane(map.tile_planes().next().unwrap());
    let near = grid.size.rect().cells().flat_map(|cell| {
        [(0, 0), (1, 0), (0, 1)].map(|(u, v)| grid.cell_to_lattice(cell) + Lattice::new(u, v))
    });
    near.filter_map(|at| {
        Some(((at.u, at.v), label_of(studio, Gid(plane.get(grid.lattice_to_cell(at)?).unwrap()))))
    })
    .collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_tool_leaves_every_seam_of_a_complete_set_closed(
        grid in grids(14).prop_filter("a tile would be its own neighbour", |grid| grid.size.width().min(grid.size.height()) > 3),
        layout in select(&[SheetLayout::Corners, SheetLayout::Edges]),
        strokes in prop::collection::vec((select(&[Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Ellipse, Tool::Fill]), 1_u8..3, 1_u32..4, [places(10), places(10)]), 1..5),
    ) {
        let mut studio = studio(grid, complete_set(layout, &["Water", "Grass"], &[[1, 2]]));
        for (tool, terrain, size, path) in strokes {
            take_up(&mut studio, tool, terrain).sized(size).drag(path.map(|at| (at.x, at.y)));
            prop_assert_eq!(open_seam(&labels(&studio)), None);
        }
        prop_assert!(studio.world().catalog.terrains.is_empty());
    }
}

#[test]
fn the_smallest_brush_paints_one_corner_and_brings_in_the_terrain_between() {
    let set = complete_set(SheetLayout::Corners, &["Water", "Sand", "Grass"], &[[1, 2], [2, 3]]);
    let mut studio = studio(grid(12, 12, Projection::Overhead, Wrap::None), set);
    studio.within = [0.9; 2];
    take_up(&mut studio, Tool::Brush, 3).click((5, 5));
    let labels = labels(&studio);
    assert_eq!(Vec::from_iter((2..9).map(|u| labels[&(u, 5)][3])), [1, 1, 2, 3, 2, 1, 1]);
    assert_eq!(open_seam(&labels), None);
}

#[test]
fn a_drag_lays_a_path_from_a_set_of_edges_and_a_blob_stays_whole() {
    let flat = grid(12, 12, Projection::Overhead, Wrap::None);
    let mut paths = studio(flat, complete_set(SheetLayout::Edges, &["Grass", "Road"], &[[1, 2]]));
    take_up(&mut paths, Tool::Brush, 2).drag([(2, 2), (5, 2), (5, 5)]);
    assert_eq!(
        [labels(&paths)[&(3, 2)], labels(&paths)[&(5, 2)]],
        [[1, 0, 2, 0, 1, 0, 2, 0], [1, 0, 1, 0, 2, 0, 2, 0]]
    );

    let mut blobs = studio(flat, complete_set(SheetLayout::Blob, &["Water", "Grass"], &[[1, 2]]));
    take_up(&mut blobs, Tool::Rectangle, 2).drag([(3, 3), (6, 6)]);
    take_up(&mut blobs, Tool::Brush, 2).drag([(6, 5), (10, 5)]);
    assert_eq!((labels(&blobs)[&(4, 4)], open_seam(&labels(&blobs))), ([2; 8], None));
}

#[test]
fn a_fill_takes_in_all_the_variants_of_a_terrain() {
    let set = complete_set(SheetLayout::Corners, &["Water", "Grass"], &[[1, 2]]);
    let mut studio = studio(grid(12, 12, Projection::Overhead, Wrap::None), set);
    take_up(&mut studio, Tool::Fill, 2).click((5, 5));
    assert!(labels(&studio).values().all(|label| *label == [0, 2, 0, 2, 0, 2, 0, 2]));
}
