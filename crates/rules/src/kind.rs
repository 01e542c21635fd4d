use std::fmt::Debug;

use hanoi_model::Peg;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use toml::de::ValueDeserializer;

use crate::notation::Naming;
use crate::{Board, DiskSet, KeyError, Rule, Selection, Selector, kinds};

/// A kind of rule: the keys of its `[[rules]]` table, and how they become a [`Rule`].
///
/// The doc comments on the type and its fields are its manual, in `variants rules` and the schema.
pub trait Kind: DeserializeOwned + JsonSchema + Debug + Send + Sync + 'static {
    /// What follows `kind =`: lower-case words joined by hyphens.
    const NAME: &'static str;

    /// Whether the key `disks` is read for this kind, and limits it to those disks.
    const TAKES_DISKS: bool = true;

    /// Whether a rule of this kind replaces the inherited ones, rather than adding to them.
    #[doc(hidden)]
    const REPLACES: bool = false;

    /// The rule for one puzzle.
    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError>;

    /// Changes which disks the puzzle has, before any rule is built.
    #[doc(hidden)]
    fn equip(&self, _disks: &mut DiskSet) -> Result<(), KeyError> {
        Ok(())
    }

    /// The number of sizes that the keys imply, as a default for `-n`.
    #[doc(hidden)]
    fn implied_sizes(&self) -> Option<u32> {
        None
    }
}

/// The puzzle that a rule is built for.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    pub(crate) board: &'a Board,
    pub(crate) naming: &'a Naming,
}

impl<'a> Setting<'a> {
    /// Its pegs and disks.
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The peg that `name`, found under `key`, stands for.
    pub fn peg(&self, key: &'static str, name: &str) -> Result<Peg, KeyError> {
        self.naming.peg(name, self.board.pegs()).map_err(|problem| problem.in_key(key))
    }

    /// The one or two moves that `text`, such as `A>B` or `A-B`, stands for.
    pub fn arcs(&self, key: &'static str, text: &str) -> Result<Vec<(Peg, Peg)>, KeyError> {
        self.naming
            .arcs(text, self.board.pegs())
            .map_err(|problem| problem.in_key(key).at_item(text))
    }

    /// The disks that `selector`, found under `key`, stands for.
    pub fn select(&self, key: &'static str, selector: &Selector) -> Result<Selection, KeyError> {
        selector.resolve(self.board.disks()).map_err(|problem| problem.in_key(key))
    }

    /// A table keyed by peg names, as one entry a peg.
    pub fn by_peg<'t, T>(
        &self,
        key: &'static str,
        table: impl IntoIterator<Item = (&'t String, &'t T)>,
    ) -> Result<Vec<Option<&'t T>>, KeyError> {
        let mut entries = vec![None; self.board.pegs()];
        for (name, value) in table {
            if entries[self.peg(key, name)?.index()].replace(value).is_some() {
                return Err(
                    KeyError::new(key, format!("peg `{name}` is named twice")).at_item(name)
                );
            }
        }
        Ok(entries)
    }
}

/// A [`Kind`]'s value with its type erased.
pub(crate) trait Blueprint: Debug + Send + Sync {
    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError>;
    fn equip(&self, disks: &mut DiskSet) -> Result<(), KeyError>;
    fn implied_sizes(&self) -> Option<u32>;
}

impl<K: Kind> Blueprint for K {
    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        Kind::build(self, setting)
    }

    fn equip(&self, disks: &mut DiskSet) -> Result<(), KeyError> {
        Kind::equip(self, disks)
    }

    fn implied_sizes(&self) -> Option<u32> {
        Kind::implied_sizes(self)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Registration {
    pub(crate) name: &'static str,
    pub(crate) takes_disks: bool,
    pub(crate) replaces: bool,
    pub(crate) read: fn(ValueDeserializer) -> Result<Box<dyn Blueprint>, toml::de::Error>,
    pub(crate) schema: fn(&mut SchemaGenerator) -> Schema,
}

/// The kinds of rule that variant files may use. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    pub(crate) kinds: Vec<Registration>,
}

impl Registry {
    /// Adds a kind, in the place of any that has its name.
    pub fn with<K: Kind>(mut self) -> Self {
        self.kinds.retain(|kind| kind.name != K::NAME);
        self.kinds.push(Registration {
            name: K::NAME,
            takes_disks: K::TAKES_DISKS,
            replaces: K::REPLACES,
            read: |keys| Ok(Box::new(K::deserialize(keys)?)),
            schema: K::json_schema,
        });
        self
    }
}

impl Default for Registry {
    fn default() -> Self {
        kinds::register(Self { kinds: Vec::new() })
    }
}
