//! The map on screen, in one pane or in three: where each looks.

mod anchor;
mod block_cache;
mod block_drawing;
mod block_key;
mod blocked;
mod ghost;
mod guides;
mod input;
mod labels;
mod markers;
mod minimap;
pub mod naming;
mod object_marks;
mod objects;
mod other_maps;
mod overlays;
mod paging;
mod painting;
mod pane;
mod region;
pub mod relief_controls;
mod relief_list;
mod rooms;
mod scene_snapshot;
mod ways;

use std::time::Instant;

use eframe::egui::{Pos2, Rect, Ui};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

pub use blocked::Blocked;
pub use input::ToolEvent;
pub use minimap::Minimap;
pub use other_maps::OtherMaps;
pub use rooms::FarExits;

use super::Walk;
use super::controls::ScrollDevice;
use super::pictures::Underlay;
use super::sprites::Sprites;
use super::tile_sheets::TileSheets;
use crate::document::Session;
use crate::grid::{ViewTurn, Viewport, WorldRect};
use crate::render::{ReliefView, Surface, headroom};
use crate::storage::Coarse;

use super::panels::ruler::Measurement;
use crate::analysis::Balance;
use crate::edit::Focus;
use crate::grid::{Camera, Cell, CellSet, Grid, Projection, Size, Symmetry, WorldPos};
use crate::render::{HeatMap, picture_area};
use crate::storage::{Miss, ReadError};
use crate::tools::{Pointer, Toolbox};
use crate::world::{Bearing, Entity, EntityId, LayerId, Map, MapKey};
use block_cache::TileCache;
use input::Drag;
use markers::PaneMarkers;
use paging::Paging;
use pane::Pane;

/// egui wakes about this much before it is asked to, which would show a frame of an animation twice.
pub const FRAME_MILLISECONDS: u64 = 17;
const PANE_GAP: f32 = 3.0;
/// Going to a cell zooms in at least this far.
const READABLE_ZOOM: f64 = 0.5;
const READABLE_ROOMS: f64 = 1.5;
/// What is kept in view stays within this share of the pane, round its middle.
const COMFORT: f32 = 0.35;

/// Which aids are drawn over the map.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Guides {
    pub grid: bool,
    pub coordinates: bool,
    pub neighbours: bool,
    pub names: bool,
    pub minimap: bool,
    pub animations: bool,
    /// The cells that cannot be walked on.
    #[serde(skip)]
    pub blocked: bool,
    /// Not remembered, as it hides the map.
    #[serde(skip)]
    pub chunks: bool,
}

impl Default for Guides {
    fn default() -> Self {
        Self {
            grid: false,
            coordinates: false,
            neighbours: false,
            names: true,
            minimap: true,
            animations: true,
            blocked: false,
            chunks: false,
        }
    }
}

/// All that the canvas shows.
pub struct CanvasContents<'a> {
    pub world: &'a crate::world::World,
    pub map: &'a Map,
    pub floor: i16,
    pub far_exits: &'a [(EntityId, Bearing)],
    /// The room whose interior the map is.
    pub holder: Option<&'a Entity>,
    pub walk: Option<&'a Walk>,
    pub sprites: &'a Sprites,
    pub tiles: Option<&'a TileSheets>,
    pub heat: Option<HeatMap>,
    /// Its chunks are read from a file or a server as they are needed.
    pub is_paged: bool,
    pub underlay: Option<&'a Underlay>,
    pub balance: Option<&'a Balance>,
    pub blocked: Option<&'a CellSet>,
    pub other_maps: &'a OtherMaps,
    pub types: &'a crate::world::CustomTypes,
    pub toolbox: &'a Toolbox,
    pub selection: &'a CellSet,
    pub measurement: Option<&'a Measurement>,
    pub guides: Guides,
}

/// Where the designer was looking, to be remembered.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct View {
    /// In fractional array coordinates, which mean the same in every projection.
    centre: [f64; 2],
    zoom: f64,
    fitted: bool,
    all_three: bool,
    #[serde(default)]
    pub map: usize,
    #[serde(default)]
    pub floor: i16,
}

/// How a frame fell short of showing the map as it is.
#[derive(Default)]
struct Shortfall {
    /// Another frame will do better.
    is_sharpening: bool,
    /// Of some of it not even an overview is at hand.
    is_unread: bool,
    trouble: Option<ReadError>,
}

impl Shortfall {
    fn note(&mut self, miss: Miss) {
        match miss {
            Miss::Pending => self.is_sharpening = true,
            Miss::Failed(error) => self.trouble = Some(error),
        }
    }
}

pub struct Canvas {
    pub all_three: bool,
    /// The map that is shown, with whether it is of rooms, and how the others were left.
    shown: (MapKey, bool),
    left: FxHashMap<MapKey, (Camera, bool)>,
    /// The projection in view, of each map that is not shown in its own.
    other_projections: FxHashMap<MapKey, Projection>,
    /// Its centre is on the flat map, as it lies unturned.
    camera: Camera,
    /// To which that centre is lifted. `None` is the level of the ground there, which has yet to be read.
    level: Option<f32>,
    pub relief: ReliefView,
    /// The view keeps fitting the whole map until it is moved.
    fitted: bool,
    /// At which the shown map is at 100%.
    actual_zoom: f64,
    panes: Vec<Pane>,
    /// One of each for each projection.
    tiles: [TileCache; Projection::VARIANTS.len()],
    relief_lists: [relief_list::ReliefList; Projection::VARIANTS.len()],
    markers: [PaneMarkers; Projection::VARIANTS.len()],
    drag: Option<Drag>,
    scroll_device: ScrollDevice,
    anchor: anchor::Anchor,
    /// Where the pointer is over the map, and the cell there.
    hover: Option<(Pointer, Option<Cell>)>,
    busy: bool,
    /// When this frame came to the canvas. The time that the tools take comes out of the allowance.
    began: Instant,
    shortfall: Shortfall,
    paging: Paging,
    /// With the cells that have no partner under it.
    symmetry: Option<(Symmetry, CellSet)>,
}

impl Canvas {
    pub(super) fn new(map: &Map) -> Self {
        Self {
            all_three: false,
            shown: (map.key, map.is_of_rooms()),
            left: FxHashMap::default(),
            other_projections: FxHashMap::default(),
            camera: Camera {
                projection: map.projection,
                centre: WorldPos::default(),
                zoom: 1.0,
                stretch: 1.0,
            },
            level: None,
            relief: ReliefView::default(),
            fitted: true,
            actual_zoom: map.actual_zoom(),
            panes: Vec::new(),
            tiles: Default::default(),
            relief_lists: Default::default(),
            markers: Default::default(),
            drag: None,
            scroll_device: ScrollDevice::default(),
            anchor: anchor::Anchor::default(),
            hover: None,
            busy: false,
            began: Instant::now(),
            shortfall: Shortfall::default(),
            paging: Paging::default(),
            symmetry: None,
        }
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// The one in view. With all three in view, the map's own if it is one of those.
    pub fn projection_of(&self, map: &Map) -> Projection {
        if self.all_three && map.projection.hexagon().is_some() {
            return Projection::Overhead;
        }
        let other = self.other_projections.get(&map.key).filter(|_| !self.all_three);
        other.map_or(map.projection, |&family| map.own_kind_of(family))
    }

    pub(super) fn view_in(&mut self, map: &Map, family: Projection) {
        self.all_three = false;
        self.other_projections.insert(map.key, family);
    }

    /// Where the map is drawn in the window.
    pub fn area(&self) -> Rect {
        self.panes.iter().fold(Rect::NOTHING, |all, pane| all.union(pane.rect))
    }

    pub fn hovered_cell(&self) -> Option<Cell> {
        self.hover?.1
    }

    /// True while some of the map is drawn blurred or out of date.
    pub fn is_sharpening(&self) -> bool {
        self.shortfall.is_sharpening
    }

    /// Why some of what is in view cannot be read.
    pub fn trouble(&self) -> Option<&ReadError> {
        self.shortfall.trouble.as_ref()
    }

    /// Where the centre of a cell's nearest copy is in the pane that shows `projection`.
    pub fn screen_position(&self, grid: Grid, projection: Projection, cell: Cell) -> Option<Pos2> {
        let pane = self.panes.iter().find(|pane| pane.projection() == projection)?;
        let middle = pane.middle();
        Some(pane.centre_of(grid.in_projection(projection).nearest_copy(cell.into(), middle)))
    }

    pub(super) fn fit(&mut self) {
        self.fitted = true;
        self.anchor.release();
    }

    pub fn look_at(&mut self, cell: Cell, zoom: f64) {
        let centre = self.camera.projection.array_to_world(cell.into());
        (self.camera, self.level, self.fitted) =
            (Camera { centre, zoom, ..self.camera }, None, false);
    }

    pub(super) fn go_to(&mut self, cell: Cell) {
        self.look_at(
            cell,
            self.camera.zoom.max(if self.shown.1 { READABLE_ROOMS } else { READABLE_ZOOM }),
        );
    }

    /// Pans as little as brings a cell away from the edges.
    pub(super) fn keep_in_view(&mut self, cell: Cell) {
        let Some(pane) = self
            .panes
            .first()
            .filter(|_| !self.fitted)
            .map(|pane| pane.looking_at(self.camera.mirrored(pane.projection()), pane.level))
        else {
            return;
        };
        let at = pane.centre_of(cell.into());
        let excess =
            Rect::from_center_size(pane.rect.center(), pane.rect.size() * COMFORT).clamp(at) - at;
        let mut moved = pane.viewport.camera;
        moved.pan([excess.x.into(), excess.y.into()]);
        let (camera, level) = pane.ground_camera(moved);
        (self.camera.centre, self.level) =
            (camera.mirrored(self.camera.projection).centre, Some(level));
    }

    /// Each map keeps its own view. Returns whether it is another than was shown.
    pub(super) fn turn_to(&mut self, map: &Map) -> bool {
        let (before, _) = std::mem::replace(&mut self.shown, (map.key, map.is_of_rooms()));
        if before != map.key {
            self.left.insert(before, (self.camera, self.fitted));
            let unseen = (
                Camera { projection: map.projection, zoom: READABLE_ZOOM * 1.5, ..self.camera },
                true,
            );
            (self.camera, self.fitted) = self.left.remove(&map.key).unwrap_or(unseen);
            (self.level, self.relief.turn, self.relief.cut_off) = (None, ViewTurn::NONE, None);
            self.let_go();
            self.anchor.release();
        }
        before != map.key
    }

    /// Ends a drag without a word to the tools.
    pub(super) fn let_go(&mut self) {
        (self.drag, self.hover) = (None, None);
    }

    pub(super) fn view(&self, Focus { map, floor }: Focus) -> View {
        let Camera { projection, centre, zoom, .. } = self.camera;
        View {
            centre: projection.world_to_smooth_array(centre),
            zoom,
            fitted: self.fitted,
            all_three: self.all_three,
            map,
            floor,
        }
    }

    pub(super) fn restore(
        &mut self,
        View { centre, zoom, fitted, all_three, .. }: View,
        grid: Grid,
    ) {
        self.move_camera(
            Camera {
                projection: grid.projection,
                centre: grid.projection.smooth_array_to_world(centre),
                zoom,
                ..self.camera
            },
            0.0,
            grid,
        );
        (self.level, self.fitted, self.all_three) = (None, fitted, all_three);
    }

    pub(super) fn zoom_by(&mut self, factor: f64, size: Size) {
        if let Some(pane) =
            self.panes.iter().find(|pane| pane.projection() == self.camera.projection)
        {
            let mut viewport = Viewport { camera: self.camera, ..pane.viewport };
            viewport.zoom_art_about(viewport.centre, factor, size, self.actual_zoom);
            (self.camera, self.fitted) = (viewport.camera, false);
        }
    }

    pub(super) fn lay_out(&mut self, ui: &Ui, session: &Session) {
        let (map, catalog, floor) = (session.map(), session.catalog(), session.focus().floor);
        // Once it is the map's own, the view follows the map, as through an undo.
        if self.other_projections.get(&map.key) == Some(&map.projection.family()) {
            self.other_projections.remove(&map.key);
        }
        let grid = map.grid().in_projection(self.projection_of(map));
        let projections = if self.all_three {
            Vec::from_iter(Projection::FOUR_SIDED.iter().map(|&family| map.own_kind_of(family)))
        } else {
            vec![grid.projection]
        };
        (self.began, self.actual_zoom) = (Instant::now(), map.actual_zoom());
        let room = ui.max_rect();
        let pitch = (room.width() + PANE_GAP) / projections.len() as f32;
        let extent = [pitch - PANE_GAP, room.height()];
        let stretch = map.stretch(grid.projection);
        self.camera = Camera { stretch, ..self.camera.switched(grid.projection) };
        let surface = Surface::of(map, catalog, grid, self.relief);
        let turn = surface.as_ref().map_or(ViewTurn::NONE, |surface| surface.turn);
        // Three panes share out the room, so they cannot stay where they are.
        if self.all_three {
            self.anchor.release();
        }
        let setting = anchor::Setting { window: ui.ctx().content_rect().size(), grid, turn };
        let [fitted_to, mut placed_in] = self.anchor.follow(setting, room);
        // Only once, or the view would move with each room that is added.
        if map.is_of_rooms() && std::mem::take(&mut self.fitted) {
            self.camera = Camera::framing(
                grid.projection,
                picture_area(map, grid.projection, floor),
                extent.map(f64::from),
                stretch,
            );
        } else if self.fitted {
            let mut bounds = turn.area(grid.projection, &grid.projection.world_bounds(grid.size));
            if surface.is_some_and(|surface| surface.step > 0.0) {
                bounds.min.y -= headroom(map, grid.projection, turn);
            }
            placed_in = fitted_to;
            let extent = if self.all_three { extent } else { fitted_to.size().into() };
            let framed = Camera::framing(grid.projection, bounds, extent.map(f64::from), stretch);
            (self.camera, self.level) = (
                Camera { centre: turn.inverse().world(grid.projection, framed.centre), ..framed },
                Some(0.0),
            );
        }
        if placed_in != room {
            let back = placed_in.center() - room.center();
            self.camera.centre = turn.world(grid.projection, self.camera.centre);
            self.camera.pan([back.x.into(), back.y.into()]);
            self.camera.centre = turn.inverse().world(grid.projection, self.camera.centre);
        }
        self.level = self.level.or_else(|| {
            let at = WorldRect { min: self.camera.centre, max: self.camera.centre };
            let point = grid.projection.world_to_lattice(at.min);
            let Some(surface) = Surface::of(map, catalog, grid, self.relief) else {
                return Some(0.0);
            };
            Some(
                surface
                    .read::<Coarse>(&at, [1, 1])
                    .ok()?
                    .level_on(grid.projection.cell_at(point), point),
            )
        });
        self.panes = (0_u8..)
            .zip(projections)
            .map(|(index, projection)| {
                let corner =
                    Pos2::new((room.left() + pitch * f32::from(index)).round(), room.top());
                let surface =
                    Surface::of(map, catalog, grid.in_projection(projection), self.relief);
                Pane::new(
                    Rect::from_min_size(corner, extent.into()),
                    self.camera.mirrored(projection),
                    self.level.unwrap_or(0.0),
                    map,
                    surface,
                )
            })
            .collect();
    }

    /// Has the pointer and the ghost follow the offset of a layer, until the panes are next laid out.
    pub(super) fn aim_at(&mut self, map: &Map, layer: LayerId) {
        for pane in &mut self.panes {
            pane.layer_shift = map.layer_shift(layer, pane.projection());
        }
    }

    /// Takes the camera of a pane that was panned or zoomed, and has the others follow it.
    fn move_camera(&mut self, moved: Camera, level: f32, grid: Grid) {
        self.level = Some(level);
        let grid = grid.in_projection(self.camera.projection);
        (self.camera, self.fitted) =
            (Camera { stretch: self.camera.stretch, ..moved.mirrored(grid.projection) }, false);
        self.camera.keep_on(grid);
        for pane in &mut self.panes {
            *pane = pane.looking_at(self.camera.mirrored(pane.projection()), level);
        }
    }
}
