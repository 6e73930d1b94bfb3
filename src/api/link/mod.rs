//! `POST /link`: a student's link to a task, a lesson or practice. All that it needs is sealed in it, and none is stored.

mod grant;
mod item;
mod keyring;
mod open;
mod receipt;
mod scope;
mod shapes;

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::lesson::{ItemKind, LessonRequest, MAX_ITEMS};
use super::lists::wire::ListExample;
use super::practice::PracticeRequest;
use super::wire::GridJson;
use super::{Caller, DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result, seed_or_random};
use crate::messages::Language;
pub use grant::Grant;
use grant::{Expiry, MOST_HINTS};
use item::{KeptItem, LinkItem};
pub use keyring::{Keyring, Signer};
use keyring::{Sealed, id_of};
pub use open::{TIME_TO_OPEN, open};
use receipt::Place;
pub use receipt::{answer, receipt};
use shapes::{AnyCode, AnyTask};

pub const STUDENT_PAGE: &str = "/student";

const DEFAULT_HINTS: usize = 2;
const DEFAULT_DAYS: u32 = 30;
const MAX_DAYS: u32 = 366;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Give one of `task`, `items`, `lesson` and `practice`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"lesson": {"concept": "loop"}})))]
pub struct LinkRequest {
    #[schema(value_type = Option<AnyTask>)]
    task: Option<Value>,
    /// With `task`. Hints then lead to it.
    #[schema(value_type = Option<AnyCode>)]
    solution: Option<Value>,
    /// With `task`. A student passes only by solving these too.
    #[schema(value_type = Option<Vec<GridJson>>)]
    hidden_grids: Option<Value>,
    /// The same for a list task.
    #[schema(value_type = Option<Vec<ListExample>>)]
    hidden_examples: Option<Value>,
    /// The same items for every student.
    #[schema(min_items = 1, max_items = 50)]
    items: Option<Vec<LinkItem>>,
    /// Each student gets a lesson of their own.
    lesson: Option<LessonRequest>,
    practice: Option<PracticeRequest>,
    /// How many of the three a student gets: 2 if left out. `next` comes only with the third.
    #[schema(maximum = 3)]
    hints: Option<usize>,
    /// How long the link lasts: 30 if left out.
    #[schema(minimum = 1, maximum = 366)]
    days: Option<u32>,
    /// The student's browser picks it if left out.
    language: Option<LanguageTag>,
    #[expect(dead_code, reason = "the frame reads it")]
    deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct LinkReply {
    /// The student's page, relative to the service. Its fragment holds `link` and `grant`, for `/link/open`.
    link: String,
    /// Receipts name the link by this.
    id: String,
    /// For a page of your own, which sends `Authorization: Grant GRANT` in place of a key. With `task`, it covers the
    /// calls on that task.
    grant: String,
    /// In seconds since 1970. Null on a service with no keys, whose links last.
    #[schema(required)]
    expires_at: Option<u64>,
}

/// What is sealed in a link. Students keep their links, so every later version must read this.
#[derive(Deserialize, Serialize)]
struct Contents {
    hints: usize,
    expires_at: Expiry,
    work: Work,
}

impl Sealed for Contents {
    const KIND: &str = "link";
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Work {
    Task(Box<KeptItem>),
    Items(Vec<KeptItem>),
    /// With its seed, as is practice.
    Lesson(LessonRequest),
    Practice(PracticeRequest),
}

pub fn link(request: LinkRequest, Caller { keyring, .. }: Caller) -> Result<Handling<LinkReply>> {
    let (days, hints) = (request.days.unwrap_or(DEFAULT_DAYS), request.hints.unwrap_or(DEFAULT_HINTS));
    if !(1..=MAX_DAYS).contains(&days) {
        return Err(Error::invalid("days", format!("must be from 1 to {MAX_DAYS}, not {days}")));
    }
    if hints > MOST_HINTS {
        return Err(Error::invalid("hints", format!("must be from 0 to {MOST_HINTS}, not {hints}")));
    }
    let language = request.language.or(request.lesson.as_ref().and_then(|lesson| lesson.language));
    let language = language.or(request.practice.as_ref().and_then(|practice| practice.language));
    let contents = Contents { hints, expires_at: Expiry::after(days * DAY, keyring), work: Work::new(request)? };
    contents.work.check_each(|item| item.check(keyring))?;
    if !contents.work.items().iter().any(KeptItem::has_solution) {
        return Ok(Handling::Done(LinkReply::new(contents, language, keyring)));
    }
    Ok(Handling::queued(move |context| {
        contents.work.check_each(|item| item.check_solution(context))?;
        Ok(LinkReply::new(contents, language, keyring))
    }))
}

impl Work {
    fn new(request: LinkRequest) -> Result<Self> {
        let LinkRequest { task, solution, hidden_grids, hidden_examples, items, lesson, practice, .. } = request;
        let has_secrets = solution.is_some() || hidden_grids.is_some() || hidden_examples.is_some();
        match (task, items, lesson, practice) {
            (Some(task), None, None, None) => {
                let made = json!({"task": task, "solution": solution, "hidden_grids": hidden_grids, "hidden_examples": hidden_examples});
                Ok(Self::Task(Box::new(KeptItem::new(LinkItem { kind: ItemKind::Write, made, quiz: None })?)))
            }
            (None, None, None, None) => {
                let detail = "`task` is required; add it, or `items`, `lesson` or `practice`";
                Err(Error::new(ErrorCode::MissingField, detail).in_field("task"))
            }
            (None, Some(items), None, None) if !has_secrets => {
                if !(1..=MAX_ITEMS).contains(&items.len()) {
                    return Err(Error::invalid("items", format!("give 1 to {MAX_ITEMS}, not {}", items.len())));
                }
                let keep =
                    |(index, item)| KeptItem::new(item).map_err(|error| error.within(&format!("items[{index}]")));
                Ok(Self::Items(items.into_iter().enumerate().map(keep).try_collect()?))
            }
            (None, None, Some(lesson), None) if !has_secrets => {
                super::lesson::lesson(lesson, Language::default()).map_err(|error| error.within("lesson"))?;
                Ok(Self::Lesson(LessonRequest { seed: Some(seed_or_random(lesson.seed)), ..lesson }))
            }
            (None, None, None, Some(plan)) if !has_secrets => {
                if plan.history.as_ref().is_some_and(|history| !history.is_empty()) {
                    return Err(Error::invalid("practice.history", "each student's page keeps its own; leave it out"));
                }
                plan.ladder().map_err(|error| error.within("practice"))?;
                Ok(Self::Practice(PracticeRequest { seed: Some(seed_or_random(plan.seed)), ..plan }))
            }
            _ => {
                let detail =
                    "give one of `task`, `items`, `lesson` and `practice`; a solution and hidden grids go with `task`";
                Err(Error::new(ErrorCode::ContradictoryRequest, detail))
            }
        }
    }

    fn items(&self) -> &[KeptItem] {
        match self {
            Self::Task(item) => std::slice::from_ref(item),
            Self::Items(items) => items,
            Self::Lesson(_) | Self::Practice(_) => &[],
        }
    }

    fn check_each(&self, mut check: impl FnMut(&KeptItem) -> Result<()>) -> Result<()> {
        self.items().iter().enumerate().try_for_each(|(index, item)| {
            check(item).map_err(|error| match self {
                Self::Task(_) => error,
                _ => error.within(&format!("items[{index}].made")),
            })
        })
    }
}

impl LinkReply {
    fn new(contents: Contents, language: Option<LanguageTag>, keyring: Keyring) -> Self {
        let (sealed, expiry) = (keyring.seal(&contents), contents.expires_at);
        let (id, to_open) = (id_of(&sealed), Grant::to_open(keyring, expiry).to_string());
        let mut link = format!("{STUDENT_PAGE}#link={sealed}&grant={to_open}");
        link.extend(language.map(|language| format!("&language={}", language.0.tag())));
        let grant = match contents.work {
            Work::Task(item) => {
                let place = Place { link: id.clone(), item: 0, items: Some(1), student: None };
                item.hand_out(keyring, expiry, contents.hints, place).grant
            }
            _ => to_open,
        };
        Self { link, id, grant, expires_at: expiry.0 }
    }
}
