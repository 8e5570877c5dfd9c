//! `EventTarget`: listeners, `on…` handlers and dispatch.

use super::{Interface, Member, Slots, abort, schedule};
use crate::host::{HostRef, Work, is_nullish, is_truthy};
use crate::quickjs;
use rquickjs::{Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tickline_trace::{JobKind, Span};

pub static EVENT_TARGET: Interface = Interface {
    name: "EventTarget",
    parent: None,
    members: "new addEventListener() removeEventListener() dispatchEvent()",
    serve,
};

#[derive(Default)]
pub(super) struct Target<'js> {
    listeners: Vec<Rc<Listener<'js>>>,
    /// For a signal: what stops when it aborts, and the signals that abort with it.
    pub abort_steps: Vec<Work<'js>>,
    pub followers: Vec<Slots<'js>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Bubble,
    Capture,
    /// An `on…` property or attribute.
    Handler,
    /// Node's `port.on`, which gets the data and no event.
    Emitter,
}

pub(super) struct Listener<'js> {
    kind: String,
    /// An attribute's handler is a string until it is needed.
    callback: RefCell<Value<'js>>,
    role: Role,
    pub once: Cell<bool>,
    passive: Cell<bool>,
    removed: Cell<bool>,
    site: Option<Span>,
}

/// Runs `body`, which must not run JavaScript, on the target's lists.
pub(super) fn with<'js, R>(target: &Slots<'js>, body: impl FnOnce(&mut Target<'js>) -> R) -> Result<R> {
    let targets = &target.host.web.targets;
    let index = target.index("lists").unwrap_or_else(|| targets.borrow().len());
    if index == targets.borrow().len() {
        target.host.hold(size_of::<Target>())?;
        targets.borrow_mut().push(Target::default());
        target.set("lists", index)?;
    }
    Ok(body(&mut targets.borrow_mut()[index]))
}

fn listeners<'js>(target: &Slots<'js>, kind: &str) -> Vec<Rc<Listener<'js>>> {
    let Some(index) = target.index("lists") else { return Vec::new() };
    let all = &mut target.host.web.targets.borrow_mut()[index].listeners;
    target.host.spend(all.len() as u64 / 8);
    all.retain(|listener| !listener.removed.get());
    all.iter().filter(|listener| listener.kind == kind).cloned().collect()
}

pub fn listens(target: &Slots, kind: &str) -> bool {
    !listeners(target, kind).is_empty()
}

fn find<'js>(target: &Slots<'js>, kind: &str, role: Role, callback: &Value<'js>) -> Option<Rc<Listener<'js>>> {
    let mut all = listeners(target, kind).into_iter();
    all.find(|known| known.role == role && (role == Role::Handler || *known.callback.borrow() == *callback))
}

/// Returns the listener if it is new.
pub(super) fn add<'js>(
    target: &Slots<'js>,
    kind: &str,
    role: Role,
    callback: &Value<'js>,
) -> Result<Option<Rc<Listener<'js>>>> {
    if let Some(known) = find(target, kind, role, callback) {
        known.callback.replace(callback.clone());
        return Ok(None);
    }
    target.host.hold(size_of::<Listener>() + kind.len())?;
    let [once, passive, removed] = Default::default();
    let (kind, callback, site) = (kind.to_owned(), RefCell::new(callback.clone()), target.host.site());
    let listener = Rc::new(Listener { kind, callback, role, once, passive, removed, site });
    with(target, |target| target.listeners.push(listener.clone()))?;
    Ok(Some(listener))
}

pub(super) fn remove<'js>(target: &Slots<'js>, kind: &str, role: Role, callback: &Value<'js>) {
    if let Some(listener) = find(target, kind, role, callback) {
        listener.removed.set(true);
    }
}

/// Sets an `on…` handler to a function or to an attribute's code. It keeps its first place among the listeners.
pub fn set_handler<'js>(target: &Slots<'js>, kind: &str, handler: Option<&Value<'js>>) -> Result<()> {
    match handler {
        Some(handler) => drop(add(target, kind, Role::Handler, handler)?),
        None => remove(target, kind, Role::Handler, &target.owner),
    }
    Ok(())
}

pub(super) fn handler_property<'js>(target: &Slots<'js>, kind: &str, new: Option<&Value<'js>>) -> Result<Value<'js>> {
    if let Some(new) = new {
        set_handler(target, kind, new.is_function().then_some(new))?;
        if kind == "message" {
            super::ports::start(target)?;
        }
    }
    let handler = find(target, kind, Role::Handler, &target.owner);
    handler.map_or(Ok(target.host.null()), |handler| compiled(target.host, &handler))
}

fn compiled<'js>(host: HostRef<'js>, listener: &Listener<'js>) -> Result<Value<'js>> {
    let callback = listener.callback.borrow().clone();
    if !callback.is_string() {
        return Ok(callback);
    }
    let code = format!("(function (event) {{ with (document) with (this) {{ {}\n}} }})", host.text(&callback)?);
    crate::promises::check_made_code(host, &code, "setAttribute", host.site())?;
    let function = quickjs::evaluate(&host.ctx, &code, c"")?;
    listener.callback.replace(function.clone());
    Ok(function)
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, target) = (member.host, &member.own);
    if member.name == "new" {
        return member.done();
    }
    if member.name == "dispatchEvent" {
        let event = Slots::of(host, &member.arg(0)).filter(|event| event.get("timeStamp").is_number());
        let event = event.ok_or_else(|| host.type_error("parameter 1 is not of type 'Event'."))?;
        if event.is("eventPhase") {
            return Err(host.throw_dom("InvalidStateError", "The event is already being dispatched."));
        }
        event.set("isTrusted", false)?;
        return host.value(dispatch(target, &event)?);
    }
    let (kind, callback, options) = (member.text(0)?, member.arg(1), member.arg(2));
    let captures = if options.is_object() { host.option(&options, "capture")? } else { is_truthy(&options) };
    let role = if captures { Role::Capture } else { Role::Bubble };
    if member.name == "removeEventListener" || is_nullish(&callback) {
        remove(target, &kind, role, &callback);
        return member.done();
    }
    if !callback.is_object() {
        return Err(host.type_error("parameter 2 is not of type 'Object'."));
    }
    let signal = host.get(&options, "signal")?;
    if abort::abort_reason(host, &signal).is_none()
        && let Some(listener) = add(target, &kind, role, &callback)?
    {
        listener.once.set(host.option(&options, "once")?);
        listener.passive.set(host.option(&options, "passive")?);
        let stop = move || {
            listener.removed.set(true);
            Ok(())
        };
        abort::on_abort(host, &signal, Box::new(stop))?;
    }
    if host.runtime.is_node() && kind == "message" {
        super::ports::start(target)?;
    }
    member.done()
}

/// [`dispatch`] or [`fire`].
pub type Send = for<'js> fn(&Slots<'js>, &Slots<'js>) -> Result<bool>;

/// Runs all the listeners inside the running job. Says whether the default action may go ahead.
pub fn dispatch<'js>(target: &Slots<'js>, event: &Slots<'js>) -> Result<bool> {
    travel(target, event, false)
}

/// The same for an event that the loop fires. In a browser the stack is empty after each listener, so each is a
/// job of its own with a microtask checkpoint after it.
pub fn fire<'js>(target: &Slots<'js>, event: &Slots<'js>) -> Result<bool> {
    travel(target, event, !target.host.runtime.is_node())
}

fn travel<'js>(target: &Slots<'js>, event: &Slots<'js>, drains: bool) -> Result<bool> {
    let (host, kind) = (target.host, event.text("type"));
    let path = crate::browser::event_path(target)?;
    let global = Slots::global(host)?;
    let outer_event = global.get("event");
    global.put("event", &event.owner)?;
    event.put("target", &target.owner)?;
    let stops = path.iter().enumerate();
    let rising = stops.clone().take(if event.is("bubbles") { path.len() } else { 1 });
    for (captures, (height, current)) in stops.rev().map(|stop| (true, stop)).chain(rising.map(|stop| (false, stop))) {
        // Node has no phases, and keeps to the order in which the listeners were added.
        let is_due = |role| if host.runtime.is_node() { !captures } else { captures == (role == Role::Capture) };
        if event.is("cancelBubble") {
            break;
        }
        for listener in listeners(current, &kind) {
            if listener.removed.get() || !is_due(listener.role) || event.is("stopped") {
                continue;
            }
            listener.removed.set(listener.once.get());
            event.set("eventPhase", if height == 0 { 2 } else { 3 - 2 * i32::from(captures) })?;
            event.put("currentTarget", &current.owner)?;
            event.set("passive", listener.passive.get())?;
            if drains {
                schedule::resume(host, JobKind::Event, Some(&kind), listener.site);
            }
            schedule::report(host, invoke(&listener, current, event))?;
            if drains {
                schedule::checkpoint(host)?;
            }
        }
    }
    for slot in ["eventPhase", "currentTarget", "cancelBubble", "stopped", "passive"] {
        event.put(slot, &host.undefined())?;
    }
    global.put("event", &outer_event)?;
    Ok(!event.is("defaultPrevented"))
}

fn invoke<'js>(listener: &Listener<'js>, current: &Slots<'js>, event: &Slots<'js>) -> Result<Value<'js>> {
    let host = current.host;
    let callback = compiled(host, listener)?;
    // `window.onerror` has its own arguments, and cancels with `true`.
    let is_onerror = listener.role == Role::Handler && listener.kind == "error" && event.get("lineno").is_number();
    let args = match listener.role {
        _ if is_onerror => ["message", "filename", "lineno", "colno", "error"].map(|key| event.get(key)).to_vec(),
        Role::Emitter => vec![event.get("data")],
        _ => vec![event.owner.clone()],
    };
    if !callback.is_function() {
        return host.call_method(&callback, "handleEvent", &args);
    }
    let result = quickjs::call(&callback, &current.owner, &args)?;
    if listener.role == Role::Handler && result.as_bool() == Some(is_onerror) {
        super::event::prevent_default(event)?;
    }
    Ok(result)
}
