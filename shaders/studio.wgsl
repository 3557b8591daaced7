// The backdrop, and the endless planes that fade into it. Each is one triangle that covers the picture.

struct Sight {
    @builtin(position) pixel: vec4f,
    // From the eye through the pixel, one unit deep.
    @location(0) ray: vec3f,
}

fn sight(corner: u32) -> Sight {
    let at = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Sight(vec4f(at, 0.0, 1.0), frame.forward + at.x * frame.right + at.y * frame.up);
}

// Brightest at the horizon, cooler above and warmer below.
fn backdrop(ray: vec3f) -> vec3f {
    let height = normalize(ray).y;
    let beyond = select(vec3f(0.70, 0.675, 0.64), vec3f(0.66, 0.68, 0.71), height > 0.0);
    return mix(vec3f(0.84, 0.825, 0.80), beyond, smoothstep(0.0, 0.8, abs(height)));
}

// Half a level of noise hides the bands of a slow gradient.
fn dithered(light: vec3f, pixel: vec2f) -> vec4f {
    return to_screen(light) + vec4f(vec3f(pixel_noise(pixel) - 0.5) / 255.0, 0.0);
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) corner: u32) -> Sight {
    return sight(corner);
}

@fragment
fn backdrop_fragment(seen: Sight) -> @location(0) vec4f {
    return dithered(backdrop(seen.ray), seen.pixel.xy);
}

fn plane_normal() -> vec3f {
    return rotate(object.rotation, vec3f(0.0, 1.0, 0.0));
}

// One over the depth at which a ray meets the plane. It is negative above the horizon.
fn plane_nearness(ray: vec3f) -> f32 {
    return dot(plane_normal(), ray) / dot(plane_normal(), object.position);
}

// A plane's depth is linear across the picture, so three corners give it exactly, and clipping at depth 0 cuts
// the triangle off at the horizon.
@vertex
fn plane_vertex(@builtin(vertex_index) corner: u32) -> Sight {
    var seen = sight(corner);
    seen.pixel.z = frame.near * plane_nearness(seen.ray);
    return seen;
}

// Lines at two powers of ten of a metre. The finer fade as the camera draws back.
fn grid(at: vec2f) -> f32 {
    let decades = log2(0.006 * frame.distance) / log2(10.0);
    let cell = pow(10.0, ceil(decades));
    let footprint = fwidth(at) / cell;
    let width = 0.0012 * frame.distance / cell;
    let fine = stripes(at / cell, width, footprint) * (ceil(decades) - decades);
    let coarse = stripes(0.1 * at / cell, 0.1 * width, 0.1 * footprint);
    return max(max(fine.x, fine.y), max(coarse.x, coarse.y));
}

@fragment
fn plane_fragment(seen: Sight) -> @location(0) vec4f {
    let normal = plane_normal();
    let position = seen.ray / max(plane_nearness(seen.ray), 1e-4 / frame.distance);
    let local = rotate(object.rotation * vec4f(1.0, 1.0, 1.0, -1.0), position - object.position);

    let from_target = position - frame.forward * frame.distance;
    let along = from_target - normal * dot(from_target, normal);
    let reach = max(frame.distance, -dot(normal, object.position));
    let remoteness = dot(along, along) / (reach * reach);
    let presence = exp(-0.22 * remoteness);

    let color = object.color * (1.0 - 0.16 * grid(local.xz) * exp(-0.5 * remoteness));
    // A plane is not in the shadow map. Looking from just beneath it gives cloth that lies flat a faint outline.
    let visibility = key_visibility(position, normal, seen.pixel.xy, 0.02, -0.004, 16);
    // The key counts for less here than on objects, which keeps the floor's shadows light.
    let light = 0.24 + ambient_light(normal) + 0.56 * KEY * visibility * saturate(dot(normal, frame.to_light));
    return dithered(mix(backdrop(seen.ray), color * light, presence), seen.pixel.xy);
}
