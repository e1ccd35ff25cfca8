//! Finds the comments in a post that ask for figures, each with the image below it.

use super::dialects;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::ops::Range;

pub const OPENER: &str = "<!--";
pub const CLOSER: &str = "-->";
const COMMANDS: [&str; 5] = ["dragon", "squares", "zorder", "points", "heatmap"];

/// What a post asks of curvefig.
pub struct Document {
    /// The folder that the front matter puts before the path of every image, as Jekyll's Chirpy theme does.
    pub media_subpath: Option<String>,
    pub comments: Vec<Comment>,
    pub lookalikes: Vec<Lookalike>,
}

/// A comment that is addressed to curvefig.
pub struct Comment {
    pub line: usize,
    /// The first line, with the lines that continue it.
    pub call: String,
    /// The other lines.
    pub input: String,
    pub is_closed: bool,
    pub image: Image,
}

/// The image that belongs to a comment.
#[derive(PartialEq)]
pub enum Image {
    /// An image follows the comment. This is its address, as the post writes it.
    Below(String),
    Missing,
    /// The next image is inside another comment, so the one after that is not meant.
    CommentedOut,
    /// The comment touches an image above it, and stands apart from the one below.
    Above,
}

/// Text that looks like a figure's comment, but is not drawn.
pub struct Lookalike {
    pub line: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    InCode,
    InFrontMatter,
    Indented,
    Misspelled,
}

impl Document {
    pub fn parse(post: &str, is_mdx: bool) -> Self {
        let post = post.replace("\r\n", "\n").replace('\r', "\n");
        let front_matter = dialects::FrontMatter::of(&post);
        let (head, body) = post.split_at(front_matter.len);
        let text = head.to_owned() + &dialects::to_commonmark(body, is_mdx);

        let parser = Parser::new(&text[head.len()..]).into_offset_iter();
        let events: Vec<_> = parser
            .map(|(event, range)| (event, head.len() + range.start..head.len() + range.end))
            .collect();
        let mut verbatim = vec![(0..head.len(), Cause::InFrontMatter)];
        verbatim.extend(
            events
                .iter()
                .filter_map(|(event, range)| Some((range.clone(), verbatim_cause(event)?))),
        );
        let shortcodes =
            dialects::code_shortcodes(&text, |offset| cause_at(&verbatim, offset).is_some());
        let shortcodes: Vec<_> = shortcodes
            .into_iter()
            .map(|range| (range, Cause::InCode))
            .collect();

        let mut finder = Finder::new(&text, &shortcodes);
        for (event, range) in events {
            finder.see(event, range);
        }
        let mut lookalikes = Vec::new();
        for offset in lookalike_offsets(&text) {
            if finder.offsets.binary_search(&offset).is_err() {
                let cause = cause_at(&shortcodes, offset).or(cause_at(&verbatim, offset));
                lookalikes.push(Lookalike {
                    line: finder.line_at(offset),
                    cause: cause.unwrap_or(Cause::Misspelled),
                });
            }
        }
        Self {
            media_subpath: front_matter.media_subpath,
            comments: finder.comments,
            lookalikes,
        }
    }
}

/// Why Markdown shows an event's text as it is written, if it does.
fn verbatim_cause(event: &Event) -> Option<Cause> {
    match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => Some(Cause::Indented),
        Event::Start(Tag::CodeBlock(_)) | Event::Code(_) => Some(Cause::InCode),
        _ => None,
    }
}

/// The cause of the range that holds an offset. The ranges are in order, and do not overlap.
fn cause_at(ranges: &[(Range<usize>, Cause)], offset: usize) -> Option<Cause> {
    let (range, cause) = ranges.get(ranges.partition_point(|(range, _)| range.end <= offset))?;
    range.contains(&offset).then_some(*cause)
}

/// Follows the parser's events, and pairs each comment with its image.
struct Finder<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    shortcodes: &'a [(Range<usize>, Cause)],
    comments: Vec<Comment>,
    /// Where each of the comments starts.
    offsets: Vec<usize>,
    /// The lines of the HTML block that is being read.
    block: String,
    /// Set while nothing that a reader sees has followed the last comment.
    waiting: Option<Waiting>,
    /// The line of an image that no comment has claimed, until something else follows it.
    free_image: Option<usize>,
    in_image: bool,
}

struct Waiting {
    last_line: usize,
    touches_image_above: bool,
}

impl<'a> Finder<'a> {
    fn new(text: &'a str, shortcodes: &'a [(Range<usize>, Cause)]) -> Self {
        Self {
            text,
            line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect(),
            shortcodes,
            comments: Vec::new(),
            offsets: Vec::new(),
            block: String::new(),
            waiting: None,
            free_image: None,
            in_image: false,
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn see(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Html(line) => self.block += &line,
            Event::End(TagEnd::HtmlBlock) => {
                let block = std::mem::take(&mut self.block);
                self.see_html(&block, range);
            }
            Event::InlineHtml(html) => self.see_html(&html, range),
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.see_image(&dest_url, self.line_at(range.start))
            }
            Event::End(TagEnd::Image) => self.in_image = false,
            Event::Text(text) if self.in_image || text.trim().is_empty() => {}
            Event::Text(_) | Event::Code(_) | Event::Rule | Event::Start(Tag::CodeBlock(_)) => {
                self.see_content()
            }
            _ => {}
        }
    }

    /// An image further down belongs to the text between, and not to the comment.
    fn see_content(&mut self) {
        self.waiting = None;
        self.free_image = None;
    }

    fn see_image(&mut self, address: &str, line: usize) {
        self.in_image = true;
        self.free_image = None;
        match self.waiting.take() {
            Some(waiting) if waiting.touches_image_above && line > waiting.last_line + 1 => {
                self.set_image(Image::Above)
            }
            Some(_) => self.set_image(Image::Below(address.into())),
            None => self.free_image = Some(line),
        }
    }

    fn set_image(&mut self, image: Image) {
        if let Some(comment) = self.comments.last_mut() {
            comment.image = image;
        }
    }

    /// `html` is the text of `range`, less the marks of any quotes and lists around it.
    fn see_html(&mut self, html: &str, range: Range<usize>) {
        let mut rest = html;
        let mut offsets = self.text[range.clone()]
            .match_indices(OPENER)
            .map(|(offset, _)| range.start + offset);
        while let Some((before, opened)) = rest.split_once(OPENER) {
            if shows_something(before) {
                self.see_content();
            }
            let (text, after) = opened.split_once(CLOSER).unwrap_or((opened, ""));
            let offset = offsets.next().unwrap_or(range.start);
            offsets
                .by_ref()
                .take(text.matches(OPENER).count())
                .for_each(drop);
            if is_a_call(text) && cause_at(self.shortcodes, offset).is_none() {
                self.see_call(text, offset, text.len() < opened.len());
            } else if (text.contains("![") || text.to_lowercase().contains("<img"))
                && self.waiting.take().is_some()
            {
                self.set_image(Image::CommentedOut);
            }
            rest = after;
        }
        if shows_something(rest) {
            self.see_content();
        }
    }

    fn see_call(&mut self, text: &str, offset: usize, is_closed: bool) {
        let line = self.line_at(offset);
        self.waiting = Some(Waiting {
            last_line: line + text.matches('\n').count(),
            touches_image_above: self
                .free_image
                .take()
                .is_some_and(|image| image + 1 >= line),
        });
        let (call, input) = split_call(text.trim_start());
        self.offsets.push(offset);
        self.comments.push(Comment {
            line,
            call: call.into(),
            input: input.into(),
            is_closed,
            image: Image::Missing,
        });
    }
}

/// Whether HTML has text or an image, and not only tags that wrap what follows.
fn shows_something(html: &str) -> bool {
    html.split('<').any(|piece| {
        let (tag, text) = piece.split_once('>').unwrap_or(("", piece));
        tag.to_lowercase().contains("src") || !text.trim().is_empty()
    })
}

/// Whether a comment is addressed to curvefig. One that mistypes the name is, so that it gets an error.
fn is_a_call(text: &str) -> bool {
    let words: Vec<&str> = text
        .split_whitespace()
        .filter(|&word| word != "-")
        .take(3)
        .collect();
    match words[..] {
        ["curvefig" | "curvefig-defaults", ..] => true,
        ["$", "curvefig", command] => COMMANDS.contains(&command),
        [name, command, ..] => {
            name.to_lowercase().starts_with("cur") && COMMANDS.contains(&command)
        }
        _ => false,
    }
}

/// Splits a comment into its call, which goes on after a line that ends in `\`, and its input.
fn split_call(text: &str) -> (&str, &str) {
    for (end, _) in text.match_indices('\n') {
        if !text[..end].trim_end().ends_with('\\') {
            return (&text[..end], text[end + 1..].trim_end_matches([' ', '\t']));
        }
    }
    (text, "")
}

/// Where something that resembles a comment's opener is followed by something that resembles a call.
///
/// This looks at the bare text, so that it finds what the parser took for something else.
fn lookalike_offsets(text: &str) -> Vec<usize> {
    /// Editors turn `--` into a dash, and formatters `*` into `_`. The last two are Markdown's and Obsidian's comments.
    const OPENERS: [&str; 10] = [
        "<!", "<--", "&lt;!", "{/*", "{ /*", "{/_", "{/\\*", "{#", "[//]:", "%%",
    ];
    const MAX_LEN: usize = 300;
    let mut offsets: Vec<usize> = OPENERS
        .iter()
        .flat_map(|opener| text.match_indices(opener))
        .map(|(offset, _)| offset)
        .collect();
    offsets.sort_unstable();
    let ends = offsets.iter().skip(1).copied().chain([text.len()]);
    let spans = offsets
        .iter()
        .zip(ends)
        .map(|(&start, end)| start..end.min(text.floor_char_boundary(start + MAX_LEN)));
    spans
        .filter(|span| mentions_a_call(&text[span.clone()]))
        .map(|span| span.start)
        .collect()
}

fn mentions_a_call(comment: &str) -> bool {
    let inside = comment.split(CLOSER).next().unwrap_or_default();
    let paragraph = inside
        .split("\n\n")
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let words: Vec<&str> = paragraph
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.array_windows().any(|[name, next]| {
        *name == "curvefig" && (COMMANDS.contains(next) || next.starts_with("default"))
    })
}
