//! The `llvm.intr.` ops: which of their attributes are arguments, and which types are in their names.

use std::collections::BTreeMap;

use ir_attrs::{Attr, Context, Result, Type};
use ir_dialects::llvm::{AssumeOp, FPExceptionBehavior, FastmathFlags, RoundingMode};
use ir_ops::{Op, Value};
use smallvec::SmallVec;

use super::calls::Returned;
use crate::export::attributes::{Alignment, ParameterAttributes};
use crate::export::constant::Constant;
use crate::export::metadata::Access;
use crate::export::text::{Identifier, List, Piece, put};
use crate::export::types::mangle;
use crate::export::{Writer, blame};

/// The line that declares each intrinsic in use, by its full name.
#[derive(Default)]
pub(in crate::export) struct Declarations(BTreeMap<Vec<u8>, String>);

impl Declarations {
    /// Adds those of later functions.
    pub fn add(&mut self, later: Self) {
        later.0.into_iter().for_each(|(name, line)| _ = self.0.entry(name).or_insert(line));
    }
}

/// A type that is part of an intrinsic's name.
#[derive(Clone, Copy)]
enum Overload {
    Result,
    /// Of the struct that is the result.
    Field(usize),
    Argument(usize),
}

/// `name` is what follows `llvm.intr.`.
fn overloads(name: &str) -> &'static [Overload] {
    use Overload::{Argument, Field, Result};
    match name {
        "assume" | "trap" | "debugtrap" | "ubsantrap" | "experimental.noalias.scope.decl" => &[],
        "coro.align" | "coro.size" | "stacksave" | "stepvector" | "vscale"
        | "masked.expandload" | "vector.interleave2" | "matrix.transpose" => &[Result],
        "annotation" | "ptr.annotation" => &[Result, Argument(2)],
        "frexp" => &[Field(0), Field(1)],
        "get.active.lane.mask"
        | "llrint"
        | "llround"
        | "lrint"
        | "lround"
        | "scmp"
        | "ucmp"
        | "masked.load"
        | "masked.gather"
        | "vector.extract"
        | "vp.fpext"
        | "vp.fptosi"
        | "vp.fptoui"
        | "vp.fptrunc"
        | "vp.inttoptr"
        | "vp.load"
        | "vp.ptrtoint"
        | "vp.sext"
        | "vp.sitofp"
        | "vp.trunc"
        | "vp.uitofp"
        | "vp.zext" => &[Result, Argument(0)],
        "invariant.end" => &[Argument(2)],
        "invariant.start" | "vector.reduce.fadd" | "vector.reduce.fmul" | "vp.merge"
        | "vp.select" => &[Argument(1)],
        "ldexp" | "powi" | "ptrmask" | "masked.store" | "masked.scatter" | "var.annotation"
        | "vp.store" => &[Argument(0), Argument(1)],
        "memcpy" | "memcpy.inline" | "memmove" | "experimental.vp.strided.store" => {
            &[Argument(0), Argument(1), Argument(2)]
        }
        "memset" | "memset.inline" | "matrix.column.major.store" => &[Argument(0), Argument(2)],
        "experimental.vp.strided.load" | "matrix.multiply" => &[Result, Argument(0), Argument(1)],
        "matrix.column.major.load" | "vector.insert" => &[Result, Argument(1)],
        _ if name.starts_with("coro.") => &[],
        _ if name.starts_with("vp.reduce.") => &[Argument(1)],
        _ if name.starts_with("experimental.constrained.") => &[Result, Argument(0)],
        _ => &[Argument(0)],
    }
}

/// The attributes that are arguments, and the position of the first.
fn immediates(name: &str) -> (usize, &'static [&'static str]) {
    match name {
        "abs" => (1, &["is_int_min_poison"]),
        "ctlz" | "cttz" => (1, &["is_zero_poison"]),
        "expect.with.probability" => (2, &["prob"]),
        "invariant.end" => (1, &["size"]),
        "invariant.start" => (0, &["size"]),
        "is.fpclass" => (1, &["bit"]),
        "matrix.column.major.load" => (2, &["isVolatile", "rows", "columns"]),
        "matrix.column.major.store" => (3, &["isVolatile", "rows", "columns"]),
        "matrix.multiply" => (2, &["lhs_rows", "lhs_columns", "rhs_columns"]),
        "matrix.transpose" => (1, &["rows", "columns"]),
        "memcpy" | "memmove" | "memset" => (3, &["isVolatile"]),
        "memcpy.inline" | "memset.inline" => (2, &["len", "isVolatile"]),
        "prefetch" => (1, &["rw", "hint", "cache"]),
        "ubsantrap" => (0, &["failureKind"]),
        "vector.extract" => (1, &["pos"]),
        "vector.insert" => (2, &["pos"]),
        _ => (0, &[]),
    }
}

/// The argument that is told its alignment.
fn aligned_argument(name: &str) -> Option<usize> {
    match name {
        "masked.load" | "masked.gather" | "matrix.column.major.load" => Some(0),
        "masked.store" | "masked.scatter" | "matrix.column.major.store" => Some(1),
        _ => None,
    }
}

enum Argument {
    Operand(Value, Type),
    Immediate(Constant),
    /// With its text.
    Metadata(String),
}

impl Argument {
    fn ty(&self) -> Option<Type> {
        match self {
            Self::Operand(_, ty) => Some(*ty),
            Self::Immediate(constant) => Some(constant.ty()),
            Self::Metadata(_) => None,
        }
    }

    fn type_text(&self) -> impl Piece + use<> {
        (self.ty(), self.ty().is_none().then_some("metadata"))
    }
}

impl Piece for &Argument {
    fn put(self, w: &mut Writer<'_>) {
        match self {
            Argument::Operand(value, _) => put!(w, *value),
            Argument::Immediate(constant) => put!(w, constant),
            Argument::Metadata(text) => put!(w, text.as_str()),
        }
    }
}

type Arguments = SmallVec<[Argument; 4]>;

impl<'m> Writer<'m> {
    pub(super) fn intrinsic(&mut self, op: Op<'m>) -> Result<()> {
        let ctx = self.ctx;
        let name = op.name().trim_start_matches("llvm.intr.");
        let arguments = self.intrinsic_arguments(op, name)?;
        let full_name = full_name(ctx, op, name, &arguments)
            .ok_or_else(|| op.error("lacks an operand or a result that its name needs"))?;
        let array = |name| op.property(name).and_then(|it| it.as_array(ctx));

        let flags = op.property("fastmathFlags").and_then(|it| it.downcast::<FastmathFlags>(ctx));
        put!(self, "call", flags.and_then(|&flags| self.flags_for_result(op, flags)));
        put!(self, ParameterAttributes::at(array("res_attrs"), 0), " ", Returned(op), " ");
        put!(self, Identifier("@", &full_name), "(");
        let attributes = array("arg_attrs");
        for (index, argument) in arguments.iter().enumerate() {
            put!(self, (index > 0).then_some(", "), argument.type_text());
            if aligned_argument(name) == Some(index) {
                put!(self, self.alignment_of_access(op).map(|bytes| (" ", Alignment(bytes))));
            }
            put!(self, ParameterAttributes::at(attributes, index), " ", argument);
        }
        put!(self, ")", name.starts_with("experimental.constrained.").then_some(" strictfp"));
        if let Some(assume) = AssumeOp::cast(op) {
            self.bundles(&assume.bundles()?);
        }
        self.hints(op.property("nontemporal").is_some(), false);
        let (scopes, disjoint_scopes) = (array("alias_scopes"), array("noalias_scopes"));
        put!(
            self,
            Access { groups: array("access_groups"), scopes, disjoint_scopes, tags: array("tbaa") }
        );

        if !self.declarations.0.contains_key(&full_name) {
            let line = self.capture(|w| {
                put!(w, "\ndeclare ", Returned(op), " ", Identifier("@", &full_name));
                put!(w, "(", List(arguments.iter().map(Argument::type_text)), ")\n");
            });
            self.declarations.0.insert(full_name, line);
        }
        Ok(())
    }

    /// What a masked access states. A matrix is aligned as its elements are.
    fn alignment_of_access(&self, op: Op<'m>) -> Option<i64> {
        if let Some(stated) = op.property("alignment") {
            return stated.as_i64(self.ctx).filter(|&bytes| bytes != 0);
        }
        let matrix = op.result_types().first().copied().or_else(|| op.operand_types().next())?;
        let element = self.folder.layout.layout_of(self.ctx, matrix.element_type_or_self(self.ctx));
        element.ok()?.abi_alignment().bytes().try_into().ok()
    }

    fn intrinsic_arguments(&mut self, op: Op<'m>, name: &str) -> Result<Arguments> {
        let ctx = self.ctx;
        let required =
            |key: &str| op.property(key).ok_or_else(|| op.error(format_args!("needs `{key}`")));
        let operands = op.operands().iter().zip(op.operand_types());
        let mut arguments =
            Arguments::from_iter(operands.map(|(&value, ty)| Argument::Operand(value, ty)));
        let (first, keys) = immediates(name);
        for (position, key) in (first..).zip(keys) {
            let value = required(key)?;
            let constant = self.folder.literal(value, value.ty(ctx).unwrap_or(Type::NONE));
            let constant = constant.map_err(|fault| blame(op, &fault))?;
            arguments.insert(position.min(arguments.len()), Argument::Immediate(constant));
        }
        match name {
            // The rest are those of its bundles.
            "assume" => arguments.truncate(1),
            "masked.load" | "masked.gather" if arguments.len() == 2 => {
                arguments.extend(
                    op.result_types().iter().map(|&ty| Argument::Immediate(Constant::poison(ty))),
                );
            }
            "experimental.noalias.scope.decl" => {
                let scope = self.node(required("scope")?);
                arguments.push(Argument::Metadata(self.capture(|w| put!(w, "!{", scope, "}"))));
            }
            _ if name.starts_with("experimental.constrained.") => {
                let number = |it: Attr| u32::try_from(it.as_u64(ctx)?).ok();
                let rounding =
                    op.property("roundingmode").and_then(number).and_then(RoundingMode::from_bits);
                let exceptions = number(required("fpExceptionBehavior")?)
                    .and_then(FPExceptionBehavior::from_bits);
                let texts = [
                    rounding.map(|it| format!("!\"round.{}\"", it.as_str())),
                    exceptions.map(|it| format!("!\"fpexcept.{}\"", it.as_str())),
                ];
                arguments.extend(texts.into_iter().flatten().map(Argument::Metadata));
            }
            _ => {}
        }
        Ok(arguments)
    }

    /// Declares those that the module does not.
    pub(in crate::export) fn declare_intrinsics(&mut self) {
        for (name, line) in &self.declarations.0 {
            if self.ctx.find_name(name).and_then(|name| self.module.root().symbol(name)).is_none() {
                self.out.push_str(line);
            }
        }
    }
}

fn full_name(ctx: &Context, op: Op<'_>, name: &str, arguments: &[Argument]) -> Option<Vec<u8>> {
    let stem = match name {
        "vastart" => "va_start",
        "vacopy" => "va_copy",
        "vaend" => "va_end",
        name => name,
    };
    let mut full = [b"llvm.", stem.as_bytes()].concat();
    for overload in overloads(name) {
        let result = op.result_types().first().copied();
        let ty = match *overload {
            Overload::Result => result?,
            Overload::Field(index) => {
                *result?.downcast::<llvm_dl::StructType>(ctx)?.fields()?.get(index)?
            }
            Overload::Argument(index) => arguments.get(index)?.ty()?,
        };
        full.push(b'.');
        mangle(ctx, ty, &mut full);
    }
    Some(full)
}
