//! Tells a prompt from the move after it. A program that reads n from a pipe prints its first move
//! on the line of its prompt, and the numbers in the prompt are no part of that move.

use super::item::Cue;
use super::tokens::{Kind, Token};
use super::vocabulary::Word;

/// A suggestion begins within this many tokens of the start of a line.
const MAX_QUESTION_TOKENS: usize = 16;
/// A prompt ends within this many.
const MAX_PROMPT_TOKENS: usize = 40;

/// Whether any of the tokens is a word of a prompt for the number of disks.
fn asks_for_disks(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is(Word::Disks) || token.cue == Some(Cue::Prompt))
}

/// The sign that ends a prompt such as `How many disks (1-9)?`, or a count such as `7 moves:`.
pub(super) fn end(tokens: &[Token]) -> Option<usize> {
    (0..tokens.len().min(MAX_PROMPT_TOKENS)).rfind(|&at| {
        let ends_count = at > 1 && tokens[at - 1].is(Word::Verb);
        tokens[at].is_sign("?")
            || tokens[at].is_sign(":") && (ends_count || asks_for_disks(&tokens[..at]))
    })
}

/// Whether the word `at` is about the number that a prompt asks for, as in `Disks (e.g. 3):`, and
/// so not about a move.
pub(super) fn suggests_number(tokens: &[Token], at: usize) -> bool {
    let mut after = tokens[at + 1..].iter().filter(|token| !token.is_sign(","));
    after.next().is_some_and(|token| token.number().is_some())
        && after.next().is_some_and(|end| {
            end.kind == Kind::Close && at > 1 || end.is_sign(":?") && asks_for_disks(&tokens[..at])
        })
}

/// Takes out the brackets of `How many disks? (e.g. 3)` or `Disks (default 3) >`, and leaves a prompt with a plain end.
pub(super) fn drop_suggestion(text: &str, tokens: &mut Vec<Token>) {
    let is_open = |token: &Token| token.kind == Kind::Open;
    let Some(open) = tokens.iter().take(MAX_QUESTION_TOKENS).position(is_open) else { return };
    let question = &tokens[..open];
    if !asks_for_disks(question) {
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
