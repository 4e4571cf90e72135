//! A target triple, taken apart.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::arch::{self, Profile};
use super::arrangement::{Arrangement, Place, written_format};
use super::names::{Arch, Environment, ObjectFormat, Os, Vendor, Word};
use crate::{DataLayout, ParseError};

/// A target as LLVM 22 names it: `architecture-vendor-system-environment`, and at times an object
/// format. All but the architecture may be left out, and a word that LLVM does not know, such as
/// `none`, is passed over.
///
/// It displays as it was written. Two triples are equal if their known parts are.
///
/// ```
/// use llvm_dl::{Arch, ObjectFormat, Os, Triple, Version};
///
/// let triple: Triple = "arm64-macos14.2".parse()?;
/// assert_eq!((triple.arch(), triple.vendor(), triple.os()), (Arch::AArch64, None, Some(Os::MacOs)));
/// assert_eq!(triple.os_version(), Some(Version::new(14, 2, 0)));
/// assert_eq!(triple.object_format(), ObjectFormat::MachO);
/// assert_eq!(triple.data_layout().pointer_spec(0).width(), 64);
/// # Ok::<(), llvm_dl::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Triple {
    text: Box<str>,
    parts: Parts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Parts {
    pub(super) arch: Arch,
    pub(super) profile: Profile,
    pub(super) vendor: Option<Vendor>,
    pub(super) os: Option<Os>,
    pub(super) os_version: Option<Version>,
    pub(super) environment: Option<Environment>,
    pub(super) format: ObjectFormat,
}

/// The version of a system. Numbers that are not written are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The first number.
    pub major: u32,
    /// The second.
    pub minor: u32,
    /// The third.
    pub patch: u32,
}

impl Version {
    /// The version `major.minor.patch`.
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch }
    }

    /// Up to four numbers, the last of which counts builds and is dropped.
    fn read(text: &str) -> Option<Self> {
        let mut numbers = [0; 4];
        for (place, number) in text.split('.').enumerate() {
            *numbers.get_mut(place)? = number.parse().ok()?;
        }
        Some(Self::new(numbers[0], numbers[1], numbers[2]))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}

impl Triple {
    /// Fails if no word is an architecture that has a layout, if LLVM cannot use the format or the
    /// ABI there, or on a character that is no letter, digit, `_`, `.` or `-`.
    #[doc(alias = "normalize")]
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        match Parts::read(text) {
            Some(parts) => match parts.unsupported() {
                None => Ok(Self { text: text.into(), parts }),
                Some(part) => {
                    let cause = format!("LLVM does not support `{part}` on `{}`", parts.arch);
                    Err(ParseError::unknown_target(text, &cause))
                }
            },
            None => Err(super::unknown_target(text)),
        }
    }

    /// The triple as it was written.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The architecture.
    #[doc(alias = "getArch")]
    pub fn arch(&self) -> Arch {
        self.parts.arch
    }

    /// The vendor, if LLVM knows it.
    #[doc(alias = "getVendor")]
    pub fn vendor(&self) -> Option<Vendor> {
        self.parts.vendor
    }

    /// The system, if LLVM knows it.
    #[doc(alias = "getOS")]
    pub fn os(&self) -> Option<Os> {
        self.parts.os
    }

    /// The version that follows the system's name.
    #[doc(alias = "getOSVersion")]
    pub fn os_version(&self) -> Option<Version> {
        self.parts.os_version
    }

    /// The environment that is written, or that the system implies: `mingw32` is Windows with
    /// [`Environment::Gnu`].
    #[doc(alias = "getEnvironment")]
    pub fn environment(&self) -> Option<Environment> {
        self.parts.environment
    }

    /// The format that ends the triple, or else the usual one of its system.
    #[doc(alias = "getObjectFormat")]
    pub fn object_format(&self) -> ObjectFormat {
        self.parts.format
    }

    /// The words that name no architecture, vendor, system, environment or format.
    pub fn unknown_words(&self) -> impl Iterator<Item = &str> {
        let is_known = |word: &str| Place::ALL.iter().any(|place| place.takes(word));
        self.text.split('-').filter(move |word| !word.is_empty() && !is_known(word))
    }

    /// The layout that LLVM 22 gives to this target. That of `spir`, `tce` and `tcele`, for which
    /// LLVM has no back end and assumes another architecture's, is clang's.
    #[doc(alias = "computeDataLayout")]
    pub fn data_layout(&self) -> DataLayout {
        DataLayout::parse(&super::layouts::of(self.parts)).expect("each target's tokens are valid")
    }
}

impl Parts {
    pub(super) fn read(text: &str) -> Option<Self> {
        if !super::is_spelled_as_triple(text) {
            return None;
        }
        let words: Vec<&str> = text.split('-').collect();
        let arranged = Arrangement::of(&words);
        let [arch_word, vendor, os_word, environment_word] =
            Place::ALL.map(|place| arranged.word(place));
        let (arch, profile) = arch::read(arch_word)?;
        let (os, version) = Os::starting(os_word).unzip();
        let mut os_version = version.and_then(Version::read);
        let mut environment = Environment::starting(environment_word).map(|found| found.0);
        let mut format = arranged.words.iter().skip(3).last().and_then(|word| written_format(word));

        if os == Some(Os::Windows) {
            // Here a fifth word counts only after a triple that is complete, and `coff` never does.
            let is_native = os_word.starts_with("win");
            let fifth =
                words.get(4).filter(|_| environment.is_some() && !arranged.is_environment_astray);
            format = written_format(fifth.unwrap_or(&environment_word));
            format = format.filter(|&format| format != ObjectFormat::Coff);
            if is_native {
                environment = environment.or(Some(Environment::Msvc));
            } else {
                let is_mingw = os_word.starts_with("mingw");
                environment = Some(if is_mingw { Environment::Gnu } else { Environment::Cygnus });
                os_version = None;
            }
        } else if words.len() == 1 && arch_word.starts_with("mipsn32") {
            environment = Some(Environment::GnuAbiN32);
        }
        let format = format.unwrap_or_else(|| usual_format(arch, os));
        let vendor = Vendor::spelled(vendor);
        Some(Self { arch, profile, vendor, os, os_version, environment, format })
    }

    /// The name of a format or an ABI on which LLVM gives up for this architecture.
    fn unsupported(self) -> Option<&'static str> {
        use Arch::*;
        use ObjectFormat::{Coff, Elf, MachO, Xcoff};
        let has_format = match self.arch {
            AArch64 | AArch64Be | AArch64Ilp32 => matches!(self.format, Coff | Elf | MachO),
            RiscV32 | RiscV32Be | RiscV64 | RiscV64Be => matches!(self.format, Elf | MachO),
            PowerPcLe | PowerPc64Le => self.format != Xcoff,
            Mips | MipsEl if self.is_n32() => return self.environment.map(Environment::name),
            _ => true,
        };
        if has_format { None } else { Some(self.format.name()) }
    }

    /// Whether it asks for MIPS's ABI with 64-bit registers and 32-bit pointers.
    pub(super) fn is_n32(self) -> bool {
        matches!(self.environment, Some(Environment::GnuAbiN32 | Environment::MuslAbiN32))
    }
}

fn usual_format(arch: Arch, os: Option<Os>) -> ObjectFormat {
    use Arch::*;
    let is_mainstream = matches!(arch, AArch64 | AArch64Ilp32 | Arm | Thumb | X86 | X86_64);
    let is_power = matches!(arch, PowerPc | PowerPc64);
    match (arch, os) {
        (Dxil, _) => ObjectFormat::DxContainer,
        (SpirV | SpirV32 | SpirV64, _) => ObjectFormat::SpirV,
        (Wasm32 | Wasm64, _) => ObjectFormat::Wasm,
        (SystemZ, Some(Os::ZOs)) => ObjectFormat::Goff,
        (_, Some(Os::Aix)) if is_power => ObjectFormat::Xcoff,
        (_, Some(Os::Windows | Os::Uefi)) if is_mainstream => ObjectFormat::Coff,
        (_, Some(os)) if os.is_darwin() && (is_mainstream || is_power) => ObjectFormat::MachO,
        _ => ObjectFormat::Elf,
    }
}

impl FromStr for Triple {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Triple").field(&self.text).finish()
    }
}

impl PartialEq for Triple {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

impl Eq for Triple {}

impl core::hash::Hash for Triple {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.parts.hash(state);
    }
}
