//! Telling whether something optional comes next, without reading it.

use super::spacing::is_keyword;
use super::{Start, attr};
use crate::OpParser;
use crate::def::OpDef;

/// Whether the text goes on as `opening` does.
#[inline]
pub(super) fn opens(p: &mut OpParser<'_, '_>, def: &OpDef, opening: &[Start]) -> bool {
    match opening {
        [only] => is_at(p, def, *only),
        _ => opens_with_several(p, def, opening),
    }
}

#[inline(never)]
fn opens_with_several(p: &mut OpParser<'_, '_>, def: &OpDef, opening: &[Start]) -> bool {
    let offset = p.offset();
    let is_there = opening.iter().all(|&start| {
        let is_next = is_at(p, def, start);
        if let (true, Start::Literal(text)) = (is_next, start) {
            p.advance(text.len());
        }
        is_next
    });
    p.seek(offset);
    is_there
}

#[inline]
fn is_at(p: &mut OpParser<'_, '_>, def: &OpDef, start: Start) -> bool {
    match start {
        Start::Literal(text) if text.as_bytes().first() != Some(&p.peek()) => false,
        Start::Literal(text) if is_keyword(text) => p.peek_identifier() == Some(text),
        Start::Literal(text) => p.is_at(text),
        Start::Operand => is_at_operand(p),
        Start::Attr(index) => {
            !is_at_generic_op(p) && attr::is_next(p, def.attrs[index].constraint.form())
        }
        Start::Type => {
            let offset = p.offset();
            let attempt = p.optional_type();
            p.seek(offset);
            !matches!(attempt, Ok(None))
        }
        Start::Unknown => true,
    }
}

/// Whether an operand is next, and not the results of the op on the next line.
#[inline]
pub(super) fn is_at_operand(p: &OpParser<'_, '_>) -> bool {
    p.at_operand() && !(starts_line(p) && names_results(p.rest()))
}

fn names_results(text: &[u8]) -> bool {
    let is_of_names = |byte: &&u8| byte.is_ascii_alphanumeric() || b"%_$.-:, ".contains(byte);
    let names = &text[..text.iter().take_while(is_of_names).count()];
    let is_one_name =
        |name: &[u8]| name.trim_ascii().starts_with(b"%") && !name.trim_ascii().contains(&b' ');
    text.get(names.len()) == Some(&b'=') && names.split(|&byte| byte == b',').all(is_one_name)
}

/// Whether the next line starts with `"name"(`, which is no string attribute.
fn is_at_generic_op(p: &OpParser<'_, '_>) -> bool {
    let end = || p.rest()[1..].iter().position(|&byte| byte == b'"');
    p.peek() == b'"'
        && starts_line(p)
        && end().is_some_and(|end| p.rest()[end + 2..].starts_with(b"("))
}

#[inline]
fn starts_line(p: &OpParser<'_, '_>) -> bool {
    let before = p.source()[..p.offset()].iter().rev().find(|byte| !matches!(byte, b' ' | b'\t'));
    matches!(before, Some(b'\n' | b'\r'))
}
