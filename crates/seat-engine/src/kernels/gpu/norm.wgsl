// Layer norm or RMS norm, with a workgroup for each row.

struct Parameters { quads: u32, centred: u32, epsilon: f32 }

@group(0) @binding(0) var<storage, read> inputs: array<vec4f>;
@group(0) @binding(1) var<storage, read> affine: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> outputs: array<vec4f>;
@group(0) @binding(3) var<uniform> parameters: Parameters;

var<workgroup> partial: array<f32, THREADS>;

fn row_mean(thread: u32, sums: vec4f) -> f32 {
    partial[thread] = sums.x + sums.y + sums.z + sums.w;
    workgroupBarrier();
    var total = 0.0;
    for (var other = 0u; other < THREADS; other++) {
        total += partial[other];
    }
    workgroupBarrier();
    return total / f32(4u * parameters.quads);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let quads = parameters.quads;
    let start = group.x * quads;
    var mean = 0.0;
    if parameters.centred != 0u {
        var sums = vec4f();
        for (var quad = thread; quad < quads; quad += THREADS) {
            sums += inputs[start + quad];
        }
        mean = row_mean(thread, sums);
    }
    var squares = vec4f();
    for (var quad = thread; quad < quads; quad += THREADS) {
        let x = inputs[start + quad] - mean;
        squares += x * x;
    }
    let scale = inverseSqrt(row_mean(thread, squares) + parameters.epsilon);
    for (var quad = thread; quad < quads; quad += THREADS) {
        outputs[start + quad] = (inputs[start + quad] - mean) * scale * affine[quad] + affine[quads + quad];
    }
}
