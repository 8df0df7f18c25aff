//! Which sprites belong to which kind of a catalog.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::atlas::AtlasBuilder;
use super::svg::{self, Cutout};
use super::{ATLAS_SCALE, Atlas, Corners, Pixels, Rgba, SpriteId, TILE, blend, builtin};
use crate::grid::CellShape;
use crate::world::{ArtRef, Body, Catalog, Code, Kinds, Rgb};

/// A picture that stands upright on a point of the ground. Lengths are in world pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub sprite: SpriteId,
    /// Drawn over `sprite`, tinted with the owner's colour.
    pub owner_mask: Option<SpriteId>,
    /// From the point that it stands on to its top left corner.
    pub offset: [f32; 2],
    pub size: [f32; 2],
}

impl Piece {
    /// How far it extends from the point that it stands on, in any direction.
    fn reach(&self) -> f32 {
        (0..2)
            .map(|axis| (-self.offset[axis]).max(self.offset[axis] + self.size[axis]))
            .fold(0.0, f32::max)
    }
}

/// A kind's variants for each cell shape. A variant may be empty.
#[derive(Clone, Debug, Default)]
pub struct Uprights([Vec<Option<Piece>>; 2]);

impl Uprights {
    pub fn variants(&self, shape: CellShape) -> &[Option<Piece>] {
        &self.0[shape as usize]
    }

    #[inline]
    pub fn pick(&self, shape: CellShape, variant: u32) -> Option<&Piece> {
        let variants = self.variants(shape);
        variants.get(variant.checked_rem(variants.len() as u32)? as usize)?.as_ref()
    }

    fn reach(&self) -> f32 {
        self.0.iter().flatten().flatten().map(Piece::reach).fold(0.0, f32::max)
    }
}

#[derive(Clone, Debug)]
pub struct TerrainArt {
    /// Where terrains meet, the higher rank is drawn over the lower.
    pub rank: u32,
    pub water: bool,
    pub colour: Rgb,
    pub props: Uprights,
    ground: Ground,
}

#[derive(Clone, Debug)]
struct Ground {
    tiles: Vec<SpriteId>,
    blends: Vec<SpriteId>,
}

impl TerrainArt {
    #[inline]
    pub fn ground(&self, variant: u32) -> SpriteId {
        self.ground.tiles[(variant % self.ground.tiles.len() as u32) as usize]
    }

    /// How much, out of 255, its brightness varies from far away: most where every cell has a prop.
    #[inline]
    pub fn grain(&self) -> u32 {
        match self.props.variants(CellShape::Square).last() {
            Some(Some(_)) => 34,
            _ if self.water => 4,
            _ => 10,
        }
    }

    pub fn blend(&self, corners: Corners, variant: u32) -> SpriteId {
        self.ground.blends[corners.overlay(variant)]
    }
}

#[derive(Debug)]
pub struct ArtSet {
    pub catalog: Arc<Catalog>,
    pub atlas: Atlas,
    /// A plain white tile, for tinting.
    pub white: SpriteId,
    pub badge: Option<Piece>,
    pub digits: [Option<Piece>; 10],
    /// How far a terrain's props or a deposit extend from their cell's centre.
    pub scenery_reach: f32,
    /// How far anything extends from the centre of its footprint.
    pub reach: f32,
    shores: Vec<SpriteId>,
    /// By code.
    terrains: Vec<Option<TerrainArt>>,
    materials: FxHashMap<Code, Uprights>,
    structures: FxHashMap<Code, Uprights>,
    units: FxHashMap<Code, Uprights>,
}

impl ArtSet {
    /// The art for a catalog. The last set is kept, as most worlds have the same catalog.
    pub fn shared(catalog: &Arc<Catalog>) -> Arc<Self> {
        static LAST: Mutex<Option<Arc<ArtSet>>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = last().clone().filter(|art| art.catalog == *catalog);
        kept.unwrap_or_else(|| {
            let art = Arc::new(Self::draw(catalog));
            last().insert(art).clone()
        })
    }

    #[inline]
    pub fn terrain(&self, code: u32) -> Option<&TerrainArt> {
        self.terrains.get(code as usize)?.as_ref()
    }

    pub fn shore(&self, corners: Corners, variant: u32) -> SpriteId {
        self.shores[corners.overlay(variant)]
    }

    /// The picture for an amount: the further toward the material's `rich`, the later the variant.
    pub fn deposit(&self, material: Code, amount: u32, shape: CellShape) -> Option<&Piece> {
        let stages = self.materials.get(&material)?.variants(shape);
        let rich = u64::from(self.catalog.materials.by_code(material)?.rich.max(1));
        let last = stages.len().checked_sub(1)? as u64;
        stages[(u64::from(amount) * last / rich).min(last) as usize].as_ref()
    }

    pub fn entity(&self, body: Body, kind: Code, shape: CellShape) -> Option<&Piece> {
        let kinds = if body == Body::Structure { &self.structures } else { &self.units };
        kinds.get(&kind)?.pick(shape, 0)
    }

    fn draw(catalog: &Arc<Catalog>) -> Self {
        let mut drawn = Drawn::new(catalog);
        let mut terrains =
            vec![
                None;
                catalog.terrains.iter().map(|kind| kind.code.0 as usize + 1).max().unwrap_or(0)
            ];
        for (index, kind) in (0..).zip(catalog.terrains.iter()) {
            let ground = drawn.ground(&kind.art, kind.water);
            let rank = if kind.water { index } else { index + Code::MAX.0 };
            let props = drawn.uprights(&kind.art);
            terrains[kind.code.0 as usize] =
                Some(TerrainArt { rank, water: kind.water, colour: kind.colour, props, ground });
        }
        let materials = drawn.by_code(&catalog.materials, |kind| &kind.art);
        let structures = drawn.by_code(&catalog.structures, |kind| &kind.art);
        let units = drawn.by_code(&catalog.units, |kind| &kind.art);

        let props = terrains.iter().flatten().map(|terrain| &terrain.props);
        let scenery_reach =
            props.chain(materials.values()).map(Uprights::reach).fold(0.0, f32::max);
        let reach = structures
            .values()
            .chain(units.values())
            .map(Uprights::reach)
            .fold(scenery_reach, f32::max);

        let mut atlas = drawn.atlas;
        let mut badge_part = |name: &str| {
            Some(add_piece(
                &mut atlas,
                (svg::cutout(builtin::source(&format!("badge/{name}"))?)?, None),
            ))
        };
        let badge = badge_part("plate");
        let digits = std::array::from_fn(|digit| badge_part(&format!("digit-{digit}")));
        Self {
            catalog: catalog.clone(),
            white: atlas.add(Pixels::from_fn(4, 4, |_, _| Rgba::WHITE), true),
            shores: blend::shores().map(|pixels| atlas.add(pixels, true)).collect(),
            atlas: atlas.build(),
            badge,
            digits,
            scenery_reach,
            reach,
            terrains,
            materials,
            structures,
            units,
        }
    }
}

fn add_piece(atlas: &mut AtlasBuilder, (base, mask): (Cutout, Option<Cutout>)) -> Piece {
    Piece {
        size: [base.pixels.width, base.pixels.height].map(|side| side as f32 / ATLAS_SCALE),
        offset: base.offset,
        sprite: atlas.add(base.pixels, false),
        owner_mask: mask.map(|mask| atlas.add(mask.pixels, false)),
    }
}

/// The built-in folder that has `view` for some art, or else the placeholder's.
fn folder<'a>(art: &'a ArtRef, view: &str) -> &'a str {
    art.builtin_name()
        .filter(|name| builtin::source(&format!("{name}/{view}-1")).is_some())
        .unwrap_or(builtin::PLACEHOLDER)
}

/// An atlas in the making. Art that several kinds share goes into it once.
#[derive(Default)]
struct Drawn<'a> {
    atlas: AtlasBuilder,
    uprights: FxHashMap<&'a str, Uprights>,
    grounds: FxHashMap<(&'a str, bool), Ground>,
}

impl<'a> Drawn<'a> {
    /// Draws every upright picture of the catalog, on all cores.
    fn new(catalog: &'a Catalog) -> Self {
        let terrains = catalog.terrains.iter().map(|kind| &kind.art);
        let arts = terrains
            .chain(catalog.materials.iter().map(|kind| &kind.art))
            .chain(catalog.structures.iter().map(|kind| &kind.art))
            .chain(catalog.units.iter().map(|kind| &kind.art));
        let folders: std::collections::BTreeSet<_> =
            arts.map(|art| folder(art, "square")).collect();
        let cut = |folder, view| -> Vec<_> {
            builtin::variants(folder, view)
                .into_par_iter()
                .map(svg::cutout_with_owner_mask)
                .collect()
        };
        let cutouts: Vec<_> = folders
            .into_par_iter()
            .map(|folder| (folder, ["square", "diamond"].map(|view| cut(folder, view))))
            .collect();

        let mut drawn = Self::default();
        for (folder, shapes) in cutouts {
            let pieces = shapes.map(|variants| {
                variants
                    .into_iter()
                    .map(|cutout| Some(add_piece(&mut drawn.atlas, cutout?)))
                    .collect()
            });
            drawn.uprights.insert(folder, Uprights(pieces));
        }
        drawn
    }

    fn uprights(&self, art: &ArtRef) -> Uprights {
        self.uprights.get(folder(art, "square")).cloned().unwrap_or_default()
    }

    fn by_code<T>(
        &self,
        kinds: &Kinds<T>,
        art: impl Fn(&T) -> &ArtRef,
    ) -> FxHashMap<Code, Uprights> {
        kinds.iter().map(|kind| (kind.code, self.uprights(art(kind)))).collect()
    }

    fn ground(&mut self, art: &'a ArtRef, water: bool) -> Ground {
        let folder = folder(art, "ground");
        let sprites = self.grounds.entry((folder, water)).or_insert_with(|| {
            let sources = builtin::variants(folder, "ground").into_par_iter();
            let grounds: Vec<_> = sources.filter_map(|source| svg::square(source, TILE)).collect();
            let blends =
                blend::blends(&grounds, water).map(|pixels| self.atlas.add(pixels, true)).collect();
            Ground {
                tiles: grounds.into_iter().map(|pixels| self.atlas.add(pixels, true)).collect(),
                blends,
            }
        });
        sprites.clone()
    }
}
