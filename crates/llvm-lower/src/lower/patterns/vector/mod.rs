//! The `vector` dialect, for vectors of one dimension or none. One of none has a single lane.

mod lanes;
mod masks;
mod memory;
mod print;
mod reductions;
mod transfers;

use super::Patterns;

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    lanes::add(patterns);
    masks::add(patterns);
    memory::add(patterns);
    reductions::add(patterns);
    transfers::add(patterns);
    patterns.add(print::lower);
}
