//! A change to the whole map: its fields, and the map that it makes.

use eframe::egui::{Button, Grid as Table, Ui};

use strum::VariantArray;

use crate::analysis::problems;
use crate::document::Session;
use crate::edit::{Draft, Keep, Reframing, Relayout};
use crate::grid::{Grid, Projection, Size, SizeError, UnwrappedRect, Wrap};
use crate::gui::dialogs::picture::terrain_choices;
use crate::gui::theme;
use crate::gui::widgets::{self, counted};
use crate::storage::{Coarse, ReadError};
use crate::world::{Catalog, Code, PlaneId, Sort};

#[derive(Clone, PartialEq)]
pub enum Plan {
    Resize {
        size: Size,
        anchor: [u8; 2],
        fill: Code,
    },
    Crop(UnwrappedRect),
    Shift {
        east: i64,
        south: i64,
    },
    Wrap {
        wrap: Wrap,
        /// Columns and rows that are added, so that their count is even.
        extra: [u32; 2],
        fill: Code,
    },
    Convert {
        projection: Projection,
        keep: Keep,
        fill: Code,
    },
    /// Changes the projection, and no cell.
    Project(Projection),
    Remake(super::Remaking),
}

/// What the map is likeliest to be surrounded by.
pub(super) fn corner_terrain(session: &Session) -> Code {
    let corner = session.map().plane(PlaneId::Terrain).sample::<Coarse>(&[Some(0)], &[Some(0)], 1);
    corner.map_or(Code::NONE, |values| Code(values[0]))
}

impl Plan {
    pub fn resize(session: &Session) -> Self {
        Self::Resize { size: session.map().size(), anchor: [1, 1], fill: corner_terrain(session) }
    }

    pub fn crop(session: &Session) -> Self {
        Self::Crop(
            session
                .map()
                .grid()
                .bounds_of(session.selection())
                .unwrap_or(UnwrappedRect { x: 0..1, y: 0..1 }),
        )
    }

    pub fn shift(_: &Session) -> Self {
        Self::Shift { east: 0, south: 0 }
    }

    pub fn wrap(session: &Session) -> Self {
        Self::Wrap { wrap: session.map().wrap, extra: [0; 2], fill: corner_terrain(session) }
    }

    pub fn convert(session: &Session) -> Self {
        let projection = if session.map().projection.hexagon().is_some() {
            session.map().projection
        } else if session.map().projection.stagger().is_some() {
            Projection::Overhead
        } else {
            Projection::Layered
        };
        Self::convert_to(session, projection)
    }

    pub fn convert_to(session: &Session, projection: Projection) -> Self {
        Self::Convert { projection, keep: Keep::Look, fill: corner_terrain(session) }
    }

    /// Its title, and the word on its button.
    pub(super) fn words(&self) -> [&'static str; 2] {
        match self {
            Self::Resize { .. } => ["Resize the map", "Resize"],
            Self::Crop(_) => ["Crop to the selection", "Crop"],
            Self::Shift { .. } => ["Shift the map", "Shift"],
            Self::Wrap { .. } => ["Change the wrap", "Change"],
            Self::Convert { .. } => ["Convert the layout", "Convert"],
            Self::Project(_) => ["Change the projection", "Change"],
            Self::Remake(plan) => plan.words(),
        }
    }

    /// The grid of the map that it makes. Quick.
    pub(super) fn grid(&self, old: Grid) -> Result<Grid, SizeError> {
        Ok(match *self {
            Self::Resize { size, .. } => Grid { size, ..old },
            Self::Crop(ref bounds) => {
                // Edges that were cut no longer meet.
                let size = Reframing::crop(old, bounds.clone()).size;
                Grid {
                    size,
                    wrap: Wrap::along(
                        old.wraps_x() && size.width() == old.size.width(),
                        old.wraps_y() && size.height() == old.size.height(),
                    ),
                    ..old
                }
            }
            Self::Shift { .. } | Self::Remake(_) => old,
            Self::Wrap { wrap, extra, .. } => Grid {
                size: Size::clamped(old.size.width() + extra[0], old.size.height() + extra[1]),
                wrap,
                ..old
            },
            Self::Convert { projection, keep, .. } => Relayout::new(old, projection, keep)?.to,
            Self::Project(projection) => old.in_projection(projection),
        })
    }

    /// Returns a sentence for each thing that is lost.
    pub(super) fn carry_out(&self, draft: &mut Draft) -> Result<Vec<String>, String> {
        let map = draft.map();
        let (old, new) = (map.grid(), self.grid(map.grid()).map_err(|error| error.to_string())?);
        let made = match *self {
            Self::Resize { size, anchor, fill } => {
                reframed(Reframing::resize(old, size, anchor), draft, new, fill)
            }
            Self::Crop(ref bounds) => {
                reframed(Reframing::crop(old, bounds.clone()), draft, new, Code::NONE)
            }
            Self::Shift { east, south } => {
                reframed(Reframing::shift(old, east, south), draft, new, Code::NONE)
            }
            Self::Wrap { fill, .. } => {
                reframed(Reframing::resize(old, new.size, [0, 0]), draft, new, fill)
            }
            Self::Convert { projection, keep, fill } => relaid(
                Relayout::new(old, projection, keep).map_err(|error| error.to_string())?,
                draft,
                fill,
            ),
            Self::Project(projection) => projected(projection, draft),
            Self::Remake(ref plan) => {
                return plan.carry_out(draft).map_err(|error| error.to_string());
            }
        };
        made.map_err(|error| error.to_string())
    }

    pub(super) fn form(&mut self, ui: &mut Ui, catalog: &Catalog, old: Grid) {
        match self {
            Self::Resize { size, anchor, fill } => {
                widgets::caption(ui, "New size in cells");
                ui.horizontal(|ui| *size = widgets::size_fields(ui, "New", *size));
                let [columns, rows] = offer_a_line(ui, Grid { size: *size, ..old });
                *size = Size::clamped(size.width() + columns, size.height() + rows);
                widgets::caption(ui, "Keep the old cells at");
                anchors(ui, anchor);
                filler(ui, catalog, fill);
            }
            Self::Crop(_) => {
                drop(ui.label("Keeps the smallest rectangle of cells round the selection."))
            }
            Self::Shift { east, south } => {
                for (name, cells, wraps, side) in [
                    ("East", east, old.wraps_x(), old.size.width()),
                    ("South", south, old.wraps_y(), old.size.height()),
                ] {
                    widgets::caption(ui, &format!("Cells to the {name}"));
                    ui.add_enabled_ui(wraps, |ui| {
                        widgets::number(ui, name, cells, -i64::from(side)..=side.into(), "")
                    });
                }
                if old.projection.period()[1] == 2 && old.wraps_y() {
                    ui.weak("Staggered rows move two at a time, so that shapes are kept.");
                } else if old.projection.is_by_columns() && old.wraps_x() {
                    ui.weak("Staggered columns move two at a time, so that shapes are kept.");
                }
            }
            Self::Wrap { wrap, extra, .. } => {
                widgets::wraps(ui, wrap);
                let grid = Grid { wrap: *wrap, ..old };
                if grid.check_wrap().is_ok() || *extra == [0; 2] {
                    *extra = offer_a_line(ui, grid);
                }
            }
            Self::Convert { projection, .. } => {
                ui.weak("Rearranges the cells, so that the geography keeps its shape in another projection.");
                widgets::projections(ui, projection);
                self.layout_options(ui, catalog, old);
            }
            Self::Remake(plan) => plan.form(ui, catalog),
            Self::Project(_) => {}
        }
    }

    /// What there is to choose of a conversion, beside its projection.
    pub(super) fn layout_options(&mut self, ui: &mut Ui, catalog: &Catalog, old: Grid) {
        let Self::Convert { projection, keep, fill } = self else { return };
        if projection.cell_shape() != old.projection.cell_shape() {
            ui.radio_value(keep, Keep::Look, "Keep the picture as it is on screen");
            ui.radio_value(keep, Keep::Neighbours, "Keep every cell's neighbours, and turn it");
        }
        filler(ui, catalog, fill);
    }
}

fn reframed(
    frame: Reframing,
    draft: &mut Draft,
    new: Grid,
    fill: Code,
) -> Result<Vec<String>, ReadError> {
    let before = draft.clone();
    let (catalog, map) = (before.catalog(), before.map());
    let mut made =
        if frame.changes_nothing() { map.clone() } else { frame.apply(catalog, map, fill)? };
    made.wrap = new.wrap;
    let kept = |side: fn(Size) -> u32| u64::from(side(map.size()).min(side(new.size)));
    draft.replace_map(made, |cell| frame.moved(cell));
    let made = draft.map();
    // Links on other maps are counted too.
    let entities = Sort::VARIANTS
        .iter()
        .map(|&sort| (before.world().count(sort) - draft.world().count(sort), sort.noun()));
    let cells = if map.is_of_rooms() {
        0
    } else {
        map.size().cells() - kept(Size::width) * kept(Size::height)
    };
    let cut = std::iter::once((cells, "cell")).chain(entities);
    let mut losses = Vec::from_iter(
        cut.filter(|(count, _)| *count > 0)
            .map(|(count, noun)| format!("Cuts off {}.", counted(count, noun))),
    );
    // With no cell moved and the same wrap, there is no need to read the map for them.
    if !frame.changes_nothing() || made.wrap != map.wrap {
        losses.extend(new_problems(
            problems(catalog, made)?.len().saturating_sub(problems(catalog, map)?.len()) as u64,
        ));
    }
    Ok(losses)
}

fn relaid(layout: Relayout, draft: &mut Draft, fill: Code) -> Result<Vec<String>, ReadError> {
    let (catalog, map) = (draft.catalog(), draft.map());
    let made = layout.apply(catalog, map, fill)?;
    let lost = layout.losses(catalog, map, &made)?;
    let losses = [
        lost.wrap.then(|| "The map no longer wraps as it did.".into()),
        (lost.broken_joins > 0)
            .then(|| format!("Breaks roads or rivers in {}.", counted(lost.broken_joins, "place"))),
        new_problems(lost.new_problems),
        (lost.filler > 0)
            .then(|| format!("Adds {} round the old ones.", counted(lost.filler, "cell"))),
    ];
    draft.replace_map(made, |cell| layout.moved(cell));
    Ok(losses.into_iter().flatten().collect())
}

fn projected(projection: Projection, draft: &mut Draft) -> Result<Vec<String>, ReadError> {
    let before = problems(draft.catalog(), draft.map())?.len();
    draft.set_projection(projection);
    let after = problems(draft.catalog(), draft.map())?.len();
    Ok(Vec::from_iter(new_problems(after.saturating_sub(before) as u64)))
}

pub(super) fn new_problems(count: u64) -> Option<String> {
    (count > 0).then(|| {
        format!("Makes {}, such as a structure that no longer fits.", counted(count, "new problem"))
    })
}

/// If the grid cannot wrap as asked, says so. Returns the columns and the rows that the designer has agreed to add.
fn offer_a_line(ui: &mut Ui, grid: Grid) -> [u32; 2] {
    let Err(cause) = grid.check_wrap() else { return [0; 2] };
    ui.colored_label(theme::colours(ui).error, format!("This cannot be done: {cause}."));
    if ui.button(cause.remedy()).clicked() { cause.missing_lines() } else { [0; 2] }
}

fn anchors(ui: &mut Ui, anchor: &mut [u8; 2]) {
    const NAMES: [[&str; 3]; 3] = [["NW", "N", "NE"], ["W", "Middle", "E"], ["SW", "S", "SE"]];
    Table::new("anchors").spacing([2.0, 2.0]).show(ui, |ui| {
        for (y, row) in (0..).zip(NAMES) {
            for (x, name) in (0..).zip(row) {
                if ui
                    .add_sized([60.0, 26.0], Button::new(name).selected(*anchor == [x, y]))
                    .clicked()
                {
                    *anchor = [x, y];
                }
            }
            ui.end_row();
        }
    });
}

pub(super) fn filler(ui: &mut Ui, catalog: &Catalog, fill: &mut Code) {
    widgets::caption(ui, "Fill new cells with");
    widgets::drop_down(ui, "Terrain for new cells", 184.0, fill, &terrain_choices(catalog));
}
