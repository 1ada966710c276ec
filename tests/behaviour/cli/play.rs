use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use super::threecrown;

/// `threecrown play`, which stops when this is dropped.
struct Served {
    process: Child,
    address: String,
    port: u16,
}

impl Served {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_threecrown"));
        command.args(["play", "--no-open", "--port", "0"]).args(arguments);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").unwrap().split('/').next().unwrap().parse().unwrap();
        Self { process, address, port }
    }

    /// The status of the answer. `PORT` stands for the server's.
    fn status(&self, request: &str, headers: &[&str]) -> u16 {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let text = format!("{request} HTTP/1.1\r\n{}\r\n\r\n", headers.join("\r\n"));
        stream.write_all(text.replace("PORT", &self.port.to_string()).as_bytes()).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap().split(' ').nth(1).unwrap().parse().unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

const OWN: &str = "Host: 127.0.0.1:PORT";
const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";

#[test]
fn the_server_answers_only_its_own_page() {
    let server = Served::start(&[]);
    for (request, headers, status) in [
        ("GET /", &[OWN][..], 200),
        ("GET /", &["Host: LOCALHOST:PORT"], 200),
        ("GET /session", &[OWN, UPGRADE, "Origin: http://127.0.0.1:PORT"], 101),
        ("GET /", &["Host: rebound.example:PORT"], 403),
        ("GET /", &["Host: localhost.rebound.example:PORT"], 403),
        ("GET /", &["Accept: */*"], 403),
        ("GET /session", &[OWN, UPGRADE, "Origin: http://other.example"], 403),
        ("GET /session", &[OWN, UPGRADE, "Origin: http://127.0.0.1:1"], 403),
        ("GET /session", &[OWN, UPGRADE, "Origin: null"], 403),
        ("GET /Cargo.toml", &[OWN], 404),
        ("GET /../Cargo.toml", &[OWN], 404),
        ("POST /", &[OWN, "Content-Length: 1000000000"], 413),
    ] {
        assert_eq!(server.status(request, headers), status, "{request} with {headers:?}");
    }
}

#[test]
fn a_file_goes_into_the_address() {
    assert!(Served::start(&["examples/scenarios/bridge-fight.json"]).address.contains("/#sandbox="));
}

#[test]
fn bad_settings_are_named() {
    let taken = TcpListener::bind(("127.0.0.1", 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    threecrown(&["play", "--no-open", "--port", &port]).assert_bad_input(&["cannot listen on port", &port]);
    threecrown(&["play", "--opponent", "wizard"]).assert_bad_input(&["--opponent", "wizard"]);
    threecrown(&["play", "--deck", "Hog 2.7"]).assert_bad_input(&["--deck", "Hog 2.6"]);
    threecrown(&["play", "none.json"]).assert_bad_input(&["none.json"]);
}
