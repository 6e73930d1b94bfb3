use roxmltree::{Document, Node};
use serde_json::{Value, json};
use tasksmith::blocks::{Board, Cell, Direction, Domain, Grid, Pile, Pose, Target, Task, Toolbox, World};
use tasksmith::budget::Budget;
use tasksmith::formats::{self, Contents, Format};
use tasksmith::messages::Language;

use crate::{KAREL_CODE, assert_noted, assert_refused, call, export, file, karel, with};

fn of_class<'a>(picture: &'a Document, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    picture.descendants().filter(move |node| node.attribute("class") == Some(class))
}

#[test]
fn text_says_everything_in_words() {
    let mut task = with(karel(), "must_match", json!(["markers", "position"]));
    task["grids"][0]["bag"] = json!(1);
    task["grids"][0]["walls"] = json!([{"row": 1, "col": 2, "side": "north"}]);
    let reply = export("text", &task, Some(KAREL_CODE)).unwrap();
    let (rules, grid) = file(&reply, "task.txt").split_once("\n\n").unwrap();
    assert!(rules.contains("\nKarel may end facing any way.\nUse at most 5 blocks.\n"), "{rules}");
    let facts = "The grid has 2 rows and 3 columns.
Karel starts at row 1, column 1, facing east.
It must end at row 1, column 3.
The bag holds 1 marker.
The cell at row 1, column 1 has 2 markers and must end with 1.
The cell at row 1, column 3 has 0 markers and must end with 1.
These cells are walls, and all others are free.
Row 2: columns 1 to 2.
The cell at row 1, column 3 has a thin wall on its south side.
";
    assert_eq!(grid, facts);
    let program =
        "The program has 5 blocks.\npick marker.\nwhile path ahead:\nmove.\nend of while.\nturn right.\nput marker.\n";
    assert_eq!(file(&reply, "program.txt"), program);
}

#[test]
fn a_picture_has_its_words_as_text_and_no_id() {
    let statement = "Go <script>alert(1)</script> & \u{0}home";
    let task = with(karel(), "statement", json!(statement));
    let reply = export("svg", &task, Some(KAREL_CODE)).unwrap();
    let picture = Document::parse(file(&reply, "task.svg")).unwrap();
    let text_of = |tag| picture.descendants().find(|node| node.has_tag_name(tag)).unwrap().text().unwrap();
    assert_eq!(text_of("title"), statement.replace('\0', " "));
    assert_eq!(text_of("desc"), file(&export("text", &task, None).unwrap(), "task.txt").replace('\0', " "));
    assert!(
        !picture
            .descendants()
            .any(|node| node.has_tag_name("script") || node.has_attribute("id") || node.has_attribute("style"))
    );
    let layers = of_class(&picture, "board").next().unwrap().children().filter_map(|node| node.attribute("class"));
    assert_eq!(Vec::from_iter(layers), ["wall", "floor", "route", "avatar", "thing"]);
    let route = "M0.5 0.5L1.5 0.5M1.5 0.5L2.5 0.5";
    assert!(file(&reply, "route.svg").contains(route) && !file(&reply, "task.svg").contains(route));
}

#[test]
fn every_thing_block_and_condition_of_every_world_has_a_shape_and_words() {
    for (domain, language) in itertools::iproduct!(Domain::ALL, Vec::from_iter(Language::all())) {
        let rules = domain.rules();
        let mut piles = Vec::from_iter(rules.looks.iter().map(|look| {
            [-2, 2].map(|amount| Pile { kind: look.kind, amount }).into_iter().rfind(|&pile| look.sees(pile)).unwrap()
        }));
        piles.sort_by_key(|pile| (pile.kind, pile.amount));
        piles.dedup();
        let mut board = Board::open(1, 2 + piles.len());
        piles.iter().enumerate().for_each(|(index, &pile)| board.set_pile(Cell::new(0, 2 + index), pile));
        let start = World::new(board, Pose { cell: Cell::new(0, 0), facing: Direction::East });
        let targets = [
            Target::Cleared,
            Target::Goal(Cell::new(0, 1)),
            Target::End(start.clone(), tasksmith::blocks::MustMatch::ALL),
        ];
        let toolbox = Toolbox::new(domain.known_blocks(), domain.known_conditions(), None);
        let task = |target| Task::new(domain, vec![Grid::new(start.clone(), target).unwrap()], toolbox.clone()).ok();
        let task = targets.into_iter().find_map(task).unwrap();
        let svg = formats::export(
            Format::Svg,
            &Contents { language, ..Contents::new(&task, None) },
            &mut Budget::unlimited(),
        )
        .unwrap()
        .files
        .remove(0)
        .content;

        let picture = Document::parse(&svg).unwrap();
        let things =
            of_class(&picture, "board").next().unwrap().children().filter_map(|node| node.attribute("data-kind"));
        assert_eq!(things.collect::<std::collections::BTreeSet<_>>().len(), piles.len(), "{domain:?}");
        let words = picture.descendants().find(|node| node.has_tag_name("desc")).unwrap().text().unwrap();
        let is_a_name = |word: &&str| word.chars().skip(1).any(char::is_uppercase) || word.starts_with("no-");
        assert_eq!(words.split_whitespace().find(is_a_name), None, "{language:?}");
    }
}

#[test]
fn a_picture_speaks_the_requested_language() {
    let reply = call("/export", &json!({"format": "svg", "task": karel(), "language": "es"})).unwrap();
    assert!(file(&reply, "task.svg").contains(">Usa como máximo 5 bloques.</text>"));
}

#[test]
fn a_picture_of_many_grids_stays_small_and_any_one_can_be_asked_for() {
    let rows = Vec::from_iter([format!(">{}", "9".repeat(49))].into_iter().chain(vec!["9".repeat(50); 49]));
    let task = json!({"domain": "karel", "grids": vec![json!({"start": rows, "end": rows}); 40]});
    let reply = export("svg", &task, None).unwrap();
    assert!(file(&reply, "task.svg").len() < 1_500_000);
    assert_noted(&reply, "shows 1 of the 40 grids");
    let one = |grid: Value| call("/export", &json!({"format": "svg", "task": task, "grid": grid}));
    assert_eq!(file(&one(json!(39)).unwrap(), "task.svg").matches(r#"data-grid="39""#).count(), 2);
    assert_refused(one(json!(40)), "invalid_field", "grid", "0 to 39");
}
