//! What the name of a file's producer tells about booleans in text. Bytecode always packs them, but
//! in hex some tools read them only packed, and others only with a byte each.

use ir_attrs::Context;

/// How the name of this writer starts.
const ASHLAR: &str = "Ashlar";
/// What follows it for each spelling that the module came in.
const MARKS: [&str; 2] = ["+i1bits", "+i1bytes"];

/// What a file records for the producer `name`. Another tool's name is left as it is.
pub(crate) fn marked(ctx: &Context, name: &str) -> String {
    let noted =
        MARKS.iter().zip(ctx.noted_booleans()).filter(|it| it.1 && name.starts_with(ASHLAR));
    noted.fold(name.to_owned(), |name, (mark, _)| name + mark)
}

/// Has `ctx` print booleans as the tools behind a file read them.
pub(super) fn note_spelling(ctx: &Context, producer: &str) {
    let [packed, unpacked] = MARKS.map(|it| producer.starts_with(ASHLAR) && producer.contains(it));
    if packed {
        ctx.note_packed_booleans();
    }
    if unpacked || is_after_mlir_22(producer) {
        ctx.note_unpacked_booleans();
    }
}

fn is_after_mlir_22(producer: &str) -> bool {
    let major =
        producer.strip_prefix("MLIR").and_then(|version| version.get(..3)?.strip_suffix('.'));
    major.and_then(|major| major.parse::<u32>().ok()).is_some_and(|major| major > 22)
}
