use hanoi_rules::{Cataloguing, Loader, Registry};
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/variants");

/// Reads variants with the kinds of rule in `registry`, and knows the built-in catalogue.
pub fn loader(registry: Registry) -> Loader {
    let entries = FILES.files().filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
    });
    let mut catalogue: Vec<_> = entries.collect();
    catalogue.sort_unstable();
    Loader::new(registry, catalogue)
}
