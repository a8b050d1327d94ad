// Matmul for a few rows. A workgroup's threads split one panel's inputs, so that neighbours read
// neighbouring bytes, and then add up their sums.

var<workgroup> partial: array<Halves, ROWS * THREADS>; // [thread][row]

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let panel = group.y;
    let first_row = group.x * ROWS;
    let start = panel_start(panel);
    let start$ = row_start(first_row + $u);
    var low$ = vec4f(); var high$ = vec4f();

    for (var quad = thread; quad < parameters.quads; quad += THREADS) {
        let x$ = inputs[start$ + quad];
        let a = decode(fetch(start, quad, 0u), 0u);
        let b = decode(fetch(start, quad, 1u), 1u);
        let c = decode(fetch(start, quad, 2u), 2u);
        let d = decode(fetch(start, quad, 3u), 3u);
        low$ = low$ + a.low * x$.x + b.low * x$.y + c.low * x$.z + d.low * x$.w;
        high$ = high$ + a.high * x$.x + b.high * x$.y + c.high * x$.z + d.high * x$.w;
    }

    partial[thread * ROWS + $u] = Halves(low$, high$);
    workgroupBarrier();
    if thread < ROWS {
        var low = vec4f();
        var high = vec4f();
        for (var other = 0u; other < THREADS; other++) {
            low += partial[other * ROWS + thread].low;
            high += partial[other * ROWS + thread].high;
        }
        finish(first_row + thread, panel, low, high);
    }
}
