//! How an export marks what it has added, so that it can be told from the designer's own work.

use super::element::Element;
use super::xml;
use crate::grid::Projection;
use crate::storage::{Plane, ReadError};
use crate::world::{Properties, Tiling};

/// The property that marks a layer or a tileset as ours, and the start of the map's properties.
pub const MARK: &str = "tilewright";
pub const PREFIX: &str = "tilewright.";

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum BakedRole {
    Terrain,
    /// Only to be looked at.
    Picture,
    /// One byte of each cell's value in a plane.
    Values,
    /// Tiles whose properties say all that a cell holds.
    Cells,
    Entities,
}

#[cfg(feature = "editing")]
pub fn marked(tag: &str, name: &str, role: BakedRole) -> Element {
    let mut element = Element::new(tag).with("name", name);
    element.add_property(MARK, "string", <&str>::from(role));
    element
}

/// Each map of an export of all has the name of the first one's file in this property.
pub const EXPORTED_WITH: &str = "exported_with";

/// The class of the objects that are only trees, peaks and deposits.
pub const SCENERY: &str = "scenery";

/// The properties of an entity's tile that lead from the centre of its cell to its object.
pub const ANCHOR: [&str; 2] = ["anchor_x", "anchor_y"];

/// The keys of an entity's record that loaders have their own use for, each with its name in an export.
pub const RENAMED_KEYS: [(&str, &str); 6] = [
    ("id", "entity_id"),
    ("x", "cell_x"),
    ("y", "cell_y"),
    ("height", "thing_height"),
    ("name", "entity_name"),
    ("properties", "own_properties"),
];

/// Whether a loader has its own use for a map's property of this name. pytmx refuses a map that has one.
pub fn is_reserved_on_a_map(name: &str) -> bool {
    const NAMES: &str = "version tiledversion class orientation renderorder compressionlevel width height tilewidth \
 tileheight hexsidelength staggeraxis staggerindex parallaxoriginx parallaxoriginy backgroundcolor background_color \
 nextlayerid nextobjectid infinite filename properties layers layernames tilesets tile_properties objects \
 objectgroups objects_by_id objects_by_name images imagemap gidmap tiledgidmap maxgid custom_types image_loader";
    NAMES.split_whitespace().any(|reserved| reserved == name)
}

/// After the prefix: tells whether the map's own properties have been changed in Tiled.
pub const CHECKSUM_OF_PROPERTIES: &str = "checksum";

/// Of properties as Tiled gives them back, but for paths, which it may spell another way.
pub fn checksum_of(properties: &Properties) -> String {
    let mut element = Element::new("map").with_properties(properties);
    element.relocate(&mut |file| *file = crate::world::ArtSource::File(file.file_name().into()));
    let text = xml::Style::COMPACT.text_of(&element).replace("&#13;", "");
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// From the centre of a cell to where a tile object on it stands if its tile does not say, in the units of objects.
pub fn anchor(tiling: &Tiling, projection: Projection) -> [f64; 2] {
    let [width, height] = tiling.cell_pixels(projection);
    [if projection == Projection::Angled { height / 2.0 } else { -width / 2.0 }, height / 2.0]
}

/// Tells whether a layer has been painted on. `local` gives a tile's number in its set, which Tiled keeps.
pub fn checksum(plane: &Plane, local: impl Fn(u32) -> u32) -> Result<String, ReadError> {
    let (mut sum, height, edge) =
        (crc32fast::Hasher::new(), plane.size().height(), plane.edge().cells());
    for top in (0..height).step_by(edge as usize) {
        let words = plane
            .rows(top..height.min(top + edge))?
            .into_iter()
            .map(|value| if value == 0 { [0; 4] } else { (local(value) + 1).to_le_bytes() });
        sum.update(Vec::from_iter(words).as_flattened());
    }
    Ok(format!("{:08x}", sum.finalize()))
}
