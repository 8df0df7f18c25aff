//! A picture that stands upright. Nothing of a drawing is read until it is first shown.

use std::sync::{Arc, OnceLock};

use resvg::usvg::Tree;

use super::ArtView;
use super::builtin::Drawing;
use super::own_picture::{OwnPicture, ring};
use super::{Density, Pixels, Rgba, SpriteId, svg};
use crate::world::{Catalog, Code};

/// What art paints with where the owner's colour goes.
const OWNER_PAINT: &str = "currentColor";

/// A figure that would be longer than this many pixels is drawn less densely.
const MAX_SIDE: f32 = 3072.0;

/// A box, in world pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    /// From the point that a figure stands on to the top left corner.
    pub offset: [f32; 2],
    pub size: [f32; 2],
}

impl Area {
    /// How far it extends from the point that it stands on, in any direction.
    fn reach(self) -> f32 {
        (0..2)
            .map(|axis| (-self.offset[axis]).max(self.offset[axis] + self.size[axis]))
            .fold(0.0, f32::max)
    }

    fn pixels(self, density: Density) -> [usize; 2] {
        self.size.map(|side| ((side * density.scale()).round() as usize).max(1))
    }

    fn filled_with(self, sprite: SpriteId) -> PiecePart {
        PiecePart { sprite, offset: self.offset, size: self.size }
    }
}

/// A sprite and its box, in world pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PiecePart {
    pub sprite: SpriteId,
    /// From the point that the piece stands on to the top left corner.
    pub offset: [f32; 2],
    pub size: [f32; 2],
}

/// The sprites of a figure, and where they go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub body: PiecePart,
    /// Drawn over the body, tinted with the owner's colour.
    pub owner_mask: Option<PiecePart>,
    /// It is a designer's picture. Its mask is a ring, which is left out if there is no owner.
    pub is_a_picture: bool,
}

impl Piece {
    pub fn mask_tint(&self, catalog: &Catalog, owner: Option<Code>) -> Rgba {
        if self.is_a_picture && owner.is_none() {
            Rgba::CLEAR
        } else {
            catalog.owner_colour(owner).into()
        }
    }
}

pub(super) enum FigureSource {
    Drawing {
        drawing: Drawing,
        scale: f32,
    },
    Picture {
        picture: OwnPicture,
        area: Area,
        is_owned: bool,
    },
    /// What a terrain's picture has above its cell.
    Prop {
        picture: OwnPicture,
        area: Area,
        view: ArtView,
    },
}

struct Prepared {
    piece: Piece,
    area: Area,
    ring: Option<Area>,
    /// Of a drawing, with its owner's parts in black.
    tree: Option<Tree>,
}

pub(super) struct Figure {
    /// In its gallery.
    index: u32,
    source: FigureSource,
    /// Drawn without colour, to be tinted.
    grey: bool,
    prepared: OnceLock<Option<Prepared>>,
}

impl Figure {
    pub fn new(index: u32, source: FigureSource, grey: bool) -> Self {
        Self { index, source, grey, prepared: OnceLock::new() }
    }

    #[inline]
    fn prepared(&self) -> Option<&Prepared> {
        self.prepared.get_or_init(|| self.prepare()).as_ref()
    }

    fn prepare(&self) -> Option<Prepared> {
        let (body, mask) = (SpriteId::Figure(self.index), SpriteId::OwnerMask(self.index));
        let of_a_picture = |area: Area, ring: Option<Area>| {
            let owner_mask = ring.map(|ring| ring.filled_with(mask));
            let piece = Piece { body: area.filled_with(body), owner_mask, is_a_picture: true };
            Some(Prepared { piece, area, ring, tree: None })
        };
        match &self.source {
            FigureSource::Drawing { drawing, scale } => {
                let tree = svg::parse(&drawing.text().replace(OWNER_PAINT, "#000"))?;
                let area = svg::area_drawn(&tree, *scale)?;
                let owner_mask =
                    drawing.text().contains(OWNER_PAINT).then(|| area.filled_with(mask));
                let piece = Piece { body: area.filled_with(body), owner_mask, is_a_picture: false };
                Some(Prepared { piece, area, ring: None, tree: Some(tree) })
            }
            FigureSource::Picture { picture, area, is_owned } => {
                of_a_picture(*area, is_owned.then(|| picture.area_of_its_ring(*area)))
            }
            FigureSource::Prop { area, .. } => of_a_picture(*area, None),
        }
    }

    pub fn is_a_drawing(&self) -> bool {
        matches!(self.source, FigureSource::Drawing { .. })
    }

    /// At the most.
    fn reach(&self) -> f32 {
        // A ring may be this much wider than a thin picture.
        const RING: f32 = 16.0;
        match &self.source {
            FigureSource::Drawing { drawing, scale } => drawing.reach * scale,
            FigureSource::Picture { area, .. } => area.reach() + RING,
            FigureSource::Prop { area, .. } => area.reach(),
        }
    }

    pub fn is_too_large_at(&self, density: Density) -> bool {
        self.prepared()
            .is_some_and(|own| own.area.size.iter().any(|side| side * density.scale() > MAX_SIDE))
    }

    /// All of it, with what the owner colours in black or in white.
    pub fn painted(&self, in_white: bool, density: Density) -> Option<Pixels> {
        let Prepared { area, tree, .. } = self.prepared()?;
        let size = area.pixels(density);
        let mut pixels = match &self.source {
            FigureSource::Drawing { drawing, scale } if in_white => svg::render_area(
                &svg::parse(&drawing.text().replace(OWNER_PAINT, "#fff"))?,
                *scale,
                *area,
                size,
            )?,
            FigureSource::Drawing { scale, .. } => {
                svg::render_area(tree.as_ref()?, *scale, *area, size)?
            }
            FigureSource::Picture { picture, .. } => picture.scaled(size),
            FigureSource::Prop { picture, view, .. } => picture.prop(*view, density.tile_side()),
        };
        if self.grey {
            pixels.bleach();
        }
        Some(pixels)
    }

    /// `painted` is [`Self::painted`], through a cache.
    pub fn body(&self, density: Density, painted: impl Fn(bool) -> Arc<Pixels>) -> Option<Pixels> {
        if !self.is_a_drawing() || self.prepared()?.piece.owner_mask.is_none() {
            return self.painted(false, density);
        }
        Some(compared(&painted(false), &painted(true), |black, cover| {
            // The mask will hide part of the body, so strengthen what must show through it.
            let through = |channel: u8| {
                (u32::from(channel) * 255 / u32::from(255 - cover).max(1)).min(255) as u8
            };
            let alpha = if black.alpha() == 255 {
                255
            } else {
                through(black.alpha().saturating_sub(cover))
            };
            let [red, green, blue] = [0, 1, 2].map(|channel| through(black.0[channel]).min(alpha));
            Rgba([red, green, blue, alpha])
        }))
    }

    /// Of a drawing, it is the difference between a black owner and a white one.
    pub fn owner_mask(
        &self,
        density: Density,
        painted: impl Fn(bool) -> Arc<Pixels>,
    ) -> Option<Pixels> {
        let prepared = self.prepared()?;
        Some(match prepared.ring {
            Some(area) => ring(area, area.pixels(density), &painted(false), prepared.area),
            None => compared(&painted(false), &painted(true), |_, cover| Rgba([cover; 4])),
        })
    }
}

/// `pixel` is given one of `black`, and how much of it is the owner's.
fn compared(black: &Pixels, white: &Pixels, pixel: impl Fn(Rgba, u8) -> Rgba) -> Pixels {
    let pairs = black.data.iter().zip(&white.data);
    Pixels {
        data: pairs
            .map(|(&black, white)| pixel(black, white.0[1].saturating_sub(black.0[1])))
            .collect(),
        ..*black
    }
}

/// A kind's variants for each view. A variant may be empty.
#[derive(Clone, Default)]
pub struct Uprights(pub(super) [Vec<Option<Arc<Figure>>>; 2]);

impl Uprights {
    pub fn count(&self, view: ArtView) -> usize {
        self.0[view as usize].len()
    }

    /// Whether every variant shows something.
    pub(super) fn is_dense(&self) -> bool {
        !self.0[0].is_empty() && self.0[0].iter().all(Option::is_some)
    }

    #[inline]
    pub fn pick(&self, view: ArtView, variant: u32) -> Option<&Piece> {
        let variants = &self.0[view as usize];
        let figure = variants[variant.checked_rem(variants.len() as u32)? as usize].as_ref()?;
        Some(&figure.prepared()?.piece)
    }

    pub(super) fn reach(&self) -> f32 {
        self.0.iter().flatten().flatten().map(|figure| figure.reach()).fold(0.0, f32::max)
    }
}

#[cfg(test)]
mod tests {
    use super::super::builtin;
    use super::*;

    #[test]
    fn no_drawing_goes_beyond_the_reach_that_is_assumed_of_it() {
        let folders = [builtin::builtin_names(true), builtin::builtin_names(false)].concat();
        for (folder, view) in
            folders.iter().flat_map(|folder| [(folder, "square"), (folder, "diamond")])
        {
            for drawing in builtin::variants(folder, view).into_iter().filter(|own| !own.is_empty())
            {
                let figure = Figure::new(0, FigureSource::Drawing { drawing, scale: 1.0 }, false);
                let reach = figure.prepared().unwrap().area.reach();
                assert!(reach <= figure.reach(), "{folder}/{view} reaches {reach}");
            }
        }
    }
}
