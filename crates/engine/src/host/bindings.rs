//! How an API written in Rust is shown to JavaScript.
//!
//! All natives share one signature and one trampoline, which keeps the wasm small. They never go through a
//! built-in that a snippet could have replaced.

use super::{Host, HostRef};
use crate::quickjs::{self, Slot};
use rquickjs::convert::Coerced;
use rquickjs::{Ctx, Error, Exception, IntoJs, Object, Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tickline_trace::Limit;

/// Closures live until the run ends, outside the JavaScript heap and its cap.
const MOST_NATIVES: usize = 1_000_000;
/// QuickJS checks its stack only when it enters interpreted code.
const DEEPEST_NATIVE: u32 = 1000;

type Native<'js> = dyn Fn(&Call<'js>) -> Result<Value<'js>> + 'js;

struct Closure<'js> {
    body: Rc<Native<'js>>,
    /// Its one function, if it is a method's.
    method: Option<Value<'js>>,
}

pub(super) struct Natives<'js> {
    closures: RefCell<Vec<Closure<'js>>>,
    running: Cell<usize>,
    depth: Cell<u32>,
    tag_key: Value<'js>,
}

impl<'js> Natives<'js> {
    pub fn new(ctx: &Ctx<'js>) -> Self {
        let tag_key = quickjs::private_symbol(ctx).expect("a symbol fits in the empty heap");
        Self { closures: RefCell::default(), running: Cell::new(0), depth: Cell::new(0), tag_key }
    }

    /// The function whose call is under way, if it is a method.
    pub fn running_method(&self) -> Option<Value<'js>> {
        self.closures.borrow()[self.running.get()].method.clone()
    }
}

/// One call of a native function. Under `new`, `this` is `new.target`.
pub struct Call<'js> {
    pub host: HostRef<'js>,
    pub this: Value<'js>,
    pub args: Vec<Value<'js>>,
    pub bound: Option<[Value<'js>; 2]>,
}

impl<'js> Call<'js> {
    pub fn arg(&self, index: usize) -> Value<'js> {
        self.args.get(index).cloned().unwrap_or_else(|| self.host.undefined())
    }

    pub fn rest(&self, from: usize) -> Vec<Value<'js>> {
        self.args.get(from..).unwrap_or_default().to_vec()
    }

    pub fn text(&self, index: usize) -> Result<String> {
        self.host.text(&self.arg(index))
    }

    pub fn number(&self, index: usize) -> Result<f64> {
        Ok(self.arg(index).get::<Coerced<f64>>()?.0)
    }

    pub fn callback(&self, index: usize) -> Result<Value<'js>> {
        let callback = self.arg(index);
        if callback.is_function() { Ok(callback) } else { Err(crate::language::not_a_callback(self.host, &callback)) }
    }

    /// The result of a function that returns nothing.
    pub fn done(&self) -> Result<Value<'js>> {
        Ok(self.host.undefined())
    }
}

/// Ties a JavaScript object to an entry in one of the host's tables, out of a snippet's sight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Timer,
    Immediate,
    Node,
    /// An element's `classList`, `style` or `dataset`.
    NodeView,
    /// An error that has been reworded, if it needed that.
    Explained,
    Stream,
    Server,
    HttpMessage,
}

impl<'js> Host<'js> {
    pub fn call(&self, function: &Value<'js>, args: &[Value<'js>]) -> Result<Value<'js>> {
        quickjs::call(function, &self.undefined(), args)
    }

    pub fn call_method(&self, this: &Value<'js>, name: &str, args: &[Value<'js>]) -> Result<Value<'js>> {
        quickjs::call(&self.get(this, name)?, this, args)
    }

    pub fn type_error(&self, message: &str) -> Error {
        Exception::throw_type(&self.ctx, message)
    }

    /// For a method whose `this` is not of its class.
    pub fn illegal_invocation(&self) -> Error {
        self.type_error("Illegal invocation")
    }

    /// Throws an error that has just been made, or whatever its making threw.
    pub fn throw(&self, error: Result<Value<'js>>) -> Error {
        error.map_or_else(|failure| failure, |error| self.ctx.throw(error))
    }

    /// Makes sure that an error from `rquickjs` itself, such as a failed conversion, is thrown in JavaScript.
    pub(crate) fn raise(&self, error: Error) {
        if !error.is_exception() {
            self.type_error("Invalid argument");
        }
    }

    /// Takes the exception behind a failed call.
    pub fn thrown(&self, error: Error) -> Value<'js> {
        self.raise(error);
        let thrown = self.ctx.catch();
        if thrown.type_of() == rquickjs::Type::Uninitialized { self.undefined() } else { thrown }
    }

    /// Registers a closure for [`quickjs::function`], to make many functions from it.
    pub fn native(&self, body: impl Fn(&Call<'js>) -> Result<Value<'js>> + 'js) -> usize {
        self.keep(Rc::new(body))
    }

    fn keep(&self, body: Rc<Native<'js>>) -> usize {
        let mut closures = self.natives.closures.borrow_mut();
        closures.push(Closure { body, method: None });
        if closures.len() > MOST_NATIVES {
            self.meter.exceed(Limit::Memory);
        }
        closures.len() - 1
    }

    pub fn function(&self, name: &str, body: impl Fn(&Call<'js>) -> Result<Value<'js>> + 'js) -> Result<Value<'js>> {
        quickjs::function(&self.ctx, self.native(body), name, 0, None)
    }

    /// Defines an enumerable property.
    pub fn set(&self, object: &Object<'js>, key: &str, value: impl IntoJs<'js>) -> Result<()> {
        self.define(object, key, &self.value(value)?, true)
    }

    pub fn define(&self, object: &Object<'js>, key: &str, value: &Value<'js>, enumerable: bool) -> Result<()> {
        quickjs::define(object, &self.value(key)?, Slot::Data(value), enumerable)
    }

    /// Defines a method that is not enumerable.
    pub fn method(
        &self,
        object: &Object<'js>,
        name: &str,
        body: impl Fn(&Call<'js>) -> Result<Value<'js>> + 'js,
    ) -> Result<()> {
        self.define_native(object, name, 0, self.native(body))
    }

    /// The same for a closure that serves no other function, with the `length` that the standard gives it.
    pub fn define_native(&self, object: &Object<'js>, name: &str, length: u8, native: usize) -> Result<()> {
        self.define(object, name, &self.method_of(native, name, length)?, false)
    }

    /// It lasts for the whole run, in return for cheaper [stacks](Self::stack).
    pub fn method_of(&self, native: usize, name: &str, length: u8) -> Result<Value<'js>> {
        let function = quickjs::function(&self.ctx, native, name, length, None)?;
        self.natives.closures.borrow_mut()[native].method = Some(function.clone());
        Ok(function)
    }

    /// One closure is both getter and setter: a setter's call has an argument.
    pub fn accessor(
        &self,
        object: &Object<'js>,
        name: &str,
        body: impl Fn(&Call<'js>) -> Result<Value<'js>> + 'js,
    ) -> Result<()> {
        self.define_accessor(object, name, self.native(body))
    }

    fn define_accessor(&self, object: &Object<'js>, name: &str, native: usize) -> Result<()> {
        let function = quickjs::function(&self.ctx, native, name, 0, None)?;
        quickjs::define(object, &self.value(name)?, Slot::Accessor { getter: &function, setter: &function }, false)
    }

    /// A property that is built at its first use, so that a run pays only for the APIs that it touches.
    pub fn lazy(
        &'js self,
        object: &Object<'js>,
        name: &'static str,
        build: fn(HostRef<'js>) -> Result<Value<'js>>,
    ) -> Result<()> {
        self.lazy_with(object, name, Box::new(move || build(self)))
    }

    pub fn lazy_with(
        &'js self,
        object: &Object<'js>,
        name: &'static str,
        build: Box<dyn Fn() -> Result<Value<'js>> + 'js>,
    ) -> Result<()> {
        let owner = object.clone();
        self.accessor(object, name, move |call| {
            let value = call.args.first().cloned().map_or_else(&build, Ok)?;
            self.define(&owner, name, &value, false)?;
            Ok(value)
        })
    }

    /// Makes `function` a constructor of objects that inherit from `prototype`.
    pub fn make_class(&self, function: &Value<'js>, prototype: &Object<'js>) -> Result<()> {
        let class = function.get::<rquickjs::Function>()?.with_constructor(true);
        self.define(&class, "prototype", prototype.as_value(), false)?;
        self.define(prototype, "constructor", function, false)
    }

    pub fn tag(&self, object: &Object<'js>, tag: Tag, index: usize) -> Result<()> {
        let packed = Value::new_int(self.ctx.clone(), (index as i32) << 6 | tag as i32);
        quickjs::define(object, &self.natives.tag_key, Slot::Data(&packed), false)
    }

    pub fn tagged(&self, value: &Value<'js>, tag: Tag) -> Option<usize> {
        let object = value.as_object().filter(|_| !value.is_proxy())?;
        let packed = quickjs::own_property(object, &self.natives.tag_key).ok()??.value.as_int()?;
        (packed & 63 == tag as i32).then_some(packed as usize >> 6)
    }

    /// Is a snippet's call of some API under way? If not, the loop is the caller.
    pub fn is_inside_call(&self) -> bool {
        self.natives.depth.get() > 0
    }

    pub(crate) fn on_call(&'js self, native: usize, call: &Call<'js>) -> Result<Value<'js>> {
        // The watcher's wrappers, which have bound values, still name the jobs that a stopped run leaves behind.
        if self.check().is_err() && call.bound.is_none() {
            return Err(quickjs::throw_uncatchable(&self.ctx));
        }
        let depth = self.natives.depth.get();
        if depth > DEEPEST_NATIVE {
            return Err(Exception::throw_range(&self.ctx, "Maximum call stack size exceeded"));
        }
        let body = self.natives.closures.borrow()[native].body.clone();
        self.spend(4);
        self.natives.depth.set(depth + 1);
        let (outer, outer_stack) = (self.natives.running.replace(native), self.stack_reader.known.take());
        let result = body(call);
        self.stack_reader.known.set(outer_stack);
        self.natives.running.set(outer);
        self.natives.depth.set(depth);
        result
    }
}
