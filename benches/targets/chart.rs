//! Time against disks for each method, on four pegs in a row.

use plotters::prelude::*;

use crate::measure::{Bench, hanoi};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/methods.svg");
const FIRST_DISKS: u32 = 8;
/// A method's line ends with the first size that takes longer.
const ENOUGH_SECONDS: f64 = 4.0;

pub(crate) fn draw(_: &Bench) {
    let colours = [(213, 94, 0), (230, 159, 0), (204, 121, 167), (0, 158, 115), (0, 114, 178)];
    let area = SVGBackend::new(FILE, (720, 400)).into_drawing_area();
    area.fill(&WHITE).unwrap();
    let mut chart = ChartBuilder::on(&area)
        .caption("hanoi solve four-in-a-row --count", ("sans-serif", 18))
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(60)
        .build_cartesian_2d(FIRST_DISKS..24, (0.002..30.0).log_scale())
        .unwrap();
    let mut mesh = chart.configure_mesh();
    mesh.light_line_style(TRANSPARENT)
        .x_labels(18)
        .x_desc("disks")
        .y_desc("seconds")
        .draw()
        .unwrap();
    for (method, (red, green, blue)) in
        ["bfs", "dijkstra", "astar", "sweep", "fold"].into_iter().zip(colours)
    {
        let (style, mut times) = (RGBColor(red, green, blue).stroke_width(2), Vec::new());
        for disks in FIRST_DISKS.. {
            let usage = hanoi(&format!("solve four-in-a-row -n {disks} --count --method {method}"));
            println!("{method} -n {disks}: {usage}");
            times.push((disks, usage.seconds));
            if usage.seconds > ENOUGH_SECONDS {
                break;
            }
        }
        let line = chart.draw_series(LineSeries::new(times, style)).unwrap();
        line.label(method).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).background_style(WHITE).draw().unwrap();
    area.present().unwrap();
}
