//! What SPIR-V ops, types and modules need, against the reference's two passes.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use ir_ops::{Op, ParseOptions};
use spirv_attrs::enums::{Capability, Dim, Extension, ImageFormat, StorageClass, Version};
use spirv_attrs::requirements::Requirements;

use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Refusals, Row, RowDef};
use crate::reference::{Answer, MLIR_OPT};
use crate::rng::Rng;

pub const AVAILABILITY: RowDef = RowDef { name: "spirv/availability", run: availability };
pub const UPDATE_VCE: RowDef = RowDef { name: "spirv/update-vce", run: update_vce };

const RANDOM_MODULES: usize = 1000;

fn join<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Each seed with its alias definitions first and its ops inside `open` and `close`.
fn wrapped_seeds(open: &str, close: &str) -> Vec<Case> {
    let wrap = |(index, seed): (usize, &str)| {
        let (aliases, ops): (Vec<_>, Vec<_>) =
            seed.lines().partition(|line| line.starts_with(['#', '!']));
        let text = format!("{}\n{open}\n{}\n{close}\n", aliases.join("\n"), ops.join("\n"));
        Case::new(format!("seed-{index}"), text)
    };
    super::SEEDS.split("// -----").enumerate().map(wrap).collect()
}

fn availability(harness: &Harness, row: &mut Row) -> Result<()> {
    // The reference's pass looks only inside functions.
    let cases = wrapped_seeds("func.func @all() { builtin.module {", "}\nreturn }");
    let flags = ["--allow-unregistered-dialect", "--test-spirv-op-availability", "-o", "/dev/null"];
    let mut covered = BTreeSet::new();
    for (case, verdict) in cases.iter().zip(harness.reference.opt(&[], &cases)?) {
        if !matches!(verdict, Answer::Accepted(_)) {
            continue;
        }
        let output = harness.reference.run(MLIR_OPT, &flags, &case.input)?.text();
        let expected: BTreeSet<_> =
            output.lines().filter(|line| line.starts_with("spirv.")).collect();
        let ctx = ashlar::context(Default::default());
        let outcome = match ir_ops::parse(&ctx, &case.input, &ParseOptions::default()) {
            Ok(module) => {
                let ops = || module.root().walk().filter(|op| op.dialect() == "spirv");
                covered.extend(ops().map(|op| op.name().to_owned()));
                let report = String::from_iter(ops().map(describe));
                let lines = |set: BTreeSet<&str>| Vec::from_iter(set).join("\n");
                Outcome::of_texts(&lines(expected), &lines(report.lines().collect()))
            }
            Err(error) => Outcome::wrong(error),
        };
        row.record(case, outcome);
    }
    let all = spirv_attrs::ops::DIALECT.ops.iter().map(|op| op.name);
    for name in all.filter(|&name| !covered.contains(name)) {
        row.record(
            &Case::new(name, ""),
            Outcome::new(Grade::NotCovered, format!("no case has {name}")),
        );
    }
    row.note(format!("{} ops", covered.len()));
    Ok(())
}

/// An op's requirements, laid out as the reference's pass lays them out.
fn describe(op: Op<'_>) -> String {
    fn lists<T: Display>(lists: &[&[T]]) -> String {
        format!(
            "[{} ]",
            String::from_iter(lists.iter().map(|&any_of| format!(" [{}]", join(any_of))))
        )
    }
    let needs = Requirements::of_op(op);
    let version = |version: Option<Version>| version.map_or("None", Version::as_str);
    let mut text = String::new();
    for (label, value) in [
        ("min version", version(needs.min_version)),
        ("max version", version(needs.max_version)),
        ("extensions", &lists(&needs.extensions)),
        ("capabilities", &lists(&needs.capabilities)),
    ] {
        let _ = writeln!(text, "{} {label}: {value}", op.name());
    }
    text
}

fn update_vce(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("update-vce");
    let everything = target(Version::V1_6, Capability::ALL.iter(), Extension::ALL.iter());
    // The reference's pass looks only at the modules directly in the outermost one.
    let mut cases = wrapped_seeds(&format!("module attributes {{{everything}}} {{"), "}");
    cases.retain(|case| case.input.contains("\nspirv.module"));
    cases.extend((0..RANDOM_MODULES).map(|index| Case::new(index, random_module(&mut rng))));
    row.record_all(&cases, harness.compare(&["--spirv-update-vce"], &cases, Refusals::SameLine)?);
    Ok(())
}

fn target<'a>(
    version: Version,
    capabilities: impl Iterator<Item = &'a Capability>,
    extensions: impl Iterator<Item = &'a Extension>,
) -> String {
    let vce = format!("#spirv.vce<{version}, [{}], [{}]>", join(capabilities), join(extensions));
    format!("spirv.target_env = #spirv.target_env<{vce}, #spirv.resource_limits<>>")
}

fn random_module(rng: &mut Rng) -> String {
    const MODELS: [&str; 5] = [
        "Logical GLSL450",
        "Logical Vulkan",
        "Physical64 OpenCL",
        "Logical Simple",
        "PhysicalStorageBuffer64 Vulkan",
    ];
    const BODIES: [&str; 7] = [
        "%c = spirv.Undef : i1\n%v = spirv.Undef : vector<2xi32>\n%0 = spirv.Select %c, %v, %v : i1, vector<2xi32>",
        "",
        "%0 = spirv.SDot %a, %a, <PackedVectorFormat4x8Bit> : i32 -> i32",
        "%0 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %a : i32 -> i32",
        "%0 = spirv.SConvert %a : i32 to i16",
        "%0 = spirv.BitReverse %a : i32",
        "spirv.MemoryBarrier <QueueFamily>, <Acquire|UniformMemory>",
    ];
    let (version, share) = (*rng.pick(&Version::ALL[2..]), *rng.pick(&[70, 90, 100]));
    let capabilities: Vec<_> = Capability::ALL.iter().filter(|_| rng.chance(share)).collect();
    let target = target(
        version,
        capabilities.into_iter(),
        Extension::ALL.iter().filter(|_| rng.chance(share)),
    );
    let class =
        rng.pick(&["Uniform", "StorageBuffer", "PushConstant", "Input", "Output", "Workgroup"]);
    format!(
        "spirv.module {} attributes {{{target}}} {{
  spirv.GlobalVariable @g : !spirv.ptr<{}, {class}>
  spirv.func @f(%a: i32, %b: {}) \"None\" {{
    {}
    spirv.Return
  }}
}}\n",
        rng.pick(&MODELS),
        random_type(rng, 2),
        random_type(rng, 2),
        rng.pick(&BODIES),
    )
}

fn random_type(rng: &mut Rng, depth: usize) -> String {
    let scalar = *rng.pick(&["i1", "i8", "si16", "i32", "ui64", "f16", "bf16", "f32", "f64"]);
    let image = |rng: &mut Rng| {
        let (dim, format) = (rng.pick(&Dim::ALL[..5]), rng.pick(ImageFormat::ALL));
        format!(
            "!spirv.image<{scalar}, {dim}, NoDepth, Arrayed, SingleSampled, NeedSampler, {format}>"
        )
    };
    let inner = |rng: &mut Rng| random_type(rng, depth - 1);
    match rng.below(if depth == 0 { 7 } else { 12 }) {
        0 => scalar.into(),
        1 => format!("vector<{}x{scalar}>", rng.range(2..=4)),
        2 => format!("!spirv.matrix<2 x vector<3x{}>>", rng.pick(&["f16", "f32", "f64"])),
        3 => format!("!spirv.coopmatrix<4x4x{scalar}, Subgroup, MatrixB>"),
        4 => format!("!spirv.arm.tensor<2x{scalar}>"),
        5 => image(rng),
        6 => format!("!spirv.sampled_image<{}>", image(rng)),
        7 => format!("!spirv.array<3 x {}>", inner(rng)),
        8 => format!("!spirv.rtarray<{}>", inner(rng)),
        9 => format!("!spirv.ptr<{}, {}>", inner(rng), rng.pick(StorageClass::ALL)),
        10 => format!("!spirv.struct<(vector<8x{scalar}>, {})>", inner(rng)),
        _ => format!("!spirv.struct<({}, {})>", inner(rng), inner(rng)),
    }
}
