//! Named structs are read on threads, and a name's first body in the text is still the one it gets.

use ir_attrs::{Result, Thresholds};
use ir_ops::ParseOptions;

use crate::support::{context, print};

fn read(text: &str, threads: usize) -> Result<String> {
    let (mut ctx, mut options) = (context(), ParseOptions::default());
    ctx.set_thresholds(Thresholds::Tiny);
    options.threads = threads;
    ir_ops::parse(&ctx, text, &options).map(|module| print(&module))
}

/// A declaration on each line, which takes the struct that `parameter` gives for its number.
fn declarations(parameter: impl Fn(usize) -> String) -> String {
    let line = |number| format!("llvm.func @f{number}(!llvm.struct<{}>)\n", parameter(number));
    (0..40).map(line).collect()
}

#[test]
fn new_structs_are_read_ahead() {
    let text = declarations(|number| {
        format!(r#""outer{number}", (array<2 x struct<"inner{}", (i8)>>)"#, number / 2)
    });
    let alone = read(&text, 1).unwrap();
    cov_mark::check!(read_ahead);
    assert_eq!(read(&text, 3).unwrap(), alone);
}

#[test]
fn a_second_body_is_refused_where_it_stands() {
    for other in ["(i16)", "opaque"] {
        let text = declarations(|number| match number {
            0..20 => format!(r#""s{number}", (i8)"#),
            20 => r#""late", (i8)"#.into(),
            _ => format!(r#""late", {other}"#),
        });
        for threads in [1, 2, 5] {
            assert_eq!(read(&text, threads).unwrap_err().position().unwrap().line, 22);
        }
    }
}

#[test]
fn an_op_may_look_into_a_struct_that_is_new() {
    let function = |number| {
        let ty = format!(r#"!llvm.struct<"s{number}", (i8, f32)>"#);
        let body = format!("%0 = llvm.extractvalue %s[1] : {ty}\n  llvm.return");
        format!("llvm.func @f{number}(%s: {ty}) {{\n  {body}\n}}\n")
    };
    let text = String::from_iter((0..20).map(function));
    assert_eq!(read(&text, 3).unwrap(), read(&text, 1).unwrap());
}

#[test]
fn text_that_only_looks_like_an_op_defines_no_struct() {
    let lookalikes = declarations(|_| r#""s", (i8)"#.into());
    let before = declarations(|_| "()".into()).replace("@f", "@g");
    let text = format!(
        "{before}llvm.func @quote() attributes {{a = #my.text<\n{lookalikes}>}}\n\
         llvm.func @real(!llvm.struct<\"s\", (f32)>)\n"
    );
    assert_eq!(read(&text, 3).unwrap(), read(&text, 1).unwrap());
}
