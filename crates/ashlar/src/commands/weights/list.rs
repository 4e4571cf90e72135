//! `ashlar weights list`.

use std::cmp::Reverse;
use std::path::Path;

use ir_attrs::Context;
use ir_bytecode::weights::{Use, Weight};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::model::Model;
use crate::failure::Failure;
use crate::io::excerpt::visible;
use crate::io::output;
use crate::session::Session;

/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 60;

pub(super) fn run(session: &Session, path: &Path, json: bool) -> Result<(), Failure> {
    let ctx = session.context();
    let model = Model::open(session, &ctx, path)?;
    let mut weights = Vec::from_iter(model.weights());
    weights.sort_by_key(|weight| Reverse(weight.size()));
    let total = weights.iter().map(|weight| weight.size()).sum();
    output::print(&if json {
        as_json(&ctx, &weights, total)
    } else {
        as_table(&ctx, &weights, total)
    })
}

fn type_of(ctx: &Context, weight: &Weight) -> String {
    weight.declared_type().unwrap_or(weight.ty()).display(ctx).brief().to_string()
}

fn as_json(ctx: &Context, weights: &[&Weight], total: u64) -> String {
    let place = |it: &Use| json!({ "op": *it.op, "symbol": (!it.symbol.is_empty()).then_some(&*it.symbol) });
    let row = |weight: &&Weight| {
        let row = json!({
            "name": weight.name(),
            "type": type_of(ctx, weight),
            "bytes": weight.size(),
            "kind": if weight.is_resource() { "resource" } else { "dense" },
            "splat": weight.is_splat(),
            "has_data": weight.has_data(),
            "uses": Vec::from_iter(weight.uses().iter().map(place)),
        });
        format!("\n    {row}")
    };
    let rows = Vec::from_iter(weights.iter().map(row)).join(",");
    format!("{{\n  \"weights\": [{rows}\n  ],\n  \"total_bytes\": {total}\n}}\n")
}

fn uses(weight: &Weight) -> String {
    let Some((Use { op, symbol, is_own_symbol, .. }, others)) = weight.uses().split_first() else {
        return "-".into();
    };
    let first = match is_own_symbol {
        _ if symbol.is_empty() => op.to_string(),
        true => format!("{op} @{symbol}"),
        false => format!("{op} in @{symbol}"),
    };
    if others.is_empty() { first } else { format!("{first} and {} more", others.len()) }
}

fn as_table(ctx: &Context, weights: &[&Weight], total: u64) -> String {
    let row = |weight: &&Weight| {
        let remark = match weight {
            _ if weight.is_splat() => " (splat)",
            _ if !weight.has_data() => " (no data)",
            _ => "",
        };
        [
            weight.name().to_owned(),
            type_of(ctx, weight) + remark,
            weight.size().to_string(),
            uses(weight),
        ]
        .map(|cell| visible(cell.as_bytes()))
    };
    let mut rows = vec![["name", "type", "bytes", "used by"].map(String::from)];
    rows.extend(weights.iter().map(row));
    let plural = if weights.len() == 1 { "" } else { "s" };
    rows.push([
        "total".into(),
        format!("{} weight{plural}", weights.len()),
        total.to_string(),
        String::new(),
    ]);
    let widths = [0, 1, 2]
        .map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0).min(WIDEST_COLUMN));
    let line = |row: &[String; 4]| {
        let [a, b, c] = [0, 1, 2].map(|at| " ".repeat(widths[at].saturating_sub(row[at].width())));
        let [name, ty, bytes, uses] = row;
        format!("{name}{a}  {ty}{b}  {c}{bytes}  {uses}").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
