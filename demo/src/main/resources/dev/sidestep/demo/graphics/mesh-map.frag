const float HUE_TURN = 640.0;

uniform float u_isPart;
uniform float u_baseHeight;

varying vec3 v_place;
varying vec3 v_sight;

void main() {
    vec3 hue = clamp(abs(fract(0.59 - (v_place.z - u_baseHeight) / HUE_TURN + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    vec3 paint = mix(mix(vec3(1.0), hue, 0.42), vec3(1.3, 0.9, 0.2), u_isPart);
    // The storeys below the viewer fade away.
    gl_FragColor = vec4(paint * 0.5 / (1.0 + max(0.0, -v_sight.z) / 128.0), 1.0);
}
