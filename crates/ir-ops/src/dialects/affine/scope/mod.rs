//! Which values may be the dimensions and symbols of affine maps.
//!
//! A symbol is fixed throughout the nearest affine scope, such as a function. A dimension may also
//! vary with affine loops. Where the answer depends on an unknown op, it is [`Verdict::Perhaps`]:
//! the verifier takes that as yes, and a rewrite as no.

mod chains;
mod rules;

use ir_attrs::Result;

use self::chains::{Memo, Short};
use crate::{Module, Op, Region, Value};

/// Whether `user` may take `value` as a dimension. Unknown ops get the benefit of the doubt, so a
/// rewrite asks a [`RoleCache`] instead.
#[doc(alias = "isValidDim")]
pub fn is_valid_dim(user: Op<'_>, value: Value) -> bool {
    RoleCache::default().roles(user, value).dim != Verdict::No
}

/// Whether `user` may take `value` as a symbol. Unknown ops get the benefit of the doubt, so a
/// rewrite asks a [`RoleCache`] instead.
#[doc(alias = "isValidSymbol")]
pub fn is_valid_symbol(user: Op<'_>, value: Value) -> bool {
    RoleCache::default().roles(user, value).symbol != Verdict::No
}

/// Works out the [`Roles`] of many values, following each chain of definitions once.
///
/// Its answers hold while ops are added. Start a new one after replacing or moving a definition.
///
/// ```
/// use ir_ops::dialects::affine::{self, RoleCache, Verdict};
///
/// let mut ctx = ir_attrs::Context::new();
/// affine::register(&mut ctx);
/// let text = r#"affine.for %i = 0 to 4 { %n = "other.size"() : () -> index }"#;
/// let module = ir_ops::parse(&ctx, text, &Default::default())?;
/// let size = module.root().walk().find(|op| op.name() == "other.size").unwrap();
/// let roles = RoleCache::default().roles(size, size.result(0));
/// assert_eq!(roles.symbol, Verdict::Perhaps, "it is one only if the op is pure");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct RoleCache(Memo);

impl RoleCache {
    /// What `user` may take `value` as.
    pub fn roles(&mut self, user: Op<'_>, value: Value) -> Roles {
        let (module, region) = (user.module(), user.parent_region());
        Short::roles(module, region, value).unwrap_or_else(|| self.0.roles(module, region, value))
    }
}

/// As [`RoleCache::roles`], with the cache that lasts for the current run of the verifier.
pub(super) fn verified_roles(user: Op<'_>, value: Value) -> Roles {
    let (module, region) = (user.module(), user.parent_region());
    Short::roles(module, region, value).unwrap_or_else(|| {
        module.with_verifier_notes(|memo: &mut Memo| memo.roles(module, region, value))
    })
}

/// What `user` may take `value` as, unless that takes a long chain of definitions to tell.
pub(super) fn quick_roles(user: Op<'_>, value: Value) -> Option<Roles> {
    Short::roles(user.module(), user.parent_region(), value)
}

/// Whether an `affine.apply` in `region` has to take `value` as a dimension. It can take any value
/// as one, so that is the answer for a chain too long to follow at once.
pub(super) fn needs_dim<'m>(
    module: &'m Module<'m>,
    region: Option<Region<'m>>,
    value: Value,
) -> bool {
    Short::roles(module, region, value).is_none_or(Roles::may_vary_with_loop)
}

/// Checks that the first `dims` of `operands` are valid dimensions, and the others valid symbols.
pub(super) fn verify_operands(op: Op<'_>, operands: &[Value], dims: usize) -> Result<()> {
    for (index, &operand) in operands.iter().enumerate() {
        let roles = verified_roles(op, operand);
        let (verdict, role, source) = match index < dims {
            true => (roles.dim, "dimension", "affine loop variables and symbols"),
            false => (roles.symbol, "symbol", "constants and top-level values"),
        };
        if verdict == Verdict::No {
            return Err(op.error(format_args!(
                "cannot take map operand {index} as a {role}: it must be an index that follows from {source}"
            )));
        }
    }
    Ok(())
}

/// Whether a value has a role, from the weakest answer to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// It does not.
    No,
    /// That depends on whether an unknown op is pure, or is an affine scope.
    Perhaps,
    /// It does, whatever the unknown ops are.
    Yes,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// What a value may serve as. Every symbol is a dimension too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roles {
    /// Whether it is a valid dimension.
    pub dim: Verdict,
    /// Whether it is a valid symbol.
    pub symbol: Verdict,
    follows_loop: bool,
}

impl Roles {
    const NONE: Self = Self::fixed(Verdict::No);
    const BOTH: Self = Self::fixed(Verdict::Yes);
    const LOOP_VARIABLE: Self = Self { dim: Verdict::Yes, symbol: Verdict::No, follows_loop: true };

    /// Whether it may be a dimension without being a symbol. `affine.apply` takes any other value
    /// as a symbol, even one with no role.
    pub fn may_vary_with_loop(self) -> bool {
        self.follows_loop && self.dim != Verdict::No && self.symbol != Verdict::Yes
    }

    const fn fixed(verdict: Verdict) -> Self {
        Self { dim: verdict, symbol: verdict, follows_loop: false }
    }

    fn or_fixed(self, verdict: Verdict) -> Self {
        Self { dim: self.dim.max(verdict), symbol: self.symbol.max(verdict), ..self }
    }

    fn and(self, other: Self) -> Self {
        Self {
            dim: self.dim.min(other.dim),
            symbol: self.symbol.min(other.symbol),
            follows_loop: self.may_vary_with_loop() || other.may_vary_with_loop(),
        }
    }
}
