// Adds one row of a packed matrix to each row of the output.

struct Parameters { quads: u32, first_panel: u32, panels: u32 }

@group(0) @binding(0) var<storage, read> ids: array<u32>;
@group(0) @binding(2) var<storage, read_write> outputs: array<f32>;
@group(0) @binding(3) var<uniform> parameters: Parameters;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let id = ids[group.x];
    // An id before the shard wraps around to a large number.
    let panel = id / 8u - parameters.first_panel;
    if panel >= parameters.panels {
        return;
    }
    let width = 4u * parameters.quads;
    for (var input = thread; input < width; input += THREADS) {
        let halves = decode(fetch(panel_start(panel), input / 4u, input % 4u), input % 4u);
        outputs[group.x * width + input] += select(halves.low, halves.high, id % 8u >= 4u)[id % 4u];
    }
}
