//! `curvefig post`, on posts as people write them.

use crate::support::{Folder, ROOT, files_in, run};
use std::{fs, path::Path};

fn with_post(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("site/posts")).unwrap();
    folder.write("site/posts/a.md", text);
    folder
}

const POST: &str = "post site/posts/a.md --root site";

/// People have such comments in their posts. They must always draw.
#[test]
fn a_stored_post_draws_once_and_is_then_left_alone() {
    let text = fs::read(Path::new(ROOT).join("tests/stored/post.md")).unwrap();
    let (folder, post) = (with_post(&text), format!("{POST} --static site/static"));
    let files = [
        ("site/posts/img/steps.png", "dragon 3 --steps --lang ko --title '백준 #15685'"),
        ("site/static/img/squares.svg", "squares --show numbers --format svg"),
        ("site/posts/img/order-light.png", "zorder 2"),
        ("site/posts/img/order-dark.png", "zorder 2 --theme dark"),
    ];
    assert_eq!(folder.run(&post, "").text(), files.map(|(name, _)| name).join("\n"));
    for (name, call) in files {
        assert!(folder.read(name) == run(&format!("{call} -o -"), "3 3 0 1\n4 2 1 3\n4 2 2 1").bytes(), "{name}");
    }
    let times = || files.map(|(name, _)| folder.path(name).metadata().unwrap().modified().unwrap());
    let before = times();
    assert_eq!([post.clone(), post + " --check"].map(|call| folder.run(&call, "").text()), ["", ""]);
    assert_eq!((times(), folder.read("site/posts/a.md")), (before, text));
}

#[test]
fn a_check_fails_once_a_command_or_its_data_changes() {
    let post = |options| format!("<!-- curvefig heatmap data.txt {options} -->\n![](a.png)");
    let folder = with_post(post(""));
    folder.write("site/posts/data.txt", "1\n2\n");
    for (name, change) in [("data.txt", "1\n2\n".into()), ("data.txt", "2\n1\n".into()), ("a.md", post("--plain"))] {
        folder.write(&format!("site/posts/{name}"), change);
        let before = fs::read(folder.path("site/posts/a.png")).ok();
        let checked = folder.command(&format!("{POST} --check")).output().unwrap();
        assert_eq!((checked.status.code(), &checked.stdout[..]), (Some(1), &b"site/posts/a.png\n"[..]));
        assert_eq!(fs::read(folder.path("site/posts/a.png")).ok(), before);
        assert_eq!(folder.run(POST, "").text(), "site/posts/a.png");
    }
}

#[test]
fn comments_and_images_are_found_however_they_are_written() {
    let wanted = run("zorder --size 99 -o -", "1 0 1").bytes();
    for (text, name) in [
        ("---\nsummary: |\n\n  <!-- curvefig dragon 1 -->\n---\n@\n![](a.png)", "a.png"),
        ("+++\ntitle = '<!-- curvefig dragon 1 -->'\n+++\n\n@\n\n![](a.png \"title\")", "a.png"),
        ("\u{feff}@\n![](그림/하나.png)", "그림/하나.png"),
        ("@\n![](%EA%B7%B8%EB%A6%BC%201.png#center)", "그림 1.png"),
        ("@\n[![](<my figures/a b.png>)](elsewhere)", "my figures/a b.png"),
        ("@\n![a][one]\n\n[one]: ./img/../a.png", "a.png"),
        ("1. Step\n   <!-- curvefig zorder --size 99\n   1 0 1\n   -->\n   ![](a.png)\n2. Next", "a.png"),
        ("> <!-- curvefig zorder --size 99\n> 1 0 1 -->\n> ![](a.png)", "a.png"),
        ("@\n<div align=center>\n\n![](a.png)\n\n</div>\n<!-- a dragon -->", "a.png"),
        ("- See <!-- curvefig zorder 1 0 1 --size 99 --> ![](a.png)", "a.png"),
        (
            "```\n<!-- curvefig no -->\n```\n\n    <!-- curvefig no -->\n\n`<!-- curvefig no -->`\n\n@\n<!-- more -->\n![](a.png)",
            "a.png",
        ),
    ] {
        let text = text.replace('@', "<!-- curvefig zorder --size 99\n1 0 1\n-->");
        for text in [text.replace('\n', "\r\n"), text.replace('\n', "\r"), text] {
            let (folder, name) = (with_post(&text), format!("site/posts/{name}"));
            assert_eq!(folder.run(POST, "").text(), name, "{text}");
            assert!(folder.read(&name) == wanted, "{text}");
        }
    }
}

#[cfg(unix)]
#[test]
fn every_error_is_told_with_its_line_and_then_no_file_is_changed() {
    let faults = [
        ("dragon 3 -->\nSome text. ![](photo.png)", "no image follows"),
        ("dragon 3 -->\n<IMG SRC=a.png>\n\n![](photo.png)", "no image follows"),
        ("dragon 3 --><p>Text</p><!-- more -->\n![](photo.png)", "no image follows"),
        ("dragon 3 -->\n![]({{site.baseurl}}/a.png)", "template"),
        ("dragon 3 -->\n![](https://example.com/a.png)", "web address"),
        ("dragon 4 -->\n![](img/good.png)", "also the figure at site/posts/a.md: line 1"),
        ("dragon 3 -->\n![](../../a.png)", "outside the root"),
        ("dragon 3 -->\n![](/../a.png)", "outside the root"),
        ("dragon 3 -->\n![](out/a.png)", "outside the root"),
        ("dragon 3 -->\n![](nowhere.png)", "leads nowhere"),
        ("dragon 3 -->\n![](post.png)", "not a .png"),
        ("heatmap out/secret.txt -->\n![](b.png)", "outside the root"),
        ("dragon 3 --font ../../secret.txt -->\n![](b.png)", "outside the root"),
        ("dragon 3 -o a.md --format png -->\n", "not a .png"),
        ("dragon 3 -o - -->\n", "not a .png"),
        ("heatmap data.png --bytes -->\n![](data.png)", "also an input"),
        ("dragon 63 -->\n![](c.png)", "62"),
        ("dragon 3\n--steps -->![](d.png)", "other lines"),
        ("squares -->\n![](e.png)", "no input"),
        ("view -->\n![](f.png)", "dragon, squares"),
        ("dragon 3\n", "not closed"),
    ];
    let comments = faults.map(|(rest, _)| format!("<!-- curvefig {rest}\n\n")).concat();
    let folder = with_post(format!("<!-- curvefig dragon 3 -->\n![](img/good.png)\n\n{comments}"));
    folder.write("secret.txt", "1\n2\n");
    folder.write("site/posts/data.png", "data");
    for (link, target) in [("out", "../.."), ("nowhere.png", "../../new.png"), ("post.png", "a.md")] {
        std::os::unix::fs::symlink(target, folder.path("site/posts").join(link)).unwrap();
    }
    let before = (folder.files(), files_in(&folder.path("site/posts")));
    let done = folder.command(POST).output().unwrap();
    let told = String::from_utf8(done.stderr).unwrap();
    let lines = comments.lines().zip(4..).filter(|(text, _)| text.starts_with("<!-- curvefig"));
    for ((_, mention), (_, line)) in faults.into_iter().zip(lines) {
        let error = told.lines().find(|told| told.starts_with(&format!("error: site/posts/a.md: line {line}: ")));
        assert!(error.is_some_and(|error| error.contains(mention)), "line {line}: {told}");
    }
    assert_eq!((done.status.code(), (folder.files(), files_in(&folder.path("site/posts")))), (Some(1), before));
    for name in ["- curvefig", " Curvefig", " curvefig:", " curvfig"] {
        with_post(format!("<!--{name} dragon 3 -->\n![](a.png)")).run(POST, "").fails(1, &["line 1", "<!-- curvefig"]);
    }
    folder.run("post site", "").fails(1, &["folder"]);
    folder.run("post secret.txt --root site", "").fails(1, &["outside the root"]);
    with_post(b"\xb1\xd7\xb8\xb2").run(POST, "").fails(1, &["a.md", "UTF-8"]);
}
