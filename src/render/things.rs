//! Where barriers, links and things stand on their cells.

use super::diagram::HALF_BOX;
use super::uprights::{SHARED_SCALE, SHARED_SPOTS, Upright, stand};
use super::{DrawList, Scene, Stratum};
use crate::art::ArtView;
use crate::grid::Topology;
use crate::grid::{CELL_PIXELS, Unwrapped, WorldRect};
use crate::world::{BarrierKind, Entity, LayerId, Role, Sort};

/// What lies flat is drawn as if it were this much further back, so that all else covers it.
const FLAT_DEPTH: f32 = CELL_PIXELS as f32 * 0.45;
/// On a room map, things are a row of this many small pictures along the foot of the box.
const SHOWN_IN_A_ROOM: usize = 4;
const SCALE_IN_A_ROOM: f32 = 0.3125;
const PITCH_IN_A_ROOM: f32 = 11.0;

/// `entities` has those of one cell together.
pub(super) fn add<'a>(
    scene: &Scene<'a>,
    entities: &[(&Entity, Unwrapped)],
    list: &DrawList,
    standing: &mut Vec<Upright<'a>>,
) {
    let counts = &scene.map.entities;
    if [Sort::Barriers, Sort::Links, Sort::Things].iter().all(|&sort| counts.count(sort) == 0) {
        return;
    }
    let has_tiled_walls = scene.grid.projection.hexagon().is_none()
        && scene.auto_tiler().is_some_and(|tiler| tiler.draws(LayerId::Entities(Sort::Barriers)));
    let is_ours = |entity: &&Entity| {
        !has_tiled_walls || entity.barrier().is_none_or(|own| own.kind != BarrierKind::Wall)
    };
    let role = |entity: &Entity| entity.thing(&scene.art.catalog).map(|kind| kind.role);
    let is_small = |entity: &Entity| {
        matches!(role(entity), Some(Role::Item | Role::Character | Role::Landmark))
    };
    for place in entities.chunk_by(|a, b| a.1 == b.1) {
        let (centre, here) = (list.local(scene.grid.projection.array_to_world(place[0].1)), || {
            place.iter().map(|(entity, _)| *entity)
        });
        standing.extend(
            here().filter(is_ours).filter_map(|entity| barrier(scene, entity, centre, list)),
        );
        for entity in here().filter(|entity| {
            matches!(entity.sort(), Sort::Links | Sort::Things) && !is_small(entity)
        }) {
            let depth =
                centre[1] - if role(entity) == Some(Role::Object) { 0.0 } else { FLAT_DEPTH };
            standing.extend(stand(scene, entity, centre).map(|alone| Upright { depth, ..alone }));
        }
        let is_shared = here().filter(|entity| is_small(entity)).nth(1).is_some();
        for (entity, spot) in here().filter(|entity| is_small(entity)).zip(SHARED_SPOTS) {
            let shared =
                |alone| Upright { foot: list.stepped(centre, spot), scale: SHARED_SCALE, ..alone };
            standing.extend(
                stand(scene, entity, centre)
                    .map(|alone| if is_shared { shared(alone) } else { alone }),
            );
        }
    }
}

/// The side of a square that is most like an edge of a hexagon, and the skew that lays its barrier along that.
fn along_a_hexagon(scene: &Scene, edge: usize, list: &DrawList) -> (u32, [[f32; 2]; 2]) {
    let (projection, side) = (scene.grid.projection, CELL_PIXELS as f32);
    let [from, to] =
        projection.topology().edge_ends(edge).map(|corner| projection.corner_steps()[corner]);
    let along =
        scene.view.turn.on(projection).step([0, 1].map(|axis| (to[axis] - from[axis]) as f32));
    let [x, y] = list.stepped([0.0; 2], along).map(|length| length / side);
    // Edges run clockwise, so the top one runs to the right. The thickness and the height stay as they are.
    match x.abs() > 0.4 * y.abs() {
        true => (if x > 0.0 { 0 } else { 2 }, [[x.abs(), y * x.signum()], [0.0, 1.0]]),
        false => (if y > 0.0 { 1 } else { 3 }, [[1.0, 0.0], [x * y.signum(), y.abs()]]),
    }
}

/// One that the projection leaves with no edge is not drawn.
fn barrier<'a>(
    scene: &Scene<'a>,
    entity: &Entity,
    centre: [f32; 2],
    list: &DrawList,
) -> Option<Upright<'a>> {
    let barrier = entity.barrier()?;
    let side = barrier
        .side(entity.position.cell, scene.map.grid().in_projection(scene.grid.projection))?;
    let projection = scene.grid.projection;
    let (view, variant, skew) = match projection.topology() {
        Topology::Square => (
            ArtView::of(projection),
            (side as u32 + u32::from(scene.view.turn.quarters())) % 4,
            None,
        ),
        Topology::Hexagonal => {
            let (variant, skew) = along_a_hexagon(scene, side, list);
            (ArtView::Square, variant, Some(skew))
        }
    };
    let piece = scene.art.fitting(barrier.kind.into(), view, variant)?;
    let step = scene.grid.projection.topology().step_across(side);
    let foot = list.stepped(centre, [step.u as f32 / 2.0, step.v as f32 / 2.0]);
    let layer = LayerId::of(entity);
    Some(Upright {
        tint: scene.opacity(layer),
        shift: scene.shift(layer),
        entity: Some(entity.id),
        skew,
        ..Upright::new(piece, foot)
    })
}

/// All the sprites of a room map.
pub(super) fn in_rooms(scene: &Scene, area: &WorldRect) -> DrawList {
    let mut list = DrawList::new(area.min, scene.grid.projection);
    list.stratum = Stratum::Entities;
    let mut entities = scene.entities_near(area);
    entities.retain(|(entity, _)| entity.room().is_none());
    for place in entities.chunk_by(|a, b| a.1 == b.1) {
        let ([x, y], shown) = (
            list.local(scene.grid.projection.array_to_world(place[0].1)),
            place.len().min(SHOWN_IN_A_ROOM),
        );
        for (index, (entity, _)) in place.iter().take(shown).enumerate() {
            let foot = [
                x + (index as f32 - (shown - 1) as f32 / 2.0) * PITCH_IN_A_ROOM,
                y + HALF_BOX[1] as f32,
            ];
            if let Some(item) = stand(scene, entity, foot) {
                list.push_piece(item.piece, foot, SCALE_IN_A_ROOM, item.tint, item.owner);
            }
        }
    }
    list
}
