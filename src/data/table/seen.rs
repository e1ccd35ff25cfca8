//! Blocks of rows, merged in order.

use super::block::Rows;
use super::index::RowSearch;
use super::times::SeenTimes;
use crate::data::Indices;
use crate::data::asides::Asides;
use crate::data::bins::{Binner, Binning, Subject};
use crate::data::text::Usage;
use crate::data::timeline::Edges;
use crate::error::{Note, Result};

/// What the blocks have shown so far.
pub struct Seen {
    pub bins: Binner,
    /// The position of the next row, and the missing values that count only if it comes.
    next: u64,
    blanks: u64,
    pub edges: Edges,
    pub search: Option<RowSearch>,
    pub times: SeenTimes,
    pub usage: Usage,
    pub asides: Asides,
    odd: Option<(u64, String)>,
}

impl Seen {
    pub fn new(binning: Binning, subject: Subject, search: Option<RowSearch>) -> Result<Self> {
        let bins = Binner::new(binning, subject)?;
        let edges = Edges::new(binning.indices()?.unwrap_or(Indices::ALL), bins.shape().0);
        let (times, usage, asides) = Default::default();
        Ok(Self { bins, next: 0, blanks: 0, edges, search, times, usage, asides, odd: None })
    }

    pub fn take(&mut self, rows: Rows, block: &str, lines: u64) -> Result<()> {
        self.times.join(rows.seen, lines);
        rows.failure.map_or(Ok(()), |error| Err(error.after(lines)))?;
        self.usage.join(rows.usage, lines)?;
        self.bins.totals.join(rows.totals);
        self.asides.join(rows.asides);
        self.odd = self.odd.take().or(rows.odd.map(|(line, text)| (lines + line, text)));
        if !rows.ones.is_empty() {
            self.bins.add_ones(&rows.ones);
        }
        if !rows.ranges.is_empty() {
            let (first, follows) = (rows.ranges[0].first, |(range, next): (&Indices, u64)| {
                *range == Indices::only(rows.ranges[0].first.wrapping_add(next))
            });
            match first < 1 << 63 && rows.ranges.iter().zip(0..).all(follows) {
                true => self.bins.place_run(first, &rows.values),
                false => {
                    rows.ranges.iter().zip(rows.values).for_each(|(&range, value)| self.bins.place_range(range, value))
                }
            }
            return Ok(());
        }
        if !rows.values.is_empty() {
            self.bins.totals.add(f64::NAN, self.blanks);
            self.next += std::mem::take(&mut self.blanks);
        }
        self.bins.place_run(self.next, &rows.values);
        self.edges.add(self.next, &rows.times, block);
        self.search.iter_mut().for_each(|search| search.add(self.next, &rows.times, block));
        self.next += rows.values.len() as u64;
        self.blanks += rows.blanks;
        Ok(())
    }

    pub fn notes(&self) -> Vec<Note> {
        let odd = self.odd.as_ref().map(|(line, what)| Note::warning(format!("line {line} {what}")));
        self.asides.notes().chain(odd).chain(self.usage.warning()).collect()
    }
}
