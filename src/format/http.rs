//! A `.twm` on any static web host, read by Range requests (RFC 9110, section 14).

use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ureq::http::{Response, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use crate::storage::{ChunkSource, ReadError, Source};

/// How long a server may take to connect, or stay silent.
pub const PATIENCE: Duration = Duration::from_secs(15);
const REPLACED: &str =
    "the file on the server has been replaced since it was opened; open it again";

/// The address, if `path` is one.
pub fn url_of(path: &Path) -> Option<&str> {
    let is_web = |text: &&str| {
        text.split_once("://").is_some_and(|(scheme, _)| {
            ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web))
        })
    };
    path.to_str().filter(is_web)
}

/// An address either side of its last slash, without any query or fragment.
pub fn folder_and_name(url: &str) -> (&str, &str) {
    url.split(['?', '#']).next().and_then(|path| path.rsplit_once('/')).unwrap_or((url, url))
}

/// What tells one version of a file from another, as far as a server says.
#[derive(Clone)]
struct Version {
    len: u64,
    /// Only a strong one: a weak one never matches.
    etag: Option<String>,
}

struct Http {
    agent: Agent,
    url: String,
    patience: Duration,
    /// `None` until the first answer.
    version: Option<Version>,
}

/// Returns the file's first bytes too, up to `first` of them.
pub(super) fn open(
    url: &str,
    first: u64,
    patience: Duration,
) -> Result<(Arc<Source>, Vec<u8>), ReadError> {
    let config = Agent::config_builder()
        .http_status_as_error(false)
        .user_agent(concat!("Tilewright/", env!("CARGO_PKG_VERSION")))
        .accept_encoding("identity")
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .max_idle_connections_per_host(8)
        .timeout_resolve(Some(patience))
        .timeout_connect(Some(patience))
        .timeout_per_write(Some(patience))
        .timeout_per_read(Some(patience));
    let mut http = Http { agent: config.build().into(), url: url.into(), patience, version: None };
    let (start, version) = http.request(0..first)?;
    http.version = Some(version.clone());
    Ok((Source::new(Arc::new(http), version.len), start))
}

fn text<'a>(response: &'a Response<Body>, name: &header::HeaderName) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// The first byte and the whole length in "bytes 0-39/1234".
fn parse_content_range(text: &str) -> Option<(u64, u64)> {
    let (range, len) = text.split_once(' ')?.1.split_once('/')?;
    Some((range.split_once('-')?.0.trim().parse().ok()?, len.trim().parse().ok()?))
}

impl Http {
    fn request(&self, range: Range<u64>) -> Result<(Vec<u8>, Version), ReadError> {
        let mut request = self
            .agent
            .get(&self.url)
            .header(header::RANGE, format!("bytes={}-{}", range.start, range.end - 1));
        if let Some(etag) = self.version.as_ref().and_then(|version| version.etag.as_ref()) {
            request = request.header(header::IF_MATCH, etag);
        }
        // Dropping an answer unread closes its connection.
        let response = request.call().map_err(|error| self.explain(error))?;
        let version = self.version_in(&response, range.start)?;
        let wanted = range.end.min(version.len).saturating_sub(range.start);
        let mut bytes = Vec::new();
        // One more than is wanted, so that the end is met and the connection can be used again.
        response
            .into_body()
            .into_reader()
            .take(wanted + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| self.explain(error.into()))?;
        if bytes.len() as u64 != wanted {
            return Err(ReadError::passing("the server sent more or less than was asked for"));
        }
        Ok((bytes, version))
    }

    /// Fails unless the answer is a part, from `start`, of the version that was opened.
    fn version_in(&self, response: &Response<Body>, start: u64) -> Result<Version, ReadError> {
        let (status, is_first) = (response.status(), self.version.is_none());
        let is_empty = text(response, &header::CONTENT_LENGTH) == Some("0")
            || status == StatusCode::RANGE_NOT_SATISFIABLE;
        let refusal = match status {
            StatusCode::PARTIAL_CONTENT => None,
            StatusCode::OK | StatusCode::RANGE_NOT_SATISFIABLE if is_first && is_empty => Some("the file is empty".into()),
            StatusCode::OK => Some("the server ignores Range requests, so the map cannot be read in parts; download the file and open that".into()),
            StatusCode::PRECONDITION_FAILED | StatusCode::RANGE_NOT_SATISFIABLE => Some(REPLACED.into()),
            StatusCode::NOT_FOUND | StatusCode::GONE => Some(format!("the server has no such file ({status})")),
            _ => Some(format!("the server answered {status}")),
        };
        if let Some(refusal) = refusal {
            // A file that was there may be in the middle of being put back.
            let may_pass = status.is_server_error()
                || matches!(status.as_u16(), 408 | 429)
                || status == StatusCode::NOT_FOUND && !is_first;
            return Err(if may_pass {
                ReadError::passing(refusal)
            } else {
                ReadError::lasting(refusal)
            });
        }
        if let Some(coding) = text(response, &header::CONTENT_ENCODING)
            .filter(|coding| !coding.eq_ignore_ascii_case("identity"))
        {
            return Err(ReadError::lasting(format!(
                "the server sends the file encoded as {coding}, so it cannot be read in parts"
            )));
        }
        let range = text(response, &header::CONTENT_RANGE)
            .and_then(parse_content_range)
            .filter(|(first, _)| *first == start);
        let (_, len) = range.ok_or_else(|| {
            ReadError::lasting("the server did not send the range that was asked for")
        })?;
        if self.version.as_ref().is_some_and(|opened| opened.len != len) {
            return Err(ReadError::lasting(REPLACED));
        }
        Ok(Version {
            len,
            etag: text(response, &header::ETAG)
                .filter(|etag| etag.starts_with('"'))
                .map(Into::into),
        })
    }

    fn explain(&self, error: ureq::Error) -> ReadError {
        use std::io::ErrorKind::{
            BrokenPipe, ConnectionAborted, ConnectionRefused, ConnectionReset, InvalidData,
            UnexpectedEof,
        };
        match error {
            ureq::Error::Timeout(_) => ReadError::passing(format!(
                "the server has been silent for {} seconds",
                self.patience.as_secs_f32()
            )),
            ureq::Error::Io(error) => match error.kind() {
                BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof => {
                    ReadError::passing("the connection to the server was dropped")
                }
                ConnectionRefused => ReadError::passing("the server refused the connection"),
                InvalidData => {
                    ReadError::lasting(format!("no secure connection could be made: {error}"))
                }
                _ => ReadError::passing(format!("the server cannot be reached: {error}")),
            },
            ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
                ReadError::passing("the server cannot be reached")
            }
            ureq::Error::Http(_) | ureq::Error::BadUri(_) => {
                ReadError::lasting("that is not a valid address")
            }
            other => ReadError::lasting(other),
        }
    }
}

impl ChunkSource for Http {
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        // A server may close an idle connection just as it is used, so a quick failure gets one more try.
        let started = std::time::Instant::now();
        match self.request(range.clone()) {
            Err(error) if error.can_retry && started.elapsed() < self.patience / 2 => {
                self.request(range)
            }
            outcome => outcome,
        }
        .map(|(bytes, _)| bytes)
    }

    fn is_remote(&self) -> bool {
        true
    }
}
