package io.h2h.sandbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.sandbox.payments.PaymentOrder;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;

/** One kept-alive HTTP connection that costs next to nothing, since it shares its cores with the node that it measures. */
final class LeanClient implements Closeable {
    private static final String LENGTH = "Content-Length: ";
    private static final int TIMEOUT_MILLIS = 60_000;

    private final Socket socket;
    private final InputStream in;

    LeanClient(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        in = new BufferedInputStream(socket.getInputStream());
    }

    static byte[] payment(String token, PaymentOrder payment) {
        String json = payment.toJson();
        return ("POST /api/v1/payments HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                        + "\r\nIdempotency-Key: " + payment.reference() + "\r\nContent-Type: application/json\r\n"
                        + LENGTH + json.getBytes(UTF_8).length + "\r\n\r\n" + json)
                .getBytes(UTF_8);
    }

    /** Returns the answer's body, and throws unless its status is 200. */
    byte[] exchange(byte[] request) throws IOException {
        socket.getOutputStream().write(request);
        String status = line();
        int length = 0;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.startsWith(LENGTH)) {
                length = Integer.parseInt(header.substring(LENGTH.length()));
            }
        }
        byte[] body = in.readNBytes(length);
        if (!status.startsWith("HTTP/1.1 200")) {
            throw new IOException("FAILED: " + status + ": " + new String(body, UTF_8));
        }
        return body;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("FAILED: the node closed a connection");
            }
            line.append((char) next);
        }
        return line.toString().stripTrailing();
    }
}
