//! What a map's auto-tile sets have no tile for, and its rules that do nothing.

use super::{Problem, ProblemKind};
use crate::auto_tile::{Gap, MAX_RULE_REACH, Survey};
use crate::storage::ReadError;
use crate::world::{Catalog, Map};

pub(super) fn auto_tile_problems(catalog: &Catalog, map: &Map) -> Result<Vec<Problem>, ReadError> {
    let (survey, terrain) = (Survey::of(map, catalog)?, |code| catalog.terrains.name_of(code));
    let gaps = survey.gaps.into_iter().map(|(gap, cell)| {
        let message = match gap {
            Gap::Shape(kind) => {
                let name = kind.map_or("walls", |(list, code)| catalog.list(list).name_of(code));
                format!(
                    "A shape of {name} has no tile, so it is put together from the nearest ones"
                )
            }
            Gap::Pair([a, b], Some(between)) => format!(
                "No tile joins {} and {}, so {} is drawn between them",
                terrain(a),
                terrain(b),
                terrain(between)
            ),
            Gap::Pair([a, b], None) => format!(
                "No tile joins {} and {}, so they meet with no border",
                terrain(a),
                terrain(b)
            ),
        };
        Problem::at(ProblemKind::MissingTile, cell.into(), message)
    });
    let too_far = format!(
        "is not applied, as through earlier rules it would read over {MAX_RULE_REACH} cells away"
    );
    let idle =
        survey.idle_rules.into_iter().map(|(layer, rule)| (layer, rule, "matches nowhere".into()));
    let far = survey.far_rules.into_iter().map(|(layer, rule)| (layer, rule, too_far.clone()));
    let dangling = survey
        .dangling_rules
        .into_iter()
        .map(|(layer, rule, gone)| (layer, rule, format!("names {gone}, which is gone")));
    let rules = dangling.chain(idle).chain(far).filter_map(|(layer, number, fault)| {
        let layer = map.layers.find(layer)?;
        Some(Problem::general(
            ProblemKind::IdleRule,
            format!("The rule “{}” of the layer {} {fault}", layer.rules[number].name, layer.name),
        ))
    });
    Ok(gaps.chain(rules).collect())
}
