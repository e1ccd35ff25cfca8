//! How a host words a message: in which language, and how it writes an option.

/// A language and a way to write options. A `Lang` converts into one, with the program's flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wording {
    pub(crate) is_korean: bool,
    pub(crate) syntax: Syntax,
}

/// How an option is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// As in a shell: `--time-zone UTC`.
    #[default]
    Flags,
    /// As in Python: `time_zone='UTC'`.
    Keywords,
}

impl Wording {
    /// The same language in another syntax.
    #[must_use]
    pub fn with_syntax(self, syntax: Syntax) -> Self {
        Self { syntax, ..self }
    }
}

impl Syntax {
    /// An option's name, and its value if it has one.
    pub(super) fn spell(self, name: &str, value: Option<&str>) -> String {
        let keyword = name.replace('-', "_");
        let value = value.map(without_controls);
        match (self, value.as_deref()) {
            (Self::Flags, None) => format!("--{name}"),
            (Self::Flags, Some(value)) if is_one_shell_word(value) => format!("--{name} {value}"),
            (Self::Flags, Some(value)) => format!("--{name} '{}'", value.replace('\'', r"'\''")),
            (Self::Keywords, None) => keyword,
            (Self::Keywords, Some(value)) if is_a_number(value) => format!("{keyword}={value}"),
            (Self::Keywords, Some(value)) => {
                format!(
                    "{keyword}='{}'",
                    value.replace('\\', r"\\").replace('\'', r"\'")
                )
            }
        }
    }
}

fn is_one_shell_word(value: &str) -> bool {
    !value.is_empty()
        && value
            .chars()
            .all(|letter| letter.is_alphanumeric() || ".,:+-_%".contains(letter))
}

/// `+09:00` and `inf` are no numbers to Python.
fn is_a_number(value: &str) -> bool {
    value.parse().is_ok_and(f64::is_finite)
}

/// A value may come from a file, whose control characters must not reach a terminal.
fn without_controls(value: &str) -> String {
    let mut text = String::new();
    for letter in value.chars() {
        if letter.is_control() {
            text.extend(letter.escape_debug())
        } else {
            text.push(letter)
        }
    }
    text
}
