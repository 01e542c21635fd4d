//! What the text between two moves says about the list.

use super::Follower;
use crate::read::vocabulary::{self, CONTINUATIONS, OMISSIONS, RESTARTS, has_any};

/// The first line since the last move at which each sign was met.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Signs {
    pub(super) restart: Option<u64>,
    pub(super) omission: Option<u64>,
    pub(super) prose: Option<u64>,
    /// A line that is like a move, if moves lie on both sides of it.
    pub(super) oddity: Option<u64>,
}

impl Signs {
    pub(super) fn all(&mut self) -> [&mut Option<u64>; 4] {
        [&mut self.restart, &mut self.omission, &mut self.prose, &mut self.oddity]
    }
}

impl Follower {
    /// Notes the signs in text that is no move.
    pub(super) fn hear(&mut self, text: &str, number: u64) {
        if text.len() < 3 && !text.contains("]]") {
            return;
        }
        let (words, squeezed) = (vocabulary::words(text), text.replace(' ', ""));
        let dots = ["...", "…", "⋮", "⋯"].iter().filter_map(|dots| squeezed.find(dots)).min();
        let stands_alone = dots.is_some_and(|at| {
            !squeezed[..at].ends_with(char::is_alphabetic)
                || has_any(&words, &["more", "continue", "remaining"])
        });
        let closes_list = self.inferred.words.len() < 4
            && self.state.in_list > 0
            && ["]]", ")]", "}]"].iter().any(|end| squeezed.starts_with(end));
        let foreign = words.iter().filter(|word| !self.inferred.words.contains(word)).count();
        let continues = has_any(&words, CONTINUATIONS);
        let is_title = !continues
            && (text.ends_with(':')
                && (1..=2).contains(&words.len())
                && !text.contains(char::is_numeric)
                || squeezed.to_lowercase().starts_with("n="));
        self.state.continues |= continues && foreign > 0;
        let found = [
            closes_list || is_title || text.starts_with("```") || has_any(&words, RESTARTS),
            stands_alone
                || has_any(&words, OMISSIONS)
                || squeezed.to_lowercase().contains("andsoon"),
            foreign > 0,
            false,
        ];
        for (sign, is_found) in self.state.signs.all().into_iter().zip(found) {
            *sign = sign.or(is_found.then_some(number));
        }
    }
}
