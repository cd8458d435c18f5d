package dev.sidestep.netcode.internal.stored.state;

/** The three changes of state that make a recorded tick, in order. */
public enum Stage {
    /** Whatever changed since the last tick's end: inputs, and the edits of server code. */
    INPUTS(0),

    /** What the systems did. This is the part that can be simulated again. */
    SYSTEMS(1),

    /** What server code did about the tick and its events. */
    AFTERMATH(2);

    static final int COUNT = values().length;

    final int index;

    Stage(int index) {
        this.index = index;
    }
}
