//! The screen shown while no map is open: samples, recent files, and ways to start.

use eframe::egui::{
    Align2, Color32, Context, CursorIcon, FontId, Image, Rect, Response, RichText, Role,
    ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, UiBuilder, Vec2, WidgetInfo, pos2,
    vec2,
};

use super::command::Command;
use super::files::Source;
use super::sprites::{self, Sprites};
use super::{App, commands, theme, widgets};
use crate::document::{Job, Sample, Waker};
use crate::grid::Projection;
use crate::render::{Scene, picture};
use crate::world::{Map, Property};

const MAX_WIDTH: f32 = 1120.0;
const GAP: f32 = 16.0;
const COLUMNS: usize = 4;

struct Card {
    sample: Sample,
    title: String,
    facts: String,
    description: String,
    credit: String,
    thumbnail: TextureHandle,
    /// How much of the picture, round its middle, is filled with map.
    crop: f32,
}

pub struct Welcome {
    cards: Vec<Card>,
    loading: Option<Job<Vec<Card>>>,
}

impl Welcome {
    pub fn new(context: &Context, waker: &Waker) -> Self {
        let context = context.clone();
        let cards =
            move || Sample::all().filter_map(|sample| Card::new(&context, sample)).collect();
        Self { cards: Vec::new(), loading: Some(Job::spawn(waker, cards)) }
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        app: &App,
        issued: &mut Vec<&'static Command>,
    ) -> Option<Source> {
        if let Some(Ok(cards)) = Job::finished(&mut self.loading) {
            self.cards = cards;
        }
        let room = ui.max_rect();
        let width = (room.width() - 48.0).min(MAX_WIDTH);
        let height = 480.0 + 28.0 * app.preferences.recent_files.len() as f32;
        let top = room.top() + ((room.height() - height) / 2.4).max(8.0);
        let column = Rect::from_min_max(
            pos2(room.center().x - width / 2.0, top),
            pos2(room.center().x + width / 2.0, room.bottom()),
        );
        let page = |ui: &mut Ui| {
            heading(ui, app, issued);
            ui.add_space(22.0);
            widgets::caption(ui, "Samples");
            let sample = self.samples(ui, (width + GAP) / COLUMNS as f32 - GAP);
            ui.add_space(8.0);
            sample.or(recent_files(ui, app))
        };
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ScrollArea::vertical().show(ui, page).inner
        })
        .inner
    }

    fn samples(&self, ui: &mut Ui, card_width: f32) -> Option<Source> {
        let size = vec2(card_width, card_width * 0.62 + 92.0);
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP - 0.5);
            for card in &self.cards {
                if card.show(ui, size).clicked() {
                    chosen = Some(Source::Sample(card.sample));
                }
            }
            for _ in Sample::all().filter(|_| self.is_loading()) {
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                ui.painter().rect_filled(rect, 8.0, theme::colours(ui).raised);
            }
        });
        chosen
    }
}

fn heading(ui: &mut Ui, app: &App, issued: &mut Vec<&'static Command>) {
    ui.horizontal(|ui| {
        ui.add(widgets::sized_icon(ui, "app", 72.0).alt_text("Logo"));
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.add_space(4.0);
            ui.label(RichText::new("Tilewright").size(34.0).strong());
            ui.weak("Paint maps for strategy games, roguelikes and MUDs, and see what they cost in RAM.");
        });
    });
    ui.add_space(16.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 9.0);
        for command in [&commands::NEW, &commands::NEW_FROM_PICTURE, &commands::OPEN] {
            command.labelled_button(ui, app, issued);
        }
        ui.add_space(6.0);
        ui.weak("or drop a map or a picture on this window");
    });
}

fn recent_files(ui: &mut Ui, app: &App) -> Option<Source> {
    let recent = &app.preferences.recent_files;
    if !recent.is_empty() {
        widgets::caption(ui, "Recent");
    }
    let mut chosen = None;
    for path in recent {
        ui.horizontal(|ui| {
            if ui.link(path.file_name().unwrap_or_default().to_string_lossy()).clicked() {
                chosen = Some(Source::File(path.clone()));
            }
            ui.add(
                eframe::egui::Label::new(
                    RichText::new(path.parent().unwrap_or(path).to_string_lossy()).weak(),
                )
                .truncate(),
            );
        });
    }
    chosen
}

fn text_property(map: &Map, name: &str) -> String {
    match map.properties.get(name) {
        Some(Property::Text(text)) => text.clone(),
        _ => String::new(),
    }
}

impl Card {
    fn new(context: &Context, sample: Sample) -> Option<Self> {
        let world = sample.load().ok()?;
        let (map, sprites) = (world.map(0), Sprites::shared(context, &world.catalog));
        let crop = match map.projection {
            Projection::Overhead => 1.0,
            Projection::Angled => 0.45,
            Projection::Layered => 0.85,
        };
        let drawn = picture(&Scene::new(map, &sprites.art), (560.0 / crop) as u32).ok()?;
        Some(Self {
            sample,
            title: map.name.clone(),
            facts: format!("{} {}", map.size(), map.projection),
            description: text_property(map, "description"),
            credit: text_property(map, "credit"),
            thumbnail: sprites::picture_texture(context, &drawn),
            crop,
        })
    }

    fn show(&self, ui: &mut Ui, size: Vec2) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &self.title));
        let (colours, painter) = (theme::colours(ui), ui.painter());
        painter.rect_filled(rect, 8.0, colours.raised);

        let (above, below) = rect.split_top_bottom_at_y(rect.bottom() - 92.0);
        let stretch = above.size() / self.thumbnail.resolution_vec2();
        let seen = Rect::from_center_size(pos2(0.5, 0.5), stretch / stretch.max_elem() * self.crop);
        let corners = eframe::egui::CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 };
        Image::new(&self.thumbnail).uv(seen).corner_radius(corners).paint_at(ui, above);

        let text = below.shrink(12.0);
        painter.text(
            text.min,
            Align2::LEFT_TOP,
            &self.title,
            FontId::proportional(16.0),
            colours.strong_text,
        );
        painter.text(
            text.right_top() + vec2(0.0, 4.0),
            Align2::RIGHT_TOP,
            &self.facts,
            FontId::proportional(11.5),
            colours.weak_text,
        );
        let description = painter.layout(
            self.description.clone(),
            FontId::proportional(13.0),
            colours.weak_text,
            text.width(),
        );
        painter.galley(text.min + vec2(0.0, 26.0), description, Color32::PLACEHOLDER);
        if response.hovered() || response.has_focus() {
            painter.rect_stroke(rect, 8.0, Stroke::new(2.0, colours.accent), StrokeKind::Inside);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if self.credit.is_empty() { response } else { response.on_hover_text(&self.credit) }
    }
}
