//! The map on screen, in one pane or in three.

mod furniture;
mod ghost;
mod guides;
mod input;
mod minimap;
mod names;
pub mod naming;
mod objects;
mod overlays;
mod paging;
mod pane;
mod region;
mod rooms;
mod tiles;
mod ways;

use std::time::{Duration, Instant};

use eframe::egui::{Align2, Painter, Pos2, Rect, Ui};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

pub use input::ToolEvent;
pub use minimap::Minimap;
pub use rooms::FarExits;

use super::pictures::Underlay;
use super::sprites::Sprites;
use super::tile_sheets::TileSheets;
use super::{Walk, theme};
use crate::art::Rgba;
use crate::edit::Focus;
use crate::grid::{Camera, Cell, CellSet, Grid, Projection, Size, Symmetry, WorldPos};
use crate::render::{HeatMap, Scene, picture_area};
use crate::storage::{Coarse, Miss, NonBlocking, Plane, ReadError};
use crate::tools::{Pointer, Toolbox};
use crate::walk::Way;
use crate::world::{Bearing, Entity, EntityId, Map, MapKey, Sort};
use input::Drag;
use names::Names;
use paging::Paging;
use pane::Pane;
use tiles::{Allowance, TileCache};

/// With cells smaller than this many points, cached textures replace a quad for each sprite.
const LEAST_DETAILED_CELL: f32 = 26.0;

/// Time for drawing overview textures in one frame: little while the designer is moving or
/// painting, and more once they pause.
const BUSY_ALLOWANCE: Duration = Duration::from_micros(1300);
const RESTING_ALLOWANCE: Duration = Duration::from_millis(12);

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
    pub neighbours: bool,
    pub names: bool,
    pub minimap: bool,
    /// Not remembered, as it hides the map.
    #[serde(skip)]
    pub chunks: bool,
}

impl Default for Guides {
    fn default() -> Self {
        Self { grid: false, neighbours: false, names: true, minimap: true, chunks: false }
    }
}

/// All that the canvas shows.
pub struct Subject<'a> {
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
    pub zones: Option<&'a Plane>,
    pub toolbox: &'a Toolbox,
    pub selection: &'a CellSet,
    pub way: Option<&'a Way>,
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

fn paint_in_detail(
    painter: &Painter,
    pane: &Pane,
    scene: &Scene,
    &Subject { sprites, tiles, .. }: &Subject,
) -> Shortfall {
    let (area, mut shortfall) = (pane.viewport.visible_area(), Shortfall::default());
    let list = scene.draw_list::<NonBlocking>(&area).or_else(|miss| {
        shortfall.note(miss);
        scene.draw_list::<Coarse>(&area)
    });
    let quads = scene.mosaic().map_or(Ok(Vec::new()), |mosaic| {
        mosaic.quads::<NonBlocking>(&area).or_else(|miss| {
            shortfall.note(miss);
            mosaic.quads::<Coarse>(&area)
        })
    });
    let (Ok(list), Ok(quads)) = (list, quads) else {
        paging::hatch(painter, pane.rect);
        return shortfall;
    };
    let ([ground, uprights], origin) = (list.halves(), pane.world_to_screen(list.origin));
    let paint = |half| {
        let mut mesh = sprites.mesh(painter, pane.zoom());
        sprites.append(&mut mesh, half, origin, pane.scale(), Rgba::WHITE);
        painter.add(mesh);
    };
    paint(ground);
    tiles.into_iter().for_each(|tiles| {
        tiles.paint(painter, &quads, pane.world_to_screen(area.min), pane.scale())
    });
    paint(uprights);
    shortfall
}

pub struct Canvas {
    pub all_three: bool,
    /// The map that is shown, with whether it is of rooms, and how the others were left.
    shown: (MapKey, bool),
    left: FxHashMap<MapKey, (Camera, bool)>,
    camera: Camera,
    /// The view keeps fitting the whole map until it is moved.
    fitted: bool,
    panes: Vec<Pane>,
    /// One for each projection.
    tiles: [TileCache; 3],
    names: Names,
    drag: Option<Drag>,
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
            camera: Camera {
                projection: map.projection,
                centre: WorldPos::default(),
                zoom: 1.0,
                stretch: 1.0,
            },
            fitted: true,
            panes: Vec::new(),
            tiles: Default::default(),
            names: Names::default(),
            drag: None,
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
        let middle = projection.world_to_array(pane.viewport.camera.centre);
        Some(pane.centre_of(grid.in_projection(projection).nearest_copy(cell.into(), middle)))
    }

    pub(super) fn fit(&mut self) {
        self.fitted = true;
    }

    pub fn look_at(&mut self, cell: Cell, zoom: f64) {
        let centre = self.camera.projection.array_to_world(cell.into());
        (self.camera, self.fitted) = (Camera { centre, zoom, ..self.camera }, false);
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
            .map(|pane| Pane::new(pane.rect, self.camera))
        else {
            return;
        };
        let at = pane.centre_of(cell.into());
        let excess =
            Rect::from_center_size(pane.rect.center(), pane.rect.size() * COMFORT).clamp(at) - at;
        self.camera.pan([excess.x.into(), excess.y.into()]);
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
            self.let_go();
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
            grid,
        );
        (self.fitted, self.all_three) = (fitted, all_three);
    }

    pub(super) fn zoom_by(&mut self, factor: f64, size: Size) {
        if let Some(pane) =
            self.panes.iter().find(|pane| pane.projection() == self.camera.projection)
        {
            let mut viewport = Pane::new(pane.rect, self.camera).viewport;
            viewport.zoom_about(viewport.centre, factor, size);
            (self.camera, self.fitted) = (viewport.camera, false);
        }
    }

    pub(super) fn lay_out(&mut self, ui: &Ui, map: &Map, floor: i16) {
        let grid = map.grid();
        let projections = if self.all_three {
            Vec::from_iter(Projection::VARIANTS.iter().map(|&family| map.own_kind_of(family)))
        } else {
            vec![grid.projection]
        };
        self.began = Instant::now();
        let room = ui.max_rect();
        let pitch = (room.width() + PANE_GAP) / projections.len() as f32;
        let extent = [pitch - PANE_GAP, room.height()];
        let stretch = map.stretch(grid.projection);
        self.camera = Camera { stretch, ..self.camera.switched(grid.projection) };
        // Only once, or the view would move with each room that is added.
        if map.is_of_rooms() && std::mem::take(&mut self.fitted) {
            self.camera = Camera::framing(
                grid.projection,
                picture_area(map, grid.projection, floor),
                extent.map(f64::from),
                stretch,
            );
        } else if self.fitted {
            self.camera = Camera::framing(
                grid.projection,
                grid.projection.world_bounds(grid.size),
                extent.map(f64::from),
                stretch,
            );
        }
        self.panes = (0_u8..)
            .zip(projections)
            .map(|(index, projection)| {
                let corner =
                    Pos2::new((room.left() + pitch * f32::from(index)).round(), room.top());
                Pane::of(
                    Rect::from_min_size(corner, extent.into()),
                    self.camera.mirrored(projection),
                    map,
                )
            })
            .collect();
    }

    /// Takes the camera of a pane that was panned or zoomed, and has the others follow it.
    fn move_camera(&mut self, moved: Camera, grid: Grid) {
        (self.camera, self.fitted) =
            (Camera { stretch: self.camera.stretch, ..moved.mirrored(grid.projection) }, false);
        self.camera.keep_on(grid);
        for pane in &mut self.panes {
            pane.viewport.camera = Camera {
                stretch: pane.viewport.camera.stretch,
                ..self.camera.mirrored(pane.projection())
            };
        }
    }

    pub(super) fn paint(&mut self, ui: &Ui, subject: &Subject) {
        let allowance =
            if self.busy { BUSY_ALLOWANCE } else { RESTING_ALLOWANCE } / self.panes.len() as u32;
        self.shortfall = Shortfall::default();
        if subject.is_paged {
            self.paging.read_ahead(ui.ctx(), &self.panes, subject);
        }
        if subject.guides.chunks {
            self.paging.follow_the_cache(ui.ctx(), subject.map);
        }
        self.names.follow(&subject.map.entities);
        let symmetry = subject.toolbox.settings.symmetry(subject.map.grid());
        if self.symmetry.as_ref().map(|(known, _)| known) != symmetry.as_ref() {
            self.symmetry = symmetry.map(|symmetry| (symmetry.clone(), symmetry.unpartnered()));
        }
        for (index, pane) in self.panes.iter().enumerate() {
            let painter = ui.painter_at(pane.rect);
            let grid = subject.map.grid().in_projection(pane.projection());
            let scene = Scene {
                map: subject.map,
                art: &subject.sprites.art,
                tiles: subject.tiles.map(|tiles| &*tiles.art),
                grid,
                floor: subject.floor,
                heat: subject.heat,
                zones: subject.zones,
            };
            guides::blank_map(&painter, pane, grid, theme::colours(ui).blank_map);

            let tiles = &mut self.tiles[grid.projection.number()];
            tiles.notice_changes(&scene, subject.tiles.map(|tiles| &tiles.art));
            let least = if subject.map.is_of_rooms() {
                rooms::LEAST_DETAILED_CELL
            } else {
                LEAST_DETAILED_CELL
            };
            if subject.map.is_of_rooms() {
                rooms::paint(&painter, pane, &scene, subject.far_exits, pane.cell_size() >= least);
            }
            let drawn = if pane.cell_size() >= least {
                paint_in_detail(&painter, pane, &scene, subject)
            } else {
                // The panes take turns at drawing one tile whatever it costs.
                let at_least_one =
                    ui.ctx().cumulative_frame_nr() as usize % self.panes.len() == index;
                tiles.paint(
                    &painter,
                    pane,
                    &scene,
                    Allowance { until: self.began + allowance * (index as u32 + 1), at_least_one },
                )
            };

            self.paint_over(&painter, pane, &scene, subject);
            self.shortfall.is_sharpening |= drawn.is_sharpening;
            self.shortfall.trouble = self.shortfall.trouble.take().or(drawn.trouble);
        }
        let painter = ui.painter_at(ui.max_rect());
        if let Some(heat) = subject.heat {
            furniture::heat_legend(&painter, heat, &subject.sprites.art.catalog);
        }

        if let (Some(refusal), Some(pointer)) =
            (subject.toolbox.refusal(), ui.ctx().pointer_latest_pos())
        {
            furniture::complaint(&painter, pointer + [0.0, 40.0].into(), &refusal.to_string());
        }
        if self.is_sharpening() {
            ui.ctx().request_repaint();
        }
    }

    /// All that lies over the map in one pane, from the bottom.
    fn paint_over(&self, painter: &Painter, pane: &Pane, scene: &Scene, subject: &Subject) {
        let (grid, marks) = (scene.grid, &subject.toolbox.marks);
        if let Some(underlay) = subject.underlay {
            overlays::underlay(painter, pane, grid, subject.map, underlay);
        }
        if subject.guides.chunks {
            self.paging.show_chunks(painter, pane, grid);
        }
        guides::seams(painter, pane, grid);
        let is_unbuilt = subject.map.is_of_rooms() && subject.map.entities.count(Sort::Rooms) == 0;
        if subject.guides.grid || is_unbuilt {
            guides::grid_lines(painter, pane, grid);
        }
        if is_unbuilt {
            furniture::tag(
                painter,
                pane.rect.center_top() + [0.0, 24.0].into(),
                Align2::CENTER_TOP,
                "Click a cell to add the first room".into(),
                furniture::TAG,
            );
        }
        scene.mosaic().into_iter().for_each(|mosaic| {
            objects::paint(painter, pane, &mosaic, marks.object, subject.guides.names)
        });
        if let Some((symmetry, unpartnered)) = &self.symmetry {
            overlays::symmetry(painter, pane, grid, symmetry, unpartnered);
        }
        overlays::selection(painter, pane, grid, subject.selection);
        overlays::inspected(painter, pane, grid, &marks.inspected);
        subject.walk.into_iter().for_each(|walk| ways::fog(painter, pane, grid, walk));
        let is_known =
            |cell| subject.walk.is_none_or(|walk| !walk.has_fog || !walk.fog[0].contains(cell));
        subject
            .holder
            .into_iter()
            .for_each(|room| ways::entrances(painter, pane, grid, room, is_known));
        if subject.guides.names && !subject.map.is_of_rooms() {
            self.names.paint(painter, pane, scene, is_known);
        }
        subject
            .walk
            .into_iter()
            .for_each(|walk| ways::walker(painter, pane, subject.map, subject.sprites, walk));
        if let Some((_, start)) = marks
            .link_start
            .filter(|(map, start)| (*map, start.floor) == (subject.map.key, subject.floor))
        {
            ways::link_start(painter, pane, grid, start.cell);
        }
        ghost::paint(painter, pane, grid, subject.sprites, subject.toolbox);
        if let Some(ends) = marks.ruler {
            overlays::ruler(painter, pane, grid, ends, subject.way);
        }
        if let Some((pointer, Some(cell))) = self.hover {
            guides::cursor(painter, pane, grid, cell, pointer, subject.guides.neighbours);
        }
        furniture::compass(painter, pane);
        if self.all_three {
            furniture::pane_title(painter, pane, grid.projection == subject.map.projection);
        }
    }
}
