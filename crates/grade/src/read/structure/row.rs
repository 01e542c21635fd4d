//! Reads moves from the order of their values alone: bare rows, tuples, plans, and sentences in
//! other languages.

use std::ops::Range;

use super::context::{Match, Tokens};
use super::fields::{Field, Label, Noun, add_leading, add_trailing, fields_in};
use super::item::{Layout, Parts, RowKind, Value};
use super::prompt;
use super::tokens::{Kind, Token};
use super::vocabulary::Word;

const MAX_NUMBERS_IN_A_MOVE: usize = 4;

/// The move that some fields make, if they are one move and no more.
fn one_move(fields: &[Field]) -> Option<(RowKind, Parts)> {
    let fields = without_stray_letters(fields);
    if let Some(parts) = plan_step(&fields) {
        // An action with more objects may have them in any order.
        let objects = fields.iter().filter(|field| field.noun.is_some()).count();
        return (objects <= 3).then_some((RowKind::Plan, parts));
    }
    let names: Vec<usize> = (0..fields.len()).filter(|at| is_named_peg(&fields[*at])).collect();
    let numbers: Vec<usize> = (0..fields.len())
        .filter(|at| fields[*at].number().is_some() && fields[*at].may_be_peg())
        .collect();
    let has_disk = fields.iter().any(Field::is_disk);
    let (kind, from, to) = match (&names[..], &numbers[..]) {
        (&[from, to], _) if fields[from].value.is_like(fields[to].value) => {
            (RowKind::TwoNames, Some(from), to)
        }
        (&[to], &[disk, ..]) if disk < to => (RowKind::DiskAndTarget, None, to),
        (&[to], []) | ([], &[to]) if has_disk && !fields[to].is_disk() => {
            (RowKind::DiskAndTarget, None, to)
        }
        ([], &[.., from, to]) if numbers.len() <= MAX_NUMBERS_IN_A_MOVE => {
            (RowKind::Numbers(numbers.len() as u8), Some(from), to)
        }
        _ => return None,
    };
    // "Move disk 2 from A to" has lost its target.
    if from.is_none() && fields[to].label == Some(Label::From) {
        return None;
    }
    let mut parts = Parts::new(from.map(|from| fields[from].value), fields[to].value);
    let leading: Vec<Field> = (0..to).filter(|at| Some(*at) != from).map(|at| fields[at]).collect();
    add_leading(&mut parts, &leading);
    if kind == RowKind::DiskAndTarget && !has_disk {
        parts.disk = parts.numbers[0].map(Value::Number);
        parts.numbers = [parts.numbers[1], None];
    }
    match fields[to + 1..] {
        [disk] if disk.is_disk() && parts.disk.is_none() => disk.name_disk(&mut parts),
        // Answer set solvers write `move(disk, peg, time)`.
        [time] if kind == RowKind::DiskAndTarget => parts.counter = time.number(),
        ref trailing => add_trailing(&mut parts, trailing),
    }
    Some((kind, parts))
}

fn is_named_peg(field: &Field) -> bool {
    field.number().is_none() && field.may_be_peg()
}

/// Leaves out small letters that are words, as in "de A a C" and "de a a c".
fn without_stray_letters(fields: &[Field]) -> Vec<Field> {
    let is_small = |field: &Field| {
        matches!(field.value, Value::Letter(b'a'..=b'z')) && field.noun != Some(Noun::Peg)
    };
    let count =
        |is_counted: fn(&Field) -> bool| fields.iter().filter(|field| is_counted(field)).count();
    let names = count(is_named_peg);
    let small: Vec<usize> = (0..fields.len()).filter(|at| is_small(&fields[*at])).collect();

    let has_two_other_names = names > 2 && names - small.len() >= 2;
    // In "mover el disco 1 de 1 a 3" the letter comes late, between pegs that are numbers.
    let links_numbers = matches!(small[..], [only] if fields[only].token > 3)
        && count(|field| field.number().is_some() && field.may_be_peg()) >= 2
        && fields.last().is_some_and(|last| last.number().is_some());
    let has_two_nouns = count(|field| field.noun == Some(Noun::Peg)) == 2;

    let mut fields = fields.to_vec();
    if has_two_other_names || names == small.len() && (links_numbers || has_two_nouns) {
        fields.retain(|field| !is_small(field));
    } else if let [_, middle, _] = small[..]
        && names == 3
        && fields[middle].value == Value::Letter(b'a')
        && fields[middle].token == fields[middle - 1].token + 1
    {
        fields.remove(middle);
    }
    fields
}

/// Reads `move d1 d2 peg3`: a disk, and then two places of which each is a disk or a peg.
fn plan_step(fields: &[Field]) -> Option<Parts> {
    let first = fields.iter().position(|field| field.is_disk() && field.number().is_some())?;
    let [disk, from, to] = fields.get(first..first + 3)? else { return None };
    let is_object =
        |field: &Field| field.label.is_none() && (field.noun.is_some() || field.number().is_none());
    let is_adjacent = from.first_token == disk.token + 1 && to.first_token == from.token + 1
        || from.first_token == disk.token + 2
            && to.first_token == from.token + 2
            && (from.is_disk() || to.is_disk() || from.noun.is_some());
    let place = |field: &Field| {
        field.number().filter(|_| field.is_disk()).map_or(field.value, Value::OnDisk)
    };
    let mut parts = Parts::new(Some(place(from)), place(to));
    parts.disk = Some(disk.value);
    (is_adjacent && is_object(from) && is_object(to)).then_some(parts)
}

/// The innermost pairs of brackets, each with its brackets.
pub(super) fn groups(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut open = None;
    let mut groups = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => open = Some(at),
            Kind::Close => groups.extend(open.take().map(|open| open..at + 1)),
            _ => {}
        }
    }
    groups
}

/// The moves in brackets, such as `[1, 0, 2]` and `move(a, c)`, and whether some brackets among
/// them hold too few values or too many.
pub(super) fn tuples(line: Tokens, fields: &[Field]) -> (Vec<Match>, bool) {
    let mut moves = Vec::<Match>::new();
    let mut has_misfit = false;
    for group in groups(line.all) {
        let inner = &line.all[group.start + 1..group.end - 1];
        let is_data = |token: &Token| {
            !matches!(
                token.kind,
                Kind::Word(Word::Other | Word::Disks | Word::Verb | Word::To)
                    | Kind::Arrow
                    | Kind::Dots
                    | Kind::Fraction
                    | Kind::Letter(b'n')
            ) && !token.is_sign("-+^/<.")
        };
        let own = fields_in(fields, &group);
        if own.is_empty() || !inner.iter().all(is_data) || line.is_call(group.start) {
            continue;
        }
        let follows_move = moves.last().is_some_and(|last| {
            line.all[last.tokens.end..group.start].iter().all(|token| token.is_sign(","))
                && last.tokens.end < group.start
        });
        match one_move(own).filter(|(kind, _)| *kind != RowKind::Plan) {
            Some((kind, parts)) => {
                moves.push(Match { layout: Layout::Tuple(kind), parts, tokens: group })
            }
            None => {
                has_misfit |= follows_move
                    || group.start == 0
                        && line.all[group.end..].iter().all(|token| token.is_sign(","))
                        && own.len() < 3
            }
        }
    }
    if let [only] = &mut moves[..] {
        let leading = fields_in(fields, &(0..only.tokens.start));
        match (leading, only.parts.numbers) {
            ([number], [None, _]) => add_leading(&mut only.parts, &[*number]),
            ([number], _) if number.label == Some(Label::Step) || number.is_bare_number() => {
                only.parts.counter = number.number()
            }
            _ => {}
        }
    }
    let mut free = 0;
    for found in &mut moves {
        let before = fields_in(fields, &(free..found.tokens.start));
        let counter = before.iter().rev().take(2).find(|field| field.label == Some(Label::Step));
        found.parts.counter = found.parts.counter.or(counter.and_then(Field::number));
        // In `D1 -> [1, 3]` the disk stands before a pair of pegs.
        let is_pair = found.parts.disk.is_none() && found.parts.numbers[0].is_none();
        let is_near = |field: &&Field| field.token + 3 >= found.tokens.start;
        if let Some(disk) = before.last().filter(is_near).filter(|field| is_pair && field.is_disk())
        {
            disk.name_disk(&mut found.parts);
        }
        free = found.tokens.end;
    }
    (moves, has_misfit)
}

/// The moves of a line that has neither links nor tuples. `is_cut` says that the line goes on, so
/// that its last move may be incomplete.
pub(super) fn rows(line: Tokens, fields: &[Field], is_cut: bool) -> Vec<Match> {
    let fields =
        prompt::end(line.all).map_or(fields, |end| fields_in(fields, &(end..line.all.len())));
    let row = |fields: &[Field], start: usize| {
        let (kind, parts) = one_move(fields)?;
        let tokens = fields[0].first_token..fields.last()?.token + 1;
        let is_arithmetic = kind != RowKind::TwoNames
            && line.all[tokens.clone()].iter().any(|token| {
                token.is_sign("^+/×%") || token.kind == Kind::Fraction && kind != RowKind::Plan
            });
        let has_words = kind != RowKind::Plan
            && line.all[start..tokens.end]
                .iter()
                .any(|token| token.is(Word::Other) || token.is(Word::Disks));
        (!is_arithmetic).then_some(Match { layout: Layout::Row { has_words, kind }, parts, tokens })
    };
    let chunks = chunks(line, fields, is_cut);
    let mut start = fields.first().map_or(0, |first| line.clause_start(0, first.first_token, ":?"));
    let mut moves = Vec::new();
    for (index, chunk) in chunks.iter().enumerate() {
        match row(chunk, start) {
            Some(read) => {
                start = read.tokens.end;
                moves.push(read);
            }
            None if is_cut && index + 1 == chunks.len() => {}
            None => return Vec::new(),
        }
    }
    moves
}

/// Splits the fields of a line into those of each move.
fn chunks<'a>(line: Tokens, fields: &'a [Field], is_cut: bool) -> Vec<&'a [Field]> {
    let between = |a: &Field, b: &Field| &line.all[a.token + 1..b.token];
    let parted_by = |is_break: &dyn Fn(&Token) -> bool| -> Vec<_> {
        fields.chunk_by(|a, b| !between(a, b).iter().any(is_break)).collect()
    };
    let are_moves = |chunks: &[&[Field]]| {
        let whole = &chunks[..chunks.len() - usize::from(is_cut && !chunks.is_empty())];
        chunks.len() > 1 && whole.iter().all(|chunk| chunk.len() > 1 && one_move(chunk).is_some())
    };
    let breaks: [&dyn Fn(&Token) -> bool; 5] = [
        &|token| token.is_sign(";"),
        &|token| token.is_sign(","),
        &|token| token.is_sign("|"),
        &|token| token.is_sign(".!"),
        &|token| token.is(Word::Verb) || token.kind == Kind::Open,
    ];
    if let Some(chunks) = breaks.into_iter().map(parted_by).find(|chunks| are_moves(chunks)) {
        return chunks;
    }
    // In `1C 2B 1B`, each disk has its target.
    let is_disk_and_target = |pair: &[Field]| match pair {
        [disk, peg] => disk.is_bare_number() && is_named_peg(peg) && peg.token == disk.token + 1,
        _ => is_cut,
    };
    if fields.len() > MAX_NUMBERS_IN_A_MOVE && fields.chunks(2).all(is_disk_and_target) {
        return fields.chunks(2).collect();
    }
    // Without separators, each move ends at its second peg.
    let names = without_stray_letters(fields).into_iter().filter(is_named_peg);
    let ends: Vec<usize> = names.map(|name| name.token).collect();
    let is_bare =
        !line.all.iter().any(|token| matches!(token.kind, Kind::Word(_) | Kind::Sign('|')));
    if ends.len() > 2 && (ends.len().is_multiple_of(2) || is_cut) {
        let is_end =
            |field: &Field| ends.binary_search(&field.token).is_ok_and(|index| index % 2 == 1);
        let chunks = fields.split_inclusive(is_end);
        chunks.filter(|chunk| chunk.iter().any(is_named_peg)).collect()
    } else if ends.is_empty() && is_bare && fields.len() > MAX_NUMBERS_IN_A_MOVE {
        fields.chunks(2).collect()
    } else {
        vec![fields]
    }
}
