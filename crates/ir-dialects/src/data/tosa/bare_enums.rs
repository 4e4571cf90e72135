//! Ops whose dictionary shows an enum as its bare case: `{rounding_mode = SINGLE_ROUND}`.

use ir_attrs::{Attr, Context, NamedAttr, Result};
use ir_ops::def::{AttrForm, OpDef};
use ir_ops::{Op, OpParser, OpPrinter, OpState};
use smallvec::SmallVec;

use crate::data::clauses::{EnumKind, require};

/// The one case that is left out.
const DEFAULT: (&[u8], &str) = (b"nan_mode", "PROPAGATE");

/// The enum that the op keeps under `key`.
fn enum_at<'c>(ctx: &'c Context, def: Option<&OpDef>, key: &[u8]) -> Option<EnumKind<'c>> {
    match def?.attrs.iter().find(|attr| attr.name.as_bytes() == key)?.constraint.form() {
        AttrForm::Kind(name) => EnumKind::named(ctx, name).ok(),
        _ => None,
    }
}

pub(super) fn parse<'c>(p: &mut OpParser<'_, 'c>, state: &mut OpState<'c>) -> Result<()> {
    let (ctx, def) = (p.context(), state.info().map(|info| info.def()));
    let (mut operands, mut entries) = (SmallVec::<[_; 5]>::new(), SmallVec::<[_; 5]>::new());
    p.operand_list(&mut operands)?;
    if p.is_at("{") {
        let offset = p.offset();
        p.list("{", "}", |p| {
            let key = p.identifier()?;
            p.expect("=")?;
            let value = match enum_at(ctx, def, key.as_bytes()) {
                Some(kind) if p.peek_identifier().is_some() => kind.parse(p)?,
                _ => p.attr()?,
            };
            entries.push(NamedAttr::new(ctx.name(key), value));
            Ok(())
        })?;
        state.add_attributes(ctx, ctx.dictionary(&entries).map_err(|error| error.at(offset))?);
    }
    p.expect(":")?;
    let mut inputs = SmallVec::<[_; 5]>::new();
    p.function_type(&mut inputs, &mut state.result_types)?;
    p.resolve_all(&operands, &inputs, &mut state.operands)
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let (ctx, def) = (op.context(), op.info().map(|info| info.def()));
    let all = op.properties().entries(ctx).iter().chain(op.discardable_attributes().entries(ctx));
    let mut shown = SmallVec::<[(&str, Attr, Option<&str>); 6]>::new();
    for entry in all {
        let key = entry.name.as_str(ctx).unwrap_or_default();
        require(is_identifier(key))?;
        let case = enum_at(ctx, def, key.as_bytes()).map(|kind| kind.word(entry.value));
        let case = case.transpose()?;
        if (key.as_bytes(), case) != (DEFAULT.0, Some(DEFAULT.1)) {
            shown.push((key, entry.value, case));
        }
    }
    shown.sort_by_key(|&(key, ..)| key);

    p.text(" ");
    p.operands(op.operands());
    if !shown.is_empty() {
        p.text(" {");
        p.separated(shown, |p, (key, value, case)| {
            p.text(key).text(" = ");
            match case {
                Some(case) => p.text(case),
                None => p.attr(value),
            };
        });
        p.text("}");
    }
    p.text(" : ");
    p.functional_type(op.operand_types(), op.result_types().iter().copied());
    Ok(())
}

/// This syntax has no quoted keys.
fn is_identifier(key: &str) -> bool {
    key.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte))
}
