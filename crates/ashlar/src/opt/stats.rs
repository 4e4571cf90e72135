//! `--print-op-stats`: how many ops of each name there are, on standard error.

use std::collections::BTreeMap;
use std::io::Write;

use ir_ops::Module;

use crate::driver::Observer;
use crate::driver::options::PassOptions;
use crate::io::excerpt::visible;

pub(super) const FLAG: &str = "print-op-stats";
pub(super) const HELP: &str = "Count the ops of each name, on standard error [json]";

pub(super) fn observer(options: &str, after_passes: usize) -> ir_attrs::Result<Observer> {
    let mut options = PassOptions::new(options);
    let look: fn(&Module<'_>) = match options.switch("json")? {
        true => |module| show(&as_json(&counts(module))),
        false => |module| show(&as_table(&counts(module))),
    };
    options.finish().map(|()| Observer { after_passes, look })
}

type Counts<'m> = BTreeMap<&'m str, usize>;

fn counts<'m>(module: &'m Module<'_>) -> Counts<'m> {
    let mut counts = Counts::new();
    module.root().walk().for_each(|op| *counts.entry(op.name()).or_default() += 1);
    counts
}

fn show(text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = std::io::stderr().write_all(text.as_bytes());
}

fn as_json(counts: &Counts<'_>) -> String {
    let line = |(&name, count)| format!("  {} : {count}", serde_json::Value::from(name));
    format!("{{\n{}\n}}\n", Vec::from_iter(counts.iter().map(line)).join(",\n"))
}

/// The names line up at their first dot.
fn as_table(counts: &Counts<'_>) -> String {
    let rows = Vec::from_iter(counts.iter().map(|(name, count)| {
        let (dialect, op) = match name.split_once('.') {
            Some((dialect, op)) if !op.is_empty() => (dialect, op),
            Some((only, _)) => ("", only),
            None => ("", *name),
        };
        (visible(dialect.as_bytes()), visible(op.as_bytes()), count)
    }));
    let left = rows.iter().map(|(dialect, ..)| dialect.len()).max().unwrap_or(0);
    let right = rows.iter().map(|(_, op, _)| op.len()).max().unwrap_or(0);
    let mut table = String::from("Operations encountered:\n-----------------------\n");
    for (dialect, op, count) in &rows {
        // A width in a format string may not exceed 65535, and a name may.
        let (before, after) = (" ".repeat(left - dialect.len()), " ".repeat(right - op.len()));
        let dot = if dialect.is_empty() { ' ' } else { '.' };
        table += &format!("  {before}{dialect}{dot}{op}{after} , {count}\n");
    }
    table
}
