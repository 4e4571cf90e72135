//! Locations as `!DILocation`s, and the records that tie variables to values.

use ir_attrs::{Attr, Context, Location, LocationView, Result};
use ir_dialects::llvm::{DINode, DINodeView, DbgDeclareOp, DbgLabelOp, DbgValueOp};
use ir_ops::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Node;
use crate::export::text::put;
use crate::export::values::Typed;
use crate::export::{Writer, view};

/// A call stack that holds one location twice at each level doubles with each.
const MAX_STEPS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    line: u32,
    column: u32,
    scope: Attr,
    inlined_at: Option<Node>,
}

/// A location, with what the locations around it have said.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Question {
    location: Location,
    scope: Option<Attr>,
    inlined_at: Option<Node>,
}

#[derive(Default)]
pub(super) struct Locations {
    /// That of the function being written. It is the scope of a location that names none.
    subprogram: Option<Attr>,
    answers: FxHashMap<Question, Option<Node>>,
    nodes: FxHashMap<Place, Node>,
    places: FxHashMap<Node, Place>,
}

impl Locations {
    pub fn enter(&mut self, subprogram: Option<Attr>) {
        self.subprogram = subprogram;
    }
}

impl<'m> Writer<'m> {
    #[inline]
    fn place_of(&mut self, op: Op<'m>) -> Option<Node> {
        let subprogram = self.metadata.locations.subprogram;
        if subprogram.is_none()
            && matches!(op.loc().explicit()?.view(self.ctx), LocationView::File { .. })
        {
            return None;
        }
        self.place(self.module.location(op.loc()), subprogram)
    }

    #[inline]
    pub(in crate::export) fn debug_location(&mut self, op: Op<'m>) {
        put!(self, self.place_of(op).map(|place| (", !dbg ", place)));
    }

    /// LLVM has no record without a location, as it would describe nothing.
    pub(in crate::export) fn debug_record(&mut self, op: Op<'m>) -> Result<()> {
        let Some(place) = self.place_of(op) else { return self.checked(op) };
        if let Some(it) = DbgValueOp::cast(op) {
            put!(self, "    #dbg_value(", Typed(it.value()), ", ", it.var_info()?, ", ");
            put!(self, it.location_expr()?.get(self.ctx));
        } else if let Some(it) = DbgDeclareOp::cast(op) {
            put!(self, "    #dbg_declare(", Typed(it.addr()), ", ", it.var_info()?, ", ");
            put!(self, it.location_expr()?.get(self.ctx));
        } else {
            put!(self, "    #dbg_label(", view(op, DbgLabelOp::cast)?.label()?);
        }
        put!(self, ", ", place, ")\n");
        self.checked(op)
    }

    /// The node for `location`, in `scope` unless it names its own.
    pub(super) fn place(&mut self, location: Location, scope: Option<Attr>) -> Option<Node> {
        let asked = Question { location, scope, inlined_at: None };
        if let Some(&known) = self.metadata.locations.answers.get(&asked) {
            return known;
        }
        let mut pending = vec![asked];
        for _ in 0..MAX_STEPS {
            let Some(&question) = pending.last() else {
                return self.metadata.locations.answers[&asked];
            };
            if let Some(answer) = self.answer(question, &mut pending) {
                self.metadata.locations.answers.insert(question, answer);
                pending.pop();
            }
        }
        self.fail(format_args!("has a location that takes over {MAX_STEPS} steps to write out"));
        None
    }

    /// The answer, or else `None` after adding what must be answered first to `pending`.
    fn answer(&mut self, question: Question, pending: &mut Vec<Question>) -> Option<Option<Node>> {
        let (ctx, answers) = (self.ctx, &self.metadata.locations.answers);
        let mut ask = |inner: Question| {
            let known = answers.get(&inner).copied();
            pending.extend(known.is_none().then_some(inner));
            known
        };
        match question.location.view(ctx) {
            LocationView::File { start, .. } => Some(question.scope.map(|scope| {
                // LLVM has 16 bits for a column.
                let column = if start.column > u16::MAX.into() { 0 } else { start.column };
                self.intern_place(Place {
                    line: start.line,
                    column,
                    scope,
                    inlined_at: question.inlined_at,
                })
            })),
            LocationView::Named { child, .. } => ask(Question { location: child, ..question }),
            LocationView::CallSite { callee, caller } => {
                let call = ask(Question { location: caller, ..question })?.or(question.inlined_at);
                if call.is_none() {
                    return Some(None);
                }
                Some(ask(Question { location: callee, scope: None, inlined_at: call })?.or(call))
            }
            LocationView::Fused { locations, metadata } => {
                let scope = metadata.filter(|&it| is_local_scope(ctx, it)).or(question.scope);
                let parts = Vec::from_iter(
                    locations.iter().map(|&location| ask(Question { location, scope, ..question })),
                );
                let parts: Vec<_> = parts.into_iter().collect::<Option<_>>()?;
                Some(parts.into_iter().reduce(|a, b| self.merge(a?, b?)).flatten())
            }
            _ => Some(None),
        }
    }

    fn intern_place(&mut self, place: Place) -> Node {
        if let Some(&known) = self.metadata.locations.nodes.get(&place) {
            return known;
        }
        let node = self.new_node(|w| {
            put!(
                w,
                "!DILocation(line: ",
                place.line,
                ", column: ",
                place.column,
                ", scope: ",
                place.scope
            );
            put!(w, place.inlined_at.map(|call| (", inlinedAt: ", call)), ")");
        });
        self.metadata.locations.nodes.insert(place, node);
        self.metadata.locations.places.insert(node, place);
        node
    }

    /// What two places have in common: the innermost call and scope, and the line if it is the same.
    fn merge(&mut self, a: Node, b: Node) -> Option<Node> {
        let (ctx, places) = (self.ctx, &self.metadata.locations.places);
        let stack = |node: Node| {
            let calls =
                std::iter::successors(Some(places[&node]), |it| Some(places[&it.inlined_at?]));
            Vec::from_iter(calls)
        };
        let (first, second) = (stack(a), stack(b));
        let mut merged = None;
        for (a, b) in first.into_iter().rev().zip(second.into_iter().rev()) {
            let around_a = FxHashSet::from_iter(local_scopes(ctx, a.scope));
            let Some(scope) = local_scopes(ctx, b.scope).find(|it| around_a.contains(it)) else {
                break;
            };
            let line = if a.line == b.line { a.line } else { 0 };
            let column = if (a.line, a.column) == (b.line, b.column) { a.column } else { 0 };
            merged = Some(self.intern_place(Place { line, column, scope, inlined_at: merged }));
        }
        merged
    }
}

fn is_local_scope(ctx: &Context, attr: Attr) -> bool {
    use DINodeView::{LexicalBlock, LexicalBlockFile, Subprogram};
    DINode::cast(ctx, attr).is_some_and(|it| {
        matches!(it.view(ctx), Subprogram(_) | LexicalBlock(_) | LexicalBlockFile(_))
    })
}

/// `scope` and those around it, out to its subprogram.
fn local_scopes(ctx: &Context, scope: Attr) -> impl Iterator<Item = Attr> {
    std::iter::successors(Some(scope), |&scope| match DINode::cast(ctx, scope)?.view(ctx) {
        DINodeView::LexicalBlock(block) => Some(block.scope.attr()),
        DINodeView::LexicalBlockFile(block) => Some(block.scope.attr()),
        _ => None,
    })
}
