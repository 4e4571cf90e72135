//! The dictionary in an op's custom syntax, which cannot repeat what the rest of that says.

use ir_attrs::{Dictionary, NamedAttr, Result};
use ir_ops::{OpParser, OpState};

/// Reads `{..}` if it is next, and adds it to the op. `spelled` names the attributes that the syntax
/// gives a value even where it is silent, or further on.
pub(super) fn parse(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    spelled: &[&str],
) -> Result<()> {
    let dictionary = read(p, state, spelled)?;
    if !dictionary.is_empty() {
        state.add_attributes(p.context(), dictionary);
    }
    Ok(())
}

/// Like [`parse`], but gives the dictionary and leaves the op as it is.
pub(super) fn read(
    p: &mut OpParser<'_, '_>,
    state: &OpState<'_>,
    spelled: &[&str],
) -> Result<Dictionary> {
    let (ctx, start, dictionary) = (p.context(), p.offset(), p.optional_dictionary()?);
    let is_repeated = |entry: &&NamedAttr| {
        let name = entry.name.as_bytes(ctx);
        state.property(entry.name).is_some() || spelled.iter().any(|it| it.as_bytes() == name)
    };
    match dictionary.entries(ctx).iter().find(is_repeated) {
        None => Ok(dictionary),
        Some(entry) => {
            let name = entry.name.as_bytes(ctx).escape_ascii();
            Err(p.error_at(
                start,
                format!("`{name}` has its own place in the syntax, and cannot be listed here"),
            ))
        }
    }
}
