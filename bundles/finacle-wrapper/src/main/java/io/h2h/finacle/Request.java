package io.h2h.finacle;

import io.h2h.api.Accounts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A request that is ready to send. */
record Request(String uuid, String body, Dialect dialect) {
    private static final Pattern ACCOUNT = Pattern.compile("AcctId(?:>|&gt;)([^<&]{5,})");

    /** A core's account ids can have any shape, so those in the request are masked by name. */
    String withoutAccounts(String text) {
        String masked = text;
        for (Matcher account = ACCOUNT.matcher(body); account.find(); ) {
            masked = masked.replace(account.group(1), Accounts.mask(account.group(1)));
        }
        return Accounts.maskAll(masked);
    }

    /** Safe to log: the body holds the password. */
    @Override
    public String toString() {
        return "RequestUUID " + uuid;
    }
}
