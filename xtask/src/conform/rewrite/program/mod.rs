//! Random programs with arithmetic, loops, branches and views. Each returns a checksum.
//!
//! A program is drawn as a tree, which is then played here. Each op that would trap or give poison
//! becomes a constant, and an op gets only the flags that held each time it ran. So the result is
//! defined, whatever an optimizer makes of it, and is the same for an `index` of 32 bits or 64.

mod draw;
mod ops;
mod play;
mod write;

use ops::Operation;

use crate::rng::Rng;

/// The side of the square buffer that all views lie in.
const SIDE: i64 = 6;

pub struct Program {
    /// The name of the function to call. Its other symbols start with this.
    pub name: String,
    pub text: String,
    pub result: u64,
}

impl Program {
    pub fn generate(mut rng: Rng, name: String) -> Self {
        let (body, types) = draw::body(&mut rng);
        let played = play::until_defined(&body, &types);
        let text = write::function(&name, &body, &types, &played, &mut rng);
        Self { name, text, result: played.checksum }
    }
}

/// Names a value, and is its place in the table of types.
type Id = usize;

/// Statements, and the values that they hand on.
#[derive(Default)]
struct Body {
    statements: Vec<Statement>,
    yields: Vec<Id>,
}

enum Statement {
    /// A number, which passes cannot see if it is hidden.
    Constant {
        result: Id,
        bits: u64,
        is_hidden: bool,
    },
    Compute {
        result: Id,
        operation: Operation,
        operands: Vec<Id>,
    },
    /// Adds a value to the checksum.
    Observe(Id),
    /// Runs the arm whose number is the selector, or else the last.
    Choose {
        selector: Id,
        arms: Vec<Body>,
        results: Vec<Id>,
        form: Form,
    },
    /// `bounds` are the lower, the upper and the step.
    Loop {
        bounds: [Id; 3],
        variable: Id,
        carried: Vec<Carried>,
        body: Body,
        form: Form,
    },
    /// The whole buffer.
    Buffer(Id),
    /// The offsets, the sizes and the strides of a part.
    Subview {
        result: Id,
        source: Id,
        lists: [[Id; 2]; 3],
    },
    Transpose {
        result: Id,
        source: Id,
    },
    /// The same view, put together from its metadata.
    Rebuild {
        result: Id,
        source: Id,
    },
    Size {
        result: Id,
        view: Id,
        dim: Id,
    },
    Load {
        result: Id,
        view: Id,
        indices: [Id; 2],
    },
    Store {
        value: Id,
        view: Id,
        indices: [Id; 2],
    },
}

struct Carried {
    initial: Id,
    argument: Id,
    result: Id,
}

/// The dialect in which control flow is written.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Structured,
    While,
    Affine,
    Blocks,
}
