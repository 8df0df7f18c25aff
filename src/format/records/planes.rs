//! How a file names a plane, and which values one may hold.

use crate::world::{Catalog, Code, PlaneId, Scale, suggestion};

/// All that a key may start with, the other sources of a cell's fields included.
const NOUNS: [&str; 9] = [
    "terrain",
    "material",
    "route",
    "field",
    "tiles",
    "structure_kind",
    "structure",
    "units",
    "padding",
];

/// `terrain`, `material:NAME`, `route:NAME`, `field:NAME` or `tiles:ID`.
pub fn plane_key(plane: PlaneId, catalog: &Catalog) -> String {
    let noun = match plane {
        PlaneId::Terrain => return "terrain".into(),
        PlaneId::Tiles(id) => return format!("tiles:{}", id.0),
        PlaneId::Material(_) => "material",
        PlaneId::Route(_) => "route",
        PlaneId::Field(_) => "field",
    };
    format!("{noun}:{}", catalog.plane_name(plane))
}

pub fn plane_with_key(key: &str, catalog: &Catalog) -> Result<PlaneId, String> {
    let (noun, name) = key.split_once(':').unwrap_or((key, ""));
    plane_called(&noun.to_lowercase(), name, catalog)
}

pub fn plane_called(noun: &str, name: &str, catalog: &Catalog) -> Result<PlaneId, String> {
    match noun {
        "terrain" => Ok(PlaneId::Terrain),
        "material" => catalog.materials.code_of(name, noun).map(PlaneId::Material),
        "route" => catalog.routes.code_of(name, noun).map(PlaneId::Route),
        "field" => catalog.fields.code_of(name, noun).map(PlaneId::Field),
        "tiles" => name
            .trim()
            .parse()
            .map(|id| PlaneId::Tiles(Code(id)))
            .map_err(|_| format!("{name:?} is not the id of a layer")),
        _ => {
            Err(format!("a map has nothing called {noun:?}{}", suggestion(noun, NOUNS.into_iter())))
        }
    }
}

pub fn value_check(catalog: &Catalog, plane: PlaneId) -> impl Fn(u32) -> Result<(), String> {
    let scale = catalog.scale(plane);
    move |value| match (&scale, plane) {
        _ if scale.allows(value) => Ok(()),
        (_, PlaneId::Terrain) => Err(format!("the catalog has no terrain with the code {value}")),
        (Scale::Named(_), _) => Err(format!("the field has no choice with the code {value}")),
        _ => Err(format!("{value} is neither 0 nor 1")),
    }
}
