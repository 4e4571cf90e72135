//! The word for an architecture, in which Arm also names a revision.

use super::names::{Arch, Word};

/// What Arm's revision says about the calling convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Profile {
    General,
    Microcontroller,
    Watch,
}

const MICROCONTROLLERS: [&str; 7] =
    ["v6m", "v6sm", "v7m", "v7em", "v8m.base", "v8m.main", "v8.1m.main"];

pub(super) fn read(word: &str) -> Option<(Arch, Profile)> {
    Arch::spelled(word).map(|arch| (arch, Profile::General)).or_else(|| with_revision(word))
}

/// A revision is `v` and a digit, and then anything: distributions add their own, as in `armv7hl`.
fn with_revision(word: &str) -> Option<(Arch, Profile)> {
    let (family, revision) = word.split_at(word.find('v')?);
    let (revision, ends_big) = revision.strip_suffix("eb").map_or((revision, false), |r| (r, true));
    let major = revision[1..].chars().next()?.to_digit(10)?;
    if revision.contains("eb") {
        return None;
    }
    // The smallest microcontrollers have no instructions but Thumb's.
    let is_thumb = family.starts_with("thumb") || matches!(revision, "v6m" | "v6sm");
    let arch = match (family, ends_big) {
        ("aarch64" | "arm64", false) if major >= 8 => Arch::AArch64,
        ("aarch64_be", false) | ("arm64", true) if major >= 8 => Arch::AArch64Be,
        ("thumb" | "thumbeb", _) if matches!(major, 2 | 3) => return None,
        ("arm" | "thumb", false) if is_thumb => Arch::Thumb,
        ("arm", false) => Arch::Arm,
        ("arm" | "thumb", true) | ("armeb" | "thumbeb", false) if is_thumb => Arch::ThumbEb,
        ("arm", true) | ("armeb", false) => Arch::ArmEb,
        _ => return None,
    };
    let profile = match revision {
        "v7k" => Profile::Watch,
        _ if MICROCONTROLLERS.contains(&revision) => Profile::Microcontroller,
        _ => Profile::General,
    };
    Some((arch, profile))
}
