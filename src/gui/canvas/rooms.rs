//! A room map's diagram on screen.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Color32, Context, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2,
};

use super::pane::Pane;
use crate::document::{Session, Version};
use crate::gui::background::Derived;
use crate::gui::sprites;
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
    subject: &super::CanvasContents,
    in_detail: bool,
) {
    let (area, zoom) = (pane.viewport.visible_area(), pane.zoom());
    let mut diagram = if in_detail { Diagram::of(scene, &area, true) } else { Diagram::default() };
    diagram.add_far(scene, subject.far_exits, &area, MAX_FAR_EXITS);
    diagram.cross_out_broken_exits(|room| subject.world.find_room(0, room).is_some());
    let mut pen = Pen { painter, upright: Mesh::default() };
    let width = (LINE_WIDTH as f32 * zoom).max(0.5);
    diagram.lines.iter().for_each(|(ends, colour)| {
        pen.line(
            ends.map(|end| pane.world_to_screen(end)),
            Stroke::new(width, sprites::colour(*colour)),
        )
    });
    let rect_of = |room: &RoomBox| {
        Rect::from_min_max(pane.world_to_screen(room.area.min), pane.world_to_screen(room.area.max))
    };
    if zoom >= LEAST_ROUNDED_ZOOM {
        pen.flush();
    }
    for room in &diagram.boxes {
        let (edge, fill) = (
            Stroke::new(room.edge.1 as f32 * zoom, sprites::colour(room.edge.0)),
            sprites::colour(room.fill),
        );
        if zoom < LEAST_ROUNDED_ZOOM {
            pen.rect(rect_of(room).expand(edge.width.max(1.0)), edge.color);
            pen.rect(rect_of(room), fill);
        } else {
            painter.rect(rect_of(room), 3.0 * zoom, fill, edge, StrokeKind::Middle);
        }
    }
    pen.flush();
    diagram.boxes.iter().for_each(|room| label(painter, rect_of(room), room, zoom));
    for (corners, colour) in diagram.signs.iter().filter(|_| in_detail) {
        pen.sign(corners.map(|corner| pane.world_to_screen(corner)), sprites::colour(*colour));
    }
    pen.flush();
}

/// What runs along the screen's axes needs no smoothing, and is far cheaper in one plain mesh.
struct Pen<'a> {
    painter: &'a Painter,
    upright: Mesh,
}

impl Pen<'_> {
    fn rect(&mut self, rect: Rect, colour: Color32) {
        self.upright.add_colored_rect(rect, colour);
    }

    fn line(&mut self, [from, to]: [Pos2; 2], stroke: Stroke) {
        if (to - from).abs().min_elem() < 0.01 {
            self.rect(
                Rect::from_two_pos(from, to).expand(stroke.width.round().max(1.0) / 2.0),
                stroke.color,
            );
        } else {
            self.painter.line_segment([from, to], stroke);
        }
    }

    fn sign(&mut self, corners: [Pos2; 4], colour: Color32) {
        let is_triangle = corners[0] == corners[3];
        if !is_triangle && (corners[1] - corners[0]).abs().min_elem() < 0.01 {
            self.rect(Rect::from_two_pos(corners[0], corners[2]), colour);
        } else {
            self.painter.add(Shape::convex_polygon(
                corners[usize::from(is_triangle)..].into(),
                colour,
                Stroke::NONE,
            ));
        }
    }

    fn flush(&mut self) {
        self.painter.add(std::mem::take(&mut self.upright));
    }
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
