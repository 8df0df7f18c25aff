//! The `balance` command.

use serde_json::{Map, Value, json};

use super::arguments::Balance;
use super::{Failure, reading, report, usage_error};
use crate::analysis::{self, BalanceOptions, PlayerStanding};
use crate::ram::grouped;
use crate::world::{AnyKinds, Catalog, Code, Cost};

/// With more players than this, the table gives only the nearest rival of each.
const MOST_COLUMNS: usize = 8;

pub fn balance(Balance { file, reach, movement, from, json, map }: Balance) -> Result<(), Failure> {
    let (world, index) = map.open(&file)?;
    let (catalog, map) = (&*world.catalog, world.map(index));
    if map.is_of_rooms() {
        return Err(format!(
            "{} is a map of rooms, and only a painted map has a balance",
            map.name
        )
        .into());
    }
    let movement = movement
        .map(|name| catalog.movements.code_of(&name, "movement"))
        .transpose()
        .map_err(usage_error)?;
    let found = analysis::balance(catalog, map, BalanceOptions { reach, movement, base: from })
        .map_err(reading(&file))?;
    let verdict = found.verdict(catalog);
    if found.ownerless_starts > 0 {
        report::tell(format!(
            "Player starts that have no owner are left out: {}.",
            found.ownerless_starts
        ));
    }
    let text = match json {
        true => {
            let players = Vec::from_iter(found.standings.iter().map(|own| as_json(own, catalog)));
            let chokepoints = Vec::from_iter(found.chokepoints.iter().map(|cell| [cell.x, cell.y]));
            format!(
                "{:#}",
                json!({ "summary": verdict.text, "fair": verdict.is_fair, "reach": reach, "players": players, "chokepoints": chokepoints })
            )
        }
        false => {
            let chokepoints = Vec::from_iter(found.chokepoints.iter().map(ToString::to_string));
            let chokepoints = (!chokepoints.is_empty())
                .then(|| format!("Chokepoints: {}", chokepoints.join(", ")));
            let parts = [
                Some(report::on_one_line(&verdict.text)),
                table(&found.standings, catalog),
                chokepoints,
            ];
            Vec::from_iter(parts.into_iter().flatten()).join("\n\n")
        }
    };
    report::to_standard_output(|out| writeln!(out, "{text}"))
}

fn as_json(own: &PlayerStanding, catalog: &Catalog) -> Value {
    let costs = |costs: &[(Code, Option<Cost>)], kinds: &dyn AnyKinds| {
        Map::from_iter(
            costs
                .iter()
                .map(|&(code, cost)| (kinds.name_of(code).into(), json!(cost.map(Cost::steps)))),
        )
    };
    let materials = catalog
        .materials
        .iter()
        .zip(&own.materials)
        .map(|(kind, &amount)| (kind.name.clone(), amount.into()));
    json!({
        "owner": catalog.owners.name_of(own.owner),
        "start": [own.home.x, own.home.y],
        "materials": Map::from_iter(materials),
        "distances": costs(&own.distances, &catalog.owners),
        "regions": costs(&own.regions, &catalog.regions),
        "cells": own.cells,
        "cities": own.cities,
    })
}

/// A row for each player. `None` if there are none.
fn table(standings: &[PlayerStanding], catalog: &Catalog) -> Option<String> {
    let rivals = if standings.len() <= MOST_COLUMNS { standings } else { &[] };
    let regions = standings.first()?.regions.iter().map(|(code, _)| catalog.regions.name_of(*code));
    let places = rivals
        .iter()
        .map(|own| catalog.owners.name_of(own.owner))
        .chain(regions)
        .map(|name| format!("to {name}"));
    let materials = catalog.materials.iter().map(|kind| kind.name.clone());
    let mut rows = vec![Vec::from_iter(
        ["", "start"]
            .map(String::from)
            .into_iter()
            .chain(materials)
            .chain(["nearest rival".into()])
            .chain(places),
    )];
    let cost = |cost: Option<Cost>| cost.map_or("no way".into(), |cost| cost.to_string());
    for own in standings {
        let to_rivals = rivals.iter().map(|other| {
            own.distances
                .iter()
                .find(|(owner, _)| *owner == other.owner)
                .map_or("-".into(), |found| cost(found.1))
        });
        let start = [catalog.owners.name_of(own.owner).into(), own.home.to_string()]
            .into_iter()
            .chain(own.materials.iter().map(|&amount| grouped(amount)));
        let costs = [cost(own.nearest_rival().map(|found| found.1))]
            .into_iter()
            .chain(to_rivals)
            .chain(own.regions.iter().map(|found| cost(found.1)));
        rows.push(start.chain(costs).collect());
    }
    rows.iter_mut().flatten().for_each(|text| *text = report::on_one_line(text));
    let widths = Vec::from_iter(
        (0..rows[0].len())
            .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)),
    );
    let lines = rows.iter().map(|row| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, &width))| {
            if column == 0 { format!("{text:width$}") } else { format!("{text:>width$}") }
        });
        Vec::from_iter(cells).join("  ")
    });
    Some(Vec::from_iter(lines).join("\n"))
}
