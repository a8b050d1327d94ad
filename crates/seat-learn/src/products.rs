//! The matrix product that a fit spends its time in.
//!
//! One side has only a row for each label. A general routine then takes longer to repack the
//! other side than to multiply it, and in WebAssembly runs at half this speed.

use ndarray::{Array2, ArrayView2, Axis};
use wide::f32x4;

/// Rows of either side that are multiplied at once. Their sums fill the processor's registers.
const MANY: usize = 2;
const FEW: usize = 4;
/// Numbers of each row that one turn of the loop takes.
const RUN: usize = 8;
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

/// It has no closures over `sums`, which would keep them in memory.
fn tile(many: [&[f32]; MANY], few: [&[f32]; FEW]) -> [[f32; FEW]; MANY] {
    let (width, runs) = (many[0].len(), many[0].len() / RUN);
    let mut sums = [[f32x4::ZERO; FEW]; MANY];
    for at in 0..runs {
        for quad in 0..RUN / 4 {
            let load = |row: &[f32]| {
                f32x4::from(row.as_chunks::<RUN>().0[..runs][at].as_chunks::<4>().0[quad])
            };
            let left = [load(many[0]), load(many[1])];
            for column in 0..FEW {
                let right = load(few[column]);
                for row in 0..MANY {
                    sums[row][column] += left[row] * right;
                }
            }
        }
    }
    let mut totals = [[0.0; FEW]; MANY];
    for row in 0..MANY {
        for column in 0..FEW {
            totals[row][column] = sums[row][column].reduce_add();
        }
    }
    for at in RUN * runs..width {
        for row in 0..MANY {
            for column in 0..FEW {
                totals[row][column] += many[row][at] * few[column][at];
            }
        }
    }
    totals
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
