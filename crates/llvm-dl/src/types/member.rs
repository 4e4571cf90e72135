//! The text of the types and numbers within an `!llvm` type, and which types may stand there.

use ir_attrs::{
    Context, DialectType, Error, Param, ParamKind, Parser, Printer, Result, Type, TypeView,
};

use super::native::exists_in_llvm;
use super::{FunctionType, LabelType, MetadataType, PpcFp128Type, TokenType, VoidType};

/// What cannot be in an array or a struct.
pub(super) const NOT_STORABLE: &[&str] =
    &[VoidType::NAME, LabelType::NAME, MetadataType::NAME, TokenType::NAME, FunctionType::NAME];

/// A parameter that is such a type.
pub(super) const KIND: ParamKind = ParamKind::Custom {
    parse: |parser| parse(parser).map(Param::Type),
    print: |printer, param| param.as_type().into_iter().for_each(|ty| print(printer, ty)),
};

/// Fails if `ty` is of one of the `forbidden` kinds.
pub(super) fn verify(ctx: &Context, ty: Type, forbidden: &[&str], role: &str) -> Result<()> {
    match ty.view(ctx) {
        TypeView::Dialect(name) if forbidden.contains(&name) => {
            Err(Error::invalid(format!("`!{name}` cannot be {role}")))
        }
        _ => Ok(()),
    }
}

/// Reads any type. One of `llvm` may leave out `!llvm.`.
pub(super) fn parse(parser: &mut Parser<'_>) -> Result<Type> {
    parser.type_within("llvm")
}

/// Whether a number is next. MLIR also takes `true` and `false` for one.
pub(super) fn is_at_number(parser: &Parser<'_>) -> bool {
    matches!(parser.peek(), b'-' | b'0'..=b'9')
        || matches!(parser.peek_identifier(), Some("true" | "false"))
}

/// Reads a 32-bit number. As in MLIR, a negative one wraps around.
pub(super) fn parse_u32(parser: &mut Parser<'_>) -> Result<u32> {
    match parser.peek() {
        b'-' => parser.integer::<i32>().map(i32::cast_unsigned),
        b't' if parser.eat_keyword("true") => Ok(u32::MAX),
        b'f' if parser.eat_keyword("false") => Ok(0),
        _ => parser.integer(),
    }
}

/// MLIR leaves out `!llvm.` only if LLVM has the type and everything in it, and never for a float.
pub(super) fn print(printer: &mut Printer<'_>, ty: Type) {
    let ctx = printer.context();
    match ty.view(ctx) {
        TypeView::Dialect(name) if name != PpcFp128Type::NAME && exists_in_llvm(printer, ty) => {
            printer.type_within("llvm", ty)
        }
        _ => printer.ty(ty),
    };
}

pub(super) fn print_all(printer: &mut Printer<'_>, types: &[Type]) {
    for (position, &ty) in types.iter().enumerate() {
        print(printer.text(if position == 0 { "" } else { ", " }), ty);
    }
}
