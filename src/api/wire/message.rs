use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::messages::{Arg, Language, Message};

/// Words for the student. Replies flatten this.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = Message)]
pub struct MessageJson {
    /// Plain text, in the request's language.
    pub message: String,
    /// The same in every language.
    pub message_id: String,
    /// What the text is about. Places (`grid`, `row`, `col`, `block`) count from 0 here, and from 1 in the text.
    pub message_args: BTreeMap<&'static str, ArgJson>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = MessageArg)]
pub enum ArgJson {
    Number(i64),
    Text(String),
}

impl MessageJson {
    pub fn new(message: &Message, language: Language) -> Self {
        let mut message_args = BTreeMap::new();
        gather(message, language, &mut message_args);
        Self { message: language.say(message), message_id: message.id.to_string(), message_args }
    }
}

/// A phrase gives its text, and those of its own arguments whose names are still free. So does a frame.
fn gather(message: &Message, language: Language, args: &mut BTreeMap<&'static str, ArgJson>) {
    for (name, value) in &message.args {
        args.entry(name).or_insert_with(|| match value {
            Arg::Number(number) => ArgJson::Number(*number),
            Arg::Index(index) => ArgJson::Number(*index as i64),
            Arg::Text(text) => ArgJson::Text(text.clone()),
            Arg::Phrase(phrase) => ArgJson::Text(language.say(phrase)),
        });
    }
    for (_, value) in &message.args {
        if let Arg::Phrase(phrase) = value {
            gather(phrase, language, args);
        }
    }
    message.frames.iter().for_each(|frame| gather(frame, language, args));
}
