//! A readable stream's async iterator. Node has had three: up to 11 one that wakes in a tick, then an async generator,
//! and in 26 one that answers without the generator's awaits (streams/iterator-steps).

use super::{Stream, pipeline};
use crate::host::Call;
use crate::node::waiting::{self, Outcome};
use crate::node::{drain, members};
use crate::promises::{Deferred, iterator_result};
use rquickjs::{Result, Symbol, Value};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

struct Iteration<'js> {
    stream: Rc<Stream<'js>>,
    /// The first is being served. One with a value is a `return`.
    requests: RefCell<VecDeque<(Deferred<'js>, Option<Value<'js>>)>>,
    /// Once the stream is over: its error, if any.
    end: RefCell<Option<Option<Value<'js>>>>,
    has_started: Cell<bool>,
    is_asleep: Cell<bool>,
    is_done: Cell<bool>,
}

pub(super) fn iterate<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, stream) = (call.host, Stream::of(call)?);
    let (requests, end, has_started, is_asleep, is_done) = Default::default();
    let iteration = Rc::new(Iteration { stream, requests, end, has_started, is_asleep, is_done });
    if !iteration.stream.is_modern() {
        iteration.end.replace(iteration.stream.reader.has_emitted_end.get().then_some(None));
        iteration.start()?;
    }
    let iterator = host.object()?;
    for name in ["next", "return"] {
        let iteration = iteration.clone();
        host.method(&iterator, name, move |call| iteration.ask((name == "return").then(|| call.arg(0))))?;
    }
    members::set_hidden(&iterator, &Symbol::async_iterator(host.ctx.clone()), &host.function("", members::this)?)?;
    Ok(iterator.into_value())
}

impl<'js> Iteration<'js> {
    fn is_generator(&self) -> bool {
        self.stream.is_modern() && self.stream.host.version() < 26
    }

    fn start(self: &Rc<Self>) -> Result<()> {
        let (stream, reader, ender) = (&self.stream, self.clone(), self.clone());
        self.has_started.set(true);
        stream.listen("on", "readable", move |_| reader.on_readable())?;
        pipeline::watch(stream.host, &stream.object, true, false, Rc::new(move |error| ender.on_end(error)))
    }

    fn ask(self: &Rc<Self>, returned: Option<Value<'js>>) -> Result<Value<'js>> {
        let (host, deferred) = (self.stream.host, self.stream.host.deferred()?);
        let ahead = self.requests.borrow().back().map(|(ahead, _)| ahead.promise.clone());
        if returned.is_some() && !self.stream.is_modern() {
            self.stream.destroy(None)?;
            return host.settled(Ok(iterator_result(host, host.undefined(), true)?));
        }
        self.requests.borrow_mut().push_back((deferred.clone(), returned));
        match ahead {
            None => self.serve()?,
            Some(_) if self.stream.is_modern() => {}
            Some(ahead) => self.after(ahead, |iteration, _| iteration.serve())?,
        }
        Ok(deferred.promise)
    }

    fn after(self: &Rc<Self>, value: Value<'js>, then: fn(&Rc<Self>, Outcome<'js>) -> Result<()>) -> Result<()> {
        let iteration = self.clone();
        waiting::after(self.stream.host, value, move |outcome| then(&iteration, outcome))
    }

    /// Answers requests until one has to wait. An old iterator's each wait for the promise of the one before.
    fn serve(self: &Rc<Self>) -> Result<()> {
        while self.serve_first()? && self.stream.is_modern() {}
        Ok(())
    }

    /// Says whether it has answered one.
    fn serve_first(self: &Rc<Self>) -> Result<bool> {
        let (host, stream) = (self.stream.host, &self.stream);
        let Some((_, returned)) = self.requests.borrow().front().cloned() else { return Ok(false) };
        match returned {
            Some(value) if self.is_generator() => {
                let resume = |iteration: &Rc<Self>, outcome| iteration.finish(outcome).and_then(|_| iteration.serve());
                return self.after(value, resume).map(|()| false);
            }
            Some(value) => return self.finish(Ok(value)),
            None if self.is_done.get() => return self.answer(Ok(host.undefined()), true),
            None if !self.has_started.get() => self.start()?,
            None => {}
        }
        let chunk = if stream.is_destroyed.get() { None } else { stream.read(None)? };
        let end = self.end.borrow().clone();
        match (chunk, end) {
            (Some(chunk), _) if self.is_generator() || (stream.is_modern() && chunk.is_promise()) => {
                self.after(chunk, Self::give_awaited).map(|()| false)
            }
            (Some(chunk), _) => self.answer(Ok(chunk), false),
            (None, Some(error)) => self.finish(error.map_or(Ok(host.undefined()), Err)),
            (None, None) => {
                self.is_asleep.set(true);
                Ok(false)
            }
        }
    }

    fn give_awaited(self: &Rc<Self>, chunk: Outcome<'js>) -> Result<()> {
        if chunk.is_ok() { self.answer(chunk, false) } else { self.finish(chunk) }?;
        self.serve()
    }

    fn finish(&self, outcome: Outcome<'js>) -> Result<bool> {
        let stream = &self.stream;
        if stream.is_modern() && !self.is_done.replace(true) && self.has_started.get() {
            let is_left_early = self.end.borrow().is_none() && outcome.is_ok();
            if is_left_early || stream.destroys_itself.get() {
                stream.destroy(None)?;
            }
        }
        self.answer(outcome, true)
    }

    fn answer(&self, outcome: Outcome<'js>, is_done: bool) -> Result<bool> {
        let host = self.stream.host;
        let Some((request, _)) = self.requests.borrow_mut().pop_front() else { return Ok(false) };
        match outcome {
            Ok(value) => request.resolve(iterator_result(host, value, is_done)?)?,
            Err(error) => request.reject(error)?,
        }
        Ok(true)
    }

    fn on_readable(self: &Rc<Self>) -> Result<()> {
        if self.stream.is_modern() {
            return self.wake();
        }
        let iteration = self.clone();
        drain::later(self.stream.host, "read", move || iteration.wake());
        Ok(())
    }

    fn on_end(self: &Rc<Self>, error: Option<Value<'js>>) -> Result<()> {
        let host = self.stream.host;
        let code = host.get(&error.clone().unwrap_or_else(|| host.undefined()), "code")?;
        let is_excused = !self.stream.is_modern() && host.text(&code)? == "ERR_STREAM_PREMATURE_CLOSE";
        self.end.replace(Some(error.filter(|_| !is_excused)));
        self.wake()
    }

    fn wake(self: &Rc<Self>) -> Result<()> {
        match (self.is_asleep.replace(false), self.stream.is_modern()) {
            (false, _) => Ok(()),
            (true, false) => self.serve(),
            (true, true) => self.after(self.stream.host.undefined(), |iteration, _| iteration.serve()),
        }
    }
}
