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
    Entities,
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

/// From the centre of a cell to where a tile object on it stands, in the units of objects.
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
