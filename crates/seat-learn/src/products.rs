//! The matrix product that a fit spends its time in.
//!
//! One side has only a row for each label. A general routine then takes longer to repack the
//! other side than to multiply it, and in WebAssembly runs at a third of this speed.

use ndarray::{Array2, ArrayView2, Axis};
use wide::f32x4;

/// Rows of either side that are multiplied at once. Their sums fill the processor's registers.
const MANY: usize = 2;
const FEW: usize = 5;
/// Rows that are transposed at once, so that whole cache lines are written.
const STRIP: usize = 16;

/// `many · fewᵀ`: the dot product of each row of `many` with each row of `few`.
pub fn row_products(many: &Array2<f32>, few: &Array2<f32>) -> Array2<f32> {
    let (many, few) = (many.as_standard_layout(), few.as_standard_layout());
    let mut products = Array2::zeros((many.nrows(), few.nrows()));
    for first in (0..many.nrows()).step_by(MANY) {
        let rows = rows_from::<MANY>(many.view(), first);
        for first_column in (0..few.nrows()).step_by(FEW) {
            let sums = tile(rows, rows_from(few.view(), first_column));
            for (row, sums) in (first..many.nrows()).zip(sums) {
                for (column, sum) in (first_column..few.nrows()).zip(sums) {
                    products[(row, column)] = sum;
                }
            }
        }
    }
    products
}

pub fn transposed(matrix: &Array2<f32>) -> Array2<f32> {
    let mut result = Array2::zeros((matrix.ncols(), matrix.nrows()));
    let places = result.axis_chunks_iter_mut(Axis(1), STRIP);
    for (mut place, strip) in places.zip(matrix.axis_chunks_iter(Axis(0), STRIP)) {
        place.assign(&strip.t());
    }
    result
}

/// Past the end, the last row stands in.
fn rows_from<const COUNT: usize>(matrix: ArrayView2<'_, f32>, first: usize) -> [&[f32]; COUNT] {
    let (rows, width) = matrix.dim();
    let numbers = matrix.to_slice().expect("the layout is standard");
    std::array::from_fn(|row| &numbers[(first + row).min(rows - 1) * width..][..width])
}

fn tile(many: [&[f32]; MANY], few: [&[f32]; FEW]) -> [[f32; FEW]; MANY] {
    let (width, quads) = (many[0].len(), many[0].len() / 4);
    let (left, right) = (
        many.map(|row| row.as_chunks::<4>().0),
        few.map(|row| row.as_chunks::<4>().0),
    );
    // This lets the loop do without bounds checks.
    assert!(left.iter().chain(&right).all(|row| row.len() == quads));
    let mut sums = [[f32x4::ZERO; FEW]; MANY];
    for at in 0..quads {
        for (column, right) in right.iter().enumerate() {
            for (sums, left) in sums.iter_mut().zip(&left) {
                sums[column] += f32x4::from(left[at]) * f32x4::from(right[at]);
            }
        }
    }
    std::array::from_fn(|row| {
        std::array::from_fn(|column| {
            let rest = (4 * quads..width).map(|at| many[row][at] * few[column][at]);
            sums[row][column].reduce_add() + rest.sum::<f32>()
        })
    })
}

#[test]
fn products_of_any_size_are_ndarrays() {
    let mut random = fastrand::Rng::with_seed(0);
    for (rows, columns, width) in [(0, 3, 4), (3, 0, 4), (2, 2, 0), (1, 1, 3), (37, 11, 22)] {
        let mut matrix =
            |rows| Array2::from_shape_simple_fn((rows, width), || f32::from(random.i8(..)));
        let (many, few) = (matrix(rows), matrix(columns));
        assert_eq!(row_products(&many, &few), many.dot(&few.t()));
        assert_eq!(transposed(&many), many.t());
    }
}
