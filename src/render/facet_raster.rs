//! Draws facets into pixels on the CPU.

use super::facet::{Facet, FacetVertex, doubled_area};
use crate::art::{Pixels, Rgba};

/// Where a pixel is sampled. The edges of diamonds run exactly through the middle of many.
const SAMPLE: [f32; 2] = [0.513, 0.507];

/// Something that changes evenly across a triangle.
#[derive(Clone, Copy)]
struct Gradient {
    first: f32,
    per_pixel: [f32; 2],
}

/// `scale` is in pixels for a world pixel, each way. `colour_at` is the picture's colour at a point that is given in
/// shares of its sides, and `lay` puts one colour over another.
#[inline]
pub(super) fn draw(
    facet: &Facet,
    scale: [f32; 2],
    onto: &mut Pixels,
    colour_at: impl Fn([f32; 2]) -> Rgba,
    lay: impl Fn(Rgba, Rgba) -> Rgba,
) {
    let facet =
        facet.map(|own| FacetVertex { at: [own.at[0] * scale[0], own.at[1] * scale[1]], ..own });
    for triangle in [[facet[0], facet[1], facet[2]], [facet[0], facet[2], facet[3]]] {
        let mut points = triangle.map(|own| own.at);
        let ([a, b, c], area) = (points, doubled_area(points));
        if area.abs() < 1e-4 {
            continue;
        }
        // The first pixel whose sample is past an edge. Casting rounds toward zero, and stops there.
        let first_past = |edge: f32, axis: usize, limit: usize| {
            ((edge + (1.0 - SAMPLE[axis])) as i32).clamp(0, limit as i32) as usize
        };
        for (first, second) in [(0, 1), (1, 2), (0, 1)] {
            if points[first][1] > points[second][1] {
                points.swap(first, second);
            }
        }
        let [top, middle, bottom] = points;
        let rows = first_past(top[1], 1, onto.height)..first_past(bottom[1], 1, onto.height);
        if rows.is_empty() {
            continue;
        }
        let per_area = 1.0 / area;
        let gradient = |[first, second, third]: [f32; 3]| {
            let (to_b, to_c) = ((second - first) * per_area, (third - first) * per_area);
            Gradient {
                first,
                per_pixel: [
                    to_b * (c[1] - a[1]) - to_c * (b[1] - a[1]),
                    to_c * (b[0] - a[0]) - to_b * (c[0] - a[0]),
                ],
            }
        };
        let uv = [0, 1].map(|axis| gradient(triangle.map(|own| own.uv[axis])));
        let tint = triangle[0].colour;
        let tints = triangle
            .iter()
            .any(|own| own.colour != tint)
            .then(|| [0, 1, 2, 3].map(|at| gradient(triangle.map(|own| own.colour.0[at].into()))));
        // Two triangles that share an edge must find the very same crossings of it.
        let edge = |from: [f32; 2], to: [f32; 2]| (from, (to[0] - from[0]) / (to[1] - from[1]));
        let (long, upper, lower) = (edge(top, bottom), edge(top, middle), edge(middle, bottom));
        let first_of_the_lower = first_past(middle[1], 1, onto.height);
        for row in rows {
            let y = row as i32 as f32 + SAMPLE[1];
            let crossing = |(from, slope): ([f32; 2], f32)| {
                first_past(from[0] + slope * (y - from[1]), 0, onto.width)
            };
            let (one, other) =
                (crossing(long), crossing(if row < first_of_the_lower { upper } else { lower }));
            let (start, end) = (one.min(other), one.max(other));
            if start == end {
                continue;
            }
            let from_first = [start as i32 as f32 + 0.5 - a[0], row as i32 as f32 + 0.5 - a[1]];
            let at_start = |own: Gradient| {
                own.first + own.per_pixel[0] * from_first[0] + own.per_pixel[1] * from_first[1]
            };
            let (mut at, mut shade) =
                (uv.map(at_start), tints.map_or([0.0; 4], |own| own.map(at_start)));
            for below in &mut onto.data[row * onto.width..][start..end] {
                let colour = colour_at(at.map(|share| share.clamp(0.0, 0.999)));
                at = [0, 1].map(|axis| at[axis] + uv[axis].per_pixel[0]);
                if colour == Rgba::CLEAR && tints.is_none() {
                    continue;
                }
                let colour = match &tints {
                    None if tint == Rgba::WHITE => colour,
                    None => colour.tinted(tint),
                    Some(tints) => {
                        let alpha = shade[3] as u8;
                        let own = Rgba(shade.map(|channel| (channel as u8).min(alpha)));
                        shade = [0, 1, 2, 3].map(|at| shade[at] + tints[at].per_pixel[0]);
                        colour.tinted(own)
                    }
                };
                *below = lay(colour, *below);
            }
        }
    }
}
