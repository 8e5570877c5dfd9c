//! What each kind of object is called, and which of its parts are shown.

use super::inspect::{Inspector, index_of, inspect};
use crate::host::Tag;
use crate::language;
use crate::quickjs;
use rquickjs::atom::PredefinedAtom;
use rquickjs::{Atom, Filter, Object, Result, Value};
use tickline_trace::Runtime;

const LONGEST_PROTOTYPE_CHAIN: usize = 100;

pub enum Contents {
    Nothing,
    Text(String),
    Items(usize),
    Members { is_map: bool },
    Promise,
}

/// An object is printed as `base open contents keys close`, or as `base` alone if it has nothing more to show.
pub struct Shape<'js> {
    pub base: String,
    pub open: String,
    pub close: &'static str,
    pub contents: Contents,
    pub keys: Vec<Value<'js>>,
    pub too_deep: String,
}

struct Names {
    /// `None` without a prototype.
    constructor: Option<String>,
    tag: String,
}

impl Names {
    /// Ends in a space.
    fn prefix(&self, kind: &str, size: &str) -> String {
        let (name, own) = match &self.constructor {
            Some(name) => (format!("{name}{size} "), name.as_str()),
            None => (format!("[{kind}{size}: null prototype] "), kind),
        };
        if self.tag.is_empty() || self.tag == own { name } else { format!("{name}[{}] ", self.tag) }
    }
}

impl<'js> Inspector<'js> {
    pub(super) fn shape(&self, object: &Object<'js>) -> Result<Shape<'js>> {
        let (host, version) = (self.host, self.host.version());
        let class = match object.as_proxy() {
            Some(proxy) if proxy.target()?.is_array() => "Array".to_owned(),
            _ => quickjs::class_name(object),
        };
        let is_list = class.ends_with("Array");
        let names = self.names(object, &class)?;
        let kind = if object.is_function() { "Function" } else { &class };
        let prefix = names.prefix(kind, "");
        let mut shape = Shape {
            base: String::new(),
            open: "{".to_owned(),
            close: "}",
            contents: Contents::Nothing,
            keys: self.keys(object, is_list || class == "String")?,
            too_deep: match names.constructor {
                _ if !host.runtime.is_node() => if is_list { "[…]" } else { "{…}" }.to_owned(),
                _ if version < 10 => if class == "Array" { "[Array]" } else { "[Object]" }.to_owned(),
                None if version >= 12 => prefix.trim_end().to_owned(),
                _ => format!("[{}]", prefix.trim_end()),
            },
        };
        let size = |name| Result::Ok(host.get(object, name)?.as_number().unwrap_or_default() as usize);
        let sized = |size| names.prefix(kind, &if version < 12 { String::new() } else { format!("({size})") });
        let call = |intrinsic| quickjs::call(&host.intrinsic(intrinsic), object, &[]);
        let unless_plain = |plain: &str| if prefix.trim_end() == plain { "" } else { prefix.as_str() };
        match class.as_str() {
            _ if object.is_function() => shape.base = self.function(object, &class, &names)?,
            _ if is_list => {
                let count = size("length")?;
                let heading = match host.runtime {
                    Runtime::Chromium if prefix == "Array " && count > 1 && self.path.is_empty() => {
                        format!("({count}) ")
                    }
                    Runtime::Firefox => sized(count),
                    _ if prefix == "Array " => String::new(),
                    _ => sized(count),
                };
                (shape.open, shape.close) = (heading + "[", "]");
                shape.contents = if count > 0 { Contents::Items(count) } else { Contents::Nothing };
            }
            "Map" | "Set" => {
                let count = size("size")?;
                shape.open = sized(count) + "{";
                shape.contents =
                    if count > 0 { Contents::Members { is_map: class == "Map" } } else { Contents::Nothing };
            }
            "Error" | "DOMException" => shape.base = self.error(object, &prefix, &mut shape.keys)?,
            // Tutorials from before classes make errors by inheriting alone.
            "Object" if host.runtime.is_node() && self.inherits_from_error(object) => {
                shape.base = self.error(object, &prefix, &mut shape.keys)?;
            }
            "Map Iterator" | "Set Iterator" if version >= 10 => {
                // QuickJS cannot look ahead in an iterator.
                (shape.open, shape.contents) = (format!("[{class}] {{"), Contents::Text("<items unknown>".to_owned()));
            }
            "RegExp" => shape.base = unless_plain(kind).to_owned() + &host.text(&call("RegExp.prototype.toString")?)?,
            "Date" if !host.runtime.is_node() => shape.base = host.text(&call("Date.prototype.toString")?)?,
            "Date" => {
                let text = call("Date.prototype.toISOString").map_err(|error| host.thrown(error));
                let text = text.map_or(Ok("Invalid Date".to_owned()), |text| host.text(&text))?;
                shape.base = unless_plain(kind).to_owned() + &text;
            }
            "Number" | "String" | "Boolean" | "Symbol" | "BigInt" => {
                let value = host.get(&quickjs::class_prototype(object), "valueOf")?;
                let value = quickjs::call(&value, object, &[])?;
                let value = if value.is_object() { String::new() } else { inspect(host, &value)? };
                let is_node = host.runtime.is_node();
                shape.base = if is_node { format!("[{class}: {value}]") } else { format!("{class} {{{value}}}") };
            }
            "Arguments" if version >= 10 => shape.open = "[Arguments] {".to_owned(),
            _ => {
                let plain = if host.runtime == Runtime::Firefox { "" } else { "Object" };
                shape.open = format!("{}{{", unless_plain(plain));
                shape.contents = self.hidden_contents(object, &class)?;
            }
        }
        Ok(shape)
    }

    fn inherits_from_error(&self, object: &Object<'js>) -> bool {
        let root = self.host.intrinsic("Error.prototype");
        let chain = std::iter::successors(quickjs::prototype(object), quickjs::prototype);
        chain.take(LONGEST_PROTOTYPE_CHAIN).any(|prototype| *prototype.as_value() == root)
    }

    fn hidden_contents(&self, object: &Object<'js>, class: &str) -> Result<Contents> {
        let (host, version) = (self.host, self.host.version());
        if let Some(timer) = host.tagged(object, Tag::Timer) {
            return crate::node::describe_timer(host, timer).map(Contents::Text);
        }
        if let Some(node) = host.tagged(object, Tag::Node).filter(|&node| node > 0) {
            return crate::browser::describe_node(host, node).map(Contents::Text);
        }
        Ok(match class {
            "Promise" => Contents::Promise,
            "WeakMap" | "WeakSet" if version == 10 => Contents::Text("[items unknown]".to_owned()),
            "WeakMap" | "WeakSet" if version > 10 => Contents::Text("<items unknown>".to_owned()),
            "ArrayBuffer" | "SharedArrayBuffer" | "DataView" => {
                Contents::Text(format!("byteLength: {}", host.text(&host.get(object, "byteLength")?)?))
            }
            _ => Contents::Nothing,
        })
    }

    fn names(&self, object: &Object<'js>, class: &str) -> Result<Names> {
        let host = self.host;
        let (key, mut constructor) = (host.value("constructor")?, None);
        let chain = std::iter::successors(Some(object.clone()), quickjs::prototype);
        // Since Node 12, a prototype is not an instance of its own constructor.
        let is_instance_only = host.runtime.node_version() >= Some(12);
        for owner in chain.take(LONGEST_PROTOTYPE_CHAIN).skip(is_instance_only.into()) {
            let Some(own) = quickjs::own_property(&owner, &key)?.filter(|own| own.value.is_function()) else {
                continue;
            };
            let name = host.get(&own.value, "name")?;
            constructor = Some(if name.is_string() { host.text(&name)? } else { String::new() });
            constructor = constructor.filter(|name| !name.is_empty());
            if constructor.is_some() {
                break;
            }
        }
        let tag: Value = object.get(PredefinedAtom::SymbolToStringTag)?;
        let tag = if tag.is_string() && host.version() >= 10 { host.text(&tag)? } else { String::new() };
        if host.version() < 10 || !host.runtime.is_node() {
            constructor = constructor.or(Some(class.to_owned()));
        }
        Ok(Names { constructor, tag })
    }

    fn keys(&self, object: &Object<'js>, skips_indices: bool) -> Result<Vec<Value<'js>>> {
        let filter = Filter::new().string().symbol();
        let all = object.own_keys::<Atom>(if self.shows_hidden { filter } else { filter.enum_only() });
        self.host.spend(all.len() as u64 / 4);
        let mut keys = Vec::new();
        // Indices come first.
        for key in all.rev() {
            let key = key?;
            if skips_indices && index_of(&key).is_some() {
                break;
            }
            keys.push(key.to_value()?);
        }
        keys.reverse();
        Ok(keys)
    }

    fn function(&self, function: &Object<'js>, class: &str, names: &Names) -> Result<String> {
        let host = self.host;
        let name_of = |function: &Value<'js>| {
            let name = host.get(function, "name")?;
            if name.is_string() { host.text(&name) } else { Ok(String::new()) }
        };
        let name = name_of(function)?;
        let source = host.source_of(function)?;
        let is_class = source.starts_with("class") && function.is_constructor();
        let kind = if class.starts_with("Async") || class.starts_with("Generator") { class } else { "Function" };
        Ok(match (host.runtime.node_version(), name.is_empty()) {
            (None, _) => format!("{} {name}", if is_class { "class" } else { "ƒ" }).trim_end().to_owned(),
            (Some(..12), true) => format!("[{}]", names.constructor.as_deref().unwrap_or(kind)),
            (Some(..12), false) => format!("[{}: {name}]", names.constructor.as_deref().unwrap_or(kind)),
            (_, is_anonymous) if is_class => {
                let parent = quickjs::prototype(function).map_or(Ok(String::new()), |parent| name_of(&parent))?;
                let extends = if parent.is_empty() { "" } else { " extends " };
                format!("[class {}{extends}{parent}]", if is_anonymous { "(anonymous)" } else { &name })
            }
            (_, true) => format!("[{kind} (anonymous)]"),
            (_, false) => format!("[{kind}: {name}]"),
        })
    }

    fn error(&self, error: &Object<'js>, prefix: &str, keys: &mut Vec<Value<'js>>) -> Result<String> {
        let (host, version) = (self.host, self.host.version());
        language::explain(host, error);
        if !host.runtime.is_node() {
            keys.clear();
            let frames = if self.path.is_empty() { language::frames(host, error) } else { String::new() };
            return Ok(language::heading(host, error)? + &frames);
        }
        let stack = host.get(error, "stack")?;
        let has_stack = stack.is_string() && !host.text(&stack)?.is_empty();
        let mut text = if has_stack { host.text(&stack)? } else { language::heading(host, error)? };
        let (name, class) = (host.text(&host.get(error, "name")?)?, prefix.trim_end());
        if version >= 12 {
            for shown in ["name", "message", "stack"] {
                let (key, value) = (host.value(shown)?, host.get(error, shown)?);
                if !value.is_string() || text.contains(&host.text(&value)?) {
                    keys.retain(|own| !own.strict_eq(&key));
                }
            }
            for hidden in ["cause", "errors"] {
                let key = host.value(hidden)?;
                if quickjs::own_property(error, &key)?.is_some() && !keys.iter().any(|own| own.strict_eq(&key)) {
                    keys.push(key);
                }
            }
        }
        let rest = text.strip_prefix(&name).filter(|rest| rest.is_empty() || rest.starts_with([':', '\n']));
        if let Some(rest) = rest.filter(|_| version >= 11 && name.ends_with("Error")) {
            text = if class.contains(&name) { format!("{class}{rest}") } else { format!("{class} [{name}]{rest}") };
        }
        if !text.contains("\n    at") && (version >= 10 || !has_stack) {
            text = format!("[{text}]");
        }
        Ok(if version >= 10 { self.indented(&text) } else { text })
    }
}
