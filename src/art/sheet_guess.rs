//! Telling from a sheet's pixels how it is cut, and whether its tiles are isometric.

use image::RgbaImage;

use crate::world::Slicing;

const SIDES: [u32; 12] = [8, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128, 256];
/// Margins and spacings that sheets often have.
const GAPS: [(u32, u32); 5] = [(1, 1), (0, 1), (1, 2), (0, 2), (2, 2)];
/// Across the edge of a tile, the picture goes on at most this much as it does near there.
const BREAK: f64 = 0.875;
/// From here on there is no edge at all.
const NO_BREAK: f64 = 0.95;
/// Details of a few pixels repeat within tiles too, so such tiles need a clearer break.
const BREAK_OF_TINY_TILES: f64 = 0.4;
/// The same, for figures that hardly touch their tiles' edges.
const BREAK_BETWEEN_FIGURES: f64 = 0.15;
/// Real diamonds with ragged edges reach 0.84, and walls and large hexagons stay under 0.7.
const DIAMOND_FIT: f64 = 0.75;
/// So many lines each way are enough to go by.
const SAMPLED_LINES: u32 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetGuess {
    pub slicing: Slicing,
    /// The tiles' edges can be seen, so it is hardly a picture of a whole map.
    pub is_evident: bool,
}

/// For each line between two columns, or two rows, how many pixels are alike on its two sides.
fn continuity(picture: &RgbaImage, axis: usize) -> Vec<f64> {
    let size = [picture.width(), picture.height()];
    let pixel = |along: u32, across: u32| {
        if axis == 0 {
            picture.get_pixel(along, across).0
        } else {
            picture.get_pixel(across, along).0
        }
    };
    let step = size[1 - axis].div_ceil(SAMPLED_LINES) as usize | 1;
    let lines = (1..size[axis]).map(|line| {
        let pairs = (0..size[1 - axis])
            .step_by(step)
            .map(|across| (pixel(line - 1, across), pixel(line, across)));
        let distance = |a: [u8; 4], b: [u8; 4]| {
            (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel]))).sum::<u32>()
        };
        pairs.filter(|&(a, b)| a[3].min(b[3]) > 127 && distance(a, b) < 40).count() as f64
    });
    lines.collect()
}

/// How well the picture goes on across the edges that tiles of this side have, and tiles of twice the side or of
/// `times` the side lack. `None` if one tile spans the picture.
fn continuity_at_edges(lines: &[f64], side: u32, times: usize) -> Option<f64> {
    let (side, near) = (side as usize, side as usize / 4);
    let shares = Vec::from_iter(
        (side - 1..lines.len())
            .step_by(2 * side)
            .filter(|edge| !(edge + 1).is_multiple_of(times * side))
            .map(|edge| {
                let around = &lines[edge - near..(edge + near + 1).min(lines.len())];
                lines[edge]
                    / ((around.iter().sum::<f64>() - lines[edge]) / (around.len() - 1) as f64)
                        .max(1.0)
            }),
    );
    (!shares.is_empty()).then(|| shares.iter().sum::<f64>() / shares.len() as f64)
}

impl SheetGuess {
    pub fn of(picture: &RgbaImage) -> Self {
        let size = [picture.width(), picture.height()];
        let lines = [0, 1].map(|axis| continuity(picture, axis));
        let divides = |tile: &[u32; 2]| (0..2).all(|axis| size[axis].is_multiple_of(tile[axis]));
        let has_edges = |tile: &[u32; 2]| {
            let most = if tile[0] < 16 { BREAK_OF_TINY_TILES } else { BREAK };
            let worst = |times| {
                (0..2)
                    .filter_map(|axis| continuity_at_edges(&lines[axis], tile[axis], times))
                    .reduce(f64::max)
            };
            // Only diamonds come in other shapes than squares.
            worst(2).is_some_and(|worst| worst < most)
                && worst(3).is_none_or(|worst| worst < NO_BREAK)
                && (tile[0] == tile[1] || diamond_offset(picture, Slicing::plain(*tile)).is_some())
        };
        let shapes = || {
            SIDES.into_iter().flat_map(|side| {
                [[side, side / 2], [side, side], [side, side * 3 / 2], [side, 2 * side]]
            })
        };
        if let Some(tile) = shapes().find(|tile| divides(tile) && has_edges(tile)) {
            return Self { slicing: Slicing::plain(tile), is_evident: true };
        }
        // Trees and people, each alone in a tall tile.
        let is_clear_at_edges = |tile: &[u32; 2]| {
            (0..2).all(|axis| {
                let (side, lines) = (tile[axis] as usize, &lines[axis]);
                let at_edges: f64 = lines.iter().skip(side - 1).step_by(side).sum();
                size[axis] > tile[axis]
                    && at_edges * (side as f64) < BREAK_BETWEEN_FIGURES * lines.iter().sum::<f64>()
            })
        };
        if let Some(tile) = shapes().find(|tile| divides(tile) && is_clear_at_edges(tile)) {
            return Self { slicing: Slicing::plain(tile), is_evident: true };
        }
        let likely = [32, 16, 24, 48, 64];
        let spaced = GAPS.into_iter().flat_map(|(margin, spacing)| {
            likely.map(|side| Slicing { tile: [side; 2], margin, spacing })
        });
        let fits = |Slicing { tile, margin, spacing }: &Slicing| {
            size.iter().all(|side| {
                *side > 2 * tile[0]
                    && (side + spacing - 2 * margin).is_multiple_of(tile[0] + spacing)
            })
        };
        let slicing =
            likely.map(|side| Slicing::plain([side; 2])).into_iter().chain(spaced).find(fits);
        // A sheet with an odd size of tile, or with something under its last row.
        let breaks_at = |side: &u32| {
            size[0].is_multiple_of(*side)
                && continuity_at_edges(&lines[0], *side, 2).is_some_and(|share| share < BREAK)
        };
        let by_its_columns =
            (16..=size[1].min(256)).find(breaks_at).map(|side| Slicing::plain([side; 2]));
        Self {
            slicing: slicing.or(by_its_columns).unwrap_or(Slicing::guess(size)),
            is_evident: false,
        }
    }
}

/// If the tiles stand on diamonds as wide as they are and half as tall: how many pixels of a tile lie
/// below its diamond, by which it must be drawn lower.
pub fn diamond_offset(picture: &RgbaImage, slicing: Slicing) -> Option<u32> {
    let ([width, height], [columns, rows]) =
        (slicing.tile, slicing.counts(picture.dimensions().into()));
    let tall = width / 2;
    let spare =
        height.checked_sub(tall).filter(|_| tall >= 4 && width <= 1024 && columns * rows > 0)?;
    let corners = (0..columns * rows).take(256).map(|index| {
        [index % columns * (width + slicing.spacing), index / columns * (height + slicing.spacing)]
            .map(|along| along + slicing.margin)
    });
    // How many of the tiles cover each pixel.
    let (mut covers, mut tiles) = (vec![0_u32; (width * height) as usize], 0);
    for [left, top] in corners {
        let opaque = (0..width * height)
            .map(|at| picture.get_pixel(left + at % width, top + at / width)[3] > 127);
        tiles += u32::from(opaque.clone().any(|is_opaque| is_opaque));
        covers.iter_mut().zip(opaque).for_each(|(count, is_opaque)| *count += u32::from(is_opaque));
    }
    // How much more of a diamond is covered than of what lies just under it.
    let fit = |below: u32| {
        let (middle, half) =
            (f64::from(height - below) - f64::from(tall) / 2.0, f64::from(tall) / 2.0);
        let [mut inside, mut under] = [(0.0, 0.0); 2];
        for y in height - below - tall..(height - below + tall / 4).min(height) {
            for x in 0..width {
                let (aside, down) = (
                    (f64::from(x) + 0.5 - f64::from(width) / 2.0).abs() / 2.0,
                    f64::from(y) + 0.5 - middle,
                );
                let part = if aside + down.abs() < half {
                    &mut inside
                } else if aside + down > half {
                    &mut under
                } else {
                    continue;
                };
                *part = (
                    part.0 + f64::from(covers[(y * width + x) as usize]),
                    part.1 + f64::from(tiles.max(1)),
                );
            }
        }
        inside.0 / inside.1 - under.0 / under.1
    };
    let fits = (0..=spare).step_by(spare as usize / 128 + 1).map(|below| (fit(below), below));
    let (_, below) =
        fits.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(fit, _)| *fit > DIAMOND_FIT)?;
    // Ground is often drawn with some thickness, which hangs under its diamond.
    Some(below.saturating_sub(1).next_multiple_of(tall / 4).min(spare))
}
