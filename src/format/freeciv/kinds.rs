//! Our kinds for the terrains, resources and units of Freeciv's usual rules.

use crate::world::{Art, Catalog, Code, Cost, Material, Medium, Movement, Rgb, Terrain, UnitKind};

/// The starter terrain for each that has another name there.
const RENAMED: [(&str, &str); 5] = [
    ("Ocean", "Shallow water"),
    ("Deep Ocean", "Deep water"),
    ("Glacier", "Snow"),
    ("Grassland", "Grass"),
    ("Inaccessible", "Rock"),
];

/// Each with the art that is tinted for it.
const RESOURCES: [(&str, &str, [u8; 3]); 20] = [
    ("Gold", "ore", [255, 208, 60]),
    ("Iron", "ore", [186, 120, 96]),
    ("Coal", "ore", [70, 68, 78]),
    ("Gems", "ore", [110, 226, 214]),
    ("Oil", "stone", [50, 46, 60]),
    ("Peat", "stone", [110, 84, 60]),
    ("Resources", "stone", [214, 208, 196]),
    ("Wheat", "crops", [240, 198, 79]),
    ("Fruit", "crops", [240, 140, 60]),
    ("Wine", "crops", [150, 70, 140]),
    ("Spice", "crops", [200, 84, 52]),
    ("Silk", "crops", [240, 226, 236]),
    ("Oasis", "crops", [84, 176, 110]),
    ("Game", "game", [176, 120, 70]),
    ("Buffalo", "game", [104, 72, 50]),
    ("Furs", "game", [222, 214, 204]),
    ("Pheasant", "game", [204, 110, 56]),
    ("Ivory", "game", [170, 170, 176]),
    ("Fish", "fish", [190, 222, 236]),
    ("Whales", "fish", [70, 92, 130]),
];

const SHIPS: [&str; 13] = [
    "Trireme",
    "Caravel",
    "Galleon",
    "Frigate",
    "Ironclad",
    "Destroyer",
    "Cruiser",
    "AEGIS Cruiser",
    "Battleship",
    "Submarine",
    "Carrier",
    "Transport",
    "Longboat",
];
const RIDERS: [&str; 8] =
    ["Horsemen", "Chariot", "Elephants", "Knights", "Crusaders", "Dragoons", "Cavalry", "Armor"];
const GUNS: [&str; 4] = ["Catapult", "Cannon", "Artillery", "Howitzer"];
const AIRCRAFT: [&str; 8] = [
    "Fighter",
    "Bomber",
    "Helicopter",
    "Stealth Fighter",
    "Stealth Bomber",
    "Cruise Missile",
    "Nuclear",
    "AWACS",
];

/// The starter catalog with no materials, with cities of one cell, and with mountains that can be crossed.
pub(super) fn catalog(starter: &Catalog) -> Catalog {
    let mut catalog =
        Catalog { materials: Default::default(), owners: Default::default(), ..starter.clone() };
    for kind in catalog.structures.all_traits_mut().filter(|kind| kind.city) {
        (kind.footprint, kind.allowed_terrain) = (1, None);
    }
    let mountains = catalog.terrains.by_name("Mountains").map_or(Code::NONE, |kind| kind.code);
    if let Some(kind) = catalog.terrains.traits_mut(mountains) {
        kind.passable = true;
    }
    for movement in catalog.movements.all_traits_mut().filter(|own| own.medium == Medium::Land) {
        movement.terrains.insert(mountains, Some(Cost::of_steps(3)));
    }
    catalog
}

/// For a file that does not list its terrains.
pub(super) fn usual_terrain(letter: char) -> Option<&'static str> {
    let names = [
        "Inaccessible",
        "Lake",
        "Ocean",
        "Deep Ocean",
        "Glacier",
        "Desert",
        "Forest",
        "Grassland",
        "Hills",
        "Jungle",
        "Mountains",
        "Plains",
        "Swamp",
        "Tundra",
    ];
    "i+ :adfghjmpst".find(letter).map(|index| names[index])
}

/// Each of Freeciv's gets a terrain of its own. `None` if the catalog is full.
pub(super) fn terrain(name: &str, catalog: &mut Catalog) -> Option<Code> {
    let ours = RENAMED
        .iter()
        .find(|(theirs, _)| theirs.eq_ignore_ascii_case(name))
        .map_or(name, |(_, ours)| ours);
    if let Some(known) = catalog.terrains.by_name(ours) {
        return Some(known.code);
    }
    let shallows = catalog.shallowest_water().and_then(|code| catalog.terrains.by_code(code));
    let traits = match shallows.filter(|_| name.eq_ignore_ascii_case("Lake")) {
        Some(water) => Terrain { habitat: None, ..water.traits.clone() },
        None => Terrain::of_its_own_colour(name),
    };
    catalog.terrains.add(name, traits)
}

/// `None` for an extra that is no resource.
pub(super) fn material(extra: &str) -> Option<Material> {
    let (_, art, colour) = RESOURCES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(extra))?;
    Some(Material {
        colour: Rgb(*colour),
        art: Art::builtin(art),
        tinted: true,
        rich: 1,
        found_in: Vec::new(),
    })
}

/// `None` for an extra that is no route.
pub(super) fn route(extra: &str, catalog: &Catalog) -> Option<Code> {
    let ours = if extra.eq_ignore_ascii_case("Railroad") { "Railway" } else { extra };
    Some(catalog.routes.by_name(ours)?.code)
}

/// `None` if the catalog is full.
pub(super) fn unit(name: &str, catalog: &mut Catalog) -> Option<Code> {
    if let Some(known) = catalog.units.by_name(name) {
        return Some(known.code);
    }
    let is_among = |names: &[&str]| names.iter().any(|own| own.eq_ignore_ascii_case(name));
    let models =
        [(&SHIPS[..], "Ship"), (&RIDERS, "Cavalry"), (&GUNS, "Catapult"), (&AIRCRAFT, "Archers")];
    let model = models
        .into_iter()
        .find(|(names, _)| is_among(names))
        .map_or("Infantry", |(_, model)| model);
    let mut traits: UnitKind = catalog.units.by_name(model)?.traits.clone();
    if is_among(&AIRCRAFT) {
        let terrains = catalog.terrains.codes().map(|code| (code, Some(Cost::STEP))).collect();
        let known = catalog.movements.by_name("Air").map(|own| own.code);
        traits.movement = known.or_else(|| {
            catalog
                .movements
                .add("Air", Movement { terrains, ..Movement::plain(Medium::Land).clone() })
        });
    }
    catalog.units.add(name, traits)
}

/// The kind for a city of so many citizens.
pub(super) fn city(size: u32, catalog: &Catalog) -> Code {
    let name = match size {
        ..=3 => "Village",
        4..=7 => "Town",
        _ => "City",
    };
    catalog.structures.by_name(name).map_or(Code::NONE, |kind| kind.code)
}
