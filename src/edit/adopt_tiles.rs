//! Carrying tiles and objects to another map, with the layers, tilesets and templates that they need.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use super::stamp::Clip;
use super::{EditError, Parts};
use crate::grid::{CellShape, Projection, Turn};
use crate::world::{Code, Element, Gid, LayerId, Map, Object, PlaneId, Tiling};

/// From the layers and tiles of a clip to those of the map that it is pasted on, which gains what it lacks.
#[derive(Default)]
pub(super) struct TileAdoption {
    from: Option<Arc<Tiling>>,
    pub layers: BTreeMap<Code, Code>,
    /// The new first number of each of the clip's tilesets that is used, by its index.
    firsts: BTreeMap<usize, u32>,
}

impl TileAdoption {
    /// All tiles land on `onto` if it is given.
    pub fn new(
        clip: &Clip,
        parts: Parts,
        map: &mut Map,
        onto: Option<Code>,
    ) -> Result<Self, EditError> {
        let Some(from) = clip.map().tiling.as_ref().filter(|_| !map.is_of_rooms()) else {
            return Ok(Self::default());
        };
        let mut adoption = Self { from: Some(from.clone()), ..Self::default() };
        let mut used = BTreeMap::<Code, Vec<u32>>::new();
        for id in clip
            .map()
            .tile_layers()
            .map(|layer| layer.id)
            .filter(|&id| parts.carries(clip.map(), LayerId::Plane(PlaneId::Tiles(id))))
        {
            let gids = Vec::from_iter(
                clip.map()
                    .plane(PlaneId::Tiles(id))
                    .tally(&clip.cells)?
                    .into_keys()
                    .filter(|&gid| gid != 0),
            );
            used.extend((!gids.is_empty()).then_some((id, gids)));
        }
        let objects = clip
            .entities
            .iter()
            .filter(|(entity, _)| parts.carries(clip.map(), LayerId::of(entity)))
            .filter_map(|(entity, _)| entity.object());
        objects.clone().for_each(|object| {
            used.entry(object.layer)
                .or_default()
                .extend(from.instance(object).get("gid").and_then(|gid| gid.parse::<u32>().ok()))
        });
        if used.is_empty() {
            return Ok(adoption);
        }
        let projection = map.projection;
        let made_for = if from.made_for.cell_shape() == projection.cell_shape() {
            projection
        } else {
            from.made_for
        };
        map.tiling.get_or_insert_with(|| Tiling::new(made_for, from.tile_size).into());

        for layer in from.layers.iter().filter(|layer| used.contains_key(&layer.id)) {
            let kin = || map.tiling.iter().flat_map(|own| own.layers_of(layer.sort));
            let twin = kin().find(|own| {
                onto.map_or(map.key == clip.map().key && own.id == layer.id, |onto| own.id == onto)
            });
            let twin = twin
                .or_else(|| {
                    kin().find(|own| {
                        own.name() == layer.name()
                            && adoption.layers.values().all(|&taken| taken != own.id)
                    })
                })
                .map(|own| own.id);
            adoption.layers.insert(
                layer.id,
                twin.map_or_else(|| map.add_layer(layer.sort, layer.name()), Ok)?,
            );
        }
        for (index, _) in used.into_values().flatten().filter_map(|gid| from.find_tile(Gid(gid))) {
            if let Entry::Vacant(unknown) = adoption.firsts.entry(index) {
                let (set, own) =
                    (&from.tilesets[index], || map.tiling.iter().flat_map(|own| &own.tilesets));
                let twin = own()
                    .find(|own| *own == set)
                    .or_else(|| own().find(|own| own.is_like(set) && !own.is_borrowed))
                    .map(|twin| twin.first);
                unknown.insert(twin.map_or_else(|| map.add_tileset(set), Ok)?);
            }
        }
        for (path, template) in objects
            .filter_map(|object| from.templates.get_key_value(object.element.get("template")?))
        {
            if !map.tiling.as_ref().is_some_and(|own| own.templates.contains_key(path)) {
                let mut template = template.clone();
                adoption.renumber(&mut template);
                map.tiling_mut().templates.insert(path.clone(), template);
            }
        }
        Ok(adoption)
    }

    pub fn gid(&self, gid: Gid) -> Gid {
        let found = self.from.as_ref().and_then(|from| from.find_tile(gid));
        found
            .and_then(|(set, number)| {
                Some(gid.renumbered((self.firsts.get(&set)? + number).min(Gid::MAX_NUMBER)))
            })
            .unwrap_or(gid)
    }

    fn renumber(&self, object: &mut Element) {
        object.number("gid").into_iter().for_each(|gid| object.set("gid", self.gid(Gid(gid)).0));
    }

    /// A copy goes on top, and gives up its id in Tiled, which properties of other objects may refer to.
    pub fn adopt(&self, object: &mut Object, is_a_copy: bool) {
        object.layer = self.layers.get(&object.layer).copied().unwrap_or(Code::NONE);
        self.renumber(&mut object.element);
        if is_a_copy {
            object.element.take("id");
            object.order = object.order.saturating_add(1 << 20);
        }
    }
}

/// A diamond's picture can follow a turn of the grid only from left to right.
pub(super) fn turned_tile(gid: Gid, turn: Turn, projection: Projection) -> Gid {
    match projection.cell_shape() {
        CellShape::Square => gid.turned(turn),
        CellShape::Diamond if turn == Turn::left_to_right(projection) => {
            gid.turned(Turn::left_to_right(Projection::Overhead))
        }
        CellShape::Diamond => gid,
    }
}
