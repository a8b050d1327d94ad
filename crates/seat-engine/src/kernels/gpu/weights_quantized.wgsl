const INPUTS_PER_VECTOR = 16u / BITS;

// This input's scales and offsets, and the vector that holds it.
fn fetch(start: u32, quad: u32, input: u32) -> Fetched {
    let block = start + quad / 8u * BLOCK_VECTORS;
    let vector = quad % 8u * (4u / INPUTS_PER_VECTOR) + input / INPUTS_PER_VECTOR;
    // A second vector in the header, if it is not of offsets, has the scales of the last four quads.
    let scales = block + (HEADER_VECTORS - 1u - OFFSETS) * (quad % 8u / 4u);
    var fetched = Fetched(weights[scales], weights[block + HEADER_VECTORS + vector], vec4u());
    if OFFSETS == 1u {
        fetched.offsets = weights[block + 1u];
    }
    return fetched;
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

fn unpack_halves(words: vec4u) -> Halves {
    let a = unpack2x16float(words.x);
    let b = unpack2x16float(words.y);
    let c = unpack2x16float(words.z);
    let d = unpack2x16float(words.w);
    return Halves(vec4f(a.x, b.x, c.x, d.x), vec4f(a.y, b.y, c.y, d.y));
}

fn decode(fetched: Fetched, input: u32) -> Halves {
    let scales = unpack_halves(fetched.first);
    let bit = 16u * (input % 2u) + 8u * (input % INPUTS_PER_VECTOR / 2u);
    let low = levels(fetched.second, bit) * scales.low;
    let high = levels(fetched.second, bit + BITS) * scales.high;
    if OFFSETS == 1u {
        let offsets = unpack_halves(fetched.offsets);
        return Halves(low + offsets.low, high + offsets.high);
    }
    return Halves(low, high);
}
