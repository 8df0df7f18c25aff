//! Every value of the inspected or selected cells, and of what stands on them, for many at once.

mod group;
mod object;
mod passages;

mod room;

use std::sync::Arc;

use eframe::egui::{Button, Checkbox, CollapsingHeader, Ui};

use strum::VariantArray;

use super::PanelContext;
use super::survey::Survey;
use crate::analysis::{Group, ObjectGroup, common_values};
use crate::document::Version;
use crate::edit::{Draft, Focus};
use crate::grid::CellSet;
use crate::gui::properties::PropertyForm;
use crate::world::MAX_HEIGHT;

use crate::gui::commands::tools::MOVE;
use crate::gui::object_actions::MAX_OBJECTS_AT_ONCE;
use crate::gui::widgets;
use crate::storage::ReadError;
use crate::walk;
use crate::world::{
    Bearing, EntityId, ExitMask, Gid, LayerId, MapKey, Placement, PlaneId, Scale, Sort, World,
};

/// More cells than this are read in the background.
const MAX_CELLS_AT_ONCE: u64 = 2000;
/// And more than this are changed there.
const MAX_CELLS_TO_ADJUST: u64 = 1 << 20;
const FIELD_WIDTH: f32 = 176.0;

/// The state of the world, the cells, and the unit or thing that is singled out.
type Question = (Version, Arc<CellSet>, Option<EntityId>);

struct InspectedCells {
    /// What these are about, which may no longer be what is selected.
    cells: Arc<CellSet>,
    map: MapKey,
    values: Vec<(PlaneId, Option<u32>)>,
    /// In the order of [`Sort`].
    groups: Vec<Group>,
    /// If one cell is inspected: each sort's entities from the bottom, and the cell's exits.
    stacks: Vec<Vec<EntityId>>,
    exits: Option<ExitMask>,
    /// The room whose interior the map is.
    holder: Option<(usize, EntityId)>,
}

impl InspectedCells {
    fn of(
        world: &World,
        focus: Focus,
        cells: Arc<CellSet>,
        singled_out: Option<EntityId>,
    ) -> Result<Self, ReadError> {
        let (catalog, map) = (&*world.catalog, world.map(focus.map));
        let (standing, lone) = (
            Placement { catalog, map }.standing_on(&cells, focus.floor),
            cells.cells().next().filter(|_| cells.len() == 1),
        );
        let (mut groups, mut stacks) = (Vec::new(), Vec::new());
        for &sort in Sort::VARIANTS {
            let mut entities =
                Vec::from_iter(standing.iter().copied().filter(|entity| entity.sort() == sort));
            let stack =
                Vec::from_iter(entities.iter().map(|entity| entity.id).filter(|_| lone.is_some()));
            if let Some(id) = singled_out.filter(|id| stack.contains(id)) {
                entities.retain(|entity| entity.id == id);
            }
            groups.push(Group::of(catalog, map, &entities));
            stacks.push(stack);
        }
        Ok(Self {
            values: if map.is_of_rooms() {
                Vec::new()
            } else {
                common_values(catalog, map, &cells)?
            },
            exits: lone.map(|cell| walk::exits(world, focus.spot(cell))).transpose()?,
            holder: lone
                .filter(|_| !map.is_of_rooms())
                .and_then(|_| world.room_around(focus.map))
                .map(|(map, room)| (map, room.id)),
            map: map.key,
            groups,
            stacks,
            cells,
        })
    }
}

#[derive(Default)]
pub struct Inspector {
    /// One unit or thing of a cell, to be edited without the others.
    singled_out: Option<EntityId>,
    findings: Survey<Question, InspectedCells>,
    objects: Survey<(Version, Vec<EntityId>), ObjectGroup>,
}

impl Inspector {
    fn show_objects(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let ids = &panel.toolbox.marks.objects;
        let key = (panel.session.version(), ids.clone());
        let find = |_: &_| {
            let ((catalog, map), ids) = (panel.session.snapshot(), ids.clone());
            move || Ok(ObjectGroup::of(&catalog, &map, ids))
        };
        let group = if ids.len() <= MAX_OBJECTS_AT_ONCE {
            self.objects.at_once(ui, key, |key| find(key)())
        } else {
            self.objects.show(ui, key, false, "Inspect the objects", find)
        };
        if let Some(group) = group.filter(|group| group.ids == *ids) {
            object::show(ui, panel, group);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        if !panel.toolbox.marks.objects.is_empty() {
            return self.show_objects(ui, panel);
        }
        let inspected = &panel.toolbox.marks.inspected;
        let cells =
            if inspected.is_empty() { panel.session.selection() } else { inspected }.clone();
        if cells.is_empty() {
            ui.weak("Select some cells, or click one with this tool:");
            MOVE.button(
                ui,
                Button::new((widgets::icon(ui, "pointer"), MOVE.label)),
                true,
                panel.orders,
            );
            return show_map(ui, panel);
        }
        let (key, singled_out) =
            ((panel.session.version(), cells.clone(), self.singled_out), self.singled_out);
        let find = |_: &_| {
            let (world, focus, cells) =
                (panel.session.world().clone(), panel.session.focus(), cells.clone());
            move || InspectedCells::of(&world, focus, cells, singled_out)
        };
        let findings = if cells.len() <= MAX_CELLS_AT_ONCE && panel.session.world().source.is_none()
        {
            self.findings.at_once(ui, key, |key| find(key)())
        } else {
            self.findings.show(
                ui,
                key,
                panel.session.is_costly(cells.len()),
                &format!("Inspect {}", widgets::counted(cells.len(), "cell")),
                find,
            )
        };
        if let Some(findings) = findings
            .filter(|findings| findings.cells == cells && findings.map == panel.session.map().key)
        {
            let lone = cells.cells().next().filter(|_| cells.len() == 1);
            ui.strong(lone.map_or_else(
                || widgets::counted(cells.len(), "cell"),
                |cell| format!("Cell {cell}"),
            ));
            if let Some(exits) = findings.exits {
                let ways = Vec::from_iter(exits.bearings().map(Bearing::label)).join(" ");
                let title =
                    if ways.is_empty() { "No exits".into() } else { format!("Exits: {ways}") };
                CollapsingHeader::new(title)
                    .id_salt("exits")
                    .show(ui, |ui| ui.weak(format!("The exit mask is {:#010x}.", exits.0)));
            }
            if let Some((cell, holder)) = lone.zip(findings.holder) {
                room::show_entrances(ui, panel.session, holder, cell);
            }
            // What holds the others comes first, and what is only beside the cell last.
            let mut sorts = Vec::from_iter(
                Sort::VARIANTS.iter().copied().filter(|&sort| sort != Sort::Objects),
            );
            sorts.sort_by_key(|&sort| (sort != Sort::Rooms, sort == Sort::Barriers));
            for sort in sorts {
                let (group, stack) =
                    (&findings.groups[sort as usize], &findings.stacks[sort as usize]);
                let is_editable = panel.session.map().layer(LayerId::Entities(sort)).is_editable();
                ui.add_enabled_ui(is_editable, |ui| match sort {
                    Sort::Barriers => passages::show_barriers(ui, panel.session, &group.ids, lone),
                    _ => {
                        group::show_stack(ui, panel.session, sort, stack, &mut self.singled_out);
                        group::show(ui, panel, sort, group);
                    }
                });
            }
            object::choice(ui, panel, &findings.stacks[Sort::Objects as usize]);
            if !findings.values.is_empty() {
                show_ground(ui, panel, findings);
            }
        }
    }
}

fn show_ground(
    ui: &mut Ui,
    PanelContext { session, orders, .. }: &mut PanelContext,
    InspectedCells { cells, values, .. }: &InspectedCells,
) {
    let catalog = session.catalog().clone();
    widgets::caption(ui, "Ground");
    widgets::form("ground").show(ui, |ui| {
        for &(plane, value) in
            values.iter().rev().filter(|(plane, _)| matches!(plane, PlaneId::Tiles(_)))
        {
            let tile = session
                .map()
                .tiling
                .as_ref()
                .zip(value)
                .map_or(widgets::MIXED.into(), |(tiling, gid)| tiling.describe(Gid(gid)));
            widgets::row(ui, session.map().layer_name(LayerId::Plane(plane), &catalog), |ui| {
                ui.label(tile)
            });
        }
        // A map of tiles is spared the rows of the layers that it lacks.
        let (layers, has_tiles) = (session.map().layers.clone(), session.map().tiling.is_some());
        let map = session.map().clone();
        let is_listed = |plane: PlaneId| {
            layers.has(LayerId::Plane(plane))
                || if plane.is_optional() { map.shows_values_of(plane) } else { !has_tiles }
        };
        for &(plane, value) in values
            .iter()
            .filter(|(plane, _)| !matches!(plane, PlaneId::Tiles(_)) && is_listed(*plane))
        {
            let (name, editable) = (
                catalog.plane_name(plane),
                session.map().layer(LayerId::Plane(plane)).is_editable(),
            );
            let field =
                |ui: &mut Ui| value_field(ui, &format!("{name} here"), catalog.scale(plane), value);
            if let Some(value) =
                widgets::row(ui, name, |ui| ui.add_enabled_ui(editable, field).inner)
            {
                let (label, is_quick, cells) = (
                    format!("Set {name}"),
                    cells.len() <= MAX_CELLS_TO_ADJUST && !session.world().is_remote(),
                    cells.clone(),
                );
                let set = move |draft: &mut Draft| draft.paint(plane, &cells, value);
                if is_quick {
                    session.try_adjust(label, set);
                } else {
                    orders.later(|app| app.change_in_background(label, set));
                }
            }
        }
    });
}

/// Returns the new value, if one was given.
fn value_field(ui: &mut Ui, name: &str, scale: Scale, value: Option<u32>) -> Option<u32> {
    match scale {
        Scale::Amount => widgets::mixed_number(ui, name, value, 0..=u32::MAX, "").1,
        Scale::Height => widgets::mixed_number(ui, name, value, 0..=MAX_HEIGHT.into(), "").1,
        Scale::Flag => {
            let mut on = value == Some(1);
            let field = ui
                .add(Checkbox::without_text(&mut on).indeterminate(value.is_none()))
                .accessible_name(name);
            field.changed().then_some(on.into())
        }
        Scale::Named(names) => {
            let choices = Vec::from_iter(
                names.into_iter().map(|(code, name)| (code.0, name)).chain([(0, "None")]),
            );
            widgets::mixed_drop_down(ui, name, FIELD_WIDTH, value, &choices)
        }
    }
}

fn show_map(ui: &mut Ui, PanelContext { session, toolbox, orders, .. }: &mut PanelContext) {
    let (catalog, map) = session.snapshot();
    widgets::caption(ui, "This map");
    widgets::form("map").show(ui, |ui| {
        widgets::row(ui, "Name", |ui| {
            super::maps::name_field(ui, "Name of the map", FIELD_WIDTH, session)
        });
        if let Some([width, height]) = session.map().tiling.as_ref().map(|tiling| tiling.tile_size)
        {
            widgets::row(ui, "Tiles", |ui| ui.label(format!("{width}×{height} pixels")));
        }
        if map.tiling.is_some() && session.world().has_several_levels() {
            let mut place = map.place.as_ref().map(|place| place.at);
            widgets::row(ui, "Place", |ui| {
                let mut has_one = place.is_some();
                ui.add(Checkbox::without_text(&mut has_one))
                    .accessible_name("The map has a place")
                    .on_hover_text("Maps that have a place, in pixels, show each other");
                place = has_one.then(|| place.unwrap_or_default());
                for (along, axis) in place.iter_mut().flatten().zip(["x", "y"]) {
                    widgets::number(
                        ui,
                        &format!("The map's {axis}"),
                        along,
                        -1_000_000_000..=1_000_000_000,
                        "",
                    );
                }
            });
            if place != map.place.as_ref().map(|place| place.at) {
                session.adjust("Move the map", |draft| draft.set_map_place(place));
            }
        }
        let (mut class, mut properties) = (map.class.clone(), map.properties.clone());
        let references = Some((&map, &mut toolbox.marks.referring));
        if let Some(label) =
            (PropertyForm { noun: "map", types: &catalog.types, references, orders }).edit(
                ui,
                &mut class,
                &mut properties,
            )
        {
            session.adjust(label, |draft| draft.change_map_properties(|own| *own = properties));
        }
        if class != map.class {
            session.adjust("Set the map's class", |draft| draft.set_map_class(class));
        }
    });
}
