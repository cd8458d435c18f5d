uniform sampler2D u_atlas;

varying vec2 v_texel;
varying vec4 v_colour;

void main() {
    gl_FragColor = v_colour * texture2D(u_atlas, v_texel);
}
