//! A program that reads n from a pipe prints its first move on the line of its prompt. The number
//! that the prompt suggests is no part of that move.

use super::item::Cue;
use super::tokens::{Kind, Token};
use super::vocabulary::Word;

/// A suggestion begins within this many tokens of the start of a line.
const MAX_QUESTION_TOKENS: usize = 16;

/// Takes out the brackets of `How many disks? (e.g. 3)` or `Disks (default 3) >`, and leaves a prompt with a plain end.
pub(super) fn drop_suggestion(text: &str, tokens: &mut Vec<Token>) {
    let is_open = |token: &Token| token.kind == Kind::Open;
    let Some(open) = tokens.iter().take(MAX_QUESTION_TOKENS).position(is_open) else { return };
    let question = &tokens[..open];
    if !question.iter().any(Token::asks_for_disks) {
        return;
    }
    let Some(length) = tokens[open..].iter().position(|token| token.kind == Kind::Close) else {
        return;
    };
    let close = open + length;
    let written = |token: &Token| &text[token.start..token.end];
    let suggests = |token: &Token| {
        token.cue == Some(Cue::Commentary) || written(token).eq_ignore_ascii_case("default")
    };
    let inside = &tokens[open + 1..close];
    let is_suggestion = inside.iter().any(suggests)
        && inside.iter().position(|token| token.number().is_some()) == inside.len().checked_sub(1)
        && !inside.iter().any(|token| token.is(Word::To) || token.kind == Kind::Arrow);
    if !is_suggestion {
        return;
    }
    if tokens.get(close + 1).is_some_and(|end| written(end) == ">") {
        tokens[close + 1].kind = Kind::Sign(':');
    } else if !question.last().is_some_and(|end| end.is_sign("?:")) {
        return;
    }
    tokens.drain(open..=close);
}
