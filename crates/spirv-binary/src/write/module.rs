//! The header, the entry points, and the walk over the module's ops.

use ir_attrs::{Name, Result};
use ir_ops::Op;
use spirv_attrs::generic::{
    Declaration, ENTRY_POINT_NAME, OTHER_CAPABILITIES, OTHER_EXTENSIONS, listed,
};
use spirv_attrs::grammar;
use spirv_attrs::ops::{EntryPointOp, ExecutionModeOp, FuncOp, GraphARMOp, GraphEntryPointARMOp};

use super::{Operands, Section, Sections, Writer, blame, no_form};
use crate::opcode as op;
use crate::rows::takes_ids;
use crate::words::{BOUND_WORD, HEADER_WORDS, MAGIC, push_text};

/// Khronos gives numbers to the tools that write binaries. This one stands for any other.
const GENERATOR: u32 = 0;

impl<'m> Writer<'m> {
    pub(super) fn write_module(mut self) -> Result<Vec<u32>> {
        let declarations = Declaration::all_of(self.root)?;
        for &it in &declarations {
            self.declarations.entry((it.value, it.ty)).or_default().push(it);
        }
        let mut head = self.head()?;
        let models = [self.root.addressing_model()?.bits(), self.root.memory_model()?.bits()];
        self.out.settings.push(op::MEMORY_MODEL, &models)?;
        self.list_symbols()?;
        for op in self.root.body().ops() {
            self.write_outer(op).map_err(|error| blame(op, error))?;
        }
        for it in declarations {
            match it.value {
                Some(value) => self.constant_id(value, it.ty)?,
                None => self.type_id(it.ty)?,
            };
        }
        self.mark_blocks()?;
        head.0[BOUND_WORD] = self.last_id + 1;
        let Sections {
            imports,
            settings,
            entry_points,
            modes,
            strings,
            names,
            annotations,
            globals,
            prototypes,
            functions,
            graphs,
        } = self.out;
        let all = [
            head,
            imports,
            settings,
            entry_points,
            modes,
            strings,
            names,
            annotations,
            globals,
            prototypes,
            functions,
            graphs,
        ];
        Ok(all.map(|section| section.0).concat())
    }

    /// The header, the capabilities and the extensions.
    fn head(&self) -> Result<Section> {
        let ctx = self.ctx;
        let vce = self.root.vce_triple()?.ok_or_else(|| {
            no_form("it does not say what it `requires`, which the pass `spirv-update-vce` deduces")
        })?;
        let header: [u32; HEADER_WORDS] =
            [MAGIC, 1 << 16 | vce.version.bits() << 8, GENERATOR, 0, 0];
        let mut head = Section(header.into());
        vce.capabilities.iter().try_for_each(|it| head.push(op::CAPABILITY, &[it.bits()]))?;
        for name in listed(self.root, OTHER_CAPABILITIES)? {
            let entry = name.as_str(ctx).and_then(|name| grammar::capabilities().named(name));
            head.push(
                op::CAPABILITY,
                &[entry.ok_or_else(|| self.is_no(name.into(), "capability"))?.number],
            )?;
        }
        let others = listed(self.root, OTHER_EXTENSIONS)?;
        let own = vce.extensions.iter().map(|it| it.as_str().as_bytes());
        for name in own.chain(others.iter().map(|name| name.as_bytes(ctx))) {
            let mut words = Operands::new();
            push_text(&mut words, name)?;
            head.push(op::EXTENSION, &words)?;
        }
        Ok(head)
    }

    fn write_outer(&mut self, op: Op<'m>) -> Result<()> {
        if let Some(function) = FuncOp::cast(op) {
            self.write_function(function)
        } else if let Some(graph) = GraphARMOp::cast(op) {
            self.write_graph(graph)
        } else if let Some(entry) = EntryPointOp::cast(op) {
            let mut words = Operands::from_slice(&[entry.execution_model()?.bits()]);
            self.push_interface(&mut words, op, entry.fn_()?, &entry.interface()?)?;
            self.out.entry_points.push(op::ENTRY_POINT, &words)
        } else if let Some(entry) = GraphEntryPointARMOp::cast(op) {
            let mut words = Operands::new();
            self.push_interface(&mut words, op, entry.fn_()?, &entry.interface()?)?;
            self.out.graphs.push(op::GRAPH_ENTRY_POINT_ARM, &words)
        } else if let Some(mode) = ExecutionModeOp::cast(op) {
            self.write_mode(mode)
        } else if op.info().is_none() || op.symbol_name().is_some() {
            self.write_symbol_op(op)
        } else {
            // A constant may stand here, though nothing can use it.
            self.write_declaring(op)?
                .map(drop)
                .ok_or_else(|| no_form("it stands outside any function"))
        }
    }

    fn push_interface(
        &mut self,
        words: &mut Operands,
        op: Op<'m>,
        function: Name,
        all: &[Name],
    ) -> Result<()> {
        let ctx = self.ctx;
        words.push(self.symbol_id(function)?);
        let name = op
            .attribute(ENTRY_POINT_NAME)
            .map(|it| it.as_string(ctx).ok_or_else(|| self.is_no(it, "name")));
        push_text(words, name.transpose()?.unwrap_or(function).as_bytes(ctx))?;
        all.iter().try_for_each(|&variable| self.symbol_id(variable).map(|id| words.push(id)))
    }

    fn write_mode(&mut self, op: ExecutionModeOp<'m>) -> Result<()> {
        let (mode, values) = (op.execution_mode()?, op.values()?);
        let mut words = Operands::from_slice(&[self.symbol_id(op.fn_()?)?, mode.bits()]);
        // The op holds numbers even for a mode that takes the ids of constants.
        if takes_ids(mode) {
            for &value in values.iter() {
                words.push(self.word_constant(value.cast_unsigned())?);
            }
            return self.out.modes.push(op::EXECUTION_MODE_ID, &words);
        }
        words.extend(values.iter().map(|value| value.cast_unsigned()));
        self.out.modes.push(op::EXECUTION_MODE, &words)
    }
}
