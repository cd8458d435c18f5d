attribute vec3 a_position;
attribute vec3 a_normal;
attribute vec3 a_colour;
// Of a wall, in units: the way along it, the height above its foot and the depth below its top.
attribute vec3 a_surface;

uniform mat4 u_camera;

varying vec3 v_position;
varying vec3 v_normal;
varying vec3 v_colour;
varying vec3 v_surface;

void main() {
    v_position = a_position;
    v_normal = a_normal;
    v_colour = a_colour;
    v_surface = a_surface;
    gl_Position = u_camera * vec4(a_position, 1.0);
}
