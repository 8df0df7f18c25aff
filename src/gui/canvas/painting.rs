//! One frame of the canvas: the map in each pane, and all that lies over it.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Align2, Painter, Ui};

use super::block_cache;
use super::pane::Pane;
use super::relief_list::{ReliefList, list_for};
use super::scene_snapshot::SceneSnapshot;
use super::{
    Canvas, CanvasContents, Shortfall, ghost, guides, labels, objects, overlays, paging, rooms,
    ways,
};
use crate::art::ArtView;
use crate::art::Rgba;
use crate::art::TileArt;
use crate::grid::CELL_PIXELS;
use crate::gui::commands::map::ROOM_KEYS;
use crate::gui::panels::ruler::Measurement;
use crate::gui::theme;
use crate::render::Surface;
use crate::render::{Batch, LEAST_SPRITE_CELL, Scene};
use crate::world::{BlendMode, LayerId, Map, PlaneId, Sort};

/// With cells smaller than this many points, cached textures replace a quad for each sprite.
const LEAST_DETAILED_CELL: f32 = 26.0;

/// A cell on a slope takes several times as many.
const LEAST_DETAILED_CELL_OF_RELIEF: f32 = 40.0;
/// Time for drawing overview textures in one frame: little while the designer is moving or
/// painting, and more once they pause.
const BUSY_ALLOWANCE: Duration = Duration::from_micros(1300);
const RESTING_ALLOWANCE: Duration = Duration::from_millis(12);

/// Tiles are drawn one by one at their own size too, down to cells of this many points.
const LEAST_TILE: f32 = 8.0;
/// So are those of a map with no more cells than this, at any zoom down to that.
const MAX_SMALL_MAP: u64 = 48 * 48;

fn is_drawn_in_detail(pane: &Pane, scene: &Scene, least_cell: f32) -> bool {
    // Only the CPU can blend.
    let blends = scene
        .map
        .layers
        .with_looks()
        .any(|(layer, look)| layer.blend != BlendMode::Normal && !look.state.hidden);
    let is_actual_size = pane.viewport.camera.zoom >= 0.99 * scene.map.actual_zoom()
        && pane.cell_size() >= LEAST_TILE;
    // That is sharp at once, and only tiles that are drawn one by one are animated.
    let is_small = !scene.map.is_of_rooms()
        && scene.map.wrap == crate::grid::Wrap::None
        && scene.map.size().cells() <= MAX_SMALL_MAP;
    !blends
        && (pane.cell_size() >= least_cell
            || is_actual_size
            || is_small && pane.cell_size() >= LEAST_TILE)
}

/// Whether a layer that is shown has something on every cell.
fn is_covered(map: &Map) -> bool {
    let is_full = |plane| {
        map.layer(LayerId::Plane(plane)).shown() == Some(1.0)
            && map.plane(plane).statistics().nonzero == map.size().cells()
    };
    map.tile_planes().chain([PlaneId::Terrain]).any(is_full)
}

/// `relief` is given if the list may come from another thread.
fn paint_in_detail(
    painter: &Painter,
    pane: &Pane,
    scene: &Scene,
    &CanvasContents { sprites, tiles, .. }: &CanvasContents,
    relief: Option<(&mut ReliefList, Arc<SceneSnapshot>)>,
) -> Shortfall {
    let (area, mut shortfall) = (pane.viewport.visible_area(), Shortfall::default());
    let own;
    let list = if let Some((lists, snapshot)) = relief {
        lists.follow(scene, &snapshot, &area, &mut shortfall)
    } else {
        own = list_for(scene, &area);
        own.1.iter().for_each(|miss| shortfall.note(miss.clone()));
        own.0.as_ref()
    };
    let Some(list) = list else {
        paging::hatch(painter, pane.rect);
        return shortfall;
    };
    let origin = pane.view_to_screen(list.origin);
    for batch in list.batches() {
        match (batch, tiles) {
            (Batch::Sprites(quads), _) => {
                shortfall.is_sharpening |= !sprites.paint_with_facets(
                    painter,
                    (quads, &list.facets),
                    &[origin],
                    pane.scale(),
                    Rgba::WHITE,
                );
            }
            (Batch::Tiles(quads), Some(tiles)) => {
                tiles.paint_with_facets(painter, (quads, &list.facets), origin, pane.scale());
                if let Some(lasts) = quads.iter().filter_map(|quad| quad.lasts).min() {
                    painter.ctx().request_repaint_after(Duration::from_millis(
                        u64::from(lasts.get()) + super::FRAME_MILLISECONDS,
                    ));
                }
            }
            // Texts are written over the map, with the other shapes.
            (Batch::Tiles(_) | Batch::Text(_), _) => {}
        }
    }
    shortfall
}

impl Canvas {
    pub(in crate::gui) fn paint(&mut self, ui: &Ui, subject: &CanvasContents) {
        let allowance =
            if self.busy { BUSY_ALLOWANCE } else { RESTING_ALLOWANCE } / self.panes.len() as u32;
        self.shortfall = Shortfall::default();
        if subject.is_paged {
            self.paging.read_ahead(ui.ctx(), (&self.panes, self.relief), subject);
        }
        if subject.guides.chunks {
            self.paging.follow_the_cache(ui.ctx(), subject.map);
        }
        let symmetry = subject.toolbox.settings.symmetry(subject.map.grid());
        if self.symmetry.as_ref().map(|(known, _)| known) != symmetry.as_ref() {
            self.symmetry = symmetry.map(|symmetry| (symmetry.clone(), symmetry.unpartnered()));
        }
        for pane in &mut self.panes {
            let grid = subject.map.grid().in_projection(pane.projection());
            pane.follow(Surface::of(subject.map, &subject.sprites.art.catalog, grid, self.relief));
        }
        for (index, pane) in self.panes.iter().enumerate() {
            let painter = ui.painter_at(pane.rect);
            let grid = subject.map.grid().in_projection(pane.projection());
            let scene = Scene {
                map: subject.map,
                art: &subject.sprites.art,
                tiles: subject.tiles.map(|tiles| &*tiles.art),
                tile_layers_only: false,
                grid,
                floor: subject.floor,
                heat: subject.heat,
                zones: subject.balance.map(|own| &own.zones),
                time: subject.guides.animations.then(|| (ui.ctx().time() * 1e3) as u64),
                view: self.relief,
                has_grid: subject.guides.grid,
                fog: subject.walk.filter(|walk| walk.has_fog).map(|walk| &walk.fog),
                pixel: 1.0 / pane.zoom(),
            };
            subject.other_maps.paint(&painter, pane);
            if !is_covered(subject.map) {
                guides::blank_map(&painter, pane, grid, theme::colours(ui).blank_map);
            }

            let tiles = &mut self.tiles[grid.projection.number()];
            tiles.notice_changes(
                &scene,
                &subject.sprites.art,
                subject.tiles.map(|tiles| &tiles.art),
            );
            let least = match &pane.surface {
                _ if subject.map.is_of_rooms() => rooms::LEAST_DETAILED_CELL,
                Some(_) => LEAST_DETAILED_CELL_OF_RELIEF,
                None => LEAST_DETAILED_CELL,
            };
            if subject.map.is_of_rooms() {
                rooms::paint(&painter, pane, &scene, subject, pane.cell_size() >= least);
            }
            let is_detailed = is_drawn_in_detail(pane, &scene, least);
            let scale = if is_detailed {
                pane.zoom() * painter.pixels_per_point()
            } else {
                (-(block_cache::level_for(pane, painter.pixels_per_point(), subject.map) as f32))
                    .exp2()
            };
            // With the whole map in view, panning brings nothing new.
            if !self.fitted
                && f64::from(scale) * CELL_PIXELS >= LEAST_SPRITE_CELL
                && !subject.map.plane(PlaneId::Terrain).is_blank()
            {
                subject.sprites.draw_ahead(ArtView::of(grid.projection), scale);
            }
            let drawn = if is_detailed {
                // Only a list of this very frame shows an animation at the right moment.
                let is_at_once = subject.map.size().cells() <= MAX_SMALL_MAP
                    || scene.time.is_some() && scene.tiles.is_some_and(TileArt::has_animations);
                let lists = &mut self.relief_lists[grid.projection.number()];
                let relief =
                    tiles.snapshot_of_relief().filter(|_| !is_at_once).map(|own| (lists, own));
                paint_in_detail(&painter, pane, &scene, subject, relief)
            } else {
                let until = self.began + allowance * (index as u32 + 1);
                tiles.paint(&painter, pane, &Scene { time: None, ..scene }, until)
            };

            if subject.guides.names && !subject.map.is_of_rooms() {
                self.markers[grid.projection.number()].follow(
                    &painter,
                    pane,
                    &scene,
                    drawn.is_sharpening,
                );
            }
            self.paint_over(&painter, pane, &scene, subject);
            self.shortfall.is_sharpening |= drawn.is_sharpening;
            self.shortfall.trouble = self.shortfall.trouble.take().or(drawn.trouble);
        }
        let painter = ui.painter_at(ui.max_rect());
        if let Some(heat) = subject.heat {
            labels::heat_legend(&painter, heat, &subject.sprites.art.catalog);
        }

        if let (Some(refusal), Some(pointer)) = (
            subject.toolbox.refusal().filter(|_| !subject.toolbox.is_over_its_own_work()),
            ui.ctx().pointer_latest_pos(),
        ) {
            labels::complaint(&painter, pointer + [0.0, 40.0].into(), &refusal.to_string());
        }
        if let Some(pointer) = ui.ctx().pointer_latest_pos()
            && subject
                .toolbox
                .ghost()
                .is_some_and(|(ghost, _)| ghost.levels_the_ground && ghost.refusal.is_none())
        {
            labels::tag(
                &painter,
                pointer + [0.0, 40.0].into(),
                Align2::CENTER_TOP,
                "Click to level the ground and build".into(),
                labels::TAG,
            );
        }
        if self.is_sharpening() {
            ui.ctx().request_repaint();
        }
    }

    /// All that lies over the map in one pane, from the bottom.
    fn paint_over(&self, painter: &Painter, pane: &Pane, scene: &Scene, subject: &CanvasContents) {
        let (grid, marks) = (scene.grid, &subject.toolbox.marks);
        if let Some(underlay) = subject.underlay {
            overlays::underlay(painter, pane, grid, subject.map, underlay);
        }
        if subject.guides.chunks {
            self.paging.show_chunks(painter, pane, grid);
        }
        guides::seams(painter, pane, grid);
        let is_unbuilt = subject.map.is_of_rooms() && subject.map.entities.count(Sort::Rooms) == 0;
        // On relief the scene has the grid and the fog, so that a hill can hide them.
        if subject.guides.grid && pane.surface.is_none() || is_unbuilt {
            guides::grid_lines(painter, pane, grid);
        }
        if subject.guides.coordinates {
            guides::coordinates(painter, pane, grid);
        }
        if is_unbuilt {
            labels::tag(
                painter,
                pane.rect.center_top() + [0.0, 24.0].into(),
                Align2::CENTER_TOP,
                format!(
                    "Click a cell, or press {}, to add the first room",
                    ROOM_KEYS[0].key_text(painter.ctx())
                ),
                labels::TAG,
            );
        }
        if let Some(blocked) = subject.blocked {
            overlays::blocked(painter, pane, grid, blocked);
        }
        if let Some(tiles) = scene.tile_layers() {
            objects::paint(painter, pane, &tiles, subject);
            super::object_marks::paint(painter, pane, &tiles, subject.toolbox);
        }
        if let Some((symmetry, unpartnered)) = &self.symmetry {
            overlays::symmetry(painter, pane, grid, symmetry, unpartnered);
        }
        overlays::selection(painter, pane, grid, subject.selection);
        overlays::inspected(painter, pane, grid, &marks.inspected);
        if let Some(walk) = subject.walk.filter(|_| {
            pane.surface.is_none() || f64::from(pane.cell_size()) < 2.0 * LEAST_SPRITE_CELL
        }) {
            ways::fog(painter, pane, grid, walk);
        }
        let is_known =
            |cell| subject.walk.is_none_or(|walk| !walk.has_fog || !walk.fog[0].contains(cell));
        subject
            .holder
            .into_iter()
            .for_each(|room| ways::entrances(painter, pane, grid, room, is_known));
        if subject.guides.names && !subject.map.is_of_rooms() {
            self.markers[grid.projection.number()].paint(
                painter,
                pane,
                scene,
                subject.sprites,
                is_known,
            );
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
        let on_the_layer = &pane.on_the_layer();
        ghost::paint(painter, on_the_layer, grid, subject.sprites, subject.toolbox);
        if let Some(balance) = subject.balance {
            overlays::chokepoints(painter, pane, grid, &balance.chokepoints);
        }
        match (subject.measurement, marks.ruler) {
            (Some(Measurement::Range(cells)), _) => overlays::range(painter, pane, grid, cells),
            (Some(Measurement::Way(way, cost)), Some(ends)) => {
                overlays::ruler(painter, pane, grid, ends, Some(way), *cost)
            }
            (None, Some(ends)) => overlays::ruler(painter, pane, grid, ends, None, None),
            (_, None) => {}
        }
        if let Some((pointer, Some(cell))) = self.hover {
            guides::cursor(painter, on_the_layer, grid, cell, pointer, subject.guides.neighbours);
        }
        labels::compass(painter, pane);
        if self.all_three {
            labels::pane_title(painter, pane, grid.projection == subject.map.projection);
        }
    }
}
