//! Sheets in RPG Maker's A2 layout, where each block of 2×3 tiles holds the quarters that a blob is made of.

use image::RgbaImage;
use std::collections::BTreeMap;

use super::AutoTileGuess;
use super::rims::{BANDS, CutSheet, Patch};
use super::terrain_colours::{LEAST_CONTRAST, name_for, terrain_like};
use crate::auto_tile::SheetLayout;
use crate::auto_tile::blob_labels;
use crate::world::{ArtSource, ImageSource, RimLabel};
use crate::world::{AutoTileSet, AutoTileTerrain, AutoTileUsage, Slicing, unused_name};

/// Its whole picture may have this many pixels once it is read.
const MAX_PIXELS: u64 = 1 << 26;

/// The column and the row in a block of the tile that has a quarter of a shape.
fn tile_with_quarter(label: RimLabel, [i, j]: [u32; 2]) -> [u32; 2] {
    let (across, down, corner) =
        ([6, 2][i as usize], [0, 4][j as usize], [[7, 1], [5, 3]][j as usize][i as usize]);
    match (label[across], label[down], label[corner]) {
        (1, 1, 0) => [1, 0],
        (across, down, _) => [i ^ u32::from(across), 1 + (j ^ u32::from(down))],
    }
}

/// With the 47 tiles of each block, in the order of [`blob_labels`]. Tiles that are twice as wide as tall are diamonds.
pub fn expanded(sheet: &RgbaImage, file: &ArtSource, tile: [u32; 2]) -> Result<RgbaImage, String> {
    let ([packed, read], [width, height]) = (
        ImageSource::A2_BLOCK,
        ImageSource::A2(file.clone(), tile).size_from(sheet.dimensions().into()),
    );
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(format!("it is not an A2 sheet of {}×{} tiles", tile[0], tile[1]));
    }
    let labels = Vec::from_iter(blob_labels());
    Ok(RgbaImage::from_fn(width, height, |x, y| {
        let (place, within) = ([x / tile[0], y / tile[1]], [x % tile[0], y % tile[1]]);
        let Some(&label) = labels.get((place[1] % read[1] * read[0] + place[0] % read[0]) as usize)
        else {
            return [0; 4].into();
        };
        let [right, below] =
            [0, 1].map(|axis| 2 * i64::from(within[axis]) + 1 - i64::from(tile[axis]));
        let sides = if tile[0] == 2 * tile[1] {
            [2 * below + right, 2 * below - right]
        } else {
            [right, below]
        };
        let source = tile_with_quarter(label, sides.map(|side| u32::from(side > 0)));
        let [x, y] = [0, 1].map(|axis| {
            (place[axis] / read[axis] * packed[axis] + source[axis]) * tile[axis] + within[axis]
        });
        *sheet.get_pixel(x, y)
    }))
}

impl CutSheet<'_> {
    /// Unless it is asked for, its blocks must look like those of an A2 sheet.
    pub(super) fn guess_a2(&self, is_asked_for: bool) -> Option<AutoTileGuess> {
        let ([packed, read], counts) = (ImageSource::A2_BLOCK, self.counts());
        let has_blocks = (0..2).all(|axis| counts[axis].is_multiple_of(packed[axis]))
            && self.slicing == Slicing::plain(self.slicing.tile);
        let blocks = has_blocks.then(|| [0, 1].map(|axis| counts[axis] / packed[axis]))?;
        let (labels, mut sets, mut fitting) =
            (SheetLayout::A2.template().1, Vec::<AutoTileSet>::new(), 0);
        for [column, row] in
            (0..blocks[0] * blocks[1]).map(|block| [block % blocks[0], block / blocks[0]])
        {
            let tiles = Vec::from_iter((1..6).map(|tile| {
                (row * packed[1] + tile / 2) * counts[0] + column * packed[0] + tile % 2
            }));
            let with_label = |band, wanted: u8| {
                let rims = tiles
                    .iter()
                    .map(move |&tile| self.rim(tile, band))
                    .zip(labels.iter().flatten().skip(1));
                Vec::from_iter(rims.flat_map(|(rim, label)| {
                    (0..8).filter(move |&slot| label[slot] == wanted).map(move |slot| rim[slot])
                }))
            };
            let Some(inside) =
                Patch::mean(with_label(BANDS[2], 1)).filter(|patch| !patch.is_clear())
            else {
                continue;
            };
            fitting += u32::from(BANDS.into_iter().any(|band| {
                let sides = [0, 1].map(|wanted| with_label(band, wanted));
                let means =
                    [0, 1].map(|side| Patch::mean(sides[side].iter().copied()).unwrap_or_default());
                let wrong = (0..2).map(|side| {
                    sides[side]
                        .iter()
                        .filter(|own| own.distance(means[side]) > own.distance(means[1 - side]))
                        .count()
                });
                means[0].distance(means[1]) > LEAST_CONTRAST && wrong.sum::<usize>() <= 4
            }));
            let name = unused_name(name_for(inside.colour()), |name| {
                sets.iter().any(|set| set.name == name)
            });
            let mut labels = BTreeMap::from_iter(
                (0..)
                    .map(|own| {
                        (row * read[1] + own / read[0]) * blocks[0] * read[0]
                            + column * read[0]
                            + own % read[0]
                    })
                    .zip(blob_labels()),
            );
            let lone_tiles = Vec::from_iter(labels.pop_first().map(|(tile, _)| tile));
            let terrains =
                vec![AutoTileTerrain { lone_tiles, ..terrain_like(inside, name.clone()) }];
            sets.push(AutoTileSet {
                name,
                terrains,
                labels,
                usage: Some(AutoTileUsage::new(self.shape)),
                ..AutoTileSet::default()
            });
        }
        // Many blocks of a whole sheet are floors with no border at all.
        let is_one =
            fitting > 0 && (2 * fitting > sets.len() as u32 || blocks == [8, 4] && fitting >= 3);
        (is_one || is_asked_for && !sets.is_empty()).then(|| {
            self.guess_of(
                SheetLayout::A2,
                sets,
                if is_one { 1.0 } else { 0.01 * fitting as f32 + 0.001 / counts[0] as f32 },
            )
        })
    }
}
