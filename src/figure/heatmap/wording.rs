//! What a heatmap says of its data: its caption, its headings and the name of its colour bar.

use super::Bins;
use crate::data::{Aggregate, BLOCK, Binned, ByteView, Step, Subject, Wrap};
use crate::diagnostic::{FileName, Note};
use crate::plot::Norm;
use crate::spelling::quoted;
use crate::style::Words;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::{collections::HashSet, iter};

/// What tells the panels apart: their files, their columns, or both.
pub fn headings(panels: &[Bins]) -> Vec<String> {
    let files = distinct_parts(
        &panels
            .iter()
            .map(|bins| Path::new(&bins.name))
            .collect::<Vec<_>>(),
    );
    let columns_differ = panels
        .iter()
        .any(|bins| bins.binned.name != panels[0].binned.name);
    let mut headings = Vec::new();
    for (file, bins) in files.into_iter().zip(panels) {
        let column = if columns_differ {
            bins.binned.name.as_str()
        } else {
            ""
        };
        let parts = [
            &file,
            column,
            bins.binned.group.as_deref().unwrap_or_default(),
        ];
        headings.push(
            parts
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(": "),
        );
    }
    headings
}

/// Just the names and folders that tell paths apart, since the rest may be private: `/a/x/f` and `/a/y/f` give `x` and
/// `y`. Paths that are all the same give nothing.
fn distinct_parts(paths: &[&Path]) -> Vec<String> {
    let mut parts: Vec<_> = paths
        .iter()
        .map(|path| path.components().rev().filter(is_a_name))
        .collect();
    let mut labels = vec![PathBuf::new(); paths.len()];
    for _ in 0..paths
        .iter()
        .map(|path| path.components().count())
        .max()
        .unwrap_or(0)
    {
        let mut longer = labels.clone();
        for (label, parts) in longer.iter_mut().zip(&mut parts) {
            if let Some(part) = parts.next() {
                *label = iter::once(part).chain(label.components()).collect();
            }
        }
        if count_distinct(&longer) > count_distinct(&labels) {
            labels = longer;
        }
    }
    let are_all_alike = count_distinct(&labels) == 1;
    let labels = labels
        .iter()
        .zip(paths)
        .map(|(label, path)| match path.file_name() {
            Some(name) if label.as_os_str().is_empty() && !are_all_alike => {
                name.to_string_lossy().into()
            }
            _ => label.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
        });
    labels.collect()
}

fn is_a_name(part: &Component) -> bool {
    matches!(
        part,
        Component::Normal(_) | Component::Prefix(_) | Component::ParentDir
    )
}

fn count_distinct(labels: &[PathBuf]) -> usize {
    labels.iter().collect::<HashSet<_>>().len()
}

/// Those of the readings, each with its file if there are several.
pub fn notes(panels: &[Bins]) -> Vec<Note> {
    let has_files = panels.iter().any(|bins| bins.name != panels[0].name);
    let mut notes = Vec::new();
    for bins in panels {
        let named = |note: &Note| {
            if has_files && !bins.name.is_empty() {
                note.clone().about(FileName::Path(quoted(&bins.name)))
            } else {
                note.clone()
            }
        };
        notes.extend(bins.notes().iter().map(named));
    }
    notes
}

pub fn bar_name(words: Words, panels: &[&Binned]) -> String {
    let Binned {
        subject,
        aggregate,
        name,
        unit,
        ..
    } = panels[0];
    let name = if panels.iter().all(|binned| binned.name == *name) {
        name
    } else {
        ""
    };
    let unit = if panels.iter().all(|binned| binned.unit == *unit) && !name.contains(unit) {
        unit
    } else {
        ""
    };
    let is_ones = panels
        .iter()
        .all(|binned| [binned.totals.min, binned.totals.max] == [1.0; 2]);
    match (subject, name, unit) {
        _ if *aggregate == Aggregate::Count => words.aggregate(Aggregate::Count),
        (Subject::Addresses, "", _) if is_ones && *aggregate == Aggregate::Sum => {
            words.aggregate(Aggregate::Count)
        }
        (Subject::Bytes(ByteView::Entropy), ..) => words.bits_per_byte(),
        (_, only, "") | (_, "", only) => only.into(),
        _ => format!("{name} ({unit})"),
    }
}

/// The phrases of a heatmap's caption.
pub fn facts(words: Words, panels: &[Bins], norm: Option<Norm>) -> Vec<String> {
    let Bins {
        binned,
        cell_layout,
        ..
    } = panels
        .iter()
        .max_by_key(|bins| bins.binned.len())
        .expect("there is a panel");
    let spans = panels.iter().filter_map(|bins| bins.binned.time_span());
    let extent = match spans.reduce(|[from, to], [first, last]| [from.min(first), to.max(last)]) {
        Some([from, to]) => {
            // Over more than a few days, the dates say enough.
            let is_long = Step::DAY.between(from, to) >= 3;
            let [from, to] = [from, to].map(|time| {
                if is_long {
                    Step::DAY.floor(time).label()
                } else {
                    time.label_among(
                        binned
                            .timeline
                            .as_ref()
                            .map_or(Step::DAY, |timeline| timeline.step)
                            .microseconds(),
                    )
                }
            });
            Some(if from == to {
                from
            } else {
                words.stretch(&from, &to)
            })
        }
        None => binned
            .is_windowed
            .then(|| words.window(&binned.range_label(binned.indices))),
    };
    let zone = panels
        .iter()
        .map(|bins| bins.binned.zone())
        .find(|zone| !zone.is_empty());
    let extent = match (extent, zone) {
        (Some(extent), Some(zone)) => Some(format!("{extent} ({zone})")),
        (extent, zone) => extent.or(zone.map(String::from)),
    };
    let per_row = |extent: &str| {
        if cell_layout.is_transposed {
            words.per_column(extent)
        } else {
            words.per_row(extent)
        }
    };
    let arrangement = match cell_layout.wrap {
        _ if let Some(matrix) = binned.matrix => {
            per_row(&words.entries(Subject::Values, matrix.columns.into()))
        }
        None => words.traversal(cell_layout.grid),
        Some(Wrap::Cells(cells)) => per_row(&words.cells(cells.get().into())),
        Some(Wrap::Time(row)) => per_row(&words.duration(row)),
    };
    let count = words.entries(
        binned.subject,
        panels.iter().map(|bins| bins.binned.placed).sum(),
    );
    let scale = match norm {
        Some(Norm::Log) => Some(words.logarithmic()),
        Some(Norm::Symlog) => Some(words.symmetric_logarithmic()),
        _ => None,
    };
    let is_aggregated = panels.iter().any(|Bins { binned, .. }| {
        binned.per_cell() > 1 || binned.placed > binned.filled().count() as u128
    });
    let ipv6_lines: u64 = panels.iter().map(|bins| bins.binned.ipv6_lines).sum();
    let left_out = (ipv6_lines > 0).then(|| words.ipv6_left_out(ipv6_lines));
    let meaning = cell_meaning(words, binned, is_aggregated);
    extent
        .into_iter()
        .chain([count])
        .chain(left_out)
        .chain([arrangement, meaning])
        .chain(scale)
        .collect()
}

fn cell_meaning(words: Words, binned: &Binned, is_aggregated: bool) -> String {
    let aggregate = words.aggregate(binned.aggregate);
    let per_cell = binned.per_cell();
    let extent = match binned.cell_time() {
        Some(time) => words.duration(time),
        None if let Some(matrix) = binned.matrix => words.square_of_values(matrix.pool),
        None if binned.subject == Subject::Values
            && (binned.is_indexed || binned.aggregate == Aggregate::Count) =>
        {
            words.indices(per_cell)
        }
        None => words.entries(binned.subject, per_cell),
    };
    match binned.subject {
        _ if binned.aggregate == Aggregate::Count => words.counts_in(&extent),
        Subject::Bytes(ByteView::Entropy) => {
            format!(
                "{}; {}",
                words.entropy(),
                words.per_cell((per_cell > BLOCK as u128).then_some(aggregate), &extent)
            )
        }
        Subject::Bytes(ByteView::Class) => {
            words.per_cell(is_aggregated.then(|| words.commonest_class()), &extent)
        }
        _ => words.per_cell(is_aggregated.then_some(aggregate), &extent),
    }
}
