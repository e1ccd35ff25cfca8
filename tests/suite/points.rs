//! `curvefig points`, from a table to its answers and its picture.

use crate::support::{Folder, json, labels, lines, png, run, svg};
use serde_json::json;

/// A point in each cell of a 4 × 4 grid, row by row from the bottom.
fn grid() -> String {
    let rows = (0..16).map(|number| format!("{},{}\n", number % 4, number / 4));
    format!("x,y\n{}", rows.collect::<String>())
}

/// Evenly scattered over a square with a side of 1,000.
fn scattered(rows: u64) -> String {
    let row = |number: u64| format!("{},{}\n", number * 7919 % 1001, number * number % 997);
    format!("x,y\n{}", (0..rows).map(row).collect::<String>())
}

#[test]
fn each_layout_reads_its_own_chunks() {
    assert_eq!(
        run("points --chunks 4 --query 0,2,1,3", grid()).text() + "\n",
        lines(
            "layout,chunks_read,chunks,rows_read,matches / input,2,4,8,4 / x,2,4,8,4 / z,1,4,4,4 / hilbert,1,4,4,4"
        )
    );
    // The Z starts at the top left, where y is greatest.
    assert_eq!(
        run("points --chunks 4 --list chunks", grid()).text() + "\n",
        lines("chunk,rows,x0,y0,x1,y1 / 0,4,0,2,1,3 / 1,4,2,2,3,3 / 2,4,0,0,1,1 / 3,4,2,0,3,1")
    );
    assert_eq!(
        run(
            "points --chunks 9 --list chunks --layout x,y --query 3,,,0",
            grid()
        )
        .text()
            + "\n",
        lines(
            "layout,chunk,rows,x0,y0,x1,y1,read / x,0,9,0,0,2,3,0 / x,1,7,2,0,3,3,1 / y,0,9,0,0,3,2,1 / y,1,7,0,2,3,3,0"
        )
    );
}

#[test]
fn several_boxes_are_their_union_and_the_view_changes_no_answer() {
    let call = "points --chunks 4 --layout z --query 0,0,1,0 --query 1,0,2,0";
    let facts = json(call, grid());
    assert_eq!(
        [
            &facts["matches"],
            &facts["chunks_read"],
            &facts["rows_read"]
        ],
        [3, 2, 8]
    );
    assert_eq!(json(&format!("{call} --view 0,2,1,3"), grid()), facts);
}

#[test]
fn rows_that_are_left_out_are_counted() {
    let table = lines("x,y / 1,1 / NaN,2 / 3, / inf,1 / 9,9 / 2,2");
    let facts = json("points --extent 0,0,5,5", &table);
    assert_eq!(
        [&facts["count"], &facts["missing"], &facts["outside"]],
        [2, 2, 2]
    );
    run("points --json", &table).warns(&["1 row", "infinite"]);
}

#[test]
fn the_columns_are_found_by_their_names() {
    for table in [
        "y,x / 20,10 / 21,11",
        "id,Latitude,Longitude,height / 1,20,10,5 / 2,21,11,7",
        "이름,위도,경도 / 가,20,10 / 나,21,11",
        "name,price,weight / a,10,20 / b,11,21",
        "10 20 / 11 21",
    ] {
        assert_eq!(
            json("points", lines(table))["extent"],
            json!([10.0, 20.0, 11.0, 21.0]),
            "{table}"
        );
    }
}

#[test]
fn tables_with_no_spread_still_give_a_picture() {
    // Each query holds one of its table's rows.
    for (table, query) in [
        ("x,y / 3,4", "--query 3,4,3,4"),
        ("x,y / 3,4 / 3,4 / 3,4", "--query 3,4,3,4"),
        ("x,y / 1,4 / 2,4 / 3,4", "--query 3,4,3,4"),
        ("x,y / -1e308,1 / 1e308,2", "--query 0,1.5,,"),
    ] {
        for options in ["", query, "--chunks 1000 --bins rank --layout z,hilbert"] {
            let call = format!(
                "points {options} --missing none --color red --highlight red --hide legend"
            );
            let is_red = |pixel: &image::Rgba<u8>| pixel[0] > 200 && pixel[1] < 90;
            assert!(
                png(&call, lines(table)).pixels().any(is_red),
                "{table} {options}"
            );
        }
    }
}

#[test]
fn bad_input_gets_its_cause() {
    for (options, table, status, mentions) in [
        ("", "x,y", 1, &["no values"][..]),
        ("", "x,y / 1, / ,2", 1, &["both an x and a y"]),
        ("", "a,b,c / 5,2,3 / 4,5,6", 1, &["--x-column", "\"c\""]),
        (
            "",
            "lon,lat / 37.5,127.0 / 35.1,129.0",
            1,
            &["wrong way round", "--x-column 2"],
        ),
        ("", "x,y / 1,2 / 3,4 / 5,six", 1, &["line 4", "six"]),
        ("--query 5,0,1,1", "x,y / 1,2", 2, &["runs backwards"]),
        ("--query 5,0,1", "x,y / 1,2", 2, &["X0,Y0,X1,Y1"]),
        (
            "--extent 5,5,6,6",
            "x,y / 1,2",
            1,
            &["no row lies in --extent"],
        ),
        ("--order 33", "x,y / 1,2", 2, &["32"]),
        (
            "--boxes 3,2,1,4",
            "a,b,c,d / 0,0,1,1",
            1,
            &["line 2", "backwards"],
        ),
    ] {
        run(&format!("points {options}"), lines(table)).fails(status, mentions);
    }
    run("points --query 50,50,60,60", grid()).warns(&["outside the extent", "0,0,3,3"]);
}

#[test]
fn an_array_past_the_limit_is_refused_from_its_header() {
    let header = "{'descr': '<f8', 'fortran_order': False, 'shape': (200000001, 2), }";
    let array = [
        b"\x93NUMPY\x01\x00\x76\x00",
        format!("{header:<117}\n").as_bytes(),
    ]
    .concat();
    run("points", array).fails(1, &["200,000,000", "--boxes"]);
}

#[test]
fn times_are_an_axis() {
    let table = lines(
        "time,kW / 2030-01-31T23:00+09:00,1 / 2030-02-01T00:00+09:00,2 / 2030-02-28T23:59+09:00,3 / 2030-03-01T00:00+09:00,4",
    );
    let facts = json(
        "points --layout x --chunks 1 --query 2030-02,,2030-02,",
        &table,
    );
    assert_eq!([&facts["matches"], &facts["chunks_read"]], [2, 2]);
    assert_eq!(facts["extent"][0], "2030-01-31T23:00:00+09:00");
}

#[test]
fn a_listing_is_read_back_as_boxes() {
    let table = scattered(500);
    let listing = run("points --list chunks", &table).bytes();
    let query = "--query 100,200,300,400";
    let of_rows = json(&format!("points --layout z {query}"), &table);
    let of_boxes = json(&format!("points --boxes x0,y0,x1,y1 {query}"), listing);
    for key in [
        "chunks",
        "chunks_read",
        "rows_read",
        "extent",
        "mean_chunks_read",
    ] {
        assert_eq!(of_boxes[key], of_rows[key], "{key}");
    }
    assert!(of_boxes["matches"].is_null() && of_boxes["layout"] == "input");
}

#[test]
fn the_figure_states_the_costs_and_names_the_best() {
    let drawn = labels(&svg(
        "points --chunks 4 --chunk-name files --layout x,z --query 0,2,1,3",
        grid(),
    ));
    for text in [
        "2 of 4 files read",
        "1 of 4 files read",
        "fewest",
        "query: 4 rows",
    ] {
        assert!(drawn.contains(&text.into()), "{text} in {drawn:?}");
    }
}

#[test]
fn a_probe_gives_the_place_and_its_chunks() {
    let printed = run(
        "points --chunks 4 --plain --view 0,0,4,4 --size 400 --probe 250,150",
        grid(),
    )
    .text();
    let probe: serde_json::Value = serde_json::from_str(&printed).unwrap();
    assert!((probe["x"].as_f64().unwrap() - 2.5).abs() < 0.01, "{probe}");
    assert!((probe["y"].as_f64().unwrap() - 2.5).abs() < 0.01, "{probe}");
    assert_eq!(probe["chunks"], json!([1]));
}

#[test]
fn a_density_has_the_same_bytes_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("a.csv", scattered(300_000));
    let call = "points a.csv --query 100,200,300,400 --bins rank -o -";
    let [one, many] = [1, 5].map(|threads| {
        folder
            .run(&format!("{call} --threads {threads}"), "")
            .bytes()
    });
    assert!(one == many);
}

#[test]
fn the_legend_can_be_left_out() {
    let has_legend = |options: &str| {
        let figure = svg(&format!("points --query 0,2,1,3 {options}"), grid());
        labels(&figure).contains(&"skipped".to_owned())
    };
    assert!(has_legend(""));
    assert!(!has_legend("--hide legend"));
    assert!(!has_legend("--plain"));
}

#[test]
fn the_ticks_of_a_narrow_plot_are_round() {
    let table = "lon,lat\n126.510625,34.8123\n129.340375,37.9567\n";
    let texts = labels(&svg(
        "points --query 127,35,128,36 --layout z --size 360x351",
        table,
    ));
    let ticks: Vec<_> = texts.iter().filter(|text| text.ends_with("°E")).collect();
    assert!(!ticks.is_empty());
    assert!(ticks.iter().all(|tick| !tick.contains('.')), "{ticks:?}");
}

#[test]
fn a_total_is_no_point_but_a_place_called_total_is() {
    let count = |table: &str| json("points", table)["count"].clone();
    let rows = "1,10,1\n2,20,5\n3,30,2\n4,15,4\n";
    assert_eq!(count(&format!("id,x,y\n{rows}Total,75,12\n")), 4);
    assert_eq!(count(&format!("id,lon,lat\n{rows}Total,75,12\n")), 4);
    assert_eq!(count(&format!("id,lon,lat\n{rows}Total,25,3\n")), 5);
    assert_eq!(count(&format!("id,x,y\n{rows}5,75,12\n")), 5);
    let regions = "North,10,1\nSouth,20,5\nEast,30,2\n";
    assert_eq!(count(&format!("region,x,y\nAll,60,8\n{regions}")), 3);
    assert_eq!(count(&format!("region,x,y\nAll,60,9\n{regions}")), 4);
}

#[test]
fn west_and_south_are_negative() {
    for table in [
        "lat,lon\n37.5°N,122.1°W\n33.9°S,18.4°E\n",
        "lat,lon\n37.5N,122.1W\n33.9S,18.4E\n",
        "northing,easting\n37.5,-122.1\n-33.9,18.4\n",
    ] {
        assert_eq!(
            json("points", table)["extent"],
            json!([-122.1, -33.9, 18.4, 37.5]),
            "{table}"
        );
    }
    assert_eq!(
        json(
            "points --x-column 1 --y-column 2",
            "x,power\n1.5,5W\n2.5,7W\n"
        )["extent"],
        json!([1.5, 5.0, 2.5, 7.0])
    );
}

#[test]
fn a_query_among_rounded_integers_is_refused() {
    let ids = "x,y\n1800000000000000500,1\n1800000000000000501,2\n1900000000000000000,3\n";
    run("points --json --query 1800000000000000501,,,", ids).fails(1, &["2^53"]);
    assert_eq!(
        json("points --layout x --query 1850000000000000000,,,", ids)["matches"],
        1
    );
}

#[test]
fn times_are_chosen_by_the_year_and_named_by_the_day() {
    let table = "time,y\n2030-03-04 09:00,1\n2030-03-04 17:00,2\n2031-01-01 00:00,3\n";
    assert_eq!(
        json("points --layout x --query 2030,,2030,", table)["matches"],
        2
    );
    for view in [
        "2030-03-04,,2030-03-04,",
        "2030-03-04T08:00,,2030-03-04T18:00,",
    ] {
        let texts = labels(&svg(&format!("points --view {view}"), table));
        assert!(
            texts.iter().any(|text| text.starts_with("Mar 4")),
            "{texts:?}"
        );
    }
    run("points --view 2040,,2041, -o -", table).warns(&["the view is empty"]);
}
