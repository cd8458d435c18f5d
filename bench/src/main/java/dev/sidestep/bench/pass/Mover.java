package dev.sidestep.bench.pass;

/** The peers' component. All eight values are in one, which is their fastest layout; each peer has a base type of its own. */
public final class Mover extends com.artemis.Component implements com.badlogic.ashley.core.Component {
    private static final int FRICTION = 0xE800;
    private static final int CREEPING_SPEED = 0x1000;

    private int x;
    private int y;
    private int velocityX;
    private int velocityY;
    int z;
    int floor;
    int forward;
    int side;

    Mover startAs(int entity) {
        velocityX = Pass.startVelocityX(entity);
        velocityY = Pass.startVelocityY(entity);
        forward = Pass.RUNNING;
        return this;
    }

    void move() {
        x += velocityX;
        y += velocityY;
        velocityX += Pass.PUSH;
        velocityY += Pass.PUSH;
        if (z > floor) {
            return;
        }
        if (forward == 0 && side == 0 && Math.abs(velocityX) < CREEPING_SPEED && Math.abs(velocityY) < CREEPING_SPEED) {
            velocityX = 0;
            velocityY = 0;
        } else {
            velocityX = (int) (((long) velocityX * FRICTION) >> 16);
            velocityY = (int) (((long) velocityY * FRICTION) >> 16);
        }
    }

    long weigh() {
        return Pass.weigh(x, y, velocityX, velocityY);
    }
}
