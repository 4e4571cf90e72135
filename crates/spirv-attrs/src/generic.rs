//! The names under which a module keeps what SPIR-V has and the dialect lacks.
//!
//! Such an instruction is a generic op with Khronos's name, such as `spirv.DPdx`. Where the dialect
//! has an op of that name that does not fit, the name starts with `Op`, as in `spirv.OpIAdd`. Such a
//! type is a [`GenericType`](crate::types::GenericType).

use ir_attrs::{Context, Dictionary, Name, Type};
use ir_ops::Op;

use crate::grammar::{self, Entry, Table};
use crate::ops::{ConstantOp, DIALECT, GlobalVariableOp, ModuleOp};

/// The op that gives a function what its property [`OF`] names: a symbol, a type or a string.
pub const VALUE_OF: &str = "spirv.mlir.valueof";
/// The property of a [`VALUE_OF`].
pub const OF: &str = "of";
/// The op that starts a block to which a merge instruction refers, by its property [`LABEL_ID`].
pub const LABEL: &str = "spirv.Label";
/// The property of a [`LABEL`].
pub const LABEL_ID: &str = "id";
/// The op that holds the decorations of its operand, a block argument.
pub const DECORATE: &str = "spirv.Decorate";

/// The property that names an instruction outside the functions.
pub const SYMBOL_NAME: &str = GlobalVariableOp::SYM_NAME.as_str();
/// The property that holds the type of an instruction outside the functions.
pub const RESULT_TYPE: &str = "result_type";
/// The attribute of an entry point whose name is not that of its function.
pub const ENTRY_POINT_NAME: &str = "name";
/// The attribute of a function's argument that holds any decorations, as a dictionary.
pub const ARGUMENT_DECORATIONS: &str = "spirv.decorations";

/// The attribute of a module that names the capabilities that `#spirv.vce` cannot.
pub const OTHER_CAPABILITIES: &str = "other_capabilities";
/// The attribute of a module that names the extensions that `#spirv.vce` cannot.
pub const OTHER_EXTENSIONS: &str = "other_extensions";
/// The attribute of a module that holds a [`Declaration`] for each of some types and constants.
pub const DECLARATIONS: &str = "declarations";

/// A type or a constant, with the decorations that it has no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration<'c> {
    /// The type, or that of the constant.
    pub ty: Type,
    /// The value of a constant.
    pub value: Option<ir_attrs::Attr>,
    /// Its decorations, named as on an op.
    pub decorations: Dictionary,
    /// For a struct, a dictionary of decorations for each member.
    pub members: &'c [ir_attrs::Attr],
}

impl<'c> Declaration<'c> {
    const TYPE: &'static str = GlobalVariableOp::TYPE.as_str();
    const VALUE: &'static str = ConstantOp::VALUE.as_str();
    const DECORATIONS: &'static str = "decorations";
    const MEMBERS: &'static str = "members";

    /// Those of a module.
    ///
    /// # Errors
    ///
    /// If its attribute [`DECLARATIONS`] has another form.
    pub fn all_of(module: ModuleOp<'c>) -> ir_attrs::Result<Vec<Self>> {
        let ctx = module.context();
        let Some(list) = module.attribute(DECLARATIONS) else { return Ok(Vec::new()) };
        let all =
            list.as_array(ctx).and_then(|it| it.iter().map(|&it| Self::read(ctx, it)).collect());
        all.ok_or_else(|| module.error(format_args!("has malformed `{DECLARATIONS}`")))
    }

    fn read(ctx: &'c Context, attr: ir_attrs::Attr) -> Option<Self> {
        let entries = attr.as_dictionary()?.view(ctx);
        Some(Self {
            ty: entries.get(Self::TYPE)?.as_type(ctx)?,
            value: entries.get(Self::VALUE),
            decorations: (entries.get(Self::DECORATIONS))
                .map_or(Some(Dictionary::EMPTY), |it| it.as_dictionary())?,
            members: entries.get(Self::MEMBERS).map_or(Some(&[][..]), |it| it.as_array(ctx))?,
        })
    }

    /// It as an item of [`DECLARATIONS`].
    ///
    /// # Errors
    ///
    /// If it passes a limit of the context.
    pub fn to_attr(self, ctx: &Context) -> ir_attrs::Result<ir_attrs::Attr> {
        let members = (!self.members.is_empty()).then(|| ctx.array_attr(self.members));
        let entries = [
            (Self::TYPE, Some(ctx.type_attr(self.ty))),
            (Self::VALUE, self.value),
            (Self::DECORATIONS, (!self.decorations.is_empty()).then_some(self.decorations.into())),
            (Self::MEMBERS, members.transpose()?),
        ];
        let present = |(name, value): (&str, Option<_>)| {
            Some(ir_attrs::NamedAttr { name: ctx.name(name), value: value? })
        };
        Ok(ctx.dictionary(&Vec::from_iter(entries.into_iter().filter_map(present)))?.into())
    }
}

/// The strings in a module's attribute [`OTHER_CAPABILITIES`] or [`OTHER_EXTENSIONS`].
///
/// # Errors
///
/// If the attribute is no array of strings.
pub fn listed(module: ModuleOp<'_>, list: &str) -> ir_attrs::Result<Vec<Name>> {
    let ctx = module.context();
    let Some(attr) = module.attribute(list) else { return Ok(Vec::new()) };
    let names = attr.as_array(ctx).and_then(|it| it.iter().map(|it| it.as_string(ctx)).collect());
    names.ok_or_else(|| module.error(format_args!("needs `{list}` to be an array of strings")))
}

/// The decoration that an attribute of this name holds.
#[doc(hidden)]
pub fn decoration_named(name: &str) -> Option<&'static Entry> {
    let table = grammar::decorations();
    table.named(name).filter(|entry| entry.attr_name == name).or_else(|| {
        // MLIR takes `per_vertex_khr`, `per_vertex_k_h_r` and `PerVertexKHR` alike.
        let letters = |name: &'static str| name.bytes().filter(|&byte| byte != b'_');
        let given = name.bytes().filter(|&byte| byte != b'_').map(|it| it.to_ascii_lowercase());
        table.entries().iter().find(|entry| letters(entry.attr_name).eq(given.clone()))
    })
}

/// The set and the instruction of a generic op, if it has no property that the grammar lacks.
#[doc(hidden)]
pub fn instruction_of(op: Op<'_>) -> Option<(&'static Table, &'static Entry)> {
    let ctx = op.context();
    if op.info().is_some() || op.is_unrecognized() {
        return None;
    }
    let (set, entry) = grammar::instruction_named(op.name())?;
    let is_known = |name: Name| {
        let names = entry.operands().iter().map(|operand| operand.name);
        let own = [SYMBOL_NAME, RESULT_TYPE, LABEL_ID, WRAPPED];
        names.chain(own).any(|known| known.as_bytes() == name.as_bytes(ctx))
    };
    op.properties().entries(ctx).iter().all(|it| is_known(it.name)).then_some((set, entry))
}

/// The property of a `spirv.SpecConstantOp` that holds the operands of its opcode, by their names.
pub const WRAPPED: &str = "wrapped";

/// Whether `op` has a name in the dialect's namespace, but no row.
pub(crate) fn is_generic(op: Op<'_>) -> bool {
    op.info().is_none() && op.dialect() == DIALECT.name
}

/// The [`ARGUMENT_DECORATIONS`] among an argument's attributes.
pub fn argument_decorations(ctx: &Context, attrs: Dictionary) -> Option<Dictionary> {
    attrs.get(ctx, ARGUMENT_DECORATIONS)?.as_dictionary()
}
