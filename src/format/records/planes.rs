//! How a file names a plane, and which values one may hold.

use crate::world::{Catalog, PlaneId, Scale};

/// `terrain`, `material:NAME`, `route:NAME` or `field:NAME`.
pub(super) fn plane_key(plane: PlaneId, catalog: &Catalog) -> String {
    let noun = match plane {
        PlaneId::Terrain => return "terrain".into(),
        PlaneId::Material(_) => "material",
        PlaneId::Route(_) => "route",
        PlaneId::Field(_) => "field",
    };
    format!("{noun}:{}", catalog.plane_name(plane))
}

pub(super) fn plane_with_key(key: &str, catalog: &Catalog) -> Result<PlaneId, String> {
    let (noun, name) = key.split_once(':').unwrap_or((key, ""));
    plane_called(&noun.to_lowercase(), name, catalog)
}

pub fn plane_called(noun: &str, name: &str, catalog: &Catalog) -> Result<PlaneId, String> {
    match noun {
        "terrain" => Ok(PlaneId::Terrain),
        "material" => catalog.materials.code_of(name, noun).map(PlaneId::Material),
        "route" => catalog.routes.code_of(name, noun).map(PlaneId::Route),
        "field" => catalog.fields.code_of(name, noun).map(PlaneId::Field),
        _ => Err(format!("a map has nothing called {noun:?}")),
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
