//! The messages that need nothing from the source.

use crate::host::HostRef;
use tickline_trace::Runtime;

/// QuickJS's message, then V8's, V8's before Node 12 and Firefox's. `*` is the same text in each; an empty
/// message is the one before it.
const MESSAGES: [[&str; 4]; 26] = [
    [
        "cannot read property '*' of undefined",
        "Cannot read properties of undefined (reading '*')",
        "Cannot read property '*' of undefined",
        "can't access property \"*\" of undefined",
    ],
    [
        "cannot read property '*' of null",
        "Cannot read properties of null (reading '*')",
        "Cannot read property '*' of null",
        "can't access property \"*\" of null",
    ],
    [
        "cannot set property '*' of undefined",
        "Cannot set properties of undefined (setting '*')",
        "Cannot set property '*' of undefined",
        "can't access property \"*\" of undefined",
    ],
    [
        "cannot set property '*' of null",
        "Cannot set properties of null (setting '*')",
        "Cannot set property '*' of null",
        "can't access property \"*\" of null",
    ],
    [
        "this is not initialized",
        "Must call super constructor in derived class before accessing 'this' or returning from derived constructor",
        "",
        "must call super constructor before using 'this' in derived class constructor",
    ],
    [
        "* is not initialized",
        "Cannot access '*' before initialization",
        "* is not defined",
        "can't access lexical declaration '*' before initialization",
    ],
    ["'*' is read-only", "Assignment to constant variable.", "", "invalid assignment to const '*'"],
    [
        "promise self resolution",
        "Chaining cycle detected for promise #<Promise>",
        "",
        "A promise cannot be resolved with itself.",
    ],
    ["invalid array length", "Invalid array length", "", "invalid array length"],
    ["Date value is NaN", "Invalid time value", "", "invalid date"],
    ["invalid repeat count", "Invalid count value", "", "repeat count must be non-negative"],
    ["empty array", "Reduce of empty array with no initial value", "", "reduce of empty array with no initial value"],
    [
        "cannot convert symbol to string",
        "Cannot convert a Symbol value to a string",
        "",
        "can't convert symbol to string",
    ],
    [
        "cannot convert symbol to number",
        "Cannot convert a Symbol value to a number",
        "",
        "can't convert symbol to number",
    ],
    [
        "cannot convert BigInt to number",
        "Cannot convert a BigInt value to a number",
        "",
        "can't convert BigInt to number",
    ],
    ["toPrimitive", "Cannot convert object to primitive value", "", "can't convert object to primitive type"],
    [
        "invalid 'instanceof' right operand",
        "Right-hand side of 'instanceof' is not an object",
        "",
        "invalid 'instanceof' operand",
    ],
    ["circular reference", "Converting circular structure to JSON", "", "cyclic object value"],
    ["cannot invoke a running generator", "Generator is already running", "", "already executing generator"],
    [
        "BigInt are forbidden in JSON.stringify",
        "Do not know how to serialize a BigInt",
        "",
        "BigInt value can't be serialized in JSON",
    ],
    ["BigInt division by zero", "Division by zero", "", "BigInt division by zero"],
    ["cannot convert to object", "Cannot convert undefined or null to object", "", "can't convert undefined to object"],
    [
        "object is not extensible",
        "Cannot add property, object is not extensible",
        "",
        "can't define property: Object is not extensible",
    ],
    ["no setter for property", "Cannot set property which has only a getter", "", "setting getter-only property"],
    ["Maximum call stack size exceeded", "Maximum call stack size exceeded", "", "too much recursion"],
    ["", "All promises were rejected", "", "No Promise in Promise.any was resolved"],
];

/// QuickJS's messages that only the source can complete or explain.
const NAMING_MESSAGES: [&str; 7] = [
    "* is not defined",
    "not a function",
    "not a constructor",
    "value is not iterable",
    "Cannot convert undefined or null to object",
    "class constructors must be invoked with 'new'",
    "must be called with new",
];

/// What stands for the `*` of a pattern that fits the message.
fn name_in<'a>(message: &'a str, pattern: &str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((before, after)) => message.strip_prefix(before)?.strip_suffix(after).filter(|name| !name.contains(' ')),
        None => (message == pattern).then_some(""),
    }
}

pub fn is_from_quickjs(message: &str) -> bool {
    MESSAGES
        .iter()
        .map(|[pattern, ..]| pattern)
        .chain(&NAMING_MESSAGES)
        .any(|pattern| name_in(message, pattern).is_some())
}

pub fn translate(host: HostRef, message: &str) -> Option<String> {
    MESSAGES.iter().find_map(|[pattern, current, old, firefox]| {
        let name = name_in(message, pattern)?;
        let wording = match host.runtime {
            Runtime::Firefox => firefox,
            _ if host.version() < 12 && !old.is_empty() => old,
            _ => current,
        };
        Some(wording.replace('*', name))
    })
}
