package io.h2h.host.container;

/** For libraries that load classes by name, and so must see the bundle that embeds them. */
public final class ContextLoader {
    /** A call into such a library. */
    @FunctionalInterface
    public interface Call<T, E extends Exception> {
        T make() throws E;
    }

    private ContextLoader() {}

    /** Threads that the call starts inherit the class loader. */
    public static <T, E extends Exception> T of(Class<?> anchor, Call<T, E> call) throws E {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(anchor.getClassLoader());
        try {
            return call.make();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
