//! A small map that shows an auto-tile set in most of its shapes.

use super::{Ground, TileLevel, new_world};
use crate::grid::{CellShape, Grid, Size, Wrap};
use crate::storage::Plane;
use crate::world::{AutoTileTarget, AutoTileUsage, Matching, PlaneId, Tileset, Tiling, World};

const ISLAND: [&str; 9] = [
    "............",
    "..####...#..",
    ".#######....",
    ".##..#####..",
    ".##.###..#..",
    ".######..##.",
    "..##..#.....",
    "..#....#.##.",
    "............",
];
const PATHS: [&str; 9] = [
    "............",
    ".######..#..",
    ".#..#.#.....",
    ".#..#.#..#..",
    ".##########.",
    "....#....#..",
    ".#..#..###..",
    ".####..#....",
    "............",
];

/// One terrain of a tileset's set, on its background or on another of them. `terrain` is as labels have it, and
/// `shape` is for a set that does not say what it was drawn for. `None` if the set has no terrain.
pub fn test_island(tileset: &Tileset, set: usize, terrain: u8, shape: CellShape) -> Option<World> {
    let mut set = tileset.auto_tile_sets.get(set)?.clone();
    let usage = set.usage.unwrap_or(AutoTileUsage::new(shape));
    set.usage = Some(AutoTileUsage { target: AutoTileTarget::Terrain, ..usage });
    // So that two of one name stay apart.
    for (number, own) in (1..).zip(&mut set.terrains) {
        own.name = format!("{number}");
    }
    let count = set.terrains.len().min(u8::MAX.into()) as u8;
    let meets = |a: u8, b: u8| {
        let has = |label: &[u8; 8], own| set.matching.slots().any(|slot| label[slot] == own);
        a != b && set.labels.values().any(|label| has(label, a) && has(label, b))
    };
    let is_raised = |&own: &u8| (1..=count).contains(&own) && own != usage.background;
    let raised = [terrain, count, 1].into_iter().find(is_raised)?;
    let mut grounds = std::iter::once(usage.background).filter(|&own| own != 0).chain(1..=count);
    let ground = grounds.find(|&own| meets(own, raised)).unwrap_or(0);
    let rows = if set.matching == Matching::Edge { PATHS } else { ISLAND };

    let projection = usage.shape.projection();
    let size = Size::clamped(rows[0].len() as u32, rows.len() as u32);
    let level = TileLevel {
        cell: Tiling::for_auto_tiles(
            usage.shape,
            tileset.slicing.tile,
            set.matching == Matching::Corner,
        )
        .tile_size,
        tilesets: vec![Tileset { auto_tile_sets: vec![set], ..tileset.clone() }.into()],
        is_filled: false,
    };
    let grid = Grid { size, projection, wrap: Wrap::None };
    let mut world = new_world(Default::default(), grid, &Ground::Tiles(level)).ok()?;
    let [ground, raised] = [ground, raised].map(|number| {
        world.catalog.terrains.by_name(&number.to_string()).map_or(0, |kind| kind.code.0)
    });
    let plane = Plane::from_fn(size, world.map(0).chunk_edge(), |cell| {
        if rows[cell.y as usize].as_bytes()[cell.x as usize] == b'#' { raised } else { ground }
    });
    world.map_mut(0).set_plane(PlaneId::Terrain, plane.ok()?);
    Some(world)
}
