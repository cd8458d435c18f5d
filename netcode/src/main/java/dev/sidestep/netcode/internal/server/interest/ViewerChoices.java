package dev.sidestep.netcode.internal.server.interest;

/** What the game and the client have chosen about one client's view. It outlives a reconnect, which the view does not. */
public final class ViewerChoices {
    /** For {@link #bytesPerSecond}: one full packet a snapshot. */
    public static final int DEFAULT_BANDWIDTH = 0;

    public long avatar;

    /** Counts the changes of avatar, as a command does. */
    public int avatarSerial;

    /** The entity from which distance is measured, or 0 for the avatar. */
    public long focus;

    public boolean simulatesRemotes;
    public int bytesPerSecond;
}
