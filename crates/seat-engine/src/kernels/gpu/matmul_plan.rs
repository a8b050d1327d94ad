//! Which matmul kernel suits a shape.

use super::shader::Shader;
use crate::kernels::{PANEL, Shard};

pub struct MatmulPlan {
    pub shader: Shader,
    pub workgroups: [usize; 2],
    /// The threads that share a panel in the narrow kernel.
    pub team: usize,
}

impl MatmulPlan {
    /// A few rows are bound by reading the weights, and many by arithmetic.
    pub fn new(rows: usize, shard: Shard) -> Self {
        if rows <= 32 {
            Self::narrow(rows, shard)
        } else {
            Self::tiled(rows, shard)
        }
    }

    fn narrow(rows: usize, shard: Shard) -> Self {
        let group = if rows == 1 { 1 } else { 5 };
        let shader = Shader::NarrowMatmul {
            format: shard.layout.format,
            rows: group,
        };
        // With fewer inputs for each thread, adding up the team's sums would take most of the time.
        let team = (shard.layout.inputs / 128)
            .next_power_of_two()
            .clamp(8, shader.threads());
        let workgroups = [
            rows.div_ceil(group),
            (shard.panels * team).div_ceil(shader.threads()),
        ];
        Self {
            shader,
            workgroups,
            team,
        }
    }

    /// The large tile does the most arithmetic for each load, but only pays when there are enough
    /// tiles to fill a GPU.
    fn tiled(rows: usize, shard: Shard) -> Self {
        let tiles = |side: usize| [rows.div_ceil(side), (shard.panels * PANEL).div_ceil(side)];
        let large = rows > 64 && tiles(128).iter().product::<usize>() >= 128;
        let thread_rows = if large { 8 } else { 4 };
        let shader = Shader::TiledMatmul {
            format: shard.layout.format,
            rows: thread_rows,
        };
        Self {
            shader,
            workgroups: tiles(16 * thread_rows),
            team: 0,
        }
    }
}
