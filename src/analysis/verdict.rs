//! Whom a map favours, in one line.

use super::{Balance, PlayerStanding};
use crate::world::Catalog;

/// On a fair map, the most that anybody has of a material is at most so many percent more than the least.
const MATERIAL_TOLERANCE: u64 = 5;
/// The same for the cost of the way to the nearest rival.
const DISTANCE_TOLERANCE: u64 = 10;
/// More players than this are counted, and not named.
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub is_fair: bool,
    pub text: String,
}

/// The player that has least of something, and the one that has most.
struct Extremes<'a>([(&'a PlayerStanding, u64); 2]);

impl<'a> Extremes<'a> {
    /// `None` if they are within `tolerance` of each other.
    fn beyond(
        tolerance: u64,
        standings: &'a [PlayerStanding],
        value: impl Fn(&PlayerStanding) -> Option<u64>,
    ) -> Option<Self> {
        let values = || standings.iter().filter_map(|own| Some((own, value(own)?)));
        let (least, most) =
            (values().min_by_key(|own| own.1)?, values().rev().max_by_key(|own| own.1)?);
        (u128::from(most.1) * 100 > u128::from(least.1) * u128::from(100 + tolerance))
            .then_some(Self([least, most]))
    }

    /// Such as "40% more" or "3.5 times as much".
    fn lead(least: u64, most: u64, more: &str, times: &str) -> String {
        match most as f64 / least.max(1) as f64 {
            ratio @ ..2.0 => format!("{:.0}% {more}", (100.0 * (ratio - 1.0)).ceil()),
            ratio => format!("{} times as {times}", (ratio * 10.0).round() / 10.0),
        }
    }
}

impl Balance {
    pub fn verdict(&self, catalog: &Catalog) -> Verdict {
        if self.standings.len() < 2 {
            let text = if self.standings.is_empty() {
                "Nobody owns a player start or a city yet."
            } else {
                "Only one owner has a start or a city."
            };
            return Verdict { is_fair: false, text: text.into() };
        }
        let faults = Vec::from_iter(
            [self.richest(catalog).or_else(|| self.safest(catalog)), self.cut_off(catalog)]
                .into_iter()
                .flatten(),
        );
        match faults.is_empty() {
            true => Verdict {
                is_fair: true,
                text: "Nobody is favoured, and everyone can reach everyone else.".into(),
            },
            false => Verdict { is_fair: false, text: faults.join(" ") },
        }
    }

    /// The player with the greatest share of all materials, and the one in which it leads most.
    fn richest(&self, catalog: &Catalog) -> Option<String> {
        let uneven = (0..catalog.materials.len()).filter_map(|index| {
            Some((
                index,
                Extremes::beyond(MATERIAL_TOLERANCE, &self.standings, |own| {
                    own.materials.get(index).copied()
                })?,
            ))
        });
        let uneven = Vec::from_iter(uneven);
        let lead = |own: &PlayerStanding, (index, Extremes([least, most])): &(usize, Extremes)| {
            (own.materials[*index] - least.1) as f64 / most.1 as f64
        };
        let total = |own| uneven.iter().map(|material| lead(own, material)).sum::<f64>();
        let best = self.standings.iter().rev().max_by(|a, b| total(a).total_cmp(&total(b)))?;
        let (index, Extremes([(poorest, least), _])) =
            uneven.iter().max_by(|a, b| lead(best, a).total_cmp(&lead(best, b)))?;
        let [favoured, other] = [best, poorest].map(|own| catalog.owners.name_of(own.owner));
        let (material, most) = (&catalog.materials[*index].name, best.materials[*index]);
        Some(match least {
            0 => format!(
                "{favoured} is favoured: it has {material} within reach, and {other} has none."
            ),
            _ => {
                let than = if most < 2 * least { "than" } else { "as" };
                format!(
                    "{favoured} is favoured, with {} {material} within reach {than} {other}.",
                    Extremes::lead(*least, most, "more", "much")
                )
            }
        })
    }

    fn safest(&self, catalog: &Catalog) -> Option<String> {
        let Extremes([least, most]) =
            Extremes::beyond(DISTANCE_TOLERANCE, &self.standings, |own| {
                Some(own.nearest_rival()?.1.0.into())
            })?;
        let [favoured, other] = [most.0, least.0].map(|own| catalog.owners.name_of(own.owner));
        let than = if most.1 < 2 * least.1 { "than" } else { "as" };
        Some(format!(
            "{favoured} is favoured: its nearest rival is {} away {than} {other}'s.",
            Extremes::lead(least.1, most.1, "further", "far")
        ))
    }

    /// Those that are not joined both ways to the player who is joined to most.
    fn cut_off(&self, catalog: &Catalog) -> Option<String> {
        let reaches = |from: &PlayerStanding, to: &PlayerStanding| {
            from.distances.iter().all(|(owner, cost)| *owner != to.owner || cost.is_some())
        };
        let best =
            self.standings.iter().rev().max_by_key(|own| {
                own.distances.iter().filter(|(_, cost)| cost.is_some()).count()
            })?;
        let apart = self.standings.iter().filter(|own| !reaches(best, own) || !reaches(own, best));
        let names = Vec::from_iter(apart.map(|own| catalog.owners.name_of(own.owner)));
        let who = match names.split_last()? {
            (only, []) => format!("{only} is"),
            (last, others) if others.len() < MOST_NAMED => {
                format!("{} and {last} are", others.join(", "))
            }
            _ => format!("{} of the {} players are", names.len(), self.standings.len()),
        };
        let doubt = if self.is_cut_short { ", or too far to search" } else { "" };
        Some(format!("{who} cut off from {}{doubt}.", catalog.owners.name_of(best.owner)))
    }
}
