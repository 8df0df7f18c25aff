//! The sprites for a set of looks, gathered in one atlas. Slow to draw, so it is kept for as long as it
//! has what the catalog needs.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use strum::VariantArray;

use super::atlas::AtlasBuilder;
use super::look::{ArtRole, Look, Sheets};
use super::sketch::{MaskedCutout, Sketch};
use super::{
    ATLAS_SCALE, Atlas, Corners, FileStates, Fitting, Pixels, Rgba, RoutePiece, SpriteId, blend,
    builtin, routes, svg,
};
use crate::grid::CellShape;
use crate::world::{Art, Catalog, Code};

/// Looks are sketched this many at a time, so that none is drawn once the atlas is full.
const BATCH: usize = 64;

/// A picture that stands upright on a point of the ground. Lengths are in world pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub sprite: SpriteId,
    /// Drawn over `sprite`, tinted with the owner's colour.
    pub owner_mask: Option<SpriteId>,
    /// The mask is a disc that names the owner, and is left out if there is none.
    has_disc: bool,
    /// From the point that it stands on to its top left corner.
    pub offset: [f32; 2],
    pub size: [f32; 2],
}

impl Piece {
    pub fn mask_tint(&self, catalog: &Catalog, owner: Option<Code>) -> Rgba {
        if self.has_disc && owner.is_none() {
            Rgba::CLEAR
        } else {
            catalog.owner_colour(owner).into()
        }
    }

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

    pub(super) fn reach(&self) -> f32 {
        self.0.iter().flatten().flatten().map(Piece::reach).fold(0.0, f32::max)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct GroundSprites {
    pub tiles: Vec<SpriteId>,
    pub blends: Vec<SpriteId>,
}

/// A look's sprites, for each shape of cell.
#[derive(Clone, Debug, Default)]
pub(super) struct LookSprites {
    pub ground: [GroundSprites; 2],
    pub uprights: Uprights,
    /// Why these are a placeholder's.
    fault: Option<String>,
}

#[derive(Debug)]
pub struct Gallery {
    pub atlas: Atlas,
    /// A plain white tile, for tinting.
    pub white: SpriteId,
    pub badge: Option<Piece>,
    pub digits: [Option<Piece>; 10],
    /// The files that it was drawn from, as they were then.
    pub files: FileStates,
    shores: Vec<SpriteId>,
    routes: Vec<SpriteId>,
    looks: BTreeMap<Look, LookSprites>,
}

impl Gallery {
    pub fn draw(catalog: &Catalog) -> Self {
        let fittings = Fitting::VARIANTS.iter().copied().map(Look::fitting);
        let wanted = Vec::from_iter(
            fittings.chain(BTreeSet::from_iter(Look::all(catalog).map(|(_, look)| look))),
        );
        let placeholder = Look {
            art: Art::builtin(builtin::PLACEHOLDER),
            role: ArtRole::Ground { water: false },
            grey: false,
        };
        let sources = Sheets::sources(wanted.iter().chain([&placeholder]));
        // Before reading, so that a file which changes meanwhile is read again.
        let files = FileStates::of(sources.iter().copied());
        let sheets = Sheets::read(sources);
        let sketch = |look: &Look| {
            [CellShape::Square, CellShape::Diamond].map(|shape| Sketch::new(look, shape, &sheets))
        };

        let mut atlas = AtlasBuilder::default();
        let mut crowded_out = add_sketches(&mut atlas, placeholder.role, sketch(&placeholder));
        crowded_out.fault = Some("the catalog has more pictures than can be drawn at once".into());
        let mut looks =
            BTreeMap::from_iter(wanted.iter().map(|look| (look.clone(), crowded_out.clone())));
        for batch in wanted.chunks(BATCH) {
            if atlas.is_full() {
                break;
            }
            for (look, sketches) in
                batch.iter().zip(batch.par_iter().map(sketch).collect::<Vec<_>>())
            {
                if !atlas.is_full() {
                    let sprites = add_sketches(&mut atlas, look.role, sketches);
                    looks
                        .insert(look.clone(), LookSprites { fault: sheets.fault(look), ..sprites });
                }
            }
        }

        let mut badge_part = |name: &str| {
            let part = svg::cutout(builtin::source(&format!("badge/{name}"))?, 1.0)?;
            Some(add_piece(&mut atlas, (part, None), false))
        };
        Self {
            badge: badge_part("plate"),
            digits: std::array::from_fn(|digit| badge_part(&format!("digit-{digit}"))),
            white: atlas.add(Pixels::from_fn(4, 4, |_, _| Rgba::WHITE), true),
            shores: blend::shores().map(|pixels| atlas.add(pixels, true)).collect(),
            routes: routes::pieces().map(|pixels| atlas.add(pixels, false)).collect(),
            atlas: atlas.build(),
            files,
            looks,
        }
    }

    /// With no picture of any kind, and so made at once.
    pub(super) fn empty() -> Self {
        let mut atlas = AtlasBuilder::default();
        Self {
            white: atlas.add(Pixels::from_fn(4, 4, |_, _| Rgba::WHITE), true),
            atlas: atlas.build(),
            badge: None,
            digits: [None; 10],
            files: FileStates::default(),
            shores: Vec::new(),
            routes: Vec::new(),
            looks: BTreeMap::new(),
        }
    }

    pub(super) fn sprites(&self, look: &Look) -> Option<&LookSprites> {
        self.looks.get(look)
    }

    /// Each kind whose art is shown as a placeholder, and why.
    pub fn faults(&self, catalog: &Catalog) -> Vec<(String, String)> {
        let fault = |look| self.sprites(&look)?.fault.clone();
        Look::all(catalog).filter_map(|(name, look)| Some((name.clone(), fault(look)?))).collect()
    }

    pub fn shore(&self, corners: Corners, variant: u32) -> SpriteId {
        self.shores[corners.overlay(variant)]
    }

    pub fn route(&self, piece: RoutePiece, water: bool, verge: bool) -> SpriteId {
        self.routes[piece.sprite(water, verge)]
    }
}

fn add_piece(atlas: &mut AtlasBuilder, (base, mask): MaskedCutout, has_disc: bool) -> Piece {
    Piece {
        size: [base.pixels.width, base.pixels.height].map(|side| side as f32 / ATLAS_SCALE),
        offset: base.offset,
        has_disc,
        sprite: atlas.add(base.pixels, false),
        owner_mask: mask.map(|mask| atlas.add(mask.pixels, false)),
    }
}

fn add_sketches(atlas: &mut AtlasBuilder, role: ArtRole, sketches: [Sketch; 2]) -> LookSprites {
    let mut sprites = LookSprites::default();
    for (shape, Sketch { grounds, uprights, has_discs }) in sketches.into_iter().enumerate() {
        sprites.uprights.0[shape] =
            uprights.into_iter().map(|figure| Some(add_piece(atlas, figure?, has_discs))).collect();
        sprites.ground[shape] = match role {
            ArtRole::Ground { water } if !grounds.is_empty() => GroundSprites {
                blends: blend::blends(&grounds, water)
                    .map(|pixels| atlas.add(pixels, true))
                    .collect(),
                tiles: grounds.into_iter().map(|pixels| atlas.add(pixels, true)).collect(),
            },
            _ => sprites.ground[0].clone(),
        };
    }
    sprites
}
