//! `EventEmitter`.

use super::members::{self, Table};
use super::{errors, process, waiting};
use crate::host::{Call, HostRef, is_nullish};
use crate::quickjs::{self, Slot};
use rquickjs::{Object, Result, Symbol, Value};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

const METHODS: Table = &[
    ("addListener on", |call| add_from(call, false, false)),
    ("prependListener", |call| add_from(call, true, false)),
    ("once", |call| add_from(call, false, true)),
    ("prependOnceListener", |call| add_from(call, true, true)),
    ("removeListener off@10", |call| {
        remove(call.host, &call.this, &call.arg(0), &errors::function(call.host, "listener", call.arg(1))?)?;
        members::this(call)
    }),
    ("removeAllListeners", remove_all),
    ("emit", |call| call.host.value(emit_key(call.host, &call.this, &call.arg(0), &call.rest(1))?)),
    ("listeners", |call| unwrapped(call.host, &call.this, &call.arg(0))),
    ("rawListeners@10", |call| call.host.array(listeners(call.host, &call.this, &call.arg(0))?)),
    ("listenerCount", |call| call.host.value(listeners(call.host, &call.this, &call.arg(0))?.len())),
    ("eventNames", |call| call.host.array(names(call.host, &call.this)?)),
    ("getMaxListeners", |call| most_listeners(call.host, &call.this)),
    ("setMaxListeners", |call| {
        call.host.set(&call.this.get()?, "_maxListeners", call.arg(0))?;
        members::this(call)
    }),
];

const STATICS: Table = &[
    ("once@11", waiting::once),
    ("on@12", waiting::on),
    ("listenerCount", |call| call.host.value(listeners(call.host, &call.arg(0), &call.arg(1))?.len())),
    ("getEventListeners@15", |call| unwrapped(call.host, &call.arg(0), &call.arg(1))),
];

pub(super) fn class(host: HostRef) -> Result<Value> {
    members::once(host, "EventEmitter", |host| {
        let class = members::class(host, "EventEmitter", None, construct, METHODS)?;
        let statics = class.get()?;
        members::methods(host, &statics, STATICS)?;
        host.set(&statics, "EventEmitter", &class)?;
        host.set(&statics, "defaultMaxListeners", 10)?;
        let others = "errorMonitor@13 captureRejections@13 captureRejectionSymbol@13 setMaxListeners@15 \
                      getMaxListeners@19 addAbortListener@20 EventEmitterAsyncResource@17";
        members::unmodelled(host, &statics, "events", others)?;
        Ok(class)
    })
}

fn construct<'js>(call: &Call<'js>, this: &Object<'js>) -> Result<()> {
    let host = call.host;
    if host.version() >= 13 && host.option(&call.arg(0), "captureRejections")? {
        return Err(host.unsupported("captureRejections"));
    }
    init(host, this)?;
    if host.version() >= 24 {
        for name in ["shapeMode", "kCapture"] {
            let key = Symbol::with_description(host.ctx.clone(), name)?;
            quickjs::define(this, &key, Slot::Data(&host.value(false)?), true)?;
        }
    }
    Ok(())
}

pub(super) fn init<'js>(host: HostRef<'js>, this: &Object<'js>) -> Result<()> {
    if quickjs::own_property(this, &host.value("_events")?)?.is_some() {
        return Ok(());
    }
    if host.version() < 10 {
        host.set(this, "domain", host.null())?;
    }
    host.set(this, "_events", host.bare_object()?)?;
    host.set(this, "_eventsCount", 0)?;
    host.set(this, "_maxListeners", host.get(this, "_maxListeners")?)
}

/// As in Node, one listener stands alone and several are an array.
fn entry<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &Value<'js>) -> Result<Value<'js>> {
    host.get(emitter, "_events")?.into_object().map_or(Ok(host.undefined()), |table| table.get(event.clone()))
}

fn listeners<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &Value<'js>) -> Result<Vec<Value<'js>>> {
    match entry(host, emitter, event)? {
        list if list.is_array() => host.items(&list),
        one => Ok(Vec::from_iter(one.is_function().then_some(one))),
    }
}

fn store<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &Value<'js>, list: Vec<Value<'js>>) -> Result<()> {
    let object: Object = emitter.get()?;
    // A subclass may never have called the constructor.
    if !host.get(emitter, "_events")?.is_object() {
        object.remove("_events")?;
        init(host, &object)?;
    }
    let table: Object = object.get("_events")?;
    let was_there = table.contains_key(event.clone())?;
    let count = members::count(&object.get("_eventsCount")?).unwrap_or(0) + usize::from(!list.is_empty());
    match &list[..] {
        [] => table.remove(event.clone())?,
        [one] => table.set(event.clone(), one)?,
        _ => table.set(event.clone(), host.array(list)?)?,
    }
    host.set(&object, "_eventsCount", count.saturating_sub(was_there.into()))
}

fn names<'js>(host: HostRef<'js>, emitter: &Value<'js>) -> Result<Vec<Value<'js>>> {
    let Some(table) = host.get(emitter, "_events")?.into_object() else { return Ok(Vec::new()) };
    table.own_keys::<rquickjs::Atom>(rquickjs::Filter::new().string().symbol()).map(|key| key?.to_value()).collect()
}

/// The function that the snippet gave, where `listener` is `once`'s wrapper.
fn original<'js>(host: HostRef<'js>, listener: &Value<'js>) -> Result<Value<'js>> {
    let inner = host.get(listener, "listener")?;
    Ok(if inner.is_function() { inner } else { listener.clone() })
}

fn unwrapped<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &Value<'js>) -> Result<Value<'js>> {
    host.array(listeners(host, emitter, event)?.iter().map(|each| original(host, each)).collect::<Result<_>>()?)
}

fn most_listeners<'js>(host: HostRef<'js>, emitter: &Value<'js>) -> Result<Value<'js>> {
    let own = host.get(emitter, "_maxListeners")?;
    if own.is_undefined() { host.get(&class(host)?, "defaultMaxListeners") } else { Ok(own) }
}

pub(super) fn add_from<'js>(call: &Call<'js>, is_first: bool, is_once: bool) -> Result<Value<'js>> {
    let (host, event) = (call.host, call.arg(0));
    let listener = errors::function(host, "listener", call.arg(1))?;
    let listener = if is_once { wrap_once(host, &call.this, &event, listener)? } else { listener };
    add(host, &call.this, &event, listener, is_first)?;
    members::this(call)
}

fn add<'js>(
    host: HostRef<'js>,
    emitter: &Value<'js>,
    event: &Value<'js>,
    listener: Value<'js>,
    is_first: bool,
) -> Result<()> {
    emit(host, emitter, "newListener", &[event.clone(), original(host, &listener)?])?;
    let known = entry(host, emitter, event)?;
    let count = if known.is_array() && !is_first {
        let length = members::count(&host.get(&known, "length")?).unwrap_or(0);
        quickjs::define(&known.get()?, &host.value(length)?, Slot::Data(&listener), true)?;
        length + 1
    } else {
        let mut list = listeners(host, emitter, event)?;
        list.insert(if is_first { 0 } else { list.len() }, listener);
        let count = list.len();
        store(host, emitter, event, list)?;
        count
    };
    if count > 1 && members::count(&most_listeners(host, emitter)?) == Some(count - 1) {
        let event = crate::console::format(host, std::slice::from_ref(event))?;
        let message = format!("Possible EventEmitter memory leak detected. {count} {event} listeners added.");
        process::warn(host, format!("MaxListenersExceededWarning: {message}"));
    }
    Ok(())
}

fn wrap_once<'js>(
    host: HostRef<'js>,
    emitter: &Value<'js>,
    event: &Value<'js>,
    listener: Value<'js>,
) -> Result<Value<'js>> {
    let (emitter, event, inner) = (emitter.clone(), event.clone(), listener.clone());
    let (has_fired, itself) = (Cell::new(false), Rc::new(OnceCell::new()));
    let known = itself.clone();
    let wrapper = host.function("bound onceWrapper", move |call| {
        let Some(wrapper) = known.get().filter(|_| !has_fired.replace(true)) else { return call.done() };
        remove(host, &emitter, &event, wrapper)?;
        quickjs::call(&inner, &emitter, &call.args)
    })?;
    host.set(&wrapper.get()?, "listener", listener)?;
    Ok(itself.get_or_init(|| wrapper).clone())
}

pub(super) fn remove<'js>(
    host: HostRef<'js>,
    emitter: &Value<'js>,
    event: &Value<'js>,
    listener: &Value<'js>,
) -> Result<()> {
    let mut list = listeners(host, emitter, event)?;
    for index in (0..list.len()).rev() {
        let given = original(host, &list[index])?;
        if list[index] == *listener || given == *listener {
            list.remove(index);
            store(host, emitter, event, list)?;
            return emit(host, emitter, "removeListener", &[event.clone(), given]).map(drop);
        }
    }
    Ok(())
}

fn remove_all<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, emitter) = (call.host, &call.this);
    let mut events = if call.args.is_empty() { names(host, emitter)? } else { vec![call.arg(0)] };
    // Its own listeners hear of all the others before they go.
    let last = host.value("removeListener")?;
    if let Some(index) = events.iter().position(|event| *event == last) {
        events[index..].rotate_left(1);
    }
    for event in &events {
        listeners(host, emitter, event)?.iter().rev().try_for_each(|each| remove(host, emitter, event, each))?;
    }
    members::this(call)
}

pub(super) fn has_listeners<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &str) -> bool {
    let all = host.value(event).and_then(|event| listeners(host, emitter, &event));
    all.map_err(|error| host.thrown(error)).is_ok_and(|all| !all.is_empty())
}

/// Says whether anyone listened.
pub(super) fn emit<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &str, args: &[Value<'js>]) -> Result<bool> {
    emit_key(host, emitter, &host.value(event)?, args)
}

fn emit_key<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &Value<'js>, args: &[Value<'js>]) -> Result<bool> {
    let all = listeners(host, emitter, event)?;
    if all.is_empty() && event.is_string() && host.text(event)? == "error" {
        return Err(host.throw(unhandled(host, args.first().cloned().unwrap_or_else(|| host.undefined()))));
    }
    all.iter().try_for_each(|listener| quickjs::call(listener, emitter, args).map(drop))?;
    Ok(!all.is_empty())
}

fn unhandled<'js>(host: HostRef<'js>, reason: Value<'js>) -> Result<Value<'js>> {
    if reason.is_error() {
        return Ok(reason);
    }
    let message = match host.version() {
        ..10 => format!("Unhandled \"error\" event. ({})", host.text(&reason)?),
        _ => format!("Unhandled error. ({})", crate::console::inspect(host, &reason)?),
    };
    let error = errors::coded(host, "ERR_UNHANDLED_ERROR", &message)?;
    host.set(&error.get()?, "context", reason)?;
    Ok(error)
}

/// Adds a listener that the snippet may have given as a last argument.
pub(super) fn add_optional<'js>(
    host: HostRef<'js>,
    emitter: &Value<'js>,
    adder: &str,
    event: &str,
    listener: Option<Value<'js>>,
) -> Result<()> {
    let Some(listener) = listener.filter(|listener| !is_nullish(listener)) else { return Ok(()) };
    host.call_method(emitter, adder, &[host.value(event)?, listener]).map(drop)
}

/// Adds a listener of Node's own through the emitter's `on` or `once`, as Node does, and returns it.
pub(super) fn listen<'js>(
    host: HostRef<'js>,
    emitter: &Value<'js>,
    adder: &str,
    event: &str,
    body: impl Fn(&Call<'js>) -> Result<()> + 'js,
) -> Result<Value<'js>> {
    let listener = host.function("", move |call| body(call).and_then(|()| call.done()))?;
    add_optional(host, emitter, adder, event, Some(listener.clone()))?;
    Ok(listener)
}
