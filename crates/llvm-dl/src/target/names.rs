//! The words that LLVM 22 knows in a triple.

use core::fmt;

/// An enum with a list of spellings for each case, of which the first is its name.
macro_rules! words {
    ($(#[$meta:meta])* $ty:ident { $($case:ident $name:literal $($alias:literal)*,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $ty {
            $(#[doc = concat!("`", $name, "`", $(", `", $alias, "`",)*)] $case,)*
        }

        impl $ty {
            /// Every case.
            pub const ALL: &[Self] = &[$(Self::$case),*];

            /// The usual spelling.
            pub const fn name(self) -> &'static str {
                self.spellings()[0]
            }

            /// The usual spelling, and then the others.
            pub const fn spellings(self) -> &'static [&'static str] {
                match self {
                    $(Self::$case => &[$name $(, $alias)*],)*
                }
            }
        }

        impl Word for $ty {
            fn vocabulary() -> impl Iterator<Item = (Self, &'static str)> {
                Self::ALL.iter().flat_map(|&case| case.spellings().iter().map(move |&s| (case, s)))
            }
        }

        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(super) trait Word: Copy {
    /// Each spelling with its case.
    fn vocabulary() -> impl Iterator<Item = (Self, &'static str)>;

    fn spelled(word: &str) -> Option<Self> {
        Self::vocabulary().find(|row| row.1 == word).map(|row| row.0)
    }

    /// The case with the longest spelling that `word` starts with, and the rest of `word`.
    fn starting(word: &str) -> Option<(Self, &str)> {
        let rests = Self::vocabulary().filter_map(|(case, s)| Some((case, word.strip_prefix(s)?)));
        rests.min_by_key(|(_, rest)| rest.len())
    }

    /// The case with the longest spelling that `word` ends with.
    fn ending(word: &str) -> Option<Self> {
        let found = Self::vocabulary().filter(|row| word.ends_with(row.1));
        found.max_by_key(|row| row.1.len()).map(|row| row.0)
    }
}

words! {
    /// An instruction set with its width and byte order. Those of Arm may also have a revision in
    /// their name, as `armv7k`, `thumbv8m.main` and `armv7eb` do.
    #[doc(alias = "ArchType")]
    Arch {
        AArch64 "aarch64" "arm64" "arm64e" "arm64ec" "arm64x" "aarch64_lfi",
        AArch64Be "aarch64_be",
        AArch64Ilp32 "aarch64_32" "arm64_32",
        AmdGcn "amdgcn",
        Arc "arc",
        Arm "arm" "xscale",
        ArmEb "armeb" "xscaleeb",
        Avr "avr",
        BpfEb "bpfeb" "bpf_be",
        BpfEl "bpfel" "bpf_le" "bpf",
        Csky "csky",
        Dxil "dxil" "dxilv1.0" "dxilv1.1" "dxilv1.2" "dxilv1.3" "dxilv1.4" "dxilv1.5" "dxilv1.6"
            "dxilv1.7" "dxilv1.8" "dxilv1.9",
        Hexagon "hexagon",
        Lanai "lanai",
        LoongArch32 "loongarch32",
        LoongArch64 "loongarch64",
        M68k "m68k",
        Mips "mips" "mipseb" "mipsallegrex" "mipsisa32r6" "mipsr6",
        MipsEl "mipsel" "mipsallegrexel" "mipsisa32r6el" "mipsr6el",
        Mips64 "mips64" "mips64eb" "mips64r6" "mipsisa64r6" "mipsn32" "mipsn32r6",
        Mips64El "mips64el" "mips64r6el" "mipsisa64r6el" "mipsn32el" "mipsn32r6el",
        Msp430 "msp430",
        Nvptx "nvptx",
        Nvptx64 "nvptx64",
        PowerPc "powerpc" "powerpcspe" "ppc" "ppc32",
        PowerPcLe "powerpcle" "ppcle" "ppc32le",
        PowerPc64 "powerpc64" "ppc64" "ppu",
        PowerPc64Le "powerpc64le" "ppc64le",
        R600 "r600",
        RiscV32 "riscv32",
        RiscV32Be "riscv32be",
        RiscV64 "riscv64",
        RiscV64Be "riscv64be",
        Sparc "sparc",
        SparcEl "sparcel",
        SparcV9 "sparcv9" "sparc64",
        Spir "spir",
        Spir64 "spir64",
        SpirV "spirv" "spirv1.5" "spirv1.6",
        SpirV32 "spirv32" "spirv32v1.0" "spirv32v1.1" "spirv32v1.2" "spirv32v1.3" "spirv32v1.4"
            "spirv32v1.5" "spirv32v1.6",
        SpirV64 "spirv64" "spirv64v1.0" "spirv64v1.1" "spirv64v1.2" "spirv64v1.3" "spirv64v1.4"
            "spirv64v1.5" "spirv64v1.6",
        SystemZ "s390x" "systemz",
        Tce "tce",
        TceLe "tcele",
        Thumb "thumb",
        ThumbEb "thumbeb",
        Ve "ve",
        Wasm32 "wasm32",
        Wasm64 "wasm64",
        X86 "i386" "i486" "i586" "i686" "i786" "i886" "i986",
        X86_64 "x86_64" "amd64" "x86_64h",
        XCore "xcore",
        Xtensa "xtensa",
    }
}

words! {
    /// Who makes the platform.
    #[doc(alias = "VendorType")]
    Vendor {
        Amd "amd",
        Apple "apple",
        Csr "csr",
        Freescale "fsl",
        Ibm "ibm",
        Imagination "img",
        Intel "intel",
        Mesa "mesa",
        Meta "meta",
        MipsTechnologies "mti",
        Nvidia "nvidia",
        OpenEmbedded "oe",
        Pc "pc",
        Sony "scei" "sie",
        Suse "suse",
    }
}

words! {
    /// An operating system or a runtime. In a triple, a version may follow its name.
    #[doc(alias = "OSType")]
    Os {
        Aix "aix",
        AmdHsa "amdhsa",
        AmdPal "amdpal",
        BridgeOs "bridgeos",
        CheriotRtos "cheriotrtos",
        Cuda "cuda",
        Darwin "darwin",
        DragonFly "dragonfly",
        DriverKit "driverkit",
        ElfIamcu "elfiamcu",
        Emscripten "emscripten",
        FreeBsd "freebsd",
        Fuchsia "fuchsia",
        Haiku "haiku",
        Hermit "hermit",
        Hurd "hurd",
        Ios "ios",
        KFreeBsd "kfreebsd",
        Linux "linux",
        LiteOs "liteos",
        Lv2 "lv2",
        MacOs "macosx" "macos",
        Managarm "managarm",
        Mesa3d "mesa3d",
        NetBsd "netbsd",
        Nvcl "nvcl",
        OpenBsd "openbsd",
        Ps4 "ps4",
        Ps5 "ps5",
        Rtems "rtems",
        Serenity "serenity",
        ShaderModel "shadermodel",
        Solaris "solaris",
        TvOs "tvos",
        Uefi "uefi",
        VisionOs "xros" "visionos",
        Vulkan "vulkan",
        Wasi "wasi",
        WasiP1 "wasip1",
        WasiP2 "wasip2",
        WasiP3 "wasip3",
        WatchOs "watchos",
        Windows "windows" "win32" "mingw" "cygwin" "msys",
        ZOs "zos",
    }
}

words! {
    /// A C library, an ABI or a shader stage. In a triple, anything may follow its name, as in
    /// `android21`.
    #[doc(alias = "EnvironmentType")]
    Environment {
        Android "android",
        Code16 "code16",
        CoreClr "coreclr",
        Cygnus "cygnus",
        Eabi "eabi",
        EabiHf "eabihf",
        Gnu "gnu",
        GnuAbi64 "gnuabi64",
        GnuAbiN32 "gnuabin32",
        GnuEabi "gnueabi",
        GnuEabiHf "gnueabihf",
        GnuEabiHfT64 "gnueabihft64",
        GnuEabiT64 "gnueabit64",
        GnuF32 "gnuf32",
        GnuF64 "gnuf64",
        GnuIlp32 "gnu_ilp32",
        GnuSf "gnusf",
        GnuT64 "gnut64",
        GnuX32 "gnux32",
        Itanium "itanium",
        Llvm "llvm",
        MacAbi "macabi",
        Mlibc "mlibc",
        Msvc "msvc",
        Mtia "mtia",
        Musl "musl",
        MuslAbi64 "muslabi64",
        MuslAbiN32 "muslabin32",
        MuslEabi "musleabi",
        MuslEabiHf "musleabihf",
        MuslF32 "muslf32",
        MuslSf "muslsf",
        MuslWali "muslwali",
        MuslX32 "muslx32",
        OpenCl "opencl",
        OpenHarmony "ohos",
        PAuthTest "pauthtest",
        Simulator "simulator",
        Amplification "amplification",
        AnyHit "anyhit",
        Callable "callable",
        ClosestHit "closesthit",
        Compute "compute",
        Domain "domain",
        Geometry "geometry",
        Hull "hull",
        Intersection "intersection",
        Library "library",
        Mesh "mesh",
        Miss "miss",
        Pixel "pixel",
        RayGeneration "raygeneration",
        RootSignature "rootsignature",
        Vertex "vertex",
    }
}

words! {
    /// The format of object files.
    #[doc(alias = "ObjectFormatType")]
    ObjectFormat {
        Coff "coff",
        DxContainer "dxcontainer",
        Elf "elf",
        Goff "goff",
        MachO "macho",
        SpirV "spirv",
        Wasm "wasm",
        Xcoff "xcoff",
    }
}

impl Arch {
    /// Whether the high byte of a value comes first.
    pub(super) fn is_big_endian(self) -> bool {
        use Arch::*;
        let on_request = [AArch64Be, ArmEb, BpfEb, RiscV32Be, RiscV64Be, ThumbEb];
        let by_birth =
            [Lanai, M68k, Mips, Mips64, PowerPc, PowerPc64, Sparc, SparcV9, SystemZ, Tce];
        on_request.contains(&self) || by_birth.contains(&self)
    }
}

impl Os {
    /// Whether it is one of Apple's systems.
    #[doc(alias = "isOSDarwin")]
    pub fn is_darwin(self) -> bool {
        use Os::*;
        matches!(self, BridgeOs | Darwin | DriverKit | Ios | MacOs | TvOs | VisionOs | WatchOs)
    }
}
