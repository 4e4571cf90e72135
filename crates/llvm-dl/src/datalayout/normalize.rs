//! One spelling for a layout, whatever the order and repetitions of its tokens.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::parts::{Family, PointerSpec, SpaceRole};
use super::token::Token;
use super::{DEFAULT_AGGREGATE, DataLayout, lookup};

impl DataLayout {
    /// An equal layout whose tokens are short and in a fixed order. Those that are overridden, or
    /// that only repeat one of LLVM's defaults, are left out.
    ///
    /// ```
    /// let layout = llvm_dl::DataLayout::parse("A0-i64:32-i32:32:32-p0:32:32:32-i64:64:64")?;
    /// assert_eq!(layout.normalized().as_str(), "e-p:32:32-i64:64");
    /// # Ok::<(), llvm_dl::ParseError>(())
    /// ```
    #[must_use]
    pub fn normalized(&self) -> Self {
        let mut tokens = vec![Token::Endianness { big: self.big_endian }];
        tokens.extend(self.mangling.map(Token::Mangling));
        for &(space, spec) in &self.pointers {
            let name = self.address_space_name(space).unwrap_or_default();
            if (space, name, spec) != (0, "", PointerSpec::DEFAULT) {
                tokens.push(Token::Pointer { space, name, spec });
            }
        }
        tokens.extend(self.function_pointer.map(Token::FunctionPointer));
        for family in Family::ALL {
            for &(width, align) in &self.primitives[family as usize] {
                if lookup(family.defaults(), width) != Some(&align) {
                    tokens.push(Token::Primitive { family, width, align });
                }
            }
        }
        if self.aggregate != DEFAULT_AGGREGATE {
            tokens.push(Token::Aggregate(self.aggregate));
        }
        let spaces = SpaceRole::ALL.into_iter().filter(|&role| self.space(role) != 0);
        let late = self.stack.map(Token::Stack).into_iter();
        let late = late.chain(spaces.map(|role| Token::Space(role, self.space(role))));

        let mut written: Vec<String> = tokens.iter().map(Token::to_string).collect();
        written.extend(list_token("n", &self.native_widths));
        written.extend(late.map(|token| token.to_string()));
        written.extend(list_token("ni:", &self.non_integral));
        Self::parse(&written.join("-")).expect("the tokens of a valid layout are valid")
    }
}

fn list_token(prefix: &str, numbers: &[u32]) -> Option<String> {
    let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
    (!numbers.is_empty()).then(|| format!("{prefix}{}", numbers.join(":")))
}
