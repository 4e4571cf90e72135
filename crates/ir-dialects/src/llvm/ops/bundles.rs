//! Operand bundles: `["align"(%p, %n : !llvm.ptr, i32), "cold"()]`.

use ir_attrs::{Attr, Name, Result, Type};
use ir_ops::def::{Directive, ParsedArgs};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Operand, Value};
use smallvec::SmallVec;

use crate::llvm::{AssumeOp, CallIntrinsicOp, CallOp, InvokeOp};

pub(super) const BUNDLES: Directive = Directive::new("OpBundles", parse_in_format, |p, args| {
    print(p, &AssumeOp::__wrap(args.op()).bundles()?);
    Ok(())
});

/// Further operands of a call, under a tag that says what they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "OperandBundle")]
pub struct Bundle<'m> {
    /// Such as `align` or `deopt`.
    pub tag: Name,
    /// The operands.
    pub operands: &'m [Value],
}

macro_rules! bundled {
    ($($view:ident)*) => {$(
        impl<'m> $view<'m> {
            /// The operand bundles.
            ///
            /// # Errors
            ///
            /// If the op has not a string as the tag of each.
            pub fn bundles(self) -> Result<Vec<Bundle<'m>>> {
                let tags = self.op_bundle_tags()?.unwrap_or_default();
                pair(self.op(), tags, self.op_bundle_sizes()?, self.op_bundle_operands())
            }
        }
    )*};
}

bundled!(AssumeOp CallIntrinsicOp CallOp InvokeOp);

fn pair<'m>(
    op: Op<'_>,
    tags: &[Attr],
    sizes: &[i32],
    mut operands: &'m [Value],
) -> Result<Vec<Bundle<'m>>> {
    if tags.len() != sizes.len() {
        return Err(op.error(format_args!(
            "has {} operand bundles, but {} tags",
            sizes.len(),
            tags.len()
        )));
    }
    let bundle = |(tag, &size): (&Attr, &i32)| {
        let tag = tag.as_string(op.context());
        let share = usize::try_from(size).ok().and_then(|size| operands.split_off(..size));
        Ok(Bundle {
            tag: tag.ok_or_else(|| op.error("needs a string as the tag of each operand bundle"))?,
            operands: share.ok_or_else(|| op.error("has too few operands for its bundles"))?,
        })
    };
    tags.iter().zip(sizes).map(bundle).collect()
}

/// Writes a space and the list, unless it is empty.
pub(super) fn print(p: &mut OpPrinter<'_>, bundles: &[Bundle<'_>]) {
    if bundles.is_empty() {
        return;
    }
    p.text(" [");
    p.separated(bundles, |p, bundle| {
        p.attr(bundle.tag).text("(");
        if !bundle.operands.is_empty() {
            p.operands(bundle.operands);
            p.text(" : ");
            p.value_types(bundle.operands);
        }
        p.text(")");
    });
    p.text("]");
}

/// Reads `%a, %b : i32, f32)`, or only the bracket.
fn typed_operands(p: &mut OpParser<'_, '_>) -> Result<SmallVec<[(Operand, Type); 4]>> {
    let (mut operands, mut types) = (SmallVec::<[Operand; 4]>::new(), SmallVec::<[Type; 4]>::new());
    let start = p.offset();
    if !p.is_at(")") {
        p.operand_list(&mut operands)?;
        p.expect(":")?;
        p.type_list(&mut types)?;
    }
    if operands.len() != types.len() {
        let message = format!("{} operands are given {} types", operands.len(), types.len());
        return Err(p.error_at(start, message));
    }
    p.expect(")")?;
    Ok(operands.into_iter().zip(types).collect())
}

/// Reads operands and types up to a `)`, into the argument `first` of a directive and the next.
pub(super) fn parse_group(
    p: &mut OpParser<'_, '_>,
    args: &mut ParsedArgs<'_>,
    first: usize,
) -> Result<()> {
    for (operand, ty) in typed_operands(p)? {
        args.push_operand(first, operand);
        args.push_type(first + 1, ty);
    }
    Ok(())
}

/// Reads the list if it is there, with `group` for what follows each `(`. Gives the tags.
fn parse_list(
    p: &mut OpParser<'_, '_>,
    mut group: impl FnMut(&mut OpParser<'_, '_>) -> Result<()>,
) -> Result<Option<Attr>> {
    if !p.is_at("[") {
        return Ok(None);
    }
    let (ctx, mut tags) = (p.context(), Vec::new());
    p.list("[", "]", |p| {
        tags.push(ctx.string_attr(p.string()?));
        p.expect("(")?;
        group(p)
    })?;
    if tags.is_empty() { Ok(None) } else { ctx.array_attr(&tags).map(Some) }
}

fn parse_in_format(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let tags = parse_list(p, |p| parse_group(p, args, 0).map(|()| args.end_group(0)))?;
    tags.into_iter().for_each(|tags| args.set_attr(2, tags));
    Ok(())
}

/// The bundles of a call, as they are read before the types of its other operands.
pub(super) struct Parsed {
    pub(super) tags: Option<Attr>,
    pub(super) sizes: Attr,
    values: Vec<Value>,
}

impl Parsed {
    pub(super) fn read(p: &mut OpParser<'_, '_>) -> Result<Self> {
        let (mut values, mut sizes) = (Vec::new(), Vec::<i32>::new());
        let tags = parse_list(p, |p| {
            let group = typed_operands(p)?;
            sizes.push(group.len().try_into().map_err(|_| p.op_error("has too many operands"))?);
            group
                .into_iter()
                .try_for_each(|(operand, ty)| p.resolve(operand, ty).map(|it| values.push(it)))
        })?;
        Ok(Self { tags, sizes: p.context().dense_array(Type::I32, &sizes)?, values })
    }

    /// Adds their operands to the op, and tells how many they are.
    pub(super) fn add_operands(&self, state: &mut OpState<'_>) -> usize {
        state.operands.extend(&self.values);
        self.values.len()
    }
}
