//! A finished tree of elements. It is written twice, first only to measure it, so that its text is never held whole.

use super::PREFIX;
use crate::diagnostic::{Note, message};
use crate::spelling::grouped;
use flate2::Crc;
use std::fmt::{self, Display, Write};
use svg::node::element::Element;

pub struct Document {
    root: Element,
    prefix: String,
    len: usize,
    references: usize,
}

/// Passes on each piece of text.
struct Pieces<F>(F);

impl<F: FnMut(&str) -> fmt::Result> Write for Pieces<F> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0(text)
    }
}

impl Document {
    pub(super) fn new(root: Element) -> Self {
        let mut checksum = Crc::new();
        let mut len = 0;
        let measure = |text: &str| {
            checksum.update(text.as_bytes());
            len += text.len() + 8 * text.matches(PREFIX).count();
            Ok(())
        };
        writeln!(Pieces(measure), "{root}").expect("measuring cannot fail");
        Self {
            prefix: format!("c{:08x}", checksum.sum()),
            len,
            references: references(&root),
            root,
        }
    }

    /// Warns of the viewers that will refuse it.
    pub fn warnings(&self) -> Vec<Note> {
        const MAX_BYTES: usize = 10_000_000;
        const MAX_REFERENCES: usize = 500_000;
        let mut warnings = Vec::new();
        if self.references > MAX_REFERENCES {
            warnings.push(Note::warning(message!("the SVG has {references} references, and librsvg opens at most {limit}; open it in a browser, or draw less of the figure", references = grouped(self.references), limit = grouped(MAX_REFERENCES))));
        }
        if self.len > MAX_BYTES {
            let size = format!("{:.1}", self.len as f64 / 1e6);
            warnings.push(Note::warning(message!("the SVG is {size} MB, and librsvg may refuse one over its limit of 10 MB; open it in a browser, or draw less of the figure", size)));
        }
        warnings
    }
}

fn references(node: &dyn svg::Node) -> usize {
    let inside: usize = node
        .get_children()
        .into_iter()
        .flatten()
        .map(|child| references(child.as_ref()))
        .sum();
    inside + usize::from(node.get_name() == "use")
}

impl Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named = |text: &str| {
            if text.contains(PREFIX) {
                f.write_str(&text.replace(PREFIX, &self.prefix))
            } else {
                f.write_str(text)
            }
        };
        writeln!(Pieces(named), "{}", self.root)
    }
}
