package io.h2h.kafkaingress;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** A channel's producer. It is made when needed, and anew after a failure, with the secrets as they are then. */
final class ReplyTopic implements Replies, AutoCloseable {
    private final ChannelSettings settings;
    private @Nullable Producer<byte[], byte[]> producer;
    private boolean closed;

    ReplyTopic(ChannelSettings settings) {
        this.settings = settings;
    }

    @Override
    public void send(List<Reply> replies) throws IOException {
        Producer<byte[], byte[]> client = producer();
        try {
            // Without this, each record in turn would wait for a broker that is down.
            client.partitionsFor(settings.replyTopic());
            List<Future<?>> receipts = new ArrayList<>(replies.size());
            for (Reply reply : replies) {
                Future<?> receipt = client.send(reply.to(settings.replyTopic()));
                receipts.add(receipt);
                if (receipt.isDone()) {
                    receipt.get();
                }
            }
            for (Future<?> receipt : receipts) {
                receipt.get();
            }
        } catch (KafkaException | IllegalStateException | ExecutionException e) {
            discard(client);
            throw new IOException("The topic " + settings.replyTopic() + " cannot be written", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while replying");
        }
    }

    /** The next reply makes a new connection. */
    synchronized void disconnect() {
        if (producer != null) {
            discard(producer);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        disconnect();
    }

    private synchronized Producer<byte[], byte[]> producer() throws IOException {
        if (closed) {
            throw new IOException("The channel is closing");
        }
        if (producer == null) {
            producer = Clients.producer(settings);
        }
        return producer;
    }

    private synchronized void discard(Producer<byte[], byte[]> client) {
        if (client.equals(producer)) {
            producer = null;
        }
        // Whatever is unsent has failed for its sender, who sends it again.
        client.close(Duration.ZERO);
    }
}
