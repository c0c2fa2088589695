package io.h2h.api.format;

import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.step.StepContext;
import java.io.IOException;
import java.io.InputStream;
import org.osgi.annotation.versioning.ConsumerType;

/** A file format. Register it with {@link Extension#NAME}. It is called from many threads at once. */
@ConsumerType
public interface PaymentFormat {
    /** How much of a file {@link #recognises} is shown. */
    int HEAD_BYTES = 8192;

    /**
     * Whether a file is in this format; asked when the profile names none.
     *
     * @param fileName in lower case, without {@code .pgp}, {@code .gpg} or {@code .asc}
     * @param head the first bytes of the content
     */
    boolean recognises(String fileName, byte[] head);

    /**
     * Reads the file once, in constant memory. A fault in the file as a whole is a {@link GatewayException}.
     * Exceptions from the stream or the sink must be let through. The host closes the stream.
     */
    void read(InputStream content, PaymentSink sink, StepContext context) throws IOException;
}
