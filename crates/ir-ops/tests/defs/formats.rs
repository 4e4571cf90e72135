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
        .traits(&[Traits::EQUAL_OPERAND_GROUPS])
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

#[test]
fn a_builder_refuses_groups_that_would_be_regrouped() {
    let ctx = context();
    let mut module = parse(&ctx, r#"%x = "a.b"() : () -> index"#).unwrap();
    let body = module.body().unwrap();
    let (x, end) = (body.first_op().unwrap().result(0), ir_ops::InsertPoint::End(body.id()));
    let mut rewriter = ir_ops::Rewriter::new(&mut module, end);
    assert!(PairsOp::build(&ctx, &[x], &[x]).create(&mut rewriter).is_ok());
    let error = PairsOp::build(&ctx, &[x, x], &[]).create(&mut rewriter).unwrap_err();
    assert_eq!(error.message(), "`t.pairs` needs its groups of operands to have one size");
}

/// The op `bad.op`, registered alone.
fn context_with(op: OpDef) -> Context {
    let mut ctx = Context::new();
    let ops = Box::leak(Box::new([&*Box::leak(Box::new(op))]));
    Box::leak(Box::new(DialectDef::new("bad", ops))).register(&mut ctx);
    ctx
}

const ONE: &[ValueGroupDef] = &[ValueGroupDef::new("x", Arity::One, &INDEX)];
const TWO_LISTS: &[ValueGroupDef] = &[
    ValueGroupDef::new("a", Arity::Variadic, &INDEX),
    ValueGroupDef::new("b", Arity::Variadic, &INDEX),
];

#[test]
fn a_definition_that_would_regroup_or_misread_is_refused() {
    const ANY: &[AttrDef] = &[AttrDef::new("p", Presence::Required, &ANY_ATTR)];
    const BODY: &[RegionDef] = &[RegionDef::new("body", Arity::One, Blocks::Any)];
    let bad = OpDef::new("bad.op");
    let lists = bad.operands(TWO_LISTS).traits(&[Traits::OPERAND_SEGMENTS]);
    let rows = [
        bad.operands(TWO_LISTS),
        bad.results(TWO_LISTS),
        bad.operands(ONE).attrs(ANY).format("$x $p attr-dict `:` type($x)"),
        bad.attrs(ANY).format("attr-dict $p"),
        bad.regions(BODY).format("attr-dict $body"),
        lists.format("$a `,` $b attr-dict"),
        lists.format("(`,` $a^)? `,` $b attr-dict"),
        lists.format("oilist(`to` $a) `to` $b attr-dict"),
        bad.operands(ONE).argument_order(&["y"]),
    ];
    let reason = |row| {
        let ctx = context_with(row);
        def::lookup_op(&ctx, "bad.op").unwrap().validate(&ctx).unwrap_err().to_string()
    };
    insta::assert_snapshot!(rows.map(reason).join("\n"));
}

#[test]
fn an_op_that_its_format_would_misread_prints_in_generic_form() {
    let lists = OpDef::new("bad.op").operands(TWO_LISTS).traits(&[Traits::OPERAND_SEGMENTS]);
    let ctx = context_with(lists.format("(`(` $a^ `)`)? (`(` $b^ `)`)? attr-dict"));
    let text = r#"%x = "a.b"() : () -> index
        "bad.op"(%x) <{operandSegmentSizes = array<i32: 1, 0>}> : (index) -> ()
        "bad.op"(%x) <{operandSegmentSizes = array<i32: 0, 1>}> : (index) -> ()"#;
    let module = parse(&ctx, text).unwrap();
    assert!(custom(&module).contains("bad.op(%0)\n  \"bad.op\"(%0)"));
    assert_eq!(generic(&parse(&ctx, &custom(&module)).unwrap()), generic(&module));
}

#[test]
fn an_empty_list_at_the_end_leaves_the_next_op_alone() {
    let ctx = context_with(OpDef::new("bad.op").operands(&TWO_LISTS[..1]).format("attr-dict $a"));
    let module =
        parse(&ctx, "bad.op\n%x, %y:2 = \"a.b\"() : () -> (index, i1, i1)\nbad.op\n%x").unwrap();
    let counts: Vec<_> = module.body().unwrap().ops().map(|op| op.operands().len()).collect();
    assert_eq!(counts, [0, 0, 1]);
}

#[test]
fn two_definitions_of_a_dialect_merge_unless_both_have_one_op() {
    static MORE: DialectDef =
        DialectDef::new("t", &[&OpDef::new("t.more").format("attr-dict"), &OpDef::new("t.end")]);
    let mut ctx = context();
    MORE.register(&mut ctx);
    assert!(parse(&ctx, "t.more\nt.either nothing").is_ok());
    let error = parse(&ctx, "t.end").unwrap_err();
    assert!(error.message().ends_with("two different ones are registered"), "{error}");
}
