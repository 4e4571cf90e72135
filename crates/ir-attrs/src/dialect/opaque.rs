//! Attributes and types of unknown dialects, kept as text.

use std::ops::Range;
use std::sync::atomic::Ordering;

use crate::context::Extent;
use crate::{Attr, ChildMap, Context, Entity, Result, Type, UnknownName};

/// A part of opaque text that means something only with the rest of its file: an alias, a distinct
/// attribute or a resource.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mention {
    pub(crate) range: Range<usize>,
    pub(crate) entity: Entity,
    /// How many attributes or types in the text seem to lie around it, going by their brackets.
    pub(crate) nesting: u32,
    /// It stands within `loc(...)`, where a location is written without a `loc` of its own.
    pub(crate) is_in_location: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpaqueText {
    pub(crate) dialect: Box<str>,
    pub(crate) body: Box<[u8]>,
    pub(crate) mentions: Box<[Mention]>,
    /// Why a registered dialect could not read it.
    pub(crate) unknown: Box<[UnknownName]>,
}

impl OpaqueText {
    pub(crate) fn mentioned(&self) -> impl Iterator<Item = Entity> {
        self.mentions.iter().map(|mention| mention.entity)
    }

    /// The aliases in the text, each with its name.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = (&[u8], &Mention)> {
        let named =
            self.mentions.iter().map(|mention| (&self.body[mention.range.clone()], mention));
        named.filter(|(name, _)| matches!(name, [b'#' | b'!', ..]))
    }

    pub(crate) fn mapped(&self, map: &ChildMap<'_>) -> Self {
        let mut text = self.clone();
        text.mentions.iter_mut().for_each(|mention| mention.entity = map.entity(mention.entity));
        text
    }

    pub(crate) fn mnemonic(&self) -> &str {
        let length = crate::text::identifier_length(&self.body);
        std::str::from_utf8(&self.body[..length]).unwrap_or_default()
    }

    fn measure(&self, ctx: &Context, ty: Option<Type>) -> Result<Extent> {
        let own_bytes = self.dialect.len() + self.body.len() + 2;
        let mut extent = ctx.measure(own_bytes, ty.map(|ty| ty.0))?;
        // Mentions stay as they are written, so they are links that add no size. Debug information
        // relies on that: written out, it is exponentially large.
        for entity in self.mentioned() {
            let around = ctx.measure_link(0, [entity.handle()])?;
            extent.depth = extent.depth.max(around.depth);
            extent.named = true;
            extent.unknown |= around.unknown;
        }
        if !self.unknown.is_empty() {
            extent.unknown = true;
            ctx.registry.has_unknown_names.store(true, Ordering::Relaxed);
        }
        Ok(extent)
    }
}

/// A type that no registered dialect defines. It prints as it was written.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct OpaqueType(pub(crate) OpaqueText);

impl OpaqueType {
    /// `gpu` in `!gpu.async.token`.
    pub fn dialect(&self) -> &str {
        &self.0.dialect
    }

    /// The text after the dialect: `ptr<1>` in both `!foo.ptr<1>` and `!foo<ptr<1>>`.
    pub fn body(&self) -> &[u8] {
        &self.0.body
    }
}

/// An attribute that no registered dialect defines. It prints as it was written.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct OpaqueAttr {
    pub(crate) text: OpaqueText,
    ty: Option<Type>,
}

impl OpaqueAttr {
    /// `gpu` in `#gpu.address_space<global>`.
    pub fn dialect(&self) -> &str {
        &self.text.dialect
    }

    /// The text after the dialect: `dim<x>` in both `#foo.dim<x>` and `#foo<dim<x>>`.
    pub fn body(&self) -> &[u8] {
        &self.text.body
    }

    /// The type after the colon.
    pub fn ty(&self) -> Option<Type> {
        self.ty
    }

    /// The stem of the alias that MLIR, which knows more dialects, prints this attribute through.
    pub(crate) fn alias(&self, ctx: &Context) -> Option<&str> {
        ctx.registry.opaque_aliases(self.dialect())?(self.text.mnemonic())
    }
}

impl Context {
    pub(crate) fn opaque_type(&self, text: OpaqueText) -> Result<Type> {
        self.intern_value(OpaqueType(text), |ty| ty.0.measure(self, None)).map(Type)
    }

    pub(crate) fn opaque_attr(&self, text: OpaqueText, ty: Option<Type>) -> Result<Attr> {
        let ty = ty.filter(|&ty| ty != Type::NONE);
        let check = |attr: &OpaqueAttr| {
            let mut extent = attr.text.measure(self, ty)?;
            extent.named |= attr.alias(self).is_some();
            Ok(extent)
        };
        self.intern_value(OpaqueAttr { text, ty }, check).map(Attr)
    }
}

impl Entity {
    pub(crate) fn opaque_text(self, ctx: &Context) -> Option<&OpaqueText> {
        match self {
            Self::Attr(attr) => attr.as_opaque(ctx).map(|opaque| &opaque.text),
            Self::Type(ty) => ty.as_opaque(ctx).map(|opaque| &opaque.0),
        }
    }
}

impl Type {
    /// The text, if this is a type of an unknown dialect.
    #[inline]
    pub fn as_opaque(self, ctx: &Context) -> Option<&OpaqueType> {
        ctx.try_resolve(self.0)
    }
}

impl Attr {
    /// The text, if this is an attribute of an unknown dialect.
    #[inline]
    pub fn as_opaque(self, ctx: &Context) -> Option<&OpaqueAttr> {
        ctx.try_resolve(self.0)
    }
}
