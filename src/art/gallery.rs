//! The sprites for a set of looks. Each is drawn when it is first asked for, at the density asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use strum::VariantArray;

use super::ArtView;
use super::ReliefSprite;
use super::builtin::{self, Drawing};
use super::figure::{Figure, FigureSource};
use super::ground::{Ground, GroundSource};
use super::look::{ArtRole, FoundArt, Look, Sheets};
use super::sprite::SpriteCache;
use super::{
    Density, FileStates, Fitting, Piece, Pixels, Rgba, SpriteId, Symbol, Uprights, Variant, blend,
    route_surface,
};
use crate::world::Catalog;

/// Shares of its full size at which a picture shows a poor, a fair and a rich deposit.
const DEPOSIT_STAGES: [f32; 3] = [0.5, 0.7, 0.9];

/// Names the tiles of one of a gallery's grounds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GroundSprites {
    pub index: u32,
    textures: u8,
    has_patches: bool,
}

impl GroundSprites {
    #[inline]
    pub fn tile(self, variant: Variant) -> SpriteId {
        if self.has_patches {
            SpriteId::Ground { ground: self.index, variant }
        } else {
            self.texture(variant)
        }
    }

    #[inline]
    fn texture(self, Variant(states): Variant) -> SpriteId {
        // All four states count, so that no texture runs along a row.
        SpriteId::Texture {
            ground: self.index,
            number: (states ^ states >> 2 ^ states >> 3) % self.textures,
        }
    }
}

/// A look's sprites, for each view.
#[derive(Clone, Default)]
pub(super) struct LookSprites {
    pub ground: [GroundSprites; 2],
    pub uprights: Uprights,
    /// Why these are a placeholder's.
    fault: Option<String>,
}

#[derive(Default)]
pub struct Gallery {
    /// The files that it was read from, as they were then.
    pub files: FileStates,
    looks: BTreeMap<Look, LookSprites>,
    grounds: Vec<(Ground, GroundSprites)>,
    figures: Vec<Arc<Figure>>,
    /// The plate, and then the ten digits.
    badge: Uprights,
    /// In the order of [`Symbol`].
    symbols: Uprights,
    cache: SpriteCache,
}

impl Gallery {
    /// Reads the designer's pictures, and draws nothing.
    pub fn of(catalog: &Catalog) -> Self {
        let fittings = Fitting::VARIANTS.iter().copied().map(Look::fitting);
        let wanted = BTreeSet::from_iter(fittings.chain(Look::all(catalog).map(|(_, look)| look)));
        let sources = Sheets::sources(wanted.iter());
        // Before reading, so that a file which changes meanwhile is read again.
        let mut gallery =
            Self { files: FileStates::of(sources.iter().copied()), ..Self::default() };
        let sheets = Sheets::read(sources);
        for look in wanted {
            let mut sprites = LookSprites { fault: sheets.fault(&look), ..LookSprites::default() };
            for view in [ArtView::Square, ArtView::Diamond] {
                let (ground, figures) = sources_of(&look, view, &sheets);
                sprites.uprights.0[view as usize] = gallery.add_figures(figures, look.grey);
                sprites.ground[view as usize] = match (ground, look.role) {
                    (Some(source), ArtRole::Ground { water, crisp }) => {
                        gallery.add_ground(Ground { source, water, crisp, grey: look.grey })
                    }
                    _ => sprites.ground[0],
                };
            }
            gallery.looks.insert(look, sprites);
        }
        let digits = (0..10).map(|digit| format!("badge/digit-{digit}"));
        gallery.badge = gallery.add_named(std::iter::once("badge/plate".into()).chain(digits));
        gallery.symbols = gallery
            .add_named(Symbol::VARIANTS.iter().map(|own| format!("symbols/{}", <&str>::from(own))));
        gallery
    }

    fn add_ground(&mut self, ground: Ground) -> GroundSprites {
        let index = self.grounds.len() as u32;
        let sprites = GroundSprites {
            index,
            textures: ground.texture_count(),
            has_patches: ground.has_patches(),
        };
        self.grounds.push((ground, sprites));
        sprites
    }

    fn add_figures(
        &mut self,
        sources: Vec<Option<FigureSource>>,
        grey: bool,
    ) -> Vec<Option<Arc<Figure>>> {
        let added = sources.into_iter().map(|source| {
            let figure = Arc::new(Figure::new(self.figures.len() as u32, source?, grey));
            self.figures.push(figure.clone());
            Some(figure)
        });
        added.collect()
    }

    fn add_named(&mut self, paths: impl Iterator<Item = String>) -> Uprights {
        let sources = paths.map(|path| of_a_drawing(builtin::drawing(&path)?, 1.0));
        Uprights([self.add_figures(sources.collect(), false), Vec::new()])
    }

    pub(super) fn sprites(&self, look: &Look) -> Option<&LookSprites> {
        self.looks.get(look)
    }

    /// Each kind whose art is shown as a placeholder, and why.
    pub fn faults(&self, catalog: &Catalog) -> Vec<(String, String)> {
        let fault = |look| self.sprites(&look)?.fault.clone();
        Look::all(catalog).filter_map(|(name, look)| Some((name.clone(), fault(look)?))).collect()
    }

    /// The plate that the count of a stack is written on.
    pub fn badge(&self) -> Option<&Piece> {
        self.badge.pick(ArtView::Square, 0)
    }

    pub fn digit(&self, digit: u8) -> Option<&Piece> {
        self.badge.pick(ArtView::Square, 1 + u32::from(digit))
    }

    /// Its lengths are in points on the screen.
    pub fn symbol(&self, symbol: Symbol) -> Option<&Piece> {
        self.symbols.pick(ArtView::Square, symbol as u32)
    }

    /// How many sprites are being kept.
    pub fn drawn_count(&self) -> usize {
        self.cache.len()
    }

    /// `None` if it would have to be drawn.
    pub fn ready_pixels(&self, sprite: SpriteId, density: Density) -> Option<Arc<Pixels>> {
        self.cache.get(sprite, density)
    }

    /// Frees its pixels, at every density.
    pub fn forget(&self, sprite: SpriteId) {
        self.cache.remove(sprite);
    }

    pub fn pixels(&self, sprite: SpriteId, density: Density) -> Arc<Pixels> {
        self.cache.get_or_draw(sprite, density, || {
            if density < self.least_drawn(sprite) {
                return self.pixels(sprite, density.higher()).halved();
            }
            self.draw(sprite, density).unwrap_or_else(|| Pixels::clear(1, 1))
        })
    }

    /// Below this density it is shrunk from a denser one.
    fn least_drawn(&self, sprite: SpriteId) -> Density {
        let is_a_drawing = match sprite {
            SpriteId::Texture { ground, .. } => self.grounds[ground as usize].0.is_drawn(),
            SpriteId::Figure(figure) | SpriteId::OwnerMask(figure) => {
                self.figures[figure as usize].is_a_drawing()
            }
            SpriteId::Relief(ReliefSprite::Line | ReliefSprite::Plain) => false,
            SpriteId::Relief(_) => true,
            SpriteId::Route(_) | SpriteId::Shore { .. } => return Density::LEAST.higher(),
            _ => false,
        };
        if is_a_drawing { Density::LEAST_FOR_DRAWINGS } else { Density::LEAST }
    }

    fn draw(&self, sprite: SpriteId, density: Density) -> Option<Pixels> {
        let ground_at = |index: u32| &self.grounds[index as usize];
        match sprite {
            SpriteId::White => Some(Pixels::from_fn(4, 4, |_, _| Rgba::WHITE)),
            SpriteId::Texture { ground, number } => {
                Some(ground_at(ground).0.texture(number, density))
            }
            SpriteId::Ground { ground, variant } => {
                let (ground, sprites) = ground_at(ground);
                Some(ground.with_patches(
                    &self.pixels(sprites.texture(variant), density),
                    variant,
                    density,
                ))
            }
            SpriteId::Blend { ground, outline, variant, cut } => {
                let (ground, sprites) = ground_at(ground);
                let tile = self.pixels(sprites.tile(variant), density);
                Some(blend::blend(&tile, ground.fringe(), outline, (variant, cut), density))
            }
            SpriteId::Shore { land, variant, cut } => {
                Some(blend::shore(land, (variant, cut), density))
            }
            SpriteId::WhiteHexagon(mask) => Some(mask.draw(density)),
            SpriteId::Border(border) => Some(border.draw(density)),
            SpriteId::Relief(sprite) => Some(sprite.draw(density)),
            SpriteId::Route(piece) => Some(route_surface::draw(piece, density)),
            SpriteId::Painted { figure, in_white } => {
                self.figures[figure as usize].painted(in_white, density)
            }
            SpriteId::Figure(index) | SpriteId::OwnerMask(index) => {
                let figure = &self.figures[index as usize];
                let mut densities = std::iter::successors(Some(density), |density| density.lower());
                let density = densities
                    .find(|&density| !figure.is_too_large_at(density))
                    .unwrap_or(Density::LEAST);
                let painted =
                    |in_white| self.pixels(SpriteId::Painted { figure: index, in_white }, density);
                if sprite == SpriteId::Figure(index) {
                    figure.body(density, painted)
                } else {
                    figure.owner_mask(density, painted)
                }
            }
        }
    }
}

fn of_a_drawing(drawing: Drawing, scale: f32) -> Option<FigureSource> {
    (!drawing.is_empty()).then_some(FigureSource::Drawing { drawing, scale })
}

/// For one view. A diamond has no ground if the square's is to be skewed onto it.
fn sources_of(
    look: &Look,
    view: ArtView,
    sheets: &Sheets,
) -> (Option<GroundSource>, Vec<Option<FigureSource>>) {
    let (own, name) = match view {
        ArtView::Square => (Some(&look.art.square), "square"),
        ArtView::Diamond => (look.art.diamond.as_ref(), "diamond"),
    };
    let found = sheets.find(own.unwrap_or(&look.art.square), look.role);
    let is_ground = matches!(look.role, ArtRole::Ground { .. });
    let cells = if let ArtRole::Structure { footprint } = look.role { footprint } else { 1 };
    match found.unwrap_or(FoundArt::Drawings(builtin::PLACEHOLDER)) {
        FoundArt::Drawings(folder) => {
            let ground = (is_ground && own.is_some())
                .then(|| GroundSource::Drawings(builtin::variants(folder, "ground")));
            let scale = cells as f32 / builtin::footprint(folder);
            (
                ground,
                builtin::variants(folder, name)
                    .into_iter()
                    .map(|drawing| of_a_drawing(drawing, scale))
                    .collect(),
            )
        }
        FoundArt::Picture(_) if is_ground && own.is_none() => (None, Vec::new()),
        FoundArt::Picture(picture) if is_ground => {
            let prop = picture.area_as_a_prop(view).map(|area| FigureSource::Prop {
                picture: picture.clone(),
                area,
                view,
            });
            (Some(GroundSource::Picture(picture, view)), vec![prop])
        }
        FoundArt::Picture(picture) => {
            let is_owned = look.role != ArtRole::Deposit;
            let figures =
                (if is_owned { &[1.0][..] } else { &DEPOSIT_STAGES }).iter().map(|&share| {
                    let area = picture.area_as_a_figure(view, own.is_some(), cells, share);
                    Some(FigureSource::Picture { picture: picture.clone(), area, is_owned })
                });
            (None, figures.collect())
        }
    }
}
