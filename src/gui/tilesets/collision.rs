//! Drawing a tile's collision shapes, which a game uses to stop things within a cell.

use eframe::egui::{
    Color32, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

use super::window::EditedTiles;
use crate::gui::tile_sheets::BACKDROP;
use crate::gui::{theme, widgets};
use crate::tools::ObjectForm;
use crate::world::{LooseObject, ObjectData, Shape, bounds};

const HEIGHT: f32 = 170.0;
/// How near, in points, a click must be to a point.
const REACH: f32 = 7.0;

#[derive(Default)]
pub(super) struct CollisionEditor {
    /// `None` chooses and moves shapes.
    form: Option<ObjectForm>,
    chosen: Option<usize>,
    /// The points of the polygon that is being drawn.
    path: Vec<[f64; 2]>,
    /// Where a drag began, with the shapes as they were then.
    drag: Option<([f64; 2], Vec<LooseObject>)>,
}

fn shape_at(
    at: [f64; 2],
    shape: Option<Shape>,
    size: Option<[f64; 2]>,
    others: &[LooseObject],
) -> LooseObject {
    let number = others.iter().map(|own| own.data.number.saturating_add(1)).max().unwrap_or(1);
    LooseObject {
        at: Some(at),
        data: ObjectData { number, shape, size, ..ObjectData::default() },
        ..LooseObject::default()
    }
}

/// In the tile's pixels.
fn outline(LooseObject { at, data, .. }: &LooseObject) -> Vec<[f64; 2]> {
    let [x, y] = at.unwrap_or_default();
    let points =
        data.shape.as_ref().unwrap_or(&Shape::Rectangle).outline(data.size.unwrap_or_default());
    points
        .into_iter()
        .map(|point| crate::world::rotated(point, data.rotation.unwrap_or(0.0)))
        .map(|[across, down]| [x + across, y + down])
        .collect()
}

impl CollisionEditor {
    pub fn show(&mut self, ui: &mut Ui, subject: &mut EditedTiles) {
        widgets::caption(ui, "Collision shapes");
        let before = subject.first().map(|tile| tile.collision.clone()).unwrap_or_default();
        let (mut shapes, sprite) = (before.clone(), subject.sheets.art.still(subject.chosen[0]));
        self.chosen.take_if(|chosen| *chosen >= shapes.len());
        ui.horizontal(|ui| self.buttons(ui, &mut shapes, sprite.size()));

        let (room, response) = ui.allocate_exact_size(
            vec2(ui.available_width() - 8.0, HEIGHT),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Collision shapes"));
        let painter = ui.painter_at(room);
        painter.rect_filled(room, 4.0, BACKDROP);
        let size = Vec2::from(sprite.size().map(|side| side as f32));
        let scale = ((room.size() - Vec2::splat(12.0)) / size).min_elem();
        let scale = if scale >= 1.0 { scale.floor() } else { scale };
        let tile = subject.sheets.paint_sprite(
            &painter,
            sprite,
            [false; 3],
            Rect::from_center_size(room.center(), size * scale),
        );
        let on_screen = |[x, y]: [f64; 2]| tile.min + vec2(x as f32, y as f32) * scale;
        let in_the_tile = |at: Pos2| {
            <[f32; 2]>::from((at - tile.min) / scale).map(|along| f64::from(along.round()) + 0.0)
        };
        self.follow(ui, &response, &mut shapes, in_the_tile, f64::from(REACH / scale));

        for (index, shape) in shapes.iter().enumerate() {
            let colour = if self.chosen == Some(index) {
                theme::colours(ui).warning
            } else {
                Color32::from_rgb(255, 96, 88)
            };
            let is_closed = !matches!(shape.data.shape, Some(Shape::Polyline(_)));
            widgets::outline(
                &painter,
                outline(shape).into_iter().map(on_screen).collect(),
                is_closed,
                Stroke::new(1.5, colour),
            );
        }
        if !self.path.is_empty() {
            let points = self.path.iter().copied().chain(response.hover_pos().map(in_the_tile));
            widgets::outline(
                &painter,
                points.map(on_screen).collect(),
                false,
                Stroke::new(1.5, Color32::WHITE),
            );
        }
        if shapes != before {
            subject.adjust("Change collision shapes", |_, tile| tile.collision.clone_from(&shapes));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, shapes: &mut Vec<LooseObject>, size: [f64; 2]) {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (form, icon, label) in [
            (None, "pointer", "Choose and move a shape"),
            (Some(ObjectForm::Rectangle), "rectangle", "Drag out a box"),
            (Some(ObjectForm::Ellipse), "ellipse", "Drag out an ellipse"),
            (
                Some(ObjectForm::Polygon),
                "polygon",
                "Click the points of a polygon, and the first one again",
            ),
        ] {
            if widgets::icon_button(ui, icon, label, self.form == form).clicked() {
                (self.form, self.path) = (form, Vec::new());
            }
        }
        if ui.button("Whole tile").clicked() {
            *shapes = vec![shape_at([0.0; 2], None, Some(size), &[])];
        }
        if ui
            .add_enabled_ui(!shapes.is_empty(), |ui| {
                widgets::icon_button(ui, "trash", "Delete the shape", false)
            })
            .inner
            .clicked()
        {
            shapes.remove(self.chosen.take().unwrap_or(shapes.len() - 1));
        }
    }

    /// `reach` is in the tile's pixels.
    fn follow(
        &mut self,
        ui: &Ui,
        response: &Response,
        shapes: &mut Vec<LooseObject>,
        in_the_tile: impl Fn(Pos2) -> [f64; 2],
        reach: f64,
    ) {
        let Some(now) = response.interact_pointer_pos().map(&in_the_tile) else {
            return self.drag = None;
        };
        let is_near = |[x, y]: [f64; 2], to: [f64; 2]| (x - to[0]).hypot(y - to[1]) <= reach;
        if self.form == Some(ObjectForm::Polygon) {
            if response.clicked()
                && self.path.len() >= 3
                && [self.path[0], self.path[self.path.len() - 1]]
                    .iter()
                    .any(|&end| is_near(end, now))
            {
                let first = self.path[0];
                let points =
                    self.path.drain(..).map(|[x, y]| [x - first[0], y - first[1]]).collect();
                shapes.push(shape_at(first, Some(Shape::Polygon(points)), None, shapes));
            } else if response.clicked() {
                self.path.push(now);
            }
            return;
        }
        let origin = ui.input(|input| input.pointer.press_origin()).map_or(now, in_the_tile);
        let (from, before) = self.drag.get_or_insert_with(|| (origin, shapes.clone()));
        let (from, by) = (*from, [now[0] - from[0], now[1] - from[1]]);
        shapes.clone_from(before);
        if let Some(form) = self.form {
            if by[0] != 0.0 && by[1] != 0.0 {
                let shape = (form == ObjectForm::Ellipse).then_some(Shape::Ellipse);
                shapes.push(shape_at(
                    bounds([from, now])[0],
                    shape,
                    Some(by.map(f64::abs)),
                    shapes,
                ));
            }
            return;
        }
        self.chosen = shapes.iter().rposition(|shape| {
            let [least, most] = bounds(outline(shape));
            (0..2).all(|axis| (least[axis] - reach..=most[axis] + reach).contains(&from[axis]))
        });
        let Some(shape) = self.chosen.map(|index| &mut shapes[index]).filter(|_| by != [0.0; 2])
        else {
            return;
        };
        let corner = outline(shape).into_iter().position(|corner| is_near(corner, from));
        let moved = match (&mut shape.data.shape, corner) {
            (Some(Shape::Polygon(points) | Shape::Polyline(points)), Some(index))
                if shape.data.rotation.is_none() =>
            {
                &mut points[index]
            }
            _ => shape.at.get_or_insert_default(),
        };
        *moved = [moved[0] + by[0], moved[1] + by[1]];
    }
}
