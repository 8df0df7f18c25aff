//! Lists of objects that are too long to hold as elements, and are made as they are written.

use std::io::{self, Write};

use rayon::prelude::*;

use super::Notes;
use super::element::Element;
use crate::storage::Progress;

/// The tag of an element that stands for a stream.
const TAG: &str = "streamed objects";
/// So many are put into words at once on each core.
const RUN: usize = 256;
const RUNS_AT_ONCE: usize = 16;

type Stream<'a> = (usize, Box<dyn Fn(usize) -> Element + Sync + 'a>);

#[derive(Default)]
pub struct Streams<'a>(Vec<Stream<'a>>);

impl<'a> Streams<'a> {
    /// Returns the child that stands for `count` objects, unless there are none.
    pub fn add(
        &mut self,
        count: usize,
        object: impl Fn(usize) -> Element + Sync + 'a,
    ) -> Option<Element> {
        (count > 0).then(|| {
            self.0.push((count, Box::new(object)));
            Element::new(TAG).with("index", self.0.len() - 1)
        })
    }

    /// `None` unless it stands for a stream.
    pub fn index_of(element: &Element) -> Option<usize> {
        element.number("index").filter(|_| element.tag == TAG)
    }

    /// `word` adds an object's text to a string. `separator` goes between two.
    pub fn write(
        &self,
        index: usize,
        separator: &str,
        word: impl Fn(Element, &mut String, &mut Notes) + Sync,
        out: &mut impl Write,
        notes: &mut Notes,
    ) -> io::Result<()> {
        let (count, object) = &self.0[index];
        for starts in Vec::from_iter((0..*count).step_by(RUN)).chunks(RUNS_AT_ONCE) {
            Progress::check().map_err(io::Error::other)?;
            let runs = starts.par_iter().map(|&start| {
                let (mut text, mut notes) = (String::new(), Notes::new());
                for index in start..(start + RUN).min(*count) {
                    text += if index == 0 { "" } else { separator };
                    word(object(index), &mut text, &mut notes);
                }
                (text, notes)
            });
            for (text, mut own) in runs.collect::<Vec<_>>() {
                out.write_all(text.as_bytes())?;
                notes.append(&mut own);
            }
        }
        Ok(())
    }
}
