package io.h2h.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A link's number and hash, which vouch for the whole chain up to it. */
record Head(long number, String hash) {
    static final Head EMPTY = new Head(0, "0".repeat(64));

    private static final Pattern TEXT = Pattern.compile("(\\d{1,18}):([0-9a-f]{64})");

    static Head of(Transaction tx) {
        return tx.first("SELECT number, hash FROM audit_link ORDER BY number DESC LIMIT 1", Head::read)
                .orElse(EMPTY);
    }

    static Head read(ResultSet row) throws SQLException {
        return new Head(row.getLong("number"), row.getString("hash"));
    }

    static Head parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "A head is a number, a colon and 64 hex digits, not " + Problem.quote(text) + ".");
        }
        return new Head(Long.parseLong(parts.group(1)), parts.group(2));
    }

    Head next(List<Seal> seals) {
        Hasher hasher = Hashing.sha256().newHasher().putString(this + "\n", UTF_8);
        seals.forEach(seal -> hasher.putString(seal.line(), UTF_8));
        return new Head(number + 1, hasher.hash().toString());
    }

    @Override
    public String toString() {
        return number + ":" + hash;
    }
}
