//! The rows of a kind's form that show its art, and choose other art.

use std::collections::BTreeSet;

use eframe::egui::{Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::EditedKind;
use crate::art::ArtView;
use crate::art::builtin_names;
use crate::grid::Projection;
use crate::gui::dialogs::ArtTarget;
use crate::gui::files::Purpose;
use crate::gui::{theme, widgets};
use crate::render::Swatch;
use crate::world::{Art, ArtRef, ArtSource, List};

fn short_name(source: &ArtSource) -> String {
    source.to_string().rsplit(['/', ':']).next().unwrap_or_default().into()
}

pub fn rows(ui: &mut Ui, subject: &mut EditedKind, art: &mut Art) {
    for (label, projection) in [("Squares", Projection::Overhead), ("Diamonds", Projection::Angled)]
    {
        let shape = ArtView::of(projection);
        widgets::tall_row(ui, label, |ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(84.0, 52.0), Sense::hover());
            ui.painter().rect_filled(rect, 5.0, theme::colours(ui).blank_map);
            let swatch = Swatch::of_kind(
                &subject.catalog,
                subject.list,
                subject.code,
                subject.catalog.owners.codes().next(),
            );
            subject.sprites.paint_swatch(ui.painter(), swatch, projection, rect.shrink(3.0));
            ui.vertical(|ui| {
                let own =
                    if shape == ArtView::Square { Some(&art.square) } else { art.diamond.as_ref() };
                let name =
                    own.map_or("follows the art for squares".into(), |own| short_name(&own.source));
                ui.add(Label::new(RichText::new(name).weak()).truncate());
                ui.menu_button("Change…", |ui| choices(ui, subject, art, shape))
                    .response
                    .accessible_name(format!("Art for {}", label.to_lowercase()));
            });
        });
    }
}

fn choices(ui: &mut Ui, subject: &mut EditedKind, art: &mut Art, shape: ArtView) {
    let (target, drawings) = (
        ArtTarget { list: subject.list, code: subject.code, shape },
        builtin_names(subject.list == List::Terrains),
    );
    if ui.button("From a picture or a sheet…").clicked() {
        subject.orders.later(move |app| app.ask_for_file(Purpose::Art(target)));
    }
    let sheets = BTreeSet::from_iter(
        subject
            .catalog
            .art_references()
            .filter(|art| art.part.is_some())
            .map(|art| art.source.clone()),
    );
    for sheet in sheets
        .into_iter()
        .filter(|sheet| ui.button(format!("A tile of {}…", short_name(sheet))).clicked())
    {
        subject.orders.later(move |app| app.slice(sheet, target));
    }
    let mut drawing = None;
    ui.menu_button("Built in", |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            drawing = drawings.into_iter().filter(|name| ui.button(*name).clicked()).last()
        });
    });
    match (drawing.map(ArtRef::builtin), shape) {
        (Some(drawing), ArtView::Square) => art.square = drawing,
        (drawing @ Some(_), ArtView::Diamond) => art.diamond = drawing,
        (None, _) => {}
    }
    if shape == ArtView::Diamond
        && art.diamond.is_some()
        && ui.button("Make it from the square art").clicked()
    {
        art.diamond = None;
    }
}
