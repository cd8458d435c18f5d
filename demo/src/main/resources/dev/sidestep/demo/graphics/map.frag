varying vec3 v_colour;

void main() {
    gl_FragColor = vec4(v_colour * 0.5, 1.0);
}
