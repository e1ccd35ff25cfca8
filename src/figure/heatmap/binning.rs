//! From data to bins: how fine the cells are, and how panels come to share them.

use super::{Bins, FINEST, HeatmapFigure, advice};
use crate::data::{Binned, Binning, Course, Source, Step, Subject, Time, Timeline, Wrap};
use crate::error::{Error, Result, require};
use crate::geometry::Layout;
use crate::page::Page;
use crate::plot::DOT;
use crate::style::{Canvas, Lang, Settings, Style};
use std::io::{Read, Seek};
use std::{result::Result as Fallible, sync::Arc};

/// The finest order where no size is given, and for rows, which should keep each index apart where they can.
const USUAL_ORDER: u32 = 9;
const WRAPPED_ORDER: u32 = 11;
const MOST_PANELS: usize = 32;

/// What the other panels of a figure ask of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Company {
    others: usize,
    levels: u32,
    clock: Option<(Time, Step)>,
    first: Option<u64>,
}

impl HeatmapFigure {
    /// Gathers a table, an array, addresses or bytes into cells, as fine as `style` can show.
    pub fn bin(&self, reader: impl Read, source: &Source, style: &Style) -> Result<Bins> {
        self.bins(style, source.file_name(), |binning| in_language(source, style).bin(reader, binning))
    }

    /// The same from a file. Times may take a second pass, for which [`bin`](Self::bin) and [`read`](Self::read) have
    /// to keep a copy in a temporary file.
    pub fn bin_seekable(&self, reader: impl Read + Seek, source: &Source, style: &Style) -> Result<Bins> {
        self.bins(style, source.file_name(), |binning| in_language(source, style).bin_seeking(reader, binning))
    }

    /// The same from a sequence of numbers. NaN is a missing value.
    pub fn bin_values(&self, values: impl IntoIterator<Item = f64>, style: &Style) -> Result<Bins> {
        self.bins(style, "", |binning| binning.of_values(values.into_iter()))
    }

    /// Gathers several inputs into the same cells. `bin` must bin one of them with the figure that it is given, and is
    /// called again for an input that started later or ended sooner than another.
    ///
    /// ```
    /// use curvefig::{HeatmapFigure, Style};
    ///
    /// let (figure, style) = (HeatmapFigure::new(), Style::new());
    /// let panels = figure.bin_panels(&[10, 1000], |figure, &len| figure.bin_values((0..len).map(f64::from), &style))?;
    /// assert_eq!(figure.draw_bins(&panels, &style)?.order, 5);
    /// # Ok::<(), curvefig::Error>(())
    /// ```
    pub fn bin_panels<T, E: From<Error>>(
        &self,
        inputs: &[T],
        mut bin: impl FnMut(&Self, &T) -> Fallible<Bins, E>,
    ) -> Fallible<Vec<Bins>, E> {
        if inputs.len() > MOST_PANELS {
            return Err(Error::argument(format!("there are more panels than the limit of {MOST_PANELS}")).into());
        }
        let mut figure =
            Self { company: Company { others: inputs.len().saturating_sub(1), ..Company::default() }, ..self.clone() };
        let mut panels = inputs.iter().map(|input| bin(&figure, input)).collect::<Fallible<Vec<_>, E>>()?;
        let mut again = |figure: &Self, panels: &mut [Bins], differs: &dyn Fn(&Binned) -> bool| {
            for (bins, input) in panels.iter_mut().zip(inputs).filter(|(bins, _)| differs(&bins.binned)) {
                *bins = bin(figure, input)?;
            }
            Ok::<(), E>(())
        };
        // The earliest time, and the longest step, which leaves no false gaps. A longer step may start earlier still.
        for _ in 0..2 {
            let clocks = panels.iter().filter_map(|bins| clock(&bins.binned));
            let earlier = |one, other| std::cmp::min_by_key(one, other, |time: &Time| time.utc());
            figure.company.clock =
                clocks.reduce(|(origin, step), (other, its)| (earlier(origin, other), step.max(its)));
            again(&figure, &mut panels, &|binned| {
                clock(binned).is_some() && grid(clock(binned)) != grid(figure.company.clock)
            })?;
        }
        let first = |binned: &Binned| clock(binned).map(|_| binned.indices.first);
        figure.company.first = panels.iter().filter_map(|bins| first(&bins.binned)).min();
        again(&figure, &mut panels, &|binned| first(binned) > figure.company.first)?;
        figure.company.levels = panels.iter().map(|bins| bins.binned.order + bins.binned.level).max().unwrap_or(0);
        again(&figure, &mut panels, &|binned| binned.order + binned.level < figure.company.levels)?;
        check_alike(&panels)?;
        let placed = panels.iter().map(|bins| bins.binned.placed).sum();
        panels.first().map(|bins| self.check_filled(placed, bins.order)).transpose()?;
        Ok(panels)
    }

    fn bins(&self, style: &Style, name: &str, bin: impl FnOnce(Binning) -> Result<Binned>) -> Result<Bins> {
        let settings = self.settings(style)?;
        let finest = match settings.canvas {
            _ if self.wrap.is_some() => WRAPPED_ORDER,
            Canvas::Natural => USUAL_ORDER,
            _ => self.finest_order(&settings)?,
        };
        let mut binned = bin(Binning {
            order: self.order,
            finest,
            aggregate: self.aggregate,
            window: self.window.map(|window| window.0),
            row: if let Some(Wrap::Time(row)) = self.wrap { Some(row) } else { None },
            least_levels: self.company.levels,
            clock: self.company.clock,
            first: self.company.first,
            len: None,
        })?;
        if self.company.others == 0 {
            self.check_filled(binned.placed, binned.order)?;
        }
        let course = Course::new(&binned, self.layout, self.wrap)?;
        binned.notes.extend(advice::notes(&binned, self.wrap));
        Ok(Bins::new(binned, course, name))
    }

    fn check_filled(&self, placed: u128, filled: u32) -> Result<()> {
        require!(placed > 0, "no value lies in --window; widen it, or draw all the data to see where it is");
        let wanted = self.order.unwrap_or(filled);
        require!(
            wanted <= filled,
            "--order {wanted} is finer than the data, which fills order {filled}; use at most that, or widen --window"
        );
        Ok(())
    }

    /// The order at which a cell is a pixel. It must be known before any data is read, so a few values stand in.
    fn finest_order(&self, settings: &Arc<Settings>) -> Result<u32> {
        let side_with = |values: &[f64], caption: String| {
            let binned = Binning { finest: 1, ..Binning::default() }.of_values(values.iter().copied())?;
            let course = Course::new(&binned, Layout::Z, None)?;
            let panels = vec![Bins::new(binned, course, ""); self.company.others + 1];
            let (page, _) = Self::new().page(settings.clone(), &panels)?;
            Result::Ok(Page { caption, ..page }.plot_size().width + 1e-6)
        };
        let finest = |side: f64| (side.max(1.0) as u64).ilog2().min(FINEST);
        let Some(order) = self.order else {
            // It must hold whatever the legend and the caption turn out to be.
            let words = settings.words;
            let wordy =
                [words.entries(Subject::Addresses, 1 << 32), words.entropy(), words.heatmap()].join(DOT).repeat(2);
            return Ok(finest(side_with(&[1.0, f64::NAN, 1.0, 1.0], wordy)?));
        };
        let side = side_with(&[1.0], "…".into())?;
        require!(
            order <= finest(side),
            "--order {order} needs a grid of {} px, but this size leaves it {side:.0}; use order {}, or a larger --size",
            1 << order,
            finest(side)
        );
        Ok(finest(side))
    }
}

/// The source, with the hint at its encoding that the figure's language gives.
fn in_language(source: &Source, style: &Style) -> Source {
    source.clone().expects_korean(source.expects_korean || style.lang == Lang::Ko)
}

/// The time of index 0 and the step, where rows are placed by time.
fn clock(binned: &Binned) -> Option<(Time, Step)> {
    if let Some(Timeline::Even(axis)) = &binned.timeline { Some((axis.origin(), axis.step)) } else { None }
}

/// The same, whether or not the time has an offset.
fn grid(clock: Option<(Time, Step)>) -> Option<(Time, Step)> {
    clock.map(|(origin, step)| (origin.utc(), step))
}

/// A cell must mean the same in every panel.
pub fn check_alike(panels: &[Bins]) -> Result<()> {
    let kind = |bins: &Bins| (bins.binned.subject, clock(&bins.binned).is_some());
    let cells = |Bins { binned, course, .. }: &Bins| {
        (binned.order, binned.level, grid(clock(binned)), course.grid, course.wrap)
    };
    for pair in panels.windows(2) {
        if kind(&pair[0]) != kind(&pair[1]) {
            return Err(Error::input(
                "the inputs are of different kinds, such as values and addresses; draw them apart, or give --input-format",
            ));
        }
        require!(cells(&pair[0]) == cells(&pair[1]), "the panels do not share their cells; make them with bin_panels");
    }
    Ok(())
}
