//! Messages as Python's user reads them: with keywords for options, and with rows for the lines of their data.

use curvefig::{Diagnostic, FileName, Lang, Syntax, Wording};

/// The package names the only table of a call so.
const FIRST_TABLE: &str = "input 1";

pub fn text(diagnostic: &Diagnostic, lang: Lang) -> String {
    let wording = Wording::from(lang).with_syntax(Syntax::Keywords);
    match diagnostic.file() {
        Some(FileName::Path(path)) if path != FIRST_TABLE => diagnostic.text(wording),
        _ => diagnostic.without_file().text(wording),
    }
}
