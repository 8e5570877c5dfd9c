//! `MutationObserver`: the first change queues one microtask, which serves every observer in order of creation.

use super::tree::Id;
use super::{lists, value_of, with_tree};
use crate::host::HostRef;
use crate::quickjs;
use crate::web::{Interface, Member, Slots, schedule};
use rquickjs::{Result, Value};
use std::mem::{replace, take};
use tickline_trace::{JobKind, Queue};

pub static OBSERVER: Interface =
    Interface { name: "MutationObserver", parent: None, members: "new observe() disconnect() takeRecords()", serve };

static RECORD: Interface = Interface {
    name: "MutationRecord",
    parent: None,
    members: "type=null target=null attributeName=null attributeNamespace=null oldValue=null previousSibling=null \
        nextSibling=null addedNodes=null removedNodes=null",
    serve,
};

pub enum Change {
    /// With its name and old value.
    Attribute(String, Option<String>),
    Data(String),
    Children {
        added: Vec<Id>,
        removed: Vec<Id>,
        previous: Option<Id>,
        next: Option<Id>,
    },
}

#[derive(Default)]
pub struct Observers<'js> {
    all: Vec<Observer<'js>>,
    has_microtask: bool,
}

struct Observer<'js> {
    own: Slots<'js>,
    watches: Vec<Watch>,
    records: Vec<Value<'js>>,
}

/// For each kind of change, `Some` if it is wanted, with whether its old value is.
struct Watch {
    node: Id,
    subtree: bool,
    children: Option<bool>,
    attributes: Option<bool>,
    data: Option<bool>,
    filter: Option<Vec<String>>,
}

impl Observers<'_> {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}

impl Watch {
    fn wants(&self, change: &Change, path: &[Id]) -> Option<bool> {
        let wanted = match change {
            Change::Attribute(name, _) => {
                self.attributes.filter(|_| self.filter.as_ref().is_none_or(|only| only.contains(name)))
            }
            Change::Data(_) => self.data,
            Change::Children { .. } => self.children,
        };
        wanted.filter(|_| path[..if self.subtree { path.len() } else { 1 }].contains(&self.node))
    }
}

pub fn record(host: HostRef, target: Id, change: Change) -> Result<()> {
    let observers = &host.browser.dom.mutations;
    let count = observers.borrow().all.len();
    if count == 0 {
        return Ok(());
    }
    let path: Vec<Id> = with_tree(host, |tree| tree.ancestors(target).collect())?;
    for index in 0..count {
        let wanted = {
            let watches = &observers.borrow().all[index].watches;
            host.spend(1 + (watches.len() * path.len()) as u64 / 8);
            watches.iter().filter_map(|watch| watch.wants(&change, &path)).max()
        };
        let Some(with_old) = wanted else { continue };
        let record = describe(host, target, &change, with_old)?;
        observers.borrow_mut().all[index].records.push(record);
        if !replace(&mut observers.borrow_mut().has_microtask, true) {
            host.queue_microtask(host.job(JobKind::Mutation, Queue::Microtasks), Box::new(move || notify(host)));
        }
    }
    Ok(())
}

fn describe<'js>(host: HostRef<'js>, target: Id, change: &Change, with_old: bool) -> Result<Value<'js>> {
    let record = RECORD.instance(host)?;
    let (kind, old, nodes) = match change {
        Change::Attribute(name, old) => {
            record.set("attributeName", name)?;
            ("attributes", old.as_ref(), [&[][..]; 2])
        }
        Change::Data(old) => ("characterData", Some(old), [&[][..]; 2]),
        Change::Children { added, removed, previous, next } => {
            record.put("previousSibling", &value_of(host, *previous)?)?;
            record.put("nextSibling", &value_of(host, *next)?)?;
            ("childList", None, [&added[..], &removed[..]])
        }
    };
    record.set("type", kind)?;
    record.put("target", &value_of(host, Some(target))?)?;
    record.set("oldValue", old.filter(|_| with_old))?;
    record.put("addedNodes", &lists::fixed(host, nodes[0])?)?;
    record.put("removedNodes", &lists::fixed(host, nodes[1])?)?;
    Ok(record.owner)
}

fn notify(host: HostRef) -> Result<()> {
    let observers = &host.browser.dom.mutations;
    observers.borrow_mut().has_microtask = false;
    let count = observers.borrow().all.len();
    let due: Vec<usize> = (0..count).filter(|&index| !observers.borrow().all[index].records.is_empty()).collect();
    for index in due {
        let (own, records) = {
            let observer = &mut observers.borrow_mut().all[index];
            (observer.own.clone(), take(&mut observer.records))
        };
        if !records.is_empty() {
            let args = [host.array(records)?, own.owner.clone()];
            schedule::report(host, quickjs::call(&own.get("callback"), &own.owner, &args))?;
        }
    }
    Ok(())
}

fn watch(member: &Member) -> Result<Watch> {
    let (host, node, options) = (member.host, member.node_argument(0)?, member.arg(1));
    let option = |key| host.option(&options, key);
    let filter = host.get(&options, "attributeFilter")?;
    let names = host.items(&filter)?.iter().map(|name| host.text(name)).collect::<Result<Vec<_>>>()?;
    host.hold(size_of::<Watch>() + names.iter().map(|name| size_of_val(name) + name.len()).sum::<usize>())?;
    let (old_attribute, old_data) = (option("attributeOldValue")?, option("characterDataOldValue")?);
    let watch = Watch {
        node,
        subtree: option("subtree")?,
        children: option("childList")?.then_some(false),
        attributes: (option("attributes")? || old_attribute || filter.is_object()).then_some(old_attribute),
        data: (option("characterData")? || old_data).then_some(old_data),
        filter: filter.is_object().then_some(names),
    };
    match watch.children.or(watch.attributes).or(watch.data) {
        Some(_) => Ok(watch),
        None => Err(host.type_error("The options must set one of 'attributes', 'characterData' and 'childList'.")),
    }
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, own, observers) = (member.host, &member.own, &member.host.browser.dom.mutations);
    if member.name == "new" {
        own.put("callback", &member.callback(0)?)?;
        own.set("observer", observers.borrow().all.len())?;
        observers.borrow_mut().all.push(Observer { own: own.clone(), watches: Vec::new(), records: Vec::new() });
        return member.done();
    }
    let index = own.index("observer").filter(|&index| index < observers.borrow().all.len());
    let index = index.ok_or_else(|| host.illegal_invocation())?;
    let watch = (member.name == "observe").then(|| watch(member)).transpose()?;
    let Observer { watches, records, .. } = &mut observers.borrow_mut().all[index];
    match watch {
        Some(watch) => {
            host.spend(watches.len() as u64 / 8);
            watches.retain(|old| old.node != watch.node);
            watches.push(watch);
        }
        None if member.name == "takeRecords" => return host.array(take(records)),
        None => (*watches, *records) = Default::default(),
    }
    member.done()
}
