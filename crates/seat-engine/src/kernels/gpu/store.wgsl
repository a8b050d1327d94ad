// Writes a tile's rotated keys and its values, for one head, into the cache.

@group(0) @binding(3) var<storage, read_write> cache: array<u32>;
@group(0) @binding(4) var<uniform> parameters: Parameters;

fn store_pair(at: u32, stride: u32, pair: vec2f) {
    if FEATURES == 2u {
        // Packing is undefined beyond the largest f16.
        cache[at] = pack2x16float(clamp(pair, vec2f(-65504.0), vec2f(65504.0)));
    } else {
        cache[at] = bitcast<u32>(pair.x);
        cache[at + stride] = bitcast<u32>(pair.y);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    let head = group.y;
    let pairs = parameters.head_size / 2u;
    for (var index = thread; index < tile.tokens * pairs; index += THREADS) {
        let token = tile.first_token + index / pairs;
        let slot = tile.first_slot + index / pairs;
        let pair = index % pairs;
        let key = rotated_pair(token, parameters.heads + head, pair);
        let value = head_pair(token, parameters.heads + parameters.kv_heads + head, pair);
        store_pair(key_index(head, slot, 2u * pair), 8u, key);
        store_pair(value_index(head, slot, 2u * pair), 1u, value);
    }
}
