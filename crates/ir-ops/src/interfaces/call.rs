//! Calls, and the functions that they call.

use ir_attrs::{Attr, FunctionType, Result, Type};

use crate::{Module, Op, OpId, Region, Value};

/// What a call names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "CallInterfaceCallable")]
pub enum Callee {
    /// A symbol reference.
    Symbol(Attr),
    /// A value, in an indirect call.
    Value(Value),
}

/// Makes an op a [`Call`].
#[derive(Clone, Copy, Debug)]
pub struct CallInterface {
    pub(super) callee: &'static str,
    arguments: &'static str,
    may_be_indirect: bool,
}

impl CallInterface {
    /// `callee` names the attribute or the operand that says what is called, and `arguments` the
    /// group of operands that it is called with.
    pub const fn new(callee: &'static str, arguments: &'static str) -> Self {
        Self { callee, arguments, may_be_indirect: false }
    }

    /// Lets the op lack the attribute. The first operand of the group is then what it calls.
    pub const fn or_indirect(self) -> Self {
        Self { may_be_indirect: true, ..self }
    }
}

/// An op that calls a function, whose results become its own.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "CallOpInterface")]
pub struct Call<'m> {
    op: Op<'m>,
    table: &'static CallInterface,
}

impl<'m> Call<'m> {
    /// The view of `op`, if it has a [`CallInterface`].
    pub fn cast(op: Op<'m>) -> Option<Self> {
        op.interface().map(|table| Self { op, table })
    }

    /// The op itself.
    pub fn op(self) -> Op<'m> {
        self.op
    }

    /// What is called. Only an invalid call names nothing.
    #[doc(alias = "getCallableForCallee")]
    pub fn callee(self) -> Option<Callee> {
        if let (Some(pointer), _) = self.split() {
            return Some(Callee::Value(pointer));
        }
        match self.op.operand_group(self.table.callee) {
            Some(values) => values.first().copied().map(Callee::Value),
            None => self.op.property(self.table.callee).map(Callee::Symbol),
        }
    }

    /// The values that it is called with.
    #[doc(alias = "getArgOperands")]
    pub fn arguments(self) -> &'m [Value] {
        self.split().1
    }

    /// The callee, if it stands among the arguments, and the others.
    fn split(self) -> (Option<Value>, &'m [Value]) {
        let has_pointer =
            self.table.may_be_indirect && self.op.property(self.table.callee).is_none();
        match self.op.operand_group(self.table.arguments).unwrap_or_default() {
            [pointer, arguments @ ..] if has_pointer => (Some(*pointer), arguments),
            arguments => (None, arguments),
        }
    }

    /// The function that is called, if the symbol names one or one defines the value.
    #[doc(alias = "resolveCallable")]
    pub fn resolve(self) -> Option<Callable<'m>> {
        Callable::cast(match self.callee()? {
            Callee::Symbol(reference) => self.op.lookup_symbol(reference)?,
            Callee::Value(value) => self.op.module().defining_op(value)?,
        })
    }

    /// Makes `op` call `callee`.
    ///
    /// # Errors
    ///
    /// If `op` is no call, or takes a symbol where `callee` is a value, or the reverse.
    #[track_caller]
    #[doc(alias = "setCalleeFromCallable")]
    pub fn set_callee(module: &mut Module<'_>, op: OpId, callee: Callee) -> Result<()> {
        let target = module.op(op);
        let table = call_table(target)?;
        let name = table.callee;
        if let (Callee::Value(new), (Some(_), arguments)) =
            (callee, Call { op: target, table }.split())
        {
            return module.set_operand_group(op, table.arguments, &[&[new], arguments].concat());
        }
        if table.may_be_indirect && target.property(name).is_none() {
            return Err(target.error("calls a value, not a symbol"));
        }
        match (callee, target.operand_group(name)) {
            (Callee::Value(value), Some(_)) => module.set_operand_group(op, name, &[value]),
            (Callee::Symbol(to), None) => module.set_property(op, module.context().name(name), to),
            (Callee::Value(_), None) => Err(target.error("calls a symbol, not a value")),
            (Callee::Symbol(_), Some(_)) => Err(target.error("calls a value, not a symbol")),
        }
    }

    /// Makes `op` call with `arguments`.
    ///
    /// # Errors
    ///
    /// If `op` is no call.
    #[track_caller]
    #[doc(alias = "getArgOperandsMutable")]
    pub fn set_arguments(module: &mut Module<'_>, op: OpId, arguments: &[Value]) -> Result<()> {
        let table = call_table(module.op(op))?;
        let (pointer, _) = Call { op: module.op(op), table }.split();
        module.set_operand_group(op, table.arguments, &[pointer.as_slice(), arguments].concat())
    }
}

fn call_table(op: Op<'_>) -> Result<&'static CallInterface> {
    op.interface().ok_or_else(|| op.error("is not a call"))
}

/// Makes an op a [`Callable`].
#[derive(Clone, Copy, Debug)]
pub struct CallableInterface {
    pub(super) ty: &'static str,
}

impl CallableInterface {
    /// `ty` names the attribute that holds the function's type. The op's first region is its body.
    pub const fn new(ty: &'static str) -> Self {
        Self { ty }
    }
}

/// An op that a [`Call`] can call.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "CallableOpInterface")]
pub struct Callable<'m> {
    op: Op<'m>,
    table: &'static CallableInterface,
}

impl<'m> Callable<'m> {
    /// The view of `op`, if it has a [`CallableInterface`].
    pub fn cast(op: Op<'m>) -> Option<Self> {
        op.interface().map(|table| Self { op, table })
    }

    /// The op itself.
    pub fn op(self) -> Op<'m> {
        self.op
    }

    /// The region that a call runs. A declaration has none.
    #[doc(alias = "getCallableRegion")]
    pub fn body(self) -> Option<Region<'m>> {
        self.op.regions().next().filter(|body| !body.is_empty())
    }

    /// The function's type, which may be of a dialect's own kind. Only an invalid one has none.
    pub fn ty(self) -> Option<Type> {
        self.op.property(self.table.ty)?.as_type(self.op.context())
    }

    /// The types of its arguments and results, if its type is a builtin function type.
    #[doc(alias = "getArgumentTypes", alias = "getResultTypes")]
    pub fn signature(self) -> Option<&'m FunctionType> {
        self.ty()?.as_function(self.op.context())
    }

    /// Sets the type of the function `op`. Its body and its callers are left as they are.
    ///
    /// # Errors
    ///
    /// If `op` cannot be called.
    #[track_caller]
    #[doc(alias = "setFunctionType")]
    pub fn set_type(module: &mut Module<'_>, op: OpId, ty: Type) -> Result<()> {
        let (ctx, target) = (module.context(), module.op(op));
        let function = Callable::cast(target).ok_or_else(|| target.error("cannot be called"))?;
        module.set_property(op, ctx.name(function.table.ty), ctx.type_attr(ty))
    }
}
