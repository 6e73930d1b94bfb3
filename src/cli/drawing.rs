//! Draws a reply of `/synthesize`, `/project`, `/lesson` or `/practice` in the terminal.

use std::fmt::Write as _;

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use serde_json::{Value, json};

pub fn draw(reply: &Value) -> Result<String> {
    if let Some(lesson) = reply["items"].as_array() {
        let numbered = |(number, item)| Ok::<_, anyhow::Error>(format!("{number}. {}", draw_item(item)?));
        let drawings: Vec<String> = (1..).zip(lesson).map(numbered).try_collect()?;
        let (seed, stopped) = (&reply["seed"], words(&reply["stopped"]));
        return Ok(format!("{}\n\n{} items from seed {seed}; {stopped}", drawings.join("\n\n"), lesson.len()));
    }
    if let Some(steps) = reply["steps"].as_array() {
        let numbered = |(number, step)| Ok::<_, anyhow::Error>(format!("{number}. {}", draw(step)?));
        let drawings: Vec<String> = (1..).zip(steps).map(numbered).try_collect()?;
        return Ok(format!("{}\n\n{}", words(&reply["statement"]), drawings.join("\n\n")));
    }
    if let Some(mastery) = reply.get("mastery") {
        let item =
            if reply["item"].is_null() { "Everything is mastered.".to_owned() } else { draw_item(&reply["item"])? };
        return Ok(format!("{item}\n\nrecord   {}\nmastery  {mastery}", reply["record"]));
    }
    if let Some(results) = reply["results"].as_array() {
        let drawings: Vec<String> = results.iter().map(draw).try_collect()?;
        return Ok(format!("{}\n\n{} tasks; {}", drawings.join("\n\n"), results.len(), words(&reply["stopped"])));
    }
    let mut text = String::new();
    writeln!(text, "{}\n", words(&reply["task"]["statement"]))?;
    let is_lists = reply["task"]["domain"] == "lists";
    if is_lists {
        draw_examples(&reply["task"]["examples"], &mut text)?;
    }
    for grid in items(&reply["task"]["grids"]) {
        let start = draw_rows(&grid["start"], &grid["walls"]);
        let end = draw_rows(&grid["end"], &grid["walls"]);
        for (index, row) in start.iter().enumerate() {
            let between = if index == start.len() / 2 { " -> " } else { "    " };
            writeln!(text, "{row}{}", end.get(index).map_or(String::new(), |end| format!("{between}{end}")))?;
        }
        writeln!(text, "{}", grid["bag"].as_u64().map_or(String::new(), |bag| format!("{bag} in the bag\n")))?;
    }
    if let Some(given) = reply["task"]["given"].as_str() {
        writeln!(text, "Given:\n{given}\n")?;
    }
    writeln!(text, "{}\n", words(&reply["solution"]["code"]))?;
    if is_lists {
        writeln!(text, "{}", words(&reply["solution"]["python"]))?;
        writeln!(text, "weight   {}", reply["solution"]["weight"])?;
        writeln!(text, "hidden   {} more examples, shown by --json", items(&reply["hidden_examples"]).count())?;
    } else {
        let task = &reply["task"];
        let limits =
            task["block_limits"].as_object().into_iter().flatten().map(|(block, most)| format!(", {most} {block}"));
        let counts = task["max_repeat"].as_u64().map(|most| format!(", counts of {most}"));
        let limits: String = limits.chain(counts).collect();
        writeln!(text, "toolbox  {}; at most {} blocks{limits}", words(&task["allowed_blocks"]), task["max_blocks"])?;
        if let Some(scene) = reply["scene"].as_str() {
            writeln!(text, "job      {scene}, {}", words(&reply["chore"]))?;
        }
        if let hidden @ 1.. = items(&reply["hidden_grids"]).count() {
            writeln!(text, "hidden   {hidden} more grids, shown by --json")?;
        }
        writeln!(text, "level    difficulty {}", reply["difficulty"])?;
    }
    writeln!(text, "score    {:.3}", reply["score"].as_f64().unwrap_or_default())?;
    let proof = &reply["proof"];
    match proof["status"].as_str() {
        Some("refuted") => {
            writeln!(text, "proof    refuted ({}) by {}", words(&proof["objective"]), words(&proof["rival"]))?
        }
        Some("partial") if is_lists => {
            writeln!(text, "proof    partial: no other program of weight {} or less", proof["checked_weight"])?
        }
        Some("partial") => writeln!(
            text,
            "proof    partial: no claim fails for a program of up to {} blocks",
            proof["checked_blocks"]
        )?,
        _ if is_lists => writeln!(text, "proof    proved: no lighter program with these constants fits the examples")?,
        _ => writeln!(text, "proof    proved within these limits: {}", words(&proof["claims"]))?,
    }
    if items(&reply["flaws"]).next().is_some() {
        writeln!(text, "flaws    {}", words(&reply["flaws"]))?;
    }
    write!(
        text,
        "seed     {}, made in {:.1} ms",
        reply["seed"],
        reply["stats"]["elapsed_ms"].as_f64().unwrap_or_default()
    )?;
    Ok(text)
}

/// A quiz comes after its task, with its answer.
fn draw_item(item: &Value) -> Result<String> {
    let mut text = format!("({}) {}", words(&item["kind"]), draw(&item["made"])?);
    let (question, key) = (&item["quiz"]["question"], &item["quiz"]["key"]);
    if !question.is_null() {
        let program = question.get("code").unwrap_or(&question["task"]["starter"]);
        write!(text, "\n\n{}\n{}", words(&question["text"]), words(program))?;
    }
    for (index, choice) in items(&question["choices"]).enumerate() {
        let mark = if key["answer"] == index { 'x' } else { ' ' };
        write!(text, "\n[{mark}] {}", words(choice.get("message").unwrap_or(choice)))?;
    }
    Ok(text)
}

/// One example a line, with the arrows lined up.
fn draw_examples(examples: &Value, text: &mut String) -> std::fmt::Result {
    let show = |value: &Value| value.to_string().replace(',', ", ");
    let inputs = |example: &Value| {
        let named = example["inputs"].as_object().into_iter().flatten();
        itertools::join(named.map(|(name, value)| format!("{name} = {}", show(value))), "  ")
    };
    let width = items(examples).map(|example| inputs(example).len()).max().unwrap_or_default();
    items(examples)
        .try_for_each(|example| writeln!(text, "{:width$}  ->  {}", inputs(example), show(&example["output"])))?;
    writeln!(text)
}

/// Cells are as wide as the widest, and at least two characters, which is about square.
fn draw_rows(rows: &Value, thin_walls: &Value) -> Vec<String> {
    let rows: Vec<Vec<&str>> =
        items(rows).filter_map(Value::as_str).map(|row| row.split_whitespace().collect()).collect();
    let has_thin_walls = items(thin_walls).next().is_some();
    let width = rows
        .iter()
        .flatten()
        .map(|cell| cell.len() + usize::from(has_thin_walls || cell.len() > 1))
        .fold(2, usize::max);
    let draw_cell = |cell: &str, has_east_wall: bool| {
        let (shown, colour) = match cell {
            "#" => ("█".repeat(width), AnsiColor::BrightBlack),
            "." => (String::new(), AnsiColor::White),
            "*" => ("*".to_owned(), AnsiColor::Green),
            avatar if avatar.starts_with(['^', '>', 'v', '<']) => (avatar.to_owned(), AnsiColor::Cyan),
            things => (things.to_owned(), AnsiColor::Yellow),
        };
        let style = Style::new().fg_color(Some(colour.into())).bold();
        let (width, fence) = if has_east_wall { (width - 1, "▐") } else { (width, "") };
        format!("{style}{shown:width$}{style:#}{fence}")
    };
    // A generated task has no thin walls but fences that stand upright.
    let draw_row = |(row, cells): (usize, &Vec<&str>)| -> String {
        let has_east_wall = |col| items(thin_walls).contains(&json!({"row": row, "col": col, "side": "east"}));
        cells.iter().enumerate().map(|(col, cell)| draw_cell(cell, has_east_wall(col))).collect()
    };
    let wall = draw_cell("#", false);
    let edge = wall.repeat(rows.first().map_or(0, |row| row.len() + 2));
    let inner = rows.iter().enumerate().map(|row| format!("{wall}{}{wall}", draw_row(row)));
    if rows.is_empty() { Vec::new() } else { itertools::chain!([edge.clone()], inner, [edge]).collect() }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A string as it is, or a list of them with spaces between.
fn words(value: &Value) -> String {
    value.as_str().map_or_else(|| itertools::join(items(value).filter_map(Value::as_str), " "), str::to_owned)
}
