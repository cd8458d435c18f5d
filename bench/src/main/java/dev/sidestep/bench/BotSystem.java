package dev.sidestep.bench;

import com.artemis.Aspect;
import dev.sidestep.demo.world.Bot;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Input;
import java.util.Arrays;

/**
 * Plays a standard bot into every row's input, straight into the columns, so that generating the load costs little. The
 * bots live outside the components, so this is for an authority only.
 */
final class BotSystem extends SimSystem implements Bot.Sink {
    private Bot[] bots = new Bot[0];
    private int[] forward = new int[0];
    private int[] side = forward;
    private int[] jump = forward;
    private int[] yaw = forward;
    private int[] pitch = forward;
    private int playingRow;

    BotSystem() {
        super(Aspect.all(Input.class));
    }

    @Override
    protected void entered(int row) {
        if (row >= bots.length) {
            bots = Arrays.copyOf(bots, rowCapacity());
        }
        bots[row] = new Bot(entity(row), tickRateHz());
    }

    @Override
    protected void process(Rows rows) {
        forward = column(Input.FORWARD);
        side = column(Input.SIDE);
        jump = column(Input.JUMP);
        yaw = column(Input.YAW);
        pitch = column(Input.PITCH);
        for (int i = 0; i < rows.size(); i++) {
            playingRow = rows.get(i);
            bots[playingRow].tick(this);
        }
    }

    @Override
    public void set(Field field, int value) {
        columnOf(field)[playingRow] = value;
    }

    /** The fields are constants, so the JIT folds this away. */
    private int[] columnOf(Field field) {
        if (field.equals(Input.FORWARD)) {
            return forward;
        }
        if (field.equals(Input.SIDE)) {
            return side;
        }
        if (field.equals(Input.JUMP)) {
            return jump;
        }
        return field.equals(Input.YAW) ? yaw : pitch;
    }
}
