package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import org.bouncycastle.bcpg.HashAlgorithmTags;

/** The hashes that a file's signature may use, computed by the JDK, which uses the processor's instructions for them. */
enum Sha {
    SHA224(HashAlgorithmTags.SHA224, "SHA-224", "2.16.840.1.101.3.4.2.4"),
    SHA256(HashAlgorithmTags.SHA256, "SHA-256", "2.16.840.1.101.3.4.2.1"),
    SHA384(HashAlgorithmTags.SHA384, "SHA-384", "2.16.840.1.101.3.4.2.2"),
    SHA512(HashAlgorithmTags.SHA512, "SHA-512", "2.16.840.1.101.3.4.2.3"),
    SHA3_256(HashAlgorithmTags.SHA3_256, "SHA3-256", "2.16.840.1.101.3.4.2.8"),
    SHA3_512(HashAlgorithmTags.SHA3_512, "SHA3-512", "2.16.840.1.101.3.4.2.10");

    final int id;
    final String jdkName;
    final String oid;

    Sha(int id, String jdkName, String oid) {
        this.id = id;
        this.jdkName = jdkName;
        this.oid = oid;
    }

    /** Refuses any other hash by its name. */
    static Sha of(int id) {
        for (Sha sha : values()) {
            if (sha.id == id) {
                return sha;
            }
        }
        String name = switch (id) {
            case HashAlgorithmTags.MD5 -> "MD5";
            case HashAlgorithmTags.SHA1 -> "SHA-1";
            case HashAlgorithmTags.RIPEMD160 -> "RIPEMD-160";
            default -> "number " + id;
        };
        throw new GatewayException(
                ErrorCode.SEC_004,
                "The signature uses the hash " + name
                        + ", which is not accepted; use SHA-256 (gpg --digest-algo SHA256).");
    }
}
