//! A [`Diagram`] as pixels: roughly and quickly from far away, and lettered for a picture.

use std::fmt::Write;

use super::diagram::{LABEL_SIZE, LINE_WIDTH, RoomBox, far_exits};
use super::{Diagram, Frame, Scene};
use crate::art::{self, Pixels, Rgba};
use crate::grid::{CELL_PIXELS, WorldPos};

/// With fewer pixels a cell than this, lines would only blur the boxes.
const LEAST_JOINED_CELL: f64 = 6.0;
/// A label's line holds about this many Latin letters, and a box this many lines.
const LABEL_COLUMNS: usize = 12;
const LABEL_LINES: usize = 3;

pub(super) fn rough(scene: &Scene, frame: &Frame) -> Pixels {
    let diagram = Diagram::of(scene, &frame.area(), frame.scale * CELL_PIXELS >= LEAST_JOINED_CELL);
    let mut pixels = Pixels::clear(frame.size[0], frame.size[1]);
    let local = |at: WorldPos| {
        [(at.x - frame.corner.x) * frame.scale, (at.y - frame.corner.y) * frame.scale]
    };
    // At least one pixel each way.
    let mut fill = |from: [f64; 2], to: [f64; 2], colour: Rgba| {
        let [columns, rows] = [0, 1].map(|axis| {
            let (start, end) = (from[axis].floor(), to[axis].floor());
            (start as usize).min(frame.size[axis])
                ..(end.max(start + 1.0) as usize).min(frame.size[axis])
        });
        rows.for_each(|y| pixels.data[y * frame.size[0]..][columns.clone()].fill(colour));
    };
    for (ends, colour) in &diagram.lines {
        let [from, to] = ends.map(local);
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil().max(1.0);
        for step in 0..=steps as u32 {
            let at =
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps);
            fill(at, at, (*colour).into());
        }
    }
    diagram
        .boxes
        .iter()
        .for_each(|room| fill(local(room.area.min), local(room.area.max), room.fill.into()));
    pixels
}

/// `None` if the picture is too large to be held.
pub(super) fn lettered(scene: &Scene, frame: &Frame) -> Option<Pixels> {
    let mut diagram = Diagram::of(scene, &frame.area(), true);
    diagram.add_far(scene, &far_exits(scene.map), &frame.area(), usize::MAX);
    art::lettered(&svg(&diagram, frame).ok()?, frame.size)
}

fn svg(diagram: &Diagram, frame: &Frame) -> Result<String, std::fmt::Error> {
    let ([width, height], scale) = (frame.size, frame.scale);
    let local = |at: WorldPos| (at.x - frame.corner.x, at.y - frame.corner.y);
    let points = |points: &[WorldPos]| {
        String::from_iter(points.iter().map(|&at| local(at)).map(|(x, y)| format!("{x},{y} ")))
    };
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"><g transform="scale({scale})" font-family="sans-serif" font-size="{LABEL_SIZE}" text-anchor="middle" stroke-linecap="round">"#
    );
    for (ends, colour) in &diagram.lines {
        write!(
            svg,
            r#"<polyline points="{}" stroke="{colour}" stroke-width="{LINE_WIDTH}"/>"#,
            points(ends)
        )?;
    }
    for RoomBox { area, name, fill, ink, edge: (edge, edge_width) } in &diagram.boxes {
        let ((left, top), (x, y), width, height) =
            (local(area.min), local(area.centre()), area.width(), area.height());
        write!(
            svg,
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="3" fill="{fill}" stroke="{edge}" stroke-width="{edge_width}"/>"#
        )?;
        let lines = wrapped(name);
        for (index, line) in lines.iter().enumerate() {
            let y = y + LABEL_SIZE * (1.1 * (index as f64 - (lines.len() - 1) as f64 / 2.0) + 0.2);
            let text = quick_xml::escape::partial_escape(&**line);
            write!(
                svg,
                r#"<text x="{x}" y="{y}" fill="{ink}" stroke="{ink}" stroke-width="0.15">{text}</text>"#
            )?;
        }
    }
    for (corners, colour) in &diagram.signs {
        write!(svg, r#"<polygon points="{}" fill="{colour}"/>"#, points(corners))?;
    }
    Ok(svg + "</g></svg>")
}

/// Without the characters that XML cannot hold.
fn wrapped(name: &str) -> Vec<String> {
    let name = name.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    let mut lines =
        Vec::from_iter(textwrap::wrap(&name, LABEL_COLUMNS).into_iter().map(String::from));
    if lines.len() > LABEL_LINES {
        lines.truncate(LABEL_LINES);
        lines[LABEL_LINES - 1].push('…');
    }
    lines
}
