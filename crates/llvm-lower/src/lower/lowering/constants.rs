//! Constants, which each region makes once, at its start.

use ir_attrs::{Attr, Context, Error, Float, Result, Type, WideInt};
use ir_dialects::llvm::{ConstantOp, PoisonOp, ZeroOp};
use ir_ops::{BlockId, InsertPoint, Loc, Module, OpId, Rewriter, Value};
use rustc_hash::FxHashMap;

use super::{Lowering, State};
use crate::lower::types::is_small_float;

#[derive(Default)]
pub(super) struct Constants {
    /// By the entry block in which they stand.
    known: FxHashMap<(BlockId, Attr), OpId>,
    pub made: Vec<OpId>,
}

impl Constants {
    /// The constant for use at `point`. Its type is that of `value`.
    pub fn get(
        &mut self,
        module: &mut Module<'_>,
        point: InsertPoint,
        value: Attr,
    ) -> Result<Value> {
        let (ctx, user) = (module.context(), next_op(module, point));
        let block = match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => module.op(op).block(),
            InsertPoint::Start(block) | InsertPoint::End(block) => Some(module.block(block)),
        };
        let block = block.ok_or_else(|| Error::invalid("a constant needs a block to stand in"))?;
        let entry = block.region().and_then(|region| region.entry()).unwrap_or(block).id();
        let start = InsertPoint::Start(entry);

        let known = self.known.get(&(entry, value)).map(|&op| module.op(op));
        if let Some(known) = known.filter(|op| op.block().is_some_and(|it| it.id() == entry)) {
            let (id, result) = (known.id(), known.result(0));
            // A pattern may have put its own op ahead of the constants.
            if user.is_some_and(|user| module.op(user).is_before(known)) {
                module.insert_op(id, start)?;
            }
            return Ok(result);
        }
        let ty = value.ty(ctx).ok_or_else(|| Error::invalid("a constant needs a type"))?;
        let loc = block.parent().map_or(Loc::UNKNOWN, |owner| owner.loc());
        let constant = ConstantOp::build(ctx, value).result_types(&[ty]).loc(loc);
        let id = constant.create(&mut Rewriter::new(module, start))?;
        self.known.insert((entry, value), id);
        self.made.push(id);
        Ok(module.op(id).result(0))
    }
}

impl State {
    /// The attribute for a size, a stride or an offset.
    pub(super) fn index_attr(&self, ctx: &Context, number: i64) -> Result<Attr> {
        let index = self.target.index_type();
        ctx.integer_attr(index, number).map_err(|_| {
            let index = index.display(ctx);
            Error::invalid(format!("{number} does not fit `index`, which is {index} on the target"))
        })
    }
}

fn next_op(module: &Module<'_>, point: InsertPoint) -> Option<OpId> {
    match point {
        InsertPoint::Before(op) => Some(op),
        InsertPoint::After(op) => module.op(op).next().map(|op| op.id()),
        InsertPoint::Start(block) => module.block(block).first_op().map(|op| op.id()),
        InsertPoint::End(_) => None,
    }
}

impl Lowering<'_, '_, '_> {
    /// The constant of a number or a vector that has an LLVM type.
    pub fn constant(&mut self, value: Attr) -> Result<Value> {
        // What is made next must come after the constant.
        let block = self.insertion_block()?.id();
        let next = next_op(self, self.insertion_point());
        let point = next.map_or(InsertPoint::End(block), InsertPoint::Before);
        self.set_insertion_point(point);
        let mut constants = std::mem::take(&mut self.state.constants);
        let constant = constants.get(self, point, value);
        self.state.constants = constants;
        constant
    }

    /// `number` in each lane of `ty`.
    pub fn splat_constant(&mut self, ty: Type, number: Attr) -> Result<Value> {
        match ty.as_vector(self.ctx) {
            Some(_) => self.constant(self.ctx.splat_elements(ty, number)?),
            None => self.constant(number),
        }
    }

    /// An integer or a vector of them, cut to its width.
    pub fn int(&mut self, ty: Type, value: i64) -> Result<Value> {
        let element = ty.element_type_or_self(self.ctx);
        let value = WideInt::from_i64(element.bit_width().unwrap_or(64), value);
        self.splat_constant(ty, self.ctx.wide_integer_attr(element, value)?)
    }

    /// A float or a vector of them.
    pub fn float(&mut self, ty: Type, value: f64) -> Result<Value> {
        let format = ty.element_type_or_self(self.ctx).as_float();
        let format = format.ok_or_else(|| Error::invalid("it needs a float"))?;
        self.splat_constant(ty, self.ctx.float_attr(Float::from_f64(format, value)))
    }

    pub fn poison(&mut self, ty: Type) -> Result<Value> {
        self.emit(PoisonOp::DEF, &[], ty)
    }

    pub fn zero(&mut self, ty: Type) -> Result<Value> {
        self.emit(ZeroOp::DEF, &[], ty)
    }

    /// A number of any builtin type, as one of the LLVM type `ty`, which may be wider.
    pub fn number_as(&self, number: Attr, ty: Type) -> Result<Attr> {
        let ctx = self.ctx;
        let bits = match (number.as_integer(ctx), number.as_float(ctx), ty.as_integer()) {
            (Some(integer), _, Some(ty)) => integer.value().resize_unsigned(ty.width()),
            (_, Some(float), Some(ty)) => WideInt::from_u128(ty.width(), float.to_bits()),
            _ => return Ok(number),
        };
        ctx.wide_integer_attr(ty, bits)
    }

    /// The same elements as numbers of the LLVM type `element`, which may be wider.
    pub fn elements_as(&self, value: Attr, element: Type) -> Result<Attr> {
        let ctx = self.ctx;
        let all = value.as_elements(ctx).ok_or_else(|| {
            Error::invalid(format!("LLVM has no constant {}", value.display(ctx).brief()))
        })?;
        match element.bit_width().filter(|_| all.element_type() != element) {
            Some(width) if is_small_float(all.element_type()) => {
                all.map(element, |float: Float| WideInt::from_u128(width, float.to_bits()))
            }
            Some(width) => all.map(element, |integer: WideInt| integer.resize_unsigned(width)),
            None if value.as_sparse_elements(ctx).is_some() => all.to_dense(),
            None => Ok(value),
        }
    }
}
