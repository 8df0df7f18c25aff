//! What is written over the map: tags, the compass, the heat map's legend, and refusals.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2,
};

use super::pane::Pane;
use crate::grid::{Direction, Unwrapped};
use crate::gui::sprites;
use crate::ram::grouped;
use crate::render::HeatMap;
use crate::world::Catalog;

/// The same in both themes, as it lies on the map.
pub const TAG: Color32 = sprites::premultiplied(crate::art::Rgba::TAG);
const COMPLAINT: Color32 = Color32::from_rgb(176, 36, 30);

const PADDING: Vec2 = vec2(6.0, 2.0);

pub struct Tag {
    pub rect: Rect,
    text: std::sync::Arc<eframe::egui::Galley>,
}

impl Tag {
    pub fn new(painter: &Painter, at: Pos2, anchor: Align2, text: String) -> Self {
        let job = LayoutJob {
            halign: Align::Center,
            ..LayoutJob::simple(text, FontId::proportional(12.5), Color32::WHITE, 420.0)
        };
        let text = painter.layout_job(job);
        Self { rect: anchor.anchor_size(at, text.size() + 2.0 * PADDING), text }
    }

    pub fn paint(self, painter: &Painter, fill: Color32) {
        painter.rect_filled(self.rect, 5.0, fill);
        painter.galley(self.rect.center_top() + vec2(0.0, PADDING.y), self.text, Color32::WHITE);
    }
}

pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: String, fill: Color32) {
    Tag::new(painter, at, anchor, text).paint(painter, fill);
}

/// A red tag near `at`, moved as needed to stay whole.
pub fn complaint(painter: &Painter, at: Pos2, text: &str) {
    let mut tag = Tag::new(painter, at, Align2::CENTER_TOP, text.into());
    let room = painter.clip_rect().shrink(4.0);
    let corner = tag.rect.min.min(room.max - tag.rect.size()).max(room.min);
    tag.rect = Rect::from_min_size(corner, tag.rect.size());
    tag.paint(painter, COMPLAINT);
}

pub fn pane_title(painter: &Painter, pane: &Pane, own: bool) {
    let title =
        format!("{}{}", pane.projection().full_name(), if own { " (the map's own)" } else { "" });
    tag(painter, pane.rect.min + Vec2::splat(8.0), Align2::LEFT_TOP, title, TAG);
}

pub fn compass(painter: &Painter, pane: &Pane) {
    let (projection, centre) = (pane.projection(), pane.rect.right_top() + vec2(-34.0, 34.0));
    let [from, to] =
        [Unwrapped::default(), projection.neighbour(Unwrapped::default(), Direction::N)]
            .map(|at| pane.turn().world(projection, projection.array_to_world(at)));
    let north = vec2((to.x - from.x) as f32, (to.y - from.y) as f32).normalized();
    painter.circle(centre, 25.0, TAG, Stroke::new(1.0, Color32::from_white_alpha(50)));
    let pivot = centre - north * 5.0;
    for (tip, colour) in
        [(north, Color32::from_rgb(240, 88, 76)), (-north, Color32::from_gray(215))]
    {
        let corners =
            vec![pivot + tip * 13.0, pivot - tip.rot90() * 4.5, pivot + tip.rot90() * 4.5];
        painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }
    painter.text(
        centre + north * 16.0,
        Align2::CENTER_CENTER,
        "N",
        FontId::proportional(11.5),
        Color32::WHITE,
    );
}

pub fn heat_legend(painter: &Painter, heat: HeatMap, catalog: &Catalog) {
    const STEPS: u8 = 16;
    let card = Align2::LEFT_BOTTOM
        .anchor_size(painter.clip_rect().left_bottom() + vec2(12.0, -12.0), vec2(220.0, 66.0));
    painter.rect_filled(card, 8.0, TAG);
    let bar = Rect::from_min_size(card.min + vec2(12.0, 29.0), vec2(card.width() - 24.0, 11.0));
    let title = format!("{} in each cell", catalog.materials.name_of(heat.material));
    painter.text(
        card.min + vec2(12.0, 8.0),
        Align2::LEFT_TOP,
        title,
        FontId::proportional(13.0),
        Color32::WHITE,
    );

    let mut ramp = Mesh::default();
    for step in 0..=STEPS {
        let share = f32::from(step) / f32::from(STEPS);
        for y in [bar.top(), bar.bottom()] {
            ramp.colored_vertex(
                pos2(bar.left() + bar.width() * share, y),
                sprites::colour(HeatMap::colour_at(share)),
            );
        }
    }
    (0..2 * u32::from(STEPS)).for_each(|first| ramp.add_triangle(first, first + 1, first + 2));
    painter.add(ramp);
    for (anchor, amount) in
        [(Align2::LEFT_TOP, 1), (Align2::CENTER_TOP, heat.top / 2), (Align2::RIGHT_TOP, heat.top)]
    {
        let at = pos2(anchor.pos_in_rect(&bar).x, bar.bottom() + 4.0);
        painter.text(
            at,
            anchor,
            grouped(amount),
            FontId::proportional(11.5),
            Color32::from_gray(215),
        );
    }
}
