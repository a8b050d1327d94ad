// What storing and attending share. `attention_plan.rs` describes the tiles and the cache.

struct Parameters { heads: u32, kv_heads: u32, head_size: u32, slots: u32, causal: u32, splits: u32 }
struct Tile { first_token: u32, tokens: u32, first_slot: u32, shared_end: u32, start: u32, end: u32 }

@group(0) @binding(0) var<storage, read> qkv: array<vec2f>;
@group(0) @binding(1) var<storage, read> rotation: array<vec2f>;
@group(0) @binding(2) var<storage, read> tiles: array<Tile>;

// Heads are counted through the queries, the keys and the values.
fn head_pair(token: u32, head: u32, pair: u32) -> vec2f {
    let heads = parameters.heads + 2u * parameters.kv_heads;
    return qkv[(token * heads + head) * (parameters.head_size / 2u) + pair];
}

fn rotated_pair(token: u32, head: u32, pair: u32) -> vec2f {
    let x = head_pair(token, head, pair);
    let angle = rotation[token * (parameters.head_size / 2u) + pair];
    return vec2f(x.x * angle.x - x.y * angle.y, x.x * angle.y + x.y * angle.x);
}

// Both count words, each of which holds FEATURES neighbouring features.
fn key_index(head: u32, slot: u32, feature: u32) -> u32 {
    let panel = (head * parameters.slots + slot / 8u * 8u) * parameters.head_size;
    return (panel + feature * 8u) / FEATURES + slot % 8u;
}

fn value_index(head: u32, slot: u32, feature: u32) -> u32 {
    let panel = (parameters.kv_heads + head) * parameters.head_size + feature / 8u * 8u;
    return (panel * parameters.slots + slot * 8u + feature % 8u) / FEATURES;
}
