//! What the patterns share, and the pieces of LLVM code that they are written in.

mod constants;
mod descriptor;
mod escapes;
mod indices;
mod instructions;
mod loops;
mod memory;
mod symbols;
mod unranked;

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

pub use descriptor::{Descriptor, index_value};
pub(super) use escapes::has_memrefs_in_globals;
use ir_attrs::{Attr, Context, Name, Result, Type};
use ir_ops::{Converter, InsertPoint, Module, OpId, Value};
use rustc_hash::FxHashMap;
pub use symbols::call_external;
pub(super) use unranked::Unranked;

use super::library::TakenNames;
use super::{Target, bfloat};

/// What the patterns of [`ConvertToLlvm`](crate::ConvertToLlvm) share.
pub struct State {
    target: Target,
    constants: constants::Constants,
    /// By the lowered value and the memref type that it was taken as.
    descriptors: FxHashMap<(Value, Type), Rc<Descriptor>>,
    /// Stand-ins for descriptors, which get their fields only if something uses them whole.
    unpacked: Vec<(OpId, Rc<Descriptor>)>,
    /// Ops with one result and no effect that were made in case they are needed, oldest first.
    spare: Vec<OpId>,
    /// The private constants of each symbol table, by value.
    literals: FxHashMap<(OpId, Attr), Name>,
    fresh_names: usize,
    taken_names: TakenNames,
    has_memrefs_in_globals: bool,
    /// The float types that have been met.
    pub(super) floats: Vec<Type>,
}

impl State {
    pub(super) fn new(module: &Module<'_>, target: Target, taken_names: TakenNames) -> Self {
        let (constants, descriptors, unpacked, spare, literals, floats) = Default::default();
        Self {
            target,
            constants,
            descriptors,
            unpacked,
            spare,
            literals,
            fresh_names: 0,
            taken_names,
            has_memrefs_in_globals: has_memrefs_in_globals(module.root()),
            floats,
        }
    }

    /// The machine that the module is lowered for.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Ends the lowering, once the casts are gone.
    pub(super) fn finish(mut self, module: &mut Module<'_>) -> Result<()> {
        for (stand_in, descriptor) in std::mem::take(&mut self.unpacked) {
            descriptor.pack_if_used(module, &mut self, stand_in)?;
        }
        for &id in self.spare.iter().rev().chain(&self.constants.made) {
            let op = module.op(id);
            if !op.is_erased() && !module.has_uses(op.result(0)) {
                module.erase_op(id)?;
            }
        }
        bfloat::define_rounding(module, &self.target, &self.floats)
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("target", &self.target).finish_non_exhaustive()
    }
}

/// A converter with methods that make LLVM code. Their values have LLVM's types unless they say so.
pub(super) struct Lowering<'a, 'm, 'c> {
    converter: &'a mut Converter<'m, 'c, State>,
    pub ctx: &'c Context,
}

impl<'a, 'm, 'c> Lowering<'a, 'm, 'c> {
    pub fn new(converter: &'a mut Converter<'m, 'c, State>) -> Self {
        Self { ctx: converter.context(), converter }
    }

    pub fn target(&self) -> &Target {
        &self.state.target
    }

    /// The LLVM type of the op's first result.
    pub fn result_type(&mut self, op: impl Into<OpId>) -> Result<Type> {
        let ty = self.op(op.into()).result_types()[0];
        self.convert_type(ty)
    }

    /// The op's operands, converted.
    pub fn operands(&mut self, op: impl Into<OpId>) -> Result<super::Values> {
        let mut values = super::Values::from_slice(self.op(op.into()).operands());
        for value in &mut values {
            *value = self.converted(*value)?;
        }
        Ok(values)
    }

    /// Runs `emit` with the insertion point at `point`.
    pub fn at<T>(
        &mut self,
        point: InsertPoint,
        emit: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let before = self.insertion_point();
        self.set_insertion_point(point);
        let outcome = emit(self);
        self.set_insertion_point(before);
        outcome
    }

    /// Lets the op that gives `value` go if nothing comes to use it.
    pub fn spare(&mut self, value: Value) -> Value {
        let op = self.defining_op(value).map(|op| op.id());
        self.state.spare.extend(op);
        value
    }
}

impl<'m, 'c> Deref for Lowering<'_, 'm, 'c> {
    type Target = Converter<'m, 'c, State>;

    fn deref(&self) -> &Self::Target {
        self.converter
    }
}

impl DerefMut for Lowering<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.converter
    }
}
