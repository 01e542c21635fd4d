//! The number of positions at each distance, as bars.

use crate::svg::{Text, WOOD, document, put};

/// More layers than this share a bar, which then shows the largest of them.
const MAX_BARS: usize = 760;
const SIZE: [f64; 2] = [900.0, 420.0];
/// The left and the top of the plot, and its width and height.
const PLOT: [f64; 4] = [116.0, 48.0, 760.0, 312.0];

/// A bar of up to `columns` characters. Any layer that has a position shows.
pub fn bar(size: u128, largest: u128, columns: usize, is_ascii: bool) -> String {
    let eighths = (size as f64 / largest as f64 * 8.0 * columns as f64).ceil() as usize;
    match is_ascii {
        true => "#".repeat(eighths.div_ceil(8)),
        false => "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8],
    }
}

/// Round numbers from 0 up to `most`, about `wanted` of them.
fn ticks(most: u128, wanted: u128) -> impl Iterator<Item = u128> {
    let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
    let step = steps.into_iter().find(|step| most / step <= wanted).unwrap_or(1);
    (0..=most / step).map(move |count| count * step)
}

fn grouped(number: u128) -> String {
    match number {
        ..1000 => number.to_string(),
        1000..1_000_000_000_000 => format!("{},{:03}", grouped(number / 1000), number % 1000),
        _ => format!("{number:e}"),
    }
}

pub fn svg(title: &str, layers: &[u128]) -> String {
    let [left, top, width, height] = PLOT;
    let (floor, largest) = (top + height, layers.iter().copied().max().unwrap_or(1));
    let per_layer = width / layers.len().max(1) as f64;
    let rise = |size: u128| height * size as f64 / largest as f64;
    let mut body = String::new();
    put!(
        body,
        r#"<text x="{}" y="28" font-size="16" font-weight="bold">{}</text>"#,
        SIZE[0] / 2.0,
        Text(title)
    );
    for tick in ticks(largest, 6) {
        let y = floor - rise(tick);
        put!(body, r#"<path d="M{left} {y:.1}h{width}" stroke="{WOOD}" stroke-opacity=".4"/>"#);
        put!(
            body,
            r#"<text x="{}" y="{:.1}" font-size="11" text-anchor="end">{}</text>"#,
            left - 6.0,
            y + 4.0,
            grouped(tick)
        );
    }
    let per_bar = layers.len().div_ceil(MAX_BARS).max(1);
    for (index, some) in layers.chunks(per_bar).enumerate() {
        let (first, size) = (index * per_bar, some.iter().copied().max().unwrap_or(0));
        let (room, tall) = (per_layer * some.len() as f64, rise(size).max(1.0));
        let gap = if room > 4.0 { room * 0.08 } else { 0.0 };
        let (x, y, wide) = (left + per_layer * first as f64 + gap, floor - tall, room - 2.0 * gap);
        let range = if some.len() > 1 {
            format!("..{}, at most", first + some.len() - 1)
        } else {
            String::new()
        };
        put!(
            body,
            r##"<rect class="bar" x="{x:.2}" y="{y:.1}" width="{wide:.2}" height="{tall:.1}" fill="#4c66cc" shape-rendering="crispEdges"><title>{first}{range}: {size}</title></rect>"##
        );
    }
    for tick in ticks(layers.len().saturating_sub(1) as u128, 12) {
        let x = left + per_layer * (tick as f64 + 0.5);
        put!(
            body,
            r#"<text x="{x:.1}" y="{}" font-size="11">{}</text>"#,
            floor + 16.0,
            grouped(tick)
        );
    }
    put!(
        body,
        r#"<text x="{}" y="{}" font-size="13">moves from the start</text>"#,
        left + width / 2.0,
        floor + 42.0
    );
    put!(
        body,
        r#"<text transform="translate(20 {}) rotate(-90)" font-size="13">positions</text>"#,
        top + height / 2.0
    );
    document(SIZE, title, &body)
}
