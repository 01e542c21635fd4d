//! Reads the words around and between the moves of a line.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use super::item::{Context, Cue, Item, Layout, Parts, Size};
use super::prompt;
use super::tokens::{Kind, Token};
use super::vocabulary::Word;

/// A line's text and its tokens.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    pub(super) text: &'a str,
    pub(super) all: &'a [Token],
}

/// A move, and the indices of its tokens.
pub(super) struct Match {
    pub(super) layout: Layout,
    pub(super) parts: Parts,
    pub(super) tokens: Range<usize>,
}

impl Tokens<'_> {
    /// Where the clause begins that has the token at `at`. It reaches back to `limit` at most.
    pub(super) fn clause_start(&self, limit: usize, at: usize, stops: &str) -> usize {
        self.all[limit..at]
            .iter()
            .rposition(|token| token.is_sign(stops))
            .map_or(limit, |stop| limit + stop + 1)
    }

    pub(super) fn has(&self, word: Word) -> bool {
        self.all.iter().any(|token| token.is(word))
    }

    pub(super) fn is_heading(&self) -> bool {
        let text = self.text;
        let is_bold = text.starts_with("**")
            && text.trim_end_matches(':').ends_with("**")
            && text.matches("**").count() == 2;
        is_bold
            || text.trim_end_matches('*').ends_with(':')
            || text.starts_with('#') && text.trim_start_matches('#').starts_with(' ')
    }

    /// Whether a bracket holds the arguments of the recursion, as in `hanoi(3, 0, 2)`.
    pub(super) fn is_call(&self, bracket: usize) -> bool {
        let name = self.text[..self.all[bracket].start].rsplit(' ').next().unwrap_or_default();
        name.len() < 40
            && ["hanoi", "tower", "solve"].iter().any(|word| name.to_lowercase().contains(word))
    }

    /// Whether the tokens speak of moving several disks. In "from tower A", a tower is a peg.
    pub(super) fn speak_of_several(&self, range: Range<usize>) -> bool {
        let tokens = &self.all[range];
        let is_several = |(at, token): (usize, &Token)| {
            let before = at.checked_sub(1).map(|at| tokens[at].kind);
            match (token.kind, tokens.get(at + 1).map(|next| next.kind)) {
                (Kind::Word(Word::Disks), _) => true,
                (
                    Kind::Word(Word::Tower),
                    Some(Kind::Word(Word::Filler | Word::From | Word::Other | Word::Verb)),
                ) if at + 2 < tokens.len() => {
                    // A hyphen joins words, as in "sub-tower"; any other dash is a bullet.
                    let follows_hyphen = at > 1
                        && before == Some(Kind::Sign('-'))
                        && !matches!(tokens[at - 2].kind, Kind::Sign(_));
                    follows_hyphen
                        || matches!(
                            before,
                            Some(
                                Kind::Letter(_)
                                    | Kind::Word(Word::Filler | Word::Other | Word::Verb)
                            )
                        )
                }
                (Kind::Word(Word::Disk | Word::Verb), Some(Kind::Letter(b'n' | b'N' | b'k'))) => {
                    true
                }
                _ => false,
            }
        };
        tokens.iter().enumerate().any(is_several)
    }

    /// `free` is the tokens around the move that belong to no other move.
    pub(super) fn context(
        &self,
        free: Range<usize>,
        own: &Range<usize>,
        moves_on_line: usize,
    ) -> Context {
        // The words up to the first comma still belong to the move before.
        let separator = (free.start..own.start)
            .find(|at| self.all[*at].is_sign(",;"))
            .filter(|_| free.start > 0);
        let free = separator.map_or(free.start, |at| at + 1)..free.end;
        let clause = self.clause_start(free.start, own.start, ".?!:;|");
        let words = &self.all[clause..own.end];
        let prefix = &self.all[free.start..clause];
        let is_prompt =
            prefix.iter().any(|token| token.cue == Some(Cue::Prompt) || token.is_sign("?"));
        let sentence = self.clause_start(free.start, own.start, ".?!");
        let words_after = self.all[own.end..free.end]
            .iter()
            .take_while(|token| matches!(token.kind, Kind::Word(_)));
        // In "Goal: A -> C" the label was taken for a part of the move.
        let label = self.all[own.clone()]
            .windows(2)
            .next()
            .filter(|pair| pair[1].is_sign(":"))
            .map(|pair| &pair[0]);
        let before = (sentence..own.start).filter(|at| !prompt::suggests_number(self.all, *at));
        let mut sentence = before.map(|at| &self.all[at]).chain(label).chain(words_after);
        Context {
            wording: self.hash_of_words(words),
            has_other_words: words.iter().any(|token| token.is(Word::Other)),
            prefix: self.hash_of_words(prefix),
            has_prefix: !is_prompt && prefix.iter().any(|token| token.is(Word::Other)),
            is_commentary: sentence.any(|token| token.cue == Some(Cue::Commentary))
                && moves_on_line < 3,
            is_heading: moves_on_line == 1 && self.is_heading(),
            is_in_series: moves_on_line >= 3,
            begins_list: false,
        }
    }

    /// A hash of the verbs and the unknown words, which is 0 where there are none.
    fn hash_of_words(&self, tokens: &[Token]) -> u64 {
        let words = tokens.iter().filter(|token| token.is(Word::Other) || token.is(Word::Verb));
        let mut hasher = FxHasher::default();
        for byte in words.flat_map(|word| self.text[word.start..word.end].bytes()) {
            hasher.write_u8(byte.to_ascii_lowercase());
        }
        hasher.finish()
    }

    /// Adds the cues in tokens that belong to no move. After a move on its own line, words are a
    /// remark on it, and `is_remark` leaves out all cues but those that end or undo the list.
    pub(super) fn add_cues(&self, range: Range<usize>, is_remark: bool, items: &mut Vec<Item>) {
        let mut add = |cue| {
            let counts = !is_remark
                || matches!(
                    cue,
                    Cue::Omission | Cue::Retraction | Cue::Boundary | Cue::LargestFirst
                );
            if counts && items.last() != Some(&Item::Cue(cue)) {
                items.push(Item::Cue(cue));
            }
        };
        let first = self.all[range.clone()].iter().find(|token| !token.is_sign(","));
        if first.is_some_and(|token| self.text[token.start..].starts_with(']')) {
            add(Cue::Boundary);
        }
        for at in range {
            let token = &self.all[at];
            match token.cue {
                Some(Cue::Commentary | Cue::Prompt) | None => {}
                Some(cue) => add(cue),
            }
            match token.kind {
                Kind::Number(_)
                    if self.text[..token.start].to_ascii_lowercase().ends_with("last ")
                        && self
                            .all
                            .get(at + 1)
                            .is_some_and(|next| next.is(Word::Verb) || next.is(Word::Other)) =>
                {
                    add(Cue::Excerpt)
                }
                Kind::Dots if self.leaves_out(at) => add(Cue::Omission),
                Kind::Word(Word::On) if self.text[..token.start].ends_with("and so ") => {
                    add(Cue::Omission)
                }
                Kind::Word(Word::Size(Size::Largest)) if self.calls_first_largest(at) => {
                    add(Cue::LargestFirst)
                }
                _ => {}
            }
        }
    }

    /// Dots right after a word, as in "Solving...", leave nothing out.
    fn leaves_out(&self, dots: usize) -> bool {
        let before = &self.text[..self.all[dots].start];
        let says_more = ["more", "ontinu", "remaining"].iter().any(|word| self.text.contains(word));
        says_more || !before.ends_with(char::is_alphanumeric)
    }

    /// Whether "largest" is said of disk 0 or 1, as in "disk 1 is the largest" or "largest (disk 1)".
    fn calls_first_largest(&self, largest: usize) -> bool {
        let is_padding = |token: &&Token| {
            matches!(
                token.kind,
                Kind::Word(Word::Filler | Word::Disk | Word::Other)
                    | Kind::Open
                    | Kind::Sign('=' | ':')
            )
        };
        let before = self.all[..largest].iter().rev().take(5).find(|token| !is_padding(token));
        let after = self.all[largest + 1..].iter().take(5).find(|token| !is_padding(token));
        before.into_iter().chain(after).any(|token| token.number().is_some_and(|disk| disk <= 1))
    }

    /// The number of disks that a short line gives as a title, as in `n = 4` or `With 4 disks:`.
    pub(super) fn size_in_title(&self) -> Option<u32> {
        let mut numbers = self.all.iter().enumerate().filter(|(_, token)| token.number().is_some());
        let (at, number) = numbers.next().filter(|_| self.all.len() <= 12)?;
        let names_size = |token: &Token| {
            matches!(token.kind, Kind::Word(Word::Disks) | Kind::Letter(b'n' | b'N'))
        };
        let is_before_noun = self.all.get(at + 1).is_some_and(|next| {
            next.is(Word::Disks)
                || next.is(Word::Disk) && self.all.get(at + 2).and_then(Token::number).is_none()
        });
        let is_after_noun =
            at >= 2 && self.all[at - 1].is_sign("=:?") && names_size(&self.all[at - 2]);
        let is_sole_argument = at > 0
            && self.all[at - 1].kind == Kind::Open
            && self.is_call(at - 1)
            && self.all.get(at + 1).is_some_and(|next| next.kind == Kind::Close);
        let is_outline =
            self.all.iter().any(|token| token.is(Word::To) || token.kind == Kind::Arrow);
        let is_counter = at > 0 && self.all[at - 1].is_sign("#") && numbers.next().is_some();
        number.number().filter(|_| {
            (is_before_noun || is_after_noun || is_sole_argument) && !is_outline && !is_counter
        })
    }
}
