//! Every value of the inspected or selected cells, and of what stands on them, for many at once.

mod group;
mod properties;

use std::sync::Arc;

use eframe::egui::{Button, Checkbox, Ui};

use super::Desk;
use super::survey::Survey;
use crate::analysis::{Group, common_values};
use crate::edit::Draft;
use crate::grid::CellSet;

use crate::gui::commands::tools::MOVE;
use crate::gui::session::Version;
use crate::gui::{Session, widgets};
use crate::storage::{Paint, ReadError};
use crate::world::{Catalog, EntityId, LayerId, Map, Placement, PlaneId, Scale};

/// More cells than this are read in the background.
const MAX_CELLS_AT_ONCE: u64 = 2000;
/// And more than this are changed there.
const MAX_CELLS_TO_ADJUST: u64 = 1 << 20;
const FIELD_WIDTH: f32 = 176.0;

/// The state of the world, the cells, and the unit that is singled out.
type Question = (Version, Arc<CellSet>, Option<EntityId>);

struct Findings {
    /// What these are about, which may no longer be what is selected.
    cells: Arc<CellSet>,
    values: Vec<(PlaneId, Option<u32>)>,
    structures: Group,
    units: Group,
    /// From the bottom, if one cell is inspected.
    stack: Vec<EntityId>,
}

impl Findings {
    fn of(
        catalog: &Catalog,
        map: &Map,
        cells: Arc<CellSet>,
        singled_out: Option<EntityId>,
    ) -> Result<Self, ReadError> {
        let standing = Placement { catalog, map }.standing_on(&cells);
        let (structures, mut units): (Vec<_>, Vec<_>) =
            standing.into_iter().partition(|entity| entity.is_structure());
        let stack = Vec::from_iter(units.iter().map(|unit| unit.id).filter(|_| cells.len() == 1));
        if let Some(id) = singled_out.filter(|id| stack.contains(id)) {
            units.retain(|unit| unit.id == id);
        }
        Ok(Self {
            values: common_values(catalog, map, &cells)?,
            structures: Group::of(&structures),
            units: Group::of(&units),
            stack,
            cells,
        })
    }
}

#[derive(Default)]
pub struct Inspector {
    /// One unit of a stack, to be edited without the others.
    singled_out: Option<EntityId>,
    findings: Survey<Question, Findings>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let inspected = &desk.toolbox.marks.inspected;
        let cells = if inspected.is_empty() { desk.session.selection() } else { inspected }.clone();
        if cells.is_empty() {
            ui.weak("Select some cells, or click one with this tool:");
            MOVE.button(
                ui,
                Button::new((widgets::icon(ui, "pointer"), MOVE.label)),
                true,
                desk.orders,
            );
            return show_map(ui, desk.session);
        }
        let (key, singled_out) =
            ((desk.session.version(), cells.clone(), self.singled_out), self.singled_out);
        let find = |_: &_| {
            let ((catalog, map), cells) = (desk.session.snapshot(), cells.clone());
            move || Findings::of(&catalog, &map, cells, singled_out)
        };
        let findings = if cells.len() <= MAX_CELLS_AT_ONCE && desk.session.world().source.is_none()
        {
            self.findings.at_once(ui, key, |key| find(key)())
        } else {
            self.findings.show(
                ui,
                key,
                desk.session.is_costly(cells.len()),
                &format!("Inspect {}", widgets::counted(cells.len(), "cell")),
                find,
            )
        };
        if let Some(findings) = findings.filter(|findings| findings.cells == cells) {
            let lone = cells.cells().next().filter(|_| cells.len() == 1);
            ui.strong(lone.map_or_else(
                || widgets::counted(cells.len(), "cell"),
                |cell| format!("Cell {cell}"),
            ));
            group::show(ui, desk, LayerId::Structures, &findings.structures);
            group::show_stack(ui, desk.session, &findings.stack, &mut self.singled_out);
            group::show(ui, desk, LayerId::Units, &findings.units);
            show_ground(ui, desk, findings);
        }
    }
}

fn show_ground(
    ui: &mut Ui,
    Desk { session, orders, .. }: &mut Desk,
    Findings { cells, values, .. }: &Findings,
) {
    let catalog = session.catalog().clone();
    widgets::caption(ui, "Ground");
    widgets::form("ground").show(ui, |ui| {
        for &(plane, value) in values {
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
                let set = move |draft: &mut Draft| {
                    Ok(draft.map_mut().paint(plane, &cells, Paint::Set(value))?)
                };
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

fn show_map(ui: &mut Ui, session: &mut Session) {
    let (name, index) = (session.map().name.clone(), session.map_index);
    widgets::caption(ui, "This map");
    widgets::form("map").show(ui, |ui| {
        widgets::row(ui, "Name", |ui| {
            widgets::text(ui, "Name of the map", Some(&name), FIELD_WIDTH, |typed| {
                match typed.trim() {
                    "" => Err("A name cannot be blank".into()),
                    name if session.world().find_map(name).is_some_and(|found| found != index) => {
                        Err("Another map has that name".into())
                    }
                    name => {
                        session
                            .adjust("Rename the map", |draft| draft.map_mut().name = name.into());
                        Ok(())
                    }
                }
            })
        });
        let shown = session
            .map()
            .properties
            .iter()
            .map(|(name, value)| (name.clone(), Some(value.clone())))
            .collect();
        if let Some(change) = properties::rows(ui, "map", &shown) {
            session.adjust(change.label(), |draft| change.apply(&mut draft.map_mut().properties));
        }
    });
}
