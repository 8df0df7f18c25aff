//! Text objects and the names of places, as pixels.

use resvg::tiny_skia::Transform;
use resvg::usvg::Tree;

use super::svg::{parse_lettered, parse_with_fonts, render, render_scaled};
use super::{Pixels, Rgba};
use crate::world::Text;

/// From one baseline to the next, and from the top of a line to its baseline, in font sizes.
const LINE_PITCH: f64 = 1.17;
const ASCENT: f64 = 0.93;
/// Each word is measured, so a vast text is cut short.
const MAX_WORDS: usize = 4000;

fn escaped(text: &str) -> String {
    let printable = text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    quick_xml::escape::escape(printable).into_owned()
}

/// One line of `text`, which starts at `x` less `share` of its width.
fn line_element(text: &Text, line: &str, [x, y]: [f64; 2], share: f64) -> String {
    let named = text.font.replace(['\'', '"', '\\', ','], "");
    let family = if named.is_empty() { String::new() } else { format!("'{named}', ") };
    let lines = [(text.underlined, "underline"), (text.struck_out, "line-through")];
    let decoration =
        Vec::from_iter(lines.iter().filter(|(is_on, _)| *is_on).map(|(_, word)| *word));
    format!(
        r#"<text x="{x}" y="{y}" xml:space="preserve" font-family="{}sans-serif" font-size="{}" font-weight="{}" font-style="{}" text-decoration="{}" text-anchor="{}" fill="{}">{}</text>"#,
        escaped(&family),
        text.size,
        if text.bold { "bold" } else { "normal" },
        if text.italic { "italic" } else { "normal" },
        if decoration.is_empty() { "none".into() } else { decoration.join(" ") },
        ["start", "middle", "end"][(2.0 * share) as usize],
        text.colour,
        escaped(line),
    )
}

fn drawing(elements: &str, [width, height]: [f64; 2]) -> Option<Tree> {
    parse_with_fonts(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{elements}</svg>"#
    ))
}

fn width_of(text: &Text, words: &str) -> f64 {
    let measured = drawing(&line_element(text, words, [0.0; 2], 0.0), [1.0; 2]);
    measured.and_then(|tree| tree.root().bounding_box()).map_or(0.0, |bounds| bounds.width().into())
}

fn lines(text: &Text, width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut budget = MAX_WORDS;
    for paragraph in text.words.lines().take(MAX_WORDS) {
        if !text.wraps {
            lines.push(paragraph.into());
            continue;
        }
        let mut line = String::new();
        for word in paragraph.split_inclusive([' ', '-']).take(budget) {
            budget -= 1;
            if !line.is_empty() && width_of(text, format!("{line}{word}").trim_end()) > width {
                lines.push(std::mem::take(&mut line).trim_end().into());
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines
}

/// Draws a text in a box of `size` of the map's pixels, onto a picture of `pixels`.
pub fn text_pixels(text: &Text, size: [f64; 2], pixels: [usize; 2]) -> Option<Pixels> {
    let lines = lines(text, size[0]);
    let [across, down] = text.alignment();
    let pitch = (text.size * LINE_PITCH).round();
    let top = (size[1] - pitch * lines.len() as f64) * down;
    let elements = lines.iter().enumerate().map(|(index, line)| {
        let baseline = top + pitch * index as f64 + (text.size * ASCENT).round();
        line_element(text, line, [size[0] * across, baseline], across)
    });
    render_scaled(&drawing(&String::from_iter(elements), size)?, pixels)
}

/// A name in white on a dark tag, as the canvas writes it, with `scale` pixels for a point.
pub fn label_pixels(name: &str, scale: f32) -> Option<Pixels> {
    const PADDING: f32 = 6.0;
    const HEIGHT: f32 = 18.0;
    const RADIUS: f32 = 5.0;
    let words = escaped(name);
    let tree = parse_lettered(
        &format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text x="{PADDING}" y="13.2" font-family="sans-serif" font-size="12.5" fill="#fff" stroke="#fff" stroke-width="0.3">{words}</text></svg>"##
        ),
        &words,
    )?;
    let size = [tree.root().bounding_box()?.width() + 2.0 * PADDING, HEIGHT]
        .map(|side| (side * scale).ceil());
    let letters =
        render(&tree, size.map(|side| side as usize), Transform::from_scale(scale, scale))?;
    let radius = RADIUS * scale;
    Some(Pixels::from_fn(letters.width, letters.height, |x, y| {
        let past = |at: usize, side: f32| {
            ((at as f32 + 0.5 - side / 2.0).abs() - side / 2.0 + radius).max(0.0)
        };
        let cover = (radius + 0.5 - past(x, size[0]).hypot(past(y, size[1]))).clamp(0.0, 1.0);
        letters.get(x, y).over(Rgba::TAG.faded(cover))
    }))
}
