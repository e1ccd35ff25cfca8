//! The ways to look at a file's bytes.

use crate::diagnostic::message;
use crate::options::keywords;
use serde::{Deserialize, Serialize};

keywords! {
    /// What a heatmap shows of a file's bytes.
    #[derive(Serialize, Deserialize)]
    pub enum ByteView as (message!("a view of bytes")) {
        /// A cell's commonest of 0x00, control, printable, high and 0xFF.
        Class = "class",
        /// Bits per byte, in each block of 256 bytes.
        Entropy = "entropy",
        /// The byte as a number.
        Value = "value",
    }
}
