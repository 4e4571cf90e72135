//! The facts about a memref as text, with a drawing if it is small, and as JSON.

use std::collections::BTreeMap;

use ir_attrs::Dim;
use serde_json::json;

use super::facts::{Element, Facts};

/// The most elements, and the most words, that are drawn.
const DRAWN: i64 = 64;
/// A word with more slots than this takes several lines.
const SLOTS_PER_LINE: usize = 8;

fn or_unknown(number: Option<impl ToString>) -> String {
    number.map_or("?".to_owned(), |number| number.to_string())
}

pub(super) fn text(facts: &Facts, element: Option<Element>) -> String {
    let mut rows = vec![
        ("type", facts.ty.clone()),
        ("strides", format!("{:?}", facts.layout.strides())),
        ("offset", facts.layout.offset().to_string()),
        ("contiguous", if facts.is_contiguous { "yes" } else { "no" }.to_owned()),
        ("elements", or_unknown(facts.count)),
        ("extent", or_unknown(facts.extent)),
    ];
    if let Some(packing) = facts.packing {
        rows.push((
            "storage",
            format!("{} to each {}-bit word", packing.per_word(), packing.word_bits()),
        ));
    }
    rows.push(("bytes", or_unknown(facts.bytes())));
    if let Some(Element { index, position, place }) = element {
        let place = place
            .map_or(String::new(), |place| format!(", word {}, bit {}", place.word, place.bit));
        rows.push(("element", format!("{index:?} is at position {position}{place}")));
    }
    let table: String = rows.iter().map(|(name, value)| format!("{name:<12}{value}\n")).collect();
    table + &drawing(facts).unwrap_or_default()
}

/// A line for each word, with its slots from the low bits up. Elements that share one are joined.
fn drawing(facts: &Facts) -> Option<String> {
    let (words, packing) = facts.words.zip(facts.packing)?;
    let length = words.end.checked_sub(words.start)?;
    if !(1..=DRAWN).contains(&length) || length * i64::from(packing.per_word()) > 4 * DRAWN {
        return None;
    }
    let mut slots = BTreeMap::<_, String>::new();
    for Element { index, place, .. } in facts.elements(DRAWN)? {
        let slot = slots.entry((place?.word, place?.bit)).or_default();
        *slot += &format!(
            "{}{}",
            if slot.is_empty() { "" } else { "=" },
            format!("{index:?}").replace(' ', "")
        );
    }
    let bits: Vec<i64> =
        (0..packing.word_bits()).step_by(packing.element_bits() as usize).map(i64::from).collect();
    let width = slots.values().map(String::len).max()?.max("bit 00".len());
    let line = |label: String, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("  {cell:<width$}")).collect();
        format!("{label:>7}{}\n", cells.trim_end())
    };
    let header = bits.iter().take(SLOTS_PER_LINE).map(|bit| format!("bit {bit}")).collect();
    let mut drawing = format!("\n{}", line("word".to_owned(), header));
    for word in words.start..words.end {
        for bits in bits.chunks(SLOTS_PER_LINE) {
            let label = if bits[0] == 0 { word.to_string() } else { format!("+{}", bits[0]) };
            let cells =
                bits.iter().map(|&bit| slots.remove(&(word, bit)).unwrap_or(".".to_owned()));
            drawing += &line(label, cells.collect());
        }
    }
    Some(drawing)
}

/// A number that is dynamic or unknown is `null`.
pub(super) fn json(facts: &Facts, element: Option<Element>) -> String {
    let numbers = |dims: &[Dim]| dims.iter().map(|dim| dim.get()).collect::<Vec<_>>();
    let mut report = json!({
        "type": facts.ty,
        "shape": numbers(&facts.shape),
        "strides": numbers(facts.layout.strides()),
        "offset": facts.layout.offset().get(),
        "contiguous": facts.is_contiguous,
        "elements": facts.count,
        "extent": facts.extent,
        "element_bits": facts.packing.map(|packing| packing.element_bits()),
        "storage_bits": facts.packing.map(|packing| packing.word_bits()),
        "bytes": facts.bytes().and_then(|bytes| u64::try_from(bytes).ok()),
    });
    if let Some(Element { index, position, place }) = element {
        let (word, bit) = place.map(|place| (place.word, place.bit)).unzip();
        report["element"] =
            json!({ "index": index, "position": position, "word": word, "bit": bit });
    }
    format!("{report:#}\n")
}
