//! Faulty input. In `inputs/faulty.mlir`, each piece marks the line that `mlir-opt-22` blames.

use ir_attrs::{ErrorKind, Position};
use ir_ops::{ParseOptions, VerifyOptions};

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
