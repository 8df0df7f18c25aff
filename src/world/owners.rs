//! Owners: their colours, and who takes whose place under symmetry.

use super::{Catalog, Code, Owner, Rgb};
use crate::grid::Pattern;

/// Each two differ clearly, also to eyes that lack any one of the three kinds of cone.
const COLOURS: [(&str, [u8; 3]); 16] = [
    ("Red", [228, 69, 67]),
    ("Blue", [75, 102, 231]),
    ("Yellow", [254, 214, 32]),
    ("Purple", [92, 30, 153]),
    ("Teal", [19, 162, 157]),
    ("Orange", [234, 126, 29]),
    ("White", [255, 255, 236]),
    ("Pink", [255, 147, 204]),
    ("Black", [37, 8, 12]),
    ("Sky", [120, 230, 255]),
    ("Maroon", [113, 23, 8]),
    ("Mint", [171, 237, 152]),
    ("Navy", [24, 16, 72]),
    ("Pine", [33, 80, 77]),
    ("Violet", [116, 8, 255]),
    ("Plum", [136, 65, 144]),
];

impl Owner {
    /// The colour that the owner at an index of a new list gets.
    pub fn usual_colour(index: usize) -> Rgb {
        Rgb(COLOURS[index % COLOURS.len()].1)
    }
}

impl Catalog {
    /// Adds one with a colour that no other has, as long as there are such. `None` if no code is left.
    pub fn add_owner(&mut self) -> Option<Code> {
        let is_free = |(name, colour): &(&str, [u8; 3])| {
            self.owners.iter().all(|own| own.name != *name && own.colour.0 != *colour)
        };
        let (name, colour) =
            COLOURS.into_iter().find(is_free).unwrap_or(COLOURS[self.owners.len() % COLOURS.len()]);
        self.owners.add(name, Owner { colour: Rgb(colour) })
    }

    /// Adds owners until there are so many.
    pub fn ensure_owners(&mut self, count: usize) {
        for _ in self.owners.len()..count {
            self.add_owner();
        }
    }

    /// The owner of copy number `partner`. Owners go together in the catalog's order; one whose partner
    /// would be past the end of the list keeps its copies.
    pub(crate) fn partner_owner(&self, pattern: Pattern, partner: usize, owner: Code) -> Code {
        let player = self.owners.codes().position(|code| code == owner);
        player
            .and_then(|player| self.owners.codes().nth(pattern.partner_of(player, partner)))
            .unwrap_or(owner)
    }

    /// Its owner's, if it has one.
    pub(crate) fn region_colour(&self, region: Code) -> Option<Rgb> {
        let region = self.regions.by_code(region)?;
        Some(region.owner.map_or(region.colour, |owner| self.owner_colour(Some(owner))))
    }
}
