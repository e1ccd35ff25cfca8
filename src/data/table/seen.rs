//! Blocks of rows, merged in order.

use super::rows::Rows;
use super::times::{RowSearch, TimeIndex};
use crate::data::bins::{Binner, Binning, Subject};
use crate::data::text::{DecimalMarks, Time};
use crate::data::timeline::Edges;
use crate::data::{Indices, Source};
use crate::error::{Error, Result};

/// What the blocks have shown so far.
pub struct Seen {
    pub bins: Binner,
    /// The position of the next row, and the missing values that count only if it comes.
    next: u64,
    blanks: u64,
    pub edges: Edges,
    pub search: Option<RowSearch>,
    marks: DecimalMarks,
    pub comments: u64,
    pub empty: u64,
    pub skipped: u64,
    pub odd: Option<(u64, String)>,
    earlier: Option<Time>,
    rival_fails: bool,
    rival_differs: Option<(u64, String)>,
}

impl Seen {
    pub fn new(binning: Binning, subject: Subject, search: Option<RowSearch>) -> Result<Self> {
        let bins = Binner::new(binning, subject)?;
        Ok(Self {
            edges: Edges::new(binning.indices()?.unwrap_or(Indices::ALL), bins.shape().0),
            bins,
            next: 0,
            blanks: 0,
            search,
            marks: DecimalMarks::default(),
            comments: 0,
            empty: 0,
            skipped: 0,
            odd: None,
            earlier: None,
            rival_fails: false,
            rival_differs: None,
        })
    }

    pub fn take(&mut self, rows: Rows, block: &str, lines: u64) -> Result<()> {
        let numbered = |(line, text): (u64, String)| (lines + line, text);
        self.marks.join(rows.marks, lines)?;
        self.bins.totals.join(rows.totals);
        self.comments += rows.comments;
        self.empty += rows.empty;
        self.skipped += rows.skipped;
        self.odd = self.odd.take().or(rows.odd.map(numbered));
        self.earlier = self.earlier.into_iter().chain(rows.earlier).min();
        self.rival_fails |= rows.rival_fails;
        self.rival_differs = self.rival_differs.take().or(rows.rival_differs.map(numbered));
        if !rows.ranges.is_empty() {
            rows.ranges.into_iter().zip(rows.values).for_each(|(range, value)| self.bins.place_range(range, value));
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

    /// Changes the index by what the whole table showed, and tells whether it did.
    pub fn revise(
        &self,
        index: &mut TimeIndex,
        outcome: &Result<()>,
        source: &Source,
        binning: Binning,
    ) -> Result<bool> {
        let has_a_rival = index.times.formats.len() > 1 && !self.rival_fails;
        match (outcome, &self.rival_differs) {
            (Err(error), _) if has_a_rival && index.times.is_unreadable(error) => {
                let mut times = index.times.clone();
                times.formats.remove(0);
                *index = times.index(source.step, binning);
                Ok(true)
            }
            (Err(_), _) => Ok(false),
            (Ok(()), Some((line, field))) if has_a_rival => Err(Error::input(index.times.ambiguity(field)).at(*line)),
            (Ok(()), _) => {
                index.origin = self.earlier.map_or(index.origin, |earlier| index.origin_for(earlier, binning));
                Ok(self.earlier.is_some())
            }
        }
    }
}
