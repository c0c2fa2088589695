package io.h2h.finacle;

/** A request that is ready to send. */
record Request(String uuid, String body, Dialect dialect) {
    /** Safe to log: the body holds the password. */
    @Override
    public String toString() {
        return "RequestUUID " + uuid;
    }
}
