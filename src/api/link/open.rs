//! `POST /link/open`: a link's items for one student, each with a grant and without its answer.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_with::skip_serializing_none;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::grant::damaged;
use super::item::{KeptItem, LinkItem, StudentItem};
use super::keyring::id_of;
use super::receipt::Place;
use super::{Contents, Work};
use crate::api::lesson::{Item, LessonReply, LessonRequest, lesson};
use crate::api::practice::{Mastery, NewRecord, PracticeReply, PracticeRequest, Record, practice};
use crate::api::synthesize::ConceptJson;
use crate::api::{Caller, Error, ErrorCode, Handling, LanguageTag, Result, Stopped};

/// A whole class may be in the queue, and a student cannot set a deadline.
pub const TIME_TO_OPEN: Duration = Duration::from_secs(10);
const LONGEST_NAME: usize = 64;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenRequest {
    /// The `link` in the fragment of a student's link.
    link: String,
    /// Any name. In a lesson or in practice, each name gets tasks of its own, and the same ones again.
    #[schema(max_length = 64)]
    student: Option<String>,
    /// For practice.
    #[schema(max_items = 2000)]
    history: Option<Vec<Record>>,
    #[expect(dead_code, reason = "the frame reads it")]
    language: Option<LanguageTag>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum LinkKind {
    Task,
    Items,
    Lesson,
    Practice,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct OpenReply {
    id: String,
    kind: LinkKind,
    hints: usize,
    /// That of a lesson.
    concept: Option<ConceptJson>,
    /// Practice has one, or none once everything is mastered.
    items: Vec<StudentItem>,
    /// For practice, as in `/practice`.
    record: Option<NewRecord>,
    mastery: Option<Mastery>,
}

pub fn open(request: OpenRequest, Caller { language, keyring }: Caller) -> Result<Handling<OpenReply>> {
    let OpenRequest { link, student, history, .. } = request;
    if student.as_ref().is_some_and(|name| name.chars().count() > LONGEST_NAME) {
        return Err(Error::invalid("student", format!("it has over {LONGEST_NAME} characters; shorten it")));
    }
    let (Contents { hints, expires_at, work }, keyring) = keyring.unseal(&link).ok_or_else(damaged)?;
    expires_at.check()?;
    let (id, done, name) = (id_of(&link), history.as_ref().map_or(0, Vec::len), student.clone());
    let reply = move |kind, items: Vec<KeptItem>| {
        let (first, count) = if matches!(kind, LinkKind::Practice) { (done, None) } else { (0, Some(items.len())) };
        let place = |item| Place { link: id.clone(), item, items: count, student: name.clone() };
        let items =
            items.into_iter().zip(first..).map(|(item, at)| item.hand_out(keyring, expires_at, hints, place(at)));
        OpenReply { items: items.collect(), id, kind, hints, concept: None, record: None, mastery: None }
    };
    Ok(match work {
        Work::Task(item) => Handling::Done(reply(LinkKind::Task, vec![*item])),
        Work::Items(items) => Handling::Done(reply(LinkKind::Items, items)),
        Work::Lesson(request) => {
            let request = LessonRequest { seed: own_seed(request.seed, student.as_deref()), ..request };
            let lesson = lesson(request, language)?;
            // In one turn, so that a class that opens its link at once is served one by one, and not all at the end.
            Handling::queued(move |context| {
                let LessonReply { concept, items, stopped, .. } = lesson.complete(context)?;
                if stopped != Stopped::Done {
                    return Err(Error::new(
                        ErrorCode::QueueTimeout,
                        "there was no time for the whole lesson; try again",
                    ));
                }
                Ok(OpenReply { concept: Some(concept), ..reply(LinkKind::Lesson, items.iter().map(kept).collect()) })
            })
        }
        Work::Practice(plan) => {
            let plan = PracticeRequest { history, seed: own_seed(plan.seed, student.as_deref()), ..plan };
            let practice = practice(plan, language)?;
            Handling::queued(move |context| {
                let PracticeReply { item, record, mastery } = practice.complete(context)?;
                Ok(OpenReply {
                    record,
                    mastery: Some(mastery),
                    ..reply(LinkKind::Practice, item.iter().map(kept).collect())
                })
            })
        }
    })
}

fn own_seed(seed: Option<u64>, student: Option<&str>) -> Option<u64> {
    let Some(student) = student else { return seed };
    let digest = Sha256::new().chain_update(seed?.to_le_bytes()).chain_update(student).finalize();
    digest.first_chunk().map(|bytes| u64::from_le_bytes(*bytes) >> 11)
}

fn kept(Item { kind, made, quiz }: &Item) -> KeptItem {
    let item = LinkItem { kind: *kind, made: json!(made), quiz: quiz.as_ref().map(|quiz| json!(quiz)) };
    KeptItem::new(item).expect("the service made it")
}
