//! The `paint` command.

use super::arguments::Paint;
use super::report::tell;
use super::{Failure, usage_error};
use crate::document::{Document, Request};
use crate::edit::Focus;
use crate::grid::CellSet;
use crate::world::MAX_HEIGHT;
use crate::world::{Catalog, LayerId, PlaneId, Scale, suggestion};

/// `text` is as `cell` prints it.
fn value_of(text: &str, plane: PlaneId, catalog: &Catalog) -> Result<u32, String> {
    let text = text.trim().trim_matches('"');
    let folded = text.to_lowercase();
    match catalog.scale(plane) {
        _ if plane == PlaneId::Terrain => catalog.terrain_or_none(text).map(|code| code.0),
        Scale::Amount => {
            text.parse().map_err(|_| format!("{text:?} is not a number from 0 to {}", u32::MAX))
        }
        Scale::Height => text
            .parse::<u8>()
            .map(Into::into)
            .map_err(|_| format!("{text:?} is not a level from 0 to {MAX_HEIGHT}")),
        Scale::Flag => match &*folded {
            "true" | "1" => Ok(1),
            "false" | "0" => Ok(0),
            _ => Err(format!("{text:?} is neither true nor false")),
        },
        Scale::Named(choices) => {
            match choices.iter().find(|(_, name)| name.to_lowercase() == folded) {
                Some((code, _)) => Ok(code.0),
                None if matches!(&*folded, "none" | "null") => Ok(0),
                None => Err(format!(
                    "there is no choice called {text:?}{}",
                    suggestion(text, choices.iter().map(|(_, name)| *name))
                )),
            }
        }
    }
}

pub fn paint(Paint { file, layer, value, cells, map }: Paint) -> Result<(), Failure> {
    let mut document = Document::open(&file, std::sync::Arc::new(|| ()))?;
    let path = document
        .path()
        .ok_or_else(|| usage_error("a world on a server cannot be painted"))?
        .to_owned();
    let index = map.find(document.world(), &file)?;
    document.history.look_at(Focus { map: index, floor: 0 });
    let mut draft = document.history.draft("Paint");
    let (catalog, map) = (draft.catalog(), draft.map());
    let failure =
        |cause: &dyn std::fmt::Display| format!("cannot paint {}: {cause}", file.display());

    let Some(LayerId::Plane(plane)) = map.layer_called(&layer, catalog) else {
        let planes = map.planes(catalog).map(LayerId::Plane).filter(|&id| map.allows(id));
        let names = Vec::from_iter(planes.map(|id| map.layer_name(id, catalog)));
        let hint = suggestion(&layer, names.iter().copied());
        return Err(failure(&format!(
            "it has no layer of cells called {layer:?}; it has: {}{hint}",
            names.join(", ")
        ))
        .into());
    };
    if let Some(outside) = cells.iter().find(|&&cell| !map.size().contains(cell)) {
        return Err(failure(&format!("{outside} is not a cell of a map of {}", map.size())).into());
    }
    let value = value_of(&value, plane, catalog).map_err(|cause| failure(&cause))?;
    draft.paint(plane, &CellSet::from_iter(cells), value).map_err(|cause| failure(&cause))?;
    document.history.commit(draft);
    document.write_now(Request::new(path, None))?.into_iter().for_each(tell);
    Ok(())
}
