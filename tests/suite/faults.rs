//! Wrong arguments, limits, and files that must survive.

use crate::support::{Folder, run};

#[test]
fn wrong_arguments_are_refused_before_any_file_is_touched() {
    for (arguments, mention) in [
        ("dragon 63", "0..=62"),
        ("zorder 33", "0..=32"),
        ("heatmap --order 14", "0..=13"),
        ("zorder 2 4 0", "row 4 is outside 0..=3"),
        ("zorder 2 --index 16", "0..=15"),
        ("dragon --curve 1099511627777,0,0,1", "2^40"),
        ("dragon 3 --view 0,0,2199023255553,1", "2^41"),
        ("dragon 3 --view 0,0,0,5", "one unit wide"),
        ("dragon 3 --zoom 1e6", "one unit wide"),
        ("dragon 23 --exact", "2^22"),
        ("dragon 17 --animate unfold", "2^16"),
        ("zorder 32 --query 1-4000000000,1-1 --json", "1,000,000"),
        ("zorder 32 --query 1-4000000000,1-1 -o a.png", "1,000,000"),
        ("dragon 62 --size 1000001", "1,000,000 px"),
        ("dragon 62 --size 600000x10 --pixel-ratio 2", "1,000,000 px"),
        ("dragon 62 --size 200000x200000 -o a.svg -o a.png", "2^35"),
        ("heatmap --size 200000x200000", "2^35"),
        ("dragon 5 --animate grow --size 4097", "4096 px"),
        (
            "dragon 5 --animate grow --size 4096x4096 --frames 257",
            "2^32",
        ),
        ("dragon 5 --animate grow --fps 51", "1..=50"),
        (
            "dragon 5 --animate grow --size 1x1 --frames 4294967295",
            "100,000",
        ),
        ("heatmap --order 10 --size 800", "larger --size"),
        ("dragon 3 --color 빨강", "a CSS name"),
        ("dragon 3 --background '#가가'", "a CSS name"),
        ("dragon 3 --arms 5", "1..=4"),
        ("dragon 3 --curve 0,0,0,1", "cannot be used"),
        ("dragon 3 --arms 2 --twin", "cannot be used"),
        ("dragon 3 --rule edges", "--squares"),
        ("dragon 3 --at end", "--zoom"),
        ("dragon 3 --zoom 2 --view 0,0,1,1", "conflicts"),
        ("dragon 3 --panel 1", "--steps"),
        ("dragon 3 --steps --panel 5", "1..=4"),
        ("dragon 3 --fps 10", "--animate"),
        ("dragon 3 --animate grow -o a.png", ".gif"),
        ("dragon 3 --theme auto -o a.png", "SVG only"),
        ("dragon 3 --theme dark -o {theme}.png", "conflicts"),
        ("dragon 3 --exact -o a.png", "SVG"),
        ("dragon 3 --show path", "its parts are"),
        ("dragon 3 --show numbers", "add --squares"),
        ("dragon 3 --show grid --hide grid", "both"),
        ("dragon 3 --format svg -o a.png", "conflicts"),
        ("dragon 3 --json -o -", "one thing"),
        ("dragon 3 -o a.jpg", ".png, .svg"),
        ("dragon 3 --size A4 --pixel-ratio 2", "--dpi"),
        ("dragon 3 --line-width NaN", "above 0"),
        ("zorder 3 1 1 --steps --layout hilbert", "--layout z"),
        ("heatmap --bytes class --value-column 1", "for tables"),
        ("heatmap --min 2 --max 1", "below"),
        ("dragon 3 --width 300 --size 300", "cannot be used"),
        ("dragon 3 --width 0", "from 1"),
        ("dragon 3 --width 85mm --pixel-ratio 2", "--dpi"),
        ("dragon 3 --levels 1-2", "--steps"),
        ("dragon 3 --steps --levels 2-4", "within 0-3"),
        ("dragon 40 --steps --levels 0-32", "32 panels"),
        ("zorder 3 --steps --levels 0-2", "within 1-3"),
        ("zorder 3 --steps --layout z,rows", "list of layouts"),
        ("zorder 3 --layout z,peano", "peano"),
        ("dragon 3 --mark middle=x", "X0,Y0,X1,Y1"),
        ("dragon 3 --arrow start 101%", "100%"),
        ("zorder 3 --mark 1,2,3", "ROW,COL"),
        ("zorder 3 --tree --mark 9-1", "FIRST-LAST"),
        ("heatmap --mark noon", "10.0.0.0/8"),
        ("dragon 3 --probe 5", "X,Y"),
        ("dragon 3 --probe 5,5 -o -", "one thing"),
        ("dragon 3 --steps --probe 5,5 -o {panel}.png", "conflicts"),
    ] {
        let folder = Folder::new();
        folder.run(arguments, "1").fails(2, &[mention]);
        assert_eq!(folder.files(), [""; 0], "{arguments}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    run("squares", "0 0 0 0\n".repeat(1_000_001)).fails(1, &["line 1000001", "1,000,000"]);
    run("squares", "0 0 0 17\n".repeat(1_001)).fails(1, &["above generation 16", "1,000"]);
    run("heatmap", vec![b'1'; (64 << 20) + 9]).fails(1, &["64 MiB"]);
}

#[test]
fn too_many_marks_are_dropped_with_a_warning() {
    for (arguments, part) in [
        ("dragon 18 --show points", "points"),
        ("zorder 9 --show numbers", "numbers"),
        ("zorder 32 --show path", "path"),
    ] {
        run(&format!("{arguments} -q"), "").warns(&[&format!("{part} is left out"), "100,000"]);
    }
}

#[test]
fn a_part_that_is_asked_for_and_not_drawn_gets_a_warning() {
    for (arguments, part) in [
        ("dragon 62 --zoom 1e8 --show ends", "ends"),
        ("dragon 9 --view 500,500,509,509 --show points", "points"),
        ("dragon 9 --view 500,500,509,509 --show digits", "digits"),
        ("zorder 3 --show legend", "legend"),
        ("zorder 3 --show boxes", "boxes"),
        ("zorder 0 --show quadrants", "quadrants"),
        ("zorder 3 --rows 4-5 --cols 2-3 --show ends", "ends"),
        ("heatmap --show quadrants", "quadrants"),
    ] {
        run(&format!("{arguments} -q"), "1").warns(&[&format!("the part {part} is not drawn")]);
    }
    for (arguments, least) in [
        ("zorder 5 --width 360 --show numbers", "11 px"),
        ("dragon 9 --width 85mm --show digits", "7 pt"),
    ] {
        run(&format!("{arguments} -q"), "").warns(&["smaller than", least]);
    }
    assert_eq!(
        run(
            "dragon 4 -q --show grid,ticks,legend,caption,points,ends,digits,compass,axes",
            ""
        )
        .errors,
        ""
    );
}

#[test]
fn a_huge_picture_is_noted_and_not_held_in_memory() {
    let style = curvefig::Style::new().size(curvefig::Size::pixels(30_000, 30_000));
    let picture = curvefig::DragonFigure::new([crate::geometry::dragon(62)])
        .draw(&style)
        .unwrap();
    assert!(
        picture.check(curvefig::Format::Png).unwrap()[0]
            .to_string()
            .contains("browsers")
    );
    assert!(picture.to_image().unwrap_err().to_string().contains("2^29"));
}

#[test]
fn the_input_and_missing_folders_are_refused_as_outputs() {
    let folder = Folder::new();
    folder.write("data.png", "1\n2\n");
    std::fs::hard_link(folder.path("data.png"), folder.path("same.png")).unwrap();
    folder
        .run("heatmap data.png -o ./same.png", "")
        .fails(2, &["is the input"]);
    let redirected = folder
        .command("heatmap -o data.png")
        .stdin(std::fs::File::open(folder.path("data.png")).unwrap())
        .output();
    assert_eq!(
        (redirected.unwrap().status.code(), folder.read("data.png")),
        (Some(2), b"1\n2\n".into())
    );
    folder
        .run("dragon 62 --size 100000 -o a.png -o nowhere/a.png", "")
        .fails(1, &["nowhere does not exist"]);
    folder
        .run("heatmap absent.csv", "")
        .fails(1, &["absent.csv"]);
    folder
        .run("dragon 1 --font data.png", "")
        .fails(1, &["data.png", "not a font"]);
}

#[test]
fn a_wrong_argument_is_quoted_without_its_control_characters() {
    for arguments in [
        "dragon '\x1b[2J'",
        "dragon 3 '--\x1b[2J'",
        "dragon 3 --theme '\x1b[2J'",
        "'\x1b[2J'",
        "dragon 3 --size '\x1b[2J'",
    ] {
        let output = Folder::new()
            .command(arguments)
            .current_dir(".")
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2)
                && errors.contains(r"\u{1b}[2J")
                && !errors.contains("\x1b[2J"),
            "{errors:?}"
        );
    }
}

#[test]
fn a_blank_view_names_the_nearest_point_of_the_curve() {
    run("dragon 3 --view 5,-9,9,-5 -q", "").warns(&["no curve is in view", "1,-1"]);
    let blank = run("dragon 40 --zoom 1000 --at 351000,356000 -q", "");
    let nearest = blank
        .errors
        .split([' ', '\n'])
        .find(|word| word.parse::<curvefig::Point>().is_ok())
        .unwrap();
    assert_eq!(
        run(&format!("dragon 40 --zoom 100000 --at {nearest} -q"), "").errors,
        ""
    );
}
