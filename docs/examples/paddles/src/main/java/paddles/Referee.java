package paddles;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.RemoteMode;

/** The server's side: it seats two players, and then serves. */
final class Referee implements CellHandler {
    long ball = Simulation.NO_ENTITY;

    @Override
    public void onJoin(Cell cell, Connection member) {
        if (ball != Simulation.NO_ENTITY) {
            member.kick("the match has begun");
        } else if (cell.members().size() == 2) {
            seat(cell, cell.members().get(0), -Pong.HALF_WIDTH);
            seat(cell, cell.members().get(1), Pong.HALF_WIDTH);
            ball = cell.simulation().spawn(Position.class, Ball.class);
            cell.setRemoteMode(ball, RemoteMode.PREDICT);
        }
    }

    private static void seat(Cell cell, Connection member, int x) {
        long paddle = cell.simulation().spawn(Position.class, Paddle.class);
        cell.simulation().set(paddle, Position.X, x);
        member.setAvatar(paddle);
        // The other player predicts it too, so that the ball meets it in the present.
        cell.setRemoteMode(paddle, RemoteMode.PREDICT);
    }
}
