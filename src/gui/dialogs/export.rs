//! The Export dialog: what each format is for, what it will write and what it leaves out.

use eframe::egui::{Button, Checkbox, ScrollArea, Ui, vec2};
use strum::VariantArray;

use super::{Dialog, confirm, modal};
use crate::document::{Export, PictureOptions, Session};
use crate::format::FileType;
use crate::format::exits::TableFormat;
use crate::format::tiled::Dialect;
use crate::gui::files::Purpose;
use crate::gui::{App, widgets};
use crate::render::MAX_PICTURE_SIDE;
use crate::world::{LayerId, PlaneId, Sort};

const LIST_WIDTH: f32 = 170.0;
const FORM_WIDTH: f32 = 430.0;
const HEIGHT: f32 = 320.0;

pub const NOT_PAINTED: &str = "Only a painted map has a cell array";
pub const NO_ROOMS: &str = "This world has no rooms";

#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum ExportFormat {
    Tmj,
    Tmx,
    Json,
    Binary,
    Flat,
    Png,
    ExitsJson,
    ExitsCsv,
    Zone,
    Wesnoth,
}

struct Description {
    name: &'static str,
    purpose: &'static str,
    writes: &'static str,
    leaves_out: &'static str,
}

impl ExportFormat {
    fn description(self) -> Description {
        let tiled = Description {
            name: "Tiled JSON (.tmj)",
            purpose: "For Phaser, Excalibur and other loaders of Tiled's JSON.",
            writes: "A file for each map, with its tiles, entities and the values of its cells. Its pictures go beside it.",
            leaves_out: "Kept stamps. Rules become the tiles that they draw. The washes of fields are there, as hidden layers.",
        };
        let exits = Description {
            name: "Exits (.json)",
            purpose: "For a MUD server of your own.",
            writes: "One table of all the rooms, with their names, descriptions, exits, doors and keys, and the start.",
            leaves_out: "Things, containers, links, properties and painted maps.",
        };
        let world = Description {
            name: "JSON world (.json)",
            purpose: "For any game that reads JSON, and for version control.",
            writes: "One file with the whole world.",
            leaves_out: "Nothing. It refers to your own pictures, and does not copy them.",
        };
        match self {
            Self::Tmj => tiled,
            Self::Tmx => Description {
                name: "Tiled XML (.tmx)",
                purpose: "For Tiled itself, pygame and other loaders of Tiled's XML.",
                ..tiled
            },
            Self::Json => world,
            Self::Binary => Description {
                name: "Binary world (.twm)",
                purpose: "For a game in Rust, and for very large worlds.",
                ..world
            },
            Self::Flat => Description {
                name: "Array for C (.bin)",
                purpose: "For a game in C or C++, with nothing to parse.",
                writes: "This map's cells as the RAM panel lays them out, a file of its structures and units, and a header.",
                leaves_out: "Art, properties, and whatever the cell's layout has no field for.",
            },
            Self::Png => Description {
                name: "Picture (.png)",
                purpose: "To show, print or use as a background.",
                writes: "One picture of this map, in its own projection.",
                leaves_out: "Hidden layers, and objects that have no picture.",
            },
            Self::ExitsJson => exits,
            Self::ExitsCsv => Description {
                name: "Exits (.csv)",
                purpose: "For a spreadsheet, or a MUD server of your own.",
                ..exits
            },
            Self::Wesnoth => Description {
                name: "Wesnoth map (.map)",
                purpose: "For Battle for Wesnoth.",
                writes: "This map's terrain, roads, rivers, villages and starts, with a border if it has none.",
                leaves_out: "Other structures, units, materials and heights. You are told which.",
            },
            Self::Zone => Description {
                name: "CircleMUD zone (.wld)",
                purpose: "For CircleMUD and tbaMUD.",
                writes: "One file of all the rooms, with their numbers, flags, exits, doors and extra descriptions.",
                leaves_out: "Diagonal exits, things, containers, links and painted maps. You are told how many.",
            },
        }
    }

    /// Why it cannot be written, if it cannot.
    pub fn obstacle(self, session: &Session) -> Option<&'static str> {
        match self {
            Self::Wesnoth => crate::format::wesnoth::obstacle(session.map()),
            Self::Flat if session.map().is_of_rooms() => Some(NOT_PAINTED),
            Self::ExitsJson | Self::ExitsCsv | Self::Zone
                if session.world().count(Sort::Rooms) == 0 =>
            {
                Some(NO_ROOMS)
            }
            _ => None,
        }
    }
}

pub struct ExportDialog {
    format: ExportFormat,
    all_maps: bool,
    only_the_selection: bool,
    picture: PictureOptions,
    repeats: bool,
}

impl ExportDialog {
    /// With the choices of the last export, unless a format is given.
    pub fn new(app: &App, format: Option<ExportFormat>) -> Self {
        let editor = app.editor();
        let last =
            editor.and_then(|editor| editor.last_export.as_ref()).map(|(_, export, _)| export);
        let picture = match last {
            Some(Export::Picture(options)) => options.clone(),
            _ => PictureOptions {
                has_markers: app.preferences.guides.names,
                ..PictureOptions::default()
            },
        };
        let mut dialog = Self {
            format: ExportFormat::Tmj,
            all_maps: matches!(last, Some(Export::AllForTiled(_))),
            only_the_selection: picture.cells.is_some(),
            picture,
            repeats: editor.is_some_and(|editor| editor.exports_on_save),
        };
        let is_the_last = |format: &ExportFormat| {
            let own = editor.map(|editor| dialog.export(*format, &editor.session));
            own.zip(last).is_some_and(|(own, last)| {
                own.extension() == last.extension()
                    && std::mem::discriminant(&own) == std::mem::discriminant(last)
            })
        };
        dialog.format = format
            .or(ExportFormat::VARIANTS.iter().copied().find(is_the_last))
            .unwrap_or(dialog.format);
        dialog
    }

    fn export(&self, format: ExportFormat, session: &Session) -> Export {
        let file = |file_type| Export::File { file_type, map: session.map_index() };
        match format {
            ExportFormat::Tmj if self.all_maps => Export::AllForTiled(Dialect::Json),
            ExportFormat::Tmx if self.all_maps => Export::AllForTiled(Dialect::Xml),
            ExportFormat::Tmj => file(FileType::Tmj),
            ExportFormat::Tmx => file(FileType::Tmx),
            ExportFormat::Json => file(FileType::Json),
            ExportFormat::Binary => file(FileType::Binary),
            ExportFormat::Flat => file(FileType::Flat),
            ExportFormat::Zone => file(FileType::Zone),
            ExportFormat::Wesnoth => file(FileType::Wesnoth),
            ExportFormat::ExitsJson => Export::Exits(TableFormat::Json),
            ExportFormat::ExitsCsv => Export::Exits(TableFormat::Csv),
            ExportFormat::Png => {
                let cells = session.selection().bounds().filter(|_| self.only_the_selection);
                Export::Picture(PictureOptions {
                    focus: session.focus(),
                    cells,
                    ..self.picture.clone()
                })
            }
        }
    }

    fn list(&mut self, ui: &mut Ui, session: &Session) {
        for &format in ExportFormat::VARIANTS {
            let button = Button::selectable(self.format == format, format.description().name)
                .right_text("")
                .min_size(vec2(LIST_WIDTH, 26.0));
            let obstacle = format.obstacle(session);
            if ui
                .add_enabled(obstacle.is_none(), button)
                .on_disabled_hover_text(obstacle.unwrap_or_default())
                .clicked()
            {
                self.format = format;
            }
        }
    }

    fn form(&mut self, ui: &mut Ui, session: &Session) {
        let Description { purpose, writes, leaves_out, .. } = self.format.description();
        ui.strong(purpose);
        for (caption, text) in [("It writes", writes), ("It leaves out", leaves_out)] {
            ui.add_space(4.0);
            widgets::caption(ui, caption);
            ui.label(text);
        }
        ui.add_space(8.0);
        match self.format {
            ExportFormat::Tmj | ExportFormat::Tmx if session.world().has_several_levels() => {
                let all = format!("All {} maps", session.world().levels().count());
                widgets::segments(ui, &mut self.all_maps, [(false, "This map"), (true, &all)]);
                if self.all_maps {
                    ui.weak(
                        "They share their pictures, and each link names the file that it leads to.",
                    );
                }
            }
            ExportFormat::Png => self.picture_form(ui, session),
            _ => {}
        }
    }

    fn picture_form(&mut self, ui: &mut Ui, session: &Session) {
        let options = &mut self.picture;
        ui.horizontal(|ui| {
            ui.label("Scale");
            widgets::number(
                ui,
                "Scale",
                &mut options.percent,
                1..=PictureOptions::MAX_PERCENT,
                "%",
            );
            ui.label("with its longest side at most");
            widgets::number(
                ui,
                "Longest side",
                &mut options.max_side,
                16..=MAX_PICTURE_SIDE,
                " pixels",
            );
        });
        let has_a_selection = !session.selection().is_empty();
        self.only_the_selection &= has_a_selection;
        ui.add_enabled(
            has_a_selection,
            Checkbox::new(&mut self.only_the_selection, "Only the selection"),
        );
        ui.horizontal(|ui| {
            ui.checkbox(&mut options.has_markers, "Names and symbols");
            ui.checkbox(&mut options.has_starts, "Player starts");
            ui.checkbox(&mut options.has_grid, "Grid");
            ui.checkbox(&mut options.has_fields, "Fields");
        });
        ui.add_space(4.0);
        widgets::caption(ui, "Layers");
        let (map, catalog) = (session.map(), session.catalog());
        let is_listed = |id: LayerId| {
            !id.is_group()
                && id != LayerId::Underlay
                && (options.has_fields || !matches!(id, LayerId::Plane(PlaneId::Field(_))))
        };
        let layers = Vec::from_iter(
            map.layers
                .with_looks()
                .filter(|(layer, look)| !look.state.hidden && is_listed(layer.id)),
        );
        ui.horizontal_wrapped(|ui| {
            for (layer, _) in layers {
                let mut is_drawn = !options.hidden.contains(&layer.id);
                if ui.checkbox(&mut is_drawn, layer.title(catalog)).changed() {
                    options.hidden.retain(|id| *id != layer.id);
                    options.hidden.extend((!is_drawn).then_some(layer.id));
                }
            }
        });
    }
}

impl Dialog for ExportDialog {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(editor) = app.tabs.current_mut() else { return false };
        let session = &editor.session;
        let height = HEIGHT.min(app.context.content_rect().height() - 190.0);
        let (answer, dismissed) =
            modal(&app.context, "Export", LIST_WIDTH + FORM_WIDTH + 18.0, |ui| {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(LIST_WIDTH);
                        self.list(ui, session);
                    });
                    ui.add_space(12.0);
                    ui.vertical(|ui| {
                        ui.set_width(FORM_WIDTH);
                        ui.set_height(height);
                        ScrollArea::vertical()
                            .max_height(height)
                            .auto_shrink(false)
                            .show(ui, |ui| self.form(ui, session));
                    });
                });
                ui.checkbox(
                    &mut self.repeats,
                    "Export again on every save, while this world is open",
                );
                let is_possible = self.format.obstacle(session).is_none();
                let is_entered = is_possible
                    && !app.keys_were_taken
                    && !ui.is_sizing_pass()
                    && ui.input(|input| input.key_pressed(eframe::egui::Key::Enter));
                confirm(ui, "Export…", is_possible).or(is_entered.then_some(true))
            });
        if answer == Some(true) {
            let export = self.export(self.format, session);
            editor.exports_on_save = self.repeats;
            app.ask_for_file(Purpose::Export(export));
        }
        answer.is_none() && !dismissed
    }
}
