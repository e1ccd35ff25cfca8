//! Text that is wrapped to a width.

use super::{Align, Frame};
use super::{Element, Painter};
use crate::drawing::{Label, Line, Shade};
use crate::style::Settings;
use kurbo::{Point, Size, Vec2};
use unicode_normalization::char::is_combining_mark;

/// Separates the facts of a caption.
pub const DOT: &str = "  ·  ";
/// Where a line may end, best first. A stretch that is still too long is broken between letters.
const BREAKS: [&str; 4] = [DOT, " = ", " ", "–"];
const LEADING: f64 = 1.35;

#[derive(Clone, Debug)]
pub struct Paragraph {
    pub lines: Vec<Line>,
    pub size: f64,
    pub breaks_a_word: bool,
}

impl Paragraph {
    pub fn new(settings: &Settings, text: &str, size: f64, width: f64) -> Self {
        let ems = width / size * (1.0 + 1e-9);
        let mut paragraph = Self {
            lines: Vec::new(),
            size,
            breaks_a_word: false,
        };
        for given in text.trim().lines() {
            let words = paragraph.split(settings, given, ems, &BREAKS);
            let wrapped = |ems| wrap(settings, &words, ems);
            let lines = wrapped(ems);
            // Narrowed for as long as no line is added, so that the last is not a stub.
            let narrower = (1..12)
                .filter(|_| lines.len() > 1)
                .map(|step| wrapped(ems * 0.95f64.powi(step)));
            let balanced = narrower
                .take_while(|narrow| narrow.len() == lines.len())
                .last();
            paragraph.lines.extend(
                balanced
                    .unwrap_or(lines)
                    .iter()
                    .map(|line| settings.typesetter.line(bare(line))),
            );
        }
        paragraph
    }

    /// The largest, from `sizes[0]` down to `sizes[1]`, that is `good`; or else the smallest.
    pub fn shrunk(
        settings: &Settings,
        text: &str,
        sizes: [f64; 2],
        width: f64,
        good: impl Fn(&Self) -> bool,
    ) -> Self {
        let mut paragraph = Self::new(settings, text, sizes[0], width);
        while paragraph.size > sizes[1] && (paragraph.breaks_a_word || !good(&paragraph)) {
            paragraph = Self::new(settings, text, (0.92 * paragraph.size).max(sizes[1]), width);
        }
        paragraph
    }

    /// The longest stretches that fit a line.
    fn split<'a>(
        &mut self,
        settings: &Settings,
        text: &'a str,
        ems: f64,
        breaks: &[&str],
    ) -> Vec<&'a str> {
        if settings.measure(bare(text)) <= ems {
            return vec![text];
        }
        if let [best, worse @ ..] = breaks {
            return text
                .split_inclusive(best)
                .flat_map(|part| self.split(settings, part, ems, worse))
                .collect();
        }
        self.breaks_a_word = true;
        let starts = text
            .char_indices()
            .filter(|&(start, letter)| start == 0 || !is_combining_mark(letter));
        let starts: Vec<usize> = starts.map(|(start, _)| start).chain([text.len()]).collect();
        starts
            .windows(2)
            .map(|ends| &text[ends[0]..ends[1]])
            .collect()
    }

    pub fn extent(&self) -> Size {
        let widest = self.lines.iter().map(|line| line.width).fold(0.0, f64::max);
        Size::new(
            widest,
            (self.lines.len() as f64 * LEADING - (LEADING - 1.0)).max(0.0),
        ) * self.size
    }

    pub fn frame(self, align: Align, shade: Shade) -> Frame {
        self.framed(align, shade, false)
    }

    /// Reading from the bottom up, and flush with the top.
    pub fn turned_frame(self, shade: Shade) -> Frame {
        self.framed(Align::End, shade, true)
    }

    fn framed(self, align: Align, shade: Shade, is_turned: bool) -> Frame {
        let Size { width, height } = self.extent();
        if self.lines.is_empty() {
            return Frame::default();
        }
        let size = if is_turned {
            Size::new(height, width)
        } else {
            Size::new(width, height)
        };
        Frame::new(
            size,
            TextBlock {
                paragraph: self,
                align,
                shade,
                is_turned,
            },
        )
    }

    /// Each line with the left end of its baseline, from the top left corner.
    pub fn baselines(&self, align: Align) -> impl Iterator<Item = (Line, Point)> {
        let width = self.extent().width;
        self.lines.iter().zip(0..).map(move |(line, number)| {
            let indent = (width - line.width * self.size) * align.fraction();
            (
                line.clone(),
                Point::new(indent, (0.8 + f64::from(number) * LEADING) * self.size),
            )
        })
    }
}

/// A paragraph with its alignment and its colour.
#[derive(Debug)]
struct TextBlock {
    paragraph: Paragraph,
    align: Align,
    shade: Shade,
    is_turned: bool,
}

impl Element for TextBlock {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        let ink = painter.ink(self.shade);
        let width = self.paragraph.extent().width;
        for (line, Point { x, y }) in self.paragraph.baselines(self.align) {
            let offset = if self.is_turned {
                Vec2::new(y, width - x)
            } else {
                Vec2::new(x, y)
            };
            let label = Label::new(line, corner + offset, self.paragraph.size, ink);
            painter.put(Label {
                is_turned: self.is_turned,
                ..label
            });
        }
    }
}

fn bare(line: &str) -> &str {
    line.trim_end_matches(DOT).trim()
}

fn wrap(settings: &Settings, words: &[&str], ems: f64) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    let mut used = 0.0;
    for word in words {
        match lines
            .last_mut()
            .filter(|_| used + settings.measure(bare(word)) <= ems)
        {
            Some(line) => line.push_str(word),
            None => {
                lines.push(word.to_string());
                used = 0.0;
            }
        }
        used += settings.measure(word);
    }
    lines
}
