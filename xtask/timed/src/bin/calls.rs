//! The library calls that `cargo xtask bench` times.
//!
//! Usage: `calls NAME COUNT`. Prints the nanoseconds that each call takes, and a checksum of the
//! results. peer/calls.cpp does the same work through MLIR and prints the same checksum.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use ir_attrs::{Attr, Context, Dictionary, DictionaryKey, Dim, Name, NamedAttr, Type};
use ir_ops::ParseOptions;
use spirv_attrs::ops::LoadOp;

/// How many distinct values the "present" rows cycle through.
const PRESENT: usize = 1024;
/// Too large for an integer to sit in its handle.
const LARGE: i64 = 1 << 50;
const KEYS: [&str; 6] = ["strides", "axis", "padding", "name", "dilations", "groups"];

type Call = fn(&mut Context, usize);

const CALLS: &[(&str, Call)] = &[
    ("context", |_, count| measure(count, |_| black_box(Context::new()).limits().max_depth > 0)),
    ("small-integer-present", |ctx, count| measure(count, integers(ctx, 0, PRESENT - 1))),
    ("integer-present", |ctx, count| measure(count, integers(ctx, LARGE, PRESENT - 1))),
    ("integer-new", |ctx, count| measure(count, integers(ctx, LARGE, usize::MAX))),
    ("dictionary-present", |ctx, count| intern_dictionaries(ctx, count, PRESENT - 1)),
    ("dictionary-new", |ctx, count| intern_dictionaries(ctx, count, usize::MAX)),
    ("lookup-by-name", |ctx, count| look_up(ctx, count, KEYS.map(|key| ctx.name(key)))),
    ("lookup-by-string", |ctx, count| look_up(ctx, count, KEYS)),
    ("spirv-accessor", read_accessor),
    ("layout-query", query_layout),
    ("sum-elements", sum_elements),
    ("parse-datalayout", parse_layout),
    ("one-thread", |ctx, count| intern_on_threads(ctx, count, 1)),
    ("two-threads", |ctx, count| intern_on_threads(ctx, count, 2)),
];

fn main() -> ExitCode {
    let mut args = std::env::args().skip(1);
    let call = args.next().and_then(|name| CALLS.iter().find(|(known, _)| *known == name));
    let (Some((_, call)), Some(Ok(count))) = (call, args.next().map(|count| count.parse())) else {
        eprintln!("usage: calls NAME COUNT");
        return ExitCode::from(2);
    };
    call(&mut Context::new(), count);
    ExitCode::SUCCESS
}

fn repeat<T: Into<u64>>(count: usize, call: impl Fn(usize) -> T) -> u64 {
    (0..count).map(|i| call(black_box(i)).into()).sum()
}

fn report(calls: usize, work: impl FnOnce() -> u64) {
    let start = Instant::now();
    let checksum = work();
    println!("{} {checksum}", start.elapsed().as_secs_f64() * 1e9 / calls as f64);
}

fn measure<T: Into<u64>>(count: usize, call: impl Fn(usize) -> T) {
    report(count, || repeat(count, call));
}

/// Interns `first + (i & mask)`, and tells whether that gives the first attribute again.
fn integers(ctx: &Context, first: i64, mask: usize) -> impl Fn(usize) -> bool + Copy + Sync {
    let intern = move |i: usize| ctx.integer_attr(black_box(Type::I64), first + i as i64).unwrap();
    let probe = intern(0);
    if mask == PRESENT - 1 {
        (0..PRESENT).for_each(|i| _ = intern(i));
    }
    move |i| intern(i & mask) == probe
}

struct Dictionaries<'c> {
    ctx: &'c Context,
    names: [Name; 6],
    values: Vec<Attr>,
}

impl<'c> Dictionaries<'c> {
    fn new(ctx: &'c Context) -> Self {
        let values = (0..PRESENT as i64).map(|i| ctx.i64_attr(i)).collect();
        Self { ctx, names: KEYS.map(|key| ctx.name(key)), values }
    }

    /// A different dictionary for each `i` below 2^20.
    fn make(&self, i: usize) -> Dictionary {
        let values = [i % PRESENT, i / PRESENT % PRESENT, 2, 3, 4, 5];
        let entries: [_; 6] =
            std::array::from_fn(|n| NamedAttr::new(self.names[n], self.values[values[n]]));
        self.ctx.dictionary(&entries).unwrap()
    }
}

fn intern_dictionaries(ctx: &Context, count: usize, mask: usize) {
    let dictionaries = Dictionaries::new(ctx);
    let probe = dictionaries.make(0);
    (0..PRESENT).for_each(|i| _ = dictionaries.make(i));
    measure(count, |i| dictionaries.make(i & mask) == probe);
}

fn look_up<Key: DictionaryKey + Copy>(ctx: &Context, count: usize, keys: [Key; 6]) {
    let dictionaries = Dictionaries::new(ctx);
    let (dictionary, wanted) = (dictionaries.make(0), dictionaries.values[3]);
    let keys: [Key; 8] = black_box(std::array::from_fn(|i| keys[i % 6]));
    measure(count, |i| black_box(dictionary).get(ctx, keys[i % 8]) == Some(wanted));
}

fn read_accessor(ctx: &mut Context, count: usize) {
    spirv_attrs::register(ctx);
    let source = r#"spirv.module Logical GLSL450 {
        spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
          %0 = spirv.Load "Function" %p ["Volatile|Aligned", 4] : f32
          spirv.Return
        }
      }"#;
    let module = ir_ops::parse(ctx, source, &ParseOptions::default()).unwrap();
    let load = module.root().walk().find_map(LoadOp::cast).unwrap();
    measure(count, |_| black_box(load).memory_access().unwrap().unwrap().bits());
}

fn query_layout(ctx: &mut Context, count: usize) {
    dlti::register(ctx);
    let spec = ctx.parse_attr("#dlti.dl_spec<i64 = dense<[32, 64]> : vector<2xi64>>").unwrap();
    let layout =
        dlti::DataLayout::from_spec(ctx, spec.downcast::<dlti::LayoutSpec>(ctx).unwrap()).unwrap();
    let types = black_box(
        ["i64", "f32", "index", "vector<4xf32>"].map(|text| ctx.parse_type(text).unwrap()),
    );
    measure(count, |i| layout.size_in_bits(types[i % 4]).unwrap().minimum());
}

fn sum_elements(ctx: &mut Context, count: usize) {
    const ROUNDS: usize = 100;
    let values: Vec<_> = (0..count).map(|i| (i % 1000) as i32).collect();
    let ty = ctx.tensor_type(&[Dim::new(count as i64)], Type::I32, None).unwrap();
    let attr = ctx.dense_elements(ty, &values).unwrap();
    let sum = |_| {
        let values = black_box(attr).as_elements(ctx).unwrap().values::<i32>().unwrap();
        values.map(|value| value as u64).sum::<u64>()
    };
    report(count * ROUNDS, || repeat(ROUNDS, sum));
}

fn parse_layout(_: &mut Context, count: usize) {
    let strings = black_box([
        "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
        "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
    ]);
    measure(count, |i| {
        black_box(llvm_dl::DataLayout::parse(strings[i % 2]).unwrap()).pointer_spec(0).width()
    });
}

fn intern_on_threads(ctx: &Context, count: usize, threads: usize) {
    let call = &integers(ctx, LARGE, PRESENT - 1);
    report(count * threads, || {
        std::thread::scope(|scope| {
            let workers: Vec<_> =
                (0..threads).map(|_| scope.spawn(|| repeat(count, call))).collect();
            workers.into_iter().fold(0, |_, worker| worker.join().unwrap())
        })
    });
}
