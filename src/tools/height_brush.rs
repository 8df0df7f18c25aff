//! What the painting tools do while the Height layer is active.

use strum::{Display, VariantArray};

use super::gesture::GestureInputs;
use super::place_tool::copies;
use super::{Context, Pointer, Settings, Tool};
use crate::edit::{EditError, Sculpt, Sculpting, Sides};
use crate::grid::{CellSet, Lattice};
use crate::storage::ReadError;
use crate::world::Relief;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub enum HeightAction {
    #[default]
    Raise,
    Lower,
    /// To the height of the cell where the gesture began.
    Level,
    Set,
    Smooth,
    Roughen,
    Ramp,
}

impl HeightAction {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Raise => "Drag to raise the ground · Ctrl lowers it",
            Self::Lower => "Drag to lower the ground · Ctrl raises it",
            Self::Level => "Drag from a cell to bring others to its height",
            Self::Set => "Drag to set the height · right-click picks one",
            Self::Smooth => "Drag to even out the ground",
            Self::Roughen => "Drag to add bumps",
            Self::Ramp => "Drag from one level to another, or click at the foot of a low cliff",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeightSettings {
    pub action: HeightAction,
    /// How far raising, lowering and roughening go.
    pub levels: u8,
    /// What [`HeightAction::Set`] sets.
    pub level: u8,
    pub sides: Sides,
    /// A stamp's lowest cell lands on the level under the pointer.
    pub pastes_relative: bool,
    /// A structure that is placed on a slope has its ground levelled.
    pub levels_for_structures: bool,
    /// The step that a flat map gets when it is sculpted, if it has none. It is the height of its blocks.
    pub first_step: Option<u16>,
}

impl Default for HeightSettings {
    fn default() -> Self {
        Self {
            action: HeightAction::default(),
            levels: 2,
            level: 4,
            sides: Sides::default(),
            pastes_relative: true,
            levels_for_structures: true,
            first_step: None,
        }
    }
}

/// What sculpting needs to know of the gesture that it is part of.
#[derive(Clone, Copy, Default)]
pub(super) struct SculptPath {
    /// Where it began and where it is now, on the map's own lattice.
    ends: [Lattice; 2],
    is_reversed: bool,
}

impl SculptPath {
    pub fn new(context: Context, first: Pointer, last: Pointer) -> Self {
        Self { ends: [first, last].map(|end| context.lattice(end)), is_reversed: first.command }
    }

    fn levels(self, context: Context) -> Result<[u8; 2], ReadError> {
        let (map, grid) = (context.rules().map, context.own_grid());
        let [first, last] =
            self.ends.map(|end| grid.lattice_to_cell(end).map_or(Ok(0), |cell| map.height(cell)));
        Ok([first?, last?])
    }

    /// `strength` is from 0 to 1.
    pub fn apply(
        self,
        inputs: &mut GestureInputs,
        cells: &CellSet,
        strength: f32,
    ) -> Result<(), EditError> {
        let (context, settings) = (inputs.context, inputs.settings);
        let HeightSettings { action, levels, level, mut sides, .. } = settings.heights;
        let (symmetry, is_erasing) =
            (settings.symmetry(context.own_grid()), settings.tool() == Tool::Eraser);
        let lines = Vec::from_iter(
            copies(settings, context.own_grid())
                .map(|(copy, _)| self.ends.map(|end| copy.apply(end))),
        );
        let sculpt = match (action, self.is_reversed) {
            (HeightAction::Ramp, _) if settings.draws_a_ramp() && self.ends[0] != self.ends[1] => {
                Sculpt::Grade { lines: &lines, levels: self.levels(context)? }
            }
            (HeightAction::Ramp, _) => return Ok(inputs.draft.set_ramps(cells, !is_erasing)?),
            _ if is_erasing => {
                sides = Sides::Cliffs;
                Sculpt::Set(0)
            }
            (HeightAction::Raise, false) | (HeightAction::Lower, true) => Sculpt::Raise(levels),
            (HeightAction::Raise, true) | (HeightAction::Lower, false) => Sculpt::Lower(levels),
            (HeightAction::Level, _) => Sculpt::Set(self.levels(context)?[0]),
            (HeightAction::Set, _) => Sculpt::Set(level),
            (HeightAction::Smooth, _) => Sculpt::Smooth,
            (HeightAction::Roughen, _) => Sculpt::Roughen {
                most: levels,
                seed: settings.scatter.seed,
                symmetry: symmetry.as_ref(),
            },
        };
        let relief = inputs.draft.map().relief;
        if !context.rules().map.has_relief() {
            inputs
                .draft
                .set_relief(Relief { step: relief.step.or(settings.heights.first_step), ..relief });
        }
        // A soft rim rounds off at both ends, so that a dab is a dome and no cone.
        let strength = strength * strength * (3.0 - 2.0 * strength);
        inputs
            .draft
            .sculpt(cells, Sculpting { sculpt, sides, before: context.rules().map, strength })
    }
}

impl Settings {
    /// The brush then draws a straight line too, as a ramp needs both its ends.
    pub(super) fn draws_a_ramp(&self) -> bool {
        self.tab == super::PaletteTab::Height
            && self.heights.action == HeightAction::Ramp
            && matches!(self.tool(), Tool::Brush | Tool::Line)
    }
}
