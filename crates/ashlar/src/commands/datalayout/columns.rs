//! Text in aligned columns.

/// The edge of its column that a cell keeps to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Side {
    Left,
    Right,
}

pub(crate) fn columns<const N: usize>(rows: &[[String; N]], sides: [Side; N]) -> String {
    let length = |cell: &String| cell.chars().count();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| length(&row[column])).max().unwrap_or(0)
    });
    let mut text = String::new();
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            let gap = || " ".repeat(widths[column] - length(cell));
            text += &match sides[column] {
                Side::Right => gap() + cell,
                Side::Left if column + 1 == N => cell.clone(),
                Side::Left => cell.clone() + &gap(),
            };
            text += if column + 1 == N { "\n" } else { "  " };
        }
    }
    text
}
