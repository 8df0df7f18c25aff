//! Keeping the map where it is on screen while panels open and close round it.

use eframe::egui::{Rect, Vec2};

use crate::grid::{Grid, ViewTurn};

/// Panels take so many frames to find their sizes.
const SETTLING_FRAMES: u8 = 3;

/// When any of this changes, the map may move.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub window: Vec2,
    pub grid: Grid,
    pub turn: ViewTurn,
}

#[derive(Default)]
pub struct Anchor {
    setting: Option<Setting>,
    frames_to_settle: u8,
    /// The room that the map is fitted to, and the room of the last frame.
    rooms: Option<[Rect; 2]>,
}

impl Anchor {
    /// The map is to be fitted to the room that there is now.
    pub fn release(&mut self) {
        self.frames_to_settle = SETTLING_FRAMES;
    }

    /// Returns the room to fit the map to, and the room of the last frame.
    pub fn follow(&mut self, setting: Setting, room: Rect) -> [Rect; 2] {
        if self.setting.replace(setting) != Some(setting) {
            self.release();
        }
        let rooms = self.rooms.filter(|_| self.frames_to_settle == 0).unwrap_or([room; 2]);
        self.frames_to_settle = self.frames_to_settle.saturating_sub(1);
        self.rooms = Some([rooms[0], room]);
        rooms
    }
}
