//! Fields as outlines, one path to an ink.

use super::{Tag, Writer, path_element};
use crate::drawing::{Cells, Field, Ink, Pen};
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
        for (count, (ink, run)) in cells.runs().enumerate() {
            let of_ink = runs.entry(ink).or_default();
            of_ink.push(run);
            if count >= MAX_RUNS || of_ink.len() > MAX_RUNS_OF_ONE_INK {
                return None;
            }
        }
        let place = |corner: crate::geometry::Point| {
            let Point { x, y } = lattice.corner(corner.plus(seen.min));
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
