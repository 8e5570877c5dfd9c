//! Node's `util.inspect`, and a browser console's preview: the walk over a value.

use super::layout::Layout;
use super::primitives::{self, counted, length};
use super::shapes::{Contents, Shape};
use crate::host::HostRef;
use crate::quickjs::{self, Address};
use rquickjs::{Atom, Filter, Object, Result, Value};
use tickline_trace::{Runtime, limits};

const MOST_ITEMS: usize = 100;
/// Whatever depth is asked for: the walk uses the real stack.
const DEEPEST: usize = 64;

pub struct Inspector<'js> {
    pub host: HostRef<'js>,
    pub depth: f64,
    pub width: usize,
    pub layout: Layout,
    pub shows_hidden: bool,
    pub most_items: usize,
    pub indent: usize,
    /// The value being laid out follows a property's name.
    pub is_property: bool,
    pub path: Vec<Address>,
    pub cycles: Vec<Address>,
    /// The level of the object that was opened last.
    pub last_level: usize,
    pub bytes: usize,
}

/// The key of an object's own inspection method.
pub fn inspect_key(host: HostRef) -> Result<Value> {
    host.symbol_for("nodejs.util.inspect.custom")
}

pub fn inspect<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<String> {
    Inspector::new(host, 2.0).show(value)
}

/// The same with the options object of `util.inspect`.
pub fn inspect_with<'js>(host: HostRef<'js>, value: &Value<'js>, options: &Value<'js>) -> Result<String> {
    let limit = |name| {
        let limit = host.get(options, name)?;
        Result::Ok(if limit.is_null() { Some(f64::INFINITY) } else { limit.as_number() })
    };
    let mut inspector = Inspector::new(host, limit("depth")?.unwrap_or(2.0));
    inspector.width = limit("breakLength")?.map_or(inspector.width, |width| width as usize);
    inspector.most_items = limit("maxArrayLength")?.map_or(MOST_ITEMS, |most| most as usize);
    inspector.shows_hidden = host.get(options, "showHidden")?.as_bool() == Some(true);
    let compact = host.get(options, "compact")?;
    inspector.layout = match (compact.as_bool(), compact.as_int()) {
        (Some(true), _) => Layout::Hanging,
        (Some(false), _) if host.version() >= 10 => Layout::Block { compact: 0 },
        (_, Some(compact)) if host.version() >= 11 => Layout::Block { compact: compact as usize },
        _ => inspector.layout,
    };
    inspector.show(value)
}

impl<'js> Inspector<'js> {
    pub fn new(host: HostRef<'js>, depth: f64) -> Self {
        let (layout, width) = match host.runtime.node_version() {
            None => (Layout::OneLine, usize::MAX),
            Some(..12) => (Layout::Hanging, 60),
            Some(_) => (Layout::Block { compact: 3 }, 80),
        };
        Self {
            host,
            depth,
            width,
            layout,
            shows_hidden: false,
            most_items: MOST_ITEMS,
            indent: 0,
            is_property: false,
            path: Vec::new(),
            cycles: Vec::new(),
            last_level: 0,
            bytes: 0,
        }
    }

    pub fn show(&mut self, value: &Value<'js>) -> Result<String> {
        self.nested(value, 0, false)
    }

    fn nested(&mut self, value: &Value<'js>, indent: usize, is_property: bool) -> Result<String> {
        let host = self.host;
        host.afford(if value.is_object() { 200 } else { 10 })?;
        self.indent += indent;
        let before = self.bytes;
        let text = match value.as_object() {
            // The line is cut for its length anyway.
            _ if before > limits::OUTPUT_BYTES => Ok(String::new()),
            Some(object) => self.object(object, is_property),
            None => primitives::show(host, value, self.width.saturating_sub(self.indent + 4), self.indent),
        };
        self.indent -= indent;
        self.bytes = self.bytes.max(before + text.as_ref().map_or(0, String::len));
        text
    }

    fn object(&mut self, given: &Object<'js>, is_property: bool) -> Result<String> {
        let host = self.host;
        // Node 8 and 10 go through a proxy's traps; later ones and browsers read its target.
        let mut object = given.clone();
        while let Some(proxy) = object.as_proxy().filter(|_| host.version() >= 11) {
            object = proxy.target()?;
        }
        if given.is_proxy() && host.version() >= 26 {
            return Ok(format!("Proxy({})", self.object(&object, is_property)?));
        }
        if let Some(text) = self.custom(&object, given)? {
            return Ok(text);
        }
        let address = quickjs::address(&object);
        if self.path.contains(&address) {
            let known = self.cycles.iter().position(|&known| known == address);
            let number = 1 + known.unwrap_or(self.cycles.len());
            self.cycles.extend(known.is_none().then_some(address));
            return Ok(if self.marks_cycles() { format!("[Circular *{number}]") } else { "[Circular]".to_owned() });
        }
        let mut shape = self.shape(&object)?;
        if matches!(shape.contents, Contents::Nothing) && shape.keys.is_empty() {
            return Ok(if shape.base.is_empty() { shape.open + shape.close } else { shape.base });
        }
        if self.path.len() as f64 > self.depth || self.path.len() > DEEPEST {
            return Ok(shape.too_deep);
        }
        self.path.push(address);
        self.last_level = self.path.len();
        let (mut entries, are_numbers) = self.contents(&object, &shape)?;
        for key in &shape.keys {
            entries.extend(self.property(&object, key, true)?);
        }
        let height = self.last_level - self.path.len();
        self.path.pop();
        if let Some(index) = self.cycles.iter().position(|&known| known == address).filter(|_| self.marks_cycles()) {
            shape.base = format!("<ref *{}> {}", index + 1, shape.base).trim_end().to_owned();
        }
        self.is_property = is_property;
        let text = self.lay_out(&shape, entries, height, are_numbers);
        host.spend(text.len() as u64 / 16);
        Ok(text)
    }

    fn marks_cycles(&self) -> bool {
        self.host.runtime.node_version() >= Some(14)
    }

    /// What the object's own inspection method makes of it. The engine's objects use this in browsers too.
    fn custom(&mut self, object: &Object<'js>, this: &Object<'js>) -> Result<Option<String>> {
        let host = self.host;
        let mut method: Value = object.get(inspect_key(host)?)?;
        if !method.is_function() && host.version() < 11 {
            method = object.get("inspect")?;
        }
        if !method.is_function()
            || self.path.len() > DEEPEST
            || host.get(&object.get("constructor")?, "prototype")? == *object.as_value()
        {
            return Ok(None);
        }
        let (depth, options) = (host.value(self.depth - self.path.len() as f64)?, host.object()?);
        host.set(&options, "depth", &depth)?;
        host.method(&options, "stylize", |call| Ok(call.arg(0)))?;
        let inspect =
            host.function("inspect", move |call| host.value(inspect_with(host, &call.arg(0), &call.arg(1))?))?;
        let shown = quickjs::call(&method, this, &[depth, options.into_value(), inspect])?;
        if shown == *this.as_value() {
            return Ok(None);
        }
        if !shown.is_object() {
            return Ok(Some(self.indented(&host.text(&shown)?)));
        }
        // The stand-in is on the same level, but an endless line of them must still end.
        self.path.push(0);
        self.depth += 1.0;
        let text = self.show(&shown);
        self.depth -= 1.0;
        self.path.pop();
        self.last_level = self.last_level.saturating_sub(1).max(self.path.len());
        text.map(Some)
    }

    pub(super) fn indented(&self, text: &str) -> String {
        let text = &text[..text.floor_char_boundary(2 * limits::OUTPUT_BYTES / self.indent.max(1))];
        text.replace('\n', &format!("\n{:1$}", "", self.indent))
    }

    /// The entries that come before the properties, and whether all are numbers.
    fn contents(&mut self, object: &Object<'js>, shape: &Shape<'js>) -> Result<(Vec<String>, bool)> {
        let step = if self.host.version() < 10 { 0 } else { 2 };
        let entries = match &shape.contents {
            Contents::Nothing => Vec::new(),
            Contents::Text(text) => vec![text.clone()],
            Contents::Items(count) => return self.items(object, *count, shape.keys.is_empty()),
            Contents::Promise => vec![self.promise(object, step)?],
            Contents::Members { is_map } => {
                let members = self.host.members_of(object, *is_map)?;
                let most = if self.host.version() < 12 { usize::MAX } else { self.most_items };
                let mut entries = Vec::new();
                for [value, key] in members.iter().take(most) {
                    let key = if *is_map { self.nested(key, step, false)? + " => " } else { String::new() };
                    entries.push(key + &self.nested(value, step, false)?);
                }
                entries.extend(more_items(members.len() - entries.len()));
                entries
            }
        };
        Ok((entries, false))
    }

    fn promise(&mut self, promise: &Value<'js>, step: usize) -> Result<String> {
        let (state, label, value) = match quickjs::promise_outcome(promise) {
            None => ("pending", "", None),
            Some(Ok(value)) => ("fulfilled", "value", Some(value)),
            Some(Err(reason)) => ("rejected", "reason", Some(reason)),
        };
        Ok(match (self.host.runtime, value.map(|value| self.nested(&value, step, false)).transpose()?) {
            (Runtime::Firefox, None) => format!("<state>: \"{state}\""),
            (Runtime::Firefox, Some(value)) => format!("<state>: \"{state}\", <{label}>: {value}"),
            (_, None) => format!("<{state}>"),
            (Runtime::Chromium, Some(value)) => format!("<{state}>: {value}"),
            (_, Some(value)) if state == "rejected" => format!("<{state}> {value}"),
            (_, Some(value)) => value,
        })
    }

    fn items(&mut self, list: &Object<'js>, count: usize, is_bare: bool) -> Result<(Vec<String>, bool)> {
        let host = self.host;
        let holes = |count| match host.runtime {
            Runtime::Chromium if count == 1 => "empty".to_owned(),
            Runtime::Chromium => format!("empty × {count}"),
            _ => format!("<{}>", counted(count, "empty item")),
        };
        let (mut entries, mut next, mut are_numbers) = (Vec::new(), 0, is_bare);
        // Listing a long array's keys is dear, so that waits for the first hole.
        let mut indices = None;
        while next < count && entries.len() < self.most_items {
            let key = host.value(next.to_string())?;
            let own = quickjs::own_property(list, &key)?;
            are_numbers &= own.as_ref().is_some_and(|own| own.value.is_number() || own.value.is_big_int());
            if own.is_some() {
                entries.extend(self.property(list, &key, false)?);
                next += 1;
                continue;
            }
            let indices = indices.get_or_insert_with(|| list.own_keys::<Atom>(Filter::new().string()));
            let filled = indices.map_while(|key| index_of(&key.ok()?)).find(|&index| index > next).unwrap_or(count);
            entries.push(holes(filled - next));
            next = filled;
        }
        entries.extend(more_items(count.saturating_sub(next)));
        Ok((entries, are_numbers))
    }

    fn property(&mut self, object: &Object<'js>, key: &Value<'js>, is_named: bool) -> Result<Option<String>> {
        let Some(own) = quickjs::own_property(object, key)? else { return Ok(None) };
        let hangs = is_named && self.layout == Layout::Hanging;
        let value = match (own.getter.is_function(), own.setter.is_function()) {
            (true, true) => "[Getter/Setter]".to_owned(),
            (true, false) => "[Getter]".to_owned(),
            (false, true) => "[Setter]".to_owned(),
            (false, false) => self.nested(&own.value, 2 + usize::from(hangs), is_named)?,
        };
        if !is_named {
            return Ok(Some(value));
        }
        let moves_down =
            hangs && self.host.version() >= 10 && (length(&value) > self.width || value.contains("    at "));
        let gap = if moves_down { format!("\n{:1$}", "", self.indent + 3) } else { " ".to_owned() };
        Ok(Some(format!("{}:{gap}{value}", primitives::key(self.host, key, own.enumerable)?)))
    }
}

fn more_items(count: usize) -> Option<String> {
    (count > 0).then(|| format!("... {}", counted(count, "more item")))
}

pub fn index_of(key: &Atom) -> Option<usize> {
    let name = key.to_value().ok().filter(|key| !key.is_symbol()).and_then(|_| key.to_string().ok())?;
    name.parse::<u32>().ok().filter(|index| index.to_string() == name).map(|index| index as usize)
}
