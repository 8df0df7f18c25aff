//! The shapes and texts of objects, and the frame round the object that is inspected.

use eframe::egui::epaint::TextShape;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, TextFormat, vec2,
};

use super::labels::{TAG, Tag};
use super::overlays::INSPECTED;
use super::pane::Pane;
use crate::render::{Contour, TileLayerRenderer};
use crate::world::{self, Colour, EntityId, Sort, Text};

/// More shapes than this in one view would be a smear, and slow.
const MAX_SHAPES: usize = 1500;
const MAX_NAMES: usize = 60;
/// On a map with more objects than that, they are looked through only from this many points a cell.
const LEAST_CELL_WHEN_CROWDED: f32 = 16.0;
const PLAIN: Color32 = Color32::from_rgb(226, 232, 240);

fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn paint(
    painter: &Painter,
    pane: &Pane,
    tiles: &TileLayerRenderer,
    inspected: Option<EntityId>,
    with_names: bool,
) {
    if tiles.map.entities.count(Sort::Objects) > MAX_SHAPES as u64
        && pane.cell_size() < LEAST_CELL_WHEN_CROWDED
    {
        return;
    }
    let mut near = tiles.objects_near(&pane.viewport.visible_area());
    near.retain(|(instance, _)| Some(instance.entity.id) == inspected || instance.gid().is_none());
    near.truncate(MAX_SHAPES);
    let mut names = Vec::<Tag>::new();
    for shown in tiles.layers() {
        let (opacity, ink) = (shown.look.alpha() as f32, shown.layer.colour.map_or(PLAIN, colour));
        for &(instance, centre) in tiles.objects_of(&shown, &near) {
            let Contour { points, is_closed } = tiles.contour(instance, centre, &shown);
            let points = Vec::from_iter(points.into_iter().map(|at| pane.world_to_screen(at)));
            let (bounds, is_inspected) =
                (Rect::from_points(&points), Some(instance.entity.id) == inspected);
            if let world::Shape::Text(text) = instance.shape() {
                write(
                    painter,
                    text,
                    &points,
                    (tiles.tiling.scale()[0] as f32 * pane.zoom(), opacity),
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
            let name = instance.name();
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
fn write(painter: &Painter, text: &Text, corners: &[Pos2], (scale, opacity): (f32, f32)) {
    let (size, &[corner, right, _, bottom]) = ((text.size as f32 * scale).round(), corners) else {
        return;
    };
    if !(3.0..=256.0).contains(&size) {
        return;
    }
    let (across, down) = (right - corner, bottom - corner);
    let ink = colour(text.colour).gamma_multiply(opacity);
    let line = |is_on| if is_on { Stroke::new((size / 16.0).max(1.0), ink) } else { Stroke::NONE };
    let format = TextFormat {
        italics: text.italic,
        underline: line(text.underlined),
        strikethrough: line(text.struck_out),
        ..TextFormat::simple(FontId::proportional(size), ink)
    };
    let [before, above] = text.alignment().map(|share| share as f32);
    let mut job = LayoutJob::single_section(text.words.clone(), format);
    job.halign = [Align::Min, Align::Center, Align::Max][(2.0 * before) as usize];
    job.wrap.max_width = if text.wraps { across.length() } else { f32::INFINITY };
    let galley = painter.layout_job(job);
    let at =
        corner + across * before + down.normalized() * (down.length() - galley.size().y) * above;
    // The window has no bold font, so bold letters are drawn again a little to the side.
    for step in 0..if text.bold { 3_u8 } else { 1 } {
        let at = at + across.normalized() * f32::from(step) * size / 32.0;
        painter.add(TextShape::new(at, galley.clone(), ink).with_angle(across.angle()));
    }
}
