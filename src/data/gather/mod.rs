//! Puts batches of rows into cells.
//!
//! A pass holds the first rows, settles from them where rows go, and then streams the rest. Most tables fit in what it
//! holds. If a longer one proves it wrong, the table is read again with that hindsight.

mod chunk;
mod findings;
mod placement;
mod repeats;
mod statistics;

use super::bins::{Binned, Binning, MAX_PANELS, Totals};
use super::plan::{Key, ReadPlan};
use super::rows::{Batch, Reason, Suspect, index_of_key};
use super::text::Step;
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::{grouped, quoted};
use chunk::Chunk;
pub use findings::Findings;
use placement::{Facts, Panel, Placement};
use repeats::{FoldTracker, SeriesCheck};

/// How many rows a pass holds before it settles where they go.
const HELD: usize = 1 << 16;
/// Rows are placed so many at a time, however they arrived. Sums then round alike for files, frames and sorted rows.
const CHUNK: usize = 1 << 12;
/// Rows that are out of order are sorted in memory.
const MAX_SORTED: usize = 100_000_000;

/// What an earlier pass has learned.
#[derive(Default)]
pub struct Hindsight {
    must_sort: bool,
    facts: Option<Facts>,
}

pub enum Outcome {
    /// The cells of each panel.
    Done(Vec<Binned>),
    Again(Box<ReadPlan>, Box<Hindsight>),
}

/// One reading of a table.
pub struct Pass<'a> {
    plan: &'a ReadPlan,
    binning: Binning,
    step: Option<Step>,
    hindsight: Hindsight,
    /// Set when the pass has learned something that it must start again for.
    retry: Option<(ReadPlan, Hindsight)>,
    findings: Findings,
    folds: [FoldTracker; MAX_PANELS],
    series: SeriesCheck,
    /// The rows that have not been placed yet, and the missing values that count only if another row comes.
    held: Batch,
    blanks: usize,
    last_key: i64,
    first_value: Option<f64>,
    facts: Facts,
    placement: Option<Placement>,
    panels: Vec<Panel>,
}

impl<'a> Pass<'a> {
    pub fn new(
        plan: &'a ReadPlan,
        binning: Binning,
        step: Option<Step>,
        hindsight: Hindsight,
    ) -> Self {
        Self {
            plan,
            binning,
            step,
            hindsight,
            retry: None,
            findings: Findings::default(),
            folds: Default::default(),
            series: SeriesCheck::default(),
            held: Batch::default(),
            blanks: 0,
            last_key: i64::MIN,
            first_value: None,
            facts: Facts::default(),
            placement: None,
            panels: Vec::new(),
        }
    }

    /// Whether a table with this plan may have to be read again.
    pub fn may_repeat(plan: &ReadPlan) -> bool {
        needs_order(plan) || plan.panel.is_some() || plan.width() > 1
    }

    pub fn take(&mut self, mut batch: Batch) -> Result<()> {
        let outcome = self.findings.add(&mut batch);
        if self.findings.has_a_better_format() {
            let mut plan = self.plan.clone();
            if let Key::Time(field) = &mut plan.key {
                field.formats.remove(0);
            }
            return self.start_again(plan, Hindsight::default());
        }
        outcome?;
        if matches!(&self.plan.key, Key::Time(field) if !field.zone.is_written()) {
            FoldTracker::resolve(&mut self.folds, &mut batch, self.plan.panel.is_some());
        }
        if needs_order(self.plan)
            && !self.hindsight.must_sort
            && !self.goes_on_in_order(&batch.keys)
        {
            if self.placement.is_some() {
                return self.start_again(
                    self.plan.clone(),
                    Hindsight {
                        must_sort: true,
                        facts: None,
                    },
                );
            }
            self.hindsight.must_sort = true;
        }
        self.hold(&batch);
        if self.hindsight.must_sort && self.held_rows() > MAX_SORTED {
            let limit = grouped(MAX_SORTED);
            return Err(Error::input(message!(
                "rows out of order are past the limit of {limit}; sort the file first",
                limit
            )));
        }
        if !batch.remarks.addresses.is_empty() {
            self.decide_placement()?;
            self.panels[0].bins.add_ones(&batch.remarks.addresses);
        }
        if !self.hindsight.must_sort
            && self.held_rows()
                > if self.placement.is_some() {
                    CHUNK
                } else {
                    HELD
                }
        {
            // The last row stays, since it may turn out to be a total.
            self.place((self.held_rows() - 1) / CHUNK * CHUNK)?;
        }
        Ok(())
    }

    /// Ends the reading with an error that [`finish`](Self::finish) then ignores.
    fn start_again(&mut self, plan: ReadPlan, hindsight: Hindsight) -> Result<()> {
        self.retry = Some((plan, hindsight));
        Err(Error::input(message!("the table must be read again")))
    }

    fn goes_on_in_order(&mut self, keys: &[i64]) -> bool {
        let follows = keys.first().is_none_or(|&first| first >= self.last_key);
        self.last_key = keys.last().copied().unwrap_or(self.last_key);
        follows && keys.is_sorted()
    }

    fn hold(&mut self, batch: &Batch) {
        if !batch.values.is_empty() {
            let len = self.held.values.len() + std::mem::take(&mut self.blanks);
            self.held.values.resize(len, f64::NAN);
        }
        self.held.append(batch);
        self.blanks += batch.remarks.blanks;
        self.first_value = self.first_value.or(batch.values.first().copied());
    }

    fn held_rows(&self) -> usize {
        self.held.values.len() / self.plan.width()
    }

    /// Adds rows to what is known about the table.
    fn learn(&self, facts: &mut Facts, chunk: Chunk) {
        facts.has_offsets = self.findings.all.offset_time.is_some();
        facts.panels = self.findings.all.panels.len();
        match &self.plan.key {
            Key::Time(field) => facts
                .times
                .add(chunk, placement::window_of(self.binning, &field.zone)),
            Key::Position => facts.rows += chunk.len() as u64,
            _ => {
                facts.rows = chunk
                    .keys
                    .iter()
                    .map(|&key| index_of_key(key).saturating_add(1))
                    .fold(facts.rows, u64::max)
            }
        }
    }

    /// Decides where rows go, unless that is done, and gives each panel its cells.
    fn decide_placement(&mut self) -> Result<()> {
        let placement = match self.placement.take() {
            Some(placement) => placement,
            None => {
                let facts = self.hindsight.facts.clone().unwrap_or_else(|| {
                    let mut facts = Facts::default();
                    self.learn(
                        &mut facts,
                        Chunk::new(&self.held, self.plan.width(), 0..self.held_rows()),
                    );
                    facts
                });
                Placement::new(self.plan, self.binning, self.step, &facts)?
            }
        };
        while self.panels.len() < self.findings.all.panels.len().max(1) {
            self.panels.push(Panel::new(self.plan, placement.binning)?);
        }
        self.placement = Some(placement);
        Ok(())
    }

    /// Places the first rows of those that are held.
    fn place(&mut self, rows: usize) -> Result<()> {
        self.decide_placement()?;
        let plan = self.plan;
        let mut held = std::mem::take(&mut self.held);
        let mut facts = std::mem::take(&mut self.facts);
        for start in (0..rows).step_by(CHUNK) {
            let chunk = Chunk::new(&held, plan.width(), start..rows.min(start + CHUNK));
            self.learn(&mut facts, chunk);
            if !plan.series.is_empty() && plan.reads_series {
                let has_zone = matches!(&plan.key, Key::Time(field) if !field.zone.name.is_empty());
                self.series
                    .check(plan, chunk, facts.has_offsets || has_zone)?;
            } else if !plan.series.is_empty() && self.series.finds_a_repeat(chunk) {
                let hindsight = std::mem::take(&mut self.hindsight);
                return self.start_again(
                    ReadPlan {
                        reads_series: true,
                        ..plan.clone()
                    },
                    hindsight,
                );
            }
            if let Some(placement) = &self.placement {
                placement.place(plan, chunk, &mut self.panels);
            }
        }
        chunk::remove_first(&mut held, plan.width(), rows);
        self.held = held;
        self.facts = facts;
        Ok(())
    }

    /// `reading` is what came of giving it the batches.
    pub fn finish(mut self, reading: Result<()>) -> Result<Outcome> {
        let placed = reading.and_then(|()| self.place_the_rest());
        if let Some((plan, hindsight)) = self.retry.take() {
            return Ok(Outcome::Again(plan.into(), hindsight.into()));
        }
        placed?;
        let right = Placement::new(self.plan, self.binning, self.step, &self.facts)?;
        if self.hindsight.facts.is_none()
            && self
                .placement
                .as_ref()
                .is_some_and(|used| !used.agrees_with(&right))
        {
            let hindsight = Hindsight {
                must_sort: self.hindsight.must_sort,
                facts: Some(self.facts),
            };
            return Ok(Outcome::Again(self.plan.clone().into(), hindsight.into()));
        }
        self.into_bins(right).map(Outcome::Done)
    }

    fn place_the_rest(&mut self) -> Result<()> {
        if let Key::Time(field) = &self.plan.key {
            self.findings.check_times(field)?;
        }
        self.leave_out_a_total()?;
        if self.hindsight.must_sort {
            chunk::sort(&mut self.held, self.plan.width());
        }
        self.place(self.held_rows())?;
        if let Key::Time(field) = &self.plan.key {
            if self.binning.window.is_none() {
                self.facts.times.check_for_strays()?;
            }
            if self.hindsight.must_sort
                && field.formats[0].lacks_a_year()
                && self.facts.times.is_long()
            {
                return Err(Error::input(message!(
                    "the times have no year, and seem to pass a New Year; add the year to them"
                )));
            }
        }
        Ok(())
    }

    /// Leaves out a first or last row that equals the sum of the others, if something else marks it too: a label such as
    /// `All`, or a time that an earlier row has.
    fn leave_out_a_total(&mut self) -> Result<()> {
        let rows = self.held_rows();
        if self.plan.width() > 1
            || self.plan.panel.is_some()
            || rows == 0
            || (rows < 3 && self.placement.is_none())
        {
            return Ok(());
        }
        let sum = self
            .panels
            .iter()
            .map(|panel| panel.bins.totals.sum)
            .sum::<f64>()
            + Totals::of(&self.held.values).sum;
        let last = self
            .findings
            .all
            .last_suspect
            .take()
            .or_else(|| self.dated_suspect());
        let first = self.findings.all.first_suspect.take();
        let (suspect, kept) = match (first, last) {
            (_, Some(last)) if is_half_of(self.held.values[rows - 1], sum) => (last, 0..rows - 1),
            (Some(first), _) if self.first_value.is_some_and(|value| is_half_of(value, sum)) => {
                if self.placement.is_some() {
                    let message = message!(
                        "{text} sums up the other rows; remove the line",
                        text = quoted(&first.text)
                    );
                    return Err(Error::input(message).at(first.line));
                }
                (first, 1..rows)
            }
            _ => return Ok(()),
        };
        self.findings
            .all
            .skipped
            .add(Reason::Summary, suspect.line, &suspect.text);
        chunk::select(&mut self.held, 1, kept);
        Ok(())
    }

    /// The last row, if it alone is out of order and repeats an earlier time, as the total of a whole period does.
    fn dated_suspect(&self) -> Option<Suspect> {
        let (last, others) = self
            .held
            .keys
            .split_last()
            .filter(|_| self.hindsight.must_sort)?;
        let row = Chunk::new(&self.held, 1, others.len()..others.len() + 1);
        (!row.offsets.is_empty() && others.is_sorted() && others.binary_search(last).is_ok()).then(
            || Suspect {
                line: row.lines[0],
                text: row.time(0).label(),
            },
        )
    }

    fn into_bins(self, placement: Placement) -> Result<Vec<Binned>> {
        let Self {
            plan,
            findings,
            mut panels,
            ..
        } = self;
        let skipped = &findings.all.skipped;
        panels[0].bins.totals.missing += u128::from(skipped.count(Reason::NoKey));
        let has_values = panels.iter().any(|panel| panel.bins.totals.count > 0);
        if let Some(error) = findings.no_addresses().filter(|_| !has_values) {
            return Err(error);
        }
        let mut origin = plan.origin();
        if let Some(axis) = &placement.axis {
            let start = axis.at(0).unwrap_or(axis.origin).label();
            let start = format!("{start} {}", axis.clock.name);
            origin = message!(
                "{origin} in steps of {step} from {start}",
                origin,
                step = axis.step,
                start = start.trim_end()
            );
        }
        let levels = panels
            .iter()
            .map(|panel| panel.bins.levels())
            .max()
            .unwrap_or(0);
        let mut all = Vec::new();
        for (number, mut panel) in panels.into_iter().enumerate() {
            panel.bins.widen(levels);
            all.push(Binned {
                is_indexed: plan.key != Key::Position,
                timeline: placement.axis.clone(),
                matrix: placement.matrix,
                name: plan.value_name().into(),
                unit: plan.spelling.unit.clone(),
                group: findings.all.panels.get(number).cloned(),
                origin: origin.clone(),
                ipv6_lines: if number == 0 {
                    skipped.count(Reason::Ipv6)
                } else {
                    0
                },
                notes: if number == 0 {
                    plan.warning
                        .iter()
                        .cloned()
                        .chain(skipped.notes())
                        .collect()
                } else {
                    Vec::new()
                },
                ..panel.bins.finish()
            });
        }
        Ok(all)
    }
}

/// Times must be in order to be surveyed, and indices to be checked for a second series.
fn needs_order(plan: &ReadPlan) -> bool {
    matches!(plan.key, Key::Time(_)) || !plan.series.is_empty()
}

/// Whether a value makes up half of a sum. Published totals are rounded.
pub fn is_half_of(value: f64, sum: f64) -> bool {
    value != 0.0 && (sum - 2.0 * value).abs() <= 0.002 * value.abs()
}
