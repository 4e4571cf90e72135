//! The `memref` dialect.

mod access;
mod atomics;
mod buffers;
mod casts;
mod copy;
mod globals;
mod queries;
mod views;

use super::Patterns;

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    access::add(patterns);
    atomics::add(patterns);
    buffers::add(patterns);
    casts::add(patterns);
    globals::add(patterns);
    queries::add(patterns);
    views::add(patterns);
    patterns.add(copy::lower);
}
