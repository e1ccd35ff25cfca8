//! A drag among points, turned into `--query`.

use crate::command::Figure;
use crate::command::evaluation::Scope;
use crate::command::line::{Line, option};
use crate::error::{Result, require};
use crate::{PlotArea, PointLayout};
use serde::Deserialize;

/// New edges for one box of a query.
#[derive(Deserialize)]
pub struct Drag {
    /// Which box it is, from 0. With none, the new box replaces them all.
    number: Option<usize>,
    /// X0, Y0, X1 and Y1, as fractions of the plot from its bottom left corner. `None` keeps an edge as it is.
    edges: [Option<f64>; 4],
}

impl Drag {
    /// The command of the figure that is `shown`, with the box where the drag put it.
    pub fn applied_to(&self, own: &Line, shown: &Figure) -> Result<Line> {
        let plots = shown.picture.plots();
        let (Scope::Points { points, .. }, Some(plot)) = (&shown.scope, plots.first()) else {
            return Ok(own.clone());
        };
        require!(
            self.edges.iter().flatten().all(|edge| edge.abs() < 1e3),
            "the gesture is out of range"
        );
        let mut boxes: Vec<String> = own.values_of("query").map(String::from).collect();
        let mut line = own.without(&["query"]);
        // A first query would bring three more panels, and move the plot away from under the pointer.
        if boxes.is_empty() && !own.has(&["layout", "boxes"]) {
            line = line.with([option("layout", PointLayout::Z)]);
        }
        let number = match self.number {
            Some(number) if number < boxes.len() => number,
            _ => {
                boxes = vec![",,,".into()];
                0
            }
        };

        let mut edges: Vec<String> = boxes[number].split(',').map(String::from).collect();
        for (side, (edge, fraction)) in edges.iter_mut().zip(self.edges).enumerate() {
            let Some(fraction) = fraction else { continue };
            let axis = side % 2;
            let (start, length) = span(plot, axis);
            let pixel = length / (plot.pixels[axis + 2] - plot.pixels[axis]);
            let dimension = &points.table.dimensions[axis];
            *edge = dimension
                .rounded(start + fraction * length, pixel)
                .to_string();
        }
        boxes[number] = edges.join(",");
        Ok(line.with(boxes.iter().map(|area| option("query", area))))
    }
}

/// The boxes of a figure's query, in the fractions of a [`Drag`]. An unbounded edge is infinite.
pub fn boxes(figure: &Figure) -> Vec<[f64; 4]> {
    let plots = figure.picture.plots();
    let (Scope::Points { query, .. }, Some(plot)) = (&figure.scope, plots.first()) else {
        return Vec::new();
    };
    let (left, width) = span(plot, 0);
    let (bottom, height) = span(plot, 1);
    query
        .iter()
        .map(|area| {
            [
                (area.x0 - left) / width,
                (area.y0 - bottom) / height,
                (area.x1 - left) / width,
                (area.y1 - bottom) / height,
            ]
        })
        .collect()
}

/// The least x or y that a plot shows, and how far it is to the greatest.
fn span(plot: &PlotArea, axis: usize) -> (f64, f64) {
    let first = plot.edges[axis];
    let last = plot.edges[axis + 2];
    (first.min(last), (last - first).abs())
}
