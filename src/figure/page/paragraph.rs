//! Text that is wrapped, and then shrunk, until it fits a width.

use super::Page;
use crate::drawing::Line;

#[derive(Clone, Default)]
pub struct Paragraph {
    pub lines: Vec<Line>,
    pub size: f64,
}

impl Paragraph {
    pub fn new(page: &Page, text: &str, size: f64, width: f64, most_lines: usize) -> Self {
        let given: Vec<Vec<(&str, f64)>> = (text.trim().lines())
            .map(|line| line.split_inclusive(' ').map(|word| (word, page.measure(word))).collect())
            .collect();
        let wrapped = |ems: f64| -> Vec<String> { given.iter().flat_map(|words| wrap(words, ems)).collect() };

        let mut ems = width.max(1.0) / size;
        while wrapped(ems).len() > most_lines.max(given.len()) {
            ems *= 1.1;
        }
        // Narrowed for as long as no line is added, so that the last is not a stub.
        let count = wrapped(ems).len();
        let balanced =
            (0..12).map(|step| ems * 0.95f64.powi(step)).take_while(|&ems| wrapped(ems).len() == count).last();
        let lines: Vec<Line> =
            wrapped(balanced.unwrap_or(ems)).iter().map(|line| page.typesetter.line(line.trim())).collect();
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
