//! The `llvm.` attributes on the arguments and results of any function.

use ir_attrs::{Attr, AttrKind, Name, Result, Type, TypeKind};
use ir_ops::Op;
use ir_ops::def::SignaturePart;
use llvm_dl::{PointerType, is_compatible_type};

use super::unfit;
use crate::llvm::constraints::is;

/// What an attribute may stand on.
#[derive(Clone, Copy)]
enum Bearer {
    Any,
    Integer,
    Pointer,
}

/// The kind of value that an attribute has, if that is fixed, and what it may stand on.
fn rule(name: &[u8]) -> (Option<AttrKind>, Bearer) {
    match name {
        b"noundef" | b"inreg" | b"returned" => (Some(AttrKind::Unit), Bearer::Any),
        b"signext" | b"zeroext" => (Some(AttrKind::Unit), Bearer::Integer),
        b"noalias" | b"nonnull" | b"nocapture" | b"nofree" | b"nest" | b"readnone"
        | b"readonly" | b"writeonly" => (Some(AttrKind::Unit), Bearer::Pointer),
        b"byref" | b"byval" | b"elementtype" | b"inalloca" | b"preallocated" | b"sret" => {
            (Some(AttrKind::Type), Bearer::Pointer)
        }
        b"align" | b"dereferenceable" | b"dereferenceable_or_null" => {
            (Some(AttrKind::Integer), Bearer::Pointer)
        }
        b"alignstack" => (Some(AttrKind::Integer), Bearer::Any),
        _ => (None, Bearer::Any),
    }
}

const ONLY_ON_ARGUMENTS: &[&str] = &[
    "alignstack",
    "allocalign",
    "allocptr",
    "byref",
    "byval",
    "inalloca",
    "nest",
    "nocapture",
    "nofree",
    "preallocated",
    "readnone",
    "readonly",
    "returned",
    "sret",
    "writeonly",
];

pub(in crate::llvm) fn verify_signature_attribute(
    function: Op<'_>,
    part: SignaturePart,
    ty: Type,
    name: Name,
    value: Attr,
) -> Result<()> {
    let ctx = function.context();
    let name = name.as_bytes(ctx).strip_prefix(b"llvm.").unwrap_or_default();
    let subject = || match part {
        SignaturePart::Argument(index) => {
            format!("`llvm.{}` on argument {index}", name.escape_ascii())
        }
        SignaturePart::Result(index) => format!("`llvm.{}` on result {index}", name.escape_ascii()),
    };
    if matches!(part, SignaturePart::Result(_))
        && ONLY_ON_ARGUMENTS.iter().any(|it| it.as_bytes() == name)
    {
        return Err(function.error(format_args!("has {}, which is only for arguments", subject())));
    }
    let (kind, bearer) = rule(name);
    if let Some(kind) = kind.filter(|&kind| value.kind() != kind) {
        let wanted = match kind {
            AttrKind::Unit => "no value",
            AttrKind::Type => "a type",
            _ => "an integer",
        };
        return Err(function.error(format_args!("needs {} to have {wanted}", subject())));
    }
    let wanted = match bearer {
        Bearer::Integer if ty.kind() != TypeKind::Integer => "an integer",
        Bearer::Pointer if !is::<PointerType>(ctx, ty) => "a pointer",
        _ => return Ok(()),
    };
    // A type such as a memref may yet be lowered to one that fits.
    if !is_compatible_type(ctx, ty) {
        return Ok(());
    }
    Err(unfit(function, format_args!("has {}, which needs {wanted}, not", subject()), ty))
}
