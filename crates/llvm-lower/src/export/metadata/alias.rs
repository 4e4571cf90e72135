//! What accesses say about aliasing: groups, scopes and types.

use ir_attrs::{Attr, Name};
use ir_dialects::llvm::{
    AccessGroupAttr, AliasScopeAttr, AliasScopeDomainAttr, TBAARootAttr, TBAATagAttr,
    TBAATypeDescriptorAttr,
};

use super::{Node, Tuple};
use crate::export::Writer;
use crate::export::text::{Piece, Quoted, put};

/// The attachments of one instruction.
pub(in crate::export) struct Access<'m> {
    pub groups: Option<&'m [Attr]>,
    pub scopes: Option<&'m [Attr]>,
    pub disjoint_scopes: Option<&'m [Attr]>,
    pub tags: Option<&'m [Attr]>,
}

impl Piece for Access<'_> {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        let lists = [
            (", !llvm.access.group ", self.groups),
            (", !alias.scope ", self.scopes),
            (", !noalias ", self.disjoint_scopes),
        ];
        for (index, (name, list)) in lists.into_iter().enumerate() {
            match list.unwrap_or_default() {
                [] => {}
                &[group] if index == 0 => put!(w, name, group),
                all => put!(w, name, Tuple(all.iter().copied())),
            }
        }
        // LLVM has room for one tag. An access with none may alias anything, which is safe.
        if let Some(&[tag]) = self.tags {
            put!(w, ", !tbaa ", tag);
        }
    }
}

impl Writer<'_> {
    /// Writes `attr`, if it is one of this file's.
    pub(super) fn alias_node(&mut self, attr: Attr, node: Node) -> bool {
        let ctx = self.ctx;
        let described = |description: Option<Name>| description.map(|text| (", !", text));
        if attr.downcast::<AccessGroupAttr>(ctx).is_some() {
            put!(self, "distinct !{}");
        } else if let Some(domain) = attr.downcast::<AliasScopeDomainAttr>(ctx) {
            self.open_identified(domain.id.as_string(ctx), node);
            put!(self, described(domain.description), "}");
        } else if let Some(scope) = attr.downcast::<AliasScopeAttr>(ctx) {
            self.open_identified(scope.id.as_string(ctx), node);
            put!(self, ", ", scope.domain, described(scope.description), "}");
        } else if let Some(root) = attr.downcast::<TBAARootAttr>(ctx) {
            self.open_identified(root.id, node);
            put!(self, "}");
        } else if let Some(ty) = attr.downcast::<TBAATypeDescriptorAttr>(ctx) {
            put!(self, "!{!", Quoted(&ty.id));
            for member in ty.members.iter().map(|member| member.get(ctx)) {
                put!(self, ", ", member.type_desc.attr(), ", i64 ", member.offset);
            }
            put!(self, "}");
        } else if let Some(tag) = attr.downcast::<TBAATagAttr>(ctx) {
            put!(self, "!{", tag.base_type, ", ", tag.access_type, ", i64 ", tag.offset);
            put!(self, tag.constant.then_some(", i64 1"), "}");
        } else {
            return false;
        }
        true
    }

    /// Starts a node that is told apart by its name, or else by naming itself.
    fn open_identified(&mut self, name: Option<Name>, node: Node) {
        match name {
            Some(name) => put!(self, "!{!", name),
            None => put!(self, "distinct !{", node),
        }
    }
}
