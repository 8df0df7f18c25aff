//! One open world with its tools, its canvas and its panels.

use std::collections::BTreeSet;
use std::path::PathBuf;

use eframe::egui::{CentralPanel, Context, Frame, Panel, Ui};

use super::app::Preferences;
use super::canvas::relief_controls;
use super::canvas::{
    Blocked, CanvasContents, FarExits, Guides, Minimap, OtherMaps, ToolEvent, naming,
};
use super::catalog::CatalogWindow;
use super::classes_window::ClassesWindow;
use super::command::Orders;
use super::files::Safety;
use super::panels::dock::Side;
use super::panels::{Panels, history, palette, view_bar};
use super::pictures::Pictures;
use super::rules::RulesWindow;
use super::tilesets::{SheetView, TilesetWindow};
use super::tool_runner::ToolRunner;
use super::travel::{DOUBLE_CLICK_SECONDS, FirstClick};
use super::{Canvas, Walk, theme, walk, widgets};
use crate::document::{Document, Export, Outcome, Request, Session, Version};
use crate::edit::Sides;
use crate::render::HeatMap;

use crate::tools::{self, Referring, Toolbox};
use crate::world::{Bearing, Code, EntityId, IdSource, Map, MapKey, World};

/// How near the pointer must be to an object.
const PICKING_POINTS: f64 = 4.0;
const LEAST_FOGGY_ZOOM: f64 = 0.3;

pub struct Editor {
    pub session: Session,
    pub toolbox: Toolbox,
    pub canvas: Canvas,
    pub(super) runner: ToolRunner,
    pub(super) heat_map: bool,
    pub(super) last_export: Option<(PathBuf, Export, MapKey)>,
    pub(super) catalog_window: CatalogWindow,
    pub(super) tileset_window: TilesetWindow,
    pub(super) rules_window: RulesWindow,
    pub(super) classes_window: ClassesWindow,
    sheet_view: SheetView,
    other_maps: OtherMaps,
    blocked: Blocked,
    pub(super) pictures: Pictures,
    pub(super) walk: Option<Walk>,
    pub(super) first_click: Option<FirstClick>,
    /// The exit by which the last room was dug or reached.
    pub(super) last_dug: Option<(EntityId, Bearing)>,
    /// Of the door that was last locked from the keyboard.
    pub(super) last_key: Option<Code>,
    /// When the chosen objects were last found to exist, and how many there were.
    pub(super) objects_checked: Option<(Version, usize)>,
    pub(super) safety: Safety,
    far_exits: FarExits,
    pub(super) panels: Panels,
    minimap: Minimap,
    first_shown: Option<f64>,
    /// The last export is repeated after each save.
    pub(super) exports_on_save: bool,
    /// What the designer has been told of exports already.
    pub(super) remarks_made: BTreeSet<String>,
}

impl Editor {
    /// It reads pictures, so call it in the background.
    pub(super) fn new(context: &Context, document: Document) -> Self {
        let world = document.world();
        let mut toolbox = Toolbox::new(&world.catalog, IdSource::random());
        if world.map(0).is_of_tiles() {
            (toolbox.settings.tab, toolbox.settings.brush_size) = (tools::PaletteTab::Tiles, 1);
            if world.map(0).tile_layers().next().is_none() {
                toolbox.settings.choose_tool(tools::Tool::Move);
            }
        }
        // Blocks and plateaus are likelier there than hills.
        if world.map(0).is_of_tiles() {
            (toolbox.settings.heights.sides, toolbox.settings.heights.levels) = (Sides::Cliffs, 1);
        }
        let drawing = world.tilesets().iter().find(|own| own.draws_a_map());
        if let Some(tileset) = drawing.filter(|_| !world.map(0).is_of_tiles()) {
            toolbox.settings.take_up_what_is_drawn_by(tileset, &world.catalog);
        }
        toolbox.settings.avoid_the_fill(world.map(0), &world.catalog);
        Self {
            toolbox,
            last_dug: None,
            last_key: None,
            objects_checked: None,
            canvas: Canvas::new(world.map(0)),
            walk: None,
            first_click: None,
            safety: Safety::default(),
            far_exits: FarExits::default(),
            runner: ToolRunner::default(),
            heat_map: false,
            last_export: None,
            catalog_window: CatalogWindow::default(),
            tileset_window: TilesetWindow::default(),
            rules_window: RulesWindow::default(),
            classes_window: ClassesWindow::default(),
            sheet_view: SheetView::default(),
            other_maps: OtherMaps::default(),
            blocked: Blocked::default(),
            pictures: Pictures::new(context, &world.catalog, world.map(0)),
            panels: Panels::default(),
            minimap: Minimap::default(),
            first_shown: None,
            exports_on_save: false,
            remarks_made: BTreeSet::new(),
            session: Session::new(document),
        }
    }

    pub fn document(&self) -> &Document {
        &self.session.document
    }

    pub fn map(&self) -> &Map {
        self.session.map()
    }

    /// True until what the designer has done on the map has taken effect.
    pub fn is_in_a_gesture(&self) -> bool {
        self.toolbox.is_pressed() || self.runner.is_busy()
    }

    /// The save or export that has just finished, if any has.
    pub(super) fn poll(&mut self) -> Option<(Request, Outcome)> {
        let (request, mut outcome) = self.session.document.poll()?;
        let path = request.path.display();
        let message = match (&mut outcome, request.export.clone()) {
            (Outcome::Written(_), None) => format!("Saved {path}"),
            (Outcome::Written(remarks), Some(export)) => {
                // Repeating an export takes one key, and no dialog.
                remarks.retain(|remark| self.remarks_made.insert(remark.clone()));
                match self.projection_out_of_view(export) {
                    Some(own) => format!("Exported {own}, the map's own projection: {path}"),
                    None => format!("Exported {path}"),
                }
            }
            (Outcome::Cancelled, _) => "Cancelled. No file was changed.".into(),
            (Outcome::Failed(_) | Outcome::Crashed(_), _) => return Some((request, outcome)),
        };
        self.session.messages.say(message);
        Some((request, outcome))
    }

    /// The name of the projection that an export has used, unless that is the one in view.
    fn projection_out_of_view(&self, mut export: Export) -> Option<String> {
        let index = export.map_mut().map_or(self.session.map_index(), |map| *map);
        let map = self.session.world().maps().nth(index)?;
        let is_in_view = self.canvas.projection_of(map) == map.projection && !self.canvas.all_three;
        (!is_in_view).then(|| map.projection.full_name().to_lowercase())
    }

    /// Tries again all that could not be read.
    pub(super) fn read_again(&mut self) {
        if let Some(source) = &self.session.world().source {
            source.retry();
        }
        self.minimap = Minimap::default();
        self.panels.search_again();
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        interactive: bool,
        orders: &mut Orders,
    ) {
        let context = ui.ctx().clone();
        let age = context.time() - *self.first_shown.get_or_insert(context.time());
        let interactive = interactive && age >= DOUBLE_CLICK_SECONDS;
        self.toolbox.settings.keep_within(self.session.catalog());
        self.follow_focus();
        if !self.is_in_a_gesture() && self.pictures.notice_changed_tiles() {
            self.follow_resized_sheets();
        }
        self.walk.iter_mut().for_each(|walk| walk.keep_going(&context, orders));
        self.pictures.follow_underlay(&context, self.session.map().underlay.as_ref());
        // A paged map's first view comes before the search for its problems.
        if self.session.world().source.is_none() || age >= DOUBLE_CLICK_SECONDS {
            self.panels.keep_current(&context, &self.session, &self.toolbox);
        } else {
            context.request_repaint_after_secs(DOUBLE_CLICK_SECONDS as f32);
        }
        // A change made meanwhile would cost the gesture that is being worked out.
        let held_up = self.runner.gesture_job().is_some_and(|job| job.age() > widgets::NOTICEABLE);

        Panel::bottom("status")
            .frame(theme::bar_frame())
            .show(ui, |ui| self.show_status(ui, orders));
        let mut is_balance_open = false;
        let is_on_the_right = preferences.dock.has_the_palette_on_the_right;
        if !preferences.panels_hidden && !is_on_the_right {
            self.show_palette_panel(ui, false, held_up, orders);
        }
        if !preferences.panels_hidden && self.walk.is_none() {
            preferences.dock.show(ui, |ui, side| {
                is_balance_open |= side == Side::Balance;
                if held_up {
                    ui.disable();
                }
                let Self { session, toolbox, pictures, panels, .. } = self;
                panels.show(
                    ui,
                    side,
                    super::panels::PanelContext { session, toolbox, pictures, orders },
                );
            });
        }
        if !preferences.panels_hidden && is_on_the_right {
            self.show_palette_panel(ui, true, held_up, orders);
        }
        if self.walk.is_none() {
            self.catalog_window.show(
                &context,
                &mut self.session,
                &mut self.toolbox.settings,
                &self.pictures.sprites,
                orders,
            );
            self.tileset_window.show(&context, &mut self.session, self.pictures.tiles(), orders);
            self.rules_window.show(
                &context,
                &mut self.session,
                &mut self.toolbox.settings,
                &self.pictures,
                orders,
            );
            self.classes_window.show(&context, &mut self.session, orders);
        }
        // A reference that no field has taken up is not waited for any more.
        self.toolbox.marks.referring.take_if(|own| *own != Referring::Waiting);
        self.follow_focus();
        if self.session.world().has_several_levels() || self.map().is_of_rooms() {
            Panel::top("map bar").frame(theme::bar_frame()).show(ui, |ui| {
                ui.add_enabled_ui(self.walk.is_none(), |ui| {
                    self.panels.maps.show_bar(ui, &self.session, orders)
                });
            });
        }
        if self.projection_in_view() != self.map().projection {
            view_bar::show(ui, self.map().projection, self.projection_in_view(), orders);
        }
        if !ui.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            self.session.settle();
        }

        let frame = Frame::new().fill(theme::colours(ui).canvas);
        CentralPanel::default().frame(frame).show(ui, |ui| {
            let (inspected, object) =
                (self.toolbox.marks.inspected.clone(), self.toolbox.marks.objects.first().copied());
            self.take_input(ui, interactive, orders);
            if self.toolbox.marks.inspected != inspected && !self.toolbox.marks.inspected.is_empty()
            {
                if self.inspected_room().is_some() {
                    preferences.dock.give_room_to(Side::Inspector)
                } else {
                    preferences.dock.reveal(Side::Inspector)
                }
            }
            if self.toolbox.marks.referring.is_some_and(|own| own != Referring::Waiting) {
                context.request_repaint();
            }
            if self.toolbox.marks.objects.first().is_some_and(|&now| Some(now) != object) {
                preferences.dock.reveal(Side::Inspector);
            }
            self.paint(ui, preferences.guides, is_balance_open);
            naming::show(ui, &mut self.session, &self.canvas, &mut self.toolbox.marks.naming);
            self.show_trouble(ui, orders);
            relief_controls::show(ui, self.session.map(), &mut self.canvas.relief, orders);
        });
    }

    fn show_palette_panel(
        &mut self,
        ui: &mut Ui,
        is_on_the_right: bool,
        held_up: bool,
        orders: &mut Orders,
    ) {
        palette::panel(ui, &self.session, is_on_the_right).show(ui, |ui| {
            ui.take_available_space();
            if held_up {
                ui.disable();
            }
            match &mut self.walk {
                Some(walk) => walk::panel::show(ui, walk, orders),
                None => self.show_palette(ui, orders),
            }
        });
    }

    fn show_palette(&mut self, ui: &mut Ui, orders: &mut Orders) {
        // A sheet needs all the height that it can get.
        let needs_room = self.toolbox.settings.tab.needs_tiling();
        let height = if needs_room { 72.0 } else { (ui.available_height() * 0.15).max(104.0) };
        let steps =
            Panel::bottom("history").resizable(false).exact_size(height).frame(Frame::new());
        if let Some(position) =
            steps.show(ui, |ui| history::show(ui, &self.document().history)).inner
        {
            self.go_to_step(position);
        }
        let projection = self.projection_in_view();
        let Self { session, toolbox, heat_map, pictures, sheet_view, .. } = self;
        palette::show(
            ui,
            palette::Choices {
                session,
                projection,
                inspected: &toolbox.marks.inspected,
                settings: &mut toolbox.settings,
                heat_map,
                sprites: &pictures.sprites,
                tiles: pictures.tiles(),
                sheet_view,
                has_objects: !toolbox.marks.objects.is_empty(),
                orders,
            },
        );
    }

    fn take_input(&mut self, ui: &mut Ui, interactive: bool, orders: &mut Orders) {
        // From further away, a wash over everything is quicker and looks the same.
        self.canvas.relief.is_foggy = self.walk.as_ref().is_some_and(|walk| walk.has_fog)
            && self.canvas.camera().zoom >= LEAST_FOGGY_ZOOM * self.map().actual_zoom();
        self.canvas.lay_out(ui, &self.session);
        let settings = &self.toolbox.settings;
        if self.walk.is_none()
            && self.toolbox.marks.referring.is_none()
            && (settings.tool().paints()
                || settings.tool() == tools::Tool::Eraser
                    && settings.tab != tools::PaletteTab::Objects)
        {
            self.canvas.aim_at(self.session.map(), settings.layer_id());
        }
        let (grid, reach) = (self.map().grid(), PICKING_POINTS / self.canvas.camera().zoom);
        self.toolbox.picker = self
            .pictures
            .tiles()
            .map(|tiles| tools::ObjectPicker { art: tiles.art.clone(), reach });
        for event in self.canvas.take_input(ui, grid, interactive) {
            match (event, self.walk.is_some()) {
                (ToolEvent::Press(pointer), true) => {
                    let cell = grid.in_projection(pointer.projection).cell(pointer.unwrapped());
                    cell.into_iter().for_each(|cell| orders.later(move |app| app.walk_to(cell)));
                }
                (_, true) => {}
                (_, false)
                    if self.follows_a_link(event, ui.ctx())
                        || self.turns_to_a_map_beside(event) =>
                {
                    self.canvas.lay_out(ui, &self.session);
                    return self.canvas.let_go();
                }
                (_, false) => self.runner.queue(event),
            }
        }
        self.runner.run(ui.ctx(), &mut self.toolbox, &mut self.session);
    }

    /// A press on the faded picture of another map shows that map. Returns whether it did.
    fn turns_to_a_map_beside(&mut self, event: ToolEvent) -> bool {
        let ToolEvent::Press(pointer) = event else { return false };
        let is_outside =
            self.map().grid().in_projection(pointer.projection).cell(pointer.unwrapped()).is_none();
        let is_free = self.toolbox.settings.tool() == tools::Tool::Move && !self.has_objects();
        let key = self.other_maps.at(pointer).filter(|_| is_outside && is_free);
        let map = self.session.world().maps().position(|map| Some(map.key) == key);
        map.map(|map| self.turn_to(crate::edit::Focus { map, floor: 0 })).is_some()
    }

    fn paint(&mut self, ui: &Ui, guides: Guides, is_balance_open: bool) {
        let Self { session, toolbox, pictures, panels, walk, .. } = self;
        let world =
            toolbox.preview().map_or(shown_world(session, toolbox), |preview| preview.world());
        let world = walk.as_ref().map_or(world, |walk| &walk.world);
        pictures.follow_catalog(ui.ctx(), &world.catalog);
        pictures.follow_tiles(ui.ctx(), world.map(session.map_index()));
        let (map, material) = (
            world.map(session.map_index()),
            toolbox.settings.kind_in(tools::PaletteTab::Materials),
        );
        let blocked = (guides.blocked && !map.is_of_rooms())
            .then(|| self.blocked.follow(ui.ctx(), session, &self.canvas))
            .flatten();
        self.other_maps.follow(
            ui.ctx(),
            session,
            &pictures.sprites.art,
            pictures.tiles(),
            &self.canvas,
        );
        let subject = CanvasContents {
            world,
            blocked,
            other_maps: &self.other_maps,
            types: &world.catalog.types,
            map,
            floor: session.focus().floor,
            walk: walk.as_ref(),
            far_exits: self.far_exits.follow(ui.ctx(), session, map),
            holder: panels.maps.holder(session).map(|(_, room)| room),
            sprites: &pictures.sprites,
            tiles: pictures.tiles(),
            underlay: pictures.underlay(),
            heat: self.heat_map.then(|| HeatMap::of(map, material)),
            is_paged: world.source.is_some(),
            balance: panels
                .balance()
                .filter(|own| is_balance_open && own.zones.size() == map.size()),
            toolbox,
            selection: session.selection(),
            measurement: panels.ruler.measurement(session, toolbox),
            guides,
        };
        self.canvas.paint(ui, &subject);
        if guides.minimap && walk.is_none() {
            self.minimap.show(
                ui,
                session,
                (pictures.sprites.art.clone(), pictures.tiles().map(|tiles| tiles.art.clone())),
                &mut self.canvas,
            );
        }
    }
}

/// The world with the gesture so far.
pub(super) fn shown_world<'a>(session: &'a Session, toolbox: &'a Toolbox) -> &'a World {
    toolbox.draft().map_or(session.world(), |draft| draft.world())
}
