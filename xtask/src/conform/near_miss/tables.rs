//! The dialects that are tables, on ops that are drawn from their rows.
//!
//! Their C++ verifiers are not run, so only the draws that the reference accepts are cases. Each
//! must print the same in both forms, and be read back.

use std::collections::{BTreeSet, HashSet};

use ir_attrs::{Context, Entity, ErrorKind, Param, ParamKind};
use ir_ops::def::{self, AttrForm, DialectDef, Predicate, Traits};

use super::pools::Pools;
use super::{Suite, draw, judge};
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row, RowDef, ours};

pub const ROWS: &[RowDef] = &[RowDef { name: "tables/drawn-ops", run }];

const DRAWS_PER_OP: usize = 20;
const CASES_PER_OP: usize = 4;

const ELEMENTS: &str = "i1 i8 i16 i32 i64 f16 bf16 f32 f64";
const SHAPES: &str = "vector<2x vector<4x vector<8x vector<16x vector<32x vector<[4]x vector<[8]x \
    vector<[16]x vector<[4]x[4]x tensor<1x tensor<2x2x tensor<?x?x?x memref<?x memref<?x?x";
const ATTRIBUTES: &[&str] = &[
    "2 : i32",
    "3 : i32",
    "8 : i32",
    "1 : i8",
    "1 : i16",
    "0 : index",
    "0.5 : f64",
    "array<i16: 0>",
    "array<i1: true>",
    "array<i64: 1, 1>",
    "[\"a\"]",
    "[true]",
    "[i32]",
];

/// The types to draw where a constraint is left to C++, for each dialect that has types of its own.
const OWN_TYPES: &[(&str, &[&str])] = &[
    ("acc", &["memref<f32>", "index", "i32"]),
    ("amx", &["!amx.tile<16x16xi32>", "!amx.tile<16x64xi8>"]),
    ("async", &["!async.token", "!async.value<f32>", "f32"]),
    ("emitc", &["i32", "i1", "f32", "!emitc.ptr<i32>", "!emitc.lvalue<i32>", "!emitc.size_t"]),
    ("pdl_interp", &["!pdl.value", "!pdl.type", "!pdl.range<value>", "!pdl.range<type>"]),
    ("ptr", &["!ptr.ptr<#ptr.generic_space>", "vector<4x!ptr.ptr<#ptr.generic_space>>", "i32"]),
    ("smt", &["!smt.bool", "!smt.int", "!smt.bv<4>", "!smt.array<[!smt.int -> !smt.int]>"]),
    (
        "sparse_tensor",
        &["tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>", "f32"],
    ),
    ("transform", &["!transform.any_op", "!transform.any_value", "!transform.param<i64>"]),
    ("wasmssa", &["i32", "!wasmssa<local ref to i32>"]),
    ("xegpu", &["!xegpu.tensor_desc<8xf32>", "!xegpu.mem_desc<8x8xf32>", "vector<8xf32>"]),
];
const LLVM_TYPES: &[&str] =
    &["i32", "i64", "f32", "vector<4xf32>", "!llvm.ptr", "!llvm.ptr<1>", "!llvm.ptr<3>"];

fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let ctx = ours::driver(&[])?.context();
    let tables = def::dialects(&ctx).iter().filter(|it| it.all_ops().count() > it.ops.len());
    let (mut reached, mut all) = (0, 0);
    for dialect in tables {
        let own =
            OWN_TYPES.iter().find(|row| row.0 == dialect.name).map_or(LLVM_TYPES, |row| row.1);
        let suite = suite(&ctx, dialect, own);
        let (pools, mut shapes) = Pools::of(&ctx, &suite)?;
        shapes.retain(|shape| shape.can_be_drawn && harness.selects(shape.name));
        let mut draws = Vec::new();
        for shape in &mut shapes {
            let groups = shape.operands.iter_mut().chain(&mut shape.results);
            for group in groups.filter(|group| group.fitting.len() == pools.types.len()) {
                group.fitting = own.iter().map(ToString::to_string).collect();
            }
            let mut rng = harness.rng(shape.name);
            let texts = (0..DRAWS_PER_OP).map(|_| draw::draw(&mut rng, &pools, shape).to_string());
            draws
                .extend(BTreeSet::from_iter(texts).into_iter().map(|it| Case::new(shape.name, it)));
        }
        let answers = draws.iter().zip(harness.reference.opt(&[], &draws)?);
        let mut taken = HashSet::new();
        let cases =
            answers.filter(|(_, answer)| answer.text().is_some()).filter_map(|(case, _)| {
                let number =
                    (0..CASES_PER_OP).find(|&number| taken.insert((&case.name, number)))?;
                Some(Case::new(format!("{}-{number}", case.name), &case.input))
            });
        judge(harness, row, &suite, &Vec::from_iter(cases), &[], |text| lacks_syntax(&ctx, text))?;
        reached += taken.iter().filter(|taken| taken.1 == 0).count();
        all += dialect.all_ops().count();
    }
    row.note(format!("{reached} of {all} ops have a valid case"));
    Ok(())
}

/// Whether `text` is refused at an op whose syntax its table leaves to C++.
fn lacks_syntax(ctx: &Context, text: &str) -> bool {
    let Ok(Err(error)) = ours::guard(|| ir_ops::parse(ctx, text, &Default::default()).map(drop))
    else {
        return false;
    };
    let rest = error.offset().and_then(|offset| text.get(offset..)).unwrap_or_default();
    let name = rest.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).next();
    let op = name.and_then(|name| def::lookup_op(ctx, name));
    error.kind() == ErrorKind::Unsupported
        && op.is_some_and(|op| op.traits().contains(Traits::NEEDS_SYNTAX_HOOKS))
}

fn suite(ctx: &Context, dialect: &'static DialectDef, own: &[&str]) -> Suite {
    let mut types = BTreeSet::from_iter(own.iter().chain(LLVM_TYPES).map(ToString::to_string));
    for element in ELEMENTS.split(' ').chain(["index"]) {
        types.extend(SHAPES.split(' ').map(|shape| format!("{shape}{element}>")));
        types.insert(element.to_owned());
    }
    let mut attributes = BTreeSet::from_iter(ATTRIBUTES.iter().map(ToString::to_string));
    for op in dialect.all_ops() {
        let constraints = op.operands.iter().chain(op.results).map(|group| group.constraint);
        types.extend(constraints.filter_map(|constraint| match constraint.predicate() {
            Predicate::IsKind(name) => Some(format!("!{name}")),
            _ => constraint.built_text().map(str::to_owned),
        }));
        attributes.extend(op.attrs.iter().flat_map(|attr| cases(ctx, attr.constraint.form())));
    }
    types.retain(|text| ctx.parse_type(text).is_ok_and(|ty| ty.as_opaque(ctx).is_none()));
    let kept =
        |texts: BTreeSet<String>| &*Vec::from_iter(texts.into_iter().map(|it| &*it.leak())).leak();
    Suite {
        dialect: dialect.name,
        types: kept(types),
        attributes: kept(attributes),
        seeds: "",
        known_fault,
    }
}

/// Each case of an attribute that is only an enum.
fn cases(ctx: &Context, form: AttrForm) -> Vec<String> {
    let AttrForm::Kind(name) = form else { return Vec::new() };
    let Some(kind) = ctx.attr_kind(name) else { return Vec::new() };
    let first = kind.definition().and_then(|def| def.params().first());
    let Some(ParamKind::Enum(cases, _)) = first.map(|param| param.kind()) else {
        return Vec::new();
    };
    let text = |(_, bits): (&str, u64)| match kind.build(&[Param::Integer(bits.into())]) {
        Ok(Entity::Attr(attr)) => Some(attr.display(ctx).to_string()),
        _ => None,
    };
    cases.cases().filter_map(text).collect()
}

fn known_fault(_: &Case, _: &Outcome) -> Option<&'static str> {
    None
}
