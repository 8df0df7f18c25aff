//! XML to and from [`Element`]s.

use std::io::{self, Write};

use compact_str::CompactString;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{MAX_DEPTH, Notes};
use crate::format::Cause;
use crate::world::Element;

type Fault = Box<dyn std::error::Error>;

pub fn parse(text: &str) -> Result<Element, Cause> {
    let mut reader = Reader::from_str(text);
    let outcome = read_root(&mut reader);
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

/// `None` if the text ends first.
fn read_root(reader: &mut Reader<&[u8]>) -> Result<Option<Element>, Fault> {
    let (mut open, mut gathered) = (Vec::<Element>::new(), Vec::new());
    loop {
        let (mut text, mut closed) = (None, None);
        match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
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
        match (open.last_mut(), text, closed.map(finished)) {
            (None, _, Some(root)) => return Ok(Some(root)),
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
    gathered: &mut Vec<(CompactString, CompactString)>,
) -> Result<Element, Fault> {
    let name = |bytes| {
        str::from_utf8(bytes)
            .ok()
            .filter(|name| Element::is_name(name))
            .ok_or_else(|| format!("{:?} is not a name", String::from_utf8_lossy(bytes)))
    };
    let mut element = Element::new(name(start.name().into_inner())?);
    for attribute in start.attributes() {
        let attribute = attribute?;
        gathered.push((
            name(attribute.key.into_inner())?.into(),
            attribute.normalized_value(XmlVersion::Implicit1_0)?.into(),
        ));
    }
    element.attributes = Vec::with_capacity(gathered.len());
    element.attributes.append(gathered);
    Ok(element)
}

/// XML has no way at all to write the others.
pub fn can_hold(letter: char) -> bool {
    matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

pub fn write(root: &Element, out: &mut impl Write, notes: &mut Notes) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write_element(root, 0, out, notes)
}

/// Stands for these elements, already in words, which take a fraction of the memory.
pub fn written(
    elements: impl Iterator<Item = Element>,
    depth: usize,
    notes: &mut Notes,
) -> io::Result<Element> {
    let mut bytes = Vec::new();
    elements
        .into_iter()
        .try_for_each(|element| write_element(&element, depth, &mut bytes, notes))?;
    Ok(Element { text: String::from_utf8(bytes).map_err(io::Error::other)?, ..Element::default() })
}

fn write_element(
    element: &Element,
    depth: usize,
    out: &mut impl Write,
    notes: &mut Notes,
) -> io::Result<()> {
    if element.tag.is_empty() {
        return out.write_all(element.text.as_bytes());
    }
    let (indent, tag) =
        (&[b' '; 2 * MAX_DEPTH][..depth.min(2 * MAX_DEPTH)], element.tag.as_bytes());
    write_parts(out, [indent, b"<", tag])?;
    for (name, value) in &element.attributes {
        write_parts(out, [b" ", name.as_bytes(), b"=\""])?;
        write_text(value, out, notes)?;
        out.write_all(b"\"")?;
    }
    if element.text.is_empty() && element.children.is_empty() {
        return out.write_all(b"/>\n");
    }
    out.write_all(b">")?;
    write_text(&element.text, out, notes)?;
    if !element.children.is_empty() {
        out.write_all(b"\n")?;
        element
            .children
            .iter()
            .try_for_each(|child| write_element(child, depth + 1, out, notes))?;
        out.write_all(indent)?;
    }
    write_parts(out, [b"</", tag, b">\n"])
}

fn write_parts(out: &mut impl Write, parts: [&[u8]; 3]) -> io::Result<()> {
    parts.into_iter().try_for_each(|part| out.write_all(part))
}

/// Line breaks and tabs are escaped too, or a reader would take them for spaces.
fn write_text(mut text: &str, out: &mut impl Write, notes: &mut Notes) -> io::Result<()> {
    if text
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'&' | b'<' | b'>' | b'"'))
    {
        return out.write_all(text.as_bytes());
    }
    while let Some((at, letter)) = text
        .char_indices()
        .find(|&(_, letter)| matches!(letter, ..' ' | '&' | '<' | '>' | '"') || !can_hold(letter))
    {
        out.write_all(&text.as_bytes()[..at])?;
        match letter {
            '\t' | '\n' | '\r' => write!(out, "&#{};", u32::from(letter))?,
            _ if can_hold(letter) => {
                write!(out, "{}", quick_xml::escape::escape(letter.to_string()))?
            }
            _ => {
                notes.insert(format!(
                    "XML cannot hold the character {}, so it was replaced. A .tmj can.",
                    letter.escape_unicode()
                ));
                write!(out, "{}", char::REPLACEMENT_CHARACTER)?;
            }
        }
        text = &text[at + letter.len_utf8()..];
    }
    out.write_all(text.as_bytes())
}
