//! Keeping auto-tile sets and rules in step with the names and the tilesets that they refer to.

use std::sync::Arc;

use super::HeightMark;
use super::{
    AutoTileTerrain, BarrierMark, Catalog, Code, Condition, Field, Habitat, Layer, LayerId, Level,
    List, Map, PlaneId, Refusal, Route, RouteStyle, RuleValue, Scale, Sort, Terrain, TileRule,
    Tileset, TilesetId, Tiling, World,
};

impl Map {
    /// Whether any of its layers has rules.
    pub fn has_rules(&self) -> bool {
        self.layers.iter().any(|layer| !layer.rules.is_empty())
    }

    /// Whether any of its tilesets is the look of something that is painted.
    pub fn is_auto_tiled(&self) -> bool {
        self.tiling
            .iter()
            .flat_map(|tiling| &tiling.tilesets)
            .any(|listed| listed.tileset.draws_a_map())
    }

    pub(super) fn change_rules(&mut self, change: impl Fn(&mut TileRule)) {
        if self.has_rules() {
            self.layers.edit(|layers| {
                for layer in layers.iter_mut().filter(|layer| !layer.rules.is_empty()) {
                    Arc::make_mut(&mut layer.rules).iter_mut().for_each(&change);
                }
            });
        }
    }

    fn change_conditions(&mut self, layer: &str, change: impl Fn(&mut Condition)) {
        self.change_rules(|rule| {
            rule.conditions.iter_mut().filter(|own| own.layer == layer).for_each(&change)
        });
    }

    /// Has its rules read the same layer as before.
    pub(crate) fn follow_layer_rename(&mut self, old: &str, new: &str) {
        if old != new {
            self.change_conditions(old, |condition| condition.layer = new.into());
        }
    }

    /// The names of what a layer's cells can hold, if those have names.
    pub fn names_in(layer: LayerId, catalog: &Catalog) -> Vec<(Code, &str)> {
        match layer {
            LayerId::Plane(plane) if let Scale::Named(names) = catalog.scale(plane) => names,
            LayerId::Entities(sort) if let Some(list) = sort.list() => catalog.list(list).names(),
            LayerId::Entities(Sort::Barriers) => BarrierMark::NAMES.into(),
            LayerId::Plane(PlaneId::Height) => HeightMark::NAMES.into(),
            _ => Vec::new(),
        }
    }
}

impl World {
    /// Has the sets and the rules that named a kind in `before` name it as it is called now.
    pub(crate) fn follow_kind_rename(&mut self, before: &Catalog, list: List, code: Code) {
        let catalog = self.catalog.clone();
        let Some((old, new)) = before.name_of(list, code).zip(catalog.name_of(list, code)) else {
            return;
        };
        for known in Vec::from_iter(
            self.tilesets().iter().filter(|own| old != new && own.draws_a_map()).cloned(),
        ) {
            let mut tileset = Tileset::clone(&known);
            let sets = tileset
                .auto_tile_sets
                .iter_mut()
                .filter(|set| set.usage.is_some_and(|usage| usage.target.list() == Some(list)));
            for terrain in sets.flat_map(|set| &mut set.terrains) {
                if before.list(list).code_of(&terrain.name, "") == Ok(code) {
                    terrain.name = new.into();
                }
            }
            self.set_tileset(tileset.into());
        }
        let with_rules =
            Vec::from_iter((0..self.maps().len()).filter(|&index| self.map(index).has_rules()));
        for index in with_rules {
            let map = self.map_mut(index);
            for layer in LayerId::standard(&catalog) {
                let titles =
                    [before, &*catalog].map(|catalog| map.layer_name(layer, catalog).to_owned());
                if list.plane(code).map(LayerId::Plane) == Some(layer) {
                    map.follow_layer_rename(&titles[0], &titles[1]);
                }
                let [old, new] = [before, &*catalog].map(|catalog| Map::names_in(layer, catalog));
                map.change_conditions(&titles[1], |condition| {
                    if let RuleValue::Named(name) = &mut condition.value
                        && let Some((code, _)) = old.iter().find(|(_, own)| own == name)
                        && let Some((_, now)) = new.iter().find(|(own, _)| own == code)
                    {
                        *name = (*now).into();
                    }
                });
            }
        }
    }

    /// The tilesets that a map is drawn with, whether or not it has been painted with them.
    fn tilesets_that_draw(&self, map: &Map) -> Vec<TilesetId> {
        let can_be_drawn = |layer: &Layer| {
            matches!(
                layer.id,
                LayerId::Plane(PlaneId::Terrain | PlaneId::Route(_))
                    | LayerId::Entities(Sort::Barriers)
            )
        };
        let of_sets = self
            .tilesets()
            .iter()
            .filter(|own| own.draws_a_map() && map.layers.iter().any(can_be_drawn))
            .map(|own| own.id);
        let rules = map.layers.iter().flat_map(|layer| layer.rules.iter());
        of_sets.chain(rules.flat_map(|rule| &rule.tiles).map(|(_, tile)| tile.tileset)).collect()
    }

    /// Has each map list those. One that has no numbers left, or cannot be read, is drawn without.
    pub(crate) fn list_tilesets_that_draw(&mut self) {
        for index in 0..self.maps.len() {
            for id in self.tilesets_that_draw(self.map(index)) {
                let is_listed = self
                    .map(index)
                    .tiling
                    .as_ref()
                    .is_some_and(|own| own.position_of(id).is_some());
                let Some(tileset) = self.tileset(id).filter(|_| !is_listed).cloned() else {
                    continue;
                };
                let map = self.map_mut(index);
                map.tiling.get_or_insert_with(|| {
                    Tiling::of_width(map.projection, tileset.slicing.tile[0]).into()
                });
                _ = map.list_tileset(tileset);
            }
        }
    }

    /// Adds tilesets whose sets draw its kinds, for every map.
    pub fn draw_with(&mut self, tilesets: &[Arc<Tileset>]) {
        for tileset in tilesets {
            if self.tileset(tileset.id).is_none() {
                self.set_tileset(tileset.clone());
            }
        }
        self.list_tilesets_that_draw();
    }

    /// Adds each terrain and route that a tileset's sets draw and the catalog lacks.
    pub(crate) fn add_kinds_drawn_by(&mut self, tileset: &Tileset) -> Result<(), Refusal> {
        // One that is yet to be labelled has only stand-ins for its terrains' names.
        for set in tileset.auto_tile_sets.iter().filter(|set| !set.labels.is_empty()) {
            let Some(list) = set.usage.and_then(|usage| usage.target.list()) else { continue };
            for (_, AutoTileTerrain { name, colour, .. }) in set.drawn_terrains() {
                if self.catalog.list(list).code_of(name, "").is_ok() {
                    continue;
                }
                if self.catalog.list(list).names().len() >= list.capacity() {
                    return Err(Refusal::CatalogFull);
                }
                let (colour, lower) = (colour.rgb(), name.to_lowercase());
                let water = lower
                    .split(|letter: char| !letter.is_alphabetic())
                    .any(|word| ["water", "sea", "ocean", "lake", "river"].contains(&word));
                let code = if list == List::Routes {
                    self.catalog_mut().routes.add(
                        name,
                        Route {
                            colour,
                            style: if water { RouteStyle::River } else { RouteStyle::Road },
                        },
                    )
                } else {
                    // Spread over the climates, so that the generator uses each.
                    let place = self.catalog.terrains.len() % 5;
                    let habitat = Habitat {
                        level: if water { Level::Ocean } else { Level::Lowland },
                        warmth: [50, 55, 75, 30, 60][place],
                        moisture: [50, 55, 25, 40, 80][place],
                    };
                    self.catalog_mut().terrains.add(
                        name,
                        Terrain {
                            passable: !water,
                            water,
                            habitat: Some(habitat),
                            ..Terrain::plain(colour)
                        },
                    )
                };
                if let Some(field) = list
                    .plane(code.ok_or(Refusal::CatalogFull)?)
                    .map(|plane| Field::for_plane(&self.catalog, plane))
                {
                    self.game_memory_mut().add_field(field);
                }
            }
        }
        Ok(())
    }
}
