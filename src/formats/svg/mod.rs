//! A task as a picture: its statement, its boards, a key, its limits and its given functions. It has no `id`, so any
//! number fit on a page.

mod board;
mod figure;
mod looks;

use std::ops::Range;

use super::files::{Contents, Export, File};
use super::text::describe;
use super::things::Thing;
use super::words;
use crate::blocks::given::definitions;
use crate::blocks::turtle::CANVAS;
use crate::blocks::{Bytecode, Grid, Task};
use crate::messages::{Arg, Language, Message};
use board::{GOAL, INK, PEN};
use looks::Look;

/// A picture shows the first grids, up to this many and up to this many cells on all boards.
const MOST_GRIDS: usize = 12;
const MOST_CELLS: usize = 5000;
const FEW_GRIDS: usize = 4;

// In pixels.
const LARGEST_CELL: usize = 36;
/// Where there are more than `FEW_GRIDS`, so that three boards of 8×8 fit in a row.
const CROWDED_CELL: usize = 28;
const SMALLEST_CELL: usize = 18;
/// A row of boards wraps here, which suits a printed page.
const PAGE_WIDTH: usize = 760;
const LEAST_WIDTH: usize = 340;
const MARGIN: usize = 20;
const LINE: usize = 22;
const ICON: usize = 28;
/// A little more than the mean, since the viewer picks the font.
const LETTER_WIDTH: usize = 9;

pub fn export(&Contents { task, code, only_grid, language, .. }: &Contents) -> Export {
    let shown = only_grid.map_or_else(|| 0..grids_that_fit(task), |index| index..index + 1);
    let picture = |code| Picture { task, language, shown: shown.clone(), code }.draw();
    let code = code.and_then(Bytecode::compile);
    let mut files = vec![File::new("task.svg", picture(None))];
    files.extend(code.as_ref().map(|code| File::new("route.svg", picture(Some(code))).with_solution(true)));
    let note =
        format!("The picture shows {} of the {} grids; ask for any other with `grid`.", shown.len(), task.grids.len());
    Export { files, notes: Vec::from_iter((only_grid.is_none() && shown.len() < task.grids.len()).then_some(note)) }
}

fn grids_that_fit(task: &Task) -> usize {
    let mut cells = 0;
    let fits = |grid: &&Grid| {
        cells += grid.start.board.rows() * grid.start.board.cols() * (1 + usize::from(grid.end().is_some()));
        cells <= MOST_CELLS
    };
    task.grids.iter().take(MOST_GRIDS).take_while(fits).count().max(1).min(task.grids.len())
}

struct Picture<'a> {
    task: &'a Task,
    language: Language,
    shown: Range<usize>,
    code: Option<&'a Bytecode>,
}

/// Shapes with their top left corner at 0,0.
struct Part {
    shapes: String,
    width: usize,
    height: usize,
}

impl Part {
    /// Sets the parts in rows, as words are set in lines. A width of 0 makes a column.
    fn flow(parts: impl IntoIterator<Item = Self>, width: usize, gap: usize) -> Self {
        let mut whole = Self { shapes: String::new(), width: 0, height: 0 };
        let (mut x, mut y) = (0, 0);
        for part in parts.into_iter().filter(|part| part.height > 0) {
            if x > 0 && x + part.width > width {
                (x, y) = (0, whole.height + gap);
            }
            whole.shapes += &match (x, y) {
                (0, 0) => part.shapes,
                _ => format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", part.shapes),
            };
            whole.width = whole.width.max(x + part.width);
            whole.height = whole.height.max(y + part.height);
            x += part.width + gap;
        }
        whole
    }

    fn line(text: &str, attributes: &str) -> Self {
        let shapes = format!("<text y=\"15\"{attributes}>{}</text>\n", escaped(text));
        Self { shapes, width: text.chars().count() * LETTER_WIDTH, height: LINE }
    }

    fn paragraph(text: &str, width: usize) -> Self {
        let most = width / LETTER_WIDTH;
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            // A word that is longer than a line is cut, as is text in a script without spaces.
            for piece in Vec::from_iter(word.chars()).chunks(most).map(String::from_iter) {
                match lines.last_mut().filter(|line| line.chars().count() + 1 + piece.chars().count() <= most) {
                    Some(line) => *line += &format!(" {piece}"),
                    None => lines.push(piece),
                }
            }
        }
        Self::flow(lines.iter().map(|line| Self::line(line, "")), 0, 0)
    }
}

/// Without the characters that XML forbids.
fn escaped(text: &str) -> String {
    let is_forbidden =
        |character: char| character.is_control() && character != '\n' || matches!(character, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::partial_escape(text.replace(is_forbidden, " ")).into_owned()
}

impl Picture<'_> {
    fn draw(&self) -> String {
        let (task, language) = (self.task, self.language);
        let figure = task.figure.iter().map(|figure| {
            let shapes = figure::draw(figure, self.code.map(|code| code.draw(figure.start)).as_ref());
            Part { shapes, width: CANVAS as usize, height: CANVAS as usize }
        });
        let grids = self.shown.clone().map(|index| self.grid(index));
        let grids = Part::flow(grids.chain(figure), PAGE_WIDTH, MARGIN + 4);
        let width = grids.width.max(LEAST_WIDTH);
        let mut rules = words::rules(task);
        if self.shown.len() < task.grids.len() {
            rules.push(Message::new("picture-not-shown").with("count", task.grids.len() - self.shown.len()));
        }
        let rules = itertools::join(rules.iter().map(|rule| language.say(rule)), " ");
        let statement = words::statement(task, language);
        let parts = [Part::paragraph(&statement, width), grids, self.legend(width), Part::paragraph(&rules, width)];
        let Part { shapes, width, height } = Part::flow(parts.into_iter().chain(self.given(width)), 0, 12);
        let (width, height) = (width + 2 * MARGIN, height + 2 * MARGIN);

        let route = if task.figure.is_some() { "picture-drawing" } else { "picture-route" };
        let mut description = describe(task, self.shown.clone(), language);
        description.extend(self.code.map(|_| language.say(&Message::new(route)) + "\n"));
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" lang="{}" font-family="sans-serif" font-size="15" fill="{INK}">
<title>{}</title>
<desc>{}</desc>
<rect width="{width}" height="{height}" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN})">
{shapes}</g>
</svg>
"##,
            quick_xml::escape::escape(language.tag()),
            escaped(&statement),
            escaped(&description),
        )
    }

    fn given(&self, width: usize) -> Option<Part> {
        let given = &self.task.toolbox.given;
        (!given.is_empty()).then(|| {
            let heading = Part::paragraph(&self.language.say(&Message::new("picture-given")), width);
            let code = definitions(given).to_string();
            let lines = code.lines().map(|line| Part::line(line, r#" font-family="monospace" xml:space="preserve""#));
            Part::flow([heading].into_iter().chain(lines), 0, 0)
        })
    }

    /// The start, and the end beside it where there is one.
    fn grid(&self, index: usize) -> Part {
        let grid = &self.task.grids[index];
        let (rows, cols) = (grid.start.board.rows(), grid.start.board.cols());
        let longest = self.task.grids[self.shown.clone()].iter().map(|grid| grid.start.board.longer_side()).max();
        let largest = if self.shown.len() > FEW_GRIDS { CROWDED_CELL } else { LARGEST_CELL };
        let cell = (PAGE_WIDTH / longest.unwrap_or(1)).clamp(SMALLEST_CELL, largest);
        let (width, height) = (cols * cell, rows * cell);
        let route = self.code.map(|code| board::route(code, grid)).unwrap_or_default();
        let worlds = [("start", &grid.start, route.as_str())].into_iter().chain(grid.end().map(|end| ("end", end, "")));
        let panels = worlds.map(|(role, world, route)| {
            let shapes = format!(
                "<svg class=\"board\" data-grid=\"{index}\" data-role=\"{role}\" width=\"{width}\" height=\"{height}\" \
                 viewBox=\"0 0 {cols} {rows}\" overflow=\"visible\" {PEN}>\n{}</svg>\n",
                board::draw(self.task.domain, world, grid.goal(), route)
            );
            let caption =
                self.caption(index, role).map(|text| Part::line(&self.language.say(&text), r#" font-weight="bold""#));
            let bag = world.bag.map(|count| Message::new("picture-bag").with("count", i64::from(count)));
            let bag = bag.map(|bag| Part::line(&self.language.say(&bag), ""));
            Part::flow(caption.into_iter().chain([Part { shapes, width, height }]).chain(bag), 0, 3)
        });
        Part::flow(panels, PAGE_WIDTH, MARGIN)
    }

    fn caption(&self, index: usize, role: &'static str) -> Option<Message> {
        let id = match (self.task.grids.len() > 1, self.task.grids[index].end().is_some()) {
            (true, true) => "picture-grid-role",
            (true, false) => "picture-grid",
            (false, true) => "picture-role",
            (false, false) => return None,
        };
        Some(Message::new(id).with("grid", Arg::Index(index)).with("role", role))
    }

    /// It shows every kind of thing in the world, since the playground draws new ones from it.
    fn legend(&self, width: usize) -> Part {
        if self.task.figure.is_some() {
            return Part { shapes: String::new(), width: 0, height: 0 };
        }
        let grids = &self.task.grids;
        let has_walls = grids.iter().any(|grid| grid.start.board.cells().any(|cell| !grid.start.board.is_free(cell)));
        let has_fences = grids.iter().any(|grid| grid.start.board.thin_walls().next().is_some());
        let key = |name: &'static str| Message::new("picture-key").with("name", name);
        let look = Look::of(self.task.domain);
        let wall = || format!("<g transform=\"translate(-.4 -.4) scale(.8)\">{}</g>", look.wall(1, 1));
        let entries = [
            Some((words::avatar(self.task), look.avatar(0))),
            grids.iter().any(|grid| grid.goal().is_some()).then(|| (key("goal"), GOAL.to_owned())),
            has_walls.then(|| (key("wall"), wall())),
            has_fences.then(|| (key("fence"), board::fence("M0-.35v.7"))),
        ];
        let things = Thing::all_of(self.task.domain).map(|thing| (key(thing.name), board::thing(thing, "scale(1)", 2)));
        let entries = entries.into_iter().flatten().chain(things).map(|(name, shape)| {
            let (name, middle) = (self.language.say(&name), ICON / 2);
            let icon =
                format!("<g class=\"icon\" transform=\"translate({middle} {middle}) scale({ICON})\" {PEN}>{shape}</g>");
            let label = format!("<text x=\"{}\" y=\"{}\">{}</text>", ICON + 4, middle + 5, escaped(&name));
            let width = ICON + 4 + name.chars().count() * LETTER_WIDTH;
            Part { shapes: format!("<g class=\"entry\">{icon}{label}</g>\n"), width, height: ICON }
        });
        let legend = Part::flow(entries, width, 8);
        Part { shapes: format!("<g class=\"legend\">\n{}</g>\n", legend.shapes), ..legend }
    }
}
