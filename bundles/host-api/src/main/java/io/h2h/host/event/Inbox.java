package io.h2h.host.event;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Messages from a broker, each at least once. For one thread. After a failure it is closed and never used again. */
@ConsumerType
public interface Inbox extends AutoCloseable {
    int MAX_MESSAGES = 5000;
    int MAX_BYTES = 4096;

    /**
     * One message.
     *
     * @param origin where an operator finds it at the broker
     * @param body cut one byte after {@link #MAX_BYTES}
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Message(String origin, byte[] body) {
        public Message {
            body = body.length > MAX_BYTES ? Arrays.copyOf(body, MAX_BYTES + 1) : body;
        }
    }

    /** Up to {@link #MAX_MESSAGES}; none after about half a second. */
    List<Message> poll() throws IOException, InterruptedException;

    /** What has been polled need not come again. */
    void acknowledge() throws IOException;

    @Override
    void close();
}
