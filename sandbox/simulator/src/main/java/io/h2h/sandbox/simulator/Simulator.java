package io.h2h.sandbox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.xml.stream.XMLStreamException;

/** Serves FIXML at {@code /FISERVLET/fihttp} and {@code /FISERVLET/soap}, {@code /control} and {@code /load}, on loopback. */
public final class Simulator implements AutoCloseable {
    private static final int MAX_REQUEST_BYTES = 4 << 20;
    private static final int MAX_CONNECTIONS = 4096;
    private static final int THREADS = 256;

    static {
        // The JDK reads these once. By default it delays replies and closes connections that callers still pool.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", Integer.toString(MAX_CONNECTIONS));
        System.setProperty("sun.net.httpserver.idleInterval", "3600");
    }

    private final HttpServer server;
    private final Ledger ledger;
    private final Core core;
    private final ThreadPoolExecutor workers =
            new ThreadPoolExecutor(THREADS, THREADS, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(MAX_CONNECTIONS));
    private volatile Behaviour behaviour = new Behaviour();
    private volatile Load load = new Load();

    private Simulator(HttpServer server, Ledger ledger) {
        this.server = server;
        this.ledger = ledger;
        this.core = new Core(ledger);
    }

    public static void main(String[] args) {
        List<String> words = List.of(args);
        int port = words.indexOf("--port") + 1;
        int ledger = words.indexOf("--ledger") + 1;
        if (args.length != 4 || port % 2 == 0 || ledger % 2 == 0 || !args[port].matches("\\d{1,5}")) {
            System.err.println("Usage: Simulator --port N --ledger FILE");
            System.exit(2);
        }
        try {
            Simulator simulator = start(Integer.parseInt(args[port]), Path.of(args[ledger]));
            System.out.println("Listening on http://127.0.0.1:" + simulator.port() + "/FISERVLET/fihttp");
        } catch (IOException | IllegalArgumentException e) {
            System.err.println("The simulator cannot start: " + e);
            System.exit(1);
        }
    }

    /** Port 0 picks a free one. An existing ledger is continued. */
    public static Simulator start(int port, Path ledger) throws IOException {
        return serve(HttpServer.create(), port, ledger);
    }

    /** The same over TLS. */
    public static Simulator startTls(int port, Path ledger, SSLContext tls, boolean needsClientCertificate)
            throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = tls.getDefaultSSLParameters();
                parameters.setNeedClientAuth(needsClientCertificate);
                connection.setSSLParameters(parameters);
            }
        });
        return serve(server, port, ledger);
    }

    private static Simulator serve(HttpServer server, int port, Path ledger) throws IOException {
        try {
            // Bound first, so that a second simulator on a taken port leaves the first one's ledger alone.
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), MAX_CONNECTIONS);
            Simulator simulator = new Simulator(server, new Ledger(ledger));
            simulator.workers.allowCoreThreadTimeOut(true);
            server.setExecutor(simulator.workers);
            server.createContext("/FISERVLET/fihttp", simulator::onFixml);
            server.createContext("/FISERVLET/soap", simulator::onFixml);
            server.createContext("/control", simulator::onControl);
            server.createContext("/load", simulator::onLoad);
            server.start();
            return simulator;
        } catch (IOException | RuntimeException e) {
            server.stop(0);
            throw e;
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    /** Does what {@code POST /control} does. */
    public void control(String json) throws IOException {
        behaviour = Behaviour.parse(json);
        load = new Load();
    }

    @Override
    public void close() throws IOException {
        server.stop(0);
        workers.shutdownNow();
        ledger.close();
    }

    // Closing an exchange that has no reply closes its connection.
    private void onFixml(HttpExchange exchange) throws IOException {
        try (exchange) {
            long arrivedNanos = System.nanoTime();
            Behaviour now = behaviour;
            Request request;
            try {
                request = Request.parse(body(exchange));
            } catch (XMLStreamException | IllegalArgumentException e) {
                reply(exchange, 400, "text/plain", "This is no FIXML request: " + e.getMessage() + "\n");
                return;
            }
            if (now.dropsBeforePosting()) {
                return;
            }
            String answer = core.answer(request, now);
            boolean dropped = now.dropsAfterPosting();
            now.delay(arrivedNanos);
            load.add(arrivedNanos, System.nanoTime());
            if (!dropped) {
                reply(exchange, 200, "text/xml", answer);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void onControl(HttpExchange exchange) throws IOException {
        try (exchange) {
            try {
                if (exchange.getRequestMethod().equals("POST")) {
                    control(new String(body(exchange), UTF_8));
                }
                reply(exchange, 200, "application/json", behaviour.toJson() + "\n");
            } catch (JsonProcessingException | IllegalArgumentException e) {
                reply(exchange, 400, "text/plain", "The behaviour is unchanged: " + e.getMessage() + "\n");
            }
        }
    }

    private void onLoad(HttpExchange exchange) throws IOException {
        try (exchange) {
            reply(exchange, 200, "application/json", load.toJson() + "\n");
        }
    }

    private static byte[] body(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES + 1);
        if (body.length > MAX_REQUEST_BYTES) {
            throw new IllegalArgumentException("it is over " + MAX_REQUEST_BYTES + " bytes");
        }
        return body;
    }

    private static void reply(HttpExchange exchange, int status, String type, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=UTF-8");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
