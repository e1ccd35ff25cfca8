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
    let post = post.replace("\r\n", "\n");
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
                let count = comments.len();
                comments.extend(in_html(&whole, 1 + starts.partition_point(|&start| start <= place.start)));
                is_waiting |= comments.len() > count;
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

fn in_html(html: &str, mut line: usize) -> Vec<Comment> {
    let (mut comments, mut rest) = (Vec::new(), html);
    while let Some((before, opened)) = rest.split_once("<!--") {
        let (text, after) = opened.split_once("-->").map_or((opened, None), |(text, after)| (text, Some(after)));
        line += before.matches('\n').count();
        if text.split_whitespace().next() == Some("curvefig") {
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
    comments
}
