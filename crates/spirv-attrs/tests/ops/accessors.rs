//! Every declared attribute is set, read, removed and sent through text, on a dictionary and an op.

use std::fmt::Debug;

use ir_attrs::{Attr, Context, Dictionary, Name, NamedAttr, Type};
use ir_ops::def::{AttrConstraint, AttrKey, AttrValue, OpDef};
use ir_ops::{Module, OpId};
use spirv_attrs::enums::MemoryAccess;
use spirv_attrs::ops::*;

use crate::{context, custom, generic, in_function, read};

const CANDIDATES: &[&str] = &[
    "8 : i32",
    "16 : i32",
    "true",
    "false",
    "\"one\"",
    "\"two\"",
    "@one",
    "@two",
    "[3 : i32, -1 : i32]",
    "[4 : i32]",
    "[@one, @two]",
    "[@two]",
    "[{a.b}]",
    "[{}, {a.c}]",
    "array<i32: 1, 2>",
    "array<i32>",
    "dense<[1, 2]> : vector<2xi32>",
    "dense<7> : vector<1xi8>",
    "(i32) -> f32",
    "() -> ()",
    "!spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>",
    "!spirv.coopmatrix<4x4xf32, Subgroup, MatrixB>",
    "#spirv.vce<v1.3, [Shader], []>",
    "#spirv.vce<v1.0, [], []>",
    "#spirv.linkage_attributes<linkage_name = \"a\", linkage_type = <Import>>",
    "#spirv.linkage_attributes<linkage_name = \"b\", linkage_type = <Export>>",
];

/// Attributes that meet the constraint: every case of an enum, and otherwise two or more.
fn samples(ctx: &Context, constraint: &AttrConstraint) -> Vec<Attr> {
    if let Some(def) = constraint.enumeration() {
        return def.cases().iter().map(|case| def.write(ctx, case.1).unwrap()).collect();
    }
    let all = CANDIDATES.iter().map(|text| ctx.parse_attr(text).unwrap());
    let fitting: Vec<_> = all.filter(|&attr| constraint.accepts(ctx, attr)).take(2).collect();
    assert_eq!(fitting.len(), 2, "too few samples of {}", constraint.description());
    fitting
}

/// The value of `attr` as the key's own type.
fn typed<'c, O, T: AttrValue<'c>, K>(_: AttrKey<O, T, K>, ctx: &'c Context, attr: Attr) -> T {
    T::from_attr(ctx, attr).unwrap()
}

/// An op with the right number of each part. It need not verify.
fn blank<'c>(ctx: &'c Context, def: &OpDef) -> Module<'c> {
    let fixed = |arity: &ir_ops::def::Arity| *arity == ir_ops::def::Arity::One;
    let operands: Vec<_> = def.operands.iter().map(|it| usize::from(fixed(&it.arity))).collect();
    let list = |item: &str, count: usize| vec![item; count].join(", ");
    let wrapped = |open: &str, items: String, close: &str| match items.is_empty() {
        true => items,
        false => format!("{open}{items}{close}"),
    };
    let count = operands.iter().sum();
    let sizes = operands.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let has_sizes = def.traits.contains(ir_ops::def::Traits::OPERAND_SEGMENTS);
    let text = format!(
        "\"a.b\"() ({{ ^entry(%a: i32): \"{}\"({}){} {} {} : ({}) -> ({}) ^next: }}) : () -> ()",
        def.name,
        list("%a", count),
        wrapped(
            "[",
            list("^next", def.successors.iter().filter(|it| fixed(&it.arity)).count()),
            "]"
        ),
        if has_sizes {
            format!("<{{operandSegmentSizes = array<i32: {sizes}>}}>")
        } else {
            String::new()
        },
        wrapped("(", list("{}", def.regions.len()), ")"),
        list("i32", count),
        list("i32", def.results.iter().filter(|it| fixed(&it.arity)).count()),
    );
    unverified(ctx, &text)
}

fn unverified<'c>(ctx: &'c Context, text: &str) -> Module<'c> {
    ir_ops::parse(ctx, text, &ir_ops::ParseOptions::default()).unwrap()
}

fn find(module: &Module<'_>, def: &OpDef) -> OpId {
    module.root().walk().find(|op| op.name() == def.name).unwrap().id()
}

fn assert_names<T: Debug>(result: ir_attrs::Result<T>, op: &str, attr: &str) {
    let error = result.unwrap_err();
    assert!(error.message().contains(op) && error.message().contains(attr), "{error}");
}

macro_rules! every_attribute {
    (@present required $value:expr) => { $value };
    (@present optional $value:expr) => { Some($value) };
    (@absent required $view:ident $key:ident $getter:ident $name:literal, $ctx:ident $bare:ident $module:ident $id:ident) => {
        let empty = $view::from_dictionary($ctx, Dictionary::EMPTY).unwrap();
        assert_names(empty.$getter(), $view::NAME, $name);
    };
    (@absent optional $view:ident $key:ident $getter:ident $name:literal, $ctx:ident $bare:ident $module:ident $id:ident) => {
        $bare.remove($view::$key).unwrap();
        assert_eq!(($bare.$getter().unwrap(), $bare.dictionary()), (None, Dictionary::EMPTY));
        $view::edit(&mut $module, $id).unwrap().remove($view::$key).unwrap();
        assert_eq!($view::cast($module.op($id)).unwrap().$getter().unwrap(), None);
    };
    ($($presence:ident $view:ident $key:ident $getter:ident $name:literal;)*) => {
        use super::*;

        pub const ROWS: &[fn(&Context)] = &[$(|ctx| {
            let key = $view::$key;
            assert_eq!(key.as_str(), $name);
            let mut bare = $view::from_dictionary(ctx, Dictionary::EMPTY).unwrap();
            let mut module = blank(ctx, $view::DEF);
            let id = find(&module, $view::DEF);
            for attr in samples(ctx, key.def().constraint) {
                let wanted = every_attribute!(@present $presence typed(key, ctx, attr));
                bare.set(key, typed(key, ctx, attr)).unwrap();
                assert_eq!(bare.dictionary(), only(ctx, $name, attr));
                assert_eq!(bare.$getter().unwrap(), wanted);

                $view::edit(&mut module, id).unwrap().set(key, typed(key, ctx, attr)).unwrap();
                let back = unverified(ctx, &generic(&module));
                let op = $view::cast(back.op(find(&back, $view::DEF))).unwrap();
                assert_eq!(op.$getter().unwrap(), wanted);
            }
            every_attribute!(@absent $presence $view $key $getter $name, ctx bare module id);
            if !key.def().constraint.accepts(ctx, Attr::UNIT) {
                let wrong = $view::from_dictionary(ctx, only(ctx, $name, Attr::UNIT)).unwrap();
                assert_names(wrong.$getter(), $view::NAME, $name);
            }
        }),*];
    };
}

#[rustfmt::skip]
#[path = "generated.rs"]
mod generated;

fn only(ctx: &Context, name: &str, value: Attr) -> Dictionary {
    ctx.dictionary(&[NamedAttr::new(ctx.name(name), value)]).unwrap()
}

#[test]
fn every_attribute_is_set_read_removed_and_round_tripped() {
    let ctx = context();
    generated::ROWS.iter().for_each(|row| row(&ctx));
    assert_eq!(generated::ROWS.len(), 197);
    assert_eq!(OPS.iter().map(|op| op.attrs.len()).sum::<usize>(), 197);
    assert_eq!(OPS.iter().filter(|op| !op.attrs.is_empty()).count(), 105);
}

#[test]
fn a_copy_keeps_its_two_accesses_apart() {
    use MemoryAccess as Access;
    let ctx = context();
    let both = Access::VOLATILE | Access::ALIGNED;
    for (text, target, source) in [
        (r#"["Volatile"],  ["Aligned", 8]"#, (Access::VOLATILE, None), (Access::ALIGNED, Some(8))),
        (
            r#"["Aligned", 4],  ["Volatile|Aligned", 8]"#,
            (Access::ALIGNED, Some(4)),
            (both, Some(8)),
        ),
    ] {
        let copy = format!(r#"spirv.CopyMemory "Function" %p, "Function" %p {text} : f32"#);
        let (module, _) = read(&ctx, &in_function(&copy)).unwrap();
        let op = module.root().walk().find_map(CopyMemoryOp::cast).unwrap();
        assert_eq!((op.memory_access().unwrap().unwrap(), op.alignment().unwrap()), target);
        let flags = op.source_memory_access().unwrap().unwrap();
        assert_eq!((flags, op.source_alignment().unwrap()), source);
        assert!(custom(&module).contains(text));
    }
}

#[test]
fn a_callee_can_be_read_and_set() {
    let ctx = context();
    let text = r#"spirv.func @a() "None" { spirv.FunctionCall @a() : () -> ()  spirv.Return }
                  spirv.func @b() "None" { spirv.Return }"#;
    let (mut module, _) = read(&ctx, text).unwrap();
    let id = find(&module, FunctionCallOp::DEF);
    let callee: Name = FunctionCallOp::cast(module.op(id)).unwrap().callee().unwrap();
    assert_eq!(callee, ctx.name("a"));
    FunctionCallOp::edit(&mut module, id)
        .unwrap()
        .set(FunctionCallOp::CALLEE, ctx.name("b"))
        .unwrap();
    assert!(custom(&module).contains("spirv.FunctionCall @b()"));
}

#[test]
fn a_setter_refuses_a_value_that_breaks_the_constraint() {
    let ctx = context();
    let mut load = LoadOp::from_dictionary(&ctx, Dictionary::EMPTY).unwrap();
    assert_names(load.set(LoadOp::ALIGNMENT, 3), "spirv.Load", "alignment");
    assert_eq!(load.dictionary(), Dictionary::EMPTY);
    let mut function = FuncOp::from_dictionary(&ctx, Dictionary::EMPTY).unwrap();
    assert_names(function.set(FuncOp::FUNCTION_TYPE, Type::I32), "spirv.func", "function_type");
}
