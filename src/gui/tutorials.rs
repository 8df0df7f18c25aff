//! The tutorials of the manual, in a window that stays open beside the map.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align2, Context, FontId, ScrollArea, TextFormat, Ui, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{theme, widgets};

/// Each with its title.
pub const TUTORIALS: [(&str, &str); 4] = [
    ("Your first map", include_str!("../../docs/tutorial.md")),
    ("A level with your own tiles", include_str!("../../docs/own-tiles.md")),
    ("A fair map", include_str!("../../docs/scenarios.md")),
    ("Rooms and exits", include_str!("../../docs/rooms.md")),
];

#[derive(Default)]
pub struct Tutorials {
    /// An index into [`TUTORIALS`].
    pub shown: Option<usize>,
}

impl Tutorials {
    pub fn show(&mut self, context: &Context) {
        let (Some(mut index), mut is_open) = (self.shown, true) else { return };
        let window =
            widgets::tool_window(context, "Tutorial", &mut is_open).pivot(Align2::RIGHT_BOTTOM);
        let window = window.default_pos(context.content_rect().right_bottom() - vec2(66.0, 40.0));
        window.default_size([330.0, 330.0]).show(context, |ui| {
            let titles = Vec::from_iter(TUTORIALS.iter().map(|(title, _)| title).enumerate());
            widgets::drop_down(ui, "Tutorial to follow", 240.0, &mut index, &titles);
            ScrollArea::vertical()
                .id_salt(index)
                .auto_shrink(false)
                .show(ui, |ui| markdown(ui, TUTORIALS[index].1));
        });
        self.shown = is_open.then_some(index);
    }
}

/// The pictures are left out, as the editor itself is in view. A table has a line for each row.
fn markdown(ui: &mut Ui, text: &str) {
    let colours = theme::colours(ui);
    let plain = TextFormat::simple(FontId::proportional(13.5), colours.text);
    let (mut job, mut formats, mut number) =
        (LayoutJob::default(), vec![Some(plain.clone())], None);
    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        let format = formats.last().cloned().flatten();
        let restyled = |font_id, color| format.as_ref().map(|_| TextFormat::simple(font_id, color));
        match event {
            Event::Start(tag) => formats.push(match tag {
                Tag::Image { .. } => None,
                Tag::Heading { .. } => restyled(FontId::proportional(17.0), colours.strong_text),
                Tag::Strong | Tag::Emphasis => restyled(plain.font_id.clone(), colours.accent),
                Tag::TableHead => restyled(plain.font_id.clone(), colours.weak_text),
                Tag::CodeBlock(_) => restyled(FontId::monospace(12.0), colours.text),
                tag => {
                    match tag {
                        Tag::List(first) => number = first,
                        Tag::Item => {
                            job.append(
                                &number.map_or("• ".into(), |own| format!("{own}. ")),
                                0.0,
                                plain.clone(),
                            );
                            number = number.map(|own| own + 1);
                        }
                        Tag::TableCell if !job.is_empty() => {
                            job.append("  ·  ", 0.0, plain.clone())
                        }
                        _ => {}
                    }
                    format
                }
            }),
            Event::End(tag) => {
                formats.pop();
                use TagEnd::{CodeBlock, Heading, Item, Paragraph, TableHead, TableRow};
                if matches!(tag, Paragraph | Heading(_) | Item | CodeBlock | TableHead | TableRow)
                    && !job.is_empty()
                {
                    ui.label(std::mem::take(&mut job));
                    ui.add_space(3.0);
                }
            }
            Event::Text(text) | Event::Code(text) if let Some(format) = format => {
                {
                    // The built-in font has no arrow.
                    job.append(&text.replace('→', ">"), 0.0, format)
                }
            }
            Event::SoftBreak => job.append(" ", 0.0, plain.clone()),
            _ => {}
        }
    }
}
