//! Any text as a start and as a goal. A start that is read must come back the same from its stacks.
#![no_main]

use std::sync::LazyLock;

use fuzzing::{LOADER, accepted};
use hanoi_rules::Variant;

static VARIANTS: LazyLock<[Variant; 4]> = LazyLock::new(|| {
    [
        "",
        "pegs = ['é', '1', 'a-b', '[']",
        "rules = [{ kind = 'colours', names = ['red', 'blue'], by = 'tower' }]",
        "rules = [{ kind = 'copies', count = 2, distinct = true }, { kind = 'faces', names = ['up', 'down'] }]",
    ]
    .map(|text| LOADER.parse("fuzz", text).unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    // That would name a file.
    if text.starts_with('@') {
        return;
    }
    for variant in &*VARIANTS {
        let from = |start: &str| variant.clone().with_start(start)?.puzzle(None);
        if let Some(puzzle) = accepted(from(text)) {
            let stacks = puzzle.board().stacks_text(puzzle.start());
            assert_eq!(from(&stacks).unwrap().start(), puzzle.start());
            let aimed = variant.clone().with_start(text).unwrap().with_goals(&[text]).unwrap();
            assert!(aimed.puzzle(None).unwrap().is_goal(puzzle.start()));
        }
        accepted(variant.clone().with_goals(&[text]).and_then(|variant| variant.puzzle(None)));
    }
});
