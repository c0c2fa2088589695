package io.h2h.security;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.bouncycastle.bcpg.KeyIdentifier;
import org.bouncycastle.openpgp.PGPEncryptedDataList;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPPrivateKey;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyEncryptedData;
import org.bouncycastle.openpgp.PGPSecretKey;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.PGPSessionKey;
import org.bouncycastle.openpgp.operator.bc.BcPBESecretKeyDecryptorBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPDigestCalculatorProvider;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyDataDecryptorFactory;
import org.jspecify.annotations.Nullable;

/** The bank's keys and subkeys, in the order of its configuration. */
record BankKeys(List<Entry> entries) {
    /** The private key is null where the export left it out, as for a primary key that is kept offline. */
    record Entry(CertifiedKey certified, @Nullable PGPPrivateKey privateKey) {
        PGPKeyPair pair() {
            if (privateKey == null) {
                throw new GatewayException(
                        ErrorCode.SEC_009, "The secret part of the bank's " + certified.name() + " is missing.");
            }
            return new PGPKeyPair(certified.key(), privateKey);
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    static BankKeys unlock(byte[] exported, String passphrase) {
        List<Entry> entries = new ArrayList<>();
        for (PGPSecretKeyRing ring : KeyRings.ofSecret(exported)) {
            for (CertifiedKey key : SelfSignatures.certify(ring)) {
                entries.add(new Entry(key, unlock(ring.getSecretKey(key.key().getKeyID()), passphrase)));
            }
        }
        return new BankKeys(List.copyOf(entries));
    }

    private static @Nullable PGPPrivateKey unlock(@Nullable PGPSecretKey key, String passphrase) {
        if (key == null || key.isPrivateKeyEmpty()) {
            return null;
        }
        try {
            return key.extractPrivateKey(new BcPBESecretKeyDecryptorBuilder(new BcPGPDigestCalculatorProvider())
                    .build(passphrase.toCharArray()));
        } catch (PGPException | RuntimeException e) {
            throw new IllegalArgumentException("its passphrase is missing or wrong", e);
        }
    }

    List<CertifiedKey> certified() {
        return Lists.transform(entries, Entry::certified);
    }

    boolean owns(byte[] fingerprint) {
        return entries.stream().anyMatch(entry -> entry.certified().key().hasFingerprint(fingerprint));
    }

    /** The last key that can sign, in the first ring that has one. */
    PGPKeyPair signer(Instant time) {
        Entry chosen = null;
        for (Entry entry : entries) {
            if (chosen != null && entry.certified().key().isMasterKey()) {
                break;
            }
            if (entry.privateKey() != null
                    && entry.certified().obstacleToSigning(time).isEmpty()) {
                chosen = entry;
            }
        }
        if (chosen == null) {
            throw new GatewayException(ErrorCode.SEC_009, "The bank has no current key that can sign.");
        }
        return chosen.pair();
    }

    /** An expired or revoked key still decrypts: it is the partner's signature that authorises a file. */
    PGPSessionKey sessionKey(PGPEncryptedDataList recipients) {
        List<Entry> decrypting =
                entries.stream().filter(entry -> entry.certified().encrypts()).toList();
        if (decrypting.isEmpty()) {
            throw new GatewayException(ErrorCode.SEC_009, "The bank has no key that can decrypt.");
        }
        List<PGPPublicKeyEncryptedData> addressed = Streams.stream(recipients)
                .map(PGPPublicKeyEncryptedData.class::cast)
                .toList();
        for (PGPPublicKeyEncryptedData recipient : addressed) {
            for (Entry entry : decrypting) {
                PGPSessionKey key = mayOpen(entry, recipient) ? tryKey(recipient, entry.pair()) : null;
                if (key != null) {
                    return key;
                }
            }
        }
        throw new GatewayException(
                ErrorCode.SEC_001,
                "No key of the bank opens the file, which is encrypted to " + names(addressed) + ".");
    }

    private static boolean mayOpen(Entry entry, PGPPublicKeyEncryptedData recipient) {
        KeyIdentifier named = recipient.getKeyIdentifier();
        PGPPublicKey key = entry.certified().key();
        return named.isWildcard()
                ? entry.privateKey() != null && recipient.getAlgorithm() == key.getAlgorithm()
                : named.getKeyId() == key.getKeyID();
    }

    /** Every failure looks the same, so that a sender learns nothing about the padding of a forged session key. */
    private static @Nullable PGPSessionKey tryKey(PGPPublicKeyEncryptedData recipient, PGPKeyPair pair) {
        try {
            return recipient.getSessionKey(new BcPublicKeyDataDecryptorFactory(pair));
        } catch (PGPException | RuntimeException e) {
            return null;
        }
    }

    private static String names(List<PGPPublicKeyEncryptedData> recipients) {
        if (recipients.isEmpty()) {
            return "a passphrase only";
        }
        return recipients.stream()
                .map(PGPPublicKeyEncryptedData::getKeyIdentifier)
                .map(id -> id.isWildcard() ? "a hidden key" : "key " + CertifiedKey.idText(id.getKeyId()))
                .collect(Collectors.joining(", "));
    }
}
