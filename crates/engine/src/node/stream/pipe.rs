//! `pipe` and `unpipe`. The destination can be any emitter with `write` and `end`.

use super::Stream;
use crate::host::{Call, HostRef};
use crate::node::events;
use rquickjs::{Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub(super) struct Pipe<'js> {
    source: Rc<Stream<'js>>,
    destination: Value<'js>,
    awaits_drain: Cell<bool>,
    /// Emitter, event and function.
    listeners: RefCell<Vec<[Value<'js>; 3]>>,
}

type Handler = for<'js> fn(&Pipe<'js>, &Call<'js>) -> Result<()>;

pub(super) fn is_stdio<'js>(host: HostRef<'js>, destination: &Value<'js>) -> Result<bool> {
    host.option(destination, "_isStdio")
}

pub(super) fn connect<'js>(source: &Rc<Stream<'js>>, destination: &Value<'js>, ends: bool) -> Result<()> {
    let (host, listeners) = (source.host, RefCell::default());
    let pipe = Rc::new(Pipe {
        source: source.clone(),
        destination: destination.clone(),
        awaits_drain: false.into(),
        listeners,
    });
    source.reader.pipes.borrow_mut().push(pipe.clone());
    let listen = |emitter: &Value<'js>, adder, event, handler: Handler| {
        let owner = pipe.clone();
        let listener = events::listen(host, emitter, adder, event, move |call| handler(&owner, call))?;
        let entry = [emitter.clone(), host.value(event)?, listener];
        pipe.listeners.borrow_mut().push(entry);
        Ok::<_, rquickjs::Error>(())
    };
    let ends = ends && !is_stdio(host, destination)?;
    if source.reader.has_emitted_end.get() {
        let pipe = pipe.clone();
        source.tick("end", move |_| if ends { pipe.end() } else { pipe.undo() });
    } else {
        listen(&source.object, "once", "end", if ends { |pipe, _| pipe.end() } else { |pipe, _| pipe.undo() })?;
    }
    listen(destination, "on", "drain", |pipe, _| pipe.on_drain())?;
    listen(&source.object, "on", "data", |pipe, call| pipe.on_data(call.arg(0)))?;
    listen(destination, "prependListener", "error", |pipe, call| pipe.on_error(call))?;
    listen(destination, "once", "close", |pipe, _| pipe.undo())?;
    listen(destination, "once", "finish", |pipe, _| pipe.undo())?;
    events::emit(host, destination, "pipe", std::slice::from_ref(&source.object))?;
    if source.is_modern() && Stream::find(host, destination).is_some_and(|stream| stream.writer.needs_drain.get()) {
        pipe.awaits_drain.set(true);
        return source.pause();
    }
    source.resume();
    Ok(())
}

/// From every destination, if none is given.
pub(super) fn disconnect<'js>(source: &Rc<Stream<'js>>, destination: &Value<'js>) -> Result<()> {
    let is_meant = |pipe: &mut Rc<Pipe<'js>>| destination.is_undefined() || pipe.destination == *destination;
    let gone: Vec<_> = source.reader.pipes.borrow_mut().extract_if(.., is_meant).collect();
    if !gone.is_empty() && source.reader.pipes.borrow().is_empty() {
        if !source.is_modern() {
            source.reader.flows.set(Some(false));
        }
        source.pause()?;
    }
    for pipe in gone {
        for [emitter, event, listener] in pipe.listeners.take() {
            events::remove(source.host, &emitter, &event, &listener)?;
        }
        events::emit(source.host, &pipe.destination, "unpipe", std::slice::from_ref(&source.object))?;
        if pipe.awaits_drain.get() {
            pipe.on_drain()?;
        }
    }
    Ok(())
}

impl<'js> Pipe<'js> {
    fn end(&self) -> Result<()> {
        self.source.host.call_method(&self.destination, "end", &[]).map(drop)
    }

    fn undo(&self) -> Result<()> {
        disconnect(&self.source, &self.destination)
    }

    fn on_data(&self, chunk: Value<'js>) -> Result<()> {
        let host = self.source.host;
        match host.call_method(&self.destination, "write", &[chunk]) {
            Ok(has_room) if has_room.as_bool() == Some(false) && !self.listeners.borrow().is_empty() => {
                self.awaits_drain.set(true);
                self.source.pause()
            }
            Err(error) if self.source.is_modern() && Stream::find(host, &self.destination).is_some() => {
                host.call_method(&self.destination, "destroy", &[host.thrown(error)]).map(drop)
            }
            written => written.map(drop),
        }
    }

    fn on_drain(&self) -> Result<()> {
        let source = &self.source;
        let was_waiting = self.awaits_drain.replace(false);
        let is_held = source.reader.pipes.borrow().iter().any(|pipe| pipe.awaits_drain.get());
        if is_held || !events::has_listeners(source.host, &source.object, "data") {
            return Ok(());
        }
        if !source.is_modern() {
            source.reader.flows.set(Some(true));
            return source.flow();
        }
        if was_waiting {
            source.resume();
        }
        Ok(())
    }

    /// The pipe's own listener must not make the error count as handled.
    fn on_error(&self, call: &Call<'js>) -> Result<()> {
        self.undo()?;
        if !events::has_listeners(call.host, &self.destination, "error") {
            events::emit(call.host, &self.destination, "error", &call.args)?;
        }
        Ok(())
    }
}
