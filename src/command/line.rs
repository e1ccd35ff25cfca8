//! A command that is parsed into its arguments, to be edited and written again.

use super::definition::FIGURES;
use super::{FigureCommand, Host, refusal, split};
use crate::diagnostic::message;
use crate::error::require;
use crate::spelling::quoted;
use crate::{Error, Note, Result};
use clap::{Arg, ArgAction, Command, Parser};
use std::{collections::BTreeMap, fmt};

/// The values are not checked until it is [`parsed`](Self::parsed), so an edit may pass through a conflict.
#[derive(Clone)]
pub struct Line {
    command: &'static Command,
    arguments: Vec<Argument>,
}

/// An option's long name with its dashes, and then its values. A positional argument has an empty name.
pub type Argument = Vec<String>;

/// By the names of options and positional arguments: a text for each time that one is given.
pub type Values = BTreeMap<String, Vec<String>>;

pub fn option(name: &str, value: impl ToString) -> Argument {
    vec![format!("--{name}"), value.to_string()]
}

impl Line {
    /// Splits as a shell does, but expands nothing.
    pub fn parse(text: &str) -> Result<Self> {
        Self::new(&split(text)?, &Command::default())
    }

    /// A call of the command `name` with these arguments.
    pub fn of(name: &str, arguments: &[String]) -> Result<Self> {
        Self::new(
            &[&[name.to_owned()], arguments].concat(),
            &Command::default(),
        )
    }

    /// It may have the options of a `host` too, which must [`remove`](Self::remove) them.
    pub fn new(words: &[String], host: &Command) -> Result<Self> {
        let name = words.first().map_or("", String::as_str);
        let command = FIGURES.find_subcommand(name).ok_or_else(|| {
            Error::argument(message!(
                "a figure is a call of dragon, squares, zorder, points or heatmap, not {name}",
                name = format!("{name:?}")
            ))
        })?;
        let options: Vec<Arg> = command
            .get_arguments()
            .chain(host.get_arguments())
            .filter(|option| !option.is_positional())
            .map(unchecked)
            .collect();
        let rest = Arg::new("")
            .num_args(1)
            .action(ArgAction::Append)
            .allow_negative_numbers(true);
        let grammar = Command::new("")
            .disable_help_flag(true)
            .args(&options)
            .arg(rest);
        let matches = grammar.try_get_matches_from(words);
        let matches = matches.map_err(|error| {
            FigureCommand::of(words)
                .err()
                .unwrap_or_else(|| refusal(&error))
        })?;

        let mut arguments = Vec::new();
        for name in matches.ids().map(|id| id.as_str()) {
            let has_values = |value: &&String| {
                !value.is_empty()
                    || !options
                        .iter()
                        .any(|option| option.get_id() == name && may_be_bare(option))
            };
            let mut places = matches.indices_of(name).into_iter().flatten();
            for values in matches
                .get_occurrences::<String>(name)
                .into_iter()
                .flatten()
            {
                let place = places.by_ref().take(values.len()).last();
                arguments.push((
                    place,
                    [name.into()]
                        .into_iter()
                        .chain(values.filter(has_values).cloned())
                        .collect(),
                ));
            }
        }
        arguments.sort();
        let line = Self {
            command,
            arguments: arguments
                .into_iter()
                .map(|(_, argument)| argument)
                .collect(),
        };
        // An option whose values may start with a dash would take the next option for one.
        for argument in line
            .arguments
            .iter()
            .filter(|argument| line.takes_dashes(argument))
        {
            let next = argument[1..].iter().find(|value| {
                options
                    .iter()
                    .any(|option| option.get_id() == value.as_str())
            });
            require!(
                next.is_none(),
                "{option} lacks a value before {next}",
                option = argument[0],
                next = next.unwrap_or(&argument[0])
            );
        }
        Ok(line)
    }

    /// The help that a command asks for, if it does.
    pub(super) fn help(text: &str) -> Option<String> {
        let asked =
            FigureCommand::try_parse_from(["curvefig".into()].into_iter().chain(split(text).ok()?))
                .err()?;
        (asked.kind() == clap::error::ErrorKind::DisplayHelp).then(|| asked.to_string())
    }

    /// The same as [`parsed`](Self::parsed), but where a text lacks its quotes, the error says that.
    pub fn checked(&self, host: &dyn Host) -> Result<FigureCommand> {
        let parsed = self.parsed();
        for (place, argument) in self.arguments.iter().enumerate() {
            let names = self
                .definition(argument)
                .and_then(Arg::get_value_names)
                .unwrap_or_default();
            let after = self.arguments[place + 1..]
                .iter()
                .take_while(|next| next[0].is_empty());
            let strays: Vec<&str> = after.map(|stray| stray[1].as_str()).collect();
            let Some(&first) = strays
                .first()
                .filter(|_| names.iter().any(|name| name.contains("TEXT")))
            else {
                continue;
            };
            let mut rest = self.clone();
            rest.arguments.drain(place + 1..=place + strays.len());
            let is_in_the_way = parsed.is_err() && rest.parsed().is_ok();
            let is_known = first == "-"
                || host.has(first.as_ref())
                || (first.parse::<f64>().is_ok() && !is_in_the_way);
            let text =
                quoted(&[&argument[argument.len() - 1], strays.join(" ").as_str()].join(" "));
            require!(
                is_known,
                "{first} is not expected here; if it belongs to {argument}, put quotes around {text}",
                text,
                first = quoted(first),
                argument = argument[0]
            );
        }
        parsed
    }

    /// Parses the line as a command, which checks its values.
    pub fn parsed(&self) -> Result<FigureCommand> {
        FigureCommand::of(&self.words()[1..])
    }

    fn words(&self) -> Vec<String> {
        let is_dashed =
            |word: &str| word.len() > 1 && word.starts_with('-') && word.parse::<f64>().is_err();
        let is_escaped = self
            .arguments
            .iter()
            .any(|argument| argument[0].is_empty() && is_dashed(&argument[1]));
        let mut words = vec!["curvefig".into(), self.command.get_name().into()];
        let mut last = vec!["--".into()];
        for argument in &self.arguments {
            match &argument[..] {
                [name, value] if name.is_empty() => {
                    if is_escaped { &mut last } else { &mut words }.push(value.clone())
                }
                [name, value] if is_dashed(value) && !self.takes_dashes(argument) => {
                    words.push(format!("{name}={value}"))
                }
                all => words.extend_from_slice(all),
            }
        }
        words.extend(last.into_iter().filter(|_| is_escaped));
        words
    }

    fn takes_dashes(&self, argument: &Argument) -> bool {
        self.definition(argument)
            .is_some_and(Arg::is_allow_hyphen_values_set)
    }

    pub(super) fn definition(&self, argument: &Argument) -> Option<&'static Arg> {
        self.command.get_arguments().find(|option| {
            option
                .get_long()
                .is_some_and(|long| Some(long) == argument[0].get(2..))
        })
    }

    /// Whether an argument is one of these options, or in one of these groups of them.
    fn is_among(&self, argument: &Argument, names: &[&str]) -> bool {
        let groups = self
            .command
            .get_groups()
            .filter(|group| names.contains(&group.get_id().as_str()));
        let is_member = |option: &Arg| {
            groups
                .flat_map(|group| group.get_args())
                .any(|id| id == option.get_id())
        };
        argument[0]
            .get(2..)
            .is_some_and(|name| names.contains(&name))
            || self.definition(argument).is_some_and(is_member)
    }

    /// Whether it has one of these options, or an option in one of these groups.
    pub fn has(&self, names: &[&str]) -> bool {
        self.arguments
            .iter()
            .any(|argument| self.is_among(argument, names))
    }

    /// Whether it has an argument that is not an option.
    pub fn has_positionals(&self) -> bool {
        self.arguments.iter().any(|argument| argument[0].is_empty())
    }

    /// Every value that an option is given, in order.
    pub fn values_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let given = self
            .arguments
            .iter()
            .filter(move |argument| argument[0].get(2..) == Some(name));
        given
            .flat_map(|argument| &argument[1..])
            .map(String::as_str)
    }

    /// Warns of each option that is given again with another value, where a user may expect the two to add up.
    pub fn overridden(&self) -> Vec<Note> {
        const SELECTIONS: [&str; 12] = [
            "index",
            "layout",
            "rows",
            "cols",
            "levels",
            "panel",
            "window",
            "across",
            "index-column",
            "list",
            "color",
            "font",
        ];
        let mut warnings = Vec::new();
        for name in SELECTIONS {
            let Some(last) = self.value(name) else {
                continue;
            };
            if let Some(earlier) = self.values_of(name).find(|&value| value != last) {
                let [earlier, last] = [earlier, last].map(quoted);
                warnings.push(Note::warning(message!(
                    "`--{name}` counts only once, so {last} replaces {earlier}",
                    name,
                    last,
                    earlier
                )));
            }
        }
        warnings
    }

    /// Puts the options of `defaults` before its own, except those that its own overrule.
    pub fn with_defaults(mut self, defaults: Self) -> Self {
        let mut kept = Vec::new();
        for argument in defaults.arguments {
            match &argument[..] {
                [name, parts] if name == "--show" || name == "--hide" => {
                    let parts = parts.split(',').filter(|part| self.leaves_part_open(part));
                    kept.extend(parts.map(|part| vec![name.clone(), part.into()]));
                }
                _ if self.overrules(&argument[0]) => {}
                _ => kept.push(argument),
            }
        }
        self.arguments.splice(..0, kept);
        self
    }

    /// Whether its own options settle what the option `flag` would.
    fn overrules(&self, flag: &str) -> bool {
        match flag.trim_start_matches('-') {
            "mark" | "arrow" | "missing" | "labels" => false,
            "size" | "width" => self.has(&["size", "width"]),
            "pixel-ratio" => {
                // `800@2x` and paper have a density of their own.
                let mut sizes = self.values_of("size").chain(self.values_of("width"));
                let is_in_pixels = sizes.all(|size| {
                    size.chars()
                        .all(|letter| letter.is_ascii_digit() || letter == 'x')
                });
                self.has(&["pixel-ratio"]) || !is_in_pixels
            }
            name => self.has(&[name]),
        }
    }

    /// Whether the command has a part, and its own options neither show nor hide it.
    fn leaves_part_open(&self, part: &str) -> bool {
        let offered = self
            .definition(&option("show", part))
            .map(Arg::get_possible_values)
            .unwrap_or_default();
        let is_offered = offered
            .iter()
            .any(|value| !value.is_hide_set() && value.matches(part, true));
        let mut chosen = self
            .values_of("show")
            .chain(self.values_of("hide"))
            .flat_map(|parts| parts.split(','));
        let is_worded = (part == "caption" && self.has(&["caption"]))
            || (part == "legend" && self.has(&["legend-label"]));
        is_offered && !is_worded && !chosen.any(|own| own.eq_ignore_ascii_case(part))
    }

    /// The value of an option that counts, which is its last.
    pub(super) fn value(&self, name: &str) -> Option<&str> {
        Some(
            self.arguments
                .iter()
                .rfind(|argument| self.is_among(argument, &[name]))?
                .get(1)?,
        )
    }

    /// `dragon`, `squares`, `zorder`, `points` or `heatmap`.
    pub fn name(&self) -> &'static str {
        self.command.get_name()
    }

    pub(super) fn values(&self) -> Values {
        let mut places = self
            .command
            .get_positionals()
            .map(|place| place.get_id().as_str());
        let mut place = "";
        let mut values = Values::new();
        for argument in &self.arguments {
            let name = argument[0].get(2..).unwrap_or_else(|| {
                place = places.next().unwrap_or(place);
                place
            });
            values
                .entry(name.into())
                .or_default()
                .push(argument[1..].join(" "));
        }
        values
    }

    /// Gives options and positional arguments these values, in place of their own.
    pub(super) fn changed(self, changes: &Values) -> Self {
        changes.iter().fold(self, Self::set)
    }

    fn set(mut self, (name, values): (&String, &Vec<String>)) -> Self {
        if let Some(place) = self
            .command
            .get_positionals()
            .position(|place| place.get_id() == name.as_str())
        {
            let mut placed: Vec<_> = self
                .arguments
                .extract_if(.., |argument| argument[0].is_empty())
                .collect();
            let is_last = values.is_empty() || place + 1 == self.command.get_positionals().count();
            let later = placed
                .split_off(placed.len().min(place + 1))
                .into_iter()
                .filter(|_| !is_last);
            placed.resize(
                if values.is_empty() {
                    place.min(placed.len())
                } else {
                    place
                },
                vec![String::new(), "0".into()],
            );
            placed.extend(
                values
                    .iter()
                    .map(|value| vec![String::new(), value.clone()])
                    .chain(later),
            );
            self.arguments.splice(..0, placed);
            return self;
        }
        let flag = vec![format!("--{name}")];
        let count = self
            .definition(&flag)
            .and_then(Arg::get_num_args)
            .unwrap_or_default();
        let argument = |value: &String| {
            let words = value
                .splitn(count.max_values(), ' ')
                .filter(|word| !word.is_empty() || count.min_values() > 0);
            flag.iter()
                .cloned()
                .chain(words.map(String::from))
                .collect()
        };
        self.without(&[name]).with(values.iter().map(argument))
    }

    /// Takes these options out, and gives their words.
    pub fn remove(&mut self, names: &[&str]) -> Vec<String> {
        let (taken, kept): (Vec<_>, _) = std::mem::take(&mut self.arguments)
            .into_iter()
            .partition(|argument| self.is_among(argument, names));
        self.arguments = kept;
        taken.concat()
    }

    pub(super) fn without(&self, names: &[&str]) -> Self {
        let mut line = self.clone();
        line.remove(names);
        line
    }

    /// A call of the command `name` with those of its options that `keeps` accepts, and that the command has.
    pub(super) fn carried_into(&self, name: &str, keeps: impl Fn(&Arg) -> bool) -> Result<Self> {
        let mut line = Self::of(name, &[])?;
        for argument in &self.arguments {
            if line.definition(argument).is_some_and(&keeps) {
                line.arguments.push(argument.clone());
            }
        }
        Ok(line)
    }

    /// Removes these options, where they still have these values.
    pub(super) fn less(mut self, arguments: &[Argument]) -> Self {
        self.arguments
            .retain(|argument| !arguments.contains(argument));
        self
    }

    /// Adds arguments at the end of the line.
    pub fn with(mut self, arguments: impl IntoIterator<Item = Argument>) -> Self {
        self.arguments.extend(arguments);
        self
    }
}

/// An option's grammar alone. It takes any text, any number of times, and its id is its name with its dashes.
fn unchecked(option: &Arg) -> Arg {
    let long = option.get_long().unwrap_or_default();
    let takes_values = option.get_action().takes_values();
    let bare = Arg::new(format!("--{long}"))
        .long(long.to_owned())
        .short(option.get_short())
        .action(ArgAction::Append);
    let bare = bare
        .num_args(
            option
                .get_num_args()
                .unwrap_or(usize::from(takes_values).into()),
        )
        .default_missing_value("");
    bare.allow_hyphen_values(option.is_allow_hyphen_values_set())
        .allow_negative_numbers(takes_values)
}

fn may_be_bare(option: &Arg) -> bool {
    option
        .get_num_args()
        .is_some_and(|count| count.min_values() == 0)
}

/// Quoted for a POSIX shell.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // `shlex` would also quote commas and Hangul, which mean nothing to a shell.
        let is_plain = |word: &str| {
            word.chars()
                .all(|character| character.is_alphanumeric() || "-_.,:/%=@+".contains(character))
                && word.starts_with(|first| first != '=')
        };
        let quoter = shlex::Quoter::new().allow_nul(true);
        let words = self.words();
        let quoted = |word| {
            if is_plain(word) {
                Ok(word.into())
            } else {
                quoter.quote(word).map_err(|_| fmt::Error)
            }
        };
        f.write_str(
            &words
                .iter()
                .map(String::as_str)
                .map(quoted)
                .collect::<std::result::Result<Vec<_>, _>>()?
                .join(" "),
        )
    }
}
