//! What every tool has in common.
//!
//! The ghost under an idle pointer is that of a gesture which has begun but was never applied, so it
//! cannot differ from what a click does.

use std::sync::Arc;

use super::{PaletteTab, Settings};
use crate::edit::{Draft, EditError, Focus, History, Revision};
use crate::grid::{Cell, CellSet, Grid, Lattice, LatticePoint, Projection, Unwrapped, WorldPos};
use crate::render::Swatch;
use crate::storage::ReadError;
use crate::world::{Entity, EntityId, IdSource, MapKey, Placement, Position, Refusal, Sort, World};

/// A state of the history, with its selection and the map and floor that are shown.
pub type Basis = (Revision, Arc<CellSet>, Focus);

/// The map that the tools work on, as it was before the gesture.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub world: &'a World,
    pub selection: &'a Arc<CellSet>,
    pub focus: Focus,
    pub revision: Revision,
}

impl<'a> Context<'a> {
    pub fn new(history: &'a History) -> Self {
        Self {
            world: history.world(),
            selection: history.selection(),
            focus: history.focus(),
            revision: history.revision(),
        }
    }

    pub fn basis(self) -> Basis {
        (self.revision, self.selection.clone(), self.focus)
    }

    pub fn rules(self) -> Placement<'a> {
        Placement { catalog: &self.world.catalog, map: self.world.map(self.focus.map) }
    }

    pub(super) fn own_grid(self) -> Grid {
        self.world.map(self.focus.map).grid()
    }

    /// The map's grid as the pane under the pointer shows it.
    pub(super) fn grid(self, pointer: Pointer) -> Grid {
        self.own_grid().in_projection(pointer.projection)
    }

    pub(super) fn cell(self, pointer: Pointer) -> Option<Cell> {
        self.grid(pointer).cell(pointer.unwrapped())
    }

    /// The pointer's cell on the map's own lattice, whichever pane it is over.
    pub(super) fn lattice(self, pointer: Pointer) -> Lattice {
        self.own_grid().projection.array_to_lattice(pointer.unwrapped())
    }

    pub(super) fn draft(self, label: impl Into<String>) -> Draft {
        Draft::new(label, self.world, self.selection, self.focus)
    }

    pub(super) fn position(self, cell: Cell) -> Position {
        self.focus.spot(cell).position
    }

    /// The structure on a cell or the topmost of any other sort, if `layer` holds entities.
    pub(super) fn entity_in(self, layer: PaletteTab, cell: Cell) -> Option<&'a Entity> {
        match layer.sort()? {
            Sort::Structures => self.rules().structure_at(cell.into()),
            sort => self
                .rules()
                .map
                .entities
                .at(self.position(cell))
                .filter(|entity| entity.sort() == sort)
                .last(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Of the pane that the pointer is over.
    pub projection: Projection,
    pub at: LatticePoint,
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
}

impl Pointer {
    pub fn unwrapped(self) -> Unwrapped {
        self.projection.lattice_to_array(self.cell())
    }

    pub(super) fn cell(self) -> Lattice {
        self.projection.cell_at(self.at)
    }

    pub(super) fn world(self) -> WorldPos {
        self.projection.lattice_to_world(self.at)
    }

    /// This point as another pane has it.
    pub(super) fn seen_in(self, projection: Projection) -> LatticePoint {
        if projection == self.projection {
            self.at
        } else {
            projection.array_to_lattice(self.unwrapped()).centre()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GhostStyle {
    /// Just its outline.
    #[default]
    Outline,
    /// The chosen kind, faintly, on each cell.
    Paint,
    Remove,
    /// Its figures stand on its cells.
    Place,
    /// The map is shown as it would be, inside an outline.
    Preview,
    /// The map is shown as it would be, with no outline.
    Bare,
}

/// What letting go of the button now would do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ghost {
    pub style: GhostStyle,
    pub cells: CellSet,
    /// Structures or units, and where they would be anchored.
    pub figures: Vec<(Cell, Swatch)>,
    /// Edges that are marked, each as a cell and its neighbour across the edge.
    pub edges: Vec<[Cell; 2]>,
    pub refusal: Option<Refusal>,
    /// The ground would be levelled for its figures.
    pub levels_the_ground: bool,
    /// Where the next point of an object would go, in the units of objects.
    pub point: Option<[f64; 2]>,
    /// Two corners of the box that objects are being chosen with, in the pane of this projection.
    pub band: Option<(Projection, [WorldPos; 2])>,
    /// The objects that a click or a box would choose.
    pub objects: Vec<EntityId>,
}

impl Ghost {
    pub(super) fn new(style: GhostStyle, cells: CellSet) -> Self {
        Self { style, cells, ..Self::default() }
    }
}

/// A property is being given an object to refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referring {
    Waiting,
    /// The one with this number has been clicked.
    To(u32),
}

/// What tools leave on the map without changing it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// What the inspector shows instead of the selection, unless it is empty.
    pub inspected: Arc<CellSet>,
    /// The objects that it shows instead of either.
    pub objects: Vec<EntityId>,
    /// The points of a polygon or a polyline that is being drawn, in the units of objects.
    pub path: Vec<[f64; 2]>,
    pub referring: Option<Referring>,
    pub ruler: Option<[Cell; 2]>,
    /// The cell whose range the ruler shows.
    pub range_from: Option<Cell>,
    /// Where a link starts whose other end is still to be clicked, on the map with this key.
    pub link_start: Option<(MapKey, Position)>,
    /// Where the room or the landmark is whose name is being typed on the map.
    pub naming: Option<(Position, Sort)>,
    /// The inspector is to give the keys to the inspected room's description.
    pub wants_a_description: bool,
}

/// What a gesture is applied with.
pub(super) struct GestureInputs<'a> {
    pub context: Context<'a>,
    pub settings: &'a Settings,
    pub draft: &'a mut Draft,
    pub ids: &'a mut IdSource,
}

/// One use of a tool, from press to release.
pub(super) trait Gesture: Send {
    /// The pointer is here: at the press, and after each move.
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError>;

    fn ghost(&self) -> &Ghost;

    /// Whether to apply after every move, and not only on release.
    fn paints_as_it_goes(&self) -> bool {
        false
    }

    /// Does what the ghost shows.
    fn apply(&mut self, _: GestureInputs) -> Result<(), EditError> {
        Ok(())
    }

    /// Changes what is not in the world: after each move with the button down, and on release.
    fn mark(
        &self,
        _: Context,
        _: &mut Settings,
        _: &mut Marks,
        _released: bool,
    ) -> Result<(), ReadError> {
        Ok(())
    }
}

impl Marks {
    /// In place of whatever was inspected or was being drawn.
    pub fn choose_objects(&mut self, objects: Vec<EntityId>) {
        (self.objects, self.inspected, self.path) = (objects, Arc::default(), Vec::new());
    }
}
