//! Attributes as decorations.

use ir_attrs::{Attr, Dictionary, Result, Type};
use spirv_attrs::attrs::{CacheControlLoadINTEL, CacheControlStoreINTEL, Linkage};
use spirv_attrs::enums::Decoration;
use spirv_attrs::generic::decoration_named;
use spirv_attrs::grammar::{self, Count, Entry, Kind};

use super::operands::Values;
use super::{Operands, Writer, no_form};
use crate::opcode as op;
use crate::words::push_text;

/// Any symbol may have this attribute, which means nothing to SPIR-V.
const VISIBILITY: &str = "sym_visibility";

impl Writer<'_> {
    /// Writes each attribute as a decoration, but for those that belong to a dialect.
    #[inline]
    pub(super) fn decorate(
        &mut self,
        id: u32,
        member: Option<u32>,
        attrs: Dictionary,
    ) -> Result<()> {
        if attrs.is_empty() {
            return Ok(());
        }
        for attr in attrs.entries(self.ctx) {
            let name = attr.name.to_string_lossy(self.ctx);
            if name.contains('.') || name == VISIBILITY {
                continue;
            }
            let entry = decoration_named(&name).ok_or_else(|| {
                no_form(format!("its attribute `{}` is no decoration", name.escape_debug()))
            })?;
            self.write_decorations(id, member, entry, attr.value)?;
        }
        Ok(())
    }

    pub(super) fn decorate_with(
        &mut self,
        id: u32,
        member: Option<u32>,
        it: Decoration,
        value: Attr,
    ) -> Result<()> {
        let entry = grammar::decorations().get(it.bits());
        let entry = entry.ok_or_else(|| no_form(format!("the grammar has no {it}")))?;
        self.write_decorations(id, member, entry, value)
    }

    /// Writes what the module's list of declarations has for a type or a constant.
    #[inline]
    pub(super) fn decorate_declared(
        &mut self,
        id: u32,
        value: Option<Attr>,
        ty: Type,
    ) -> Result<()> {
        for declaration in self.declarations.remove(&(value, ty)).into_iter().flatten() {
            self.decorate(id, None, declaration.decorations)?;
            for (index, &member) in (0..).zip(declaration.members) {
                let attrs =
                    member.as_dictionary().ok_or_else(|| self.is_no(member, "dictionary"))?;
                self.decorate(id, Some(index), attrs)?;
            }
        }
        Ok(())
    }

    /// An array holds several values, unless it is the list of one decoration's parameters.
    fn write_decorations(
        &mut self,
        id: u32,
        member: Option<u32>,
        entry: &Entry,
        value: Attr,
    ) -> Result<()> {
        let ctx = self.ctx;
        let takes_list = !matches!(entry.operands(), [only] if only.count == Count::One);
        let is_whole =
            |it: &Attr| it.as_array(ctx).is_some() || it.kind() == ir_attrs::AttrKind::Dialect;
        match value.as_array(ctx).filter(|all| !takes_list || all.first().is_some_and(is_whole)) {
            Some(all) => {
                all.iter().try_for_each(|&it| self.write_decoration(id, member, entry, it))
            }
            None => self.write_decoration(id, member, entry, value),
        }
    }

    fn write_decoration(
        &mut self,
        id: u32,
        member: Option<u32>,
        entry: &Entry,
        value: Attr,
    ) -> Result<()> {
        let ctx = self.ctx;
        let mut words = Operands::from_iter([id].into_iter().chain(member).chain([entry.number]));
        if let Some(linkage) = value.downcast::<Linkage>(ctx) {
            push_text(&mut words, linkage.linkage_name.as_bytes(ctx))?;
            words.push(linkage.linkage_type.bits());
        } else if let Some(it) = value.downcast::<CacheControlLoadINTEL>(ctx) {
            words.extend([it.cache_level, it.load_cache_control.bits()]);
        } else if let Some(it) = value.downcast::<CacheControlStoreINTEL>(ctx) {
            words.extend([it.cache_level, it.store_cache_control.bits()]);
        } else {
            let alone = [value];
            let is_mark = value == Attr::UNIT
                || entry.operands().is_empty() && value.downcast::<Decoration>(ctx).is_some();
            let mut items = if is_mark { &[] } else { value.as_array(ctx).unwrap_or(&alone) };
            self.push_parameters(&mut words, entry, &mut items, &mut Values::Attributes)?;
            if !items.is_empty() {
                return Err(no_form(format!("the decoration {} has too many values", entry.name)));
            }
        }
        let all = |is: fn(&Kind) -> bool| {
            !entry.operands().is_empty() && entry.operands().iter().all(|it| is(&it.kind))
        };
        let opcode =
            match (member, all(|it| matches!(it, Kind::Id)), all(|it| matches!(it, Kind::Text))) {
                (None, true, _) => op::DECORATE_ID,
                (None, _, true) => op::DECORATE_STRING,
                (None, ..) => op::DECORATE,
                (Some(_), true, _) => op::MEMBER_DECORATE_ID_EXT,
                (Some(_), _, true) => op::MEMBER_DECORATE_STRING,
                (Some(_), ..) => op::MEMBER_DECORATE,
            };
        self.out.annotations.push(opcode, &words)
    }
}
