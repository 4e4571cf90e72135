//! A program that depends on `ir-tablegen` alone.

use ir_tablegen::Definitions;

const JSON: &str = r#"{"!instanceof": {"Op": ["Halt"]}, "Toy": {"name": "toy"},
    "Halt": {"opDialect": {"def": "Toy"}, "opName": "halt", "assemblyFormat": "attr-dict"}}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let definitions = Definitions::from_json(JSON.as_bytes())?;
    assert_eq!(definitions.dialects()[0].ops[0].name, "toy.halt");
    Ok(())
}
