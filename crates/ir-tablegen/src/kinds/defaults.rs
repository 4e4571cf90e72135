//! The C++ expressions that parameters have as their defaults.

use ir_attrs::{Attr, Param, ParamKind};

use super::enum_case;
use super::params::CppType;

/// The value of a default, if it is a literal, a case or what a type holds at first.
pub(super) fn value(ty: &CppType<'_>, storage_type: &str, cpp: &str) -> Option<Param> {
    let cpp = cpp.trim();
    let is_initial = cpp.strip_suffix("()") == Some(storage_type)
        || matches!(cpp, "{}" | "nullptr" | "std::nullopt");
    if is_initial {
        return Some(initial(ty));
    }
    match (&ty.kind, cpp) {
        (ParamKind::Bool, "true" | "1") => Some(Param::Bool(true)),
        (ParamKind::Bool, "false" | "0") => Some(Param::Bool(false)),
        (ParamKind::Signed(bits), _) => {
            integer(cpp).filter(|it| matches!(it >> (bits - 1), -1 | 0)).map(Param::Integer)
        }
        (ParamKind::Unsigned(bits), _) => Some(Param::Integer(integer(cpp)?.rem_euclid(1 << bits))),
        (ParamKind::Enum(..), _) => Some(Param::Integer(enum_case(ty.enum_info?, cpp)?.into())),
        (ParamKind::String, _) => {
            let text = cpp.strip_prefix('"')?.strip_suffix('"')?;
            (!text.contains(['\\', '"'])).then(|| Param::String(text.as_bytes().into()))
        }
        (ParamKind::Attr, _) => match cpp.split_once("BoolAttr::get($_ctxt,")?.1.trim() {
            "true)" => Some(Param::Attr(Attr::TRUE)),
            "false)" => Some(Param::Attr(Attr::FALSE)),
            _ => None,
        },
        _ => None,
    }
}

fn initial(ty: &CppType<'_>) -> Param {
    match &ty.kind {
        _ if ty.is_optional => Param::Absent,
        ParamKind::Bool => Param::Bool(false),
        ParamKind::Signed(_) | ParamKind::Unsigned(_) => Param::Integer(0),
        ParamKind::Enum(cases, _) if cases.has_value(0) => Param::Integer(0),
        ParamKind::String => Param::String(Box::default()),
        ParamKind::List(_) => Param::List(Box::default()),
        _ => Param::Absent,
    }
}

fn integer(cpp: &str) -> Option<i128> {
    let digits = cpp.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix("0x") {
        Some(hex) => i128::from_str_radix(hex, 16).ok(),
        None if digits.starts_with('0') => i128::from_str_radix(digits, 8).ok(),
        None => digits.parse().ok(),
    }
}
