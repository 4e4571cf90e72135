//! Reports as a table with a drawing of each struct, or as JSON.

use serde_json::{Value, json};

use super::Report;
use crate::commands::datalayout::{Side, columns};

/// A struct of up to this many bytes is drawn with a character for each.
const DRAWING_WIDTH: u64 = 48;

pub(super) fn json(reports: &[Report]) -> String {
    let object = |report: &Report| {
        let mut object = json!({
            "type": report.ty,
            "size_bits": report.bits.minimum(),
            "store_size": report.store_size.minimum(),
            "alloc_size": report.alloc_size.minimum(),
            "abi_align": report.abi_alignment,
            "preferred_align": report.preferred_alignment,
        });
        if let Some(name) = &report.name {
            object["name"] = name.as_str().into();
        }
        if let Some(fields) = &report.fields {
            object["offsets"] = fields.iter().map(|(_, place)| place.offset).collect();
        }
        if report.bits.is_scalable() {
            object["scalable"] = true.into();
        }
        object
    };
    format!("{:#}\n", reports.iter().map(object).collect::<Value>())
}

pub(super) fn table(reports: &[Report]) -> String {
    let mut rows = vec![["bits", "store", "alloc", "abi", "preferred", "type"].map(String::from)];
    rows.extend(reports.iter().map(|report| {
        [
            report.bits.to_string(),
            report.store_size.to_string(),
            report.alloc_size.to_string(),
            report.abi_alignment.to_string(),
            report.preferred_alignment.to_string(),
            report.title().to_owned(),
        ]
    }));
    let mut sides = [Side::Right; 6];
    sides[5] = Side::Left;
    reports
        .iter()
        .filter_map(drawing)
        .fold(columns(&rows, sides), |text, drawing| text + "\n" + &drawing)
}

/// A line for each field and each run of padding, with a bar that shows where it lies.
fn drawing(report: &Report) -> Option<String> {
    let fields = report.fields.as_ref().filter(|fields| !fields.is_empty())?;
    let total = report.alloc_size.minimum();
    let scale = total.div_ceil(DRAWING_WIDTH).max(1);
    let row = |offset: u64, size: u64, mark: &str, name: &str| {
        let (start, end) = (offset / scale, offset.saturating_add(size).div_ceil(scale));
        let cell = |cell| if size > 0 && (start..end).contains(&cell) { mark } else { " " };
        let bar: String = (0..total.div_ceil(scale)).map(cell).collect();
        let [offset, size] =
            [offset, size].map(|bytes| report.alloc_size.with_minimum(bytes).to_string());
        [offset, size, format!("|{bar}|"), name.to_owned()]
    };
    let mut rows = vec![["offset", "size", "", "field"].map(String::from)];
    for (name, place) in fields {
        rows.push(row(place.offset, place.store_size, "#", name));
        if place.padding > 0 {
            rows.push(row(place.offset + place.store_size, place.padding, ".", "padding"));
        }
    }
    Some(format!(
        "{}\n{}",
        report.title(),
        columns(&rows, [Side::Right, Side::Right, Side::Left, Side::Left])
    ))
}
