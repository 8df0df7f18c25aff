//! The shapes and texts of objects, and the frames round those that are chosen.

use eframe::egui::epaint::TextShape;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, TextFormat, vec2,
};
use rustc_hash::FxHashSet;

use super::CanvasContents;
use super::labels::{TAG, Tag};
use super::overlays::INSPECTED;
use super::pane::Pane;
use crate::gui::widgets;
use crate::render::{Contour, TileLayerRenderer};
use crate::world::{self, Colour, Sort, Text};

/// More shapes than this in one view would be a smear, and slow.
const MAX_SHAPES: usize = 1500;
const MAX_NAMES: usize = 60;
/// On a map with more objects than that, they are looked through only from this many points a cell.
const LEAST_CELL_WHEN_CROWDED: f32 = 16.0;
const PLAIN: Color32 = Color32::from_rgb(226, 232, 240);

fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn paint(painter: &Painter, pane: &Pane, tiles: &TileLayerRenderer, subject: &CanvasContents) {
    let (toolbox, with_names) = (subject.toolbox, subject.guides.names);
    let count = tiles.map.entities.count(Sort::Objects);
    if count == 0 || count > MAX_SHAPES as u64 && pane.cell_size() < LEAST_CELL_WHEN_CROWDED {
        return;
    }
    let chosen = FxHashSet::from_iter(&toolbox.marks.objects);
    let hovered =
        FxHashSet::from_iter(toolbox.ghost().into_iter().flat_map(|(ghost, _)| &ghost.objects));
    let mut near = tiles.objects_near(&pane.visible_area());
    let mut sources = Vec::from_iter(near.iter().map(|(instance, _)| instance.entity));
    if tiles.map.entities.total() > count && pane.cell_size() >= LEAST_CELL_WHEN_CROWDED {
        let view = pane.visible_cells();
        sources.extend(
            tiles
                .grid
                .copies(&view)
                .flat_map(|(seen, _)| tiles.map.entities.within(seen))
                .filter(|own| own.object().is_none()),
        );
    }
    near.retain(|(instance, _)| {
        instance.gid().is_none()
            || chosen.contains(&instance.entity.id)
            || hovered.contains(&instance.entity.id)
    });
    near.truncate(MAX_SHAPES);
    let mut names = Vec::<Tag>::new();
    for shown in tiles.layers() {
        let opacity = shown.look.alpha() as f32;
        for &(instance, centre) in tiles.objects_of(&shown, &near) {
            let Contour { points, is_closed } = tiles.contour(instance, centre, &shown);
            let foot = tiles.foot_of(instance, centre, &shown);
            let to_screen = |at| {
                foot.map_or_else(
                    || pane.world_to_screen(at),
                    |foot| pane.upright_to_screen(foot, at),
                )
            };
            let points = Vec::from_iter(points.into_iter().map(to_screen));
            let (bounds, id) = (Rect::from_points(&points), instance.entity.id);
            if !bounds.expand(8.0).intersects(pane.rect) {
                continue;
            }
            let ink = subject
                .types
                .class(instance.class())
                .map(|class| class.colour)
                .or(shown.layer.colour)
                .map_or(PLAIN, colour);
            let highlight = if chosen.contains(&id) {
                Some(INSPECTED)
            } else {
                hovered.contains(&id).then_some(Color32::WHITE)
            };
            if matches!(
                instance.shape(),
                world::Shape::Rectangle | world::Shape::Ellipse | world::Shape::Capsule
            ) && points.len() > 2
            {
                painter.add(Shape::convex_polygon(
                    points.clone(),
                    ink.gamma_multiply(0.16 * opacity),
                    Stroke::NONE,
                ));
            }
            if let world::Shape::Text(text) = instance.shape() {
                write(
                    painter,
                    text,
                    &points,
                    (tiles.tiling.scale()[0] as f32 * pane.zoom(), opacity),
                );
                if highlight.is_none() {
                    continue;
                }
            }
            let top = if is_closed {
                bounds.center_top()
            } else {
                points.iter().copied().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default()
            };
            widgets::outline(
                painter,
                points,
                is_closed,
                highlight.map_or(Stroke::new(1.5, ink.gamma_multiply(opacity)), |own| {
                    Stroke::new(2.0, own)
                }),
            );
            let name = instance.name();
            if with_names
                && !name.is_empty()
                && names.len() < MAX_NAMES
                && pane.cell_size() >= 8.0
                && pane.rect.contains(top)
            {
                let tag =
                    Tag::new(painter, top - vec2(0.0, 6.0), Align2::CENTER_BOTTOM, name.into());
                names.extend(
                    names.iter().all(|other| !other.rect.intersects(tag.rect)).then_some(tag),
                );
            }
        }
    }
    super::object_marks::arrows(painter, pane, tiles, sources.into_iter());
    names.into_iter().for_each(|tag| tag.paint(painter, TAG));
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
