// Packed weights, as `packing.rs` lays them out. A quad is four neighbouring inputs.
//
// Each format has `fetch`, which only loads, and `decode`, which only computes, so that a kernel can
// do other work while a load is under way.

@group(0) @binding(1) var<storage, read> weights: array<vec4u>;

struct Fetched { first: vec4u, second: vec4u, offsets: vec4u }

// A number for each of a panel's eight outputs.
struct Halves { low: vec4f, high: vec4f }

fn panel_start(panel: u32) -> u32 {
    return panel * (parameters.quads / 8u * BLOCK_VECTORS + 2u);
}
