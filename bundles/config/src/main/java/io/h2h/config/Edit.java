package io.h2h.config;

import io.h2h.host.operator.ThisNode;
import java.util.List;

/** A checked change that has not been made. It lasts as long as its transaction. */
interface Edit {
    List<String> sentences();

    /** None if all is as stored. Only before {@link #write}. */
    List<Part> parts();

    /** Returns the number of the change. */
    long write(ThisNode node, String actor);
}
