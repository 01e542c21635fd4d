use std::collections::BTreeMap;

use hanoi_model::{Disk, Peg, Price};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Board, KeyError, Kind, Pricing, Rule, Setting, Sight, Transfer, words};

/// Prices moves, from 0 up with up to six decimals. The prices of several rules add up, and a
/// move that no rule prices costs 1.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Cost {
    /// The price of each move, such as { "A>B" = 3, "B-C" = 2 }.
    moves: BTreeMap<String, f64>,
    /// The price of every other move. Without it, this rule leaves them unpriced.
    default: Option<f64>,
}

impl Kind for Cost {
    const NAME: &'static str = "cost";

    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        if self.moves.is_empty() && self.default.is_none() {
            return Err(KeyError::new(
                "moves",
                "this rule prices nothing; give `moves` or `default`",
            ));
        }
        let price = |key, value: f64| {
            Price::new(value).map_err(|error| KeyError::new(key, error.to_string()))
        };
        let pegs = setting.board().pegs();
        let mut named = vec![vec![None; pegs]; pegs];
        for (text, value) in &self.moves {
            let price = price("moves", *value).map_err(|error| error.at_item(text))?;
            for (from, to) in setting.arcs("moves", text)? {
                if named[from.index()][to.index()]
                    .replace(price)
                    .is_some_and(|earlier| earlier != price)
                {
                    let (from, to) = (setting.board().peg_name(from), setting.board().peg_name(to));
                    return Err(KeyError::new(
                        "moves",
                        format!("the move from {from} to {to} has two prices"),
                    )
                    .at_item(text));
                }
            }
        }
        Ok(Box::new(Tariff {
            named,
            default: self.default.map(|value| price("default", value)).transpose()?,
        }))
    }
}

#[derive(Debug)]
struct Tariff {
    named: Vec<Vec<Option<Price>>>,
    default: Option<Price>,
}

impl Rule for Tariff {
    fn describe(&self, board: &Board) -> String {
        let named = |from: Peg, to: Peg| self.named[from.index()][to.index()];
        let phrase = |(from, to): (Peg, Peg)| {
            let (price, first, second) =
                (named(from, to)?, board.peg_name(from), board.peg_name(to));
            match named(to, from) == Some(price) {
                true => (from < to).then(|| format!("{price} between {first} and {second}")),
                false => Some(format!("{price} from {first} to {second}")),
            }
        };
        let mut phrases: Vec<String> = Peg::routes(board.pegs()).filter_map(phrase).collect();
        let elsewhere = if phrases.is_empty() { "" } else { " elsewhere" };
        phrases.extend(self.default.map(|price| format!("{price}{elsewhere}")));
        format!("A move costs {}.", words::listed(phrases, "and"))
    }

    fn sight(&self) -> Sight {
        Sight::Route
    }

    fn group(&self, _: Disk) -> u32 {
        0
    }

    fn pricing(&self) -> Option<&dyn Pricing> {
        Some(self)
    }
}

impl Pricing for Tariff {
    fn price(&self, transfer: &Transfer) -> Result<Option<Price>, KeyError> {
        Ok(self.named[transfer.from().index()][transfer.to().index()].or(self.default))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{error, outcomes};

    #[test]
    fn prices_add_up_and_an_unpriced_move_costs_one() {
        let toll = "{ kind = 'cost', moves = { 'B-A' = 0.1 } }";
        assert_eq!(outcomes("1||", toll), ["|1| for 0.1", "||1"]);
        let both = format!("{toll}, {{ kind = 'cost', default = 0.2 }}");
        assert_eq!(outcomes("1||", &both), ["|1| for 0.3", "||1 for 0.2"]);
    }

    #[test]
    fn bad_prices_name_their_key() {
        let refusal = |keys: &str| error(&format!("rules = [{{ kind = 'cost', {keys} }}]"));
        assert!(
            refusal("default = -1")
                .contains("`default` of rule `cost`: a price must be a number from 0 up")
        );
        assert!(refusal("moves = { 'A>B' = 0.1234567 }").contains("six decimals"));
        assert!(refusal("moves = { 'A>B' = 1, 'A-B' = 2 }").contains("from A to B has two prices"));
    }
}
