//! The datalayout string of each architecture, and what the rest of a triple changes in it.
//!
//! The rules come from asking `opt`, and `cargo xtask conform --only layout/triples` asks again.

use alloc::string::String;

use super::arch::Profile;
use super::names::{Arch, Environment, ObjectFormat, Os, Vendor};
use super::triple::{Parts, Version};

/// Pointers of another width than the usual one, as Microsoft's `__ptr32` and `__ptr64` are.
const MIXED_POINTERS: &str = "p270:32:32-p271:32:32-p272:64:64";
const OPENCL_VECTORS: &str =
    "v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";
const POINTER_32: &str = "p:32:32";

pub(super) fn of(target: Parts) -> String {
    use Arch::*;
    let order = if target.arch.is_big_endian() { "E" } else { "e" };
    let with = |tokens: &[&str]| join(order, tokens);
    let is_macho = target.format == ObjectFormat::MachO;
    match target.arch {
        AArch64 | AArch64Be | AArch64Ilp32 => aarch64(order, target),
        Arm | ArmEb | Thumb | ThumbEb => arm(order, target),
        Mips | MipsEl | Mips64 | Mips64El => mips(order, target),
        PowerPc | PowerPcLe | PowerPc64 | PowerPc64Le => powerpc(order, target),
        Spir64 | SpirV | SpirV32 | SpirV64 => spirv(target),
        X86 | X86_64 => x86(target),
        AmdGcn => with(&[
            "m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32",
            "p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64",
            OPENCL_VECTORS,
            "v2048:2048-n32:64-S32-A5-G1-ni:7:8:9",
        ]),
        Arc => with(&[
            "m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i32:32:32-f32:32:32-i64:32-f64:32-a:0:32-n32",
        ]),
        Avr => with(&["P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"]),
        Csky => with(&[
            "m:e-S32-p:32:32-i32:32:32-i64:32:32-f32:32:32-f64:32:32",
            "v64:32:32-v128:32:32-a:0:32-Fi32-n32",
        ]),
        Dxil => with(&[
            "m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64",
            "n8:16:32:64-v48:16:16-v96:32:32-v192:64:64",
        ]),
        Hexagon => with(&[
            "m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64",
            "v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048",
        ]),
        Lanai => with(&["m:e-p:32:32-i64:64-a:0:32-n32-S64"]),
        M68k => with(&["m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"]),
        Msp430 => with(&["m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"]),
        Nvptx | Nvptx64 => with(&[
            if target.arch == Nvptx { "p:32:32-p6:32:32-p7:32:32" } else { "p6:32:32" },
            "i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
        ]),
        R600 => with(&["m:e-p:32:32-i64:64", OPENCL_VECTORS, "v2048:2048-n32:64-S32-A5-G1"]),
        RiscV32 | RiscV32Be | RiscV64 | RiscV64Be if is_macho => {
            "e-m:o-p:32:32-i64:64-n32-S128".into()
        }
        LoongArch32 | RiscV32 | RiscV32Be => with(&["m:e-p:32:32-i64:64-n32-S128"]),
        BpfEb | BpfEl | LoongArch64 | RiscV64 | RiscV64Be => {
            with(&["m:e-p:64:64-i64:64-i128:128-n32:64-S128"])
        }
        Sparc | SparcEl => with(&["m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64"]),
        SparcV9 => with(&["m:e-i64:64-i128:128-n32:64-S128"]),
        Spir => with(&["p:32:32-i64:64", OPENCL_VECTORS, "G1"]),
        SystemZ => with(&[
            mangling(target),
            when(target.os == Some(Os::ZOs), "p1:32:32"),
            "i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64",
        ]),
        Tce | TceLe => with(&[
            "p:32:32:32-i1:8:8-i8:8:32-i16:16:32-i32:32:32-i64:32:32-f32:32:32-f64:32:32",
            "v64:32:32-v128:32:32-v256:32:32-v512:32:32-v1024:32:32-a0:0:32-n32",
        ]),
        Ve => with(&[
            "m:e-i64:64-n32:64-S128-v64:64:64-v128:64:64-v256:64:64-v512:64:64-v1024:64:64",
            "v2048:64:64-v4096:64:64-v8192:64:64-v16384:64:64",
        ]),
        Wasm32 | Wasm64 => with(&[
            if target.arch == Wasm32 { "m:e-p:32:32" } else { "m:e-p:64:64" },
            "p10:8:8-p20:8:8-i64:64-i128:128",
            when(target.os == Some(Os::Emscripten), "f128:64"),
            "n32:64-S128-ni:1:10:20",
        ]),
        XCore => with(&["m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32"]),
        Xtensa => with(&["m:e-p:32:32-i8:8:32-i16:16:32-i64:64-n32"]),
    }
}

/// The byte order, and those of `tokens` that are not empty.
fn join(order: &str, tokens: &[&str]) -> String {
    let given = tokens.iter().filter(|token| !token.is_empty());
    given.fold(order.into(), |text: String, token| text + "-" + token)
}

fn when(condition: bool, token: &str) -> &str {
    if condition { token } else { "" }
}

fn mangling(target: Parts) -> &'static str {
    let is_microsoft = matches!(target.os, Some(Os::Windows | Os::Uefi));
    match target.format {
        ObjectFormat::Coff if is_microsoft && target.arch == Arch::X86 => "m:x",
        ObjectFormat::Coff if is_microsoft => "m:w",
        ObjectFormat::Goff => "m:l",
        ObjectFormat::MachO => "m:o",
        ObjectFormat::Xcoff => "m:a",
        _ => "m:e",
    }
}

fn aarch64(order: &str, target: Parts) -> String {
    const REST: &str = "i64:64-i128:128-n32:64-S128-Fn32";
    match target.format {
        ObjectFormat::MachO => {
            let pointer = when(target.arch == Arch::AArch64Ilp32, POINTER_32);
            join("e", &["m:o", pointer, MIXED_POINTERS, REST])
        }
        ObjectFormat::Coff => join("e", &["m:w", MIXED_POINTERS, "p:64:64-i32:32", REST]),
        _ => {
            let pointer = when(target.environment == Some(Environment::GnuIlp32), POINTER_32);
            join(order, &["m:e", pointer, MIXED_POINTERS, "i8:8:32-i16:16:32", REST])
        }
    }
}

fn arm(order: &str, target: Parts) -> String {
    use Environment::*;
    const AAPCS: &str = "i64:64-v128:64:128-a:0:32-n32-S64";
    const APCS: &str = "f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32";
    const WATCH: &str = "i64:64-a:0:32-n32-S128";
    let names_eabi = target.environment.is_some_and(|environment| {
        environment.name().contains("eabi") || matches!(environment, Android | OpenHarmony)
    });
    let is_embedded = target.os.is_none()
        || target.environment == Some(Eabi)
        || target.profile == Profile::Microcontroller;
    let convention = match target.format {
        ObjectFormat::MachO if is_embedded => AAPCS,
        ObjectFormat::MachO if target.profile == Profile::Watch => WATCH,
        ObjectFormat::MachO => APCS,
        _ if target.os == Some(Os::NetBsd) && !names_eabi => APCS,
        _ => AAPCS,
    };
    join(order, &[mangling(target), "p:32:32-Fi8", convention])
}

fn mips(order: &str, target: Parts) -> String {
    const SMALL: &str = "i8:8:32-i16:16:32-i64:64";
    if matches!(target.arch, Arch::Mips64 | Arch::Mips64El) {
        join(order, &["m:e", when(target.is_n32(), POINTER_32), SMALL, "i128:128-n32:64-S128"])
    } else {
        join(order, &["m:m", POINTER_32, SMALL, "n32-S64"])
    }
}

fn powerpc(order: &str, target: Parts) -> String {
    let is_wide = matches!(target.arch, Arch::PowerPc64 | Arch::PowerPc64Le);
    let is_aix = target.os == Some(Os::Aix);
    // A pointer to a function's descriptor is aligned as data is.
    let has_descriptors = is_aix || (target.arch == Arch::PowerPc64 && !uses_elf_v2(target));
    let function_pointer = match (has_descriptors, is_wide) {
        (true, true) => "Fi64",
        (true, false) => "Fi32",
        (false, _) => "Fn32",
    };
    let has_wide_vectors = is_wide && (is_aix || target.os == Some(Os::Linux));
    let tokens = [
        mangling(target),
        when(!is_wide || target.os == Some(Os::Lv2), POINTER_32),
        function_pointer,
        if is_wide { "i64:64-i128:128-n32:64" } else { "i64:64-n32" },
        when(is_aix, "f64:32:64"),
        when(has_wide_vectors, "S128-v256:256:256-v512:512:512"),
    ];
    join(order, &tokens)
}

fn uses_elf_v2(target: Parts) -> bool {
    let is_musl = target.environment.is_some_and(|environment| {
        environment.name().starts_with("musl") || environment == Environment::OpenHarmony
    });
    let is_old = |version: Version| version != Version::default() && version.major < 13;
    match target.os {
        Some(Os::OpenBsd | Os::LiteOs) => true,
        Some(Os::FreeBsd) => is_musl || !target.os_version.is_some_and(is_old),
        _ => is_musl,
    }
}

fn spirv(target: Parts) -> String {
    let rest = match (target.arch, target.vendor, target.os) {
        (Arch::SpirV, ..) => "n8:16:32:64-G10",
        (Arch::SpirV32, ..) => "n8:16:32:64-G1",
        (_, Some(Vendor::Amd), Some(Os::AmdHsa)) => "n32:64-S32-G1-P4-A0",
        (_, Some(Vendor::Intel), _) => "n8:16:32:64-G1-P9-A0",
        _ => "n8:16:32:64-G1",
    };
    join("e", &[when(target.arch == Arch::SpirV32, POINTER_32), "i64:64", OPENCL_VECTORS, rest])
}

fn x86(target: Parts) -> String {
    let is_wide = target.arch == Arch::X86_64;
    let is_x32 = matches!(target.environment, Some(Environment::GnuX32 | Environment::MuslX32));
    let is_msvc = target.environment == Some(Environment::Msvc);
    let rest = match (is_wide, target.os) {
        (true, Some(Os::ElfIamcu)) => "i64:64-i128:128-f128:32-n8:16:32:64-a:0:32-S32",
        (true, _) => "i64:64-i128:128-f80:128-n8:16:32:64-S128",
        (_, Some(Os::ElfIamcu)) => "i64:32-f64:32-f128:32-n8:16:32-a:0:32-S32",
        (_, Some(Os::Windows)) if is_msvc => "i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32",
        (_, Some(Os::Windows)) => "i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32",
        (_, Some(os)) if os.is_darwin() => "i128:128-f64:32:64-f80:128-n8:16:32-S128",
        _ => "i128:128-f64:32:64-f80:32-n8:16:32-S128",
    };
    join("e", &[mangling(target), when(!is_wide || is_x32, POINTER_32), MIXED_POINTERS, rest])
}
