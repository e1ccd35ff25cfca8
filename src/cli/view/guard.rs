//! Who may ask: only a page that was opened at the printed address.

use crate::{Error, Result};
use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN};
use subtle::ConstantTimeEq;

pub struct Guard {
    port: u16,
    pub token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| Error::input(format!("cannot make a token: {error}")))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Says why not, if the request may not be answered.
    pub fn refusal(&self, request: &Request) -> Option<&'static str> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header(HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        match () {
            // Another site can point its own name at this machine.
            () if !["127.0.0.1", "localhost"].contains(&name) || port != self.port.to_string() => {
                Some("the Host is not this server's; open the address that curvefig printed")
            }
            () if header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) => {
                Some("the Origin is another site's")
            }
            () if !bool::from(token.as_bytes().ct_eq(self.token.as_bytes())) => {
                Some("the token is wrong, or of an earlier run; open the address that curvefig printed")
            }
            () => None,
        }
    }
}
