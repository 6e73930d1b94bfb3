//! One translated program in the interpreter, and which of its errors can be believed.

use std::borrow::Cow;
use std::time::Duration;

use monty::MontyRepl;
use monty_types::{
    CompileOptions, ExcType, MontyException, MontyObject, PrintWriter, PrintWriterCallback, ResourceLimits,
    ResourceTracker,
};

use super::expressions::STUDENTS;
use super::protocol::{Call, Cause, Failure, Reason, Refusal, Returned};
use super::statements::{Translation, translate};
use super::worker::time_used;
use crate::lists::interpret::Value;
use crate::lists::task::MAX_LIST_LEN;

pub const MEMORY_BYTES: usize = 48 << 20;
const MOST_PRINTED_BYTES: usize = 1000;
const LONGEST_SHOWN: usize = 60;
/// Reading the clock is a system call, which takes about as long as a round of a loop.
const ROUNDS_BETWEEN_CLOCKS: u32 = 256;
/// CPython allows 1,000 calls within each other. The interpreter allows far fewer through a generator or a `key`.
const LEAST_ENDLESS_RECURSION: usize = 900;

/// The types whose methods the interpreter has, but for [`LACKED_ATTRIBUTES`].
const WHOLE_TYPES: [&str; 10] =
    ["list", "tuple", "dict", "set", "str", "int", "bool", "float", "NoneType", "callable_iterator"];
const LACKED_ATTRIBUTES: &str = "as_integer_ratio bit_count bit_length conjugate denominator difference_update format_map \
    from_bytes fromhex fromkeys hex imag intersection_update is_integer isprintable maketrans numerator real \
    symmetric_difference_update to_bytes translate";
/// An error that holds one of these may be the interpreter's own.
const DOUBTFUL: [&str; 18] = [
    "Internal error",
    "Unknown format code",
    "update sequence",
    "'set' as a set",
    "'set' and 'set'",
    "_set_",
    "'dict_",
    "Counter",
    "deque",
    "defaultdict",
    "'type' object is not subscriptable",
    "iterator' as a",
    // It takes no integer of over 64 bits in these places.
    "number, not int",
    "number, not 'int'",
    "'int' object cannot be interpreted",
    "got type int",
    "'float' and 'int'",
    "ssize_t",
];

pub struct Session {
    translation: Translation,
    interpreter: MontyRepl,
    /// How the program's own top level ended, once it has run.
    loading: Option<Result<(), MontyException>>,
    host: Host,
}

impl Session {
    pub fn new(source: &str, names: &[String], time: Duration) -> Result<Self, Refusal> {
        let host = Host { printed: String::new(), rounds: 0, ends_at: time_used() + time };
        let limits = ResourceTracker::new(ResourceLimits::default().max_memory(MEMORY_BYTES));
        let interpreter = MontyRepl::new("solution.py", limits, CompileOptions::default());
        Ok(Self { translation: translate(source, names)?, interpreter, loading: None, host })
    }

    pub fn call(&mut self, inputs: &[Value]) -> Result<Call, Refusal> {
        let Self { translation, interpreter, host, .. } = self;
        let load = || interpreter.feed_run(&translation.code, Vec::new(), PrintWriter::Callback(host)).map(drop);
        let result = self.loading.get_or_insert_with(load).clone().and_then(|()| {
            let names: Vec<String> = (0..inputs.len()).map(|position| format!("_input_{position}")).collect();
            // `call_function` would be shorter, but a function that it calls does not find the built-ins.
            let call = format!("{}({})", translation.function, names.join(", "));
            let arguments = names.into_iter().zip(inputs.iter().map(argument)).collect();
            interpreter.feed_run(&call, arguments, PrintWriter::Callback(host))
        });
        let result = match result {
            Ok(object) => Ok(returned(&object)),
            Err(exception) => Err(self.believed(&exception)?),
        };
        Ok(Call { result, printed: std::mem::take(&mut self.host.printed) })
    }

    /// The failure that CPython would have had too, or else a refusal.
    fn believed(&self, exception: &MontyException) -> Result<Failure, Refusal> {
        let own_frames = exception.traceback().iter().rev().filter(|frame| frame.filename.ends_with("-0>"));
        let line = own_frames.filter_map(|frame| self.translation.line_in_source(frame.start.line)).next();
        let message = exception.message().unwrap_or_default().replace(STUDENTS, "");
        let refuse = |reason| Err(Refusal { reason, line: line.unwrap_or(1), column: 1 });
        let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
        let cause = match (exception.exc_type(), &quoted[..]) {
            (ExcType::TimeoutError, _) => Cause::Time,
            (ExcType::MemoryError, _) => Cause::Memory,
            (ExcType::SyntaxError, _)
                if ["loop", "duplicate", "global", "nonlocal"].iter().any(|word| message.contains(word)) =>
            {
                return refuse(Reason::Syntax(message));
            }
            (ExcType::KeyboardInterrupt | ExcType::NotImplementedError | ExcType::SyntaxError, _)
                if !message.is_empty() =>
            {
                return refuse(Reason::Lacks(message));
            }
            (ExcType::AttributeError, [owner, name])
                if !WHOLE_TYPES.contains(owner)
                    || message.starts_with("type object")
                    || LACKED_ATTRIBUTES.split(' ').any(|lacked| lacked == *name) =>
            {
                return refuse(Reason::Lacks(format!("{}.{name}", owner.trim_start_matches("_module_"))));
            }
            (kind, _)
                if kind != ExcType::NameError
                    && kind != ExcType::UnboundLocalError
                    && DOUBTFUL.iter().any(|part| message.contains(part)) =>
            {
                return refuse(Reason::Lacks(if quoted.is_empty() { "int".into() } else { quoted.join(", ") }));
            }
            (ExcType::NameError, [name]) if self.translation.has_wildcard => {
                return refuse(Reason::Lacks((*name).into()));
            }
            (ExcType::RecursionError, _) if exception.traceback().len() < LEAST_ENDLESS_RECURSION => {
                return refuse(Reason::Lacks("f(… for … in f(…))".into()));
            }
            (kind, _) => {
                let message = message.replace("callable_iterator", "iterator").replace("_builtin_", "");
                Cause::Exception { kind: kind.to_string(), message: shortened(message, 2 * LONGEST_SHOWN) }
            }
        };
        Ok(Failure { cause, line })
    }
}

/// Takes what the program prints. Each round of a `while` loop prints an empty text, so it also keeps the time.
struct Host {
    printed: String,
    rounds: u32,
    ends_at: Duration,
}

impl PrintWriterCallback for Host {
    fn stdout_write(&mut self, text: Cow<'_, str>) -> Result<(), MontyException> {
        let room = MOST_PRINTED_BYTES - self.printed.len();
        self.printed.push_str(&text[..text.floor_char_boundary(room)]);
        self.rounds += u32::from(text.is_empty());
        if text.is_empty() && self.rounds.is_multiple_of(ROUNDS_BETWEEN_CLOCKS) && time_used() > self.ends_at {
            return Err(MontyException::new(ExcType::TimeoutError, None));
        }
        Ok(())
    }

    fn stdout_push(&mut self, end: char) -> Result<(), MontyException> {
        self.stdout_write(end.to_string().into())
    }
}

fn argument(value: &Value) -> MontyObject {
    match value {
        Value::Int(number) => MontyObject::Int(*number),
        Value::Bool(truth) => MontyObject::Bool(*truth),
        Value::List(items) => MontyObject::List(items.iter().copied().map(MontyObject::Int).collect()),
    }
}

fn returned(object: &MontyObject) -> Returned {
    let integer = |object: &MontyObject| match *object {
        MontyObject::Int(number) => Some(number),
        MontyObject::Bool(truth) => Some(truth.into()),
        MontyObject::Float(float) if float.fract() == 0.0 && float.abs() < i64::MAX as f64 => Some(float as i64),
        _ => None,
    };
    let value = match object {
        MontyObject::Bool(truth) => Some(Value::Bool(*truth)),
        MontyObject::List(items) if items.len() > MAX_LIST_LEN => None,
        MontyObject::List(items) => items.iter().map(integer).collect::<Option<_>>().map(Value::List),
        _ => integer(object).map(Value::Int),
    };
    let shown = match if let MontyObject::Repr(text) = object { text.clone() } else { object.py_repr() } {
        text if text.contains("iterator") && !matches!(object, MontyObject::String(_)) => "<iterator>".into(),
        text => shortened(text.replace(STUDENTS, ""), LONGEST_SHOWN),
    };
    Returned { value, shown }
}

fn shortened(text: String, longest: usize) -> String {
    if text.len() > longest { format!("{}…", &text[..text.floor_char_boundary(longest)]) } else { text }
}
