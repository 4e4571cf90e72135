//! `dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 0]]}`

use ir_attrs::{Attr, Dim, Result, Type};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::attributes::{Integers, parse_integers, print_integers, value};
use super::unfit;
use crate::stablehlo::{ConvDimensionNumbers, ConvolutionOp};

/// In the order of the directive's arguments.
const FIELDS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

pub fn parse_layouts(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let numbers = ConvDimensionNumbers::parse_layouts(p)?;
    p.context().intern_attr(numbers).map(|attr| args.set_attr(0, attr))
}

pub fn print_layouts(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    value::<&ConvDimensionNumbers>(args, 0)?.print_layouts(p).ok_or_else(unfit)
}

fn parse_padding(p: &mut OpParser<'_, '_>) -> Result<Attr> {
    let (ctx, mut amounts) = (p.context(), Integers::new());
    p.list("[", "]", |p| {
        let (start, pair) = (p.offset(), parse_integers(p)?);
        if pair.len() != 2 {
            return Err(p.error_at(start, "expected two amounts of padding"));
        }
        amounts.extend(pair);
        Ok(())
    })?;
    let shape = [amounts.len() as i64 / 2, 2].map(Dim::new);
    ctx.dense_elements(ctx.tensor_type(&shape, Type::I64, None)?, &amounts)
}

pub fn parse_window(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let ctx = p.context();
    p.expect("{")?;
    while !p.is_at("}") {
        let is_next = |&index: &usize| args.attr(index).is_none() && p.eat_keyword(FIELDS[index]);
        let Some(index) = (0..FIELDS.len()).find(is_next) else {
            return Err(p.expected(&format!("one of `{}`, each once", FIELDS.join("`, `"))));
        };
        p.expect("=")?;
        let attr = match FIELDS[index] {
            "pad" => parse_padding(p)?,
            "reverse" => {
                let flags = Vec::from_iter(parse_integers(p)?.iter().map(|&flag| flag != 0));
                ctx.dense_array(Type::I1, &flags)?
            }
            _ => ctx.dense_array(Type::I64, &parse_integers(p)?)?,
        };
        args.set_attr(index, attr);
        if !p.eat(",") {
            break;
        }
    }
    p.expect("}")
}

fn print_padding(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>, attr: Attr) -> Result<()> {
    let (ctx, op) = (args.op().context(), ConvolutionOp::cast(args.op()).ok_or_else(unfit)?);
    let amounts = attr.as_elements(ctx).ok_or_else(unfit)?;
    // A splat may be of any size.
    let rows = amounts.len().min(2 * op.dimension_numbers()?.input.spatial.len() as u64) / 2;
    if amounts.ty() != ctx.tensor_type(&[rows as i64, 2].map(Dim::new), Type::I64, None)? {
        return Err(unfit());
    }
    p.text("[").separated(amounts.to_slice()?.chunks(2), print_integers).text("]");
    Ok(())
}

pub fn print_window(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (ctx, mut separator) = (args.op().context(), "");
    p.text("{");
    for (index, field) in FIELDS.into_iter().enumerate() {
        let Some(attr) = args.attr(index) else { continue };
        p.text(std::mem::replace(&mut separator, ", ")).text(field).text(" = ");
        match field {
            "pad" => print_padding(p, args, attr)?,
            "reverse" => {
                let flags = attr.as_dense_array(ctx).ok_or_else(unfit)?.values::<bool>(ctx)?;
                p.text("[").separated(flags, |p, flag| p.display(flag)).text("]");
            }
            _ => _ = print_integers(p, value(args, index)?),
        }
    }
    p.text("}");
    Ok(())
}
