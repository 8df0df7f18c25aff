//! One material's amounts shown as colours.

use crate::art::Rgba;

use crate::world::{Code, Map, PlaneId, Rgb};

/// Brightness rises all the way, so it reads without colour vision too.
const RAMP: [Rgb; 5] = [
    Rgb([104, 52, 178]),
    Rgb([190, 56, 140]),
    Rgb([240, 104, 72]),
    Rgb([252, 182, 54]),
    Rgb([255, 248, 170]),
];

const OPACITY: f32 = 0.85;

/// The least of 1, 2, 5, 10, 20 and so on that is at least `number`, for the end of a scale.
pub fn round_up(number: u64) -> u64 {
    let decade = 10_u64.pow(number.max(1).ilog10());
    let rounds = [1, 2, 5, 10].map(|lead| decade.saturating_mul(lead));
    rounds.into_iter().find(|&round| round >= number).unwrap_or(number)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeatMap {
    pub material: Code,
    /// The amount at the top of the scale.
    pub top: u64,
}

impl HeatMap {
    /// The scale ends on a round number, so that it seldom moves while painting.
    pub fn of(map: &Map, material: Code) -> Self {
        let most = map.plane(PlaneId::Material(material)).statistics().max;
        Self { material, top: round_up(most.max(10).into()) }
    }

    /// The colour `share` (0 to 1) of the way up the scale.
    pub fn colour_at(share: f32) -> Rgb {
        let at = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
        let below = (at as usize).min(RAMP.len() - 2);
        RAMP[below].mixed(RAMP[below + 1], at - below as f32)
    }

    pub(super) fn overlay(self, amount: u32) -> Rgba {
        Rgba::from(Self::colour_at(amount as f32 / self.top as f32)).faded(OPACITY)
    }
}
