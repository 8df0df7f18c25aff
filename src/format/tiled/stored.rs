//! Format version 1 kept the parts of a Tiled file as elements. This reads them into the model.

use serde::Deserialize;
use serde_json::Value;

use super::element::Element;
use super::{head, layers, objects, tilesets};
use crate::format::Cause;
use crate::world::{Code, Entity, EntityId, Layer, LooseObject, Properties, Tileset, Tiling};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredElement {
    tag: String,
    #[serde(default)]
    attributes: serde_json::Map<String, Value>,
    #[serde(default)]
    children: Vec<StoredElement>,
    #[serde(default)]
    text: String,
}

impl StoredElement {
    fn into_element(self) -> Result<Element, Cause> {
        let unfit = self.attributes.keys().chain([&self.tag]).find(|name| !Element::is_name(name));
        if let Some(name) = unfit {
            let reason = format!("{name:?} cannot be the name of a tag or an attribute");
            return Err(Cause::invalid("element", reason));
        }
        let attributes = self.attributes.into_iter().map(|(name, value)| {
            (name.into(), value.as_str().map_or_else(|| value.to_string().into(), Into::into))
        });
        Ok(Element {
            tag: self.tag.into(),
            attributes: attributes.collect(),
            children: self
                .children
                .into_iter()
                .map(Self::into_element)
                .collect::<Result<_, _>>()?,
            text: self.text,
        })
    }

    /// Returns the map's properties.
    pub fn into_head(self, tiling: &mut Tiling) -> Result<Properties, Cause> {
        Ok(head::read(self.into_element()?, tiling))
    }

    pub fn into_tileset(self) -> Result<Tileset, Cause> {
        self.into_element().map(tilesets::tileset)
    }

    pub fn into_layer(self, code: Code, depth: usize) -> Result<Layer, Cause> {
        let id = layers::id_of(&self.tag, code)
            .ok_or_else(|| Cause::invalid("element.tag", "it is not one of Tiled's layers"))?;
        Ok(layers::layer(self.into_element()?, id, depth))
    }

    pub fn into_template(self) -> Result<LooseObject, Cause> {
        self.into_element().map(objects::loose)
    }

    /// With no cell and no offset. It has its `x` and `y` only where the offset does not give them back.
    pub fn into_object(self, id: EntityId, layer: Code, order: u32) -> Result<Entity, Cause> {
        let mut element = self.into_element()?;
        let exact = ["x", "y"].map(|name| element.take_number(name));
        let mut entity = Entity { id, ..objects::entity(element) };
        if let Some(object) = entity.object_mut() {
            (object.layer, object.order) = (layer, order);
            // One that is far from what the offset gives is not used.
            object.exact = (exact != [None; 2]).then(|| exact.map(Option::unwrap_or_default));
        }
        Ok(entity)
    }
}
