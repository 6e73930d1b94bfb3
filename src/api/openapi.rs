//! The OpenAPI document, made from the route table, the Rust types and the error table.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::Schema;

use super::link::STUDENT_PAGE;
use super::{ENDPOINTS, Endpoint, ErrorCode, LanguageTag, Problem, RESOURCES, Resource};

/// The reply of `/healthz`.
#[derive(Serialize, ToSchema)]
pub struct Health {
    pub status: &'static str,
}

/// The reply of `/readyz`.
#[derive(Serialize, ToSchema)]
pub struct Readiness {
    pub status: &'static str,
    pub version: &'static str,
    pub execution_provider: &'static str,
    pub workers: usize,
    /// The start of each model file's SHA-256, by file name.
    pub models: BTreeMap<String, String>,
}

/// A type's name, and the schemas of the type and of all that it holds.
pub struct TypeSchema {
    name: String,
    schemas: Vec<(String, RefOr<Schema>)>,
}

impl TypeSchema {
    pub(super) fn of<T: ToSchema>() -> Self {
        let mut schemas = vec![(T::name().into_owned(), T::schema())];
        T::schemas(&mut schemas);
        Self { name: T::name().into_owned(), schemas }
    }
}

#[derive(Default)]
struct Components(BTreeMap<String, Value>);

impl Components {
    fn refer_to(&mut self, types: impl IntoIterator<Item = TypeSchema>) -> Value {
        let mut references = Vec::new();
        for TypeSchema { name, schemas } in types {
            references.push(json!({"$ref": format!("#/components/schemas/{name}")}));
            for (name, schema) in schemas {
                let schema = json!(schema);
                let known = self.0.entry(name.clone()).or_insert_with(|| schema.clone());
                assert!(*known == schema, "two types are called {name}; rename one with #[schema(as = ...)]");
            }
        }
        references.dedup();
        if references.len() == 1 { references.remove(0) } else { json!({"anyOf": references}) }
    }
}

/// A request may leave out a task's toolbox, and a reply never does. They are one type in Rust, so replies are pointed
/// at a stricter copy of its schema.
fn require_toolboxes_in_replies(schemas: &mut BTreeMap<String, Value>, in_requests: &Components) {
    let mut returned = schemas["Task"].clone();
    for (field, kind) in [
        ("grids", json!("array")),
        ("allowed_blocks", json!("array")),
        ("allowed_conditions", json!("array")),
        ("max_blocks", json!(["integer", "null"])),
    ] {
        returned["properties"][field]["type"] = kind;
        returned["required"].as_array_mut().expect("a task has required fields").push(field.into());
    }
    returned.as_object_mut().expect("a schema is an object").shift_remove("examples");
    for (_, schema) in schemas.iter_mut().filter(|(name, _)| !in_requests.0.contains_key(*name)) {
        let text = schema.to_string().replace("/schemas/Task\"", "/schemas/ReturnedTask\"");
        *schema = text.parse().expect("only a name has changed");
    }
    schemas.insert("ReturnedTask".to_owned(), returned);
}

/// Utoipa writes a flattened `Option<T>` as "all of these fields, and also `T` or null", which no object without
/// `T`'s fields can meet. This makes those fields optional instead.
fn mend_flattened_options(schemas: &mut BTreeMap<String, Value>) {
    let originals = schemas.clone();
    for part in schemas.values_mut().filter_map(|schema| schema.get_mut("allOf")?.as_array_mut()).flatten() {
        let choices = part["oneOf"].as_array().filter(|choices| choices.contains(&json!({"type": "null"})));
        if let Some(name) = choices.into_iter().flatten().find_map(|choice| choice["$ref"].as_str()?.rsplit('/').next())
        {
            *part = json!({"type": "object", "properties": originals[name]["properties"]});
        }
    }
}

/// A seed is unsigned, so it can be larger than its format, `int64`, suggests.
fn bound_seeds(schema: &mut Value) {
    if let Some(seed) = schema.pointer_mut("/properties/seed") {
        seed["maximum"] = u64::MAX.into();
    }
    schema.get_mut("allOf").and_then(Value::as_array_mut).into_iter().flatten().for_each(bound_seeds);
}

pub fn yaml() -> String {
    let mut in_requests = Components::default();
    in_requests.refer_to(ENDPOINTS.iter().flat_map(Endpoint::handlers).map(|handler| (handler.request)()));
    let mut components = Components::default();
    components.refer_to([TypeSchema::of::<Problem>()]);
    let mut paths = Map::new();
    for endpoint in ENDPOINTS.iter() {
        paths.insert(endpoint.path.to_owned(), json!({"post": post_operation(endpoint, &mut components)}));
    }
    for resource in RESOURCES.iter() {
        paths.insert(resource.path.to_owned(), json!({"get": get_operation(resource, &mut components)}));
    }
    let health = components.refer_to([TypeSchema::of::<Health>()]);
    let readiness = components.refer_to([TypeSchema::of::<Readiness>()]);
    let text = || json!({"type": "string"});
    for (path, id, summary, media_type, schema, errors) in [
        ("/healthz", "healthz", "Says that the process is alive", "application/json", health, &[][..]),
        ("/readyz", "readyz", "Says whether to send requests here", "application/json", readiness, &[503]),
        ("/metrics", "metrics", "Prometheus metrics", "text/plain", text(), &[401]),
        ("/openapi.yaml", "openapi", "This document", "text/yaml", json!({}), &[]),
        ("/", "playground", "The playground", "text/html", text(), &[]),
        (STUDENT_PAGE, "student", "The page that a student's link opens", "text/html", text(), &[]),
    ] {
        let responses = responses(media_type, schema, errors);
        let mut operation = json!({"operationId": id, "summary": summary, "responses": responses});
        if !errors.contains(&401) {
            operation["security"] = json!([]);
        }
        paths.insert(path.to_owned(), json!({"get": operation}));
    }
    mend_flattened_options(&mut components.0);
    components.0.values_mut().for_each(bound_seeds);
    require_toolboxes_in_replies(&mut components.0, &in_requests);
    let document = json!({
        "openapi": "3.1.0",
        "info": {"title": "Tasksmith", "version": env!("CARGO_PKG_VERSION"), "description": env!("CARGO_PKG_DESCRIPTION")},
        "security": [{}, {"apiKey": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"apiKey": {"type": "http", "scheme": "bearer"}},
            "responses": error_responses(),
            "schemas": components.0,
        },
    });
    yaml_serde::to_string(&document).expect("JSON is YAML")
}

fn post_operation(endpoint: &Endpoint, components: &mut Components) -> Value {
    let request = components.refer_to(endpoint.handlers().map(|handler| (handler.request)()));
    let reply = components.refer_to(endpoint.handlers().map(|handler| (handler.reply)()));
    json!({
        "operationId": endpoint.path[1..].replace('/', "_"),
        "summary": endpoint.summary,
        "requestBody": {"required": true, "content": {"application/json": {"schema": request}}},
        "responses": responses("application/json", reply, &ERROR_STATUSES),
    })
}

fn get_operation(resource: &Resource, components: &mut Components) -> Value {
    let language = components.refer_to([TypeSchema::of::<LanguageTag>()]);
    json!({
        "operationId": resource.path[1..],
        "summary": resource.summary,
        "security": [],
        "parameters": [{"name": "language", "in": "query", "schema": language}],
        "responses": responses("application/json", components.refer_to([(resource.reply)()]), &[403, 422, 503]),
    })
}

/// Every status in the error table but those for a wrong path or method, which belong to no operation.
const ERROR_STATUSES: [u16; 8] = [400, 401, 403, 408, 413, 422, 500, 503];

fn responses(media_type: &str, schema: Value, errors: &[u16]) -> Value {
    let mut responses = json!({"200": {"description": "Success", "content": {media_type: {"schema": schema}}}});
    for status in errors {
        responses[status.to_string()] = json!({"$ref": format!("#/components/responses/Problem{status}")});
    }
    responses
}

fn error_responses() -> Map<String, Value> {
    let response = |status: u16| {
        let codes = ErrorCode::ALL.iter().filter(|code| code.status() == status);
        let lines: Vec<_> = codes.map(|code| format!("- `{}`: {}", code.name(), code.title())).collect();
        let mut response = json!({
            "description": lines.join("\n"),
            "content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
        });
        if status == 503 {
            response["headers"] = json!({"Retry-After": {"description": "Seconds", "schema": {"type": "integer"}}});
        }
        (format!("Problem{status}"), response)
    };
    ERROR_STATUSES.into_iter().map(response).collect()
}
