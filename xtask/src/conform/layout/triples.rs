//! Target triples against `opt -mtriple`: generated ones, rustc's, and those that clang writes.

use std::collections::BTreeSet;

use llvm_dl::{Arch, DataLayout, Environment, ObjectFormat, Os, Triple, Vendor};

use super::llvm::judge;
use crate::codegen::targets::{clang_module, llvm_layout, rustc_targets, target_line};
use crate::conform::{Case, Harness, Outcome, Row};
use crate::rng::Rng;
use crate::{Result, parallel};

const GENERATED: usize = 2500;

/// Where LLVM lists its architectures, so that one that we lack is asked about too.
const HEADER: &str = "/usr/include/llvm-22/llvm/TargetParser/Triple.h";

/// The architectures whose layout depends most on the rest of the triple.
const SENSITIVE: &str = "aarch64 aarch64_be arm64_32 i686 x86_64 mips mips64el powerpc powerpc64
    powerpc64 powerpc64le s390x spirv64 wasm32";
const ARM_REVISIONS: &str = "v4t v5te v6 v6k v6m v7 v7a v7hl v7r v7m v7em v7s v7k v7neon v8 v8.2a
    v8m.base v8m.main v8.1m.main v9.7a";
const VENDORS: &str = "unknown none w64 redhat apple amd intel";
const SYSTEMS: &str = "unknown none nuttx linux linux windows mingw32 cygwin freebsd freebsd netbsd
    netbsdelf macos watchos aix amdhsa";
const ENVIRONMENTS: &str = "unknown uclibc softfloat gnu msvc musl eabi eabihf gnux32 gnuabin32
    gnu_ilp32 androideabi android21 msvc19.33.0";
const NOT_TARGETS: &str =
    "avr32 nvptx6 s390 sparc32 sh4 x86 x64 i86 riscv riscv128 wasm mips32 ppc6
    thumbv3 armv7ebeb armhf armel loongarch amdgpu spirv1.4 X86_64 linux unknown";

fn word(rng: &mut Rng, list: &'static str) -> &'static str {
    rng.pick::<&str>(&Vec::from_iter(list.split_whitespace()))
}

/// A word of `common`, or as often a spelling of any of `all`.
fn any<T: Copy>(
    rng: &mut Rng,
    common: &'static str,
    all: &[T],
    spellings: fn(T) -> &'static [&'static str],
) -> &'static str {
    let case = *rng.pick(all);
    if rng.chance(50) { word(rng, common) } else { rng.pick::<&str>(spellings(case)) }
}

fn architecture(rng: &mut Rng) -> String {
    if rng.chance(80) {
        return any(rng, SENSITIVE, Arch::ALL, Arch::spellings).to_owned();
    }
    let (family, revision) = (word(rng, "arm thumb"), word(rng, ARM_REVISIONS));
    match rng.below(8) {
        0 => format!("{family}eb{revision}"),
        1 => format!("{family}{revision}eb"),
        _ => format!("{family}{revision}"),
    }
}

fn triple(rng: &mut Rng) -> String {
    let mut words = vec![architecture(rng)];
    let vendor =
        if rng.chance(10) { "" } else { any(rng, VENDORS, Vendor::ALL, Vendor::spellings) };
    let version = *rng.pick(&["", "", "", "12", "12.4", "13", "14.0.1"]);
    let os = any(rng, SYSTEMS, Os::ALL, Os::spellings).to_owned() + version;
    let environment = any(rng, ENVIRONMENTS, Environment::ALL, Environment::spellings);
    for (word, percent) in [(vendor, 60), (&os, 85), (environment, 55)] {
        if rng.chance(percent) {
            words.push(word.to_owned());
        }
    }
    if rng.chance(12) {
        words.push(rng.pick(ObjectFormat::ALL).to_string());
    }
    if rng.chance(15) {
        rng.shuffle(&mut words[1..]);
    }
    words.join("-")
}

/// The names of the cases of `ArchType`, most of which are spellings too.
fn architectures_of_llvm() -> Result<Vec<String>> {
    let header = std::fs::read_to_string(HEADER)?;
    let lines = header.lines().skip_while(|line| !line.contains("UnknownArch,")).skip(1);
    let lines = lines.take_while(|line| !line.contains("LastArchType"));
    Ok(lines.filter_map(|line| Some(line.split_once(',')?.0.trim().to_owned())).collect())
}

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let (mut rng, mut triples) = (harness.rng("triples"), BTreeSet::new());
    while triples.len() < GENERATED {
        triples.insert(triple(&mut rng));
    }
    triples.extend(architectures_of_llvm()?);
    triples.extend(Arch::ALL.iter().flat_map(|arch| arch.spellings()).map(|&word| word.into()));
    triples.extend(NOT_TARGETS.split_whitespace().map(String::from));

    let rustc = rustc_targets()?;
    let of_rustc = Vec::from_iter(rustc.values().map(|target| target.llvm_triple.clone()));
    let of_clang = parallel::map(&of_rustc, |triple| clang_module(&harness.reference, triple));
    let of_clang: Vec<String> = of_clang.into_iter().collect::<Result<_>>()?;
    let of_clang = of_clang.iter().filter_map(|module| target_line(module, "triple"));
    let real: BTreeSet<String> = of_clang.chain(of_rustc).collect();
    triples.extend(real.iter().cloned());

    let cases = Vec::from_iter(triples.iter().map(|triple| Case::new(triple, triple)));
    judge(row, &cases, |Case { input: triple, .. }| {
        let shown = |layout: Option<String>| layout.unwrap_or_else(|| "refused".into());
        let llvm = llvm_layout(&harness.reference, triple)?;
        if real.contains(triple) && llvm.is_none() {
            return Ok(Outcome::wrong("a real target has no layout"));
        }
        let by_rules = Triple::parse(triple).ok().map(|triple| triple.data_layout().to_string());
        if by_rules != llvm {
            return Ok(Outcome::of_texts(&shown(llvm), &shown(by_rules)));
        }
        let only_in_rustc = rustc.get(triple).filter(|target| target.llvm_triple != *triple);
        let expected = only_in_rustc.map(|target| target.layout.clone()).or(llvm);
        let resolved = DataLayout::resolve(triple).ok().map(|layout| layout.to_string());
        Ok(Outcome::of_texts(&shown(expected), &shown(resolved)))
    });
    row.note(format!("{GENERATED} are generated, and {} come from rustc and clang", real.len()));
    Ok(())
}
