//! The pass that writes a layout's answers onto ops, so that a test file can show them.

use ir_attrs::{Attr, Context, Dictionary, NamedAttr, Result, Type};
use ir_ops::{Module, Op, Pass};

use super::blame;
use super::scopes::{Cursor, Purpose};
use crate::{DataLayout, FunctionPointerAlignment, Property, TypeSize};

/// Replaces the attributes of each `test.data_layout_query` op with the layout of its result type
/// and the properties of its scope, as `mlir-opt --test-data-layout-query` does.
///
/// Like that pass, it looks only in the functions of the top module, and passes over an op that
/// has a `size` already.
#[doc(alias = "TestDataLayoutQuery")]
#[derive(Clone, Copy, Debug, Default)]
pub struct AnnotateQueries;

impl Pass for AnnotateQueries {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let root = module.root();
        let is_top_function = |op: &Op<'_>| {
            op.name() == "func.func" && op.parent().is_none_or(|parent| parent.id() == root.id())
        };
        let is_query =
            |op: &Op<'_>| op.name() == "test.data_layout_query" && op.attribute("size").is_none();

        let mut cursor = Cursor::new(root.context(), Purpose::Ask);
        let mut annotations = Vec::new();
        for query in root.walk().filter(is_top_function).flat_map(Op::walk).filter(is_query) {
            let &[ty] = query.result_types() else {
                return Err(query.error("needs exactly one result"));
            };
            let layout = cursor.move_to(query)?;
            let answers =
                answers(layout, ty).map_err(|error| blame(query, "cannot be answered", &error))?;
            annotations.push((query.id(), answers));
        }
        drop(cursor);
        let ctx = module.context();
        for (query, answers) in annotations {
            for old in module.op(query).discardable_attributes().entries(ctx) {
                module.remove_attribute(query, old.name)?;
            }
            for answer in answers.entries(ctx) {
                module.set_attribute(query, answer.name, answer.value)?;
            }
        }
        Ok(())
    }
}

fn dictionary<const N: usize>(ctx: &Context, entries: [(&str, Attr); N]) -> Result<Dictionary> {
    ctx.dictionary(&entries.map(|(name, value)| NamedAttr::new(ctx.name(name), value)))
}

fn answers(layout: &DataLayout<'_>, ty: Type) -> Result<Dictionary> {
    let ctx = layout.context();
    let index = |number: u64| ctx.index_attr(number.cast_signed());
    let size = |size: TypeSize| match size.as_fixed() {
        Some(fixed) => Ok(index(fixed)),
        None => {
            dictionary(ctx, [("minimal_size", index(size.minimum())), ("scalable", Attr::UNIT)])
                .map(Attr::from)
        }
    };
    let (no_space, no_text) = (ctx.integer_attr(Type::UI32, 0)?, ctx.string_attr(""));
    let no_alignment = ctx.intern_attr(FunctionPointerAlignment::default())?;
    let no_widths = ctx.dense_array::<i32>(Type::I32, &[])?;
    let answers = [
        ("size", size(layout.size(ty)?)?),
        ("bitsize", size(layout.size_in_bits(ty)?)?),
        ("alignment", index(layout.abi_alignment(ty)?.bytes())),
        ("preferred", index(layout.preferred_alignment(ty)?.bytes())),
        ("index", index(layout.index_width(ty)?.unwrap_or(0))),
        ("endianness", layout.property_attr(Property::Endianness).unwrap_or(no_text)),
        ("default_memory_space", layout.default_memory_space().unwrap_or(no_space)),
        ("alloca_memory_space", layout.alloca_memory_space().unwrap_or(no_space)),
        ("program_memory_space", layout.program_memory_space().unwrap_or(no_space)),
        ("global_memory_space", layout.global_memory_space().unwrap_or(no_space)),
        ("stack_alignment", index(layout.stack_alignment().unwrap_or_default().bits())),
        ("mangling_mode", layout.mangling_mode().unwrap_or(no_text)),
        (
            "function_pointer_alignment",
            layout.property_attr(Property::FunctionPointerAlignment).unwrap_or(no_alignment),
        ),
        ("legal_int_widths", layout.property_attr(Property::LegalIntWidths).unwrap_or(no_widths)),
    ];
    dictionary(ctx, answers)
}
