//! What the SVG pictures share: the frame, safe text, and a position at any scale.

use std::fmt::{self, Display};

use askama::filters::{Html, escape};
use hanoi_model::{Peg, Position};
use hanoi_rules::words::printable;

use crate::Scene;

pub(crate) const INK: &str = "#23262d";
pub(crate) const WOOD: &str = "#a4a9b3";
pub(crate) const ACCENT: &str = "#d9480f";

/// Appends to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        _ = writeln!($out, $($format)*);
    }};
}
pub(crate) use put;

/// Users' text inside XML.
pub(crate) struct Text<'a>(pub(crate) &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ok(escaped) = escape(printable(self.0), Html);
        escaped.fmt(f)
    }
}

/// At most `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        false => text.into(),
    }
}

/// A whole file, on white.
pub(crate) fn document([width, height]: [f64; 2], title: &str, body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="{INK}">
<title>{}</title>
<rect width="100%" height="100%" fill="white"/>
{body}</svg>
"#,
        Text(title)
    )
}

/// An arrowhead named `id`, for `marker-end`.
pub(crate) fn arrowhead(id: &str, colour: &str) -> String {
    format!(
        r#"<marker id="{id}" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="5" markerHeight="5" orient="auto"><path d="M0 0 10 5 0 10z" fill="{colour}"/></marker>"#
    )
}

/// Draws positions with the left end of their floor at the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Towers<'a> {
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) tallest: usize,
    /// The room for one peg, and the thickness of a disk.
    pub(crate) column: f64,
    pub(crate) level: f64,
}

impl Towers<'_> {
    pub(crate) fn width(self) -> f64 {
        self.column * self.scene.pegs() as f64
    }

    pub(crate) fn height(self) -> f64 {
        self.level * (self.tallest as f64 + 0.5)
    }

    pub(crate) fn middle(self, peg: Peg) -> f64 {
        self.column * (peg.index() as f64 + 0.5)
    }

    pub(crate) fn draw(self, out: &mut String, position: &Position) {
        let (scene, level, thin) = (self.scene, self.level, self.level / 4.0);
        let bar = |out: &mut String, [middle, top, width, height]: [f64; 4], rest: &dyn Display| {
            let left = middle - width / 2.0;
            put!(
                out,
                r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" {rest}/>"#
            );
        };
        for peg in Peg::all(scene.pegs()) {
            let (middle, rod) =
                (self.middle(peg), level * (scene.rod(peg, self.tallest) as f64 + 0.5));
            let base = scene.base(peg).map_or(WOOD.into(), |mark| mark.1.to_string());
            bar(out, [middle, -rod, thin, rod], &format_args!(r#"fill="{WOOD}""#));
            bar(out, [middle, 0.0, self.column * 0.94, thin], &format_args!(r#"fill="{base}""#));
            for (height, disk) in (1..).zip(position.stack(peg)) {
                let (look, top) = (scene.look(*disk), -level * f64::from(height));
                let (width, radius) =
                    (self.column * scene.share_of_column(look.width), level * 0.28);
                let body = format_args!(
                    r#"rx="{radius:.1}" fill="{}" stroke="{INK}" stroke-opacity=".35" stroke-width="{:.2}""#,
                    look.body,
                    level / 20.0
                );
                bar(out, [middle, top, width, level * 0.94], &body);
                for (shade, y) in [(look.upper, top), (look.lower, top + level * 0.72)] {
                    let Some(shade) = shade else { continue };
                    bar(
                        out,
                        [middle, y, width, level * 0.22],
                        &format_args!(r#"rx="{:.1}" fill="{shade}""#, radius / 2.0),
                    );
                }
                if level >= 10.0 {
                    let lift = if look.lower.is_some() && look.upper.is_none() { 0.6 } else { 0.7 };
                    let (y, size, ink) = (top + level * lift, level * 0.62, look.body.ink());
                    put!(
                        out,
                        r#"<text x="{middle:.1}" y="{y:.1}" font-size="{size:.1}" fill="{ink}">{}</text>"#,
                        Text(&look.label)
                    );
                }
            }
        }
    }
}
