//! `ResizeObserver`. With no layout, an element's size is what its own `style` says.

use super::tree::{DOCUMENT, Id};
use super::{attributes, edits, value_of, with_tree};
use crate::browser::{event_loop, frames};
use crate::host::{Flow, HostRef};
use crate::quickjs;
use crate::web::{Interface, Member, Slots};
use rquickjs::{Result, Value};
use tickline_trace::{JobKind, Queue, Span};

pub static OBSERVER: Interface =
    Interface { name: "ResizeObserver", parent: None, members: "new observe() unobserve() disconnect()", serve };

static ENTRY: Interface = Interface {
    name: "ResizeObserverEntry",
    parent: None,
    members: "target=null contentRect=null borderBoxSize contentBoxSize",
    serve,
};

static RECT: Interface = Interface { name: "DOMRectReadOnly", parent: None, members: "width height", serve };

/// Width and height, which are empty where only layout could tell.
type Size = [String; 2];

#[derive(Default)]
pub struct Observers<'js>(Vec<Observer<'js>>);

struct Observer<'js> {
    own: Slots<'js>,
    site: Option<Span>,
    /// Each element, with the size that was last reported.
    watched: Vec<(Id, Option<Size>)>,
}

pub(super) fn after_change(host: HostRef) {
    let observers = host.browser.dom.sizes.borrow();
    host.spend(observers.0.len() as u64 / 8);
    if observers.0.iter().any(|observer| !observer.watched.is_empty()) {
        frames::request_frame(host);
    }
}

fn size(host: HostRef, id: Id) -> Result<Size> {
    let is_hidden =
        attributes::style(host, id, "display")? == "none" || edits::attribute(host, id, "hidden")?.is_some();
    if is_hidden || !with_tree(host, |tree| tree.contains(DOCUMENT, id))? {
        return Ok(["0px", "0px"].map(str::to_owned));
    }
    Ok([attributes::style(host, id, "width")?, attributes::style(host, id, "height")?])
}

fn changed_entries(host: HostRef, index: usize) -> Result<Vec<Value>> {
    let observers = &host.browser.dom.sizes;
    let (mut watched, mut entries) = (std::mem::take(&mut observers.borrow_mut().0[index].watched), Vec::new());
    for (id, reported) in &mut watched {
        let size = size(host, *id)?;
        if reported.replace(size.clone()).as_ref() != Some(&size) {
            let (entry, rect) = (ENTRY.instance(host)?, RECT.instance(host)?);
            ["width", "height"].into_iter().zip(size).try_for_each(|(side, length)| rect.set(side, length))?;
            entry.put("contentRect", &rect.owner)?;
            entry.put("target", &value_of(host, Some(*id))?)?;
            entries.push(entry.owner);
        }
    }
    observers.borrow_mut().0[index].watched = watched;
    Ok(entries)
}

/// The rendering step after the frame callbacks.
pub fn deliver(host: HostRef) -> Flow {
    let observers = &host.browser.dom.sizes;
    let count = observers.borrow().0.len();
    host.spend(count as u64);
    let batches = (0..count).map(|index| changed_entries(host, index)).collect::<Result<Vec<_>>>();
    for (index, entries) in host.surely(batches)?.into_iter().enumerate().filter(|(_, entries)| !entries.is_empty()) {
        let (own, site) = (observers.borrow().0[index].own.clone(), observers.borrow().0[index].site);
        let job = host.job_at(JobKind::Resize, Queue::Frames, site);
        host.enqueue(job);
        let notify = || quickjs::call(&own.get("callback"), &own.owner, &[host.array(entries)?, own.owner.clone()]);
        event_loop::run_callback(host, job, || notify().map(drop))?;
    }
    Ok(())
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, own, observers) = (member.host, &member.own, &member.host.browser.dom.sizes);
    let index = own.index("resizing").filter(|&index| index < observers.borrow().0.len());
    match (member.name, index) {
        ("new", _) => {
            own.put("callback", &member.callback(0)?)?;
            own.set("resizing", observers.borrow().0.len())?;
            observers.borrow_mut().0.push(Observer { own: own.clone(), site: host.site(), watched: Vec::new() });
        }
        ("disconnect", Some(index)) => observers.borrow_mut().0[index].watched.clear(),
        ("observe" | "unobserve", Some(index)) => {
            let id = member.node_argument(0)?;
            let watched = &mut observers.borrow_mut().0[index].watched;
            host.spend(watched.len() as u64 / 8);
            if member.name == "unobserve" {
                watched.retain(|(known, _)| *known != id);
            } else if watched.iter().all(|(known, _)| *known != id) {
                watched.push((id, None));
                frames::request_frame(host);
            }
        }
        (side, _) => {
            let pixels = own.text(side).strip_suffix("px").and_then(|number| number.parse::<u32>().ok());
            return pixels.map_or_else(|| member.unmodelled(), |pixels| host.value(pixels));
        }
    }
    member.done()
}
