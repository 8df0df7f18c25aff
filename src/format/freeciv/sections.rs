//! The text of a `.sav`: sections of keys, whose values are lists or tables.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::format::Cause;

/// One value, or several with commas between them.
pub(super) struct Row<'a> {
    pub line: usize,
    pub values: Vec<Cow<'a, str>>,
}

/// The value of a key, as it is written. Most are never needed, so they are taken apart only on request.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub line: usize,
    text: &'a str,
}

pub(super) struct Sections<'a>(FxHashMap<String, FxHashMap<&'a str, Entry<'a>>>);

/// Goes through a text value by value.
struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        (self.rest, self.line) = (rest, self.line + taken.matches('\n').count());
        taken
    }

    fn take_until(&mut self, ends: &[char]) -> &'a str {
        self.take(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    fn skip(&mut self, start: &str) -> bool {
        let is_there = self.rest.starts_with(start);
        self.take(if is_there { start.len() } else { 0 });
        is_there
    }

    /// Skips spaces and a comment, up to the end of the line.
    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        if self.rest.starts_with([';', '#']) {
            self.take_until(&['\n']);
        }
    }

    fn skip_blank_lines(&mut self) {
        self.skip_spaces();
        while self.skip("\n") {
            self.skip_spaces();
        }
    }

    fn fault(&self, reason: &str) -> Cause {
        Cause::invalid(format!("line {}", self.line), reason)
    }

    fn value(&mut self) -> Result<Cow<'a, str>, Cause> {
        let is_translated = self.skip("_(");
        let Some(quote) =
            self.rest.chars().next().filter(|first| matches!(first, '"' | '\'' | '$'))
        else {
            return Ok(self.take_until(&[',', '\n', ';', '#', '}']).trim().into());
        };
        let (unclosed, mut text) =
            (self.fault("a text that starts here does not end"), Cow::Borrowed(""));
        self.take(1);
        loop {
            text += self.take_until(&[quote, if quote == '$' { quote } else { '\\' }]);
            let mut next = self.rest.chars();
            match (next.next(), next.next()) {
                (Some('\\'), Some(escaped)) => {
                    self.take(1 + escaped.len_utf8());
                    text.to_mut().extend((escaped != '\n').then_some(if escaped == 'n' {
                        '\n'
                    } else {
                        escaped
                    }));
                }
                (Some(last), _) if last == quote => break,
                _ => return Err(unclosed),
            }
        }
        self.take(1);
        if is_translated {
            self.skip(")");
        }
        Ok(text)
    }

    /// Shows `visit` each value of a row. A comma at the end of a line carries it on.
    fn row(&mut self, mut visit: impl FnMut(Cow<'a, str>)) -> Result<(), Cause> {
        loop {
            visit(self.value()?);
            self.skip_spaces();
            if !self.skip(",") {
                let has_ended = self.rest.is_empty() || self.rest.starts_with(['\n', '}']);
                return if has_ended {
                    Ok(())
                } else {
                    Err(self.fault("a comma is missing between two values"))
                };
            }
            self.skip_blank_lines();
        }
    }

    /// Shows `visit` each value of a list or a table, with the line of its row.
    fn entry(&mut self, mut visit: impl FnMut(usize, Cow<'a, str>)) -> Result<(), Cause> {
        let (unclosed, is_a_table) =
            (self.fault("a table that starts here does not end"), self.skip("{"));
        loop {
            if is_a_table {
                self.skip_blank_lines();
                if self.skip("}") {
                    return Ok(());
                } else if self.rest.is_empty() {
                    return Err(unclosed);
                }
            }
            let line = self.line;
            self.row(|value| visit(line, value))?;
            if !is_a_table {
                return Ok(());
            }
        }
    }
}

impl<'a> Sections<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Cause> {
        let (mut scanner, mut sections, mut section) =
            (Scanner { rest: text, line: 1 }, FxHashMap::<_, FxHashMap<_, _>>::default(), None);
        loop {
            scanner.skip_blank_lines();
            if scanner.rest.is_empty() {
                return Ok(Self(sections));
            }
            if scanner.skip("[") {
                section = Some(
                    sections
                        .entry(scanner.take_until(&[']', '\n']).trim().to_lowercase())
                        .or_default(),
                );
                scanner
                    .skip("]")
                    .then_some(())
                    .ok_or_else(|| scanner.fault("a section's name lacks its ]"))?;
                continue;
            }
            let key = scanner.take_until(&['=', '\n']).trim();
            let Some(section) = section.as_mut().filter(|_| scanner.skip("=")) else {
                return Err(scanner.fault(
                    "it is neither a [section] nor a key=value in one, so this is no Freeciv file",
                ));
            };
            scanner.skip_blank_lines();
            let (line, start) = (scanner.line, scanner.rest);
            scanner.entry(|_, _| ())?;
            section.insert(key, Entry { line, text: &start[..start.len() - scanner.rest.len()] });
        }
    }

    pub fn has(&self, section: &str) -> bool {
        self.0.contains_key(section)
    }

    pub fn get(&self, section: &str, key: &str) -> Option<Entry<'a>> {
        let keys = self.0.get(section)?;
        keys.get(key).or_else(|| keys.get(&*key.to_uppercase())).copied()
    }

    pub fn text(&self, section: &str, key: &str) -> Option<Cow<'a, str>> {
        self.get(section, key)?.list().into_iter().next()
    }

    /// It has no rows if it is absent.
    pub fn table(&self, section: &str, key: &str) -> Table<'a> {
        let mut rows = self.get(section, key).map(Entry::rows).unwrap_or_default().into_iter();
        Table {
            columns: rows.next().map(|row| row.values).unwrap_or_default(),
            rows: rows.collect(),
        }
    }
}

impl<'a> Entry<'a> {
    fn rows(self) -> Vec<Row<'a>> {
        let mut rows = Vec::<Row>::new();
        // It has been through this once without a fault.
        _ = Scanner { rest: self.text, line: self.line }.entry(|line, value| {
            match rows.last_mut().filter(|row| row.line == line) {
                Some(row) => row.values.push(value),
                None => rows.push(Row { line, values: vec![value] }),
            }
        });
        rows
    }

    pub fn list(self) -> Vec<Cow<'a, str>> {
        self.rows().into_iter().next().map(|row| row.values).unwrap_or_default()
    }
}

pub(super) struct Table<'a> {
    columns: Vec<Cow<'a, str>>,
    pub rows: Vec<Row<'a>>,
}

impl Table<'_> {
    pub fn get<'r>(&self, row: &'r Row, column: &str) -> Option<&'r str> {
        Some(
            row.values
                .get(self.columns.iter().position(|own| own.eq_ignore_ascii_case(column))?)?,
        )
    }

    pub fn number(&self, row: &Row, column: &str) -> Result<u32, Cause> {
        let number = self.get(row, column).and_then(|text| text.parse().ok());
        number.ok_or_else(|| {
            Cause::invalid(
                format!("line {}", row.line),
                format!("its {column} is not a whole number"),
            )
        })
    }
}
