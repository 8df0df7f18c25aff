//! The tiles for a window of terrain: opaque ones on corners, opaque ones on cells, and then each overlay.

use rustc_hash::FxHashMap;

use super::shapes::{Recipe, Shapes, WHOLE, rim_of_cell, rim_of_corners};
use super::tiler::{AutoTile, AutoTiler, CellSheet, Gap, Look, MEETING, Overlay, Pass, around};
use crate::grid::{CellWindow, UnwrappedRect, WindowCell};
use crate::world::{Code, List, Matching};

/// Among codes, a cell that continues whatever is beside it: it is off the map, or other tiles cover it.
pub(super) const ANY: u32 = u32::MAX;
/// Sets that lie on each other's terrains are followed this far down, so that a ring of them ends.
const MAX_NESTING: usize = 8;

fn kind(code: u16) -> Option<(List, Code)> {
    Some((List::Terrains, Code(code.into())))
}

/// Each corner that is [`ANY`] continues the one beside it, so that borders run straight to the map's edge.
fn filled(corners: [u32; 4]) -> [u32; 4] {
    [0, 1, 2, 3].map(|corner| {
        (0..4).map(|flip| corners[corner ^ flip]).find(|&code| code != ANY).unwrap_or(ANY)
    })
}

/// The same for a cell's neighbours. One across a corner continues one across an edge that is on the map.
fn filled_around(own: u32, around: [u32; 8]) -> [u32; 8] {
    std::array::from_fn(|way| {
        let beside = if way % 2 == 1 { [around[way - 1], around[(way + 1) % 8]] } else { [ANY; 2] };
        [around[way], beside[0], beside[1]].into_iter().find(|&code| code != ANY).unwrap_or(own)
    })
}

fn quarters_on_the_map(window: &CellWindow, meeting: [usize; 4]) -> u8 {
    (0..4).map(|quarter| u8::from(window.is_on_the_map(meeting[quarter])) << quarter).sum()
}

impl Pass {
    #[inline]
    pub(super) fn put(
        &mut self,
        shapes: &Shapes,
        recipe: &Recipe,
        quarters: u8,
        window: &CellWindow,
        cell: WindowCell,
    ) {
        let at = window.at(cell.column, cell.row);
        shapes.pick(recipe, quarters, window.hash(cell.column, cell.row), |gid, quarters| {
            self.tiles.push(AutoTile { at, gid, quarters })
        });
    }
}

impl AutoTiler {
    pub(super) fn terrain_passes(
        &self,
        window: &CellWindow,
        cells: &UnwrappedRect,
        codes: &[u32],
    ) -> Vec<Pass> {
        let mut codes = codes.to_vec();
        for (row, on_the_map) in codes.chunks_mut(window.width()).zip(&window.rows) {
            for (code, _) in row
                .iter_mut()
                .zip(&window.columns)
                .filter(|(_, column)| on_the_map.and(**column).is_none())
            {
                *code = ANY;
            }
        }
        let mut passes = Vec::new();
        if self.terrains.iter().any(|terrain| terrain.look == Look::Corners) {
            passes.push(self.corner_pass(window, cells, &codes));
        }
        if self.terrains.iter().any(|terrain| matches!(terrain.look, Look::OnCells(_))) {
            passes.push(self.cell_pass(window, cells, &codes));
        }
        let mut overlays = Vec::from_iter(&self.overlays);
        overlays.sort_by_key(|(own, _)| self.terrain(*own).rank);
        for (own, overlay) in overlays {
            if !codes.contains(&u32::from(*own)) {
                passes.push(Pass {
                    kind: kind(*own),
                    is_on_corners: overlay.matching == Matching::Corner,
                    ..Pass::default()
                });
                continue;
            }
            let rank = self.terrain(*own).rank;
            // It goes on under those that lie over it, so that no hole shows between two.
            let presence = Vec::from_iter(codes.iter().map(|&code| match self.terrain(code) {
                _ if code == ANY => Presence::OffTheMap,
                _ if code == u32::from(*own) => Presence::Own,
                other if matches!(other.look, Look::Overlay(_)) && other.rank > rank => {
                    Presence::Covered
                }
                _ => Presence::Absent,
            }));
            passes.push(overlay.pass(kind(*own), window, cells, &presence));
        }
        passes
    }

    /// A terrain, the background of its set, the background of that one's, and so on.
    fn and_under(&self, code: u32) -> impl Iterator<Item = u32> {
        let under = |&code: &u32| match self.terrain(code).look {
            Look::OnCells(sheet) => {
                Some(self.cell_sheets[sheet].order[0].into()).filter(|&under| under != code)
            }
            _ => None,
        };
        std::iter::successors(Some(code), under).take(MAX_NESTING)
    }

    /// What each cell is to the opaque sets of corners.
    fn ground(
        &self,
        window: &CellWindow,
        cells: &UnwrappedRect,
        codes: &[u32],
        pass: &mut Pass,
    ) -> Vec<u32> {
        let by_code = Vec::from_iter((0..self.terrains.len() as u32).map(|code| {
            match self.terrain(code).look {
                Look::Untiled | Look::Corners => code,
                _ => self
                    .and_under(code)
                    .find(|&own| self.terrain(own).look == Look::Corners)
                    .unwrap_or(ANY),
            }
        }));
        let mut ground = Vec::from_iter(
            codes.iter().map(|&code| by_code.get(code as usize).copied().unwrap_or(code)),
        );
        for round in 0..self.rounds {
            let before = ground.clone();
            window.for_each(&window.inner(), around(), |cell, beside| {
                let own = before[cell.index];
                let others = beside
                    .into_iter()
                    .map(|index| before[index])
                    .filter(|&other| other != own && other.max(own) != ANY);
                let found = others
                    .filter_map(|other| {
                        Some((other, *self.go_betweens.get(&[own as u16, other as u16])?))
                    })
                    .min();
                let Some((other, between)) = found else { return };
                ground[cell.index] = between.into();
                let at = window.at(cell.column, cell.row);
                if round == 0 && cells.x.contains(&at.x) && cells.y.contains(&at.y) {
                    pass.note(
                        Gap::Pair(
                            [own.min(other), own.max(other)].map(Code),
                            Some(Code(between.into())),
                        ),
                        at,
                    );
                }
            });
        }
        ground
    }

    fn corner_recipe(&self, corners: [u32; 4]) -> (Recipe, Option<Gap>) {
        let corners = filled(corners)
            .map(|code| if self.terrain(code).look == Look::Corners { code as u16 } else { 0 });
        if corners == [0; 4] {
            return Default::default();
        }
        if let Some(shape) = self.corners.exact(rim_of_corners(corners)) {
            return (Recipe::whole(shape), None);
        }
        let mut gap = None;
        let quarters = [0, 1, 2, 3].map(|quarter| {
            let own = Some(corners[quarter]).filter(|&own| own != 0)?;
            // Where nothing joins two terrains, each runs straight up to the other.
            let is_apart = |other: u16| !self.joined.contains(&[own, other]);
            if let Some(&other) = corners.iter().find(|&&other| other != 0 && is_apart(other)) {
                gap = Some(Gap::Pair(
                    [own.min(other), own.max(other)].map(|code| Code(code.into())),
                    None,
                ));
            }
            let rim =
                rim_of_corners(corners.map(|other| if is_apart(other) { own } else { other }));
            self.corners.exact(rim).or_else(|| {
                gap.get_or_insert(Gap::Shape(kind(corners.into_iter().max().unwrap_or(own))));
                self.corners.nearest(rim, own, quarter)
            })
        });
        (Recipe { quarters, is_makeshift: true }, gap)
    }

    /// The two between four hexagons. Our own ground shows where a corner is not drawn from tiles.
    fn put_triangles(
        &self,
        corners: [u32; 4],
        quarters: u8,
        (window, cell): (&CellWindow, WindowCell),
        pass: &mut Pass,
    ) {
        let is_tiled = |code: u32| self.terrain(code).look == Look::Corners;
        let own = (0..4)
            .map(|corner| u8::from(is_tiled(corners[corner]) || corners[corner] == ANY) << corner)
            .sum::<u8>();
        let corners = filled(corners.map(|code| if is_tiled(code) { code } else { ANY }));
        for left_out in [3, 0].into_iter().filter(|_| corners[0] != ANY) {
            let three =
                std::array::from_fn(
                    |corner| if corner == left_out { 0 } else { corners[corner] as u16 },
                );
            let recipe = self.corners.triangle(three, |code| self.terrain(code).rank);
            if recipe.is_makeshift {
                pass.note(
                    Gap::Shape(kind(three.into_iter().max().unwrap_or(0))),
                    window.at(cell.column, cell.row),
                );
            }
            pass.put(&self.corners, &recipe, quarters & own, window, cell);
        }
    }

    fn corner_pass(&self, window: &CellWindow, cells: &UnwrappedRect, codes: &[u32]) -> Pass {
        let mut pass = Pass { is_on_corners: true, ..Pass::default() };
        let (ground, mut recipes) =
            (self.ground(window, cells, codes, &mut pass), FxHashMap::default());
        window.for_each(cells, MEETING, |cell, meeting| {
            let corners = meeting.map(|index| ground[index]);
            if self.has_triangles {
                return self.put_triangles(
                    corners,
                    quarters_on_the_map(window, meeting),
                    (window, cell),
                    &mut pass,
                );
            }
            let recipe = recipes.entry(corners).or_insert_with(|| {
                let (recipe, gap) = self.corner_recipe(corners);
                if let Some(gap) = gap {
                    pass.note(gap, window.at(cell.column, cell.row));
                }
                recipe
            });
            let quarters =
                if corners.contains(&ANY) { quarters_on_the_map(window, meeting) } else { WHOLE };
            pass.put(&self.corners, recipe, quarters, window, cell);
        });
        pass
    }

    fn cell_recipe(&self, sheet: &CellSheet, own: u32, around: [u32; 8]) -> (Recipe, Option<Gap>) {
        let (mut gap, background) = (None, sheet.order[0]);
        let around = filled_around(own, around).map(|code| {
            let known = self
                .and_under(code)
                .find_map(|under| sheet.order.iter().copied().find(|&own| u32::from(own) == under));
            let is_opaque = matches!(self.terrain(code).look, Look::Corners | Look::OnCells(_));
            let is_under = self.and_under(own).any(|under| under == code)
                || self.joined.contains(&[background, code as u16]);
            if known.is_none() && is_opaque && !is_under && own != u32::from(background) {
                gap = Some(Gap::Pair([own.min(code), own.max(code)].map(Code), None));
            }
            known.unwrap_or(background)
        });
        let height = |code: u16| sheet.order.iter().position(|&own| own == code).unwrap_or(0);
        let recipe = sheet.shapes.recipe(
            rim_of_cell(own as u16, around, sheet.matching, height),
            own as u16,
            sheet.matching,
        );
        (recipe, gap.or(recipe.is_makeshift.then_some(Gap::Shape(kind(own as u16)))))
    }

    fn cell_pass(&self, window: &CellWindow, cells: &UnwrappedRect, codes: &[u32]) -> Pass {
        let (mut pass, mut recipes, mut under) =
            (Pass::default(), FxHashMap::default(), codes.to_vec());
        let is_overlay = |code: u32| matches!(self.terrain(code).look, Look::Overlay(_));
        if !self.overlays.is_empty() {
            window.for_each(&window.inner(), around(), |cell, beside| {
                if is_overlay(codes[cell.index]) {
                    let opaque = beside
                        .into_iter()
                        .map(|index| codes[index])
                        .filter(|&code| code != ANY && !is_overlay(code));
                    let lowest = opaque
                        .filter_map(|code| self.and_under(code).last())
                        .min_by_key(|&code| self.terrain(code).rank);
                    under[cell.index] = lowest.unwrap_or(ANY);
                }
            });
        }
        window.for_each(cells, around(), |cell, beside| {
            let own = under[cell.index];
            let Look::OnCells(sheet) = self.terrain(own).look else { return };
            let (sheet, around) = (&self.cell_sheets[sheet], beside.map(|index| under[index]));
            let recipe = recipes.entry((own, around)).or_insert_with(|| {
                let (recipe, gap) = self.cell_recipe(sheet, own, around);
                if let Some(gap) = gap {
                    pass.note(gap, window.at(cell.column, cell.row));
                }
                recipe
            });
            pass.put(&sheet.shapes, recipe, WHOLE, window, cell);
        });
        pass
    }
}

/// What a cell is to an overlay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Absent,
    Own,
    /// It has the overlay too, but only for the sake of the cells beside it.
    Covered,
    OffTheMap,
}

impl Presence {
    fn code(self) -> u32 {
        match self {
            Self::Absent => 0,
            Self::Own | Self::Covered => 1,
            Self::OffTheMap => ANY,
        }
    }
}

impl Overlay {
    pub(super) fn pass(
        &self,
        kind: Option<(List, Code)>,
        window: &CellWindow,
        cells: &UnwrappedRect,
        presence: &[Presence],
    ) -> Pass {
        let mut pass =
            Pass { kind, is_on_corners: self.matching == Matching::Corner, ..Pass::default() };
        let mut recipes = FxHashMap::default();
        let mut put = |rim, quarters, cell: WindowCell| {
            let recipe =
                recipes.entry(rim).or_insert_with(|| self.shapes.recipe(rim, 1, self.matching));
            if recipe.is_makeshift {
                pass.note(Gap::Shape(kind), window.at(cell.column, cell.row));
            }
            pass.put(&self.shapes, recipe, quarters, window, cell);
        };
        if self.matching == Matching::Corner {
            window.for_each(cells, MEETING, |cell, meeting| {
                let corners = meeting.map(|index| presence[index]);
                if corners.contains(&Presence::Own) {
                    let rim =
                        rim_of_corners(filled(corners.map(Presence::code)).map(|code| code as u16));
                    put(rim, quarters_on_the_map(window, meeting), cell);
                }
            });
        } else {
            window.for_each(cells, around(), |cell, beside| {
                let (own, around) = (presence[cell.index], || beside.map(|index| presence[index]));
                if own == Presence::Own
                    || own == Presence::Covered && around().contains(&Presence::Own)
                {
                    let around =
                        filled_around(1, around().map(Presence::code)).map(|code| code as u16);
                    put(rim_of_cell(1, around, self.matching, usize::from), WHOLE, cell);
                }
            });
        }
        pass
    }
}
