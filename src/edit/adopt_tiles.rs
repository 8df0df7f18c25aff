//! Carrying tiles and objects to another map, with the layers, tilesets and templates that they need.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use super::clip::Clip;
use super::{Draft, EditError, Parts};
use crate::grid::{Projection, Turn};
use crate::world::{
    Code, Entity, Gid, IdSource, Layer, LayerId, Map, ObjectData, PlaneId, Shape, Tileset, Tiling,
    World,
};

/// The world's own tileset with the same tiles, which is added if there is none.
pub(super) fn own_tileset(world: &mut World, tileset: &Tileset) -> Arc<Tileset> {
    let same = world.tileset(tileset.id).into_iter().chain(world.tilesets().iter());
    let found = same.into_iter().find(|own| own.is_like(tileset)).cloned();
    found.unwrap_or_else(|| world.add_tileset(tileset.clone()))
}

/// Has a map of another world list this one's tilesets.
pub(super) fn adopt_tilesets(world: &mut World, map: &mut Map) {
    if map.tiling.is_some() {
        for listed in &mut map.tiling_mut().tilesets {
            listed.tileset = own_tileset(world, &listed.tileset);
        }
    }
}

/// From the layers and tiles of a clip to those of the map that it is pasted on, which gains what it lacks.
#[derive(Default)]
pub(super) struct TileAdoption {
    from: Option<Arc<Tiling>>,
    layers: BTreeMap<LayerId, LayerId>,
    /// For each of the clip's tilesets that is used, by its index.
    sets: BTreeMap<usize, Renumbering>,
}

struct Renumbering {
    first: u32,
    /// Then and now, if the sheet has been widened since the clip was copied.
    columns: Option<[u32; 2]>,
}

/// The tiles of each tile layer and object layer that has anything to bring.
fn used_tiles(
    clip: &Clip,
    parts: &Parts,
    tiling: &Tiling,
) -> Result<BTreeMap<LayerId, Vec<Gid>>, EditError> {
    let mut used = BTreeMap::<_, Vec<_>>::new();
    for plane in
        clip.map().tile_planes().filter(|&plane| parts.carries(clip.map(), LayerId::Plane(plane)))
    {
        for gid in clip.map().plane(plane).tally(&clip.cells)?.into_keys().filter(|&gid| gid != 0) {
            used.entry(LayerId::Plane(plane)).or_default().push(Gid(gid));
        }
    }
    for instance in clip.entities.iter().filter_map(|(entity, _)| tiling.instance(entity)) {
        let layer = LayerId::of(instance.entity);
        if parts.carries(clip.map(), layer) {
            let of_template = instance.template.and_then(|template| template.data.tile());
            used.entry(layer).or_default().extend(instance.gid().into_iter().chain(of_template));
        }
    }
    Ok(used)
}

impl TileAdoption {
    /// All tiles land on `onto` if it is given.
    pub fn new(
        clip: &Clip,
        parts: &Parts,
        draft: &mut Draft,
        onto: Option<Code>,
        ids: &mut IdSource,
    ) -> Result<Self, EditError> {
        let Some(from) = clip.map().tiling.as_ref().filter(|_| !draft.map().is_of_rooms()) else {
            return Ok(Self::default());
        };
        let mut adoption = Self { from: Some(from.clone()), ..Self::default() };
        let used = used_tiles(clip, parts, from)?;
        if used.is_empty() {
            return Ok(adoption);
        }
        let (catalog, projection) = (draft.world.catalog.clone(), draft.map().projection);
        let made_for = if from.made_for.cell_shape() == projection.cell_shape() {
            projection
        } else {
            from.made_for
        };
        let map = draft.map_mut();
        map.tiling.get_or_insert_with(|| Tiling::new(made_for, from.tile_size).into());
        for (layer, look) in
            clip.map().layers.with_looks().filter(|(layer, _)| used.contains_key(&layer.id))
        {
            let same = onto
                .map(|code| layer.id.with_code(code))
                .or((map.key == clip.map().key).then_some(layer.id));
            let is_a_namesake = |own: &&Layer| {
                own.name == layer.name
                    && own.id.with_code(Code::NONE) == layer.id.with_code(Code::NONE)
                    && adoption.layers.values().all(|&taken| taken != own.id)
            };
            let twin = same
                .filter(|&id| map.layers.has(id))
                .or_else(|| Some(map.layers.iter().find(is_a_namesake)?.id));
            let mut model = Layer { state: look.state, offset: look.offset, ..layer.clone() };
            (model.state.locked, model.rules) = Default::default();
            adoption
                .layers
                .insert(layer.id, twin.map_or_else(|| map.add_layer(&catalog, model, ids), Ok)?);
        }
        for (index, _) in used.into_values().flatten().filter_map(|gid| from.find_tile(gid)) {
            if let Entry::Vacant(unknown) = adoption.sets.entry(index) {
                let old = &from.tilesets[index].tileset;
                let own = own_tileset(&mut draft.world, old);
                let columns = old
                    .columns_and_rows()
                    .zip(own.columns_and_rows())
                    .map(|(old, own)| [old[0], own[0]]);
                let tiling = draft.map_mut().tiling_mut();
                let first = match tiling.position_of(own.id) {
                    Some(listed) => tiling.tilesets[listed].first,
                    None => draft.map_mut().list_tileset(own)??,
                };
                unknown.insert(Renumbering {
                    first,
                    columns: columns.filter(|[old, own]| 0 < *old && old < own),
                });
            }
        }
        let objects = clip
            .entities
            .iter()
            .filter(|(entity, _)| adoption.layers.contains_key(&LayerId::of(entity)));
        let files = objects.filter_map(|(entity, _)| entity.object()?.data.template.as_ref());
        for (file, template) in files.filter_map(|file| from.templates.get_key_value(file)) {
            draft.map_mut().tiling_mut().templates.entry(file.clone()).or_insert_with(|| {
                let mut template = template.clone();
                adoption.renumber(&mut template.data);
                template
            });
        }
        Ok(adoption)
    }

    /// The tile layers that come along, and the ones that they land on.
    pub fn planes(&self) -> impl Iterator<Item = (PlaneId, PlaneId)> {
        self.layers.iter().filter_map(|layers| match layers {
            (LayerId::Plane(from), LayerId::Plane(onto)) => Some((*from, *onto)),
            _ => None,
        })
    }

    pub fn gid(&self, gid: Gid) -> Gid {
        let renumbered = self.from.as_ref().and_then(|from| {
            let (set, number) = from.find_tile(gid)?;
            let Renumbering { first, columns } = self.sets.get(&set)?;
            let number = columns
                .map_or(number, |[old, own]| (number / old).saturating_mul(own) + number % old);
            Some(gid.renumbered(first.saturating_add(number).min(Gid::MAX_NUMBER)))
        });
        renumbered.unwrap_or(gid)
    }

    fn renumber(&self, object: &mut ObjectData) {
        if let Some(Shape::Tile(gid)) = &mut object.shape {
            *gid = self.gid(*gid);
        }
    }

    /// A copy goes on top, and gets a number of its own, as properties of other objects may refer to the old one.
    pub fn adopt(&self, entity: &mut Entity, map: &Map, is_a_copy: bool) {
        let layer = self.layers.get(&LayerId::of(entity)).and_then(|layer| layer.code());
        let Some(object) = entity.object_mut() else { return };
        object.layer = layer.unwrap_or(Code::NONE);
        self.renumber(&mut object.data);
        if is_a_copy {
            object.data.number = map.tiling.as_ref().map_or(0, |tiling| tiling.next_object_number);
            object.order = object.order.saturating_add(1 << 20);
        }
    }
}

/// A picture from the side can follow a turn of the grid only from left to right.
pub(super) fn turned_tile(gid: Gid, turn: Turn, projection: Projection) -> Gid {
    match projection.is_oblique() {
        false => gid.turned_on(turn, projection.cell_shape()),
        true if turn != Turn::left_to_right(projection) => gid,
        true if projection.hexagon().is_some() => gid.turned_on(turn, projection.cell_shape()),
        true => gid.turned(Turn::left_to_right(Projection::Overhead)),
    }
}
