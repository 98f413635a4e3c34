//! Curves on a log scale, drawn as an SVG that fits a 16:9 slide.

use itertools::Itertools;

use super::axis::Axis;
use crate::escape::markup_text;

const WIDTH: f64 = 960.0;
const HEIGHT: f64 = 540.0;
/// The edges of the plotting area. The legend is to its right.
const LEFT: f64 = 112.0;
const RIGHT: f64 = 716.0;
const TOP: f64 = 84.0;
const BOTTOM: f64 = 466.0;
const LEGEND: f64 = RIGHT + 20.0;
const LEGEND_ROW: f64 = 28.0;
/// Letters in a row of the legend, beyond which the picture grows wider.
const LEGEND_LETTERS: usize = 18;

/// From Okabe and Ito's palette for colour-blind readers. The marks alone also tell curves apart.
const COLOURS: [&str; 7] = [
    "#000000", "#e69f00", "#0072b2", "#cc79a7", "#009e73", "#d55e00", "#56b4e9",
];
/// A circle, square, diamond, two triangles, a cross, an hourglass and a bar, around the pen.
const MARKS: [&str; 8] = [
    "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
    "m-4.5-4.5h9v9h-9z",
    "m0-6l6 6-6 6-6-6z",
    "m0-6l6 10h-12z",
    "m0 6l6-10h-12z",
    "m-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
    "m-5-5h10l-10 10h10z",
    "m-2-7h4v14h-4z",
];
const ARROW: &str = "m0-7v-15m-5 6l5-6 5 6";
const GREY: &str = "#555";

pub(super) struct Plot<'a> {
    pub title: &'a str,
    pub subtitle: String,
    pub x_label: &'a str,
    pub y_label: &'a str,
    /// Where each value of the parameter lies, and how it is written.
    pub columns: Vec<(f64, &'a str)>,
    /// Anything smaller is drawn at this height, since a log scale has no zero.
    pub floor: f64,
    /// Where half of the instances have a solution.
    pub crossover: Option<f64>,
    pub curves: Vec<Curve>,
}

pub(super) struct Curve {
    pub name: String,
    pub points: Vec<Point>,
}

pub(super) struct Point {
    pub x: f64,
    /// The lower quartile, the median and the upper quartile.
    pub quartiles: [f64; 3],
    pub is_cut: bool,
}

/// Where the data lies on the page.
struct Frame {
    x: Axis,
    y: Axis,
    floor: f64,
}

impl Frame {
    fn at(&self, point: &Point, quartile: usize) -> String {
        let height = point.quartiles[quartile].max(self.floor).log10();
        format!("{:.1} {:.1}", self.x.pixel(point.x), self.y.pixel(height))
    }
}

impl Plot<'_> {
    pub fn svg(&self) -> String {
        let heights = self.points().flat_map(|point| point.quartiles);
        let heights = heights.map(|height| height.max(self.floor).log10());
        let frame = Frame {
            x: Axis::around(
                self.columns.iter().map(|column| column.0),
                [LEFT + 18.0, RIGHT - 18.0],
            ),
            y: Axis::around(heights, [BOTTOM - 10.0, TOP + 24.0]).logarithmic(),
            floor: self.floor,
        };
        let styled = || self.curves.iter().enumerate();
        let (legend, legend_end) = self.legend();
        let letters = self.curves.iter().map(|curve| curve.name.chars().count());
        let width = WIDTH + 10.0 * letters.max().unwrap_or(0).saturating_sub(LEGEND_LETTERS) as f64;
        let height = HEIGHT.max(legend_end);

        let mut svg = vec![
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica,Arial,sans-serif" font-size="17" fill="#222" stroke-linejoin="round">"##
            ),
            format!("<title>{}</title>", markup_text(self.title)),
            r##"<rect width="100%" height="100%" fill="#fff"/>"##.into(),
            text(
                LEFT,
                38.0,
                r#"font-size="25" font-weight="bold""#,
                self.title,
            ),
            text(LEFT, 64.0, &format!(r#"fill="{GREY}""#), &self.subtitle),
        ];
        svg.extend(self.y_axis(&frame.y));
        svg.extend(self.x_axis(&frame.x));
        svg.extend(
            self.crossover
                .map(|x| dashes(&format!("M{:.1} {TOP}V{BOTTOM}", frame.x.pixel(x)))),
        );
        svg.extend(styled().filter_map(|(style, curve)| curve.band(&frame, style)));
        svg.extend(styled().flat_map(|(style, curve)| curve.medians(&frame, style)));
        svg.extend(legend);
        svg.join("\n") + "\n</svg>\n"
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.curves.iter().flat_map(|curve| &curve.points)
    }

    fn y_axis(&self, axis: &Axis) -> Vec<String> {
        let turned = r#"transform="rotate(-90)" text-anchor="middle" font-size="20""#;
        let label = format!("{} (log scale)", self.y_label);
        let mut svg = vec![text(-(TOP + BOTTOM) / 2.0, 30.0, turned, &label)];
        let is_floored = self.points().any(|point| point.quartiles[0] < self.floor);
        for (row, (power, label)) in axis.powers_of_ten().enumerate() {
            let y = axis.pixel(power);
            let sign = if row == 0 && is_floored { "≤ " } else { "" };
            svg.push(stroke(&format!("M{LEFT} {y:.1}H{RIGHT}"), "#ddd", 1.0));
            svg.push(text(
                LEFT - 9.0,
                y + 6.0,
                r#"text-anchor="end""#,
                &format!("{sign}{label}"),
            ));
        }
        svg
    }

    fn x_axis(&self, axis: &Axis) -> Vec<String> {
        let centred = r#"text-anchor="middle""#;
        let mut lines = format!("M{LEFT} {TOP}V{BOTTOM}H{RIGHT}");
        let large = format!(r#"{centred} font-size="20""#);
        let mut svg = vec![text(
            (LEFT + RIGHT) / 2.0,
            BOTTOM + 56.0,
            &large,
            self.x_label,
        )];
        let letters = self.columns.iter().map(|column| column.1.chars().count());
        let room = 10.0 * letters.max().unwrap_or(0) as f64 + 12.0;
        let mut free_from = 0.0;
        for &(x, label) in self.columns.iter().sorted_by(|a, b| a.0.total_cmp(&b.0)) {
            let x = axis.pixel(x);
            if x >= free_from {
                lines += &format!("M{x:.1} {BOTTOM}v6");
                svg.push(text(x, BOTTOM + 26.0, centred, label));
                free_from = x + room;
            }
        }
        svg.push(stroke(&lines, "#222", 1.5));
        svg
    }

    /// Its elements, and how far down it reaches.
    fn legend(&self) -> (Vec<String>, f64) {
        let mut svg = Vec::new();
        let mut y = TOP + 14.0;
        for (style, curve) in self.curves.iter().enumerate() {
            svg.push(stroke(&format!("M{LEGEND} {y}h32"), colour(style), 2.5));
            svg.push(mark(
                &format!("{} {y}", LEGEND + 16.0),
                style,
                colour(style),
                false,
            ));
            svg.push(text(
                LEGEND + 42.0,
                y + 6.0,
                r#"font-size="19""#,
                &curve.name,
            ));
            y += LEGEND_ROW;
        }
        let mut explain = |symbol: &dyn Fn(f64) -> String, lines: [&str; 2]| {
            y += 22.0;
            svg.push(symbol(y));
            let small = format!(r#"font-size="16" fill="{GREY}""#);
            svg.push(text(LEGEND + 42.0, y - 4.0, &small, lines[0]));
            svg.push(text(LEGEND + 42.0, y + 15.0, &small, lines[1]));
            y += LEGEND_ROW;
        };
        if self.curves.iter().any(Curve::has_spread) {
            let symbol = |y: f64| {
                shade(&format!("M{LEGEND} {}h32v22h-32z", y - 11.0), GREY)
                    + &stroke(&format!("M{LEGEND} {y}h32"), GREY, 2.5)
            };
            explain(&symbol, ["median, between", "the quartiles"]);
        }
        if self.points().any(|point| point.is_cut) {
            let symbol = |y: f64| mark(&format!("{} {}", LEGEND + 16.0, y + 9.0), 0, GREY, true);
            explain(&symbol, ["a run was cut off:", "at least this much"]);
        }
        if self.crossover.is_some() {
            let symbol = |y: f64| dashes(&format!("M{} {}v32", LEGEND + 16.0, y - 16.0));
            explain(&symbol, ["half the instances", "have a solution"]);
        }
        (svg, y)
    }
}

impl Curve {
    fn has_spread(&self) -> bool {
        self.points
            .iter()
            .any(|point| point.quartiles[0] < point.quartiles[2])
    }

    fn band(&self, frame: &Frame, style: usize) -> Option<String> {
        let lower = self.points.iter().map(|point| frame.at(point, 0));
        let upper = self.points.iter().rev().map(|point| frame.at(point, 2));
        let outline = format!("M{}z", lower.chain(upper).join(" "));
        self.has_spread().then(|| match self.points.len() {
            1 => stroke(&outline, colour(style), 1.5),
            _ => shade(&outline, colour(style)),
        })
    }

    fn medians(&self, frame: &Frame, style: usize) -> Vec<String> {
        let median = |point| frame.at(point, 1);
        // A line to a lower bound is thin, lest a limit pass for a plateau.
        let (mut sure, mut unsure) = (String::new(), String::new());
        for (a, b) in self.points.iter().tuple_windows() {
            let line = if a.is_cut || b.is_cut {
                &mut unsure
            } else {
                &mut sure
            };
            *line += &format!("M{} {}", median(a), median(b));
        }
        let lines = [(sure, 2.5), (unsure, 0.8)]
            .into_iter()
            .filter(|(line, _)| !line.is_empty());
        let lines = lines.map(|(line, width)| stroke(&line, colour(style), width));
        let marks = self
            .points
            .iter()
            .map(|point| mark(&median(point), style, colour(style), point.is_cut));
        lines.chain(marks).collect()
    }
}

fn colour(style: usize) -> &'static str {
    COLOURS[style % COLOURS.len()]
}

/// Hollow and under an arrow if the true value may be higher.
fn mark(place: &str, style: usize, colour: &str, is_cut: bool) -> String {
    let shape = format!("M{place}{}", MARKS[style % MARKS.len()]);
    if is_cut {
        format!(r##"<path d="{shape}" fill="#fff" stroke="{colour}" stroke-width="2"/>"##)
            + &stroke(&format!("M{place}{ARROW}"), colour, 2.0)
    } else {
        format!(r#"<path d="{shape}" fill="{colour}"/>"#)
    }
}

fn stroke(path: &str, colour: &str, width: f64) -> String {
    format!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#)
}

fn dashes(path: &str) -> String {
    format!(r#"<path d="{path}" stroke="{GREY}" stroke-width="1.5" stroke-dasharray="6 5"/>"#)
}

fn shade(path: &str, colour: &str) -> String {
    format!(r#"<path d="{path}" fill="{colour}" opacity=".17"/>"#)
}

fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!(
        r#"<text x="{x:.0}" y="{y:.0}" {attributes}>{}</text>"#,
        markup_text(content)
    )
}
