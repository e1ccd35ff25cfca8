mod frames;
mod shortcuts;

use super::*;
use crate::data::{Column, Region, Source};
use crate::drawing::{Item, Label, Pen};
use crate::error::Result;
use crate::geometry::{Cell, CellBox, Curve, Direction, Grid, Layout, Point, Rule, Squares};
use crate::picture::{Picture, Place};
use crate::plot::{Norm, Notation};
use crate::seeded::cases;
use crate::style::{Lang, Length, Part, Size, Style};
use proptest::{prelude::*, sample::select};
use std::num::NonZeroU64;

const KINDS: u32 = 26;

/// A figure with its default parts, and a text that it must show in English.
fn figure(kind: u32, number: u32, style: &Style) -> Result<(Picture, &'static str)> {
    let curve = |x, generation| Curve::new(Point::new(x, -x), Direction::Up, generation);
    let grid = Grid::new(1 + number % 32, Layout::Z)?;
    let small = |order| Grid::new(order, Layout::ALL[number as usize % 3]);
    let cell = Cell {
        row: grid.bounds().max.row / 3,
        col: grid.bounds().max.col,
    };
    let several: Vec<Curve> = (0..=number % 15)
        .map(|x| curve(i64::from(x) + 999 * i64::from(number % 3), x % 5))
        .collect::<Result<_>>()?;
    let notation = Notation::ALL[number as usize / 3 % 3];
    let query =
        ZOrderFigure::new(small(3 + number % 2)?).query(CellBox::new(1..=number % 7 + 1, 2..=5));
    Ok(match kind {
        0 => (
            DragonFigure::new([curve(1 << (number % 40), number % 9)?]).draw(style)?,
            "",
        ),
        1 => (
            DragonFigure::of_squares(&Squares::new(&several, Rule::Corners, Some(100))?)
                .draw(style)?,
            "square",
        ),
        2 => (
            DragonFigure::new([curve(0, number % 16 + number / 60 * 47)?])
                .steps(true)
                .draw(style)?,
            "Generation",
        ),
        3 => (
            DragonFigure::new([curve(0, 62)?])
                .zoom(f64::from(1 << (number % 29)))
                .draw(style)?,
            "around",
        ),
        4 => (
            ZOrderFigure::new(small(number % 7)?)
                .notation(notation)
                .heatmap(number.is_multiple_of(2))
                .draw(style)?,
            "0",
        ),
        5 => (
            ZOrderFigure::new(grid)
                .cell(cell)
                .notation(notation)
                .steps(true)
                .draw(style)?,
            "Size 2",
        ),
        6 => (
            ZOrderFigure::new(grid).cell(cell).tree(true).draw(style)?,
            "Each call",
        ),
        7 => (query.draw(style)?, "run"),
        8 => (
            query
                .chunks(NonZeroU64::new(u64::from(number) + 3))
                .draw(style)?,
            "read",
        ),
        9 => (query.layouts(Layout::ALL.into()).draw(style)?, "Hilbert"),
        10 => (
            ZOrderFigure::new(grid.at_order(9))
                .steps(true)
                .draw(style)?,
            "Order 1",
        ),
        11 => (ZOrderFigure::new(grid).cell(cell).draw(style)?, "index"),
        12 => (
            DragonFigure::new([curve(0, number % 63)?, curve(1, number % 61)?]).draw(style)?,
            "g = ",
        ),
        18 => (
            ZOrderFigure::new(grid).cell(cell).bits(true).draw(style)?,
            "index",
        ),
        19 => (
            DragonFigure::new([curve(0, 1 + number % 4)?])
                .steps(true)
                .draw(&style.clone().show([Part::Pairs]))?,
            "plus 1",
        ),
        22 => (
            DragonFigure::new([curve(0, number % 14)?])
                .steps(true)
                .angle(90.0 + f64::from(number))
                .rotate(Rotation::Ends)
                .draw(style)?,
            "Generation",
        ),
        23 => (
            DragonFigure::new([curve(0, 62)?])
                .angle(91.0 + f64::from(number))
                .zoom(f64::from(1 << (number % 29)))
                .draw(style)?,
            "folds of",
        ),
        24 => {
            let addresses = (1..=40 * number + 1).map(|row| {
                format!(
                    "{}\n",
                    std::net::Ipv4Addr::from_bits(row.wrapping_mul(0x9e37_79b9) >> (row % 4))
                )
            });
            let list: String = addresses.collect();
            (
                HeatmapFigure::new()
                    .top(number as usize % 3)
                    .read(list.as_bytes(), &Source::new(), style)?
                    .picture,
                "reserved",
            )
        }
        20 | 21 => {
            let reach = 7f64.powi(number as i32 / 4 - 6);
            let rows = (0..=number * number)
                .map(|row| [row * 37 % 101, row % 53].map(|part| reach * f64::from(part)));
            let mut figure = PointsFigure::new();
            if kind == 21 {
                figure = figure.query(crate::Area::new(0.0, 0.0, 30.0 * reach, 9.0 * reach));
            }
            (figure.draw(&figure.points(rows)?, style)?, "average")
        }
        15.. => {
            // From a day of minutes to years of days.
            let step = 60 << (number % 11);
            let rows = 200 + 17 * number;
            let table: String = (0..rows)
                .map(|row| format!("{},{}\n", 1_900_000_000 + row * step, row * 7 % 61))
                .collect();
            let source = Source::new()
                .time_format("unix")
                .value_column("2".parse::<Column>()?);
            let wrap = matches!(kind, 16 | 25)
                .then(|| ["50", "1d", "1w"][(number % 11 / 4) as usize].parse())
                .transpose()?;
            let figure = HeatmapFigure::new()
                .wrap(wrap)
                .transpose(kind == 25)
                .top(number as usize % 5)
                .bottom(number as usize % 2);
            let panels = vec![
                ();
                if kind == 17 {
                    2 + number as usize % 2
                } else {
                    1
                }
            ];
            let panels = figure.bin_panels(&panels, |figure, ()| {
                figure.bin(table.as_bytes(), &source, style)
            })?;
            (figure.draw_bins(&panels, style)?.picture, "2030")
        }
        _ => {
            let values = (0..=number * number)
                .map(|index| (f64::from(index) - 9.0) * 7f64.powi(number as i32 - 30));
            let labels = vec![
                Region::new("0-15".parse()?, "A name of several words").sublabel("prefix"),
                Region::new("0-3".parse()?, "Inner"),
            ];
            let figure = HeatmapFigure::new().labels(if kind == 13 { labels } else { Vec::new() });
            let norm = if number.is_multiple_of(2) {
                Norm::Linear
            } else {
                Norm::Symlog
            };
            (figure.norm(norm).draw(values, style)?.picture, "value")
        }
    })
}

fn labels(picture: &Picture) -> Vec<&Label> {
    let labels = picture
        .drawing
        .layers
        .iter()
        .filter_map(|layer| match &layer.item {
            Item::Text(label) if label.pen == Pen::Fill && !label.line.glyphs.is_empty() => {
                Some(label)
            }
            _ => None,
        });
    labels.collect()
}

/// No label overlaps another or leaves the canvas, and none of the author's text is lost.
fn check_labels(
    picture: &Picture,
    given: &[&str],
    may_shrink: bool,
) -> std::result::Result<(), TestCaseError> {
    let labels = labels(picture);
    let canvas = picture.drawing.size.to_rect();
    for (number, label) in labels.iter().enumerate() {
        let rect = label.rect().inset(-1e-3);
        let text = &label.line.text;
        prop_assert!(
            canvas.contains_rect(rect),
            "{text} at {rect} leaves {canvas}"
        );
        let other = labels[..number]
            .iter()
            .find(|other| other.rect().overlaps(rect));
        prop_assert_eq!(
            other.map(|other| &other.line.text),
            None,
            "{} at {}",
            text,
            rect
        );
    }
    let letters = |text: &str| text.split_whitespace().collect::<String>();
    let drawn: String = labels
        .iter()
        .map(|label| letters(&label.line.text))
        .collect();
    for text in given {
        prop_assert!(drawn.contains(&letters(text)), "{text} is missing");
    }
    let mut warnings = picture
        .notes()
        .iter()
        .filter(|note| note.is_warning())
        .map(ToString::to_string);
    prop_assert_eq!(
        warnings.find(|warning| !(warning.contains("no room for the name")
            || may_shrink && warning.contains("smaller than"))),
        None
    );
    Ok(())
}

/// The kind of figure that is scaled as a whole.
const TREE: u32 = 6;
const WORDS: &str = "([a-zW가-힣]{1,12} ){0,20}";

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn at_any_size_no_label_overlaps_or_leaves_the_canvas(
        kind in 0..KINDS,
        number in 0..64u32,
        size in prop::option::of(prop_oneof![
            (100..2000u32).prop_map(Size::longer_side),
            (100..2000u32, 100..2000u32).prop_map(|(width, height)| Size::pixels(width, height))
        ]),
        lang in select(Lang::ALL),
        title in WORDS,
        plain in prop::bool::weighted(0.15),
    ) {
        let (picture, own) = figure(
            kind,
            number,
            &Style::new()
                .size(size)
                .lang(lang)
                .title(&title)
                .plain(plain),
        )
        .unwrap();
        check_labels(
            &picture,
            &[
                &title,
                if lang == Lang::En && !plain && size.is_none() {
                    own
                } else {
                    ""
                },
            ],
            size.is_some(),
        )?;
        // Labels that shrank to nothing would overlap nothing.
        let is_small = labels(&picture)
            .iter()
            .any(|label| label.size < 11.0 - 1e-6);
        let is_told = picture
            .notes()
            .iter()
            .any(|note| note.to_string().contains("smaller than"));
        prop_assert!(!is_small || is_told || picture.width() < 360 || kind == TREE);
    }

    #[test]
    fn a_short_label_or_title_at_most_doubles_the_height(
        kind in 0..KINDS,
        number in 0..64u32,
        width in prop_oneof![select(vec![360.0, 700.0]), 360.0..1200.0],
        add in select(vec![
            Style::title as fn(Style, String) -> Style,
            Style::x_label,
            Style::y_label,
        ]),
        text in "([a-z_]{1,12} |[가-힣]{1,6} ){1,9}"
            .prop_map(|text| text.chars().take(40).collect::<String>()),
    ) {
        let style = Style::new().width(Length::pixels(width));
        let [bare, labelled] = [style.clone(), add(style, text)]
            .map(|style| figure(kind, number, &style).unwrap().0.height());
        prop_assert!(labelled <= 2 * bare, "{} px become {}", bare, labelled);
    }

    #[test]
    fn at_any_width_text_is_legible_and_whole(
        kind in 0..KINDS,
        number in 0..64u32,
        width in prop_oneof![select(vec![360.0, 700.0, 1200.0]), 360.0..1600.0],
        on_paper in prop::bool::weighted(0.2),
        lang in select(Lang::ALL),
        [title, caption, x, heading] in
            prop::array::uniform4(prop_oneof![Just(String::new()), WORDS]),
        y in "([a-zW가-힣]{1,12} ){0,6}",
    ) {
        let (length, least) = if on_paper {
            (Length::millimetres(width / 5.0), 7.0 / 72.0 * 300.0)
        } else {
            (Length::pixels(width), 11.0)
        };
        let mut style = Style::new()
            .width(length)
            .lang(lang)
            .title(&title)
            .x_label(&x)
            .y_label(&y);
        let is_worded = !caption.is_empty() || !heading.is_empty();
        if is_worded {
            style = style.caption(&caption).panel_title(&heading);
        }
        let (picture, own) = figure(kind, number, &style).unwrap();
        check_labels(
            &picture,
            &[
                &title,
                &caption,
                &x,
                &y,
                &heading,
                if lang == Lang::En && !is_worded {
                    own
                } else {
                    ""
                },
            ],
            false,
        )?;
        prop_assert_eq!(
            labels(&picture)
                .iter()
                .find(|label| label.size < least - 1e-6)
                .map(|label| &label.line.text),
            None
        );
        prop_assert_eq!(
            f64::from(picture.width()),
            (if on_paper {
                width / 5.0 / 25.4 * 300.0
            } else {
                width
            })
            .round()
        );
    }
}

/// The middle of each ring, in pixels. Rings are the only round shapes in their ink.
fn rings(picture: &Picture, accent: crate::drawing::Color) -> Vec<(u32, u32)> {
    let rings = picture
        .drawing
        .layers
        .iter()
        .filter_map(|layer| match &layer.item {
            Item::Shape(shape)
                if picture.drawing.inks.shades()[usize::from(shape.ink)].light == accent =>
            {
                Some(shape)
            }
            _ => None,
        });
    rings
        .filter(|shape| shape.pen.is_stroke())
        .filter_map(|shape| centre_of_ring(&shape.path))
        .map(|centre| (centre.x as u32, centre.y as u32))
        .collect()
}

/// A ring has gaps where it would cross another marked cell, so its centre is found from the normals of two arcs.
fn centre_of_ring(path: &kurbo::BezPath) -> Option<kurbo::Point> {
    use kurbo::{Line, ParamCurve, PathSeg};
    let arcs: Vec<_> = path
        .segments()
        .filter(|arc| matches!(arc, PathSeg::Cubic(_)))
        .collect();
    let normal = |arc: &PathSeg| {
        let middle = arc.start().midpoint(arc.end());
        Line::new(middle, middle + (arc.end() - arc.start()).turn_90())
    };
    let [first, second, ..] = &arcs[..] else {
        return None;
    };
    normal(first).crossing_point(normal(second))
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_probe_at_a_marks_centre_names_the_marked_place(
        kind in 0..4,
        level in 1..7u32,
        fractions in prop::collection::vec((0.0..1.0f64, "[a-z가-힣]{1,9}( [a-z]{1,7}){0,4}"), 1..5),
        width in 360.0..1300.0,
    ) {
        let accent = crate::drawing::Color::rgb(1, 2, 3);
        let curve = Curve::new(Point::new(-7, 1 << 40), Direction::Left, 2 * level).unwrap();
        let last = (1u64 << (2 * level)) - 1;
        let indices: Vec<u64> = fractions
            .iter()
            .map(|(fraction, _)| (fraction * last as f64) as u64)
            .collect();
        let place = |index| {
            if kind == 0 {
                curve.point(index).unwrap().to_string()
            } else {
                index.to_string()
            }
        };
        let style = Style::new()
            .width(Length::pixels(width))
            .accent(accent)
            .show([Part::Axes]);
        let style = indices
            .iter()
            .zip(&fractions)
            .fold(style, |style, (&index, (_, text))| {
                style.mark(place(index), text)
            });
        let grid = ZOrderFigure::new(Grid::new(level, Layout::Hilbert).unwrap());
        let picture = match kind {
            0 => DragonFigure::new([curve]).draw(&style),
            1 => grid.draw(&style),
            2 => grid.layouts(Layout::ALL.into()).draw(&style),
            _ => HeatmapFigure::new()
                .draw((0..=last).map(|index| index as f64), &style)
                .map(|heatmap| heatmap.picture),
        };
        let picture = picture.unwrap();
        check_labels(
            &picture,
            &fractions
                .iter()
                .map(|(_, text)| text.as_str())
                .collect::<Vec<_>>(),
            false,
        )?;
        prop_assert!(
            labels(&picture)
                .iter()
                .all(|label| label.size >= 11.0 - 1e-6)
        );

        let rings = rings(&picture, accent);
        prop_assert_eq!(rings.len(), indices.len() * if kind == 2 { 3 } else { 1 });
        for (number, (x, y)) in rings.into_iter().enumerate() {
            let probe = picture.probe(x, y).unwrap();
            let marked = indices[number % indices.len()];
            prop_assert_eq!(
                probe.panel,
                (kind == 2).then_some(number / indices.len() + 1)
            );
            match probe.place {
                Place::Point { point, vertices } => prop_assert!(
                    Some(point) == curve.point(marked) && vertices.contains(&(0, marked))
                ),
                Place::Cell { index, .. } => prop_assert_eq!(index, marked),
                Place::Bin { first, value, .. } => {
                    prop_assert_eq!((first, value), (marked.to_string(), Some(marked as f64)))
                }
                Place::Position { .. } | Place::Folded { .. } => {
                    prop_assert!(false, "no figure here has points or folds")
                }
            }
        }
    }
}
