//! A safetensors file, read a slice at a time.

use std::ops::Range;

use safetensors::Dtype;
use safetensors::tensor::Metadata;

use super::{ByteSource, Checkpoint, Float, check_finite};
use crate::{Error, Result};

/// Far above the 35 kB of an 8B model's header.
const HEADER_LIMIT: u64 = 16 << 20;

pub struct Safetensors<S> {
    source: S,
    metadata: Metadata,
    data_start: u64,
}

impl<S: ByteSource> Safetensors<S> {
    /// `size` is the file's length in bytes.
    pub async fn open(mut source: S, size: u64) -> Result<Self> {
        let foreign = || Error::Damaged("the weights are not a safetensors file".into());
        if size < 8 {
            return Err(foreign());
        }
        let length = source
            .read_at(0, 8)
            .await?
            .try_into()
            .map_err(|_| foreign())?;
        let length = u64::from_le_bytes(length);
        if length > HEADER_LIMIT.min(size - 8) {
            return Err(foreign());
        }
        let header = source.read_at(8, length as usize).await?;
        let metadata: Metadata = serde_json::from_slice(&header).map_err(|_| foreign())?;
        let data_start = 8 + length;
        let expected = data_start.saturating_add(metadata.data_len() as u64);
        if expected != size {
            return Err(Error::Damaged(format!(
                "the weights have {size} bytes, not {expected}"
            )));
        }
        Ok(Self {
            source,
            metadata,
            data_start,
        })
    }
}

impl<S: ByteSource> Checkpoint for Safetensors<S> {
    async fn rows(&mut self, name: &str, shape: &[usize], rows: Range<usize>) -> Result<Vec<f32>> {
        let info = self.metadata.info(name);
        let info = info.ok_or_else(|| Error::Damaged(format!("{name} is missing")))?;
        if info.shape != shape {
            return Err(Error::Damaged(format!(
                "{name} has shape {:?}, not {shape:?}",
                info.shape
            )));
        }
        let row_bytes = shape[1..].iter().product::<usize>() * info.dtype.bitsize() / 8;
        let offset = self.data_start + (info.data_offsets.0 + rows.start * row_bytes) as u64;
        let bytes = self.source.read_at(offset, rows.len() * row_bytes).await?;
        let values = match info.dtype {
            Dtype::F32 => Float::F32.decode(&bytes),
            Dtype::F16 => Float::F16.decode(&bytes),
            Dtype::BF16 => Float::Bf16.decode(&bytes),
            other => return Err(Error::Unsupported(format!("{name} is stored as {other}"))),
        };
        check_finite(name, values.iter().map(|value| value.is_finite()))?;
        Ok(values)
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;
    use half::{bf16, f16};
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn file(dtype: Dtype, data: &[u8]) -> Vec<u8> {
        let view = safetensors::tensor::TensorView::new(dtype, vec![2, 2], data).unwrap();
        safetensors::serialize([("w", view)], None).unwrap()
    }

    fn last_row(file: &[u8], name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        block_on(async {
            Safetensors::open(file, file.len() as u64)
                .await?
                .rows(name, shape, 1..2)
                .await
        })
    }

    const VALUES: [f32; 4] = [1.0, 2.0, -0.5, 96.0];

    #[test]
    fn reads_rows_in_each_float_type() {
        for file in [
            file(Dtype::F32, bytemuck::cast_slice(&VALUES)),
            file(Dtype::F16, bytemuck::cast_slice(&VALUES.map(f16::from_f32))),
            file(
                Dtype::BF16,
                bytemuck::cast_slice(&VALUES.map(bf16::from_f32)),
            ),
        ] {
            assert_eq!(last_row(&file, "w", &[2, 2]).unwrap(), [-0.5, 96.0]);
        }
    }

    #[test]
    fn names_what_is_wrong() {
        let good = file(Dtype::F32, bytemuck::cast_slice(&VALUES));
        let not_a_number = file(Dtype::F32, bytemuck::cast_slice(&[f32::NAN; 4]));
        for (result, cause) in [
            (
                last_row(b"<!doctype html><p>Not found", "w", &[2, 2]),
                "not a safetensors file",
            ),
            (
                last_row(&good[..good.len() - 1], "w", &[2, 2]),
                "bytes, not",
            ),
            (last_row(&good, "v", &[2, 2]), "v is missing"),
            (last_row(&good, "w", &[4, 1]), "has shape [2, 2]"),
            (last_row(&not_a_number, "w", &[2, 2]), "not a number"),
            (
                last_row(&file(Dtype::U8, &[0; 4]), "w", &[2, 2]),
                "stored as U8",
            ),
        ] {
            let message = result.unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_changed_byte_gives_an_error_or_a_whole_row(place: prop::sample::Index, byte: u8) {
            let mut file = file(Dtype::F32, bytemuck::cast_slice(&VALUES));
            *place.get_mut(&mut file) = byte;
            if let Ok(row) = last_row(&file, "w", &[2, 2]) {
                prop_assert!(row.len() == 2 && row.iter().all(|value| value.is_finite()));
            }
        }
    }
}
