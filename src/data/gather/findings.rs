//! What the batches of a table have remarked on, and the refusals that follow from it.

use crate::data::bins::{MAX_PANELS, too_many_panels};
use crate::data::plan::TimeField;
use crate::data::rows::{Batch, Reason, Remarks, Rival, Suspect};
use crate::data::text::Time;
use crate::diagnostic::{Message, message};
use crate::error::{Error, Result};
use crate::spelling::quoted;

/// The remarks of all the batches so far, joined.
#[derive(Default)]
pub struct Findings {
    pub all: Remarks,
    has_rows: bool,
}

impl Findings {
    /// Takes in a batch's remarks, and numbers its panels as those of the whole table.
    pub fn add(&mut self, batch: &mut Batch) -> Result<()> {
        let all = &mut self.all;
        let own = &mut batch.remarks;
        all.rivals
            .resize(all.rivals.len().max(own.rivals.len()), Rival::default());
        for (rival, later) in all.rivals.iter_mut().zip(own.rivals.drain(..)) {
            rival.has_failed |= later.has_failed;
            rival.has_won |= later.has_won;
            rival.difference = rival.difference.take().or(later.difference);
        }
        all.usage.join(std::mem::take(&mut own.usage))?;
        own.failure.take().map_or(Ok(()), Err)?;
        all.skipped.join(std::mem::take(&mut own.skipped));
        all.bare_time = all.bare_time.take().or(own.bare_time.take());
        all.offset_time = all.offset_time.take().or(own.offset_time.take());
        all.footer = all.footer.take().or(own.footer.take());
        if let Some(Suspect { line, text }) = all
            .footer
            .as_ref()
            .filter(|footer| batch.lines.last() > Some(&footer.line))
        {
            let message = message!(
                "{text} stands where the other rows have a time or an index; correct it, or remove the line",
                text = quoted(text)
            );
            return Err(Error::input(message).at(*line));
        }
        if !batch.values.is_empty() {
            self.add_suspects(own);
        }

        let all = &mut self.all;
        let mut numbers = Vec::new();
        for name in own.panels.drain(..) {
            let number = all
                .panels
                .iter()
                .position(|known| *known == name)
                .unwrap_or(all.panels.len());
            if number == all.panels.len() {
                all.panels.push(name);
            }
            numbers.push(number as u64);
        }
        if !numbers.is_empty() {
            batch
                .groups
                .iter_mut()
                .for_each(|panel| *panel = numbers[*panel as usize]);
        }
        if all.panels.len() > MAX_PANELS {
            Err(too_many_panels())
        } else {
            Ok(())
        }
    }

    /// Takes the labels that might name a total from a batch that has rows: the table's first, and the last so far.
    pub fn add_suspects(&mut self, later: &mut Remarks) {
        if !std::mem::replace(&mut self.has_rows, true) {
            self.all.first_suspect = later.first_suspect.take();
        }
        self.all.last_suspect = later.last_suspect.take();
    }

    /// Whether another format reads all the times so far, one of which the plan's own did not.
    pub fn has_a_better_format(&self) -> bool {
        self.all
            .rivals
            .iter()
            .any(|rival| rival.has_won && !rival.has_failed)
    }

    /// Refuses times that can be read in two ways.
    pub fn check_times(&self, field: &TimeField) -> Result<()> {
        let mut rivals = self.all.rivals.iter().filter(|rival| !rival.has_failed);
        if let Some(Suspect { line, text }) = rivals.find_map(|rival| rival.difference.as_ref()) {
            let mut ways = Vec::new();
            for format in &field.formats {
                ways.extend(format.read(text).map(|time| {
                    message!(
                        "`--time-format {format}` for {time}",
                        format,
                        time = time.label()
                    )
                }));
            }
            let message = message!(
                "{text} can be read as several dates; give {ways}",
                text = quoted(text),
                ways = ways
                    .into_iter()
                    .reduce(|first, second| message!("{first}, or {second}", first, second))
                    .unwrap_or_default()
            );
            return Err(Error::input(message).at(*line));
        }
        if let (Some(bare), Some(other), true) = (
            &self.all.bare_time,
            &self.all.offset_time,
            field.zone.is_written(),
        ) {
            let offset = field.formats[0]
                .read(&other.text)
                .map_or("UTC".into(), Time::offset_text);
            let message = message!(
                "{text} has no offset, but the time on line {line} has one; give the zone of the times without one, as in `--time-zone {offset}`",
                offset,
                text = quoted(&bare.text),
                line = other.line
            );
            return Err(Error::input(message).at(bare.line));
        }
        Ok(())
    }

    /// The error for a list of addresses that has none.
    pub fn no_addresses(&self) -> Option<Error> {
        let only =
            match [Reason::Ipv6, Reason::NoAddress].map(|reason| self.all.skipped.count(reason)) {
                [0, 0] => return None,
                [0, bare] => message!("{lines} without any", lines = Message::count(bare, "line")),
                [ipv6, _] => Message::count(ipv6, "IPv6 line"),
            };
        Some(Error::input(message!(
            "the input has no IPv4 addresses, only {only}",
            only
        )))
    }
}
