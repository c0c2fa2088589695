package io.h2h.host.step;

import java.io.IOException;
import java.io.InputStream;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The body by which a file step turns one file into several, such as the entries of a zip. The later file steps and the
 * reader run once for each. All are accepted or rejected together, under the one signature.
 */
@ConsumerType
@FunctionalInterface
public interface FileParts {
    /** Called once. What the reader throws must be let through. */
    void readEach(Reader reader) throws IOException;

    /** Takes one part at a time, on any thread. */
    @FunctionalInterface
    interface Reader {
        /** Returns when the part is read to its end and its totals are proven. */
        void read(String name, InputStream content);
    }
}
