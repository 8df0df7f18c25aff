//! A map's layers as a file holds them.
//!
//! A file leaves out what a reader would add anyway. So two branches that each paint on a new layer of
//! ours change no line in common.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::extra::ExtraRecord;
use super::image::ImageRecord;
use super::planes::{plane_key, plane_with_key};
use super::spelt::Spelt;
use super::tile_rule::TileRuleRecord;
use super::{PropertyRecords, is_default, not_one_of};
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{
    BlendMode, Catalog, Code, Colour, IdSource, Layer, LayerId, LayerState, Layers, MAX_DEPTH,
    MAX_LAYERS, Map, Sort,
};

/// Under the key `terrain`, `material:NAME`, `route:NAME`, `field:NAME`, `height`, `ramp`, `materials`,
/// `structures`, `units`, `rooms`, `things`, `barriers`, `links`, `underlay`, `tiles:ID`, `objects:ID`, `image:ID` or `group:ID`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Layer"))]
pub struct LayerRecord {
    #[serde(default, skip_serializing_if = "is_default")]
    name: String,
    /// The key of the group that it is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    hidden: bool,
    locked: bool,
    /// From 0 to 100.
    opacity: serde_json::Number,
    /// In the map's pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    offset: [f64; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tint: Option<Spelt<Colour>>,
    /// Its tiles or objects are sorted in depth with all else that stands.
    #[serde(default, skip_serializing_if = "is_default")]
    upright: bool,
    /// Nobody can walk where it holds anything.
    #[serde(default, skip_serializing_if = "is_default")]
    collision: bool,
    /// Of a tile layer, in their order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<TileRuleRecord>,
    /// Each of its tiles takes the place of the auto-tile under it.
    #[serde(default, skip_serializing_if = "is_default")]
    pins: bool,
    /// As in CSS, such as `multiply`, or else `add`.
    #[serde(default, skip_serializing_if = "is_default")]
    blend: Spelt<BlendMode>,
    #[serde(default, skip_serializing_if = "is_default")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
    /// Its id in Tiled, if that is not its id here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    /// Of an object layer's outlines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    colour: Option<Spelt<Colour>>,
    /// Objects are drawn by their `order`, and not from the top down.
    #[serde(default, skip_serializing_if = "is_default")]
    keeps_order: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    image: Option<ImageRecord>,
    /// Whether the image repeats across, and down.
    #[serde(default, skip_serializing_if = "is_default")]
    repeats: [bool; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

pub fn layer_key(id: LayerId, catalog: &Catalog) -> String {
    match id {
        LayerId::Plane(plane) => plane_key(plane, catalog),
        LayerId::Objects(code) => format!("objects:{}", code.0),
        LayerId::Image(code) => format!("image:{}", code.0),
        LayerId::Group(code) => format!("group:{}", code.0),
        LayerId::Entities(_) | LayerId::Materials | LayerId::Underlay => {
            id.name(catalog).to_lowercase()
        }
    }
}

pub fn layer_with_key(key: &str, catalog: &Catalog) -> Result<LayerId, String> {
    let sorts = Sort::VARIANTS.iter().filter(|&&sort| sort != Sort::Objects);
    let mut named =
        sorts.copied().map(LayerId::Entities).chain([LayerId::Materials, LayerId::Underlay]);
    let (noun, code) = key.split_once(':').unwrap_or_default();
    let code = code.trim().parse().ok().filter(|&code| code > 0).map(Code);
    let found = match noun.to_lowercase().as_str() {
        "" if let Some(id) = named.find(|id| id.name(catalog).eq_ignore_ascii_case(key)) => {
            Some(id)
        }
        "objects" => code.map(LayerId::Objects),
        "image" => code.map(LayerId::Image),
        "group" => code.map(LayerId::Group),
        _ => plane_with_key(key, catalog).ok().map(LayerId::Plane),
    };
    found.ok_or_else(|| {
        not_one_of(
            key,
            &Vec::from_iter(LayerId::standard(catalog).map(|id| layer_key(id, catalog))),
        )
    })
}

/// A small code was given by Tiled, and is the layer's number there too.
fn usual_number(id: LayerId) -> u32 {
    id.code().map(|code| code.0).filter(|&code| code < IdSource::LEAST_LAYER_CODE).unwrap_or(0)
}

/// Moves the decimal point, without the error that multiplying would bring.
fn times_ten_to_the(number: f64, power: i32) -> f64 {
    format!("{number}e{power}").parse().unwrap_or(number)
}

impl LayerRecord {
    fn of(layer: &Layer, group: Option<String>) -> Self {
        let Layer {
            id,
            name,
            depth: _,
            state,
            offset,
            tint,
            upright,
            is_collision,
            rules,
            holds_pins,
            blend,
            class,
            properties,
            number,
            colour,
            keeps_order,
            image,
            repeats,
            extra,
        } = layer;
        let percent = times_ten_to_the(state.opacity, 2);
        let fraction = serde_json::Number::from_f64(percent).filter(|_| percent.fract() != 0.0);
        Self {
            name: name.clone(),
            group,
            hidden: state.hidden,
            locked: state.locked,
            opacity: fraction.unwrap_or((percent as u8).into()),
            offset: *offset,
            tint: (*tint != Colour::WHITE).then_some(Spelt(*tint)),
            upright: *upright,
            collision: *is_collision,
            rules: rules.iter().map(TileRuleRecord::of).collect(),
            pins: *holds_pins,
            blend: Spelt(*blend),
            class: class.clone(),
            properties: PropertyRecords::of(properties),
            number: (*number != usual_number(*id)).then_some(*number),
            colour: colour.map(Spelt),
            keeps_order: *keeps_order,
            image: image.as_ref().map(ImageRecord::of),
            repeats: *repeats,
            extra: ExtraRecord::of(extra),
        }
    }

    /// With the key of its group.
    fn into_model(self, id: LayerId) -> Result<(Layer, Option<String>), Cause> {
        let percent = self.opacity.as_f64().filter(|percent| (0.0..=100.0).contains(percent));
        let percent =
            percent.ok_or(format!("{} is not from 0 to 100", self.opacity)).at("opacity")?;
        let opacity = times_ten_to_the(percent, -2);
        if !self.rules.is_empty() && !id.is_tiles() {
            return Err(Cause::invalid("rules", "only a tile layer has any"));
        }
        let layer = Layer {
            id,
            name: self.name,
            depth: 0,
            state: LayerState { hidden: self.hidden, locked: self.locked, opacity },
            offset: self.offset,
            tint: self.tint.map_or(Colour::WHITE, |tint| tint.0),
            upright: self.upright,
            is_collision: self.collision,
            rules: TileRuleRecord::models(self.rules)?.into(),
            holds_pins: self.pins,
            blend: self.blend.0,
            class: self.class,
            properties: self.properties.into_model(),
            number: self.number.unwrap_or(usual_number(id)),
            colour: self.colour.map(|colour| colour.0),
            keeps_order: self.keeps_order,
            image: ImageRecord::model(self.image, "image")?,
            repeats: self.repeats,
            extra: ExtraRecord::model(self.extra)?,
        };
        Ok((layer, self.group))
    }
}

/// The records of a map's layers by key, and the keys from the bottom.
pub struct LayerRecords {
    pub records: BTreeMap<String, LayerRecord>,
    pub order: Option<Vec<String>>,
}

fn is_as_it_starts(layer: &Layer) -> bool {
    *layer == Layer { depth: layer.depth, ..Layer::new(layer.id) }
}

/// What a reader gives a map whose file has no order.
fn starting_layers(map: &Map, catalog: &Catalog) -> Layers {
    if map.tiling.is_some() { Layers::default() } else { map.starting_layers(catalog) }
}

impl LayerRecords {
    /// Every one of these, in full.
    pub fn all(layers: &Layers, catalog: &Catalog) -> Self {
        let key = |id| layer_key(id, catalog);
        let records = layers.iter().zip(layers.groups());
        Self {
            records: records
                .map(|(own, group)| (key(own.id), LayerRecord::of(own, group.map(key))))
                .collect(),
            order: Some(layers.iter().map(|layer| key(layer.id)).collect()),
        }
    }

    pub fn of(map: &Map, catalog: &Catalog) -> Self {
        let used = map.layers_in_use(catalog);
        let starting = starting_layers(map, catalog);
        // What a reader would add because of what is in it.
        let is_implied = |layer: &Layer| {
            map.holds(layer.id) && is_as_it_starts(layer) && !starting.has(layer.id)
        };
        let gives_them_all =
            |listed: &Layers| map.with_layers_for_its_contents(listed.clone(), catalog) == used;

        let mut by_default = starting.clone();
        let mut records = BTreeMap::new();
        for layer in used.iter().filter(|layer| layer.id.code().is_none() && !is_implied(layer)) {
            if !starting.has(layer.id) || !is_as_it_starts(layer) {
                records.insert(layer_key(layer.id, catalog), LayerRecord::of(layer, None));
                put(&mut by_default, layer.clone(), catalog);
            }
        }
        if gives_them_all(&by_default) {
            return Self { records, order: None };
        }
        let listed = Vec::from_iter(used.iter().filter(|layer| !is_implied(layer)).cloned()).into();
        Self::all(if gives_them_all(&listed) { &listed } else { &used }, catalog)
    }

    /// `older` are the layers that version 1 listed in the map's tiling.
    pub fn into_model(
        self,
        map: &Map,
        older: Vec<Layer>,
        catalog: &Catalog,
    ) -> Result<Layers, Cause> {
        let mut unplaced = BTreeMap::new();
        for (key, record) in self.records {
            let place = format!("layers.{key}");
            let id = layer_with_key(&key, catalog).at(&place)?;
            let (layer, group) = record.into_model(id).map_err(|cause| cause.inside(&place))?;
            let group = group.map(|key| layer_with_key(&key, catalog)).transpose();
            unplaced.insert(id, (layer, group.at(format_args!("{place}.group"))?));
        }
        let mut layers = match self.order {
            Some(order) => tree(&order, &mut unplaced, catalog)?,
            None if older.is_empty() => starting_layers(map, catalog),
            None => older.into(),
        };
        for (layer, _) in unplaced.into_values().filter(|(layer, _)| map.allows(layer.id)) {
            put(&mut layers, layer, catalog);
        }
        let mut codes = FxHashSet::default();
        if let Some(twice) =
            layers.iter().filter_map(|layer| layer.id.code()).find(|&own| !codes.insert(own))
        {
            return Err(Cause::invalid("layers", format!("the id {} is used twice", twice.0)));
        }
        if codes.len() > MAX_LAYERS {
            return Err(Cause::invalid("layers", format!("the most is {MAX_LAYERS}")));
        }
        Ok(layers)
    }
}

/// In the place of the one with its id, or else where such a layer usually is.
fn put(layers: &mut Layers, layer: Layer, catalog: &Catalog) {
    layers.add(layer.clone(), catalog);
    layers.change(layer.id, |old| *old = Layer { depth: old.depth, ..layer });
}

/// Takes the layers that `order` names out of `unplaced`, where each has its group. One whose group
/// does not come before it is in none.
fn tree(
    order: &[String],
    unplaced: &mut BTreeMap<LayerId, (Layer, Option<LayerId>)>,
    catalog: &Catalog,
) -> Result<Layers, Cause> {
    // Each layer's place in the order, after those of its groups.
    let mut paths = FxHashMap::<LayerId, Vec<usize>>::default();
    let mut layers = Vec::new();
    for (index, key) in order.iter().enumerate() {
        let id = layer_with_key(key, catalog).at(format_args!("layer_order[{index}]"))?;
        let blank = || (Layer { number: usual_number(id), ..Layer::new(id) }, None);
        let (layer, group) = unplaced.remove(&id).unwrap_or_else(blank);
        let outer = group.filter(|group| group.is_group()).and_then(|group| paths.get(&group));
        let mut path = outer.cloned().unwrap_or_default();
        if path.len() > MAX_DEPTH {
            return Err(Cause::invalid(
                "layers",
                format!("groups are nested more than {MAX_DEPTH} deep"),
            ));
        }
        layers.push(Layer { depth: path.len(), ..layer });
        path.push(index);
        if paths.insert(id, path).is_some() {
            return Err(Cause::invalid("layer_order", format!("{key:?} is listed twice")));
        }
    }
    layers.sort_by_key(|layer| &paths[&layer.id]);
    Ok(layers.into())
}
