package io.h2h.finacle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.Closer;

/** One HTTP/1.1 connection to the core. One thread uses it at a time; any may close it. */
final class Connection {
    static final int MAX_REPLY_BYTES = 256 * 1024;

    private static final int BUFFER_BYTES = 8192;
    private static final long MAX_ACCEPTANCE_WAIT_MS = 1000;
    private static final HttpRequestExecutor HTTP = new HttpRequestExecutor();
    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(BUFFER_BYTES)
            .setChunkSizeHint(BUFFER_BYTES)
            .setMaxLineLength(BUFFER_BYTES)
            .setMaxHeaderCount(100)
            .build();

    private final Endpoint endpoint;
    private final SocketChannel channel;
    private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(LIMITS);
    private final ByteBuffer probe = ByteBuffer.allocate(1);
    private boolean keptAlive;
    private long idleSinceNanos;

    private Connection(Endpoint endpoint, SocketChannel channel) {
        this.endpoint = endpoint;
        this.channel = channel;
    }

    /** Tries each address of the host, with an equal share of the time. */
    static Connection open(Endpoint endpoint, long deadline) throws IOException {
        InetAddress[] addresses = InetAddress.getAllByName(endpoint.host());
        for (int i = 0; ; i++) {
            long shareMs = NANOSECONDS.toMillis(deadline - System.nanoTime()) / (addresses.length - i);
            SocketChannel channel = SocketChannel.open();
            try {
                channel.socket().setTcpNoDelay(true);
                channel.socket()
                        .connect(new InetSocketAddress(addresses[i], endpoint.port()), (int) Math.max(1, shareMs));
                return new Connection(endpoint, channel);
            } catch (IOException e) {
                channel.close();
                if (i == addresses.length - 1) {
                    throw e;
                }
            }
        }
    }

    void handshake(long deadline) throws IOException {
        SSLSocketFactory tls = endpoint.tls();
        if (tls == null) {
            http.bind(channel.socket());
            return;
        }
        SSLSocket socket = (SSLSocket) tls.createSocket(channel.socket(), endpoint.host(), endpoint.port(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        parameters.setProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        if (socket.getSession().getProtocol().equals("TLSv1.3")) {
            awaitAcceptance(socket, deadline);
        }
        http.bind(socket);
    }

    /** Looks without waiting, so it can precede every request: a peer that has closed, or spoken unasked, is not used. */
    boolean isUsable() {
        if (System.nanoTime() - idleSinceNanos > endpoint.maxIdle().toNanos()) {
            return false;
        }
        try {
            channel.configureBlocking(false);
            boolean silent = channel.read(probe) == 0;
            channel.configureBlocking(true);
            return silent;
        } catch (IOException e) {
            return false;
        }
    }

    byte[] post(Request request) throws IOException, HttpException {
        byte[] body = request.body().getBytes(UTF_8);
        ClassicHttpRequest post = new BasicClassicHttpRequest("POST", null, null, endpoint.requestTarget());
        post.addHeader(HttpHeaders.HOST, endpoint.url().getRawAuthority());
        post.addHeader(HttpHeaders.CONTENT_LENGTH, body.length);
        if (request.dialect().isSoap()) {
            post.addHeader(HttpHeaders.CONTENT_TYPE, "text/xml; charset=UTF-8");
            post.addHeader("SOAPAction", "\"\"");
        } else {
            post.addHeader(HttpHeaders.CONTENT_TYPE, "application/xml; charset=UTF-8");
        }
        post.setEntity(new ByteArrayEntity(body, null));

        HttpCoreContext context = HttpCoreContext.create();
        ClassicHttpResponse response = HTTP.execute(post, http, context);
        if (response.getCode() != HttpStatus.SC_OK) {
            throw new IOException("HTTP status " + response.getCode());
        }
        // The stream stays open, since closing it would read an oversized reply to its end.
        byte[] reply = response.getEntity().getContent().readNBytes(MAX_REPLY_BYTES + 1);
        if (reply.length > MAX_REPLY_BYTES) {
            throw new IOException("the reply is over " + MAX_REPLY_BYTES + " bytes");
        }
        context.setProtocolVersion(response.getVersion());
        keptAlive = HTTP.keepAlive(post, response, http, context);
        idleSinceNanos = System.nanoTime();
        return reply;
    }

    boolean isKeptAlive() {
        return keptAlive;
    }

    /** Never blocks. */
    void close() {
        Closer.closeQuietly(channel);
    }

    /**
     * In TLS 1.3 our side of the handshake ends before the server has judged our certificate. Its next word is a session
     * ticket or a refusal. Without this wait, an expired certificate would put every payment in doubt.
     */
    private void awaitAcceptance(SSLSocket socket, long deadline) throws IOException {
        long waitMs = Math.min(MAX_ACCEPTANCE_WAIT_MS, NANOSECONDS.toMillis(deadline - System.nanoTime()) / 2);
        try (Selector selector = Selector.open()) {
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            selector.select(Math.max(1, waitMs));
        }
        channel.configureBlocking(true);
        socket.setSoTimeout(10);
        try {
            int first = socket.getInputStream().read();
            throw new IOException(first < 0 ? "the server closed the connection" : "the server spoke first");
        } catch (SocketTimeoutException accepted) {
            socket.setSoTimeout(0);
        }
    }
}
