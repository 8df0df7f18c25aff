//! How a file names a plane, and which values one may hold.

use crate::world::MAX_HEIGHT;
use crate::world::{Catalog, Code, PlaneCount, PlaneId, PlaneRole, Scale, suggestion};
use strum::VariantArray;

/// What else the key of a cell's field may be.
const OTHER_SOURCES: [&str; 4] = ["structure_kind", "structure", "units", "padding"];

/// `terrain`, `material:NAME`, `route:NAME`, `field:NAME`, `height`, `ramp`, `territory`, `region:NAME` or `tiles:ID`.
pub fn plane_key(plane: PlaneId, catalog: &Catalog) -> String {
    let noun = plane.description().noun;
    name_within_role(plane, catalog).map_or(noun.into(), |name| format!("{noun}:{name}"))
}

/// What tells a plane from the others of its role, if there can be any.
pub fn name_within_role(plane: PlaneId, catalog: &Catalog) -> Option<String> {
    match plane.description().count {
        PlaneCount::One => None,
        PlaneCount::ForEachKind(_) => Some(catalog.plane_name(plane).into()),
        PlaneCount::ForEachLayer => Some(plane.role().1.0.to_string()),
    }
}

pub fn plane_with_key(key: &str, catalog: &Catalog) -> Result<PlaneId, String> {
    let (noun, name) = key.split_once(':').unwrap_or((key, ""));
    plane_called(&noun.to_lowercase(), name, catalog)
}

pub fn plane_called(noun: &str, name: &str, catalog: &Catalog) -> Result<PlaneId, String> {
    let roles = PlaneRole::VARIANTS.iter().map(|role| role.description());
    let Some(role) = roles.clone().find(|role| role.noun == noun) else {
        let nouns = roles.map(|role| role.noun).chain(OTHER_SOURCES);
        return Err(format!("a map has nothing called {noun:?}{}", suggestion(noun, nouns)));
    };
    let code = match role.count {
        PlaneCount::One => Code::NONE,
        PlaneCount::ForEachKind(list) => catalog.list(list).code_of(name, noun)?,
        PlaneCount::ForEachLayer => {
            Code(name.trim().parse().map_err(|_| format!("{name:?} is not the id of a layer"))?)
        }
    };
    Ok((role.plane)(code))
}

pub fn value_check(catalog: &Catalog, plane: PlaneId) -> impl Fn(u32) -> Result<(), String> {
    let scale = catalog.scale(plane);
    move |value| match (&scale, plane) {
        _ if scale.allows(value) => Ok(()),
        (_, PlaneId::Terrain) => Err(format!("the catalog has no terrain with the code {value}")),
        (_, PlaneId::Territory) => Err(format!("the catalog has no owner with the code {value}")),
        (Scale::Named(_), _) => Err(format!("the field has no choice with the code {value}")),
        (Scale::Height, _) => Err(format!("{value} is above the highest level, {MAX_HEIGHT}")),
        _ => Err(format!("{value} is neither 0 nor 1")),
    }
}
