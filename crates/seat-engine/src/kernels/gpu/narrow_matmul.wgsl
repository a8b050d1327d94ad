// Matmul for a few rows. A team of `parameters.team` threads splits one panel's inputs, so that
// neighbours read neighbouring bytes, and then adds up its sums.

var<workgroup> partial: array<Halves, ROWS * THREADS>; // [thread][row]

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let team = parameters.team;
    let member = thread % team;
    let panel = (group.y * THREADS + thread) / team;
    let first_row = group.x * ROWS;
    let start = panel_start(min(panel, parameters.panels - 1u));
    let start$ = row_start(first_row + $u);
    var low$ = vec4f(); var high$ = vec4f();

    for (var quad = member; quad < parameters.quads; quad += team) {
        let x$ = inputs[start$ + quad];
        let fetched = fetch_quad(start, quad);
        let a = decode(fetched[0], 0u);
        let b = decode(fetched[1], 1u);
        let c = decode(fetched[2], 2u);
        let d = decode(fetched[3], 3u);
        low$ = low$ + a.low * x$.x + b.low * x$.y + c.low * x$.z + d.low * x$.w;
        high$ = high$ + a.high * x$.x + b.high * x$.y + c.high * x$.z + d.high * x$.w;
    }

    partial[thread * ROWS + $u] = Halves(low$, high$);
    workgroupBarrier();
    // A team has at least ROWS members.
    if member < ROWS {
        var low = vec4f();
        var high = vec4f();
        for (var other = thread - member; other < thread - member + team; other++) {
            low += partial[other * ROWS + member].low;
            high += partial[other * ROWS + member].high;
        }
        finish(first_row + member, panel, low, high);
    }
}
