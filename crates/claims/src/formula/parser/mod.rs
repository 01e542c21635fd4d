//! From tokens to a program.

mod equation;
mod expression;

use std::ops::Range;

use super::Fault;
use super::lexer::{Symbol, Token};
use super::syntax::{Equation, Expression, Form, Function, Parameter, Program};

const BRACKETS: [(&str, &str); 5] = [("(", ")"), ("[", "]"), ("{", "}"), ("⌊", "⌋"), ("⌈", "⌉")];
const KEYWORDS: [&str; 5] = ["for", "if", "in", "when", "and"];

type Parsed<T = Expression> = Result<T, Fault>;

pub(super) fn formula(mut tokens: Vec<Token>) -> Parsed<Program> {
    tokens.retain(|token| token.symbol != Symbol::Sign(";"));
    let mut parser = Parser { tokens: &tokens, at: 0, depth: 0, functions: Vec::new() };
    let plain_n = vec![Parameter::Named("n".into(), 0)];
    let parameters = match (parser.head_at(0), parser.sign_at(1)) {
        (Some(name), _) => {
            if let Some(again) =
                tokens[1..].iter().find(|token| token.symbol == Symbol::Name(name.into()))
            {
                return Err(Fault::new(
                    &again.span,
                    format!(
                        "this defines {name} by itself; give it as `--recurrence`, with a base case"
                    ),
                ));
            }
            parser.head()?.1
        }
        (None, Some("=")) if matches!(tokens[0].symbol, Symbol::Name(_)) => {
            parser.at = 2;
            plain_n
        }
        _ => plain_n,
    };
    let equation = parser.equation(parameters)?;
    parser.expect("")?;
    Ok(Program {
        functions: vec![Function { name: "the formula".into(), equations: vec![equation] }],
    })
}

pub(super) fn recurrence(tokens: Vec<Token>) -> Parsed<Program> {
    let mut parser = Parser { tokens: &tokens, at: 0, depth: 0, functions: Vec::new() };
    for name in (0..tokens.len()).filter_map(|at| parser.head_at(at)).collect::<Vec<_>>() {
        if !parser.functions.contains(&name) {
            parser.functions.push(name);
        }
    }
    let mut functions: Vec<_> = parser
        .functions
        .iter()
        .map(|name| Function { name: (*name).into(), equations: Vec::new() })
        .collect();
    loop {
        while parser.eat(";") || parser.eat(",") || parser.eat_word(&["and"]) {}
        let span = parser.span();
        if parser.sign_at(parser.at) == Some("") && !functions.is_empty() {
            break;
        }
        let (name, parameters) = parser.head()?;
        let function = functions
            .iter_mut()
            .find(|function| function.name == name)
            .expect("every head was listed");
        let equation = parser.equation(parameters)?;
        if function
            .equations
            .first()
            .is_some_and(|first| first.parameters.len() != equation.parameters.len())
        {
            return Err(Fault::new(
                &span,
                format!("{name} has another number of arguments elsewhere"),
            ));
        }
        let repeats = |other: &Equation| {
            other.parameters == equation.parameters
                && other.condition.is_none()
                && equation.condition.is_none()
        };
        if function.equations.iter().any(repeats) {
            return Err(Fault::new(&span, format!("this case of {name} is defined twice")));
        }
        function.equations.push(equation);
    }
    for function in &mut functions {
        if function.equations.is_empty() {
            return Err(Fault::new(
                &(0..1),
                format!("{} needs an equation of its own", function.name),
            ));
        }
        let named = |equation: &Equation| {
            equation
                .parameters
                .iter()
                .filter(|parameter| matches!(parameter, Parameter::Named(..)))
                .count()
        };
        function.equations.sort_by_key(|equation| (named(equation), equation.condition.is_none()));
    }
    Ok(Program { functions })
}

struct Parser<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    functions: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn span(&self) -> Range<usize> {
        self.tokens[self.at].span.clone()
    }

    fn sign_at(&self, at: usize) -> Option<&'static str> {
        self.tokens
            .get(at)
            .and_then(|token| if let Symbol::Sign(sign) = token.symbol { Some(sign) } else { None })
    }

    fn name_at(&self, at: usize) -> Option<&'a str> {
        self.tokens.get(at).and_then(|token| {
            if let Symbol::Name(name) = &token.symbol { Some(name.as_str()) } else { None }
        })
    }

    fn eat(&mut self, sign: &str) -> bool {
        let is_there = self.sign_at(self.at) == Some(sign);
        self.at += usize::from(is_there && !sign.is_empty());
        is_there
    }

    fn eat_word(&mut self, words: &[&str]) -> bool {
        let is_there = self.name_at(self.at).is_some_and(|name| words.contains(&name));
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, sign: &str) -> Parsed<()> {
        match sign {
            _ if self.eat(sign) => Ok(()),
            "" => Err(Fault::new(&self.span(), "expected an operator or the end here")),
            _ => Err(Fault::new(&self.span(), format!("expected `{sign}` here"))),
        }
    }

    fn since(&self, start: usize, form: Form) -> Expression {
        Expression { form, span: start..self.tokens[self.at - 1].span.end }
    }
}
