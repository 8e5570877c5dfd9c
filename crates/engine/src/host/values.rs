//! Reading and making plain JavaScript values.

use super::Host;
use crate::quickjs::{self, Slot};
use rquickjs::convert::Coerced;
use rquickjs::{Array, IntoJs, Object, Result, Symbol, Value};

pub fn is_truthy(value: &Value) -> bool {
    value.get::<Coerced<bool>>().is_ok_and(|truth| truth.0)
}

pub fn is_nullish(value: &Value) -> bool {
    value.is_null() || value.is_undefined()
}

impl<'js> Host<'js> {
    pub fn undefined(&self) -> Value<'js> {
        Value::new_undefined(self.ctx.clone())
    }

    pub fn null(&self) -> Value<'js> {
        Value::new_null(self.ctx.clone())
    }

    pub fn value(&self, value: impl IntoJs<'js>) -> Result<Value<'js>> {
        value.into_js(&self.ctx)
    }

    pub fn object(&self) -> Result<Object<'js>> {
        Object::new(self.ctx.clone())
    }

    /// An object with no prototype.
    pub fn bare_object(&self) -> Result<Object<'js>> {
        Object::new_proto(self.ctx.clone(), None)
    }

    pub fn array(&self, items: Vec<Value<'js>>) -> Result<Value<'js>> {
        let array = Array::new(self.ctx.clone())?.into_object();
        for (index, item) in items.iter().enumerate() {
            quickjs::define(&array, &self.value(index as u32)?, Slot::Data(item), true)?;
        }
        Ok(array.into_value())
    }

    pub fn symbol_for(&self, name: &str) -> Result<Value<'js>> {
        Ok(Symbol::new_global(self.ctx.clone(), name)?.into_value())
    }

    /// `String(value)`, except that a symbol throws.
    pub fn text(&self, value: &Value<'js>) -> Result<String> {
        let text = value.get::<Coerced<rquickjs::String>>()?.0.to_string_lossy()?;
        self.spend(text.len() as u64 / 16);
        Ok(text)
    }

    /// `value[key]`, or `undefined` for a value that is not an object.
    pub fn get(&self, value: &Value<'js>, key: &str) -> Result<Value<'js>> {
        value.as_object().map_or_else(|| Ok(self.undefined()), |object| object.get(key))
    }

    /// Is this member of an options object truthy?
    pub fn option(&self, options: &Value<'js>, key: &str) -> Result<bool> {
        Ok(is_truthy(&self.get(options, key)?))
    }
}
