//! A task as a picture. Each thing has a shape of its own, so that the picture reads in grey too.
//!
//! The playground shows and animates these same boards. It relies on the classes, on one unit being one cell, and on
//! there being no `style`, which its content security policy forbids. No user's text ever gets in here.

use std::collections::BTreeSet;

use super::text::{aim, counted, describe};
use super::{Export, File};
use crate::blocks::{Action, Bytecode, Cell, Domain, GoalRule, Grid, Observer, Program, Task, World};

/// Pixels.
const CELL: usize = 36;
const MARGIN: usize = 20;
const CAPTION: usize = 26;
const LEGEND_ENTRY: usize = 88;

const INK: &str = "#1e293b";
const AVATAR: &str = r##"<path d="M0-.38.32.33 0 .16-.32.33z" fill="#1d4ed8" stroke="#fff" stroke-width=".04" stroke-linejoin="round"/>"##;
const GOAL: &str = r##"<path d="M0-.38.11-.12.39-.09.18.09.24.37 0 .22-.24.37-.18.09-.39-.09-.11-.12z" fill="#22c55e" stroke="#14532d" stroke-width=".04" stroke-linejoin="round"/>"##;
/// Moves a marker into its cell's corner, clear of the avatar.
const BESIDE_AVATAR: &str = " translate(.27 -.27) scale(.68)";

pub fn export(task: &Task, code: Option<&Program>) -> Export {
    let mut files = vec![File::new("task.svg", picture(task, None))];
    files.extend(code.and_then(Bytecode::compile).map(|code| File::new("route.svg", picture(task, Some(&code)))));
    Export { files, notes: Vec::new() }
}

fn picture(task: &Task, code: Option<&Bytecode>) -> String {
    let mut body = String::new();
    let (mut width, mut y) = (0, MARGIN);
    for (index, grid) in task.grids.iter().enumerate() {
        let route = code.map(|code| route(code, grid)).unwrap_or_default();
        let panels =
            [("start", &grid.start, route)].into_iter().chain(grid.end().map(|end| ("end", end, String::new())));
        let number = (task.grids.len() > 1).then(|| format!("Grid {}", index + 1));
        let is_captioned = number.is_some() || task.domain == Domain::Karel;
        y += if is_captioned { CAPTION } else { 0 };
        let mut x = MARGIN;
        for (role, world, route) in panels {
            let caption = match (&number, task.domain) {
                (Some(number), Domain::Karel) => Some(format!("{number}: {role}")),
                (None, Domain::Karel) => Some(role[..1].to_uppercase() + &role[1..]),
                _ => number.clone(),
            };
            body.extend(
                caption.map(|text| format!("<text x=\"{x}\" y=\"{}\" font-weight=\"bold\">{text}</text>\n", y - 9)),
            );
            body += &board(world, grid.goal(), &route, &format!("{role}-{index}"), (x, y));
            x += (world.board.cols() * CELL).max(LEGEND_ENTRY + MARGIN) + MARGIN;
        }
        width = width.max(x);
        y += grid.start.board.rows() * CELL + MARGIN;
    }
    body += &legend(task, y);
    let limit = task.toolbox.max_blocks.map(|limit| format!("Use at most {}.", counted(limit, "block")));
    y += 24 + if limit.is_some() { CAPTION } else { 0 };
    body.extend(limit.map(|text| format!("<text x=\"{MARGIN}\" y=\"{y}\">{text}</text>\n")));

    let (width, height) = (width.max(3 * LEGEND_ENTRY + 2 * MARGIN), y + MARGIN);
    let (title, description) = (aim(task), describe(task));
    let route_note = if code.is_some() { "A line shows the route that the program takes.\n" } else { "" };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-labelledby="title" aria-describedby="description" font-family="sans-serif" font-size="15" fill="{INK}">
<title id="title">{title}</title>
<desc id="description">{description}{route_note}</desc>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}

fn board(world: &World, goal: Option<Cell>, route: &str, id: &str, (x, y): (usize, usize)) -> String {
    let (board, avatar) = (&world.board, world.avatar);
    let (rows, cols) = (board.rows(), board.cols());
    let free = board.cells().filter(|&cell| board.is_free(cell));
    let floor: String = free.map(|cell| format!("M{} {}h1v1h-1z", cell.col(), cell.row())).collect();
    let mut things = String::new();
    things.extend(goal.map(|goal| format!("<g class=\"goal\" transform=\"{}\">{GOAL}</g>\n", centre(goal))));
    let turn = 90 * avatar.facing as usize;
    things += &format!("<g class=\"avatar\" transform=\"{} rotate({turn})\">{AVATAR}</g>\n", centre(avatar.cell));
    for cell in board.cells().filter(|&cell| board.markers(cell) > 0) {
        let aside = if cell == avatar.cell { BESIDE_AVATAR } else { "" };
        things += &marker(&format!("{}{aside}", centre(cell)), board.markers(cell));
    }
    format!(
        r##"<svg class="board" id="{id}" x="{x}" y="{y}" width="{}" height="{}" viewBox="0 0 {cols} {rows}" overflow="visible">
{}<path d="{floor}" fill="#fffdf7" stroke="#cbd5e1" stroke-width=".03"/>
<rect width="{cols}" height="{rows}" fill="none" stroke="{INK}" stroke-width=".05"/>
<path class="route" d="{route}" fill="none" stroke="#7c9cf0" stroke-width=".14" stroke-linecap="round" stroke-linejoin="round"/>
{things}</svg>
"##,
        cols * CELL,
        rows * CELL,
        bricks(rows, cols),
    )
}

/// A wall over the whole board. A dashed line of the courses' height draws a row of joints in one stroke.
fn bricks(rows: usize, cols: usize) -> String {
    let courses: String = (1..2 * rows).map(|course| format!("M0 {}h{cols}", course as f32 / 2.0)).collect();
    let joints: String = (0..cols).map(|col| format!("M{col}.25 0v{rows}M{col}.75 {rows}V0")).collect();
    format!(
        r##"<rect width="{cols}" height="{rows}" fill="#526077"/>
<g fill="none" stroke="#6b7a92" stroke-width=".03"><path d="{courses}"/><path d="{joints}" stroke-dasharray=".5"/></g>
"##
    )
}

fn centre(cell: Cell) -> String {
    format!("translate({}.5 {}.5)", cell.col(), cell.row())
}

/// The count is scaled down from a usual size, because browsers enforce a smallest font.
fn marker(transform: &str, count: u8) -> String {
    format!(
        r##"<g class="marker" transform="{transform}"><path d="M0-.4.4 0 0 .4-.4 0z" fill="#fcd34d" stroke="#78350f" stroke-width=".04" stroke-linejoin="round"/><text transform="scale(.02)" y="7" font-size="20" font-weight="bold" text-anchor="middle" fill="{INK}">{count}</text></g>
"##
    )
}

fn legend(task: &Task, y: usize) -> String {
    let third = match task.domain {
        Domain::Maze => ("goal", GOAL.to_owned()),
        _ => ("markers", marker("scale(1.2)", 2)),
    };
    let wall = format!("<g transform=\"translate(-.4 -.4) scale(.8)\">{}</g>", bricks(1, 1));
    let entries = [("avatar", AVATAR.to_owned()), ("wall", wall), third].into_iter().enumerate();
    let entries = entries.map(|(index, (name, shape))| {
        let x = MARGIN + index * LEGEND_ENTRY;
        let icon = format!("<g transform=\"translate({} {}) scale(26)\">{shape}</g>", x + 11, y + 11);
        format!("{icon}<text x=\"{}\" y=\"{}\">{name}</text>\n", x + 28, y + 16)
    });
    format!("<g class=\"legend\">\n{}</g>\n", String::from_iter(entries))
}

/// The path data of a run. Each edge is drawn once, so an endless run makes a small picture.
fn route(code: &Bytecode, grid: &Grid) -> String {
    struct Edges(Cell, BTreeSet<(Cell, Cell)>);
    impl Observer for Edges {
        fn acted(&mut self, _block: usize, action: Action, world: &World) {
            if action == Action::Move {
                let (from, to) = (std::mem::replace(&mut self.0, world.avatar.cell), world.avatar.cell);
                self.1.insert((from.min(to), from.max(to)));
            }
        }
    }
    let mut edges = Edges(grid.start.avatar.cell, BTreeSet::new());
    code.run(grid, GoalRule::End, &mut edges);
    let edge = |(from, to): &(Cell, Cell)| format!("M{}.5 {}.5L{}.5 {}.5", from.col(), from.row(), to.col(), to.row());
    edges.1.iter().map(edge).collect()
}
