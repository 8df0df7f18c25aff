//! Long runs of objects in a `.tmx`. They are read on all cores, and never held as elements.

use rayon::prelude::*;

use super::element::Element;
use super::import::{UnplacedObject, unplaced};
use super::xml;

/// The tag of an element that stands for a run.
pub const TAG: &str = "run of objects";
/// A core takes about so many bytes at a time.
const PIECE: usize = 1 << 16;

#[derive(Default)]
pub struct ObjectRuns(Vec<Vec<Vec<UnplacedObject>>>);

impl ObjectRuns {
    /// An [`xml::Shortcut`]. It leaves anything but sound objects to the parser, which can say where a fault is.
    pub fn read(&mut self, text: &str) -> Option<(usize, Element)> {
        let run = &text[..memchr::memmem::find(text.as_bytes(), b"</objectgroup")?];
        // Outside comments and the like, each `<` starts a tag.
        if run.len() < 2 * PIECE
            || [b"<!", b"<?"]
                .iter()
                .any(|start| memchr::memmem::find(run.as_bytes(), *start).is_some())
        {
            return None;
        }
        let (mut rest, mut pieces) = (run, Vec::new());
        while !rest.is_empty() {
            let next = rest
                .as_bytes()
                .get(PIECE..)
                .and_then(|later| memchr::memmem::find(later, b"<object "));
            let (piece, later) = rest.split_at(next.map_or(rest.len(), |at| PIECE + at));
            pieces.push(piece);
            rest = later;
        }
        let objects = pieces.into_par_iter().map(|piece| {
            let objects = xml::siblings(piece, xml::MAX_DEPTH_OF_A_RUN + 1).map(|element| {
                let mut element = element.filter(|own| own.tag == "object")?;
                super::call_classes_types(&mut element);
                unplaced(element).ok()
            });
            objects.collect::<Option<Vec<_>>>()
        });
        self.0.push(objects.collect::<Option<_>>()?);
        Some((run.len(), Element::new(TAG).with("index", self.0.len() - 1)))
    }

    /// The objects that an element stands for. `None` unless it stands for a run.
    pub fn take(
        &mut self,
        element: &Element,
    ) -> Option<impl Iterator<Item = UnplacedObject> + use<>> {
        let index = element.number::<usize>("index").filter(|_| element.tag == TAG)?;
        Some(std::mem::take(self.0.get_mut(index)?).into_iter().flatten())
    }

    pub fn count(&self) -> usize {
        self.0.iter().flatten().map(Vec::len).sum()
    }
}
