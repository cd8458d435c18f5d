package dev.sidestep.web.client.internal.link;

import java.util.List;
import java.util.function.Consumer;

/** Finds the ways to one server. They are looked up for each attempt, since its certificate changes. */
public interface Directory {
    /** Later calls one of the two: with at least one route, the best first, or with a phrase that says why there is none. */
    void lookUp(Consumer<List<Route>> found, Consumer<String> failed);
}
