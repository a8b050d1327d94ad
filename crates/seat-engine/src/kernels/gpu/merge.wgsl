// Joins the parts of a split attention, with a workgroup for each token and head.

struct Parameters { quads: u32, splits: u32 }

@group(0) @binding(0) var<storage, read> parts: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> outputs: array<vec4f>;
@group(0) @binding(2) var<uniform> parameters: Parameters;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) quad: u32) {
    if quad >= parameters.quads {
        return;
    }
    var peak = -1e30;
    var total = 0.0;
    var sums = vec4f();
    for (var split = 0u; split < parameters.splits; split++) {
        let start = (group.x * parameters.splits + split) * (parameters.quads + 1u);
        let peak_and_total = parts[start + parameters.quads];
        let next_peak = max(peak, peak_and_total.x);
        let fade = exp(peak - next_peak);
        let weight = exp(peak_and_total.x - next_peak);
        total = total * fade + peak_and_total.y * weight;
        sums = sums * fade + parts[start + quad] * weight;
        peak = next_peak;
    }
    outputs[group.x * parameters.quads + quad] = sums / total;
}
