//! Faulty input. In `inputs/faulty.mlir`, each piece marks the line that `mlir-opt-22` blames.

use ir_attrs::{ErrorKind, Position, Type};
use ir_ops::{ErrorExt, ParseOptions, VerifyOptions};

use crate::{context, custom, generic, read};

#[test]
fn each_fault_is_found_on_its_line() {
    let (ctx, mut messages) = (context(), String::new());
    for piece in include_str!("inputs/faulty.mlir").split("// -----\n") {
        let marked = piece.lines().position(|line| line.ends_with("// fault")).unwrap();
        let error = read(&ctx, piece).expect_err(piece);
        assert_eq!(error.position().unwrap().line as usize, marked + 1, "{piece}{error}");
        messages += &format!("{error}\n");
    }
    insta::assert_snapshot!("messages", messages);
}

#[test]
fn an_error_points_at_the_text_of_an_op_that_has_a_location() {
    let error = read(&context(), "\n  func.return loc(\"other.c\":70:1)").unwrap_err();
    assert_eq!(
        (error.offset(), error.position()),
        (Some(3), Some(Position { line: 2, column: 3 }))
    );
}

#[test]
fn lines_are_counted_for_every_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let error = read(&context(), &format!("// one{end}{end}func.return")).unwrap_err();
        assert_eq!(error.position(), Some(Position { line: 3, column: 1 }), "{end:?}");
    }
}

#[test]
fn a_part_of_a_file_counts_from_its_start() {
    let mut options = ParseOptions::default();
    options.start = Position { line: 10, column: 9 };
    let position = |text| ir_ops::parse(&context(), text, &options).unwrap_err().position();
    assert_eq!(position(" ?"), Some(Position { line: 10, column: 10 }));
    assert_eq!(position("\n a.b"), Some(Position { line: 11, column: 2 }));
}

#[test]
fn what_needs_converting_is_unsupported() {
    for (text, word) in [(&b"ML\xEFR\x0b"[..], "bytecode"), (b"linalg.fill", "linalg")] {
        let error = ir_ops::parse(&context(), text, &ParseOptions::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(
            error.message().contains(word) && error.message().contains("op-generic"),
            "{error}"
        );
    }
}

#[test]
fn what_mlir_wrongly_accepts_gets_a_warning_and_reads_back() {
    let bodies = [
        r#""scf.index_switch"(%n) <{cases = array<i64>}> ({ ^b(%x: i1): scf.yield }) : (index) -> ()"#,
        r#""scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 2, 1, 1, 0>}>
            ({ ^b(%i: index): scf.reduce }) : (index, index, index, index) -> ()"#,
    ];
    for body in bodies {
        let ctx = context();
        let module = read(&ctx, &format!("func.func @f(%n: index) {{\n{body} return }}")).unwrap();
        let warnings = module.verify(&VerifyOptions::default()).unwrap();
        assert_eq!(Vec::from_iter(warnings.iter().map(|w| w.position().unwrap().line)), [2]);
        assert_eq!(generic(&read(&ctx, &custom(&module)).unwrap()), generic(&module));
    }
}

#[test]
fn a_name_with_no_dot_belongs_to_no_dialect() {
    assert!(read(&context(), r#""index"() : () -> ()  "func."() : () -> ()"#).is_ok());
}

#[test]
fn unknown_ops_get_the_benefit_of_the_doubt() {
    let text = r#"
        func.func private @outer()
        "a.table"() ({
          func.func private @inner()
          func.func @user() {
            call @inner() : () -> ()
            call @outer() : () -> ()
            "a.graph"() ({
              %x = arith.addi %y, %x : i32
              %y = arith.addi %x, %x : i32
            }) : () -> ()
            "a.terminator"() : () -> ()
          }
        }) : () -> ()"#;
    let ctx = context();
    read(&ctx, text).unwrap();
    let error = read(&ctx, &text.replace("call @outer", "call @neither")).unwrap_err();
    assert!(error.message().contains("@neither"), "{error}");
}

#[test]
fn an_error_has_its_op_its_types_and_notes() {
    let ctx = context();
    let text = r#"func.func private @f(i8) loc("lib.c":1:1)
        func.func @g(%x: f32) {
          call @f(%x) : (f32) -> () loc(callsite("x"("main.c":7:3) at "top.c":9:9))
          return
        }"#;
    let mut module = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
    let error = module.verify(&VerifyOptions::default()).unwrap_err();
    let [call, callee] = [&error, &error.notes()[0]].map(|it| it.op().unwrap());
    assert_eq!([call, callee].map(|op| module.op(op).name()), ["func.call", "func.func"]);
    assert_eq!(error.types(), [Type::F32, Type::I8]);
    assert_eq!(error.origin(), Some(("main.c", Position { line: 7, column: 3 })));

    // As if the ops had been built, and not read.
    for op in [call, callee] {
        module.set_loc(op, module.location(module.op(op).loc()).into());
    }
    let built = module.verify(&VerifyOptions::default()).unwrap_err();
    let message = error.message();
    let shown = format!("main.c:7:3: {message}\nlib.c:1:1: note: the function is declared here");
    assert_eq!((format!("{built:#}"), built.position()), (shown, None));
}

#[test]
fn a_value_of_another_function_has_its_name_in_a_large_module_too() {
    let ctx = context();
    let last_function = |count: usize| {
        let function = |n| {
            format!(
                "func.func @f{n}() {{ %0:2 = \"a.b\"() : () -> (i1, i8)  \"a.c\"(%0#0) : (i1) -> () }}\n"
            )
        };
        let text = String::from_iter((0..count).map(function));
        let mut module = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
        let value = module.root().walk().find(|op| op.name() == "a.b").unwrap().result(1);
        let user = module.root().walk().last().unwrap().id();
        module.set_operand(user, 0, value);
        custom(&module).lines().rev().take(4).collect::<String>()
    };
    assert!(last_function(2).contains("\"a.c\"(%0#1)"));
    assert_eq!(last_function(3000), last_function(2));
}
