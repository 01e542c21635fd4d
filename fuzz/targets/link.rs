//! Any text as a link of the playground. What it holds goes to the jobs that its view would run.
#![no_main]

use fuzzing::BareHost;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|fragment: &[u8]| {
    let part = |name| {
        form_urlencoded::parse(fragment).find(|(key, _)| key == name).map(|(_, value)| value)
    };
    let variant = json!({ "definition": part("text").unwrap_or_default() });
    let limits = json!({ "time_limit": 0.02 });
    let (puzzle, search) = (json!({ "variant": variant }), json!({ "limits": limits }));
    let family = json!({ "variant": variant, "disks": { "start": 1, "end": 5 } });
    let (job, request) = match part("view").as_deref() {
        Some("play") => {
            let actions: Value =
                part("game").unwrap_or_default().split('.').filter_map(action).collect();
            let game = json!({ "puzzle": puzzle, "limits": limits });
            ("play", json!({ "game": game, "actions": actions, "searches": true }))
        }
        Some("solve") => ("solution", json!({ "puzzle": puzzle, "search": search })),
        Some("study") => match part("claim") {
            Some(claim) => ("claim", json!({ "family": family, "search": search, "claim": claim })),
            None => (
                "formula",
                json!({ "family": family, "limits": limits, "latex": true, "strategy": true }),
            ),
        },
        Some("grade") => {
            let answers = json!({ "text": part("answer").unwrap_or_default() });
            (
                "check",
                json!({ "family": puzzle, "limits": limits, "answers": answers, "player": true }),
            )
        }
        _ => ("overview", puzzle),
    };
    if let Err(error) =
        hanoi_api::playground::run(job, &request.to_string(), &BareHost, &mut |_| {})
    {
        let message = error.to_string();
        assert!(!message.is_empty() && !message.starts_with("internal error"), "{message}");
    }
});

fn action(word: &str) -> Option<Value> {
    Some(match word {
        "l" => json!("lift_more"),
        "s" => json!("swap"),
        "h" => json!("hint"),
        _ => json!({ "peg": word.parse::<u8>().ok()? }),
    })
}
