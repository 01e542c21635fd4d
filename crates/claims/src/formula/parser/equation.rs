//! Equations: their heads, their conditions, and the names that they may use.

use std::cmp::Ordering::{Equal, Greater, Less};

use hanoi_rules::{Blaming, Problem};

use super::{BRACKETS, KEYWORDS, Parsed, Parser};
use crate::formula::Fault;
use crate::formula::functions::Builtin;
use crate::formula::syntax::{Condition, Equation, Expression, Form, Parameter};

impl<'a> Parser<'a> {
    /// The name, if something like `T(n+1) =` or `a_n =` starts at this token.
    pub(super) fn head_at(&self, at: usize) -> Option<&'a str> {
        let name = self.name_at(at).filter(|name| !KEYWORDS.contains(name))?;
        let inner = at + 1 + usize::from(self.sign_at(at + 1) == Some("_"));
        let end = match BRACKETS.iter().find(|(open, _)| self.sign_at(inner) == Some(open)) {
            Some((_, close)) => (inner..inner + 30).find(|at| self.sign_at(*at) == Some(close))?,
            None => Some(inner).filter(|inner| *inner > at + 1)?,
        };
        (self.sign_at(end + 1) == Some("=")).then_some(name)
    }

    pub(super) fn head(&mut self) -> Parsed<(&'a str, Vec<Parameter>)> {
        let name = self.head_at(self.at).ok_or_else(|| {
            Fault::new(
                &self.span(),
                "expected an equation, such as `T(1) = 1` or `T(n) = 2T(n-1) + 1`",
            )
        })?;
        self.at += 1;
        let parameters = self.arguments()?.iter().map(parameter).collect::<Parsed<_>>()?;
        self.expect("=")?;
        Ok((name, parameters))
    }

    pub(super) fn equation(&mut self, parameters: Vec<Parameter>) -> Parsed<Equation> {
        let body = self.sum()?;
        if self.name_at(self.at + 1).is_some_and(|name| ["for", "if", "when"].contains(&name)) {
            self.eat(",");
        }
        let condition =
            if self.eat_word(&["for", "if", "when"]) { Some(self.condition()?) } else { None };
        let named = parameters.iter().filter_map(|parameter| {
            if let Parameter::Named(name, _) = parameter { Some(name.as_str()) } else { None }
        });
        let mut known: Vec<&str> = named.chain(["p"]).collect();
        for expression in condition.iter().flat_map(|condition| &condition.sides).chain([&body]) {
            self.check_names(expression, &mut known)?;
        }
        Ok(Equation { parameters, body, condition })
    }

    fn condition(&mut self) -> Parsed<Condition> {
        let left = self.sum()?;
        let comparisons: [(_, &[_]); 5] = [
            ("<", &[Less]),
            ("<=", &[Less, Equal]),
            ("=", &[Equal]),
            (">=", &[Greater, Equal]),
            (">", &[Greater]),
        ];
        let comparison = comparisons.into_iter().find(|(sign, _)| self.eat(sign));
        let (_, orderings) = comparison
            .ok_or_else(|| Fault::new(&self.span(), "expected a comparison, such as `n > 1`"))?;
        Ok(Condition { sides: [left, self.sum()?], orderings })
    }

    fn check_names<'e>(&self, expression: &'e Expression, known: &mut Vec<&'e str>) -> Parsed<()> {
        match &expression.form {
            Form::Number(_) => Ok(()),
            Form::Variable(name) if known.iter().any(|known| known.eq_ignore_ascii_case(name)) => {
                Ok(())
            }
            Form::Variable(name) => {
                let known = known.iter().chain(&self.functions).copied().chain(Builtin::names());
                Err(Fault {
                    problem: Problem::unknown("name", name, known),
                    span: expression.span.clone(),
                })
            }
            Form::Builtin(_, parts) | Form::Call(_, parts) => {
                parts.iter().try_for_each(|part| self.check_names(part, known))
            }
            Form::Chain(first, rest) => [&**first]
                .into_iter()
                .chain(rest.iter().map(|(_, part)| part))
                .try_for_each(|part| self.check_names(part, known)),
            Form::Over(_, name, parts) => {
                parts[..2].iter().try_for_each(|part| self.check_names(part, known))?;
                known.push(name);
                self.check_names(&parts[2], known).inspect(|()| _ = known.pop())
            }
        }
    }
}

fn parameter(argument: &Expression) -> Parsed<Parameter> {
    let whole = |expression: &Expression| {
        if let Form::Number(number) = &expression.form {
            number.small::<i32>().ok().map(i64::from)
        } else {
            None
        }
    };
    let parameter = match &argument.form {
        Form::Variable(name) => Some(Parameter::Named(name.clone(), 0)),
        Form::Chain(first, rest) => match (&first.form, rest.as_slice()) {
            (Form::Variable(name), [(Builtin::Plus, offset)]) => {
                whole(offset).map(|offset| Parameter::Named(name.clone(), offset))
            }
            _ => None,
        },
        _ => whole(argument).map(Parameter::Fixed),
    };
    parameter.ok_or_else(|| {
        Fault::new(
            &argument.span,
            "left of `=`, an argument is a whole number, a name, or a name plus a whole number",
        )
    })
}
