//! Warnings for attributes and types that have a name that their registered dialect lacks.

use ir_attrs::{Context, Entity, UnknownName};
use rustc_hash::FxHashSet;

use super::Warning;
use crate::{Module, Op};

/// One warning for each name, at the first op that holds it.
pub(super) fn warnings(module: &Module<'_>) -> impl Iterator<Item = Warning> {
    module.unknown_names().into_iter().map(|(op, name)| {
        op.warning(format!("has a value that is kept as written and not checked: {name:#}"))
    })
}

impl Module<'_> {
    /// Each such name that the module holds, with the first op that does.
    #[doc(hidden)]
    pub fn unknown_names(&self) -> Vec<(Op<'_>, &UnknownName)> {
        let mut search = Search::default();
        if self.context().has_unknown_names() {
            self.root().walk().for_each(|op| search.in_op(op));
        }
        search.found
    }
}

#[derive(Default)]
struct Search<'m> {
    seen: FxHashSet<Entity>,
    reported: FxHashSet<&'m UnknownName>,
    found: Vec<(Op<'m>, &'m UnknownName)>,
}

impl<'m> Search<'m> {
    fn in_op(&mut self, op: Op<'m>) {
        let (ctx, module) = (op.context(), op.module());
        let arguments = op.regions().flat_map(|it| it.blocks()).flat_map(|it| it.arguments());
        let locations = arguments.clone().map(|&it| module.value_loc(it)).chain([op.loc()]);
        let attrs = op.raw_properties().into_iter().chain([op.discardable_attributes().into()]);
        let attrs = attrs.chain(locations.filter_map(|loc| Some(loc.explicit?.into())));
        let types =
            op.result_types().iter().copied().chain(arguments.map(|&it| module.value_type(it)));
        for value in attrs.map(Entity::Attr).chain(types.map(Entity::Type)) {
            if ctx.holds_unknown_name(value) {
                self.in_value(ctx, op, value);
            }
        }
    }

    fn in_value(&mut self, ctx: &'m Context, op: Op<'m>, value: Entity) {
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            if !ctx.holds_unknown_name(value) || !self.seen.insert(value) {
                continue;
            }
            let new = value.unknown_names(ctx).filter(|&name| self.reported.insert(name));
            self.found.extend(new.map(|name| (op, name)));
            let first = pending.len();
            value.for_each_child(ctx, |child| pending.push(child));
            pending[first..].reverse();
        }
    }
}
