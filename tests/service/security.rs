use std::fs;
use std::path::Path;

use crate::common::service::{Service, tasksmith};
use crate::{assert_has, small_run, start};

fn file_with(name: &str, text: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn unsafe_or_wrong_settings_stop_the_start() {
    let no_keys = file_with("no-keys", "# none yet\n\n");
    for (flags, cause) in [
        (&["--bind", "0.0.0.0:0"][..], "set --api-keys-file or TASKSMITH_API_KEYS, or pass --no-auth"),
        (&["--api-keys-file", &no_keys], "it holds no key"),
        (&["--api-keys-file", "missing-file"], "cannot read missing-file"),
        (&["--api-keys", ""], "it holds no key"),
        (&["--api-keys", "two words"], "key 1 has a space"),
        (&["--api-keys", "key", "--no-auth"], "choose one"),
        (&["--cors-origins", "*"], "expected a scheme and a host"),
        (&["--cors-origins", "https://school.example/page"], "expected a scheme and a host"),
        (&["--hosts", "https://tasks.example"], "expected a name with no scheme"),
        (&["--link-secrets", ""], "it holds no key"),
        (&["--workers", "0"], "1..=1024"),
        (&["--model-dir", "src"], "holds no model"),
        (&["--device", "cuda"], "--device cuda does not work here"),
    ] {
        let output = tasksmith().arg("serve").args(flags).env("CUDA_VISIBLE_DEVICES", "").output().unwrap();
        assert!(!output.status.success());
        assert_has(&String::from_utf8_lossy(&output.stderr), cause);
    }
}

#[test]
fn keys_guard_all_but_the_probes_and_the_public_pages() {
    let file = file_with("keys", "\u{feff}first\r\n\r\n# retired\r\n  second \r\n");
    let flags = ["serve", "--workers", "1", "--api-keys-file", &file];
    let service = Service::start_with(tasksmith().args(flags).env("TASKSMITH_API_KEYS", "third, fourth"));
    let run = |credentials| {
        service.send("POST", "/run", &[("authorization", credentials)], small_run().to_string().as_bytes())
    };
    for accepted in ["Bearer first", "bearer second", "Bearer third", "Bearer  fourth"] {
        assert_eq!(run(accepted).status, 200, "{accepted}");
    }
    for refused in
        ["Bearer firs", "Bearer first1", "Bearer FIRST", "Bearer # retired", "Bearer ", "Basic first", "first"]
    {
        assert_eq!(run(refused).status, 401, "{refused}");
    }
    let reply = service.post("/run", &small_run());
    assert_eq!((reply.status, reply.header("www-authenticate")), (401, Some("Bearer")));
    let statuses = ["/healthz", "/readyz", "/openapi.yaml", "/metrics"].map(|path| service.get(path).status);
    assert_eq!(statuses, [200, 200, 200, 401]);
    assert_eq!(service.send("GET", "/metrics", &[("authorization", "Bearer first")], b"").status, 200);
}

#[test]
fn only_listed_origins_get_cors_headers() {
    let allowed_origin = |service: &Service, method, origin| {
        let reply = service.send(method, "/run", &[("origin", origin), ("access-control-request-method", "POST")], b"");
        reply.header("access-control-allow-origin").map(str::to_owned)
    };
    let school = "https://school.example";
    let (closed, open) = (start(&[]), start(&["--cors-origins", "https://School.example/", "--api-keys", "key"]));
    // The POST is refused for its key, and the page must be able to read why.
    for method in ["OPTIONS", "POST"] {
        assert_eq!(allowed_origin(&closed, method, school), None);
        assert_eq!(allowed_origin(&open, method, school).as_deref(), Some(school));
        assert_eq!(allowed_origin(&open, method, "https://other.example"), None);
    }
}

#[test]
fn with_no_keys_other_sites_are_refused() {
    let status = |service: &Service, host: &str, origin: Option<&str>| {
        let headers: Vec<_> = [("host", host)].into_iter().chain(origin.map(|origin| ("origin", origin))).collect();
        service.send("POST", "/run", &headers, small_run().to_string().as_bytes()).status
    };
    let plain = start(&[]);
    let listing = start(&["--hosts", "Tasks.example:443", "--cors-origins", "https://school.example"]);
    let keyed = start(&["--api-keys", "key"]);
    for (host, origin, expected) in [
        ("localhost:8080", None, [200, 200]),
        ("LOCALHOST", Some("http://localhost"), [200, 200]),
        ("[::1]:8080", Some("http://[::1]:8080"), [200, 200]),
        ("tasks.example", None, [403, 200]),
        ("127.0.0.1:8081", Some("https://tasks.example"), [403, 200]),
        ("127.0.0.1:8080", Some("https://school.example"), [403, 200]),
        ("127.0.0.1:8080", Some("http://127.0.0.1:3000"), [403, 403]),
        ("127.0.0.1:8080", Some("null"), [403, 403]),
        ("other.example:8080", Some("http://other.example:8080"), [403, 403]),
        ("localhost.other.example", None, [403, 403]),
        ("no name", None, [403, 403]),
    ] {
        assert_eq!([&plain, &listing].map(|service| status(service, host, origin)), expected, "{host} {origin:?}");
        assert_eq!(status(&keyed, host, origin), 401);
    }
    assert_eq!(plain.send("GET", "/metrics", &[("host", "other.example")], b"").json()["code"], "forbidden");
}

#[test]
fn only_the_students_page_may_be_framed_and_only_by_listed_origins() {
    let service = start(&["--frame-origins", "https://school.example,https://b.example"]);
    let framing = |path| {
        let headers = service.get(path).headers;
        let policies = headers.get_all("content-security-policy").iter().map(|policy| policy.to_str().unwrap());
        let rules = policies.flat_map(|policy| policy.split(';')).map(str::trim);
        rules.filter_map(|rule| rule.strip_prefix("frame-ancestors ")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(framing("/student"), ["'self' https://school.example https://b.example"]);
    assert_eq!(framing("/").last().unwrap(), "'none'");
}
