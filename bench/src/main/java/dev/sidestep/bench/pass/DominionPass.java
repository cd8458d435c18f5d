package dev.sidestep.bench.pass;

import dev.dominion.ecs.api.Dominion;

/** Dominion, through its query for components alone, which is its fastest. */
final class DominionPass implements Pass {
    private final Dominion dominion;

    DominionPass(int entities) {
        System.setProperty("dominion.show-banner", "false");
        dominion = Dominion.create();
        for (int i = 0; i < entities; i++) {
            dominion.createEntity(new Mover().startAs(i));
        }
    }

    @Override
    public void run() {
        for (Mover mover : dominion.findCompositionsWith(Mover.class)) {
            mover.move();
        }
    }

    @Override
    public long checksum() {
        return dominion.findCompositionsWith(Mover.class).stream()
                .mapToLong(Mover::weigh)
                .sum();
    }
}
