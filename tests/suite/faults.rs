//! Wrong arguments, limits, and files that must survive.

use crate::support::{Folder, run};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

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
        ("dragon 5 --animate grow --size 4096x4096 --frames 257", "2^32"),
        ("dragon 5 --animate grow --fps 51", "1..=50"),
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
        ("dragon 3 --show numbers", "its parts are"),
        ("dragon 3 --show grid --hide grid", "both"),
        ("dragon 3 --format svg -o a.png", "conflicts"),
        ("dragon 3 --json -o -", "one thing"),
        ("dragon 3 -o a.jpg", ".png, .svg"),
        ("dragon 3 --size A4 --pixel-ratio 2", "--dpi"),
        ("dragon 3 --line-width NaN", "above 0"),
        ("zorder 3 1 1 --steps --layout hilbert", "--layout z"),
        ("heatmap --bytes class --value-column 1", "for tables"),
        ("heatmap --min 2 --max 1", "below"),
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
fn too_many_marks_are_dropped_with_a_note() {
    for (arguments, part) in [
        ("dragon 18 --show points", "points"),
        ("zorder 9 --show numbers", "numbers"),
        ("zorder 32 --show path", "path"),
    ] {
        let run = run(arguments, "");
        assert!(
            run.status == 0 && run.errors.contains(&format!("{part} is left out")) && run.errors.contains("100,000"),
            "{}",
            run.errors
        );
    }
}

#[test]
fn a_huge_picture_is_noted_and_not_held_in_memory() {
    let style = curvefig::Style::new().size(curvefig::Size::pixels(30_000, 30_000));
    let picture = curvefig::DragonFigure::new([crate::geometry::dragon(62)]).draw(&style).unwrap();
    assert!(picture.check(curvefig::Format::Png).unwrap()[0].to_string().contains("browsers"));
    assert!(picture.to_image().unwrap_err().to_string().contains("2^29"));
}

#[test]
fn the_input_and_missing_folders_are_refused_as_outputs() {
    let folder = Folder::new();
    folder.write("data.png", "1\n2\n");
    std::fs::hard_link(folder.path("data.png"), folder.path("same.png")).unwrap();
    folder.run("heatmap data.png -o ./same.png", "").fails(2, &["is the input"]);
    let redirected =
        folder.command("heatmap -o data.png").stdin(std::fs::File::open(folder.path("data.png")).unwrap()).output();
    assert_eq!((redirected.unwrap().status.code(), folder.read("data.png")), (Some(2), b"1\n2\n".into()));
    folder.run("dragon 62 --size 100000 -o a.png -o nowhere/a.png", "").fails(1, &["nowhere does not exist"]);
    folder.run("heatmap absent.csv", "").fails(1, &["absent.csv"]);
    folder.run("dragon 1 --font data.png", "").fails(1, &["data.png", "not a font"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in [
        "dragon 62 --list points",
        "dragon 62 --list squares",
        "zorder 32 --query 1-4000000000,1-1",
        "dragon 62 --size 50000 -q -o -",
    ] {
        let mut child = Folder::new()
            .command(arguments)
            .current_dir(".")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).skip_until(b'\n').unwrap() > 0);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::support::decoded;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Command;

    fn assert_untouched(folder: &Folder) {
        assert_eq!((folder.files(), folder.read("old.png")), (vec!["old.png".into()], b"old".into()));
    }

    #[test]
    fn an_interruption_leaves_the_old_file_and_no_other() {
        for signal in ["-INT", "-TERM"] {
            let folder = Folder::new();
            folder.write("old.png", "old");
            let mut child = folder.command("dragon 62 --size 150000 -o old.png").stderr(Stdio::null()).spawn().unwrap();
            while folder.files().len() < 2 && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
            assert_eq!(child.wait().unwrap().code(), Some(1));
            assert_untouched(&folder);
        }
    }

    #[test]
    fn a_full_disk_leaves_the_old_file_and_no_other() {
        for figure in ["dragon 30", "dragon 30 --size 3000"] {
            let folder = Folder::new();
            folder.write("old.png", "old");
            let script = format!("ulimit -f 20; exec \"$0\" {figure} -o old.png");
            let output = Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_curvefig")])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            assert!(
                output.status.code() == Some(1)
                    && String::from_utf8_lossy(&output.stderr).contains("cannot write old.png"),
                "{output:?}"
            );
            assert_untouched(&folder);
        }
    }

    #[test]
    fn links_pipes_and_devices_are_written_through() {
        let folder = Folder::new();
        folder.write("real.png", "old");
        std::fs::set_permissions(folder.path("real.png"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real.png", folder.path("link.png")).unwrap();
        symlink("new.png", folder.path("dangling.png")).unwrap();
        nix::unistd::mkfifo(&folder.path("pipe.png"), nix::sys::stat::Mode::S_IRWXU).unwrap();
        let piped = std::thread::scope(|scope| {
            let reader = scope.spawn(|| folder.read("pipe.png"));
            folder.run("dragon 3 -o pipe.png -o link.png -o dangling.png -o /dev/null", "").bytes();
            reader.join().unwrap()
        });
        assert!(decoded(&piped).width() > 100 && piped == folder.read("real.png") && piped == folder.read("new.png"));
        let kind = |name| folder.path(name).symlink_metadata().unwrap();
        assert!(
            kind("link.png").is_symlink()
                && kind("dangling.png").is_symlink()
                && kind("pipe.png").file_type().is_fifo()
        );
        assert_eq!(kind("real.png").permissions().mode() & 0o777, 0o640);
    }
}
