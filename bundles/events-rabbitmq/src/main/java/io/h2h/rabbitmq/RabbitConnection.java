package io.h2h.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.impl.ForgivingExceptionHandler;
import io.h2h.host.config.Connections;
import io.h2h.host.config.Secrets;
import io.h2h.host.event.BrokerAccess;
import io.h2h.host.event.Event;
import io.h2h.host.event.EventBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Publishes persistent messages, with the event's code as the routing key, and waits for their confirmation. */
final class RabbitConnection implements EventBroker.Connection {
    private static final int CONNECT_LIMIT_MS = 5000;
    private static final int CONFIRM_LIMIT_MS = 30_000;
    private static final int CLOSE_LIMIT_MS = 1000;
    private static final int PERSISTENT = 2;

    private final RabbitSettings settings;
    private final Connection connection;
    private final Channel channel;
    private volatile @Nullable Socket socket;
    private volatile @Nullable String unroutableCode;
    private volatile boolean writing;

    RabbitConnection(RabbitSettings settings) throws IOException {
        this.settings = settings;
        try {
            ConnectionFactory factory = factory(settings);
            factory.setSocketConfigurator(factory.getSocketConfigurator().andThen(opened -> socket = opened));
            connection = factory.newConnection("h2h-events");
            channel = connection.createChannel();
            channel.confirmSelect();
            channel.addReturnListener(returned -> unroutableCode = returned.getRoutingKey());
        } catch (IOException | TimeoutException | GeneralSecurityException | ShutdownSignalException e) {
            cut();
            throw new IOException(settings.describe(), e);
        }
    }

    @Override
    public void send(List<Event> events) throws IOException, InterruptedException {
        try {
            publish(events);
            if (!channel.waitForConfirms(CONFIRM_LIMIT_MS)) {
                throw new IOException("it refused an event; a queue may be full");
            }
            // A message that no queue takes is confirmed too, but it is returned first.
            if (unroutableCode != null) {
                throw new IOException("no queue is bound to " + settings.exchange() + " for " + unroutableCode);
            }
        } catch (TimeoutException e) {
            throw new IOException(settings.describe() + " did not confirm in time", e);
        } catch (IOException | ShutdownSignalException e) {
            throw new IOException(settings.describe(), e);
        }
    }

    @Override
    public void close() {
        if (writing) {
            // A polite close would queue behind a write that is blocked.
            cut();
        }
        connection.abort(CLOSE_LIMIT_MS);
    }

    private void publish(List<Event> events) throws IOException {
        AMQP.BasicProperties.Builder properties =
                new AMQP.BasicProperties.Builder().deliveryMode(PERSISTENT).contentType("application/json");
        writing = true;
        try {
            for (Event event : events) {
                properties.messageId(event.id()).type(event.code());
                channel.basicPublish(settings.exchange(), event.code(), true, properties.build(), event.json());
            }
        } finally {
            writing = false;
        }
    }

    private void cut() {
        try (Socket open = socket) {
            if (open != null && !open.isClosed()) {
                open.setSoLinger(true, 0);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ConnectionFactory factory(RabbitSettings settings) throws IOException, GeneralSecurityException {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(settings.host());
        factory.setPort(settings.port());
        factory.setVirtualHost(settings.virtualHost());
        factory.setConnectionTimeout(CONNECT_LIMIT_MS);
        factory.setHandshakeTimeout(2 * CONNECT_LIMIT_MS);
        factory.setChannelRpcTimeout(CONNECT_LIMIT_MS);
        // Recovery would forget which messages are unconfirmed. The caller connects anew.
        factory.setAutomaticRecoveryEnabled(false);
        factory.setExceptionHandler(new ForgivingExceptionHandler() {
            @Override
            protected void log(String message, Throwable cause) {
                // The send fails with the same cause, and its caller reports that once.
            }
        });
        BrokerAccess access = settings.access();
        access.login().ifPresent(login -> {
            factory.setUsername(login.user());
            factory.setPassword(Secrets.text(login.passwordReference()));
        });
        if (access.tls()) {
            factory.useSslProtocol(
                    access.trustedCertificates().isPresent()
                            ? Connections.client(Connections.authorities(
                                    Secrets.bytes(access.trustedCertificates().get())))
                            : SSLContext.getDefault());
            factory.enableHostnameVerification();
        }
        return factory;
    }
}
