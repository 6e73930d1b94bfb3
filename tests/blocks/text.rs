use tasksmith::blocks::{Domain, Layout, Program};

fn karel(text: &str) -> Program {
    Program::parse(text, Domain::Karel).unwrap()
}

#[test]
fn a_program_prints_in_the_standard_form_and_has_its_measures() {
    let text = "turnLeft\nRepeatUntil(goal) {\n  If(pathAhead) { move } Else { turnLeft }\n}";
    let program = Program::parse(text, Domain::Maze).unwrap();
    assert_eq!(program.to_string(), text);
    assert_eq!((program.blocks(), program.constructs(), program.depth()), (5, 2, 3));
    assert_eq!(program.short_form(), "RepeatUntil{IfElse}");
}

#[test]
fn every_way_of_typing_a_program_reads_alike() {
    let clean = karel("While(no-pathAhead) { turnLeft move }");
    for text in [
        "\u{feff}WHILE ( No PathAhead )\r\n{\r\n\tturnleft;\r\n\r\n\tMOVE;\r\n}\r\n",
        "def Run() { while(no-pathAhead){turnLeft();move()} }",
        "{Run {While(no pathAhead){turnLeft;move}}}",
    ] {
        assert_eq!(karel(text), clean, "{text}");
    }
}

#[test]
fn holes_and_short_forms_are_sketches() {
    assert_eq!(karel("Repeat; While(?) { If() }"), karel("Repeat(X) {} While(B) { If(B) {} }"));
    for form in ["", "Repeat;While{If}", "IfElse{}Else{If}", "IfElse{Repeat}", "IfElse{While}Else{If;If}"] {
        assert_eq!(karel(form).short_form(), form);
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let deep = "Repeat{".repeat(10_000);
    let long = "move ".repeat(251);
    for (text, words) in [
        ("move\n  pickMarker", "line 2, column 3: `pickMarker` is not a maze block"),
        ("If(markerPresent) { move }", "`markerPresent` is not a maze condition"),
        ("Repeat(many) { move }", "`many` is a variable"),
        ("Repeat(3) { move", "expected `}`, found the end of the text"),
        ("move }", "expected the end of the program"),
        ("Else { move }", "must follow the body of an `If`"),
        (&deep, "nested at most 24 deep"),
        (&long, "at most 250 blocks"),
    ] {
        let error = Program::parse(text, Domain::Maze).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn rows_read_alike_with_and_without_spaces() {
    let spaced = Layout::parse(&["# ? 3", "v . ."], Domain::Karel).unwrap();
    assert_eq!(Layout::parse(&["\u{feff}#?3\r", "", " V.. "], Domain::Karel).unwrap(), spaced);
    assert_eq!(spaced.to_rows(Domain::Karel), ["# ? 3", "v . ."]);
    assert_eq!(Layout::parse(&[">12 99"], Domain::Karel).unwrap().to_rows(Domain::Karel), [">12 99"]);
}

#[test]
fn bad_rows_are_refused_by_cell() {
    for (rows, words) in [
        (&["...", ".."][..], "row 1 has 2 cells but row 0 has 3"),
        (&[". é"], "row 0, column 1: `é` is not a cell"),
        (&["> <"], "second avatar"),
        (&["* *"], "second goal"),
        (&[". 2"], "a maze has no markers"),
    ] {
        let error = Layout::parse(rows, Domain::Maze).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(Layout::parse(&[". 100"], Domain::Karel).unwrap_err().detail.contains("at most 99"));
}
