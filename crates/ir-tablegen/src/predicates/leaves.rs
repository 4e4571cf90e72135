//! What the C++ in one leaf of a predicate asks.

use ir_attrs::{Context, TypeKind};
use ir_ops::def::{Measure, Predicate, Step};

use super::builtin;
use super::tree::Tree::{self, All, Any, Leaf, OneOf, Unknown};
use crate::classes::Classes;
use crate::cpp::{Expr, last_part, short_path};
use crate::keep;

/// Reads expressions about one variable.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a, 'r> {
    pub(crate) ctx: &'a Context,
    pub(crate) classes: &'a Classes<'r>,
    pub(crate) variable: &'a str,
}

/// A part of the subject, and the class that it was last cast to.
struct Place<'e> {
    path: Vec<Step>,
    class: &'e str,
}

impl Subject<'_, '_> {
    pub(crate) fn condition(self, expr: &Expr<'_>) -> Tree {
        match expr {
            Expr::Not(inner) => self.condition(inner).negated(),
            Expr::Binary("&&", a, b) => All(vec![self.condition(a), self.condition(b)]),
            Expr::Binary("||", a, b) => Any(vec![self.condition(a), self.condition(b)]),
            Expr::Binary(operator, a, b) => self.comparison(operator, a, b).unwrap_or(Unknown),
            Expr::Name("true", _) => Tree::TRUE,
            Expr::Name("false", _) => Tree::TRUE.negated(),
            // The subject is never null.
            Expr::Name(name, _) if *name == self.variable => Tree::TRUE,
            _ => self.test(expr).unwrap_or(Unknown),
        }
    }

    /// The way from the subject to what `expr` gives.
    pub(crate) fn path(self, expr: &Expr<'_>) -> Option<Vec<Step>> {
        self.place(expr).map(|place| place.path)
    }

    fn test(self, expr: &Expr<'_>) -> Option<Tree> {
        let (name, template, arguments) = called(expr)?;
        let (tree, tested) = match (name, arguments) {
            ("isa" | "isa_and_nonnull" | "isa_and_present", [tested]) => {
                (Any(template.split(',').map(|class| self.class(class)).collect()), tested)
            }
            ("hasTrait", [tested]) if last_part(template) == "ValueSemantics" => {
                let kinds = [TypeKind::Vector, TypeKind::Tensor];
                (Any(kinds.map(|kind| Leaf(Predicate::IsType(kind))).into()), tested)
            }
            ("is_contained", [list, number]) => {
                let (path, measure) = self.measure(number)?;
                return Some(OneOf(measure, list.as_integers()?).at(&path));
            }
            _ if !matches!(expr, Expr::Method(..)) => return None,
            (_, [tested]) => (builtin::test(self.ctx, name, None)?, tested),
            (_, [tested, width]) => {
                (builtin::test(self.ctx, name, Some(width.as_integer()?))?, tested)
            }
            _ => return None,
        };
        Some(tree.at(&self.place(tested)?.path))
    }

    fn class(self, path: &str) -> Tree {
        let of_dialect = || Some(Leaf(Predicate::IsKind(self.classes.get(path)?.kind)));
        match short_path(path) {
            // A dialect's type that is read from its definition does not show its shape.
            "ShapedType" => {
                let shaped = self.classes.all().filter(|class| class.has_interface("ShapedType"));
                let kinds = shaped.map(|class| Leaf(Predicate::IsKind(class.kind)));
                Any(builtin::class(self.ctx, "ShapedType").into_iter().chain(kinds).collect())
            }
            name => builtin::class(self.ctx, name).or_else(of_dialect).unwrap_or(Unknown),
        }
    }

    fn comparison(self, operator: &str, left: &Expr<'_>, right: &Expr<'_>) -> Option<Tree> {
        if let ("==", Expr::Method("getShape", _, shaped), Some(sizes)) =
            (operator, left, right.as_integers())
        {
            let rank = OneOf(Measure::Rank, vec![i64::try_from(sizes.len()).ok()?]);
            let sizes =
                (0..).zip(sizes).map(|(index, size)| OneOf(Measure::Size(index), vec![size]));
            return Some(
                All([rank].into_iter().chain(sizes).collect()).at(&self.path(shaped.first()?)?),
            );
        }
        let ((path, measure), bound) = (self.measure(left)?, right.as_integer()?);
        let within = |low, high| Leaf(Predicate::Within(measure, low, high));
        let tree = match operator {
            "==" => OneOf(measure, vec![bound]),
            "!=" => OneOf(measure, vec![bound]).negated(),
            ">=" => within(bound, i64::MAX),
            "<=" => within(i64::MIN, bound),
            ">" => within(bound.checked_add(1)?, i64::MAX),
            "<" => within(i64::MIN, bound.checked_sub(1)?),
            _ => return None,
        };
        Some(tree.at(&path))
    }

    fn measure(self, expr: &Expr<'_>) -> Option<(Vec<Step>, Measure)> {
        if let Expr::Binary("[]", shape, index) = expr
            && let Expr::Method("getShape", _, shaped) = &**shape
        {
            return Some((
                self.path(shaped.first()?)?,
                Measure::Size(index.as_integer()?.try_into().ok()?),
            ));
        }
        let Expr::Method(method, _, arguments) = expr else {
            // A native property is the number itself.
            return self.path(expr).filter(Vec::is_empty).map(|path| (path, Measure::Value));
        };
        let place = self.place(arguments.first()?)?;
        if let Some(name) = self.classes.get(place.class).and_then(|class| class.parameter(method))
        {
            return Some((place.path, Measure::Parameter(keep::text(name))));
        }
        let measure = match (*method, &arguments[1..]) {
            _ if self.is_defined_here(place.class) => return None,
            ("getRank", []) => Measure::Rank,
            ("getNumElements", []) => Measure::ElementCount,
            ("getWidth" | "getIntOrFloatBitWidth", []) => Measure::Width,
            ("getInt" | "getSInt" | "getUInt" | "getSExtValue", []) => Measure::Value,
            ("size", []) if place.class.ends_with("ArrayAttr") => Measure::Length,
            ("getDimSize", [Expr::Binary("+", rank, index)])
                if self.measure(rank)?.1 == Measure::Rank =>
            {
                Measure::Size(index.as_integer().filter(|&index| index < 0)?.try_into().ok()?)
            }
            ("getDimSize", [index]) => Measure::Size(index.as_integer()?.try_into().ok()?),
            _ => return None,
        };
        Some((place.path, measure))
    }

    /// Whether the class has a record, and so no behaviour beyond what that lists.
    fn is_defined_here(self, class: &str) -> bool {
        self.classes.get(class).is_some_and(|class| class.record.is_some())
    }

    fn place<'e>(self, expr: &Expr<'e>) -> Option<Place<'e>> {
        if matches!(expr, Expr::Name(name, _) if *name == self.variable) {
            return Some(Place { path: Vec::new(), class: "" });
        }
        let (name, template, [inner]) = called(expr)? else { return None };
        let Place { mut path, class } = self.place(inner)?;
        let parameter = self.classes.get(class).and_then(|class| class.parameter(name));
        let step = match (name, short_path(class)) {
            ("cast" | "dyn_cast", _) => return Some(Place { path, class: template }),
            _ if self.is_defined_here(class) => Step::Parameter(keep::text(parameter?)),
            ("getValue", "IntegerAttr") => return Some(Place { path, class }),
            ("getValue", "TypeAttr") => Step::HeldType,
            ("getType", _) => Step::Type,
            ("getElementType", _) => Step::Element,
            ("getElementTypeOrSelf", _) => Step::ElementOrSelf,
            ("getI1SameShape", _) => Step::WithElement(ir_attrs::Type::I1),
            _ => return None,
        };
        path.push(step);
        Some(Place { path, class: "" })
    }
}

/// The name, template arguments and arguments of any call. An object is the first argument.
fn called<'a, 'e>(expr: &'a Expr<'e>) -> Option<(&'e str, &'e str, &'a [Expr<'e>])> {
    match expr {
        Expr::Method(name, template, arguments) => Some((name, template, arguments)),
        _ => {
            expr.as_call().map(|(name, template, arguments)| (last_part(name), template, arguments))
        }
    }
}
