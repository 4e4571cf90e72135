//! The C++ expressions in TableGen's predicates and defaults, as far as they are calls, comparisons
//! and logic.

/// Far beyond any real expression. It bounds the stack that a damaged one takes.
const MAX_DEPTH: usize = 48;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr<'a> {
    /// A name with its namespaces, and the text of its template arguments.
    Name(&'a str, &'a str),
    /// A number or a string, as it is written.
    Literal(&'a str),
    Call(Box<Self>, Vec<Self>),
    /// A member function with its template arguments, called on the first of the expressions.
    Method(&'a str, &'a str, Vec<Self>),
    Not(Box<Self>),
    /// `&&`, `||`, `|`, a comparison, `+`, or `[]` for an index.
    Binary(&'static str, Box<Self>, Box<Self>),
    /// `{a, b}`.
    List(Vec<Self>),
}

/// From the loosest to the tightest.
const OPERATORS: &[&[&str]] =
    &[&["||"], &["&&"], &["|"], &["==", "!=", "<=", ">=", "<", ">"], &["+"]];

impl<'a> Expr<'a> {
    /// `None` if the text holds anything else, such as a lambda.
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let mut reader = Reader { rest: text.trim_start(), depth: 0 };
        reader.binary(0).filter(|_| reader.rest.is_empty())
    }

    /// The name, template arguments and arguments of a call of a free function.
    pub(crate) fn as_call(&self) -> Option<(&'a str, &'a str, &[Self])> {
        match self {
            Self::Call(callee, arguments) => match **callee {
                Self::Name(name, template) => Some((name, template, arguments)),
                _ => None,
            },
            _ => None,
        }
    }

    /// What a `static_cast`, or a constructor of a list, is given.
    pub(crate) fn unwrapped(&self) -> &Self {
        match self.as_call() {
            Some((name, _, [inner])) if matches!(last_part(name), "static_cast" | "ArrayRef") => {
                inner.unwrapped()
            }
            _ => self,
        }
    }

    pub(crate) fn as_integer(&self) -> Option<i64> {
        let Self::Literal(text) = self.unwrapped() else { return None };
        let text = text.trim_end_matches(['u', 'U', 'l', 'L']);
        match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).ok().map(u64::cast_signed),
            None => text.parse().ok(),
        }
    }

    pub(crate) fn as_integers(&self) -> Option<Vec<i64>> {
        let Self::List(items) = self.unwrapped() else { return None };
        items.iter().map(Self::as_integer).collect()
    }
}

/// The last part of a path such as `::mlir::Type`.
pub(crate) fn last_part(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path).trim()
}

/// A C++ name with no spaces and no leading `::`.
pub(crate) fn plain(name: &str) -> String {
    name.replace(char::is_whitespace, "").trim_start_matches("::").to_owned()
}

/// A path without the namespaces that C++ lets it leave out.
pub(crate) fn short_path(path: &str) -> &str {
    let path = path.trim().trim_start_matches("::");
    path.strip_prefix("mlir::").or_else(|| path.strip_prefix("llvm::")).unwrap_or(path)
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()))
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next =
            self.rest.starts_with(token) && !(token == "|" && self.rest.starts_with("||"));
        if is_next {
            self.take(token.len());
        }
        is_next
    }

    /// Counts a node on the way from the root. Chains count too, as each link nests the rest.
    fn deepen(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(())
    }

    fn binary(&mut self, level: usize) -> Option<Expr<'a>> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let depth = self.depth;
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            self.deepen()?;
            left = Expr::Binary(operator, Box::new(left), Box::new(self.binary(level + 1)?));
        }
        self.depth = depth;
        Some(left)
    }

    fn unary(&mut self) -> Option<Expr<'a>> {
        let depth = self.depth;
        self.deepen()?;
        let mut expr =
            if self.eat("!") { Expr::Not(Box::new(self.unary()?)) } else { self.primary()? };
        loop {
            expr = if self.eat("(") {
                Expr::Call(Box::new(expr), self.list(")")?)
            } else if self.eat("[") {
                let index = self.list("]")?.pop()?;
                Expr::Binary("[]", Box::new(expr), Box::new(index))
            } else if self.eat(".") {
                let (name, template) = self.name()?;
                let mut arguments = if self.eat("(") { self.list(")")? } else { return None };
                arguments.insert(0, expr);
                Expr::Method(name, template, arguments)
            } else {
                self.depth = depth;
                return Some(expr);
            };
            self.deepen()?;
        }
    }

    fn primary(&mut self) -> Option<Expr<'a>> {
        if self.eat("(") {
            return self.binary(0).filter(|_| self.eat(")"));
        }
        if self.eat("{") {
            return self.list("}").map(Expr::List);
        }
        if let Some(inside) = self.rest.strip_prefix('"') {
            return Some(Expr::Literal(self.take(inside.find('"')? + 2)));
        }
        if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            return Some(Expr::Literal(
                self.take_while(|c| c.is_ascii_alphanumeric() || ".-".contains(c)),
            ));
        }
        self.name().map(|(name, template)| Expr::Name(name, template))
    }

    fn name(&mut self) -> Option<(&'a str, &'a str)> {
        let name = self.take_while(|c| c.is_ascii_alphanumeric() || "_:$".contains(c));
        // A `<` opens template arguments only if a call follows them.
        let inside = self.rest.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        let template = inside.filter(|(_, after)| after.trim_start().starts_with('('));
        let template = template.map_or("", |(inside, _)| inside);
        if !template.is_empty() {
            self.take(template.len() + 2);
        }
        (!name.is_empty()).then_some((name, template))
    }

    fn list(&mut self, close: &str) -> Option<Vec<Expr<'a>>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return None;
            }
            items.push(self.binary(0)?);
        }
        Some(items)
    }
}
