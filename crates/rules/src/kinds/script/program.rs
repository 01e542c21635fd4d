//! One compiled script, in an engine that has no files, clock or output, and limits on everything.

use std::sync::LazyLock;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage,
    BasicMathPackage, BasicStringPackage, BitFieldPackage, LogicPackage, MoreStringPackage,
    Package,
};
use rhai::{
    AST, Dynamic, Engine, EvalAltResult, OptimizationLevel, ParseError, ParseErrorType, Scope,
};

use super::variables::{VARIABLES, Variable};
use crate::error::Spot;
use crate::{Blaming, Board, KeyError, Problem, Sight, Transfer, words};

const MAX_SCRIPT_BYTES: usize = 1 << 16;
const MAX_OPERATIONS: u64 = 100_000;
const MAX_ITEMS: usize = 10_000;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    let packages = [
        ArithmeticPackage::new().as_shared_module(),
        LogicPackage::new().as_shared_module(),
        BitFieldPackage::new().as_shared_module(),
        BasicMathPackage::new().as_shared_module(),
        BasicIteratorPackage::new().as_shared_module(),
        BasicFnPackage::new().as_shared_module(),
        BasicArrayPackage::new().as_shared_module(),
        BasicMapPackage::new().as_shared_module(),
        BasicStringPackage::new().as_shared_module(),
        MoreStringPackage::new().as_shared_module(),
    ];
    for package in packages {
        engine.register_global_module(package);
    }
    for symbol in ["eval", "print", "debug"] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_strict_variables(true)
        .set_optimization_level(OptimizationLevel::None)
        .set_max_operations(MAX_OPERATIONS)
        .set_max_call_levels(32)
        .set_max_expr_depths(64, 32)
        .set_max_variables(1000)
        .set_max_functions(1000)
        .set_max_string_size(MAX_ITEMS)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS);
    engine
});

#[derive(Debug)]
pub(super) struct Program {
    key: &'static str,
    text: String,
    tree: AST,
    /// The only variables that it is given, so it cannot see more than its sight says.
    reads: Vec<&'static Variable>,
}

impl Program {
    /// Starts with no variables, and adds each that the compiler misses.
    pub(super) fn compile(key: &'static str, text: &str) -> Result<Self, KeyError> {
        if text.len() > MAX_SCRIPT_BYTES {
            return Err(
                Problem::out_of_range("bytes in a script", 0, MAX_SCRIPT_BYTES as u64).in_key(key)
            );
        }
        let (mut scope, mut reads) = (Scope::new(), Vec::<&Variable>::new());
        loop {
            let ParseError(cause, position) = match ENGINE.compile_with_scope(&scope, text) {
                Ok(tree) => return Ok(Self { key, text: text.into(), tree, reads }),
                Err(error) => error,
            };
            let problem = match *cause {
                ParseErrorType::VariableUndefined(name) => {
                    match VARIABLES.iter().find(|variable| variable.name == name) {
                        Some(variable) if !scope.contains(&name) => {
                            scope.push(variable.name, ());
                            reads.push(variable);
                            continue;
                        }
                        Some(_) => Problem::Malformed(format!(
                            "a function cannot read `{name}`; pass it as an argument"
                        )),
                        None => Problem::unknown(
                            "variable",
                            &name,
                            VARIABLES.iter().map(|variable| variable.name),
                        ),
                    }
                }
                other => Problem::Malformed(other.to_string()),
            };
            return Err(problem.in_key(key).at_spot(spot(text, position)));
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn sight(&self) -> Sight {
        self.reads.iter().map(|variable| variable.sight).max().unwrap_or(Sight::Route)
    }

    pub(super) fn reads(&self, name: &str) -> bool {
        self.reads.iter().any(|variable| variable.name == name)
    }

    pub(super) fn run(&self, transfer: &Transfer, board: &Board) -> Result<Dynamic, KeyError> {
        let mut scope = Scope::new();
        for variable in &self.reads {
            scope.push_dynamic(variable.name, (variable.value)(transfer, board));
        }
        ENGINE.eval_ast_with_scope(&mut scope, &self.tree).map_err(|mut error| {
            let position = error.take_position();
            let cause = match error.unwrap_inner() {
                EvalAltResult::ErrorTooManyOperations(_) => {
                    format!("the script did not end within {MAX_OPERATIONS} operations")
                }
                inner => format!(
                    "the script failed: {}",
                    inner.to_string().lines().next().unwrap_or_default()
                ),
            };
            KeyError::new(self.key, cause).at_spot(spot(&self.text, position))
        })
    }

    pub(super) fn wrong_result(&self, result: &Dynamic, wanted: &str) -> KeyError {
        let shown = if result.is_unit() {
            "nothing".into()
        } else {
            words::clipped(&format!("{result:?}"))
        };
        KeyError::new(self.key, format!("the script gave {shown}, where {wanted} is needed"))
    }
}

fn spot(text: &str, position: rhai::Position) -> Spot {
    let Some(line) = position.line() else { return Spot::Whole };
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    Spot::Offset(
        start
            + text[start..]
                .chars()
                .take(position.position().unwrap_or(1) - 1)
                .map(char::len_utf8)
                .sum::<usize>(),
    )
}
