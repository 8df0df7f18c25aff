//! Looking at the map and painting on it.

use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, vec2};
use tilewright::grid::{Cell, Projection};

use crate::desk::Desk;

#[test]
fn a_stroke_crosses_the_date_line_as_one_step_that_the_history_takes_back() {
    let mut desk = Desk::at_sea();
    desk.click("Desert");
    desk.paint(&[(795, 140), (5, 140)]);
    assert_eq!([795, 799, 0, 5].map(|x| desk.terrain(x, 140)), ["Desert"; 4]);
    assert_eq!((desk.terrain(20, 140), desk.steps_done()), ("Deep water", 1));
    desk.click("Start");
    assert_eq!(desk.terrain(0, 140), "Deep water");
    desk.click("Brush: Desert");
    assert_eq!(desk.terrain(0, 140), "Desert");
}

#[test]
fn escape_cancels_a_stroke() {
    let mut desk = Desk::at_sea();
    desk.button(desk.place(0, 140), PointerButton::Primary, true);
    desk.hover(desk.place(4, 140));
    desk.key(Key::Escape);
    desk.button(desk.place(6, 140), PointerButton::Primary, false);
    assert_eq!((desk.terrain(2, 140), desk.steps_done()), ("Deep water", 0));
}

#[test]
fn picking_is_exact_at_a_diamonds_edge_at_every_display_scale() {
    let mut desk = Desk::with_sample("Earth");
    desk.key(Key::F2);
    for (scale, zoom) in [(1.0, 1.0), (1.25, 0.37), (2.0, 2.9)] {
        desk.harness
            .input_mut()
            .viewports
            .values_mut()
            .for_each(|window| window.native_pixels_per_point = Some(scale));
        desk.look_at(300, 200, zoom);
        assert_eq!(desk.harness.ctx.pixels_per_point(), scale);
        let (centre, beside) = (desk.place(300, 200), desk.place(301, 200));
        for (share, x) in [(0.49, 300), (0.51, 301)] {
            desk.hover(centre.lerp(beside, share));
            assert_eq!(desk.editor().canvas.hovered_cell(), Some(Cell::new(x, 200)));
        }
    }
    assert!(desk.shows("x 301  y 200  ·  location 160301"));
}

#[test]
fn another_projection_keeps_the_centre_cell() {
    let mut desk = Desk::at_sea();
    for (key, projection) in [(Key::F2, Projection::Angled), (Key::F3, Projection::Layered)] {
        desk.key(key);
        desk.hover(desk.rect_of("Map").center());
        assert_eq!(desk.editor().projection_in_view(), projection);
        assert_eq!(desk.editor().canvas.hovered_cell(), Some(Cell::new(0, 140)));
    }
}

#[test]
fn with_all_three_a_gesture_follows_the_pane_under_the_pointer() {
    let mut desk = Desk::at_sea();
    desk.click("All three");
    desk.click("Snow");
    desk.enter("Brush size", "1");
    let cells = [(0, 137), (0, 140), (0, 143)];
    let panes = Projection::FOUR_SIDED.iter().zip(cells);
    let path: Vec<_> = panes.map(|(&pane, (x, y))| desk.place_in(pane, x, y)).collect();
    desk.drag_with(PointerButton::Primary, &path);
    assert_eq!(cells.map(|(x, y)| desk.terrain(x, y)), ["Snow"; 3]);
    assert_eq!((desk.terrain(0, 139), desk.steps_done()), ("Deep water", 1));
}

#[test]
fn each_way_of_panning_and_zooming_moves_the_view_and_paints_nothing() {
    let mut desk = Desk::at_sea();
    let (start, step) = (desk.place(0, 140), vec2(40.0, 30.0));
    desk.drag_with(PointerButton::Middle, &[start, start + step]);
    desk.harness.key_down(Key::Space);
    desk.drag_with(PointerButton::Primary, &[start, start + step]);
    desk.harness.key_up(Key::Space);
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    let source = eframe::egui::MouseWheelSource::Trackpad;
    desk.harness.event(Event::MouseWheel { unit, delta: step, phase, modifiers, source });
    desk.settle();
    assert!(desk.place(0, 140).distance(start + 3.0 * step) < 0.5);

    let held = desk.place(2, 141);
    desk.hover(held);
    desk.harness.event(Event::Zoom(2.0));
    desk.settle();
    assert!(desk.place(2, 141).distance(held) < 0.5);
    assert_eq!((desk.editor().canvas.camera().zoom, desk.steps_done()), (0.8, 0));
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut desk = Desk::with_sample("Earth");
    for zoom in [0.02, 1.0] {
        desk.look_at(400, 100, zoom);
        desk.hover(desk.place(400, 100));
        desk.harness.run_steps(8);
        let delay = desk.harness.output().viewport_output.values().next().unwrap().repaint_delay;
        assert_eq!(delay, std::time::Duration::MAX, "{:?}", desk.harness.ctx.repaint_causes());
    }
}
