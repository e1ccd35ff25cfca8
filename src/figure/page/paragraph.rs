//! Text that is wrapped, and then shrunk, until it fits a width.

use super::Page;
use crate::drawing::Line;

const DOT: &str = "  ·  ";

#[derive(Clone, Default)]
pub struct Paragraph {
    pub lines: Vec<Line>,
    pub size: f64,
}

impl Paragraph {
    /// Breaks between words, and where the text has line breaks.
    pub fn new(page: &Page, text: &str, size: f64, width: f64, most_lines: usize) -> Self {
        Self::of_words(
            page,
            text.trim().lines().map(|line| line.split_inclusive(' ').collect()),
            size,
            width,
            most_lines,
        )
    }

    /// Joins facts with dots, and breaks only between them.
    pub fn of_facts(page: &Page, facts: &[String], size: f64, width: f64, most_lines: usize) -> Self {
        let joined = facts.join(DOT);
        Self::of_words(
            page,
            (!facts.is_empty()).then(|| joined.split_inclusive(DOT).collect()).into_iter(),
            size,
            width,
            most_lines,
        )
    }

    fn of_words<'a>(
        page: &Page,
        lines: impl Iterator<Item = Vec<&'a str>>,
        size: f64,
        width: f64,
        most_lines: usize,
    ) -> Self {
        let given: Vec<Vec<_>> =
            lines.map(|words| words.into_iter().map(|word| (word, page.measure(word))).collect()).collect();
        let wrapped = |ems: f64| -> Vec<String> { given.iter().flat_map(|words| wrap(words, ems)).collect() };

        let mut ems = width.max(1.0) / size;
        while wrapped(ems).len() > most_lines.max(given.len()) {
            ems *= 1.1;
        }
        // Narrowed for as long as no line is added, so that the last is not a stub.
        let count = wrapped(ems).len();
        let balanced =
            (0..12).map(|step| ems * 0.95f64.powi(step)).take_while(|&ems| wrapped(ems).len() == count).last();
        let lines: Vec<Line> = wrapped(balanced.unwrap_or(ems))
            .iter()
            .map(|line| page.typesetter.line(line.trim_end_matches(DOT).trim()))
            .collect();
        let widest = lines.iter().map(|line| line.width).fold(0.0, f64::max);
        Self { lines, size: size.min(width.max(0.01) / widest) }
    }

    pub fn leading(&self) -> f64 {
        self.size * 1.35
    }

    pub fn width(&self) -> f64 {
        self.lines.iter().map(|line| line.width * self.size).fold(0.0, f64::max)
    }

    pub fn height(&self) -> f64 {
        if self.lines.is_empty() { 0.0 } else { self.size + (self.lines.len() - 1) as f64 * self.leading() }
    }
}

fn wrap(words: &[(&str, f64)], ems: f64) -> Vec<String> {
    let (mut lines, mut used) = (vec![String::new()], 0.0);
    for &(word, width) in words {
        if used > 0.0 && used + width > ems {
            lines.push(String::new());
            used = 0.0;
        }
        used += width;
        lines.last_mut().expect("starts with one").push_str(word);
    }
    lines
}
