package io.h2h.security;

import com.google.common.base.Suppliers;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.step.StepContext;
import io.h2h.host.config.Bank;
import io.h2h.host.config.KeyRegister;
import io.h2h.host.config.Partner;
import io.h2h.host.step.FileScope;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.bouncycastle.openpgp.PGPEncryptedDataList;
import org.bouncycastle.openpgp.PGPSessionKey;

/**
 * The keys that count for one file: those of now, and those that were retired after it first arrived. The database is
 * asked only when the keys of now do not serve.
 */
final class FileKeys {
    private final KeyCache cache;
    private final KeyRegister register;
    private final Partner partner;
    private final List<CertifiedKey> partnerKeys;
    private final BankKeys bankKeys;
    private final Instant receivedAt;
    private final Supplier<Instant> firstReceipt;
    private BankKeys opener;

    FileKeys(KeyCache cache, KeyRegister register, FileScope scope, StepContext file) {
        this.cache = cache;
        this.register = register;
        partner = scope.partner();
        partnerKeys = cache.of(partner);
        bankKeys = cache.of(scope.bank());
        opener = bankKeys;
        receivedAt = file.receivedAt();
        String fileId = file.fileId();
        firstReceipt = Suppliers.memoize(() -> register.firstReceipt(fileId).orElse(receivedAt));
    }

    /** The partner's key of that id, if it could sign at receipt. */
    CertifiedKey signer(long keyId) {
        Optional<CertifiedKey> current = find(partnerKeys, keyId);
        if (current.isPresent() && current.get().obstacleToSigning(receivedAt).isEmpty()) {
            return current.get();
        }
        CertifiedKey key = current.or(() -> retiredSigner(keyId))
                .orElseThrow(() -> new GatewayException(
                        ErrorCode.SEC_003,
                        "The file is signed by key " + CertifiedKey.idText(keyId)
                                + ", which is not registered for this partner."));
        Optional<Problem> obstacle = key.obstacleToSigning(firstReceipt.get());
        if (obstacle.isPresent()) {
            throw new GatewayException(obstacle.get());
        }
        return key;
    }

    PGPSessionKey sessionKey(PGPEncryptedDataList recipients) {
        try {
            return bankKeys.sessionKey(recipients);
        } catch (GatewayException unopened) {
            GatewayException failure = unopened;
            for (Bank.SecretKey retired : heldAtReceipt(register.retiredOfBank())) {
                try {
                    opener = cache.unlocked(retired);
                    return opener.sessionKey(recipients);
                } catch (GatewayException e) {
                    // A key that cannot be read may be the right one, so the file waits for it.
                    failure = e.problem().code() == ErrorCode.SEC_009 ? e : failure;
                }
            }
            throw failure;
        }
    }

    boolean isBanks(byte[] fingerprint) {
        return bankKeys.owns(fingerprint) || opener.owns(fingerprint);
    }

    /** Copies are merged, so a revocation that was imported before the key was retired still counts. */
    private Optional<CertifiedKey> retiredSigner(long keyId) {
        List<String> held = heldAtReceipt(register.retiredOf(partner.id()));
        return held.isEmpty() ? Optional.empty() : find(cache.of(partner.id(), held), keyId);
    }

    private <K> List<K> heldAtReceipt(List<KeyRegister.Retired<K>> retired) {
        return retired.stream()
                .filter(key -> key.at().isAfter(firstReceipt.get()))
                .map(KeyRegister.Retired::key)
                .toList();
    }

    private static Optional<CertifiedKey> find(List<CertifiedKey> keys, long keyId) {
        return keys.stream().filter(key -> key.key().getKeyID() == keyId).findFirst();
    }
}
