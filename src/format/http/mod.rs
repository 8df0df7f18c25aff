//! A `.twm` on any static web host, read by Range requests (RFC 9110, section 14).

mod client;
mod proxy;

use std::collections::HashSet;
use std::io::Read;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ureq::Body;
use ureq::http::{Response, StatusCode, header};

use super::twm::PREAMBLE_BYTES;
use crate::storage::{ChunkSource, ReadError};
use client::{Client, header_text};

const REPLACED: &str = "the file on the server has been replaced since it was opened";
const PREAMBLE: Range<u64> = 0..PREAMBLE_BYTES as u64;

/// What a server says of a file. It may change while the bytes do not, as after any deployment.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Validators {
    len: Option<u64>,
    etag: Option<String>,
    modified: Option<String>,
}

/// Some bytes from where they were asked for, though maybe not all.
struct RangeResponse {
    bytes: Vec<u8>,
    validators: Validators,
}

pub(super) struct Http {
    client: Client,
    /// The file is known by these, as the checksum in them covers all the rest. Empty until they are read.
    pub preamble: Vec<u8>,
    /// Those that have been seen to go with that preamble.
    known: Mutex<HashSet<Validators>>,
}

impl Http {
    /// Returns the file's length too, if the server gives that.
    pub fn open(url: &str, patience: Duration) -> Result<(Arc<Self>, Option<u64>), ReadError> {
        let client = Client::new(url, patience)?;
        let mut http = Self { client, preamble: Vec::new(), known: Mutex::default() };
        let RangeResponse { bytes, validators } = http.read_preamble()?;
        let len = validators.len;
        http.preamble = bytes;
        http.known().insert(validators);
        Ok((Arc::new(http), len))
    }

    /// For a file that was opened before. Nothing is asked until something is read.
    pub fn expecting(url: &str, preamble: &[u8]) -> Result<Arc<Self>, ReadError> {
        let client = Client::new(url, super::opening::PATIENCE)?;
        Ok(Arc::new(Self { client, preamble: preamble.into(), known: Mutex::default() }))
    }

    fn known(&self) -> MutexGuard<'_, HashSet<Validators>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shorter only if the file is.
    fn read_preamble(&self) -> Result<RangeResponse, ReadError> {
        let mut answer = self.request(PREAMBLE)?;
        let end = PREAMBLE.end.min(answer.validators.len.unwrap_or(u64::MAX));
        while (answer.bytes.len() as u64) < end {
            answer.bytes.extend(self.request(answer.bytes.len() as u64..end)?.bytes);
        }
        Ok(answer)
    }

    /// Fails unless they are of the file that was opened.
    fn check(&self, validators: Validators) -> Result<(), ReadError> {
        if !self.known().contains(&validators) {
            if self.read_preamble()?.bytes != self.preamble {
                return Err(ReadError::lasting(REPLACED));
            }
            self.known().insert(validators);
        }
        Ok(())
    }

    /// The answer has at least one byte.
    fn request(&self, range: Range<u64>) -> Result<RangeResponse, ReadError> {
        // Dropping a response unread closes its connection.
        let response = self.client.get(&range)?;
        self.refuse_all_but_a_part(&response)?;
        let (sent, len) = header_text(&response, &header::CONTENT_RANGE)
            .and_then(parse_content_range)
            .filter(|(sent, _)| sent.contains(&range.start))
            .ok_or_else(|| {
                ReadError::lasting("the server did not send the range that was asked for")
            })?;
        let [etag, modified] = [header::ETAG, header::LAST_MODIFIED]
            .map(|name| header_text(&response, &name).map(String::from));

        let wanted = range.end.min(sent.end) - range.start;
        let mut body = response.into_body().into_reader();
        let mut bytes = Vec::new();
        std::io::copy(&mut body.by_ref().take(range.start - sent.start), &mut std::io::sink())
            // One more than is wanted, so that the end is met and the connection can be used again.
            .and_then(|_| body.take(wanted + 1).read_to_end(&mut bytes))
            .map_err(|error| self.client.explain(error.into()))?;
        if (bytes.len() as u64) < wanted {
            return Err(ReadError::passing("the server sent less than it said it would"));
        }
        bytes.truncate(wanted as usize);
        Ok(RangeResponse { bytes, validators: Validators { len, etag, modified } })
    }

    fn refuse_all_but_a_part(&self, response: &Response<Body>) -> Result<(), ReadError> {
        let status = response.status();
        let is_first = self.preamble.is_empty();
        let is_empty = header_text(response, &header::CONTENT_LENGTH) == Some("0")
            || status == StatusCode::RANGE_NOT_SATISFIABLE;
        let coding = header_text(response, &header::CONTENT_ENCODING)
            .filter(|coding| !coding.eq_ignore_ascii_case("identity"));
        let refusal = match (status, coding) {
            (StatusCode::PARTIAL_CONTENT, None) => return Ok(()),
            (StatusCode::PARTIAL_CONTENT, Some(coding)) => {
                format!(
                    "the server sends the file encoded as {coding}, so it cannot be read in parts"
                )
            }
            (StatusCode::OK | StatusCode::RANGE_NOT_SATISFIABLE, _) if is_first && is_empty => {
                "the file is empty".into()
            }
            (StatusCode::OK, _) => "the server ignores Range requests, so the map cannot be read \
                in parts; download the file and open that"
                .into(),
            (StatusCode::RANGE_NOT_SATISFIABLE, _) => REPLACED.into(),
            (StatusCode::NOT_FOUND | StatusCode::GONE, _) => {
                format!("the server has no such file ({status})")
            }
            (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, _) => {
                format!("the server refuses the password, or the link has expired ({status})")
            }
            _ => format!("the server answered {status}"),
        };
        // A file that was there may be in the middle of being put back.
        let may_pass = status.is_server_error()
            || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS)
            || status == StatusCode::NOT_FOUND && !is_first;
        Err(if may_pass { ReadError::passing(refusal) } else { ReadError::lasting(refusal) })
    }
}

/// The range, and the whole length if it is given, in "bytes 0-39/1234" or "bytes 0-39/*".
fn parse_content_range(text: &str) -> Option<(Range<u64>, Option<u64>)> {
    let number = |text: &str| text.trim().parse::<u64>().ok();
    let (range, len) = text.split_once(' ')?.1.split_once('/')?;
    let (first, last) = range.split_once('-')?;
    Some((number(first)?..number(last)?.checked_add(1)?, number(len)))
}

impl ChunkSource for Http {
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::new();
        // A server may send less than was asked for.
        while range.start + (bytes.len() as u64) < range.end {
            let rest = range.start + bytes.len() as u64..range.end;
            let started = Instant::now();
            let answer = match self.request(rest.clone()) {
                // It may close an idle connection just as that is used.
                Err(error) if error.can_retry && started.elapsed() < self.client.patience / 2 => {
                    self.request(rest)?
                }
                answer => answer?,
            };
            self.check(answer.validators)?;
            bytes.extend(answer.bytes);
        }
        Ok(bytes)
    }

    fn is_remote(&self) -> bool {
        true
    }
}
