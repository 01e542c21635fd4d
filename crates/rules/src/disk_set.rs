use hanoi_model::{Colour, Disk, Face, MAX_DISKS};

use crate::{Blaming, Problem, words};

/// The disks of a puzzle, and the names of their colours and faces.
#[derive(Clone, Debug)]
pub struct DiskSet {
    sizes: u32,
    /// In the order of a whole tower, from the top down, each with its first face up.
    disks: Vec<Disk>,
    colours: Vec<String>,
    faces: Vec<String>,
    has_numbered_copies: bool,
}

/// A word that narrows down which disk is meant, or how it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    Colour(Colour),
    Face(Face),
    Copy(u16),
}

impl DiskSet {
    /// One plain disk of each size.
    pub(crate) fn new(sizes: u32) -> Self {
        let disks = (1..=sizes).map(Disk::new).collect();
        Self { sizes, disks, colours: Vec::new(), faces: Vec::new(), has_numbered_copies: false }
    }

    /// The number of sizes, which is what `-n` sets.
    pub fn sizes(&self) -> u32 {
        self.sizes
    }

    /// Every disk, in the order of a whole tower from the top down, with its first face up.
    pub fn all(&self) -> &[Disk] {
        &self.disks
    }

    /// The names of the colours. Empty where disks have none.
    pub fn colours(&self) -> &[String] {
        &self.colours
    }

    /// The names of the faces. Empty where disks have none.
    pub fn faces(&self) -> &[String] {
        &self.faces
    }

    /// The name of the disk's colour, where disks have colours.
    pub fn colour_of(&self, disk: Disk) -> Option<&str> {
        self.colours.get(usize::from(disk.colour().0)).map(String::as_str)
    }

    /// The name of the face that the disk shows, where disks have faces.
    pub fn face_of(&self, disk: Disk) -> Option<&str> {
        self.faces.get(usize::from(disk.face().0)).map(String::as_str)
    }

    /// The disk's number among its copies, from 1, where copies are told apart.
    pub fn copy_of(&self, disk: Disk) -> Option<u32> {
        self.has_numbered_copies.then_some(u32::from(disk.copy()) + 1)
    }

    /// Whether no two disks share a size.
    pub fn has_distinct_sizes(&self) -> bool {
        self.disks.len() == self.sizes as usize
    }

    /// Whether a size alone says all that there is to say of a disk.
    pub fn is_plain(&self) -> bool {
        self.colours.is_empty() && self.faces.is_empty() && !self.has_numbered_copies
    }

    /// The disk as positions write it: `3`, or `3:red`.
    pub fn name(&self, disk: Disk) -> String {
        self.face_of(disk)
            .into_iter()
            .fold(self.name_without_face(disk), |name, face| name + ":" + face)
    }

    /// Which disk it is, however it lies.
    pub fn name_without_face(&self, disk: Disk) -> String {
        let copy = self.copy_of(disk).map(|copy| copy.to_string());
        [self.colour_of(disk), copy.as_deref()]
            .into_iter()
            .flatten()
            .fold(disk.size().to_string(), |name, tag| name + ":" + tag)
    }

    /// Where the disks of one size stand in [`all`](Self::all).
    pub(crate) fn of_size(&self, size: u32) -> std::ops::Range<usize> {
        if self.has_distinct_sizes() && (1..=self.sizes).contains(&size) {
            return size as usize - 1..size as usize;
        }
        self.disks.partition_point(|disk| disk.size() < size)
            ..self.disks.partition_point(|disk| disk.size() <= size)
    }

    pub(crate) fn tag(&self, word: &str) -> Result<Tag, Problem> {
        let find = |names: &[String]| {
            names.iter().position(|name| words::folded(name) == words::folded(word))
        };
        let copy = word.parse::<u16>().ok().filter(|copy| self.has_numbered_copies && *copy > 0);
        (find(&self.colours).map(|index| Tag::Colour(Colour(index as u8))))
            .or(find(&self.faces).map(|index| Tag::Face(Face(index as u8))))
            .or(copy.map(|copy| Tag::Copy(copy - 1)))
            .ok_or_else(|| {
                Problem::unknown("colour or face", word, self.colours.iter().chain(&self.faces))
            })
    }

    /// Puts `count(disk)` disks in the place of each; `make(disk, i)` is the one numbered `i`.
    pub(crate) fn multiply(
        &mut self,
        count: impl Fn(Disk) -> u16,
        make: impl Fn(Disk, u16) -> Disk,
    ) -> Result<(), Problem> {
        if self.disks.iter().map(|disk| u64::from(count(*disk))).sum::<u64>() > MAX_DISKS.into() {
            return Err(Problem::out_of_range("disks", 0, MAX_DISKS.into()));
        }
        let make = &make;
        self.disks = self
            .disks
            .iter()
            .flat_map(|&disk| (0..count(disk)).map(move |i| make(disk, i)))
            .collect();
        self.disks.sort_unstable();
        self.has_numbered_copies = self.disks.iter().any(|disk| disk.copy() > 0);
        Ok(())
    }

    pub(crate) fn name_colours(&mut self, names: &[String]) -> Result<(), Problem> {
        self.check_names(names, "colours", &self.colours)?;
        self.colours = names.into();
        Ok(())
    }

    pub(crate) fn name_faces(&mut self, names: &[String]) -> Result<(), Problem> {
        self.check_names(names, "faces", &self.faces)?;
        self.faces = names.into();
        Ok(())
    }

    fn check_names(
        &self,
        names: &[String],
        what: &'static str,
        earlier: &[String],
    ) -> Result<(), Problem> {
        if !earlier.is_empty() {
            return Err(Problem::Contradictory(format!(
                "an earlier rule has named the {what} already"
            )));
        }
        if !(1..=64).contains(&names.len()) {
            return Err(Problem::out_of_range(what, 1, 64));
        }
        let mut taken: Vec<String> =
            self.colours.iter().chain(&self.faces).map(|name| words::folded(name)).collect();
        for name in names {
            let (lower, shown) = (words::folded(name), words::clipped(name));
            let is_word = name.starts_with(char::is_alphabetic)
                && lower.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
            if !is_word || ["all", "odd", "even"].contains(&lower.as_str()) {
                return Err(Problem::Malformed(format!(
                    "`{shown}` cannot be a name: use one word that starts with a letter, other than all, odd and even"
                )));
            }
            if taken.contains(&lower) {
                return Err(Problem::Contradictory(format!(
                    "`{shown}` already names a colour or a face"
                )));
            }
            taken.push(lower);
        }
        Ok(())
    }
}
