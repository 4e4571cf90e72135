//! `EnumInfo` records: integer and bit enums, with or without an attribute.

use ir_attrs::{Enumeration, Quoting, Result};

use crate::Record;

/// The cases of an `EnumInfo` record.
///
/// # Errors
///
/// If a case has no number, or two have one spelling.
pub fn enumeration(info: Record<'_>) -> Result<Enumeration> {
    let cases = info.records("enumerants").map(|case| Ok((case.text("str"), bits(info, case)?)));
    let (name, cases) = (info.text("className"), cases.collect::<Result<Vec<_>>>()?);
    if !info.is("BitEnumBase") {
        return Enumeration::new(name, cases);
    }
    let flags = Enumeration::flags(name, cases, info.text("separator"))?;
    Ok(if info.flag("printBitEnumPrimaryGroups") { flags } else { flags.listing_every_match() })
}

/// How a value of an `EnumInfo` record is quoted where it stands as a plain C++ enum, and not as
/// the value of an attribute.
pub fn enum_quoting(info: Record<'_>) -> Quoting {
    if info.flag("printBitEnumQuoted") { Quoting::IfSeveralBits } else { Quoting::IfNeeded }
}

/// The number for C++ such as `ns::Flags::a | ns::Flags::b`, if it names cases of `info`.
pub fn enum_case(info: Record<'_>, cpp: &str) -> Option<u64> {
    cpp.split('|').try_fold(0, |all, path| {
        let symbol = path.rsplit("::").next()?.trim();
        let case = info.records("enumerants").find(|case| case.text("symbol") == symbol)?;
        Some(all | bits(info, case).ok()?)
    })
}

/// A negative number stands for its bits.
fn bits(info: Record<'_>, case: Record<'_>) -> Result<u64> {
    let unused = 64 - info.number("bitwidth")?.clamp(1, 64);
    Ok(case.number("value")?.cast_unsigned() << unused >> unused)
}
