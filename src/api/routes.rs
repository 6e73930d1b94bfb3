//! The tables of POST and GET endpoints. The server, the command line and openapi.yaml all read them.

use std::sync::LazyLock;

use super::{Endpoint, Handler, Resource};

pub static ENDPOINTS: LazyLock<Vec<Endpoint>> = LazyLock::new(|| {
    vec![
        Endpoint::new(
            "/synthesize",
            "Makes a task, its solution and its proof",
            Handler::new(super::synthesize::synthesize),
        )
        .or_lists(Handler::new(super::lists::synthesize::synthesize)),
        Endpoint::new("/synthesize/batch", "Makes several different tasks", Handler::new(super::synthesize::batch))
            .or_lists(Handler::new(super::lists::synthesize::batch)),
        Endpoint::new("/project", "Makes a large job as a few proved steps", Handler::new(super::project::project)),
        Endpoint::new("/run", "Runs a program on a task, step by step", Handler::new(super::run::run))
            .or_lists(Handler::new(super::lists::run::run))
            .mostly_quick(),
        Endpoint::new(
            "/export",
            "Writes a task as a picture, a description or another platform's files",
            Handler::new(super::files::export),
        )
        .or_lists(Handler::new(super::lists::export::export))
        .mostly_quick(),
        Endpoint::new("/export/formats", "Lists the formats that hold a task", Handler::new(super::files::formats))
            .mostly_quick(),
        Endpoint::new(
            "/import",
            "Reads a task or a specification from another platform's files",
            Handler::new(super::files::import),
        )
        .mostly_quick(),
        Endpoint::new(
            "/check",
            "Grades a task with its solution, and proves or refutes it",
            Handler::new(super::check::check),
        )
        .or_lists(Handler::new(super::lists::check::check)),
        Endpoint::new("/solve", "Finds the smallest solution of a task", Handler::new(super::solve::solve))
            .or_lists(Handler::new(super::lists::solve::solve)),
        Endpoint::new("/hint", "Names a student's mistake, and gives three hints", Handler::new(super::tutor::hint))
            .or_lists(Handler::new(super::lists::hint::hint)),
        Endpoint::new("/quiz", "Makes a quiz about a task", Handler::new(super::tutor::quiz))
            .or_lists(Handler::new(super::lists::hint::quiz)),
        Endpoint::new(
            "/simplify",
            "Makes a simpler task for a student who is stuck",
            Handler::new(super::tutor::simplify),
        )
        .or_lists(Handler::new(super::lists::tutor::simplify)),
        Endpoint::new(
            "/progression",
            "Makes a series of tasks that leads up to a given one",
            Handler::new(super::tutor::progression),
        )
        .or_lists(Handler::new(super::lists::tutor::progression)),
        Endpoint::new(
            "/lesson",
            "Makes tasks and quizzes on one concept, from easy to hard",
            Handler::new(super::lesson::lesson),
        ),
        Endpoint::new(
            "/practice",
            "Gives a student the next item, from their history",
            Handler::new(super::practice::practice),
        ),
        Endpoint::new("/link", "Makes a link to a task, a lesson or practice", Handler::with_caller(super::link::link))
            .or_lists(Handler::with_caller(super::link::link))
            .mostly_quick(),
        Endpoint::new("/link/open", "Gives a student what a link holds", Handler::with_caller(super::link::open))
            .allowing(super::link::TIME_TO_OPEN)
            .mostly_quick(),
        Endpoint::new("/link/answer", "Grades a choice in a link's quiz", Handler::with_caller(super::link::answer))
            .mostly_quick(),
        Endpoint::new("/link/receipt", "Checks the receipt for a pass", Handler::with_caller(super::link::receipt))
            .mostly_quick(),
    ]
});

pub static RESOURCES: LazyLock<Vec<Resource>> = LazyLock::new(|| {
    vec![Resource::new("/catalog", "Lists the worlds, scenes, chores and languages", super::catalog::catalog)]
});

/// # Panics
/// If there is no such endpoint: callers name one in the source.
pub fn endpoint(path: &str) -> &'static Endpoint {
    ENDPOINTS.iter().find(|endpoint| endpoint.path == path).expect("the path is in the table")
}
