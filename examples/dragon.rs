//! Draws generation 62 whole, and its outline a million times closer.

use curvefig::{Curve, Direction, DragonFigure, Point, Size, Style, Theme};

fn main() -> curvefig::Result<()> {
    let curve = Curve::new(Point::new(0, 0), Direction::Right, 62)?;
    println!(
        "{} segments, ending at {}",
        curve.segment_count(),
        curve.end()
    );

    let figure = DragonFigure::new([curve]);
    let whole = figure.draw(&Style::new().size(Size::longer_side(4096)))?;
    whole.save("dragon.png")?;
    whole.save("dragon.svg")?;
    figure
        .zoom(1e6)
        .draw(&Style::new().theme(Theme::Dark))?
        .save("dragon-close.png")
}
