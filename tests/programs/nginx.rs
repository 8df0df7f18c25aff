//! A real nginx on loopback, serving one folder with a configuration of its own.

use std::fs;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

pub struct Nginx {
    process: Child,
    home: TempDir,
    /// For HTTP, and for HTTPS.
    ports: [u16; 2],
}

fn openssl(home: &Path, line: &str) {
    let status = Command::new("openssl")
        .args(line.split(' '))
        .current_dir(home)
        .stderr(Stdio::null())
        .status();
    assert!(status.expect("openssl is installed").success(), "openssl {line}");
}

impl Nginx {
    /// Serves `root` at `/`, at `/whole/` without Range requests, and at `/slow/` at 1 byte a second.
    pub fn serving(root: &Path) -> Self {
        let home = tempfile::tempdir().unwrap();
        let key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
        openssl(
            home.path(),
            &format!("{key} -subj /CN=authority -keyout authority.key -out authority.pem"),
        );
        openssl(
            home.path(),
            &format!(
                "{key} -subj /CN=server -keyout server.key -out server.pem -CA authority.pem -CAkey authority.key \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
            ),
        );
        let listeners = [(); 2].map(|()| TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
        let ports @ [plain, secure] =
            listeners.map(|listener| listener.local_addr().unwrap().port());
        let root = root.display();
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|use_| format!("{use_}_temp_path temp;"))
            .join(" ");
        let configuration = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
             http {{
                 {temporary} gzip on; gzip_types *;
                 log_format short '$status $body_bytes_sent $http_accept_encoding $http_range';
                 access_log access.log short;
                 server {{
                     listen 127.0.0.1:{plain}; listen 127.0.0.1:{secure} ssl;
                     ssl_certificate server.pem; ssl_certificate_key server.key;
                     location / {{ root {root}; }}
                     location /whole/ {{ alias {root}/; max_ranges 0; }}
                     location /slow/ {{ alias {root}/; limit_rate 1; }}
                 }}
             }}"
        );
        fs::write(home.path().join("nginx.conf"), configuration).unwrap();
        let nginx = Self { process: Self::start(home.path()), home, ports };
        nginx.wait_until_it_listens();
        nginx
    }

    fn start(home: &Path) -> Child {
        let mut command = Command::new("/usr/sbin/nginx");
        command
            .arg("-p")
            .arg(home)
            .args(["-c", "nginx.conf", "-e", "error.log"])
            .spawn()
            .expect("nginx is installed")
    }

    fn wait_until_it_listens(&self) {
        let listens = (0..500).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            TcpStream::connect((Ipv4Addr::LOCALHOST, self.ports[1])).is_ok()
        });
        assert!(listens, "{:?}", fs::read_to_string(self.home.path().join("error.log")));
    }

    pub fn stop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn restart(&mut self) {
        self.process = Self::start(self.home.path());
        self.wait_until_it_listens();
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.ports[0])
    }

    pub fn secure_url(&self, path: &str) -> String {
        format!("https://127.0.0.1:{}/{path}", self.ports[1])
    }

    /// The certificate that its own was signed with.
    pub fn authority(&self) -> PathBuf {
        self.home.path().join("authority.pem")
    }

    /// Each request since this was last asked: the bytes sent, and its status and headers.
    pub fn requests(&self) -> Vec<(u64, String)> {
        // A request is logged just after it is answered.
        std::thread::sleep(Duration::from_millis(100));
        let log = self.home.path().join("access.log");
        let text = fs::read_to_string(&log).unwrap();
        fs::write(log, "").unwrap();
        text.lines()
            .map(|line| (line.split(' ').nth(1).unwrap().parse().unwrap(), line.into()))
            .collect()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        // It may have been stopped already.
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
