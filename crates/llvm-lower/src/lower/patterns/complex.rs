//! Putting complex numbers together, and taking them apart.

use ir_attrs::{Error, Result};
use ir_dialects::complex::{ConstantOp, CreateOp, ImOp, ReOp};
use ir_ops::{Matched, Value};

use super::{Lowering, Patterns};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    for (def, position) in [(ReOp::DEF, 0), (ImOp::DEF, 1)] {
        patterns.add_for(&[def], move |l, op| {
            let [whole] = l.converted_operands(op)?;
            l.field(whole, &[position])
        });
    }
    patterns.add(constant).add_for(&[CreateOp::DEF], |l, op| {
        let (parts, ty) = (l.operands(op)?, l.result_type(op)?);
        l.structure(ty, &parts)
    });
}

fn constant(l: &mut Lowering<'_, '_, '_>, op: Matched<ConstantOp>) -> Result<Value> {
    let (numbers, ty) = (op.view(l).value()?.to_vec(), l.result_type(op)?);
    let mut parts = Vec::new();
    for number in numbers {
        let own = number.ty(l.ctx).ok_or_else(|| Error::invalid("its parts are no numbers"))?;
        let part = l.convert_type(own)?;
        parts.push(l.constant(l.number_as(number, part)?)?);
    }
    l.structure(ty, &parts)
}
