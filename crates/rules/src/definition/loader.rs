//! Reads a variant file, and the files that it extends, into a [`Variant`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::goals::GoalSpec;
use super::node::{MAX_TOML_MEBIBYTES, Node, Table};
use super::{Claim, RuleEntry, Variant};
use crate::limits::{DISKS, Limit, PEGS, RULES};
use crate::notation::PositionSpec;
use crate::{
    Error, Files, NoFiles, Problem, Registry, Span, Spelling, lists, problem, read_text, words,
};

const CHAIN: Limit = Limit::new("files in a chain", 1, 64);
const CLAIMS: Limit = Limit::new("claims", 0, 1000);
const KEYS: &[&str] = &[
    "name",
    "description",
    "extends",
    "pegs",
    "disks",
    "start",
    "goal",
    "goal_when",
    "rules",
    "claims",
];

/// Reads variants from a catalogue, from files and from text.
#[derive(Clone, Debug)]
pub struct Loader {
    pub(crate) registry: Registry,
    /// The name and the text of each built-in variant.
    catalogue: &'static [(&'static str, &'static str)],
    files: Arc<dyn Files>,
    spelling: &'static dyn Spelling,
}

/// A definition that is being read. A chain of these, each extending the next, can show a cycle.
struct Link {
    origin: Origin,
    /// Its name in messages.
    name: String,
}

#[derive(PartialEq)]
enum Origin {
    Catalogue(&'static str),
    File(PathBuf),
    Text,
}

impl Loader {
    pub fn new(
        registry: Registry,
        catalogue: &'static [(&'static str, &'static str)],
        files: Arc<dyn Files>,
        spelling: &'static dyn Spelling,
    ) -> Self {
        Self { registry, catalogue, files, spelling }
    }

    /// For text that comes with data, which must not get to name files on this machine.
    pub fn without_files(&self) -> Self {
        Self { files: Arc::new(NoFiles), ..self.clone() }
    }

    /// Whether `name` stands for a variant of the catalogue.
    pub fn is_in_catalogue(&self, name: &Path) -> bool {
        self.names().any(|known| known == words::normalised(&name.to_string_lossy()))
    }

    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    pub fn spelling(&self) -> &'static dyn Spelling {
        self.spelling
    }

    /// The names in the catalogue.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.catalogue.iter().map(|(name, _)| *name)
    }

    /// The variant with this catalogue name or, if there is none, in this file.
    pub fn load(&self, name_or_path: impl AsRef<Path>) -> Result<Variant, Error> {
        self.resolve(name_or_path.as_ref(), Path::new(""), &mut Vec::new())
    }

    /// The variant that this TOML text defines. A path in it is relative to the working directory.
    pub fn parse(&self, name: &str, text: &str) -> Result<Variant, Error> {
        let mut chain = vec![Link { origin: Origin::Text, name: name.into() }];
        self.read(&Span::new(name, text), name, &mut chain)
    }

    /// The file behind a catalogue name or a path, as it was written.
    pub fn source(&self, name_or_path: &Path) -> Result<Span, Error> {
        Ok(self.open(name_or_path, Path::new(""))?.1)
    }

    /// `variant` with more rules, each an inline TOML table.
    pub fn with_rules(
        &self,
        mut variant: Variant,
        rules: &[impl AsRef<str>],
    ) -> Result<Variant, Error> {
        let field = self.spelling.field("rule");
        let spans = lists::map(rules, |rule| Span::new(&field, rule.as_ref().trim()));
        let read = |span| RuleEntry::read(Node::inline(span)?, &self.registry, &variant.naming);
        if let Some(last) = spans.last() {
            variant.add_rules(lists::try_map(&spans, read)?, last)?;
        }
        Ok(variant)
    }

    /// Whether a name is in the catalogue, or is that of a file that is meant as a variant: it ends
    /// in `.toml`, or has a line that sets one of a variant's keys. `is_file` says whether it may be read.
    pub fn is_meant_as_variant(&self, name: &Path, is_file: bool) -> bool {
        let sets_key = |line: &str| {
            let (key, rest) = line
                .trim_start_matches([' ', '\t', '[', '"', '\''])
                .split_once(['=', ']', '.'])
                .unwrap_or_default();
            let key = words::normalised(key.trim_end_matches([' ', '\t', '"', '\'']));
            KEYS.iter().any(|known| words::normalised(known) == key)
                && (line.contains('=') || rest.trim() == "]")
        };
        let has_keys = || {
            read_text(self.files(), name, MAX_TOML_MEBIBYTES)
                .is_ok_and(|file| file.text().lines().any(sets_key))
        };
        self.is_in_catalogue(name)
            || name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            || is_file && has_keys()
    }

    pub(super) fn free_variant(&self) -> Variant {
        Variant::free(Arc::clone(&self.files), self.spelling, self.registry.script_library.clone())
    }

    /// Finds the text behind a catalogue name, or behind a path that is relative to `folder`.
    fn open(&self, reference: &Path, folder: &Path) -> Result<(Origin, Span), Error> {
        let word = reference.to_string_lossy();
        let standard = words::normalised(&word);
        if let Some((name, text)) = self.catalogue.iter().find(|(name, _)| *name == standard) {
            return Ok((Origin::Catalogue(name), Span::new(format!("{name}.toml"), *text)));
        }
        let path = folder.join(reference);
        let exists = |path: &Path| self.files.canonical(path).is_some();
        let is_bare_word = reference.extension().is_none() && reference.components().count() <= 1;
        if !exists(&path) && is_bare_word {
            let file = format!("{word}.toml");
            let known = if exists(&folder.join(&file)) {
                vec![&*file]
            } else {
                lists::map(self.catalogue, |entry| entry.0)
            };
            return Err(problem::unknown("variant", &word, &known[..]).into());
        }
        let whole = read_text(self.files(), &path, MAX_TOML_MEBIBYTES)?;
        Ok((Origin::File(path), whole))
    }

    /// Opens and reads a definition. `chain` holds those that extend it.
    fn resolve(&self, name: &Path, folder: &Path, chain: &mut Vec<Link>) -> Result<Variant, Error> {
        if words::normalised(&name.to_string_lossy()) == "free" {
            return Ok(self.free_variant());
        }
        let (origin, whole) = self.open(name, folder)?;
        if let Some(first) = chain.iter().position(|link| self.is_same(&link.origin, &origin)) {
            let names = words::joined(&chain[first..], " -> ", |link| link.name.clone());
            let reason = format!("these files form a cycle: {names} -> {}", whole.name());
            return Err(Problem::Contradictory(reason).into());
        }
        let source = if let Origin::File(path) = &origin { Some(path.clone()) } else { None };
        chain.push(Link { origin, name: whole.name().into() });
        CHAIN.check(chain.len())?;
        let stem = Path::new(whole.name()).file_stem().unwrap_or_default().to_string_lossy();
        let mut variant = self.read(&whole, &stem, chain)?;
        variant.sources.extend(source);
        Ok(variant)
    }

    fn is_same(&self, a: &Origin, b: &Origin) -> bool {
        let (Origin::File(a), Origin::File(b)) = (a, b) else { return a == b };
        self.files.canonical(a).is_some_and(|a| self.files.canonical(b) == Some(a))
    }

    /// Reads the last definition of `chain`: first its parent, and then what it changes of that.
    fn read(&self, whole: &Span, stem: &str, chain: &mut Vec<Link>) -> Result<Variant, Error> {
        let mut file = Node::document(whole)?.table("a TOML file")?;
        let is_blank = file.entries.is_empty();
        file.refuse_unknown_keys(KEYS)?;
        let is_built_in = matches!(chain.last(), Some(Link { origin: Origin::Catalogue(_), .. }));
        let mut variant = self.read_parent(&mut file, chain)?;
        variant.is_blank = is_blank;
        let mut text = |key| file.take(key, |node| node.decode::<String>());
        variant.name = text("name")?.unwrap_or_else(|| stem.into());
        variant.description = text("description")?;
        if let Some(node) = file.remove("pegs") {
            let changed = read_pegs(&node, variant);
            variant = changed.map_err(|error| error.or_at(&node.span()).about_key("pegs"))?;
        }

        let rules = file.take("rules", |node| node.items_within(RULES))?.unwrap_or_default();
        let read_rule = |node| {
            let mut entry = RuleEntry::read(node, &self.registry, &variant.naming)?;
            entry.is_built_in = is_built_in;
            Ok::<_, Error>(entry)
        };
        variant.add_rules(lists::try_map(rules, read_rule)?, &file.span)?;
        let claims = file.take("claims", |node| node.items_within(CLAIMS))?.unwrap_or_default();
        variant.claims = lists::try_map(claims, |node| Claim::read(node, &variant.naming))?;
        read_positions(&mut file, &mut variant)?;
        Ok(variant)
    }

    fn read_parent(&self, file: &mut Table, chain: &mut Vec<Link>) -> Result<Variant, Error> {
        let folder = match chain.last().map(|link| &link.origin) {
            Some(Origin::File(path)) => path.parent().unwrap_or(path).to_owned(),
            _ => PathBuf::new(),
        };
        let parent = file.take("extends", |node| {
            let parent: PathBuf = node.decode()?;
            self.resolve(&parent, &folder, chain).map_err(|error| error.or_at(&node.span()))
        })?;
        parent.map_or_else(|| self.resolve(Path::new("classic"), &folder, chain), Ok)
    }
}

/// Reads `pegs`, which is a number or a list of names.
fn read_pegs(node: &Node, variant: Variant) -> Result<Variant, Error> {
    if !node.value.get_ref().is_array() {
        return variant.with_pegs(node.count(PEGS)?);
    }
    let names: Vec<String> = node.decode()?;
    variant.with_pegs(names.len())?.with_peg_names(names)
}

/// Reads the start, the goal and `disks`, which must agree on the number of disks.
fn read_positions(file: &mut Table, variant: &mut Variant) -> Result<(), Error> {
    let position = |node: Node| PositionSpec::read(&node, &variant.naming);
    let start = file.take("start", position)?;
    let goals = GoalSpec::take(file, &variant.naming)?;
    let disks = file.take("disks", |node| {
        let disks = node.count(DISKS)? as u32;
        for spec in start.iter().chain(goals.iter().flat_map(|goals| &goals.positions)) {
            let listed = spec.layout(variant.pegs).ok().and_then(|layout| layout.sizes());
            if let Some(listed) = listed.filter(|listed| *listed != disks) {
                let listed = words::counted(listed, "disk");
                let reason = format!("this says {disks}, and the start or goal lists {listed}");
                return Err(Problem::Contradictory(reason).at(&node.span()));
            }
        }
        Ok(disks)
    })?;
    variant.disks = disks.or(variant.disks);
    variant.start = start.or(variant.start.take());
    variant.goals = goals.unwrap_or(std::mem::take(&mut variant.goals));
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::{error, puzzle};

    #[test]
    fn a_file_inherits_and_only_size_order_is_replaced() {
        let rules =
            "rules = [{ kind = 'move-graph', shape = 'line' }, { KIND = 'Size_Order', slack = 1 }]";
        let puzzle = puzzle(&format!("Pegs = ['x', 'y', 'z', 'w']\ndiscs = 2\n{rules}"));
        let kinds: Vec<_> = puzzle.rule_summaries().iter().map(|rule| rule.kind).collect();
        assert_eq!(kinds, ["move-graph", "size-order"]);
        assert_eq!(puzzle.board().stacks_text(puzzle.start()), "2 1|||");
        assert_eq!(puzzle.describe_goals(), "all disks on w");
    }

    #[test]
    fn errors_give_the_place_and_the_nearest_word() {
        let cases = [
            ("\npgs = 4", "test:2:1: unknown key `pgs`; did you mean `pegs`?"),
            (
                "[[rules]]\nkind = 'move-grph'",
                "test:2:9: `kind`: unknown kind of rule `move-grph`; did you mean `move-graph`?",
            ),
            (
                "[[rules]]\nkind = 'cost'\ndefalt = 1",
                "test:3:1: rule `cost`: unknown key `defalt`; did you mean `default`?",
            ),
            (
                "[[rules]]\nkind = 'move-graph'\nshape = 'lien'",
                "test:3:10: `shape` of rule `move-graph`: unknown value `lien`; did you mean `line`?",
            ),
            (
                "[[rules]]\nkind = 'move-graph'\nmoves = ['A>B', 'B>Z']",
                "test:3:20: `moves` of rule `move-graph`: unknown peg `Z`; expected `A`, `B` or `C`",
            ),
            (
                "extends = 'clasic'",
                "test:1:11: `extends`: unknown variant `clasic`; did you mean `classic`?",
            ),
            ("pegs = 1000", "test:1:8: `pegs`: the number of pegs must be from 2 to 256"),
            (
                "disks = 4\nstart = '2 1||'",
                "test:1:9: `disks`: this says 4, and the start or goal lists 2 disks",
            ),
        ];
        for (text, expected) in cases {
            assert_eq!(error(text), expected);
        }
    }
}
