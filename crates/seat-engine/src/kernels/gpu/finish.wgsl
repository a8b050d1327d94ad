// What both matmuls share: their bindings, and the bias, activation and write.

struct Parameters {
    quads: u32,
    first_panel: u32,
    panels: u32,
    rows: u32,
    output_quads: u32,
    finish: u32,
    team: u32,
}

@group(0) @binding(0) var<storage, read> inputs: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> outputs: array<vec4f>;
@group(0) @binding(3) var<uniform> parameters: Parameters;

const ADD = 1u;
const GELU = 2u;
const SWIGLU = 3u;

fn silu(x: vec4f) -> vec4f {
    return x / (1.0 + exp(min(-x, vec4f(80.0))));
}

// Formula 7.1.26 of Abramowitz and Stegun for the error function.
fn gelu(x: vec4f) -> vec4f {
    let z = abs(x) * 0.70710678;
    let t = 1.0 / (z * 0.3275911 + 1.0);
    let series = ((((t * 1.0614054 - 1.453152) * t + 1.4214137) * t - 0.28449674) * t + 0.2548296) * t;
    return (x + abs(x) * (1.0 - series * exp(-z * z))) * 0.5;
}

// Rows past the end repeat the last one, so that loads need no branch. `finish` drops them.
fn row_start(row: u32) -> u32 {
    return min(row, parameters.rows - 1u) * parameters.quads;
}

fn finish(row: u32, panel: u32, low_sum: vec4f, high_sum: vec4f) {
    if row >= parameters.rows || panel >= parameters.panels {
        return;
    }
    let end = panel_start(panel + 1u);
    var low = low_sum + bitcast<vec4f>(weights[end - 2u]);
    var high = high_sum + bitcast<vec4f>(weights[end - 1u]);
    let first = row * parameters.output_quads;
    let column = parameters.first_panel + panel;
    if parameters.finish == SWIGLU {
        outputs[first + column] = silu(low) * high;
        return;
    }
    let at = first + 2u * column;
    if parameters.finish == ADD {
        low += outputs[at];
        high += outputs[at + 1u];
    } else if parameters.finish == GELU {
        low = gelu(low);
        high = gelu(high);
    }
    outputs[at] = low;
    outputs[at + 1u] = high;
}
