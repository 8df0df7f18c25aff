//! The text of a zone file, and the rooms that it lists.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::DIRECTIONS;
use crate::format::Cause;

/// What a key or an exit's room is when there is none.
pub const NOWHERE: i64 = -1;

#[derive(Default)]
pub struct ZoneExit {
    /// An index into [`DIRECTIONS`].
    pub direction: usize,
    pub description: String,
    pub keywords: String,
    /// 0 for none, 1 for a door, and more for those that cannot be picked or seen.
    pub door: i64,
    pub key: i64,
    pub to: i64,
}

#[derive(Default)]
pub struct ZoneRoom {
    pub number: i64,
    pub name: String,
    pub description: String,
    pub zone: i64,
    /// One word, or tbaMUD's four.
    pub flags: String,
    pub sector: i64,
    pub exits: Vec<ZoneExit>,
    /// The keywords and the text of each.
    pub extras: Vec<[String; 2]>,
    pub triggers: Vec<i64>,
}

pub fn are_flags(words: &[&str]) -> bool {
    let is_a_word = |word: &&str| {
        word.parse::<i64>().is_ok() || word.chars().all(|letter| letter.is_ascii_alphabetic())
    };
    matches!(words.len(), 1 | 4) && words.iter().all(is_a_word)
}

struct Reader<'a> {
    lines: std::str::Lines<'a>,
    /// Of the line that was read last, from 1.
    number: usize,
}

impl<'a> Reader<'a> {
    fn fault(&self, what: impl std::fmt::Display) -> Cause {
        Cause::invalid(format!("line {}", self.number), what)
    }

    /// The next that is neither blank nor a comment.
    fn line(&mut self, wanted: &str) -> Result<&'a str, Cause> {
        while let Some(line) = self.lines.next().map(str::trim) {
            self.number += 1;
            if !line.is_empty() && !line.starts_with('*') {
                return Ok(line);
            }
        }
        Err(self.fault(format!("the file ends where {wanted} should be")))
    }

    /// Up to the `~` that ends a line, without the line break before that.
    fn text(&mut self, what: &str) -> Result<String, Cause> {
        let (mut text, first) = (String::new(), self.number + 1);
        for line in self.lines.by_ref() {
            self.number += 1;
            let Some(last) = line.trim_end().strip_suffix('~') else {
                text.extend([line, "\n"]);
                continue;
            };
            text += last;
            // Of blank lines at the end all are kept, as writing adds a line break only where there is none.
            if text.strip_suffix('\n').is_some_and(|rest| !rest.is_empty() && !rest.ends_with('\n'))
            {
                text.pop();
            }
            return Ok(text);
        }
        Err(Cause::invalid(format!("line {first}"), format!("{what} has no ~ at its end")))
    }

    /// A name or some keywords, which have one line.
    fn short_text(&mut self, what: &str) -> Result<String, Cause> {
        let (first, text) = (self.number + 1, self.text(what)?);
        if text.contains('\n') {
            return Err(Cause::invalid(
                format!("line {first}"),
                format!("{what} has no ~ at its end"),
            ));
        }
        Ok(text)
    }

    fn whole(&self, word: &str, what: &str) -> Result<i64, Cause> {
        word.trim().parse().map_err(|_| {
            self.fault(format!("{what} must be a whole number, not {:?}", word.trim()))
        })
    }

    fn exit(&mut self, direction: &str) -> Result<ZoneExit, Cause> {
        let known = direction.trim().parse().ok().filter(|&number| number < DIRECTIONS.len());
        let direction = known.ok_or_else(|| {
            self.fault(format!("there is no direction D{direction}; they are D0 to D9"))
        })?;
        let (description, keywords) =
            (self.text("the exit's description")?, self.short_text("the exit's keywords")?);
        let [door, key, to] =
            Vec::from_iter(self.line("the exit's numbers")?.split_whitespace())[..]
        else {
            return Err(self.fault(
                "an exit needs three numbers: its door, its key and the room that it leads to",
            ));
        };
        Ok(ZoneExit {
            direction,
            description,
            keywords,
            door: self.whole(door, "the door")?,
            key: self.whole(key, "the key")?,
            to: self.whole(to, "the room")?,
        })
    }

    fn room(&mut self, number: i64) -> Result<ZoneRoom, Cause> {
        let (name, description) =
            (self.short_text("the room's name")?, self.text("the room's description")?);
        let words = Vec::from_iter(self.line("the room's flags")?.split_whitespace());
        let mut room = match &words[..] {
            [zone, flags @ .., sector] if are_flags(flags) => {
                let (zone, sector) =
                    (self.whole(zone, "the zone")?, self.whole(sector, "the sector")?);
                ZoneRoom {
                    number,
                    name,
                    description,
                    zone,
                    flags: flags.join(" "),
                    sector,
                    ..ZoneRoom::default()
                }
            }
            _ => return Err(self.fault("a room's zone, flags and sector should be here")),
        };
        loop {
            let line = self.line("the S that ends a room")?;
            if let Some(direction) = line.strip_prefix(['D', 'd']) {
                if room.exits.iter().any(|exit| direction.trim().parse() == Ok(exit.direction)) {
                    return Err(self.fault(format!("room {number} has two exits D{direction}")));
                }
                room.exits.push(self.exit(direction)?);
            } else if line.eq_ignore_ascii_case("E") {
                room.extras.push([
                    self.short_text("the extra description's keywords")?,
                    self.text("the extra description")?,
                ]);
            } else if line.eq_ignore_ascii_case("S") {
                return Ok(room);
            } else {
                return Err(self.fault(format!("room {number} needs a D, an E or an S here")));
            }
        }
    }
}

pub fn parse(text: &str) -> Result<Vec<ZoneRoom>, Cause> {
    let (mut reader, mut rooms, mut lines) =
        (Reader { lines: text.lines(), number: 0 }, Vec::<ZoneRoom>::new(), FxHashMap::default());
    loop {
        let line = reader.line("a room, or the $ that ends the file,")?;
        if let Some(number) = line.strip_prefix('#') {
            let number = reader.whole(number, "a room's number")?;
            if let Some(first) = lines.insert(number, reader.number) {
                return Err(reader.fault(format!("room {number} is at line {first} already")));
            }
            rooms.push(reader.room(number)?);
        } else if let Some((trigger, room)) = line.strip_prefix(['T', 't']).zip(rooms.last_mut()) {
            room.triggers.push(reader.whole(trigger, "a trigger")?);
        } else if line.starts_with('$') {
            return Ok(rooms);
        } else {
            return Err(reader.fault("a # and a room's number should be here"));
        }
    }
}

/// Returns whether a `~` had to be replaced.
pub fn write(rooms: &[ZoneRoom], out: &mut String) -> bool {
    let mut has_replaced = false;
    let mut push = |out: &mut String, text: &str, is_short: bool| {
        has_replaced |= text.contains('~');
        let text = text.replace('~', "-").replace("\r\n", "\n").replace(['\r', '\0'], " ");
        if is_short {
            *out += &text.replace('\n', " ");
        } else if !text.is_empty() {
            out.extend([text.as_str(), if text.ends_with('\n') { "" } else { "\n" }]);
        }
        *out += "~\n";
    };
    for room in rooms {
        _ = writeln!(out, "#{}", room.number);
        push(out, &room.name, true);
        push(out, &room.description, false);
        _ = writeln!(out, "{} {} {}", room.zone, room.flags, room.sector);
        for exit in &room.exits {
            _ = writeln!(out, "D{}", exit.direction);
            push(out, &exit.description, false);
            push(out, &exit.keywords, true);
            _ = writeln!(out, "{} {} {}", exit.door, exit.key, exit.to);
        }
        for [keywords, text] in &room.extras {
            *out += "E\n";
            push(out, keywords, true);
            push(out, text, false);
        }
        *out += "S\n";
        for trigger in &room.triggers {
            _ = writeln!(out, "T {trigger}");
        }
    }
    *out += "$~\n";
    has_replaced
}
