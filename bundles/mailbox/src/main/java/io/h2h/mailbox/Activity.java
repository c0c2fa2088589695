package io.h2h.mailbox;

import java.time.Duration;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.common.session.Session;

/** Tells whether closing a connection now would interrupt its client. */
final class Activity {
    private static final AttributeKey<Activity> KEY = new AttributeKey<>();

    private int busyChannels;
    private long lastNanos = System.nanoTime();

    static Activity of(Session connection) {
        return connection.computeAttributeIfAbsent(KEY, key -> new Activity());
    }

    synchronized void touch() {
        lastNanos = System.nanoTime();
    }

    synchronized void begin() {
        busyChannels++;
    }

    synchronized void end() {
        busyChannels--;
        touch();
    }

    synchronized boolean isIdleFor(Duration time) {
        return busyChannels == 0 && System.nanoTime() - lastNanos > time.toNanos();
    }
}
