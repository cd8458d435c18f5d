package dev.sidestep.bench.pass;

/** The peers' component. All four values are in one, which is their fastest layout; each peer has a base type of its own. */
public final class Mover extends com.artemis.Component implements com.badlogic.ashley.core.Component {
    private int x;
    private int y;
    private int velocityX;
    private int velocityY;

    Mover startAs(int entity) {
        velocityX = Pass.startVelocityX(entity);
        velocityY = Pass.startVelocityY(entity);
        return this;
    }

    void move() {
        x += velocityX;
        y += velocityY;
        velocityX = Pass.slowed(velocityX);
        velocityY = Pass.slowed(velocityY);
    }

    long weigh() {
        return Pass.weigh(x, y, velocityX, velocityY);
    }
}
