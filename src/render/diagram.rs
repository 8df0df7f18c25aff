//! A floor of a room map as labelled boxes joined by lines. The canvas and the PNG export both draw this.

use super::Scene;
use crate::grid::{Direction, LatticePoint, Unwrapped, WorldPos, WorldRect};
use crate::world::{
    Bearing, Door, Entity, EntityId, Exit, LayerId, Lighting, Map, Rgb, Room, Sort,
};

/// Half a box's width and height, in world pixels like every length here.
pub const HALF_BOX: [f64; 2] = [25.0, 18.0];
pub const LABEL_SIZE: f64 = 7.5;
pub const LINE_WIDTH: f64 = 1.3;
/// An exit to a room at most this many steps away is found from the rooms in view.
const NEAR_STEPS: u64 = 2;
/// How far such an exit can show from its room.
pub(super) const REACH: f64 = 320.0;
/// An exit runs straight out of its box for this far, so that its side can be told.
const STUB: f64 = 5.0;

const LINE: Rgb = Rgb([134, 144, 162]);
const DOOR: Rgb = Rgb([176, 118, 66]);
const LOCKED_DOOR: Rgb = Rgb([250, 190, 40]);
const INK: Rgb = Rgb([40, 34, 46]);
const INSIDE: Rgb = Rgb([246, 237, 216]);
const OUTSIDE: Rgb = Rgb([208, 234, 184]);
const NIGHT: Rgb = Rgb([52, 50, 82]);
const BROKEN: Rgb = Rgb([240, 64, 60]);
const HAS_INTERIOR: Rgb = Rgb([58, 134, 230]);

pub struct RoomBox<'a> {
    pub area: WorldRect,
    pub name: &'a str,
    pub fill: Rgb,
    pub ink: Rgb,
    /// Its colour and its width.
    pub edge: (Rgb, f64),
}

/// To be drawn in this order.
#[derive(Default)]
pub struct Diagram<'a> {
    pub lines: Vec<([WorldPos; 2], Rgb)>,
    pub boxes: Vec<RoomBox<'a>>,
    /// Convex shapes: doors, arrowheads, and the marks of ways up and down. A triangle repeats a corner.
    pub signs: Vec<([WorldPos; 4], Rgb)>,
    /// Where each exit ends whose room is not on this map, with that room's id.
    outward: Vec<(WorldPos, EntityId)>,
}

fn moved(at: WorldPos, [x, y]: [f64; 2], by: f64) -> WorldPos {
    WorldPos { x: at.x + x * by, y: at.y + y * by }
}

fn heading(from: WorldPos, to: WorldPos) -> [f64; 2] {
    let length = ((to.x - from.x).powi(2) + (to.y - from.y).powi(2)).sqrt().max(1e-9);
    [(to.x - from.x) / length, (to.y - from.y) / length]
}

fn arrowhead(tip: WorldPos, [x, y]: [f64; 2], size: f64) -> [WorldPos; 4] {
    let base = moved(tip, [x, y], -size);
    [tip, moved(base, [-y, x], 0.6 * size), moved(base, [y, -x], 0.6 * size), tip]
}

fn bar(centre: WorldPos, [x, y]: [f64; 2], [along, across]: [f64; 2]) -> [WorldPos; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(a, b)| moved(moved(centre, [x, y], a * along), [-y, x], b * across))
}

/// The exits that are too long to be found from the rooms in view. It looks at every room.
pub fn far_exits(map: &Map) -> Vec<(EntityId, Bearing)> {
    let exits = map.entities.all(Sort::Rooms).flat_map(|entity| {
        entity
            .room()
            .into_iter()
            .flat_map(Room::exits)
            .map(move |(side, exit)| (entity, side, exit))
    });
    let far = exits.filter(|(entity, side, exit)| {
        side.direction().is_some()
            && map.entities.get(exit.to).is_some_and(|there| is_far(map, entity, there))
    });
    far.map(|(entity, side, _)| (entity.id, side)).collect()
}

fn is_far(map: &Map, from: &Entity, to: &Entity) -> bool {
    from.position.floor == to.position.floor
        && map.grid().steps_between(from.position.cell, to.position.cell) > NEAR_STEPS
}

impl<'a> Diagram<'a> {
    /// The rooms that may show in `area` and, if `with_exits`, all their exits but the far ones.
    pub fn of(scene: &Scene<'a>, area: &WorldRect, with_exits: bool) -> Self {
        let (mut diagram, step) = (
            Self::default(),
            scene.grid.projection.lattice_to_world(LatticePoint { u: 1.0, v: -1.0 }).x,
        );
        let [boxed, joined] = [0.0, NEAR_STEPS as f64 * step]
            .map(|reach| area.expanded(reach + HALF_BOX[0] + 2.0 * STUB));
        for (entity, at) in scene.entities_near(area) {
            let (Some(room), centre) = (entity.room(), scene.grid.projection.array_to_world(at))
            else {
                continue;
            };
            if boxed.contains(centre) {
                diagram.add_box(&entity.name, room, centre);
            }
            for (side, exit) in room.exits().filter(|_| with_exits && joined.contains(centre)) {
                let there = side.direction().and_then(|_| scene.map.entities.get(exit.to));
                if there.is_none_or(|there| !is_far(scene.map, entity, there)) {
                    diagram.add_exit(scene, (entity, at), (side, exit), there);
                }
            }
        }
        diagram
    }

    /// Adds those of [`far_exits`] that are on this floor and may cross `area`, up to a limit.
    pub fn add_far(
        &mut self,
        scene: &Scene,
        exits: &[(EntityId, Bearing)],
        area: &WorldRect,
        most: usize,
    ) {
        let (entities, projection) = (&scene.map.entities, scene.grid.projection);
        let middle = projection.world_to_array(area.centre());
        let shown = exits
            .iter()
            .filter(|_| !scene.map.layer(LayerId::Entities(Sort::Rooms)).hidden)
            .filter_map(|&(id, side)| {
                let entity =
                    entities.get(id).filter(|entity| entity.position.floor == scene.floor)?;
                let (exit, at) = (
                    entity.room()?.exit(side)?,
                    scene.grid.nearest_copy(entity.position.cell.into(), middle),
                );
                let there = entities.get(exit.to)?;
                let [a, b] = [at, scene.grid.nearest_copy(there.position.cell.into(), at)]
                    .map(|end| projection.array_to_world(end));
                let may_cross = a.x.max(b.x) > area.min.x
                    && a.x.min(b.x) < area.max.x
                    && a.y.max(b.y) > area.min.y
                    && a.y.min(b.y) < area.max.y;
                may_cross.then_some((entity, at, side, exit, there))
            });
        for (entity, at, side, exit, there) in shown.take(most) {
            self.add_exit(scene, (entity, at), (side, exit), Some(there));
        }
    }

    fn note_outward(&mut self, scene: &Scene, end: WorldPos, exit: Exit) {
        if scene.map.entities.get(exit.to).is_none() {
            self.outward.push((end, exit.to));
        }
    }

    /// Puts a red cross on each exit that leads to no room of any map.
    pub fn cross_out_broken_exits(&mut self, exists: impl Fn(EntityId) -> bool) {
        let slant = std::f64::consts::FRAC_1_SQRT_2;
        for &(end, _) in self.outward.iter().filter(|(_, room)| !exists(*room)) {
            self.signs.extend([slant, -slant].map(|y| (bar(end, [slant, y], [6.0, 1.7]), BROKEN)));
        }
    }

    fn add_box(&mut self, name: &'a str, room: &Room, WorldPos { x, y }: WorldPos) {
        let dusk = [0.0, 0.3, 0.8][room.lighting as usize];
        self.boxes.push(RoomBox {
            area: WorldRect::new(
                x - HALF_BOX[0]..x + HALF_BOX[0],
                y - HALF_BOX[1]..y + HALF_BOX[1],
            ),
            name,
            fill: if room.outside { OUTSIDE } else { INSIDE }.mixed(NIGHT, dusk),
            ink: if room.lighting == Lighting::Dark { Rgb::WHITE } else { INK },
            edge: if room.interior.is_some() { (HAS_INTERIOR, 2.2) } else { (LINE, 0.8) },
        });
    }

    /// Each half of a two-way connection is drawn by its own room, as far as the middle. `there` is the
    /// room that it leads to, if that is on this map.
    fn add_exit(
        &mut self,
        scene: &Scene,
        (entity, at): (&Entity, Unwrapped),
        (side, exit): (Bearing, Exit),
        there: Option<&Entity>,
    ) {
        let projection = scene.grid.projection;
        let centre = projection.array_to_world(at);
        let colour = |plain| {
            exit.door.map_or(plain, |door| if door == Door::Unlocked { DOOR } else { LOCKED_DOOR })
        };
        let Some(direction) = side.direction() else {
            let down = if side == Bearing::Up { -1.0 } else { 1.0 };
            let tip = WorldPos {
                x: centre.x + HALF_BOX[0] - 7.0,
                y: centre.y + down * (HALF_BOX[1] + 6.5),
            };
            self.note_outward(scene, tip, exit);
            return self.signs.push((arrowhead(tip, [0.0, down], 6.0), colour(HAS_INTERIOR)));
        };
        // Where an exit meets its box, and where its stub ends.
        let port = |centre: WorldPos, direction: Direction| {
            let step = projection.lattice_to_world(projection.step(direction).point(0.0, 0.0));
            let out = heading(WorldPos::default(), step);
            let rim =
                moved(centre, out, (HALF_BOX[0] / out[0].abs()).min(HALF_BOX[1] / out[1].abs()));
            [rim, moved(rim, out, STUB)]
        };
        let [rim, stub] = port(centre, direction);
        let Some(there) =
            there.filter(|there| there.position.floor == scene.floor && there.id != entity.id)
        else {
            // It leaves this floor or this map, or comes straight back.
            let (out, ink) = (heading(rim, stub), colour(HAS_INTERIOR));
            self.note_outward(scene, moved(stub, out, 1.0), exit);
            self.lines.push(([rim, stub], ink));
            return self.signs.push((bar(moved(stub, out, 1.0), out, [2.2, 2.2]), ink));
        };
        let back = there
            .room()
            .and_then(|room| room.way_back(entity.id, side))
            .and_then(Bearing::direction);
        let far =
            projection.array_to_world(scene.grid.nearest_copy(there.position.cell.into(), at));
        let [far_rim, far_stub] = port(far, back.unwrap_or(direction.opposite()));
        let middle = WorldPos { x: stub.x.midpoint(far_stub.x), y: stub.y.midpoint(far_stub.y) };
        let is_straight =
            heading(rim, stub).iter().zip(heading(rim, middle)).all(|(a, b)| (a - b).abs() < 1e-6);
        if back.is_some() && is_straight {
            self.lines.push(([rim, middle], LINE));
        } else if back.is_some() {
            self.lines.extend([([rim, stub], LINE), ([stub, middle], LINE)]);
        } else {
            self.lines.extend([
                ([rim, stub], LINE),
                ([stub, far_stub], LINE),
                ([far_stub, far_rim], LINE),
            ]);
            self.signs.push((arrowhead(far_rim, heading(far_stub, far_rim), 6.0), LINE));
        }
        if exit.door.is_some() {
            let at = if back.is_some() { middle } else { stub };
            self.signs.push((bar(at, heading(rim, middle), [1.8, 5.0]), colour(LINE)));
        }
    }
}
