//! A dialect of its own, through the public API alone: a type, an attribute and an op.
//!
//! Run it with `cargo run -p ir-ops --example dialect`.

use ir_attrs::{Context, DialectType, Result};
use ir_ops::def::Predicate;
use ir_ops::def::prelude::*;
use ir_ops::{Namer, ParseOptions, PrintOptions, VerifyOptions};

ir_attrs::define_type! {
    /// `!quantum.register<N>`: a register of `N` qubits.
    struct Register as "quantum.register" = "`<` $qubits `>`" {
        qubits: u32,
    }
}

const REGISTER: TypeConstraint =
    TypeConstraint::of("a quantum register", Predicate::IsKind(Register::NAME));

ir_ops::define_enum! {
    /// `#quantum.axis<x>`: an axis of the Bloch sphere.
    enum Axis as Bracketed("quantum.axis") {
        X = 0 => "x",
        Y = 1 => "y",
        Z = 2 => "z",
    }
}

ir_ops::define_ops! {
    static OPS;

    /// Rotates one qubit of a register.
    RotateOp = "quantum.rotate" {
        operands { input: One = REGISTER, angle: One = FLOAT_LIKE }
        results { output: One = REGISTER }
        required { qubit QUBIT: u32 = I32_ATTR }
        defaulted { axis AXIS: Axis = Axis::CONSTRAINT => Stored("#quantum.axis<z>") }
        .traits(&[Traits::KNOWN_EFFECTS])
        .rules(&[Rule::SameTypes(&["input", "output"])])
        .format("$input `[` $qubit `]` `by` $angle (`about` $axis^)? attr-dict `:` type(operands)")
    }
}

static QUANTUM: DialectDef = DialectDef::new("quantum", OPS)
    .setup(|ctx| {
        ctx.register_type::<Register>();
        ctx.register_attr::<Axis>();
    })
    .hooks(ir_ops::hooks! { RotateOp { verify: verify_rotate, name_results: name_rotate } });

fn verify_rotate(op: RotateOp<'_>) -> Result<()> {
    let register = op.module().value_type(op.input()).downcast::<Register>(op.context());
    let (qubit, qubits) = (op.qubit()?, register.map_or(0, |register| register.qubits));
    if qubit >= qubits {
        return Err(op.error(format!("names qubit {qubit} of a register of {qubits}")));
    }
    Ok(())
}

fn name_rotate(op: RotateOp<'_>, namer: &mut Namer) {
    if let Ok(axis) = op.axis() {
        namer.name_fmt(op.output(), format_args!("r{axis}"));
    }
}

const PROGRAM: &str = "
func.func @flip(%q: !quantum.register<2>, %angle: f64) -> !quantum.register<2> {
  %turned = quantum.rotate %q[1] by %angle : !quantum.register<2>, f64
  return %turned : !quantum.register<2>
}";

/// Reads a program, turns each rotation about the x axis, and prints the result.
pub fn rotate_about_x(text: &str) -> Result<String> {
    let mut ctx = Context::new();
    ir_ops::dialects::func::register(&mut ctx);
    QUANTUM.register(&mut ctx);

    let mut module = ir_ops::parse(&ctx, text, &ParseOptions::default())?;
    let rotations: Vec<_> =
        module.root().walk().filter_map(RotateOp::cast).map(|op| op.id()).collect();
    for id in rotations {
        RotateOp::edit(&mut module, id)?.set(RotateOp::AXIS, Axis::X)?;
    }
    module.verify(&VerifyOptions::default())?;
    module.print(&PrintOptions::default())
}

fn main() -> Result<()> {
    print!("{}", rotate_about_x(PROGRAM)?);
    Ok(())
}

#[test]
fn the_dialect_reads_verifies_and_prints() {
    let printed = rotate_about_x(PROGRAM).unwrap();
    assert!(printed.contains("%rx = quantum.rotate %arg0[1] by %arg1 about <x> :"), "{printed}");
    let error = rotate_about_x(&PROGRAM.replace("[1]", "[2]")).unwrap_err();
    assert_eq!(error.message(), "`quantum.rotate` names qubit 2 of a register of 2");
}
