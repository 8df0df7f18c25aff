//! The terrain of each pixel of a shaded picture, without its specks and mixed colours.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Tracing;
use crate::world::{Catalog, Code};

/// In a tie, the greatest.
pub(super) fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::<T, u32>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

/// `own` if at least two of its neighbours are like it, and otherwise the commonest of those.
pub(super) fn unless_a_speck<T: Copy + Ord>(
    own: T,
    neighbours: impl Iterator<Item = T> + Clone,
) -> T {
    match neighbours.clone().filter(|&other| other == own).nth(1) {
        Some(_) => own,
        None => commonest(neighbours).unwrap_or(own),
    }
}

/// It has been shrunk to about a pixel for each cell.
pub(super) struct TerrainPicture {
    size: [usize; 2],
    codes: Vec<Code>,
}

impl TerrainPicture {
    pub fn of(tracing: &Tracing, pixels_in_a_cell: f64) -> Self {
        let picture = &*tracing.picture;
        let [width, height] = [picture.width(), picture.height()]
            .map(|side| (f64::from(side) / pixels_in_a_cell).ceil() as usize);
        // A vote, and not a mean, which would be a colour that is nowhere in the picture.
        let votes = (pixels_in_a_cell.ceil() as usize).min(3);
        let pixel = |place: usize, vote: usize, places: usize, side: u32| {
            ((2 * (place * votes + vote) + 1) * side as usize / (2 * votes * places)) as u32
        };
        let codes = (0..width * height).into_par_iter().map(|index| {
            let pixels = (0..votes * votes).map(|vote| {
                picture.get_pixel(
                    pixel(index % width, vote % votes, width, picture.width()),
                    pixel(index / width, vote / votes, height, picture.height()),
                )
            });
            commonest(pixels.map(|own| tracing.terrain_of(own))).unwrap_or_default()
        });
        Self { size: [width, height], codes: codes.collect() }
    }

    /// `at` is a share of its width and of its height.
    pub fn at(&self, at: [f64; 2]) -> Code {
        let [x, y] = [0, 1]
            .map(|axis| ((at[axis] * self.size[axis] as f64) as usize).min(self.size[axis] - 1));
        self.codes[y * self.size[0] + x]
    }

    /// The others within so many pixels each way.
    fn around(&self, index: usize, reach: usize) -> impl Iterator<Item = usize> + Clone {
        let [width, height] = self.size;
        let along =
            move |at: usize, side: usize| at.saturating_sub(reach)..side.min(at + reach + 1);
        let all = along(index / width, height)
            .flat_map(move |y| along(index % width, width).map(move |x| y * width + x));
        all.filter(move |&other| other != index)
    }

    fn mapped(&self, new: impl Fn(usize) -> Code + Sync + Send) -> Self {
        Self { size: self.size, codes: (0..self.codes.len()).into_par_iter().map(new).collect() }
    }

    /// A coast's colour is a mix of land and sea, so it takes the terrain that lies inland of it. Specks go.
    pub fn cleaned(self, catalog: &Catalog) -> Self {
        let is_water = Vec::from_iter(self.codes.iter().map(|&code| catalog.is_water(code)));
        let is_inland =
            Vec::from_iter((0..is_water.len()).map(|index| {
                !is_water[index] && self.around(index, 1).all(|other| !is_water[other])
            }));
        let unmixed = self.mapped(|index| {
            let inland = self
                .around(index, 2)
                .filter(|&other| is_inland[other])
                .map(|other| self.codes[other]);
            (!is_water[index] && !is_inland[index])
                .then(|| commonest(inland))
                .flatten()
                .unwrap_or(self.codes[index])
        });
        let without_specks = |own: &Self| {
            own.mapped(|index| {
                unless_a_speck(own.codes[index], own.around(index, 1).map(|other| own.codes[other]))
            })
        };
        without_specks(&without_specks(&unmixed))
    }
}
