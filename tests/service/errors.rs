use serde_json::{Value, json};

use crate::{assert_has, corridor, rest_of, small_run, start};

#[test]
fn a_whole_problem() {
    let reply = start(&[]).post("/run", &json!({"task": corridor(), "code": "move\n  Repeat(3 { move }"}));
    assert_eq!((reply.status, reply.header("content-type")), (422, Some("application/problem+json")));
    let expected = json!({
        "type": "urn:tasksmith:error:invalid_code", "title": "The program cannot be read", "status": 422,
        "code": "invalid_code", "detail": "line 2, column 12: expected `)`, found `{`",
        "field": "code", "line": 2, "column": 12,
    });
    assert_eq!(reply.json(), expected);
}

#[test]
fn a_wrong_field_is_named() {
    let service = start(&[]);
    let check = |parent: &str, name: &str, value: Value, code: &str, field: &str, detail: &str| {
        let mut request = small_run();
        request.pointer_mut(parent).unwrap()[name] = value;
        let problem = service.post("/run", &request).json();
        assert_eq!((&problem["code"], &problem["field"]), (&json!(code), &json!(field)), "{problem}");
        assert_has(problem["detail"].as_str().unwrap(), detail);
    };
    check("", "kode", json!(1), "unknown_field", "kode", "expected one of `task`, `code`, `hidden_grids`");
    check("/task/grids/0", "goal", json!(1), "unknown_field", "task.grids[0].goal", "unknown field `goal`");
    check("", "task", json!({"domain": "maze"}), "missing_field", "task.grids", "is required");
    check("", "task", json!("maze"), "invalid_field", "task", "expected an object");
    check("", "goal_rule", json!("near"), "invalid_field", "goal_rule", "expected `end` or `touch`");
    check("/task", "domain", json!("chess"), "invalid_field", "task.domain", "use one of maze, karel");
    check("/task", "max_blocks", json!(-1), "invalid_field", "task.max_blocks", "expected a whole number");
    check(
        "/task",
        "allowed_blocks",
        json!(["move", "putMarker"]),
        "invalid_field",
        "task.allowed_blocks[1]",
        "not a maze",
    );
    check("/task", "grids", json!(vec![json!({"start": [">*"]}); 257]), "limit_exceeded", "task.grids", "1 to 256");
    check("/task/grids/0", "start", json!(["> *", "."]), "invalid_grid", "task.grids[0].start", "row 1 has 1 cells");
    check("", "code", json!(7), "invalid_field", "code", "expected a program's text");
    check("", "code", json!("If{".repeat(10_000)), "invalid_code", "code", "nested at most");
    check(
        "",
        "code",
        json!([{"type": "Repeat", "body": [{"type": "jump"}]}]),
        "invalid_code",
        "code[0].body[0].type",
        "`jump`",
    );
    check("", "code", json!([{"type": "move", "count": 2}]), "invalid_code", "code[0].count", "move takes no `count`");
    check("", "code", json!([{"type": "move", "times": 2}]), "unknown_field", "code[0].times", "unknown field");
    check("", "code", json!(vec![json!({"type": "move"}); 251]), "invalid_code", "code[250]", "at most 250");
    check("", "code", json!({"code": "move", "ast": []}), "contradictory_request", "code", "different programs");
}

#[test]
fn a_body_that_is_no_request_says_why() {
    let service = start(&[]);
    let deep_ast = format!(r#"{{"code": {}[]{}}}"#, r#"[{"type": "If", "body": "#.repeat(10_000), "}]".repeat(10_000));
    let cases: [(&[u8], u16, &str); 9] = [
        (b"", 400, "the body is empty"),
        (b"{'task': 1}", 400, "at line 1 column 2"),
        (br#"{"unknown": 1"#, 400, "EOF while parsing"),
        (b"{} {}", 400, "trailing characters"),
        (b"\xff\xfe{\0}\0", 400, "UTF-16"),
        (b"{\"code\": \"\xe9\"}", 400, "not UTF-8"),
        (b"[]", 422, "must be a JSON object"),
        (br#"{"code": "", "code": ""}"#, 422, "`code` is given twice"),
        (deep_ast.as_bytes(), 422, "nested over 128 deep"),
    ];
    for (body, status, detail) in cases {
        let reply = service.send("POST", "/run", &[], body);
        assert_eq!(reply.status, status, "{}", reply.text);
        assert_has(&reply.text, detail);
    }
}

#[test]
fn a_body_as_windows_saves_it_is_accepted_under_any_media_type() {
    let service = start(&[]);
    let body = format!("\u{feff}{:#}\n\n", small_run()).replace('\n', "\r\n");
    let reply = service.send("POST", "/run", &[("content-type", "text/plain")], body.as_bytes());
    assert_eq!(reply.json(), service.post("/run", &small_run()).json());
}

#[test]
fn the_body_limit_is_one_mebibyte() {
    let service = start(&[]);
    let padded = |length: usize| {
        let mut body = small_run().to_string().into_bytes();
        body.resize(length, b' ');
        service.send("POST", "/run", &[], &body).status
    };
    assert_eq!([padded(1 << 20), padded((1 << 20) + 1), padded(20 << 20)], [200, 413, 413]);

    let head = "POST /run HTTP/1.1\r\nHost: localhost\r\n";
    assert_has(&rest_of(service.open(&format!("{head}Content-Length: 9999999999\r\n\r\n"))), "body_too_large");
    let chunked = format!("{head}Transfer-Encoding: chunked\r\n\r\n200000\r\n{}", " ".repeat(0x20_0000));
    assert_has(&rest_of(service.open(&chunked)), "body_too_large");
}

#[test]
fn a_wrong_path_or_method_is_a_problem_too() {
    let service = start(&[]);
    assert_eq!(service.get("/nothing").json()["code"], "not_found");
    let reply = service.get("/run");
    assert_eq!((&reply.json()["code"], reply.header("allow")), (&json!("method_not_allowed"), Some("POST")));
    assert_eq!(service.post("/healthz", &json!({})).json()["detail"], "/healthz does not take POST; use GET");
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let service = start(&[]);
    let run = |limit: &str, more: &str| {
        let task = format!(r#"{{"domain": "maze", "grids": [{{"start": ["> . . *"]}}], "max_blocks": {limit}}}"#);
        let code = r#"[{"type": "Repeat", "count": 3.0, "body": [{"type": "move"}]}]"#;
        service.send("POST", "/run", &[], format!(r#"{{"task": {task}, "code": {code}{more}}}"#).as_bytes()).json()
    };
    assert_eq!(["2.0", "20e-1", "1.0"].map(|limit| run(limit, "")["within_limits"].take()), [true, true, false]);
    assert_eq!(run("251.0", ""), run("251", ""));
    assert_has(run("2.5", "")["detail"].as_str().unwrap(), "`2.5`, expected a whole number");
    assert_has(run("2.0", r#", "code": """#)["detail"].as_str().unwrap(), "given twice");
    assert_has(run("2.0", r#", "goal_rule": "\"7.0""#)["detail"].as_str().unwrap(), "\"7.0");

    let request = r#"{"domain": "maze", "sketch": "Repeat", "seed": 18446744073709551615, "deadline_ms": 3e4}"#;
    assert_eq!(service.send("POST", "/synthesize", &[], request.as_bytes()).json()["seed"], u64::MAX);
}
