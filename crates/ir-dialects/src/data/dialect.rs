//! A dialect that is a table, and what is written by hand for it.

use std::sync::OnceLock;

use ir_attrs::{Context, KindDef, KindTable, Result};
use ir_ops::def::{
    DialectDef, Directive, Hooks, OpDef, Presence, Rule, TypeConstraint, ValueGroupDef,
};

use super::table::{Table, keep, keep_all};

/// What is written by hand for a dialect.
pub(crate) struct Extras {
    pub(crate) ops: &'static [Amendment],
    /// An op whose format names one that is missing keeps the generic form.
    pub(crate) directives: &'static [Directive],
    /// Kinds that replace those of the table, which has only the names of those that need C++.
    pub(crate) kinds: fn() -> Result<Vec<KindDef>>,
    /// Runs on registration, for the dialects that it uses and for kinds that are Rust types.
    pub(crate) setup: fn(&mut Context),
}

impl Extras {
    pub(crate) const NONE: Self =
        Self { ops: &[], directives: &[], kinds: || Ok(Vec::new()), setup: |_| {} };
}

/// A change to some ops of a table.
pub(crate) struct Amendment {
    mnemonics: &'static str,
    format: Option<&'static str>,
    rules: &'static [Rule],
    constraints: &'static [(&'static str, &'static TypeConstraint)],
    default: Option<(&'static str, &'static str)>,
    row: fn(OpDef) -> OpDef,
    hooks: Option<fn(Hooks) -> Hooks>,
}

/// Starts an amendment to the ops whose names, without the dialect, are listed with spaces between
/// them. A name that ends in `*` stands for all that start so.
pub(crate) const fn ops(mnemonics: &'static str) -> Amendment {
    Amendment {
        mnemonics,
        format: None,
        rules: &[],
        constraints: &[],
        default: None,
        row: |row| row,
        hooks: None,
    }
}

impl Amendment {
    /// Gives them a format, in place of any in the table.
    pub(crate) const fn format(self, format: &'static str) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Gives them further rules, from which the types that a format leaves out may follow.
    pub(crate) const fn rules(self, rules: &'static [Rule]) -> Self {
        Self { rules, ..self }
    }

    /// Gives the operands and results of these names another constraint.
    pub(crate) const fn constrain(
        self,
        constraints: &'static [(&'static str, &'static TypeConstraint)],
    ) -> Self {
        Self { constraints, ..self }
    }

    /// Gives an attribute the default that C++ computes, as MLIR text.
    pub(crate) const fn default(self, name: &'static str, text: &'static str) -> Self {
        Self { default: Some((name, text)), ..self }
    }

    /// Changes their rows in any other way.
    pub(crate) const fn row(self, row: fn(OpDef) -> OpDef) -> Self {
        Self { row, ..self }
    }

    /// Gives them hooks.
    pub(crate) const fn hooks(self, hooks: fn(Hooks) -> Hooks) -> Self {
        Self { hooks: Some(hooks), ..self }
    }

    fn apply(&self, mut row: OpDef) -> OpDef {
        row.format = self.format.or(row.format);
        if !self.rules.is_empty() {
            row.rules = keep_all(row.rules.iter().chain(self.rules).copied());
        }
        for &(name, constraint) in self.constraints {
            let constrained = |&(mut group): &ValueGroupDef| {
                group.constraint = if group.name == name { constraint } else { group.constraint };
                group
            };
            row.operands = keep_all(row.operands.iter().map(constrained));
            row.results = keep_all(row.results.iter().map(constrained));
        }
        if let Some((name, text)) = self.default {
            row.attrs = keep_all(row.attrs.iter().map(|&(mut attr)| {
                attr.presence =
                    if attr.name == name { Presence::Stored(text) } else { attr.presence };
                attr
            }));
        }
        (self.row)(row)
    }

    /// Where the ops are among `rows`, which are sorted by name.
    fn places(&self, dialect: &str, rows: &[OpDef]) -> Vec<usize> {
        let mnemonic = |row: &OpDef| &row.name[dialect.len() + 1..];
        let places = |pattern: &str| {
            let stem = pattern.trim_end_matches('*');
            let fits = |name: &str| name == pattern || stem != pattern && name.starts_with(stem);
            let first = rows.partition_point(|row| mnemonic(row) < stem);
            let count = rows[first..].iter().take_while(|row| fits(mnemonic(row))).count();
            assert!(count > 0, "the table of `{dialect}` has no op `{pattern}`");
            first..first + count
        };
        self.mnemonics.split_whitespace().flat_map(places).collect()
    }
}

/// A table and its extras. Its ops and its kinds are each decoded once, for all contexts.
pub(crate) struct DataDialect {
    name: &'static str,
    text: &'static str,
    extras: Extras,
    close: fn(&mut Context, &str),
    table: OnceLock<Table>,
    ops: OnceLock<DialectDef>,
    kinds: OnceLock<KindTable>,
}

impl DataDialect {
    pub(crate) const fn new(name: &'static str, text: &'static str, extras: Extras) -> Self {
        // Its last line is read here, so that registering does not bring the table into memory.
        let close: fn(&mut Context, &str) = match text.as_bytes().last_chunk() {
            Some(b"all\n") => Context::close_dialect,
            Some(b"pes\n") => Context::close_dialect_types,
            _ => |_, _| {},
        };
        Self {
            name,
            text,
            extras,
            close,
            table: OnceLock::new(),
            ops: OnceLock::new(),
            kinds: OnceLock::new(),
        }
    }

    pub(crate) fn set_up(&self, ctx: &mut Context, kinds: fn() -> &'static KindTable) {
        ctx.defer_kinds(self.name, kinds);
        (self.close)(ctx, self.name);
        (self.extras.setup)(ctx);
    }

    fn table(&self) -> &Table {
        self.table.get_or_init(|| Table::new(self.text))
    }

    pub(crate) fn ops(&self) -> &DialectDef {
        self.ops.get_or_init(|| {
            let (mut rows, mut hooked) = (self.table().ops(), Vec::new());
            for amendment in self.extras.ops {
                for place in amendment.places(self.name, &rows) {
                    rows[place] = amendment.apply(rows[place]);
                    hooked.extend(amendment.hooks.map(|add| (place, add)));
                }
            }
            let rows = keep_all(rows.into_iter().map(keep));
            let hooks = hooked.into_iter().map(|(place, add)| add(Hooks::on(rows[place])));
            DialectDef::new(self.name, rows)
                .hooks(keep_all(hooks))
                .directives(self.extras.directives)
        })
    }

    pub(crate) fn kinds(&self) -> &KindTable {
        self.kinds.get_or_init(|| {
            let mut kinds = self.table().kinds();
            let written = (self.extras.kinds)().expect("a dialect's own kinds are sound");
            written.into_iter().for_each(|def| kinds.define(def));
            kinds
        })
    }
}

/// Defines `DIALECT` and `register` for the dialect that has this name and a table in `generated`.
/// Further settings of its [`DialectDef`] may follow the [`Extras`], as `.method(argument)`.
macro_rules! data_dialect {
    ($name:literal) => {
        $crate::data::data_dialect!($name, $crate::data::Extras::NONE);
    };
    ($name:literal, $extras:expr $(, $(.$setting:ident($($argument:expr)?))+)?) => {
        static DATA: $crate::data::DataDialect = $crate::data::DataDialect::new(
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/data/generated/", $name, ".txt")),
            $extras,
        );

        /// The dialect. Its ops are [deferred](ir_ops::def::DialectDef::deferred).
        pub static DIALECT: ir_ops::def::DialectDef = ir_ops::def::DialectDef::new($name, &[])
            .allow_unknown_kinds()
            .deferred(|| DATA.ops())
            .setup(|ctx| DATA.set_up(ctx, || DATA.kinds()))
            $($(.$setting($($argument)?))+)?;

        /// Makes the dialect known to a context. Its table is decoded when a text first uses it.
        pub fn register(ctx: &mut ir_attrs::Context) {
            DIALECT.register(ctx);
        }
    };
}

pub(crate) use data_dialect;
