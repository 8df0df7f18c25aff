//! What both formats say about a map apart from its cells, and the assembly of a world.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::planes::{plane_key, plane_with_key};
use super::{
    CatalogRecord, GameMemoryRecord, PropertyRecords, TilingRecord, choice, each, not_one_of,
    percentage,
};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::{Grid, Projection, Size, Stagger};
use crate::storage::ChunkEdge;
use crate::world::{ArtRef, Catalog, LayerId, LayerState, MAX_MAPS, Map, MapType, Refusal, World};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapSettings {
    pub name: String,
    #[serde(rename = "type", default, skip_serializing_if = "Option::is_none")]
    pub map_type: Option<String>,
    pub width: u64,
    pub height: u64,
    pub projection: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stagger: Option<String>,
    pub wrap: String,
    pub stacking: String,
    pub properties: PropertyRecords,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub underlay: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<String, LayerRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tiling: Option<TilingRecord>,
}

/// Under the key `terrain`, `material:NAME`, `route:NAME`, `field:NAME`, `structures`, `units`,
/// `rooms`, `things`, `barriers`, `links` or `underlay`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Layer")]
pub struct LayerRecord {
    hidden: bool,
    locked: bool,
    #[schemars(range(max = 100))]
    opacity: u8,
}

fn layer_key(layer: LayerId, catalog: &Catalog) -> String {
    match layer {
        LayerId::Plane(plane) => plane_key(plane, catalog),
        other => other.name(catalog).to_lowercase(),
    }
}

/// `None` for the usual one.
pub(super) fn stagger_word(projection: Projection) -> Option<String> {
    projection
        .stagger()
        .filter(|_| projection != Projection::Layered)
        .map(|stagger| stagger.to_string())
}

pub(super) fn projection_of(word: &str, stagger: Option<String>) -> Result<Projection, Cause> {
    match (choice(word, "projection")?, stagger) {
        (Projection::Layered, Some(stagger)) => {
            choice::<Stagger>(&stagger, "stagger").map(Into::into)
        }
        (_, Some(_)) => Err(Cause::invalid("stagger", "only a layered map has one")),
        (projection, None) => Ok(projection),
    }
}

impl MapSettings {
    pub fn of(map: &Map, catalog: &Catalog) -> Self {
        let changed = LayerId::all(catalog)
            .filter(|&layer| map.has_layer(layer) && map.layer(layer) != LayerState::default());
        let layers = changed.map(|layer| {
            let LayerState { hidden, locked, opacity } = map.layer(layer);
            (layer_key(layer, catalog), LayerRecord { hidden, locked, opacity })
        });
        Self {
            name: map.name.clone(),
            map_type: map.is_of_rooms().then(|| map.map_type.to_string()),
            width: map.size().width().into(),
            height: map.size().height().into(),
            projection: map.projection.to_string(),
            stagger: stagger_word(map.projection),
            tiling: map.tiling.as_deref().map(TilingRecord::of),
            wrap: map.wrap.to_string(),
            stacking: map.stacking.to_string(),
            properties: PropertyRecords::of(&map.properties),
            underlay: map.underlay.as_ref().map(ToString::to_string),
            layers: layers.collect(),
        }
    }

    pub fn into_blank_map(self, catalog: &Catalog, edge: ChunkEdge) -> Result<Map, Cause> {
        let grid = Grid {
            size: Size::new(self.width, self.height).at("width and height")?,
            projection: projection_of(&self.projection, self.stagger)?,
            wrap: choice(&self.wrap, "wrap")?,
        };
        let mut map = Map::new(self.name, grid, edge);
        map.map_type = self.map_type.map_or(Ok(MapType::Painted), |word| choice(&word, "type"))?;
        map.stacking = choice(&self.stacking, "stacking")?;
        map.tiling = self
            .tiling
            .map(TilingRecord::into_model)
            .transpose()
            .map_err(|cause| cause.inside("tiling"))?
            .map(Arc::new);
        map.properties = self.properties.into_model();
        map.underlay = self
            .underlay
            .map(|name| name.parse::<ArtRef>())
            .transpose()
            .at("underlay")?
            .map(|art| art.source);
        for (key, LayerRecord { hidden, locked, opacity }) in self.layers {
            let fixed = LayerId::all(catalog)
                .filter(|layer| !matches!(layer, LayerId::Plane(_)))
                .find(|layer| layer.name(catalog).eq_ignore_ascii_case(&key));
            let layer = fixed
                .or_else(|| plane_with_key(&key, catalog).ok().map(LayerId::Plane))
                .ok_or_else(|| {
                    let known = Vec::from_iter(
                        LayerId::all(catalog).map(|layer| layer_key(layer, catalog)),
                    );
                    Cause::invalid(format!("layers.{key}"), not_one_of(&key, &known))
                })?;
            let opacity = percentage(opacity).at(format!("layers.{key}.opacity"))?;
            map.set_layer(layer, LayerState { hidden, locked, opacity });
        }
        Ok(map)
    }
}

pub fn world_of<M>(
    catalog: CatalogRecord,
    game_memory: GameMemoryRecord,
    maps: Vec<M>,
    map: impl Fn(M, &Arc<Catalog>) -> Result<Map, Cause>,
) -> Result<World, Cause> {
    (maps.len() <= MAX_MAPS).then_some(()).ok_or(Refusal::WorldFull).at("maps")?;
    let catalog = Arc::new(catalog.into_model()?);
    let game_memory = game_memory.into_model(&catalog)?;
    let mut maps = each("maps", maps, |record| map(record, &catalog))?.into_iter();
    let first = maps.next().ok_or("a world has at least one map").at("maps")?;
    let mut world = World::new(catalog, game_memory, first);
    let mut names = FxHashSet::from_iter([world.map(0).name.clone()]);
    for map in maps {
        if !names.insert(map.name.clone()) {
            return Err(Cause::invalid("maps", format!("the name {:?} is used twice", map.name)));
        }
        world.add_map(map);
    }
    world.spell_maps_exactly();
    Ok(world)
}
