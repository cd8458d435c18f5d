attribute vec3 a_position;

uniform mat4 u_camera;
uniform mat4 u_pose;
uniform vec3 u_eye;

// Where it is in the mesh, so that the pattern of a moving part moves with it.
varying vec3 v_place;
// From the eye, which keeps the small differences between pixels precise.
varying vec3 v_sight;

void main() {
    vec4 position = u_pose * vec4(a_position, 1.0);
    v_place = a_position;
    v_sight = position.xyz - u_eye;
    gl_Position = u_camera * position;
}
