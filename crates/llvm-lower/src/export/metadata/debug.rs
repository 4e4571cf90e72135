//! The nodes of debug information.

use ir_attrs::{Attr, AttrOf, Context, Name};
use ir_dialects::llvm::*;
use rustc_hash::FxHashMap;

use super::{Node, Tuple};
use crate::export::Writer;
use crate::export::text::{List, Piece, put};

/// Which attributes stand for one node. An attribute cannot hold itself, so a cycle goes through a
/// stub with the `recId` of the whole, and the whole may be unrolled in several ways.
#[derive(Default)]
pub(super) struct Identities {
    /// The node for each `recId` and each `id` of a subprogram, with its name.
    by_id: FxHashMap<DistinctAttr, (Option<Name>, Node)>,
    units: Vec<Node>,
    globals: FxHashMap<Node, Vec<Node>>,
    expressions: FxHashMap<Attr, Node>,
}

struct Identity {
    ids: [Option<DistinctAttr>; 2],
    name: Option<Name>,
    is_stub: bool,
}

fn identity(ctx: &Context, attr: Attr) -> Option<Identity> {
    if let Some(it) = attr.downcast::<DICompositeTypeAttr>(ctx) {
        return Some(Identity { ids: [it.rec_id, None], name: it.name, is_stub: it.is_rec_self });
    }
    let it = attr.downcast::<DISubprogramAttr>(ctx)?;
    Some(Identity { ids: [it.rec_id, it.id], name: it.name, is_stub: it.is_rec_self })
}

impl Identities {
    pub fn find(&mut self, ctx: &Context, attr: Attr) -> Option<Node> {
        let identity = identity(ctx, attr)?;
        let mut known = identity.ids.iter().flatten().filter_map(|id| self.by_id.get(id));
        let &(_, node) = known.find(|(name, _)| identity.is_stub || *name == identity.name)?;
        self.record(ctx, attr, node);
        Some(node)
    }

    pub fn record(&mut self, ctx: &Context, attr: Attr, node: Node) {
        if let Some(identity) = identity(ctx, attr).filter(|it| !it.is_stub) {
            self.by_id
                .extend(identity.ids.into_iter().flatten().map(|id| (id, (identity.name, node))));
        }
    }
}

/// The value of a field. LLVM's default is left out.
trait Field {
    fn shown(self) -> Option<impl Piece>;
}

macro_rules! field_kinds {
    ($($ty:ty: |$value:ident| $shown:expr;)*) => {$(
        impl Field for $ty {
            fn shown(self) -> Option<impl Piece> {
                let $value = self;
                $shown
            }
        }
    )*};
}

field_kinds! {
    u32: |number| (number != 0).then_some(number);
    u64: |number| (number != 0).then_some(number);
    bool: |flag| Some(flag);
    Name: |text| Some(text);
    DwarfTag: |tag| Some(tag.as_str());
    DwarfEncoding: |encoding| Some(encoding.as_str());
    DwarfConvention: |convention| Some(convention.bits());
    DIFlags: |flags| (!flags.is_empty()).then_some(flags.bits());
    DIScope: |scope| Some(scope.attr());
    DIVariable: |variable| Some(variable.attr());
    DIType: |ty| Some(Reference(ty.into()));
    DINode: |node| Some(Reference(node));
    AttrOf<DIFileAttr>: |file| Some(file);
    AttrOf<DICompileUnitAttr>: |unit| Some(unit);
    AttrOf<DIGlobalVariableAttr>: |variable| Some(variable);
    AttrOf<DISubroutineTypeAttr>: |ty| Some(ty);
    AttrOf<DIExpressionAttr>: |expression| Some(Bound(expression.attr()));
    Attr: |bound| Some(Bound(bound));
    &Vec<DINode>: |nodes| (!nodes.is_empty()).then(|| Tuple(nodes.iter().copied().map(Reference)));
}

impl<F: Field> Field for Option<F> {
    fn shown(self) -> Option<impl Piece> {
        self?.shown()
    }
}

/// A field that is written whatever its value.
struct Always<P>(P);

impl<P: Piece> Field for Always<P> {
    fn shown(self) -> Option<impl Piece> {
        Some(self.0)
    }
}

/// A node, or `null` for the type that stands for none.
struct Reference(DINode);

impl Piece for Reference {
    fn put(self, w: &mut Writer<'_>) {
        match self.0.downcast::<DINullTypeAttr>(w.ctx) {
            Some(_) => put!(w, "null"),
            None => put!(w, self.0.attr()),
        }
    }
}

/// A number, an expression or a variable.
struct Bound(Attr);

impl Piece for Bound {
    fn put(self, w: &mut Writer<'_>) {
        match (self.0.as_i64(w.ctx), self.0.downcast::<DIExpressionAttr>(w.ctx)) {
            (Some(number), _) => put!(w, number),
            (_, Some(expression)) => put!(w, expression),
            _ => put!(w, self.0),
        }
    }
}

impl Piece for &DIExpressionAttr {
    fn put(self, w: &mut Writer<'_>) {
        let ctx = w.ctx;
        let mut steps = Vec::from_iter(self.operations.iter().map(|step| {
            let step = step.get(ctx);
            (step.opcode, step.arguments.clone())
        }));
        // LLVM takes one fragment. Of two in a row, the first is a part of the second.
        steps.dedup_by(|(opcode, outer), (earlier, inner)| match (&outer[..], &mut inner[..]) {
            ([start, _], [offset, _])
                if opcode == earlier && opcode.as_str() == "DW_OP_LLVM_fragment" =>
            {
                *offset = offset.wrapping_add(*start);
                true
            }
            _ => false,
        });
        put!(w, "!DIExpression(");
        for (index, (opcode, arguments)) in steps.into_iter().enumerate() {
            put!(w, (index > 0).then_some(", "), opcode.as_str());
            put!(w, (!arguments.is_empty()).then_some(", "), List(arguments));
        }
        put!(w, ")");
    }
}

/// Writes `head(name: value, ..)`.
macro_rules! node {
    ($w:expr, $head:expr, $($name:literal: $value:expr),* $(,)?) => {{
        put!($w, $head, "(");
        let start = $w.out.len();
        $(if let Some(value) = Field::shown($value) {
            put!($w, ($w.out.len() > start).then_some(", "), $name, ": ", value);
        })*
        put!($w, ")");
    }};
}

/// For a field that LLVM requires, but lets be `null`.
fn or_null(value: Option<impl Field>) -> Always<impl Piece> {
    let shown = value.and_then(Field::shown);
    Always((shown.is_none().then_some("null"), shown))
}

impl Writer<'_> {
    pub(super) fn debug_node(&mut self, attr: DINode, node: Node) {
        let ctx = self.ctx;
        if identity(ctx, attr.attr()).is_some_and(|it| it.is_stub) {
            return self.fail(
                "has debug information that refers to a `recId` outside the node that has it",
            );
        }
        match attr.view(ctx) {
            DINodeView::Annotation(it) => put!(self, "!{!", it.name, ", !", it.value, "}"),
            DINodeView::BasicType(it) => node!(self, "!DIBasicType",
                "tag": it.tag, "name": it.name, "size": it.size_in_bits, "encoding": it.encoding),
            DINodeView::CommonBlock(it) => node!(self, "!DICommonBlock",
                "scope": it.scope, "declaration": it.decl, "name": it.name, "file": it.file,
                "line": it.line),
            DINodeView::CompileUnit(it) => {
                node!(self, "distinct !DICompileUnit",
                    "language": Always(it.source_language.as_str()), "file": it.file,
                    "producer": it.producer, "isOptimized": it.is_optimized,
                    "splitDebugFilename": it.split_debug_filename,
                    "emissionKind": Always(it.emission_kind.bits()),
                    "nameTableKind": it.name_table_kind.bits());
                self.metadata.debug.units.push(node);
                self.metadata.add_to("llvm.dbg.cu", node);
            }
            DINodeView::CompositeType(it) => {
                use DwarfTag::{ClassType, EnumerationType, StructureType, UnionType};
                let is_distinct =
                    matches!(it.tag, ClassType | EnumerationType | StructureType | UnionType);
                node!(self, (is_distinct.then_some("distinct "), "!DICompositeType"),
                    "tag": it.tag, "name": it.name, "scope": it.scope, "file": it.file,
                    "line": it.line, "baseType": it.base_type, "size": it.size_in_bits,
                    "align": it.align_in_bits, "flags": it.flags, "elements": &it.elements,
                    "dataLocation": it.data_location, "associated": it.associated,
                    "allocated": it.allocated, "rank": it.rank);
            }
            // The attribute has no flags. Without this one, LLVM drops all debug information.
            DINodeView::DerivedType(it) => node!(self, "!DIDerivedType",
                "tag": it.tag, "name": it.name, "baseType": or_null(it.base_type),
                "size": it.size_in_bits, "align": it.align_in_bits, "offset": it.offset_in_bits,
                "flags": (it.tag == DwarfTag::Variable).then_some(DIFlags::STATIC_MEMBER),
                "extraData": it.extra_data, "dwarfAddressSpace": it.dwarf_address_space.map(Always)),
            DINodeView::File(it) => {
                node!(self, "!DIFile", "filename": it.name, "directory": it.directory)
            }
            DINodeView::GenericSubrange(it) => node!(self, "!DIGenericSubrange",
                "count": it.count, "lowerBound": it.lower_bound, "upperBound": it.upper_bound,
                "stride": it.stride),
            DINodeView::GlobalVariable(it) => node!(self, "distinct !DIGlobalVariable",
                "name": it.name.filter(|name| !name.as_bytes(ctx).is_empty()),
                "linkageName": it.linkage_name, "scope": it.scope, "file": it.file, "line": it.line,
                "type": it.ty, "isLocal": it.is_local_to_unit, "isDefinition": it.is_defined,
                "align": it.align_in_bits),
            DINodeView::ImportedEntity(it) => node!(self, "!DIImportedEntity",
                "tag": it.tag, "name": it.name, "scope": it.scope, "entity": it.entity,
                "file": it.file, "line": it.line, "elements": &it.elements),
            DINodeView::Label(it) => node!(self, "!DILabel",
                "scope": it.scope, "name": it.name.unwrap_or_else(|| ctx.name("")),
                "file": or_null(it.file), "line": Always(it.line)),
            DINodeView::LexicalBlock(it) => node!(self, "distinct !DILexicalBlock",
                "scope": it.scope, "file": it.file, "line": it.line,
                "column": u16::try_from(it.column).map_or(0, u32::from)),
            DINodeView::LexicalBlockFile(it) => node!(self, "distinct !DILexicalBlockFile",
                "scope": it.scope, "file": it.file, "discriminator": Always(it.discriminator)),
            DINodeView::LocalVariable(it) => node!(self, "!DILocalVariable",
                "name": it.name, "arg": it.arg, "scope": it.scope, "file": it.file, "line": it.line,
                "type": it.ty, "flags": it.flags, "align": it.align_in_bits),
            DINodeView::Module(it) => node!(self, "!DIModule",
                "scope": or_null(it.scope), "name": it.name.unwrap_or_else(|| ctx.name("")),
                "configMacros": it.config_macros, "includePath": it.include_path,
                "apinotes": it.apinotes, "file": it.file, "line": it.line, "isDecl": it.is_decl),
            DINodeView::Namespace(it) => node!(self, "!DINamespace",
                "name": it.name, "scope": or_null(it.scope), "exportSymbols": it.export_symbols),
            DINodeView::StringType(it) => node!(self, "!DIStringType",
                "tag": it.tag, "name": it.name, "stringLength": it.string_length,
                "stringLengthExpression": it.string_length_exp,
                "stringLocationExpression": it.string_location_exp, "size": it.size_in_bits,
                "align": it.align_in_bits, "encoding": it.encoding),
            DINodeView::Subprogram(it) => {
                let is_distinct = it.subprogram_flags.contains(DISubprogramFlags::DEFINITION);
                node!(self, (is_distinct.then_some("distinct "), "!DISubprogram"),
                    "name": it.name, "linkageName": it.linkage_name, "scope": it.scope,
                    "file": it.file, "line": it.line, "type": it.ty, "scopeLine": it.scope_line,
                    "spFlags": Always(it.subprogram_flags.bits()), "unit": it.compile_unit,
                    "retainedNodes": &it.retained_nodes, "annotations": &it.annotations);
            }
            DINodeView::Subrange(it) => node!(self, "!DISubrange",
                "count": it.count, "lowerBound": it.lower_bound, "upperBound": it.upper_bound,
                "stride": it.stride),
            DINodeView::SubroutineType(it) => node!(self, "!DISubroutineType",
                "cc": it.calling_convention,
                "types": Always(Tuple(it.types.iter().map(|&ty| Reference(ty.into()))))),
            _ => self.fail("has debug information that needs a node where it has none"),
        }
    }

    /// The node for a `#llvm.di_global_variable_expression`, which its compile unit will list.
    pub(in crate::export) fn global_variable(&mut self, attr: Attr) -> Node {
        let ctx = self.ctx;
        let Some(global) = attr.downcast::<DIGlobalVariableExpressionAttr>(ctx) else {
            return self.node(attr);
        };
        if let Some(&known) = self.metadata.debug.expressions.get(&attr) {
            return known;
        }
        let node = self.new_node(|w| {
            put!(w, "!DIGlobalVariableExpression(var: ", global.var, ", expr: ");
            put!(
                w,
                global.expr.map(|it| it.get(ctx)),
                global.expr.is_none().then_some("!DIExpression()"),
                ")"
            );
        });
        self.metadata.debug.expressions.insert(attr, node);
        if let Some(unit) = global.var.get(ctx).scope.and_then(|scope| unit_around(ctx, scope)) {
            let unit = self.node(unit);
            self.metadata.debug.globals.entry(unit).or_default().push(node);
        }
        node
    }

    /// Adds its globals to each compile unit, now that all are known.
    pub(super) fn close_compile_units(&mut self) {
        for unit in std::mem::take(&mut self.metadata.debug.units) {
            let Some(globals) = self.metadata.debug.globals.remove(&unit) else { continue };
            let field = self.capture(|w| put!(w, ", globals: ", Tuple(globals)));
            let text = &mut self.metadata.texts[unit.0 as usize];
            text.insert_str(text.len() - ")".len(), &field);
        }
    }
}

fn unit_around(ctx: &Context, mut scope: DIScope) -> Option<Attr> {
    loop {
        scope = match scope.view(ctx) {
            DINodeView::CompileUnit(_) => return Some(scope.attr()),
            DINodeView::Subprogram(it) => return it.compile_unit.map(AttrOf::attr),
            DINodeView::CommonBlock(it) => it.scope,
            DINodeView::LexicalBlock(it) => it.scope,
            DINodeView::LexicalBlockFile(it) => it.scope,
            DINodeView::Module(it) => it.scope?,
            DINodeView::Namespace(it) => it.scope?,
            _ => return None,
        };
    }
}
