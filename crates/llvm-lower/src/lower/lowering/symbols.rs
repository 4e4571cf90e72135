//! The functions and constants that lowered code needs beside its own.

use ir_attrs::{Attr, Error, Name, Result, Type};
use ir_dialects::llvm::{AddressOfOp, CallOp, FuncOp, GlobalOp, Linkage, SqrtOp, UnnamedAddr};
use ir_ops::def::OpDef;
use ir_ops::dialects::func;
use ir_ops::{Converter, InsertPoint, Op, OpId, Value};
use llvm_dl::{FunctionType, VoidType};

use super::{Lowering, State};
use crate::lower::{library, types};

/// Calls the function `name` of the C library or of any other, and declares it if the module does
/// not. The arguments and the result have LLVM's types.
///
/// # Errors
///
/// If the module uses the name for something else.
#[doc(alias = "lookupOrCreateFn")]
pub fn call_external(
    converter: &mut Converter<'_, '_, State>,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
) -> Result<OpId> {
    Lowering::new(converter).call_variadic(name, arguments, None, result)
}

impl Lowering<'_, '_, '_> {
    /// The type of an LLVM function. With no result it returns `void`.
    pub fn function_type(
        &self,
        inputs: &[Type],
        result: Option<Type>,
        is_variadic: bool,
    ) -> Result<Type> {
        let result = result.map_or_else(|| self.ctx.intern_type(VoidType), Ok)?;
        self.ctx.intern_type(FunctionType::new(result, inputs, is_variadic))
    }

    /// Calls a function of the C library that has a result.
    pub fn call_c(&mut self, name: &str, arguments: &[Value], result: Type) -> Result<Value> {
        let call = self.call_variadic(name, arguments, None, Some(result))?;
        Ok(self.op(call).result(0))
    }

    /// As [`call_external`]. `rest` is there if the function is variadic.
    pub fn call_variadic(
        &mut self,
        name: &str,
        fixed: &[Value],
        rest: Option<&[Value]>,
        result: Option<Type>,
    ) -> Result<OpId> {
        self.require_free(name)?;
        self.may_become_calls(library::behind_call(name))?;
        let (ctx, name) = (self.ctx, self.ctx.name(name));
        let ty =
            self.function_type(&Vec::from_iter(self.types_of(fixed)), result, rest.is_some())?;
        let arguments = [fixed, rest.unwrap_or_default()].concat();
        let mut call = if self.declare(name, ty)? {
            CallOp::build_direct(ctx, name, &arguments).result_types(result.as_slice())
        } else {
            let pointer = self.address_of(name, self.target().function_pointer(ctx)?)?;
            CallOp::build_indirect(ctx, pointer, &arguments, result)
        };
        if rest.is_some() {
            call = call.set(CallOp::VAR_CALLEE_TYPE, ty);
        }
        call.create(self)
    }

    /// Makes sure that the module declares a function, and says whether it does so with this type.
    fn declare(&mut self, name: Name, ty: Type) -> Result<bool> {
        let (ctx, (table, start)) = (self.ctx, self.symbol_table()?);
        let Some(existing) = self.op(table).symbol(name) else {
            self.at(start, |l| FuncOp::build(ctx, name, ty).loc(l.op(table).loc()).create(l))?;
            return Ok(true);
        };
        let is_caller = self.insertion_block()?.parent().is_some_and(|it| existing.contains(it));
        let (id, is_defined) = (existing.id(), existing.regions().any(|body| !body.is_empty()));
        let declared = match (FuncOp::cast(existing), func::FuncOp::cast(existing)) {
            (Some(function), _) => Some(function.function_type()?),
            (_, Some(_)) => crate::lower::patterns::lowered_signature(self, id).ok(),
            _ => None,
        };
        if !is_caller && (declared == Some(ty) || declared.is_some() && !is_defined) {
            return Ok(declared == Some(ty));
        }
        Err(clash(self.op(id), name, "calls"))
    }

    /// Fails if the module exports something else under the name of this function of the library.
    fn require_free(&self, name: &str) -> Result<()> {
        self.holder_of(name)?.map_or(Ok(()), |own| Err(clash(own, self.ctx.name(name), "calls")))
    }

    /// As [`Self::require_free`], for functions that LLVM may call for the code that is made next.
    pub(super) fn may_become_calls(
        &self,
        names: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<()> {
        for name in names {
            if let Some(own) = self.holder_of(name.as_ref())?.filter(|_| self.target().is_hosted())
            {
                return Err(clash(own, self.ctx.name(name.as_ref()), "may call"));
            }
        }
        Ok(())
    }

    /// [`Self::may_become_calls`] for an instruction or an intrinsic with a result of type `ty`.
    pub(super) fn check_instruction(&self, def: &OpDef, ty: Type) -> Result<()> {
        if self.state.taken_names.is_empty() {
            return Ok(());
        }
        let element = ty.element_type_or_self(self.ctx);
        let is_native = def.name == SqrtOp::NAME
            && element.bit_width() <= Some(64)
            && self.target().has_square_root();
        if is_native {
            Ok(())
        } else {
            self.may_become_calls(library::behind_instruction(def.name, element))
        }
    }

    fn holder_of(&self, name: &str) -> Result<Option<Op<'_>>> {
        if self.state.taken_names.is_empty() {
            return Ok(None);
        }
        let (table, name) = (self.symbol_table()?.0, self.ctx.name(name));
        Ok(self.op(table).symbol(name).filter(|_| self.state.taken_names.contains(&(table, name))))
    }

    /// The symbol table around the insertion point, and the place for new symbols.
    pub fn symbol_table(&self) -> Result<(OpId, InsertPoint)> {
        let table = self.insertion_block()?.parent().and_then(Op::nearest_symbol_table);
        let found = table.and_then(|op| Some((op.id(), op.regions().next()?.entry()?.id())));
        let (table, body) = found.ok_or_else(|| Error::invalid("it is in no module"))?;
        Ok((table, InsertPoint::Start(body)))
    }

    pub fn address_of(&mut self, symbol: Name, ty: Type) -> Result<Value> {
        AddressOfOp::build(self.ctx, symbol).result_types(&[ty]).value(self)
    }

    /// The address of a private constant of type `ty`, whose name starts with `stem`.
    pub fn literal(&mut self, stem: &str, value: Attr, ty: Type) -> Result<Value> {
        let (ctx, (table, start)) = (self.ctx, self.symbol_table()?);
        let space = self.target().rules().global_address_space();
        let name = match self.state.literals.get(&(table, value)) {
            Some(&name) => name,
            None => {
                let name = self.fresh_name(table, stem);
                let global = GlobalOp::build(ctx, ty, name, Linkage::Private)
                    .set(GlobalOp::VALUE, value)
                    .set(GlobalOp::CONSTANT, true)
                    .set(GlobalOp::UNNAMED_ADDR, UnnamedAddr::Global)
                    .set(GlobalOp::ADDR_SPACE, space.get());
                let loc = self.op(table).loc();
                self.at(start, |l| global.loc(loc).create(l))?;
                self.state.literals.insert((table, value), name);
                name
            }
        };
        let address = self.address_of(name, types::pointer(ctx, space)?)?;
        self.pointer_as(address, types::pointer(ctx, 0)?)
    }

    /// A C string.
    pub fn string(&mut self, text: &[u8]) -> Result<Value> {
        let ty = types::arrays(self.ctx, &[(text.len() as i64 + 1).into()], Type::I8)?;
        self.literal(".str", self.ctx.string_attr([text, &[0]].concat()), ty)
    }

    fn fresh_name(&mut self, table: OpId, stem: &str) -> Name {
        loop {
            let name = self.ctx.name(format!("{stem}.{}", self.state.fresh_names));
            self.state.fresh_names += 1;
            if self.op(table).symbol(name).is_none() {
                return name;
            }
        }
    }
}

#[cold]
fn clash(own: Op<'_>, name: Name, calls: &str) -> Error {
    let ctx = own.context();
    let name = ctx.symbol_ref_attr(name, &[]).display(ctx).brief();
    let error =
        Error::invalid(format!("it {calls} the library's {name}, but the module has its own"));
    error.with_note(own.note("it is defined here; rename it, or make it private"))
}
