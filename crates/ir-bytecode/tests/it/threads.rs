//! Threads change neither the bytes, nor the module, nor the error.

use ir_attrs::{Context, Result, Thresholds};
use ir_bytecode::{LATEST_VERSION, ReadOptions, WriteOptions};

use crate::{SAMPLE, context, in_full, parse, write};

/// They share a distinct attribute in each encoding, and their uses are out of order.
fn functions() -> String {
    let function = |name| {
        format!(
            r#"func.func @f{name}(%x: i32) -> i32 attributes {{t.id = distinct[0]<unit>}} {{
              cf.br ^second
            ^first:
              %w = "t.op"(%y, %x) <{name}> {{m = affine_map<(i) -> (i + {name})>}} : (i32, i32) -> i32
              return %y : i32
            ^second:
              %y = arith.addi %x, %x : i32
              "t.loop"() ({{ "t.use"(%y) {{t = #t.x<distinct[0]<unit>>}} : (i32) -> () }}) : () -> ()
              cf.br ^first
            }}
            "#
        )
    };
    (0..6).map(function).collect()
}

fn tiny() -> Context {
    let mut ctx = context();
    ctx.set_thresholds(Thresholds::Tiny);
    ctx
}

/// The text of what is read, and its bytecode, which has the order of uses.
fn read_on(threads: usize, bytes: &[u8]) -> Result<(String, Option<Vec<u8>>)> {
    let (ctx, mut options) = (tiny(), ReadOptions::default());
    options.threads = threads;
    let module = ir_bytecode::read(&ctx, bytes, &options)?;
    Ok((in_full(&module), ir_bytecode::write(&module, &Default::default()).ok()))
}

#[test]
fn every_version_is_written_and_read_alike() {
    cov_mark::check!(bytecode_drafted_on_threads);
    cov_mark::check!(bytecode_read_ahead);
    for text in [functions(), SAMPLE.into()] {
        for version in 0..=LATEST_VERSION {
            let write_on = |threads| {
                let mut options = WriteOptions::default();
                (options.version, options.threads) = (version, threads);
                ir_bytecode::write(&parse(&tiny(), &text), &options).map_err(|it| it.to_string())
            };
            assert_eq!(write_on(3), write_on(1));
            let Ok(bytes) = write_on(1) else { continue };
            assert_eq!(read_on(3, &bytes).unwrap(), read_on(1, &bytes).unwrap());
        }
    }
}

#[test]
fn damage_anywhere_has_the_same_outcome() {
    let intact = write(&functions());
    for at in (0..intact.len()).step_by(3) {
        let mut bytes = intact.clone();
        bytes[at] ^= 6;
        assert_eq!(read_on(2, &bytes), read_on(1, &bytes), "{at}");
    }
}
