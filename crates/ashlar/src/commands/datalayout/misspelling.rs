//! LLVM passes over any word of a triple that it does not know, even a mistyped system.

use llvm_dl::{DataLayout, Environment, Os, Triple};

/// Among shorter words, real ones are a letter apart.
const SHORTEST: usize = 4;

/// An unknown word of `triple` that is one slip from a known one, with which `layout` would differ.
pub(super) fn find(triple: &str, layout: &DataLayout) -> Option<String> {
    if llvm_dl::targets().any(|known| known.triple == triple) {
        return None;
    }
    let systems = Os::ALL.iter().flat_map(|os| os.spellings());
    let known = systems.chain(Environment::ALL.iter().flat_map(|found| found.spellings()));
    let is_slip = |word: &&str| {
        let lower = word.to_ascii_lowercase();
        let unversioned = lower.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_near = |known: &&&str| strsim::osa_distance(unversioned, known) <= 1;
        let changes_layout = |known: &&str| {
            DataLayout::for_target(&triple.replace(word, known)).is_ok_and(|other| other != *layout)
        };
        word.len() >= SHORTEST && known.clone().filter(is_near).any(changes_layout)
    };
    // A triple has five words at most.
    Triple::parse(triple).ok()?.unknown_words().take(5).find(is_slip).map(str::to_owned)
}
