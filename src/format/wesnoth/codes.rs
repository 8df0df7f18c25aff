//! Which of our terrains a code of Wesnoth's is like.

use crate::world::{Catalog, Rgb, Terrain};

/// The terrains of the starter catalog that stand for one code.
pub(super) const OF_STARTER_TERRAINS: [(&str, &str); 16] = [
    ("Deep water", "Wo"),
    ("Shallow water", "Ww"),
    ("Beach", "Ds"),
    ("Desert", "Dd"),
    ("Plains", "Gs"),
    ("Swamp", "Ss"),
    ("Grass", "Gg"),
    ("Tundra", "Gd"),
    ("Jungle", "Gs^Ft"),
    ("Forest", "Gs^Fp"),
    ("Hills", "Hh"),
    ("Mountains", "Mm"),
    ("Snow", "Aa"),
    ("Floorboards", "Iwr"),
    ("Flagstones", "Irs"),
    ("Rock", "Xu"),
];

pub(super) const VILLAGE: &str = "Village";
pub(super) const USUAL_VILLAGE: &str = "^Vh";

/// How codes start, a word for them, the starter terrain that they are like, and a colour if it is not that one's.
type Family = (&'static str, &'static str, &'static str, Option<[u8; 3]>);

/// The first that fits counts, so overlays come before what they lie on.
const FAMILIES: [Family; 30] = [
    ("^B", "Bridge", "Floorboards", None),
    ("^Ft", "Jungle", "Jungle", None),
    ("^F", "Forest", "Forest", None),
    ("^Uf", "Mushrooms", "Swamp", Some([150, 116, 160])),
    ("^Tf", "Mushrooms", "Swamp", Some([150, 116, 160])),
    ("^P", "Gate", "Floorboards", Some([120, 96, 80])),
    ("Wo", "Deep water", "Deep water", None),
    ("W", "Shallow water", "Shallow water", None),
    ("S", "Swamp", "Swamp", None),
    ("Gg", "Grass", "Grass", None),
    ("Gs", "Plains", "Plains", None),
    ("G", "Dry grass", "Tundra", None),
    ("Rr", "Road", "Flagstones", Some([186, 178, 160])),
    ("R", "Dirt", "Beach", Some([176, 142, 98])),
    ("A", "Snow", "Snow", None),
    ("Ds", "Beach", "Beach", None),
    ("D", "Desert", "Desert", None),
    ("H", "Hills", "Hills", None),
    ("M", "Mountains", "Mountains", None),
    ("Iw", "Floorboards", "Floorboards", None),
    ("I", "Floor", "Flagstones", None),
    ("U", "Cave", "Beach", Some([124, 114, 108])),
    ("T", "Mycelium", "Beach", Some([140, 118, 140])),
    ("Ql", "Lava", "Rock", Some([226, 92, 36])),
    ("Q", "Chasm", "Rock", Some([40, 36, 48])),
    ("Xv", "Void", "Rock", Some([24, 24, 30])),
    ("X", "Wall", "Rock", None),
    ("C", "Castle", "Flagstones", None),
    ("K", "Keep", "Flagstones", Some([226, 196, 128])),
    ("_off", "Off the map", "Rock", Some([24, 24, 30])),
];

/// A name and traits for a code that no starter terrain stands for. One of no known family gets a colour of its own.
pub(super) fn terrain_for(code: &str, starter: &Catalog) -> (String, Terrain) {
    let overlay = code.find('^').map_or("", |at| &code[at..]);
    let family =
        FAMILIES.iter().find(|(start, ..)| overlay.starts_with(start) || code.starts_with(start));
    let Some(((_, word, _, colour), like)) =
        family.and_then(|own| Some((own, starter.terrains.by_name(own.2)?)))
    else {
        return (code.into(), Terrain::of_its_own_colour(code));
    };
    let terrain = Terrain {
        colour: colour.map_or(like.colour, Rgb),
        tinted: colour.is_some(),
        passable: like.passable && !overlay.starts_with("^X"),
        habitat: None,
        ..like.traits.clone()
    };
    (format!("{word} {code}"), terrain)
}

/// Whether it is a base, with or without an overlay, that could stand in a cell of a file.
pub(super) fn is_a_code(text: &str) -> bool {
    let is_a_part = |part: &str| {
        (1..=4).contains(&part.len())
            && part.bytes().all(|own| own.is_ascii_graphic() && !b",^".contains(&own))
    };
    text.split_once('^')
        .map_or(is_a_part(text), |(base, overlay)| is_a_part(base) && is_a_part(overlay))
}
