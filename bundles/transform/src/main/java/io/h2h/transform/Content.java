package io.h2h.transform;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.format.PaymentFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Locale;
import java.util.regex.Pattern;

/** A file about to be read: its name, a look at its first bytes, and all of its bytes. */
public final class Content {
    private static final Pattern WRAPPER_SUFFIXES = Pattern.compile("(?:\\.(?:pgp|gpg|asc|gz|gzip)){1,4}$");

    private final String name;
    private final byte[] head;
    private final PushbackInputStream stream;

    public Content(String fileName, InputStream bytes) throws IOException {
        name = WRAPPER_SUFFIXES.matcher(fileName.toLowerCase(Locale.ROOT)).replaceFirst("");
        stream = new PushbackInputStream(bytes, PaymentFormat.HEAD_BYTES);
        head = stream.readNBytes(PaymentFormat.HEAD_BYTES);
        if (head.length == 0) {
            throw new GatewayException(ErrorCode.FILE_004, "The file is empty.");
        }
        stream.unread(head);
    }

    /** In lower case, without the endings of encryption and gzip. */
    public String name() {
        return name;
    }

    public byte[] head() {
        return head.clone();
    }

    public InputStream stream() {
        return stream;
    }
}
