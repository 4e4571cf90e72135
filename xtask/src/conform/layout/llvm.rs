//! Datalayout strings and LLVM's layout rules, against `llvm-as` and `opt`.

use std::fmt::Write;

use dlti::LayoutSpec;
use llvm_dl::DataLayout;

use super::{context, strings};
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row, judge_each};
use crate::reference::Status;
use crate::rng::Rng;

const TYPES_PER_STRING: usize = 24;

pub(super) fn header(layout: impl std::fmt::Display) -> String {
    format!("target datalayout = \"{layout}\"\n")
}

pub(super) fn judge(
    row: &mut Row,
    cases: &[Case],
    judge: impl Fn(&Case) -> Result<Outcome> + Sync,
) {
    row.record_all(cases, judge_each(cases, |case| judge(case).unwrap_or_else(Outcome::wrong)));
}

/// Both sides accept the same strings, and ours prints them back.
pub fn strings(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("datalayout strings");
    let mut cases = strings::rustc_and_random(&mut rng, 100)?;
    cases.extend((0..900).map(|n| Case::new(format!("near-{n}"), strings::near_miss(&mut rng))));
    judge(row, &cases, |case| {
        let theirs =
            harness.reference.run("llvm-as-22", &["--disable-output"], header(&case.input))?;
        let expected = if theirs.status == Status::Success { &case.input } else { "refused" };
        let ours = DataLayout::parse(&case.input);
        Ok(Outcome::of_texts(expected, ours.as_ref().map_or("refused", DataLayout::as_str)))
    });
    let refused = cases.iter().filter(|case| DataLayout::parse(&case.input).is_err()).count();
    row.note(format!("{refused} of the strings are invalid"));
    Ok(())
}

/// The string that comes back from the text of the imported spec alone.
pub(super) fn round_trip(layout: &DataLayout) -> Result<DataLayout> {
    let (first, second) = (context(), context());
    let text = llvm_dl::import(&first, layout)?.display(&first).to_string();
    let spec = second.parse_attr(&text)?.downcast::<LayoutSpec>(&second).ok_or("not a spec")?;
    Ok(llvm_dl::export(&second, spec)?)
}

/// A type in MLIR's and in LLVM's spelling.
struct Spelled {
    mlir: String,
    llvm: String,
    fields: usize,
}

fn spelled(mlir: impl ToString, llvm: impl ToString) -> Spelled {
    Spelled { mlir: mlir.to_string(), llvm: llvm.to_string(), fields: 0 }
}

fn scalar(rng: &mut Rng) -> Spelled {
    const FLOATS: [(&str, &str); 7] = [
        ("f16", "half"),
        ("bf16", "bfloat"),
        ("f32", "float"),
        ("f64", "double"),
        ("f80", "x86_fp80"),
        ("f128", "fp128"),
        ("!llvm.ppc_fp128", "ppc_fp128"),
    ];
    match rng.below(4) {
        0 => {
            let (mlir, llvm) = rng.pick(&FLOATS);
            spelled(mlir, llvm)
        }
        1 => {
            let space = rng.pick(&[0, 0, 1, 2, 3, 5, 7, 10, 270]);
            spelled(format!("!llvm.ptr<{space}>"), format!("ptr addrspace({space})"))
        }
        _ => {
            let usual = *rng.pick(&[1, 8, 16, 24, 32, 64, 128]);
            let name = format!("i{}", if rng.chance(70) { usual } else { rng.range(1..=300) });
            spelled(&name, &name)
        }
    }
}

fn target_type(rng: &mut Rng) -> Spelled {
    let (size, align) = (rng.below(40), *rng.pick(&[0, 8, 16, 24, 32, 64, 128]));
    let parameters = match rng.below(6) {
        0 => format!("\"dx.Padding\", {size}"),
        1 => format!("\"spirv.Padding\", {size}"),
        2 => format!("\"{}\", i32, 1, 0", rng.pick(&["dx.RawBuffer", "spirv.Image"])),
        _ => format!("\"spirv.Type\", 1, {size}, {align}"),
    };
    spelled(format!("!llvm.target<{parameters}>"), format!("target({parameters})"))
}

fn nested(rng: &mut Rng, depth: usize) -> Spelled {
    match rng.below(if depth == 0 { 3 } else { 8 }) {
        0 if rng.chance(15) => target_type(rng),
        0..=1 => scalar(rng),
        2 => {
            let (count, element) = (*rng.pick(&[1, 2, 3, 4, 5, 8, 32]), scalar(rng));
            spelled(
                format!("vector<{count}x{}>", element.mlir),
                format!("<{count} x {}>", element.llvm),
            )
        }
        3 => {
            let (count, element) = (rng.below(5), nested(rng, depth - 1));
            spelled(
                format!("!llvm.array<{count} x {}>", element.mlir),
                format!("[{count} x {}]", element.llvm),
            )
        }
        _ => {
            let fields: Vec<_> = (0..rng.below(5)).map(|_| nested(rng, depth - 1)).collect();
            let (mlir, llvm): (Vec<_>, Vec<_>) =
                fields.into_iter().map(|ty| (ty.mlir, ty.llvm)).unzip();
            let (packed, open, close) =
                if rng.chance(25) { ("packed ", "<{", "}>") } else { ("", "{", "}") };
            let ty = spelled(
                format!("!llvm.struct<{packed}({})>", mlir.join(", ")),
                format!("{open}{}{close}", llvm.join(", ")),
            );
            Spelled { fields: mlir.len(), ..ty }
        }
    }
}

/// For each type, what `opt` makes of it: preferred and ABI alignment, store size, allocation size
/// and offsets.
fn ask_opt(harness: &Harness, layout: &DataLayout, types: &[Spelled]) -> Result<String> {
    // Offsets are folded in a space of their own, where no narrow index cuts them short.
    const WIDE: &str = "ptr addrspace(7777)";
    let separator = if layout.as_str().is_empty() { "" } else { "-" };
    let mut module = header(format!("{layout}{separator}p7777:64:64"));
    let space = layout.alloca_address_space();
    for (n, Spelled { llvm: ty, fields, .. }) in types.iter().enumerate() {
        writeln!(module, "define void @type{n}({WIDE} %out, {ty} %v, ptr %other) {{")?;
        writeln!(
            module,
            "  %slot = alloca {ty}, addrspace({space})\n  store {ty} %v, {WIDE} %out"
        )?;
        writeln!(module, "  call void (...) @use(ptr addrspace({space}) %slot)\n  ret void\n}}")?;
        let indices = (0..*fields).map(|field| format!("i64 0, i32 {field}"));
        for (k, indices) in std::iter::once("i64 1".to_owned()).chain(indices).enumerate() {
            writeln!(
                module,
                "define i64 @number{n}.{k}() {{\n  %p = getelementptr {ty}, {WIDE} null, {indices}"
            )?;
            writeln!(module, "  %i = ptrtoint {WIDE} %p to i64\n  ret i64 %i\n}}")?;
        }
    }
    module += "declare void @use(...)\n";
    // The verifier lets few target types be locals or arguments, but all have a layout.
    let flags = ["-S", "-disable-verify", "-passes=function(instsimplify),cgscc(function-attrs)"];
    let folded =
        String::from_utf8(harness.reference.run("opt-22", &flags, module)?.into_result()?)?;

    let mut answers = String::new();
    for line in folded.lines() {
        let after = |marker: &str| {
            line.rsplit_once(marker).map(|(_, rest)| rest.split([',', ')']).next().unwrap_or(rest))
        };
        if line.starts_with("define void") {
            write!(answers, "\nstore {}", after("initializes((0, ").unwrap_or("0"))?;
        } else if let Some(number) = after(", align ").or_else(|| after("ret i64 ")) {
            write!(answers, " {number}")?;
        }
    }
    Ok(answers)
}

fn ask_ashlar(layout: &DataLayout, types: &[Spelled]) -> Result<String> {
    let (ctx, mut answers) = (context(), String::new());
    for spelled in types {
        let ty = ctx.parse_type(&spelled.mlir)?;
        let whole = layout.layout_of(&ctx, ty)?;
        let (preferred, abi) = (whole.preferred_alignment().bytes(), whole.abi_alignment().bytes());
        write!(answers, "\nstore {} {preferred} {abi} {}", whole.store_size(), whole.alloc_size())?;
        for offset in layout.struct_layout_of(&ctx, ty)?.iter().flat_map(|fields| fields.offsets())
        {
            write!(answers, " {offset}")?;
        }
    }
    Ok(answers)
}

/// Random types get `opt`'s numbers, under each string and under what export makes of it.
pub fn rules(harness: &Harness, row: &mut Row) -> Result<()> {
    let cases = strings::rustc_and_random(&mut harness.rng("datalayout rules"), 150)?;
    judge(row, &cases, |case| {
        let mut rng = harness.rng(&case.name);
        let types: Vec<_> = (0..TYPES_PER_STRING).map(|_| nested(&mut rng, 3)).collect();
        let layout = DataLayout::parse(&case.input)?;
        let expected = ask_opt(harness, &layout, &types)?;
        let exported = ask_opt(harness, &round_trip(&layout)?, &types)?;
        if exported != expected {
            return Ok(
                Outcome::wrong("export changes the reference's answers").with(expected, exported)
            );
        }
        Ok(Outcome::of_texts(&expected, &ask_ashlar(&layout, &types)?))
    });
    row.note(format!("each case is a string with {TYPES_PER_STRING} types"));
    Ok(())
}
