//! `linalg.generic`, whose text has its iterator types as strings.

use ir_attrs::{Attr, Context, Result};
use ir_ops::def::{AttrSlot, Enum};
use ir_ops::{OpParser, OpPrinter, OpState, RegionStyle};
use smallvec::SmallVec;

use super::{Operands, attr_dict, dictionary, print_operands, structured};
use crate::linalg::{GenericOp, IteratorType};

const LEADING: [AttrSlot; 4] = [
    GenericOp::DOC.slot(),
    GenericOp::INDEXING_MAPS.slot(),
    GenericOp::ITERATOR_TYPES.slot(),
    GenericOp::LIBRARY_CALL.slot(),
];

pub(in crate::linalg) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, start, leading) = (p.context(), p.offset(), dictionary(p)?);
    let words = leading.get(ctx, GenericOp::ITERATOR_TYPES.as_str());
    let types = words.and_then(|words| iterator_types(ctx, words)).ok_or_else(|| {
        p.error_at(start, r#"expected `iterator_types`, a list of "parallel" and "reduction""#)
    })?;
    state.add_attributes(ctx, leading);
    state.set_raw(ctx, GenericOp::ITERATOR_TYPES, ctx.array_attr(&types)?);
    Operands::parse(p, state)?;
    if p.eat_keyword("attrs") {
        p.expect("=")?;
        attr_dict(p, state)?;
    }
    state.regions.push(p.region(&[])?);
    p.optional_arrow_types(&mut state.result_types)
}

fn iterator_types(ctx: &Context, words: Attr) -> Option<SmallVec<[Attr; 8]>> {
    let table = IteratorType::DEF;
    let convert = |&word: &Attr| match word.as_str(ctx) {
        Some(word) => table.write(ctx, table.value_of(word).ok()?).ok(),
        None => table.read(ctx, word).map(|_| word),
    };
    words.as_array(ctx)?.iter().map(convert).collect()
}

pub(in crate::linalg) fn print(p: &mut OpPrinter<'_>, view: GenericOp<'_>) -> Result<()> {
    let (op, ctx, table) = (structured(view.op())?, view.context(), IteratorType::DEF);
    let maps = GenericOp::INDEXING_MAPS.raw(view);
    // With no operands, the body would be read back as a dictionary.
    let (Some(maps), false) = (maps, view.operands().is_empty() || op.body().is_empty()) else {
        p.fall_back_to_generic();
        return Ok(());
    };
    p.text(" {");
    if let Some(doc) = GenericOp::DOC.raw(view) {
        p.text("doc = ").attr(doc).text(", ");
    }
    p.text("indexing_maps = ").attr(maps).text(", iterator_types = [");
    p.separated(view.iterator_types()?, |p, &ty| {
        match table.read(ctx, ty).and_then(IteratorType::from_bits) {
            Some(IteratorType::Parallel) => _ = p.text(r#""parallel""#),
            Some(IteratorType::Reduction) => _ = p.text(r#""reduction""#),
            None => p.fall_back_to_generic(),
        }
    });
    p.text("]");
    if let Some(name) = GenericOp::LIBRARY_CALL.raw(view) {
        p.text(", library_call = ").attr(name);
    }
    p.text("}");
    print_operands(p, op);
    if !view.discardable_attributes().is_empty() {
        p.text(" attrs = ");
        p.attr_dict(view.op(), view.elide(&LEADING));
    }
    p.text(" ");
    p.region(op.body(), RegionStyle::DEFAULT);
    p.optional_arrow_types(view.result_types().iter().copied());
    Ok(())
}
