//! The small attachments of instructions and functions.

use ir_attrs::{AttrOf, Result};
use ir_dialects::llvm::{DereferenceableAttr, FuncOp, MMRATagAttr};
use ir_ops::Op;

use super::Tuple;
use crate::export::Writer;
use crate::export::text::{List, Quoted, put};

const RELAXATIONS: &str = "llvm.mmra";

impl<'m> Writer<'m> {
    pub(in crate::export) fn branch_weights(&mut self, weights: Option<&[i32]>) {
        if let Some(weights @ [_, ..]) = weights {
            let weights = List(weights.iter().map(|&weight| ("i32 ", weight)));
            put!(self, ", !prof !{!\"branch_weights\", ", weights, "}");
        }
    }

    pub(in crate::export) fn dereferenceable(&mut self, attr: Option<AttrOf<DereferenceableAttr>>) {
        if let Some(attr) = attr.map(|it| it.get(self.ctx)) {
            put!(
                self,
                ", !dereferenceable",
                attr.may_be_null.then_some("_or_null"),
                " !{i64 ",
                attr.bytes,
                "}"
            );
        }
    }

    /// The relaxations of the memory model that `op` asks for.
    pub(in crate::export) fn relaxations(&mut self, op: Op<'m>) {
        let ctx = self.ctx;
        let Some(attr) = op.attribute(RELAXATIONS) else { return };
        let one = [attr];
        let tags = attr.as_array(ctx).unwrap_or(&one).iter().map(|tag| {
            let tag = tag.downcast::<MMRATagAttr>(ctx)?;
            Some(Tuple([("!", Quoted(&tag.prefix)), ("!", Quoted(&tag.suffix))]))
        });
        match tags.collect::<Option<Vec<_>>>() {
            None => self.fail(format_args!("needs `#llvm.mmra_tag`s in `{RELAXATIONS}`")),
            Some(tags) if tags.is_empty() => {}
            Some(tags) if tags.len() == 1 => put!(self, ", !mmra ", List(tags)),
            Some(tags) => put!(self, ", !mmra ", Tuple(tags)),
        }
    }

    pub(in crate::export) fn function_metadata(&mut self, function: FuncOp<'m>) -> Result<()> {
        let subprogram = function.subprogram();
        self.metadata.locations.enter(subprogram.map(AttrOf::attr));
        put!(self, subprogram.map(|subprogram| (" !dbg ", subprogram)));
        // LLVM takes no profile on a declaration.
        if let Some(count) = function.function_entry_count()?.filter(|_| !function.is_declaration())
        {
            put!(self, " !prof !{!\"function_entry_count\", i64 ", count, "}");
        }
        if let Some(hint) = function.vec_type_hint()?.map(|it| it.get(self.ctx)) {
            put!(
                self,
                " !vec_type_hint !{",
                hint.hint,
                " undef, i32 ",
                u32::from(hint.is_signed),
                "}"
            );
        }
        let sizes = [
            (" !work_group_size_hint ", function.work_group_size_hint()?),
            (" !reqd_work_group_size ", function.reqd_work_group_size()?),
        ];
        for (name, sizes) in sizes {
            put!(self, sizes.map(|sizes| (name, Tuple(sizes.iter().map(|&size| ("i32 ", size))))));
        }
        let size = function.intel_reqd_sub_group_size()?;
        put!(self, size.map(|size| (" !intel_reqd_sub_group_size !{i32 ", size, "}")));
        Ok(())
    }
}
