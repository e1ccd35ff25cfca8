//! Any bytes give every reader a result or an error, never a panic or a hang. The first bytes choose the options.

#![no_main]

use curvefig::{Aggregate, HeatmapFigure, InputFormat, Layout, PointsFigure, Size, Source, Style};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let &[choice, calendar, ref input @ ..] = bytes else { return };
    // Now and then the input is repeated to just past a block, where a quote, a line or a character is cut.
    let len = if calendar == 255 { (1 << 18) + usize::from(choice) } else { 0 };
    let input: Vec<u8> = input.iter().copied().cycle().take(len.max(input.len())).collect();
    let input = &input[..];
    let column = |name: &str| name.parse().ok();
    let (figure, source) = (HeatmapFigure::new(), Source::new());
    if choice % 32 == 31 {
        let figure = PointsFigure::new();
        let style = Style::new().size(Size::longer_side(if calendar < 16 { 300 } else { 4 }));
        return drop(figure.read(input, &source).and_then(|points| figure.draw(&points, &style)));
    }
    let source = match choice % 16 {
        0 => return drop(curvefig::read_curves(input)),
        1 => return drop(curvefig::Source::new().read_cells(input, Layout::Z, |_, _| Ok(()))),
        2 => return drop(curvefig::Source::new().read_regions(input)),
        3 => source.input_format(InputFormat::Ipv4),
        4 => source.input_format(InputFormat::Npy),
        5 => source.index_column(column("1")),
        6 => source.index_column(column("1")).last_column(column("2")),
        7 => source.index_column(column("1")).step("1mo".parse().ok()),
        8 => source.time_format("unix").index_column(column("1")),
        9 => source.time_format("%d/%m %H"),
        10 => source.value_column(column("v")).missing("-9"),
        11 => source.header("2".parse().ok()),
        12 => source.header("none".parse().ok()).delimiter(' '),
        13 => source.across("2-3"),
        14 => source.time_format("%G-W%V %H").index_column(column("1")),
        _ if calendar % 8 == 3 => source.panel_column(column("2")),
        _ if calendar % 8 == 7 => source.end_column(column("3")),
        _ => source,
    };
    let pick = |options: [&'static str; 4], shift: u8| Some(options[usize::from(calendar >> shift) % 4]).filter(|option| !option.is_empty());
    let source = pick(["", "file", "America/Sao_Paulo", ""], 0).into_iter().fold(source, Source::time_zone);
    let figure = figure.wrap(pick(["", "1d", "1y", ""], 2).map(|row| row.parse().unwrap()));
    let figure = figure.window(pick(["", "", "2030-01-02", ""], 4).map(|range| range.parse().unwrap()));
    let figure = figure.aggregate((choice >= 128).then_some(Aggregate::Count));
    if let Ok(heatmap) = figure.read(input, &source, &Style::new().plain(true).size(Size::longer_side(4))) {
        assert!(heatmap.count > 0 && heatmap.picture.width() > 0);
    }
});
