package jetpack;

import dev.sidestep.ecs.Event;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.Disconnect;
import dev.sidestep.netcode.transport.Transport;
import java.util.function.Consumer;

/** The client's side. Its screen is a list of lines. */
final class Player implements ClientListener {
    private final Consumer<String> screen;

    private Player(Consumer<String> screen) {
        this.screen = screen;
    }

    static Client connect(Transport link, Consumer<String> screen) {
        return Client.builder(link)
                .game(Shared.GAME)
                .messages(Shared.MESSAGES)
                .listener(new Player(screen))
                .plugin((client, world) -> world.with(new Renderer(client, screen)))
                .build();
    }

    @Override
    public void onJoin(Client client) {
        client.send(new Chat("hello"));
    }

    /** Stands in for a keyboard, which would set the controls whenever a key changes. */
    @Override
    public void beforeTick(Client client) {
        client.controls().set(Jetpack.THRUST, client.simulation().tick() % 150 < 70);
    }

    @Override
    public void onAppear(Client client, long entity, boolean spawned) {
        client.simulation().attach(entity, Sprite.class).label = entity == client.avatar() ? "you" : "other";
    }

    @Override
    public void onEvent(Client client, Event event) {
        if (event.is(Jetpack.RAN_DRY) && event.source() == client.avatar()) {
            screen.accept("out of fuel!");
        }
    }

    @Override
    public void onMessage(Client client, Record message) {
        if (message instanceof Chat chat) {
            screen.accept("chat: " + chat.text());
        }
    }

    @Override
    public void onDisconnect(Client client, Disconnect why) {
        screen.accept("disconnected: " + why);
    }
}
