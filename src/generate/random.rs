//! Random numbers that are the same on every machine and in every version.

pub(super) struct Random {
    seed: u64,
    draws: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: 0 }
    }

    pub fn number(&mut self) -> u64 {
        self.draws += 1;
        crate::grid::scramble(self.seed, self.draws)
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        f32::from(self.number() as u16) / 65_536.0
    }

    /// The one of some cells whose score is least, if up to `luck` is added to each.
    pub fn best(&mut self, scored: impl Iterator<Item = (usize, f32)>, luck: f32) -> Option<usize> {
        let scored = scored.map(|(cell, score)| (cell, score + luck * self.share()));
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }
}
