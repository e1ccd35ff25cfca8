//! What blog engines add to CommonMark: front matter, MDX comments, indented blocks and shortcodes.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use std::ops::Range;
use yaml_rust2::parser::{Event as YamlEvent, Parser as YamlParser};

/// The block of settings at the very start of a post. Further down, `---` is only a rule.
#[derive(Default)]
pub struct FrontMatter {
    /// In bytes, with its delimiters.
    pub len: usize,
    pub media_subpath: Option<String>,
}

impl FrontMatter {
    pub fn of(post: &str) -> Self {
        let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
            | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
        let mut events = Parser::new_ext(post, options).into_offset_iter();
        let Some((Event::Start(Tag::MetadataBlock(_)), range @ Range { start: 0, .. })) =
            events.next()
        else {
            return Self::default();
        };
        let yaml = &post[range.clone()];
        // Chirpy called it `img_path` before version 7.
        let media_subpath =
            top_level_value(yaml, "media_subpath").or_else(|| top_level_value(yaml, "img_path"));
        Self {
            len: range.end,
            media_subpath,
        }
    }
}

/// The text of a key in the outermost mapping of a YAML document.
fn top_level_value(yaml: &str, key: &str) -> Option<String> {
    let mut parser = YamlParser::new_from_str(yaml);
    loop {
        match parser.next_token().ok()? {
            (YamlEvent::Scalar(name, ..), place) if name == key && place.col() == 0 => break,
            (YamlEvent::DocumentEnd | YamlEvent::StreamEnd, _) => return None,
            _ => {}
        }
    }
    match parser.next_token().ok()? {
        (YamlEvent::Scalar(value, ..), _) if !["", "~", "null"].contains(&value.as_str()) => {
            Some(value)
        }
        _ => None,
    }
}

/// The body of a post in CommonMark, with every line in its place.
pub fn to_commonmark(body: &str, is_mdx: bool) -> String {
    const MAX_NESTING: usize = 8;
    let mut text = with_html_comments(body);
    for _ in 0..MAX_NESTING {
        let outdented = outdent(&text, is_mdx);
        if outdented.len() == text.len() {
            break;
        }
        text = outdented;
    }
    text
}

/// Turns each `{/* … */}` into `<!-- … -->`. Docusaurus reads `.md` files as MDX too, so any post may have them.
fn with_html_comments(body: &str) -> String {
    let mut text = String::new();
    for piece in body.split_inclusive("*/}") {
        match piece
            .strip_suffix("*/}")
            .and_then(|piece| piece.rsplit_once("{/*"))
        {
            Some((before, comment)) if !ends_inside_html_comment(before) => {
                text.extend([before, "<!--", comment, "-->"])
            }
            _ => text += piece,
        }
    }
    text
}

fn ends_inside_html_comment(text: &str) -> bool {
    let line = text.rsplit('\n').next().unwrap_or_default();
    line.rsplit_once("<!--")
        .is_some_and(|(_, comment)| !comment.contains("-->"))
}

/// Takes four spaces off the indented blocks that are not code: those under an admonition or a tab of MkDocs, and all
/// those of MDX.
fn outdent(text: &str, is_mdx: bool) -> String {
    let mut outdented = String::new();
    let mut copied = 0;
    let mut follows_admonition = false;
    for (event, range) in Parser::new(text).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
                if is_mdx || follows_admonition =>
            {
                let start = text[..range.start]
                    .rfind('\n')
                    .map_or(0, |end| end + 1)
                    .max(copied);
                outdented += &text[copied..start];
                for line in text[start..range.end].split_inclusive('\n') {
                    outdented += line
                        .strip_prefix("    ")
                        .or(line.strip_prefix('\t'))
                        .unwrap_or(line);
                }
                copied = range.end;
                follows_admonition = false;
            }
            Event::Start(Tag::Paragraph) => {
                follows_admonition = ["!!! ", "??? ", "???+ ", "=== "]
                    .iter()
                    .any(|mark| text[range.start..].starts_with(mark));
            }
            Event::Start(Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::HtmlBlock)
            | Event::Rule => {
                follows_admonition = false;
            }
            _ => {}
        }
    }
    outdented + &text[copied..]
}

/// The stretches that Hugo, Jekyll or Hexo shows as code, such as `{{< highlight md >}} … {{< /highlight >}}`.
pub fn code_shortcodes(text: &str, is_in_code: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    const NAMES: [&str; 3] = ["highlight", "code", "codeblock"];
    let mut ranges = Vec::new();
    let mut open = None;
    for (offset, _) in text.match_indices('{') {
        let Some(tag) = ["{{<", "{%"]
            .iter()
            .find_map(|mark| text[offset..].strip_prefix(mark))
        else {
            continue;
        };
        let tag = tag.trim_start_matches(['-', ' ']);
        let closing = tag.strip_prefix('/').or(tag.strip_prefix("end"));
        let name = closing
            .unwrap_or(tag)
            .trim_start()
            .split(|letter: char| !letter.is_alphanumeric())
            .next();
        if !name.is_some_and(|name| NAMES.contains(&name)) {
            continue;
        }
        if closing.is_some() {
            ranges.extend(open.take().map(|start| start..offset));
        } else if !is_in_code(offset) {
            open = Some(offset);
        }
    }
    ranges
}
