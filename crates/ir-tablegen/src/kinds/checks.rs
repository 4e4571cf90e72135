//! The constraints that parameters are declared with, such as `AnyTypeOf<[F16, F32]>:$element`.

use ir_attrs::{Context, Result};
use ir_ops::def::Predicate;
use rustc_hash::FxHashMap;

use crate::predicates::{self, Subject};
use crate::{KnownClass, Record, Records, classes};

/// What one constraint asks of a parameter.
#[derive(Debug)]
pub(super) struct Check {
    pub(super) predicate: Predicate,
    /// What completes "must be".
    pub(super) description: String,
    /// Whether all of it is understood.
    pub(super) is_whole: bool,
}

/// The checks of a file, by the name of their record. Predicates are never freed, so these are made
/// once and not for each context.
#[derive(Debug)]
pub(crate) struct Checks(FxHashMap<String, Result<Check>>);

impl Checks {
    pub(crate) fn new(records: &Records, known: &[KnownClass]) -> Self {
        let (ctx, classes) = (Context::new(), classes::kinds(records, known));
        let subject = Subject { ctx: &ctx, classes: &classes, variable: "$_self" };
        let params = records.instances("AttrOrTypeDef").flat_map(|kind| kind.dag("parameters"));
        let mut checks = FxHashMap::default();
        for record in params.filter_map(|(_, _, record)| record) {
            // The class of a parameter already says which kind it is.
            if record.is("Constraint") && !record.is("AttrOrTypeDef") {
                checks.entry(record.name().into()).or_insert_with(|| Check::new(subject, record));
            }
        }
        Self(checks)
    }

    pub(super) fn of(&self, param: Record<'_>) -> Result<Option<&Check>> {
        self.0.get(param.name()).map(|check| check.as_ref().map_err(Clone::clone)).transpose()
    }
}

impl Check {
    fn new(subject: Subject<'_, '_>, constraint: Record<'_>) -> Result<Self> {
        let (tree, is_whole) = predicates::condition(subject, constraint)?;
        let predicate = tree.finish();
        let description = predicates::words(subject.ctx, constraint, &predicate, is_whole);
        Ok(Self { predicate, description, is_whole })
    }
}
