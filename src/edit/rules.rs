//! Changing a tile layer's rules, making one from an example, and baking what they draw.

use super::{Draft, EditError};
use crate::auto_tile::RuleBook;
use crate::grid::CellSet;
use crate::world::{BarrierKind, BarrierMark, Placement, Sort};
use crate::world::{
    Catalog, Condition, Gid, LayerId, MAX_RULE_RADIUS, MAX_RULES, Map, PlaneId, Refusal,
    RuleOffset, RuleValue, TileRef, TileRule,
};

/// A rule that puts the tiles which `cells` have on a layer wherever the other layers are as they are there. With no
/// such tiles it has only the conditions.
pub fn rule_from_example(
    map: &Map,
    catalog: &Catalog,
    plane: PlaneId,
    cells: &CellSet,
    mut rule: TileRule,
) -> Result<TileRule, EditError> {
    let side = 2 * MAX_RULE_RADIUS as u64 + 1;
    let too_large = || {
        Refusal::Invalid(format!(
            "An example may reach {MAX_RULE_RADIUS} cells each way from its middle"
        ))
    };
    let (Some(tiling), true) = (map.tiling.as_deref(), (1..=side * side).contains(&cells.len()))
    else {
        return Err(too_large().into());
    };
    let grid = map.grid();
    let all = Vec::from_iter(cells.cells());
    let places = Vec::from_iter(all.iter().map(|&cell| {
        grid.projection.array_to_lattice(grid.nearest_copy(cell.into(), all[0].into()))
    }));
    let tiles =
        all.iter().map(|&cell| map.plane(plane).get(cell)).collect::<Result<Vec<_>, _>>()?;
    let has_tiles = tiles.iter().any(|&gid| gid != 0);
    let spread = |&index: &usize| {
        places
            .iter()
            .map(|&at| at - places[index])
            .map(|step| step.u * step.u + step.v * step.v)
            .sum::<i64>()
    };
    let middle = places[(0..all.len())
        .filter(|&index| !has_tiles || tiles[index] != 0)
        .min_by_key(spread)
        .unwrap_or(0)];
    let others = map.layers.iter().filter_map(|layer| match layer.id {
        LayerId::Plane(own) if own != plane && !map.layer(layer.id).hidden => {
            Some((own, layer.title(catalog)))
        }
        _ => None,
    });
    for (own, layer) in others {
        let values =
            all.iter().map(|&cell| map.plane(own).get(cell)).collect::<Result<Vec<_>, _>>()?;
        if values.iter().all(|&value| value == 0) {
            continue;
        }
        let scale = catalog.scale(own);
        for (&at, held) in places.iter().zip(values) {
            let value = match (own, scale.name_of(held)) {
                (PlaneId::Tiles(_), _)
                    if let Some(tile) = TileRef::of(Gid(Gid(held).number()), tiling) =>
                {
                    RuleValue::Tile(tile)
                }
                (_, Some(name)) => RuleValue::Named(name.into()),
                _ => RuleValue::Anything,
            };
            rule.conditions.push(Condition {
                at: RuleOffset::of(at - middle).ok_or_else(too_large)?,
                layer: layer.into(),
                value,
                is_negated: held == 0,
            });
        }
    }
    let (placement, title) =
        (Placement { catalog, map }, |sort| map.layer_name(LayerId::Entities(sort), catalog));
    for (&cell, &at) in all.iter().zip(&places) {
        let structure = placement
            .structure_at(cell.into())
            .map(|own| (Sort::Structures, catalog.structures.name_of(own.kind)));
        let walls = grid
            .projection
            .edge_directions()
            .iter()
            .zip(BarrierMark::walls(grid.projection))
            .filter_map(|(&way, (_, name))| {
                let barrier =
                    placement.barrier_between(cell, grid.neighbour(cell, way)?)?.barrier()?;
                (barrier.kind == BarrierKind::Wall).then_some((Sort::Barriers, name))
            });
        for (sort, name) in walls.chain(structure) {
            rule.conditions.push(Condition {
                at: RuleOffset::of(at - middle).ok_or_else(too_large)?,
                layer: title(sort).into(),
                value: RuleValue::Named(name.into()),
                is_negated: false,
            });
        }
    }
    for (&at, tile) in
        places.iter().zip(tiles).filter_map(|(at, gid)| Some((at, TileRef::of(Gid(gid), tiling)?)))
    {
        rule.tiles.push((RuleOffset::of(at - middle).ok_or_else(too_large)?, tile));
    }
    Ok(rule)
}

impl Draft {
    pub fn change_rules(
        &mut self,
        layer: LayerId,
        change: impl FnOnce(&mut Vec<TileRule>),
    ) -> Result<(), EditError> {
        let found = self.map().layers.find(layer).filter(|_| layer.is_tiles());
        let mut rules = found
            .ok_or_else(|| Refusal::Invalid("Only a tile layer has rules".into()))?
            .rules
            .to_vec();
        self.rules().refuse_named_layer(layer).map_or(Ok(()), Err)?;
        change(&mut rules);
        if rules.len() > MAX_RULES {
            return Err(Refusal::Invalid(format!("A layer has at most {MAX_RULES} rules")).into());
        }
        self.change_layer(layer, |layer| layer.rules = rules.into());
        self.world.list_tilesets_that_draw();
        Ok(())
    }

    /// Paints a layer with what its rules draw, and drops them.
    pub fn bake_rules(&mut self, layer: LayerId) -> Result<(), EditError> {
        let baked = RuleBook::new(self.map(), self.catalog(), self.map().grid()).baked(layer)?;
        self.change_rules(layer, Vec::clear)?;
        if let LayerId::Plane(plane) = layer {
            self.map_mut().set_plane(plane, baked);
        }
        Ok(())
    }
}
