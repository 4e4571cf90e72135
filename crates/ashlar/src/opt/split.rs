//! Cuts the input at the markers of `--split-input-file`.

use ir_attrs::Position;

use crate::io::source::Piece;

/// The pieces between markers, which may stand anywhere in a line. `marker` is not empty.
pub(super) fn pieces<'a>(text: &'a [u8], marker: &str) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut rest = Piece::whole(text);
    // `mlir-opt` passes over a marker that ends the file or is followed by a zero.
    let cuts = |&at: &usize| text.get(at + marker.len()).is_some_and(|&next| next != b'0');
    for at in memchr::memmem::find_iter(text, marker).filter(cuts) {
        let length = at - rest.offset;
        let skipped = length + marker.len();
        pieces.push(Piece { text: &rest.text[..length], ..rest });
        let start = advance(rest.start, Position::of(rest.text, skipped));
        rest = Piece { text: &rest.text[skipped..], offset: rest.offset + skipped, start };
    }
    pieces.push(rest);
    pieces
}

/// The place in the file of `within`, a place in text that begins at `start`.
fn advance(start: Position, within: Position) -> Position {
    match within.line {
        1 => Position { line: start.line, column: start.column.saturating_add(within.column - 1) },
        line => Position { line: start.line.saturating_add(line - 1), column: within.column },
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn pieces_know_where_they_start() {
        let pieces = super::pieces(b"a\n##b ##\nc ##0\n##", "##");
        let found: Vec<_> = pieces
            .iter()
            .map(|piece| (piece.text, piece.offset, piece.start.to_string()))
            .collect();
        let expected: [(&[u8], _, _); 3] =
            [(b"a\n", 0, "1:1"), (b"b ", 4, "2:3"), (b"\nc ##0\n##", 8, "2:7")];
        assert_eq!(found, expected.map(|(text, offset, start)| (text, offset, start.to_owned())));
    }
}
