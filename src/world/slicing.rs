//! Cutting a sheet into tiles.

/// A picture with no side longer than this is taken to be one tile.
const LONE_TILE: u32 = 192;
const COMMON_TILES: [u32; 5] = [64, 48, 32, 24, 16];

/// All in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slicing {
    pub tile: [u32; 2],
    /// Round the sheet's edge.
    pub margin: u32,
    /// Between tiles.
    pub spacing: u32,
}

impl Slicing {
    /// With no margin and no spacing.
    pub fn plain(tile: [u32; 2]) -> Self {
        Self { tile, margin: 0, spacing: 0 }
    }

    /// The largest common tile that divides a sheet, or else the whole picture.
    pub fn guess(sheet: [u32; 2]) -> Self {
        let [short, long] = [sheet[0].min(sheet[1]), sheet[0].max(sheet[1])];
        let is_sheet = long > LONE_TILE || long > 2 * short;
        let divides = |tile: &u32| is_sheet && sheet.iter().all(|side| side.is_multiple_of(*tile));
        Self::plain(COMMON_TILES.into_iter().find(divides).map_or(sheet, |tile| [tile; 2]))
    }

    /// How many whole tiles there are across and down.
    pub fn counts(self, sheet: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            sheet[axis].saturating_add(self.spacing).saturating_sub(self.margin)
                / self.tile[axis].saturating_add(self.spacing).max(1)
        })
    }

    /// Left, top, width and height of the whole tile at or just before a pixel.
    pub fn tile_at(self, sheet: [u32; 2], pixel: [u32; 2]) -> Option<[u32; 4]> {
        let start = |axis: usize| {
            let pitch = self.tile[axis] + self.spacing;
            Some(
                self.margin
                    + pitch
                        * (pixel[axis].saturating_sub(self.margin) / pitch)
                            .min(self.counts(sheet)[axis].checked_sub(1)?),
            )
        };
        Some([start(0)?, start(1)?, self.tile[0], self.tile[1]])
    }
}
