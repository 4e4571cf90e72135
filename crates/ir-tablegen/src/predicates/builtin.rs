//! What MLIR's builtin C++ classes and their tests mean.

use ir_attrs::{AttrKind, Context, Signedness, Type, TypeKind};
use ir_ops::def::Predicate::{Has, Is, IsAttr, IsInteger, IsType};
use ir_ops::def::{Measure, Predicate, Quality, Step};

use super::tree::Tree::{self, All, Any, Leaf, OneOf};

/// Classes that are one leaf.
const CLASSES: &[(&str, Predicate)] = &[
    ("IntegerType", IsType(TypeKind::Integer)),
    ("FloatType", IsType(TypeKind::Float)),
    ("ComplexType", IsType(TypeKind::Complex)),
    ("TupleType", IsType(TypeKind::Tuple)),
    ("FunctionType", IsType(TypeKind::Function)),
    ("VectorType", IsType(TypeKind::Vector)),
    ("TensorType", IsType(TypeKind::Tensor)),
    ("BaseMemRefType", IsType(TypeKind::MemRef)),
    ("ShapedType", Has(Quality::Shape)),
    ("UnitAttr", IsAttr(AttrKind::Unit)),
    ("IntegerAttr", IsAttr(AttrKind::Integer)),
    ("FloatAttr", IsAttr(AttrKind::Float)),
    ("StringAttr", IsAttr(AttrKind::String)),
    ("TypeAttr", IsAttr(AttrKind::Type)),
    ("ArrayAttr", IsAttr(AttrKind::Array)),
    ("DenseArrayAttr", IsAttr(AttrKind::DenseArray)),
    ("DictionaryAttr", IsAttr(AttrKind::Dictionary)),
    ("SymbolRefAttr", IsAttr(AttrKind::SymbolRef)),
    ("FlatSymbolRefAttr", Has(Quality::FlatReference)),
    ("AffineMapAttr", IsAttr(AttrKind::AffineMap)),
    ("IntegerSetAttr", IsAttr(AttrKind::IntegerSet)),
    ("StridedLayoutAttr", IsAttr(AttrKind::Strided)),
    ("ElementsAttr", Has(Quality::Elements)),
    ("DenseElementsAttr", IsAttr(AttrKind::Dense)),
    ("SparseElementsAttr", IsAttr(AttrKind::Sparse)),
    ("DenseResourceElementsAttr", IsAttr(AttrKind::Resource)),
    ("DistinctAttr", IsAttr(AttrKind::Distinct)),
    ("LocationAttr", IsAttr(AttrKind::Location)),
];

/// Classes that are a kind of type with a quality, or without it.
const REFINED_CLASSES: &[(&str, TypeKind, Quality, bool)] = &[
    ("RankedTensorType", TypeKind::Tensor, Quality::Rank, true),
    ("UnrankedTensorType", TypeKind::Tensor, Quality::Rank, false),
    ("MemRefType", TypeKind::MemRef, Quality::Rank, true),
    ("UnrankedMemRefType", TypeKind::MemRef, Quality::Rank, false),
    ("ScalableVectorType", TypeKind::Vector, Quality::ScalableSize, true),
    ("FixedVectorType", TypeKind::Vector, Quality::ScalableSize, false),
];

const INTEGER: Tree = Leaf(IsType(TypeKind::Integer));
const FLOAT: Tree = Leaf(IsType(TypeKind::Float));
const INDEX: Tree = Leaf(Is(Type::INDEX));
const SIGNLESS: Tree = Leaf(IsInteger(Signedness::Signless));

/// `isa<class>`, for a builtin class.
pub(crate) fn class(ctx: &Context, class: &str) -> Option<Tree> {
    if let Some(&(_, leaf)) = CLASSES.iter().find(|row| row.0 == class) {
        return Some(Leaf(leaf));
    }
    if let Some(&(_, kind, quality, has)) = REFINED_CLASSES.iter().find(|row| row.0 == class) {
        let quality = Leaf(Has(quality));
        return Some(All(vec![Leaf(IsType(kind)), if has { quality } else { quality.negated() }]));
    }
    let typed = |kind, path: &[Step], ty: Tree| Some(All(vec![Leaf(IsAttr(kind)), ty.at(path)]));
    if let Some(element) = dense_array_element(class) {
        return typed(AttrKind::DenseArray, &[Step::Type], Leaf(Is(element)));
    }
    let element = [Step::Type, Step::Element];
    match class {
        "Type" | "Attribute" => Some(Tree::TRUE),
        "BoolAttr" => typed(AttrKind::Integer, &[Step::Type], Leaf(Is(Type::I1))),
        "DenseIntElementsAttr" => typed(AttrKind::Dense, &element, Any(vec![INTEGER, INDEX])),
        "DenseFPElementsAttr" => typed(AttrKind::Dense, &element, FLOAT),
        "TypedAttr" => {
            let has_type = Tree::TRUE.at(&[Step::Type]);
            Some(All(vec![Leaf(IsAttr(AttrKind::DenseArray)).negated(), has_type]))
        }
        _ => scalar(ctx, class.strip_suffix("Type")?).map(|ty| Leaf(Is(ty))),
    }
}

/// The element type of a class such as `DenseI32ArrayAttr`.
pub(crate) fn dense_array_element(class: &str) -> Option<Type> {
    let elements = [
        ("Bool", Type::I1),
        ("I8", Type::I8),
        ("I16", Type::I16),
        ("I32", Type::I32),
        ("I64", Type::I64),
        ("F32", Type::F32),
        ("F64", Type::F64),
    ];
    let element = class.strip_prefix("Dense")?.strip_suffix("ArrayAttr")?;
    elements.into_iter().find(|row| row.0 == element).map(|row| row.1)
}

/// The type that C++ calls `Index`, `BF16`, `Float8E5M2` or the like.
pub(crate) fn scalar(ctx: &Context, name: &str) -> Option<Type> {
    let text = match name {
        "Index" | "None" | "BF16" | "TF32" => name.to_lowercase(),
        "BFloat16" => "bf16".to_owned(),
        "FloatTF32" => "tf32".to_owned(),
        _ => match name.strip_prefix("Float").or_else(|| name.strip_prefix('F')) {
            Some(format) => format!("f{format}"),
            None => format!("i{}", name.strip_prefix('I')?),
        },
    };
    ctx.parse_type(text).ok().filter(|&ty| ty.is_number() || ty == Type::INDEX || ty == Type::NONE)
}

/// A test such as `isSignlessInteger`, with the width that it is given, if any.
pub(super) fn test(ctx: &Context, method: &str, width: Option<i64>) -> Option<Tree> {
    let of_width = |kind: Tree| match width {
        Some(width) => All(vec![kind, OneOf(Measure::Width, vec![width])]),
        None => kind,
    };
    let common = [Type::I1, Type::I8, Type::I16, Type::I32, Type::I64];
    let common = common.into_iter().find(|ty| ty.bit_width().map(i64::from) == width);
    Some(match method {
        "isSignlessInteger" => common.map_or_else(|| of_width(SIGNLESS), |ty| Leaf(Is(ty))),
        "isInteger" => of_width(INTEGER),
        "isFloat" => of_width(FLOAT),
        "isSignedInteger" => of_width(Leaf(IsInteger(Signedness::Signed))),
        "isUnsignedInteger" => of_width(Leaf(IsInteger(Signedness::Unsigned))),
        "isSignlessIntOrIndex" => Any(vec![SIGNLESS, INDEX]),
        "isSignlessIntOrFloat" => Any(vec![SIGNLESS, FLOAT]),
        "isSignlessIntOrIndexOrFloat" => Any(vec![SIGNLESS, INDEX, FLOAT]),
        "isIntOrIndex" => Any(vec![INTEGER, INDEX]),
        "isIntOrFloat" => Any(vec![INTEGER, FLOAT]),
        "isIntOrIndexOrFloat" => Any(vec![INTEGER, INDEX, FLOAT]),
        "hasRank" => Leaf(Has(Quality::Rank)),
        "hasStaticShape" => Leaf(Has(Quality::StaticShape)),
        "isScalable" => Leaf(Has(Quality::ScalableSize)),
        "isStrided" => Leaf(Has(Quality::Strides)),
        "isPowerOf2" => Leaf(Has(Quality::PowerOfTwo)),
        "isStrictlyPositive" => Leaf(Predicate::Within(Measure::Value, 1, i64::MAX)),
        "isNonNegative" => Leaf(Predicate::Within(Measure::Value, 0, i64::MAX)),
        "isNegative" => Leaf(Predicate::Within(Measure::Value, i64::MIN, -1)),
        _ => Leaf(Is(scalar(ctx, method.strip_prefix("is")?)?)),
    })
}
