//! Our CPU time for a frame while panning and painting, at every zoom and in every projection.

use std::path::Path;
use std::time::Duration;

use eframe::egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use tilewright::grid::{Cell, Projection};
use tilewright::tools::PaletteTab;

use super::milliseconds;
use super::window::Window;

/// Either side of each change in how the map is drawn, from the whole world to the closest view.
const ZOOMS: [f64; 13] =
    [0.012, 0.024, 0.026, 0.049, 0.051, 0.099, 0.101, 0.199, 0.201, 0.401, 0.41, 1.0, 3.0];

const VIEWS: [Option<Projection>; 6] = [
    Some(Projection::Overhead),
    Some(Projection::Angled),
    Some(Projection::Layered),
    Some(Projection::HEX_POINTY),
    Some(Projection::HEX_FLAT),
    None,
];

/// Where a view holds the most land, and so the most sprites: Central Asia, and the heart of the empire.
pub const INLAND: [Cell; 2] = [Cell::new(610, 90), Cell::new(130, 200)];

const FRAMES: u16 = 300;

/// Drags round a figure of eight at up to 40 points a frame, and returns the frames' 99th percentile.
pub fn drag(window: &mut Window, button: PointerButton) -> Duration {
    let middle = window.editor().canvas.area().center();
    let at = |frame: u16| -> Pos2 {
        let turn = f32::from(frame) * 0.045;
        middle + vec2(800.0 * turn.sin(), 240.0 * (2.0 * turn).sin())
    };
    let press = |frame, pressed| Event::PointerButton {
        pos: at(frame),
        button,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let mut times = vec![window.frame(vec![Event::PointerMoved(at(0)), press(0, true)])];
    times.extend((1..FRAMES).map(|frame| window.frame(vec![Event::PointerMoved(at(frame))])));
    times.push(window.frame(vec![press(FRAMES, false)]));
    ninety_ninth(times)
}

pub fn ninety_ninth(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() * 99 / 100]
}

/// In and out by a factor of four, three times over.
pub fn zoom(window: &mut Window) -> Duration {
    let pinch = |frame: u16| Event::Zoom(if frame % 100 < 50 { 1.028 } else { 1.0 / 1.028 });
    ninety_ninth((0..FRAMES).map(|frame| window.frame(vec![pinch(frame)])).collect())
}

pub fn look(window: &mut Window, at: Cell, view: Option<Projection>, zoom: f64) -> u32 {
    let editor = window.editor();
    editor.go_to_step(0);
    editor.view_in(view.unwrap_or_default());
    editor.canvas.all_three = view.is_none();
    window.frame(Vec::new());
    window.editor().canvas.look_at(at, zoom);
    let until_sharp = window.sharpen();
    // A map takes no input in its first moments.
    (0..30).for_each(|_| _ = window.frame(Vec::new()));
    window.settle();
    until_sharp
}

pub fn paint(window: &mut Window, layer: PaletteTab) -> Duration {
    let editor = window.editor();
    let mountains = editor.document().world().catalog.terrains.by_name("Mountains").unwrap().code;
    let settings = &mut editor.toolbox.settings;
    settings.choose(PaletteTab::Terrain, mountains);
    (settings.tab, settings.brush_size) = (layer, 9);
    let steps = editor.document().history.position();
    let time = drag(window, PointerButton::Primary);
    window.finish_the_gesture();
    assert_eq!(
        window.editor().document().history.position(),
        steps + 1,
        "the stroke painted nothing"
    );
    time
}

/// What is painted besides terrain, and the heading for that.
pub fn second_layer(window: &mut Window) -> (PaletteTab, &'static str) {
    match window.editor().document().world().map(0).has_relief() {
        true => (PaletteTab::Height, "sculpting"),
        false => (PaletteTab::Materials, "painting ore"),
    }
}

pub fn report(mut window: Window, map: &Path, inland: Cell, filter: &str) {
    let file = map.file_name().unwrap().to_string_lossy();
    window.open(map);
    window.settle();
    println!(
        "| zoom on `{file}` | panning | painting terrain | {} | frames until sharp |",
        second_layer(&mut window).1
    );
    println!("| --- | --- | --- | --- | --- |");
    let (second, _) = second_layer(&mut window);
    let area = window.editor().canvas.area();
    assert!(area.width() >= 1920.0 && area.height() >= 1080.0, "the view is only {area}");
    // Relief is drawn sprite by sprite from a nearer zoom on.
    let zooms = ZOOMS.map(|zoom| {
        if second == PaletteTab::Height && (0.4..0.5).contains(&zoom) { zoom + 0.22 } else { zoom }
    });
    for zoom in zooms {
        let name = format!("{:.1}%", zoom * 100.0);
        if !format!("{file} {name}").contains(filter) {
            continue;
        }
        let (mut worst, mut until_sharp) = ([Duration::ZERO; 3], 0);
        for view in VIEWS {
            until_sharp = until_sharp.max(look(&mut window, inland, view, zoom));

            let panning = drag(&mut window, PointerButton::Middle);
            look(&mut window, inland, view, zoom);
            let times =
                [panning, paint(&mut window, PaletteTab::Terrain), paint(&mut window, second)];
            worst = std::array::from_fn(|job| worst[job].max(times[job]));
        }
        println!("| {name} | {} | {until_sharp} |", worst.map(milliseconds).join(" | "));
    }
    println!();
}
