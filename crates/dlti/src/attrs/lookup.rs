//! Follows a path of keys through nested lists of entries.

use ir_attrs::{Attr, Context, Error, ErrorKind, Result};

use crate::{Entry, Key, Map, Spec, TargetDeviceSpec, TargetSystemSpec};

/// The entries of an attribute that is a spec or any other list.
pub(crate) fn entries_of(ctx: &Context, attr: Attr) -> Option<&[Entry]> {
    (attr.downcast(ctx).map(Map::entries))
        .or_else(|| attr.downcast(ctx).map(TargetDeviceSpec::entries))
        .or_else(|| attr.downcast(ctx).map(TargetSystemSpec::entries))
        .or_else(|| attr.interface::<dyn Spec>(ctx).map(Spec::entries))
}

pub(super) fn find(entries: &[Entry], key: Key) -> Option<Attr> {
    entries.iter().find(|entry| entry.key == key).map(|entry| entry.value)
}

/// The value that `path` leads to from `attr`, through specs and maps. An error names the key at
/// which the path ends too soon.
///
/// ```
/// # let mut ctx = ir_attrs::Context::new();
/// # dlti::register(&mut ctx);
/// let map = ctx.parse_attr(r#"#dlti.map<"cache" = #dlti.map<"L1" = 65536>>"#)?;
/// let size = dlti::lookup(&ctx, map, &["cache", "L1"].map(|key| ctx.name(key).into()))?;
/// assert_eq!(size.as_i64(&ctx), Some(65536));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "query", alias = "DLTIQueryInterface")]
pub fn lookup(ctx: &Context, attr: Attr, path: &[Key]) -> Result<Attr> {
    path.iter().enumerate().try_fold(attr, |attr, (depth, &key)| {
        let fault = |fault: &str| {
            let keys: Vec<_> = path[..depth].iter().map(|key| key.describe(ctx)).collect();
            let holder = if depth == 0 {
                "the attribute".into()
            } else {
                format!("the value at {}", keys.join(", "))
            };
            Error::new(ErrorKind::Unsupported, format!("{holder} {fault} {}", key.describe(ctx)))
        };
        let entries =
            entries_of(ctx, attr).ok_or_else(|| fault("is not a spec or map, so it has no"))?;
        find(entries, key).ok_or_else(|| fault("has no entry for"))
    })
}
