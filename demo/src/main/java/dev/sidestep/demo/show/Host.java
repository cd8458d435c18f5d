package dev.sidestep.demo.show;

/** What a {@link Show} asks of the window or the page that it is in. */
public interface Host {
    /** Whether the pointer is hidden, and the mouse turns the view. */
    boolean hasMouse();

    /** Asks for that, or gives the mouse back. A browser answers later, and may refuse. */
    void takeMouse(boolean take);

    /** The text to paste, which may be empty. */
    String clipboard();

    /** Ends the show. */
    void close();
}
