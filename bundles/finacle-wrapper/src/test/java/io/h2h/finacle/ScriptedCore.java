package io.h2h.finacle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A raw socket that answers each request with whatever bytes a test chooses. */
final class ScriptedCore implements AutoCloseable {
    interface Script {
        void answer(String requestUuid, Socket socket) throws Exception;
    }

    final List<String> requests = new CopyOnWriteArrayList<>();
    final List<Socket> connections = new CopyOnWriteArrayList<>();
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    ScriptedCore(Script script) throws IOException {
        threads.submit(() -> {
            while (true) {
                Socket socket = server.accept();
                connections.add(socket);
                threads.submit(() -> serve(socket, script));
            }
        });
    }

    static ScriptedCore confirming() throws IOException {
        return new ScriptedCore(ScriptedCore::confirm);
    }

    static void confirm(String uuid, Socket socket) throws IOException {
        write(socket, http("200 OK", Fixtures.reply(uuid, "SUCCESS", Fixtures.POSTED)));
    }

    static String http(String statusAndHeaders, String body) {
        return "HTTP/1.1 " + statusAndHeaders + "\r\nContent-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n"
                + body;
    }

    static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    Finacle client(String... settings) {
        return Fixtures.finacle("http", server.getLocalPort(), settings);
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : connections) {
            socket.close();
        }
        threads.shutdownNow();
    }

    private Void serve(Socket socket, Script script) throws Exception {
        InputStream in = socket.getInputStream();
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0; next = in.read()) {
            head.write(next);
            String text = head.toString(UTF_8);
            if (text.endsWith("\r\n\r\n")) {
                int length = Integer.parseInt(text.replaceFirst("(?s).*Content-Length: (\\d+).*", "$1"));
                String body = new String(in.readNBytes(length), UTF_8);
                requests.add(text + body);
                script.answer(body.replaceFirst("(?s).*?RequestUUID(?:>|&gt;)([-0-9a-f]+).*", "$1"), socket);
                head.reset();
            }
        }
        return null;
    }
}
