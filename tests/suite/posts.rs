//! `curvefig post`, on posts as people write them.

use crate::support::{Folder, ROOT, cases, files_in, run};
use proptest::{prelude::*, sample::select};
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
        (
            "site/posts/img/steps.png",
            "dragon 3 --steps --lang ko --title '백준 #15685'",
        ),
        (
            "site/static/img/squares.svg",
            "squares --show numbers --format svg",
        ),
        ("site/posts/img/order-light.png", "zorder 2"),
        ("site/posts/img/order-dark.png", "zorder 2 --theme dark"),
    ];
    assert_eq!(
        folder.run(&post, "").text(),
        files.map(|(name, _)| name).join("\n")
    );
    for (name, call) in files {
        assert!(
            folder.read(name) == run(&format!("{call} -o -"), "3 3 0 1\n4 2 1 3\n4 2 2 1").bytes(),
            "{name}"
        );
    }
    let times = || files.map(|(name, _)| folder.path(name).metadata().unwrap().modified().unwrap());
    let before = times();
    assert_eq!(
        [post.clone(), post + " --check"].map(|call| folder.run(&call, "").text()),
        ["", ""]
    );
    assert_eq!((times(), folder.read("site/posts/a.md")), (before, text));
}

#[test]
fn a_check_fails_once_a_command_or_its_data_changes() {
    let post = |options| format!("<!-- curvefig heatmap data.txt {options} -->\n![](a.png)");
    let folder = with_post(post(""));
    folder.write("site/posts/data.txt", "1\n2\n");
    for (name, change) in [
        ("data.txt", "1\n2\n".into()),
        ("data.txt", "2\n1\n".into()),
        ("a.md", post("--plain")),
    ] {
        folder.write(&format!("site/posts/{name}"), change);
        let before = fs::read(folder.path("site/posts/a.png")).ok();
        let checked = folder.command(&format!("{POST} --check")).output().unwrap();
        assert_eq!(
            (checked.status.code(), &checked.stdout[..]),
            (Some(1), &b"site/posts/a.png\n"[..])
        );
        assert_eq!(fs::read(folder.path("site/posts/a.png")).ok(), before);
        assert_eq!(folder.run(POST, "").text(), "site/posts/a.png");
    }
}

#[test]
fn comments_and_images_are_found_however_they_are_written() {
    let wanted = run("zorder --size 99 -o -", "1 0 1").bytes();
    for (text, name) in [
        (
            "---\nsummary: |\n\n  <!-- curvefig dragon 1 -->\n---\n@\n![](a.png)",
            "a.png",
        ),
        (
            "+++\ntitle = '<!-- curvefig dragon 1 -->'\n+++\n\n@\n\n![](a.png \"title\")",
            "a.png",
        ),
        ("\u{feff}@\n![](그림/하나.png)", "그림/하나.png"),
        ("@\n![](%EA%B7%B8%EB%A6%BC%201.png#center)", "그림 1.png"),
        (
            "@\n[![](<my figures/a b.png>)](elsewhere)",
            "my figures/a b.png",
        ),
        ("@\n![a][one]\n\n[one]: ./img/../a.png", "a.png"),
        (
            "1. Step\n   <!-- curvefig zorder --size 99\n   1 0 1\n   -->\n   ![](a.png)\n2. Next",
            "a.png",
        ),
        (
            "> <!-- curvefig zorder --size 99\n> 1 0 1 -->\n> ![](a.png)",
            "a.png",
        ),
        (
            "@\n<div align=center>\n\n![](a.png)\n\n</div>\n<!-- a dragon -->",
            "a.png",
        ),
        (
            "---\nmarp: true\n---\n# One\n\n---\n# Two\n@\n![](a.png)\n\n---\n# Three",
            "a.png",
        ),
        (
            "# Cells\n\n{/* curvefig zorder --size 99\n\n1 0 1\n*/}\n![](./a.png)",
            "a.png",
        ),
        (
            "!!! note\n\n    <!-- curvefig zorder 1 0 1 --size 99 -->\n    ![](a.png)",
            "a.png",
        ),
        (
            "=== \"Tab\"\n\n    ??? tip\n\n        <!-- curvefig zorder 1 0 1 --size 99 -->\n        ![](a.png)",
            "a.png",
        ),
        (
            "<!-- $ curvefig zorder 1 0 1 --size 99 -->\n![](a.png)",
            "a.png",
        ),
        ("![](photo.png)\n@\n![](./@2x/a.png)", "@2x/a.png"),
        (
            "- See <!-- curvefig zorder 1 0 1 --size 99 --> ![](a.png)",
            "a.png",
        ),
        (
            "```\n<!-- curvefig no -->\n```\n\n    <!-- curvefig no -->\n\n`<!-- curvefig no -->`\n\n@\n<!-- more -->\n![](a.png)",
            "a.png",
        ),
    ] {
        let text = text.replace("@\n", "<!-- curvefig zorder --size 99\n1 0 1\n-->\n");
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
        (
            "dragon 3 -->\nSome text. ![](photo.png)",
            "no image follows",
        ),
        (
            "dragon 3 -->\n<IMG SRC=a.png>\n\n![](photo.png)",
            "no image follows",
        ),
        (
            "dragon 3 --><p>Text</p><!-- more -->\n![](photo.png)",
            "no image follows",
        ),
        ("dragon 3 -->\n![]({{site.baseurl}}/a.png)", "template"),
        (
            "dragon 3 -->\n\n---\n\n![](next-slide.png)",
            "no image follows",
        ),
        (
            "dragon 3 -->\n<!-- ![a](img/a.png) -->\n\n![me](photo.png)",
            "commented out",
        ),
        ("zorder 3 -->\n![](@/assets/grid.png)", "with -o"),
        ("zorder 3 -->\n![](@site/static/grid.png)", "with -o"),
        ("zorder 3 -->\n![](~/grid.png)", "with -o"),
        ("zorder 3 -->\n![]({static}/grid.png)", "with -o"),
        ("zorder 3 -->\n![](img\\grid.png)", "with -o"),
        ("zorder 3 -o ~/grid.png -->", "alias"),
        ("zorder 3 -->\n![](%PUBLIC_URL%/grid.png)", "alias"),
        ("zorder 3 -o img\\grid.png -->", "write -o with /"),
        ("dragon 4 -->\n![](IMG/Good.png)", "Windows and macOS"),
        ("dragon 4 -->\n![](Data.png)", "Windows and macOS"),
        ("dragon 4 -->\n![](img/good.png/a.png)", "a folder of"),
        (
            "dragon 3 -->\n![](https://example.com/a.png)",
            "web address",
        ),
        (
            "dragon 4 -->\n![](img/good.png)",
            "also the figure at site/posts/a.md: line 1",
        ),
        ("dragon 3 -->\n![](../../a.png)", "outside the root"),
        ("dragon 3 -->\n![](/../a.png)", "outside the root"),
        ("dragon 3 -->\n![](out/a.png)", "outside the root"),
        ("dragon 3 -->\n![](nowhere.png)", "leads nowhere"),
        ("dragon 3 -->\n![](post.png)", "not a .png"),
        ("heatmap out/secret.txt -->\n![](b.png)", "outside the root"),
        (
            "dragon 3 --font ../../secret.txt -->\n![](b.png)",
            "outside the root",
        ),
        ("dragon 3 -o a.md --format png -->\n", "not a .png"),
        ("dragon 3 -o - -->\n", "not a .png"),
        (
            "heatmap data.png --bytes -->\n![](data.png)",
            "also an input",
        ),
        ("dragon 63 -->\n![](c.png)", "62"),
        ("dragon 3\n--steps -->![](d.png)", "other lines"),
        ("squares -->\n![](e.png)", "no input"),
        ("view -->\n![](f.png)", "dragon, squares"),
        ("dragon 3\n", "not closed"),
    ];
    let comments = faults
        .map(|(rest, _)| format!("<!-- curvefig {rest}\n\n"))
        .concat();
    let folder = with_post(format!(
        "<!-- curvefig dragon 3 -->\n![](img/good.png)\n\n{comments}"
    ));
    folder.write("secret.txt", "1\n2\n");
    folder.write("site/posts/data.png", "data");
    for (link, target) in [
        ("out", "../.."),
        ("nowhere.png", "../../new.png"),
        ("post.png", "a.md"),
    ] {
        std::os::unix::fs::symlink(target, folder.path("site/posts").join(link)).unwrap();
    }
    let before = (folder.files(), files_in(&folder.path("site/posts")));
    let done = folder.command(POST).output().unwrap();
    let told = String::from_utf8(done.stderr).unwrap();
    let lines = comments
        .lines()
        .zip(4..)
        .filter(|(text, _)| text.starts_with("<!-- curvefig"));
    for ((_, mention), (_, line)) in faults.into_iter().zip(lines) {
        let error = told
            .lines()
            .find(|told| told.starts_with(&format!("error: site/posts/a.md: line {line}: ")));
        assert!(
            error.is_some_and(|error| error.contains(mention)),
            "line {line}: {told}"
        );
    }
    assert_eq!(
        (
            done.status.code(),
            (folder.files(), files_in(&folder.path("site/posts")))
        ),
        (Some(1), before)
    );
    for name in ["- curvefig", " Curvefig", " curvefig:", " curvfig"] {
        with_post(format!("<!--{name} dragon 3 -->\n![](a.png)"))
            .run(POST, "")
            .fails(1, &["line 1", "<!-- curvefig"]);
    }
    folder
        .run("post secret.txt --root site", "")
        .fails(1, &["outside the root"]);
    with_post(b"\xb1\xd7\xb8\xb2")
        .run(POST, "")
        .fails(1, &["a.md", "UTF-8"]);
}

#[test]
fn only_curvefigs_own_pictures_are_replaced() {
    let own_svg = run("dragon 2 -o - --format svg", "").text();
    let mut photo = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(2, 2)
        .write_to(&mut photo, image::ImageFormat::Png)
        .unwrap();
    for (name, foreign) in [
        ("a.png", photo.into_inner()),
        ("a.png", Vec::new()),
        ("a.apng", b"curvefig".into()),
        ("a.gif", b"GIF89a curvefig".into()),
        (
            "a.svg",
            format!("<svg xmlns='http://www.w3.org/2000/svg'>{own_svg}</svg>").into_bytes(),
        ),
        (
            "a.svg",
            format!("<?xml version='1.0'?>\n{own_svg}").into_bytes(),
        ),
    ] {
        let post =
            |generation| format!("<!-- curvefig dragon {generation} --size 99 -->\n![]({name})");
        let (folder, path) = (with_post(post(2)), format!("site/posts/{name}"));
        folder.write(&path, &foreign);
        for options in ["", "--check"] {
            folder
                .run(&format!("{POST} {options}"), "")
                .fails(1, &["line 1", name, "--force"]);
        }
        assert_eq!(folder.read(&path), foreign);
        assert_eq!(folder.run(&format!("{POST} --force"), "").text(), path);
        folder.write("site/posts/a.md", post(3));
        assert_eq!(folder.run(POST, "").text(), path);
    }
}

#[test]
fn force_never_takes_an_image_that_is_not_the_comments() {
    for (text, status, message) in [
        (
            "<!-- curvefig dragon 3 -->\n<!-- ![a](a.png) -->\n\n![me](photo.png)",
            1,
            "commented out",
        ),
        (
            "{/* curvefig dragon 3 */}\n{/* ![a](a.png) */}\n![me](photo.png)",
            1,
            "commented out",
        ),
        (
            "![a](a.png)\n<!-- curvefig dragon 3 -->\n\n![me](photo.png)",
            1,
            "below an image",
        ),
        (
            "{{< highlight md >}}\n<!-- curvefig dragon 3 -->\n![me](photo.png)\n{{< /highlight >}}",
            0,
            "inside code",
        ),
        (
            "{%- highlight md %}\n\n<!-- curvefig dragon 3 -->\n![](photo.png)\n\n{% endhighlight %}",
            0,
            "inside code",
        ),
    ] {
        let folder = with_post(text);
        folder.write("site/posts/photo.png", "photo");
        let done = folder.run(&format!("{POST} --force"), "");
        assert!(
            done.status == status && done.errors.contains(message),
            "{text}: {}",
            done.errors
        );
        assert_eq!(folder.read("site/posts/photo.png"), b"photo");
    }
}

#[test]
fn a_comment_that_is_not_drawn_gets_a_warning() {
    for text in [
        "Text\n\n    <!-- curvefig dragon 3 -->\n    ![](a.png)",
        "Text\n\n<!— curvefig dragon 3 —>\n![](a.png)",
        "Text\n\n{/_ curvefig dragon 3 _/}\n![](a.png)",
        "Text\n\n<!-- Figure 1\ncurvefig dragon 3 -->\n![](a.png)",
        "Text\n\n<!-- ./curvefig dragon 3 -->\n![](a.png)",
        "Text\n\n[//]: # (curvefig dragon 3)\n![](a.png)",
        "Text\n\n<!-- curvefig-default --lang ko -->",
        "---\na: b\nc: <!-- curvefig dragon 3 -->\n---",
    ] {
        with_post(text)
            .run(POST, "")
            .warns(&["line 3", "not drawn"]);
    }
    assert_eq!(
        with_post("<!-- more -->\nRun `curvefig dragon 3`.")
            .run(POST, "")
            .errors,
        ""
    );
}

#[test]
fn a_picture_goes_under_the_media_subpath() {
    let folder = Folder::new();
    fs::create_dir(folder.path("_posts")).unwrap();
    let figure = "<!-- curvefig dragon 3 --size 99 -->\n![Steps](steps.png){: w=\"500\"}";
    for line in [
        "media_subpath: /assets/folds/",
        "media_subpath: 'assets/folds' # here",
        "img_path: /assets/folds",
    ] {
        folder.write(
            "_posts/a.md",
            format!("---\nimage:\n  media_subpath: /no\n{line}\n---\n{figure}"),
        );
        assert_eq!(
            folder.run("post _posts", "").text(),
            "assets/folds/steps.png"
        );
        fs::remove_dir_all(folder.path("assets")).unwrap();
    }
    folder
        .run("post _posts --root _posts", "")
        .fails(1, &["media_subpath", "--root"]);
}

#[test]
fn a_folder_stands_for_its_posts() {
    let folder = Folder::new();
    for name in [
        "b/c/one.MD",
        "b/two.markdown",
        "three.mdx",
        "b/no.txt",
        ".git/no.md",
        "b/node_modules/no.md",
    ] {
        let path = folder.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "<!-- curvefig dragon 1 --size 99 -->\n![](a.png)").unwrap();
    }
    assert_eq!(
        folder.run("post . three.mdx", "").text(),
        "b/c/a.png\nb/a.png\na.png"
    );
    fs::create_dir(folder.path("empty")).unwrap();
    folder.run("post empty", "").fails(1, &["no .md"]);
}

#[test]
fn defaults_hold_for_the_rest_of_a_post_unless_a_figure_overrules_them() {
    let steps = [
        ("", "zorder 1", "zorder 1"),
        (
            "--lang ko --width 300 --hide ticks,compass",
            "zorder 1",
            "zorder 1 --lang ko --width 300 --hide ticks",
        ),
        (
            "--theme dark",
            "zorder 1 --size 200 --show ticks",
            "zorder 1 --lang ko --theme dark --size 200 --show ticks",
        ),
        (
            "--lang en",
            "zorder 1 --hide path",
            "zorder 1 --theme dark --width 300 --hide ticks,path",
        ),
        ("", "zorder 1", "zorder 1"),
        (
            "--pixel-ratio 3 --hide caption",
            "zorder 1 --size 99@2x --caption A",
            "zorder 1 --size 99@2x --caption A",
        ),
    ];
    let mut text = String::new();
    for (number, (defaults, call, _)) in steps.iter().enumerate() {
        text += &format!(
            "<!-- curvefig-defaults {defaults} -->\n<!-- curvefig {call} -->\n![]({number}.png)\n\n"
        );
    }
    let folder = with_post(text + "<!-- curvefig-defaults --theme dark -->");
    folder.write("site/posts/b.md", "<!-- curvefig zorder 1 -->\n![](b.png)");
    folder.run("post site", "").bytes();
    for (number, (.., meant)) in steps.iter().enumerate() {
        assert!(
            folder.read(&format!("site/posts/{number}.png"))
                == run(&format!("{meant} -o -"), "").bytes(),
            "{meant}"
        );
    }
    assert!(folder.read("site/posts/b.png") == folder.read("site/posts/0.png"));
    for (wrong, mention) in [
        ("--thme dark", "--thme"),
        ("--theme drak", "drak"),
        ("-o a.png", "-o"),
        ("3", "only options"),
    ] {
        with_post(format!("\n<!-- curvefig-defaults {wrong} -->"))
            .run(POST, "")
            .fails(1, &["line 2", mention]);
    }
}

#[test]
fn a_failed_write_leaves_no_new_folder() {
    let too_long = "x".repeat(300);
    let figure = |path: &str| format!("<!-- curvefig dragon 1 --size 99 -->\n![]({path})\n\n");
    let folder = with_post(figure("new/er/a.png") + &figure(&format!("other/{too_long}/b.png")));
    folder.run(POST, "").fails(1, &["cannot write"]);
    assert_eq!(files_in(&folder.path("site/posts")), ["a.md"]);
}

/// What posts are made of. `@` stands for a call that names its own picture in its title, and `#` for a new name.
const BLOCKS: [&str; 22] = [
    "<!-- @ -->\n![](#.svg)",
    "<!-- @ -->\n![](#.svg)",
    "<!-- @ -o #.svg -->",
    "{/* @ */}\n![](#.svg)",
    "<!-- $ @ -->\n![](#.svg)",
    "> <!-- @ -->\n> ![](#.svg)",
    "- <!-- @ -->\n  ![](#.svg)",
    "!!! note\n\n    <!-- @ -->\n    ![](#.svg)",
    "<!-- @ -->",
    "![me](photo.svg)",
    "![me](photo.svg)",
    "<!-- ![old](photo.svg) -->",
    "<!-- more -->",
    "---",
    "Some text.",
    "```md\n<!-- @ -->\n![](photo.svg)\n```",
    "Type `<!-- @ -->` there.",
    "    <!-- @ -->\n    ![](#.svg)",
    "{{< highlight md >}}\n<!-- @ -->\n![](photo.svg)\n{{< /highlight >}}",
    "{{< figure src=\"photo.svg\" >}}",
    "<div>",
    "<!— @ —>",
];

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_foreign_file_changes_and_each_comment_is_drawn_or_reported(
        blocks in prop::collection::vec((select(&BLOCKS[..]), select(&["\n", "\n\n"][..])), 1..7),
        extension in select(&["md", "mdx"][..]),
    ) {
        let mut text = String::new();
        for (number, (block, gap)) in blocks.iter().enumerate() {
            let call = format!("curvefig dragon 1 --plain --size 9 --alt figure{number}.");
            text += &(block.replace('#', &number.to_string()).replace('@', &call) + gap);
        }
        let folder = Folder::new();
        let post = format!("post.{extension}");
        folder.write(&post, &text);
        folder.write("photo.svg", "<svg/>");
        let done = folder.run("post .", "");

        prop_assert_eq!(
            (folder.read("photo.svg"), folder.read(&post)),
            (b"<svg/>".to_vec(), text.clone().into_bytes())
        );
        if done.status != 0 {
            prop_assert_eq!(folder.files(), ["photo.svg", &post]);
            prop_assert!(done.errors.contains(": line "), "{}", done.errors);
            return Ok(());
        }
        let pictures = folder.files().into_iter().filter(|name| *name != post);
        let drawn: String = pictures
            .map(|name| String::from_utf8(folder.read(&name)).unwrap())
            .collect();
        for (line, number) in text
            .lines()
            .zip(1..)
            .filter(|(line, _)| line.contains("curvefig"))
        {
            let alt = line
                .split("--alt ")
                .nth(1)
                .unwrap()
                .split(' ')
                .next()
                .unwrap();
            let is_reported = done.errors.contains(&format!(": line {number}: "));
            prop_assert!(
                drawn.contains(alt) != is_reported,
                "line {} of\n{}\n{}",
                number,
                text,
                done.errors
            );
        }
    }
}
