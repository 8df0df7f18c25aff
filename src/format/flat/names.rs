//! The designer's names as C identifiers and strings.

use rustc_hash::FxHashSet;

/// The words of C and C++, and the macros in small letters that compilers and their libraries define.
const RESERVED: &str = "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum errno explicit export extern false far float for friend goto i386 if inline int interface linux long mutable namespace near new noexcept noreturn not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return short signed sizeof small static static_assert static_cast stderr stdin stdout struct switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void volatile while xor xor_eq";

/// Its runs of ASCII letters and digits, in small letters and joined by underscores.
fn words(name: &str) -> String {
    Vec::from_iter(
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()),
    )
    .join("_")
    .to_ascii_lowercase()
}

/// Identifiers that differ from each other in more than their letter case.
#[derive(Default)]
pub struct Identifiers(FxHashSet<String>);

impl Identifiers {
    /// `noun` goes before a name that cannot stand alone, or stands for one with no ASCII in it.
    pub fn alone(&mut self, name: &str, noun: &str) -> String {
        let name = words(name);
        let can_stand = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && !name.ends_with("_t")
            && !RESERVED.split(' ').any(|word| word == name);
        if can_stand { self.after("", &name) } else { self.after(noun, &name) }
    }

    pub fn after(&mut self, start: &str, name: &str) -> String {
        let name = words(&format!("{start} {name}"));
        let mut tried =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}_{number}")));
        tried.find(|name| self.0.insert(name.clone())).unwrap_or_default()
    }
}

/// In UTF-8, whatever the compiler takes the file for. Two question marks could start a trigraph,
/// and a dollar sign a gap in the template.
pub fn string(text: &str) -> String {
    let escaped = text.bytes().map(|byte| {
        if matches!(byte, b' '..=b'~') && !b"\"\\?$".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("\\{byte:03o}")
        }
    });
    format!("\"{}\"", String::from_iter(escaped))
}
