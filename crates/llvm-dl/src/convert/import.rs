//! From a datalayout to the entries of a spec.

use dlti::{Entry, FunctionPointerAlignment, Key, LayoutSpec, Property};
use ir_attrs::{Attr, Context, Dim, Result, Signedness, Type};
use rustc_hash::FxHashSet;

use super::{FLOATS, key, property_of};
use crate::datalayout::parts::{Alignments, Family};
use crate::datalayout::token::{Token, Tokens};
use crate::{Align, DataLayout, PointerType};

/// What MLIR's importer assumes where a string says nothing, in its order.
const ASSUMED: &str = "e-p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f64:64-f128:128";

/// The `#dlti.dl_spec` of a layout: the entries that `mlir-translate --import-llvm` gives, in its
/// order, and then under `llvm_dl.` keys all that DLTI has no key for. [`export`](crate::export)
/// gives an equal layout back. Fails unless [`register`](crate::register) has been called.
///
/// | Token | Entry |
/// |---|---|
/// | `v128:64` | `"llvm_dl.vector.128" = dense<64> : vector<2xi64>` |
/// | `a:0:32` | `"llvm_dl.aggregate" = dense<[8, 32]> : vector<2xi64>` |
/// | `ni:1:2` | `"llvm_dl.non_integral" = array<i32: 1, 2>` |
/// | `pu1:..` | `"llvm_dl.pointer_flags.1" = "u"` |
/// | `p1(heap):..` | `"llvm_dl.address_space_name.1" = "heap"` |
/// | `f24:32`, for which there is no type | `"llvm_dl.float.24" = dense<32> : vector<2xi64>` |
/// | no `i1` token, where `i1:8` would change `i1` | `"llvm_dl.implicit_i1" = unit` |
///
/// ```
/// let mut ctx = ir_attrs::Context::new();
/// llvm_dl::register(&mut ctx);
/// let spec = llvm_dl::import(&ctx, &"e-A5".parse()?)?;
/// let space = dlti::lookup(&ctx, spec, &[ctx.name("dlti.alloca_memory_space").into()])?;
/// assert_eq!(space.display(&ctx).to_string(), "5 : ui64");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "translateDataLayout")]
pub fn import(ctx: &Context, layout: &DataLayout) -> Result<Attr> {
    crate::dialect::require_registered(ctx)?;
    let mut entries = Vec::new();
    let mut keys = FxHashSet::default();
    let mut add = |entry: Entry| entries.extend(keys.insert(entry.key).then_some(entry));
    // A token decides where its entry stands. The value comes from `layout`, where the last wins.
    let mut lists = FxHashSet::default();
    for (_, token) in layout.tokens().chain(Tokens::new(ASSUMED).flatten()) {
        // The first token of a list brings all of it.
        let is_list = matches!(token, Token::NativeWidths(_) | Token::NonIntegral(_));
        if is_list && !lists.insert(matches!(token, Token::NativeWidths(_))) {
            continue;
        }
        Importer { ctx, layout }.token(token, &mut add)?;
    }
    let byte = Alignments::both(Align::ONE);
    if layout.listed(Family::Integer, 1).is_none() && layout.alignments(Family::Integer, 1) != byte
    {
        add(Entry::new(ctx.name(key::IMPLICIT_I1), Attr::UNIT));
    }
    entries.sort_by_key(|entry| match entry.key {
        Key::Type(_) => 0,
        Key::Name(name) => 1 + u8::from(!name.as_bytes(ctx).starts_with(b"dlti.")),
    });
    ctx.intern_attr(LayoutSpec::new(entries))
}

struct Importer<'a> {
    ctx: &'a Context,
    layout: &'a DataLayout,
}

impl Importer<'_> {
    fn token(&self, token: Token<'_>, add: &mut impl FnMut(Entry)) -> Result<()> {
        let Self { ctx, layout } = *self;
        let named = |key: &str, value: Attr| Entry::new(ctx.name(key), value);
        let text = |text: &str| Attr::from(ctx.name(text));
        match token {
            Token::Primitive { family, width, align } => {
                let value = self.alignments(layout.listed(family, width).unwrap_or(align))?;
                add(Entry::new(self.primitive_key(family, width)?, value));
            }
            Token::Aggregate(_) => {
                add(named(key::AGGREGATE, self.alignments(layout.aggregate_alignments())?))
            }
            Token::Pointer { space, spec, .. } => {
                let spec = layout.given_pointer(space).unwrap_or(spec);
                let (abi, preferred) = (spec.align.abi.bits(), spec.align.preferred.bits());
                let value =
                    self.dense(&[spec.width.into(), abi, preferred, spec.index_width.into()])?;
                add(Entry::new(ctx.intern_type(PointerType::new(space))?, value));
                if !spec.flags().is_empty() {
                    add(named(&format!("{}{space}", key::POINTER_FLAGS), text(spec.flags())));
                }
                if let Some(name) = layout.address_space_name(space) {
                    add(named(&format!("{}{space}", key::SPACE_NAME), text(name)));
                }
            }
            Token::NonIntegral(_) => {
                add(named(key::NON_INTEGRAL, self.array(layout.non_integral_spaces())?))
            }
            _ => {
                if let Some((property, value)) = self.property(token)? {
                    add(named(property.key(), value));
                }
            }
        }
        Ok(())
    }

    fn property(&self, token: Token<'_>) -> Result<Option<(Property, Attr)>> {
        let Self { ctx, layout } = *self;
        Ok(Some(match token {
            Token::Endianness { .. } => {
                (Property::Endianness, ctx.name(layout.endianness().name()).into())
            }
            Token::Mangling(style) => {
                let letter = layout.mangling_mode().unwrap_or(style).letter();
                (Property::ManglingMode, ctx.name(letter.to_string()).into())
            }
            Token::NativeWidths(_) => {
                (Property::LegalIntWidths, self.array(layout.legal_int_widths())?)
            }
            Token::Stack(align) => {
                let bits = layout.stack_alignment().unwrap_or(align).bits();
                (Property::StackAlignment, ctx.i64_attr(bits.cast_signed()))
            }
            Token::FunctionPointer(align) => {
                let value: FunctionPointerAlignment =
                    layout.function_pointer_alignment().unwrap_or(align).into();
                (Property::FunctionPointerAlignment, ctx.intern_attr(value)?)
            }
            Token::Space(role, space) if space != 0 && layout.space(role) != 0 => {
                (property_of(role), ctx.integer_attr(Type::UI64, layout.space(role).into())?)
            }
            _ => return Ok(None),
        }))
    }

    fn primitive_key(&self, family: Family, width: u32) -> Result<Key> {
        let own = |prefix| self.ctx.name(format!("{prefix}{width}")).into();
        Ok(match (family, FLOATS.iter().find(|float| float.0 == width)) {
            (Family::Integer, _) => Type::integer(width, Signedness::Signless)?.into(),
            (Family::Float, Some(float)) => Type::float(float.1).into(),
            (Family::Float, None) => own(key::FLOAT),
            (Family::Vector, _) => own(key::VECTOR),
        })
    }

    fn alignments(&self, align: Alignments) -> Result<Attr> {
        self.dense(&[align.abi.bits(), align.preferred.bits()])
    }

    fn dense(&self, numbers: &[u64]) -> Result<Attr> {
        let ty = self.ctx.vector_type(&[Dim::new(numbers.len() as i64)], Type::I64)?;
        self.ctx.dense_elements(ty, numbers)
    }

    fn array(&self, numbers: &[u32]) -> Result<Attr> {
        self.ctx.dense_array(Type::I32, numbers)
    }
}
