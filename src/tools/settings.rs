//! What the designer has chosen to paint, and with what.

use strum::{Display, VariantArray};

use super::Context;
use super::ink::Ink;
use crate::grid::{Cell, Form, MAX_SIDE};
use crate::render::Swatch;
use crate::storage::{Paint, ReadError};
use crate::world::{Body, Catalog, Code, PlaneId, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Tool {
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eraser,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Layer {
    Terrain,
    Materials,
    Structures,
    Units,
}

impl Layer {
    /// Structures and units are placed one by one, so they have only the brush and the eraser.
    pub fn offers(self, tool: Tool) -> bool {
        matches!(self, Self::Terrain | Self::Materials)
            || matches!(tool, Tool::Brush | Tool::Eraser)
    }
}

/// What painting does to an amount that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Operation {
    Set,
    Add,
    Subtract,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    chosen_tool: Tool,
    /// What choosing something to paint goes back to from the eraser.
    painting_tool: Tool,
    pub layer: Layer,
    pub brush_size: u32,
    pub tip: Form,
    pub terrain: Code,
    pub material: Code,
    pub operation: Operation,
    pub amount: u32,
    pub structure: Code,
    pub unit: Code,
    pub owner: Option<Code>,
}

impl Settings {
    pub fn new(catalog: &Catalog) -> Self {
        // The middle of the list shows up well on a new map, which is filled with the first.
        let terrain =
            catalog.terrains.get(catalog.terrains.len() / 2).map_or(Code::NONE, |kind| kind.code);
        Self {
            chosen_tool: Tool::Brush,
            painting_tool: Tool::Brush,
            layer: Layer::Terrain,
            brush_size: 3,
            tip: Form::Round,
            terrain,
            material: catalog.materials.first_code(),
            operation: Operation::Set,
            amount: 500,
            structure: catalog.structures.first_code(),
            unit: catalog.units.first_code(),
            owner: catalog.owners.first().map(|owner| owner.code),
        }
    }

    pub fn tool(&self) -> Tool {
        if self.layer.offers(self.chosen_tool) { self.chosen_tool } else { Tool::Brush }
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.chosen_tool = tool;
        if tool != Tool::Eraser {
            self.painting_tool = tool;
        }
    }

    /// Whoever picks something from a palette means to paint it.
    pub fn put_eraser_down(&mut self) {
        self.chosen_tool = self.painting_tool;
    }

    pub fn uses_brush_size(&self) -> bool {
        let paints_cells = self.layer.offers(Tool::Line);
        self.tool() == Tool::Eraser
            || paints_cells && matches!(self.tool(), Tool::Brush | Tool::Line)
    }

    /// Small brushes change by a cell, large ones by a fifth.
    pub fn resize_brush(&mut self, larger: bool) {
        let size = self.brush_size;
        let size = if larger { size + (size / 5).max(1) } else { size - (size / 6).max(1) };
        self.brush_size = size.clamp(1, MAX_SIDE);
    }

    pub fn hint(&self) -> &'static str {
        match (self.tool(), self.layer) {
            (Tool::Eraser, Layer::Terrain) => "Drag to erase terrain",
            (Tool::Eraser, Layer::Materials) => "Drag to erase the chosen material",
            (Tool::Eraser, Layer::Structures) => "Drag to remove structures",
            (Tool::Eraser, Layer::Units) => "Drag to remove units",
            (_, Layer::Structures) => "Click to build · right-click picks",
            (_, Layer::Units) => "Click to place, again to stack · right-click picks",
            (Tool::Brush, _) => "Drag to paint · Shift+click draws a line · right-click picks",
            (Tool::Line, _) => "Drag from one end to the other · Esc cancels",
            (Tool::Rectangle, _) => "Drag from corner to corner · Shift for a square",
            (Tool::Ellipse, _) => "Drag from corner to corner · Shift for a circle",
            (Tool::Fill, Layer::Terrain) => "Click to fill a stretch of one terrain",
            (Tool::Fill, Layer::Materials) => {
                "Click to fill a deposit, or a bare stretch of one terrain"
            }
        }
    }

    /// What the active layer paints, as a picture.
    pub fn swatch(&self) -> Swatch {
        let owner = self.owner;
        match self.layer {
            Layer::Terrain => Swatch::Terrain(self.terrain),
            Layer::Materials => Swatch::Deposit { material: self.material, amount: self.amount },
            Layer::Structures => {
                Swatch::Entity { body: Body::Structure, kind: self.structure, owner }
            }
            Layer::Units => {
                Swatch::Entity { body: Body::Unit(Unit::default()), kind: self.unit, owner }
            }
        }
    }

    pub(super) fn ink(&self) -> Ink {
        let material = PlaneId::Material(self.material);
        match (self.layer, self.tool() == Tool::Eraser, self.operation) {
            (Layer::Terrain, false, _) => Ink::Plane(PlaneId::Terrain, Paint::Set(self.terrain.0)),
            (Layer::Terrain, true, _) => Ink::Plane(PlaneId::Terrain, Paint::Set(0)),
            (Layer::Materials, true, _) => Ink::Plane(material, Paint::Set(0)),
            (Layer::Materials, false, Operation::Set) => {
                Ink::Plane(material, Paint::Set(self.amount))
            }
            (Layer::Materials, false, Operation::Add) => {
                Ink::Plane(material, Paint::Add(self.amount))
            }
            (Layer::Materials, false, Operation::Subtract) => {
                Ink::Plane(material, Paint::Subtract(self.amount))
            }
            (Layer::Structures, ..) => Ink::RemoveStructures,
            (Layer::Units, ..) => Ink::RemoveUnits,
        }
    }

    /// False if the catalog has no kind at all for the active layer.
    pub(super) fn has_kind(&self, catalog: &Catalog) -> bool {
        match self.layer {
            Layer::Terrain => true,
            Layer::Materials => catalog.materials.by_code(self.material).is_some(),
            Layer::Structures => catalog.structures.by_code(self.structure).is_some(),
            Layer::Units => catalog.units.by_code(self.unit).is_some(),
        }
    }

    /// What the history calls a gesture made with these settings.
    pub(super) fn step_label(&self, catalog: &Catalog) -> String {
        let subject = match self.layer {
            Layer::Terrain => catalog.terrains.name_of(self.terrain),
            Layer::Materials => catalog.materials.name_of(self.material),
            Layer::Structures => catalog.structures.name_of(self.structure),
            Layer::Units => catalog.units.name_of(self.unit),
        };
        match (self.tool(), self.layer) {
            (Tool::Eraser, Layer::Materials) => format!("Erase {subject}"),
            (Tool::Eraser, layer) => format!("Erase {}", layer.to_string().to_lowercase()),
            (_, Layer::Structures | Layer::Units) => format!("Place {subject}"),
            (tool, Layer::Terrain) => format!("{tool}: {subject}"),
            (tool, Layer::Materials) => {
                let sign = ["=", "+", "-"][self.operation as usize];
                format!("{tool}: {subject} {sign} {}", self.amount)
            }
        }
    }

    /// Takes up what a cell has in the active layer.
    pub(super) fn pick(&mut self, context: Context, cell: Cell) -> Result<(), ReadError> {
        let rules = context.rules();
        match self.layer {
            Layer::Terrain => match rules.map.terrain(cell)? {
                Code::NONE => return Ok(()),
                terrain => self.terrain = terrain,
            },
            Layer::Materials => {
                let others = rules.catalog.materials.iter().map(|kind| kind.code);
                for material in std::iter::once(self.material).chain(others) {
                    if let amount @ 1.. = rules.map.amount(material, cell)? {
                        (self.material, self.amount, self.operation) =
                            (material, amount, Operation::Set);
                        break;
                    }
                }
            }
            Layer::Structures => {
                if let Some(structure) = rules.structure_at(cell.into()) {
                    (self.structure, self.owner) = (structure.kind, structure.owner);
                }
            }
            Layer::Units => {
                if let Some(unit) = rules.units_at(cell.into()).last() {
                    (self.unit, self.owner) = (unit.kind, unit.owner);
                }
            }
        }
        self.put_eraser_down();
        Ok(())
    }
}
