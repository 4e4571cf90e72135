//! Complex, tuple and function types.

use super::Type;
use crate::context::hash_of;
use crate::{Context, Error, Result};

#[derive(PartialEq, Hash)]
pub(crate) struct ComplexData(pub(super) Type);

#[derive(PartialEq)]
pub(crate) struct TupleData(pub(super) Box<[Type]>);

/// The inputs and results of a function type.
#[derive(Debug, PartialEq, Eq)]
pub struct FunctionType {
    types: Box<[Type]>,
    input_count: usize,
}

impl FunctionType {
    /// The types of the arguments.
    #[inline]
    pub fn inputs(&self) -> &[Type] {
        &self.types[..self.input_count]
    }

    /// The types of the results.
    #[inline]
    pub fn results(&self) -> &[Type] {
        &self.types[self.input_count..]
    }
}

impl Context {
    /// `complex<part>`. The part must be an integer or float type.
    #[doc(alias = "ComplexType")]
    pub fn complex_type(&self, part: Type) -> Result<Type> {
        let check = |_: &_| match part.can_be_element_of(self, crate::Container::Complex) {
            true => self.measure(9, [part.0]),
            false => Err(Error::invalid(format!(
                "the parts of a complex number are integers or floats, not {}",
                part.display(self)
            ))),
        };
        self.intern_value(ComplexData(part), check).map(Type)
    }

    /// `tuple<members...>`.
    #[doc(alias = "TupleType")]
    pub fn tuple_type(&self, members: &[Type]) -> Result<Type> {
        let make = || {
            let mut extent = self.measure(7, members.iter().map(|ty| ty.0))?;
            extent.named |= members.len() > crate::text::LONGEST_INLINE_TUPLE;
            Ok((TupleData(members.into()), extent))
        };
        self.intern(hash_of(members), |tuple: &TupleData| *tuple.0 == *members, make).map(Type)
    }

    /// `(inputs...) -> (results...)`.
    pub fn function_type(&self, inputs: &[Type], results: &[Type]) -> Result<Type> {
        let matches = |ty: &FunctionType| ty.inputs() == inputs && ty.results() == results;
        let make = || {
            let types: Box<[Type]> = [inputs, results].concat().into();
            let extent = self.measure(8, types.iter().map(|ty| ty.0))?;
            Ok((FunctionType { types, input_count: inputs.len() }, extent))
        };
        self.intern(hash_of(&(inputs, results)), matches, make).map(Type)
    }
}

impl Type {
    /// The type of the parts, if this is a complex type.
    #[inline]
    pub fn as_complex(self, ctx: &Context) -> Option<Type> {
        ctx.try_resolve::<ComplexData>(self.0).map(|complex| complex.0)
    }

    /// The members, if this is a tuple type.
    #[inline]
    pub fn as_tuple(self, ctx: &Context) -> Option<&[Type]> {
        ctx.try_resolve::<TupleData>(self.0).map(|tuple| &*tuple.0)
    }

    /// The inputs and results, if this is a function type.
    #[inline]
    pub fn as_function(self, ctx: &Context) -> Option<&FunctionType> {
        ctx.try_resolve(self.0)
    }
}
