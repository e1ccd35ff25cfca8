//! Who may ask: only a page that was opened at the printed address, or with the ticket that the browser was given.

use crate::diagnostic::message;
use crate::{Error, Result};
use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use subtle::ConstantTimeEq;

/// How long a browser may take to start.
const TICKET_LIFETIME: Duration = Duration::from_secs(60);

pub struct Guard {
    port: u16,
    pub token: String,
    /// Stands for the token in the browser's arguments, which every user of the machine can read. It works once.
    ticket: String,
    is_ticket_used: AtomicBool,
    start: Instant,
}

pub enum Verdict {
    Allowed,
    /// The request had the ticket, and is sent on to the page.
    Admitted,
    Refused(&'static str),
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        Ok(Self {
            port,
            token: secret()?,
            ticket: secret()?,
            is_ticket_used: false.into(),
            start: Instant::now(),
        })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    pub fn ticket_address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.ticket)
    }

    pub fn judge(&self, request: &Request) -> Verdict {
        let headers = request.headers();
        let host = headers
            .get(HOST)
            .and_then(|host| host.to_str().ok())
            .unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        // Another site can point its own name at this machine.
        if !["127.0.0.1", "localhost"].contains(&name) || port != self.port.to_string() {
            return Verdict::Refused(
                "the Host is not this server's; open the address that curvefig printed",
            );
        }
        if headers
            .get(ORIGIN)
            .is_some_and(|origin| *origin != format!("http://{host}"))
        {
            return Verdict::Refused("the Origin is another site's");
        }
        let given = request
            .uri()
            .path()
            .split('/')
            .nth(1)
            .unwrap_or_default()
            .as_bytes();
        if given.ct_eq(self.token.as_bytes()).into() {
            return Verdict::Allowed;
        }
        if !bool::from(given.ct_eq(self.ticket.as_bytes())) {
            return Verdict::Refused(
                "the token is wrong, or of an earlier run; open the address that curvefig printed",
            );
        }
        if self.is_ticket_used.swap(true, Ordering::SeqCst) {
            return Verdict::Refused(
                "this address works once, and has been used; if not by you, end curvefig and start it with --no-open",
            );
        }
        if self.start.elapsed() > TICKET_LIFETIME {
            return Verdict::Refused(
                "this address has expired; open the address that curvefig printed",
            );
        }
        Verdict::Admitted
    }
}

fn secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::input(message!("cannot make a token: {error}", error)))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
