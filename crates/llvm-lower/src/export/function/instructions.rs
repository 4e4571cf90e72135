//! One line for each op, and the instructions that only compute.

use ir_attrs::{Result, Type};
use ir_dialects::llvm::*;
use ir_ops::Op;

use crate::export::constant::gep_flags;
use crate::export::module::refuse_foreign_attributes;
use crate::export::opcode::{Cast, Integer, Opcode, Real};
use crate::export::text::{List, Piece, keyword, put};
use crate::export::types::{Lanes, holds_floats};
use crate::export::values::{Typed, typed};
use crate::export::{Writer, unwritable, view};

impl Piece for FastmathFlags {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        const WORDS: [&str; 7] =
            [" nnan", " ninf", " nsz", " arcp", " contract", " afn", " reassoc"];
        match self {
            Self::NONE => {}
            Self::FAST => put!(w, " fast"),
            _ => (0..)
                .zip(WORDS)
                .for_each(|(bit, word)| put!(w, (self.bits() >> bit & 1 == 1).then_some(word))),
        }
    }
}

impl Piece for IntegerOverflowFlags {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        put!(
            w,
            self.contains(Self::NUW).then_some(" nuw"),
            self.contains(Self::NSW).then_some(" nsw")
        );
    }
}

impl<'m> Writer<'m> {
    pub(super) fn instruction(&mut self, op: Op<'m>) -> Result<()> {
        match op.results().first() {
            Some(&result) if !self.values.is_computed(result) => return Ok(()),
            _ => {}
        }
        let opcode = self.opcodes.of(op);
        match opcode {
            Opcode::Other => return Err(unwritable(op)),
            Opcode::BlockTag => return Ok(()),
            Opcode::DebugRecord => return self.debug_record(op),
            _ => put!(self, "  "),
        }
        if let Some(&result) = op.results().first()
            && !self.is_void(op.result_types()[0])
        {
            put!(self, result, " = ");
        }
        self.operation(op, opcode)?;
        self.debug_location(op);
        if !op.discardable_attributes().is_empty() {
            refuse_foreign_attributes(op, |_| false)?;
            self.relaxations(op);
        }
        put!(self, "\n");
        self.checked(op)
    }

    fn is_void(&self, ty: Type) -> bool {
        !ty.is_number() && ty.downcast::<llvm_dl::VoidType>(self.ctx).is_some()
    }

    fn operation(&mut self, op: Op<'m>, opcode: Opcode) -> Result<()> {
        let operands = op.operands();
        match opcode {
            Opcode::Integer(operation) => {
                put!(self, operation.word());
                self.integer_flags(op, operation)?;
                self.pair(op)?;
            }
            Opcode::Real(operation) => {
                put!(self, operation.word(), real_flags(op, operation)?);
                self.pair(op)?;
            }
            Opcode::Cast(cast) => self.cast(op, cast)?,
            Opcode::FNeg => put!(
                self,
                "fneg",
                view(op, FNegOp::cast)?.fastmath_flags()?,
                " ",
                Typed(operands[0])
            ),
            Opcode::ICmp => {
                put!(self, "icmp ", view(op, ICmpOp::cast)?.predicate()?.as_str());
                self.pair(op)?;
            }
            Opcode::FCmp => {
                let compare = view(op, FCmpOp::cast)?;
                put!(
                    self,
                    "fcmp",
                    compare.fastmath_flags()?,
                    " ",
                    keyword(compare.predicate()?.as_str())
                );
                self.pair(op)?;
            }
            Opcode::Select => {
                let flags = view(op, SelectOp::cast)?.fastmath_flags()?;
                put!(self, "select", self.flags_for_result(op, flags), " ", List(typed(operands)));
            }
            Opcode::Freeze => put!(self, "freeze ", List(typed(operands))),
            Opcode::ExtractElement => put!(self, "extractelement ", List(typed(operands))),
            Opcode::InsertElement => put!(self, "insertelement ", List(typed(operands))),
            Opcode::ExtractValue => {
                self.at_position(op, "extractvalue ", view(op, ExtractValueOp::cast)?.position()?);
            }
            Opcode::InsertValue => {
                self.at_position(op, "insertvalue ", view(op, InsertValueOp::cast)?.position()?);
            }
            Opcode::ShuffleVector => self.shuffle(view(op, ShuffleVectorOp::cast)?)?,
            Opcode::Gep => self.gep(view(op, GEPOp::cast)?)?,

            Opcode::Alloca => self.alloca(view(op, AllocaOp::cast)?)?,
            Opcode::Load => self.load(view(op, LoadOp::cast)?)?,
            Opcode::Store => self.store(view(op, StoreOp::cast)?)?,
            Opcode::AtomicRmw => self.atomic_update(view(op, AtomicRMWOp::cast)?)?,
            Opcode::CmpXchg => self.atomic_exchange(view(op, AtomicCmpXchgOp::cast)?)?,
            Opcode::Fence => self.fence(view(op, FenceOp::cast)?)?,
            Opcode::VaArg => put!(
                self,
                "va_arg ",
                List(typed(operands)),
                ", ",
                List(op.result_types().iter().copied())
            ),

            Opcode::Call => self.call(view(op, CallOp::cast)?)?,
            Opcode::Invoke => self.invoke(view(op, InvokeOp::cast)?)?,
            Opcode::InlineAsm => self.inline_assembly(view(op, InlineAsmOp::cast)?)?,
            Opcode::CallIntrinsic => self.named_intrinsic(view(op, CallIntrinsicOp::cast)?)?,
            Opcode::Intrinsic => self.intrinsic(op)?,

            Opcode::Br => self.jump(view(op, BrOp::cast)?)?,
            Opcode::CondBr => self.branch(view(op, CondBrOp::cast)?)?,
            Opcode::Switch => self.switch(view(op, SwitchOp::cast)?)?,
            Opcode::IndirectBr => self.indirect_jump(view(op, IndirectBrOp::cast)?),
            Opcode::Landingpad => self.landing_pad(view(op, LandingpadOp::cast)?)?,
            Opcode::Resume => put!(self, "resume ", List(typed(operands))),
            Opcode::Return if operands.is_empty() => put!(self, "ret void"),
            Opcode::Return => put!(self, "ret ", Typed(operands[0])),
            Opcode::Unreachable => put!(self, "unreachable"),
            _ => return Err(unwritable(op)),
        }
        Ok(())
    }

    /// Two operands after their one type.
    #[inline]
    fn pair(&mut self, op: Op<'m>) -> Result<()> {
        let &[left, right] = op.operands() else { return Err(op.error("needs two operands")) };
        put!(self, " ", Typed(left), ", ", right);
        Ok(())
    }

    /// `flags`, if the result of `op` can have any.
    pub(super) fn flags_for_result(
        &self,
        op: Op<'m>,
        flags: FastmathFlags,
    ) -> Option<FastmathFlags> {
        let applies = !flags.is_empty()
            && op.result_types().first().is_some_and(|&ty| holds_floats(self.ctx, ty));
        applies.then_some(flags)
    }

    fn integer_flags(&mut self, op: Op<'m>, operation: Integer) -> Result<()> {
        let exact = |is_exact: bool| is_exact.then_some(" exact");
        match operation {
            Integer::Add => put!(self, view(op, AddOp::cast)?.overflow_flags()?),
            Integer::Sub => put!(self, view(op, SubOp::cast)?.overflow_flags()?),
            Integer::Mul => put!(self, view(op, MulOp::cast)?.overflow_flags()?),
            Integer::Shl => put!(self, view(op, ShlOp::cast)?.overflow_flags()?),
            Integer::UDiv => put!(self, exact(view(op, UDivOp::cast)?.is_exact()?)),
            Integer::SDiv => put!(self, exact(view(op, SDivOp::cast)?.is_exact()?)),
            Integer::LShr => put!(self, exact(view(op, LShrOp::cast)?.is_exact()?)),
            Integer::AShr => put!(self, exact(view(op, AShrOp::cast)?.is_exact()?)),
            Integer::Or => put!(self, view(op, OrOp::cast)?.is_disjoint()?.then_some(" disjoint")),
            Integer::URem | Integer::SRem | Integer::And | Integer::Xor => {}
        }
        Ok(())
    }

    fn cast(&mut self, op: Op<'m>, cast: Cast) -> Result<()> {
        let (&[from], &[to]) = (op.operands(), op.result_types()) else {
            return Err(op.error("needs one operand and one result"));
        };
        put!(self, cast.word());
        match cast {
            Cast::Trunc => put!(self, view(op, TruncOp::cast)?.overflow_flags()?),
            Cast::ZExt => put!(self, view(op, ZExtOp::cast)?.non_neg()?.then_some(" nneg")),
            Cast::UiToFp => put!(self, view(op, UIToFPOp::cast)?.non_neg()?.then_some(" nneg")),
            _ => {}
        }
        put!(self, " ", Typed(from), " to ", to);
        if let Some(conversion) = IntToPtrOp::cast(op) {
            self.dereferenceable(conversion.dereferenceable()?);
        }
        Ok(())
    }

    fn at_position(&mut self, op: Op<'m>, word: &str, position: &[i64]) {
        if position.is_empty() {
            self.fail("needs a position");
        }
        put!(self, word, List(typed(op.operands())), ", ", List(position.iter().copied()));
    }

    fn shuffle(&mut self, op: ShuffleVectorOp<'m>) -> Result<()> {
        let mask = op.mask()?;
        let is_scalable = Lanes::of(self.ctx, op.operand_type(0)).is_some_and(|it| it.is_scalable);
        put!(self, "shufflevector ", List(typed(op.operands())), ", <");
        put!(self, is_scalable.then_some("vscale x "), mask.len(), " x i32> ");
        if mask.iter().all(|&lane| lane == 0) {
            put!(self, "zeroinitializer");
            return Ok(());
        }
        let lanes = mask
            .iter()
            .map(|&lane| ("i32 ", (lane >= 0).then_some(lane), (lane < 0).then_some("poison")));
        put!(self, "<", List(lanes), ">");
        Ok(())
    }

    fn gep(&mut self, op: GEPOp<'m>) -> Result<()> {
        put!(
            self,
            "getelementptr ",
            gep_flags(op.no_wrap_flags()?),
            op.elem_type()?,
            ", ",
            Typed(op.base())
        );
        for index in op.indices()? {
            match index {
                GEPIndex::Constant(index) => put!(self, ", i32 ", index),
                GEPIndex::Dynamic(value) => put!(self, ", ", Typed(value)),
            }
        }
        Ok(())
    }
}

fn real_flags(op: Op<'_>, operation: Real) -> Result<FastmathFlags> {
    match operation {
        Real::Add => view(op, FAddOp::cast)?.fastmath_flags(),
        Real::Sub => view(op, FSubOp::cast)?.fastmath_flags(),
        Real::Mul => view(op, FMulOp::cast)?.fastmath_flags(),
        Real::Div => view(op, FDivOp::cast)?.fastmath_flags(),
        Real::Rem => view(op, FRemOp::cast)?.fastmath_flags(),
    }
}
