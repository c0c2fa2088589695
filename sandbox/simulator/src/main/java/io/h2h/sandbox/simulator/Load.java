package io.h2h.sandbox.simulator;

/** How busy the simulator has been, from the first request's arrival to the last reply. */
final class Load {
    private long requests;
    private long busyNanos;
    private long firstNanos;
    private long lastNanos;

    synchronized void add(long arrivedNanos, long answeredNanos) {
        if (requests == 0 || arrivedNanos - firstNanos < 0) {
            firstNanos = arrivedNanos;
        }
        if (requests == 0 || answeredNanos - lastNanos > 0) {
            lastNanos = answeredNanos;
        }
        requests++;
        busyNanos += answeredNanos - arrivedNanos;
    }

    synchronized String toJson() {
        return "{\"requests\":" + requests + ",\"busyNanos\":" + busyNanos + ",\"spanNanos\":"
                + (lastNanos - firstNanos) + "}";
    }
}
