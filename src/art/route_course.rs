//! The lines that a piece of a route follows. Lengths are in cells on the ground, from the centre of its cell.

use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::variation::smoothstep;
use super::{RoutePart, RoutePiece};
use crate::grid::{MAX_NEIGHBOURS, Topology};
use crate::world::RouteStyle;

const SEGMENTS: usize = 8;
/// From the middle of a track to a rail, and from the middle of a road to a rut.
pub(super) const HALF_GAUGE: f32 = 0.068;
const HALF_MOUTH: f32 = 0.25;
const ROUNDING: f32 = 0.14;

/// Where a line starts or stops.
#[derive(Clone, Copy)]
struct End {
    at: Point,
    /// Of length 1, or 0 inside the cell.
    outward: Vec2,
    half_width: f32,
}

struct Segment {
    start: [f32; 2],
    direction: [f32; 2],
    /// How far back and forward it goes. At an exit it goes on, so that it has no rounded end.
    span: [f32; 2],
    /// From the start of its line.
    along: f32,
}

struct Line {
    segments: Vec<Segment>,
    length: f32,
    half_widths: [f32; 2],
}

/// A point, as seen from one line.
#[derive(Clone, Copy, Default)]
pub(super) struct FromALine {
    /// Negative on its left.
    pub aside: f32,
    /// From its start. Past a dead end it is more than `length`.
    pub along: f32,
    pub length: f32,
    /// Beyond its edge, so negative inside.
    pub outside: f32,
}

pub(super) struct Course {
    lines: Vec<Line>,
    /// Each with whether it is a mouth.
    exits: Vec<(End, bool)>,
    topology: Topology,
    /// For each corner that is all water, the directions of the two edges that meet there.
    flooded: Vec<[[f32; 2]; 2]>,
    /// The middle of a junction, where its lines would leave a speck of ground.
    hub: Option<[f32; 2]>,
}

fn ways(bits: u8) -> impl Iterator<Item = usize> + Clone {
    (0..MAX_NEIGHBOURS).filter(move |way| bits >> way & 1 == 1)
}

fn step(topology: Topology, way: usize) -> Vec2 {
    let step = topology.steps()[way % topology.steps().len()];
    let [x, y] = topology.on_the_ground([step.u as f64, step.v as f64]);
    Vec2::new(x, y)
}

/// The cells on both sides of an exit must work out the same place and width.
fn exit(piece: RoutePiece, way: usize) -> End {
    let states = [piece.state, piece.states_beyond >> way & 1 == 1].map(usize::from);
    let (half, step) = (piece.topology.steps().len() / 2, |way| step(piece.topology, way));
    let pair = if way < half { 2 * states[0] + states[1] } else { 2 * states[1] + states[0] };
    let (aside, half_width) = match piece.style {
        _ if piece.mouths >> way & 1 == 1 => (0.0, HALF_MOUTH),
        RouteStyle::River => [(-0.07, 0.115), (0.1, 0.175), (-0.1, 0.15), (0.04, 0.235)][pair],
        RouteStyle::Road => [(-0.025, 0.125), (0.03, 0.135), (-0.035, 0.135), (0.02, 0.148)][pair],
        RouteStyle::Railway => (0.0, 0.175),
    };
    let across = step(way % half).normalize().turn_90();
    End {
        at: (step(way) / 2.0 + across * aside).to_point(),
        outward: step(way).normalize(),
        half_width,
    }
}

/// The pairs of ways that a line runs between. Nothing turns where all can go straight on.
fn joined(topology: Topology, exits: u8) -> Vec<[usize; 2]> {
    let pairs = ways(exits)
        .flat_map(|from| ways(exits).filter(move |&to| to > from).map(move |to| [from, to]));
    let is_a_crossing = ways(exits).all(|way| exits >> topology.opposite(way) & 1 == 1);
    pairs.filter(|[from, to]| !is_a_crossing || *to == topology.opposite(*from)).collect()
}

impl Line {
    fn between(from: End, to: End) -> Self {
        let pull = 0.39 * from.at.distance(to.at);
        let curve =
            CubicBez::new(from.at, from.at - from.outward * pull, to.at - to.outward * pull, to.at);
        let mut points =
            Vec::from_iter((0..=SEGMENTS).map(|step| curve.eval(step as f64 / SEGMENTS as f64)));
        // Each exit is left squarely, as the next piece expects.
        for (end, beside) in [(from, 1), (to, SEGMENTS - 1)] {
            if end.outward != Vec2::ZERO {
                points[beside] = end.at - end.outward * end.at.distance(points[beside]);
            }
        }
        let (mut segments, mut along) = (Vec::new(), 0.0);
        for &[start, end] in points.array_windows() {
            let (direction, length) = ((end - start).normalize(), start.distance(end) as f32);
            segments.push(Segment {
                start: [start.x as f32, start.y as f32],
                direction: [direction.x as f32, direction.y as f32],
                span: [0.0, length],
                along,
            });
            along += length;
        }
        segments[0].span[0] -= from.outward.length() as f32;
        segments[SEGMENTS - 1].span[1] += to.outward.length() as f32;
        Self { segments, length: along, half_widths: [from.half_width, to.half_width] }
    }

    #[inline]
    fn see(&self, [x, y]: [f32; 2]) -> FromALine {
        let (mut least, mut side, mut along) = (f32::MAX, 0.0, 0.0);
        for segment in &self.segments {
            let ([dx, dy], [ux, uy]) =
                ([x - segment.start[0], y - segment.start[1]], segment.direction);
            let (forward, aside) = (dx * ux + dy * uy, dy * ux - dx * uy);
            let beyond = forward - forward.max(segment.span[0]).min(segment.span[1]);
            let square = beyond * beyond + aside * aside;
            if square < least {
                (least, side, along) = (square, aside, segment.along + forward);
            }
        }
        let [first, last] = self.half_widths;
        let half_width = first + (last - first) * smoothstep(0.0, self.length, along);
        FromALine {
            aside: least.sqrt().copysign(side),
            along,
            length: self.length,
            outside: least.sqrt() - half_width,
        }
    }
}

impl Course {
    pub fn of(piece: RoutePiece) -> Self {
        let exits = Vec::from_iter(
            ways(piece.exits).map(|way| (exit(piece, way), piece.mouths >> way & 1 == 1)),
        );
        let inside =
            |at: Vec2, half_width| End { at: at.to_point(), outward: Vec2::ZERO, half_width };
        let lines = match (&exits[..], piece.style) {
            ([], style) => {
                let (reach, half_width) =
                    if style == RouteStyle::River { (0.08, 0.2) } else { (0.22, 0.16) };
                let [from, to] = [-reach, reach].map(|u| inside(Vec2::new(u, 0.0), half_width));
                vec![Line::between(from, to)]
            }
            (&[(exit, _)], style) => {
                let (past_the_centre, half_width) = match style {
                    _ if piece.part == RoutePart::Mouth => (0.3, 0.5),
                    RouteStyle::River => (0.05, 0.04),
                    RouteStyle::Road => (0.05, 0.11),
                    RouteStyle::Railway => (0.15, exit.half_width),
                };
                vec![Line::between(exit, inside(exit.outward * -past_the_centre, half_width))]
            }
            _ => Vec::from_iter(
                joined(piece.topology, piece.exits)
                    .into_iter()
                    .map(|[from, to]| Line::between(exit(piece, from), exit(piece, to))),
            ),
        };
        let topology = piece.topology;
        let flooded = ways(piece.flooded).map(|way| {
            let edges = topology.edges_beside(way).unwrap_or([way, way + 1]);
            edges.map(|edge| step(topology, edge)).map(|step| [step.x as f32, step.y as f32])
        });
        let sum = exits.iter().map(|(exit, _)| exit.at.to_vec2()).sum::<Vec2>();
        let hub = (exits.len() > 2)
            .then(|| [sum.x, sum.y].map(|along| 0.5 * along as f32 / exits.len() as f32));
        Self { lines, exits, topology, flooded: flooded.collect(), hub }
    }

    /// Fills `seen` with how each line sees a point, and returns how far that is outside them all.
    #[inline]
    pub fn look(&self, at: [f32; 2], seen: &mut Vec<FromALine>) -> f32 {
        seen.clear();
        seen.extend(self.lines.iter().map(|line| line.see(at)));
        let hub = self.hub.map(|[u, v]| ((at[0] - u).powi(2) + (at[1] - v).powi(2)).sqrt() - 0.12);
        let quarters = self.flooded.iter().map(|&[a, b]| {
            // How far the point is outside the wedge between the two directions, past each of them.
            let past = |[x, y]: [f32; 2]| x * at[1] - y * at[0];
            let (u, v) = (-past(a), past(b));
            (u.max(0.0).powi(2) + v.max(0.0).powi(2)).sqrt() + u.max(v).min(0.0) - 0.16
        });
        let from_the_centre = match self.topology {
            Topology::Square => at[0].abs().max(at[1].abs()),
            Topology::Hexagonal => (at[0] * at[0] + at[1] * at[1]).sqrt(),
        };
        // Lines run into each other with a curve, but not near an exit, whose width is agreed.
        let rounding = ROUNDING * smoothstep(0.48, 0.25, from_the_centre) + 1e-6;
        let merged = |a: f32, b: f32| {
            a.min(b) - (1.0 - (a - b).abs() / rounding).max(0.0).powi(2) * rounding / 4.0
        };
        seen.iter()
            .map(|line| line.outside)
            .chain(quarters)
            .chain(hub)
            .reduce(merged)
            .unwrap_or(f32::MAX)
    }

    /// How far a point is beyond the nearest exit, or beyond the nearest mouth. Negative on this side.
    #[inline]
    pub fn beyond(&self, [x, y]: [f32; 2], only_mouths: bool) -> f32 {
        let exits = self.exits.iter().filter(|(_, is_a_mouth)| *is_a_mouth || !only_mouths);
        let distances = exits
            .map(|(exit, _)| (Point::new(x.into(), y.into()) - exit.at).dot(exit.outward) as f32);
        distances.fold(-1.0, f32::max)
    }
}
