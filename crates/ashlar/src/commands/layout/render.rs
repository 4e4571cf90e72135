//! Reports as a table with a drawing of each struct, or as JSON.

use serde_json::{Value, json};

use super::{Report, Stretch, draw};
use crate::commands::datalayout::{Side, columns};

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

fn drawing(report: &Report) -> Option<String> {
    let fields = report.fields.as_ref().filter(|fields| !fields.is_empty())?;
    let mut stretches = Vec::new();
    for (name, place) in fields {
        stretches.push(Stretch::field(place.offset, place.store_size, name.clone()));
        if place.padding > 0 {
            stretches.push(Stretch::padding(place.offset + place.store_size, place.padding));
        }
    }
    let show = |bytes| report.alloc_size.with_minimum(bytes).to_string();
    Some(draw(report.title(), report.alloc_size.minimum(), &stretches, show))
}
