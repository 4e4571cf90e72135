//! The buffers that a kernel declares: `workgroup(%a : memref<..>) private(..)`.

use ir_attrs::{Attr, Dictionary, Result};
use ir_ops::{Argument, ArgumentSyntax, Op, OpParser, OpPrinter, OpState, Value};

use super::{AddressSpace, DynamicSharedMemoryOp};
use crate::checks::require;

/// The discardable attribute that tells where the private buffers start.
pub(super) const WORKGROUP_COUNT: &str = "workgroup_attributions";

/// The buffers that a `gpu.func` or a `gpu.launch` declares, which are its body's last arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attributions<'m> {
    /// Those that the threads of a block share.
    pub workgroup: &'m [Value],
    /// Those of which each thread has its own.
    pub private: &'m [Value],
}

impl<'m> Attributions<'m> {
    /// Those of `op`, whose body takes `others` arguments before them.
    pub(super) fn of(op: Op<'m>, others: usize) -> Result<Self> {
        let ctx = op.context();
        let count = op.discardable_attributes().get(ctx, WORKGROUP_COUNT);
        let count = usize::try_from(count.and_then(|it| it.as_i64(ctx)).unwrap_or(0)).ok();
        let buffers = op.region(0).arguments().get(others..);
        let (workgroup, private) =
            buffers.and_then(|it| it.split_at_checked(count?)).ok_or_else(|| {
                op.error(format_args!(
                    "needs its body to take {others} arguments, and then its buffers"
                ))
            })?;
        Ok(Self { workgroup, private })
    }

    pub(super) fn verify(self, op: Op<'_>) -> Result<()> {
        let (ctx, module) = (op.context(), op.module());
        let groups =
            [(self.workgroup, AddressSpace::Workgroup), (self.private, AddressSpace::Private)];
        for (buffers, wanted) in groups {
            for ty in module.types_of(buffers) {
                let memref = ty.as_memref(ctx).filter(|memref| memref.shape().is_some());
                let space = memref.map(|it| it.memory_space()?.downcast::<AddressSpace>(ctx));
                if space.is_none_or(|space| space.is_some_and(|&space| space != wanted)) {
                    let message =
                        format_args!("needs each `{wanted}` buffer to be a memref in that space");
                    return Err(op.type_error([ty], message));
                }
            }
        }
        Ok(())
    }

    /// `attrs` has the dictionaries of the workgroup buffers, and those of the private ones.
    pub(super) fn print(self, p: &mut OpPrinter<'_>, attrs: [&[Attr]; 2]) {
        let groups = [(" workgroup(", self.workgroup), (" private(", self.private)];
        for ((opening, buffers), attrs) in groups.into_iter().zip(attrs) {
            if buffers.is_empty() {
                continue;
            }
            p.text(opening);
            p.separated(buffers.iter().enumerate(), |p, (index, &buffer)| {
                p.operand(buffer);
                p.text(" : ");
                p.value_types(&[buffer]);
                let attrs = attrs.get(index).and_then(|attrs| attrs.as_dictionary());
                p.optional_dictionary(attrs.unwrap_or(Dictionary::EMPTY));
            });
            p.text(")");
        }
    }
}

/// Reads the workgroup buffers and the private ones.
pub(super) fn parse(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    syntax: ArgumentSyntax,
) -> Result<[Vec<Argument>; 2]> {
    let (ctx, mut groups) = (p.context(), [Vec::new(), Vec::new()]);
    for (keyword, buffers) in ["workgroup", "private"].into_iter().zip(&mut groups) {
        if p.eat_keyword(keyword) {
            p.list("(", ")", |p| p.argument(syntax).map(|buffer| buffers.push(buffer)))?;
        }
    }
    state.set_attribute(ctx.name(WORKGROUP_COUNT), ctx.i64_attr(groups[0].len() as i64));
    Ok(groups)
}

pub(super) fn verify_shared_memory(view: DynamicSharedMemoryOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    require(op, op.nearest_symbol_table().is_some(), "must be inside a symbol table")?;
    let fits = op.result_types()[0].as_memref(ctx).is_some_and(|memref| {
        memref.memory_space().and_then(|it| it.downcast(ctx)) == Some(&AddressSpace::Workgroup)
            && memref.shape().is_some_and(|shape| shape.iter().all(|size| size.is_dynamic()))
    });
    require(op, fits, "needs a dynamic size, and the space `#gpu.address_space<workgroup>`")
}
