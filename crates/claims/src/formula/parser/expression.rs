//! Expressions. A product needs no sign, except where print itself is ambiguous.

use std::ops::Range;

use super::{BRACKETS, KEYWORDS, Parsed, Parser};
use crate::formula::Fault;
use crate::formula::functions::Builtin;
use crate::formula::lexer::{Symbol, Token};
use crate::formula::syntax::{Expression, Form};

const MAX_DEPTH: usize = 100;

impl Parser<'_> {
    fn chain(&self, first: Expression, rest: Vec<(Builtin, Expression)>) -> Expression {
        if rest.is_empty() {
            first
        } else {
            self.since(first.span.start, Form::Chain(Box::new(first), rest))
        }
    }

    pub(super) fn sum(&mut self) -> Parsed {
        let (first, mut rest) = (self.product()?, Vec::new());
        while let Some((_, operator)) = [("+", Builtin::Plus), ("-", Builtin::Minus)]
            .into_iter()
            .find(|(sign, _)| self.eat(sign))
        {
            rest.push((operator, self.product()?));
        }
        Ok(self.chain(first, rest))
    }

    fn product(&mut self) -> Parsed {
        let (first, mut rest) = (self.signed()?, Vec::new());
        loop {
            let written = [("*", Builtin::Times), ("/", Builtin::Over), ("%", Builtin::Mod)]
                .into_iter()
                .find(|(sign, _)| self.eat(sign));
            let operator = match written {
                Some((_, operator)) => operator,
                None if !self.starts_factor() => return Ok(self.chain(first, rest)),
                None if matches!(rest.last(), Some((Builtin::Over | Builtin::Mod, _))) => {
                    return Err(self.ambiguity("1/(2n)", "1/2*n"));
                }
                None => Builtin::Times,
            };
            rest.push((operator, self.signed()?));
        }
    }

    /// Whether a factor follows with no sign before it. A bare number never does.
    fn starts_factor(&self) -> bool {
        let opens = self
            .sign_at(self.at)
            .is_some_and(|sign| sign == "√" || BRACKETS.iter().any(|(open, _)| *open == sign));
        opens
            || self.name_at(self.at).is_some_and(|name| !KEYWORDS.contains(&name))
                && self.head_at(self.at).is_none()
    }

    fn ambiguity(&self, tight: &str, loose: &str) -> Fault {
        Fault::new(
            &self.span(),
            format!(
                "this can be read in two ways; add brackets or a `*`, as in `{tight}` or `{loose}`"
            ),
        )
    }

    /// Every level of nesting passes through here.
    fn signed(&mut self) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Fault::new(
                &self.span(),
                format!("this is nested more than {MAX_DEPTH} levels deep"),
            ));
        }
        let start = self.span().start;
        let prefix = [("-", Builtin::Negative), ("+", Builtin::Same)]
            .into_iter()
            .find(|(sign, _)| self.eat(sign));
        let expression = match prefix {
            Some((_, operator)) => {
                self.signed().map(|inner| self.since(start, Form::Builtin(operator, vec![inner])))
            }
            None => self.power(),
        };
        self.depth -= 1;
        expression
    }

    fn power(&mut self) -> Parsed {
        let start = self.span().start;
        let is_root = self.eat("√");
        let mut base = self.atom()?;
        for operator in
            [is_root.then_some(Builtin::Sqrt), self.eat("!").then_some(Builtin::Factorial)]
                .into_iter()
                .flatten()
        {
            base = self.since(start, Form::Builtin(operator, vec![base]));
        }
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.signed()?;
        let last = &self.tokens[self.at - 1];
        if matches!(last.symbol, Symbol::Number(_))
            && last.span.end == self.span().start
            && self.starts_factor()
        {
            return Err(self.ambiguity("2^(2n)", "2^2*n"));
        }
        Ok(self.since(start, Form::Builtin(Builtin::Power, vec![base, exponent])))
    }

    fn atom(&mut self) -> Parsed {
        let Token { symbol, span } = &self.tokens[self.at];
        let form = match symbol {
            Symbol::Sign("") => return Err(Fault::new(span, "the formula ends too soon")),
            Symbol::Number(number) => {
                self.at += 1;
                Form::Number(number.clone())
            }
            Symbol::Name(name) => {
                self.at += 1;
                self.named(name, span)?
            }
            Symbol::Sign("%") if self.sign_at(self.at + 1) == Some("(") => {
                self.at += 1;
                self.named("mod", span)?
            }
            Symbol::Sign(sign) => {
                let close = self.open().ok_or_else(|| {
                    Fault::new(
                        span,
                        format!("expected a number, a name or a bracket, not `{sign}`"),
                    )
                })?;
                let inner = self.sum()?;
                self.close(close, span)?;
                Form::Builtin(
                    [("⌋", Builtin::Floor), ("⌉", Builtin::Ceil)]
                        .into_iter()
                        .find(|(sign, _)| *sign == close)
                        .map_or(Builtin::Same, |(_, operator)| operator),
                    vec![inner],
                )
            }
        };
        Ok(self.since(span.start, form))
    }

    /// Passes an opening bracket, and gives the one that closes it.
    fn open(&mut self) -> Option<&'static str> {
        BRACKETS.into_iter().find(|(open, _)| self.eat(open)).map(|(_, close)| close)
    }

    fn close(&mut self, close: &str, opened: &Range<usize>) -> Parsed<()> {
        match self.sign_at(self.at) {
            Some("" | ";") => Err(Fault::new(opened, "this bracket is never closed")),
            _ => self.expect(close),
        }
    }

    fn named(&mut self, name: &str, span: &Range<usize>) -> Parsed<Form> {
        if let Some(function) = self.functions.iter().position(|known| *known == name) {
            return Ok(Form::Call(function, self.arguments()?));
        }
        let Some(builtin) = Builtin::named(name) else { return Ok(Form::Variable(name.into())) };
        if builtin.takes_range()
            && let Some(form) = self.over_range(builtin)?
        {
            return Ok(form);
        }
        let mut arguments = self.arguments()?;
        // LaTeX gives each argument its own braces.
        if builtin.arity() == Some(2) && arguments.len() == 1 && self.sign_at(self.at) == Some("{")
        {
            arguments.extend(self.arguments()?);
        }
        match builtin.arity().filter(|arity| *arity != arguments.len()) {
            Some(arity) => Err(Fault::new(
                span,
                format!("`{name}` takes {}", hanoi_rules::words::counted(arity, "argument")),
            )),
            None => Ok(Form::Builtin(builtin, arguments)),
        }
    }

    /// `(a, b)`, or an index such as `_n` or `_{n-1}`.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expression>> {
        let (is_index, opened) = (self.eat("_"), self.span());
        let Some(close) = self.open() else {
            let is_simple = is_index
                && self.sign_at(self.at).is_none()
                && self.sign_at(self.at + 1) != Some("_");
            return if is_simple {
                Ok(vec![self.atom()?])
            } else {
                Err(Fault::new(&opened, "expected `(` and the function's arguments"))
            };
        };
        let mut arguments = vec![self.sum()?];
        while self.eat(",") {
            arguments.push(self.sum()?);
        }
        self.close(close, &opened)?;
        Ok(arguments)
    }

    /// `(k = a..b, body)`, `(body, k = a..b)` or `(body for k in a..b)`, if the brackets hold a `..`.
    fn over_range(&mut self, builtin: Builtin) -> Parsed<Option<Form>> {
        let mut depth = 0;
        let inside = (self.at..self.tokens.len()).map_while(|at| {
            let sign = self.sign_at(at);
            depth += BRACKETS
                .iter()
                .map(|(open, close)| i32::from(sign == Some(open)) - i32::from(sign == Some(close)))
                .sum::<i32>();
            (depth > 0).then_some(depth == 1 && sign == Some(".."))
        });
        let opened = self.span();
        let Some(close) = { inside }.any(|is_range| is_range).then(|| self.open()).flatten() else {
            return Ok(None);
        };
        let range_is_first =
            self.sign_at(self.at + 1) == Some("=") || self.name_at(self.at + 1) == Some("in");
        let body = if range_is_first { None } else { Some(self.sum()?) };
        _ = self.eat(",") | self.eat_word(&["for"]);
        let name = self
            .name_at(self.at)
            .ok_or_else(|| Fault::new(&self.span(), "expected a range, such as `k = 1..n-1`"))?;
        self.at += 1;
        if !self.eat_word(&["in"]) {
            self.expect("=")?;
        }
        let lowest = self.sum()?;
        self.expect("..")?;
        let highest = self.sum()?;
        let body = body.map_or_else(|| self.expect(",").and_then(|()| self.sum()), Ok)?;
        self.close(close, &opened)?;
        Ok(Some(Form::Over(builtin, name.into(), Box::new([lowest, highest, body]))))
    }
}
