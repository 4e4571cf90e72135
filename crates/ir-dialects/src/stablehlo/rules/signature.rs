//! What an op's results are inferred from.

use ir_attrs::{Context, Dictionary, Result, Type};
use ir_ops::def::{AttrKey, AttrValue, Required};

use super::{Tensor, fault};

/// The operand types and properties of an op, which may not exist yet.
#[derive(Clone, Copy)]
pub struct Signature<'a> {
    pub ctx: &'a Context,
    pub operands: &'a [Type],
    pub properties: Dictionary,
}

impl<'a> Signature<'a> {
    /// The operand at a position.
    pub fn tensor(self, index: usize) -> Result<Tensor<'a>> {
        let ty = self.operands.get(index).ok_or_else(|| fault(format_args!("needs an operand")))?;
        Tensor::of(self.ctx, *ty)
    }

    pub fn get<O, T: AttrValue<'a>>(self, key: AttrKey<O, T, Required>) -> Result<T> {
        let name = key.as_str();
        self.property(name).ok_or_else(|| fault(format_args!("needs the attribute `{name}`")))
    }

    pub fn property<T: AttrValue<'a>>(self, name: &str) -> Option<T> {
        T::from_attr(self.ctx, self.properties.get(self.ctx, name)?)
    }
}

/// What a rule may infer: one type or several.
pub trait Inferred {
    fn append_to(self, results: &mut Vec<Type>);
}

impl Inferred for Type {
    fn append_to(self, results: &mut Vec<Type>) {
        results.push(self);
    }
}

impl Inferred for Vec<Type> {
    fn append_to(mut self, results: &mut Vec<Type>) {
        results.append(&mut self);
    }
}

/// Hands on what the rule of the op called `name` has given.
pub fn infer(name: &str, inferred: Result<impl Inferred>, results: &mut Vec<Type>) -> Result<()> {
    let inferred = inferred.map_err(|error| fault(format_args!("`{name}` {}", error.message())))?;
    inferred.append_to(results);
    Ok(())
}
