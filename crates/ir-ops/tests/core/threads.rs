//! Threads and writers change nothing in the outcome.

use std::io;

use ir_attrs::Thresholds;
use ir_ops::{ParseOptions, VerifyOptions};

use crate::{context, options, snapshots};

/// Functions inside a nested module, of which those in `faulty` return the wrong type.
fn program(faulty: &[usize]) -> String {
    let function = |index| {
        let result = if faulty.contains(&index) { "i1" } else { "i32" };
        let body = "\"a.b\"(%x) {m = affine_map<(i) -> (i)>} : (i32) -> ()\n".repeat(30);
        format!("func.func @f{index}(%x: i32) -> {result} {{\n{body}return %x : i32\n}}\n")
    };
    format!("module {{ module {{\n{}}} }}", (0..400).map(function).collect::<String>())
}

#[test]
fn the_text_is_the_same() {
    cov_mark::check!(text_recalled);
    cov_mark::check!(printed_on_threads);
    let ctx = context();
    let module = ir_ops::parse(&ctx, program(&[]), &ParseOptions::default()).unwrap();
    for generic in [false, true] {
        let options = |threads| options(|o| (o.generic, o.threads) = (generic, threads));
        let alone = module.print(&options(1)).unwrap();
        assert_eq!(module.print(&options(3)).unwrap(), alone);
        for threads in [1, 2] {
            let mut written = Vec::new();
            module.write_to(&mut written, &options(threads)).unwrap();
            assert_eq!(written, alone.as_bytes());
        }
    }
}

#[test]
fn the_first_error_is_the_same() {
    cov_mark::check!(verified_on_threads);
    let ctx = context();
    let late_call = program(&[]).replacen("return", "call @none() : () -> ()\nreturn", 1);
    for (text, line) in [(program(&[130, 131, 399]), 130 * 33 + 33), (late_call, 33)] {
        let module = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
        for threads in [1, 2, 5] {
            let mut options = VerifyOptions::default();
            options.threads = threads;
            assert_eq!(module.verify(&options).unwrap_err().position().unwrap().line, line);
        }
    }
}

#[test]
fn a_failing_writer_stops_the_printer() {
    struct Full(usize);
    impl io::Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            self.0 += 1;
            Err(io::ErrorKind::StorageFull.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let ctx = context();
    let module = ir_ops::parse(&ctx, program(&[]), &ParseOptions::default()).unwrap();
    for threads in [1, 2] {
        let mut full = Full(0);
        let error = module.write_to(&mut full, &options(|o| o.threads = threads)).unwrap_err();
        assert_eq!((error.kind(), full.0), (io::ErrorKind::StorageFull, 1));
    }
}

/// The text with its locations, or the error.
fn outcome(text: &str, threads: usize) -> Result<String, String> {
    let (ctx, mut parse_options) = (context(), ParseOptions::default());
    parse_options.threads = threads;
    let module = ir_ops::parse(&ctx, text, &parse_options).map_err(|error| error.to_string())?;
    module.verify(&VerifyOptions::default()).map_err(|error| error.to_string())?;
    let results = module.root().walk().flat_map(|op| op.results());
    let users: Vec<_> =
        results.flat_map(|&v| module.users(v)).map(|op| op.loc().offset()).collect();
    Ok(format!("{users:?}{}", module.print(&options(|o| o.debug_info = true)).unwrap()))
}

#[test]
fn reading_ahead_gives_the_same_module_or_error() {
    cov_mark::check!(read_ahead);
    let padding = format!("// {}\n", "-".repeat(4000));
    let unit = |body: &str| format!("builtin.module {{\n{body}\n}} loc(#late)\n{padding}");
    let bodies = snapshots::INPUTS[1..].iter().map(|(_, text)| unit(text));
    let opaque =
        unit(r#""a.b"() <1> ({ ^b(%x: !t loc(#late)): "a.c"(%x) : (i1) -> () }) : () -> ()"#);
    let run = bodies.chain([opaque]).collect::<String>().repeat(30);
    let distinct = r#""a.b"() {id = distinct[7]<>} : () -> ()"#;
    let (define, make_use) =
        (r#"%far:2 = "a.b"() : () -> (i1, i8)"#, r#""a.b"(%far#1) : (i8) -> ()"#);
    let chain =
        (0..150).map(|n| format!("%n{} = \"a.b\"(%n{n}, %n0) : (i1, i1) -> i1\n{padding}", n + 1));
    let interruptions = [
        (true, String::new()),
        (true, format!("%n0 = \"a.b\"() : () -> i1\n{}", chain.collect::<String>())),
        (true, unit(&unit("").repeat(60))),
        (true, format!("{distinct}\n{run}{distinct}")),
        (true, format!("{define}\n{run}{make_use}")),
        (true, format!("{make_use}\n{run}{make_use}\n{run}{define}")),
        (false, format!("{define}\n{run}{define}")),
        (false, format!("{define}\n{run}{}", make_use.replace("i8", "i1"))),
        (false, make_use.into()),
        (false, unit("?")),
        (false, "?".into()),
        (false, unit("func.return")),
        (false, "%x = \"a.b\"() : () -> i1".into()),
    ];
    for (is_valid, middle) in interruptions {
        let text = format!("!t = i1\n{run}{middle}\n{run}#late = loc(\"late\")");
        let alone = outcome(&text, 1);
        assert_eq!(alone.is_ok(), is_valid, "{:?}", alone.err());
        assert!(outcome(&text, 2) == alone, "{}", &middle[..middle.len().min(60)]);
    }
}

#[test]
fn distinct_attributes_in_unknown_properties_are_numbered_across_the_file() {
    let op = |id| format!("\"a.b\"() <{{id = distinct[{id}]<>}}> : () -> ()\n");
    let (ctx, text) = (context(), (0..9000).map(op).collect::<String>());
    let module = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
    assert!(module.print(&options(|o| o.threads = 2)).unwrap().contains("distinct[8999]"));
}

/// The bodies of many ops are named one by one as they are printed, and those of few all at once.
#[test]
fn many_bodies_are_named_as_few_are() {
    let outside = "%one = arith.constant 1 : index\n%c:2 = \"a.b\"() : () -> (i1, i1)\n";
    let unit = r#""a.loop"() ({ ^entry(%i: index):
          %again = arith.constant 1 : index
          %pair:2 = "a.b"(%one, %again, %c#1) : (index, index, i1) -> (i1, i1)
          cf.cond_br %pair#1, ^next(%i : index), ^next(%one : index)
        ^next(%j: index):
          scf.for %k = %j to %one step %again { %third = arith.constant 1 : index }
          "a.end"() : () -> () }) : () -> ()
    "#;
    let print = |count, threads| {
        let (ctx, text) = (context(), outside.to_owned() + &unit.repeat(count));
        let module = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
        module.print(&options(|o| o.threads = threads)).unwrap()
    };
    let one = print(1, 1);
    let (head, body) = one.trim_end_matches("}\n").split_at(one.find("  \"a.loop").unwrap());
    assert!(body.contains("%c1_0") && body.contains("%1#1"), "{body}");
    for threads in [1, 3] {
        assert!(print(1500, threads) == format!("{head}{}}}\n", body.repeat(1500)));
    }
}

#[test]
fn the_first_of_many_faulty_calls_is_reported() {
    let call = |n| format!("call @{}() : () -> ()\n", if n % 2500 == 2499 { "none" } else { "f" });
    let text = format!("func.func @f() {{\n{}return }}", (0..9000).map(call).collect::<String>());
    let (ctx, mut options) = (context(), VerifyOptions::default());
    let module = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
    options.threads = 3;
    assert_eq!(module.verify(&options).unwrap_err().position().unwrap().line, 2501);
}

#[test]
fn an_op_in_one_of_many_bodies_prints_alone() {
    let unit = "scf.if %c { %0 = arith.andi %c, %c : i1  %1 = arith.ori %0, %c : i1 }\n";
    let text = format!("func.func @f(%c: i1) {{ {} return }}", unit.repeat(3000));
    let ctx = context();
    let module = ir_ops::parse(&ctx, text, &ParseOptions::default()).unwrap();
    let op = module.root().walk().find(|op| op.name() == "arith.ori").unwrap();
    assert_eq!(op.print(&Default::default()).unwrap(), "%1 = arith.ori %0, %arg0 : i1");
}

#[test]
fn tiny_thresholds_take_every_path_to_the_same_text() {
    cov_mark::check!(read_ahead);
    cov_mark::check!(verified_on_threads);
    cov_mark::check!(collected_on_threads);
    cov_mark::check!(printed_on_threads);
    let written = |text: &str, thresholds, threads| {
        let (mut ctx, mut parse, mut verify) =
            (context(), ParseOptions::default(), VerifyOptions::default());
        ctx.set_thresholds(thresholds);
        (parse.threads, verify.threads) = (threads, threads);
        let (module, mut out) = (ir_ops::parse(&ctx, text, &parse).unwrap(), Vec::new());
        module.verify(&verify).unwrap();
        module
            .write_to(&mut out, &options(|o| (o.debug_info, o.threads) = (true, threads)))
            .unwrap();
        String::from_utf8(out).unwrap()
    };
    for (_, text) in snapshots::INPUTS {
        assert_eq!(written(text, Thresholds::Tiny, 2), written(text, Thresholds::Tuned, 1));
    }
}

#[test]
fn an_op_that_repeats_a_signature_still_has_its_place_checked() {
    let mut ctx = crate::context();
    ctx.set_thresholds(ir_attrs::Thresholds::Tiny);
    let text = r#"func.func @f() { return }
        func.func @g() { "a.b"() ({ func.return }) : () -> ()  return }"#;
    cov_mark::check!(signature_recalled);
    let error = crate::read(&ctx, text).unwrap_err();
    assert_eq!(error.message(), "`func.return` must be directly inside `func.func`");
}
