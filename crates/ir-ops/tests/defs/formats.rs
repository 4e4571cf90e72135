//! The parts of the format language that the host dialects use little or not at all.

use ir_attrs::Context;
use ir_ops::def::prelude::*;
use ir_ops::def::{self, Hooks};

use crate::{custom, generic, parse};

ir_ops::define_ops! {
    static OPS;

    EitherOp = "t.either" {
        operands { value: Optional = ANY_TYPE }
        .format("($value^ `:` type($value)):(`nothing`)? attr-dict")
    }
    PairsOp = "t.pairs" {
        operands { first: Variadic = ANY_TYPE, second: Variadic = ANY_TYPE }
        results { outputs: Variadic = ANY_TYPE }
        .format("operands attr-dict `:` functional-type(operands, results)")
    }
    SliceOp = "t.slice" {
        operands { offsets: Variadic = INDEX, extra: Optional = I1 }
        required { fixed FIXED: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        .traits(&[Traits::OPERAND_SEGMENTS])
        .format("`` custom<DynamicIndexList>($offsets, $fixed) (`if` $extra^)? attr-dict")
    }
    NamedOp = "t.named" {
        required { label LABEL: Name = SYMBOL_NAME_ATTR, sizes SIZES: &'m [i32] = DENSE_I32_ARRAY_ATTR }
        optional { kind KIND: Name = STRING_ATTR, count COUNT: u32 = I32_ATTR }
        defaulted { loud LOUD: bool = BOOL_ATTR => Implied("false") }
        flags { pinned PINNED }
        .format("($kind^)? (`pinned` $pinned^)? $label $sizes ($count^)? attr-dict-with-keyword")
    }
    ScopeOp = "t.scope" {
        regions { body: One = Blocks::One, rest: Variadic = Blocks::One }
        .implicit_terminator("t.end")
        .format("$body (`then` $rest^)? attr-dict")
    }
    EndOp = "t.end" {
        .traits(&[Traits::TERMINATOR])
        .rules(&[Rule::Parent(&["t.scope"])])
        .format("attr-dict")
    }
    CopyOp = "t.copy" {
        operands { inputs: Variadic = ANY_TYPE }
        results { outputs: Variadic = ANY_TYPE }
        .format("$inputs attr-dict `:` type($inputs)")
    }
}

const HOOKS: &[Hooks] = ir_ops::hooks! {
    CopyOp { infer_types: |_, operands, _, results| { results.extend(operands); Ok(()) } }
};
static DIALECT: DialectDef = DialectDef::new("t", OPS).hooks(HOOKS);

const PROGRAM: &str = r#"module {
  %0:2 = "source.values"() : () -> (index, i1)
  t.either %0#0 : index
  t.either nothing {note}
  %1 = t.pairs %0#0, %0#1 : (index, i1) -> f32
  t.slice[1, %0#0, -3] if %0#1
  t.slice[]
  t.named @plain []
  t.named "kind" pinned @"a b" [1, -2] 7 attributes {loud = true, note}
  t.scope {
  }
  t.scope {
    t.end {note}
  } then {
  }, {
  }
  %2:2 = t.copy %1, %0#1 : f32, i1
}
"#;

fn context() -> Context {
    let mut ctx = Context::new();
    DIALECT.register(&mut ctx);
    ctx
}

#[test]
fn every_element_prints_as_it_was_read() {
    let ctx = context();
    let module = parse(&ctx, PROGRAM).unwrap();
    assert_eq!(custom(&module).trim_end(), PROGRAM.trim_end());
    let generic = generic(&module);
    assert_eq!(custom(&parse(&ctx, &generic).unwrap()), custom(&module));
    insta::assert_snapshot!(generic);
}

#[test]
fn counts_parents_and_inferred_types_are_checked() {
    let cases = [
        ("t.pairs %x : (index) -> ()", "`t.pairs` needs 0 plus a multiple of 2 operands, not 1"),
        ("t.pairs %x, %x : (index) -> ()", "`t.pairs` has 2 operands, but 1 types for them"),
        ("t.end", "`t.end` must be directly inside `t.scope`"),
        (r#""t.copy"(%x) : (index) -> i1"#, "`t.copy` needs its results to be `index`, not `i1`"),
        (r#""t.scope"() ({}) : () -> ()"#, "`t.scope` needs its region `body` to have one block"),
        (
            r#""t.scope"() ({ "a.b"() : () -> () }) : () -> ()"#,
            "`t.scope` needs its regions to end with `t.end`, not `a.b`",
        ),
    ];
    let ctx = context();
    for (op, message) in cases {
        let text = format!("%x = \"a.b\"() : () -> index\n{op}");
        assert_eq!(parse(&ctx, &text).unwrap_err().message(), message);
    }
}

#[test]
fn a_faulty_definition_is_an_error_that_says_why() {
    const INPUT: &[ValueGroupDef] = &[ValueGroupDef::new("x", Arity::One, &ANY_TYPE)];
    let cases = [
        ("$x `:` type($x)", "its format lacks `attr-dict`"),
        ("attr-dict type($x)", "its format must hold `x` once"),
        ("$x attr-dict", "its format lacks the type of `x`"),
        ("$x $x", "its format holds the same thing twice"),
        ("$y", "there is no operand, result or attribute `y`"),
        ("($x)?", "a group needs an anchor, marked with `^`"),
        ("custom<Missing>($x)", "`custom<Missing>` is unknown"),
        ("`open", "expected a closing quote in its format, at \"`open\""),
    ];
    for (format, reason) in cases {
        let op = &*Box::leak(Box::new(OpDef::new("bad.op").operands(INPUT).format(format)));
        let mut ctx = Context::new();
        Box::leak(Box::new(DialectDef::new("bad", Box::leak(Box::new([op]))))).register(&mut ctx);
        let expected = format!("the definition of `bad.op` is faulty: {reason}");
        let error = def::lookup_op(&ctx, "bad.op").unwrap().validate(&ctx).unwrap_err();
        assert_eq!(error.message(), expected);
        assert_eq!(parse(&ctx, "bad.op").unwrap_err().message(), expected);
    }
}
