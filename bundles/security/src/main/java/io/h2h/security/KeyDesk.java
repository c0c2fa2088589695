package io.h2h.security;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.h2h.api.Problem;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.KeyRegister;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.Keys;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Lists, imports and retires keys for operators. */
@Component
public final class KeyDesk implements Keys {
    private final KeyCache cache;
    private final ConfigResolver config;
    private final KeyRegister register;

    @Activate
    public KeyDesk(@Reference KeyCache cache, @Reference ConfigResolver config, @Reference KeyRegister register) {
        this.cache = cache;
        this.config = config;
        this.register = register;
    }

    @Override
    public List<Key> list(@Nullable String partnerId) {
        List<Key> rows = new ArrayList<>();
        if (partnerId == null) {
            config.bank().ifPresent(bank -> bank.pgpKeys().forEach(key -> rows.addAll(rowsOf(key, false))));
        }
        for (Partner partner : partners(partnerId)) {
            rows.addAll(KeyListing.of(partner.id(), () -> cache.of(partner), Instant.now(), false));
        }
        return rows;
    }

    @Override
    public List<Key> retired(@Nullable String partnerId) {
        List<Key> rows = new ArrayList<>();
        if (partnerId == null) {
            register.retiredOfBank().forEach(retired -> rows.addAll(rowsOf(retired.key(), true)));
        }
        for (Partner partner : partners(partnerId)) {
            List<String> texts = Lists.transform(register.retiredOf(partner.id()), KeyRegister.Retired::key);
            rows.addAll(KeyListing.of(partner.id(), () -> cache.of(partner.id(), texts), Instant.now(), true));
        }
        // An updated key leaves its older copy behind.
        Set<String> configured = list(partnerId).stream().map(Key::fingerprint).collect(Collectors.toSet());
        return rows.stream()
                .filter(key -> !configured.contains(key.fingerprint()))
                .distinct()
                .toList();
    }

    @Override
    public List<String> importPartnerKey(String partnerId, byte[] exported, String actor, boolean dryRun) {
        List<PGPPublicKeyRing> imported;
        try {
            imported = KeyRings.ofExports(List.of(exported));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The file cannot be imported: " + e.getMessage() + ".", e);
        }
        for (PGPPublicKeyRing ring : imported) {
            Problem defect = SelfSignatures.certify(ring).get(0).defect();
            if (defect != null) {
                throw new IllegalArgumentException(defect.detail());
            }
        }
        return register.changePartnerKeys(partnerId, texts -> withRings(texts, imported), actor, dryRun);
    }

    @Override
    public List<String> importBankKey(Bank.SecretKey reference, String actor, boolean dryRun) {
        cache.unlocked(reference);
        return register.changeBankKeys(
                keys -> Stream.concat(keys.stream(), Stream.of(reference))
                        .distinct()
                        .toList(),
                actor,
                dryRun);
    }

    @Override
    public List<String> retire(String fingerprint, String actor, boolean dryRun) {
        String wanted = CharMatcher.whitespace().removeFrom(fingerprint).toUpperCase(Locale.ROOT);
        Key key = list(null).stream()
                .filter(row -> !wanted.isEmpty() && row.fingerprint().equals(wanted))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "No configured key has the fingerprint " + Problem.quote(fingerprint) + "."));
        if (!key.primary().equals(wanted)) {
            throw new IllegalArgumentException(
                    "That is a subkey, which only its owner can revoke. Its primary key is " + key.primary() + ".");
        }
        String partnerId = key.partnerId();
        return partnerId == null
                ? register.changeBankKeys(keys -> bankKeysWithout(keys, wanted), actor, dryRun)
                : register.changePartnerKeys(
                        partnerId, texts -> partnerKeysWithout(partnerId, texts, wanted), actor, dryRun);
    }

    private List<Partner> partners(@Nullable String partnerId) {
        return partnerId == null
                ? config.partners()
                : config.partner(partnerId).stream().toList();
    }

    private List<Key> rowsOf(Bank.SecretKey reference, boolean retired) {
        return KeyListing.of(null, () -> cache.unlocked(reference).certified(), Instant.now(), retired);
    }

    /** Texts that hold other keys stay as they are, so that the change names only what was imported. */
    private static List<String> withRings(List<String> texts, List<PGPPublicKeyRing> imported) {
        List<String> result = new ArrayList<>(texts);
        for (PGPPublicKeyRing ring : imported) {
            String fingerprint = KeyRings.fingerprint(ring.getPublicKey());
            List<String> copies =
                    result.stream().filter(text -> holds(text, fingerprint)).toList();
            List<String> merged = rewritten(
                    Stream.concat(copies.stream(), Stream.of(KeyRings.armored(ring)))
                            .toList(),
                    "");
            if (!merged.equals(rewritten(copies, ""))) {
                result.removeAll(copies);
                result.addAll(merged);
            }
        }
        return result;
    }

    private List<String> partnerKeysWithout(String partnerId, List<String> texts, String fingerprint) {
        List<String> kept = texts.stream()
                .flatMap(text ->
                        holds(text, fingerprint) ? rewritten(List.of(text), fingerprint).stream() : Stream.of(text))
                .toList();
        requireWorking(cache.of(partnerId, kept), "partner " + partnerId);
        return kept;
    }

    private List<Bank.SecretKey> bankKeysWithout(List<Bank.SecretKey> references, String fingerprint) {
        List<Bank.SecretKey> kept = new ArrayList<>();
        for (Bank.SecretKey reference : references) {
            Set<String> primaries =
                    rowsOf(reference, false).stream().map(Key::primary).collect(Collectors.toSet());
            if (!primaries.contains(fingerprint)) {
                kept.add(reference);
            } else if (primaries.size() > 1) {
                throw new IllegalArgumentException(
                        reference.key() + " holds other keys too; import each from a file of its own first.");
            }
        }
        requireWorking(
                kept.stream()
                        .flatMap(key -> cache.unlocked(key).certified().stream())
                        .toList(),
                "the bank");
        return kept;
    }

    private static void requireWorking(List<CertifiedKey> keys, String owner) {
        Instant now = Instant.now();
        if (keys.stream().noneMatch(key -> key.encryptsAt(now))
                || keys.stream().allMatch(key -> key.obstacleToSigning(now).isPresent())) {
            throw new IllegalArgumentException("That would leave " + owner
                    + " with no current key to sign or to encrypt; import its successor first.");
        }
    }

    private static boolean holds(String text, String fingerprint) {
        return new KeyFingerprints().fingerprints(text).contains(fingerprint);
    }

    /** A text for each primary key but one. */
    private static List<String> rewritten(List<String> texts, String leftOut) {
        return KeyRings.ofPublic(texts).stream()
                .filter(ring -> !KeyRings.fingerprint(ring.getPublicKey()).equals(leftOut))
                .map(KeyRings::armored)
                .toList();
    }
}
