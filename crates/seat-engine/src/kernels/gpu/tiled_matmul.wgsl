// Matmul for many rows. A workgroup stages 16 inputs of its rows and panels in workgroup memory,
// decoding each weight once, and each thread keeps ROWS rows of one panel in registers.

const PANELS = 2u * ROWS;
const SIDE = 16u * ROWS;

// Neighbouring threads read neighbouring vectors of these, or the same one.
var<workgroup> staged_inputs: array<vec4f, 4u * SIDE>; // [row][quad]
var<workgroup> staged_weights: array<vec4f, 32u * PANELS>; // [input][half][panel]

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let column = thread % PANELS;
    let lane = thread / PANELS;
    let panel = group.y * PANELS + column;
    let first_row = group.x * SIDE;

    // In each step a thread loads a quad of two rows, and input number `lane` of its panel.
    let upper_start = row_start(first_row + thread / 4u) + thread % 4u;
    let lower_start = row_start(first_row + thread / 4u + SIDE / 2u) + thread % 4u;
    let weights_start = panel_start(min(panel, parameters.panels - 1u));
    var upper = inputs[upper_start];
    var lower = inputs[lower_start];
    var fetched = fetch(weights_start, lane / 4u, lane % 4u);

    var low$ = vec4f(); var high$ = vec4f();

    for (var step = 0u; step < parameters.quads; step += 4u) {
        let decoded = decode(fetched, lane % 4u);
        staged_weights[2u * lane * PANELS + column] = decoded.low;
        staged_weights[(2u * lane + 1u) * PANELS + column] = decoded.high;
        staged_inputs[thread] = upper;
        staged_inputs[thread + THREADS] = lower;
        workgroupBarrier();

        // The next step's loads travel while this one computes.
        let next = min(step + 4u, parameters.quads - 4u);
        upper = inputs[upper_start + next];
        lower = inputs[lower_start + next];
        fetched = fetch(weights_start, next + lane / 4u, lane % 4u);

        {
            const quad = ?u;
            let x$ = staged_inputs[(lane + 16u * $u) * 4u + quad];
            let at = 8u * quad * PANELS + column;
            var low = staged_weights[at];
            var high = staged_weights[at + PANELS];
            low$ += low * x$.x; high$ += high * x$.x;
            low = staged_weights[at + 2u * PANELS];
            high = staged_weights[at + 3u * PANELS];
            low$ += low * x$.y; high$ += high * x$.y;
            low = staged_weights[at + 4u * PANELS];
            high = staged_weights[at + 5u * PANELS];
            low$ += low * x$.z; high$ += high * x$.z;
            low = staged_weights[at + 6u * PANELS];
            high = staged_weights[at + 7u * PANELS];
            low$ += low * x$.w; high$ += high * x$.w;
        }
        workgroupBarrier();
    }

    finish(first_row + lane + 16u * $u, panel, low$, high$);
}
