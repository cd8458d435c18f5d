package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import org.jspecify.annotations.Nullable;

/** Compares what predicted systems wrote to a remote entity with the server's samples of it, and takes the server's values. */
final class WriteChecker {
    private final Schema schema;
    private final Cadence cadence;
    private final Replicas replicas;

    WriteChecker(Schema schema, Cadence cadence, Replicas replicas) {
        this.schema = schema;
        this.cadence = cadence;
        this.replicas = replicas;
    }

    /** As {@link Journal#amend}, for one entity. */
    Outcome check(WrittenEntity entity, long snapshot, long completeSnapshot, @Nullable Misprediction misprediction) {
        entity.foldThrough(cadence.tickOf(snapshot));
        Replica replica = replicas.find(entity.id);
        if (replica == null || entity.isSettled()) {
            return Outcome.AGREES;
        }
        long knownSnapshot = replica.isGone() ? snapshot : Math.max(completeSnapshot, replica.newestSnapshot);
        if (cadence.tickOf(knownSnapshot) < entity.lastFoldedTick) {
            return Outcome.AGREES;
        }
        Outcome outcome = Outcome.AGREES;
        if (differs(entity, replica)) {
            if (entity.isGuess && misprediction != null) {
                describe(entity, replica, cadence.tickOf(snapshot), misprediction);
            }
            outcome = entity.isGuess ? Outcome.MISPREDICTED : Outcome.NEWS;
            takeAnswer(entity, replica);
        }
        entity.isGuess = false;
        entity.answerSnapshot = snapshot;
        return outcome;
    }

    private boolean differs(WrittenEntity entity, Replica replica) {
        for (int i = 0; i < entity.slots.size(); i++) {
            if (answer(entity, replica, entity.slots.getInt(i)) != entity.origin[entity.slots.getInt(i)]) {
                return true;
            }
        }
        return false;
    }

    private void takeAnswer(WrittenEntity entity, Replica replica) {
        for (int i = 0; i < entity.slots.size(); i++) {
            entity.origin[entity.slots.getInt(i)] = answer(entity, replica, entity.slots.getInt(i));
        }
    }

    /** The server's value for a slot. It is the origin if the server sends none, or one that the origin rounds to. */
    private int answer(WrittenEntity entity, Replica replica, int slot) {
        if (replica.isGone()) {
            return slot == entity.slotOf(0) && replica.despawned ? 0 : entity.origin[slot];
        }
        SampleLayout layout = replica.layout(replica.newest());
        if (slot >= schema.laneCount()) {
            return (int) (layout.mask >>> (slot - schema.laneCount())) & 1;
        }
        int index = layout.indexOf(slot);
        int sent = index == SampleLayout.ABSENT ? 0 : replica.value(replica.newest(), index);
        return index == SampleLayout.ABSENT || sent == layout.asSent(index, entity.origin[slot])
                ? entity.origin[slot]
                : layout.field(index).clamp(sent);
    }

    private void describe(WrittenEntity entity, Replica replica, long tick, Misprediction misprediction) {
        SampleLayout layout = replica.layout(replica.newest());
        misprediction.tick = tick;
        misprediction.entity = entity.id;
        misprediction.actualMask = replica.isGone() ? 0 : layout.mask;
        misprediction.predictedMask = entity.maskOver(layout.mask, entity.origin);
        for (int lane = 0; lane < schema.laneCount(); lane++) {
            int index = layout.indexOf(lane);
            int sent = index == SampleLayout.ABSENT ? 0 : replica.value(replica.newest(), index);
            misprediction.predicted[lane] = entity.overlay.lanes[lane] ? entity.origin[lane] : sent;
            misprediction.actual[lane] = entity.overlay.lanes[lane] ? answer(entity, replica, lane) : sent;
        }
    }
}
