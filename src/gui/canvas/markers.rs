//! The symbols and names of places, over the map.

use std::sync::Arc;

use eframe::egui::{Align2, Painter, Pos2, Vec2};

use super::labels::{TAG, Tag};
use super::pane::Pane;
use crate::art::Rgba;
use crate::grid::{Cell, Grid, WorldPos};
use crate::gui::background::Derived;
use crate::gui::sprites::Sprites;
use crate::render::{DrawList, Markers, Scene, place_names};
use crate::storage::Plane;
use crate::world::{Catalog, Entities, LayerId, MapKey, PlaneId, Sort};

/// The markers of more entities than this are chosen in the background.
const MAX_CHOSEN_AT_ONCE: u64 = 2000;
/// A name may show though its place is this many points out of view.
const MARGIN: f64 = 40.0;

/// Equal to its clones, until one is changed.
#[derive(Clone)]
struct SharedEntities(Entities);

impl PartialEq for SharedEntities {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_a_clone_of(&other.0)
    }
}

/// Equal to its clones, until one is painted.
#[derive(Clone)]
struct SharedPlane(Plane);

impl PartialEq for SharedPlane {
    fn eq(&self, other: &Self) -> bool {
        (self.0.size(), self.0.edge()) == (other.0.size(), other.0.edge())
            && self.0.changes_since(&other.0).is_empty()
    }
}

/// All that the choice of markers depends on.
#[derive(Clone, PartialEq)]
struct Basis {
    map: MapKey,
    entities: SharedEntities,
    catalog: Arc<Catalog>,
    grid: Grid,
    cell: f32,
    hidden: [bool; 3],
    regions: Vec<SharedPlane>,
}

#[derive(Default)]
pub struct PaneMarkers(Derived<Basis, (MapKey, Markers)>);

impl PaneMarkers {
    /// The first choice of many waits while the map itself `is_sharpening`.
    pub fn follow(&mut self, painter: &Painter, pane: &Pane, scene: &Scene, is_sharpening: bool) {
        let Scene { map, grid, .. } = *scene;
        let basis = Basis {
            map: map.key,
            entities: SharedEntities(map.entities.clone()),
            catalog: scene.art.catalog.clone(),
            grid,
            regions: Markers::regions(&scene.art.catalog, map)
                .map(|code| SharedPlane(map.plane(PlaneId::Region(code)).clone()))
                .collect(),
            cell: Markers::step_of(pane.cell_size()),
            hidden: [Sort::Structures, Sort::Units, Sort::Things]
                .map(|sort| map.layer(LayerId::Entities(sort)).hidden),
        };
        let work = |&Basis { ref catalog, cell, .. }: &Basis| {
            let (catalog, map) = (catalog.clone(), map.clone());
            move || (map.key, Markers::choose(&catalog, &map, grid, cell))
        };
        if map.entities.total() <= MAX_CHOSEN_AT_ONCE && basis.regions.is_empty() {
            self.0.follow_at_once(basis, |basis| work(basis)());
        } else if !is_sharpening || self.0.latest().is_some() {
            self.0.follow_gently(painter.ctx(), basis, work);
        }
    }

    /// A landmark shows even where its cell is not known.
    pub fn paint(
        &self,
        painter: &Painter,
        pane: &Pane,
        scene: &Scene,
        sprites: &Sprites,
        is_known: impl Fn(Cell) -> bool,
    ) {
        let Some((_, markers)) = self.0.latest().filter(|(map, _)| *map == scene.map.key) else {
            return;
        };
        let area = pane.visible_area().expanded(scene.reach() + MARGIN / pane.viewport.camera.zoom);
        let room = pane.rect.expand(MARGIN as f32);
        let shown = Vec::from_iter(markers.within(scene.grid, &area).into_iter().filter_map(
            |(marker, at)| {
                let at = pane.world_to_screen(at);
                let reach = Vec2::Y * marker.footprint as f32 * pane.cell_size() / 2.0;
                let is_seen = (room.contains(at) || room.contains(at + reach))
                    && (marker.is_a_landmark || is_known(marker.cell));
                is_seen.then(|| (marker, (at - pane.rect.min).into()))
            },
        ));

        let mut list = DrawList::new(WorldPos::default(), pane.projection());
        for &(marker, at) in shown.iter().rev() {
            if let Some(piece) = marker.symbol.and_then(|symbol| scene.art.gallery.symbol(symbol)) {
                list.push_piece(
                    piece,
                    at,
                    1.0,
                    Rgba::WHITE,
                    piece.mask_tint(&scene.art.catalog, marker.owner),
                );
            }
        }
        sprites.paint(painter, &list.quads, &[pane.rect.min], Vec2::ONE, Rgba::WHITE);

        let letter = |name: &str| {
            let tag = Tag::new(painter, Pos2::ZERO, Align2::LEFT_TOP, name.into());
            let size = tag.rect.size().into();
            Some((tag, size))
        };
        for (mut tag, corner) in
            place_names(&shown, pane.cell_size(), pane.rect.size().into(), letter)
        {
            tag.rect = tag.rect.translate(pane.rect.min.to_vec2() + corner.into());
            tag.paint(painter, TAG);
        }
    }
}
