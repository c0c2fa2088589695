package io.h2h.store.file;

/** What a file says that it is; either part is empty when that is not known. */
public record MessageIdentity(String name, String id) {
    public static final MessageIdentity UNKNOWN = new MessageIdentity("", "");
}
