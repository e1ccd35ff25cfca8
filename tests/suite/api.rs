//! The library as docs/library.md and the examples show it, so that a change that would break a user's program fails
//! here first.

use crate::support::{Folder, decoded};
use curvefig::*;
use std::num::{NonZeroU32, NonZeroU64};
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Arc, Mutex};
use std::{io::Write, str::FromStr};

fn parsed<T: FromStr<Err = Error>>(text: &str) -> T {
    text.parse().unwrap()
}

#[test]
fn values_parse_to_what_their_constructors_make() -> Result<()> {
    let point = Point { x: -3, y: 4 };
    assert_eq!(
        (parsed("-3,4"), Point::new(-3, 4), point.to_string()),
        (point, point, "-3,4".into())
    );
    assert_eq!(
        parsed::<Bounds>("-3,4,0,5").union(parsed("0,5,1,9")),
        Bounds {
            min: point,
            max: Point::new(1, 9)
        }
    );
    assert_eq!(
        parsed::<Curve>("-3,4,up,5"),
        Curve::new(point, Direction::Up, 5)?
    );
    let cells = CellBox {
        min: Cell { row: 2, col: 0 },
        max: Cell { row: 6, col: 3 },
    };
    assert_eq!(
        (
            parsed("2-6,0-3"),
            CellBox::new(2..=6, 0..=3),
            cells.max.to_string()
        ),
        (cells, cells, "6 3".into())
    );
    assert_eq!(
        ["teal", "transparent"].map(parsed::<Color>),
        [Color::rgb(0, 128, 128), Color::TRANSPARENT]
    );
    assert_eq!(
        parsed::<Colors>("#008080"),
        Colors::from(Color::rgb(0, 128, 128))
    );
    let sizes = [
        Size::longer_side(8),
        Size::pixels(8, 6),
        Size::millimetres(8.0, 6.0),
    ];
    assert_eq!(["8", "8x6", "8x6mm"].map(parsed::<Size>), sizes);
    assert_eq!(
        ["2", "2mm"].map(parsed::<Length>),
        [Length::pixels(2.0), Length::millimetres(2.0)]
    );
    let places = [
        Focus::Edge,
        Focus::Start,
        Focus::End,
        Focus::Along(0.25),
        Focus::Point(point),
    ];
    assert_eq!(
        ["edge", "start", "end", "25%", "-3,4"].map(parsed::<Focus>),
        places
    );
    assert_eq!(
        ["0-255", "0x0-0xff", "0.0.0.0/24"].map(parsed::<IndexRange>),
        [IndexRange::new(0..=255)?; 3]
    );
    assert_eq!(parsed::<Column>(" a "), parsed("a"));
    assert_eq!(parsed::<Focus>("near:-3,4"), Focus::Near(point));
    assert_eq!(
        ["2", "none"].map(parsed::<Header>),
        [Header::Line(NonZeroU64::new(2).unwrap()), Header::None]
    );
    assert_eq!(
        ["7", "24h"].map(parsed::<Wrap>),
        [
            Wrap::Cells(NonZeroU32::new(7).unwrap()),
            Wrap::Time(parsed("1d"))
        ]
    );
    assert_eq!(parsed::<Step>("90 minutes").to_string(), "90min");
    assert_eq!(Format::from_path("a.PNG")?, Format::Png);
    Ok(())
}

#[test]
fn geometry_gives_its_answers() -> Result<()> {
    let curve: Curve = parsed("0,0,0,3");
    assert_eq!(
        (curve.start(), curve.direction(), curve.generation()),
        (Point::default(), Direction::Right, 3u32)
    );
    assert_eq!(
        (curve.segment_count(), curve.end(), curve.bounds()),
        (8u64, Point::new(-2, -2), parsed("-2,-2,1,0"))
    );
    assert_eq!(
        (curve.point(2u64), curve.points().clone().nth(2)),
        (Some(Point::new(1, -1)), Some(Point::new(1, -1)))
    );
    assert_eq!(curve.directions().clone().nth(2), Some(Direction::Left));
    assert_eq!(
        (curve.arms(2u32)?, curve.twin()),
        (vec![curve, parsed("0,0,1,3")], parsed("-2,-2,2,3"))
    );
    assert_eq!(read_curves("0 0 0 3".as_bytes())?, vec![curve]);
    let squares = Squares::new(&[curve], Rule::Corners, None::<u64>)?;
    assert_eq!(
        (squares.count(), squares.corners().next(), squares.notes()),
        (3u128, Some(Point::new(-2, -2)), vec![])
    );

    let (grid, cell) = (
        Grid::new(3u32, Layout::Z)?,
        Cell {
            row: 2u32,
            col: 3u32,
        },
    );
    assert_eq!(
        (grid.order(), grid.layout(), grid.bounds()),
        (3u32, Layout::Z, parsed("0-7,0-7"))
    );
    assert_eq!(
        (
            grid.index(cell)?,
            grid.cell(13u64)?,
            grid.cells().clone().nth(13)
        ),
        (13u64, cell, Some(cell))
    );
    let query = Query::new(grid, parsed("2-6,2-3"))?;
    let runs: Vec<RangeInclusive<u64>> = vec![12..=15, 36..=39, 44..=45];
    assert_eq!(
        (query.runs().collect(), query.collect_runs()?),
        (runs.clone(), runs)
    );
    assert_eq!(
        (
            query.wasted(),
            query.chunks_read(NonZeroU64::new(16).unwrap())
        ),
        (24u64, 2u128)
    );
    Ok(())
}

#[test]
fn bins_are_a_value() -> Result<()> {
    let (style, table) = (
        Style::new().show([Part::Periods, Part::Strip]),
        "2030-01-01,5\n2030-01-03,9\n",
    );
    let figure = HeatmapFigure::new()
        .wrap(Wrap::Time(parsed::<Step>("1w")))
        .top(1usize)
        .bottom(1usize)
        .apart(0u64);
    let figure = figure.center(6.0).max(7.0);
    let source = Source::new()
        .header(parsed::<Header>("none"))
        .missing("x")
        .step(parsed::<Step>("1d"));
    let bins: Vec<Bins> = figure.bin_panels(&[table], |figure, table| {
        figure.bin(table.as_bytes(), &source, &style)
    })?;
    assert_eq!(figure.draw_bins(&bins, &style)?.range, Some(5.0..=7.0));
    let Bins {
        count,
        missing,
        min,
        max,
        sum,
        order,
        per_cell,
        ..
    } = bins[0];
    assert_eq!(
        (count, missing, min, max, sum, order, per_cell),
        (2u128, 0u128, Some(5.0), Some(9.0), 14.0, 1u32, 1u128)
    );

    let bins = figure.bin_seekable(std::io::Cursor::new(table), &source, &style)?;
    let Bin {
        cell,
        first,
        last,
        value,
        ..
    } = bins.top(1, None)?.remove(0);
    assert_eq!(
        (cell, &*first, &*last, value),
        (Cell { row: 0, col: 3 }, "2030-01-03T00:00:00", &*first, 9.0)
    );
    let Gap { first, last, .. } = bins.gaps().next().unwrap();
    assert_eq!([first, last], ["2030-01-02T00:00:00"; 2]);
    assert_eq!(
        (bins.bottom(1, 0)?.pop(), bins.percentile(50.0)),
        (bins.cells().next(), Some(7.0))
    );
    assert!(
        !bins.notes().is_empty()
            && HeatmapFigure::new()
                .bin_values([1.0], &style)?
                .notes()
                .is_empty()
    );
    Ok(())
}

#[test]
fn a_style_takes_words_and_marks() -> Result<()> {
    let style = Style::new()
        .width(Length::pixels(500.0))
        .columns(1usize)
        .accent(Color::rgb(1, 2, 3));
    let style = style
        .caption("C")
        .x_label(String::from("X"))
        .y_label("Y")
        .panel_title("P")
        .legend_label("L");
    let style = style.mark(3, "M").arrow("0,0", 15u64, String::from("A"));
    let figure = ZOrderFigure::new(Grid::new(2, Layout::Z)?).query(parsed::<CellBox>("0-1,1-2"));
    let picture = figure.layouts(vec![Layout::Rows, Layout::Z]).draw(&style)?;
    let said = crate::support::labels(&picture.to_svg());
    assert!(
        ["C", "X", "Y", "P", "L", "M", "A"]
            .iter()
            .all(|text| said.contains(&text.to_string())),
        "{said:?}"
    );
    assert!(picture.width() == 500 && picture.to_svg().contains("#010203"));

    let dragon = DragonFigure::new([parsed("0,0,0,5")])
        .steps(true)
        .levels(2u32..=4)
        .draw(&Style::new())?;
    let zorder = ZOrderFigure::new(Grid::new(4, Layout::Z)?)
        .steps(true)
        .levels(1u32..=2)
        .draw(&Style::new())?;
    let panels: [Vec<Picture>; 2] = [dragon.panels()?, zorder.panels()?];
    assert_eq!(panels.map(|panels| panels.len()), [3, 2]);
    Ok(())
}

#[test]
fn a_source_reads_ranges_and_follows_a_calendar() -> Result<()> {
    let source = Source::new()
        .time_format("unix")
        .index_column(parsed::<Column>("1"))
        .step(parsed::<Step>("1s"));
    let source = source.last_column(parsed::<Column>("2")).encoding("utf-8");
    assert_eq!(
        HeatmapFigure::new()
            .bin("10,12\n20,21\n".as_bytes(), &source, &Style::new())?
            .count,
        5
    );
    let halves = Source::new()
        .across("2-3")
        .time_zone(String::from("Asia/Seoul"));
    let bins = HeatmapFigure::new().bin("2030-01-01,5,7\n".as_bytes(), &halves, &Style::new())?;
    assert_eq!(bins.top(1, None)?[0].first, "2030-01-01T12:00:00+09:00");
    Ok(())
}

#[test]
fn a_probe_tells_its_place() -> Result<()> {
    let style = Style::new().plain(true).size(Size::longer_side(80));
    let place = |picture: Picture| {
        let Probe { panel, place, .. } = picture.probe(5u32, 5u32).unwrap();
        assert_eq!(panel, None::<usize>);
        place
    };
    let dragon = DragonFigure::new([parsed("0,0,0,0")])
        .view(parsed::<Bounds>("0,0,1,1"))
        .draw(&style)?;
    let Place::Point {
        point, vertices, ..
    } = place(dragon)
    else {
        panic!("not a point")
    };
    assert_eq!((point, vertices), (Point::new(0, 0), vec![(0usize, 0u64)]));
    let zorder = ZOrderFigure::new(Grid::new(1, Layout::Z)?).draw(&style)?;
    let Place::Cell { cell, index, .. } = place(zorder) else {
        panic!("not a cell")
    };
    assert_eq!((cell, index), (Cell::default(), 0u64));
    let heatmap = HeatmapFigure::new().draw([5.0, 6.0], &style)?.picture;
    let Place::Bin {
        cell,
        first,
        last,
        value,
        ..
    } = place(heatmap)
    else {
        panic!("not a bin")
    };
    assert_eq!(
        (cell, first, last, value),
        (
            Cell::default(),
            String::from("0"),
            String::from("0"),
            Some(5f64)
        )
    );
    Ok(())
}

#[test]
fn a_pending_file_appears_when_it_is_committed() -> Result<()> {
    struct Listener;
    impl Progress for Listener {
        fn report(&self, _: u64, _: u64) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }
        fn note(&self, _: Note) {}
    }
    let (picture, folder) = (
        DragonFigure::new([parsed("0,0,0,3")]).draw(&Style::new())?,
        Folder::new(),
    );
    let mut file: PendingFile = PendingFile::create(folder.path("a.png"))?;
    picture
        .clone()
        .with_fast_compression()
        .with_progress(Arc::new(Listener))
        .write(Format::Png, &mut file)?;
    file.flush()?;
    assert!(
        file.temporary_path().is_some_and(std::path::Path::exists)
            && !folder.path("a.png").exists()
    );
    file.commit()?;
    assert!(decoded(&folder.read("a.png")) == picture.to_image()? && folder.files() == ["a.png"]);
    Ok(())
}

struct Until(u64, Mutex<Vec<u64>>);

impl Progress for Until {
    fn report(&self, done: u64, _total: u64) -> ControlFlow<()> {
        self.1.lock().unwrap().push(done);
        if done < self.0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

#[test]
fn a_picture_has_its_ways_out() -> Result<()> {
    let (picture, folder) = (
        DragonFigure::new([parsed("0,0,0,3")]).draw(&Style::new().title("🐉"))?,
        Folder::new(),
    );
    let (image, mut file): (RgbaImage, _) = (picture.to_image()?, Vec::new());
    picture.write(Format::Png, &mut file)?;
    picture.save(folder.path("a.png"))?;
    picture.save_as(Format::Svg, folder.path("b"))?;
    assert!(
        decoded(&file) == image
            && folder.read("a.png") == file
            && folder.read("b") == picture.to_svg().as_bytes()
    );
    assert!(picture.clone().with_theme(Theme::Dark).to_image()? != image);
    let notes: (&[Note], Vec<Note>) = (picture.notes(), picture.check(Format::Png)?);
    assert!(
        notes.0[0].is_warning() && notes.0[0].to_string().contains("glyph") && notes.1.is_empty()
    );

    let progress = Arc::new(Until(2, Mutex::default()));
    let cancelled = picture
        .with_progress(progress.clone())
        .save(folder.path("c.png"))
        .unwrap_err();
    assert_eq!(
        (cancelled.kind(), &*progress.1.lock().unwrap()),
        (ErrorKind::Cancelled, &vec![1, 2])
    );
    assert_eq!(folder.files(), ["a.png", "b"]);
    Ok(())
}

#[test]
fn a_picture_tells_where_its_plots_lie() {
    let style = Style::new()
        .plain(true)
        .size(Size::longer_side(80))
        .pixel_ratio(2.0);
    let window = CellBox::new(2..=3, 4..=7);
    let picture = ZOrderFigure::new(Grid::new(3, Layout::Z).unwrap())
        .window(window)
        .draw(&style)
        .unwrap();
    let [
        PlotArea {
            pixels,
            edges,
            quadrants,
            ..
        },
    ] = &picture.plots()[..]
    else {
        panic!("one plot")
    };
    assert_eq!(
        (*pixels, *edges, quadrants.len()),
        ([0.0, 0.0, 160.0, 80.0], [4.0, 2.0, 8.0, 4.0], 0)
    );

    let heatmap = HeatmapFigure::new()
        .read("1\n".repeat(16).as_bytes(), &Source::new(), &style)
        .unwrap();
    assert_eq!(
        heatmap.picture.plots()[0].quadrants[1],
        ([80.0, 0.0, 160.0, 80.0], "4..7".into())
    );
}

#[test]
fn tiles_pieces_and_bits_are_setters() {
    let (figure, style) = (DragonFigure::new([parsed("0,0,0,62")]), Style::new());
    assert_eq!(figure.best_direction(&style).unwrap(), Direction::Up);
    assert!(
        figure
            .clone()
            .tile(true)
            .draw(&style)
            .unwrap()
            .alt()
            .contains("tile the plane")
    );
    assert!(
        figure
            .pieces(3)
            .draw(&style)
            .unwrap()
            .alt()
            .contains("8 congruent pieces")
    );
    let bits = ZOrderFigure::new(Grid::new(3, Layout::Z).unwrap())
        .index(39)
        .bits(true);
    assert!(bits.draw(&style).unwrap().alt().contains("row 5, column 3"));
    assert_eq!(parsed::<Part>("pairs"), Part::Pairs);
}

#[test]
fn a_count_can_be_cancelled() {
    struct UntilHalf;
    impl Progress for UntilHalf {
        fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
            if 2 * done < total {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }
    }
    let count = Squares::with_progress(&[parsed("0,0,0,62")], Rule::Corners, None, &UntilHalf);
    assert_eq!(count.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn errors_have_a_kind_and_a_line() {
    let missing = std::io::ErrorKind::NotFound;
    let errors = [
        Grid::new(33, Layout::Z).unwrap_err(),
        read_curves("1\n0 0".as_bytes()).unwrap_err(),
        std::io::Error::from(missing).into(),
    ];
    let expected = [
        (ErrorKind::Argument, None),
        (ErrorKind::Input, Some(2u64)),
        (ErrorKind::Io(missing), None),
    ];
    assert_eq!(
        errors.each_ref().map(|error| (error.kind(), error.line())),
        expected
    );
    let _: [Box<dyn std::error::Error + Send + Sync>; 3] = errors.map(Into::into);
}

#[test]
fn a_table_is_sorted_and_queried() {
    let figure = curvefig::PointsFigure::new().query(parsed("0,0,1,1"));
    let points = figure
        .read("x,y\n0,0\n9,9\n".as_bytes(), &Source::new())
        .unwrap();
    assert_eq!(figure.sort(&points).unwrap()[0].chunks_read, Some(1));
    assert!(
        figure
            .draw(&points, &Style::new())
            .unwrap()
            .alt()
            .contains("1 of 2")
    );
}
