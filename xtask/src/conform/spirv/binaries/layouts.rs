//! Random structs, laid out by `glslangValidator` and by `BlockLayout`.

use std::fmt::Write;

use ir_attrs::{Context, Type};
use spirv_attrs::enums::Decoration;
use spirv_attrs::layout::BlockLayout;
use spirv_attrs::ops::GlobalVariableOp;
use spirv_attrs::types::{ArrayType, PointerType, RuntimeArrayType, StructType};

use super::{compile, context};
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row};
use crate::rng::Rng;

const STRUCTS: usize = 500;
const PER_SHADER: usize = 50;
const RULES: [BlockLayout; 3] = [BlockLayout::Std140, BlockLayout::Std430, BlockLayout::Scalar];

/// GLSL's name, the start of the names of its vectors, and MLIR's name. The floats come first.
const SCALARS: [(&str, &str, &str); 8] = [
    ("float", "", "f32"),
    ("double", "d", "f64"),
    ("float16_t", "f16", "f16"),
    ("int", "i", "si32"),
    ("uint", "u", "i32"),
    ("int64_t", "i64", "si64"),
    ("uint16_t", "u16", "i16"),
    ("int8_t", "i8", "si8"),
];
const FLOATS: usize = 3;

/// The members of a struct in GLSL, and the struct in MLIR, with no layout.
struct Sample {
    members: String,
    ty: String,
}

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("block-layouts");
    for batch in 0..STRUCTS / PER_SHADER {
        let mut source = "#version 460\n#extension GL_EXT_scalar_block_layout : require\n\
            #extension GL_EXT_shader_explicit_arithmetic_types : require\n"
            .to_owned();
        let samples =
            Vec::from_iter((0..PER_SHADER).map(|_| structure(&mut rng, &mut source, 0, None)));
        let blocks =
            Vec::from_iter(samples.iter().flat_map(|sample| RULES.map(|rules| (sample, rules))));
        for (binding, (sample, rules)) in blocks.iter().enumerate() {
            let (rules, members) = (rules.as_str(), &sample.members);
            writeln!(
                source,
                "layout({rules}, binding = {binding}) buffer B{binding} {{ {members}}} b{binding};"
            )?;
        }
        let ctx = context();
        let binary = compile(&(source + "void main() {}\n"), "comp", "vulkan1.1")?;
        let module = spirv_binary::deserialize(&ctx, &binary)?;
        let mut compiled = vec![None; blocks.len()];
        for variable in module.root().walk().filter_map(GlobalVariableOp::cast) {
            let binding = variable.binding()?.ok_or("a block has no binding")?;
            compiled[binding as usize] =
                variable.type_()?.downcast::<PointerType>(&ctx).map(|it| it.pointee);
        }
        for (index, ((sample, rules), theirs)) in blocks.into_iter().zip(compiled).enumerate() {
            let name = format!("{}-{}", batch * PER_SHADER + index / RULES.len(), rules.as_str());
            let (theirs, ours) = (
                theirs.ok_or("a block is missing")?,
                rules.apply(&ctx, ctx.parse_type(&sample.ty)?)?,
            );
            row.record(
                &Case::new(name, &sample.ty),
                Outcome::of_texts(&numbers(&ctx, theirs), &numbers(&ctx, ours.ty)),
            );
        }
    }
    Ok(())
}

/// GLSL says only of a block's members how their matrices lie, and `is_row_major` passes that down.
fn structure(
    rng: &mut Rng,
    source: &mut String,
    depth: usize,
    is_row_major: Option<bool>,
) -> Sample {
    let (mut members, mut types, count) = (String::new(), Vec::new(), 1 + rng.below(6));
    for index in 0..count {
        let by_rows = is_row_major.unwrap_or_else(|| rng.chance(30));
        let (kind, [rows, columns]) = (rng.below(10), [(); 2].map(|()| 2 + rng.below(3)));
        let is_matrix = matches!(kind, 6 | 7);
        let (scalar, prefix, element) =
            *rng.pick(if is_matrix { &SCALARS[..FLOATS] } else { &SCALARS });
        let (glsl, mut ty) = match kind {
            0..3 => (scalar.to_owned(), element.to_owned()),
            _ if is_matrix => (
                format!("{prefix}mat{columns}x{rows}"),
                format!("!spirv.matrix<{columns} x vector<{rows}x{element}>>"),
            ),
            8 | 9 if depth < 2 => {
                let inner = structure(rng, source, depth + 1, Some(by_rows));
                let name = format!("S{}", source.len());
                *source += &format!("struct {name} {{ {}}};\n", inner.members);
                (name, inner.ty)
            }
            _ => (format!("{prefix}vec{rows}"), format!("vector<{rows}x{element}>")),
        };
        let mut sizes = String::new();
        for _ in 0..*rng.pick(&[0, 0, 0, 1, 1, 2]) {
            let length = 1 + rng.below(4);
            (sizes, ty) = (format!("[{length}]{sizes}"), format!("!spirv.array<{length} x {ty}>"));
        }
        if depth == 0 && index + 1 == count && rng.chance(25) {
            (sizes, ty) = (format!("[]{sizes}"), format!("!spirv.rtarray<{ty}>"));
        }
        let qualifier = if depth == 0 && by_rows { "layout(row_major) " } else { "" };
        members += &format!("{qualifier}{glsl} m{index}{sizes}; ");
        types.push(if is_matrix && by_rows { ty + " [RowMajor]" } else { ty });
    }
    Sample { members, ty: format!("!spirv.struct<({})>", types.join(", ")) }
}

/// A line for each offset and stride in a type.
fn numbers(ctx: &Context, ty: Type) -> String {
    let fixed = ty.downcast::<ArrayType>(ctx).map(|it| (it.element, it.stride));
    if let Some((element, stride)) =
        fixed.or(ty.downcast::<RuntimeArrayType>(ctx).map(|it| (it.element, it.stride)))
    {
        return format!("stride {stride:?}\n{}", numbers(ctx, element));
    }
    let members = ty.downcast::<StructType>(ctx).map_or(&[][..], StructType::members);
    String::from_iter(members.iter().map(|member| {
        let stride = member.decorations.iter().find(|it| it.decoration == Decoration::MatrixStride);
        let stride = stride.and_then(|it| it.value?.as_i64(ctx));
        format!("offset {:?}, matrix stride {stride:?}\n{}", member.offset, numbers(ctx, member.ty))
    }))
}
