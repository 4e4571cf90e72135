//! The ops of the module's block that have a name: variables, specialization constants and others.

use ir_attrs::{Attr, AttrView, Name, Result, Type};
use ir_ops::Op;
use spirv_attrs::enums::Decoration;
use spirv_attrs::generic::{RESULT_TYPE, SYMBOL_NAME};
use spirv_attrs::ops::{
    EXTSpecConstantCompositeReplicateOp as ReplicateOp, FuncOp, GlobalVariableOp, GraphARMOp,
    SpecConstantCompositeOp, SpecConstantOp,
};
use spirv_attrs::types::PointerType;

use super::operands::{Generic, Values};
use super::{Operands, Writer, blame, no_form};
use crate::opcode as op;
use crate::words::push_text;

#[derive(Clone, Copy)]
pub(super) struct Symbol<'m> {
    op: Op<'m>,
    /// 0 until it is needed.
    id: u32,
    is_being_declared: bool,
}

impl<'m> Writer<'m> {
    pub(super) fn list_symbols(&mut self) -> Result<()> {
        for op in self.root.body().ops() {
            let generic = || op.property(SYMBOL_NAME)?.as_string(self.ctx);
            let Some(name) = op.symbol_name().or_else(generic) else { continue };
            if self.symbols.insert(name, Symbol { op, id: 0, is_being_declared: false }).is_some() {
                return Err(op.error("has the name of an earlier symbol"));
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn symbol_id(&mut self, name: Name) -> Result<u32> {
        match self.symbols.get(&name) {
            Some(&Symbol { id: id @ 1.., .. }) => Ok(id),
            _ => self.declare_symbol(name),
        }
    }

    fn declare_symbol(&mut self, name: Name) -> Result<u32> {
        let shown = name.as_bytes(self.ctx).escape_ascii();
        let symbol = self.symbols.get_mut(&name);
        let symbol = symbol.ok_or_else(|| no_form(format!("its module has no symbol @{shown}")))?;
        let op = symbol.op;
        if std::mem::replace(&mut symbol.is_being_declared, true) {
            return Err(no_form(format!("@{shown} is part of itself")));
        }
        let id = self.nested(|writer| writer.declare_op(op)).map_err(|error| blame(op, error))?;
        self.symbols.insert(name, Symbol { op, id, is_being_declared: false });
        self.write_name(id, name).map_err(|error| blame(op, error))?;
        Ok(id)
    }

    pub(super) fn write_name(&mut self, id: u32, name: Name) -> Result<()> {
        let mut words = Operands::from_slice(&[id]);
        push_text(&mut words, name.as_bytes(self.ctx))?;
        self.out.names.push(op::NAME, &words)
    }

    /// Declares a symbol, or only gives it an id if its instruction may follow its uses.
    fn declare_op(&mut self, op: Op<'m>) -> Result<u32> {
        let (ctx, mut words) = (self.ctx, Operands::new());
        let (opcode, ty) = if matches!(op.name(), FuncOp::NAME | GraphARMOp::NAME) {
            return Ok(self.fresh_id());
        } else if let Some(variable) = GlobalVariableOp::cast(op) {
            return self.declare_variable(variable);
        } else if let Some(scalar) = SpecConstantOp::cast(op) {
            let value = scalar.default_value()?;
            let opcode = self.scalar_words(value, &mut words)? + op::SPEC_CONSTANT - op::CONSTANT;
            (opcode, value.ty(ctx))
        } else if let Some(composite) = SpecConstantCompositeOp::cast(op) {
            for &part in composite.constituents()?.iter() {
                words.push(self.symbol_id(part)?);
            }
            (op::SPEC_CONSTANT_COMPOSITE, Some(composite.type_()?))
        } else if let Some(replicate) = ReplicateOp::cast(op) {
            words.push(self.attr_id(replicate.constituent()?)?);
            (op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT, Some(replicate.type_()?))
        } else {
            let generic = Generic::of(op)?;
            if generic.is_extended() {
                return Ok(self.fresh_id());
            }
            if !generic.entry.has_result || is_only_for_functions(generic.opcode()) {
                return Err(no_form("it cannot be a symbol"));
            }
            self.push_generic(&mut words, generic, op.properties(), &mut Values::Attributes)?;
            (generic.opcode(), self.symbol_type(op, generic)?)
        };
        let ty = ty.map(|ty| self.type_id(ty)).transpose()?;
        let is_plain = matches!(opcode, op::UNDEF | op::CONSTANT_TRUE..=op::CONSTANT_NULL);
        if is_plain && op.discardable_attributes().is_empty() {
            return self.declare_once(opcode, ty, &words);
        }
        let id = self.declare(opcode, ty, &words)?;
        self.decorate(id, None, op.discardable_attributes()).map(|()| id)
    }

    fn symbol_type(&self, op: Op<'m>, generic: Generic) -> Result<Option<Type>> {
        let ty = op.property(RESULT_TYPE).and_then(|it| it.as_type(self.ctx));
        let ty = ty.ok_or_else(|| no_form(format!("it needs a `{RESULT_TYPE}`")));
        generic.entry.has_type.then_some(ty).transpose()
    }

    fn declare_variable(&mut self, op: GlobalVariableOp<'m>) -> Result<u32> {
        let (ctx, ty) = (self.ctx, op.type_()?);
        let pointer = ty.downcast::<PointerType>(ctx).ok_or_else(|| no_form("it is no pointer"))?;
        self.note_variable(pointer);
        let (ty, mut words) =
            (self.type_id(ty)?, Operands::from_slice(&[pointer.storage_class.bits()]));
        words.extend(op.initializer()?.map(|name| self.symbol_id(name)).transpose()?);
        let id = self.declare(op::VARIABLE, Some(ty), &words)?;
        let own = [
            (Decoration::DescriptorSet, GlobalVariableOp::DESCRIPTOR_SET.raw(op)),
            (Decoration::Binding, GlobalVariableOp::BINDING.raw(op)),
            (Decoration::Location, GlobalVariableOp::LOCATION.raw(op)),
            (Decoration::BuiltIn, GlobalVariableOp::BUILT_IN.raw(op)),
            (Decoration::LinkageAttributes, GlobalVariableOp::LINKAGE_ATTRIBUTES.raw(op)),
        ];
        for (decoration, value) in own {
            value.map_or(Ok(()), |value| self.decorate_with(id, None, decoration, value))?;
        }
        self.decorate(id, None, op.discardable_attributes()).map(|()| id)
    }

    /// Writes a symbol or a generic op of the module's block, unless a use has done that.
    pub(super) fn write_symbol_op(&mut self, op: Op<'m>) -> Result<()> {
        let generic_name = || op.property(SYMBOL_NAME)?.as_string(self.ctx);
        let id = op.symbol_name().or_else(generic_name).map(|it| self.symbol_id(it)).transpose()?;
        if op.info().is_some() {
            return Ok(());
        }
        let (generic, mut words) = (Generic::of(op)?, Operands::new());
        if !op.results().is_empty()
            || !op.operands().is_empty()
            || is_only_for_functions(generic.opcode())
        {
            return Err(no_form("it stands outside any function"));
        }
        if id.is_some() && !generic.is_extended() {
            return Ok(());
        }
        words.extend(self.symbol_type(op, generic)?.map(|ty| self.type_id(ty)).transpose()?);
        if generic.entry.has_result {
            words.push(id.unwrap_or_else(|| self.fresh_id()));
            self.decorate(words[words.len() - 1], None, op.discardable_attributes())?;
        }
        self.push_generic(&mut words, generic, op.properties(), &mut Values::Attributes)?;
        let section = match generic.opcode() {
            op::ENTRY_POINT => &mut self.out.entry_points,
            op::EXECUTION_MODE | op::EXECUTION_MODE_ID => &mut self.out.modes,
            // What describes a function can only follow it.
            _ if generic.is_extended() && !self.out.functions.0.is_empty() => {
                &mut self.out.functions
            }
            _ if generic.entry.has_result => &mut self.out.globals,
            op::SAMPLER_IMAGE_ADDRESSING_MODE_NV => &mut self.out.settings,
            _ => return Err(no_form("it stands outside any function")),
        };
        section.push(generic.opcode(), &words)
    }

    /// The id of a symbol, a type, a string or a constant.
    pub(super) fn attr_id(&mut self, attr: Attr) -> Result<u32> {
        let ctx = self.ctx;
        match attr.view(ctx) {
            AttrView::SymbolRef(symbol) if symbol.nested().is_empty() => {
                self.symbol_id(symbol.root())
            }
            AttrView::Type(ty) => self.type_id(ty),
            AttrView::String(text, _) => self.string_id(text),
            _ => match attr.ty(ctx) {
                Some(ty) => self.constant_id(attr, ty),
                None => Err(self.is_no(attr, "symbol, type, string or constant")),
            },
        }
    }

    fn string_id(&mut self, text: Name) -> Result<u32> {
        if let Some(&id) = self.strings.get(&text) {
            return Ok(id);
        }
        let mut words = Operands::from_slice(&[self.fresh_id()]);
        push_text(&mut words, text.as_bytes(self.ctx))?;
        self.strings.insert(text, words[0]);
        self.out.strings.push(op::STRING, &words).map(|()| words[0])
    }

    pub(super) fn import_id(&mut self, set: &'m [u8]) -> Result<u32> {
        if let Some(&id) = self.imports.get(set) {
            return Ok(id);
        }
        let mut words = Operands::from_slice(&[self.fresh_id()]);
        push_text(&mut words, set)?;
        self.imports.insert(set, words[0]);
        self.out.imports.push(op::EXT_INST_IMPORT, &words).map(|()| words[0])
    }
}

fn is_only_for_functions(opcode: u32) -> bool {
    matches!(opcode, op::FUNCTION..=op::FUNCTION_CALL | op::PHI..=op::UNREACHABLE)
}
