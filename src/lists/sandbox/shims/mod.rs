//! The Python beside this file, cut into definitions so that a program pays only for those that it uses.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use ruff_python_ast::{Expr, Stmt};
use ruff_python_parser::parse_module;
use ruff_text_size::Ranged;

const FILES: [&str; 3] = [include_str!("core.py"), include_str!("sets.py"), include_str!("modules.py")];

struct Definition {
    /// Its place among all of them. It may need earlier ones to have run.
    order: usize,
    text: &'static str,
    /// What a class defines.
    members: Vec<String>,
}

static DEFINITIONS: LazyLock<HashMap<String, Definition>> = LazyLock::new(|| {
    let mut definitions = HashMap::new();
    for file in FILES {
        for statement in parse_module(file).expect("the shims are valid Python").suite() {
            let members = statement.as_class_def_stmt().into_iter().flat_map(|class| &class.body).flat_map(names_bound);
            let definition =
                Definition { order: definitions.len(), text: &file[statement.range()], members: members.collect() };
            definitions.extend(names_bound(statement).pop().map(|name| (name, definition)));
        }
    }
    definitions
});

fn names_bound(statement: &Stmt) -> Vec<String> {
    let name = |target: &Expr| target.as_name_expr().map(|name| name.id.to_string());
    match statement {
        Stmt::FunctionDef(function) => vec![function.name.to_string()],
        Stmt::ClassDef(class) => vec![class.name.to_string()],
        Stmt::Assign(assignment) => assignment.targets.iter().filter_map(name).collect(),
        Stmt::AnnAssign(assignment) => Vec::from_iter(name(&assignment.target)),
        Stmt::Import(import) => {
            import.names.iter().filter_map(|alias| Some(alias.asname.as_ref()?.to_string())).collect()
        }
        _ => Vec::new(),
    }
}

pub fn has(name: &str) -> bool {
    DEFINITIONS.contains_key(name)
}

/// What a student can import from a module. `None` if there is no such module here.
pub fn members_of(module: &str) -> Option<&'static [String]> {
    DEFINITIONS.get(&format!("_module_{module}")).map(|definition| &definition.members[..])
}

/// The definitions that `code` needs, directly or not.
pub fn needed_by(code: &str) -> String {
    let (mut needed, mut unread) = (BTreeSet::new(), vec![code]);
    while let Some(text) = unread.pop() {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        for definition in words.filter(|word| word.starts_with('_')).filter_map(|word| DEFINITIONS.get(word)) {
            if needed.insert((definition.order, definition.text)) {
                unread.push(definition.text);
            }
        }
    }
    needed.into_iter().flat_map(|(_, text)| [text, "\n"]).collect()
}
