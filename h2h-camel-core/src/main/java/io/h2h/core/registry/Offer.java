package io.h2h.core.registry;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.Version;

/** One service under one name, with the count of those who are using it. */
public final class Offer {
    private final Kind kind;
    private final String name;
    private final String partner;
    private final String bundle;
    private final Version version;
    private final Object service;
    private int users;
    private volatile boolean draining;
    private volatile boolean gone;

    /** The partner is empty for a general offer. */
    public Offer(Kind kind, String name, String partner, String bundle, Version version, Object service) {
        this.kind = kind;
        this.name = name;
        this.partner = partner;
        this.bundle = bundle;
        this.version = version;
        this.service = service;
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    public String partner() {
        return partner;
    }

    public String bundle() {
        return bundle;
    }

    public Version version() {
        return version;
    }

    public <T> T service(Class<T> type) {
        return type.cast(service);
    }

    /** As the trace names it. */
    public String origin() {
        return bundle + "/" + version;
    }

    public synchronized int users() {
        return users;
    }

    public boolean isDraining() {
        return draining;
    }

    /** Its bundle has stopped, so whatever still runs on it cannot be trusted. */
    boolean isGone() {
        return gone;
    }

    synchronized boolean acquire() {
        if (!draining) {
            users++;
        }
        return !draining;
    }

    synchronized void release() {
        users--;
        notifyAll();
    }

    /** Takes no more users, and waits for those it has. False if time ran out. */
    synchronized boolean drain(Duration limit) throws InterruptedException {
        draining = true;
        try {
            long deadline = System.nanoTime() + limit.toNanos();
            while (users > 0 && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
            return users == 0;
        } finally {
            gone = true;
        }
    }
}
