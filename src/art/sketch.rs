//! One look drawn to pixels, from our drawings or from the designer's pictures.

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use rayon::prelude::*;

use super::look::{ArtRole, FoundArt, Look, Sheets};
use super::svg::{self, Cutout};
use super::{ATLAS_SCALE, Pixels, Rgba, TILE, builtin};
use crate::grid::{CELL_PIXELS, CellShape};

const CELL: f32 = CELL_PIXELS as f32;

/// Shares of its full size at which a picture shows a poor, a fair and a rich deposit.
const DEPOSIT_STAGES: [f32; 3] = [0.5, 0.7, 0.9];

/// A picture that stands up, and the mask of its owner's colour.
pub(super) type MaskedCutout = (Cutout, Option<Cutout>);

/// A look for one shape of cell.
#[derive(Default)]
pub(super) struct Sketch {
    /// For diamonds, empty if the squares' ground is to be skewed onto them.
    pub grounds: Vec<Pixels>,
    pub uprights: Vec<Option<MaskedCutout>>,
    /// The masks are discs beside the art, and no part of it.
    pub has_discs: bool,
}

impl Sketch {
    pub fn new(look: &Look, shape: CellShape, sheets: &Sheets) -> Self {
        let own = if shape == CellShape::Square {
            Some(&look.art.square)
        } else {
            look.art.diamond.as_ref()
        };
        let found = sheets.find(own.unwrap_or(&look.art.square), look.role);
        let is_ground = matches!(look.role, ArtRole::Ground { .. });
        let mut sketch = match found.unwrap_or(FoundArt::Drawings(builtin::PLACEHOLDER)) {
            FoundArt::Drawings(folder) => {
                Self::of_drawings(folder, shape, look.role, is_ground && own.is_some())
            }
            FoundArt::Picture(_) if is_ground && own.is_none() => Self::default(),
            FoundArt::Picture(picture) if is_ground => Self::of_ground(&picture, shape),
            FoundArt::Picture(picture) => {
                Self::of_figure(&picture, shape, look.role, own.is_some())
            }
        };
        if look.grey {
            sketch.grounds.iter_mut().for_each(Pixels::bleach);
            sketch.uprights.iter_mut().flatten().for_each(|(figure, _)| figure.pixels.bleach());
        }
        sketch
    }

    fn of_drawings(folder: &str, shape: CellShape, role: ArtRole, with_ground: bool) -> Self {
        let scale = match role {
            ArtRole::Structure { footprint } => footprint as f32 / builtin::footprint(folder),
            _ => 1.0 / builtin::footprint(folder),
        };
        let view = if shape == CellShape::Square { "square" } else { "diamond" };
        let grounds = if with_ground { builtin::variants(folder, "ground") } else { Vec::new() };
        let uprights = builtin::variants(folder, view).into_par_iter();
        Self {
            grounds: grounds.into_iter().filter_map(|source| svg::square(source, TILE)).collect(),
            uprights: uprights.map(|source| svg::cutout_with_owner_mask(source, scale)).collect(),
            has_discs: false,
        }
    }

    /// The cell is at the bottom of the picture. What rises above it stands up, as a prop.
    fn of_ground(picture: &RgbaImage, shape: CellShape) -> Self {
        let width = if shape == CellShape::Square { TILE } else { 2 * TILE };
        let height =
            (picture.height() as usize * width / picture.width() as usize).clamp(TILE, 4 * TILE);
        let (mut pixels, rise) = (scaled(picture, [width, height]), height - TILE);
        // Ground tiles are centred on cells' corners, so the picture is rolled by half.
        let rolled = |at: usize| (at + TILE / 2) % TILE;
        let ground = Pixels::from_fn(TILE, TILE, |u, v| match shape {
            CellShape::Square => pixels.get(rolled(u), rise + rolled(v)),
            CellShape::Diamond => {
                // A diamond's rim is ragged, so keep a little inside it.
                let [u, v] = [u, v].map(|at| rolled(at).clamp(3, TILE - 4));
                pixels.get(TILE + u - v, rise + (u + v).div_ceil(2))
            }
        });
        for (index, pixel) in pixels.data.iter_mut().enumerate() {
            let (x, y) = (index % width, index / width);
            let slope = if shape == CellShape::Square { 0 } else { x.abs_diff(TILE) / 2 };
            if y >= rise + slope {
                *pixel = Rgba::CLEAR;
            }
        }
        let offset =
            [width as f32 / 2.0, (rise + TILE / 2) as f32].map(|reach| -reach / ATLAS_SCALE);
        let prop = (rise > 0).then_some((Cutout { pixels, offset }, None));
        Self { grounds: vec![ground], uprights: vec![prop], has_discs: false }
    }

    /// As wide as its footprint, standing on the footprint's bottom edge.
    fn of_figure(
        picture: &RgbaImage,
        shape: CellShape,
        role: ArtRole,
        made_for_shape: bool,
    ) -> Self {
        let side =
            CELL * if let ArtRole::Structure { footprint } = role { footprint as f32 } else { 1.0 };
        let (width, below_centre) = match (shape, made_for_shape) {
            (CellShape::Square, _) => (side, side / 2.0),
            (CellShape::Diamond, true) => (2.0 * side, side / 2.0),
            (CellShape::Diamond, false) => (1.2 * side, side / 4.0),
        };
        let aspect = picture.height() as f32 / picture.width() as f32;
        let cutout = |share: f32| {
            let width = share * width.min(3.0 * side / aspect);
            let size = [width, width * aspect].map(|side| ((side * ATLAS_SCALE) as usize).max(1));
            let offset = [-width / 2.0, share * below_centre - width * aspect];
            Cutout { pixels: scaled(picture, size), offset }
        };
        let uprights = match role {
            ArtRole::Deposit => DEPOSIT_STAGES.map(|share| Some((cutout(share), None))).into(),
            _ => vec![Some(with_owner_mark(cutout(1.0)))],
        };
        Self { grounds: Vec::new(), uprights, has_discs: true }
    }
}

/// Small pictures are pixel art, and keep their hard edges.
fn scaled(picture: &RgbaImage, [width, height]: [usize; 2]) -> Pixels {
    let mut premultiplied = picture.clone();
    for pixel in premultiplied.pixels_mut() {
        pixel.0 = Rgba([pixel[0], pixel[1], pixel[2], 255]).tinted(Rgba([pixel[3]; 4])).0;
    }
    let filter =
        if picture.width() as usize <= width { FilterType::Nearest } else { FilterType::Triangle };
    let resized = resize(&premultiplied, width as u32, height as u32, filter);
    Pixels { width, height, data: resized.pixels().map(|pixel| Rgba(pixel.0)).collect() }
}

/// A picture has no part set aside for its owner's colour, so it gets a disc in its corner.
fn with_owner_mark(figure: Cutout) -> MaskedCutout {
    let Pixels { width, height, .. } = figure.pixels;
    let radius = (7.0 + width as f32 / 16.0).min(width.min(height) as f32 / 2.0);
    let disc = |inset: f32, colour: Rgba| {
        Pixels::from_fn(width, height, |x, y| {
            let from_centre = (x as f32 + 0.5 - radius).hypot((height - y) as f32 - 0.5 - radius);
            colour.faded((radius - inset - from_centre).clamp(0.0, 1.0))
        })
    };
    let mut pixels = disc(2.0, Rgba::WHITE);
    for (pixel, rim) in pixels.data.iter_mut().zip(disc(0.0, Rgba([40, 40, 40, 255])).data) {
        *pixel = pixel.over(rim);
    }
    let mask = Cutout { pixels, offset: figure.offset };
    (figure, Some(mask))
}
