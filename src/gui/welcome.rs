//! The screen shown while no map is open: samples, recent files, and ways to start.

use eframe::egui::{
    Align2, Color32, ColorImage, Context, CornerRadius, CursorIcon, FontId, Image, Rect, Response,
    RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
    UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};
use rayon::prelude::*;

use super::command::Orders;
use super::commands::file;
use super::files::WorldSource;
use super::tutorials::TUTORIALS;
use super::{App, theme, widgets};

use crate::document::{Sample, SampleCard};

const MAX_WIDTH: f32 = 1320.0;
const GAP: f32 = 16.0;
const COLUMNS: usize = 5;
const TEXT_HEIGHT: f32 = 84.0;

/// Of all that is above the cards.
const HEADING_HEIGHT: f32 = 244.0;

struct Card {
    sample: Sample,
    text: SampleCard,
    thumbnail: TextureHandle,
}

#[derive(Default)]
pub struct Welcome {
    cards: Vec<Card>,
}

impl Welcome {
    pub fn show(&mut self, ui: &mut Ui, app: &App, orders: &mut Orders) {
        let room = ui.max_rect();
        let width = (room.width() - 48.0).min(MAX_WIDTH);
        let (card_width, rows) =
            ((width + GAP) / COLUMNS as f32 - GAP, Sample::all().count().div_ceil(COLUMNS) as f32);
        let card_height = ((room.height() - HEADING_HEIGHT) / rows - GAP)
            .min(TEXT_HEIGHT + 0.56 * card_width)
            .max(TEXT_HEIGHT + 90.0);
        let top = room.top()
            + ((room.height() - HEADING_HEIGHT - rows * (card_height + GAP)) / 2.4).max(8.0);
        let column = Rect::from_min_max(
            pos2(room.center().x - width / 2.0, top),
            pos2(room.center().x + width / 2.0, room.bottom()),
        );
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            // In the margin, where it covers no card.
            ui.spacing_mut().scroll.bar_outer_margin = -14.0;
            ScrollArea::vertical().show(ui, |ui| {
                heading(ui, app, orders);
                recent_files(ui, app, orders);
                ui.add_space(6.0);
                widgets::caption(ui, "Samples");
                self.samples(ui, vec2(card_width, card_height), orders);
            })
        });
    }

    fn samples(&mut self, ui: &mut Ui, size: Vec2, orders: &mut Orders) {
        if self.cards.is_empty() {
            let (context, samples) = (ui.ctx(), Vec::from_iter(Sample::all()));
            self.cards =
                samples.into_par_iter().filter_map(|sample| Card::new(context, sample)).collect();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP - 0.5);
            for card in &self.cards {
                if card.show(ui, size).clicked() {
                    let sample = card.sample;
                    orders.later(move |app| app.load(vec![WorldSource::Sample(sample)]));
                }
            }
        });
    }
}

fn heading(ui: &mut Ui, app: &App, orders: &mut Orders) {
    ui.horizontal(|ui| {
        ui.add(widgets::sized_icon(ui, "app", 72.0).alt_text("Logo"));
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.add_space(4.0);
            ui.label(RichText::new("Tilewright").size(34.0).strong());
            ui.weak("Paint maps for strategy games, roguelikes and MUDs, and see what they cost in RAM.");
        });
    });
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 9.0);
        for command in
            [&file::NEW, &file::GENERATE, &file::NEW_FROM_PICTURE, &file::OPEN, &file::OPEN_URL]
        {
            command.labelled_button(ui, app, orders);
        }
        ui.add_space(6.0);
        ui.weak("or drop a file here");
    });
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.weak("Tutorials");
        for (index, (title, _)) in TUTORIALS.into_iter().enumerate() {
            if ui.link(title).accessible_name(format!("Tutorial {}", index + 1)).clicked() {
                orders.later(move |app| app.tutorials.shown = Some(index));
            }
        }
    });
}

fn recent_files(ui: &mut Ui, app: &App, orders: &mut Orders) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        for (index, path) in app.preferences.recent_files.iter().cloned().enumerate() {
            if index == 0 {
                ui.weak("Recent");
            }
            if ui
                .link(crate::format::address::file_name(&path))
                .on_hover_text(path.to_string_lossy())
                .clicked()
            {
                orders.later(|app| app.open(path));
            }
        }
    });
}

impl Card {
    fn new(context: &Context, sample: Sample) -> Option<Self> {
        let (text, picture) = (sample.card()?, sample.thumbnail()?);
        let picture = ColorImage::from_rgba_premultiplied(
            [picture.width() as usize, picture.height() as usize],
            &picture,
        );
        Some(Self {
            sample,
            text,
            thumbnail: context.load_texture("sample", picture, TextureOptions::LINEAR),
        })
    }

    fn show(&self, ui: &mut Ui, size: Vec2) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &self.text.title));
        let (colours, painter) = (theme::colours(ui), ui.painter());

        let (above, below) = rect.split_top_bottom_at_y(rect.bottom() - TEXT_HEIGHT);
        painter.rect_filled(below, CornerRadius { nw: 0, ne: 0, sw: 8, se: 8 }, colours.raised);
        let stretch = above.size() / self.thumbnail.resolution_vec2();
        let seen = Rect::from_center_size(pos2(0.5, 0.5), stretch / stretch.max_elem());
        let corners = CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 };
        Image::new(&self.thumbnail).uv(seen).corner_radius(corners).paint_at(ui, above);

        let text = below.shrink2(vec2(12.0, 9.0));
        painter.text(
            text.min,
            Align2::LEFT_TOP,
            &self.text.title,
            FontId::proportional(16.0),
            colours.strong_text,
        );
        painter.text(
            text.right_top() + vec2(0.0, 4.0),
            Align2::RIGHT_TOP,
            &self.text.facts,
            FontId::proportional(11.5),
            colours.weak_text,
        );
        let description = painter.layout(
            self.text.description.clone(),
            FontId::proportional(13.0),
            colours.weak_text,
            text.width(),
        );
        painter.galley(text.min + vec2(0.0, 24.0), description, Color32::PLACEHOLDER);
        if response.hovered() || response.has_focus() {
            painter.rect_stroke(rect, 8.0, Stroke::new(2.0, colours.accent), StrokeKind::Inside);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if self.text.credit.is_empty() {
            response
        } else {
            response.on_hover_text(&self.text.credit)
        }
    }
}
