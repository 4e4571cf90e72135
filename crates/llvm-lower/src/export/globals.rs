//! Globals, aliases, indirect functions and comdats.

use ir_attrs::{Attr, Name, Result};
use ir_dialects::llvm::{
    AliasOp, ComdatOp, ComdatSelectorOp, GlobalOp, IFuncOp, Linkage, UnnamedAddr, Visibility,
};
use ir_ops::{Op, Region, Value};
use rustc_hash::FxHashSet;

use super::attributes::aligned;
use super::constant::{Constant, TypedConstant};
use super::opcode::Opcode;
use super::text::{Identifier, Piece, Symbol, put};
use super::types::Space;
use super::{Writer, blame, unwritable, view};

/// How a symbol links: the words that every kind of symbol starts with.
pub(super) struct Binding {
    pub linkage: Linkage,
    pub is_dso_local: bool,
    pub visibility: Visibility,
}

impl Piece for Binding {
    fn put(self, w: &mut Writer<'_>) {
        let is_local = matches!(self.linkage, Linkage::Internal | Linkage::Private);
        let is_restricted = self.visibility != Visibility::Default && !is_local;
        put!(w, (self.linkage != Linkage::External).then_some((" ", self.linkage.as_str())));
        put!(w, self.is_dso_local.then_some(" dso_local"));
        put!(w, is_restricted.then_some((" ", self.visibility.as_str())));
    }
}

impl Piece for UnnamedAddr {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, (self != Self::None).then_some((" ", self.as_str())));
    }
}

/// The comdat that a reference to a selector names.
pub(super) struct InComdat(pub Attr);

impl Piece for InComdat {
    fn put(self, w: &mut Writer<'_>) {
        let name = self.0.as_symbol_ref(w.ctx).map(|selector| selector.leaf().as_bytes(w.ctx));
        put!(w, " comdat(", Identifier("$", name.unwrap_or_default()), ")");
    }
}

impl<'m> Writer<'m> {
    pub(super) fn comdats(
        &mut self,
        op: ComdatOp<'m>,
        defined: &mut FxHashSet<Name>,
    ) -> Result<()> {
        for op in op.body().ops() {
            let selector = ComdatSelectorOp::cast(op).ok_or_else(|| unwritable(op))?;
            let name = selector.sym_name()?;
            if !defined.insert(name) {
                return Err(op.error("has the name of a selector in another `llvm.comdat`"));
            }
            put!(
                self,
                Identifier("$", name.as_bytes(self.ctx)),
                " = comdat ",
                selector.comdat()?.as_str(),
                "\n"
            );
            self.checked(op)?;
        }
        Ok(())
    }

    pub(super) fn global(&mut self, global: GlobalOp<'m>) -> Result<()> {
        let (ty, linkage) = (global.global_type()?, global.linkage()?);
        let value = match global.value()? {
            _ if linkage == Linkage::ExternWeak => None,
            Some(value) => {
                Some(self.folder.literal(value, ty).map_err(|fault| blame(global.op(), &fault))?)
            }
            None if !global.initializer().is_empty() => Some(self.initializer(
                global.op(),
                global.initializer(),
                global.computed_value(),
            )?),
            None if linkage == Linkage::External => None,
            None if linkage == Linkage::Common => Some(Constant::zero(ty)),
            None => Some(Constant::undef(ty)),
        };
        put!(self, Symbol(global.sym_name()?), " =");
        put!(self, (value.is_none() && linkage == Linkage::External).then_some(" external"));
        put!(
            self,
            Binding {
                linkage,
                is_dso_local: global.dso_local()?,
                visibility: global.visibility()?
            }
        );
        put!(self, global.thread_local()?.then_some(" thread_local"), global.unnamed_addr()?);
        put!(self, Space(global.addr_space()?));
        put!(self, global.externally_initialized()?.then_some(" externally_initialized"));
        put!(self, if global.constant()? { " constant " } else { " global " }, ty);
        put!(self, value.as_ref().map(|value| (" ", value)));
        put!(self, global.section()?.map(|section| (", section ", section)));
        put!(
            self,
            global.comdat()?.map(|comdat| (",", InComdat(comdat))),
            aligned(global.alignment()?)
        );
        for &variable in global.dbg_exprs()?.unwrap_or_default() {
            let node = self.global_variable(variable);
            put!(self, ", !dbg ", node);
        }
        self.passed_attributes(global.target_specific_attrs()?.unwrap_or_default());
        put!(self, "\n");
        Ok(())
    }

    pub(super) fn alias(&mut self, op: Op<'m>) -> Result<()> {
        let alias = view(op, AliasOp::cast)?;
        let aliasee = self.initializer(op, alias.initializer(), alias.aliasee())?;
        put!(self, Symbol(alias.sym_name()?), " =");
        put!(
            self,
            Binding {
                linkage: alias.linkage()?,
                is_dso_local: alias.dso_local()?,
                visibility: alias.visibility()?
            }
        );
        put!(self, alias.thread_local()?.then_some(" thread_local"), alias.unnamed_addr()?);
        put!(self, " alias ", alias.alias_type()?, ", ");
        // LLVM's grammar has no type before an expression here.
        if aliasee.is_expression() {
            put!(self, &aliasee)
        } else {
            put!(self, TypedConstant(&aliasee))
        }
        put!(self, "\n");
        Ok(())
    }

    pub(super) fn indirect_function(&mut self, op: IFuncOp<'m>) -> Result<()> {
        put!(self, Symbol(op.sym_name()?), " =");
        put!(
            self,
            Binding {
                linkage: op.linkage()?,
                is_dso_local: op.dso_local()?,
                visibility: op.visibility()?
            }
        );
        put!(self, op.unnamed_addr()?, " ifunc ", op.i_func_type()?, ", ");
        put!(self, op.resolver_type()?, " ", Symbol(op.resolver()?), "\n");
        Ok(())
    }

    /// The constant that `region` of `owner` computes as `returned`.
    fn initializer(
        &mut self,
        owner: Op<'m>,
        region: Region<'m>,
        returned: Option<Value>,
    ) -> Result<Constant> {
        self.folder.is_in_initializer = true;
        for op in region.ops() {
            self.evaluate(op)?;
            let is_constant =
                op.results().first().is_some_and(|&it| self.values.constant(it).is_some());
            match self.opcodes.of(op) {
                Opcode::Other => return Err(unwritable(op)),
                Opcode::Return => {}
                _ if is_constant => {}
                _ => return Err(op.error("is in an initializer, but gives no constant that LLVM can write, or too large a one")),
            }
        }
        self.folder.is_in_initializer = false;
        let constant = returned.and_then(|value| self.values.constant(value).cloned());
        constant.ok_or_else(|| owner.error("needs its initializer to return a constant"))
    }

    /// `@llvm.global_ctors` or `@llvm.global_dtors`, from all the ops that add to it.
    pub(super) fn function_table(&mut self, name: &str, parts: &[[&[Attr]; 3]]) {
        let ctx = self.ctx;
        let space = self.folder.layout.program_address_space().get();
        let entry = self.capture(|w| put!(w, "{ i32, ptr", Space(space), ", ptr }"));
        let count: usize = parts.iter().map(|[functions, ..]| functions.len()).sum();
        put!(self, name, " = appending global [", count, " x ", entry.as_str(), "] ");
        if count == 0 {
            return put!(self, "zeroinitializer\n");
        }
        put!(self, "[");
        let rows = parts
            .iter()
            .flat_map(|[functions, priorities, data]| functions.iter().zip(*priorities).zip(*data));
        for (index, ((function, priority), data)) in rows.enumerate() {
            put!(
                self,
                (index > 0).then_some(", "),
                entry.as_str(),
                " { i32 ",
                priority.as_i64(ctx)
            );
            put!(
                self,
                ", ptr",
                Space(space),
                " ",
                function.as_flat_symbol_ref(ctx).map(Symbol),
                ", ptr "
            );
            match data.as_flat_symbol_ref(ctx) {
                Some(symbol) => put!(self, Symbol(symbol), " }"),
                None => put!(self, "null }"),
            }
        }
        put!(self, "]\n");
    }
}
