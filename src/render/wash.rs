//! Flat colours laid over the map, to show values that have no picture.

use super::window::Cells;
use super::{DrawList, HeatMap, Part, Scene, Stratum};
use crate::art::Rgba;
use crate::grid::CELL_PIXELS;
use crate::world::{CellField, Code, FieldValues, LayerId, PlaneId};

#[derive(Clone, Copy)]
pub(super) enum Wash<'a> {
    /// With its layer's opacity.
    Field(&'a CellField, f32),
    Owners,
    Heat(HeatMap),
}

impl Wash<'_> {
    /// Those that show in a window, from the bottom, each with its values.
    pub fn all<'a>(
        scene: &Scene<'a>,
        cells: &'a Cells,
    ) -> impl Iterator<Item = (Wash<'a>, &'a [u32])> {
        let fields = cells.planes.iter().filter_map(|(plane, values)| {
            let PlaneId::Field(code) = plane else { return None };
            let opacity = scene.map.layer(LayerId::Plane(*plane)).shown()?;
            Some((
                Wash::Field(scene.art.catalog.fields.by_code(*code)?, opacity),
                values.as_slice(),
            ))
        });
        let heat = scene.heat.and_then(|heat| {
            Some((Wash::Heat(heat), cells.values(PlaneId::Material(heat.material))?))
        });
        fields.chain(cells.zones.as_deref().map(|owners| (Wash::Owners, owners))).chain(heat)
    }

    pub fn colour(self, scene: &Scene, value: u32) -> Rgba {
        match self {
            Self::Field(field, opacity) => field_colour(field, value).faded(opacity),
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

#[derive(Clone, Copy)]
pub(super) enum Coat {
    OnTheGround,
    OverUprights,
}

pub(super) fn push(
    scene: &Scene,
    cells: &Cells,
    extent: [f32; 2],
    coat: Coat,
    list: &mut DrawList,
) {
    let window = &cells.window;
    list.stratum = if matches!(coat, Coat::OnTheGround) { Stratum::Wash } else { Stratum::Glaze };
    for (wash, values) in Wash::all(scene, cells) {
        // A faint second coat shows on a forest, and leaves a city its own colours.
        let strength = match (wash, coat) {
            (Wash::Heat(_), Coat::OnTheGround) | (Wash::Owners, Coat::OverUprights) => continue,
            (Wash::Field(..), Coat::OverUprights) => 0.3,
            _ => 1.0,
        };
        for row in window.inner_rows() {
            for (column, centre) in window.visible_in_row(row, list, extent, CELL_PIXELS as f32) {
                if let value @ 1.. = values[row * window.width() + column] {
                    list.push_tile(
                        scene.art.gallery.white,
                        Part::Whole,
                        centre,
                        wash.colour(scene, value).faded(strength),
                    );
                }
            }
        }
    }
}
