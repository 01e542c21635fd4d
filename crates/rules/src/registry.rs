use std::fmt::Debug;

use schemars::{Schema, SchemaGenerator};
use toml::de::ValueDeserializer;

use crate::kind::Equipping;
use crate::{DiskSet, KeyError, Kind, Rule, Setting, kinds};

/// The kinds of rule that variant files may use. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    pub(crate) kinds: Vec<Registration>,
}

type Reader = fn(ValueDeserializer) -> Result<Box<dyn Blueprint>, toml::de::Error>;

#[derive(Clone, Debug)]
pub(crate) struct Registration {
    pub(crate) name: &'static str,
    pub(crate) takes_disks: bool,
    pub(crate) replaces: bool,
    pub(crate) read: Reader,
    pub(crate) schema: fn(&mut SchemaGenerator) -> Schema,
}

impl Registry {
    /// Adds a kind, in the place of any that has its name.
    pub fn with<K: Kind>(self) -> Self {
        self.reading::<K>(|keys| {
            Ok(Box::new(Keys { kind: K::deserialize(keys)?, equip: |_, _| Ok(()) }))
        })
    }

    pub(crate) fn with_equipping<K: Equipping>(self) -> Self {
        self.reading::<K>(|keys| {
            Ok(Box::new(Keys { kind: K::deserialize(keys)?, equip: K::equip }))
        })
    }

    fn reading<K: Kind>(mut self, read: Reader) -> Self {
        self.kinds.retain(|kind| kind.name != K::NAME);
        self.kinds.push(Registration {
            name: K::NAME,
            takes_disks: K::TAKES_DISKS,
            replaces: K::REPLACES,
            read,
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

/// A [`Kind`]'s value with its type erased.
pub(crate) trait Blueprint: Debug + Send + Sync {
    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError>;
    fn equip(&self, disks: &mut DiskSet) -> Result<(), KeyError>;
    fn implied_sizes(&self) -> Option<u32>;
}

#[derive(Debug)]
struct Keys<K> {
    kind: K,
    equip: fn(&K, &mut DiskSet) -> Result<(), KeyError>,
}

impl<K: Kind> Blueprint for Keys<K> {
    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        self.kind.build(setting)
    }

    fn equip(&self, disks: &mut DiskSet) -> Result<(), KeyError> {
        (self.equip)(&self.kind, disks)
    }

    fn implied_sizes(&self) -> Option<u32> {
        self.kind.implied_sizes()
    }
}
