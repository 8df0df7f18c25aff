//! Flat colours laid over the map, to show values that have no picture.

use super::cell_window::Cells;
use super::{DrawList, HeatMap, Scene, Stratum};
use crate::art::Rgba;
use crate::world::{CellField, Code, FieldValues, LayerId, PlaneId};

#[derive(Clone, Copy)]
pub(super) enum Wash<'a> {
    /// With its layer's tint.
    Field(&'a CellField, Rgba),
    Owners,
    Heat(HeatMap),
}

impl Wash<'_> {
    /// With its values. `None` if the plane is no field, or does not show in the window.
    pub fn of_field<'a>(
        scene: &Scene<'a>,
        plane: PlaneId,
        cells: &'a Cells,
    ) -> Option<(Wash<'a>, &'a [u32])> {
        let PlaneId::Field(code) = plane else { return None };
        let field = scene.art.catalog.fields.by_code(code)?;
        Some((Wash::Field(field, scene.opacity(LayerId::Plane(plane))), cells.values(plane)?))
    }

    pub fn of_heat<'a>(scene: &Scene, cells: &'a Cells) -> Option<(Wash<'a>, &'a [u32])> {
        let heat = scene.heat?;
        Some((Wash::Heat(heat), cells.values(PlaneId::Material(heat.material))?))
    }

    pub fn colour(self, scene: &Scene, value: u32) -> Rgba {
        match self {
            Self::Field(field, tint) => field_colour(field, value).tinted(tint),
            Self::Owners => {
                Rgba::from(scene.art.catalog.owner_colour(Some(Code(value)))).faded(0.38)
            }
            Self::Heat(heat) => heat.overlay(value),
        }
    }
}

/// A number is stronger the more digits it has, so that no other cell's value affects its look.
pub(super) fn field_colour(field: &CellField, value: u32) -> Rgba {
    let (colour, strength) = match &field.values {
        FieldValues::Flag => (field.colour, 0.45),
        FieldValues::Number => {
            (field.colour, (0.25 + 0.05 * (value.max(1) as f32).log2()).min(0.75))
        }
        FieldValues::Choice(choices) => {
            (choices.by_code(Code(value)).map_or(field.colour, |choice| choice.traits), 0.45)
        }
    };
    Rgba::from(colour).faded(strength)
}

pub(super) fn push_on_the_ground(
    scene: &Scene,
    wash: (Wash, &[u32]),
    cells: &Cells,
    extent: [f32; 2],
    list: &mut DrawList,
) {
    push(scene, wash, 1.0, cells, extent, list);
}

pub(super) fn push_over_uprights(
    scene: &Scene,
    cells: &Cells,
    extent: [f32; 2],
    list: &mut DrawList,
) {
    list.stratum = Stratum::Glaze;
    for &(plane, _) in &cells.planes {
        // Drawn again faintly, a field or a border shows on a forest and leaves a city its own colours.
        let first = list.quads.len();
        match Wash::of_field(scene, plane, cells) {
            Some(wash) => push(scene, wash, 0.3, cells, extent, list),
            None => super::borders::push(scene, plane, 0.6, cells, extent, list),
        }
        list.shift_sprites(first, scene.shift(LayerId::Plane(plane)));
    }
    if let Some(heat) = Wash::of_heat(scene, cells) {
        push(scene, heat, 1.0, cells, extent, list);
    }
}

fn push(
    scene: &Scene,
    (wash, values): (Wash, &[u32]),
    strength: f32,
    cells: &Cells,
    extent: [f32; 2],
    list: &mut DrawList,
) {
    let (window, margin) =
        (&cells.window, scene.grid.projection.pitch().into_iter().fold(0.0, f64::max));
    for row in window.inner_rows() {
        for (column, centre) in window.visible_in_row(row, list, extent, margin as f32) {
            if let value @ 1.. = values[row * window.width() + column] {
                let colour = wash.colour(scene, value).faded(strength);
                list.push_wash(centre, colour);
            }
        }
    }
}
