//! Fuzz targets, chosen by `ASHLAR_FUZZ_TARGET`. Nothing may panic or hang, and whatever parses
//! must print as text that parses back to the same thing.

#![no_main]

mod bytecode;
mod defaults;
mod passes;
mod spirv;

use std::sync::LazyLock;

use ashlar::Driver;
use ir_attrs::{Context, ErrorKind, Limits, Thresholds};
use llvm_dl::DataLayout;

type Target = fn(&[u8]);

const TARGETS: &[(&str, Target)] = &[
    ("attributes", attributes),
    ("generic", |text| module(text, &GENERIC, &[])),
    ("custom", |text| module(text, &CUSTOM, NORMALISED)),
    ("bytecode", bytecode::file),
    ("datalayout", datalayout),
    ("passes", passes::all),
    ("threads", threads),
    ("spirv", spirv::binary),
];

/// As in MLIR, the custom syntax of these ops folds constant bounds, and merges or renumbers
/// operands. Their text must settle after one round.
const NORMALISED: &[&str] = &["\"scf.forall\"", "\"affine.", "\"transform.apply_registered_pass\""];

static GENERIC: LazyLock<Driver> =
    LazyLock::new(|| driver(&["--mlir-print-op-generic", "--mlir-print-debuginfo"]));
static CUSTOM: LazyLock<Driver> = LazyLock::new(|| driver(&["--legacy-syntax"]));
/// Prints the form in which two modules are compared.
static PLAIN: LazyLock<Driver> = LazyLock::new(|| driver(&["--mlir-print-op-generic"]));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
        let name = std::env::var("ASHLAR_FUZZ_TARGET").unwrap_or_default();
        TARGETS
            .iter()
            .find(|(known, _)| *known == name)
            .expect("ASHLAR_FUZZ_TARGET names a target")
            .1
    });
    TARGET(input);
});

/// Low limits keep each run short, and within the main thread's stack.
fn driver(flags: &[&str]) -> Driver {
    let limits = [
        "--max-depth=128",
        "--max-expanded-size=1000000",
        "--max-integer-digits=2000",
        "--max-expanded-elements=100000",
    ];
    Driver::from_flags(&[&limits, flags].concat()).unwrap()
}

/// The result of reading printed text. Printing may add a level or digits, and so reach a limit.
#[track_caller]
fn read_back<T>(result: ir_attrs::Result<T>, printed: &[u8]) -> Option<T> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::Limit(_)) => None,
        Err(error) => {
            panic!("printed text does not parse: {error}\n{}", String::from_utf8_lossy(printed))
        }
        Ok(value) => Some(value),
    }
}

#[track_caller]
fn assert_same_text(first: &[u8], second: &[u8]) {
    let [shown_first, shown_second] = [first, second].map(String::from_utf8_lossy);
    let lines =
        shown_first.lines().zip(shown_second.lines()).find(|(first, second)| first != second);
    let (line, other) = lines.unwrap_or_default();
    let op = line.split('"').nth(1).unwrap_or_default();
    assert!(first == second, "printed text reads back as something else at {op}:\n{line}\n{other}");
}

fn context() -> Context {
    let mut limits = Limits::default();
    limits.max_integer_digits = 2000;
    ashlar::context(limits)
}

/// A type is an attribute too.
fn attributes(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let ctx = context();
    let Ok(attr) = ctx.parse_attr(text) else { return };
    let printed = attr.display(&ctx).to_string();
    let Some(again) = read_back(ctx.parse_attr(&printed), printed.as_bytes()) else { return };
    // Each parse makes new distinct attributes.
    if printed.contains("distinct") {
        assert_same_text(printed.as_bytes(), again.display(&ctx).to_string().as_bytes());
    } else {
        assert!(
            attr == again,
            "printed text reads back as another attribute:\n{printed}\n{}",
            again.display(&ctx)
        );
    }
}

fn module(input: &[u8], driver: &Driver, normalised: &[&str]) {
    let Ok(printed) = driver.process(input) else { return };
    let Some(again) = read_back(PLAIN.process(&printed), &printed) else { return };
    // Only legacy syntax can fail here.
    let Ok(direct) = PLAIN.process(input) else { return };
    if normalised.iter().any(|op| String::from_utf8_lossy(&direct).contains(op)) {
        let settled = driver.process(&printed).unwrap();
        assert_same_text(&settled, &driver.process(&settled).unwrap());
    } else if direct != again && !driver.print.generic {
        assert_same_text(&defaults::removed(&direct), &defaults::removed(&again));
    } else {
        assert_same_text(&direct, &again);
    }
}

fn datalayout(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    _ = DataLayout::resolve(text);
    let Ok(layout) = DataLayout::parse(text) else { return };
    assert_eq!(DataLayout::parse(&layout.to_string()).as_ref(), Ok(&layout));
    _ = layout.explain();
    _ = layout.structure(&[layout.integer(24), layout.pointer(1), layout.float(80)]);

    let ctx = context();
    let spec = llvm_dl::import(&ctx, &layout).unwrap();
    let spec = ctx.parse_attr(spec.display(&ctx).to_string()).unwrap();
    assert_eq!(
        llvm_dl::export(&ctx, spec.downcast::<dlti::LayoutSpec>(&ctx).unwrap()).unwrap(),
        layout
    );
}

/// The cached and threaded paths must give the text, or the error, that the plain ones give.
fn threads(input: &[u8]) {
    const JOBS: [&str; 3] = ["--mlir-print-debuginfo", "--emit-bytecode", "--convert-to-llvm"];
    static DRIVERS: LazyLock<[[Driver; 2]; 3]> = LazyLock::new(|| {
        let pairs = JOBS.map(|job| {
            let [plain, mut threaded] = [(); 2].map(|()| driver(&[job]));
            threaded.thresholds = Thresholds::Tiny;
            threaded.set_threads(2);
            [plain, threaded]
        });
        require_every_path(&pairs[0][1]);
        pairs
    });
    for pair in &*DRIVERS {
        match pair.each_ref().map(|driver| driver.process(input)) {
            [Ok(plain), Ok(threaded)] => assert_same_text(&plain, &threaded),
            [plain, threaded] => return assert_eq!(plain.err(), threaded.err()),
        }
    }
}

/// Panics unless an input that is as small as the fuzzer's takes each of those paths.
fn require_every_path(driver: &Driver) {
    cov_mark::check!(text_recalled);
    cov_mark::check!(text_copied);
    cov_mark::check!(read_ahead);
    cov_mark::check!(verified_on_threads);
    cov_mark::check!(printed_on_threads);
    let types = ["vector<2xi8>"; 4].join(", ");
    let functions = |count| (0..count).map(|n| format!("func.func private @f{n}({types})\n"));
    // A lone op is printed by the calling thread, which is the only one that sees marks.
    for count in [1, 4] {
        driver.process(String::from_iter(functions(count)).as_bytes()).unwrap();
    }
}
