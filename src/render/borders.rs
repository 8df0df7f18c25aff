//! The outlines of territories and regions.

use super::cell_window::Cells;
use super::{DrawList, Scene};
use crate::art::{Border, BorderStyle, Rgba};
use crate::grid::{CELL_PIXELS, Cell, CellSet, MAX_NEIGHBOURS};
use crate::world::{Code, LayerId, Map, PlaneId};

/// A region's label is looked for a place among so many of its runs, and so many rows above and below each.
const RUNS_TRIED: usize = 200;
const ROWS_TRIED: u32 = 40;

/// `None` for a plane that has no outline.
fn style_of(plane: PlaneId) -> Option<BorderStyle> {
    match plane {
        PlaneId::Territory => Some(BorderStyle::Solid),
        PlaneId::Region(_) => Some(BorderStyle::Dashed),
        _ => None,
    }
}

fn colour_of(scene: &Scene, plane: PlaneId, value: u32) -> Rgba {
    scene
        .art
        .catalog
        .colour(plane, value)
        .map_or(Rgba::CLEAR, Rgba::from)
        .tinted(scene.opacity(LayerId::Plane(plane)))
}

pub(super) fn push(
    scene: &Scene,
    plane: PlaneId,
    strength: f32,
    cells: &Cells,
    extent: [f32; 2],
    list: &mut DrawList,
) {
    let Some((style, values)) = style_of(plane).zip(cells.values(plane)) else { return };
    let (window, topology) = (&cells.window, scene.grid.projection.topology());
    let steps: [_; MAX_NEIGHBOURS] =
        std::array::from_fn(|way| topology.steps().get(way).copied().unwrap_or_default());
    for row in window.inner_rows() {
        let offsets = window.offsets(row, steps);
        for (column, centre) in window.visible_in_row(row, list, extent, 2.0 * CELL_PIXELS as f32) {
            let index = row * window.width() + column;
            let is_outside = |way: usize| {
                values[index.wrapping_add_signed(offsets[column % 2][way])] != values[index]
            };
            if values[index] != 0
                && let Some(border) = Border::new(list.hexagon, style, is_outside)
            {
                list.push_border(
                    border,
                    centre,
                    colour_of(scene, plane, values[index]).faded(strength),
                );
            }
        }
    }
}

/// From far away, an outline is the outermost cells. A territory is faintly coloured all over.
pub(super) fn lay(scene: &Scene, plane: PlaneId, cells: &Cells, colours: &mut [Rgba]) {
    let (window, Some(values)) = (&cells.window, cells.values(plane)) else { return };
    let strengths = if plane == PlaneId::Territory { [0.16, 0.85] } else { [0.0, 0.6] };
    for row in window.inner_rows() {
        for index in window
            .inner_columns()
            .map(|column| row * window.width() + column)
            .filter(|&index| values[index] != 0)
        {
            let beside = [index - 1, index - window.width(), index + 1, index + window.width()];
            let is_outermost = beside.iter().any(|&other| values[other] != values[index]);
            colours[index] = colour_of(scene, plane, values[index])
                .faded(strengths[usize::from(is_outermost)])
                .over(colours[index]);
        }
    }
}

/// A cell that lies well inside a region. `None` if it has no cells, or they cannot be read.
pub(super) fn label_place(map: &Map, region: Code) -> Option<Cell> {
    let cells: CellSet =
        map.plane(PlaneId::Region(region)).matching(&map.all_cells(), |has| has > 0).ok()?;
    let tried = cells.spans().iter().step_by(cells.spans().len().div_ceil(RUNS_TRIED).max(1));
    let middles = tried.map(|span| {
        let x = span.x.start.midpoint(span.x.end - 1);
        let is_within = |rows: &u32| {
            [span.y.wrapping_sub(*rows), span.y + rows]
                .iter()
                .all(|&y| cells.contains(Cell::new(x, y)))
        };
        ((1..=ROWS_TRIED).take_while(is_within).count() * span.x.len(), Cell::new(x, span.y))
    });
    middles.max_by_key(|(room, _)| *room).map(|(_, cell)| cell)
}
