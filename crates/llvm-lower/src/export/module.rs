//! The parts of a module, in the order of LLVM's text.

use ir_attrs::{Attr, Result};
use ir_dialects::llvm::{
    AliasOp, ComdatOp, FuncOp, GlobalCtorsOp, GlobalDtorsOp, GlobalOp, IFuncOp, LinkerOptionsOp,
    ModuleFlagsOp,
};
use ir_ops::Op;
use llvm_dl::DataLayout;
use rustc_hash::FxHashSet;

use super::text::{Quoted, put};
use super::{Writer, unwritable};

const LAYOUT: &str = "llvm.data_layout";
pub(super) const TRIPLE: &str = "llvm.target_triple";
const ASSEMBLY: &str = "llvm.module_asm";

/// The dialects whose attributes on an op change what MLIR writes for it.
const TRANSLATED_DIALECTS: [&str; 5] = ["acc.", "nvvm.", "omp.", "rocdl.", "xevm."];

/// The layout in the module's string, or else in its spec, or else that of its target.
pub(super) fn stated_layout(root: Op<'_>) -> Result<Option<DataLayout>> {
    let ctx = root.context();
    let string = |name| root.attribute(name).and_then(|it| it.as_str(ctx));
    if let Some(layout) = string(LAYOUT).filter(|layout| !layout.is_empty()) {
        return DataLayout::parse(layout).map(Some).map_err(|error| root.locate(error.into()));
    }
    if llvm_dl::dlti::spec_of(root).is_some() {
        return llvm_dl::export_op(root).map_err(|error| root.locate(error));
    }
    // LLVM takes any text as a triple.
    Ok(string(TRIPLE).and_then(|triple| DataLayout::for_target(triple).ok()))
}

/// Fails if `op` has an attribute of a dialect that means something to LLVM, other than `known`.
#[inline]
pub(super) fn refuse_foreign_attributes(op: Op<'_>, known: impl Fn(&str) -> bool) -> Result<()> {
    for entry in op.discardable_attributes().entries(op.context()) {
        let name = entry.name.as_str(op.context()).unwrap_or_default();
        if TRANSLATED_DIALECTS.iter().any(|dialect| name.starts_with(dialect)) && !known(name) {
            let name = name.escape_debug();
            return Err(op.error(format_args!("has `{name}`, which cannot be written as LLVM IR")));
        }
    }
    Ok(())
}

impl<'m> Writer<'m> {
    pub(super) fn module(&mut self) -> Result<()> {
        let mut functions = self.functions()?;
        functions.clone().try_for_each(|function| self.plan(function))?;
        self.around(|w| {
            functions.try_for_each(|it| w.function(it).and_then(|()| w.finish(it.op())))
        })
    }

    fn ops(&self) -> Result<impl Iterator<Item = Op<'m>> + Clone + use<'m>> {
        let root = self.module.root();
        let body = self.module.body().filter(|_| root.name() == "builtin.module");
        let body = body.ok_or_else(|| root.error("must be in a `builtin.module` to be written"))?;
        refuse_foreign_attributes(root, |_| false).map(|()| body.ops())
    }

    pub(super) fn functions(&self) -> Result<impl Iterator<Item = FuncOp<'m>> + Clone + use<'m>> {
        Ok(self.ops()?.filter_map(FuncOp::cast))
    }

    /// Writes the module, and leaves its functions to `functions`.
    pub(super) fn around(&mut self, functions: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let root = self.module.root();
        self.header(root)?;
        let end_of_header = self.out.len();
        put!(self, "\n");
        self.symbols(self.ops()?.filter(|&op| FuncOp::cast(op).is_none()))?;
        functions(self)?;
        self.declare_intrinsics();
        self.module_metadata(root);
        self.finish(root)?;
        self.write_metadata();

        // LLVM needs the size of a struct as soon as it reads an `alloca`.
        if !self.types.definitions.is_empty() {
            self.out.insert_str(end_of_header, &self.types.definitions);
        }
        Ok(())
    }

    /// Defines what `op` has mentioned, so that a fault in it is found at `op`.
    pub(super) fn finish(&mut self, op: Op<'m>) -> Result<()> {
        self.define_nodes();
        self.define_structs();
        self.checked(op)
    }

    fn header(&mut self, root: Op<'m>) -> Result<()> {
        let ctx = self.ctx;
        put!(self, "source_filename = \"LLVMDialectModule\"\n");
        if self.folder.is_layout_stated {
            let layout = self.folder.layout.as_str().to_owned();
            put!(self, "target datalayout = ", Quoted(layout.as_bytes()), "\n");
        }
        if let Some(triple) =
            self.string_attribute(root, TRIPLE).filter(|it| !it.as_bytes(ctx).is_empty())
        {
            put!(self, "target triple = ", triple, "\n");
        }
        if let Some(assembly) = root.attribute(ASSEMBLY) {
            let strings = |lines: &[Attr]| {
                lines.iter().map(|it| it.as_string(ctx)).collect::<Option<Vec<_>>>()
            };
            let lines = assembly.as_array(ctx).and_then(strings);
            for line in
                lines.ok_or_else(|| root.error(format_args!("needs strings in `{ASSEMBLY}`")))?
            {
                put!(self, "module asm ", line, "\n");
            }
        }
        self.checked(root)
    }

    pub(super) fn string_attribute(&mut self, op: Op<'m>, name: &str) -> Option<ir_attrs::Name> {
        let string = op.attribute(name)?.as_string(self.ctx);
        if string.is_none() {
            self.fail(format_args!("needs `{name}` to be a string"));
        }
        string
    }

    /// Everything in a module but its functions.
    fn symbols(&mut self, ops: impl Iterator<Item = Op<'m>>) -> Result<()> {
        let (mut constructors, mut destructors) = (Vec::new(), Vec::new());
        let mut comdats = FxHashSet::default();
        for op in ops {
            refuse_foreign_attributes(op, |_| false)?;
            if let Some(global) = GlobalOp::cast(op) {
                self.global(global)?;
            } else if let Some(comdat) = ComdatOp::cast(op) {
                self.comdats(comdat, &mut comdats)?;
            } else if AliasOp::cast(op).is_some() {
                self.alias(op)?;
            } else if let Some(function) = IFuncOp::cast(op) {
                self.indirect_function(function)?;
            } else if let Some(list) = GlobalCtorsOp::cast(op) {
                constructors.push([list.ctors()?, list.priorities()?, list.data()?]);
            } else if let Some(list) = GlobalDtorsOp::cast(op) {
                destructors.push([list.dtors()?, list.priorities()?, list.data()?]);
            } else if let Some(flags) = ModuleFlagsOp::cast(op) {
                flags.flags()?.iter().for_each(|&flag| self.module_flag(flag));
            } else if let Some(options) = LinkerOptionsOp::cast(op) {
                self.linker_options(options.options()?);
            } else if !self.is_dead_constant(op)? {
                return Err(unwritable(op));
            }
            self.finish(op)?;
        }
        for (name, parts) in
            [("@llvm.global_ctors", constructors), ("@llvm.global_dtors", destructors)]
        {
            if !parts.is_empty() {
                self.function_table(name, &parts);
            }
        }
        Ok(())
    }

    /// A constant directly in a module is out of any function's reach, and needs no text.
    fn is_dead_constant(&mut self, op: Op<'m>) -> Result<bool> {
        self.evaluate(op)?;
        Ok(op.results().first().is_some_and(|&result| self.values.constant(result).is_some()))
    }
}
