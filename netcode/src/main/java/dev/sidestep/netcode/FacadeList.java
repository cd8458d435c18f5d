package dev.sidestep.netcode;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.Function;

/** A live, read-only view of a list of internal objects, as the public ones that stand for them. */
final class FacadeList<T, F> extends AbstractList<F> implements RandomAccess {
    private final List<T> internals;
    private final Function<T, F> facadeOf;

    FacadeList(List<T> internals, Function<T, F> facadeOf) {
        this.internals = internals;
        this.facadeOf = facadeOf;
    }

    @Override
    public F get(int index) {
        return facadeOf.apply(internals.get(index));
    }

    @Override
    public int size() {
        return internals.size();
    }

    /** Unlike the inherited method, it allocates no iterator. */
    @Override
    public void forEach(Consumer<? super F> action) {
        for (int i = 0; i < size(); i++) {
            action.accept(get(i));
        }
    }
}
