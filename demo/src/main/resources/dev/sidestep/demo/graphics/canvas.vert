// A place on the screen, and one in the texture.
attribute vec4 a_places;
attribute vec4 a_colour;

uniform mat4 u_camera;

varying vec2 v_texel;
varying vec4 v_colour;

void main() {
    v_texel = a_places.zw;
    v_colour = a_colour;
    gl_Position = u_camera * vec4(a_places.xy, 0.0, 1.0);
}
