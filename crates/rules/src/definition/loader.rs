use std::path::{Path, PathBuf};

use hanoi_model::{MAX_DISKS, MAX_PEGS};

use super::node::{MAX_TOML_MEBIBYTES, Node, Table};
use super::variant::MAX_RULES;
use super::{Claim, RuleEntry, Variant};
use crate::notation::PositionSpec;
use crate::{Blaming, Error, Place, Problem, Registry, Source, words};

const MAX_EXTENDS_DEPTH: usize = 64;
const MAX_CLAIMS: usize = 1000;

/// Reads variants from a catalogue, from files and from text.
#[derive(Clone, Debug)]
pub struct Loader {
    registry: Registry,
    /// Names and file contents.
    catalogue: Vec<(&'static str, &'static str)>,
}

/// Where a definition came from, to resolve its `extends` and to notice a cycle.
#[derive(Clone, Debug, PartialEq)]
enum Origin {
    Catalogue(&'static str),
    File(PathBuf),
    Text,
}

impl Loader {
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
        self.read(&Source::inline(name, text), name, &mut vec![(Origin::Text, name.into())])
    }

    /// `variant` with more rules, each an inline TOML table.
    pub fn with_rules(
        &self,
        mut variant: Variant,
        rules: &[impl AsRef<str>],
    ) -> Result<Variant, Error> {
        let places: Vec<Place> =
            rules.iter().map(|rule| Source::inline("--rule", rule.as_ref().trim())).collect();
        let read = |place| RuleEntry::read(Node::inline(place)?, &self.registry, &variant.naming);
        let entries = places.iter().map(read).collect::<Result<_, _>>()?;
        if let Some(last) = places.last() {
            variant.add_rules(entries, last)?;
        }
        Ok(variant)
    }

    fn open(&self, reference: &Path, folder: &Path) -> Result<(Origin, Place), Error> {
        let word = reference.to_string_lossy();
        if let Some((name, text)) =
            self.catalogue.iter().find(|(name, _)| *name == words::normalised(&word))
        {
            return Ok((Origin::Catalogue(name), Source::inline(format!("{name}.toml"), *text)));
        }
        let path = folder.join(reference);
        if !path.exists() && reference.extension().is_none() && reference.components().count() <= 1
        {
            let file = format!("{word}.toml");
            let beside = folder.join(&file).exists().then_some(file);
            let known =
                beside.map_or_else(|| self.names().map(String::from).collect(), |file| vec![file]);
            return Err(Problem::unknown("variant", &word, known).into());
        }
        let whole = Source::read(&path, MAX_TOML_MEBIBYTES)?;
        Ok((Origin::File(path), whole))
    }

    /// `chain` holds the definitions that wait for this one, each with its name for messages.
    fn resolve(
        &self,
        reference: &Path,
        folder: &Path,
        chain: &mut Vec<(Origin, String)>,
    ) -> Result<Variant, Error> {
        if words::normalised(&reference.to_string_lossy()) == "free" {
            return Ok(Variant::free());
        }
        let (origin, whole) = self.open(reference, folder)?;
        let is_same = |other: &Origin| match (other, &origin) {
            (Origin::File(a), Origin::File(b)) => {
                a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
            }
            (a, b) => a == b,
        };
        if let Some(first) = chain.iter().position(|(other, _)| is_same(other)) {
            let names: Vec<&str> = chain[first..]
                .iter()
                .map(|(_, name)| name.as_str())
                .chain([whole.name()])
                .collect();
            return Err(Problem::Contradictory(format!(
                "these files form a cycle: {}",
                names.join(" -> ")
            ))
            .into());
        }
        if chain.len() >= MAX_EXTENDS_DEPTH {
            return Err(
                Problem::out_of_range("files in a chain", 1, MAX_EXTENDS_DEPTH as u64).into()
            );
        }
        chain.push((origin, whole.name().into()));
        let stem = Path::new(whole.name()).file_stem().unwrap_or_default().to_string_lossy();
        self.read(&whole, &stem, chain)
    }

    fn read(
        &self,
        whole: &Place,
        default_name: &str,
        chain: &mut Vec<(Origin, String)>,
    ) -> Result<Variant, Error> {
        let mut file = Node::document(whole)?.table("a TOML file")?;
        let is_blank = file.entries.is_empty();
        file.refuse_unknown_keys(&[
            "name",
            "description",
            "extends",
            "pegs",
            "disks",
            "start",
            "goal",
            "rules",
            "claims",
        ])?;
        let folder = match chain.last() {
            Some((Origin::File(path), _)) => path.parent().unwrap_or(path).to_owned(),
            _ => PathBuf::new(),
        };
        let parent = file.take("extends", |node| {
            let parent: PathBuf = node.decode()?;
            self.resolve(&parent, &folder, chain).map_err(|error| error.or_at(&node.place()))
        })?;
        let mut variant =
            parent.map_or_else(|| self.resolve(Path::new("classic"), &folder, chain), Ok)?;
        variant.name =
            file.take("name", |node| node.decode())?.unwrap_or_else(|| default_name.into());
        variant.is_blank = is_blank;
        variant.description = file.take("description", |node| node.decode())?;
        if let Some(with_pegs) = file.take("pegs", |node| set_pegs(variant.clone(), &node))? {
            variant = with_pegs;
        }
        self.read_rules_and_positions(&mut file, &mut variant)?;
        Ok(variant)
    }

    fn read_rules_and_positions(
        &self,
        file: &mut Table,
        variant: &mut Variant,
    ) -> Result<(), Error> {
        let naming = &variant.naming.clone();
        let rules =
            file.take("rules", |node| node.at_most(MAX_RULES, "rules"))?.unwrap_or_default();
        let rules = rules.into_iter().map(|node| RuleEntry::read(node, &self.registry, naming));
        variant.add_rules(rules.collect::<Result<_, _>>()?, &file.place)?;
        let claims =
            file.take("claims", |node| node.at_most(MAX_CLAIMS, "claims"))?.unwrap_or_default();
        variant.claims =
            claims.into_iter().map(|node| Claim::read(node, naming)).collect::<Result<_, _>>()?;

        let position = |node: Node| Ok(PositionSpec::new(node.decode()?, node.place(), naming));
        let start = file.take("start", position)?;
        let goals = file.take("goal", |node| position(node)?.alternatives())?;
        let own = || start.iter().chain(goals.iter().flatten());
        let disks = file.take("disks", |node| {
            let disks = node.count("disks", 0, MAX_DISKS.into())? as u32;
            match own()
                .filter_map(|spec| spec.layout(variant.pegs).ok()?.sizes())
                .find(|listed| *listed != disks)
            {
                Some(listed) => {
                    let reason = format!(
                        "this says {disks}, and the start or goal lists {}",
                        words::counted(listed, "disk")
                    );
                    Err(Problem::Contradictory(reason).at(&node.place()))
                }
                None => Ok(disks),
            }
        })?;
        variant.disks = disks.or(variant.disks);
        variant.start = start.or(variant.start.take());
        variant.goals = goals.unwrap_or(std::mem::take(&mut variant.goals));
        Ok(())
    }
}

fn set_pegs(variant: Variant, node: &Node) -> Result<Variant, Error> {
    let changed = if node.value.get_ref().is_array() {
        let names: Vec<String> = node.decode()?;
        variant.with_pegs(names.len()).and_then(|variant| variant.with_peg_names(names))
    } else {
        variant.with_pegs(node.count("pegs", 2, MAX_PEGS as u64)? as usize)
    };
    changed.map_err(|error| error.or_at(&node.place()))
}

/// What the command line needs of a loader.
#[easy_ext::ext(Cataloguing)]
pub impl Loader {
    fn new(registry: Registry, catalogue: Vec<(&'static str, &'static str)>) -> Self {
        Self { registry, catalogue }
    }

    fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The file behind a catalogue name or a path, as it was written.
    fn source(&self, name_or_path: &Path) -> Result<Place, Error> {
        Ok(self.open(name_or_path, Path::new(""))?.1)
    }
}

#[cfg(test)]
mod tests {
    use crate::Inspecting;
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
