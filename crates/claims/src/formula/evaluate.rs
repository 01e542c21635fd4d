//! Evaluates equations under limits of work and memory. Calls wait on a stack of their own, so a
//! recurrence may go a million deep.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Fault;
use super::functions::Builtin;
use super::syntax::{Equation, Expression, Form, Parameter, Program};
use crate::Number;
use crate::number::Inexact;

/// For one value, in words of numbers handled. It lasts a second or so.
const FUEL: u64 = 500_000_000;
/// What an operation costs before its operands are counted.
const OPERATION: u64 = 60;
const MAX_WAITING_CALLS: usize = 1_100_000;
/// 512 MiB.
const MAX_KEPT_WORDS: u64 = 1 << 26;

/// A function and its arguments.
type Call = (usize, Vec<i64>);

#[derive(Debug)]
pub(super) struct Evaluator {
    program: Program,
    /// Values found so far, for the number of pegs in `pegs`.
    known: HashMap<Call, Number>,
    kept_words: u64,
    pegs: i64,
}

enum Interruption {
    /// The value of this call, written here, is needed first.
    Needs(Call, Range<usize>),
    Fault(Fault),
}

impl From<Fault> for Interruption {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Evaluator {
    pub(super) fn new(program: Program) -> Self {
        Self { program, known: HashMap::new(), kept_words: 0, pegs: 0 }
    }

    pub(super) fn program(&self) -> &Program {
        &self.program
    }

    pub(super) fn value(
        &mut self,
        function: usize,
        disks: i64,
        pegs: i64,
    ) -> Result<Number, Fault> {
        if self.pegs != pegs {
            (self.known, self.kept_words, self.pegs) = (HashMap::new(), 0, pegs);
        }
        let equations = &self.program.functions[function].equations;
        let goal = (function, [disks, pegs][..equations[0].parameters.len().min(2)].to_vec());
        let (mut waiting, mut open) =
            (vec![(goal.clone(), equations[0].body.span.clone())], HashSet::from([goal]));
        let mut fuel = FUEL;
        loop {
            let (call, span) = waiting.last().expect("the goal waits until it is returned");
            let mut frame =
                Frame { evaluator: self, variables: vec![("p", pegs)], fuel: &mut fuel };
            match frame.call(call, span) {
                Ok(value) if waiting.len() == 1 => return Ok(value),
                Ok(value) => {
                    self.kept_words += value.words() + 32;
                    if self.kept_words > MAX_KEPT_WORDS {
                        return Err(Fault::new(
                            span,
                            "the earlier values that this needs take more than 512 MiB",
                        ));
                    }
                    open.remove(call);
                    self.known.extend(waiting.pop().map(|(call, _)| (call, value)));
                }
                Err(Interruption::Needs(call, span)) => {
                    if call.1.iter().any(|argument| *argument < -1)
                        || waiting.len() >= MAX_WAITING_CALLS
                    {
                        return Err(Fault::new(
                            &span,
                            format!(
                                "this goes on to {} and meets no base case; add one, such as `T(1) = 1`",
                                self.show(&call)
                            ),
                        ));
                    }
                    if !open.insert(call.clone()) {
                        return Err(Fault::new(
                            &span,
                            format!("{} depends on itself", self.show(&call)),
                        ));
                    }
                    waiting.push((call, span));
                }
                Err(Interruption::Fault(fault)) => return Err(fault),
            }
        }
    }

    fn show(&self, (function, arguments): &Call) -> String {
        let arguments: Vec<String> = arguments.iter().map(i64::to_string).collect();
        format!("{}({})", self.program.functions[*function].name, arguments.join(", "))
    }
}

/// One attempt at one call.
struct Frame<'a> {
    evaluator: &'a Evaluator,
    variables: Vec<(&'a str, i64)>,
    fuel: &'a mut u64,
}

impl<'a> Frame<'a> {
    fn call(&mut self, call: &Call, span: &Range<usize>) -> Result<Number, Interruption> {
        for equation in &self.evaluator.program.functions[call.0].equations {
            if self.enter(equation, &call.1)? {
                return self.evaluate(&equation.body);
            }
        }
        Err(Fault::new(span, format!("no equation gives {}", self.evaluator.show(call))).into())
    }

    /// Binds the equation's names, and says whether it applies.
    fn enter(&mut self, equation: &'a Equation, arguments: &[i64]) -> Result<bool, Interruption> {
        self.variables.truncate(1);
        for (parameter, argument) in equation.parameters.iter().zip(arguments) {
            match parameter {
                Parameter::Fixed(fixed) if fixed != argument => return Ok(false),
                Parameter::Fixed(_) => {}
                Parameter::Named(name, offset) => self.variables.push((name, argument - offset)),
            }
        }
        let Some(condition) = &equation.condition else { return Ok(true) };
        let [left, right] = &condition.sides;
        let ordering = self
            .evaluate(left)?
            .compare(&self.evaluate(right)?)
            .map_err(|cause| Fault::new(&left.span, cause))?;
        Ok(condition.orderings.contains(&ordering))
    }

    fn evaluate(&mut self, expression: &'a Expression) -> Result<Number, Interruption> {
        let span = &expression.span;
        let value = match &expression.form {
            Form::Number(number) => number.clone(),
            Form::Variable(name) => {
                let find = |is_same: fn(&str, &str) -> bool| {
                    self.variables.iter().rfind(|(known, _)| is_same(known, name))
                };
                find(|a, b| a == b)
                    .or(find(str::eq_ignore_ascii_case))
                    .expect("the parser checked the names")
                    .1
                    .into()
            }
            Form::Builtin(builtin, arguments) => {
                let first = self.evaluate(&arguments[0])?;
                match &arguments[1..] {
                    [] => self.charged(builtin.of(first), span)?,
                    rest => {
                        self.fold(first, rest.iter().map(|argument| (*builtin, argument)), span)?
                    }
                }
            }
            Form::Chain(first, rest) => {
                let first = self.evaluate(first)?;
                self.fold(first, rest.iter().map(|(operator, operand)| (*operator, operand)), span)?
            }
            Form::Call(function, arguments) => {
                let call = (
                    *function,
                    arguments
                        .iter()
                        .map(|argument| self.whole(argument))
                        .collect::<Result<Vec<_>, _>>()?,
                );
                let defined = &self.evaluator.program.functions[*function];
                if call.1.len() != defined.arity() {
                    return Err(Fault::new(
                        span,
                        format!("{} has another number of arguments elsewhere", defined.name),
                    )
                    .into());
                }
                self.evaluator
                    .known
                    .get(&call)
                    .cloned()
                    .ok_or_else(|| Interruption::Needs(call, span.clone()))?
            }
            Form::Over(builtin, name, parts) => self.over(*builtin, name, parts, span)?,
        };
        self.spend(OPERATION + value.words(), span)?;
        Ok(value)
    }

    fn fold(
        &mut self,
        first: Number,
        mut rest: impl Iterator<Item = (Builtin, &'a Expression)>,
        span: &Range<usize>,
    ) -> Result<Number, Interruption> {
        rest.try_fold(first, |value, (operator, operand)| {
            let operand = self.evaluate(operand)?;
            if !matches!(operator, Builtin::Plus | Builtin::Minus | Builtin::Min | Builtin::Max) {
                self.spend(
                    value.words().max(operand.words())
                        * value.words().min(operand.words()).isqrt()
                        * 4,
                    span,
                )?;
            }
            let result = operator.of_two(value, operand);
            match operator {
                Builtin::Power | Builtin::Binomial | Builtin::FrameStewart => {
                    self.charged(result, span)
                }
                _ => Ok(result.map_err(|cause| Fault::new(span, cause))?),
            }
        })
    }

    fn over(
        &mut self,
        builtin: Builtin,
        name: &'a str,
        [lowest, highest, body]: &'a [Expression; 3],
        span: &Range<usize>,
    ) -> Result<Number, Interruption> {
        let (lowest, highest) = (self.whole(lowest)?, self.whole(highest)?);
        if (highest - lowest).max(0) as u64 > *self.fuel / OPERATION {
            self.spend(u64::MAX, span)?;
        }
        let mut total = (builtin == Builtin::Sum).then(|| Number::from(0));
        for value in lowest..=highest {
            self.variables.push((name, value));
            let term = self.evaluate(body)?;
            self.variables.pop();
            let joined = total.map_or(Ok(term.clone()), |total| builtin.of_two(total, term));
            total = Some(joined.map_err(|cause| Fault::new(span, cause))?);
            self.spend(total.as_ref().map_or(0, Number::words), span)?;
        }
        Ok(total.ok_or_else(|| {
            Fault::new(
                span,
                format!("the range {lowest}..{highest} is empty; a base case may be missing"),
            )
        })?)
    }

    /// Small enough that sums and differences of two fit.
    fn whole(&mut self, expression: &'a Expression) -> Result<i64, Interruption> {
        let value = self.evaluate(expression)?.small::<i64>();
        let value = value.and_then(|value| {
            Some(value).filter(|value| value.unsigned_abs() < 1 << 60).ok_or(Inexact::TooLarge)
        });
        Ok(value.map_err(|cause| Fault::new(&expression.span, cause))?)
    }

    /// The result of an operation whose work grows faster than its size.
    fn charged(
        &mut self,
        result: Result<Number, Inexact>,
        span: &Range<usize>,
    ) -> Result<Number, Interruption> {
        let value = result.map_err(|cause| Fault::new(span, cause))?;
        self.spend(value.words() * value.words().isqrt() * 8, span)?;
        Ok(value)
    }

    fn spend(&mut self, work: u64, span: &Range<usize>) -> Result<(), Fault> {
        *self.fuel = self
            .fuel
            .checked_sub(work)
            .ok_or_else(|| Fault::new(span, "this takes too much work to evaluate"))?;
        Ok(())
    }
}
