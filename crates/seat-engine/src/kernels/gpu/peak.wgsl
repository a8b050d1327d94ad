// Nothing but multiplying and adding, in eight independent chains, to find a GPU's peak.

struct Parameters { rounds: u32 }

@group(0) @binding(0) var<storage, read_write> values: array<vec4f>;
@group(0) @binding(1) var<uniform> parameters: Parameters;

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let x = values[thread.x];
    var chain# = x + f32(#u);
    for (var round = 0u; round < parameters.rounds; round += 4u) {
        {
            const step = ?u;
            chain# = fma(chain#, x, x);
        }
    }
    var sum = vec4f();
    sum += chain#;
    values[thread.x] = sum;
}
