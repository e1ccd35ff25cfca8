//! What the page asks.

use super::fitting::Screen;
use super::navigation::Gesture;
use super::reader::Data;
use crate::command::line::{Argument, Values};
use serde::Deserialize;

/// Its kind travels apart from its fields, as the path of the request.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PageRequest {
    Picture(PictureRequest),
    /// A command after an edit, and the values of its options.
    Form(Edit),
    /// Which of some changes to a command cannot work.
    Trials {
        command: String,
        choices: Vec<Values>,
        screen: Option<Screen>,
    },
    Definitions {
        command: String,
    },
    /// What lies at a pixel of a figure that is shown.
    Probe {
        shown: Option<String>,
        #[serde(default)]
        x: u32,
        #[serde(default)]
        y: u32,
    },
    Download {
        command: String,
        shown: Option<String>,
        screen: Option<Screen>,
        format: String,
    },
}

/// A command, and changes to its options or its data.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Edit {
    /// The one given at launch, if empty.
    pub command: String,
    /// The options that were added to it for the screen.
    pub added: Vec<Argument>,
    pub changes: Values,
    pub data: Option<Data>,
}

#[derive(Deserialize)]
pub struct PictureRequest {
    #[serde(flatten)]
    pub edit: Edit,
    pub screen: Option<Screen>,
    pub gesture: Option<Gesture>,
    /// The names of the figure that is shown, and of the one to be drawn: a tab's name, a dot and a number.
    pub shown: Option<String>,
    pub id: Option<String>,
}
