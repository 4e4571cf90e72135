//! From the entries of a spec to a datalayout.

use dlti::{Alignment, Endianness, Entry, FunctionPointerAlignment, Key, Property, Spec};
use ir_attrs::{Attr, Context, Error, ErrorKind, Result, Type};
use rustc_hash::FxHashMap;

use super::{FLOATS, key, property_of};
use crate::datalayout::parts::{Alignments, Family, SpaceRole};
use crate::datalayout::token::Tokens;
use crate::types::PointerEntry;
use crate::{Align, DataLayout, PointerType, StructType};

/// The [normalized](DataLayout::normalized) layout that a spec describes, with LLVM's defaults
/// where it has no entry.
///
/// It fails, naming each key, if there are entries that no token can express. The entry for `index`
/// is passed over, as that type is gone before LLVM sees a program.
///
/// ```
/// # let mut ctx = ir_attrs::Context::new();
/// # llvm_dl::register(&mut ctx);
/// let spec = ctx.parse_attr(r#"#dlti.dl_spec<"dlti.alloca_memory_space" = 5 : ui32>"#)?;
/// let spec = spec.downcast::<dlti::LayoutSpec>(&ctx).unwrap();
/// assert_eq!(llvm_dl::export(&ctx, spec)?.as_str(), "e-A5");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "translateDataLayout")]
pub fn export(ctx: &Context, spec: &dyn Spec) -> Result<DataLayout> {
    let values = spec.entries().iter().map(|entry| (entry.key, entry.value)).collect();
    let exporter = Exporter { ctx, spec, values };
    let (mut tokens, mut refused) = (Vec::new(), Vec::new());
    for entry in spec.entries() {
        // Reading a token back checks its numbers, and that no string in it ends it early.
        let is_valid = |token: &String| Tokens::new(token).map(|read| read.is_ok()).eq([true]);
        match exporter.token(entry) {
            Some(token) if token.is_empty() => {}
            Some(token) if is_valid(&token) => tokens.push(token),
            _ => refused.push(entry.key.describe(ctx)),
        }
    }
    if !refused.is_empty() {
        let entries = if refused.len() == 1 { "entry" } else { "entries" };
        let message =
            format!("a datalayout string cannot express the {entries} for {}", refused.join(", "));
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let parse = |tokens: &[String]| DataLayout::parse(&tokens.join("-"));
    if let Some(place) = tokens.iter().position(|token| token == "i1:8:8") {
        let added = tokens.remove(place);
        let is_needed =
            parse(&tokens)?.alignments(Family::Integer, 1) != Alignments::both(Align::ONE);
        if is_needed && exporter.named(key::IMPLICIT_I1).is_none() {
            tokens.push(added);
        }
    }
    Ok(parse(&tokens)?.normalized())
}

struct Exporter<'a> {
    ctx: &'a Context,
    spec: &'a dyn Spec,
    values: FxHashMap<Key, Attr>,
}

impl<'a> Exporter<'a> {
    /// The token for an entry, which is empty if none is needed. It is not checked yet.
    fn token(&self, entry: &Entry) -> Option<String> {
        match entry.key {
            Key::Type(ty) => self.type_token(ty, entry),
            Key::Name(name) => self.named_token(name.as_str(self.ctx)?, entry),
        }
    }

    fn named(&self, key: &str) -> Option<Attr> {
        self.values.get(&self.ctx.name(key).into()).copied()
    }

    fn aligned(&self, start: impl std::fmt::Display, entry: &Entry) -> Option<String> {
        let [abi, preferred] = entry.alignments(self.ctx).ok()?.map(Alignment::bits);
        Some(format!("{start}:{abi}:{preferred}"))
    }

    fn text(&self, value: Attr) -> Option<&'a str> {
        value.as_str(self.ctx)
    }

    fn numbers(&self, start: &str, value: Attr) -> Option<String> {
        let values = value.as_dense_array(self.ctx)?.values::<Attr>(self.ctx).ok()?;
        let numbers: Option<Vec<_>> =
            values.map(|n| Some(n.as_u64(self.ctx)?.to_string())).collect();
        let list = numbers?.join(":");
        Some(if list.is_empty() { list } else { format!("{start}{list}") })
    }

    fn type_token(&self, ty: Type, entry: &Entry) -> Option<String> {
        let ctx = self.ctx;
        if ty == Type::INDEX {
            Some(String::new())
        } else if ty.is_signless_integer() {
            self.aligned(ty.as_integer()?, entry)
        } else if let Some((width, _)) = FLOATS.iter().find(|float| ty.as_float() == Some(float.1))
        {
            self.aligned(format_args!("f{width}"), entry)
        } else if let Some(pointer) = ty.downcast::<PointerType>(ctx) {
            self.pointer(pointer.address_space().get(), PointerEntry::read(ctx, entry).ok()?)
        } else {
            ty.downcast::<StructType>(ctx)?;
            let [abi, preferred] = entry.alignments(ctx).ok()?.map(Alignment::bits);
            Some(format!("a:{abi}:{}", preferred.max(8)))
        }
    }

    fn pointer(&self, space: u32, entry: PointerEntry) -> Option<String> {
        let extra = |prefix| match self.named(&format!("{prefix}{space}")) {
            Some(value) => self.text(value),
            None => Some(""),
        };
        let flags =
            extra(key::POINTER_FLAGS).filter(|flags| flags.chars().all(char::is_alphabetic))?;
        let name = match extra(key::SPACE_NAME)? {
            "" => String::new(),
            name => format!("({name})"),
        };
        let PointerEntry { size, abi, preferred, index } = entry;
        Some(format!("p{flags}{space}{name}:{size}:{abi}:{preferred}:{index}"))
    }

    fn named_token(&self, name: &str, entry: &Entry) -> Option<String> {
        let (ctx, value) = (self.ctx, entry.value);
        let is = |property| self.spec.key(property) == name;
        let after =
            |prefix| name.strip_prefix(prefix).and_then(|number: &str| number.parse::<u32>().ok());
        let unless_zero = |start: &dyn std::fmt::Display, number: u64| {
            if number == 0 { String::new() } else { format!("{start}{number}") }
        };
        if let Some(role) = SpaceRole::ALL.into_iter().find(|&role| is(property_of(role))) {
            Some(unless_zero(&role.letter(), value.as_u64(ctx)?))
        } else if is(Property::DefaultMemorySpace) {
            (value.as_u64(ctx)? == 0).then(String::new)
        } else if is(Property::Endianness) {
            let is_big = Endianness::from_name(self.text(value)?.as_bytes())? == Endianness::Big;
            Some(if is_big { "E" } else { "e" }.to_owned())
        } else if is(Property::ManglingMode) {
            Some(format!("m:{}", self.text(value)?))
        } else if is(Property::StackAlignment) {
            Some(unless_zero(&'S', value.as_u64(ctx)?))
        } else if is(Property::FunctionPointerAlignment) {
            let align = value.downcast::<FunctionPointerAlignment>(ctx)?;
            Some(unless_zero(
                &if align.is_function_dependent() { "Fn" } else { "Fi" },
                align.alignment().bits(),
            ))
        } else if is(Property::LegalIntWidths) {
            self.numbers("n", value)
        } else if name == key::NON_INTEGRAL {
            self.numbers("ni:", value)
        } else if name == key::AGGREGATE {
            self.aligned('a', entry)
        } else if let Some(width) = after(key::VECTOR) {
            self.aligned(format_args!("v{width}"), entry)
        } else if let Some(width) = after(key::FLOAT) {
            self.aligned(format_args!("f{width}"), entry)
        } else if let Some(space) = after(key::POINTER_FLAGS).or_else(|| after(key::SPACE_NAME)) {
            // These go into the token of their pointer, which must be there.
            let pointer = Key::Type(ctx.intern_type(PointerType::new(space)).ok()?);
            self.values.contains_key(&pointer).then(String::new)
        } else {
            (name == key::IMPLICIT_I1).then(String::new)
        }
    }
}
