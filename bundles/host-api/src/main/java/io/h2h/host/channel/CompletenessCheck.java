package io.h2h.host.channel;

import java.io.IOException;
import java.io.InputStream;
import org.osgi.annotation.versioning.ConsumerType;

/** Tells, from a file's framing alone, whether all of it has arrived. The bundle that provides it may be absent. */
@ConsumerType
public interface CompletenessCheck {
    /** What the framing shows. */
    enum Verdict {
        COMPLETE,
        CUT_SHORT,
        /** Not a framing that states its own end. */
        UNKNOWN
    }

    /** Needs no key, and reads in constant memory. */
    Verdict judge(InputStream content) throws IOException;
}
