//! A command as it is drawn on a screen.

use crate::command::Figure;
use crate::command::line::{Argument, Line, option};
use crate::options::parsers::SIZING;
use crate::{Result, Theme};
use kurbo::Rect;
use serde::Deserialize;

/// In CSS pixels.
#[derive(Clone, Copy, Deserialize)]
pub struct Screen {
    width: u32,
    height: u32,
    ratio: f64,
    pub dark: bool,
}

pub struct Fitted {
    pub own: Line,
    pub added: Vec<Argument>,
    pub figure: Figure,
}

impl Fitted {
    pub fn new(
        own: Line,
        screen: Option<Screen>,
        evaluate: impl Fn(&Line) -> Result<Figure>,
    ) -> Result<Self> {
        let mut added = Vec::new();
        if let Some(Screen {
            width,
            mut height,
            ratio,
            dark,
        }) = screen
        {
            // These do not pan, so blank bands above and below would only end up in a post.
            if own.has(&["steps", "tree", "bits"]) && !own.has(&[SIZING]) {
                let natural = evaluate(&own.clone().with(vec![option("width", width)]));
                let own_height = |figure: Figure| (1.1 * figure.picture.drawing.size.height) as u32;
                height = natural.map_or(height, own_height).min(height);
            }
            let density = if ratio == 1.0 || own.has(&["pixel-ratio"]) {
                String::new()
            } else {
                format!("@{ratio}x")
            };
            added.extend(
                (!own.has(&[SIZING])).then(|| option("size", format!("{width}x{height}{density}"))),
            );
            added.extend(
                (dark && !own.has(&["theme", "background"])).then(|| option("theme", Theme::Dark)),
            );
        }
        // A window with nothing around it runs to the edges.
        if screen.is_some() && own.has(&["view"]) && !own.has(&["margin", "plain"]) {
            let added = [vec![option("margin", 0)], added.clone()].concat();
            let figure = evaluate(&own.clone().with(added.clone()))?;
            if figure
                .picture
                .plots()
                .iter()
                .all(|plot| is_same(rect(plot.pixels), canvas(&figure)))
            {
                return Ok(Self { own, added, figure });
            }
        }
        Ok(Self {
            figure: evaluate(&own.clone().with(added.clone()))?,
            own,
            added,
        })
    }
}

pub fn canvas(Figure { picture, .. }: &Figure) -> Rect {
    Rect::new(0.0, 0.0, picture.width().into(), picture.height().into())
}

pub fn rect([x0, y0, x1, y1]: [f64; 4]) -> Rect {
    Rect::new(x0, y0, x1, y1)
}

/// Whether two rectangles are equal, apart from rounding to pixels.
pub fn is_same(a: Rect, b: Rect) -> bool {
    a.inflate(4.0, 4.0).contains_rect(b) && b.inflate(4.0, 4.0).contains_rect(a)
}
