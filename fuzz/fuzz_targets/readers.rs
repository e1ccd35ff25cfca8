//! Any bytes give every reader a result or an error, never a panic or a hang. The first byte chooses the options.

#![no_main]

use curvefig::{Aggregate, HeatmapFigure, InputFormat, Layout, Size, Source, Style};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, input)) = bytes.split_first() else { return };
    let column = |name: &str| name.parse().ok();
    let (figure, source) = (HeatmapFigure::new(), Source::new());
    let source = match choice % 16 {
        0 => return drop(curvefig::read_curves(input)),
        1 => return drop(curvefig::read_cells(input, Layout::Z, |_, _| Ok(()))),
        2 => return drop(curvefig::read_regions(input)),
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
        _ => source,
    };
    let figure = figure.aggregate((choice >= 128).then_some(Aggregate::Count));
    if let Ok(heatmap) = figure.read(input, &source, &Style::new().plain(true).size(Size::longer_side(4))) {
        assert!(heatmap.count > 0 && heatmap.picture.probe(0, 0).is_some());
    }
});
