//! For a map that is read as it is needed: reading ahead of the view, and showing what is in memory.

use eframe::egui::{Align2, Color32, Context, Mesh, Painter, Rect, Shape, Stroke, vec2};

use super::CanvasContents;
use super::block_cache;
use super::labels::{TAG, tag};
use super::pane::Pane;
use crate::grid::{CellRect, Grid, Unwrapped, WorldRect};
use crate::gui::background::Derived;
use crate::render::ReliefView;
use crate::render::Scene;
use crate::storage::{Cache, Plane};
use crate::world::{Map, PlaneId};

/// What lies ahead is read each time that the view has moved by about this many pixels.
const STEP_PIXELS: f64 = 200.0;
/// A view is read in this many parts each way, as the cells under one large rectangle of an angled
/// map go far beyond it.
const PARTS: u8 = 6;
/// Of the view's size.
const LOOK_AHEAD: f64 = 2.0 / PARTS as f64;
const CHUNK: Color32 = Color32::from_rgb(255, 70, 220);
const OVERVIEW: Color32 = Color32::from_rgb(255, 200, 80);

/// The view's place in steps, its tiles' level, and how many panes there are.
type ViewKey = ([i64; 2], u32, usize, Grid);

#[derive(Default)]
pub struct Paging {
    last: Option<ViewKey>,
    reading_ahead: Derived<ViewKey, ()>,
    unpacked: Derived<(PlaneVersion, u64, u64), Vec<(CellRect, u32)>>,
}

/// A plane that equals only those that share all its chunks.
#[derive(Clone)]
struct PlaneVersion(Plane);

impl PartialEq for PlaneVersion {
    fn eq(&self, other: &Self) -> bool {
        self.0.changes_since(&other.0).is_empty()
    }
}

impl Paging {
    /// Reads what lies in the direction of travel or, after a jump or a zoom, all that is in view.
    pub fn read_ahead(
        &mut self,
        context: &Context,
        (panes, relief): (&[Pane], ReliefView),
        subject: &CanvasContents,
    ) {
        let Some(first) = panes.first() else { return };
        let (view, level) = (
            first.viewport.visible_area(),
            block_cache::level_for(first, context.pixels_per_point(), subject.map),
        );
        let step = STEP_PIXELS * f64::from(level).exp2();
        let place = (
            [view.centre().x, view.centre().y].map(|along| (along / step).floor() as i64),
            level,
            panes.len(),
            subject.map.grid().in_projection(first.projection()),
        );
        self.reading_ahead.follow(context, place, |_| {
            let from = self
                .last
                .replace(place)
                .filter(|last| {
                    (last.1, last.2, last.3) == (level, place.2, place.3)
                        && (0..2).all(|axis| last.0[axis].abs_diff(place.0[axis]) <= 2)
                })
                .map_or(place.0, |last| last.0);
            let travel =
                [0, 1].map(|axis| (place.0[axis] - from[axis]).signum() as f64 * LOOK_AHEAD);
            let (map, art, heat, panes) =
                (subject.map.clone(), subject.sprites.art.clone(), subject.heat, panes.to_vec());
            move || {
                for pane in panes {
                    let view = pane.viewport.visible_area();
                    let is_new = |part: &WorldRect| {
                        travel == [0.0; 2]
                            || !(view.min.x..view.max.x).contains(&part.centre().x)
                            || !(view.min.y..view.max.y).contains(&part.centre().y)
                    };
                    let scene = Scene {
                        grid: map.grid().in_projection(pane.projection()),
                        heat,
                        view: relief,
                        ..Scene::new(&map, &art)
                    };
                    // Drawing meets the same failure, and reports it.
                    if parts(view, travel)
                        .filter(is_new)
                        .any(|part| scene.prefetch(&part, 0.5_f64.powi(level as i32)).is_err())
                    {
                        return;
                    }
                }
            }
        });
    }

    pub fn follow_the_cache(&mut self, context: &Context, map: &Map) {
        let (terrain, figures) = (map.plane(PlaneId::Terrain).clone(), Cache::figures());
        let key = (PlaneVersion(terrain.clone()), figures.misses, figures.unpacked_bytes);
        self.unpacked.follow_gently(context, key, |_| move || terrain.unpacked());
    }

    pub fn show_chunks(&self, painter: &Painter, pane: &Pane, grid: Grid) {
        let (unpacked, mut mesh) =
            (self.unpacked.latest().map_or(&[][..], Vec::as_slice), Mesh::default());
        let mut overviews = Vec::new();
        for (seen, Unwrapped { x, y }) in grid.copies(&pane.visible_cells()) {
            for (cells, level) in unpacked.iter().filter(|(cells, _)| cells.intersects(&seen)) {
                let inset = cells.x.len().max(cells.y.len()) as f64 * 0.03;
                let (left, right) = (
                    (x + i64::from(cells.x.start)) as f64 + inset,
                    (x + i64::from(cells.x.end)) as f64 - inset,
                );
                let (top, bottom) = (
                    (y + i64::from(cells.y.start)) as f64 + inset,
                    (y + i64::from(cells.y.end)) as f64 - inset,
                );
                let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
                let corners = corners.map(|corner| {
                    pane.level_to_screen(grid.projection.smooth_array_to_world(corner), 0.0)
                });
                if *level > 0 {
                    overviews.push(Shape::closed_line(
                        corners.into(),
                        Stroke::new(1.0, OVERVIEW.gamma_multiply(0.8)),
                    ));
                    continue;
                }
                let first = mesh.vertices.len() as u32;
                corners
                    .into_iter()
                    .for_each(|corner| mesh.colored_vertex(corner, CHUNK.gamma_multiply(0.4)));
                mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            }
        }
        painter.add(mesh);
        painter.extend(overviews);
        let legend =
            "Terrain in memory: pink chunks, amber overviews.\nGround of one kind needs none.";
        tag(painter, pane.rect.left_top() + vec2(8.0, 34.0), Align2::LEFT_TOP, legend.into(), TAG);
    }
}

/// `view`, moved by a share of its size, in pieces.
fn parts(view: WorldRect, shift: [f64; 2]) -> impl Iterator<Item = WorldRect> {
    (0..PARTS * PARTS).map(move |index| {
        let span = |start: f64, side: f64, shift: f64, part: u8| {
            let at = |part: u8| start + side * (shift + f64::from(part) / f64::from(PARTS));
            at(part)..at(part + 1)
        };
        WorldRect::new(
            span(view.min.x, view.width(), shift[0], index % PARTS),
            span(view.min.y, view.height(), shift[1], index / PARTS),
        )
    })
}

/// Marks ground of which nothing is known yet, so that it is not taken for empty.
pub fn hatch(painter: &Painter, rect: Rect) {
    const SPACING: f32 = 16.0;
    let (painter, rect) = (painter.with_clip_rect(rect), rect.intersect(painter.clip_rect()));
    painter.rect_filled(rect, 0.0, Color32::from_gray(70));
    let first = ((rect.left() + rect.top()) / SPACING) as i32;
    for sum in (first..=((rect.right() + rect.bottom()) / SPACING) as i32)
        .map(|line| line as f32 * SPACING)
    {
        painter.line_segment(
            [rect.top(), rect.bottom()].map(|y| [sum - y, y].into()),
            Stroke::new(3.0, Color32::from_gray(92)),
        );
    }
}
