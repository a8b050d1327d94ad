const INPUTS_PER_VECTOR = 16u / BITS;

// The block's scales, and the vector that holds this input.
fn fetch(start: u32, quad: u32, input: u32) -> Fetched {
    let block = start + quad / 8u * BLOCK_VECTORS;
    let vector = quad % 8u * (4u / INPUTS_PER_VECTOR) + input / INPUTS_PER_VECTOR;
    return Fetched(weights[block], weights[block + 1u + vector]);
}

// Loads each vector once, which not every compiler would see to.
fn fetch_quad(start: u32, quad: u32) -> array<Fetched, 4> {
    let front = fetch(start, quad, 0u);
    var back = front;
    if INPUTS_PER_VECTOR == 2u {
        back.second = fetch(start, quad, 2u).second;
    }
    return array(front, front, back, back);
}

fn levels(words: vec4u, lowest_bit: u32) -> vec4f {
    return vec4f(bitcast<vec4i>(words << vec4u(32u - BITS - lowest_bit)) >> vec4u(32u - BITS));
}

fn decode(fetched: Fetched, input: u32) -> Halves {
    let a = unpack2x16float(fetched.first.x);
    let b = unpack2x16float(fetched.first.y);
    let c = unpack2x16float(fetched.first.z);
    let d = unpack2x16float(fetched.first.w);
    let bit = 16u * (input % 2u) + 8u * (input % INPUTS_PER_VECTOR / 2u);
    return Halves(
        levels(fetched.second, bit) * vec4f(a.x, b.x, c.x, d.x),
        levels(fetched.second, bit + BITS) * vec4f(a.y, b.y, c.y, d.y),
    );
}
