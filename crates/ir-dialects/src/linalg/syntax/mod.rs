//! The custom syntax of the structured ops, which all have `ins(...) outs(...)`.

pub(super) mod generic;
pub(super) mod named;
pub(super) mod short;

use ir_attrs::{Dictionary, Result, Type};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Value};
use smallvec::SmallVec;

use super::Structured;

/// The types of the operands that have been read.
struct Operands {
    types: SmallVec<[Type; 6]>,
    input_count: usize,
}

impl Operands {
    /// Reads `<{properties}> {attributes} ins(...) outs(...)`. Each part may be left out.
    fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<Self> {
        if p.eat("<") {
            let (start, properties) = (p.offset(), dictionary(p)?);
            let declared = state.info().map_or(&[][..], |info| info.def().attrs);
            for entry in properties.entries(p.context()) {
                match entry.name.as_bytes(p.context()) {
                    b"operandSegmentSizes" => {}
                    name if declared.iter().any(|attr| attr.name.as_bytes() == name) => {
                        state.set_property(entry.name, entry.value);
                    }
                    name => {
                        let name = name.escape_ascii();
                        return Err(p.error_at(start, format!("the op has no property `{name}`")));
                    }
                }
            }
            p.expect(">")?;
        }
        attr_dict(p, state)?;
        let mut types = SmallVec::new();
        group(p, "ins", &mut types, state)?;
        let input_count = types.len();
        group(p, "outs", &mut types, state)?;
        state.set_operand_segments(p.context(), &[input_count, types.len() - input_count])?;
        Ok(Self { types, input_count })
    }
}

fn group(
    p: &mut OpParser<'_, '_>,
    word: &str,
    types: &mut SmallVec<[Type; 6]>,
    state: &mut OpState<'_>,
) -> Result<()> {
    if !p.eat_keyword(word) {
        return Ok(());
    }
    let (mut operands, start) = (SmallVec::<[_; 4]>::new(), types.len());
    p.expect("(")?;
    p.operand_list(&mut operands)?;
    p.expect(":")?;
    p.type_list(types)?;
    p.expect(")")?;
    p.resolve_all(&operands, &types[start..], &mut state.operands)
}

/// Reads a dictionary, or an alias of one.
fn dictionary(p: &mut OpParser<'_, '_>) -> Result<Dictionary> {
    let start = p.offset();
    match p.peek() {
        b'{' => p.dictionary(),
        _ => p.attr()?.as_dictionary().ok_or_else(|| p.error_at(start, "expected a dictionary")),
    }
}

/// Reads attributes, if any come next. These ops take them in several places, but each only once.
fn attr_dict(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    if p.peek() != b'{' {
        return Ok(());
    }
    let (ctx, start, attributes) = (p.context(), p.offset(), p.dictionary()?);
    if let Some(old) = attributes.entries(ctx).iter().find(|it| state.property(it.name).is_some())
        && old.name.as_bytes(ctx) != b"operandSegmentSizes"
    {
        let name = old.name.as_bytes(ctx).escape_ascii();
        return Err(p.error_at(start, format!("the attribute `{name}` is given twice")));
    }
    state.add_attributes(ctx, attributes);
    Ok(())
}

fn structured(op: Op<'_>) -> Result<Structured<'_>> {
    Structured::cast(op).ok_or_else(|| op.error("is not a structured op"))
}

fn print_operands(p: &mut OpPrinter<'_>, op: Structured<'_>) {
    let mut group = |opening, values: &[Value]| {
        if !values.is_empty() {
            p.text(opening);
            p.operands(values);
            p.text(" : ");
            p.value_types(values);
            p.text(")");
        }
    };
    group(" ins(", op.inputs());
    group(" outs(", op.outputs());
}
