use hanoi_model::Move;
use hanoi_rules::{Blaming, Board, Error, Problem, Source};

/// The wording of a move, with `{field}` where its facts go.
#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Field(Field),
}

#[derive(Clone, Copy, Debug)]
enum Field {
    Step,
    Disk,
    From,
    To,
    Colour,
    Face,
    Lifted,
    SwappedWith,
}

const FIELDS: [(&str, Field); 8] = [
    ("step", Field::Step),
    ("disk", Field::Disk),
    ("from", Field::From),
    ("to", Field::To),
    ("colour", Field::Colour),
    ("face", Field::Face),
    ("lifted", Field::Lifted),
    ("swapped_with", Field::SwappedWith),
];

impl Template {
    /// A doubled brace, and a brace around anything but a word, is plain text.
    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.chars().next() {
            let word = rest.strip_prefix('{').and_then(|inner| inner.split_once('}'));
            let (piece, after) = match word.filter(|(word, _)| {
                !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_')
            }) {
                Some((word, after)) => {
                    let name =
                        word.to_lowercase().replace("disc", "disk").replace("color", "colour");
                    let unknown = || {
                        Problem::unknown("field", word, FIELDS.map(|(name, _)| name))
                            .at(&Source::inline("--template", text))
                    };
                    (
                        Piece::Field(
                            FIELDS
                                .into_iter()
                                .find(|(known, _)| *known == name)
                                .ok_or_else(unknown)?
                                .1,
                        ),
                        after,
                    )
                }
                None if rest.starts_with("{{") || rest.starts_with("}}") => {
                    (Piece::Text(first.into()), &rest[2..])
                }
                None => (Piece::Text(first.into()), &rest[first.len_utf8()..]),
            };
            pieces.push(piece);
            rest = after;
        }
        Ok(Self(pieces))
    }

    /// The text of a move, and the offsets in it at which the move's number belongs.
    pub(super) fn fill(&self, made: &Move, board: &Board) -> (String, Vec<usize>) {
        let (mut text, mut gaps) = (String::new(), Vec::new());
        for piece in &self.0 {
            match piece {
                Piece::Text(plain) => text += plain,
                Piece::Field(Field::Step) => gaps.push(text.len()),
                Piece::Field(Field::Disk) => text += &made.disk.size().to_string(),
                Piece::Field(Field::From) => text += board.peg_name(made.step.from),
                Piece::Field(Field::To) => text += board.peg_name(made.step.to),
                Piece::Field(Field::Colour) => {
                    text += board.disks().colour_of(made.disk).unwrap_or_default()
                }
                Piece::Field(Field::Face) => {
                    text += board.disks().face_of(made.disk).unwrap_or_default()
                }
                Piece::Field(Field::Lifted) => text += &made.step.lifted().to_string(),
                Piece::Field(Field::SwappedWith) => {
                    text += &made.partner.map(|disk| disk.size().to_string()).unwrap_or_default()
                }
            }
        }
        (text, gaps)
    }
}
