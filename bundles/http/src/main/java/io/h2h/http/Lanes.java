package io.h2h.http;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** One partner's threads for work that blocks. Their queues are bounded by its limit on requests. */
record Lanes(ExecutorService queries, ExecutorService transfers) {
    static Lanes of(String partnerId) {
        // Reception stores four files at a time.
        return new Lanes(lane("h2h-http-query-" + partnerId, 4), lane("h2h-http-transfer-" + partnerId, 2));
    }

    static ThreadFactory threads(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            thread.setContextClassLoader(Lanes.class.getClassLoader());
            return thread;
        };
    }

    void close() {
        queries.shutdown();
        transfers.shutdown();
    }

    /** Idle threads end soon, since each refers to the bundle that first needed it. */
    private static ExecutorService lane(String name, int width) {
        ThreadPoolExecutor lane =
                new ThreadPoolExecutor(width, width, 2, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads(name));
        lane.allowCoreThreadTimeOut(true);
        return lane;
    }
}
