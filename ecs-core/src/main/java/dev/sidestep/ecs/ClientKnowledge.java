package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.engine.Attachments;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.schema.TeamLanes;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What the client of one player owns, always predicts and is sent, in the state that a simulation is in. */
final class ClientKnowledge {
    private final Engine engine;
    private final Schema schema;
    private final Table table;
    private final Attachments attachments;
    private final long player;

    /** What the player drives as the tick begins, or else the player itself. */
    private final long vehicle;

    ClientKnowledge(Engine engine, long player) {
        this.engine = engine;
        this.player = player;
        schema = engine.schema();
        table = engine.table();
        attachments = engine.attachments();
        int avatar = table.row(player);
        vehicle = attachments.drives(avatar) ? attachments.parentOf(avatar) : player;
    }

    /** In the order of their ids. */
    static IntStream livingRows(Engine engine) {
        RowList all = engine.entities().all();
        return IntStream.range(0, all.size()).map(all::get);
    }

    boolean owns(long entity) {
        return EntityIds.isOrDescendsFrom(entity, player) || EntityIds.isOrDescendsFrom(entity, vehicle);
    }

    /** Its own entities, with a vehicle that it drives, and whatever is joined to them by attachments. */
    boolean predicts(int row) {
        return selfAndAncestors(row).anyMatch(link -> owns(table.id(link)))
                || (attachments.topOf(row) != Table.NO_ROW
                        && attachments.topOf(row) == attachments.topOf(table.row(player)));
    }

    /** Gives a lane its initial value wherever the client is not sent it. */
    void withhold(int... lanes) {
        for (int row : livingRows(engine).toArray()) {
            Audience narrowest = audienceFor(row);
            for (int lane : lanes) {
                if (!schema.field(lane).audience().includes(narrowest)) {
                    table.column(lane)[row] = schema.field(lane).initial();
                    engine.entities().markOverwritten(row);
                }
            }
        }
    }

    /** Removes other teams' secret entities and what is attached to them, unless they have one of these components. */
    void removeSecrets(long excusedComponents) {
        int[] unseen = livingRows(engine)
                .filter(row -> (table.mask(row) & excusedComponents) == 0 && !isNeeded(row))
                .filter(row -> selfAndAncestors(row)
                        .anyMatch(link -> isSecret(link) && (table.mask(link) & excusedComponents) == 0))
                .toArray();
        Arrays.stream(unseen).forEach(engine::despawn);
        engine.entities().flush();
    }

    private boolean isSecret(int row) {
        return table.get(schema.team().isSecret, row) != 0 && !isAlly(row) && !isNeeded(row);
    }

    private boolean isNeeded(int row) {
        return owns(table.id(row))
                || schema.isMatch(table.id(row))
                || selfAndAncestors(table.row(player)).anyMatch(link -> link == row);
    }

    private Audience audienceFor(int row) {
        if (owns(table.id(row))) {
            return Audience.OWNER;
        }
        if (predicts(row)) {
            return isAlly(row) ? Audience.SIMULATING_TEAM : Audience.SIMULATORS;
        }
        return isAlly(row) ? Audience.TEAM : Audience.EVERYONE;
    }

    private boolean isAlly(int row) {
        return teamOf(row) != 0 && teamOf(row) == teamOf(table.row(player));
    }

    private int teamOf(int row) {
        TeamLanes lanes = schema.team();
        int holder = (table.mask(row) & lanes.mask) != 0 ? row : table.row(EntityIds.root(table.id(row)));
        return lanes.mask == 0 || holder == Table.NO_ROW ? 0 : table.get(lanes.number, holder);
    }

    /** A row, its parent, and so on up. */
    private IntStream selfAndAncestors(int row) {
        return attachments.topOf(row) == Table.NO_ROW
                ? IntStream.of(row)
                : IntStream.iterate(row, link -> link != Table.NO_ROW, attachments::parentRow);
    }
}
