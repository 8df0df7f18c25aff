//! A web server on this machine that misbehaves as it is told to.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Default)]
pub struct Behaviour {
    pub file: Vec<u8>,
    pub etag: u32,
    /// The most that one answer holds.
    pub most: Option<usize>,
    pub hides_length: bool,
    /// Text that a request must have, or it is refused.
    pub requires: String,
    /// Where `/moved.twm` leads.
    pub redirect: String,
    pub is_gone: bool,
    /// The head of each request so far.
    pub requests: Vec<String>,
}

pub struct MockServer {
    pub host: String,
    behaviour: Arc<Mutex<Behaviour>>,
}

impl MockServer {
    pub fn serving(file: Vec<u8>) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let behaviour = Arc::new(Mutex::new(Behaviour { file, ..Behaviour::default() }));
        let server =
            Self { host: listener.local_addr().unwrap().to_string(), behaviour: behaviour.clone() };
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let behaviour = behaviour.clone();
                std::thread::spawn(move || while answer(&stream, &behaviour).is_some() {});
            }
        });
        server
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.host)
    }

    pub fn behaviour(&self) -> MutexGuard<'_, Behaviour> {
        self.behaviour.lock().unwrap()
    }
}

/// `None` once the connection is closed.
fn answer(mut stream: &TcpStream, behaviour: &Mutex<Behaviour>) -> Option<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n");
    let (first, last) =
        head.lines().find_map(|line| line.strip_prefix("range: bytes="))?.split_once('-')?;
    let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
    let mut told = behaviour.lock().unwrap();
    told.requests.push(head.clone());
    let (status, body) = if head.contains("/moved.twm") {
        (format!("302 Found\r\nLocation: {}", told.redirect), &[][..])
    } else if told.is_gone {
        ("410 Gone".into(), &[][..])
    } else if !head.contains(&told.requires) {
        ("403 Forbidden".into(), &[][..])
    } else if first >= told.file.len() {
        ("416 Range Not Satisfiable".into(), &[][..])
    } else {
        let end = told.file.len().min(last + 1).min(first + told.most.unwrap_or(1 << 30));
        let len = if told.hides_length { "*".into() } else { told.file.len().to_string() };
        let range = format!("Content-Range: bytes {first}-{}/{len}", end - 1);
        (
            format!("206 Partial Content\r\nETag: \"{}\"\r\n{range}", told.etag),
            &told.file[first..end],
        )
    };
    let start = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", body.len());
    stream.write_all(&[start.as_bytes(), body].concat()).ok()
}
