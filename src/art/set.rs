//! Which sprites belong to which kind of a catalog.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::ArtView;
use super::gallery::GroundSprites;
use super::look::Look;
use super::{Fitting, Gallery, GroundCut, Outline, Piece, Rgba, SpriteId, Uprights, Variant};
use crate::world::Level;
use crate::world::{Catalog, Code, Kinds, Rgb, Sort};

/// Enough for the starter catalog's and one of the designer's own.
pub const KEPT_GALLERIES: usize = 2;

#[derive(Clone)]
pub struct TerrainArt {
    /// Where terrains meet, the higher rank is drawn over the lower.
    pub rank: u32,
    pub water: bool,
    pub crisp: bool,
    pub colour: Rgb,
    /// Multiplies its sprites.
    pub tint: Rgba,
    pub props: Uprights,
    /// Every cell has a prop.
    pub is_dense: bool,
    /// Where the generator puts it.
    pub level: Option<Level>,
    /// How much, out of 255, its brightness varies from far away: most where every cell has a prop.
    pub grain: u32,
    ground: [GroundSprites; 2],
}

impl TerrainArt {
    #[inline]
    pub fn ground(&self, view: ArtView, variant: Variant) -> SpriteId {
        self.ground[view as usize].tile(variant)
    }

    pub fn blend(
        &self,
        view: ArtView,
        outline: Outline,
        variant: Variant,
        cut: GroundCut,
    ) -> SpriteId {
        SpriteId::Blend { ground: self.ground[view as usize].index, outline, variant, cut }
    }
}

pub struct ArtSet {
    pub catalog: Arc<Catalog>,
    pub gallery: Arc<Gallery>,
    /// How far a terrain's props or a deposit extend from their cell's centre.
    pub scenery_reach: f32,
    /// How far anything extends from the centre of its footprint.
    pub reach: f32,
    /// By code.
    terrains: Vec<Option<TerrainArt>>,
    materials: FxHashMap<Code, Uprights>,
    structures: FxHashMap<Code, Uprights>,
    units: FxHashMap<Code, Uprights>,
    things: FxHashMap<Code, Uprights>,
    /// In the order of [`Fitting`].
    fittings: Vec<Uprights>,
}

fn tint(tinted: bool, colour: Rgb) -> Rgba {
    if tinted { colour.into() } else { Rgba::WHITE }
}

impl ArtSet {
    /// With a gallery of its own.
    pub fn new(catalog: &Arc<Catalog>) -> Self {
        Self::from_gallery(catalog, &Arc::new(Gallery::of(catalog)))
            .expect("a gallery has every look of the catalog that it was made for")
    }

    /// The art for a catalog. The last few galleries are kept, as most worlds have the same pictures.
    pub fn shared(catalog: &Arc<Catalog>) -> Arc<Self> {
        static NEWEST_FIRST: Mutex<Vec<Arc<Gallery>>> = Mutex::new(Vec::new());
        let kept = || NEWEST_FIRST.lock().unwrap_or_else(PoisonError::into_inner);
        kept().retain(|gallery| !gallery.files.have_changed());
        let found = kept().iter().find_map(|gallery| Self::from_gallery(catalog, gallery));
        let art = found.unwrap_or_else(|| Self::new(catalog));
        let mut kept = kept();
        kept.retain(|gallery| !Arc::ptr_eq(gallery, &art.gallery));
        kept.insert(0, art.gallery.clone());
        kept.truncate(KEPT_GALLERIES);
        Arc::new(art)
    }

    /// Quick. `None` if the gallery lacks a picture that the catalog needs.
    pub fn from_gallery(catalog: &Arc<Catalog>, gallery: &Arc<Gallery>) -> Option<Self> {
        fn by_code<T>(
            gallery: &Gallery,
            kinds: &Kinds<T>,
            look: fn(&T) -> Look,
        ) -> Option<FxHashMap<Code, Uprights>> {
            kinds
                .iter()
                .map(|kind| Some((kind.code, gallery.sprites(&look(kind))?.uprights.clone())))
                .collect()
        }
        let mut terrains =
            vec![None; catalog.terrains.codes().max().map_or(0, |last| last.0 as usize + 1)];
        for (index, kind) in (0..).zip(catalog.terrains.iter()) {
            let sprites = gallery.sprites(&Look::terrain(kind))?;
            terrains[kind.code.0 as usize] = Some(TerrainArt {
                rank: if kind.water { index } else { index + Code::MAX.0 },
                water: kind.water,
                crisp: kind.crisp,
                level: kind.habitat.map(|habitat| habitat.level),
                colour: kind.colour,
                tint: tint(kind.tinted, kind.colour),
                props: sprites.uprights.clone(),
                is_dense: sprites.uprights.is_dense(),
                grain: if sprites.uprights.is_dense() {
                    34
                } else if kind.water {
                    4
                } else {
                    10
                },
                ground: sprites.ground,
            });
        }
        let materials = by_code(gallery, &catalog.materials, Look::material)?;
        let structures = by_code(gallery, &catalog.structures, Look::structure)?;
        let units = by_code(gallery, &catalog.units, Look::unit)?;
        let things = by_code(gallery, &catalog.things, Look::thing)?;
        let fittings = Fitting::VARIANTS
            .iter()
            .map(|&fitting| Some(gallery.sprites(&Look::fitting(fitting))?.uprights.clone()));
        let fittings: Vec<_> = fittings.collect::<Option<_>>()?;

        let props = terrains.iter().flatten().map(|terrain| &terrain.props);
        let scenery_reach =
            props.chain(materials.values()).map(Uprights::reach).fold(0.0, f32::max);
        let reach = structures
            .values()
            .chain(units.values())
            .chain(things.values())
            .chain(&fittings)
            .map(Uprights::reach)
            .fold(scenery_reach, f32::max);
        let (catalog, gallery) = (catalog.clone(), gallery.clone());
        Some(Self {
            catalog,
            gallery,
            scenery_reach,
            reach,
            terrains,
            materials,
            structures,
            units,
            things,
            fittings,
        })
    }

    /// The sprites of its kinds that are drawn from a file, which is what takes long.
    pub fn slow_sprites(&self, view: ArtView) -> impl Iterator<Item = SpriteId> {
        let terrains = || self.terrains.iter().flatten();
        let kinds = [&self.materials, &self.structures, &self.units]
            .into_iter()
            .flat_map(FxHashMap::values);
        let pieces = terrains().map(|terrain| &terrain.props).chain(kinds).flat_map(move |own| {
            (0..own.count(view) as u32).filter_map(move |variant| own.pick(view, variant))
        });
        let figures = pieces
            .flat_map(|piece| piece.owner_mask.into_iter().chain([piece.body]))
            .map(|part| part.sprite);
        terrains()
            .flat_map(move |terrain| {
                (0..16).map(move |states| terrain.ground(view, Variant(states)))
            })
            .chain(figures)
    }

    #[inline]
    pub fn terrain(&self, code: u32) -> Option<&TerrainArt> {
        self.terrains.get(code as usize)?.as_ref()
    }

    /// The picture for an amount, and its tint: the further toward `rich`, the later the variant.
    pub fn deposit(&self, material: Code, amount: u32, view: ArtView) -> Option<(&Piece, Rgba)> {
        let stages = self.materials.get(&material)?;
        let kind = self.catalog.materials.by_code(material)?;
        let last = stages.count(view).checked_sub(1)? as u64;
        let stage = (u64::from(amount) * last / u64::from(kind.rich.max(1))).min(last);
        Some((stages.pick(view, stage as u32)?, tint(kind.tinted, kind.colour)))
    }

    pub fn fitting(&self, fitting: Fitting, view: ArtView, variant: u32) -> Option<&Piece> {
        self.fittings[fitting as usize].pick(view, variant)
    }

    /// `None` for the sorts that have no kinds.
    pub fn entity(&self, sort: Sort, kind: Code, view: ArtView) -> Option<&Piece> {
        let kinds = match sort {
            Sort::Structures => &self.structures,
            Sort::Units => &self.units,
            Sort::Things => &self.things,
            _ => return None,
        };
        kinds.get(&kind)?.pick(view, 0)
    }
}
