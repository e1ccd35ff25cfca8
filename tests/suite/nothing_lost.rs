//! No argument is dropped or misread without a word, and no private path is drawn.

use crate::support::{Folder, cases, json, labels, run, svg};
use curvefig::{Cell, CellBox, Grid, Layout, Query};
use proptest::{prelude::*, sample::select};
use std::{fs, num::NonZeroU64};

#[test]
fn a_repeated_query_is_the_union_of_its_boxes() {
    let found = json(
        "zorder 3 --query 3,0-7 --query 0-7,2 --chunks 4 --layout rows,z",
        "",
    );
    assert_eq!(
        [0, 1].map(|panel| found["panels"][panel]["chunks_read"].as_u64()),
        [Some(9), Some(7)]
    );
    let said = labels(&svg("zorder 3 --query 3,0-7 --query 0-7,2", "")).join(" ");
    assert!(
        said.contains("15 cells") && said.contains("the 2 boxes"),
        "{said}"
    );
    // The time follows the runs, and not the length of the seam between two boxes.
    let halves = "zorder 32 --query 0-4294967295,0-1234566 --query 0-4294967295,1234567-4294967295";
    assert_eq!(run(halves, "").text(), format!("0-{}", u64::MAX));
    run(&format!("zorder 3 {}", "--query 1,1 ".repeat(101)), "").fails(2, &["limit of 100"]);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_union_has_the_runs_and_chunks_of_its_cells(
        corners in prop::collection::vec(prop::array::uniform4(0..16u32), 1..6),
        layout in select(Layout::ALL),
        size in 1..40usize,
    ) {
        let grid = Grid::new(4, layout).unwrap();
        let boxes: Vec<_> = corners
            .iter()
            .map(|&[a, b, c, d]| CellBox::new(a.min(b)..=a.max(b), c.min(d)..=c.max(d)))
            .collect();
        let meets = |min: Cell, max: Cell| {
            boxes.iter().any(|own| {
                own.min.row <= max.row
                    && min.row <= own.max.row
                    && own.min.col <= max.col
                    && min.col <= own.max.col
            })
        };
        let cells: Vec<Cell> = grid.cells().collect();
        let inside: Vec<u64> = (0..256)
            .filter(|&index| meets(cells[index as usize], cells[index as usize]))
            .collect();
        let runs: Vec<_> = inside
            .chunk_by(|a, b| a + 1 == *b)
            .map(|run| run[0]..=run[run.len() - 1])
            .collect();
        let read = cells.chunks(size).filter(|chunk| {
            let [rows, cols] = [
                chunk.iter().map(|cell| cell.row).collect::<Vec<_>>(),
                chunk.iter().map(|cell| cell.col).collect(),
            ];
            let min = Cell {
                row: *rows.iter().min().unwrap(),
                col: *cols.iter().min().unwrap(),
            };
            meets(
                min,
                Cell {
                    row: *rows.iter().max().unwrap(),
                    col: *cols.iter().max().unwrap(),
                },
            )
        });

        let query = Query::union(grid, &boxes).unwrap();
        prop_assert_eq!(query.collect_runs().unwrap(), runs);
        prop_assert_eq!(
            query.wasted(),
            inside[inside.len() - 1] - inside[0] + 1 - inside.len() as u64
        );
        prop_assert_eq!(
            query.chunks_read(NonZeroU64::new(size as u64).unwrap()),
            read.count() as u128
        );
    }
}

#[test]
fn an_index_may_name_its_base() {
    for index in ["0b1111", "0q033", "0xF", "015"] {
        assert_eq!(run(&format!("zorder 3 --index {index}"), "").text(), "3 3");
    }
    let marked = |places: &str| svg(&format!("zorder 3 --notation base4 {places}"), "");
    assert!(
        marked("--mark 0q033 --mark 0q100-0q103 --arrow 0 0x3f")
            == marked("--mark 15 --mark 16-19 --arrow 0 63")
    );
    assert!(svg("heatmap --mark 0b11", "1 2 3 4") == svg("heatmap --mark 3", "1 2 3 4"));
    for option in [
        "--mark 033",
        "--mark 0-033=a",
        "--arrow 033 5",
        "--arrow 5 033",
        "--index 033",
    ] {
        run(&format!("zorder 3 --notation base4 {option}"), "").fails(2, &["0q033"]);
        run(&format!("zorder 3 --notation binary {option}"), "").fails(2, &["is not binary"]);
    }
    run("zorder 3 --notation binary --mark 010,011", "").fails(2, &["0b010"]);
}

#[test]
fn axis_labels_name_the_bits() {
    let said = labels(&svg("zorder 3 5 3 --bits --x-label longitude", ""));
    assert_eq!(
        said.iter()
            .filter(|text| text.contains("longitude"))
            .collect::<Vec<_>>(),
        ["longitude 3"]
    );
    assert!(said.contains(&"row 5".into()));
    assert!(
        labels(&svg("zorder 3 5 3 --bits --y-label 위도 --lang ko", "")).contains(&"위도 5".into())
    );
}

#[test]
fn a_repeated_option_adds_up_or_says_what_it_replaces() {
    let folder = Folder::new();
    folder.write("a", "0-1,First");
    folder.write("b", "2-3,Second");
    let said = labels(
        &folder
            .run("heatmap --labels a --labels b -o - --format svg", "1 2 3 4")
            .text(),
    );
    assert!(said.contains(&"First".into()) && said.contains(&"Second".into()));
    for (call, dropped) in [
        ("zorder 3 --index 3 --index=5", "\"3\""),
        ("zorder 1 --layout rows --layout z", "\"rows\""),
        ("dragon 3 --color red --color blue", "\"red\""),
        ("heatmap --window 0-1 --window 2-3", "\"0-1\""),
    ] {
        run(call, "1 2 3 4").warns(&["only once", dropped]);
    }
    assert_eq!(
        run(
            "zorder 1 -q --theme dark --theme light --layout z --layout z",
            ""
        )
        .errors,
        ""
    );
}

#[test]
fn headings_have_only_the_parts_of_paths_that_differ() {
    for (paths, headings) in [
        (
            &["private/x/load.csv", "private/y/load.csv"][..],
            &["x", "y"][..],
        ),
        (&["private/x/a.csv", "private/y/b.csv"], &["a.csv", "b.csv"]),
        (
            &["x/private/a.csv", "y/private/a.csv", "y/private/b.csv"],
            &["x/a.csv", "y/a.csv", "y/b.csv"],
        ),
        (&["load.csv", "private/old/load.csv"], &["load.csv", "old"]),
    ] {
        let folder = Folder::new();
        for path in paths {
            fs::create_dir_all(folder.path(path).parent().unwrap()).unwrap();
            folder.write(path, "1\n2\n");
        }
        let document = folder
            .run(
                &format!("heatmap {} -o - --format svg", paths.join(" ")),
                "",
            )
            .text();
        let said = labels(&document);
        assert!(
            headings
                .iter()
                .all(|heading| said.contains(&heading.to_string())),
            "{said:?}"
        );
        assert!(!document.contains("private"));
    }
}

#[test]
fn texts_from_files_are_held_to_the_limit_on_titles() {
    let long = "x".repeat(200_000);
    let folder = Folder::new();
    folder.write("labels", format!("0-1,{long}"));
    folder
        .run("heatmap --labels labels", "1 2 3 4")
        .fails(1, &["2,000 characters", "--labels"]);
    let table = format!("{long},b\n1,2\n3,4\n");
    folder
        .run("heatmap --value-column 1", &table)
        .fails(1, &["2,000 characters", "--legend-label"]);
    folder
        .run("heatmap --value-column 1 --value-column 2", &table)
        .fails(1, &["2,000 characters", "--panel-title"]);
    folder
        .run("heatmap --value-column 1 --legend-label a", &table)
        .bytes();
}
