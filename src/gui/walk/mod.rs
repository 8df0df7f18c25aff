//! Walk mode: trying the world out with a [`Walker`], which changes nothing.

pub mod panel;

use std::collections::VecDeque;
use std::sync::Arc;

use eframe::egui::{Context, Key};

use super::command::Orders;
use super::{App, Editor};
use crate::edit::Focus;
use crate::grid::Direction;
use crate::grid::{Cell, CellSet};
use crate::storage::ReadError;
use crate::walk::{Event, Territory, Walker};
use crate::world::{Bearing, ExitMask, Sort, Spot, World};

/// Between the steps of a walk to a cell that was clicked.
const PACE_SECONDS: f64 = 0.07;
const LOG_LINES: usize = 40;
const MAX_SIDE_SHOWN_WHOLE: u32 = 20;

#[derive(Clone)]
pub struct Walk {
    pub walker: Walker,
    /// What is shown: the world without the items that have been picked up.
    pub(super) world: World,
    pub(super) has_fog: bool,
    /// The cells that have never been seen, and those that are only remembered.
    pub(super) fog: [CellSet; 2],
    exits: ExitMask,
    /// The newest first, each with whether it is a refusal.
    log: VecDeque<(String, bool)>,
    route: VecDeque<Bearing>,
    next_step_at: f64,
}

/// Arrows, the keys round S, or the number pad.
pub(super) fn bearing_for(key: Key) -> Option<Bearing> {
    Some(match key {
        Key::ArrowUp | Key::W | Key::Num8 => Bearing::N,
        Key::E | Key::Num9 => Bearing::NE,
        Key::ArrowRight | Key::D | Key::Num6 => Bearing::E,
        Key::C | Key::Num3 => Bearing::SE,
        Key::ArrowDown | Key::S | Key::X | Key::Num2 => Bearing::S,
        Key::Z | Key::Num1 => Bearing::SW,
        Key::ArrowLeft | Key::A | Key::Num4 => Bearing::W,
        Key::Q | Key::Num7 => Bearing::NW,
        Key::PageUp => Bearing::Up,
        Key::PageDown => Bearing::Down,
        Key::Enter | Key::Num5 => Bearing::Link,
        _ => return None,
    })
}

impl Walk {
    fn begin(world: World, start: Spot) -> Result<Option<Self>, ReadError> {
        let Some(walker) = Walker::new(Arc::new(world.clone()), start)? else { return Ok(None) };
        let (fog, exits, log, route) = Default::default();
        Self { walker, world, has_fog: true, fog, exits, log, route, next_step_at: 0.0 }
            .look_around()
            .map(Some)
    }

    /// Where a hexagon has a corner, a key leads to one of the two cells beside that, and stays in its column or row.
    fn zigzag(&self, bearing: Bearing) -> Bearing {
        let (spot, map) = (self.walker.spot(), self.world.map(self.walker.spot().map));
        let lacking = bearing
            .direction()
            .filter(|way| !map.projection.directions().contains(way) && !map.is_of_rooms());
        let Some(way) = lacking else { return bearing };
        let (here, beside) = (
            spot.position.cell.into(),
            [1, 7].map(|turn| Direction::ALL[(way as usize + turn) % 8]),
        );
        let stays = |&way: &Direction| {
            let there = map.projection.neighbour(here, way);
            there.x == here.x || there.y == here.y
        };
        beside.into_iter().find(stays).map_or(bearing, Into::into)
    }

    fn note(&mut self, text: String, is_refusal: bool) {
        self.log.push_front((text, is_refusal));
        self.log.truncate(LOG_LINES);
    }

    fn step(mut self, bearing: Bearing) -> Result<Self, ReadError> {
        let (left, before) =
            (self.walker.spot().map, self.walker.site().room_entity().map(|room| room.id));
        for event in self.walker.step(bearing)? {
            let catalog = &self.world.catalog;
            let title =
                |room| self.world.find_room(left, room).map_or("", |(_, room)| room.title(catalog));
            let text = match &event {
                Event::Left(room) => format!("Left {}", title(*room)),
                Event::Entered(room) => format!("Entered {}", title(*room)),
                Event::Unlocked(key) => {
                    format!("Unlocked the door with the {}", catalog.things.name_of(*key))
                }
                Event::Stopped(stop) => {
                    self.route.clear();
                    stop.to_string()
                }
            };
            self.note(text, matches!(event, Event::Stopped(_)));
        }
        if self.walker.site().room_entity().is_none()
            && (before.is_some() || left != self.walker.spot().map)
        {
            self.note(format!("Came to {}", self.world.map(self.walker.spot().map).name), false);
        }
        self.look_around()
    }

    /// Picks up what is at hand, and works out what is shown.
    fn look_around(mut self) -> Result<Self, ReadError> {
        let lying = Vec::from_iter(
            self.walker
                .at_hand()
                .filter(|entity| entity.sort() == Sort::Things)
                .map(|entity| entity.id),
        );
        for kind in self.walker.pick_up() {
            self.note(format!("Picked up: {}", self.world.catalog.things.name_of(kind)), false);
        }
        let shown = self.walker.spot().map;
        for id in lying.into_iter().filter(|&id| self.walker.has_taken(shown, id)) {
            self.world.map_mut(shown).entities.remove(id);
        }
        let [visible, seen] = self.walker.sight();
        self.fog = [self.world.map(shown).all_cells().difference(seen), seen.difference(visible)];
        self.exits = self.walker.exits()?;
        Ok(self)
    }

    fn set_out_for(mut self, goal: Spot) -> Result<Self, ReadError> {
        match self.walker.way_to(goal)? {
            Some(route) => self.route = route.into(),
            None => self.note("There is no way there on foot, with the keys in hand".into(), true),
        }
        Ok(self)
    }

    /// Takes the next step of the route, when that is due.
    pub(super) fn keep_going(&mut self, context: &Context, orders: &mut Orders) {
        if let Some(bearing) = self.route.pop_front_if(|_| context.time() >= self.next_step_at) {
            self.next_step_at = context.time() + PACE_SECONDS;
            orders.later(move |app| app.walk_on(move |walk| walk.step(bearing)));
        }
        if self.is_under_way() {
            context.request_repaint_after_secs(PACE_SECONDS as f32 / 2.0);
        }
    }

    pub(super) fn is_under_way(&self) -> bool {
        !self.route.is_empty()
    }
}

impl Editor {
    pub fn walk(&self) -> Option<&Walk> {
        self.walk.as_ref()
    }

    /// The view stays where the walk has come to, which is likely where something is to be changed.
    pub(super) fn stop_walking(&mut self) {
        self.walk = None;
    }

    fn take_up_walk(&mut self, walk: Walk) {
        let spot = walk.walker.spot();
        let has_jumped =
            self.walk.as_ref().is_none_or(|before| before.walker.spot().map != spot.map);
        self.walk = Some(walk);
        self.turn_to(Focus::on(spot));
        if has_jumped
            && !self.map().is_of_rooms()
            && self.map().size().width().max(self.map().size().height()) <= MAX_SIDE_SHOWN_WHOLE
        {
            self.canvas.fit()
        } else if has_jumped {
            self.canvas.go_to(spot.position.cell)
        } else {
            self.canvas.keep_in_view(spot.position.cell)
        }
    }
}

impl App {
    /// From the player start or, if there is none or `from_here`, from the inspected cell.
    pub(super) fn start_walking(&mut self, from_here: bool) {
        let Some(editor) = self.editor_mut() else { return };
        editor.runner.cancel(&mut editor.toolbox);
        let (world, here) = (editor.session.world().clone(), editor.inspected_spot());
        // A level of tiles may have no things, but has a character to start from.
        let chosen =
            editor.toolbox.marks.objects.first().and_then(|&id| editor.map().entities.get(id));
        let here = here.or(chosen.map(|object| editor.session.focus().spot(object.position.cell)));
        let begin = move || {
            world
                .start()
                .filter(|_| !from_here)
                .or(here)
                .map_or(Ok(None), |start| Walk::begin(world, start))
        };
        self.work("Setting out…", begin, |app, begun| match (app.editor_mut(), begun) {
            (None, _) => {}
            (Some(editor), Ok(Some(walk))) => {
                editor.toolbox.marks = Default::default();
                editor.take_up_walk(walk);
            }
            (Some(editor), Ok(None)) => editor.session.messages.warn(
                "Inspect the cell, object or room to start from, or place a Player start from the Things"
                    .into(),
            ),
            (Some(editor), Err(error)) => editor.session.messages.warn(error.to_string()),
        });
    }

    /// Off the window's thread, as cells may have to be read.
    fn walk_on(&mut self, act: impl FnOnce(Walk) -> Result<Walk, ReadError> + Send + 'static) {
        let Some(walk) = self.editor().and_then(|editor| editor.walk.clone()) else { return };
        self.work(
            "Walking…",
            move || act(walk),
            |app, walked| {
                let Some(editor) = app.editor_mut().filter(|editor| editor.walk.is_some()) else {
                    return;
                };
                match walked {
                    Ok(walk) => editor.take_up_walk(walk),
                    Err(error) => {
                        editor.walk.iter_mut().for_each(|walk| walk.route.clear());
                        editor.session.messages.warn(error.to_string());
                    }
                }
            },
        );
    }

    pub(super) fn step(&mut self, bearing: Bearing) {
        self.walk_on(move |walk| {
            let bearing = walk.zigzag(bearing);
            Walk { route: VecDeque::new(), ..walk }.step(bearing)
        });
    }

    pub(super) fn walk_to(&mut self, cell: Cell) {
        self.walk_on(move |walk| {
            let goal = Focus::on(walk.walker.spot()).spot(cell);
            walk.set_out_for(goal)
        });
    }
}
