//! The solutions that the tutorials print give the program's answers.

use crate::support::{Folder, ROOT, run};
use assert_cmd::Command;

fn assert_solves(page: &str, command: &str, inputs: &[String]) {
    let (folder, text) = (
        Folder::new(),
        std::fs::read_to_string(format!("{ROOT}/docs/{page}")).unwrap(),
    );
    for (language, name) in [("cpp", "main.cpp"), ("python", "main.py")] {
        folder.write(
            name,
            text.split(&format!("```{language}\n"))
                .nth(1)
                .unwrap()
                .split("```")
                .next()
                .unwrap(),
        );
    }
    let flags = [
        "-Wall",
        "-Werror",
        "-fsanitize=undefined",
        "-fno-sanitize-recover",
        "-o",
        "main",
        "main.cpp",
    ];
    Command::new("g++")
        .args(flags)
        .current_dir(folder.path(""))
        .assert()
        .success();
    for input in inputs {
        let (answer, mut python) = (run(command, input).text() + "\n", Command::new("python3"));
        python.arg(folder.path("main.py"));
        for mut solution in [Command::new(folder.path("main")), python] {
            solution
                .write_stdin(input.as_str())
                .assert()
                .success()
                .stdout(answer.clone());
        }
    }
}

#[test]
#[ignore = "needs g++ and python3"]
fn the_tutorials_solutions_are_right() {
    // Generation 10 reaches 42 from its start.
    let curve = |seed: u32| {
        format!(
            "{} {} {} {}\n",
            43 + seed * 7 % 15,
            43 + seed * 11 % 13,
            seed % 4,
            seed % 11
        )
    };
    let boards = (1..=20).map(|count| {
        format!(
            "{count}\n{}",
            (count * 31..count * 32).map(curve).collect::<String>()
        )
    });
    let corners = "4\n0 0 0 0\n0 1 0 0\n100 100 2 0\n100 99 2 0\n";
    assert_solves(
        "dragon-curves.md",
        "squares",
        &boards.chain([corners.into()]).collect::<Vec<_>>(),
    );

    let cells = (1..=15).map(|order| {
        format!(
            "{order} {} {}\n",
            21_347 % (1 << order),
            9_110 % (1 << order)
        )
    });
    assert_solves(
        "z-order.md",
        "zorder",
        &cells.chain(["15 32767 32767\n".into()]).collect::<Vec<_>>(),
    );
}
