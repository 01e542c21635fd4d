//! What the fuzz targets share.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use hanoi_rules::{Cataloguing, Error, Loader, Registry};
use hanoi_search::Budget;
use include_dir::{Dir, include_dir};

pub static LOADER: LazyLock<Loader> = LazyLock::new(|| {
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../variants");
    let entries = FILES.files().filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
    });
    Loader::new(Registry::default(), entries.collect())
});

pub fn brief_budget() -> Budget {
    Budget::new(16 << 20).with_threads(NonZeroUsize::MIN).with_time_limit(Duration::from_millis(50))
}

/// To word an error cuts text at its place, which must not panic either.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}
