//! An operation under construction.

use std::fmt;
use std::hash::{Hash, Hasher};

use ir_attrs::{Attr, Context, Dictionary, Name, NamedAttr, Result, Type};
use smallvec::SmallVec;

use super::{BlockId, Loc, RegionId, Value};
use crate::def::{self, OpInfo};

/// What kind an operation is of.
#[derive(Clone, Copy)]
pub(crate) enum OpName<'c> {
    Known(&'c OpInfo),
    Unknown(Name),
}

impl PartialEq for OpName<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Known(a), Self::Known(b)) => std::ptr::eq(a, b),
            (Self::Unknown(a), Self::Unknown(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for OpName<'_> {}

impl Hash for OpName<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match *self {
            Self::Known(info) => std::ptr::from_ref(info).addr().hash(state),
            Self::Unknown(name) => name.hash(state),
        }
    }
}

impl<'c> OpName<'c> {
    pub(crate) fn lookup(ctx: &'c Context, name: &[u8]) -> Self {
        let info = str::from_utf8(name).ok().and_then(|name| def::lookup_op(ctx, name));
        info.map_or_else(|| Self::Unknown(ctx.name(name)), Self::Known)
    }

    #[inline]
    pub(crate) fn info(self) -> Option<&'c OpInfo> {
        match self {
            Self::Known(info) => Some(info),
            Self::Unknown(_) => None,
        }
    }

    /// This name for an op whose operands and results have these types. It is that of an unknown
    /// op if one is from another release, and the row does not take it.
    pub(crate) fn with_types(self, ctx: &Context, mut types: impl Iterator<Item = Type>) -> Self {
        match self.info().filter(|_| ctx.has_unknown_names()) {
            Some(info) if types.any(|ty| info.is_newer_type(ctx, ty)) => {
                Self::Unknown(ctx.name(info.name()))
            }
            _ => self,
        }
    }

    pub(crate) fn as_str(self, ctx: &'c Context) -> &'c str {
        match self {
            Self::Known(info) => info.name(),
            Self::Unknown(name) => {
                let valid_start =
                    || name.as_bytes(ctx).utf8_chunks().next().map_or("", |c| c.valid());
                name.as_str(ctx).unwrap_or_else(valid_start)
            }
        }
    }
}

/// An operation's two dictionaries.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Attributes {
    pub(crate) inherent: Dictionary,
    pub(crate) discardable: Dictionary,
}

impl Attributes {
    /// Moves inherent attributes to their place, and adds defaults. An op with properties that its
    /// row does not describe becomes an unknown one, and keeps them as they are.
    pub(crate) fn normalize<'c>(
        self,
        ctx: &Context,
        name: OpName<'c>,
    ) -> Result<(OpName<'c>, Self)> {
        let Some(info) = name.info() else { return Ok((name, self)) };
        let (inherent, discardable) =
            if self.discardable.is_empty() && info.are_complete(ctx, self.inherent) {
                (self.inherent, self.discardable)
            } else if info.unknown_properties(ctx, self.inherent).next().is_some() {
                return Ok((OpName::Unknown(ctx.name(info.name())), self));
            } else {
                info.normalize(ctx, self.inherent, self.discardable)?
            };
        let is_newer = info.has_newer_property(ctx, inherent);
        // Unless something has moved, such an op does not get defaults either.
        let inherent =
            if is_newer && discardable == self.discardable { self.inherent } else { inherent };
        let name = if is_newer { OpName::Unknown(ctx.name(info.name())) } else { name };
        Ok((name, Self { inherent, discardable }))
    }
}

/// The parts of an operation, gathered before it is made.
///
/// ```
/// use ir_attrs::{Context, Type};
/// use ir_ops::{InsertPoint, Module, OpState};
///
/// let ctx = Context::new();
/// let mut module = Module::new(&ctx);
/// let mut state = OpState::new(&ctx, "demo.source");
/// state.result_types.push(Type::I32);
/// let op = module.create_op(state)?;
/// module.insert_op(op, InsertPoint::End(module.body().unwrap().id()))?;
/// assert_eq!(module.op(op).result_types(), [Type::I32]);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "OperationState")]
pub struct OpState<'c> {
    pub(crate) name: OpName<'c>,
    /// The operands.
    pub operands: Vec<Value>,
    /// The types of the results.
    pub result_types: Vec<Type>,
    /// The blocks to which the operation may branch.
    pub successors: Vec<BlockId>,
    /// The regions, none of which belongs to an operation yet.
    pub regions: Vec<RegionId>,
    /// Where the operation comes from.
    pub loc: Loc,
    properties: Vec<NamedAttr>,
    /// Holds the usual case, one whole dictionary, without taking it apart.
    dictionary: Dictionary,
    /// These win over `dictionary`.
    attributes: Vec<NamedAttr>,
    context: Option<&'c Context>,
}

impl<'c> OpState<'c> {
    /// An operation called `name`, registered or not, with no parts yet.
    pub fn new(ctx: &'c Context, name: &str) -> Self {
        Self::named(OpName::lookup(ctx, name.as_bytes()))
    }

    /// An operation of a registered kind, with no parts yet.
    pub fn of(info: &'c OpInfo) -> Self {
        Self::named(OpName::Known(info))
    }

    pub(crate) fn named(name: OpName<'c>) -> Self {
        Self {
            name,
            operands: Vec::new(),
            result_types: Vec::new(),
            successors: Vec::new(),
            regions: Vec::new(),
            loc: Loc::UNKNOWN,
            properties: Vec::new(),
            dictionary: Dictionary::EMPTY,
            attributes: Vec::new(),
            context: None,
        }
    }

    /// Starts on another operation, keeping the buffers.
    #[inline]
    pub(crate) fn reset(&mut self, name: OpName<'c>, ctx: &'c Context) {
        self.name = name;
        self.operands.clear();
        self.result_types.clear();
        self.successors.clear();
        self.regions.clear();
        self.properties.clear();
        self.dictionary = Dictionary::EMPTY;
        self.attributes.clear();
        self.context = Some(ctx);
    }

    /// The operation's definition, if it has one.
    #[inline]
    pub fn info(&self) -> Option<&'c OpInfo> {
        self.name.info()
    }

    /// Sets an inherent attribute.
    #[inline]
    pub fn set_property(&mut self, name: Name, value: Attr) {
        set(&mut self.properties, name, value);
    }

    /// Sets a discardable attribute, or an inherent one if the definition has that name.
    pub fn set_attribute(&mut self, name: Name, value: Attr) {
        set(&mut self.attributes, name, value);
    }

    /// Sets each entry as [`OpState::set_attribute`] does.
    pub fn add_attributes(&mut self, ctx: &Context, dictionary: Dictionary) {
        let is_first = self.dictionary == Dictionary::EMPTY && self.attributes.is_empty();
        if is_first && self.context.is_some() {
            self.dictionary = dictionary;
        } else if is_first {
            self.attributes.extend_from_slice(dictionary.entries(ctx));
        } else {
            self.attributes.retain(|old| dictionary.get(ctx, old.name).is_none());
            self.attributes.extend_from_slice(dictionary.entries(ctx));
        }
    }

    /// The attribute set under `name` so far, inherent or not.
    pub fn property(&self, name: Name) -> Option<Attr> {
        let set = self.properties.iter().chain(&self.attributes).find(|entry| entry.name == name);
        set.map(|entry| entry.value).or_else(|| self.dictionary.get(self.context?, name))
    }

    /// Interns what has been set, as it was set.
    #[inline]
    pub(crate) fn intern_attributes(&mut self, ctx: &Context) -> Result<Attributes> {
        let mut interned = Attributes { inherent: Dictionary::EMPTY, discardable: self.dictionary };
        if !self.properties.is_empty() {
            interned.inherent = ctx.dictionary(&self.properties)?;
        }
        if !self.attributes.is_empty() {
            let kept = self.dictionary.entries(ctx).iter();
            let kept = kept.filter(|old| self.attributes.iter().all(|new| new.name != old.name));
            let all: SmallVec<[_; 8]> = kept.chain(&self.attributes).copied().collect();
            interned.discardable = ctx.dictionary(&all)?;
        }
        Ok(interned)
    }
}

#[inline]
fn set(entries: &mut Vec<NamedAttr>, name: Name, value: Attr) {
    match entries.iter_mut().find(|entry| entry.name == name) {
        Some(entry) => entry.value = value,
        None => entries.push(NamedAttr { name, value }),
    }
}

impl fmt::Debug for OpState<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpState")
            .field("name", &self.info().map(OpInfo::name))
            .field("operands", &self.operands)
            .field("result_types", &self.result_types)
            .finish_non_exhaustive()
    }
}
