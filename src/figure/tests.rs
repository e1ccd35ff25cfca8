use super::*;
use crate::data::Region;
use crate::drawing::{Item, Pen};
use crate::error::Result;
use crate::geometry::{Cell, CellBox, Curve, Direction, Grid, Layout, Point, Rule, Squares};
use crate::picture::Picture;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn figure(kind: u32, number: u32, style: &Style) -> Result<Picture> {
    let curve = |x, generation| Curve::new(Point::new(x, -x), Direction::Up, generation);
    let grid = Grid::new(1 + number % 32, Layout::Z)?;
    let cell = Cell { row: grid.bounds().max.row / 3, col: grid.bounds().max.col };
    let several: Vec<Curve> =
        (0..=number % 15).map(|x| curve(i64::from(x) + 999 * i64::from(number % 3), x % 5)).collect::<Result<_>>()?;
    let notation = Notation::ALL[number as usize % 3];
    match kind {
        0 => DragonFigure::new([curve(1 << (number % 40), number % 9)?])
            .draw(&style.clone().show([Part::Digits, Part::Caption])),
        1 => DragonFigure::of_squares(&Squares::new(&several, Rule::Corners, Some(100))?).draw(style),
        2 => DragonFigure::new([curve(0, number % 16)?]).steps(true).draw(style),
        3 => DragonFigure::new([curve(0, 62)?]).zoom(f64::from(1 << (number % 29))).draw(style),
        4 => ZOrderFigure::new(grid.at_order(number % 7))
            .notation(notation)
            .heatmap(number.is_multiple_of(2))
            .draw(style),
        5 => ZOrderFigure::new(grid).cell(cell).notation(notation).steps(true).draw(style),
        6 => ZOrderFigure::new(grid).cell(cell).tree(true).draw(style),
        7 => ZOrderFigure::new(grid.at_order(4)).query(CellBox::new(0..=1, 1..=1)).draw(style),
        8 => ZOrderFigure::new(grid.at_order(9)).steps(true).draw(style),
        9 => ZOrderFigure::new(grid).cell(cell).draw(style),
        _ => {
            let values = (0..=number * number).map(|index| (f64::from(index) - 9.0) * 7f64.powi(number as i32 - 30));
            let labels = vec![
                Region::new("0-15".parse()?, "A name of several words").sublabel("prefix"),
                Region::new("0-3".parse()?, "Inner"),
            ];
            let figure = HeatmapFigure::new().labels(if kind == 10 { labels } else { Vec::new() });
            Ok(figure
                .norm(if number.is_multiple_of(2) { Norm::Linear } else { Norm::Symlog })
                .draw(values, style)?
                .picture)
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_two_labels_overlap_and_none_leaves_the_canvas(
        kind in 0..12u32,
        number in 0..64u32,
        size in prop::option::of(prop_oneof![(100..2000u32).prop_map(Size::longer_side), (100..2000u32, 100..2000u32).prop_map(|(width, height)| Size::pixels(width, height))]),
        lang in select(Lang::ALL),
        title in "([a-zW가-힣]{1,12} ){0,20}",
        plain in prop::bool::weighted(0.15),
    ) {
        let picture = figure(kind, number, &Style::new().size(size).lang(lang).title(title).plain(plain)).unwrap();
        prop_assert!(!picture.notes().iter().any(|note| note.is_warning()), "{:?}", picture.notes());
        let labels = picture.drawing.layers.iter().filter_map(|layer| match &layer.item {
            Item::Text(label) if label.pen == Pen::Fill && !label.line.glyphs.is_empty() => Some((label.rect().inset(-1e-3), &label.line.text)),
            _ => None,
        });
        let labels: Vec<_> = labels.collect();
        for (number, (rect, text)) in labels.iter().enumerate() {
            prop_assert!(picture.drawing.size.to_rect().contains_rect(*rect), "{text} at {rect} leaves {}", picture.drawing.size);
            prop_assert_eq!(labels[..number].iter().find(|(other, _)| other.overlaps(*rect)), None, "{} at {}", text, rect);
        }
    }
}
