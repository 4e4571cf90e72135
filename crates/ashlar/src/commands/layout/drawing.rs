//! A struct as a line for each field and each run of padding, with a bar that shows where it lies.

use crate::commands::datalayout::{Side, columns};

/// A struct of up to this many bytes is drawn with a character for each.
const WIDTH: u64 = 48;

/// The bytes of a field, or of padding.
pub(crate) struct Stretch {
    offset: u64,
    size: u64,
    mark: &'static str,
    name: String,
}

impl Stretch {
    pub(crate) fn field(offset: u64, size: u64, name: String) -> Self {
        Self { offset, size, mark: "#", name }
    }

    pub(crate) fn padding(offset: u64, size: u64) -> Self {
        Self { offset, size, mark: ".", name: "padding".to_owned() }
    }

    pub(crate) fn end(&self) -> u64 {
        self.offset.saturating_add(self.size)
    }
}

/// `show` gives the text for a number of bytes.
pub(crate) fn draw(
    title: &str,
    total: u64,
    all: &[Stretch],
    show: impl Fn(u64) -> String,
) -> String {
    let scale = total.div_ceil(WIDTH).max(1);
    let row = |it: &Stretch| {
        let cells = it.offset / scale..it.end().div_ceil(scale);
        let cell = |cell| if it.size > 0 && cells.contains(&cell) { it.mark } else { " " };
        let bar: String = (0..total.div_ceil(scale)).map(cell).collect();
        [show(it.offset), show(it.size), format!("|{bar}|"), it.name.clone()]
    };
    let mut rows = vec![["offset", "size", "", "field"].map(String::from)];
    rows.extend(all.iter().map(row));
    format!("{title}\n{}", columns(&rows, [Side::Right, Side::Right, Side::Left, Side::Left]))
}
