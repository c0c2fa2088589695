package io.h2h.security;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPPrivateKey;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.operator.bc.BcPGPKeyConverter;

/**
 * Keys as the arithmetic takes them, for as long as the {@link KeyCache} holds the keys. Converting costs as much as
 * using them: it tests an RSA modulus, decodes a point, or derives the public half of an Ed25519 key.
 */
final class KeyMaterial {
    private static final Cache<Object, AsymmetricKeyParameter> CONVERTED =
            CacheBuilder.newBuilder().weakKeys().build();

    private KeyMaterial() {}

    static AsymmetricKeyParameter of(PGPPublicKey key) throws PGPException {
        AsymmetricKeyParameter known = CONVERTED.getIfPresent(key);
        return known != null ? known : remember(key, new BcPGPKeyConverter().getPublicKey(key));
    }

    static AsymmetricKeyParameter of(PGPPrivateKey key) throws PGPException {
        AsymmetricKeyParameter known = CONVERTED.getIfPresent(key);
        return known != null ? known : remember(key, new BcPGPKeyConverter().getPrivateKey(key));
    }

    private static AsymmetricKeyParameter remember(Object key, AsymmetricKeyParameter converted) {
        CONVERTED.put(key, converted);
        return converted;
    }
}
