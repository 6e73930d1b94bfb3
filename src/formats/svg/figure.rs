//! A figure and its turtle, in the figure's own coordinates.

use super::board::INK;
use crate::blocks::turtle::{CANVAS, Drawing, Figure, Line, Point, Turtle};

/// Around a figure that does not fit the canvas.
const MARGIN: f64 = 15.0;

/// It faces north, and is about 1 long.
pub const TURTLE: &str = concat!(
    r##"<path d="M-.3-.26L.3.32M.3-.26L-.3.32M0 .3v.17" stroke="#3f8f4a" stroke-width=".15" stroke-linecap="round"/>"##,
    r##"<path d="M0-.62l.17.34h-.34z" fill="#3f8f4a" stroke="#3f8f4a" stroke-width=".1" stroke-linejoin="round"/>"##,
    r##"<ellipse cy=".03" rx=".27" ry=".32" fill="#8fd18a" stroke="#24602e" stroke-width=".05"/>"##,
);

/// A square of the canvas's size, with the drawing over the figure.
pub fn draw(figure: &Figure, drawing: Option<&Drawing>) -> String {
    let bounds = figure.bounds();
    let (corner, side) = match bounds.numbers().iter().all(|number| (0.0..=CANVAS).contains(number)) {
        true => (Point::default(), CANVAS),
        false => {
            let side = (bounds.span().x.max(bounds.span().y) + 2.0 * MARGIN).max(CANVAS).ceil();
            ((bounds.at(0.5) - Point { x: side, y: side } * 0.5).rounded(), side)
        }
    };
    let (Point { x: left, y: top }, scale) = (corner, side / CANVAS);
    let Turtle { at: Point { x, y }, heading } = figure.start;
    let (lines, route) = (path(figure.lines().iter().copied()), path(drawing.into_iter().flat_map(Drawing::strokes)));
    format!(
        r##"<svg class="board figure" width="{CANVAS}" height="{CANVAS}" viewBox="{left} {top} {side} {side}" fill="none" stroke-linecap="round">
<rect x="{left}" y="{top}" width="{side}" height="{side}" fill="#fffdf7" stroke="{INK}" stroke-width="{scale}"/>
<path class="lines" d="{lines}" stroke="#8b93a7" stroke-width="{}"/>
<path class="route" d="{route}" stroke="#2f55d4" stroke-width="{}"/>
<g class="turtle" transform="translate({x} {y}) rotate({heading}) scale({})">{TURTLE}</g>
</svg>
"##,
        4.0 * scale,
        3.0 * scale,
        24.0 * scale,
    )
}

fn path(lines: impl Iterator<Item = Line>) -> String {
    lines.map(|line| line.rounded().numbers()).map(|[x1, y1, x2, y2]| format!("M{x1} {y1}L{x2} {y2}")).collect()
}
