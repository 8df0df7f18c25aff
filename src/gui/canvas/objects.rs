//! Tiled's shapes and texts, and the frame round the object that is inspected.

use eframe::egui::epaint::TextShape;
use eframe::egui::text::LayoutJob;
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::furniture::{TAG, Tag};
use super::overlays::INSPECTED;
use super::pane::Pane;
use crate::render::{Contour, Mosaic};
use crate::world::{Element, EntityId, Figure, LayerSort, Sort, tiled_colour};

/// More shapes than this in one view would be a smear, and slow.
const MAX_SHAPES: usize = 1500;
const MAX_NAMES: usize = 60;
/// On a map with more objects than that, they are looked through only from this many points a cell.
const LEAST_CELL_WHEN_CROWDED: f32 = 16.0;
const PLAIN: Color32 = Color32::from_rgb(226, 232, 240);

fn colour(text: Option<&str>) -> Option<Color32> {
    text.and_then(tiled_colour)
        .map(|[red, green, blue, alpha]| Color32::from_rgba_unmultiplied(red, green, blue, alpha))
}

pub fn paint(
    painter: &Painter,
    pane: &Pane,
    mosaic: &Mosaic,
    inspected: Option<EntityId>,
    with_names: bool,
) {
    if mosaic.map.entities.count(Sort::Objects) > MAX_SHAPES as u64
        && pane.cell_size() < LEAST_CELL_WHEN_CROWDED
    {
        return;
    }
    let mut near = mosaic.objects_near(&pane.viewport.visible_area());
    near.retain(|(entity, instance, _)| {
        Some(entity.id) == inspected || !matches!(instance.figure(), Figure::Tile(_))
    });
    near.truncate(MAX_SHAPES);
    let mut names = Vec::<Tag>::new();
    for placed in mosaic.layers().filter(|placed| placed.layer.sort == LayerSort::Objects) {
        let (opacity, ink) =
            (placed.tint[3] as f32, colour(placed.layer.element.get("color")).unwrap_or(PLAIN));
        for &(entity, instance, centre) in mosaic.objects_of(&placed, &near) {
            let Contour { points, is_closed } = mosaic.contour(instance, centre, &placed);
            let points = Vec::from_iter(points.into_iter().map(|at| pane.world_to_screen(at)));
            let (bounds, is_inspected) = (Rect::from_points(&points), Some(entity.id) == inspected);
            if let Figure::Text(text) = instance.figure() {
                write(
                    painter,
                    text,
                    &points,
                    (mosaic.tiling.scale()[0] as f32 * pane.zoom(), opacity),
                );
                if !is_inspected {
                    continue;
                }
            }
            outline(
                painter,
                points,
                is_closed,
                if is_inspected {
                    Stroke::new(2.0, INSPECTED)
                } else {
                    Stroke::new(1.25, ink.gamma_multiply(opacity))
                },
            );
            let name = if entity.name.is_empty() {
                instance.get("name").unwrap_or_default()
            } else {
                &entity.name
            };
            if with_names
                && !name.is_empty()
                && names.len() < MAX_NAMES
                && pane.cell_size() >= 8.0
                && pane.rect.contains(bounds.center_top())
            {
                let tag = Tag::new(
                    painter,
                    bounds.center_top() - vec2(0.0, 6.0),
                    Align2::CENTER_BOTTOM,
                    name.into(),
                );
                names.extend(
                    names.iter().all(|other| !other.rect.intersects(tag.rect)).then_some(tag),
                );
            }
        }
    }
    names.into_iter().for_each(|tag| tag.paint(painter, TAG));
}

fn outline(painter: &Painter, points: Vec<Pos2>, is_closed: bool, stroke: Stroke) {
    for stroke in
        [Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(stroke.color.a() / 2)), stroke]
    {
        painter.add(match points[..] {
            [point] => Shape::circle_stroke(point, 4.0, stroke),
            _ if is_closed => Shape::closed_line(points.clone(), stroke),
            _ => Shape::line(points.clone(), stroke),
        });
    }
}

/// `corners` are those of its box, and `scale` is in points for one of the map's pixels.
fn write(painter: &Painter, text: &Element, corners: &[Pos2], (scale, opacity): (f32, f32)) {
    let (size, &[corner, right, _, bottom]) =
        ((text.number("pixelsize").unwrap_or(16.0_f32) * scale).round(), corners)
    else {
        return;
    };
    if !(3.0..=256.0).contains(&size) {
        return;
    }
    let (across, down, ink) = (
        right - corner,
        bottom - corner,
        colour(text.get("color")).unwrap_or(Color32::BLACK).gamma_multiply(opacity),
    );
    let width = if text.flag("wrap") == Some(true) { across.length() } else { f32::INFINITY };
    let galley = painter.layout_job(LayoutJob::simple(
        text.text.clone(),
        FontId::proportional(size),
        ink,
        width,
    ));
    let share = |name| match text.get(name) {
        Some("center") => 0.5,
        Some("right" | "bottom") => 1.0,
        _ => 0.0,
    };
    let slack = (vec2(across.length(), down.length()) - galley.size())
        * Vec2::new(share("halign"), share("valign"));
    let at = corner + across.normalized() * slack.x + down.normalized() * slack.y;
    painter.add(TextShape::new(at, galley, ink).with_angle(across.angle()));
}
