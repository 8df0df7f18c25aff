//! A scene as it was in one frame, to be compared with a later one or drawn on another thread.

use std::sync::Arc;

use super::block_key::GroundShape;
use crate::art::{ArtSet, TileArt};
use crate::grid::{CellRect, CellSet, Grid};
use crate::render::{HeatMap, ReliefView, Scene, contour_interval};
use crate::storage::Plane;
use crate::world::{Map, Relief};

/// More changed rectangles than this are treated as one.
const MAX_CHANGES: usize = 128;

/// All but its cells that decides how a scene's relief looks.
#[derive(PartialEq)]
struct ReliefLook {
    shape: GroundShape,
    settings: Relief,
    view: ReliefView,
    contour_interval: u8,
    has_grid: bool,
    fog: Option<[CellSet; 2]>,
}

impl ReliefLook {
    fn of(scene: &Scene) -> Option<Self> {
        scene.surface().map(|_| Self {
            shape: GroundShape::of(scene),
            settings: scene.map.relief,
            view: scene.view,
            contour_interval: if scene.view.has_contours {
                contour_interval(scene.map.highest_level())
            } else {
                0
            },
            has_grid: scene.has_grid,
            fog: scene.fog.cloned(),
        })
    }
}

pub struct SceneSnapshot {
    map: Map,
    grid: Grid,
    floor: i16,
    heat: Option<HeatMap>,
    zones: Option<Plane>,
    pub art: Arc<ArtSet>,
    tiles: Option<Arc<TileArt>>,
    relief: Option<ReliefLook>,
    view: ReliefView,
}

impl SceneSnapshot {
    /// `art` and `tiles` are the scene's.
    pub fn of(
        scene @ &Scene { map, grid, floor, heat, zones, view, .. }: &Scene,
        art: &Arc<ArtSet>,
        tiles: Option<&Arc<TileArt>>,
    ) -> Self {
        Self {
            map: map.clone(),
            grid,
            floor,
            heat,
            zones: zones.cloned(),
            art: art.clone(),
            tiles: tiles.cloned(),
            relief: ReliefLook::of(scene),
            view,
        }
    }

    pub fn has_relief(&self) -> bool {
        self.relief.is_some()
    }

    pub fn scene(&self) -> Scene<'_> {
        let (&Self { grid, floor, heat, view, .. }, relief) = (self, self.relief.as_ref());
        Scene {
            tiles: self.tiles.as_deref(),
            grid,
            floor,
            heat,
            view,
            zones: self.zones.as_ref(),
            has_grid: relief.is_some_and(|look| look.has_grid),
            fog: relief.and_then(|look| look.fog.as_ref()),
            ..Scene::new(&self.map, &self.art)
        }
    }

    /// Otherwise its picture is of no use for `scene`, even for a moment.
    pub fn is_placed_like(&self, scene: &Scene) -> bool {
        (self.map.key, self.grid, self.floor) == (scene.map.key, scene.grid, scene.floor)
            && (self.view.turn, self.view.is_flat) == (scene.view.turn, scene.view.is_flat)
    }

    /// A draw list refers to its sprites and tiles by their numbers in these.
    pub fn has_the_art_of(&self, scene: &Scene) -> bool {
        Arc::ptr_eq(&self.art.gallery, &scene.art.gallery)
            && self.tiles.as_ref().map(Arc::as_ptr) == scene.tiles.map(std::ptr::from_ref)
    }

    /// Rectangles that cover each cell which looks different in `scene`.
    pub fn changes_in(&self, scene: &Scene) -> Vec<CellRect> {
        let alike = self.has_the_art_of(scene)
            && (self.heat, &self.art.catalog, self.zones.is_some())
                == (scene.heat, &scene.art.catalog, scene.zones.is_some())
            && self.map.has_layers_like(scene.map)
            && self.relief == ReliefLook::of(scene);
        if !alike {
            return vec![self.grid.size.rect()];
        }
        let mut changes = scene.map.changes_since(&self.map);
        changes.extend(
            scene
                .zones
                .zip(self.zones.as_ref())
                .into_iter()
                .flat_map(|(new, old)| new.changes_since(old)),
        );
        if changes.len() > MAX_CHANGES {
            Vec::from_iter(changes.into_iter().reduce(|a, b| a.union(&b)))
        } else {
            changes
        }
    }
}
