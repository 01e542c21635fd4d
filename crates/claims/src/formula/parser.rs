//! From tokens to equations. A product needs no sign, except where print itself is ambiguous.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::Range;

use hanoi_rules::{Blaming, Problem};

use super::Fault;
use super::functions::Builtin;
use super::lexer::{Symbol, Token};
use super::syntax::{Condition, Equation, Expression, Form, Function, Parameter, Program};

const MAX_DEPTH: usize = 100;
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

    /// The name, if something like `T(n+1) =` or `a_n =` starts at this token.
    fn head_at(&self, at: usize) -> Option<&'a str> {
        let name = self.name_at(at).filter(|name| !KEYWORDS.contains(name))?;
        let inner = at + 1 + usize::from(self.sign_at(at + 1) == Some("_"));
        let end = match BRACKETS.iter().find(|(open, _)| self.sign_at(inner) == Some(open)) {
            Some((_, close)) => (inner..inner + 30).find(|at| self.sign_at(*at) == Some(close))?,
            None => Some(inner).filter(|inner| *inner > at + 1)?,
        };
        (self.sign_at(end + 1) == Some("=")).then_some(name)
    }

    fn head(&mut self) -> Parsed<(&'a str, Vec<Parameter>)> {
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

    fn equation(&mut self, parameters: Vec<Parameter>) -> Parsed<Equation> {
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

    fn chain(&self, first: Expression, rest: Vec<(Builtin, Expression)>) -> Expression {
        if rest.is_empty() {
            first
        } else {
            self.since(first.span.start, Form::Chain(Box::new(first), rest))
        }
    }

    fn sum(&mut self) -> Parsed {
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
    fn arguments(&mut self) -> Parsed<Vec<Expression>> {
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
