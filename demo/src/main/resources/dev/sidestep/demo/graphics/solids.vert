attribute vec3 a_position;
attribute vec4 a_colour;

uniform mat4 u_camera;

varying vec4 v_colour;

void main() {
    v_colour = a_colour;
    gl_Position = u_camera * vec4(a_position, 1.0);
}
