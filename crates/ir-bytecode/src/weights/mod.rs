//! A model's weights: the dense numbers and the resources in the attributes of its ops.
//!
//! | To | In a [`Module`](ir_ops::Module) | In bytecode, of any dialect and without loading it |
//! |---|---|---|
//! | list | [`Weights::of`] | [`StoredWeights::open`] |
//! | read | [`Weight::write_to`] | [`StoredWeights::write_to`] |
//! | replace | [`replace`] | [`replace_in_file`] |
//!
//! ```
//! use ir_bytecode::weights::{self, NewWeight, StoredWeights};
//!
//! let mut ctx = ir_attrs::Context::new();
//! ir_ops::dialects::register_all(&mut ctx);
//! let text = "func.func @main() { %0 = arith.constant dense<[1, 2]> : tensor<2xi8> return }";
//! let module = ir_ops::parse(&ctx, text, &Default::default())?;
//! let file = ir_bytecode::File::open(ir_bytecode::write(&module, &Default::default())?)?;
//!
//! let new = [NewWeight { name: "main.0", ty: ctx.parse_type("tensor<2xi8>")?, bytes: &[7, 8] }];
//! let bytes = weights::replace_in_file(&ctx, &file, &new)?.to_vec();
//!
//! let mut stored = StoredWeights::open(&ctx, std::io::Cursor::new(bytes))?;
//! let mut elements = Vec::new();
//! stored.write_to("main.0", &mut elements)?;
//! assert_eq!(elements, [7, 8]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Names
//!
//! A name depends on neither the values nor the form of the file. Equal constants of two ops are
//! two weights.
//!
//! | Weight | Name |
//! |---|---|
//! | a resource | its key |
//! | the one constant of a symbol | the symbol, after those around it: `encoder::bias` |
//! | any other | the symbol around it, or `constant`, and its number there: `main.3` |
//!
//! A name that is taken gets a suffix, as in `bias_1`. Each `dense_resource<__elided__>` stands for a
//! constant that was left out. It has that one's name and no data, and can be replaced.
//!
//! Bytecode does not tell how the properties of an unknown op are laid out. Its symbol and its
//! constants are those of the one reading that fits every op of its name; failing that, a constant is numbered.

mod catalog;
mod in_module;
mod settings;
mod stored;
mod weight;

pub use catalog::Weights;
pub use in_module::replace;
pub use stored::{StoredWeights, replace_in_file};
pub use weight::{NewWeight, Use, Weight};
