//! The functions that LLVM calls to round to `bf16`, which GCC's runtime library lacks before
//! release 13. It calls them even to choose between two such numbers, so no lowering of the
//! arithmetic could do without them.

use ir_attrs::{Attr, Context, Error, Result, Type};
use ir_dialects::llvm::{self, FCmpOp, FCmpPredicate, ICmpOp, ICmpPredicate, Linkage};
use ir_ops::def::{OpDef, lookup_op};
use ir_ops::{InsertPoint, Module, OpState, Rewriter, Value};
use llvm_dl::{Arch, FunctionType};

use super::Target;

/// Defines them at the start of the module, weakly, so that several modules can be linked.
/// `floats` are the types that the module has.
pub(super) fn define_rounding(
    module: &mut Module<'_>,
    target: &Target,
    floats: &[Type],
) -> Result<()> {
    let Some(body) = module.body().map(|body| body.id()) else { return Ok(()) };
    if !floats.contains(&Type::BF16) || !rounds_by_calls(target) {
        return Ok(());
    }
    let ctx = module.context();
    for &ty in [Type::F32].iter().chain(floats) {
        let name = match ty.bit_width() {
            Some(32) => ctx.name("__truncsfbf2"),
            Some(64) => ctx.name("__truncdfbf2"),
            Some(80) => ctx.name("__truncxfbf2"),
            Some(128) => ctx.name("__trunctfbf2"),
            _ => continue,
        };
        if module.root().symbol(name).is_some() {
            continue;
        }
        let at = &mut Rewriter::new(module, InsertPoint::Start(body));
        let (region, loc) = (at.create_region(), at.root().loc());
        at.set_default_loc(loc);
        let signature = ctx.intern_type(FunctionType::new(Type::BF16, &[ty], false))?;
        let function = llvm::FuncOp::build(ctx, name, signature);
        function.set(llvm::FuncOp::LINKAGE, Linkage::Weak).regions(&[region]).create(at)?;
        let entry = at.start_block(region, &[ty]);
        let exact = at.block(entry).arguments()[0];
        let rounded = Body { ctx, at }.round(exact)?;
        llvm::ReturnOp::build(ctx, Some(rounded)).create(at)?;
    }
    Ok(())
}

/// The others round in line, or cannot return a `bf16` at all.
fn rounds_by_calls(target: &Target) -> bool {
    use Arch::*;
    let calling = [X86, X86_64, Arm, ArmEb, Thumb, ThumbEb, RiscV32, RiscV64];
    target.triple().is_none_or(|triple| calling.contains(&triple.arch()))
}

struct Body<'a, 'm, 'c> {
    ctx: &'c Context,
    at: &'a mut Rewriter<'m, 'c>,
}

impl Body<'_, '_, '_> {
    /// To the nearest, and at a tie to the even one.
    fn round(&mut self, exact: Value) -> Result<Value> {
        let bits = match self.at.value_type(exact) {
            Type::F32 => self.emit(llvm::BitcastOp::DEF, &[exact], Type::I32)?,
            wide => self.narrow_to_odd(exact, wide)?,
        };
        let high = self.with(llvm::LShrOp::DEF, bits, 16)?;
        let parity = self.with(llvm::AndOp::DEF, high, 1)?;
        let bias = self.with(llvm::AddOp::DEF, parity, 0x7fff)?;
        let sum = self.emit(llvm::AddOp::DEF, &[bits, bias], Type::I32)?;
        let nearest = self.with(llvm::LShrOp::DEF, sum, 16)?;

        // The sum could turn a NaN into an infinity or a zero.
        let (size, infinity) =
            (self.with(llvm::AndOp::DEF, bits, i32::MAX)?, self.int(0x7f80_0000)?);
        let is_nan = ICmpOp::build(self.ctx, size, infinity, ICmpPredicate::Ugt);
        let is_nan = is_nan.result_types(&[Type::I1]).value(self.at)?;
        let quiet = self.with(llvm::OrOp::DEF, high, 0x40)?;
        let chosen = self.emit(llvm::SelectOp::DEF, &[is_nan, quiet, nearest], Type::I32)?;
        let chosen = self.emit(llvm::TruncOp::DEF, &[chosen], Type::I16)?;
        self.emit(llvm::BitcastOp::DEF, &[chosen], Type::BF16)
    }

    /// The bits of the `f32` toward zero, with the last one set if any were lost. Unlike the nearest
    /// `f32`, that rounds again as `exact` would.
    fn narrow_to_odd(&mut self, exact: Value, wide: Type) -> Result<Value> {
        let nearest = self.emit(llvm::FPTruncOp::DEF, &[exact], Type::F32)?;
        let back = self.emit(llvm::FPExtOp::DEF, &[nearest], wide)?;
        let sizes = [
            self.emit(llvm::FAbsOp::DEF, &[back], wide)?,
            self.emit(llvm::FAbsOp::DEF, &[exact], wide)?,
        ];
        let mut bits = self.emit(llvm::BitcastOp::DEF, &[nearest], Type::I32)?;
        for (predicate, step) in
            [(FCmpPredicate::Ogt, llvm::SubOp::DEF), (FCmpPredicate::One, llvm::OrOp::DEF)]
        {
            let holds = FCmpOp::build(self.ctx, sizes[0], sizes[1], predicate);
            let holds = holds.result_types(&[Type::I1]).value(self.at)?;
            let one = self.emit(llvm::ZExtOp::DEF, &[holds], Type::I32)?;
            bits = self.emit(step, &[bits, one], Type::I32)?;
        }
        Ok(bits)
    }

    fn int(&mut self, number: i32) -> Result<Value> {
        llvm::ConstantOp::build(self.ctx, Attr::i32(number))
            .result_types(&[Type::I32])
            .value(self.at)
    }

    fn with(&mut self, def: &OpDef, lhs: Value, rhs: i32) -> Result<Value> {
        let rhs = self.int(rhs)?;
        self.emit(def, &[lhs, rhs], Type::I32)
    }

    fn emit(&mut self, def: &OpDef, operands: &[Value], ty: Type) -> Result<Value> {
        let unregistered = || Error::invalid(format!("`{}` is not registered", def.name));
        let mut state = OpState::of(lookup_op(self.ctx, def.name).ok_or_else(unregistered)?);
        (state.operands, state.result_types) = (operands.to_vec(), vec![ty]);
        self.at.create(state).map(|op| self.at.op(op).result(0))
    }
}
