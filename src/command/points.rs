//! `curvefig points`

use super::declare::{hiding, parts};
use super::evaluation::{
    Answer, Call, Context, Evaluation, Request, Scope, json, lines, write_lines,
};
use super::host::{Host, Input, Stream};
use super::options::FigureOptions;
use super::saved::SavedData;
use crate::{Chunk, Chunking, Coordinate, Lang, Points, PointsFigure, Result, Source};
use clap::{Args, ValueEnum};
use serde::Serialize;
use std::path::PathBuf;

const MORE: &str = "\
Places, for --mark and --arrow: X,Y or a box X0,Y0,X1,Y1, in the table's own numbers or times

Examples:
  curvefig points shops.csv
  curvefig points shops.csv --query 126.8,37.3,127.3,37.7 --chunks 200 --chunk-name files
  curvefig points shops.csv --layout z,hilbert --bins rank
  curvefig points load.csv --query 2030-03,600,2030-03, --list chunks";

/// The options of a heatmap's input and of animations, which points have no use for.
const UNUSED: &[&str] = &[
    "animate",
    "frames",
    "fps",
    "hold",
    "index_column",
    "last_column",
    "end_column",
    "panel_column",
    "step",
    "across",
    "bytes",
    "input_format",
];

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true, mut_args(parts(PointsFigure::PARTS)))]
#[command(mut_args(hiding(UNUSED)))]
pub struct Options {
    /// A table, or a .npy array with a row for each point [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    points: PointsFigure,
    /// Print each chunk's bounding box as CSV
    #[arg(
        long,
        value_name = "WHAT",
        ignore_case = true,
        hide_short_help = true,
        help_heading = "Points"
    )]
    list: Option<List>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    pub figure: FigureOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum List {
    Chunks,
}

#[derive(Serialize)]
struct Panels<'a> {
    panels: Vec<PointsSummary<'a>>,
}

#[derive(Serialize)]
struct PointsSummary<'a> {
    layout: String,
    count: u64,
    missing: u64,
    outside: u64,
    extent: &'a [Coordinate; 4],
    chunks: usize,
    mean_chunks_read: f64,
    #[serde(flatten)]
    query: Option<QueryCost>,
}

#[derive(Serialize)]
struct QueryCost {
    matches: Option<u64>,
    chunks_read: usize,
    rows_read: Option<u64>,
}

impl Call for Options {
    fn request(&self, _: &dyn Host) -> Result<Request<'_>> {
        self.points.check()?;
        let lists = self.list.is_some();
        let draws = self.points.view.is_some() || !(lists || self.figure.json);
        Ok(Request {
            inputs: vec![self.input()],
            lists,
            ..Request::new(&self.figure, "points", draws)
        })
    }

    fn evaluate<'a>(&'a self, context: &Context<'a>) -> Result<Evaluation<'a>> {
        // Marks are left out of the likeness, since only the table can tell whether they are times.
        context.rehearse(|style| {
            let mut style = style.clone();
            style.marks.clear();
            let likeness = PointsFigure::new();
            likeness.draw(&likeness.points([[0.0; 2]])?, &style)
        })?;
        let points = match context.host.saved_data() {
            Some(SavedData::Points(points)) => points,
            _ => self.read(context.host)?,
        };
        let layouts = self.points.sort(&points)?;
        let picture = context.draw(|style| self.points.draw_sorted(&points, &layouts, style))?;
        let notes = if context.draws {
            Vec::new()
        } else {
            points.notes().into()
        };
        let query = layouts[0].query.clone();
        let answer = if self.figure.json {
            lines([summary(&points, &layouts)])
        } else if self.list.is_some() {
            list_of_chunks(layouts)
        } else {
            lines(costs(&layouts))
        };
        Ok(Evaluation {
            notes,
            picture,
            answer,
            scope: Scope::Points { points, query },
        })
    }
}

impl Options {
    fn input(&self) -> Input<'_> {
        Input::new(self.file.as_deref())
    }

    fn read(&self, host: &dyn Host) -> Result<Points> {
        let mut source = self
            .source
            .clone()
            .expects_korean(self.figure.lang() == Lang::Ko);
        source.frame = self.input().0.and_then(|path| host.frame(path));
        self.input().read(host, |input| match input.stream {
            Stream::File(..) => self.points.read_seekable(input, &source),
            Stream::Pipe(_) => self.points.read(input, &source),
        })
    }
}

fn summary(points: &Points, layouts: &[Chunking]) -> String {
    let panels: Vec<PointsSummary> = layouts
        .iter()
        .map(|layout| PointsSummary {
            layout: layout.layout.to_string(),
            count: points.count,
            missing: points.missing,
            outside: points.outside,
            extent: &points.extent,
            chunks: layout.chunks,
            mean_chunks_read: layout.mean_chunks_read,
            query: layout.chunks_read.map(|chunks_read| QueryCost {
                matches: layout.matches,
                chunks_read,
                rows_read: layout.rows_read,
            }),
        })
        .collect();
    if let [only] = &panels[..] {
        json(only)
    } else {
        json(&Panels { panels })
    }
}

/// What the query costs in each layout, as CSV. It is empty with no query.
fn costs(layouts: &[Chunking]) -> Vec<String> {
    let mut lines = Vec::new();
    for Chunking {
        layout,
        chunks,
        matches,
        chunks_read,
        rows_read,
        ..
    } in layouts
    {
        if let Some(read) = chunks_read {
            lines.push(format!(
                "{layout},{read},{chunks},{},{}",
                cell(*rows_read),
                cell(*matches)
            ));
        }
    }
    if !lines.is_empty() {
        lines.insert(0, "layout,chunks_read,chunks,rows_read,matches".into());
    }
    lines
}

fn list_of_chunks(layouts: Vec<Chunking>) -> Answer<'static> {
    Box::new(move |out| {
        let is_comparison = layouts.len() > 1;
        let first = if is_comparison { "layout," } else { "" };
        let last = if layouts[0].chunks_read.is_some() {
            ",read"
        } else {
            ""
        };
        write_lines(out, [format!("{first}chunk,rows,x0,y0,x1,y1{last}")])?;
        for layout in &layouts {
            let name = if is_comparison {
                format!("{},", layout.layout)
            } else {
                String::new()
            };
            write_lines(
                out,
                layout.list().map(
                    |Chunk {
                         number,
                         rows,
                         bounds: [x0, y0, x1, y1],
                         is_read,
                     }| {
                        let read = is_read
                            .map_or(String::new(), |is_read| format!(",{}", u8::from(is_read)));
                        format!("{name}{number},{},{x0},{y0},{x1},{y1}{read}", cell(rows))
                    },
                ),
            )?;
        }
        Ok(())
    })
}

/// A count that is not known is an empty cell.
fn cell(count: Option<u64>) -> String {
    count.map(|count| count.to_string()).unwrap_or_default()
}
