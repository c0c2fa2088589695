package io.h2h.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.config.Bank;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Secrets;
import java.util.List;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;

/**
 * Keys that are parsed, verified and unlocked, for both steps. They are found by their content, and the bank's secrets
 * are read on each call, so a rotation counts from the next file. Every failure is {@code SEC_009}.
 */
@Component(service = KeyCache.class)
public final class KeyCache {
    private static final int MAX_BANK_KEYS = 32;
    private static final long MAX_PARTNER_KEY_CHARS = 16L << 20;

    private final Cache<HashCode, BankKeys> bankKeys = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_BANK_KEYS)
            .build();
    private final Cache<List<String>, List<CertifiedKey>> partnerKeys = CacheBuilder.newBuilder()
            .maximumWeight(MAX_PARTNER_KEY_CHARS)
            .<List<String>, List<CertifiedKey>>weigher(
                    (texts, keys) -> texts.stream().mapToInt(String::length).sum())
            .build();

    BankKeys of(Bank bank) {
        if (bank.pgpKeys().isEmpty()) {
            throw new GatewayException(ErrorCode.SEC_009, "The bank has no OpenPGP key.");
        }
        return new BankKeys(bank.pgpKeys().stream()
                .flatMap(key -> unlocked(key).entries().stream())
                .toList());
    }

    List<CertifiedKey> of(Partner partner) {
        if (partner.pgpKeys().isEmpty()) {
            throw new GatewayException(ErrorCode.SEC_009, "Partner " + partner.id() + " has no OpenPGP key.");
        }
        return of(partner.id(), partner.pgpKeys());
    }

    List<CertifiedKey> of(String partnerId, List<String> armored) {
        return cached(
                partnerKeys,
                List.copyOf(armored),
                "A key of partner " + partnerId,
                () -> KeyRings.ofPublic(armored).stream()
                        .flatMap(ring -> SelfSignatures.certify(ring).stream())
                        .toList());
    }

    BankKeys unlocked(Bank.SecretKey reference) {
        byte[] exported = Secrets.bytes(reference.key());
        String passphrase = reference.passphrase() == null ? "" : Secrets.text(reference.passphrase());
        HashCode content = Hashing.sha256()
                .newHasher()
                .putInt(exported.length)
                .putBytes(exported)
                .putString(passphrase, UTF_8)
                .hash();
        return cached(
                bankKeys, content, "The bank's key " + reference.key(), () -> BankKeys.unlock(exported, passphrase));
    }

    private static <K, V> V cached(Cache<K, V> cache, K content, String subject, Supplier<V> parse) {
        V known = cache.getIfPresent(content);
        if (known != null) {
            return known;
        }
        try {
            V parsed = parse.get();
            cache.put(content, parsed);
            return parsed;
        } catch (IllegalArgumentException e) {
            throw new GatewayException(ErrorCode.SEC_009, subject + " cannot be used: " + e.getMessage() + ".", e);
        }
    }
}
