package io.h2h.security;

import io.h2h.api.GatewayException;
import io.h2h.host.channel.DetachedSignatures;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.bouncycastle.openpgp.PGPException;
import org.jspecify.annotations.Nullable;

/** A file's content. It returns -1 only once all of it is proven; after a failure, every read fails the same way. */
final class Plaintext extends BlockInput {
    private final Source source;
    private final Consumer<String> onProven;
    private final SignedMessage message;
    private @Nullable Envelope envelope;
    private @Nullable GatewayException refusal;
    private boolean proven;
    private boolean closed;

    Plaintext(InputStream received, SignaturePolicy policy, Consumer<String> onProven) throws IOException {
        this.source = new Source(received);
        this.onProven = onProven;
        try {
            DetachedSignatures.Parts parts = DetachedSignatures.split(new BufferedInputStream(source, 16 * 1024));
            DetachedSignature detached = parts.signature()
                    .map(sent -> DetachedSignature.read(sent, policy))
                    .orElse(DetachedSignature.NONE);
            envelope = new Envelope(SignatureCheck.watching(parts.file(), detached.overEncrypted()), policy.keys());
            message = new SignedMessage(envelope, detached, policy);
        } catch (IOException | PGPException | RuntimeException e) {
            throw refuse(e);
        }
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
        source.rethrowFailure();
        if (refusal != null) {
            throw refusal;
        }
        if (proven) {
            return -1;
        }
        if (closed) {
            throw new IOException("The stream is closed");
        }
        try {
            int count = message.read(into, offset, length);
            if (count < 0) {
                String signers = message.prove();
                message.close();
                onProven.accept(signers);
                proven = true;
            }
            return count;
        } catch (IOException | PGPException | RuntimeException e) {
            throw refuse(e);
        }
    }

    private GatewayException refuse(Exception failure) throws IOException {
        GatewayException named = envelope == null ? Refusal.of(failure) : envelope.explain(Refusal.of(failure));
        source.rethrowFailure();
        refusal = named;
        return named;
    }

    @Override
    public void close() throws IOException {
        closed = true;
        message.close();
        source.close();
    }
}
