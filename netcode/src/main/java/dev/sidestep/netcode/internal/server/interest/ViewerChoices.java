package dev.sidestep.netcode.internal.server.interest;

import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.message.Control;
import java.util.Arrays;
import org.agrona.collections.LongArrayList;

/** What the game and the client have chosen about one client's view. It outlives a reconnect, which the view does not. */
public final class ViewerChoices {
    /** For {@link #bytesPerSecond}: one full packet a snapshot. */
    public static final int DEFAULT_BANDWIDTH = 0;

    /** For {@link #predictionRadius}: the cell's rule alone decides. */
    public static final long ANY_DISTANCE = Long.MAX_VALUE;

    /** By local player. Change them through {@link #setAvatar}. */
    public final long[] avatars = new long[Control.MAX_LOCAL_PLAYERS];

    public int localPlayers = 1;

    /** What the client owns besides its avatars. */
    public final LongArrayList owned = new LongArrayList();

    /** What it is shown with its owner's fields. */
    public final LongArrayList revealed = new LongArrayList();

    /** Whether those two lists have ever held anything. If not, a snapshot need not load them from memory. */
    public boolean hasLists;

    /** Counts the changes to those lists. */
    public int listVersion;

    /** The entity from which the first player's distances are measured, or 0 for its avatar. */
    public long focus;

    /** How near an avatar an entity is predicted, in fixed point. At 0 none is. */
    public long predictionRadius;

    /** The client's team, or 0 for those of its avatars. */
    public int team;

    public boolean simulatesRemotes;
    public int bytesPerSecond;

    /** Each player's count of its changes of avatar, as a command holds it, side by side. */
    int avatarSerials;

    public int avatarSerial(int player) {
        return avatarSerials >>> (player * CommandCodec.SERIAL_BITS) & CommandCodec.MAX_SERIAL;
    }

    public void setAvatar(int player, long entity) {
        avatars[player] = entity;
        int next = avatarSerial(player) % CommandCodec.MAX_SERIAL + 1;
        avatarSerials += (next - avatarSerial(player)) << (player * CommandCodec.SERIAL_BITS);
    }

    /** The player whose avatar an entity is, or -1. */
    public int playerOf(long entity) {
        int player = localPlayers - 1;
        while (player >= 0 && avatars[player] != entity) {
            player--;
        }
        return player;
    }

    /** Forgets what holds only within one cell: its team, and every entity id. */
    public void leaveCell() {
        Arrays.fill(avatars, 0);
        owned.clear();
        revealed.clear();
        focus = 0;
        team = 0;
    }
}
