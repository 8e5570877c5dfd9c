//! Keeps an async generator's requests, and hands them to QuickJS one at a time.
//!
//! QuickJS answers only one of the requests that are queued when a generator finishes
//! (await/requests-after-the-end), and a `yield*` answers requests without it. So the snippet gets a promise of the
//! host's, and QuickJS's own stays out of sight. A generator answers as the last act of a call or a job, so passing
//! its answer on right after that keeps the standard's order.

use super::delegation::{Delegation, Phase, Step};
use super::iterators::{Method, iterator_result};
use super::{Deferred, Outcome, old_v8};
use crate::host::{Host, HostRef};
use crate::quickjs::{self, Address};
use rquickjs::{Object, Result, Value};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Generators<'js> {
    /// QuickJS's own `next`, `return` and `throw`.
    methods: OnceCell<Vec<Value<'js>>>,
    /// Those with a request to answer, or inside a `yield*`.
    active: RefCell<FxHashMap<Address, Rc<Generator<'js>>>>,
    /// The next promise to be made is QuickJS's answer for this one.
    asked: Cell<Option<Rc<Generator<'js>>>>,
    by_answer: RefCell<FxHashMap<Address, Rc<Generator<'js>>>>,
    /// The one that the running job has made answer.
    answered: Cell<Option<Rc<Generator<'js>>>>,
    /// The running job ends the first wait of this `yield*`.
    pub arriving: Cell<Option<Rc<Delegation<'js>>>>,
}

struct Generator<'js> {
    object: Value<'js>,
    waiting: RefCell<VecDeque<(Method, Value<'js>, Deferred<'js>)>>,
    /// The snippet's promise for the request under way.
    current: RefCell<Option<Deferred<'js>>>,
    /// QuickJS's promise for it.
    answer: Cell<Option<Value<'js>>>,
    delegation: RefCell<Option<Rc<Delegation<'js>>>>,
}

pub(super) fn install<'js>(host: HostRef<'js>) -> Result<()> {
    let sample: Object = quickjs::evaluate(&host.ctx, "(async function* () {})()", c"")?.get()?;
    let class = quickjs::class_id(&sample);
    let prototype = sample.get_prototype().and_then(|own| own.get_prototype()).ok_or(rquickjs::Error::Unknown)?;
    let mut originals = Vec::new();
    for method in Method::ALL {
        let original: Value = prototype.get(method.name())?;
        originals.push(original.clone());
        let native = host.native(move |call| {
            if quickjs::class_id(&call.this) == class {
                request(host, &call.this, method, call.arg(0))
            } else {
                quickjs::call(&original, &call.this, &call.args)
            }
        });
        host.define_native(&prototype, method.name(), 1, native)?;
    }
    host.promises.generators.methods.get_or_init(|| originals);
    quickjs::watch_promises(&host.ctx);
    Ok(())
}

fn request<'js>(host: HostRef<'js>, object: &Value<'js>, method: Method, argument: Value<'js>) -> Result<Value<'js>> {
    let deferred = host.deferred()?;
    let idle = || Generator {
        object: object.clone(),
        waiting: RefCell::default(),
        current: RefCell::default(),
        answer: Cell::default(),
        delegation: RefCell::default(),
    };
    let active = &host.promises.generators.active;
    let generator = active.borrow_mut().entry(quickjs::address(object)).or_insert_with(|| Rc::new(idle())).clone();
    generator.waiting.borrow_mut().push_back((method, argument, deferred.clone()));
    generator.serve(host)?;
    Ok(deferred.promise)
}

impl<'js> Generator<'js> {
    /// Takes up the waiting requests, until one has to wait for something.
    fn serve(self: &Rc<Self>, host: HostRef<'js>) -> Result<()> {
        while self.current.borrow().is_none() {
            let is_delegating = self.delegation.borrow().is_some();
            let Some((method, argument, deferred)) = self.waiting.borrow_mut().pop_front() else {
                if !is_delegating {
                    host.promises.generators.active.borrow_mut().remove(&quickjs::address(&self.object));
                }
                break;
            };
            self.current.replace(Some(deferred));
            if is_delegating {
                self.delegate(host, Phase::Asked(method), Ok(argument))?;
            } else {
                self.resume(host, method, argument)?;
            }
        }
        Ok(())
    }

    /// Lets the generator's own code go on.
    fn resume(self: &Rc<Self>, host: HostRef<'js>, method: Method, argument: Value<'js>) -> Result<()> {
        let generators = &host.promises.generators;
        let is_wrapped = method == Method::Return && host.wraps_awaits();
        let argument = if is_wrapped { old_v8::disguise(host, argument)? } else { argument };
        let original = &generators.methods.get().ok_or(rquickjs::Error::Unknown)?[method as usize];
        generators.asked.set(Some(self.clone()));
        let answer = quickjs::call(original, &self.object, &[argument]);
        generators.asked.take();
        match answer {
            Ok(answer) => self.answer.set(Some(answer)),
            Err(error) => return self.reply(Err(host.thrown(error))),
        }
        generators.answered.take();
        self.pass_answer_on(host)
    }

    /// Does nothing while QuickJS has not answered.
    fn pass_answer_on(self: &Rc<Self>, host: HostRef<'js>) -> Result<()> {
        let answer = self.answer.take();
        match answer.as_ref().and_then(quickjs::promise_outcome) {
            None => self.answer.set(answer),
            Some(Ok(result)) => self.reply(Ok(result))?,
            Some(Err(thrown)) => match host.returned_value(&thrown) {
                Some(value) => self.reply(Ok(iterator_result(host, value, true)?))?,
                None => self.reply(Err(thrown))?,
            },
        }
        Ok(())
    }

    fn reply(&self, outcome: Outcome<'js>) -> Result<()> {
        let current = self.current.borrow().clone();
        let settled = current.map_or(Ok(()), |deferred| deferred.settle(outcome));
        self.current.take();
        settled
    }

    /// Takes the next step of the `yield*` that the generator is in.
    fn delegate(self: &Rc<Self>, host: HostRef<'js>, phase: Phase, outcome: Outcome<'js>) -> Result<()> {
        let Some(delegation) = self.delegation.borrow().clone() else { return Ok(()) };
        match delegation.step(host, phase, outcome) {
            Step::Await(operand, phase) => {
                let generator = self.clone();
                let waiting = host.await_then(operand, delegation.site, move |outcome| {
                    generator.delegate(host, phase, outcome)?;
                    generator.serve(host)
                });
                waiting.or_else(|error| self.leave(host, Method::Throw, host.thrown(error)))
            }
            Step::Yield(value) => self.reply(Ok(iterator_result(host, value, false)?)),
            Step::Leave(method, value) => self.leave(host, method, value),
        }
    }

    fn leave(self: &Rc<Self>, host: HostRef<'js>, method: Method, value: Value<'js>) -> Result<()> {
        self.delegation.take();
        self.resume(host, method, value)
    }
}

impl<'js> Host<'js> {
    /// Says whether a promise that has just been made is one of QuickJS's answers.
    pub(super) fn claim_answer(&self, promise: Address) -> bool {
        let Generators { asked, by_answer, .. } = &self.promises.generators;
        asked.take().map(|generator| by_answer.borrow_mut().insert(promise, generator)).is_some()
    }

    /// The same for a promise that is being settled.
    pub(super) fn note_answer(&self, promise: Address) -> bool {
        let Generators { by_answer, answered, .. } = &self.promises.generators;
        let generator = by_answer.borrow_mut().remove(&promise);
        generator.map(|generator| answered.set(Some(generator))).is_some()
    }

    /// Call this after each of QuickJS's jobs.
    pub(super) fn serve_answered_generator(&'js self) -> Result<()> {
        let Generators { answered, arriving, .. } = &self.promises.generators;
        let (arriving, Some(generator)) = (arriving.take(), answered.take()) else { return Ok(()) };
        if arriving.is_some() {
            // What it has yielded is the inner iterator's first result.
            let Some(Ok(yielded)) = generator.answer.take().as_ref().and_then(quickjs::promise_outcome) else {
                return Ok(());
            };
            generator.delegation.replace(arriving);
            generator.delegate(self, Phase::Answered(Method::Next), Ok(self.get(&yielded, "value")?))?;
        } else {
            generator.pass_answer_on(self)?;
        }
        generator.serve(self)
    }
}
