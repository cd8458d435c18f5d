package dev.sidestep.netcode.internal.message;

/** One encoded message. The body is never changed, so many connections can share it. */
public final class Message {
    /** A message's type and visit take a byte each. */
    public static final int LABEL_BYTES = 2;

    public final int type;

    /** Which of the client's stays in a cell it belongs to, so that nothing leaks from one to the next. */
    public final int visit;

    public final byte[] body;

    public Message(int type, int visit, byte[] body) {
        this.type = type;
        this.visit = visit;
        this.body = body;
    }
}
