//! Reads a line that has no exact structure: its stacks, its moves, and what its other words say.

use super::context::{Match, Tokens};
use super::fields::{self, Field, fields_in};
use super::item::{Cue, FoundMove, Item, Layout};
use super::template::Pattern;
use super::tokens::{Kind, Lexicon, Token};
use super::vocabulary::Word;
use super::{prompt, row, sentence, stacks};

/// A bullet and a counter take up at most this many tokens at the start of a line.
const MAX_OPENING_TOKENS: usize = 2;
/// A word such as "example" does not reach a series of moves across more tokens than this.
const MAX_COMMENTARY_TOKENS: usize = 11;

#[derive(Clone, Copy)]
pub(super) struct FreeText<'a> {
    pub(super) lexicon: &'a Lexicon<'a>,
    pub(super) pattern: Option<&'a Pattern>,
}

impl FreeText<'_> {
    /// `is_cut` says that the line goes on, so that its last move may be incomplete.
    pub(super) fn items(self, text: &str, is_cut: bool) -> Vec<Item> {
        let mut tokens = self.lexicon.tokens(text);
        prompt::drop_suggestion(text, &mut tokens);
        let is_goal =
            tokens.iter().any(|token| token.is(Word::Target) && token.cue == Some(Cue::Commentary));
        let stacks = match self.pattern {
            Some(_) => Vec::new(),
            None => stacks::take(&mut tokens, self.lexicon),
        };
        let line = Tokens { text, all: &tokens };
        let fields = fields::fields(&tokens, self.lexicon);
        let (moves, cue) = self.moves(line, &fields, is_cut);

        let mut items = Vec::with_capacity(moves.len() + 1);
        if !moves.is_empty() {
            add_moves(line, &fields, &moves, cue, &mut items);
        } else if stacks.is_empty() {
            add_prose(line, cue, &mut items);
        } else {
            // The words are only a label for the stacks.
            items.extend(cue.filter(|cue| *cue == Cue::Method).map(Item::Cue));
            line.add_cues(0..tokens.len(), true, &mut items);
        }
        if !is_goal {
            items.extend(stacks);
        }
        items
    }

    /// The moves of a whole line, and its tokens.
    pub(super) fn matches(self, text: &str) -> (Vec<Match>, Vec<Token>) {
        let tokens = self.lexicon.tokens(text);
        let fields = fields::fields(&tokens, self.lexicon);
        (self.moves(Tokens { text, all: &tokens }, &fields, false).0, tokens)
    }

    /// The moves of a line, and the cue that its other words amount to.
    fn moves(self, line: Tokens, fields: &[Field], is_cut: bool) -> (Vec<Match>, Option<Cue>) {
        let sentences = sentence::read(line, fields);
        if let Some(pattern) = self.pattern {
            let moves =
                if sentences.has_method { Vec::new() } else { pattern.matches(line, self.lexicon) };
            let is_other_move = moves.is_empty() && !sentences.moves.is_empty();
            return (moves, is_other_move.then_some(Cue::NearMove));
        }
        let (tuples, has_misfit) = row::tuples(line, fields);
        if are_the_moves(&tuples, &sentences, fields) {
            return (tuples, has_misfit.then_some(Cue::Damaged));
        }
        if !sentences.moves.is_empty() || sentences.has_method {
            return (sentences.moves, sentences.has_method.then_some(Cue::Method));
        }
        if has_misfit {
            return (Vec::new(), Some(Cue::NearMove));
        }
        if is_outline(line) {
            return (Vec::new(), Some(Cue::Method));
        }
        let rows = row::rows(line, fields, is_cut);
        let cue = if rows.is_empty() { likeness_to_a_move(line, fields) } else { None };
        (rows, cue)
    }
}

/// Whether a line's tuples are its moves. A sentence after a tuple, or a few beside many tuples,
/// only comment on them.
fn are_the_moves(tuples: &[Match], sentences: &sentence::Sentences, fields: &[Field]) -> bool {
    let Some(first) = tuples.first().map(|first| &first.tokens) else { return false };
    if tuples.len() > 2 * sentences.moves.len().max(1) {
        return true;
    }
    if sentences.has_method && tuples.len() == 1 {
        return false;
    }
    let opens_line = first.start <= MAX_OPENING_TOKENS;
    match sentences.moves.first() {
        Some(sentence) => opens_line && first.end <= sentence.tokens.start,
        // After three values, a lone pair of brackets is a remark on a row.
        None => opens_line || tuples.len() > 1 || fields_in(fields, &(0..first.start)).len() < 3,
    }
}

/// Whether a line moves several disks somewhere, and is no prompt for their number.
fn is_outline(line: Tokens) -> bool {
    line.has(Word::Verb)
        && line.has(Word::To)
        && line.speak_of_several(0..line.all.len())
        && !line.all.iter().any(|token| token.is_sign("?:"))
}

/// How near a line without moves comes to being one.
fn likeness_to_a_move(line: Tokens, fields: &[Field]) -> Option<Cue> {
    if sentence::is_fragment(line, 0..line.all.len(), fields) && !line.is_heading() {
        return Some(Cue::Damaged);
    }
    let has_words =
        [Word::Other, Word::Step, Word::Verb, Word::Disks].into_iter().any(|word| line.has(word));
    (!fields.is_empty() && !has_words).then_some(Cue::NearMove)
}

fn add_prose(line: Tokens, cue: Option<Cue>, items: &mut Vec<Item>) {
    items.extend(cue.map(Item::Cue));
    items.extend(line.size_in_title().map(Item::Size));
    line.add_cues(0..line.all.len(), false, items);
    if line.all.iter().any(|token| matches!(token.kind, Kind::Word(_))) {
        items.push(Item::Cue(Cue::Prose));
    }
    if line.is_heading() {
        items.push(Item::Cue(Cue::Title));
    }
}

/// Adds each move with its context, and the cues between them.
fn add_moves(
    line: Tokens,
    fields: &[Field],
    moves: &[Match],
    cue: Option<Cue>,
    items: &mut Vec<Item>,
) {
    let is_damaged = cue == Some(Cue::Damaged);
    items.extend(cue.filter(|_| !is_damaged).map(Item::Cue));
    // A row among unknown words is most often prose, and then its own words count too.
    if moves.iter().all(|found| matches!(found.layout, Layout::Row { has_words: true, .. })) {
        items.extend(line.size_in_title().map(Item::Size));
        moves.iter().for_each(|found| line.add_cues(found.tokens.clone(), false, items));
    }
    add_title_before_series(line, moves, items);

    let mut free = 0;
    for (index, found) in moves.iter().enumerate() {
        let Match { layout, parts, ref tokens } = *found;
        let next = moves.get(index + 1).map_or(line.all.len(), |next| next.tokens.start);
        let mut context = line.context(free..next, tokens, moves.len());
        // Brackets around tuples make a list of them, however few they are.
        let is_nested =
            line.all[..tokens.start].last().is_some_and(|before| before.kind == Kind::Open);
        context.is_in_series |= layout.is_data() && (moves.len() > 1 || is_nested);
        context.is_commentary &=
            !context.is_in_series || tokens.start - free <= MAX_COMMENTARY_TOKENS;

        line.add_cues(free..tokens.start, false, items);
        let has_fragment_before = index > 0 && layout == Layout::Sentence && {
            let between = fields_in(fields, &(free..tokens.start));
            let end = line.clause_start(free, tokens.start, ",;.");
            !between.is_empty() && sentence::is_fragment(line, free..end, between)
        };
        if has_fragment_before || is_damaged && index > 0 && index + 1 == moves.len() {
            items.push(Item::Cue(Cue::Damaged));
        }
        let clause = line.clause_start(free, tokens.start, ",;.:?");
        let span = line.all[clause].start..line.all[tokens.end - 1].end;
        items.push(Item::Move(FoundMove {
            layout,
            parts,
            context,
            span: (moves.len() > 1).then_some(span),
        }));
        free = tokens.end;
    }
    if is_damaged && moves.len() == 1 {
        items.push(Item::Cue(Cue::Damaged));
    }
    line.add_cues(free..line.all.len(), true, items);
}

/// Words and a colon before a series of moves say as much as a title on a line of its own.
fn add_title_before_series(line: Tokens, moves: &[Match], items: &mut Vec<Item>) {
    let [first, _, _, ..] = moves else { return };
    let label = Tokens { all: &line.all[..line.clause_start(0, first.tokens.start, ":")], ..line };
    items.extend(label.size_in_title().map(Item::Size));
    if label.has(Word::Other) {
        items.extend([Cue::Prose, Cue::Title].map(Item::Cue));
    }
}
