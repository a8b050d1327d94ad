//! Points with intervals, in groups, as an SVG file.
//!
//! The drawing has no style sheet and no ids, so editors and converters read it and a page can hold
//! several. Its ink is `currentColor`: black in a file, and the text's colour in a page.

use seat_core::scoring::Interval;
use svg::{
    Document, Node,
    node::{
        Text as Words,
        element::{Description, Group as Layer, Path, Text, Title},
    },
};
use textwrap::core::display_width;

use super::wording::wrap;
use crate::Estimate;

const WIDTH: f64 = 590.0;
const LEFT: f64 = 64.0;
const MARGIN: f64 = 8.0;
const PLOT_WIDTH: f64 = WIDTH - LEFT - MARGIN;
const PLOT_HEIGHT: f64 = 200.0;
const FONT_SIZE: f64 = 13.0;
const LINE_HEIGHT: f64 = 16.0;
/// A file cannot measure its text. This is a little over Helvetica's mean.
const LETTER_WIDTH: f64 = 7.0;
const WIDE_LETTER_EXTRA: f64 = 3.0;
const POINT_SPACING: f64 = 13.0;
const GROUP_GAP: f64 = 22.0;
/// Holds “Annotator_10” on one line.
const NARROWEST_GROUP: f64 = 88.0;
const MOST_NAME_LINES: usize = 4;
const MOST_STEPS: f64 = 6.0;

/// Okabe and Ito's, which stay apart with any colour blindness.
const COLOURS: [&str; 6] = [
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9",
];
/// Each series has its own outline too, for print in grey.
const SHAPES: [&str; 6] = [
    "m-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0z",
    "m-3.8-3.8h7.6v7.6h-7.6z",
    "m0-5.5l5 8.6h-10z",
    "m0-5.4l5 5.4l-5 5.4l-5-5.4z",
    "m0 5.5l5-8.6h-10z",
    "m0-2.4l3-3l2.4 2.4l-3 3l3 3l-2.4 2.4l-3-3l-3 3l-2.4-2.4l3-3l-3-3l2.4-2.4z",
];

pub struct Chart {
    pub title: String,
    pub description: String,
    pub y_title: String,
    pub unit: Unit,
    pub series: Vec<String>,
    pub groups: Vec<Group>,
    /// What the dashed line stands for.
    pub reference: String,
}

#[derive(Clone, Copy)]
pub enum Unit {
    Score,
    Percent,
}

pub struct Group {
    pub name: String,
    /// One for each series.
    pub points: Vec<Option<Estimate>>,
    pub reference: Option<Estimate>,
}

impl Unit {
    pub fn write(self, value: f64) -> String {
        match self {
            Self::Score => format!("{value:.3}"),
            Self::Percent => format!("{:.0}%", 100.0 * value),
        }
    }

    pub fn write_estimate(self, point: Estimate) -> String {
        let value = self.write(point.value);
        match point.interval {
            Some(Interval { low, high }) => {
                format!("{value}\n({}–{})", self.write(low), self.write(high))
            }
            None => value,
        }
    }

    fn write_tick(self, tick: f64, step: f64) -> String {
        match self {
            Self::Score => format!("{tick:.*}", if step < 0.1 { 2 } else { 1 }),
            Self::Percent => self.write(tick),
        }
    }
}

/// From zero, in round steps.
#[derive(Clone, Copy)]
struct Axis {
    step: f64,
    steps: u32,
}

impl Axis {
    fn holding(largest: f64) -> Self {
        let largest = largest.max(0.1);
        let power = 10_f64.powf((largest / MOST_STEPS).log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = (steps.find(|step| step * MOST_STEPS >= largest)).unwrap_or(10.0 * power);
        Self {
            step,
            steps: (largest / step - 1e-9).ceil() as u32,
        }
    }

    /// Down from the top of a plot.
    fn place(self, value: f64) -> f64 {
        PLOT_HEIGHT * (1.0 - value / (self.step * f64::from(self.steps)))
    }
}

impl Chart {
    pub fn to_svg(&self) -> String {
        let mut drawing = Document::new()
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", FONT_SIZE)
            .set("fill", "currentColor")
            .add(Title::new(printable(&self.title)))
            .add(Description::new().add(Words::new(printable(&self.description))));
        let mut top = self.draw_legend(&mut drawing);
        let axis = Axis::holding(self.largest());
        let columns = self.groups_in_a_row();
        for groups in self.groups.chunks(columns) {
            let mut plot = Layer::new().set("transform", format!("translate({LEFT} {top})"));
            top += self.draw_plot(&mut plot, groups, PLOT_WIDTH / columns as f64, axis);
            drawing.append(plot);
        }
        let size = (0.0, 0.0, WIDTH, top);
        let drawing = (drawing.set("width", WIDTH).set("height", top)).set("viewBox", size);
        format!("{drawing}\n")
    }

    fn largest(&self) -> f64 {
        let points = self.groups.iter().flat_map(|group| group.points.iter());
        let tops = (points.flatten())
            .flat_map(|point| [Some(point.value), point.interval.map(|range| range.high)]);
        let references = self.groups.iter().map(|group| Some(group.reference?.value));
        tops.chain(references).flatten().fold(0.0, f64::max)
    }

    /// Groups that do not fit go to further plots below, evenly, with the same axis.
    fn groups_in_a_row(&self) -> usize {
        let needed = (self.series.len() as f64 * POINT_SPACING + GROUP_GAP).max(NARROWEST_GROUP);
        let fitting = ((PLOT_WIDTH / needed) as usize).max(1);
        let count = self.groups.len().max(1);
        count.div_ceil(count.div_ceil(fitting))
    }

    /// Returns where the first plot starts.
    fn draw_legend(&self, drawing: &mut Document) -> f64 {
        let has_reference = self.groups.iter().any(|group| group.reference.is_some());
        let series = (self.series.iter().enumerate()).map(|(series, name)| (Some(series), name));
        let (mut x, mut y) = (MARGIN, 12.0);
        for (series, name) in series.chain(has_reference.then_some((None, &self.reference))) {
            let key_width = if series.is_some() { 16.0 } else { 28.0 };
            let width = key_width + width_of(name);
            if x + width > WIDTH {
                (x, y) = (MARGIN, y + LINE_HEIGHT + 3.0);
            }
            drawing.append(match series {
                Some(series) => marker(series, x + 5.0, y),
                None => dashes(x, y, 22.0),
            });
            drawing.append(text(name, x + key_width, y + 4.5, "start"));
            x += width + 12.0;
        }
        y + 24.0
    }

    /// Returns its height.
    fn draw_plot(&self, plot: &mut Layer, groups: &[Group], group_width: f64, axis: Axis) -> f64 {
        self.draw_axes(plot, group_width * groups.len() as f64, axis);
        let mut most_lines = 1;
        for (place, group) in groups.iter().enumerate() {
            let left = place as f64 * group_width;
            if place > 0 {
                plot.append(faint(format!("M{left:.1} 0v{PLOT_HEIGHT}")));
            }
            if let Some(reference) = group.reference {
                plot.append(dashes(left, axis.place(reference.value), group_width));
            }
            let centre = left + group_width / 2.0;
            let room = (group_width - GROUP_GAP) / self.series.len() as f64;
            let spacing = room.min(2.0 * POINT_SPACING);
            let first = centre - spacing * (self.series.len() as f64 - 1.0) / 2.0;
            for (series, point) in group.points.iter().enumerate() {
                let Some(point) = *point else { continue };
                let (name, figure) = (&self.series[series], self.unit.write_estimate(point));
                let tip = Title::new(printable(&format!("{}, {name}: {figure}", group.name)));
                let x = first + spacing * series as f64;
                plot.append(draw_point(series, x, point, axis).add(tip));
            }
            let letters = display_width(&group.name) as f64 * group_width / width_of(&group.name);
            let lines = wrap(&group.name, letters as usize, MOST_NAME_LINES);
            for (line, words) in lines.iter().enumerate() {
                let y = PLOT_HEIGHT + 18.0 + line as f64 * LINE_HEIGHT;
                plot.append(text(words, centre, y, "middle"));
            }
            most_lines = most_lines.max(lines.len());
        }
        PLOT_HEIGHT + 26.0 + most_lines as f64 * LINE_HEIGHT
    }

    fn draw_axes(&self, plot: &mut Layer, width: f64, axis: Axis) {
        for tick in (0..=axis.steps).map(|step| f64::from(step) * axis.step) {
            let (y, words) = (axis.place(tick), self.unit.write_tick(tick, axis.step));
            plot.append(faint(format!("M0 {y:.1}h{width:.1}")));
            plot.append(text(&words, -6.0, y + 4.5, "end"));
        }
        plot.append(line(format!("M0 0v{PLOT_HEIGHT}h{width:.1}")));
        let y_title = text(&self.y_title, -PLOT_HEIGHT / 2.0, 12.0 - LEFT, "middle");
        plot.append(y_title.set("transform", "rotate(-90)"));
    }
}

fn draw_point(series: usize, x: f64, point: Estimate, axis: Axis) -> Layer {
    let mut drawn = Layer::new();
    if let Some(Interval { low, high }) = point.interval {
        let (low, high) = (axis.place(low), axis.place(high));
        let whiskers = format!("M{x:.1} {low:.1}m-3 0h6m-3 0V{high:.1}m-3 0h6");
        drawn.append(line(whiskers));
    }
    drawn.add(marker(series, x, axis.place(point.value)))
}

/// Once the shapes are used up, they return hollow.
fn marker(series: usize, x: f64, y: f64) -> Path {
    let (shape, colour) = (
        SHAPES[series % SHAPES.len()],
        COLOURS[series % COLOURS.len()],
    );
    let outline = line(format!("M{x:.1} {y:.1}{shape}"));
    if series < SHAPES.len() {
        outline.set("fill", colour).set("stroke-width", 0.8)
    } else {
        (outline.set("fill", "white").set("stroke", colour)).set("stroke-width", 1.6)
    }
}

fn line(path: String) -> Path {
    (Path::new().set("d", path).set("fill", "none")).set("stroke", "currentColor")
}

fn faint(path: String) -> Path {
    line(path).set("stroke-opacity", 0.14)
}

fn dashes(x: f64, y: f64, width: f64) -> Path {
    line(format!("M{x:.1} {y:.1}h{width:.1}")).set("stroke-dasharray", "5 3")
}

fn text(words: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(printable(words))
        .set("x", format!("{x:.1}"))
        .set("y", format!("{y:.1}"))
        .set("text-anchor", anchor)
}

fn width_of(words: &str) -> f64 {
    let is_wide = |letter: &char| letter.is_uppercase() || "mw".contains(*letter);
    let wide = words.chars().filter(is_wide).count();
    display_width(words) as f64 * LETTER_WIDTH + wide as f64 * WIDE_LETTER_EXTRA
}

/// XML has no way to write most control characters.
fn printable(words: &str) -> String {
    words.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
