//! What only Windows needs: wildcards that no shell expands, and paths with a drive.

use crate::support::{Folder, labels};

const POST: &str = "<!-- curvefig dragon 3 -->\n![](NAME.png)\n";

fn with_posts(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        folder.write(&format!("{name}.md"), POST.replace("NAME", name));
    }
    folder
}

#[test]
fn wildcards_name_the_posts() {
    let folder = with_posts(&["a", "b", "long"]);
    assert_eq!(folder.run("post -q ?.MD", "").text(), "a.png\nb.png");
    assert_eq!(folder.run("post *.md", "").text(), "long.png");
    folder.run("post *.mdx", "").fails(1, &["*.mdx"]);
}

#[test]
fn wildcards_name_inputs_and_leave_the_values_of_options_alone() {
    let folder = Folder::new();
    folder.write("[2030] a.csv", "1\n2\n");
    folder.write("[2030] b.csv", "3\n4\n");
    folder.write("2 c.csv", "5\n6\n");
    let drawn = |inputs: &str| {
        let call = format!("heatmap --title *.csv {inputs} --format svg -o -");
        folder.run(&call, "").text()
    };
    let expanded = drawn("'[2030] *.csv'");
    assert!(expanded == drawn("'[2030] a.csv' '[2030] b.csv'"));
    assert!(labels(&expanded).contains(&"*.csv".into()));
}

#[test]
fn an_absolute_path_is_inside_the_root_however_it_is_spelled() {
    let folder = with_posts(&["a"]);
    let post = folder.path("a.md").display().to_string();
    let folder_name = folder.path("").display().to_string();
    for path in [
        post.clone(),
        post.replace('\\', "/"),
        folder_name.to_uppercase() + "a.md",
        format!(r"\\?\{post}"),
    ] {
        let run = folder.run(&format!("post '{path}'"), "");
        assert_eq!(run.text(), "a.png", "{path}");
        std::fs::remove_file(folder.path("a.png")).unwrap();
    }
    let outside = with_posts(&["b"]);
    let run = folder.run(&format!("post '{}'", outside.path("b.md").display()), "");
    assert!(!run.errors.contains(r"\\?\"), "{}", run.errors);
    run.fails(1, &["outside the root"]);
}
