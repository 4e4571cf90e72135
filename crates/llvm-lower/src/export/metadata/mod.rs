//! Metadata. An attribute gets its node's number when it is first mentioned, and its text later,
//! from a queue: debug information nests thousands deep, and has cycles.

mod alias;
mod debug;
mod flags;
mod hints;
mod locations;
mod loops;

use ir_attrs::{Attr, AttrOf, Name};
use ir_dialects::llvm::{DINode, LoopAnnotationAttr};
use rustc_hash::FxHashMap;

pub(super) use self::alias::Access;
use super::Writer;
use super::text::{List, Piece, put};

/// `!N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

#[derive(Default)]
pub(super) struct Metadata {
    /// The text of each node, by its number.
    texts: Vec<String>,
    by_attr: FxHashMap<Attr, Node>,
    undefined: Vec<(Attr, Node)>,
    /// The lists that have a name, such as `llvm.ident`.
    named: Vec<(&'static str, Vec<Node>)>,
    flag_keys: Vec<Name>,
    debug: debug::Identities,
    locations: locations::Locations,
}

impl Metadata {
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    fn reserve(&mut self) -> Node {
        self.texts.push(String::new());
        Node(self.texts.len() as u32 - 1)
    }

    fn add_to(&mut self, name: &'static str, node: Node) {
        match self.named.iter_mut().find(|list| list.0 == name) {
            Some(list) => list.1.push(node),
            None => self.named.push((name, vec![node])),
        }
    }
}

impl Piece for Node {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, "!", self.0);
    }
}

/// An attribute is written as its node.
impl Piece for Attr {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, w.node(self));
    }
}

impl<T> Piece for AttrOf<T> {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, self.attr());
    }
}

/// `!{a, b}`.
struct Tuple<I>(I);

impl<I: IntoIterator<Item: Piece>> Piece for Tuple<I> {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, "!{", List(self.0), "}");
    }
}

impl Writer<'_> {
    /// The node that stands for `attr`.
    pub(super) fn node(&mut self, attr: Attr) -> Node {
        if let Some(&known) = self.metadata.by_attr.get(&attr) {
            return known;
        }
        let node = self.metadata.debug.find(self.ctx, attr).unwrap_or_else(|| {
            let node = self.metadata.reserve();
            self.metadata.debug.record(self.ctx, attr, node);
            self.metadata.undefined.push((attr, node));
            node
        });
        self.metadata.by_attr.insert(attr, node);
        node
    }

    /// A node with the text that `write` gives.
    fn new_node(&mut self, write: impl FnOnce(&mut Self)) -> Node {
        let node = self.metadata.reserve();
        self.metadata.texts[node.0 as usize] = self.capture(write);
        node
    }

    /// Gives its text to each node that has been mentioned.
    pub(super) fn define_nodes(&mut self) {
        while let Some((attr, node)) = self.metadata.undefined.pop() {
            self.metadata.texts[node.0 as usize] = self.capture(|w| w.define(attr, node));
        }
    }

    fn define(&mut self, attr: Attr, node: Node) {
        let ctx = self.ctx;
        if let Some(debug) = DINode::cast(ctx, attr) {
            self.debug_node(debug, node);
        } else if let Some(annotation) = attr.downcast::<LoopAnnotationAttr>(ctx) {
            self.loop_node(annotation, node);
        } else if !self.alias_node(attr, node) {
            self.fail(format_args!(
                "holds {}, which is no metadata of LLVM 22",
                attr.display(ctx).brief()
            ));
        }
    }

    pub(super) fn write_metadata(&mut self) {
        self.close_compile_units();
        put!(self, "\n");
        for (name, nodes) in std::mem::take(&mut self.metadata.named) {
            put!(self, "!", name, " = ", Tuple(nodes), "\n");
        }
        put!(self, "\n");
        for (number, text) in std::mem::take(&mut self.metadata.texts).iter().enumerate() {
            put!(self, "!", number, " = ", text.as_str(), "\n");
        }
    }
}
