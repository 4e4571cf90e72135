//! Constraints on types.

use ir_attrs::{Result, Type};
use ir_ops::def::{Predicate, TypeConstraint};

use super::Translator;
use crate::cpp::{Expr, last_part, short_path};
use crate::predicates::{self, builtin};
use crate::{Record, keep};

impl<'r> Translator<'r> {
    /// The constraint, and whether all of it is understood.
    pub(super) fn type_constraint(
        &mut self,
        record: Record<'r>,
    ) -> Result<(&'static TypeConstraint, bool)> {
        if let Some(&known) = self.types.get(record.name()) {
            return Ok(known);
        }
        let (tree, is_whole) = self.condition(record)?;
        let predicate = tree.finish();
        let mut constraint =
            TypeConstraint::of(self.words(record, &predicate, is_whole), predicate);
        let built = self.built_type(record).filter(|_| !matches!(predicate, Predicate::Is(_)));
        if let Some(text) = built {
            constraint = constraint.built_as(keep::text(&text));
        }
        let class = self.classes.get(record.text("cppType")).filter(|class| class.is_stripped);
        if let Some(class) = class {
            constraint = constraint.stripped_of(class.kind);
        }
        Ok(*self.types.entry(record.name()).or_insert((keep::value(constraint), is_whole)))
    }

    pub(super) fn words(
        &self,
        record: Record<'_>,
        predicate: &Predicate,
        is_whole: bool,
    ) -> &'static str {
        keep::text(&predicates::words(&self.ctx, record, predicate, is_whole))
    }

    /// The builtin scalar that a constraint builds.
    pub(super) fn built_scalar(&self, record: Record<'_>) -> Option<Type> {
        let ty = self.ctx.parse_type(self.built_type(record)?).ok()?;
        (ty.is_number() || ty == Type::INDEX).then_some(ty)
    }

    /// The text of the type that a constraint's `builderCall` makes.
    fn built_type(&self, record: Record<'_>) -> Option<String> {
        self.type_text(&Expr::parse(record.text("builderCall"))?)
    }

    fn type_text(&self, call: &Expr<'_>) -> Option<String> {
        let (class, arguments) = match call {
            Expr::Method("getType", class, arguments) => (*class, &arguments[1..]),
            Expr::Method(getter, _, arguments) => (getter.strip_prefix("get")?, &arguments[1..]),
            _ => {
                let (path, _, arguments) = call.as_call()?;
                (path.strip_suffix("::get")?, arguments)
            }
        };
        let is_context = |argument: &&Expr<'_>| matches!(argument, Expr::Method("getContext", ..));
        let arguments: Vec<_> = arguments.iter().filter(|argument| !is_context(argument)).collect();
        match (short_path(class), &arguments[..]) {
            ("IntegerType", [width]) => Some(format!("i{}", width.as_integer()?)),
            ("IntegerType", [width, Expr::Name(signed, _)]) => {
                let prefix = match last_part(signed) {
                    "true" | "Signed" => "si",
                    "false" | "Unsigned" => "ui",
                    _ => "i",
                };
                Some(format!("{prefix}{}", width.as_integer()?))
            }
            ("VectorType", [shape, element]) => {
                let sizes = shape.as_integers().or_else(|| Some(vec![shape.as_integer()?]))?;
                let sizes: String = sizes.iter().map(|size| format!("{size}x")).collect();
                Some(format!("vector<{sizes}{}>", self.type_text(element)?))
            }
            (name, [])
                if let Some(ty) =
                    name.strip_suffix("Type").and_then(|it| builtin::scalar(&self.ctx, it)) =>
            {
                Some(ty.display(&self.ctx).to_string())
            }
            (_, []) => self
                .classes
                .get(class)
                .filter(|it| it.needs_no_parameter())
                .map(|it| format!("!{}", it.kind)),
            // One number is written alone in nearly every format, and the verifier has the last word.
            (_, [number]) => {
                Some(format!("!{}<{}>", self.classes.get(class)?.kind, number.as_integer()?))
            }
            _ => None,
        }
    }
}
