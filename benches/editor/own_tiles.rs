//! Frames on a large level of tiles and objects, and while scrolling a large palette.

use std::fmt::Write as _;
use std::path::Path;

use eframe::egui::{Event, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, vec2};
use tilewright::grid::{Cell, Projection};
use tilewright::tools::{PaletteTab, Tool};

use crate::frames::{drag, look, ninety_ninth};
use crate::window::Window;
use crate::{milliseconds, timed};

const SIDE: u32 = 512;
const PICTURES: u32 = 5000;

/// The ground is a sixth animated water. Each of the seven layers over it has a tile on one cell in `sparseness`.
fn level(sparseness: u32) -> String {
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/sample_maps/art");
    let frames = r#"<frame tileid="30" duration="200"/><frame tileid="31" duration="200"/><frame tileid="32" duration="200"/>"#;
    let mut text = format!(
        r#"<map orientation="isometric" width="{SIDE}" height="{SIDE}" tilewidth="64" tileheight="32">
        <tileset firstgid="1" name="Ground" tilewidth="64" tileheight="32"><image source="{art}/brook-ground.png"/>
        <tile id="30"><animation>{frames}</animation></tile></tileset>
        <tileset firstgid="73" name="Things" tilewidth="64" tileheight="96"><image source="{art}/brook-things.png"/></tileset>"#
    );
    let mut state = 1_u64;
    let mut random = |below: u32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32 % below
    };
    let upright = r#"<properties><property name="tilewright.upright" type="bool" value="true"/></properties>"#;
    for layer in 0..8 {
        let tiles = Vec::from_iter((0..SIDE * SIDE).map(|_| {
            match layer {
                0 => [1, 2, 3, 4, 5, 31][random(6) as usize],
                _ if random(sparseness) > 0 => 0,
                1..6 => 7 + random(20),
                _ => 73 + random(36),
            }
            .to_string()
        }));
        let properties = if layer >= 6 { upright } else { "" };
        write!(text, r#"<layer id="{}" name="Layer {layer}">{properties}<data encoding="csv">{}</data></layer>"#, layer + 1, tiles.join(",")).unwrap();
    }
    write!(text, r#"<objectgroup id="9" name="Objects">{upright}"#).unwrap();
    for id in 1..=5000 {
        let place = format!(
            r#"id="{id}" name="Object {id}" x="{}" y="{}""#,
            random(32 * SIDE),
            random(32 * SIDE)
        );
        match id % 4 {
            0 => write!(text, r#"<object {place} width="96" height="64"/>"#),
            1 => write!(text, r#"<object {place}><polyline points="0,0 96,0 96,64"/></object>"#),
            _ => write!(text, r#"<object {place} gid="109" width="64" height="96"><properties><property name="to" type="object" value="{}"/></properties></object>"#, id - 1),
        }.unwrap();
    }
    text + "</objectgroup></map>"
}

fn level_rows(window: &mut Window, folder: &Path) {
    println!(
        "| 512², 8 tile layers, 5,000 objects, animated water | panning | painting |\n| --- | --- | --- |"
    );
    for (sparseness, name) in [(8, "upper layers an eighth full"), (1, "every layer full")] {
        let path = folder.join(format!("{sparseness}.tmx"));
        std::fs::write(&path, level(sparseness)).unwrap();
        window.open(&path);
        window.settle();
        for percent in [10.0, 50.0, 100.0, 200.0] {
            let zoom = window.editor().map().actual_zoom() * percent / 100.0;
            let middle = Cell::new(SIDE / 2, SIDE / 2);
            look(window, middle, Some(Projection::Angled), zoom);
            let panning = drag(window, PointerButton::Middle);
            look(window, middle, Some(Projection::Angled), zoom);
            window.editor().toolbox.settings.turn_to(PaletteTab::Tiles);
            window.editor().toolbox.settings.choose_tool(Tool::Brush);
            let painting = drag(window, PointerButton::Primary);
            window.finish_the_gesture();
            assert_eq!(
                window.editor().document().history.position(),
                1,
                "the stroke painted nothing"
            );
            println!(
                "| {name}, {percent}% | {} | {} |",
                milliseconds(panning),
                milliseconds(painting)
            );
        }
        window.close();
    }
}

fn palette_rows(window: &mut Window, folder: &Path) {
    let pictures = folder.join("pictures");
    std::fs::create_dir(&pictures).unwrap();
    for index in 0..PICTURES {
        let picture = image::RgbaImage::from_fn(48 + index % 32, 64, |x, y| {
            [(x * 5) as u8, (y * 4) as u8, index as u8, 255].into()
        });
        picture.save(pictures.join(format!("{index}.png"))).unwrap();
    }
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilewright"));
    assert!(
        command
            .args(["new", "many.twm", "--size", "64x64", "--tileset", "pictures"])
            .current_dir(folder)
            .status()
            .unwrap()
            .success()
    );
    let opening = timed(|| {
        window.open(&folder.join("many.twm"));
        window.settle();
    });
    let over = window.editor().canvas.area().left_center() - vec2(100.0, 0.0);
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -200.0),
        phase: TouchPhase::Move,
        source: eframe::egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    };
    let scrolling = ninety_ninth(
        (0..300).map(|_| window.frame(vec![Event::PointerMoved(over), wheel.clone()])).collect(),
    );
    let click = |pressed| Event::PointerButton {
        pos: over,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for pressed in [true, false] {
        window.frame(vec![click(pressed)]);
    }
    assert!(window.editor().toolbox.settings.tile.0 > PICTURES / 2, "the palette did not scroll");
    println!("\n| a palette of 5,000 pictures | |\n| --- | --- |");
    println!(
        "| from Open until all are read | {} |\n| scrolling | {} |\n",
        milliseconds(opening),
        milliseconds(scrolling)
    );
}

pub fn report() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new());
    level_rows(&mut window, folder.path());
    palette_rows(&mut window, folder.path());
}
