//! From data to bins: how fine the cells are, and how panels come to share them.

use super::{Bins, HeatmapFigure};
use crate::data::{Alignment, Axis, Binned, Binning, MAX_PANELS, Replay, Source};
use crate::diagnostic::message;
use crate::error::{Error, Result, require};
use crate::style::{Lang, Style};
use std::io::{Read, Seek};
use std::result::Result as Fallible;

impl HeatmapFigure {
    /// Gathers a table, an array, addresses or bytes into cells, as fine as `style` can show.
    pub fn bin(&self, reader: impl Read, source: &Source, style: &Style) -> Result<Bins> {
        only(self.bin_groups(reader, source, style)?)
    }

    /// Like [`bin`](Self::bin), from a file. A table may take a second pass, for which `bin` and [`read`](Self::read) have
    /// to keep a copy in a temporary file.
    pub fn bin_seekable(
        &self,
        reader: impl Read + Seek,
        source: &Source,
        style: &Style,
    ) -> Result<Bins> {
        only(self.bin_groups_seekable(reader, source, style)?)
    }

    /// Like [`bin`](Self::bin), with bins for each value of the source's [`panel_column`](Source::panel_column).
    pub fn bin_groups(
        &self,
        mut reader: impl Read,
        source: &Source,
        style: &Style,
    ) -> Result<Vec<Bins>> {
        self.bin_input(Replay::of_pipe(&mut reader), source, style)
    }

    /// Like [`bin_groups`](Self::bin_groups), from a file.
    pub fn bin_groups_seekable(
        &self,
        mut reader: impl Read + Seek,
        source: &Source,
        style: &Style,
    ) -> Result<Vec<Bins>> {
        self.bin_input(Replay::of_file(&mut reader)?, source, style)
    }

    /// Like [`bin`](Self::bin), from a sequence of numbers. NaN is a missing value.
    pub fn bin_values(&self, values: impl IntoIterator<Item = f64>, style: &Style) -> Result<Bins> {
        let binned = self.binning(style)?.of_values(values.into_iter())?;
        only(self.bins_of(vec![binned], "")?)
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
    pub fn bin_panels<T, B: Into<Vec<Bins>>, E: From<Error>>(
        &self,
        inputs: &[T],
        mut bin: impl FnMut(&Self, &T) -> Fallible<B, E>,
    ) -> Fallible<Vec<Bins>, E> {
        /// Each round settles one thing: the step, the origin, the window, or the size of the grid.
        const MAX_ROUNDS: usize = 6;
        let mut figure = Self {
            inputs: inputs.len(),
            ..self.clone()
        };
        let mut panels: Vec<Vec<Bins>> = vec![Vec::new(); inputs.len()];
        check_count(inputs.len())?;
        for _ in 0..MAX_ROUNDS {
            for (own, input) in panels.iter_mut().zip(inputs) {
                if own
                    .first()
                    .is_none_or(|bins| !is_aligned(&bins.binned, figure.alignment))
                {
                    *own = bin(&figure, input)?.into();
                }
            }
            let all: Vec<&Binned> = panels.iter().flatten().map(|bins| &*bins.binned).collect();
            figure.alignment = next_alignment(&all);
        }
        let panels = panels.concat();
        check_count(panels.len())?;
        check_alike(&panels)?;
        self.check_filled(&panels)?;
        Ok(panels)
    }

    fn bin_input(&self, mut input: Replay, source: &Source, style: &Style) -> Result<Vec<Bins>> {
        let source = source
            .clone()
            .expects_korean(source.expects_korean || style.lang == Some(Lang::Ko));
        self.bins_of(
            source.bin(&mut input, self.binning(style)?)?,
            source.file_name(),
        )
    }

    /// How the data is to be gathered into cells. Of the style, only the canvas counts, so adding a title changes no value.
    fn binning(&self, style: &Style) -> Result<Binning> {
        let binning = Binning {
            order: self.order,
            canvas: self
                .settings(style)?
                .canvas
                .sides()
                .map(|sides| [sides.width, sides.height]),
            panels: self.inputs,
            aggregate: self.aggregate,
            window: self.window.map(|window| window.0),
            wrap: self.wrap,
            has_layout: self.layout.is_some(),
            alignment: self.alignment,
            len: None,
        };
        if let (Some(order), Some(_), None) = (self.order, binning.canvas, self.wrap) {
            let finest = binning.finest();
            require!(
                order <= finest,
                "`--order {order}` needs a grid of {side} px, which this size has no room for; use order {finest}, or a larger --size",
                order,
                finest,
                side = 1 << order
            );
        }
        Ok(binning)
    }

    fn bins_of(&self, panels: Vec<Binned>, name: &str) -> Result<Vec<Bins>> {
        let panels = panels
            .into_iter()
            .map(|binned| Bins::new(binned, self, name))
            .collect::<Result<Vec<_>>>()?;
        if self.inputs <= 1 {
            self.check_filled(&panels)?;
        }
        Ok(panels)
    }

    fn check_filled(&self, panels: &[Bins]) -> Result<()> {
        let Some(Bins {
            order: filled,
            binned,
            ..
        }) = panels.first()
        else {
            return Ok(());
        };
        require!(
            panels.iter().any(|bins| bins.binned.placed > 0),
            "no value lies in --window; widen it, or draw all the data to see where it is"
        );
        let wanted = self.order.unwrap_or(*filled);
        require!(
            wanted <= *filled || binned.matrix.is_some(),
            "`--order {wanted}` is finer than the data, which fills order {filled}; use at most that, or widen --window",
            wanted,
            filled
        );
        Ok(())
    }
}

fn only(mut panels: Vec<Bins>) -> Result<Bins> {
    require!(
        panels.len() == 1,
        "--panel-column gives several panels; call bin_groups"
    );
    Ok(panels.remove(0))
}

fn check_count(panels: usize) -> Result<()> {
    require!(
        panels <= MAX_PANELS,
        "there are more panels than the limit of {limit}",
        limit = MAX_PANELS
    );
    Ok(())
}

fn levels(binned: &Binned) -> u32 {
    binned.order + binned.level
}

fn is_aligned(binned: &Binned, alignment: Alignment) -> bool {
    let has_its_times = binned.timeline.as_ref().is_none_or(|axis| {
        alignment.step.is_none_or(|step| step == axis.step)
            && alignment.origin.is_none_or(|origin| origin == axis.origin)
            && alignment
                .first
                .is_none_or(|first| first == binned.indices.first)
    });
    has_its_times && (levels(binned) >= alignment.levels || binned.matrix.is_some())
}

/// What all the panels must share next. Each thing depends on those before it, so it waits until they agree.
fn next_alignment(panels: &[&Binned]) -> Alignment {
    let axes: Vec<&Axis> = panels
        .iter()
        .filter_map(|binned| binned.timeline.as_ref())
        .collect();
    // The longest step leaves no false gaps.
    let mut alignment = Alignment {
        step: axes.iter().map(|axis| axis.step).max(),
        ..Alignment::default()
    };
    if panels.iter().all(|binned| is_aligned(binned, alignment)) {
        alignment.origin = axes.iter().map(|axis| axis.origin).min();
    }
    if panels.iter().all(|binned| is_aligned(binned, alignment)) {
        let timed = panels.iter().filter(|binned| binned.timeline.is_some());
        alignment.first = timed.map(|binned| binned.indices.first).min();
    }
    if panels.iter().all(|binned| is_aligned(binned, alignment)) {
        alignment.levels = panels
            .iter()
            .map(|binned| levels(binned))
            .max()
            .unwrap_or(0);
    }
    alignment
}

/// A cell must mean the same in every panel.
pub fn check_alike(panels: &[Bins]) -> Result<()> {
    for [one, other] in panels.array_windows() {
        let [kind, other_kind] =
            [one, other].map(|bins| (bins.binned.subject, bins.binned.timeline.is_some()));
        if kind != other_kind {
            return Err(Error::input(message!(
                "the inputs are of different kinds, such as values, times and addresses; draw them apart, or give `--index-column none`"
            )));
        }
        require!(
            one.binned.matrix == other.binned.matrix,
            "the matrices differ in shape; draw them apart, or give `--layout z`"
        );
        let [cells, other_cells] = [one, other].map(
            |Bins {
                 binned,
                 cell_layout,
                 ..
             }| {
                let times = binned
                    .timeline
                    .as_ref()
                    .map(|axis| (axis.origin, axis.step));
                (
                    binned.matrix.is_none().then_some(binned.order),
                    binned.level,
                    times,
                    cell_layout.grid,
                    cell_layout.wrap,
                )
            },
        );
        require!(
            cells == other_cells,
            "the panels do not share their cells; make them with bin_panels"
        );
    }
    Ok(())
}
