//! Triples taken apart, and the layouts that they stand for.

use llvm_dl::{Arch, DataLayout, Environment, ObjectFormat, Os, Triple, Vendor, Version};

use crate::layout;

fn triple(text: &str) -> Triple {
    text.parse().unwrap()
}

#[test]
fn any_part_but_the_architecture_may_be_left_out() {
    let full = triple("armv7-suse-linux5.4-gnueabihf");
    assert_eq!((full.arch(), full.vendor()), (Arch::Arm, Some(Vendor::Suse)));
    assert_eq!((full.os(), full.os_version()), (Some(Os::Linux), Some(Version::new(5, 4, 0))));
    assert_eq!(full.environment(), Some(Environment::GnuEabiHf));
    assert_eq!(full.object_format(), ObjectFormat::Elf);

    assert_eq!(triple("amd64-linux"), triple("x86_64-unknown-linux"));
    assert_eq!(triple("i686-w64-mingw32"), triple("i386--windows-gnu"));
    assert_ne!(triple("i686-windows"), triple("i686-windows-gnu"));
    assert_eq!(triple("armv6m").arch(), Arch::Thumb);
    assert_eq!(Vec::from_iter(triple("thumbv7em--none-eabi").unknown_words()), ["none"]);
}

#[test]
fn the_format_of_a_triple_out_of_order_is_llvms() {
    for (text, format) in [
        ("aarch64-macosx-apple-elf", ObjectFormat::Elf),
        ("macosx-aarch64-elf-gnu", ObjectFormat::Elf),
        ("aarch64-elf-apple-gnu-macosx", ObjectFormat::Elf),
        ("aarch64-foo-macho-gnu-apple", ObjectFormat::MachO),
        // The unknown word ends up last.
        ("aarch64-apple-foo-macosx-elf", ObjectFormat::MachO),
        ("aarch64-windows-gnu-foo-elf", ObjectFormat::Coff),
    ] {
        assert_eq!(triple(text).object_format(), format, "{text}");
    }
}

#[test]
fn layouts() {
    let triples = "arm64 arm64-macos arm64_32-apple-watchos aarch64-linux-gnu_ilp32 aarch64-uefi
        armv7-unknown-none-eabi armv7eb-netbsd armv7-netbsd-eabihf armv7k-apple-watchos9
        armv7s-apple-ios thumbv7m-apple-darwin thumbv7-windows x86_64-linux x86_64-linux-gnux32
        i686-windows i686-cygwin i686-pc-windows-elf i386-elfiamcu i386-apple-macosx10.12.0
        mips64el-linux-gnuabin32 mipsn32 powerpc64-unknown-freebsd12 powerpc64-unknown-freebsd13
        powerpc64-linux-musl powerpc-ibm-aix7.2 ppu-lv2 riscv64-unknown-unknown-elf s390x s390x-zos
        sparc spirv64-amd-amdhsa spirv64-intel spirv1.6-vulkan1.3-compute wasm32-unknown-wasip1
        wasm64-emscripten dxilv1.3-pc-shadermodel6.3-library ve lanai xcore";
    let lines = triples.split_whitespace().map(|name| format!("{name} {}\n", layout(name)));
    insta::assert_snapshot!(lines.collect::<String>());
}

#[test]
fn spir_has_the_pointers_that_clang_gives_it() {
    assert_eq!(layout("spir-unknown-linux").pointer_spec(0).width(), 32);
}

#[test]
fn only_some_of_rustcs_own_names_differ_from_llvm() {
    let mut differing = Vec::new();
    for llvm_dl::Target { triple: name, layout: text, .. } in llvm_dl::targets() {
        assert_eq!(layout(name).as_str(), text);
        match Triple::parse(name) {
            Ok(triple) if triple.data_layout().as_str() == text => {}
            Ok(_) => differing.push(name),
            // An architecture of rustc's own has one layout, whatever follows it.
            Err(_) => assert_eq!(layout(name.split('-').next().unwrap()).as_str(), text),
        }
    }
    differing.retain(|name| !name.starts_with("xtensa-esp32"));
    let expected = ["i686-unknown-uefi", "powerpc64-wrs-vxworks", "s390x-unknown-none-softfloat"];
    assert_eq!(differing, expected);
}

#[test]
fn a_word_that_is_no_target_is_an_error() {
    let words = "avr32 nvptx6 arm6 s s390 sparc32 shave sh4-linux kalimba x86 riscv64x X86_64-linux
        x86-64-linux i686-pc-windows,gnu riscv64-coff mips-linux-gnuabin32";
    let lines = words.split_whitespace().map(|word| {
        let error = DataLayout::resolve(word).unwrap_err();
        assert_eq!(DataLayout::for_target(word).as_ref(), Err(&error));
        assert!(error.is_unknown_target());
        format!("{error}\n")
    });
    insta::assert_snapshot!(lines.collect::<String>());
    assert_eq!(DataLayout::resolve("e-sparc-i64:64").unwrap_err().span(), 2..7);
    assert_eq!(layout("s0:64:64"), DataLayout::default());
}

#[test]
fn an_escaped_string_is_printable_and_reads_back() {
    let odd = DataLayout::parse("p1(\u{1b}[2J\"\\41\u{9b}):32:32").unwrap();
    let escaped = odd.escaped().to_string();
    assert_eq!(escaped, r"p1(\1B[2J\22\5C41\C2\9B):32:32");
    assert_eq!(layout(&escaped).as_str(), odd.as_str());
}
