//! Clauses that bind their operands to the arguments of the op's region, and that region:
//! `private(@recipe %a -> %x : i32) reduction(byref @sum %b -> %y : !llvm.ptr) { .. }`.

use ir_attrs::{Attr, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{Argument, ArgumentSyntax, OpParser, OpPrinter, RegionStyle, Value};

use crate::data::clauses::{EnumKind, case_of, one_each, parse_each, require, unfit};

/// Stands for no map in `private_maps`.
const UNMAPPED: i64 = -1;

/// Where a clause's parts are among its directive's arguments. The types follow the operands.
#[derive(Clone, Copy)]
struct Clause {
    keyword: &'static str,
    operands: usize,
    symbols: Option<usize>,
    by_ref: Option<usize>,
    modifier: Option<usize>,
    barrier: Option<usize>,
    maps: Option<usize>,
}

const fn plain(keyword: &'static str, operands: usize) -> Clause {
    Clause {
        keyword,
        operands,
        symbols: None,
        by_ref: None,
        modifier: None,
        barrier: None,
        maps: None,
    }
}

const fn private(at: usize) -> Clause {
    Clause { symbols: Some(at + 2), barrier: Some(at + 3), ..plain("private", at) }
}

const fn reducing(keyword: &'static str, at: usize) -> Clause {
    Clause { by_ref: Some(at + 2), symbols: Some(at + 3), ..plain(keyword, at) }
}

const fn reduction(modifier: usize) -> Clause {
    Clause { modifier: Some(modifier), ..reducing("reduction", modifier + 1) }
}

macro_rules! directive {
    ($name:literal: $($clause:expr),+) => {{
        const CLAUSES: &[Clause] = &[$($clause),+];
        Directive::new($name, |p, to| parse(p, to, CLAUSES), |p, args| print(p, args, CLAUSES))
    }};
}

pub(super) const PRIVATE: Directive = directive!("PrivateRegion": private(1));
pub(super) const PRIVATE_REDUCTION: Directive =
    directive!("PrivateReductionRegion": private(1), reduction(5));
pub(super) const IN_REDUCTION_PRIVATE: Directive =
    directive!("InReductionPrivateRegion": reducing("in_reduction", 1), private(5));
pub(super) const IN_REDUCTION_PRIVATE_REDUCTION: Directive = directive!(
    "InReductionPrivateReductionRegion": reducing("in_reduction", 1), private(5), reduction(9)
);
pub(super) const TASK_REDUCTION: Directive =
    directive!("TaskReductionRegion": reducing("task_reduction", 1));
pub(super) const USE_DEVICE: Directive = directive!(
    "UseDeviceAddrUseDevicePtrRegion": plain("use_device_addr", 1), plain("use_device_ptr", 3)
);
pub(super) const TARGET: Directive = directive!(
    "TargetOpRegion":
    plain("has_device_addr", 1),
    plain("host_eval", 3),
    reducing("in_reduction", 5),
    plain("map_entries", 9),
    Clause { maps: Some(15), ..private(11) }
);

fn parse(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>, clauses: &[Clause]) -> Result<()> {
    let mut arguments = Vec::new();
    for clause in clauses {
        if p.eat_keyword(clause.keyword) {
            arguments.extend(clause.parse(p, to)?);
        }
    }
    p.region(&arguments).map(|region| to.push_region(0, region))
}

fn print(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>, clauses: &[Clause]) -> Result<()> {
    let region = args.regions(0).next().ok_or_else(unfit)?;
    let mut rest = region.arguments();
    for clause in clauses {
        let count = args.values(clause.operands).len();
        clause.print(p, args, rest.split_off(..count).ok_or_else(unfit)?)?;
    }
    require(rest.is_empty())?;
    p.region(region, RegionStyle::BODY);
    Ok(())
}

impl Clause {
    #[inline(never)]
    fn parse(self, p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<Vec<Argument>> {
        let ctx = p.context();
        p.expect("(")?;
        if let Some(at) = self.modifier.filter(|_| p.eat_keyword("mod")) {
            p.expect(":")?;
            to.set_attr(at, EnumKind::named(ctx, "omp.reduction_modifier")?.parse(p)?);
            p.expect(",")?;
        }
        let (mut arguments, mut types) = (Vec::new(), Vec::new());
        let (mut by_ref, mut symbols, mut maps) = (Vec::new(), Vec::new(), Vec::new());
        parse_each(p, |p| {
            by_ref.push(self.by_ref.is_some() && p.eat_keyword("byref"));
            if self.symbols.is_some() {
                symbols.push(p.symbol_ref()?);
            }
            to.push_operand(self.operands, p.operand()?);
            p.expect("->")?;
            arguments.push(p.argument(ArgumentSyntax::Name)?);
            maps.push(if self.maps.is_some() { parse_map_index(p)? } else { UNMAPPED });
            Ok(())
        })?;
        p.expect(":")?;
        p.type_list(&mut types)?;
        if types.len() != arguments.len() {
            let keyword = self.keyword;
            return Err(p.op_error(format_args!("needs a type for each operand of `{keyword}`")));
        }
        p.expect(")")?;

        for (argument, ty) in arguments.iter_mut().zip(types) {
            argument.ty = Some(ty);
            to.push_type(self.operands + 1, ty);
        }
        if let Some(at) = self.barrier.filter(|_| p.eat_keyword("private_barrier")) {
            to.set_attr(at, Attr::UNIT);
        }
        if let Some(at) = self.symbols {
            to.set_attr(at, ctx.array_attr(&symbols)?);
        }
        if let Some(at) = self.by_ref {
            to.set_attr(at, ctx.dense_array(Type::I1, &by_ref)?);
        }
        if let Some(at) = self.maps {
            to.set_attr(at, ctx.dense_array(Type::I64, &maps)?);
        }
        Ok(arguments)
    }

    #[inline(never)]
    fn print(self, p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>, bound: &[Value]) -> Result<()> {
        let (module, operands) = (args.op().module(), args.values(self.operands));
        let (ctx, count) = (module.context(), operands.len());
        let attr = |at: Option<usize>| args.attr(at?);
        let symbols = self.symbols.map(|at| one_each(ctx, args.attr(at), count)).transpose()?;
        let by_ref = one_scalar_each(args, self.by_ref, false, count)?;
        let maps = one_scalar_each(args, self.maps, UNMAPPED, count)?;
        require(module.types_of(operands).eq(module.types_of(bound)))?;
        if operands.is_empty() {
            return require(attr(self.modifier).or(attr(self.barrier)).is_none());
        }

        p.text(self.keyword).text("(");
        if attr(self.modifier).is_some() {
            p.text("mod: ").text(case_of(ctx, attr(self.modifier))?).text(", ");
        }
        p.separated(0..count, |p, index| {
            p.text(if by_ref[index] { "byref " } else { "" });
            if let Some(symbols) = symbols {
                p.attr(symbols[index]).text(" ");
            }
            p.operand(operands[index]);
            p.text(" -> ");
            p.operand(bound[index]);
            if maps[index] != UNMAPPED {
                p.text(" [map_idx=").integer(maps[index]).text("]");
            }
        });
        p.text(" : ");
        p.value_types(operands);
        p.text(if attr(self.barrier).is_some() { ") private_barrier " } else { ") " });
        Ok(())
    }
}

fn parse_map_index(p: &mut OpParser<'_, '_>) -> Result<i64> {
    if !p.eat("[") {
        return Ok(UNMAPPED);
    }
    p.expect_keyword("map_idx")?;
    p.expect("=")?;
    let index = p.integer()?;
    p.expect("]").map(|()| index)
}

/// The `count` values of the `array<..>` at `at`. They are all `default` if it is absent.
fn one_scalar_each<'a, T: Copy + ir_attrs::FromElement<'a>>(
    args: &PrintedArgs<'a>,
    at: Option<usize>,
    default: T,
    count: usize,
) -> Result<Vec<T>> {
    let Some(attr) = at.and_then(|at| args.attr(at)) else { return Ok(vec![default; count]) };
    let ctx = args.op().context();
    let values: Vec<T> = attr.as_dense_array(ctx).ok_or_else(unfit)?.values(ctx)?.collect();
    require(values.len() == count).map(|()| values)
}
