//! Keeps an open world's art, tiles and underlay in step with its catalog and with their files.

use std::sync::Arc;

use eframe::egui::{Context, TextureHandle};

use super::background::Derived;
use super::file_watch::FileWatch;
use super::sprites::{self, Sprites};
use super::tile_sheets::TileSheets;
use crate::analysis::{Problem, art_problems, tile_problems, underlay_problem};
use crate::art::{self, FileStates, TileBasis};
use crate::world::{ArtSource, Catalog, Map, MapKey};

pub struct Underlay {
    pub texture: TextureHandle,
    /// Of the picture, which may be larger than its texture.
    pub pixels: [u32; 2],
}

struct LoadedTiles {
    map: MapKey,
    sheets: TileSheets,
    watch: FileWatch,
    faults: Vec<Problem>,
}

impl LoadedTiles {
    fn load(context: &Context, map: MapKey, basis: &TileBasis, older: Option<&TileSheets>) -> Self {
        let sheets = TileSheets::load(context, basis, older);
        Self {
            map,
            watch: FileWatch::new(context, &sheets.art.files),
            faults: tile_problems(&sheets.art).collect(),
            sheets,
        }
    }
}

pub struct Pictures {
    /// May lag behind the catalog for a moment, while new pictures are drawn.
    pub sprites: Arc<Sprites>,
    art_watch: FileWatch,
    /// Counts the changes to art files that have been noticed, and those that have been dealt with.
    art_changes: [u64; 2],
    redrawn: Derived<(Arc<Catalog>, u64), (Arc<Sprites>, u64)>,
    underlay_changes: u64,
    underlay: Derived<(ArtSource, u64), (Result<Underlay, Problem>, FileWatch)>,
    faults: Vec<Problem>,
    tile_changes: u64,
    tiles: Derived<(MapKey, TileBasis, u64), LoadedTiles>,
}

impl Pictures {
    /// It may read pictures, so call it in the background.
    pub fn new(context: &Context, catalog: &Arc<Catalog>, first: &Map) -> Self {
        let mut tiles = Derived::default();
        if let Some(basis) = TileBasis::of(first) {
            tiles.follow_at_once((first.key, basis, 0), |(map, basis, _)| {
                LoadedTiles::load(context, *map, basis, None)
            });
        }
        let sprites = Sprites::shared(context, catalog);
        Self {
            art_watch: FileWatch::new(context, &sprites.art.gallery.files),
            art_changes: [0; 2],
            redrawn: Derived::default(),
            underlay_changes: 0,
            tile_changes: 0,
            tiles,
            underlay: Derived::default(),
            faults: art_problems(catalog, &sprites.art.gallery),
            sprites,
        }
    }

    pub fn follow_catalog(&mut self, context: &Context, catalog: &Arc<Catalog>) {
        self.art_changes[0] += u64::from(self.art_watch.has_fired());
        let [noticed, dealt_with] = self.art_changes;
        if noticed == dealt_with && self.sprites.art.catalog == *catalog {
            return;
        }
        if let Some(quick) = self.sprites.for_catalog(catalog).filter(|_| noticed == dealt_with) {
            self.sprites = quick;
        } else {
            let key = (catalog.clone(), noticed);
            self.redrawn.follow(context, key.clone(), |key| {
                let (context, (catalog, changes)) = (context.clone(), key.clone());
                move || (Sprites::shared(&context, &catalog), changes)
            });
            let Some((sprites, changes)) = self.redrawn.current(&key).cloned() else { return };
            self.art_watch = FileWatch::new(context, &sprites.art.gallery.files);
            (self.sprites, self.art_changes[1], self.redrawn) =
                (sprites, changes, Derived::default());
        }
        self.faults = art_problems(catalog, &self.sprites.art.gallery);
    }

    pub fn follow_underlay(&mut self, context: &Context, source: Option<&ArtSource>) {
        let Some(source) = source else { return self.underlay = Derived::default() };
        self.underlay_changes +=
            u64::from(self.underlay.latest().is_some_and(|(_, watch)| watch.has_fired()));
        self.underlay.follow(context, (source.clone(), self.underlay_changes), |_| {
            let (context, source) = (context.clone(), source.clone());
            move || {
                let watch = FileWatch::new(&context, &FileStates::of([&source]));
                let underlay = art::sheet(&source).map(|picture| Underlay {
                    pixels: picture.dimensions().into(),
                    texture: sprites::picture_texture(&context, &picture),
                });
                (underlay.map_err(|fault| underlay_problem(&source, &fault)), watch)
            }
        });
    }

    /// True once after a picture of the shown map's tiles has changed on disk.
    pub fn notice_changed_tiles(&mut self) -> bool {
        let has_changed = self.tiles.latest().is_some_and(|tiles| tiles.watch.has_fired());
        self.tile_changes += u64::from(has_changed);
        has_changed
    }

    pub fn follow_tiles(&mut self, context: &Context, map: &Map) {
        // Another map's tiles must not stand in meanwhile.
        if map.tiling.is_none() || self.tiles.latest().is_some_and(|tiles| tiles.map != map.key) {
            self.tiles = Derived::default();
        }
        let Some(basis) = TileBasis::of(map) else { return };
        let older = self.tiles().cloned();
        self.tiles.follow(context, (map.key, basis, self.tile_changes), |(map, basis, _)| {
            let (context, map, basis) = (context.clone(), *map, basis.clone());
            move || LoadedTiles::load(&context, map, &basis, older.as_ref())
        });
    }

    pub fn tiles(&self) -> Option<&TileSheets> {
        Some(&self.tiles.latest()?.sheets)
    }

    pub fn underlay(&self) -> Option<&Underlay> {
        self.underlay.latest()?.0.as_ref().ok()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.faults
            .iter()
            .chain(self.tiles.latest().into_iter().flat_map(|tiles| &tiles.faults))
            .chain(self.underlay.latest().and_then(|(underlay, _)| underlay.as_ref().err()))
    }
}
