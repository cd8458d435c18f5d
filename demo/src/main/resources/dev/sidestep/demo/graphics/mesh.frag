const int LAMPS = 3;
const float TILE = 64.0;
const float HUE_TURN = 640.0;
const vec3 SUN = vec3(0.45, 0.3, 0.84);

uniform vec3 u_eye;
uniform vec3 u_haze;
uniform float u_isPart;
uniform float u_baseHeight;
uniform vec3 u_lampPosition[LAMPS];
uniform vec3 u_lampColour[LAMPS];

varying vec3 v_place;
varying vec3 v_sight;

// How much of a pixel, `blur` wide and `away` from a stripe's middle, the stripe covers.
float stripe(float away, float halfWidth, float blur) {
    return clamp((min(away + blur * 0.5, halfWidth) - max(away - blur * 0.5, -halfWidth)) / blur, 0.0, 1.0);
}

void main() {
    // This faces the eye, however the triangle is wound.
    vec3 normal = normalize(cross(dFdx(v_sight), dFdy(v_sight)));
    vec3 facing = abs(cross(dFdx(v_place), dFdy(v_place)));
    vec3 blurs = fwidth(v_place) + 0.001;
    bool isLevel = abs(normal.z) > 0.7;
    // The odd factor keeps a wall at 45 degrees from flickering between two patterns.
    bool runsNorth = facing.x > 1.13 * facing.y;
    vec2 place = isLevel ? v_place.xy : runsNorth ? v_place.yz : v_place.xz;
    vec2 blur = isLevel ? blurs.xy : runsNorth ? blurs.yz : blurs.xz;
    vec2 toJoint = (0.5 - abs(fract(place / TILE) - 0.5)) * TILE;
    float joint = max(stripe(toJoint.x, 0.7, blur.x), stripe(toJoint.y, 0.7, blur.y));
    vec2 tile = floor(place / TILE);
    float checker = mod(tile.x + tile.y, 2.0) - 0.5;
    vec3 hue = clamp(abs(fract(0.59 - (v_place.z - u_baseHeight) / HUE_TURN + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    float sun = dot(normal, SUN);

    vec3 paint;
    if (u_isPart > 0.5) {
        float band = smoothstep(0.22, 0.28, abs(fract((place.x + place.y) / 48.0) - 0.5));
        paint = vec3(0.95, 0.66, 0.16) * (0.5 + 0.25 * band) * (0.8 + 0.3 * sun);
    } else if (!isLevel) {
        paint = mix(vec3(0.4, 0.43, 0.52), hue * 0.6, 0.14) * (1.0 + 0.06 * checker) * (1.0 - 0.4 * joint) * (0.9 + 0.45 * sun);
    } else if (normal.z > 0.0) {
        paint = mix(vec3(1.0), hue, 0.42) * (0.5 + 0.05 * checker + 0.3 * joint) * (0.2 + 0.95 * sun);
    } else {
        paint = vec3(0.2, 0.22, 0.3) * (1.0 - 0.4 * joint) * (1.3 + 0.6 * sun);
    }

    // A lamp at the eye tells apart faces that look the same way from different distances.
    float range = length(v_sight);
    vec3 light = vec3(0.75 + (0.25 - 0.4 * dot(normal, v_sight) / range) / (1.0 + range * range / 250000.0));
    for (int i = 0; i < LAMPS; i++) {
        vec3 toLamp = u_lampPosition[i] - u_eye - v_sight;
        light += u_lampColour[i] * step(0.0, dot(toLamp, normal) + 2.0) / (0.4 + dot(toLamp, toLamp) / 5000.0);
    }
    gl_FragColor = vec4(mix(u_haze, paint * light, 1.0 / (1.0 + range / 2600.0)), 1.0);
}
