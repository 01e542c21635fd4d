//! Runs the examples in the README and the docs.
//!
//! A `toml` or `text` block whose first line is `# NAME.EXT` is saved under that name. In a `console`
//! block, each `$ hanoi` line is run. The lines under it must be printed, in that order on their
//! stream, and must be all of standard output unless one of them is `...`.

use std::fs;
use std::path::Path;

use crate::support::{folder, hanoi_in};

fn run_examples(page: &Path) -> usize {
    let (text, files, mut commands) = (fs::read_to_string(page).unwrap(), folder(&[]), 0);
    for (language, body) in
        text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        let name = body
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .filter(|name| !name.contains(' '));
        if let (Some(name), "toml" | "text") = (name, language) {
            fs::write(files.path().join(name), body).unwrap();
        }
        for example in body.split("$ hanoi ").skip(1).filter(|_| language == "console") {
            let (arguments, shown) = example.split_once('\n').unwrap();
            let run = hanoi_in(files.path(), arguments);
            let (mut results, mut notes) = (run.stdout.lines(), run.stderr.lines());
            let is_whole = !shown.lines().any(|line| line.trim() == "...");
            let context =
                format!("{}: hanoi {arguments}\n{}{}", page.display(), run.stderr, run.stdout);
            for line in shown.trim_end().lines().filter(|line| line.trim() != "...") {
                let reach = if is_whole { 1 } else { usize::MAX };
                match results.clone().take(reach).position(|printed| printed == line) {
                    Some(at) => _ = results.nth(at),
                    None => assert!(
                        notes.any(|printed| printed == line),
                        "`{line}` is not printed by {context}"
                    ),
                }
            }
            assert!(!is_whole || results.next().is_none(), "more is printed by {context}");
            commands += 1;
        }
    }
    commands
}

#[test]
fn every_example_prints_what_is_shown() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    assert!(
        pages
            .filter(|page| page.extension() == Some("md".as_ref()))
            .map(|page| run_examples(&page))
            .sum::<usize>()
            > 20
    );
}
