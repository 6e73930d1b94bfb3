//! One board, in which a unit is a cell.
//!
//! The playground moves boards out of a picture and animates them. It relies on the classes and `data-` attributes,
//! and on there being no `id`, and no `style`, which its content security policy forbids.

use std::collections::BTreeSet;

use super::looks::Look;
use crate::blocks::{Action, Board, Bytecode, Cell, Direction, Domain, GoalRule, Grid, Observer, World};
use crate::formats::things::Thing;

pub const INK: &str = "#1e293b";
/// What the shapes of things and their counts inherit. A count is scaled down, because browsers enforce a smallest font.
pub const PEN: &str = r##"stroke="#422006" stroke-width=".04" stroke-linejoin="round" font-family="sans-serif" font-size="20" font-weight="bold" text-anchor="middle" fill="#111""##;
pub const GOAL: &str =
    r##"<path d="M0-.42.12-.13.43-.1.2.1.27.41 0 .24-.27.41-.2.1-.43-.1-.12-.13z" fill="#facc15" stroke="#713f12"/>"##;
/// Moves a thing into its cell's corner, clear of the avatar or the goal.
const ASIDE: &str = " translate(.27 -.27) scale(.68)";

/// The shapes of a board, to go inside an `<svg>` that has [`PEN`].
pub fn draw(domain: Domain, world: &World, goal: Option<Cell>, route: &str) -> String {
    let (board, avatar) = (&world.board, world.avatar);
    let (rows, cols) = (board.rows(), board.cols());
    let look @ Look { ground, seams, .. } = Look::of(domain);
    let floor: String = board.free_cells().map(|cell| format!("M{} {}h1v1h-1z", cell.col(), cell.row())).collect();
    let mut shapes = if board.free_cells().count() < rows * cols { look.wall(rows, cols) } else { String::new() };
    shapes += &format!(
        r##"<path class="floor" d="{floor}" fill="{ground}" stroke="{seams}" stroke-width=".03"/>
<path d="M0 0h{cols}v{rows}H0z{}" fill="none" stroke="{INK}" stroke-width=".045" stroke-linecap="round"/>
<path class="route" d="{route}" fill="none" stroke="#7c9cf0" stroke-width=".14" stroke-linecap="round"/>
"##,
        wall_edges(board)
    );
    if board.thin_walls().next().is_some() {
        shapes += &fence(&String::from_iter(board.thin_walls().map(|(cell, side)| edge(cell, side))));
    }
    shapes.extend(goal.map(|goal| format!("<g class=\"goal\" transform=\"{}\">{GOAL}</g>\n", centre(goal))));
    let turn = 90 * avatar.facing as usize;
    shapes += &format!(
        "<g class=\"avatar\" transform=\"{} rotate({turn})\">{}</g>\n",
        centre(avatar.cell),
        look.avatar(turn)
    );
    for cell in board.free_cells() {
        let aside = if cell == avatar.cell || Some(cell) == goal { ASIDE } else { "" };
        let pile = board.pile(cell);
        shapes.extend(
            Thing::of(domain, pile).map(|own| thing(own, &format!("{}{aside}", centre(cell)), pile.amount.abs())),
        );
    }
    shapes
}

pub fn fence(path: &str) -> String {
    format!(r#"<path class="fence" d="{path}" fill="none" stroke="{INK}" stroke-width=".14" stroke-linecap="round"/>"#)
        + "\n"
}

/// The outline of the wall cells.
fn wall_edges(board: &Board) -> String {
    let sides = board.free_cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
    let is_walled =
        |&(cell, side): &(Cell, Direction)| board.contains(cell.towards(side)) && !board.is_free(cell.towards(side));
    sides.filter(is_walled).map(|(cell, side)| edge(cell, side)).collect()
}

fn edge(cell: Cell, side: Direction) -> String {
    let (x, y) =
        (cell.col() + usize::from(side == Direction::East), cell.row() + usize::from(side == Direction::South));
    format!("M{x} {y}{}1", if matches!(side, Direction::North | Direction::South) { 'h' } else { 'v' })
}

fn centre(cell: Cell) -> String {
    format!("translate({}.5 {}.5)", cell.col(), cell.row())
}

pub fn thing(thing: &Thing, transform: &str, count: i16) -> String {
    let (Thing { name, shape, .. }, stays) = (thing, if thing.stays() { r#" data-stays="""# } else { "" });
    let count = format!(r#"<text transform="scale(.018)" y="8" stroke="none">{count}</text>"#);
    format!("<g class=\"thing\" data-kind=\"{name}\"{stays} transform=\"{transform}\">{shape}{count}</g>\n")
}

/// The path data of a run. Each edge is drawn once, so an endless run makes a small picture.
pub fn route(code: &Bytecode, grid: &Grid) -> String {
    struct Edges {
        here: Cell,
        walked: BTreeSet<(Cell, Cell)>,
    }
    impl Observer for Edges {
        fn acted(&mut self, _block: usize, action: Action, world: &World) {
            if action.is_move() {
                let (from, to) = (std::mem::replace(&mut self.here, world.avatar.cell), world.avatar.cell);
                self.walked.insert((from.min(to), from.max(to)));
            }
        }
    }
    let mut edges = Edges { here: grid.start.avatar.cell, walked: BTreeSet::new() };
    code.run(grid, GoalRule::End, &mut edges);
    let edge = |(from, to): &(Cell, Cell)| format!("M{}.5 {}.5L{}.5 {}.5", from.col(), from.row(), to.col(), to.row());
    edges.walked.iter().map(edge).collect()
}
