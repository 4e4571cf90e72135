//! Type conversion, from `index` to `i32`.

use ir_attrs::{Result, Type};
use ir_ops::dialects::{arith, func, index};
use ir_ops::interfaces::Callable;
use ir_ops::{Conversion, Converter, Matched};

use crate::{assert_is, context, read};

fn lower_add(cv: &mut Converter<'_, '_>, op: Matched<index::AddOp>) -> Result<()> {
    let [lhs, rhs] = cv.converted_operands(op.id())?;
    let sum = arith::AddIOp::build(cv.context(), lhs, rhs).value(cv)?;
    cv.replace_op(op.id(), sum)
}

/// Leaves an op that needs converting in turn.
fn mul_to_add(cv: &mut Converter<'_, '_>, op: Matched<index::MulOp>) -> Result<()> {
    let mul = op.view(cv);
    let sum = index::AddOp::build(cv.context(), mul.lhs(), mul.rhs()).value(cv)?;
    cv.replace_op(op.id(), sum)
}

fn narrowing<'c>() -> Conversion<'c> {
    let mut conversion = Conversion::new();
    conversion.map_types(|_, ty| Ok((ty == Type::INDEX).then_some(Type::I32)));
    conversion.add(lower_add).add(mul_to_add).illegal_dialect("index");
    conversion
}

#[test]
fn signatures_branches_calls_and_regions_follow() {
    let program = |ty: &str, add: &str, mul: &str, suffix: &str| {
        format!(
            "func.func private @g({ty}) -> {ty}
            func.func @f(%c: i1, %x: {ty}) -> {ty} {{
                cf.br ^first(%x : {ty})
            ^last(%z: {ty}):
                %f = constant @g : ({ty}) -> {ty}
                %r = call_indirect %f(%y) : ({ty}) -> {ty}
                %s = {add} %r, %z {suffix}
                return %s : {ty}
            ^first(%a: {ty}):
                %b = call @g(%a) : ({ty}) -> {ty}
                %y = scf.if %c -> {ty} {{
                    %p = {mul} %a, %b {suffix}
                    scf.yield %p : {ty}
                }} else {{
                    scf.yield %b : {ty}
                }}
                cf.cond_br %c, ^first(%y : {ty}), ^last(%b : {ty})
            }}"
        )
    };
    let ctx = context();
    let mut module = read(&ctx, &program("index", "index.add", "index.mul", ""));
    narrowing().forbid_casts().apply(&mut module, &mut ()).unwrap();
    assert_is(&module, &program("i32", "arith.addi", "arith.addi", ": i32"));
}

const WITH_UNKNOWN: &str = r#"func.func @f(%x: index) -> index {
    %y = "a.keep"(%x) : (index) -> index
    return %y : index
}"#;

#[test]
fn other_ops_are_bridged() {
    let ctx = context();
    let mut module = read(&ctx, WITH_UNKNOWN);
    narrowing().apply(&mut module, &mut ()).unwrap();
    assert_is(
        &module,
        r#"func.func @f(%x: i32) -> i32 {
            %a = builtin.unrealized_conversion_cast %x : i32 to index
            %y = "a.keep"(%a) : (index) -> index
            %b = builtin.unrealized_conversion_cast %y : index to i32
            return %b : i32
        }"#,
    );
}

#[test]
fn what_is_left_illegal_is_a_located_error() {
    let ctx = context();
    let with_sub = WITH_UNKNOWN.replace(r#""a.keep"(%x) : (index) -> index"#, "index.sub %x, %x");
    for (text, start) in
        [(WITH_UNKNOWN, "`a.keep` needs (index)"), (&with_sub, "`index.sub` is not legal")]
    {
        let mut module = read(&ctx, text);
        let error = narrowing().forbid_casts().apply(&mut module, &mut ()).unwrap_err();
        assert!(error.message().starts_with(start), "{error}");
        assert_eq!(error.position().map(|at| at.line), Some(2));
        assert_is(&module, text);
    }
}

#[test]
fn patterns_in_a_circle_are_an_error() {
    let ctx = context();
    let mut module = read(&ctx, "func.func @f(%x: index) { %y = index.mul %x, %x  return }");
    let mut conversion = narrowing();
    conversion.add_for(&[index::AddOp::DEF], |cv, op| {
        let x = cv.op(op).operand(0);
        let product = index::MulOp::build(cv.context(), x, x).value(cv)?;
        cv.replace_op(op, product)
    });
    let error = conversion.apply(&mut module, &mut ()).unwrap_err();
    assert!(error.message().ends_with("they run in a circle"), "{error}");
}

#[test]
fn one_argument_becomes_two() {
    let ctx = context();
    let text = "func.func @f(%x: index) -> index { %y = index.add %x, %x  return %y : index }";
    let mut module = read(&ctx, text);
    let mut conversion = narrowing();
    conversion.forbid_casts().add_for(&[func::FuncOp::DEF], |cv, op| {
        let (ctx, entry) = (cv.context(), cv.op(op).region(0).entry().unwrap().id());
        cv.replace_arguments(entry, &[Type::I32; 2], |cv, halves| {
            Ok(vec![arith::OrIOp::build(ctx, halves[0], halves[1]).value(cv)?])
        })?;
        Callable::set_type(cv, op, ctx.function_type(&[Type::I32; 2], &[Type::I32])?)
    });
    conversion.apply(&mut module, &mut ()).unwrap();
    assert_is(
        &module,
        "func.func @f(%a: i32, %b: i32) -> i32 {
            %x = arith.ori %a, %b : i32
            %y = arith.addi %x, %x : i32
            return %y : i32
        }",
    );
}
