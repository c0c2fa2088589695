package io.h2h.doctor;

import io.h2h.host.operator.Doctor.Level;
import io.h2h.host.operator.KeyCover;
import io.h2h.host.operator.Keys;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Whether the bank and each enabled partner can sign and be encrypted to, now and next month. */
final class KeyChecks {
    private static final Duration RENEW_WITHIN = Duration.ofDays(30);

    private KeyChecks() {}

    static void check(Findings out, List<Keys.Key> keys, Predicate<String> isEnabled, Instant now) {
        List<Keys.Key> used = keys.stream()
                .filter(key -> key.partnerId() == null || isEnabled.test(key.partnerId()))
                .toList();
        if (used.stream().allMatch(key -> key.partnerId() != null)) {
            out.fail("The bank has no OpenPGP key.", "Name one under bank.pgpKeys in the configuration.");
        }
        used.stream()
                .filter(key -> key.fingerprint().isEmpty())
                .forEach(key -> out.fail(key.detail(), "Make the key and its passphrase readable on this node."));
        for (KeyCover cover : KeyCover.of(used)) {
            if (cover.until().isBefore(now.plus(RENEW_WITHIN))) {
                boolean ended = cover.until().isBefore(now);
                out.add(
                        ended ? Level.FAIL : Level.WARN,
                        (cover.partnerId() == null ? "The bank" : "Partner " + cover.partnerId()) + " has no key to "
                                + cover.use() + (ended ? "." : " after " + cover.until() + "."),
                        "See h2h:keys, and import a new or extended key with h2h:key-import.");
            }
        }
        out.otherwiseOk("The bank and its partners have OpenPGP keys for the next 30 days.");
    }
}
