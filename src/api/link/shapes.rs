//! For openapi.yaml: the shapes of what a link passes on as it came. The endpoints that use each part read it.
#![expect(dead_code, reason = "only their schemas are used")]

use serde_json::{Map, Value};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{AnyOfBuilder, Ref, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::api::lists::hint::ListQuizQuestion;
use crate::api::lists::wire::{ListCode, ListExample, ListTask};
use crate::api::tutor::QuizQuestion;
use crate::api::wire::{Code, GridJson, TaskJson};

macro_rules! any_of {
    ($name:ident: $($shape:ty),*) => {
        pub struct $name;

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                Schema::AnyOf(AnyOfBuilder::new()$(.item(Ref::from_schema_name(<$shape>::name())))*.build()).into()
            }
        }

        impl ToSchema for $name {
            fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
                $(schemas.push((<$shape>::name().into(), <$shape>::schema())); <$shape>::schemas(schemas);)*
            }
        }
    };
}

any_of!(AnyTask: TaskJson, ListTask);
any_of!(AnyCode: Code, ListCode);
any_of!(AnyQuestion: QuizQuestion, ListQuizQuestion);

/// A reply of `/synthesize`, or these parts of one.
#[derive(ToSchema)]
pub struct Made {
    task: AnyTask,
    solution: Option<AnyCode>,
    hidden_grids: Option<Vec<GridJson>>,
    hidden_examples: Option<Vec<ListExample>>,
}

/// A reply of `/quiz`.
#[derive(ToSchema)]
pub struct SentQuiz {
    #[schema(value_type = BTreeMap<String, Value>)]
    question: Map<String, Value>,
    #[schema(value_type = BTreeMap<String, Value>)]
    key: Map<String, Value>,
}
