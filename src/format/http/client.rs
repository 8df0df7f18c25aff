//! Sending a request: the login, the proxy and redirects.

use std::io::ErrorKind;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::http::{Response, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};
use url::{Position, Url};

use super::proxy;
use crate::format::address;
use crate::storage::ReadError;

const MAX_REDIRECTS: usize = 10;
const INVALID: &str = "that is not a valid address";

/// An address, with connections to its server or to the proxy for that.
#[derive(Clone)]
struct Endpoint {
    url: Url,
    agent: Agent,
}

impl Endpoint {
    fn new(url: Url, patience: Duration) -> Result<Self, ReadError> {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(proxy::for_address(&url)?)
            .user_agent(concat!("Tilewright/", env!("CARGO_PKG_VERSION")))
            .accept_encoding("identity")
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .max_idle_connections_per_host(8)
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_per_write(Some(patience))
            .timeout_per_read(Some(patience));
        Ok(Self { url, agent: config.build().into() })
    }

    fn get(&self, range: &Range<u64>) -> Result<Response<Body>, ureq::Error> {
        let url = &self.url;
        let target =
            format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterQuery]);
        let mut request = self
            .agent
            .get(target)
            .header(header::RANGE, format!("bytes={}-{}", range.start, range.end - 1));
        if !url.username().is_empty() || url.password().is_some() {
            let login = format!("{}:{}", url.username(), url.password().unwrap_or_default());
            let encoded = BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&login)));
            request = request.header(header::AUTHORIZATION, format!("Basic {encoded}"));
        }
        request.call()
    }

    /// Where a redirect leads. The login goes along to the same server only.
    fn redirected(&self, location: &str) -> Option<Url> {
        let mut next = self.url.join(location).ok()?;
        if next.origin() == self.url.origin() && next.username().is_empty() {
            next.set_username(self.url.username()).ok()?;
            next.set_password(self.url.password()).ok()?;
        }
        Some(next)
    }
}

pub struct Client {
    pub patience: Duration,
    given: Endpoint,
    /// Where the last redirect led.
    moved: Mutex<Option<Endpoint>>,
}

pub fn header_text<'a>(response: &'a Response<Body>, name: &header::HeaderName) -> Option<&'a str> {
    std::str::from_utf8(response.headers().get(name)?.as_bytes()).ok()
}

impl Client {
    pub fn new(url: &str, patience: Duration) -> Result<Self, ReadError> {
        if address::lacks_its_secret(url.as_ref()) {
            return Err(ReadError::lasting(
                "the password or signature in its address was not kept, and must be given again",
            ));
        }
        let url =
            Url::parse(url).map_err(|error| ReadError::lasting(format!("{INVALID}: {error}")))?;
        Ok(Self { patience, given: Endpoint::new(url, patience)?, moved: Mutex::default() })
    }

    fn moved(&self) -> MutexGuard<'_, Option<Endpoint>> {
        self.moved.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A redirect is followed once, and again only when its target fails, as a signed link soon does.
    pub fn get(&self, range: &Range<u64>) -> Result<Response<Body>, ReadError> {
        let moved = self.moved().clone();
        if let Some(moved) = moved {
            let outcome = moved.get(range);
            if outcome.as_ref().is_ok_and(|response| response.status().is_success()) {
                return outcome.map_err(|error| self.explain(error));
            }
            *self.moved() = None;
            if let Err(silence @ ureq::Error::Timeout(_)) = outcome {
                return Err(self.explain(silence));
            }
        }
        let mut endpoint = self.given.clone();
        for redirects in 0..=MAX_REDIRECTS {
            let response = endpoint.get(range).map_err(|error| self.explain(error))?;
            let location = header_text(&response, &header::LOCATION);
            let Some(location) = location.filter(|_| response.status().is_redirection()) else {
                if redirects > 0 {
                    *self.moved() = Some(endpoint);
                }
                return Ok(response);
            };
            let next = endpoint
                .redirected(location)
                .ok_or_else(|| ReadError::lasting("the server redirects to an invalid address"))?;
            endpoint = Endpoint::new(next, self.patience)?;
        }
        Err(ReadError::lasting("the server redirects in circles"))
    }

    /// The library's own words may quote the address, secrets and all.
    pub fn explain(&self, error: ureq::Error) -> ReadError {
        let peer = match self.given.agent.config().proxy() {
            Some(proxy) => format!("the proxy {}:{}", proxy.host(), proxy.port()),
            None => "the server".into(),
        };
        match error {
            ureq::Error::Timeout(_) => ReadError::passing(format!(
                "{peer} has been silent for {} seconds",
                self.patience.as_secs_f32()
            )),
            ureq::Error::Io(error) => match error.kind() {
                ErrorKind::BrokenPipe
                | ErrorKind::ConnectionAborted
                | ErrorKind::ConnectionReset
                | ErrorKind::UnexpectedEof => {
                    ReadError::passing(format!("the connection to {peer} was dropped"))
                }
                ErrorKind::ConnectionRefused => {
                    ReadError::passing(format!("{peer} refused the connection"))
                }
                ErrorKind::InvalidData => {
                    ReadError::lasting(format!("no secure connection could be made: {error}"))
                }
                _ => ReadError::passing(format!("{peer} cannot be reached: {error}")),
            },
            ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
                ReadError::passing(format!("{peer} cannot be reached"))
            }
            ureq::Error::Http(_) | ureq::Error::BadUri(_) => ReadError::lasting(INVALID),
            other => ReadError::lasting(other),
        }
    }
}
