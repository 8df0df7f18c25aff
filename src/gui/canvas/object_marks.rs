//! What the tools leave over objects: handles, a path that is being drawn, a box, and arrows for references.

use eframe::egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2};
use rustc_hash::FxHashMap;

use super::overlays::INSPECTED;
use super::pane::Pane;
use crate::grid::WorldPos;
use crate::gui::widgets;
use crate::render::{Handle, TileLayerRenderer};
use crate::tools::{Tool, Toolbox};
use crate::world::{Entity, LayerId, Sort};

const MAX_ARROWS: usize = 300;
const ARROW: Color32 = Color32::from_rgb(140, 220, 255);

pub fn paint(painter: &Painter, pane: &Pane, tiles: &TileLayerRenderer, toolbox: &Toolbox) {
    let ghost = toolbox.ghost().map(|(ghost, _)| ghost);
    let on_the_layer = pane.on_the_layer();
    let points = toolbox.marks.path.iter().copied().chain(ghost.and_then(|ghost| ghost.point));
    let points = Vec::from_iter(points.map(|at| on_the_layer.world_to_screen(tiles.world_at(at))));
    if points.len() > 1 {
        widgets::outline(painter, points.clone(), false, Stroke::new(1.5, Color32::WHITE));
    }
    for at in points {
        painter.circle(at, 3.5, Color32::WHITE, (1.0, Color32::BLACK));
    }
    if let Some((_, ends)) = ghost
        .and_then(|ghost| ghost.band)
        .filter(|(projection, _)| *projection == pane.projection())
    {
        let band = Rect::from_two_pos(pane.world_to_screen(ends[0]), pane.world_to_screen(ends[1]));
        painter.rect(band, 0.0, ARROW.gamma_multiply(0.12), (1.0, ARROW), StrokeKind::Inside);
    }
    if let (&[id], Some(picker), Tool::Move) =
        (&toolbox.marks.objects[..], &toolbox.picker, toolbox.settings.tool())
        && let Some(frame) = tiles.frame_of(id, pane.middle())
    {
        for (handle, at) in frame.handles(picker.reach).into_iter().rev() {
            let (at, edge) = (pane.world_to_screen(at), Stroke::new(1.0, Color32::BLACK));
            match handle {
                Handle::Resize(_) => painter.rect(
                    Rect::from_center_size(at, Vec2::splat(7.0)),
                    1.0,
                    Color32::WHITE,
                    edge,
                    StrokeKind::Outside,
                ),
                Handle::Point(_) => painter.circle(at, 4.5, INSPECTED, edge),
                Handle::NewPoint(_) => painter.circle(at, 2.5, Color32::WHITE, edge),
                Handle::Rotate => {
                    let side = pane.world_to_screen(frame.world(frame.side([0, -1])));
                    painter.line_segment([side, at], (1.0, Color32::from_white_alpha(140)));
                    painter.circle(at, 4.5, ARROW, edge)
                }
            };
        }
    }
}

/// From each of `sources` to every object that it refers to.
pub fn arrows<'a>(
    painter: &Painter,
    pane: &Pane,
    tiles: &TileLayerRenderer,
    sources: impl Iterator<Item = &'a Entity>,
) {
    let references = sources.flat_map(|entity| {
        entity
            .properties
            .values()
            .flat_map(|value| value.references())
            .map(move |number| (entity, number))
    });
    let references = Vec::from_iter(
        references
            .filter(|(entity, _)| !tiles.map.layer(LayerId::of(entity)).hidden)
            .take(MAX_ARROWS),
    );
    if references.is_empty() {
        return;
    }
    let mut targets = FxHashMap::from_iter(references.iter().map(|&(_, number)| (number, None)));
    for entity in tiles.map.entities.all(Sort::Objects) {
        if let Some(target) =
            entity.object().and_then(|object| targets.get_mut(&object.data.number))
        {
            *target = Some(entity);
        }
    }
    let middle = pane.middle();
    let place_of = |entity: &Entity| -> WorldPos {
        match tiles.frame_of(entity.id, middle) {
            // The middle of a path may be nowhere near its line.
            Some(frame) if matches!(frame.instance.shape(), crate::world::Shape::Polyline(_)) => {
                frame.world(kurbo::Point::ZERO)
            }
            // A tall tile has its figure at its foot.
            Some(frame) if frame.instance.gid().is_some() => {
                let lift = frame.extent.height().min(tiles.tiling.tile_size[1].into()) / 2.0;
                frame.world((frame.extent.center().x, frame.extent.y1 - lift))
            }
            Some(frame) => frame.world(frame.extent.center()),
            None => pane
                .projection()
                .array_to_world(tiles.grid.nearest_copy(entity.position.cell.into(), middle)),
        }
    };
    for (source, target) in
        references.iter().filter_map(|(source, number)| Some((source, targets[number]?)))
    {
        let [from, to]: [Pos2; 2] =
            [source, &target].map(|entity| pane.world_to_screen(place_of(entity)));
        let along = (to - from).normalized();
        let tip = to - along * 5.0;
        let stroke = Stroke::new(1.5, ARROW);
        widgets::outline(painter, vec![from, tip], false, stroke);
        widgets::outline(
            painter,
            vec![
                tip - along * 9.0 + along.rot90() * 5.0,
                tip,
                tip - along * 9.0 - along.rot90() * 5.0,
            ],
            false,
            stroke,
        );
    }
}
