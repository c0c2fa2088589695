package io.h2h.store.file;

/** What a file says that it is; either part is empty when that is not known. */
public record MessageIdentity(String name, String id) {
    public static final MessageIdentity UNKNOWN = new MessageIdentity("", "");

    /** Of a file that the gateway made of single payments. It has this from its first moment, which no other file can. */
    public static final MessageIdentity SINGLE_PAYMENTS = new MessageIdentity("single payments", "");
}
