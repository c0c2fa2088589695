package io.h2h.security;

import com.google.common.base.Throwables;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.report.ReportFile;
import java.io.IOException;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.zip.Deflater;
import org.bouncycastle.bcpg.CompressionAlgorithmTags;
import org.bouncycastle.openpgp.PGPCompressedDataGenerator;
import org.bouncycastle.openpgp.PGPEncryptedDataGenerator;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPLiteralDataGenerator;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyKeyEncryptionMethodGenerator;

/** A report, signed, deflated and encrypted while it is written, in the form that every OpenPGP program reads. */
record SealedReport(
        ReportFile report, PGPKeyPair signer, List<PGPPublicKey> recipients, Instant time, SecureRandom random)
        implements ReportFile.Content {
    private static final int PART_BYTES = 16 * 1024;

    /** Nothing is closed after a failure, so half a report never gets a valid ending. */
    @Override
    public void writeTo(OutputStream out) throws IOException {
        try {
            PGPEncryptedDataGenerator encryption = new PGPEncryptedDataGenerator(JdkAes.encryptor(random));
            for (PGPPublicKey recipient : recipients) {
                encryption.addMethod(new BcPublicKeyKeyEncryptionMethodGenerator(recipient).setSecureRandom(random));
            }
            PGPCompressedDataGenerator compression =
                    new PGPCompressedDataGenerator(CompressionAlgorithmTags.ZIP, Deflater.BEST_SPEED);
            writeSigned(compression.open(encryption.open(out, new byte[PART_BYTES]), new byte[PART_BYTES]));
            compression.close();
            encryption.close();
        } catch (PGPException e) {
            if (e.getCause() instanceof IOException writing) {
                throw writing;
            }
            Throwables.getCausalChain(e).forEach(cause -> Throwables.throwIfInstanceOf(cause, GatewayException.class));
            throw new GatewayException(ErrorCode.SEC_009, "A key cannot be used to sign or encrypt the report.", e);
        }
    }

    private void writeSigned(OutputStream packets) throws IOException, PGPException {
        PGPSignatureGenerator signature =
                new PGPSignatureGenerator(HashSignature.signing(signer.getPublicKey()), signer.getPublicKey());
        signature.init(PGPSignature.BINARY_DOCUMENT, signer.getPrivateKey());
        PGPSignatureSubpacketGenerator terms = new PGPSignatureSubpacketGenerator();
        terms.setSignatureCreationTime(false, Date.from(time));
        terms.setIssuerFingerprint(false, signer.getPublicKey());
        signature.setHashedSubpackets(terms.generate());
        signature.generateOnePassVersion(false).encode(packets);

        // The name is left empty: it is not signed, and a packet holds only 255 bytes of it.
        PGPLiteralDataGenerator literal = new PGPLiteralDataGenerator();
        OutputStream content = literal.open(packets, PGPLiteralData.BINARY, "", Date.from(time), new byte[PART_BYTES]);
        report.content().writeTo(new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                signature.update((byte) value);
                content.write(value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                signature.update(bytes, offset, length);
                content.write(bytes, offset, length);
            }
        });
        literal.close();
        signature.generate().encode(packets);
    }
}
