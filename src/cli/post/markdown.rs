//! The figures that a post asks for: comments, each with the image below it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub struct Comment {
    pub line: usize,
    pub call: String,
    pub input: String,
    pub is_closed: bool,
    /// As it is written in the post.
    pub image: Option<String>,
}

pub fn comments(post: &str) -> Vec<Comment> {
    let post = post.replace("\r\n", "\n").replace('\r', "\n");
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let starts: Vec<usize> = post.match_indices('\n').map(|(end, _)| end + 1).collect();
    let (mut comments, mut html, mut is_waiting) = (Vec::<Comment>::new(), String::new(), false);
    for (event, place) in Parser::new_ext(&post, options).into_offset_iter() {
        match event {
            // A block comes line by line.
            Event::Html(line) => html += &line,
            Event::End(TagEnd::HtmlBlock) | Event::InlineHtml(_) => {
                let whole =
                    if let Event::InlineHtml(whole) = event { whole.into_string() } else { std::mem::take(&mut html) };
                let line = 1 + starts.partition_point(|&start| start <= place.start);
                comments.extend(in_html(&whole, line, &mut is_waiting));
            }
            Event::Start(Tag::Image { dest_url, .. }) if is_waiting => {
                comments.last_mut().into_iter().for_each(|last| last.image = Some(dest_url.to_string()));
                is_waiting = false;
            }
            // An image further down is another's, and must not be replaced.
            Event::Text(text) | Event::Code(text) => is_waiting &= text.trim().is_empty(),
            _ => {}
        }
    }
    comments
}

/// Text or an image, and not only tags that wrap what follows.
fn shows_something(html: &str) -> bool {
    let parts = |piece| str::split_once(piece, '>').unwrap_or(("", piece));
    html.split('<').map(parts).any(|(tag, text)| tag.to_lowercase().contains("src") || !text.trim().is_empty())
}

/// A call whose first word is mistyped counts too, so that it gets an error.
fn is_a_call(text: &str) -> bool {
    match text.split_whitespace().filter(|&word| word != "-").take(2).collect::<Vec<_>>()[..] {
        ["curvefig", ..] => true,
        [name, "dragon" | "squares" | "zorder" | "heatmap"] => name.to_lowercase().starts_with("cur"),
        _ => false,
    }
}

fn in_html(html: &str, mut line: usize, is_waiting: &mut bool) -> Vec<Comment> {
    let (mut comments, mut rest) = (Vec::new(), html);
    while let Some((before, opened)) = rest.split_once("<!--") {
        let (text, after) = opened.split_once("-->").map_or((opened, None), |(text, after)| (text, Some(after)));
        line += before.matches('\n').count();
        *is_waiting &= !shows_something(before);
        if is_a_call(text) {
            *is_waiting = true;
            let text = text.trim_start();
            let end = text.match_indices('\n').map(|(end, _)| end).find(|&end| !text[..end].trim_end().ends_with('\\'));
            let (call, input) =
                end.map_or((text, ""), |end| (&text[..end], text[end + 1..].trim_end_matches([' ', '\t'])));
            comments.push(Comment {
                line,
                call: call.into(),
                input: input.into(),
                is_closed: after.is_some(),
                image: None,
            });
        }
        line += text.matches('\n').count();
        rest = after.unwrap_or_default();
    }
    *is_waiting &= !shows_something(rest);
    comments
}
