package io.h2h.host.channel;

import io.h2h.api.Extension;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.AsynchronousSocketChannel;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Serves the connections of a port that the host listens on, so that two versions of a bundle never fight over it and
 * none is refused while one replaces the other. Register it with an {@link Extension#NAME}.
 */
@ConsumerType
public interface ConnectionHandler {
    InetSocketAddress address();

    /** Takes the connection over and returns at once. The handler closes it, at the latest when its bundle stops. */
    void serve(AsynchronousSocketChannel connection) throws IOException;
}
