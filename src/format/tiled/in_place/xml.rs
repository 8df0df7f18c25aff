//! Changing the text of a `.tmx`.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use super::SavedText;
use super::cells::{self, CellEncoding, WantedTiles};
use super::lists::{Edit, Item, Key, TextList, arrange, indent_at, reindented, span_of};
use crate::format::Cause;
use crate::format::error::At;
use crate::format::tiled::element::Element;
use crate::format::tiled::layers::is_layer;
use crate::format::tiled::xml::Style;
use crate::grid::UnwrappedRect;

const ID_ATTRIBUTES: [&str; 3] = ["id", "nextlayerid", "nextobjectid"];

/// An element, and where its parts are in the text.
struct XmlNode<'a> {
    tag: &'a str,
    span: Range<usize>,
    /// Between its two tags. `None` if it has only one.
    inner: Option<Range<usize>>,
    attributes: Vec<Attribute<'a>>,
    /// But for the tiles of a layer.
    children: Vec<XmlNode<'a>>,
}

struct Attribute<'a> {
    name: &'a str,
    /// As it is spelt.
    value: &'a str,
    span: Range<usize>,
}

impl<'a> XmlNode<'a> {
    fn new(text: &'a str, start: &BytesStart, end: usize) -> Result<Self, Cause> {
        let tag = span_of(text, start.name().into_inner());
        let attributes = start.attributes().map(|attribute| {
            let attribute = attribute.at("the file")?;
            let [name, value] =
                [attribute.key.into_inner(), &attribute.value].map(|own| span_of(text, own));
            Ok(Attribute {
                span: name.start..value.end + 1,
                name: &text[name],
                value: &text[value],
            })
        });
        let attributes = attributes.collect::<Result<_, Cause>>()?;
        let span = tag.start - 1..end;
        Ok(Self { tag: &text[tag], span, inner: None, attributes, children: Vec::new() })
    }

    fn parse(text: &'a str) -> Result<Self, Cause> {
        let (mut reader, mut open) = (Reader::from_str(text), Vec::<Self>::new());
        loop {
            let before = reader.buffer_position() as usize;
            let event = reader.read_event().at("the file")?;
            let after = reader.buffer_position() as usize;
            let holds_tiles =
                open.last().is_some_and(|parent| matches!(parent.tag, "data" | "chunk"));
            let closed = match event {
                Event::Empty(start) if holds_tiles && start.name().as_ref() == b"tile" => continue,
                Event::Empty(start) => Self::new(text, &start, after)?,
                Event::Start(start) => {
                    open.push(Self {
                        inner: Some(after..after),
                        ..Self::new(text, &start, after)?
                    });
                    continue;
                }
                Event::End(_) if let Some(node) = open.pop() => {
                    let inner = node.inner.map(|inner| inner.start..before);
                    Self { span: node.span.start..after, inner, ..node }
                }
                Event::Eof => return Err(Cause::CannotPatch),
                _ => continue,
            };
            match open.last_mut() {
                Some(parent) => parent.children.push(closed),
                None => return Ok(closed),
            }
        }
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|own| own.name == name).map(|own| own.value)
    }

    fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// Its left, top, width and height, as far as it says.
    fn frame(&self) -> [Option<i64>; 4] {
        ["x", "y", "width", "height"]
            .map(|name| Some(self.get(name)?.trim().parse::<f64>().ok()? as i64))
    }

    /// Where its name and its attributes end.
    fn attributes_end(&self) -> usize {
        self.attributes.last().map_or(self.span.start + 1 + self.tag.len(), |last| last.span.end)
    }

    /// All that are in it, in the order of the file.
    fn layers(&self) -> Vec<&Self> {
        let own = self.children.iter().filter(|child| is_layer(child.tag));
        own.flat_map(|layer| std::iter::once(layer).chain(layer.layers())).collect()
    }

    /// Puts `inner` between its tags, of which it may have had only one.
    fn filled(&self, inner: String) -> Edit {
        match &self.inner {
            Some(old) => (old.clone(), inner),
            None => (self.attributes_end()..self.span.end, format!(">{inner}</{}>", self.tag)),
        }
    }
}

fn layers_of(parent: &Element) -> Vec<&Element> {
    let own = parent.children.iter().filter(|child| is_layer(&child.tag));
    own.flat_map(|layer| std::iter::once(layer).chain(layers_of(layer))).collect()
}

/// `get` gives an attribute.
fn key<'a>(tag: &'a str, get: impl Fn(&str) -> Option<Cow<'a, str>>) -> Key<'a> {
    let name = match tag {
        "property" => get("name"),
        "tileset" => get("source").or_else(|| get("name")),
        "wangtile" => get("tileid"),
        _ => get("id"),
    };
    Key { class: if is_layer(tag) { "layer" } else { tag }, name: name.unwrap_or_default() }
}

fn keys(element: &Element) -> Vec<Key<'_>> {
    element
        .children
        .iter()
        .map(|child| key(&child.tag, |name| child.get(name).map(Cow::from)))
        .collect()
}

/// How the file is laid out.
#[derive(Clone, Copy)]
struct Indentation<'a> {
    source: SavedText<'a>,
    /// What indents a child.
    step: &'a str,
}

impl<'a> Indentation<'a> {
    fn of(source: SavedText<'a>, root: &XmlNode) -> Self {
        let step = root.children.first().and_then(|child| indent_at(source.text, child.span.start));
        Self { source, step: step.unwrap_or(" ") }
    }

    /// What starts a line as far in as a node. Empty if it does not start its own line.
    fn line_of(self, node: &XmlNode) -> String {
        let indent = indent_at(self.source.text, node.span.start);
        indent.map(|indent| [self.source.line_end(), indent].concat()).unwrap_or_default()
    }

    /// The same for a child of it.
    fn line_in(self, node: &XmlNode) -> String {
        let line = self.line_of(node);
        if line.is_empty() { line } else { line + self.step }
    }

    fn style(self, new_line: &'a str) -> Style<'a> {
        let step = if new_line.is_empty() { "" } else { self.step };
        Style { new_line, step, is_ascii: self.source.is_ascii }
    }

    fn children(self, node: &XmlNode) -> TextList<'a> {
        TextList {
            text: self.source.text,
            inner: node.inner.clone().unwrap_or(node.span.end..node.span.end),
            items: node.children.iter().map(|child| child.span.clone()).collect(),
            separator: "",
            usual_gaps: [self.line_in(node), self.line_of(node)],
        }
    }

    /// Adds children at its end.
    fn appended(self, node: &XmlNode, children: Vec<String>) -> Edit {
        let (range, text) = self.children(node).appended(children);
        if node.inner.is_some() { (range, text) } else { node.filled(text) }
    }
}

struct XmlPatcher<'a> {
    layout: Indentation<'a>,
    /// Tiled 1.9 says `class` where the others say `type`.
    says_class: bool,
    writes_ids: bool,
    /// By id, so that one which has changed its group keeps its text.
    layers: FxHashMap<&'a str, (&'a XmlNode<'a>, &'a Element)>,
}

pub fn restructured(
    source: SavedText,
    [old, new]: [&Element; 2],
    writes_ids: bool,
) -> Result<String, Cause> {
    let root = XmlNode::parse(source.text)?;
    let layers = root.layers().into_iter().zip(layers_of(old));
    let patcher = XmlPatcher {
        layout: Indentation::of(source, &root),
        says_class: root.get("version") == Some("1.9"),
        writes_ids,
        layers: layers.filter_map(|(node, old)| Some((old.get("id")?, (node, old)))).collect(),
    };
    let (text, span) = (source.text, &root.span);
    Ok([&text[..span.start], &patcher.element(&root, old, new), &text[span.end..]].concat())
}

impl<'a> XmlPatcher<'a> {
    fn element(&self, node: &XmlNode, old: &Element, new: &Element) -> Cow<'a, str> {
        let text = self.layout.source.text;
        if old == new && !self.writes_ids {
            return text[node.span.clone()].into();
        }
        let inner = node.inner.clone().map_or("", |inner| &text[inner]);
        let has_words = node.children.is_empty() && !inner.trim().is_empty();
        if old != new && (old.text != new.text || has_words && node.tag == "property") {
            return self.fresh(new, &self.layout.line_of(node)).into();
        }
        let start = format!("<{}{}", node.tag, self.attributes(node, old, new));
        let children = self.children(node, old, new);
        let end = node.attributes_end();
        match &node.inner {
            Some(inner) => {
                [&start, &text[end..inner.start], &children, &text[inner.end..node.span.end]]
                    .concat()
            }
            None if children.is_empty() => start + &text[end..node.span.end],
            None => start + &node.filled(children).1,
        }
        .into()
    }

    fn spelt<'n>(&self, tag: &str, attribute: &'n str) -> &'n str {
        let is_a_class = attribute == "type" && matches!(tag, "object" | "tile");
        if is_a_class && self.says_class { "class" } else { attribute }
    }

    fn attributes(&self, node: &XmlNode, old: &Element, new: &Element) -> String {
        let says_class = matches!(node.tag, "object" | "tile") && node.get("type").is_none();
        let in_file = node.attributes.iter().map(|own| {
            Key::alone(if says_class && own.name == "class" { "type" } else { own.name })
        });
        let [before, after] = [old, new]
            .map(|own| Vec::from_iter(own.attributes.iter().map(|(name, _)| Key::alone(name))));
        let written = |name: &str, index: usize| {
            let value = self.layout.style("").escaped(&new.attributes[index].1);
            Cow::from(format!("{name}=\"{value}\""))
        };
        let is_pinned = |name: &str| self.writes_ids && ID_ATTRIBUTES.contains(&name);
        let list = TextList {
            text: self.layout.source.text,
            inner: node.span.start + 1 + node.tag.len()..node.attributes_end(),
            items: node.attributes.iter().map(|own| own.span.clone()).collect(),
            separator: "",
            usual_gaps: [" ".into(), String::new()],
        };
        let items =
            arrange(&Vec::from_iter(in_file), &before, &after).into_iter().filter_map(|item| {
                let text = match item {
                    Item::Paired { source, old: was, new: now } => {
                        let (own, (name, value)) = (&node.attributes[source], &new.attributes[now]);
                        if old.attributes[was].1 == *value
                            && !(is_pinned(name) && own.value != value)
                        {
                            list.text[own.span.clone()].into()
                        } else {
                            written(own.name, now)
                        }
                    }
                    Item::Unread { source } => {
                        list.text[node.attributes[source].span.clone()].into()
                    }
                    Item::Absent { old: was, new: now } => {
                        let (name, value) = &new.attributes[now];
                        let is_granted = was.is_some_and(|was| old.attributes[was].1 == *value);
                        (!is_granted || is_pinned(name))
                            .then(|| written(self.spelt(node.tag, name), now))?
                    }
                };
                Some((item.source(), text))
            });
        list.rewritten(items)
    }

    fn children(&self, node: &XmlNode, old: &Element, new: &Element) -> String {
        let in_file = node
            .children
            .iter()
            .map(|child| key(child.tag, |name| quick_xml::escape::unescape(child.get(name)?).ok()));
        let list = self.layout.children(node);
        let items = arrange(&Vec::from_iter(in_file), &keys(old), &keys(new));
        list.rewritten(items.into_iter().filter_map(|item| {
            let text = match item {
                Item::Unread { source } => list.text[node.children[source].span.clone()].into(),
                Item::Paired { source, old: was, new: now } => {
                    self.element(&node.children[source], &old.children[was], &new.children[now])
                }
                Item::Absent { old: Some(was), new: now }
                    if old.children[was] == new.children[now] =>
                {
                    return None;
                }
                Item::Absent { new: now, .. } => {
                    self.fresh(&new.children[now], list.usual_gap()).into()
                }
            };
            Some((item.source(), text))
        }))
    }

    /// `line` starts a line as far in as it is to be.
    fn fresh(&self, element: &Element, line: &str) -> String {
        let line = &line[line.rfind(self.layout.source.line_end()).unwrap_or(line.len())..];
        let known =
            element.get("id").filter(|_| is_layer(&element.tag)).and_then(|id| self.layers.get(id));
        if let Some((node, old)) = known.filter(|(node, _)| node.tag == element.tag) {
            let from = indent_at(self.layout.source.text, node.span.start).unwrap_or_default();
            // A line of a text or of tiles is not indented.
            let is_a_tag = |rest: &str| {
                rest.starts_with('<')
                    && !rest.starts_with("</text")
                    && !rest.starts_with("</property>")
            };
            let to = line.trim_start_matches(['\r', '\n']);
            return reindented(&self.element(node, old, element), [from, to], is_a_tag);
        }
        let deeper =
            if line.is_empty() { String::new() } else { [line, self.layout.step].concat() };
        let attributes = element.attributes.iter();
        let children = element.children.iter();
        self.layout.style(line).text_of(&Element {
            tag: element.tag.clone(),
            attributes: attributes
                .map(|(name, value)| (self.spelt(&element.tag, name).into(), value.clone()))
                .collect(),
            children: children
                .map(|child| Element { text: self.fresh(child, &deeper), ..Element::default() })
                .collect(),
            text: element.text.clone(),
        })
    }
}

fn form_of(data: &XmlNode) -> CellEncoding {
    match data.get("encoding").unwrap_or_default().trim().to_lowercase().as_str() {
        "base64" => CellEncoding::Base64(data.get("compression").unwrap_or_default().into()),
        "csv" => CellEncoding::Csv,
        _ => CellEncoding::Tags,
    }
}

/// `layers` has one item for each layer in the text.
pub fn tile_edits(source: SavedText, layers: &[Option<WantedTiles>]) -> Result<Vec<Edit>, Cause> {
    let root = XmlNode::parse(source.text)?;
    let (layout, nodes) = (Indentation::of(source, &root), root.layers());
    let usual =
        nodes.iter().find_map(|layer| layer.child("data")).map_or(CellEncoding::Csv, form_of);
    let mut edits = Vec::new();
    for (layer, tiles) in nodes.into_iter().zip(layers) {
        let Some(tiles) = tiles else { continue };
        match layer.child("data") {
            Some(data) => layout.add_tile_edits(layer, data, tiles, &mut edits)?,
            None if tiles.is_blank() && !tiles.is_new => {}
            None => {
                edits.push(layout.appended(layer, vec![layout.new_data(layer, &usual, tiles)?]))
            }
        }
    }
    Ok(edits)
}

impl Indentation<'_> {
    fn add_tile_edits(
        self,
        layer: &XmlNode,
        data: &XmlNode,
        tiles: &WantedTiles,
        edits: &mut Vec<Edit>,
    ) -> Result<(), Cause> {
        let inner =
            |node: &XmlNode| node.inner.clone().map_or("", |inner| &self.source.text[inner]);
        let mut form = form_of(data);
        let chunks = Vec::from_iter(data.children.iter().filter(|child| child.tag == "chunk"));
        if form == CellEncoding::Tags && chunks.is_empty() && inner(data).contains(',') {
            form = CellEncoding::Csv;
        }
        let is_empty = chunks.is_empty() && inner(data).trim().is_empty();
        if !tiles.is_infinite && (tiles.is_new || is_empty && !tiles.is_blank()) {
            let frame = tiles.frame(layer.frame());
            edits.push(data.filled(self.whole(&form, &frame, tiles, &self.line_of(data))?));
            return tiles.missing_chunks(&[frame]).map(drop);
        }
        let of_chunk = |chunk: &XmlNode| cells::frame(chunk.frame().map(Option::unwrap_or_default));
        let mut blocks = Vec::from_iter(chunks.iter().map(|&chunk| (chunk, of_chunk(chunk))));
        if chunks.is_empty() && !is_empty {
            blocks.push((data, tiles.frame(layer.frame())));
        }
        for (node, frame) in &blocks {
            edits.extend(tiles.patched(&form, frame, inner(node))?.map(|text| node.filled(text)));
        }
        let added =
            self.chunks(&form, &Vec::from_iter(blocks.into_iter().map(|(_, own)| own)), tiles)?;
        match (added.is_empty(), chunks.is_empty() && !is_empty) {
            (true, _) => {}
            (false, true) => return Err(Cause::CannotPatch),
            (false, false) => edits.push(self.appended(data, added)),
        }
        Ok(())
    }

    /// What a `data` element holds, as Tiled lays it out. `line` starts a line as far in as that.
    fn whole(
        self,
        form: &CellEncoding,
        frame: &UnwrappedRect,
        tiles: &WantedTiles,
        line: &str,
    ) -> Result<String, Cause> {
        let end = self.source.line_end();
        let deeper = if line.is_empty() { String::new() } else { [line, self.step].concat() };
        Ok(match form {
            CellEncoding::Csv => {
                [end, &tiles.written(form, frame, [",", &format!(",{end}")])?, end].concat()
            }
            _ => [&deeper, &tiles.written(form, frame, [&deeper; 2])?, line].concat(),
        })
    }

    /// Those that are needed beside `frames`. Each is on one line, as one more tile is one change.
    fn chunks(
        self,
        form: &CellEncoding,
        frames: &[UnwrappedRect],
        tiles: &WantedTiles,
    ) -> Result<Vec<String>, Cause> {
        let each = tiles.missing_chunks(frames)?.into_iter().map(|frame| {
            let text = tiles.written(
                form,
                &frame,
                [if *form == CellEncoding::Csv { "," } else { "" }; 2],
            )?;
            let UnwrappedRect { x, y } = frame;
            Ok(format!(
                r#"<chunk x="{}" y="{}" width="{}" height="{}">{text}</chunk>"#,
                x.start,
                y.start,
                x.end - x.start,
                y.end - y.start
            ))
        });
        each.collect()
    }

    fn new_data(
        self,
        layer: &XmlNode,
        form: &CellEncoding,
        tiles: &WantedTiles,
    ) -> Result<String, Cause> {
        let attributes = match form {
            CellEncoding::Csv => r#" encoding="csv""#.into(),
            CellEncoding::Tags => String::new(),
            CellEncoding::Base64(compression) if compression.is_empty() => {
                r#" encoding="base64""#.into()
            }
            CellEncoding::Base64(compression) => {
                format!(r#" encoding="base64" compression="{compression}""#)
            }
        };
        let line = self.line_in(layer);
        let inner = if tiles.is_infinite {
            let chunks = self.chunks(form, &[], tiles)?;
            String::from_iter(chunks.iter().map(|chunk| [&line, self.step, chunk].concat())) + &line
        } else {
            self.whole(form, &tiles.frame(layer.frame()), tiles, &line)?
        };
        Ok(format!("<data{attributes}>{inner}</data>"))
    }
}
