//! Fields as outlines, one path to an ink.

use super::{Tag, Writer, path_element};
use crate::drawing::{Cells, Field, Ink, Inks, Pen};
use crate::geometry::{Run, outlines};
use kurbo::{BezPath, Point, Rect};
use std::collections::BTreeMap;

/// These keep a traced field under 3 MB, and each of its paths under 1 MB.
const MAX_RUNS: usize = 70_000;
const MAX_RUNS_OF_ONE_INK: usize = 20_000;
const MAX_CELLS: f64 = (1 << 24) as f64;

impl Writer<'_> {
    /// `None` if that would be too much.
    pub(super) fn traced(&mut self, field: &dyn Field, window: Rect) -> Option<Tag> {
        let area = field.area().intersect(window);
        let lattice = field.lattice(1.0);
        let mut cells = Cells::new();
        let seen = lattice.cells_in(area);
        if lattice.x.pitch.min(lattice.y.pitch) < 1.0
            || seen.width() as f64 * seen.height() as f64 > MAX_CELLS
        {
            return None;
        }
        cells.load(field, lattice.level, seen);

        let mut runs = BTreeMap::<Ink, Vec<Run>>::new();
        let mut count = 0;
        for y in 0..=seen.height() as i32 {
            let mut start = 0;
            for same in cells.row(seen.min.y + i64::from(y)).chunk_by(|a, b| a == b) {
                let end = start + same.len() as i32;
                if same[0] != Inks::NONE {
                    let of_ink = runs.entry(same[0]).or_default();
                    of_ink.push(Run { y, start, end });
                    count += 1;
                    if count > MAX_RUNS || of_ink.len() > MAX_RUNS_OF_ONE_INK {
                        return None;
                    }
                }
                start = end;
            }
        }

        let place = |corner: crate::geometry::Point| {
            let x = lattice.x.edge(seen.min.x + corner.x);
            let y = lattice.y.edge(seen.min.y + corner.y);
            Point::new(x.clamp(area.x0, area.x1), y.clamp(area.y0, area.y1))
        };
        let mut group = Tag::new("g").set("fill-rule", "evenodd");
        if runs.len() > 1 {
            // Blended edges would let the background through between inks.
            group = group.set("shape-rendering", "crispEdges");
        }
        let mut runs: Vec<(Ink, Vec<Run>)> = runs.into_iter().collect();
        if runs.len() > 1
            && runs
                .iter()
                .all(|&(ink, _)| self.drawing.inks.is_opaque(ink))
        {
            // Inkscape blends them all the same, so a middling ink goes under all the others.
            let all = runs.iter().flat_map(|(_, runs)| runs).copied().collect();
            let (middling, _) = runs.remove(runs.len() / 2);
            runs.insert(0, (middling, all));
        }
        let paths = runs.into_iter().map(|(ink, runs)| {
            let path: BezPath = crate::drawing::polygons(outlines(&runs), place);
            self.paints.filled(path_element(&path, Pen::Fill), ink)
        });
        Some(group.with(paths))
    }
}
