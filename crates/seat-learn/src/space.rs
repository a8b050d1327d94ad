//! One model's readings as unit vectors around the project's typical text, and the directions
//! among them in which each label lies. Nothing here depends on anyone's labels.

use std::{ops::Range, rc::Rc};

use ndarray::{Array1, Array2, ArrayView1, ArrayViewMut1, Axis, aview1};
use seat_core::{
    Layer,
    reading::{Passage, Reader, STEMS},
};

use crate::{
    labels::{Description, background},
    library::Library,
};

/// The typical text is taken from at most this many.
const SAMPLE: usize = 500;
/// With fewer texts than this, the background helps to say what is typical.
pub const FEWEST_TEXTS: usize = 24;
/// The background was written to show labels, so ordinary texts' scores spread less widely.
const SPREAD_BESIDE_BACKGROUND: f32 = 0.55;

pub struct Space {
    reader: Reader,
    /// Of a whole reading.
    length: usize,
    /// The part of a reading that serves the layer.
    part: Range<usize>,
    centre: Array1<f32>,
    /// A few of Llama's features are huge, and would drown the rest unless each is standardised.
    spread: Array1<f32>,
}

/// A space with the texts that its probes are measured against.
pub struct Survey<'a> {
    library: &'a Library,
    pub space: Space,
    typical: Array2<f32>,
    /// Of the typical texts, how many are the project's. The rest are the background.
    own: usize,
    background: Array1<f32>,
}

/// Scores how well a text fits each label: 0 for the background, with a spread of about 1.
pub struct Probe {
    /// `[features, labels]`
    pub directions: Array2<f32>,
    offsets: Array1<f32>,
}

impl Space {
    pub fn width(&self) -> usize {
        self.part.len()
    }

    /// Writes a reading's unit vector. It refuses a reading that another model made.
    pub fn place(&self, reading: &[f32], mut row: ArrayViewMut1<f32>) -> bool {
        if reading.len() != self.length {
            return false;
        }
        ndarray::Zip::from(&mut row)
            .and(&reading[self.part.clone()])
            .and(&self.centre)
            .and(&self.spread)
            .for_each(|place, number, centre, spread| *place = (number - centre) / spread);
        normalise(row);
        true
    }

    /// A row for each text, all zero where there is no reading, and which rows have one.
    pub fn place_all<'a>(
        &self,
        readings: impl ExactSizeIterator<Item = Option<&'a Rc<[f32]>>>,
    ) -> (Array2<f32>, Vec<bool>) {
        let mut rows = Array2::zeros((readings.len(), self.width()));
        let is_read = (readings.zip(rows.rows_mut()))
            .map(|(reading, row)| reading.is_some_and(|reading| self.place(reading, row)))
            .collect();
        (rows, is_read)
    }
}

impl<'a> Survey<'a> {
    /// Nothing until the reader has read the background.
    pub fn new(library: &'a Library, reader: Reader, layer: Layer) -> Option<Self> {
        let background: Vec<_> = background()
            .map(|passage| library.reading(reader, passage.id()))
            .collect::<Option<_>>()?;
        let length = background.first()?.len();
        let mut typical: Vec<_> = library.sample(reader).take(SAMPLE).collect();
        let fits = |reading: &&Rc<[f32]>| reading.len() == length;
        typical.retain(fits);
        let own = typical.len();
        if own < FEWEST_TEXTS {
            typical.extend(background.iter().copied().filter(fits));
        }

        let state = length / STEMS.len();
        let part = match (reader, layer) {
            (Reader::MiniLm, _) => 0..length,
            (Reader::Llama, Layer::Sentiment | Layer::Emotions) => state..2 * state,
            (Reader::Llama, _) => 0..state,
        };
        let parts = || typical.iter().map(|reading| aview1(&reading[part.clone()]));
        let centre = mean(parts())?;
        let mut spread = Array1::ones(part.len());
        if reader == Reader::Llama {
            let squares = mean(parts().map(|numbers| (&numbers - &centre).mapv(|gap| gap * gap)))?;
            spread = squares.mapv(|square| square.sqrt().max(f32::EPSILON));
        }
        let space = Space {
            reader,
            length,
            part,
            centre,
            spread,
        };
        let (background, _) = space.place_all(background.into_iter().map(Some));
        Some(Self {
            library,
            own,
            typical: space.place_all(typical.into_iter().map(Some)).0,
            background: mean(background.rows())?,
            space,
        })
    }

    /// A row for each label: where the texts that describe it lie, seen from the other labels.
    /// Nothing while any is unread.
    pub fn described(&self, labels: &[Description]) -> Option<Array2<f32>> {
        let Space {
            length,
            part,
            spread,
            ..
        } = &self.space;
        contrast(labels.iter().map(|label| {
            let groups = [&label.definitions[..], label.examples];
            let means = (groups.into_iter().filter(|group| !group.is_empty()))
                .map(|group| self.mean_reading(group, *length, part.clone()))
                .collect::<Option<Vec<_>>>()?;
            Some(mean(means)? / spread)
        }))
    }

    /// A row for each label: the way in which Llama's state makes that label's words likelier.
    pub fn worded(&self, labels: &[Description]) -> Option<Array2<f32>> {
        let width = self.space.width();
        let words = |label: &Description| self.mean_reading(&label.words, width, 0..width);
        Some(contrast(labels.iter().map(words))? * &self.space.spread)
    }

    pub fn probe(&self, label_rows: Array2<f32>) -> Probe {
        // A text that fits every label alike says nothing about which to choose.
        let mut directions = centred(label_rows).reversed_axes();
        let mut scores = centred(self.typical.dot(&directions));
        let (_, mut of_background) = scores.view_mut().split_at(Axis(0), self.own);
        of_background *= SPREAD_BESIDE_BACKGROUND;
        let spread = (scores.mapv(|score| score * score).sum() / scores.len() as f32).sqrt();
        directions *= if spread > 1e-6 { spread.recip() } else { 0.0 };
        Probe {
            offsets: self.background.dot(&directions),
            directions,
        }
    }

    fn mean_reading(
        &self,
        passages: &[Passage],
        length: usize,
        part: Range<usize>,
    ) -> Option<Array1<f32>> {
        let read = |passage: &Passage| {
            let reading = self.library.reading(self.space.reader, passage.id())?;
            (reading.len() == length).then(|| aview1(&reading[part.clone()]))
        };
        mean(passages.iter().map(read).collect::<Option<Vec<_>>>()?)
    }
}

impl Probe {
    /// `[texts, labels]`, with each text's row multiplied by its weight.
    pub fn scores(&self, rows: &Array2<f32>, weights: &Array1<f32>) -> Array2<f32> {
        (rows.dot(&self.directions) - &self.offsets) * weights.view().insert_axis(Axis(1))
    }
}

/// Unit vectors from the rows' mean to each row.
fn contrast(rows: impl Iterator<Item = Option<Array1<f32>>>) -> Option<Array2<f32>> {
    let rows: Vec<_> = rows.collect::<Option<_>>()?;
    let views: Vec<ArrayView1<f32>> = rows.iter().map(ArrayView1::from).collect();
    let mut rows = centred(ndarray::stack(Axis(0), &views).ok()?);
    rows.rows_mut().into_iter().for_each(normalise);
    Some(rows)
}

fn centred(rows: Array2<f32>) -> Array2<f32> {
    match mean(rows.rows()) {
        Some(centre) => rows - centre,
        None => rows,
    }
}

pub fn normalise(mut vector: ArrayViewMut1<f32>) {
    let length = vector.dot(&vector).sqrt();
    vector *= if length > 1e-6 { length.recip() } else { 0.0 };
}

pub fn mean<Numbers: ndarray::Data<Elem = f32>>(
    rows: impl IntoIterator<Item = ndarray::ArrayBase<Numbers, ndarray::Ix1>>,
) -> Option<Array1<f32>> {
    let mut rows = rows.into_iter();
    let (mut sum, mut count) = (rows.next()?.to_owned(), 1.0);
    for row in rows {
        sum += &row;
        count += 1.0;
    }
    Some(sum / count)
}
