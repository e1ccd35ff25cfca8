//! The viewer's server, and the least client that can question it. The benchmark uses it too.

use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

pub struct Served {
    pub child: Child,
    pub host: String,
    pub token: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Served {
    pub fn start(mut command: Command, input: &str) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let ["http:", "", host, token, ""] = address.split('/').collect::<Vec<_>>()[..] else {
            panic!("{address}")
        };
        Self {
            child,
            host: host.into(),
            token: token.into(),
        }
    }

    /// Sends a request, without waiting for the reply.
    pub fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let fixed = format!(
            "Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        stream
            .write_all(format!("{start} HTTP/1.1\r\n{headers}\r\n{fixed}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream
    }

    pub fn post(&self, path: &str, question: &Value) -> TcpStream {
        self.send(
            &format!("POST /{}/{path}", self.token),
            &format!("Host: {}", self.host),
            &question.to_string(),
        )
    }

    pub fn ask(&self, path: &str, question: &Value) -> Reply {
        Reply::read(self.post(path, question))
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.send(
            &format!("GET /{}/{path}", self.token),
            &format!("Host: {}", self.host),
            "",
        ))
    }

    /// What is shown, and its PNG.
    #[track_caller]
    pub fn picture(&self, wish: &Value) -> (Value, Vec<u8>) {
        let Reply {
            status, mut body, ..
        } = self.ask("picture", wish);
        assert_eq!(status, 200, "{}", String::from_utf8_lossy(&body));
        let png = body.split_off(body.iter().position(|&byte| byte == b'\n').unwrap() + 1);
        (serde_json::from_slice(&body).unwrap(), png)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        // A server that refuses a request without reading all of it resets the connection after its reply.
        let _ = stream.read_to_end(&mut bytes);
        let body =
            bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Self {
            status: head[9..12].parse().unwrap(),
            head,
            body,
        }
    }
}
