// Attention with a running softmax, so that scores never leave the workgroup.
//
// A workgroup has a tile's 16 rows (its tokens times the heads of one group) and sweeps the keys 64
// at a time. Every vec4f of state runs over a thread's four rows. A thread scores those against
// four keys, and then sums four features of the values, for each 64 features of the head.
//
// Where there are too few tiles to fill a GPU, several workgroups take a tile's sweeps in turn.
// Each then writes a head's sums followed by its peak and total, for `merge.wgsl`.

@group(0) @binding(3) var<storage, read> cache: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> outputs: array<vec4f>;
@group(0) @binding(5) var<uniform> parameters: Parameters;

const HIDDEN = -1e30;

var<workgroup> queries: array<vec4f, 4u * HEAD_SIZE>; // [feature][row / 4]
var<workgroup> weights: array<vec4f, 256>; // [key][row / 4]
var<workgroup> peaks: array<vec4f, THREADS>;

fn query_pair(tile: Tile, kv_head: u32, row: u32, pair: u32) -> vec2f {
    let group = parameters.heads / parameters.kv_heads;
    let token = tile.first_token + min(row / group, tile.tokens - 1u);
    return rotated_pair(token, kv_head * group + row % group, pair) * inverseSqrt(f32(HEAD_SIZE));
}

// Two neighbouring features of four keys.
fn key_pair(keys: u32, feature: u32) -> mat2x4f {
    let words = cache[keys + 2u * feature / FEATURES];
    if FEATURES == 2u {
        return transpose(mat4x2f(unpack2x16float(words.x), unpack2x16float(words.y), unpack2x16float(words.z), unpack2x16float(words.w)));
    }
    return mat2x4f(bitcast<vec4f>(words), bitcast<vec4f>(cache[keys + 2u * feature + 2u]));
}

// Four features of a value, from the word at which they begin in the first slot.
fn value_quad(first_word: u32, slot: u32) -> vec4f {
    let words = cache[first_word / 4u + 2u * slot / FEATURES];
    if FEATURES == 2u {
        let own = select(words.xy, words.zw, first_word % 4u != 0u);
        return vec4f(unpack2x16float(own.x), unpack2x16float(own.y));
    }
    return bitcast<vec4f>(words);
}

fn visible(scores: vec4f, slot: u32, start: u32, ends: vec4u) -> vec4f {
    return select(vec4f(HIDDEN), scores, (vec4u(slot) < ends) & vec4<bool>(slot >= start));
}

// `sums` has a column for each feature.
fn write_rows(tile: Tile, place: vec3u, rows: vec4u, feature: u32, sums: mat4x4f, peak: vec4f, totals: vec4f) {
    let group = parameters.heads / parameters.kv_heads;
    var by_row = transpose(sums);
    for (var index = 0u; index < 4u; index++) {
        let row = rows[index];
        if row / group >= tile.tokens || feature >= HEAD_SIZE {
            continue;
        }
        let head = (tile.first_token + row / group) * parameters.heads + place.y * group + row % group;
        if parameters.splits == 1u {
            outputs[(head * HEAD_SIZE + feature) / 4u] = by_row[index] / totals[index];
            continue;
        }
        let start = (head * parameters.splits + place.z) * (HEAD_SIZE / 4u + 1u);
        outputs[start + feature / 4u] = by_row[index];
        if feature == 0u {
            outputs[start + HEAD_SIZE / 4u] = vec4f(peak[index], totals[index], 0.0, 0.0);
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let kv_head = group.y;
    let quarter = thread % 4u;
    let lane = thread / 4u;
    let rows = 4u * quarter + vec4u(0u, 1u, 2u, 3u);
    let tile = tiles[group.x];

    for (var pair = lane; pair < HEAD_SIZE / 2u; pair += 16u) {
        let a = query_pair(tile, kv_head, rows.x, pair);
        let b = query_pair(tile, kv_head, rows.y, pair);
        let c = query_pair(tile, kv_head, rows.z, pair);
        let d = query_pair(tile, kv_head, rows.w, pair);
        queries[8u * pair + quarter] = vec4f(a.x, b.x, c.x, d.x);
        queries[8u * pair + 4u + quarter] = vec4f(a.y, b.y, c.y, d.y);
    }
    workgroupBarrier();

    var peak = vec4f(HIDDEN);
    var totals = vec4f();
    var a$ = vec4f(); var b$ = vec4f(); var c$ = vec4f(); var d$ = vec4f();
    let values$ = value_index(kv_head, 0u, (4u * lane + 64u * $u) % HEAD_SIZE);

    // The shared slots, and then the run's own. What a row sums before it sees any slot fades to zero.
    for (var part = 0u; part < 2u; part++) {
        let start = select(0u, tile.start, part == 1u);
        let end = select(tile.shared_end, tile.end, part == 1u);
        var ends = vec4u(end);
        if parameters.causal != 0u {
            ends = min(ends, tile.first_slot + rows / (parameters.heads / parameters.kv_heads) + 1u);
        }

        for (var first = start / 8u * 8u + 64u * group.z; first < end; first += 64u * parameters.splits) {
            let slot = first + 4u * lane;
            var p = vec4f(); var q = vec4f(); var r = vec4f(); var s = vec4f();
            if slot < end {
                let keys = key_index(kv_head, slot, 0u) / 4u;
                for (var feature = 0u; feature < HEAD_SIZE; feature += 8u) {
                    let pair? = key_pair(keys, feature + 2u * ?u);
                    let features = array(pair0[0], pair0[1], pair1[0], pair1[1], pair2[0], pair2[1], pair3[0], pair3[1]);
                    let key# = features[#];
                    let query# = queries[4u * (feature + #u) + quarter];
                    p += query# * key#.x; q += query# * key#.y; r += query# * key#.z; s += query# * key#.w;
                }
            }
            p = visible(p, slot, start, ends);
            q = visible(q, slot + 1u, start, ends);
            r = visible(r, slot + 2u, start, ends);
            s = visible(s, slot + 3u, start, ends);
            peaks[thread] = max(max(p, q), max(r, s));
            workgroupBarrier();

            let earlier_peak = peak;
            for (var other = 0u; other < 16u; other++) {
                peak = max(peak, peaks[4u * other + quarter]);
            }
            weights[16u * lane + quarter] = exp(p - peak);
            weights[16u * lane + 4u + quarter] = exp(q - peak);
            weights[16u * lane + 8u + quarter] = exp(r - peak);
            weights[16u * lane + 12u + quarter] = exp(s - peak);
            workgroupBarrier();

            let fade = exp(earlier_peak - peak);
            totals *= fade;
            a$ *= fade; b$ *= fade; c$ *= fade; d$ *= fade;
            let count = min(64u, end - first);
            for (var key = 0u; key < count; key += 8u) {
                let value$# = value_quad(values$, first + key + #u);
                let w# = weights[4u * (key + #u) + quarter];
                totals += w#;
                a$ += w# * value$#.x; b$ += w# * value$#.y; c$ += w# * value$#.z; d$ += w# * value$#.w;
            }
        }
    }

    write_rows(tile, group, rows, 4u * lane + 64u * $u, mat4x4f(a$, b$, c$, d$), peak, totals);
}
