//! `curvefig view`: a page whose whole state is a command, and the server that evaluates it.

mod guard;
mod job;
mod server;

use super::console::Console;
use super::output;
use crate::command::session::Session;
use crate::command::{Line, refusal, unwritten};
use crate::diagnostic::message;
use crate::{Error, Note, Result};
use clap::{Args, CommandFactory, Parser};
use guard::Guard;
use job::{Inputs, Job};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

const MORE: &str = "\
Examples:
  curvefig view
  curvefig view zorder 32 --layout hilbert
  curvefig view heatmap load.csv --top 3";

#[derive(Args)]
#[command(after_help = MORE)]
pub struct Options {
    #[command(flatten)]
    serving: Serving,
    /// The rest of a dragon, squares, zorder, points or heatmap call [default: dragon 62]
    #[arg(trailing_var_arg = true)]
    command: Vec<String>,
}

#[derive(Parser)]
#[command(
    name = "curvefig view",
    no_binary_name = true,
    args_override_self = true
)]
struct Serving {
    /// The port to listen on, at 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl Options {
    pub fn serve(mut self) -> Result<()> {
        let mut line = if self.command.is_empty() {
            Line::parse("dragon 62")?
        } else {
            Line::new(&self.command, &Serving::command())?
        };
        // People add these at the end too.
        let late = Serving::try_parse_from(line.remove(&["port", "no-open"]))
            .map_err(|error| refusal(&error))?;
        self.serving.no_open |= late.no_open;
        let port = late.port.or(self.serving.port).unwrap_or(0);

        let cannot_listen = |error| {
            Error::input(message!(
                "cannot listen on port {port}: {error}; try another --port",
                port,
                error
            ))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let guard = Guard::new(listener.local_addr().map_err(cannot_listen)?.port())?;
        let inputs = Arc::new(Inputs {
            terminal: super::start(&line.parsed()?)?,
            named: Default::default(),
        });
        let session = Session::new(line);
        session.check(&Job {
            inputs: inputs.clone(),
            state: None,
        })?;

        let address = guard.address();
        output::print(|out| writeln!(out, "{address}").map_err(unwritten))?;
        Console::default().say(&Note::new(message!("serving until Ctrl-C")));
        if !self.serving.no_open {
            let address = guard.ticket_address();
            let chosen = std::env::var("BROWSER")
                .ok()
                .and_then(|browser| open::with_detached(&address, browser).ok());
            if let Err(error) = chosen.map_or_else(|| open::that_detached(&address), Ok) {
                Console::default().say(&Note::new(message!(
                    "cannot open a browser ({error}); open the address yourself",
                    error
                )));
            }
        }
        server::run(listener, guard, session, inputs)
            .map_err(|error| Error::input(message!("cannot serve the page: {error}", error)))
    }
}
