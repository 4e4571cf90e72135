//! The `affine` dialect: loops, conditions and memory accesses whose indices are affine maps.
//!
//! To compute indices while rewriting, see [`Rewriter::affine_apply`](crate::Rewriter::affine_apply).

mod access;
mod branch;
mod build;
mod dma;
mod fold;
#[rustfmt::skip]
mod generated;
mod index;
mod loops;
mod operands;
mod parallel;
mod scope;
mod simplify;

use ir_attrs::Context;

pub use dma::{AffineDmaStartOp, AffineDmaWaitOp, DmaAccess};
pub use generated::*;
pub use scope::{RoleCache, Roles, Verdict, is_valid_dim, is_valid_symbol};

use crate::def::{DialectDef, OpDef, join_ops};
use crate::interfaces::RegionBranchInterface;

static ALL_OPS: [&OpDef; generated::OPS.len() + dma::OPS.len()] =
    join_ops(&[generated::OPS, dma::OPS]);

/// The ops of the dialect.
pub static OPS: &[&OpDef] = &ALL_OPS;

/// The definition of the dialect.
pub static DIALECT: DialectDef = DialectDef::new("affine", OPS).hooks(crate::hooks! {
    AffineApplyOp { parse: index::parse_apply, print: index::print_apply, verify: index::verify_apply }
    AffineMinOp { parse: index::parse_min, print: index::print_min, verify: index::verify_min }
    AffineMaxOp { parse: index::parse_max, print: index::print_max, verify: index::verify_max }
    AffineDelinearizeIndexOp { verify: index::verify_delinearize }
    AffineLinearizeIndexOp { verify: index::verify_linearize }
    AffineLoadOp { parse: access::parse_load, print: access::print_load, verify: access::verify_load }
    AffineStoreOp { parse: access::parse_store, print: access::print_store, verify: access::verify_store }
    AffineVectorLoadOp {
        parse: access::parse_vector_load,
        print: access::print_vector_load,
        verify: access::verify_vector_load,
    }
    AffineVectorStoreOp {
        parse: access::parse_vector_store,
        print: access::print_vector_store,
        verify: access::verify_vector_store,
    }
    AffinePrefetchOp {
        parse: access::parse_prefetch,
        print: access::print_prefetch,
        verify: access::verify_prefetch,
    }
    AffineDmaStartOp { parse: dma::parse_start, print: dma::print_start, verify: dma::verify_start, effects: dma::start_effects }
    AffineDmaWaitOp { parse: dma::parse_wait, print: dma::print_wait, verify: dma::verify_wait, effects: dma::wait_effects }
    AffineForOp { parse: loops::parse_for, print: loops::print_for, verify_regions: loops::verify_for, warn: loops::warn_for }
    AffineParallelOp { parse: parallel::parse, print: parallel::print, verify: parallel::verify }
    AffineIfOp {
        parse: branch::parse_if,
        print: branch::print_if,
        verify: branch::verify_if,
        verify_regions: branch::verify_if_results,
    }
    AffineYieldOp { verify: branch::verify_yield }

    AffineForOp { interface: &COUNTED_LOOP }
    AffineParallelOp { interface: &RegionBranchInterface::LOOP }
    AffineIfOp { interface: &RegionBranchInterface::CHOICE }

    AffineLoadOp { interface: &access::LOAD }
    AffineStoreOp { interface: &access::STORE }
    AffineVectorLoadOp { interface: &access::VECTOR_LOAD }
    AffineVectorStoreOp { interface: &access::VECTOR_STORE }
    AffinePrefetchOp { interface: &access::PREFETCH }

    AffineForOp { interface: &build::FOR }
    AffineIfOp { interface: &build::IF }
    AffineParallelOp { interface: &build::PARALLEL }
    AffineLoadOp { interface: &build::LOAD }
    AffineDelinearizeIndexOp { interface: &build::DELINEARIZE }
})
.setup(setup)
.materialize_constant(super::arith::materialize_constant);

static COUNTED_LOOP: RegionBranchInterface = RegionBranchInterface::counted_loop("inits");

/// Registers the dialect, with `arith`, whose constants its folds make.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    super::arith::register(ctx);
    crate::def::add_static_hooks(ctx, simplify::HOOKS);
}
