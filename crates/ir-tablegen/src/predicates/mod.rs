//! TableGen's predicates, as Ashlar's.

pub(crate) mod builtin;
mod describe;
mod leaves;
pub(crate) mod tree;

pub(crate) use describe::describe;
use ir_attrs::{Context, Error, Result};
use ir_ops::def::Predicate;
pub(crate) use leaves::Subject;
use tree::Tree;

use crate::Record;
use crate::cpp::Expr;

/// Far beyond any real predicate. They bound what a damaged or circular one can cost.
const MAX_NODES: usize = 4096;
const MAX_DEPTH: usize = 64;
const MAX_LEAF_BYTES: usize = 4096;

/// The tree for a `Pred` record. It is not simplified yet.
pub(crate) fn translate(subject: Subject<'_, '_>, predicate: Record<'_>) -> Result<Tree> {
    Walk { substitutions: Vec::new(), nodes: 0, depth: 0 }.tree(subject, predicate)
}

/// What a constraint asks of its subject, and whether all of it is understood.
pub(crate) fn condition(subject: Subject<'_, '_>, constraint: Record<'_>) -> Result<(Tree, bool)> {
    let Some(predicate) = constraint.get("predicate") else { return Ok((Tree::TRUE, true)) };
    let tree = translate(subject, predicate)?;
    let is_whole = tree.is_whole();
    Ok((tree.simplified(true), is_whole))
}

/// What completes "must be". Only its author's summary can say what C++ checks.
pub(crate) fn words(
    ctx: &Context,
    constraint: Record<'_>,
    predicate: &Predicate,
    is_whole: bool,
) -> String {
    let summary = constraint.text("summary").split_whitespace().collect::<Vec<_>>().join(" ");
    match is_whole || summary.is_empty() {
        true => describe(ctx, predicate),
        false => summary.replace(char::is_control, ""),
    }
}

/// The tree for a predicate on an op, taken as one on the type of its value `name`.
pub(crate) fn translate_on_type_of(
    subject: Subject<'_, '_>,
    predicate: Record<'_>,
    name: &str,
) -> Result<Tree> {
    let pattern = format!("${name}.getType()");
    // `$_self` would be the op, which is no type.
    let substitutions = vec![(pattern.as_str(), subject.variable), (subject.variable, "$_op")];
    Walk { substitutions, nodes: 0, depth: 0 }.tree(subject, predicate)
}

struct Walk<'r> {
    /// What is replaced in each leaf, and by what. The last applies first.
    substitutions: Vec<(&'r str, &'r str)>,
    nodes: usize,
    depth: usize,
}

impl<'r> Walk<'r> {
    fn tree(&mut self, subject: Subject<'_, '_>, predicate: Record<'r>) -> Result<Tree> {
        (self.nodes, self.depth) = (self.nodes + 1, self.depth + 1);
        if self.nodes > MAX_NODES || self.depth > MAX_DEPTH {
            let limits = format!("{MAX_NODES} parts or {MAX_DEPTH} levels");
            return Err(Error::invalid(format!("a predicate has more than {limits}")));
        }
        let tree = match predicate.get("kind").map(Record::name) {
            None => {
                let text = self.substituted(predicate.text("predExpr")).unwrap_or_default();
                Expr::parse(&text).map_or(Tree::Unknown, |expr| subject.condition(&expr))
            }
            Some("PredCombinerAnd") => Tree::All(self.children(subject, predicate)?),
            Some("PredCombinerOr") => Tree::Any(self.children(subject, predicate)?),
            Some("PredCombinerNot") => Tree::All(self.children(subject, predicate)?).negated(),
            Some("PredCombinerSubstLeaves") => {
                self.substitutions.push((predicate.text("pattern"), predicate.text("replacement")));
                let children = self.children(subject, predicate)?;
                self.substitutions.pop();
                Tree::All(children)
            }
            Some("PredCombinerConcat") => self.lambda(subject, predicate)?,
            Some(_) => Tree::Unknown,
        };
        self.depth -= 1;
        Ok(tree)
    }

    fn children(&mut self, subject: Subject<'_, '_>, parent: Record<'r>) -> Result<Vec<Tree>> {
        parent.records("children").map(|child| self.tree(subject, child)).collect()
    }

    /// MLIR wraps a predicate in a lambda to apply it to an element type, or to each item of an array.
    fn lambda(&mut self, subject: Subject<'_, '_>, predicate: Record<'r>) -> Result<Tree> {
        let [prefix, suffix] = ["prefix", "suffix"]
            .map(|field| self.substituted(predicate.text(field)).unwrap_or_default());
        let Some((before, after)) = prefix.split_once("](") else { return Ok(Tree::Unknown) };
        let parameter =
            after.split(')').next().and_then(|declaration| declaration.split(' ').next_back());
        let all_of =
            before.split_once("all_of(").and_then(|(_, rest)| Some(rest.rsplit_once(',')?.0));
        let argument = all_of.or_else(|| suffix.split_once('}').map(|(_, call)| call));
        let argument = argument.and_then(Expr::parse);
        let (Some(variable), Some(path)) =
            (parameter, argument.and_then(|expr| subject.path(&expr)))
        else {
            return Ok(Tree::Unknown);
        };
        let inner = Tree::All(self.children(Subject { variable, ..subject }, predicate)?);
        Ok(if all_of.is_some() { Tree::Each(Box::new(inner)) } else { inner }.at(&path))
    }

    fn substituted(&self, text: &str) -> Option<String> {
        let is_short = |text: &str| text.len() <= MAX_LEAF_BYTES;
        let mut text = Some(text).filter(|text| is_short(text))?.to_owned();
        for &(pattern, replacement) in self.substitutions.iter().rev() {
            if pattern.is_empty() || !is_short(replacement) {
                return None;
            }
            text = Some(text.replace(pattern, replacement)).filter(|text| is_short(text))?;
        }
        Some(text)
    }
}
