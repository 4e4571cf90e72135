//! `--pass-pipeline`: passes in `mlir-opt`'s notation, each run on the ops that it is nested under.

use ir_attrs::{Error, Result};
use ir_ops::def::Traits;
use ir_ops::{Module, Op, Pass, Region};

use crate::driver::BoxedPass;

/// Stands for every op that passes can run on.
const ANY: &str = "any";

/// One pass of a pipeline.
#[derive(Debug, PartialEq)]
pub(super) struct Entry<'a> {
    /// The names of the ops that it is nested under, from the root on.
    pub anchors: Vec<&'a str>,
    pub name: &'a str,
    pub options: &'a str,
}

/// Reads a text such as `builtin.module(func.func(cse, canonicalize{top-down}), symbol-dce)`.
pub(super) fn parse(text: &str) -> Result<Vec<Entry<'_>>> {
    let (mut entries, mut anchors, mut rest) = (Vec::new(), Vec::new(), text.trim());
    let unwrapped = || {
        Error::invalid("wrap the passes in the name of the root op, as in `builtin.module(cse)`")
    };
    while !rest.is_empty() {
        let (name, after) =
            rest.split_at(rest.find(['(', ')', '{', '}', ',']).unwrap_or(rest.len()));
        let (name, (options, after)) = (name.trim(), split_options(after)?);
        rest = after.trim_start();
        if let Some(inside) =
            rest.strip_prefix('(').filter(|_| !name.is_empty() && options.is_empty())
        {
            anchors.push(name);
            rest = inside.trim_start();
            continue;
        } else if anchors.is_empty() {
            return Err(unwrapped());
        } else if !name.is_empty() {
            entries.push(Entry { anchors: anchors.clone(), name, options });
        }
        while let Some(after) = rest.strip_prefix(')') {
            anchors.pop().ok_or_else(|| Error::invalid("a `)` closes nothing"))?;
            rest = after.trim_start();
        }
        rest = match rest.strip_prefix(',') {
            _ if rest.is_empty() => rest,
            Some(_) if anchors.is_empty() => return Err(unwrapped()),
            Some(after) => after.trim_start(),
            None => {
                return Err(Error::invalid(format!(
                    "expected `,` or `)` before `{}`",
                    rest.escape_debug()
                )));
            }
        };
    }
    match anchors.last() {
        Some(open) => {
            Err(Error::invalid(format!("the `(` after `{}` is not closed", open.escape_debug())))
        }
        None => Ok(entries),
    }
}

/// What stands in the braces at the start of `text`, if there are any, and what follows them.
fn split_options(text: &str) -> Result<(&str, &str)> {
    let Some(inside) = text.strip_prefix('{') else { return Ok(("", text)) };
    let mut depth = 1;
    let end = inside.find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    });
    let end = end.ok_or_else(|| Error::invalid("a `{` is not closed"))?;
    Ok((&inside[..end], &inside[end + 1..]))
}

/// Runs a pass on each op that its anchors lead to.
pub(super) struct Nested {
    pub anchors: Vec<String>,
    pub pass: BoxedPass,
}

impl Pass for Nested {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        self.run_on_threads(module, 1)
    }

    fn run_on_threads(&self, module: &mut Module<'_>, threads: usize) -> Result<()> {
        let Some((outermost, inner)) = self.anchors.split_first() else {
            return self.pass.run_on_threads(module, threads);
        };
        let mut targets = vec![module.root()];
        if outermost != ANY && module.root().name() != outermost {
            let wanted = outermost.escape_debug();
            return Err(module
                .root()
                .error(format_args!("is the root, but the pipeline is for `{wanted}`")));
        }
        if inner.is_empty() {
            return self.pass.run_on_threads(module, threads);
        }
        let is_isolated = |op: &Op<'_>| op.has_trait(Traits::ISOLATED_FROM_ABOVE);
        for anchor in inner {
            let children = targets.into_iter().flat_map(Op::regions).flat_map(Region::ops);
            targets = children
                .filter(|op| op.name() == anchor || (anchor == ANY && is_isolated(op)))
                .collect();
            if let Some(open) = targets.iter().find(|op| !is_isolated(op)) {
                return Err(open.error(
                    "is not known to be isolated from above, so no pass can run on it alone",
                ));
            }
        }
        let targets = Vec::from_iter(targets.into_iter().map(Op::id));
        targets.into_iter().try_for_each(|op| module.with_root(op, |module| self.pass.run(module)))
    }
}
