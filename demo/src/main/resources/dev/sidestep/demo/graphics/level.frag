const int LAMPS = 3;
const float TILE = 64.0;
const vec3 SUN = vec3(0.45, 0.3, 0.84);

uniform vec3 u_eye;
uniform vec3 u_haze;
uniform vec3 u_lampPosition[LAMPS];
uniform vec3 u_lampColour[LAMPS];

varying vec3 v_position;
varying vec3 v_normal;
varying vec3 v_colour;
varying vec3 v_surface;

// How much of a pixel, `blur` wide and `away` from a stripe's middle, the stripe covers.
float stripe(float away, float halfWidth, float blur) {
    return clamp((min(away + blur * 0.5, halfWidth) - max(away - blur * 0.5, -halfWidth)) / blur, 0.0, 1.0);
}

void main() {
    bool isWall = abs(v_normal.z) < 0.5;
    vec2 place = isWall ? vec2(v_surface.x * 0.5, v_position.z) : v_position.xy;
    vec2 blur = fwidth(place) + 0.001;
    float heightBlur = fwidth(v_position.z) + 0.001;
    vec2 toJoint = (0.5 - abs(fract(place / TILE) - 0.5)) * TILE;
    float joint = max(stripe(toJoint.x, 0.7, blur.x), stripe(toJoint.y, 0.7, blur.y));
    vec2 tile = floor(place / TILE);
    float checker = mod(tile.x + tile.y, 2.0) - 0.5;

    vec3 paint;
    vec3 glow = vec3(0.0);
    if (isWall) {
        float height = v_surface.y + v_surface.z;
        float shade = 0.55 + 0.45 * smoothstep(0.0, min(56.0, height * 1.5), v_surface.y);
        paint = mix(vec3(0.46, 0.5, 0.6), v_colour * 0.6, 0.22) * (1.0 + 0.06 * checker) * (1.0 - 0.45 * joint) * shade;
        paint *= (0.8 + 0.5 * dot(v_normal, SUN)) / (1.0 + v_surface.y / 420.0);
        // A step is lit along its lip, and a tall wall just above the height of a body.
        float away = height < 100.0 ? abs(v_surface.z - 1.0) : abs(v_surface.y - 80.0);
        glow = v_colour * (stripe(away, 1.2, heightBlur) + 0.3 * exp(-away / (height < 100.0 ? 5.0 : 16.0)));
    } else if (v_normal.z > 0.0) {
        paint = v_colour * (0.4 + 0.05 * checker + 0.3 * joint);
    } else {
        vec2 toLamp = abs(fract(place / (4.0 * TILE) + 0.125) - 0.5) * 4.0 * TILE;
        paint = vec3(0.11, 0.13, 0.19) * (1.0 - 0.4 * joint);
        glow = vec3(0.75, 0.85, 1.0)
            * (stripe(toLamp.x, 26.0, blur.x) * stripe(toLamp.y, 5.0, blur.y) + 0.22 * exp(-length(toLamp) / 45.0));
    }

    float range = distance(v_position, u_eye);
    vec3 light = vec3(0.85 + 0.35 / (1.0 + range * range / 90000.0));
    for (int i = 0; i < LAMPS; i++) {
        vec3 toLamp = u_lampPosition[i] - v_position;
        light += u_lampColour[i] * step(0.0, dot(toLamp, v_normal) + 2.0) / (0.4 + dot(toLamp, toLamp) / 5000.0);
    }
    gl_FragColor = vec4(mix(u_haze, paint * light + glow, 1.0 / (1.0 + range / 2600.0)), 1.0);
}
