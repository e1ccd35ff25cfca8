//! Manners in a shell: signals, pipes, redirections, and the files that are replaced.

use crate::support::{Folder, decoded};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, Uid};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Output, Stdio};

const NOBODY: u32 = 65534;

/// A script in which `$0` is the program.
fn script(folder: &Folder, script: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args(["-c", script, env!("CARGO_BIN_EXE_curvefig")])
        .current_dir(folder.path(""));
    command
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

fn with_an_old_file() -> Folder {
    let folder = Folder::new();
    folder.write("old.png", "old");
    folder
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    assert_eq!(
        (folder.files(), folder.read("old.png")),
        (vec!["old.png".into()], b"old".into())
    );
}

/// Under `nohup` or in the background, a signal is ignored here and in every child. With a handler that does nothing it
/// stays harmless here, and children start with its usual effect.
fn stop_ignoring(folder: &Folder, signal: Signal) {
    let mut probe = script(folder, &format!("kill -{} $$", signal as i32));
    if probe.status().unwrap().success() {
        signal_hook::flag::register(signal as i32, std::sync::Arc::default()).unwrap();
    }
}

/// Sends the signal once a temporary file has something in it or, for a slow band, has stayed for a while.
fn signal_while_writing(folder: &Folder, child: &mut Child, signal: Signal) {
    let temporary = || {
        folder
            .files()
            .into_iter()
            .find(|name| name.starts_with('.'))
    };
    loop {
        let seen = temporary();
        std::thread::sleep(std::time::Duration::from_millis(30));
        assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
        if seen.is_some() && seen == temporary() {
            return kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        }
    }
}

#[test]
fn a_signal_ends_the_program_by_that_signal_and_leaves_only_the_old_file() {
    for (figure, signal) in [
        ("dragon 62 --size 150000 -o new.svg", Signal::SIGINT),
        // Other systems do not tell whether it was ignored, so there the program leaves it alone.
        #[cfg(target_os = "linux")]
        ("dragon 62 --size 150000", Signal::SIGHUP),
        ("dragon 62 --size 150000", Signal::SIGUSR1),
        // One band of this takes far longer than the tests do.
        ("dragon 18 --size 4096 --line-width 1500", Signal::SIGTERM),
    ] {
        let folder = with_an_old_file();
        stop_ignoring(&folder, signal);
        let mut child = folder
            .command(&format!("{figure} -o old.png"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        signal_while_writing(&folder, &mut child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_untouched(&folder);
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = with_an_old_file();
    let mut child = script(
        &folder,
        "trap '' HUP; exec \"$0\" dragon 62 --size 16000 -o old.png",
    )
    .spawn()
    .unwrap();
    signal_while_writing(&folder, &mut child, Signal::SIGHUP);
    assert!(child.wait().unwrap().success() && folder.read("old.png").starts_with(b"\x89PNG"));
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
        assert!(
            BufReader::new(child.stdout.take().unwrap())
                .skip_until(b'\n')
                .unwrap()
                > 0
        );
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_costs_no_file() {
    for piped in ["-", "/dev/stdout --format png"] {
        let folder = Folder::new();
        script(
            &folder,
            &format!("\"$0\" dragon 62 --size 3000 -o {piped} -o keep.png | head -c4"),
        )
        .output()
        .unwrap();
        assert_eq!(
            (folder.files(), decoded(&folder.read("keep.png")).height()),
            (vec!["keep.png".into()], 3000)
        );
    }
}

#[test]
fn a_redirection_keeps_what_is_before_and_after() {
    let folder = Folder::new();
    let figure = "\"$0\" dragon 1 --format svg -o";
    for text in [
        format!("echo before > page; {figure} /dev/stdout >> page; echo after >> page"),
        format!("{{ echo before; {figure} /dev/stdout; echo after; }} > page"),
        format!("echo before > page; {figure} /dev/fd/3 3>> page; echo after >> page"),
    ] {
        assert!(script(&folder, &text).status().unwrap().success());
        let page = String::from_utf8(folder.read("page")).unwrap();
        assert!(
            page.starts_with("before\n<svg") && page.ends_with("</svg>\nafter\n"),
            "{text}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_output_is_named() {
    for command in [
        "zorder < cells",
        "zorder 3 1 1",
        "dragon 14 --list points",
        "dragon 3 -o -",
        "man",
        "--help",
    ] {
        let folder = Folder::new();
        folder.write("cells", "3 1 1\n".repeat(9000));
        let output = script(&folder, &format!("\"$0\" {command} > /dev/full"))
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(1)
                && errors(&output).starts_with("error: cannot write standard output"),
            "{output:?}"
        );
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_another_is_replaced() {
    let (folder, locked) = (with_an_old_file(), Folder::new());
    let allow =
        |path, mode| std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    // A copy, since the build folder may be closed to other users.
    let program = locked.path("curvefig");
    assert!(
        Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_curvefig"))
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    allow(folder.path(""), 0o777);
    allow(folder.path("old.png"), 0o666);
    allow(locked.path(""), 0o555);
    let mut command = Command::new(program);
    command
        .args(["dragon", "3", "-o", "old.png", "-o"])
        .arg(locked.path("b.png"))
        .current_dir(folder.path(""));
    if Uid::effective().is_root() {
        command.uid(NOBODY);
    }
    let output = command.output().unwrap();
    allow(locked.path(""), 0o755);
    assert!(
        output.status.code() == Some(1) && errors(&output).contains("b.png"),
        "{output:?}"
    );
    assert_untouched(&folder);
}

#[test]
fn a_failure_in_one_file_replaces_none() {
    let folder = with_an_old_file();
    let text = "ulimit -f 200; exec \"$0\" dragon 18 --exact --size 50 -o old.png -o large.svg";
    assert!(errors(&script(&folder, text).output().unwrap()).contains("cannot write large.svg"));
    assert_untouched(&folder);
}

#[test]
fn a_replaced_file_keeps_its_owner() {
    let folder = with_an_old_file();
    // Only root can give a file away, and only then can the owner change.
    let owner = if Uid::effective().is_root() {
        NOBODY
    } else {
        Uid::effective().as_raw()
    };
    chown(folder.path("old.png"), Some(owner), None).unwrap();
    folder.run("dragon 3 -o old.png", "").bytes();
    assert_eq!(folder.path("old.png").metadata().unwrap().uid(), owner);
}

#[test]
fn a_full_disk_leaves_the_old_file_and_no_other() {
    for figure in ["dragon 30", "dragon 30 --size 3000"] {
        let folder = with_an_old_file();
        let output = script(
            &folder,
            &format!("ulimit -f 20; exec \"$0\" {figure} -o old.png"),
        )
        .output()
        .unwrap();
        assert!(
            output.status.code() == Some(1) && errors(&output).contains("cannot write old.png"),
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
        folder
            .run(
                "dragon 3 -o pipe.png -o link.png -o dangling.png -o /dev/null",
                "",
            )
            .bytes();
        reader.join().unwrap()
    });
    assert!(
        decoded(&piped).width() > 100
            && piped == folder.read("real.png")
            && piped == folder.read("new.png")
    );
    let kind = |name| folder.path(name).symlink_metadata().unwrap();
    assert!(
        kind("link.png").is_symlink()
            && kind("dangling.png").is_symlink()
            && kind("pipe.png").file_type().is_fifo()
    );
    assert_eq!(kind("real.png").permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn what_the_arguments_settle_is_refused_before_a_long_count() {
    let curves: Vec<String> = (0..1000)
        .map(|n| format!("{},{},{},60", n * 999_983, n * n * 1009, n % 4))
        .collect();
    let (folder, options) = (
        Folder::new(),
        curves
            .iter()
            .map(|curve| format!(" --curve {curve}"))
            .collect::<String>(),
    );
    folder.write("curves", curves.join("\n"));
    // With so little memory, the count itself aborts.
    for (wrong, status) in [
        ("", None),
        ("--show path", Some(2)),
        ("--size 300000x300000", Some(2)),
        ("--animate grow -o a.png", Some(2)),
        ("--at end", Some(2)),
        ("--exact", Some(2)),
        ("-o nowhere/a.png", Some(1)),
    ] {
        for figure in [
            &format!("dragon --squares {options}"),
            "squares curves --board none",
        ] {
            let text =
                format!("ulimit -c 0; ulimit -d 40000; exec \"$0\" {figure} --threads 1 {wrong}");
            assert_eq!(
                script(&folder, &text)
                    .env("RUST_BACKTRACE", "0")
                    .output()
                    .unwrap()
                    .status
                    .code(),
                status,
                "{figure:.20} {wrong}"
            );
        }
    }
}
