package io.h2h.api;

/** A setting that cannot be used. The key lets the console name the line. */
public final class InvalidSetting extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String key;

    /** The complaint continues a sentence that starts with the key: "is required". */
    public InvalidSetting(String key, String complaint) {
        super("'" + key + "' " + complaint);
        this.key = key;
    }

    public String key() {
        return key;
    }
}
