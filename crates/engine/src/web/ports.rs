//! `MessageChannel`. A browser gives each message a task. Node wakes in the poll phase, and empties one port after
//! the other in the order in which they were made.

use super::event::MESSAGE_EVENT;
use super::target::{self, EVENT_TARGET, Role};
use super::{EVENT, Interface, Member, Slots, clone, schedule, trusted_event};
use crate::host::HostRef;
use crate::{browser, node};
use rquickjs::{Result, Value};
use std::collections::{BTreeSet, VecDeque};
use tickline_trace::{JobKind, Span};

/// Node leaves a port that keeps getting messages after this many.
const LEAST_BATCH: usize = 1000;

pub(super) static CHANNEL: Interface =
    Interface { name: "MessageChannel", parent: None, members: "new port1=null port2=null", serve };

pub(super) static PORT: Interface = Interface {
    name: "MessagePort",
    parent: Some(&EVENT_TARGET),
    members: "postMessage() start() close() @message @messageerror",
    serve,
};

const NODE_METHODS: &str = "on() once() off() addListener() removeListener() removeAllListeners() ref() unref()";

#[derive(Default)]
pub(super) struct Ports<'js> {
    /// The two ends of a channel are neighbours.
    all: Vec<Port<'js>>,
    /// Node's ports that have something to deliver.
    ready: BTreeSet<usize>,
    is_waking: bool,
}

struct Port<'js> {
    target: Slots<'js>,
    held: VecDeque<(Slots<'js>, Option<Span>)>,
    is_started: bool,
    is_closed: bool,
}

/// The event for a call of `postMessage`. `transfer` is a list, or options that have one.
pub fn message_event<'js>(host: HostRef<'js>, data: &Value<'js>, transfer: &Value<'js>) -> Result<Slots<'js>> {
    let list = if transfer.is_array() { transfer.clone() } else { host.get(transfer, "transfer")? };
    let moved = host.items(&list)?;
    let event = trusted_event(host, &MESSAGE_EVENT, "message", &[])?;
    event.put("data", &clone::clone_moving(host, data, &moved)?)?;
    event.put("ports", &host.array(moved)?)?;
    Ok(event)
}

/// Lets a port deliver. Other targets ignore this.
pub(super) fn start(target: &Slots) -> Result<()> {
    if let Some(port) = target.index("port") {
        target.host.web.ports.borrow_mut().all[port].is_started = true;
        deliver(target.host, port);
    }
    Ok(())
}

fn deliver(host: HostRef, index: usize) {
    let mut ports = host.web.ports.borrow_mut();
    let port = &mut ports.all[index];
    if !port.is_started || port.held.is_empty() {
        return;
    }
    if host.runtime.is_node() {
        ports.ready.insert(index);
        drop(ports);
        return wake(host);
    }
    let (target, held) = (port.target.clone(), std::mem::take(&mut port.held));
    drop(ports);
    for (event, site) in held {
        let target = target.clone();
        let arrive = move || match host.web.ports.borrow().all[index].is_closed {
            true => None,
            false => Some(target),
        };
        let work = move || arrive().map_or(Ok(()), |target| target::fire(&target, &event).map(drop));
        browser::queue_task(host, JobKind::Message, None, site, Box::new(work));
    }
}

fn wake(host: HostRef) {
    if !std::mem::replace(&mut host.web.ports.borrow_mut().is_waking, true) {
        node::web::poll_after(host, "message", 0.0, Box::new(move || empty_ports(host)));
    }
}

fn empty_ports(host: HostRef) -> Result<()> {
    let ports = &host.web.ports;
    let mut from = 0;
    while let Some(index) = { ports.borrow().ready.range(from..).next().copied() } {
        from = index + 1;
        let batch = ports.borrow().all[index].held.len().max(LEAST_BATCH);
        for _ in 0..batch {
            let Some((event, site)) = ports.borrow_mut().all[index].held.pop_front() else { break };
            let target = ports.borrow().all[index].target.clone();
            schedule::resume(host, JobKind::Message, None, site);
            target::dispatch(&target, &event)?;
            schedule::checkpoint(host)?;
        }
        if ports.borrow().all[index].held.is_empty() {
            ports.borrow_mut().ready.remove(&index);
        }
    }
    ports.borrow_mut().is_waking = false;
    if !ports.borrow().ready.is_empty() {
        wake(host);
    }
    Ok(())
}

fn open_channel(channel: &Slots) -> Result<()> {
    let host = channel.host;
    if host.runtime.is_node() && host.web.ports.borrow().all.is_empty() {
        let prototype = PORT.class(host)?.1;
        NODE_METHODS.split(' ').try_for_each(|method| PORT.define(host, &prototype, method))?;
    }
    for name in ["port1", "port2"] {
        let target = PORT.instance(host)?;
        host.hold(size_of::<Port>())?;
        channel.put(name, &target.owner)?;
        let index = host.web.ports.borrow().all.len();
        target.set("port", index)?;
        let port = Port { target, held: VecDeque::new(), is_started: false, is_closed: false };
        host.web.ports.borrow_mut().all.push(port);
    }
    Ok(())
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, own, ports) = (member.host, &member.own, &member.host.web.ports);
    if member.name == "new" {
        return open_channel(own).and(member.done());
    }
    let index = own.index("port").filter(|index| index ^ 1 < ports.borrow().all.len());
    let index = index.ok_or_else(|| host.illegal_invocation())?;
    match member.name {
        "postMessage" => {
            let message = (message_event(host, &member.arg(0), &member.arg(1))?, host.site());
            if [index, index ^ 1].iter().all(|&end| !ports.borrow().all[end].is_closed) {
                ports.borrow_mut().all[index ^ 1].held.push_back(message);
                deliver(host, index ^ 1);
            }
        }
        "start" => start(own)?,
        "close" => {
            let was_closed = std::mem::replace(&mut ports.borrow_mut().all[index].is_closed, true);
            for end in [index, index ^ 1].into_iter().filter(|_| !was_closed && host.runtime.is_node()) {
                let target = ports.borrow().all[end].target.clone();
                if target::listens(&target, "close") {
                    let tell = move || target::dispatch(&target, &trusted_event(host, &EVENT, "close", &[])?).map(drop);
                    node::web::close(host, "MessagePort", Box::new(tell));
                }
            }
        }
        "on" | "once" | "addListener" => {
            let kind = member.text(0)?;
            if let Some(listener) = target::add(own, &kind, Role::Emitter, &member.callback(1)?)? {
                listener.once.set(member.name == "once");
            }
            if kind == "message" {
                start(own)?;
            }
            return Ok(own.owner.clone());
        }
        "off" | "removeListener" => target::remove(own, &member.text(0)?, Role::Emitter, &member.arg(1)),
        // A port that waits does not keep a modelled process alive, since nothing could ever wake it.
        "ref" | "unref" => {}
        _ => return member.unmodelled(),
    }
    member.done()
}
