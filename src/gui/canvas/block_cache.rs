//! The map from far away, as cached textures: squares of the picture at power-of-two scales.
//!
//! A frame draws as many as it has time for, and other threads draw the rest. Until one is ready, a coarser or an older one shows instead.

use rustc_hash::FxHashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{Color32, Context, Painter, Rect, TextureHandle, TextureOptions, Vec2};
use rustc_hash::FxHashMap;

use super::block_drawing::{BlockJob, BlockState, BlockThreads, DrawnBlock, MAX_AWAITED};
use super::block_key::{GroundShape, Key};
use super::pane::Pane;
use super::scene_snapshot::SceneSnapshot;
use super::{Shortfall, paging};
use crate::art::ArtSet;
use crate::art::TileArt;
use crate::grid::{CellRect, WorldPos, WorldRect};
use crate::gui::sprites;
use crate::render::{Rasteriser, Scene};
use crate::world::Map;

/// How many screen pixels a texture's pixel may be stretched over before the finer level is used.
const MOST_STRETCH: f64 = 1.15;
/// The same for levels from this one on, where a cell is only a colour, and for rooms.
const MOST_STRETCH_OF_COLOURS: (u32, f64) = (5, 1.6);

/// A stand-in is this many levels coarser, so that a few cover the whole view.
const STAND_IN_LEVELS: u32 = 3;

/// What one tile of relief may take.
const SLOW_BLOCK: Duration = Duration::from_millis(3);
/// Tiles kept beyond those in view.
const SPARE_TILES: usize = 700;

struct CachedBlock {
    texture: TextureHandle,
    cells: Vec<CellRect>,
    state: BlockState,
    last_shown: u64,
}

impl CachedBlock {
    fn notice(&mut self, changes: &[CellRect]) {
        if changes.iter().any(|change| self.cells.iter().any(|cells| cells.intersects(change))) {
            self.state = BlockState::Stale;
        }
    }
}

#[derive(Default)]
pub struct TileCache {
    tiles: FxHashMap<Key, CachedBlock>,
    /// What the tiles that are not stale show.
    drawn: Option<Arc<SceneSnapshot>>,
    tile_art: Option<Arc<TileArt>>,
    rasteriser: Option<Rasteriser>,
    threads: Option<BlockThreads>,
    frame: u64,
    /// How long the last tile took, which is a fair guess at the next.
    cost: Duration,
    /// [`Key::reach`] of each level, in this frame.
    reaches: FxHashMap<u32, f64>,
}

impl TileCache {
    /// Marks the tiles that `scene` has outdated, whether by a gesture, an undo or a cancel.
    pub fn notice_changes(
        &mut self,
        scene: &Scene,
        art: &Arc<ArtSet>,
        tile_art: Option<&Arc<TileArt>>,
    ) {
        if self.tile_art.as_ref().map(Arc::as_ptr) != tile_art.map(Arc::as_ptr) {
            *self = Self { tile_art: tile_art.cloned(), ..Self::default() };
        }
        if self
            .drawn
            .as_ref()
            .is_some_and(|drawn| !Arc::ptr_eq(&drawn.art.gallery, &scene.art.gallery))
        {
            (self.rasteriser, self.threads) = (None, None);
        }
        match self.drawn.replace(Arc::new(SceneSnapshot::of(scene, art, tile_art))) {
            _ if self.tiles.is_empty() => {}
            Some(drawn) if drawn.is_placed_like(scene) => {
                let changes = drawn.changes_in(scene);
                for tile in self.tiles.values_mut() {
                    tile.notice(&changes);
                }
            }
            _ => self.tiles.clear(),
        }
    }

    /// Of the scene whose changes were last noticed, if that has relief.
    pub fn snapshot_of_relief(&self) -> Option<Arc<SceneSnapshot>> {
        self.drawn.clone().filter(|own| own.has_relief())
    }

    /// It draws no tile that would not be ready by `until`.
    pub fn paint(
        &mut self,
        painter: &Painter,
        pane: &Pane,
        scene: &Scene,
        until: Instant,
    ) -> Shortfall {
        self.frame += 1;
        self.reaches.clear();
        let level = level_for(pane, painter.pixels_per_point(), scene.map);
        let visible = keys_over(&pane.viewport.visible_area(), level, scene);
        let outcome = self.refresh(painter.ctx(), &visible, scene, until);
        for &key in &visible {
            match self.best_for(key) {
                Some(source) if source == key || !self.has_all_finer(key) => {
                    self.show(painter, pane, key, source)
                }
                None if !self.has_all_finer(key) && outcome.is_unread => {
                    paging::hatch(
                        painter,
                        Rect::from_min_max(
                            pane.view_to_screen(key.area().min),
                            pane.view_to_screen(key.area().max),
                        ),
                    );
                }
                _ => {
                    key.finer().into_iter().for_each(|finer| self.show(painter, pane, finer, finer))
                }
            }
        }
        if self.tiles.len() > visible.len() + SPARE_TILES {
            self.forget_oldest();
        }
        outcome
    }

    /// Holes come first, then what an edit has changed, then what is only blurred.
    fn jobs(&self, visible: &[Key]) -> Vec<BlockJob> {
        let state = |key: &Key| self.tiles.get(key).map(|tile| tile.state);
        let holes =
            visible.iter().filter(|&&key| self.best_for(key).is_none() && !self.has_all_finer(key));
        let stale = visible.iter().filter(|key| state(key) == Some(BlockState::Stale));
        let urgent = holes.map(|key| key.coarser(STAND_IN_LEVELS)).chain(stale.copied());
        let mut seen = FxHashSet::default();
        let jobs = urgent
            .map(|key| BlockJob { key, makes_do: true })
            .chain(visible.iter().map(|&key| BlockJob { key, makes_do: false }));
        Vec::from_iter(
            jobs.filter(|job| state(&job.key) != Some(BlockState::True) && seen.insert(job.key)),
        )
    }

    fn refresh(
        &mut self,
        context: &Context,
        visible: &[Key],
        scene: &Scene,
        until: Instant,
    ) -> Shortfall {
        let mut shortfall = Shortfall::default();
        let Some(snapshot) = self.drawn.clone() else { return shortfall };
        let threads = self.threads.take().unwrap_or_else(BlockThreads::new);
        self.collect(&threads, context, scene, &mut shortfall);
        threads.ask_for(&self.jobs(visible), &snapshot);
        if snapshot.has_relief() {
            // The window's thread helps only while the designer pauses.
            self.cost = SLOW_BLOCK;
            threads.start();
        }
        let mut awaited = 0;
        while awaited < MAX_AWAITED
            && Instant::now() + self.cost.min(SLOW_BLOCK) < until
            && let Some(job) = threads.take_over()
        {
            let drawn =
                job.draw(scene, self.rasteriser.get_or_insert_with(Rasteriser::without_texts));
            awaited += usize::from(drawn.is_awaited());
            self.keep(context, scene, drawn, &mut shortfall);
        }
        if awaited < MAX_AWAITED {
            threads.start();
        }
        shortfall.is_sharpening |= shortfall.trouble.is_none() && !self.jobs(visible).is_empty();
        self.threads = Some(threads);
        shortfall
    }

    /// Takes what other threads have drawn, from scenes that may have changed since.
    fn collect(
        &mut self,
        threads: &BlockThreads,
        context: &Context,
        scene: &Scene,
        shortfall: &mut Shortfall,
    ) {
        let mut changes = FxHashMap::default();
        for (drawn, snapshot) in threads.collect() {
            if snapshot.is_placed_like(scene)
                && let Some(block) = self.keep(context, scene, drawn, shortfall)
            {
                block.notice(
                    changes
                        .entry(Arc::as_ptr(&snapshot))
                        .or_insert_with(|| snapshot.changes_in(scene)),
                );
            }
        }
    }

    fn keep(
        &mut self,
        context: &Context,
        scene: &Scene,
        DrawnBlock { job: BlockJob { key, makes_do }, picture, miss, took }: DrawnBlock,
        shortfall: &mut Shortfall,
    ) -> Option<&mut CachedBlock> {
        miss.into_iter().for_each(|miss| shortfall.note(miss));
        shortfall.is_unread |= makes_do && picture.is_none();
        let (pixels, state) = picture?;
        self.cost = took;
        let reach = *self.reaches.entry(key.level).or_insert_with(|| Key::reach(key.level, scene));
        let block = CachedBlock {
            texture: context.load_texture(
                "overview",
                sprites::image(&pixels),
                TextureOptions::LINEAR,
            ),
            cells: key.cells((scene.grid, GroundShape::of(scene)), reach).collect(),
            state,
            last_shown: self.frame,
        };
        Some(self.tiles.entry(key).insert_entry(block).into_mut())
    }

    /// The tile itself, or the finest one that holds it.
    fn best_for(&self, key: Key) -> Option<Key> {
        (0..=STAND_IN_LEVELS)
            .map(|levels| key.coarser(levels))
            .find(|key| self.tiles.contains_key(key))
    }

    fn has_all_finer(&self, key: Key) -> bool {
        key.finer().iter().all(|finer| self.tiles.contains_key(finer))
    }

    /// Draws the area of `key` from the tile `source`, which holds it.
    fn show(&mut self, painter: &Painter, pane: &Pane, key: Key, source: Key) {
        let Some(tile) = self.tiles.get_mut(&source) else { return };
        tile.last_shown = self.frame;
        let (area, whole) = (key.area(), source.frame().area());
        let within = |at: WorldPos| {
            Vec2::new((at.x - whole.min.x) as f32, (at.y - whole.min.y) as f32)
                / whole.width() as f32
        };
        let part = Rect::from_min_max(within(area.min).to_pos2(), within(area.max).to_pos2());
        let rect = Rect::from_min_max(pane.view_to_screen(area.min), pane.view_to_screen(area.max));
        painter.image(tile.texture.id(), rect, part, Color32::WHITE);
    }

    fn forget_oldest(&mut self) {
        let mut ages: Vec<_> = self.tiles.values().map(|tile| tile.last_shown).collect();
        let cut = (*ages.select_nth_unstable(SPARE_TILES / 4).1).min(self.frame - 1);
        self.tiles.retain(|_, tile| tile.last_shown > cut);
    }
}

pub fn level_for(pane: &Pane, pixels_per_point: f32, map: &Map) -> u32 {
    let scale = pane.viewport.camera.zoom * f64::from(pixels_per_point);
    let level_at = |stretch: f64| (stretch / scale).log2().floor().max(0.0) as u32;
    let (first, stretch) = MOST_STRETCH_OF_COLOURS;
    if level_at(stretch) >= first || map.is_of_rooms() {
        level_at(stretch)
    } else {
        level_at(MOST_STRETCH)
    }
}

/// The tiles with some of the map in them that meet `area`, from its middle outward.
fn keys_over(area: &WorldRect, level: u32, scene: &Scene) -> Vec<Key> {
    let side = Key::world_side(level);
    let span = |from: f64, to: f64| (from / side).floor() as i64..=(to / side).floor() as i64;
    let keys = span(area.min.y, area.max.y)
        .flat_map(|y| span(area.min.x, area.max.x).map(move |x| Key { level, x, y }));
    let (reach, ground) = (Key::reach(level, scene), (scene.grid, GroundShape::of(scene)));
    let mut keys: Vec<_> = keys.filter(|key| key.cells(ground, reach).next().is_some()).collect();
    let middle = area.centre();
    keys.sort_by_cached_key(|key| {
        (key.area().centre().x - middle.x).hypot(key.area().centre().y - middle.y) as u64
    });
    keys
}
