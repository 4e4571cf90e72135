//! Whether LLVM has a type and everything in it. That also decides how MLIR spells a member.

use ir_attrs::{Context, DialectType, Entity, FloatFormat, Printer, Type, TypeView};
use rustc_hash::FxHashMap;

use super::{ArrayType, FunctionType, StructType, TargetType};

/// The answers for the types with members that a printer has met. Each level of a deep type asks
/// about the next, so without them the cost would be the square of the depth.
#[derive(Default)]
struct Known(FxHashMap<Type, bool>);

/// Whether LLVM has `ty` and every type in it.
///
/// ```
/// # let mut ctx = ir_attrs::Context::new();
/// # llvm_dl::register(&mut ctx);
/// assert!(llvm_dl::is_compatible_type(&ctx, ctx.parse_type("!llvm.array<2 x i64>")?));
/// assert!(!llvm_dl::is_compatible_type(&ctx, ctx.parse_type("!llvm.array<2 x index>")?));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "isCompatibleType")]
pub fn is_compatible_type(ctx: &Context, ty: Type) -> bool {
    at_sight(ctx, ty).unwrap_or_else(|| Known::default().settle(ctx, ty))
}

/// Whether LLVM has types of the kind of `ty`, whatever this one holds.
#[doc(alias = "isCompatibleOuterType")]
#[inline]
pub fn is_compatible_outer_type(ctx: &Context, ty: Type) -> bool {
    match ty.as_vector(ctx) {
        Some(vector) => vector.shape().len() == 1,
        None => at_sight(ctx, ty) != Some(false),
    }
}

/// Whether `ty` is a `!ptr.ptr` into one of LLVM's address spaces, be its dialect known or not.
fn is_foreign_pointer(ctx: &Context, ty: Type) -> bool {
    const SPACE: &str = "llvm.address_space";
    if !Entity::from(ty).is_of_kind(ctx, "ptr.ptr") {
        return false;
    }
    let is_space =
        |text: &[u8]| text.strip_prefix(b"#").is_some_and(|it| it.starts_with(SPACE.as_bytes()));
    let mut parts =
        ty.as_opaque(ctx).into_iter().flat_map(|text| text.body().split(|&byte| byte == b'<'));
    let mut has_space = parts.any(|part| is_space(part.trim_ascii()));
    Entity::from(ty).for_each_child(ctx, |child| has_space |= child.is_of_kind(ctx, SPACE));
    has_space
}

pub(super) fn exists_in_llvm(printer: &mut Printer<'_>, ty: Type) -> bool {
    let ctx = printer.context();
    at_sight(ctx, ty).unwrap_or_else(|| printer.notes::<Known>().settle(ctx, ty))
}

/// The answer, unless it depends on the type's members.
fn at_sight(ctx: &Context, ty: Type) -> Option<bool> {
    use FloatFormat::{BF16, F16, F32, F64, F80, F128};
    match ty.view(ctx) {
        TypeView::Integer(_) => Some(ty.is_signless_integer()),
        TypeView::Float(format) => Some(matches!(format, BF16 | F16 | F32 | F64 | F80 | F128)),
        TypeView::Vector(vector) if vector.shape().len() == 1 => {
            Some(at_sight(ctx, vector.element_type()) == Some(true))
        }
        TypeView::Dialect(
            ArrayType::NAME | StructType::NAME | FunctionType::NAME | TargetType::NAME,
        ) => None,
        TypeView::Dialect(name) if name.starts_with("llvm.") => Some(true),
        _ => Some(is_foreign_pointer(ctx, ty)),
    }
}

fn members(ctx: &Context, ty: Type) -> impl Iterator<Item = Type> {
    let list = (ty.downcast(ctx).and_then(StructType::fields))
        .or_else(|| ty.downcast(ctx).map(FunctionType::result_and_parameters))
        .or_else(|| ty.downcast(ctx).map(TargetType::types));
    let element = ty.downcast(ctx).map(ArrayType::element_type);
    list.unwrap_or_default().iter().copied().chain(element)
}

impl Known {
    /// Finds the answer for `root` and every type in it. As structs may be cyclic, each type is
    /// first taken to exist, and one that does not then takes with it all that hold it.
    fn settle(&mut self, ctx: &Context, root: Type) -> bool {
        if let Some(&answer) = self.0.get(&root) {
            return answer;
        }
        // Each pair is a member and a type that holds it.
        let (mut holders, mut foreign, mut pending) = (Vec::new(), Vec::new(), vec![root]);
        self.0.insert(root, true);
        while let Some(holder) = pending.pop() {
            for member in members(ctx, holder) {
                match at_sight(ctx, member) {
                    Some(true) => {}
                    Some(false) => foreign.push(holder),
                    None => {
                        let exists = self.0.entry(member).or_insert_with(|| {
                            pending.push(member);
                            true
                        });
                        if *exists { holders.push((member, holder)) } else { foreign.push(holder) }
                    }
                }
            }
        }
        if foreign.is_empty() {
            return true;
        }
        let mut holders_of = FxHashMap::<Type, Vec<Type>>::default();
        for (member, holder) in holders {
            holders_of.entry(member).or_default().push(holder);
        }
        while let Some(ty) = foreign.pop() {
            self.0.insert(ty, false);
            foreign.extend(holders_of.remove(&ty).unwrap_or_default());
        }
        self.0[&root]
    }
}
