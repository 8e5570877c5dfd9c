//! The page's end of the worker: started when first asked, replaced when dead or stuck, dropped when idle.

use crate::glue;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};
use tickline_model::{Action, Failure};
use tickline_protocol::{Reply, Request, RunId, open, seal};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

/// The worker stops its own long runs, and speaks during them. Silent for this long, it is stuck in a built-in.
const WATCHDOG_MS: u32 = if cfg!(debug_assertions) { 8_000 } else { 5_000 };

pub struct Engine(Rc<RefCell<State>>);

struct State {
    worker: Option<Connection>,
    run: RunId,
    /// The request that is not yet fully answered.
    pending: Option<Request>,
    /// The watchdog while a request is pending, and the idle timer after.
    timer: Option<Timeout>,
    idle_ms: Option<u32>,
    on_reply: Callback<Action>,
}

struct Connection {
    worker: Worker,
    /// The run that it last spoke of. `None` while it is still downloading, which may take any time.
    heard: Option<RunId>,
    _listeners: [EventListener; 2],
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Engine {
    /// With `idle_ms`, the worker is dropped after that long without work.
    pub fn new(idle_ms: Option<u32>, on_reply: Callback<Action>) -> Self {
        Self(Rc::new(RefCell::new(State { worker: None, run: 0, pending: None, timer: None, idle_ms, on_reply })))
    }

    /// Replies to earlier requests are dropped from here on.
    pub fn ask(&self, run: RunId, request: Request) {
        let mut state = self.0.borrow_mut();
        // Typing must not keep putting off the watchdog of a worker that is already stuck.
        let was_idle = state.pending.replace(request).is_none();
        state.run = run;
        drop(state);
        self.post();
        if was_idle {
            self.restart_timer();
        }
    }

    fn post(&self) {
        let state = &mut *self.0.borrow_mut();
        let connection = state.worker.get_or_insert_with(|| self.connect());
        if let Some(envelope) = state.pending.as_ref().and_then(|request| seal(state.run, request)) {
            // Posting fails only for values that cannot be cloned.
            let _ = connection.worker.post_message(&envelope);
        }
    }

    fn connect(&self) -> Connection {
        let worker = glue::start_worker();
        let listen = |name: &'static str, handle: fn(&Self, &web_sys::Event)| {
            let state = Rc::downgrade(&self.0);
            EventListener::new(&worker, name, move |event| with(&state, |engine| handle(engine, event)))
        };
        let _listeners = [
            listen("message", |engine, event| engine.hear(event.unchecked_ref())),
            listen("error", |engine, _| engine.replace_worker()),
        ];
        Connection { worker, heard: None, _listeners }
    }

    fn hear(&self, message: &MessageEvent) {
        // Three bare values open as no reply: `true` is a sign of life, `null` says that it is downloading again, and
        // `false` that its stack has overflowed.
        if message.data().as_bool() == Some(false) {
            return self.retry_with_less_stack();
        }
        let mut state = self.0.borrow_mut();
        if let Some(connection) = state.worker.as_mut().filter(|_| message.data().is_null()) {
            connection.heard = None;
        }
        let reply = open::<Reply>(message.data(), |run| {
            if let Some(connection) = &mut state.worker {
                connection.heard = Some(run);
            }
            run == state.run
        });
        if matches!(reply, Some(Reply::Finished | Reply::Refused(_))) {
            state.pending = None;
        }
        let (run, on_reply) = (state.run, state.on_reply.clone());
        drop(state);
        if let Some(reply) = reply.filter(|reply| !reply.changes_nothing()) {
            on_reply.emit(Action::Heard(run, Ok(reply)));
        }
        // Last, so that the time it takes to draw a long trace is not held against the worker.
        self.restart_timer();
    }

    fn restart_timer(&self) {
        let mut state = self.0.borrow_mut();
        let has_started = state.worker.as_ref().is_some_and(|connection| connection.heard.is_some());
        let delay = if state.pending.is_some() { has_started.then_some(WATCHDOG_MS) } else { state.idle_ms };
        let weak = Rc::downgrade(&self.0);
        state.timer = delay.map(|ms| Timeout::new(ms, move || with(&weak, Self::replace_worker)));
    }

    fn retry_with_less_stack(&self) {
        let mut state = self.0.borrow_mut();
        let is_current = state.worker.as_ref().is_some_and(|connection| connection.heard == Some(state.run));
        let Some(request) = state.pending.as_ref().and_then(Request::with_less_stack).filter(|_| is_current) else {
            drop(state);
            return self.replace_worker();
        };
        (state.worker, state.timer, state.pending) = (None, None, Some(request));
        drop(state);
        self.post();
    }

    /// Drops the worker. A request that it never reached goes to a new one; the one that it was on has failed.
    fn replace_worker(&self) {
        let mut state = self.0.borrow_mut();
        state.timer = None;
        let failure = match state.worker.take().and_then(|connection| connection.heard) {
            _ if state.pending.is_none() => return,
            Some(run) if run != state.run => {
                drop(state);
                return self.post();
            }
            Some(_) => Failure::Stopped,
            None => Failure::NotLoaded,
        };
        state.pending = None;
        let (run, on_reply) = (state.run, state.on_reply.clone());
        drop(state);
        on_reply.emit(Action::Heard(run, Err(failure)));
    }
}

fn with(state: &Weak<RefCell<State>>, action: impl FnOnce(&Engine)) {
    if let Some(state) = state.upgrade() {
        action(&Engine(state));
    }
}
