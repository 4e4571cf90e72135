//! The text of fields and attributes that no format describes.

use ir_attrs::{
    Attr, DialectAttr, Error, Param, ParamKind, ParamValue, Parser, Printer, Quoting, Result,
    Signedness, Type, WideInt,
};
use ir_ops::def::Enum;

use super::handles::IntegerAttr;
use crate::llvm::{
    ConstantRangeAttr, DIExpressionElemAttr, DwarfEncoding, DwarfOperation, MemoryEffectsAttr,
    TBAAMemberAttr,
};

/// Items with commas between them, and no brackets.
pub(in crate::llvm) fn list<T: ParamValue>() -> ParamKind {
    ParamKind::List(Box::new(if T::kind() == ParamKind::Attr { ITEM } else { T::kind() }))
}

/// No list holds arrays. Later releases put brackets around one that another field may follow.
const ITEM: ParamKind = ParamKind::Custom {
    parse: |p| match p.peek() {
        b'[' => Err(p.unknown_name(
            "the dialect `llvm` has no list of nodes in brackets".into(),
            "",
            [],
        )),
        _ => p.attr().map(Param::Attr),
    },
    print: |p, item| item.as_attr().into_iter().for_each(|item| _ = p.attr(item)),
};

/// Before MLIR 22 it ended after `inaccessibleMem`. Such a value is kept as text, as what it says
/// of the other kinds of memory is for that release to tell.
impl MemoryEffectsAttr {
    pub(in crate::llvm) fn read(p: &mut Parser<'_>) -> Result<Self> {
        let body = p.rest().split(|&byte| byte == b'>').next().unwrap_or_default();
        if body.iter().filter(|&&byte| byte == b'=').count() == 3 {
            let description = "the dialect `llvm` has no `memory_effects` of only three fields";
            return Err(p.unknown_name(description.into(), "", []));
        }
        Self::DECLARATION.expect("`define_attr!` declares it").parse(p)
    }

    pub(in crate::llvm) fn write(&self, p: &mut Printer<'_>) {
        Self::DECLARATION.expect("`define_attr!` declares it").print(self, p);
    }
}

/// An enum whose text may be a string.
pub(in crate::llvm) fn cases<T: Enum>(quoting: Quoting) -> ParamKind {
    ParamKind::Enum(T::DEF.enumeration(), quoting)
}

/// A `bool` that MLIR keeps as an attribute, and so also reads as `1 : i1`.
pub(in crate::llvm) const BOOL_ATTR: ParamKind = ParamKind::Custom {
    parse: |p| {
        let start = p.offset();
        let flag = p.attr()?.as_bool();
        flag.map(Param::Bool).ok_or_else(|| p.error_at(start, "expected `true` or `false`"))
    },
    print: |p, flag| _ = p.attr(Attr::bool(*flag == Param::Bool(true))),
};

/// `{<#type, 0>, <#type, 8>}`.
pub(in crate::llvm) const TBAA_MEMBERS: ParamKind = ParamKind::Custom {
    parse: |p| {
        let mut members = Vec::new();
        p.list("{", "}", |p| {
            p.stripped_attr::<TBAAMemberAttr>().map(|it| members.push(Param::Attr(it)))
        })?;
        Ok(Param::List(members.into()))
    },
    print: |p, members| {
        let members = members.as_list().into_iter().flatten().filter_map(Param::as_attr);
        p.text("{").separated(members, Printer::stripped_attr).text("}");
    },
};

/// `<i32, 0, 12>`.
impl ConstantRangeAttr {
    pub(in crate::llvm) fn read(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let start = p.offset();
        let integer = p.ty()?.as_integer();
        let width = integer.ok_or_else(|| p.error_at(start, "expected an integer type"))?.width();
        let (lower, upper) = (bound(p, width)?, bound(p, width)?);
        p.expect(">")?;
        Ok(Self { lower, upper })
    }

    pub(in crate::llvm) fn write(&self, p: &mut Printer<'_>) {
        let ctx = p.context();
        p.text("<").ty(self.lower.attr().ty(ctx).unwrap_or(Type::NONE));
        for bound in [self.lower.attr(), self.upper.attr()] {
            match bound.as_bool() {
                Some(is_set) => p.text(if is_set { ", -1" } else { ", 0" }),
                None => p.text(", ").attr_without_type(bound),
            };
        }
        p.text(">");
    }
}

/// As in MLIR, a number that is too large for its type wraps around.
fn bound(p: &mut Parser<'_>, width: u32) -> Result<IntegerAttr> {
    p.expect(",")?;
    let (ctx, start) = (p.context(), p.offset());
    let ty = Type::integer(width, Signedness::Signless)?;
    let attr = match p.integer::<i128>() {
        Ok(number) if width <= i128::BITS => {
            ctx.wide_integer_attr(ty, WideInt::from_i128(width, number))?
        }
        _ => {
            p.seek(start);
            p.attr_of_type(ty)?
        }
    };
    IntegerAttr::cast(ctx, attr).ok_or_else(|| p.error_at(start, "expected an integer"))
}

/// `DW_OP_deref` or `DW_OP_LLVM_fragment(0, 32)`.
impl DIExpressionElemAttr {
    pub(in crate::llvm) fn read(p: &mut Parser<'_>) -> Result<Self> {
        let mut element = Self::new(read_case::<DwarfOperation>(p)?);
        if p.eat("(") {
            p.separated(|p| {
                let is_word =
                    element.takes_encoding_at(element.arguments.len()) && p.peek() == b'D';
                element.arguments.push(match p.peek() {
                    _ if is_word => read_case::<DwarfEncoding>(p)?.bits().into(),
                    b'-' => p.integer::<i64>()?.cast_unsigned(),
                    _ => p.integer()?,
                });
                Ok(())
            })?;
            p.expect(")")?;
        }
        Ok(element)
    }

    pub(in crate::llvm) fn write(&self, p: &mut Printer<'_>) {
        // Outside an expression, MLIR runs the two names together and cannot read them back.
        let follows_name = p.written().ends_with(b"di_expression_elem");
        p.text(if follows_name { " " } else { "" }).text(self.opcode.as_str());
        if self.arguments.is_empty() {
            return;
        }
        p.text("(").separated(self.arguments.iter().enumerate(), |p, (index, &number)| {
            let bits = u32::try_from(number).ok().filter(|_| self.takes_encoding_at(index));
            match bits.and_then(DwarfEncoding::from_bits) {
                Some(encoding) => p.text(encoding.as_str()),
                None => p.integer(number),
            }
        });
        p.text(")");
    }

    fn takes_encoding_at(&self, index: usize) -> bool {
        self.opcode == DwarfOperation::LlvmConvert && index > 0
    }
}

fn read_case<T: Enum>(p: &mut Parser<'_>) -> Result<T> {
    let bits = T::DEF.enumeration().parse(p, Quoting::Never)?;
    let case = u32::try_from(bits).ok().and_then(T::from_bits);
    case.ok_or_else(|| Error::invalid(format!("{bits} is no case of `{}`", T::DEF.name())))
}
