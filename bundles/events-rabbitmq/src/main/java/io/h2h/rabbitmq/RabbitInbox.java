package io.h2h.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import io.h2h.host.event.Inbox;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Consumes clearing's notices. The broker hands out no more than a batch unacknowledged, which bounds the memory. */
final class RabbitInbox implements Inbox {
    private static final int POLL_MS = 500;
    private static final int GATHER_MS = 200;

    private record Received(long tag, Message message) {}

    private final RabbitSettings settings;
    private final BlockingQueue<Received> received = new LinkedBlockingQueue<>();
    private final Connection connection;
    private final Channel channel;
    private volatile boolean cancelled;
    private long lastTag;

    RabbitInbox(RabbitSettings settings) throws IOException {
        this.settings = settings;
        try {
            connection = RabbitConnection.factory(settings).newConnection("h2h-notices");
        } catch (IOException | TimeoutException | GeneralSecurityException e) {
            throw new IOException(settings.describe(), e);
        }
        try {
            channel = connection.createChannel();
            channel.basicQos(MAX_MESSAGES);
            channel.basicConsume(
                    settings.noticeQueue(),
                    false,
                    (consumer, delivery) -> keep(delivery),
                    consumer -> cancelled = true);
        } catch (IOException | ShutdownSignalException e) {
            connection.abort(POLL_MS);
            throw new IOException(settings.describe(), e);
        }
    }

    @Override
    public List<Message> poll() throws IOException, InterruptedException {
        if (cancelled || !channel.isOpen()) {
            throw new IOException(
                    settings.describe() + " no longer delivers " + settings.noticeQueue(), channel.getCloseReason());
        }
        List<Message> messages = new ArrayList<>();
        Received next = received.poll(POLL_MS, TimeUnit.MILLISECONDS);
        long until = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GATHER_MS);
        while (next != null) {
            messages.add(next.message());
            lastTag = next.tag();
            next = messages.size() < MAX_MESSAGES
                    ? received.poll(until - System.nanoTime(), TimeUnit.NANOSECONDS)
                    : null;
        }
        return messages;
    }

    @Override
    public void acknowledge() throws IOException {
        channel.basicAck(lastTag, true);
    }

    @Override
    public void close() {
        connection.abort(POLL_MS);
    }

    private void keep(Delivery delivery) {
        String id = delivery.getProperties().getMessageId();
        String origin = settings.noticeQueue() + (id == null ? "" : " message " + id);
        received.add(new Received(delivery.getEnvelope().getDeliveryTag(), new Message(origin, delivery.getBody())));
    }
}
