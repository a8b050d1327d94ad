fn fetch(start: u32, quad: u32, input: u32) -> Fetched {
    let at = start + quad * 8u + input * 2u;
    return Fetched(weights[at], weights[at + 1u], vec4u());
}

fn decode(fetched: Fetched, input: u32) -> Halves {
    return Halves(bitcast<vec4f>(fetched.first), bitcast<vec4f>(fetched.second));
}

fn fetch_quad(start: u32, quad: u32) -> array<Fetched, 4> {
    return array(fetch(start, quad, 0u), fetch(start, quad, 1u), fetch(start, quad, 2u), fetch(start, quad, 3u));
}
