package dev.sidestep.demo.picture;

import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;

/** An eye, and what it can see. The cameras of libGDX call native code, which a page does not have. */
final class Camera {
    final Vector3 position = new Vector3();
    final Vector3 direction = new Vector3(0, 0, -1);
    final Vector3 up = new Vector3(Vector3.Y);

    /** From the world to the screen, as of the last projection. */
    final Matrix4 combined = new Matrix4();

    private final Matrix4 view = new Matrix4();
    private final Vector3 target = new Vector3();

    /** Projects in perspective, with this many degrees from the bottom of the screen to its top. */
    void project(float degrees, float aspect, float near, float far) {
        look(combined.setToProjection(near, far, degrees, aspect));
    }

    /** Projects a square in parallel. */
    void projectFlat(float span, float near, float far) {
        look(combined.setToOrtho(-span / 2, span / 2, -span / 2, span / 2, near, far));
    }

    boolean sees(Vector3 point) {
        return maySee(point, point);
    }

    boolean maySee(BoundingBox box) {
        return maySee(box.min, box.max);
    }

    private void look(Matrix4 projection) {
        projection.mul(view.setToLookAt(position, target.set(position).add(direction), up));
    }

    /** Each plane of the view is the matrix's last row, plus or minus another. A box is out if all of it is behind one. */
    private boolean maySee(Vector3 min, Vector3 max) {
        for (int row = 0; row < 3; row++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                float x = plane(row, sign, 0);
                float y = plane(row, sign, 1);
                float z = plane(row, sign, 2);
                float reach = Math.max(x * min.x, x * max.x)
                        + Math.max(y * min.y, y * max.y)
                        + Math.max(z * min.z, z * max.z);
                if (reach + plane(row, sign, 3) < 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private float plane(int row, int sign, int column) {
        return combined.val[4 * column + 3] + sign * combined.val[4 * column + row];
    }
}
