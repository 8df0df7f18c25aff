//! Names for pictures. The pictures themselves are `art`'s business.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

const BUILTIN: &str = "builtin:";
const PART: &str = "#xywh=";

/// Where a picture or another file is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArtSource {
    Builtin(String),
    /// Relative in a file, and absolute once the file's folder is known.
    File(PathBuf),
    /// Of a world that came from a server. It is kept, but never fetched.
    Url(String),
}

/// Written `builtin:NAME` or as a path, and then `#xywh=X,Y,WIDTH,HEIGHT` for one tile of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArtRef {
    pub source: ArtSource,
    pub part: Option<[u32; 4]>,
}

impl ArtSource {
    /// `None` unless it is a file on this machine.
    pub fn path(&self) -> Option<&std::path::Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// A path with either kind of slash, or an address such as `https://…` or Tiled's `ext:icon.png`.
    pub fn from_path(text: &str) -> Self {
        // One letter before the colon is a drive.
        let has_a_scheme = text.split_once(':').is_some_and(|(scheme, _)| {
            scheme.len() != 1 && scheme.chars().all(|letter| letter.is_ascii_alphanumeric())
        });
        if has_a_scheme || text.contains("://") {
            Self::Url(text.into())
        } else {
            Self::File(text.replace('\\', "/").into())
        }
    }

    /// The last part of its path.
    pub fn file_name(&self) -> String {
        self.to_string().rsplit('/').next().unwrap_or_default().into()
    }
}

impl ArtRef {
    pub(crate) fn builtin(name: &str) -> Self {
        Self { source: ArtSource::Builtin(name.into()), part: None }
    }
}

impl fmt::Display for ArtSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(name) => write!(f, "{BUILTIN}{name}"),
            Self::Url(url) => f.write_str(url),
            Self::File(path) => f.write_str(&path.to_string_lossy().replace('\\', "/")),
        }
    }
}

impl fmt::Display for ArtRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source.fmt(f)?;
        self.part
            .map_or(Ok(()), |[x, y, width, height]| write!(f, "{PART}{x},{y},{width},{height}"))
    }
}

impl FromStr for ArtRef {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, part) = match text.rsplit_once(PART) {
            None => (text, None),
            Some((name, numbers)) => {
                let numbers: Option<Vec<u32>> =
                    numbers.split(',').map(|number| number.trim().parse().ok()).collect();
                let part = numbers.and_then(|numbers| numbers.try_into().ok());
                (name, Some(part.ok_or(format!("{text:?} needs four whole numbers after {PART}"))?))
            }
        };
        let source = match name.strip_prefix(BUILTIN) {
            Some(name) => ArtSource::Builtin(name.into()),
            None if name.contains("://") => ArtSource::Url(name.into()),
            None => ArtSource::File(name.replace('\\', "/").into()),
        };
        Ok(Self { source, part })
    }
}

/// A kind's pictures.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Art {
    pub square: ArtRef,
    /// Without it, `square` serves for diamonds too.
    pub diamond: Option<ArtRef>,
}

impl Art {
    pub(crate) fn builtin(name: &str) -> Self {
        ArtRef::builtin(name).into()
    }

    pub(crate) fn references(&self) -> impl Iterator<Item = &ArtRef> {
        std::iter::once(&self.square).chain(&self.diamond)
    }

    pub(crate) fn references_mut(&mut self) -> impl Iterator<Item = &mut ArtRef> {
        std::iter::once(&mut self.square).chain(&mut self.diamond)
    }
}

impl From<ArtRef> for Art {
    fn from(square: ArtRef) -> Self {
        Self { square, diamond: None }
    }
}
