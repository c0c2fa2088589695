package io.h2h.mapping.worker;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A compiled spec. */
interface Program {
    /** Ready for the inputs that share these variables. */
    Run with(Map<?, ?> variables) throws Exception;

    interface Run {
        @Nullable
        Object apply(@Nullable Object input) throws Exception;
    }
}
