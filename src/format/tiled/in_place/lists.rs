//! Changing the items of a list in a text, and keeping all that lies between them. Attributes, child
//! elements, the members of an object and the items of an array are all such lists.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

/// What takes the place of a part of a text.
pub type Edit = (Range<usize>, String);

/// `edits` do not overlap.
pub fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (range, new) in edits {
        result.extend([&text[done..range.start], &new]);
        done = range.end;
    }
    result + &text[done..]
}

/// Where a slice of `text` lies in it.
pub fn span_of(text: &str, part: &[u8]) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The blanks before `at` on its line. `None` if anything else is before it there.
pub fn indent_at(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..at])
}

/// Tells an item from the others. Only items of one class change places with each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key<'a> {
    pub class: &'a str,
    pub name: Cow<'a, str>,
}

impl<'a> Key<'a> {
    /// Of an attribute or a member, which is alone in its class.
    pub fn alone(class: &'a str) -> Self {
        Self { class, name: "".into() }
    }
}

/// For each of `from`, the index of the one of `to` with its key. Equal keys are paired in turn.
fn pair_by_key(from: &[Key], to: &[Key]) -> Vec<Option<usize>> {
    let mut free = FxHashMap::<_, VecDeque<_>>::default();
    for (index, key) in to.iter().enumerate() {
        free.entry(key).or_default().push_back(index);
    }
    from.iter().map(|key| free.get_mut(key)?.pop_front()).collect()
}

/// Like [`pair_by_key`]. The rest of each class are paired in turn, as a file may have no ids.
fn pair_with_source(old: &[Key], source: &[Key]) -> Vec<Option<usize>> {
    let mut pairs = pair_by_key(old, source);
    let mut is_free = vec![true; source.len()];
    for &taken in pairs.iter().flatten() {
        is_free[taken] = false;
    }
    let mut free = FxHashMap::<_, VecDeque<_>>::default();
    for index in (0..source.len()).filter(|&index| is_free[index]) {
        free.entry(source[index].class).or_default().push_back(index);
    }
    for (pair, key) in pairs.iter_mut().zip(old).filter(|(pair, _)| pair.is_none()) {
        *pair = free.get_mut(key.class).and_then(VecDeque::pop_front);
    }
    pairs
}

/// An item of the list that is to be written, by its indices in the file, in what was read from that,
/// and in what is to be saved.
#[derive(Clone, Copy, Debug)]
pub enum Item {
    /// The model knows nothing of it.
    Unread {
        source: usize,
    },
    Paired {
        source: usize,
        old: usize,
        new: usize,
    },
    /// The file lacks it. It has an `old` if a reader takes that for granted.
    Absent {
        old: Option<usize>,
        new: usize,
    },
}

impl Item {
    pub fn source(self) -> Option<usize> {
        match self {
            Self::Unread { source } | Self::Paired { source, .. } => Some(source),
            Self::Absent { .. } => None,
        }
    }
}

/// In the file's order, but for what has been moved, added or removed.
pub fn arrange(source: &[Key], old: &[Key], new: &[Key]) -> Vec<Item> {
    let (source_of, old_of) = (pair_with_source(old, source), pair_by_key(new, old));
    let mut slots = Vec::from_iter((0..source.len()).map(|source| Some(Item::Unread { source })));
    for &read in source_of.iter().flatten() {
        slots[read] = None;
    }
    // For each class: its items that the file has, in their new order.
    let mut classes = FxHashMap::<_, Vec<[usize; 3]>>::default();
    for (index, key) in new.iter().enumerate() {
        if let Some((old, source)) = old_of[index].and_then(|old| Some((old, source_of[old]?))) {
            classes.entry(key.class).or_default().push([source, old, index]);
        }
    }
    let mut slot_of = vec![None; new.len()];
    for items in classes.values() {
        let mut places = Vec::from_iter(items.iter().map(|[source, ..]| *source));
        if !items.is_sorted_by_key(|[_, old, _]| old) {
            places.sort_unstable();
        }
        for (&[source, old, new], place) in items.iter().zip(places) {
            slots[place] = Some(Item::Paired { source, old, new });
            slot_of[new] = Some(place);
        }
    }
    // What goes before each slot, and last what goes after all.
    let mut added = vec![Vec::new(); source.len() + 1];
    let (mut next_of_class, mut next) = (FxHashMap::default(), 0);
    for (index, key) in new.iter().enumerate() {
        let first_of_class =
            || classes.get(key.class)?.iter().filter_map(|own| slot_of[own[2]]).min();
        next = match slot_of[index] {
            Some(slot) => slot + 1,
            None => next_of_class.get(key.class).copied().or_else(first_of_class).unwrap_or(next),
        };
        if slot_of[index].is_none() {
            added[next].push(Item::Absent { old: old_of[index], new: index });
        }
        next_of_class.insert(key.class, next);
    }
    let slots = slots.into_iter().chain([None]);
    added.into_iter().zip(slots).flat_map(|(added, slot)| added.into_iter().chain(slot)).collect()
}

/// A list as the file has it.
pub struct TextList<'a> {
    pub text: &'a str,
    /// Between its brackets.
    pub inner: Range<usize>,
    pub items: Vec<Range<usize>>,
    /// A comma, or nothing.
    pub separator: &'a str,
    /// What goes before each item and after the last, if it has none to copy that from.
    pub usual_gaps: [String; 2],
}

impl TextList<'_> {
    /// All that is before an item, or with the count of items all that is after the last.
    fn gap(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(self.inner.start, |last| self.items[last].end);
        &self.text[start..self.items.get(index).map_or(self.inner.end, |item| item.start)]
    }

    /// The blanks just before an item.
    fn blanks(&self, index: usize) -> &str {
        let gap = self.gap(index);
        &gap[gap.trim_end().len()..]
    }

    /// What goes before an item that is added, after any comma.
    pub fn usual_gap(&self) -> &str {
        self.items.len().checked_sub(1).map_or(&self.usual_gaps[0], |last| self.blanks(last))
    }

    /// Each item comes with its index in the file, if it is there. Returns what goes between the brackets.
    pub fn rewritten<'b>(
        &self,
        items: impl IntoIterator<Item = (Option<usize>, Cow<'b, str>)>,
    ) -> String {
        let (mut result, mut is_kept) = (String::new(), vec![false; self.items.len()]);
        for (position, (source, text)) in items.into_iter().enumerate() {
            match source {
                Some(index) if self.separator.is_empty() || (index == 0) == (position == 0) => {
                    result += self.gap(index);
                }
                _ if position > 0 => result.extend([self.separator, self.usual_gap()]),
                _ if self.items.is_empty() => result += self.usual_gap(),
                _ => result += self.blanks(0),
            }
            result += &text;
            if let Some(index) = source {
                is_kept[index] = true;
            }
        }
        // A comment outlives what it stood before.
        for index in
            (0..is_kept.len()).filter(|&index| !is_kept[index] && self.separator.is_empty())
        {
            result += self.gap(index).trim_end();
        }
        let end = self.gap(self.items.len());
        if self.items.is_empty() && !result.is_empty() && end.trim().is_empty() {
            result + &self.usual_gaps[1]
        } else {
            result + end
        }
    }

    /// Adds items at the end.
    pub fn appended(&self, items: impl IntoIterator<Item = String>) -> Edit {
        let added = items.into_iter().enumerate().map(|(index, item)| {
            let separator = if index + self.items.len() == 0 { "" } else { self.separator };
            [separator, self.usual_gap(), &item].concat()
        });
        match self.items.last() {
            Some(last) => (last.end..last.end, added.collect()),
            None => (self.inner.clone(), added.collect::<String>() + &self.usual_gaps[1]),
        }
    }
}

/// Indents the lines after the first that `may_move` allows by `new` in place of `old`.
pub fn reindented(text: &str, [old, new]: [&str; 2], may_move: impl Fn(&str) -> bool) -> String {
    let lines = text.split_inclusive('\n').enumerate().map(|(number, line)| {
        match line.strip_prefix(old).filter(|rest| number > 0 && may_move(rest.trim_start())) {
            Some(rest) => Cow::Owned([new, rest].concat()),
            None => line.into(),
        }
    });
    lines.collect()
}
