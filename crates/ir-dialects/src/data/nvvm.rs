//! The `nvvm` dialect: LLVM's intrinsics for NVIDIA GPUs.
//!
//! A matrix product is `A[%a, %b] B[%c] C[%d] {..} : (type, type, type) -> result`, with one type
//! for all registers of a fragment. Its sparse and scaled forms have further brackets.

use ir_attrs::{Attr, Context, Dim, Name, Result, Type};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Value};

use super::clauses::{EnumKind, require, unfit};
use super::{Extras, data_dialect, ops};

data_dialect!(
    "nvvm",
    Extras {
        ops: &[ops("mma.sync mma.sp.sync mma.block_scale mma.sp.block_scale")
            .hooks(|on| on.parse(parse_product).print(print_product))],
        setup: crate::llvm::register,
        ..Extras::NONE
    }
);

const FRAGMENTS: [&str; 3] = ["A", "B", "C"];
/// The attributes for the element types of the first two fragments.
const ELEMENT_TYPES: [&str; 2] = ["multiplicandAPtxType", "multiplicandBPtxType"];
const SEGMENT_SIZES: &str = "operandSegmentSizes";

/// The brackets after the fragments, with the types of their operands.
fn further_brackets(op: &str) -> impl Iterator<Item = (&'static str, &'static [Type])> {
    const SCALE: &[Type] = &[Type::I32, Type::I16, Type::I16];
    let sparse = [("sparseMetadata", &[Type::I32][..]), ("selector", &[Type::I32])];
    let scaled = [("scaleA", SCALE), ("scaleB", SCALE)];
    let sparse = sparse.into_iter().filter(|_| op.contains(".sp."));
    sparse.chain(scaled.into_iter().filter(|_| op.ends_with("block_scale")))
}

/// The element type that a multiplicand's registers of type `ty` imply.
fn implied_element(ctx: &Context, ty: Type) -> Option<Attr> {
    let is_pair = ctx.vector_type(&[Dim::new(2)], Type::F16) == Ok(ty);
    let word = match ty {
        _ if is_pair => "f16",
        Type::F16 => "f16",
        Type::F32 => "tf32",
        Type::F64 => "f64",
        _ => return None,
    };
    EnumKind::named(ctx, "nvvm.mma_type").and_then(|kind| kind.of_word(word)).ok()
}

fn parse_product<'c>(p: &mut OpParser<'_, 'c>, state: &mut OpState<'c>) -> Result<()> {
    let (ctx, name) = (p.context(), state.info().map_or("", |info| info.name()));
    let mut bracket = |label: &str| {
        let mut operands = Vec::new();
        p.expect_keyword(label)?;
        p.delimited_operands("[", "]", &mut operands).map(|()| operands)
    };
    let fragments = FRAGMENTS.into_iter().map(&mut bracket).collect::<Result<Vec<_>>>()?;
    let further = further_brackets(name).map(|(label, types)| Ok((bracket(label)?, types)));
    let further = further.collect::<Result<Vec<_>>>()?;
    p.attr_dict(state)?;
    p.expect(":")?;
    let mut types = Vec::new();
    p.function_type(&mut types, &mut state.result_types)?;
    if types.len() != FRAGMENTS.len() {
        return Err(p.op_error("needs one type for each of its three fragments"));
    }

    let mut sizes = Vec::from_iter(fragments.iter().map(Vec::len));
    for (operands, &ty) in fragments.iter().zip(&types) {
        p.resolve_each(operands, ty, &mut state.operands)?;
    }
    for (operands, types) in further {
        p.resolve_all(&operands, types, &mut state.operands)?;
        sizes.extend(types.iter().map(|_| 1));
    }
    for (key, &ty) in ELEMENT_TYPES.into_iter().zip(&types) {
        if state.property(ctx.name(key)).is_none() {
            let missing =
                || p.op_error(format_args!("needs `{key}`, which its types do not imply"));
            state.set_property(ctx.name(key), implied_element(ctx, ty).ok_or_else(missing)?);
        }
    }
    state.set_operand_segments(ctx, &sizes)
}

fn print_product(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let (ctx, module, mut rest) = (op.context(), op.module(), op.operands());
    let sizes = op.property(SEGMENT_SIZES).and_then(|it| it.as_dense_array_slice::<i32>(ctx));
    let gap = if op.name() == "nvvm.mma.sync" { " " } else { "" };
    let mut bracket = |p: &mut OpPrinter<'_>, label: &str, count: usize| -> Result<&[Value]> {
        let values = rest.split_off(..count).ok_or_else(unfit)?;
        p.text(" ").text(label).text("[");
        p.operands(values);
        p.text("]").text(gap);
        Ok(values)
    };
    let mut types = Vec::new();
    for (label, &size) in FRAGMENTS.into_iter().zip(sizes.ok_or_else(unfit)?) {
        let mut own = module.types_of(bracket(p, label, size.try_into().map_err(|_| unfit())?)?);
        let first = own.next().ok_or_else(unfit)?;
        require(own.all(|other| other == first))?;
        types.push(first);
    }
    for (label, types) in further_brackets(op.name()) {
        require(module.types_of(bracket(p, label, types.len())?).eq(types.iter().copied()))?;
    }

    let implied = Vec::from_iter(
        ELEMENT_TYPES.into_iter().zip(&types).map(|(key, &ty)| (key, implied_element(ctx, ty))),
    );
    require(implied.iter().all(|&(key, implied)| op.property(key).or(implied).is_some()))?;
    p.attr_dict(op, |name: Name, value| {
        let key = name.as_str(ctx).unwrap_or_default();
        key == SEGMENT_SIZES || implied.contains(&(key, Some(value)))
    });
    p.text(" : ");
    p.functional_type(types, op.result_types().iter().copied());
    Ok(())
}
