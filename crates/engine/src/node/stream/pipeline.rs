//! `finished` and `pipeline`, for streams. Generators and functions as stages are not modelled.

use super::{Stream, pipe};
use crate::host::{Call, HostRef};
use crate::node::members::{self, Table};
use crate::node::{drain, errors, events, waiting};
use rquickjs::{Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub(super) const FUNCTIONS: Table = &[("finished@10", finished), ("pipeline@10", pipeline)];

type Done<'js> = Rc<dyn Fn(Option<Value<'js>>) -> Result<()> + 'js>;

/// Calls `done` once, when the sides of `object` that are asked for are over, or it fails or closes early.
pub(super) fn watch<'js>(
    host: HostRef<'js>,
    object: &Value<'js>,
    reads: bool,
    writes: bool,
    done: Done<'js>,
) -> Result<()> {
    let stream = Stream::find(host, object);
    let (unread, unwritten) = match &stream {
        Some(stream) => (!stream.reader.has_emitted_end.get(), !stream.writer.is_finished.get()),
        None => (true, true),
    };
    let open = Rc::new([Cell::new(reads && unread), Cell::new(writes && unwritten)]);
    let waits_for_close = stream.as_ref().is_some_and(|stream| {
        let is_all_watched = (stream.reader.exists.get(), stream.writer.exists.get()) == (reads, writes);
        stream.is_modern() && stream.destroys_itself.get() && stream.emits_close.get() && is_all_watched
    });
    let is_done = Cell::new(false);
    let done: Done = Rc::new(move |error| if is_done.replace(true) { Ok(()) } else { done(error) });
    for (side, event) in ["end", "finish"].into_iter().enumerate() {
        let (open, done) = (open.clone(), done.clone());
        events::listen(host, object, "on", event, move |_| {
            open[side].set(false);
            if waits_for_close || open.iter().any(Cell::get) { Ok(()) } else { done(None) }
        })?;
    }
    let (fail, is_closed) =
        (done.clone(), stream.as_ref().is_some_and(|stream| stream.is_modern() && stream.is_closed.get()));
    events::listen(host, object, "on", "error", move |call| fail(Some(call.arg(0))))?;
    let on_close = move || match stream.as_ref().and_then(|stream| stream.error()) {
        None if open.iter().any(Cell::get) => {
            done(Some(errors::coded(host, "ERR_STREAM_PREMATURE_CLOSE", "Premature close")?))
        }
        error => done(error),
    };
    if is_closed {
        drain::later(host, "finished", on_close);
        return Ok(());
    }
    events::listen(host, object, "on", "close", move |_| on_close()).map(drop)
}

fn finished<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, object, callback) = (call.host, call.arg(0), call.callback(call.args.len().max(2) - 1)?);
    let sides = Stream::find(host, &object).map(|stream| (stream.reader.exists.get(), stream.writer.exists.get()));
    let (reads, writes) = sides.unwrap_or((false, true));
    let option = |name, usual| Ok::<_, rquickjs::Error>(members::flag(host, &call.arg(1), name)?.unwrap_or(usual));
    let is_wanted = Rc::new(Cell::new(true));
    let is_still_wanted = is_wanted.clone();
    let done = move |error: Option<Value<'js>>| match is_still_wanted.get() {
        true => host.call(&callback, error.as_slice()).map(drop),
        false => Ok(()),
    };
    watch(host, &object, option("readable", reads)?, option("writable", writes)?, Rc::new(done))?;
    host.function("cleanup", move |call| {
        is_wanted.set(false);
        call.done()
    })
}

struct Pipeline<'js> {
    host: HostRef<'js>,
    stages: Vec<Value<'js>>,
    callback: Value<'js>,
    /// For each stage, how many of its sides are not over.
    open: Vec<Cell<u8>>,
    error: RefCell<Option<Value<'js>>>,
    has_answered: Cell<bool>,
}

impl<'js> Pipeline<'js> {
    fn fail(&self, error: Value<'js>) -> Result<()> {
        let error = self.error.borrow_mut().get_or_insert(error).clone();
        for (stage, _) in self.stages.iter().zip(&self.open).filter(|(_, open)| open.get() > 0) {
            match Stream::find(self.host, stage) {
                Some(stream) => stream.destroy(stream.is_modern().then(|| error.clone()))?,
                None => self.host.call_method(stage, "destroy", &[]).map(drop)?,
            }
        }
        Ok(())
    }

    fn on_side_over(&self, stage: usize, error: Option<Value<'js>>) -> Result<()> {
        let (host, is_modern) = (self.host, self.host.version() >= 15);
        self.open[stage].update(|open| open - 1);
        error.map_or(Ok(()), |error| self.fail(error))?;
        // An old pipeline waits only for its last stage.
        let awaited = if is_modern { &self.open[..] } else { &self.open[self.open.len() - 1..] };
        if awaited.iter().any(|open| open.get() > 0) || self.has_answered.replace(true) {
            return Ok(());
        }
        let (callback, error) = (self.callback.clone(), self.error.take().unwrap_or_else(|| host.undefined()));
        let answer = move || host.call(&callback, &[error]).map(drop);
        if !is_modern {
            return answer();
        }
        drain::later(host, "pipeline", answer);
        Ok(())
    }
}

fn pipeline<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, mut stages) = (call.host, call.rest(0));
    let callback = call.callback(stages.len().saturating_sub(1))?;
    stages.pop();
    let has_signal =
        stages.last().map(|last| host.get(last, "signal")).transpose()?.is_some_and(|signal| signal.is_object());
    let options = stages.pop_if(|_| has_signal).unwrap_or_else(|| host.undefined());
    if stages.len() == 1 && stages[0].is_array() {
        stages = host.items(&stages[0])?;
    }
    let [sources @ .., last] = &stages[..] else { return Err(missing_streams(host)) };
    let sources: Option<Vec<_>> = sources.iter().map(|source| Stream::find(host, source)).collect();
    let Some(sources) = sources.filter(|_| !last.is_function()) else {
        return Err(host.unsupported("stream.pipeline with an iterable or a function"));
    };
    if sources.is_empty() {
        return Err(missing_streams(host));
    }
    let ends_in_stdio = pipe::is_stdio(host, last)?;
    let open = stages.iter().map(|_| Cell::new(0)).collect();
    let pipeline = Rc::new(Pipeline {
        host,
        stages: stages.clone(),
        callback,
        open,
        error: None.into(),
        has_answered: false.into(),
    });
    let watch_side = |stage: usize, reads: bool| {
        let owner = pipeline.clone();
        pipeline.open[stage].update(|open| open + 1);
        watch(host, &stages[stage], reads, !reads, Rc::new(move |error| owner.on_side_over(stage, error)))
    };
    for (stage, source) in sources.iter().enumerate() {
        pipe::connect(source, &stages[stage + 1], true)?;
        watch_side(stage, true)?;
        if !(ends_in_stdio && stage + 1 == sources.len()) {
            watch_side(stage + 1, false)?;
        }
    }
    waiting::on_abort(host, &options, move |error| pipeline.fail(error))?;
    Ok(last.clone())
}

fn missing_streams(host: HostRef) -> rquickjs::Error {
    errors::throw_coded(host, "ERR_MISSING_ARGS", "The \"streams\" argument must be specified")
}
