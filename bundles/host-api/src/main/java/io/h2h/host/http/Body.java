package io.h2h.host.http;

import java.io.IOException;
import java.io.InputStream;
import org.osgi.annotation.versioning.ProviderType;

/** A request's complete body, in memory or in a nameless file. It is gone once the response has ended. */
@ProviderType
public interface Body {
    long size();

    /** From the start, each time. */
    InputStream open() throws IOException;
}
