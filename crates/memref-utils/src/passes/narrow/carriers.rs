//! Narrow memrefs as arguments, results and operands of the ops that only pass values on.
//!
//! Every list of values changes in the same way, so lists that matched still do.

use ir_attrs::{Attr, Dictionary, FunctionType, Result, Type};
use ir_ops::def::Traits;
use ir_ops::dialects::arith::SelectOp;
use ir_ops::dialects::{affine, cf, func, scf};
use ir_ops::interfaces::{BufferInterface, Call, Callable};
use ir_ops::{Op, OpId, Value};

use super::types::Class;
use super::{Owner, Packer, Words};
use crate::ops::{AllocaScopeOp, AllocaScopeReturnOp, CastOp, GetGlobalOp, GlobalOp};
use crate::passes::geometry::{Geometry, Layout};
use crate::ranked::Ranked;

const SEGMENTS: &str = "operandSegmentSizes";
const CASE_SEGMENTS: &str = "case_operand_segments";

pub(super) fn is_carrier(op: Op<'_>) -> bool {
    op.info().is_some_and(|info| match info.name() {
        func::ConstantOp::NAME
        | scf::ForOp::NAME
        | scf::IfOp::NAME
        | scf::WhileOp::NAME
        | scf::IndexSwitchOp::NAME
        | scf::ExecuteRegionOp::NAME
        | cf::BranchOp::NAME
        | cf::CondBranchOp::NAME
        | cf::SwitchOp::NAME
        | affine::AffineForOp::NAME
        | affine::AffineIfOp::NAME
        | AllocaScopeOp::NAME
        | SelectOp::NAME => true,
        scf::YieldOp::NAME
        | scf::ConditionOp::NAME
        | affine::AffineYieldOp::NAME
        | AllocaScopeReturnOp::NAME => op.parent().is_some_and(is_carrier),
        _ if op.has_trait(Traits::RETURN_LIKE) => op.parent().and_then(signature).is_some(),
        _ => {
            let role = op.interface::<BufferInterface>();
            matches!(role, Some(BufferInterface::PassesOn | BufferInterface::Declares))
                || signature(op).is_some()
                || Call::cast(op).is_some()
        }
    })
}

fn signature(op: Op<'_>) -> Option<&FunctionType> {
    Callable::cast(op)?.signature()
}

/// The type of the function or global that `op` declares. An unknown op may be either.
pub(super) fn declared_type(op: Op<'_>) -> Option<Type> {
    if op.info().is_none() {
        let is_symbol = op.attribute("sym_name").is_some();
        let names = ["function_type", "type"].into_iter().filter(|_| is_symbol);
        return names.filter_map(|name| op.attribute(name)).find_map(|ty| ty.as_type(op.context()));
    }
    if op.has_trait(Traits::FUNCTION) {
        return Callable::cast(op)?.ty();
    }
    GlobalOp::cast(op)?.type_().ok()
}

impl Packer<'_, '_> {
    pub(super) fn define_carried(&mut self, op: OpId) -> Result<OpId> {
        let ctx = self.work.ctx;
        self.define_arguments(op)?;
        if let Some(Class::Function(ty)) =
            declared_type(self.work.op(op)).map(|ty| self.types.class(ty)).transpose()?
        {
            Callable::set_type(&mut self.work.rewriter, op, ty)?;
            if let Some(function) = ty.as_function(ctx) {
                self.pad_attributes(op, "arg_attrs", function.inputs().len())?;
                self.pad_attributes(op, "res_attrs", function.results().len())?;
            }
        }
        self.define_results(op)
    }

    /// Lengthens a list that has a dictionary for each argument or result.
    fn pad_attributes(&mut self, op: OpId, name: &str, length: usize) -> Result<()> {
        let (ctx, name) = (self.work.ctx, self.work.ctx.name(name));
        let Some(list) = self.work.op(op).property(name).and_then(|list| list.as_array(ctx)) else {
            return Ok(());
        };
        let mut list = list.to_vec();
        list.resize(length.max(list.len()), Attr::from(Dictionary::EMPTY));
        self.work.rewriter.set_property(op, name, ctx.array_attr(&list)?)
    }

    pub(super) fn define_arguments(&mut self, op: OpId) -> Result<()> {
        let blocks =
            self.work.op(op).regions().flat_map(|region| region.blocks()).map(|block| block.id());
        let blocks = Vec::from_iter(blocks);
        // The other arguments of the entry block are buffers that the op declares.
        let mut passed = match self.work.op(op).interface() {
            Some(BufferInterface::Declares) => Some(0),
            _ => signature(self.work.op(op)).map(|function| function.inputs().len()),
        };
        for block in blocks {
            let all = self.work.rewriter.block(block).arguments().to_vec();
            let count = passed.take().map_or(all.len(), |count| count.min(all.len()));
            let all_types: Vec<_> = self.work.rewriter.types_of(&all).collect();
            let ((old, declared), (types, declared_types)) =
                (all.split_at(count), all_types.split_at(count));
            let mut new = old.to_vec();
            for &ty in &self.types.lower_all(types)?[count..] {
                new.push(self.work.rewriter.insert_argument(block, new.len(), ty));
            }
            self.bind(old, types, &new)?;
            if self.types.lower_all(declared_types)?.len() > declared.len() {
                return Err(self
                    .work
                    .op(op)
                    .error("needs static layouts for its buffers to be packed"));
            }
            self.bind(declared, declared_types, declared)?;
        }
        Ok(())
    }

    /// Returns the op that now gives the results, as more of them need a new one.
    pub(super) fn define_results(&mut self, op: OpId) -> Result<OpId> {
        let (old, types) =
            (self.work.op(op).results().to_vec(), self.work.op(op).result_types().to_vec());
        let (lowered, mut new) = (self.types.lower_all(&types)?, op);
        if lowered.len() > old.len() {
            let (mut state, count) = (self.work.state_like(op), lowered.len());
            (state.operands, state.result_types) = (self.work.op(op).operands().to_vec(), lowered);
            for index in 0..self.work.op(op).region_count() {
                let (from, to) =
                    (self.work.op(op).region(index).id(), self.work.rewriter.create_region());
                self.work.rewriter.move_blocks(from, to)?;
                state.regions.push(to);
            }
            self.work.before(op);
            new = self.work.rewriter.create(state)?;
            self.pad_attributes(new, "res_attrs", count)?;
            self.work.erase_later(op);
        }
        let results = self.work.op(new).results().to_vec();
        self.bind(&old, &types, &results)?;
        Ok(new)
    }

    /// Makes the lowered list `new` stand for `old`, which had `types`. The two may start alike.
    fn bind(&mut self, old: &[Value], types: &[Type], new: &[Value]) -> Result<()> {
        let mut numbers = &new[old.len()..];
        for ((&old, &ty), &new) in old.iter().zip(types).zip(new) {
            match self.types.class(ty)? {
                Class::Narrow => {
                    let (memref, lowered) =
                        (Ranked::new(self.work.ctx, ty)?, self.types.lower(ty)?);
                    let own = numbers.split_off(..lowered.dynamic).unwrap_or_default();
                    let (sizes, rest) = own.split_at(memref.dynamic_sizes());
                    self.work.rewriter.set_value_type(new, lowered.words);
                    self.work.after(own.last().copied().unwrap_or(new));
                    let layout = Layout::of_type(&mut self.work, memref, sizes, rest)?;
                    let global = self.work.rewriter.defining_op(new).and_then(GetGlobalOp::cast);
                    let owner = global.map(GetGlobalOp::name_).transpose()?.map(Owner::Global);
                    let buffer = Words { memref: new, start: lowered.start, owner };
                    self.geometries.set(old, Geometry { layout, buffer });
                    continue;
                }
                Class::Function(function) => self.work.rewriter.set_value_type(new, function),
                Class::Plain => {}
            }
            if old != new {
                self.work.replace_later(old, new);
            }
        }
        Ok(())
    }

    /// The words of `memref`, which had the type `ty`, and then its dynamic numbers. New ops go
    /// before `user`.
    fn parts(&mut self, user: OpId, memref: Value, ty: Type) -> Result<Vec<Value>> {
        let (lowered, geometry) = (self.types.lower(ty)?, self.geometry(memref)?);
        let (work, Geometry { layout, buffer }) = (&mut self.work, &*geometry);
        work.before(user);
        let (held, wanted) = (work.ranked(buffer.memref)?, Ranked::new(work.ctx, lowered.words)?);
        let mut words = buffer.memref;
        if let Some(length) = wanted.shape[0].get().filter(|_| held.ty != wanted.ty) {
            words = work.window(words, lowered.start, length.into())?;
        } else if held.ty != wanted.ty {
            if buffer.start != 0 {
                words = work.window(words, 0, (buffer.start + held.shape[0].to_raw()).into())?;
            }
            words = CastOp::build(work.ctx, words)
                .result_types(&[wanted.ty])
                .value(&mut work.rewriter)?;
        }
        let actual = layout.sizes.iter().chain([&layout.offset]).chain(&layout.strides);
        let typed = self.types.numbers(Ranked::new(work.ctx, ty)?)?;
        let numbers = actual
            .zip(typed)
            .filter(|(_, typed)| typed.is_dynamic())
            .map(|(&number, _)| work.value(number));
        std::iter::once(Ok(words)).chain(numbers).collect()
    }

    /// Lowers each list among the operands of `op`, which had `types`.
    pub(super) fn pass_on(&mut self, op: OpId, types: &[Type]) -> Result<()> {
        let (ctx, old) = (self.work.ctx, self.work.op(op).operands().to_vec());
        let read = |name| {
            self.work
                .op(op)
                .property(ctx.name(name))?
                .as_dense_array_slice::<i32>(ctx)
                .map(<[i32]>::to_vec)
        };
        let (segments, cases) = (read(SEGMENTS), read(CASE_SEGMENTS));
        let mut lists = segments.clone().unwrap_or(vec![old.len() as i32]);
        // The last segment of a switch is itself a list of lists.
        let plain = lists.len() - usize::from(cases.is_some());
        lists.splice(plain.., cases.iter().flatten().copied());

        let (mut old, mut new) = (old.into_iter().zip(types), Vec::new());
        for length in &mut lists {
            let mut numbers = Vec::new();
            for (value, &ty) in old.by_ref().take(*length as usize) {
                if self.types.class(ty)? == Class::Narrow {
                    let parts = self.parts(op, value, ty)?;
                    new.push(parts[0]);
                    numbers.extend_from_slice(&parts[1..]);
                } else {
                    new.push(value);
                }
            }
            *length += numbers.len() as i32;
            new.extend(numbers);
        }
        self.work.set_operands(op, &new);

        if cases.is_some() {
            let cases = lists.split_off(plain);
            lists.push(cases.iter().sum());
            self.work.rewriter.set_property(
                op,
                ctx.name(CASE_SEGMENTS),
                ctx.dense_array(Type::I32, &cases)?,
            )?;
        }
        if segments.is_some() {
            self.work.rewriter.set_property(
                op,
                ctx.name(SEGMENTS),
                ctx.dense_array(Type::I32, &lists)?,
            )?;
        }
        let count = Call::cast(self.work.op(op)).map(|call| call.arguments().len());
        count.map_or(Ok(()), |count| self.pad_attributes(op, "arg_attrs", count))
    }

    pub(super) fn define_select(&mut self, op: OpId) -> Result<Vec<OpId>> {
        let (old, ty) = (self.work.op(op).result(0), self.work.op(op).result_types()[0]);
        let mut selects = Vec::new();
        for part in self.types.lower_all(&[ty])? {
            let mut state = self.work.state_like(op);
            (state.operands, state.result_types) =
                (self.work.op(op).operands().to_vec(), vec![part]);
            selects.push(self.work.rewriter.create(state)?);
        }
        let parts: Vec<_> = selects.iter().map(|&select| self.work.op(select).result(0)).collect();
        self.bind(&[old], &[ty], &parts)?;
        self.work.erase_later(op);
        Ok(selects)
    }

    pub(super) fn select(&mut self, op: OpId, selects: &[OpId]) -> Result<()> {
        let ty = self.work.op(op).result_types()[0];
        for side in [1, 2] {
            let parts = self.parts(selects[0], self.work.op(op).operand(side), ty)?;
            for (&select, part) in selects.iter().zip(parts) {
                self.work.rewriter.set_operand(select, side, part);
            }
        }
        Ok(())
    }
}
