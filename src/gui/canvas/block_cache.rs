//! The map from far away, as cached textures: squares of the picture at power-of-two scales.
//!
//! Only so many are drawn in a frame. Until one is ready, a coarser or an older one shows instead.

use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{Color32, Context, Painter, Rect, TextureHandle, TextureOptions, Vec2};
use rustc_hash::FxHashMap;

use super::pane::Pane;
use super::{Shortfall, paging};
use crate::art::{Gallery, TileArt};
use crate::grid::{CellRect, Grid, WorldPos, WorldRect};
use crate::gui::sprites;
use crate::render::{Frame, HeatMap, Rasteriser, Scene};
use crate::storage::{Coarse, Miss, NonBlocking, Plane};
use crate::world::{Catalog, Map};

/// In pixels, not counting a border of one, which hides the joins from the texture filter.
const SIDE: usize = 96;

/// How many screen pixels a texture's pixel may be stretched over before the finer level is used.
const MOST_STRETCH: f64 = 1.15;
/// The same for levels from this one on, where a cell is only a colour, and for rooms.
const MOST_STRETCH_OF_COLOURS: (u32, f64) = (5, 1.6);

/// A stand-in is this many levels coarser, so that a few cover the whole view.
const STAND_IN_LEVELS: u32 = 3;

/// Tiles kept beyond those in view.
const SPARE_TILES: usize = 700;

/// More changed rectangles than this are treated as one.
const MAX_CHANGES: usize = 128;
/// A frame asks for the chunks of no more tiles than this, which the smallest cache can hold.
const MAX_AWAITED: usize = 24;

/// A tile at `level` is drawn at a scale of 2 to the minus `level`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    level: u32,
    x: i64,
    y: i64,
}

impl Key {
    fn world_side(level: u32) -> f64 {
        (SIDE as u64 * (1 << level)) as f64
    }

    fn area(self) -> WorldRect {
        let side = Self::world_side(self.level);
        let (x, y) = (self.x as f64 * side, self.y as f64 * side);
        WorldRect::new(x..x + side, y..y + side)
    }

    fn frame(self) -> Frame {
        let pixel = (1_u64 << self.level) as f64;
        Frame::new(self.area().expanded(pixel).min, 1.0 / pixel, [SIDE + 2; 2])
    }

    fn coarser(self, levels: u32) -> Self {
        Self { level: self.level + levels, x: self.x >> levels, y: self.y >> levels }
    }

    fn finer(self) -> [Self; 4] {
        let level = self.level.saturating_sub(1);
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| Self {
            level,
            x: 2 * self.x + dx,
            y: 2 * self.y + dy,
        })
    }

    /// The cells that can show in this tile.
    fn cells(self, grid: Grid, reach: f64) -> impl Iterator<Item = CellRect> + use<> {
        grid.copies(&grid.projection.cells_under(&self.area().expanded(reach)))
            .map(|(cells, _)| cells)
    }

    /// How far a cell can show in the tiles of a level. It is slow on a map with rules.
    fn reach(level: u32, scene: &Scene) -> f64 {
        Frame::reach(scene, Self { level, x: 0, y: 0 }.frame().scale)
    }
}

/// How much drawing one frame may do.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub until: Instant,
    pub at_least_one: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockState {
    True,
    /// Drawn from a coarser level, as its own had not been read.
    Rough,
    /// The map has changed since.
    Stale,
}

struct CachedBlock {
    texture: TextureHandle,
    cells: Vec<CellRect>,
    state: BlockState,
    last_shown: u64,
}

/// A snapshot of a scene.
struct SceneSnapshot {
    map: Map,
    grid: Grid,
    floor: i16,
    heat: Option<HeatMap>,
    zones: Option<Plane>,
    catalog: Arc<Catalog>,
    gallery: Arc<Gallery>,
}

impl SceneSnapshot {
    fn of(&Scene { map, art, grid, floor, heat, zones, .. }: &Scene) -> Self {
        Self {
            map: map.clone(),
            grid,
            floor,
            heat,
            zones: zones.cloned(),
            catalog: art.catalog.clone(),
            gallery: art.gallery.clone(),
        }
    }

    /// Rectangles that cover each cell which looks different in `scene`.
    fn changes_in(&self, scene: &Scene) -> Vec<CellRect> {
        let alike = Arc::ptr_eq(&self.gallery, &scene.art.gallery)
            && (self.heat, &self.catalog, self.zones.is_some())
                == (scene.heat, &scene.art.catalog, scene.zones.is_some())
            && self.map.has_layers_like(scene.map);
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

#[derive(Default)]
pub struct TileCache {
    tiles: FxHashMap<Key, CachedBlock>,
    /// What the tiles that are not stale show.
    drawn: Option<SceneSnapshot>,
    tile_art: Option<Arc<TileArt>>,
    rasteriser: Option<Rasteriser>,
    frame: u64,
    /// How long the last tile took, which is a fair guess at the next.
    cost: Duration,
}

impl TileCache {
    /// Marks the tiles that `scene` has outdated, whether by a gesture, an undo or a cancel.
    pub fn notice_changes(&mut self, scene: &Scene, tile_art: Option<&Arc<TileArt>>) {
        if self.tile_art.as_ref().map(Arc::as_ptr) != tile_art.map(Arc::as_ptr) {
            *self = Self { tile_art: tile_art.cloned(), ..Self::default() };
        }
        if self.drawn.as_ref().is_some_and(|drawn| !Arc::ptr_eq(&drawn.gallery, &scene.art.gallery))
        {
            self.rasteriser = None;
        }
        match self.drawn.replace(SceneSnapshot::of(scene)) {
            _ if self.tiles.is_empty() => {}
            Some(drawn)
                if (drawn.map.key, drawn.grid, drawn.floor)
                    == (scene.map.key, scene.grid, scene.floor) =>
            {
                let changes = drawn.changes_in(scene);
                for tile in self.tiles.values_mut() {
                    if changes
                        .iter()
                        .any(|change| tile.cells.iter().any(|cells| cells.intersects(change)))
                    {
                        tile.state = BlockState::Stale;
                    }
                }
            }
            _ => self.tiles.clear(),
        }
    }

    pub fn paint(
        &mut self,
        painter: &Painter,
        pane: &Pane,
        scene: &Scene,
        allowance: Allowance,
    ) -> Shortfall {
        self.frame += 1;
        let level = level_for(pane, painter.pixels_per_point(), scene.map);
        let visible = keys_over(&pane.viewport.visible_area(), level, scene);
        let outcome = self.refresh(painter.ctx(), &visible, scene, allowance);
        for &key in &visible {
            match self.best_for(key) {
                Some(source) if source == key || !self.has_all_finer(key) => {
                    self.show(painter, pane, key, source)
                }
                None if !self.has_all_finer(key) && outcome.is_unread => {
                    paging::hatch(
                        painter,
                        Rect::from_min_max(
                            pane.world_to_screen(key.area().min),
                            pane.world_to_screen(key.area().max),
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
    fn refresh(
        &mut self,
        context: &Context,
        visible: &[Key],
        scene: &Scene,
        mut allowance: Allowance,
    ) -> Shortfall {
        let holes =
            visible.iter().filter(|&&key| self.best_for(key).is_none() && !self.has_all_finer(key));
        let state = |cache: &Self, key: &Key| cache.tiles.get(key).map(|tile| tile.state);
        let mut stand_ins = Vec::from_iter(holes.map(|key| key.coarser(STAND_IN_LEVELS)));
        stand_ins.extend(visible.iter().filter(|key| state(self, key) == Some(BlockState::Stale)));
        let (mut shortfall, mut awaited) = (Shortfall::default(), 0);
        let mut reaches = FxHashMap::default();
        for (index, &key) in stand_ins.iter().chain(visible).enumerate() {
            // Anything is better than a hole, or than a picture that is out of date.
            let makes_do = index < stand_ins.len();
            if state(self, &key).is_some_and(|state| {
                state == BlockState::True || makes_do && state == BlockState::Rough
            }) {
                continue;
            }
            let start = Instant::now();
            if !std::mem::take(&mut allowance.at_least_one) && start + self.cost >= allowance.until
                || awaited == MAX_AWAITED
            {
                shortfall.note(Miss::Pending);
                break;
            }
            let rasteriser = self.rasteriser.get_or_insert_with(Rasteriser::without_texts);
            let drawn = rasteriser
                .paint::<NonBlocking>(scene, &key.frame())
                .map(|pixels| (pixels, BlockState::True));
            let drawn = drawn.map(Some).unwrap_or_else(|miss| {
                awaited += usize::from(miss == Miss::Pending && !makes_do);
                shortfall.note(miss);
                let rough = makes_do.then(|| rasteriser.paint::<Coarse>(scene, &key.frame()))?;
                shortfall.is_unread |= rough.is_err();
                Some((rough.ok()?, BlockState::Rough))
            });
            let Some((pixels, state)) = drawn else { continue };
            let texture =
                context.load_texture("overview", sprites::image(&pixels), TextureOptions::LINEAR);
            self.cost = start.elapsed();
            self.tiles.insert(
                key,
                CachedBlock {
                    texture,
                    cells: key
                        .cells(
                            scene.grid,
                            *reaches
                                .entry(key.level)
                                .or_insert_with(|| Key::reach(key.level, scene)),
                        )
                        .collect(),
                    state,
                    last_shown: self.frame,
                },
            );
        }
        shortfall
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
        let rect =
            Rect::from_min_max(pane.world_to_screen(area.min), pane.world_to_screen(area.max));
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
    let reach = Key::reach(level, scene);
    let mut keys: Vec<_> =
        keys.filter(|key| key.cells(scene.grid, reach).next().is_some()).collect();
    let middle = area.centre();
    keys.sort_by_cached_key(|key| {
        (key.area().centre().x - middle.x).hypot(key.area().centre().y - middle.y) as u64
    });
    keys
}
