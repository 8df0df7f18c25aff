//! Properties that refer to nothing, or do not fit their class.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{Problem, ProblemKind};
use crate::world::{Catalog, CustomTypes, Map, Position, Properties, Sort};

pub(super) fn class_problems(types: &CustomTypes) -> impl Iterator<Item = Problem> {
    let endless = types.classes.iter().filter(|class| types.contains_itself(class));
    endless.map(|class| {
        Problem::general(
            ProblemKind::BadProperty,
            format!("The class {} contains itself", class.name),
        )
    })
}

pub(super) fn property_problems(catalog: &Catalog, map: &Map) -> Vec<Problem> {
    let numbers = LazyCell::new(|| {
        FxHashSet::from_iter(
            map.entities.all(Sort::Objects).filter_map(|entity| Some(entity.object()?.data.number)),
        )
    });
    let mut found = Vec::new();
    let mut check = |title: &dyn Fn() -> String,
                     class: &str,
                     properties: &Properties,
                     position: Option<Position>| {
        for (name, value) in properties.iter() {
            let mut add = |kind, fault: String| {
                found.push(Problem {
                    kind,
                    message: format!("“{name}” of {} {fault}", title()),
                    position,
                })
            };
            for number in value.references().into_iter().filter(|number| !numbers.contains(number))
            {
                add(
                    ProblemKind::BrokenReference,
                    format!("refers to object {number}, which is gone"),
                );
            }
            let Some(member) = catalog.types.class(class).and_then(|class| class.member(name))
            else {
                continue;
            };
            match (value.as_number(), member.range) {
                (Some(number), Some([least, most])) if !(least..=most).contains(&number) => {
                    add(
                        ProblemKind::BadProperty,
                        format!("is {number}, which is not from {least} to {most}"),
                    );
                }
                (Some(_), _) if member.default.as_number().is_some() => {}
                // Tiled's JSON does not say what type the members of a value have.
                _ if value.type_name() != member.default.type_name()
                    && !value.type_name().is_empty() =>
                {
                    add(
                        ProblemKind::BadProperty,
                        format!("is {value}, but its class wants: {}", member.default.type_name()),
                    );
                }
                _ => {}
            }
        }
    };
    check(&|| "the map".into(), &map.class, &map.properties, None);
    for layer in map.layers.iter() {
        check(
            &|| format!("the layer {}", layer.title(catalog)),
            &layer.class,
            &layer.properties,
            None,
        );
    }
    for entity in map.entities.iter().filter(|entity| !entity.properties.is_empty()) {
        let class = if catalog.types.is_empty() { "" } else { map.class_of(entity, catalog) };
        check(&|| entity.title(catalog).into(), class, &entity.properties, Some(entity.position));
    }
    found
}
