//! XML to and from [`Element`]s.

use std::fmt::Write as _;
use std::io::{self, BufRead, Write};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use smol_str::SmolStr;

use super::element::{Element, common_name};
#[cfg(feature = "editing")]
use super::streamed::Streams;
use super::{MAX_DEPTH, Notes};
use crate::format::Cause;

/// An object layer in more groups than this is read without the [`Shortcut`].
pub const MAX_DEPTH_OF_A_RUN: usize = 8;

type Fault = Box<dyn std::error::Error>;

/// It is shown the text after the first object of each object layer. It may read some of that by itself, and
/// then returns how many bytes, with an element that stands for them.
pub type Shortcut<'a> = &'a mut dyn FnMut(&str) -> Option<(usize, Element)>;

pub fn parse(text: &str) -> Result<Element, Cause> {
    parse_with(text, &mut |_| None)
}

/// Each of a row of elements, or `None` at the first fault.
pub fn siblings(text: &str, depth: usize) -> impl Iterator<Item = Option<Element>> {
    let (text, mut reader) = (text.trim_end(), Reader::from_str(text));
    std::iter::from_fn(move || {
        let has_more = (reader.buffer_position() as usize) < text.len();
        has_more.then(|| read_root(&mut reader, text, depth, &mut |_| None).ok().flatten())
    })
}

pub fn parse_with(text: &str, shortcut: Shortcut) -> Result<Element, Cause> {
    let mut reader = Reader::from_str(text);
    let outcome = read_root(&mut reader, text, 0, shortcut);
    let at = (reader.buffer_position() as usize).min(text.len());
    let line = || text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
    match outcome {
        Ok(Some(root)) => Ok(root),
        Err(fault) if at < text.len() || text.trim_end().ends_with('>') => {
            Err(Cause::invalid(format!("line {}", line()), fault))
        }
        _ => Err(Cause::CutOff(format!("at line {}", line()))),
    }
}

/// `None` if the text ends first. So many elements are round it as `depth` says.
fn read_root(
    reader: &mut Reader<&[u8]>,
    whole: &str,
    depth: usize,
    shortcut: Shortcut,
) -> Result<Option<Element>, Fault> {
    let (mut open, mut gathered) = (Vec::<Element>::with_capacity(4), Vec::with_capacity(8));
    loop {
        let (mut text, mut closed) = (None, None);
        match reader.read_event()? {
            Event::Start(_) if depth + open.len() >= MAX_DEPTH => {
                return Err(format!("elements are nested more than {MAX_DEPTH} deep").into());
            }
            Event::Start(start) => open.push(element_of(&start, &mut gathered)?),
            Event::Empty(start) => closed = Some(element_of(&start, &mut gathered)?),
            Event::End(_) => closed = open.pop(),
            Event::Text(words) => text = Some(words.xml10_content()?),
            Event::CData(words) => text = Some(words.xml10_content()?),
            Event::GeneralRef(name) => {
                let (letter, name) = (name.resolve_char_ref()?, name.decode()?);
                let resolved = letter
                    .map(|letter| letter.to_string().into())
                    .or(resolve_predefined_entity(&name).map(Into::into));
                text = Some(resolved.ok_or_else(|| format!("&{name}; is not known"))?);
            }
            Event::Eof => return Ok(None),
            _ => {}
        }
        if let [outer @ .., layer] = &mut open[..]
            && layer.tag == "objectgroup"
            && closed.as_ref().is_some_and(|own| own.tag == "object")
            && layer.child("object").is_none()
            && (1..=MAX_DEPTH_OF_A_RUN).contains(&outer.len())
            && outer.iter().all(|own| matches!(own.tag.as_str(), "map" | "group"))
            && let Some((length, stand_in)) =
                whole.get(reader.buffer_position() as usize..).and_then(&mut *shortcut)
        {
            reader.stream().consume(length);
            layer.children.extend(closed.take().map(finished).into_iter().chain([stand_in]));
        }
        match (open.last_mut(), text, closed.map(finished)) {
            (None, _, Some(root)) => return Ok(Some(root)),
            (None, Some(text), _) if depth > 0 && !text.trim().is_empty() => return Ok(None),
            (Some(parent), _, Some(child)) => adopt(parent, child),
            (Some(parent), Some(text), _) if keeps_blanks(parent) || !text.trim().is_empty() => {
                parent.text.push_str(&text)
            }
            _ => {}
        }
    }
}

fn keeps_blanks(element: &Element) -> bool {
    element.children.is_empty() && matches!(element.tag.as_str(), "property" | "item" | "text")
}

fn finished(mut element: Element) -> Element {
    if !element.children.is_empty() && element.text.trim().is_empty() {
        element.text = String::new();
    }
    element.children.shrink_to_fit();
    element
}

/// An element for each cell would take a hundred times the memory, so those become CSV at once.
fn adopt(parent: &mut Element, child: Element) {
    if child.tag == "tile" && matches!(parent.tag.as_str(), "data" | "chunk") {
        parent.text.extend([child.get("gid").unwrap_or("0"), ","]);
    } else {
        // Most have one child, or none.
        parent.children.reserve_exact(usize::from(parent.children.is_empty()));
        parent.children.push(child);
    }
}

/// `gathered` is left empty. It spares each element a list that grows.
fn element_of(
    start: &BytesStart,
    gathered: &mut Vec<(SmolStr, SmolStr)>,
) -> Result<Element, Fault> {
    let name = |bytes| {
        common_name(bytes)
            .or_else(|| {
                str::from_utf8(bytes).ok().filter(|name| Element::is_name(name)).map(SmolStr::from)
            })
            .ok_or_else(|| format!("{:?} is not a name", String::from_utf8_lossy(bytes)))
    };
    let mut element = Element { tag: name(start.name().into_inner())?, ..Element::default() };
    // The reader's own check for a repeated name makes a list for every element.
    let is_short = start.len() < 256;
    for attribute in start.attributes().with_checks(!is_short) {
        let attribute = attribute?;
        let key = name(attribute.key.into_inner())?;
        if is_short && gathered.iter().any(|(own, _)| own.as_str() == key.as_str()) {
            return Err(format!("the attribute {key} is duplicated").into());
        }
        gathered.push((key, attribute.normalized_value(XmlVersion::Implicit1_0)?.into()));
    }
    element.attributes = Vec::with_capacity(gathered.len());
    element.attributes.append(gathered);
    Ok(element)
}

/// XML has no way at all to write the others.
pub fn can_hold(letter: char) -> bool {
    matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// How elements are laid out as text.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    /// Ends each line, and indents the next as far as the outermost element.
    pub new_line: &'a str,
    /// Indents a child.
    pub step: &'a str,
    /// The file's encoding may lack other letters.
    pub is_ascii: bool,
}

impl Style<'_> {
    pub const TILED: Style<'static> = Style { new_line: "\n", step: " ", is_ascii: false };
    pub const COMPACT: Style<'static> = Style { new_line: "", step: "", is_ascii: false };

    pub fn text_of(self, element: &Element) -> String {
        let mut text = String::new();
        self.push_element(element, 0, &mut text, &mut Notes::new());
        text
    }

    pub fn escaped(self, text: &str) -> String {
        let mut escaped = String::new();
        self.push_text(text, &mut escaped, &mut Notes::new());
        escaped
    }

    fn push_line(self, depth: usize, out: &mut String) {
        *out += self.new_line;
        out.extend(std::iter::repeat_n(self.step, depth));
    }

    fn push_start(self, element: &Element, out: &mut String, notes: &mut Notes) {
        out.extend(["<", &element.tag]);
        for (name, value) in &element.attributes {
            out.extend([" ", name, "=\""]);
            self.push_text(value, out, notes);
            out.push('"');
        }
    }

    fn push_element(self, element: &Element, depth: usize, out: &mut String, notes: &mut Notes) {
        if element.tag.is_empty() {
            return *out += &element.text;
        }
        self.push_start(element, out, notes);
        if element.text.is_empty() && element.children.is_empty() {
            return *out += "/>";
        }
        out.push('>');
        self.push_text(&element.text, out, notes);
        for child in &element.children {
            self.push_line(depth + 1, out);
            self.push_element(child, depth + 1, out, notes);
        }
        if !element.children.is_empty() {
            self.push_line(depth, out);
        }
        out.extend(["</", &element.tag, ">"]);
    }

    /// Line breaks and tabs are escaped too, or a reader would take them for spaces.
    fn push_text(self, text: &str, out: &mut String, notes: &mut Notes) {
        let is_plain =
            |byte| matches!(byte, b' '..=b'~') & !matches!(byte, b'&' | b'<' | b'>' | b'"');
        // With no early exit, many bytes are tested at once.
        if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            return *out += text;
        }
        for letter in text.chars() {
            let letter = if can_hold(letter) {
                letter
            } else {
                notes.insert(format!(
                    "XML cannot hold the character {}, so it was replaced. A .tmj can.",
                    letter.escape_unicode()
                ));
                char::REPLACEMENT_CHARACTER
            };
            match letter {
                '&' | '<' | '>' | '"' => *out += &quick_xml::escape::escape(letter.to_string()),
                _ if letter < ' ' || self.is_ascii && !letter.is_ascii() => {
                    _ = write!(out, "&#{};", u32::from(letter));
                }
                _ => out.push(letter),
            }
        }
    }
}

/// The whole text is never held.
#[cfg(feature = "editing")]
pub fn write(
    root: &Element,
    streams: &Streams,
    out: &mut impl Write,
    notes: &mut Notes,
) -> io::Result<()> {
    out.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")?;
    write_holder(root, 0, streams, out, notes)?;
    writeln!(out)
}

/// One child at a time.
#[cfg(feature = "editing")]
fn write_holder(
    holder: &Element,
    depth: usize,
    streams: &Streams,
    out: &mut impl Write,
    notes: &mut Notes,
) -> io::Result<()> {
    let (style, mut text, mut line) = (Style::TILED, String::new(), String::new());
    style.push_line(depth + 1, &mut line);
    style.push_start(holder, &mut text, notes);
    write!(out, "{text}>")?;
    for child in &holder.children {
        out.write_all(line.as_bytes())?;
        if let Some(index) = Streams::index_of(child) {
            let word = |mut object: Element, text: &mut String, notes: &mut Notes| {
                super::from_json::unknown_keys_to_xml(&mut object, notes);
                style.push_element(&object, depth + 1, text, notes);
            };
            streams.write(index, &line, word, out, notes)?;
        } else if matches!(child.tag.as_str(), "group" | "objectgroup")
            && !child.children.is_empty()
        {
            write_holder(child, depth + 1, streams, out, notes)?;
        } else {
            text.clear();
            style.push_element(child, depth + 1, &mut text, notes);
            out.write_all(text.as_bytes())?;
        }
    }
    text.clear();
    style.push_line(depth, &mut text);
    write!(out, "{text}</{}>", holder.tag)
}
