package io.h2h.vault;

/** Why Vault gave nothing, in words of our own: what Vault or a parser says might quote a secret. */
final class VaultFailure extends Exception {
    /** In place of an HTTP status. */
    static final int NO_ANSWER = -1;

    private static final long serialVersionUID = 1L;

    private final int status;

    VaultFailure(String cause) {
        this(0, cause);
    }

    VaultFailure(int status, String cause) {
        super(cause);
        this.status = status;
    }

    boolean isUnreachable() {
        return status == NO_ANSWER;
    }

    /** Also sealed, on standby, overloaded or behind a proxy that cannot reach it: nothing is wrong with the request. */
    boolean isOutage() {
        return isUnreachable() || status == 429 || status >= 500;
    }

    /** Vault says this both of a token that has ended and of a path that its policies do not allow. */
    boolean isForbidden() {
        return status == 403;
    }
}
