//! Functions: their headers and their bodies.

mod blocks;
mod calls;
mod control;
mod instructions;
mod intrinsics;
mod kernels;
mod memory;

use ir_attrs::Result;
use ir_dialects::llvm::{FuncOp, Linkage};

pub(super) use self::blocks::Blocks;
pub(super) use self::intrinsics::Declarations;
use super::Writer;
use super::attributes::{Alignment, ParameterAttributes};
use super::globals::{Binding, InComdat};
use super::text::{Symbol, put};
use super::types::{Space, ellipsis};

impl<'m> Writer<'m> {
    pub(super) fn function(&mut self, function: FuncOp<'m>) -> Result<()> {
        let (signature, is_declaration) = (function.signature()?, function.is_declaration());
        put!(self, if is_declaration { "\ndeclare" } else { "\ndefine" });
        if is_declaration {
            self.function_metadata(function)?;
        }
        let linkage = function.linkage()?;
        if linkage == Linkage::ExternWeak && !is_declaration {
            return Err(function.error("has a body, and so cannot be `extern_weak`"));
        }
        put!(
            self,
            Binding {
                linkage,
                is_dso_local: function.dso_local()?,
                visibility: function.visibility()?
            }
        );
        put!(
            self,
            kernels::convention(function)?,
            ParameterAttributes::at(function.res_attrs()?, 0)
        );
        put!(self, " ", signature.result(), " ", Symbol(function.sym_name()?), "(");
        let (attributes, arguments) = (function.arg_attrs()?, function.body().arguments());
        for (index, &ty) in signature.inputs().iter().enumerate() {
            put!(self, (index > 0).then_some(", "), ty, ParameterAttributes::at(attributes, index));
            put!(self, arguments.get(index).map(|&argument| (" ", argument)));
        }
        put!(self, ellipsis(signature), ")", function.unnamed_addr()?);
        self.function_attributes(function)?;
        self.kernel_attributes(function.op())?;
        put!(
            self,
            function.section()?.map(|section| (" section ", section)),
            function.comdat()?.map(InComdat)
        );
        put!(
            self,
            function.alignment()?.filter(|&it| it != 0).map(|bytes| (" ", Alignment(bytes)))
        );
        put!(self, function.garbage_collector()?.map(|collector| (" gc ", collector)));
        if is_declaration {
            put!(self, "\n");
            return Ok(());
        }
        let space = Space(self.folder.layout.program_address_space().get());
        put!(
            self,
            function.personality()?.map(|name| ((" personality ptr", space), " ", Symbol(name)))
        );
        self.function_metadata(function)?;
        put!(self, " {\n");
        self.checked(function.op())?;
        self.body(function.body())?;
        put!(self, "}\n");
        Ok(())
    }
}
