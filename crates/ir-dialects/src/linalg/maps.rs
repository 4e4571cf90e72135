//! The indexing maps that a named op's name and strides stand for.

use std::sync::OnceLock;

use ir_attrs::{AffineExpr, Attr, Context, Dictionary, Error, Name, Result, Type};
use ir_ops::Op;
use ir_ops::interfaces::DerivedAttribute;
use smallvec::{SmallVec, smallvec};

use super::named::EINSUMS;
use super::structured::{Kind, Loops};

pub(super) const INDEXING_MAPS: &str = "indexing_maps";

/// Where MLIR keeps fixed maps once it has worked them out. Only the generic form shows it.
pub(super) const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

pub(super) static MEMOIZED: DerivedAttribute =
    DerivedAttribute::new(MEMOIZED_MAPS, |ctx, info, properties| {
        match info.interface::<Kind>()?.loops {
            Loops::Fixed(einsum) => einsum.maps(ctx, properties).ok(),
            _ => None,
        }
    });

pub(super) fn verify_attribute(op: Op<'_>, name: Name, _: Attr) -> Result<()> {
    match name.as_bytes(op.context()) {
        name if name == MEMOIZED_MAPS.as_bytes() => Ok(()),
        name => Err(op.error(format_args!("cannot have the attribute `{}`", name.escape_ascii()))),
    }
}

/// The `indexing_maps` that the text may leave out, for an op that has such.
pub(super) fn default_maps(
    ctx: &Context,
    loops: Loops,
    operands: impl ExactSizeIterator<Item = Type>,
) -> Result<Option<Attr>> {
    match loops {
        Loops::Default(einsum) => einsum.maps(ctx, Dictionary::EMPTY).map(Some),
        Loops::Elementwise => {
            let count = operands.len();
            let rank = operands.last().and_then(|output| output.as_shaped(ctx)?.rank());
            let identity = ctx.identity_map(rank.unwrap_or(0) as u32)?;
            let maps: SmallVec<[Attr; 4]> = smallvec![identity.into(); count];
            ctx.array_attr(&maps).map(Some)
        }
        _ => Ok(None),
    }
}

/// For each [`Einsum`], the first maps that were asked for and the properties that they are for.
#[derive(Default)]
pub(super) struct Cache(OnceLock<Box<[Slot]>>);

type Slot = OnceLock<(Windows, Attr)>;

/// The `strides` and the `dilations`.
type Windows = [Option<Attr>; 2];

/// Indexing maps in the notation of [`named`](super::named).
#[derive(Clone, Copy)]
pub(super) struct Einsum {
    text: &'static str,
    /// Its place in the [`Cache`].
    slot: usize,
    pub loop_count: usize,
}

impl Einsum {
    pub const fn new(text: &'static str, slot: usize) -> Self {
        let (mut rest, mut last) = (text.as_bytes(), b'a');
        while let [first, others @ ..] = rest {
            if *first > last {
                last = *first;
            }
            rest = others;
        }
        Self { text, slot, loop_count: (last - b'a') as usize + 1 }
    }

    pub fn is_parallel(self, position: usize) -> bool {
        let mut output = self.text.bytes().rev().take_while(|&byte| byte != b' ');
        output.any(|letter| usize::from(letter) == usize::from(b'a') + position)
    }

    /// The maps, as an array attribute, for an op with these properties.
    pub fn maps(self, ctx: &Context, properties: Dictionary) -> Result<Attr> {
        let windows = ["strides", "dilations"].map(|name| properties.get(ctx, name));
        let Some(Cache(slots)) = ctx.extension() else { return self.build(ctx, windows) };
        let slot = &slots.get_or_init(|| vec![OnceLock::new(); EINSUMS].into())[self.slot];
        match slot.get() {
            Some(&(known, maps)) if known == windows => Ok(maps),
            _ => self.build(ctx, windows).inspect(|&maps| _ = slot.set((windows, maps))),
        }
    }

    fn build(self, ctx: &Context, [strides, dilations]: Windows) -> Result<Attr> {
        let dim = |letter: &u8| AffineExpr::dim((letter - b'a').into());
        let (mut maps, mut window) = (SmallVec::<[Attr; 5]>::new(), 0);
        for operand in self.text.split(' ').filter(|&word| word != "->") {
            let (mut rest, mut results) = (operand.as_bytes(), SmallVec::<[_; 8]>::new());
            loop {
                rest = match rest {
                    [b'(', outer, b'+', inner, b')', rest @ ..] => {
                        let start = ctx.affine(dim(outer)) * step(ctx, strides, window)?;
                        let offset = ctx.affine(dim(inner)) * step(ctx, dilations, window)?;
                        results.push((start + offset).finish()?);
                        window += 1;
                        rest
                    }
                    [letter @ b'a'..=b'z', rest @ ..] => {
                        results.push(dim(letter));
                        rest
                    }
                    _ => break,
                };
            }
            maps.push(ctx.affine_map(self.loop_count as u32, 0, &results)?.into());
        }
        ctx.array_attr(&maps)
    }
}

fn step(ctx: &Context, steps: Option<Attr>, window: u64) -> Result<i64> {
    let Some(steps) = steps else { return Ok(1) };
    let steps = steps.as_elements(ctx);
    steps.ok_or_else(|| Error::invalid("strides and dilations must be elements"))?.value(window)
}
