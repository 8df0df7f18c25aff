//! The ground: a tile wherever four cells meet, with blends and shores where they differ.

use super::cell_window::Cells;
use super::{DrawList, Part, Scene, Stratum};
use crate::art::ArtView;
use crate::art::{Corner, Corners, GroundCut, Outline, Rgba, SpriteId, TerrainArt, Variant};
use crate::auto_tile::MEETING;
use crate::grid::LatticePoint;
use crate::world::PlaneId;

/// Where three terrains meet, two cross, or the ground ends, the cells are in their first state. Such places
/// are rare, and all their variants would make an export several times as large.
fn states_of_the_ground(cells: &Cells) -> Vec<bool> {
    let (window, mut states) = (&cells.window, cells.states().to_vec());
    for row in window.inner_rows() {
        let offsets = window.offsets(row, MEETING);
        for column in window.inner_columns() {
            let meeting = offsets[column % 2]
                .map(|offset| (row * window.width() + column).wrapping_add_signed(offset));
            let [a, b, c, d] = meeting.map(|index| cells.terrain[index]);
            let others = u8::from(b != a)
                + u8::from(c != a && c != b)
                + u8::from(d != a && d != b && d != c);
            if others >= 2 || others == 1 && (a == d && b == c || [a, b, c, d].contains(&0)) {
                for index in meeting {
                    states[index] = false;
                }
            } else if others == 1 && (a == d || b == c) {
                // The border bends round one cell, and the one opposite that hardly shows in it.
                let opposite = if a == d {
                    if a == b { 1 } else { 2 }
                } else if a == b {
                    0
                } else {
                    3
                };
                states[meeting[opposite]] = false;
            }
        }
    }
    states
}

pub(super) fn push(scene: &Scene, cells: &Cells, extent: [f32; 2], list: &mut DrawList) {
    let (window, view) = (&cells.window, ArtView::of(scene.grid.projection));
    let (tint, states) = (scene.tint(PlaneId::Terrain), states_of_the_ground(cells));
    let tiler = scene.auto_tiler();
    // A tile lies between a cell's centre and those of the cells behind it.
    let behind = scene.grid.projection.lattice_to_world(LatticePoint { u: 1.0, v: 1.0 });
    let margin = behind.x.max(behind.y).max(scene.grid.projection.half_step()[0]) as f32;
    list.stratum = Stratum::Ground;
    for row in window.inner_rows().filter(|_| tint != Rgba::CLEAR) {
        let offsets = window.offsets(row, MEETING);
        for (column, centre) in window.visible_in_row(row, list, extent, margin) {
            let index = row * window.width() + column;
            let meeting = offsets[column % 2].map(|offset| index.wrapping_add_signed(offset));
            let mut codes = meeting.map(|index| cells.terrain[index]);
            // Under the designer's tiles our ground goes on as it is beside them, with no shore.
            if let Some(tiler) = &tiler {
                let ours = |corner: usize| {
                    (0..4)
                        .map(|flip| codes[corner ^ flip])
                        .find(|&code| code != 0 && !tiler.draws_terrain(code))
                };
                if ours(0).is_none() {
                    continue;
                }
                codes = [0, 1, 2, 3]
                    .map(|corner| if codes[corner] == 0 { 0 } else { ours(corner).unwrap_or(0) });
            }
            let variant =
                Variant((0..4).map(|corner| u8::from(states[meeting[corner]]) << corner).sum());
            let meeting_point = list.stepped(centre, [-0.5; 2]);
            if codes != [codes[0]; 4] {
                push_blended(
                    scene,
                    codes.map(|code| scene.art.terrain(code)),
                    meeting_point,
                    variant,
                    tint,
                    list,
                );
            } else if let Some(terrain) = scene.art.terrain(codes[0]) {
                list.push_tile(
                    terrain.ground(view, variant),
                    Part::Whole,
                    meeting_point,
                    terrain.tint.tinted(tint),
                );
            }
        }
    }
}

/// What the terrain at a corner is to the overlay of `terrain`.
fn corner_of(terrain: &TerrainArt, there: &TerrainArt) -> Corner {
    match there.rank.cmp(&terrain.rank) {
        std::cmp::Ordering::Equal => Corner::Own,
        std::cmp::Ordering::Greater => Corner::Over,
        std::cmp::Ordering::Less if there.water && !terrain.water => Corner::Sea,
        std::cmp::Ordering::Less => Corner::Under,
    }
}

/// Lays one terrain's plain ground on the cell at one corner of a tile.
pub(super) fn push_share(
    terrain: &TerrainArt,
    view: ArtView,
    (centre, corner): ([f32; 2], u8),
    variant: Variant,
    tint: Rgba,
    list: &mut DrawList,
) {
    let (sprite, part) = match list.hexagon {
        Some(mask) => {
            let cut = GroundCut::Hexagons(mask, Corners(1 << corner));
            (terrain.blend(view, Outline::new([Corner::Own; 4]), variant, cut), Part::Whole)
        }
        None => (terrain.ground(view, variant), Part::Quarter(corner)),
    };
    list.push_tile(sprite, part, centre, terrain.tint.tinted(tint));
}

/// A corner with no terrain is left clear, so the map ends exactly at its cells' edges.
fn push_blended(
    scene: &Scene,
    corners: [Option<&TerrainArt>; 4],
    centre: [f32; 2],
    variant: Variant,
    tint: Rgba,
    list: &mut DrawList,
) {
    let view = ArtView::of(scene.grid.projection);
    // To its neighbours, a built floor is like the edge of the map.
    for (corner, terrain) in (0..).zip(corners) {
        if let Some(terrain) = terrain.filter(|terrain| terrain.crisp) {
            push_share(terrain, view, (centre, corner), variant, tint, list);
        }
    }
    let corners = corners.map(|terrain| terrain.filter(|terrain| !terrain.crisp));
    let kept = Corners((0..4).map(|corner| u8::from(corners[corner].is_some()) << corner).sum());
    let cut = list.hexagon.map_or(GroundCut::Squares, |mask| GroundCut::Hexagons(mask, kept));
    // A hexagon's share is no quarter, so it is cut out of the sprite.
    let (is_masked, whole) =
        (list.hexagon.is_some() && kept.0 != 0b1111, list.hexagon.is_some() || kept.0 == 0b1111);
    let mut push = |sprite, own: Rgba| {
        let tint = own.tinted(tint);
        if whole {
            list.push_tile(sprite, Part::Whole, centre, tint);
        } else {
            for corner in (0..4).filter(|&corner| corners[usize::from(corner)].is_some()) {
                list.push_tile(sprite, Part::Quarter(corner), centre, tint);
            }
        }
    };
    // An empty corner continues the one beside it, so that coasts run straight to the edge.
    let filled = [0, 1, 2, 3].map(|corner| (0..4).find_map(|flip| corners[corner ^ flip]));
    let [Some(a), Some(b), Some(c), Some(d)] = filled else { return };
    let filled = [a, b, c, d];
    let mut layers = filled;
    layers.sort_unstable_by_key(|terrain| terrain.rank);

    let lowest = match is_masked {
        true => layers[0].blend(view, Outline::new([Corner::Own; 4]), variant, cut),
        false => layers[0].ground(view, variant),
    };
    push(lowest, layers[0].tint);
    for [below, terrain] in
        layers.array_windows().filter(|[below, terrain]| below.rank != terrain.rank)
    {
        if below.water && !terrain.water {
            let land =
                Corners((0..4).map(|corner| u8::from(!filled[corner].water) << corner).sum());
            push(SpriteId::Shore { land, variant, cut }, Rgba::WHITE);
        }
        let outline = Outline::new(filled.map(|there| corner_of(terrain, there)));
        push(terrain.blend(view, outline, variant, cut), terrain.tint);
    }
}
