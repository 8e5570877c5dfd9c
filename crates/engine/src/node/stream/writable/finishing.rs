//! How a `Writable` ends: `end`, `_final` and `finish`.

use crate::node::stream::Stream;
use crate::node::{errors, events};
use rquickjs::{Result, Value};
use std::rc::Rc;

impl<'js> Stream<'js> {
    pub fn end(self: &Rc<Self>, callback: Option<Value<'js>>) -> Result<()> {
        let writer = &self.writer;
        if writer.corks.replace(0) > 0 {
            self.write_buffered()?;
        }
        let is_first = !self.has_failed() && !writer.is_ending.replace(true);
        if is_first {
            self.finish_if_done(true)?;
        }
        let Some(callback) = callback.filter(|_| is_first || self.is_modern()) else { return Ok(()) };
        let error = match self.error().filter(|_| self.is_modern()) {
            None if !is_first && writer.is_finished.get() => Some(errors::coded(
                self.host,
                "ERR_STREAM_ALREADY_FINISHED",
                "Cannot call end after a stream was finished",
            )?),
            error => error,
        };
        if error.is_some() || writer.is_finished.get() {
            self.tick("end", move |stream| stream.answer(Some(callback), error));
        } else if self.is_modern() {
            writer.on_finish.borrow_mut().push(callback);
        } else {
            events::add_optional(self.host, &self.object, "once", "finish", Some(callback))?;
        }
        Ok(())
    }

    pub(super) fn is_done_writing(&self) -> bool {
        let writer = &self.writer;
        let is_idle = writer.length.get() == 0 && !writer.is_writing() && writer.buffered.borrow().is_empty();
        writer.is_ending.get() && is_idle && !writer.is_finished.get() && !self.is_broken() && self.is_constructed.get()
    }

    /// Runs `_final`, then emits `finish`: from a tick, if the stream is modern and `is_sync`.
    pub fn finish_if_done(self: &Rc<Self>, is_sync: bool) -> Result<()> {
        let writer = &self.writer;
        if !self.is_done_writing() {
            return Ok(());
        }
        if !writer.has_called_final.replace(true) {
            self.begin_finishing()?;
        }
        if writer.unanswered.get() > 0 || writer.is_finished.get() {
            Ok(())
        } else if is_sync && self.is_modern() {
            writer.unanswered.set(1);
            self.tick("finish", |stream| if stream.is_done_writing() { stream.finish() } else { Ok(()) });
            Ok(())
        } else {
            self.finish()
        }
    }

    fn begin_finishing(self: &Rc<Self>) -> Result<()> {
        if !self.has_hook("_final")? || (self.is_destroyed.get() && self.host.version() >= 10) {
            return self.prefinish();
        }
        self.writer.unanswered.update(|count| count + 1);
        let call_final =
            |stream: &Rc<Self>| stream.call_hook("_final", Vec::new(), |stream, error, _| stream.after_final(error));
        if self.is_modern() {
            return self.guard(call_final(self));
        }
        self.tick("final", call_final);
        Ok(())
    }

    fn after_final(self: &Rc<Self>, error: Option<Value<'js>>) -> Result<()> {
        if !self.is_modern() {
            self.writer.answered();
            error.map_or(Ok(()), |error| self.fail(error))?;
            return self.prefinish().and_then(|()| self.finish_if_done(false));
        }
        if let Some(error) = error {
            self.writer.on_finish.take().into_iter().try_for_each(|end| self.answer(Some(end), Some(error.clone())))?;
            return self.fail(error);
        }
        if self.is_done_writing() {
            self.prefinish()?;
            self.tick("finish", Self::finish);
        }
        Ok(())
    }

    fn prefinish(self: &Rc<Self>) -> Result<()> {
        self.flush_if_transform()?;
        self.emit("prefinish", &[])
    }

    fn finish(self: &Rc<Self>) -> Result<()> {
        self.writer.is_finished.set(true);
        self.writer.on_finish.take().into_iter().try_for_each(|callback| self.answer(Some(callback), None))?;
        self.emit("finish", &[])?;
        self.destroy_if_over()
    }
}
