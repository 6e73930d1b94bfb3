//! Where one answer to a test leads, by the next test.

use super::canvas::{Canvas, VISITED, WALL};
use super::stage::Stage;
use super::walk::{Pause, Walk};
use crate::blocks::Direction;

const LONGEST_RAY: i8 = 10;

#[derive(Clone, Copy)]
pub struct Outlook {
    pub walk: Walk,
    pub pause: Pause,
    /// How far the route could then run straight: to the left, ahead and to the right.
    pub rays: [i8; 3],
}

impl Outlook {
    #[inline]
    pub fn new(walk: Walk, pause: Pause, canvas: &Canvas, stage: &Stage) -> Self {
        let sides = [walk.facing.left(), walk.facing, walk.facing.right()];
        Self { rays: sides.map(|side| ray(&walk, side, canvas, stage.is_maze())), walk, pause }
    }
}

fn ray(walk: &Walk, direction: Direction, canvas: &Canvas, is_maze: bool) -> i8 {
    let longest = walk.reach().margin(walk.at, direction).min(LONGEST_RAY);
    let is_clear = |&count: &i8| {
        let point = walk.at.step(direction, count);
        let borders_route =
            || [0, 1, 3].iter().any(|&quarters| canvas.has(point.step(direction.turned(quarters), 1), VISITED));
        !(canvas.has(point, WALL | VISITED) || (is_maze && borders_route()))
    };
    // Nothing is decided further than one cell outside the bounds.
    let near = longest.min(walk.bounds.margin(walk.at, direction) + 1);
    (1..near + 1).find(|count| !is_clear(count)).map_or(longest, |blocked| blocked - 1)
}
