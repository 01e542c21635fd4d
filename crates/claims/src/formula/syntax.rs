use std::cmp::Ordering;
use std::ops::Range;

use super::functions::Builtin;
use crate::Number;

#[derive(Debug)]
pub(super) struct Program {
    pub(super) functions: Vec<Function>,
}

#[derive(Debug)]
pub(super) struct Function {
    pub(super) name: String,
    /// The most particular first. All have the same number of parameters.
    pub(super) equations: Vec<Equation>,
}

impl Function {
    pub(super) fn arity(&self) -> usize {
        self.equations[0].parameters.len()
    }
}

#[derive(Debug)]
pub(super) struct Equation {
    pub(super) parameters: Vec<Parameter>,
    pub(super) body: Expression,
    pub(super) condition: Option<Condition>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Parameter {
    Fixed(i64),
    /// A name plus a number, as in `T(n+1)`.
    Named(String, i64),
}

/// Holds when comparing the two sides gives one of the orderings.
#[derive(Debug)]
pub(super) struct Condition {
    pub(super) sides: [Expression; 2],
    pub(super) orderings: &'static [Ordering],
}

#[derive(Debug)]
pub(super) struct Expression {
    pub(super) form: Form,
    pub(super) span: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Form {
    Number(Number),
    Variable(String),
    /// Operators are built-in functions too.
    Builtin(Builtin, Vec<Expression>),
    /// A first operand and more, left to right. Kept flat, so that a long sum is not deep.
    Chain(Box<Expression>, Vec<(Builtin, Expression)>),
    Call(usize, Vec<Expression>),
    /// `min`, `max` or `sum` over a variable: its lowest value, its highest, and the body.
    Over(Builtin, String, Box<[Expression; 3]>),
}
