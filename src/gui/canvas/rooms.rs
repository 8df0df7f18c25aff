//! A room map's diagram on screen.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align, Context, FontId, Painter, Rect, Shape, Stroke, StrokeKind, vec2};

use super::pane::Pane;
use crate::gui::background::Derived;
use crate::gui::session::Version;
use crate::gui::{Session, sprites};
use crate::render::{Diagram, HALF_BOX, LABEL_SIZE, LINE_WIDTH, RoomBox, Scene, far_exits};
use crate::world::{Bearing, EntityId, Map, Sort};

/// With cells smaller than this many points, a room map is drawn from cached textures.
pub const LEAST_DETAILED_CELL: f32 = 56.0;
/// Further out than this, rounded corners would not show, and cost more than all else.
const LEAST_ROUNDED_ZOOM: f32 = 1.25;
const LEAST_LABEL_POINTS: f32 = 9.0;
/// More far exits than this in one view would be a grey smear, and slow.
const MAX_FAR_EXITS: usize = 400;
/// The far exits of up to this many rooms are found in every frame, so that they show during a drag.
const MAX_ROOMS_AT_ONCE: u64 = 500;

#[derive(Default)]
pub struct FarExits {
    of_a_large_map: Derived<Version, Vec<(EntityId, Bearing)>>,
    of_a_small_map: Vec<(EntityId, Bearing)>,
}

impl FarExits {
    /// `shown` is the session's map with the gesture so far.
    pub fn follow(
        &mut self,
        context: &Context,
        session: &Session,
        shown: &Map,
    ) -> &[(EntityId, Bearing)] {
        if shown.entities.count(Sort::Rooms) <= MAX_ROOMS_AT_ONCE {
            self.of_a_small_map = far_exits(shown);
            return &self.of_a_small_map;
        }
        let found = self.of_a_large_map.follow_gently(context, session.version(), |_| {
            let map = session.map().clone();
            move || far_exits(&map)
        });
        found.map_or(&[], Vec::as_slice)
    }
}

/// The far exits and, if `in_detail`, all else.
pub fn paint(
    painter: &Painter,
    pane: &Pane,
    scene: &Scene,
    far: &[(EntityId, Bearing)],
    in_detail: bool,
) {
    let (area, zoom) = (pane.viewport.visible_area(), pane.zoom());
    let mut diagram = if in_detail { Diagram::of(scene, &area, true) } else { Diagram::default() };
    diagram.add_far(scene, far, &area, MAX_FAR_EXITS);
    let width = (LINE_WIDTH as f32 * zoom).max(0.5);
    painter.extend(diagram.lines.iter().map(|(ends, colour)| {
        Shape::line_segment(
            ends.map(|end| pane.world_to_screen(end)),
            Stroke::new(width, sprites::colour(*colour)),
        )
    }));
    for room in &diagram.boxes {
        let rect = Rect::from_min_max(
            pane.world_to_screen(room.area.min),
            pane.world_to_screen(room.area.max),
        );
        let edge = Stroke::new(room.edge.1 as f32 * zoom, sprites::colour(room.edge.0));
        painter.rect(
            rect,
            if zoom < LEAST_ROUNDED_ZOOM { 0.0 } else { 3.0 * zoom },
            sprites::colour(room.fill),
            edge,
            StrokeKind::Middle,
        );
        label(painter, rect, room, zoom);
    }
    painter.extend(diagram.signs.iter().filter(|_| in_detail).map(|(corners, colour)| {
        let mut corners = Vec::from(corners.map(|corner| pane.world_to_screen(corner)));
        corners.truncate(if corners[0] == corners[3] { 3 } else { 4 });
        Shape::convex_polygon(corners, sprites::colour(*colour), Stroke::NONE)
    }));
}

fn label(painter: &Painter, rect: Rect, room: &RoomBox, zoom: f32) {
    // In whole steps, so that zooming seldom lays the text out anew.
    let (size, stepped) = (
        (LABEL_SIZE as f32 * zoom).round().max(LEAST_LABEL_POINTS),
        (zoom * LABEL_SIZE as f32).round() / LABEL_SIZE as f32,
    );
    let ink = sprites::colour(room.ink);
    let job = LayoutJob {
        halign: Align::Center,
        wrap: TextWrapping {
            max_width: (2.0 * HALF_BOX[0] as f32 - 2.0) * stepped,
            max_rows: 3,
            ..TextWrapping::default()
        },
        ..LayoutJob::simple(room.name.into(), FontId::proportional(size), ink, 0.0)
    };
    let galley = painter.layout_job(job);
    painter.galley(rect.center() - vec2(0.0, galley.size().y / 2.0 + zoom), galley, ink);
}
