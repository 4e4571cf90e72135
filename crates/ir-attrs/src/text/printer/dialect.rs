//! The text of dialects' attributes and types.

use std::any::Any;
use std::ops::Range;

use super::{Printer, TypeSuffix};
use crate::context::Handle;
use crate::dialect::{Mention, OpaqueText};
use crate::{Attr, AttrKind, Entity, Parser, Type, TypeKind};

/// A shorter group is scanned again faster than it is remembered.
const LONG_GROUP: usize = 64;

impl Printer<'_> {
    pub(super) fn registered(&mut self, sigil: &str, handle: Handle) -> &mut Self {
        let Some(value) = self.ctx.erased(handle) else { return self };
        let (dialect, mnemonic) = value.name().split_once('.').unwrap_or((value.name(), ""));
        self.qualified(sigil, dialect, |printer| value.print(printer.text(mnemonic)))
    }

    pub(super) fn opaque(&mut self, sigil: &str, text: &OpaqueText) -> &mut Self {
        self.qualified(sigil, &text.dialect, |printer| printer.opaque_body(text, 0))
    }

    /// Writes the text from the offset `written` on, which precedes all that it mentions.
    fn opaque_body(&mut self, text: &OpaqueText, mut written: usize) {
        for mention in &text.mentions {
            self.out.extend_from_slice(&text.body[written..mention.range.start]);
            self.mention(&text.body[mention.range.clone()], mention);
            written = mention.range.end;
        }
        self.out.extend_from_slice(&text.body[written..]);
    }

    /// Writes the `<...>` of a value whose kind is declared to be opaque, if that is all its text.
    fn stripped_opaque(&mut self, entity: Entity) -> bool {
        let (sigil, is_typed) = match entity {
            Entity::Attr(attr) => (b'#', attr.ty(self.ctx).is_some_and(|ty| ty != Type::NONE)),
            Entity::Type(_) => (b'!', false),
        };
        let Some(text) = entity.opaque_text(self.ctx).filter(|_| !is_typed) else { return false };
        let (mnemonic, kind) =
            (text.mnemonic(), self.ctx.find_kind(sigil, &text.dialect, text.mnemonic()));
        let rest = &text.body[mnemonic.len()..];
        let is_one_group = rest.starts_with(b"<") && rest.ends_with(b">");
        if self.collector.is_some() || !is_one_group || !kind.is_some_and(|kind| kind.is_opaque()) {
            return false;
        }
        if !self.alias(entity) {
            self.deeper(entity, |printer| printer.opaque_body(text, mnemonic.len()));
        }
        true
    }

    /// Writes `!dialect.body` where that reads back, and else `!dialect<body>`.
    fn qualified(&mut self, sigil: &str, dialect: &str, body: impl FnOnce(&mut Self)) -> &mut Self {
        let (dot, outer_groups) = (self.text(sigil).text(dialect).out.len(), self.groups.len());
        body(self.text("."));
        let body = self.out.get(dot + 1..).unwrap_or_default();
        let in_name = |&byte: &u8| byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_';
        let tail = &body[body.iter().take_while(|byte| in_name(byte)).count()..];
        let group = self.out.len() - tail.len()..self.out.len();
        let inner = self.groups.get(outer_groups..).unwrap_or_default();
        let reads_back = body.first().is_some_and(u8::is_ascii_alphabetic)
            && (tail.is_empty()
                || tail.ends_with(b">") && is_one_group(&self.out, group.start, inner));
        self.groups.truncate(outer_groups);
        if reads_back && group.len() > LONG_GROUP {
            self.groups.push(group);
        }
        // A closing bracket after a dash would be an arrow.
        let wrap = !reads_back && !body.ends_with(b"-");
        if let Some(dot) = self.out.get_mut(dot).filter(|_| wrap) {
            *dot = b'<';
            self.text(">");
        }
        self
    }

    /// Keeps `original` where it still means the same in this output.
    fn mention(&mut self, original: &[u8], mention: &Mention) {
        let entity = mention.entity;
        if self.aliases.is_some_and(|aliases| aliases.keeps(original, entity)) {
            return self.out.extend_from_slice(original);
        }
        match (entity, original.first()) {
            (Entity::Type(ty), _)
                if ty.kind() == TypeKind::Function
                    && self.out.trim_ascii_end().ends_with(b"->") =>
            {
                self.text("(").ty(ty).text(")");
            }
            (Entity::Type(ty), _) => _ = self.ty(ty),
            (Entity::Attr(attr), Some(b'#')) => match attr.as_location() {
                Some(location) if mention.is_in_location => _ = self.inner_location(location),
                _ => _ = self.attr(attr),
            },
            (Entity::Attr(attr), _) => self.embedded(original, attr),
        }
        // A closing bracket may come next, and would make an arrow.
        if self.out.ends_with(b"-") {
            self.text(" ");
        }
    }

    /// Writes a distinct attribute or a resource, as `original` if that has the right number or key.
    fn embedded(&mut self, original: &[u8], attr: Attr) {
        let start = self.out.len();
        let keeps_number = (attr.kind() == AttrKind::Distinct).then(|| {
            let mut parser = Parser::new(self.ctx, original, Default::default());
            let written =
                parser.identifier().and_then(|_| parser.delimited("[", "]", Parser::integer));
            let written = written.ok();
            Some(self.distinct_id(attr, written)) == written
        });
        self.in_full(attr.into(), TypeSuffix::Always);
        let keeps_key = || {
            let head = original.split_inclusive(|&byte| byte == b'>').next();
            self.out[start..].starts_with(head.unwrap_or_default())
        };
        // What is inside may have another name or number by now.
        let holds = |word: &[u8]| memchr::memmem::find(&original[1..], word).is_some();
        let is_plain = ![&b"#"[..], b"!", b"distinct", b"dense_resource"].into_iter().any(holds);
        if keeps_number.unwrap_or_else(keeps_key) && is_plain {
            self.out.truncate(start);
            self.groups.truncate(self.groups.partition_point(|group| group.start < start));
            self.out.extend_from_slice(original);
        }
    }

    /// Writes only what follows the name of a registered attribute, unless it has an alias.
    #[doc(alias = "printStrippedAttrOrType")]
    pub fn stripped_attr(&mut self, attr: Attr) -> &mut Self {
        if self.without_prefix(attr.into(), false) { self } else { self.attr(attr) }
    }

    /// Writes only what follows the name of a registered type, unless it has an alias.
    pub fn stripped_type(&mut self, ty: Type) -> &mut Self {
        if self.without_prefix(ty.into(), false) { self } else { self.ty(ty) }
    }

    /// Writes any type, and leaves out `!dialect.` for those of `dialect`.
    pub fn type_within(&mut self, dialect: &str, ty: Type) -> &mut Self {
        let owner = self.ctx.erased(ty.0).and_then(|value| value.name().split('.').next());
        if owner == Some(dialect) && self.without_prefix(ty.into(), true) {
            self
        } else {
            self.ty(ty)
        }
    }

    fn without_prefix(&mut self, entity: Entity, with_mnemonic: bool) -> bool {
        let value = self.ctx.erased(entity.handle());
        let Some(value) = value.filter(|_| self.collector.is_none()) else {
            return !with_mnemonic && self.stripped_opaque(entity);
        };
        if !with_mnemonic && self.alias(entity) {
            return true;
        }
        if with_mnemonic {
            self.text(value.name().split_once('.').unwrap_or_default().1);
        }
        let start = self.out.len();
        self.deeper(entity, |printer| value.print(printer));
        // Nothing at all would not read back, so such a value is written in full.
        with_mnemonic || self.out.len() > start
    }

    /// Whether the body of the recursive type `ty` is being written.
    pub fn is_inside(&self, ty: Type) -> bool {
        self.open_types.contains(&ty)
    }

    /// Writes the body of the recursive type `ty`.
    #[doc(alias = "tryStartCyclicPrint")]
    pub fn inside(&mut self, ty: Type, body: impl FnOnce(&mut Self)) -> &mut Self {
        let is_outermost = self.open_types.insert(ty);
        body(self);
        if is_outermost {
            self.open_types.remove(&ty);
        }
        self
    }

    /// This printer's one `T`, in which a hook keeps what is costly to find out twice. The text
    /// must not depend on what is kept, as a module may be written by several printers.
    pub fn notes<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        if !self.notes.iter().any(|notes| notes.is::<T>()) {
            self.notes.push(Box::<T>::default());
        }
        self.notes.iter_mut().find_map(|notes| notes.downcast_mut()).expect("it was just added")
    }
}

/// Whether the `<` at `start` closes only at the end of `text`, unlike in `<a>, <b>`. The groups in
/// `known` are taken as checked.
fn is_one_group(text: &[u8], start: usize, known: &[Range<usize>]) -> bool {
    let (mut depth, mut in_string, mut previous) = (0usize, false, 0);
    let (mut index, mut known) = (start, known.iter().peekable());
    while let Some(&byte) = text.get(index) {
        match byte {
            b'"' if previous != b'\\' => in_string = !in_string,
            b'<' => match known.next_if(|group| group.start == index) {
                _ if in_string => {}
                Some(group) => index = group.end - 1,
                None => depth += 1,
            },
            b'>' if !in_string && previous != b'-' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            return index > start && index == text.len() - 1;
        }
        previous = if previous == b'\\' { 0 } else { byte };
        index += 1;
    }
    false
}
