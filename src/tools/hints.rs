//! What the status bar and the history say about the tool in hand.

use super::HeightAction;
use super::{ObjectForm, PaletteTab, Settings, Tool};
use crate::world::Catalog;

impl Settings {
    pub fn hint(&self) -> &'static str {
        match (self.tool(), self.tab) {
            (Tool::Eraser, PaletteTab::Barriers) => {
                "Click an edge, or drag along edges, to clear them"
            }
            (Tool::Brush, PaletteTab::Barriers) => "Click an edge, or drag along edges",
            (Tool::Line, PaletteTab::Barriers) => "Drag from corner to corner",
            (Tool::Rectangle | Tool::Ellipse, PaletteTab::Barriers) => {
                "Drag over cells to fence them in"
            }
            (Tool::Fill, PaletteTab::Barriers) => "Click to fence in a stretch of one terrain",
            (Tool::Brush, PaletteTab::Links) => {
                "Click where it starts, then where it leads, on any map · double-click follows one"
            }
            (Tool::Brush, PaletteTab::Rooms) => {
                "Click to add or choose a room · drag between rooms to connect them"
            }
            (tool, PaletteTab::Objects) if tool.paints() => match self.objects.form {
                ObjectForm::Rectangle | ObjectForm::Ellipse => {
                    "Drag from corner to corner · Shift for equal sides · Ctrl turns snapping off or on"
                }
                ObjectForm::Polygon | ObjectForm::Polyline => {
                    "Click each point · Enter, a right-click or the last point again ends it"
                }
                _ => "Click to place · Ctrl turns snapping off or on",
            },
            (Tool::Move, PaletteTab::Objects) => {
                "Click or drag a box to choose · drag to move · arrows nudge · right-click removes a point"
            }
            (Tool::Eraser, PaletteTab::Objects) => "Click the objects to erase",
            (Tool::Eraser, PaletteTab::Height) if self.heights.action == HeightAction::Ramp => {
                "Drag to turn ramps back into cliffs"
            }
            (Tool::Brush, PaletteTab::Height) => self.heights.action.hint(),
            (Tool::Eraser, _) => "Drag to erase from this layer",
            (Tool::Brush, _) if self.scatters() => {
                "Drag to scatter · Shift+click kinds to mix them"
            }
            (Tool::Brush, PaletteTab::Structures) => "Click to build · right-click picks",
            (Tool::Brush, PaletteTab::Units | PaletteTab::Things) => {
                "Click to place, again to stack · right-click picks"
            }
            (Tool::Brush, PaletteTab::Tiles) => {
                "Drag to paint · X and Y flip · Z rotates · right-click picks"
            }
            (Tool::Brush, _) => "Drag to paint · Shift+click draws a line · right-click picks",
            (Tool::Line, _) => "Drag from one end to the other · Esc cancels",
            (Tool::Rectangle, _) => "Drag from corner to corner · Shift for a square",
            (Tool::Ellipse, _) => "Drag from corner to corner · Shift for a circle",
            (Tool::Fill, PaletteTab::Materials) => {
                "Click to fill a deposit, or a bare stretch of one terrain"
            }
            (Tool::Fill, _) => "Click to fill a stretch that is all alike",
            (Tool::Stamp, _) => "Click to stamp · X and Y flip · Z rotates · Esc puts it down",
            (Tool::Move, _) => {
                "Click to inspect · drag what stands on a cell, or the selection, to move it"
            }
            (Tool::Select, _) => "Drag from corner to corner to select",
            (Tool::Lasso, _) => "Draw round what to select",
            (Tool::Wand, _) => "Click to select a stretch that is alike in this layer",
            (Tool::SelectSame, _) => "Click to select everything of that kind in this layer",
            (Tool::Ruler, _) => {
                "Drag for the cheapest way and its cost · click a cell or a unit for its range"
            }
            (Tool::Centre, _) => "Click where the centre of symmetry should be",
        }
    }

    /// What the history calls a gesture made with these settings.
    pub fn step_label(&self, catalog: &Catalog) -> String {
        let subject = match self.tab {
            PaletteTab::Barriers => self.barrier.name(),
            PaletteTab::Tiles => "tiles",
            PaletteTab::Links => "a link",
            PaletteTab::Rooms => "a room",
            _ => self.kind_name(catalog, self.kind()),
        };
        match self.tool() {
            Tool::Eraser => format!("Erase {}", self.layer_id().name(catalog)),
            Tool::SelectSame => "Select the same".into(),
            tool if !tool.paints() => tool.to_string(),
            _ if self.tab == PaletteTab::Objects => {
                format!("Add an object: {}", self.objects.form.to_string().to_lowercase())
            }
            _ if self.tab == PaletteTab::Height => {
                format!("Height: {}", self.heights.action.to_string().to_lowercase())
            }
            _ if self.scatters() => format!("Scatter {}", self.tab.to_string().to_lowercase()),
            _ if self.tab.holds_entities() => format!("Place {subject}"),
            tool if self.paints_amounts(catalog) => {
                format!(
                    "{tool}: {subject} {} {}",
                    ["=", "+", "-"][self.operation as usize],
                    self.amount()
                )
            }
            tool => format!("{tool}: {subject}"),
        }
    }
}
