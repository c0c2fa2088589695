package io.h2h.sandbox.sshd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A partner's SFTP server: the machine's own OpenSSH, on a free loopback port, as the current user. It has fresh keys,
 * and the folders {@code in} and {@code out} in its start directory. It needs only the JDK.
 */
public final class OpenSshServer implements AutoCloseable {
    public static final String HOST = "127.0.0.1";

    private static final Path SSHD = Path.of("/usr/sbin/sshd");
    private static final long START_SECONDS = 30;

    private final Path directory;
    private final List<String> hostKeyTypes;
    private final int port;
    private volatile Process process;

    private OpenSshServer(Path directory, List<String> hostKeyTypes, int port, Process process) {
        this.directory = directory;
        this.hostKeyTypes = hostKeyTypes;
        this.port = port;
        this.process = process;
    }

    /** With an Ed25519 host key. Everything is kept under {@code directory}, which must be empty or absent. */
    public static OpenSshServer start(Path directory) throws IOException {
        return start(directory, List.of("ed25519"));
    }

    /**
     * With host keys and options of your choice.
     *
     * @param hostKeyTypes as {@code ssh-keygen -t} names them
     * @param options lines of sshd_config, which take precedence
     */
    public static OpenSshServer start(Path directory, List<String> hostKeyTypes, String... options) throws IOException {
        if (!Files.isExecutable(SSHD)) {
            throw new IOException(SSHD + " is missing: install openssh-server");
        }
        Path root = directory.toAbsolutePath();
        if (root.toString().contains(" ")) {
            throw new IOException("internal-sftp cannot start in a path with a space: " + root);
        }
        Files.createDirectories(root.resolve("home/in"));
        Files.createDirectories(root.resolve("home/out"));
        Files.copy(Path.of(generateKey(root.resolve("client"), "ed25519", "") + ".pub"), root.resolve("authorized"));
        List<String> config = new ArrayList<>(List.of(options));
        for (String type : hostKeyTypes) {
            config.add("HostKey \"" + generateKey(root.resolve("host-" + type), type, "") + "\"");
        }
        config.addAll(List.of(
                "ListenAddress " + HOST,
                "PidFile none",
                "AuthorizedKeysFile \"" + root.resolve("authorized") + "\"",
                "StrictModes no",
                "PasswordAuthentication no",
                "KbdInteractiveAuthentication no",
                "DisableForwarding yes",
                "Subsystem sftp internal-sftp",
                "ForceCommand internal-sftp -d " + root.resolve("home")));
        Files.write(root.resolve("sshd_config"), config);
        if (user().equals("root") && Files.isDirectory(Path.of("/run"))) {
            // Only root's sshd separates privileges, and only an init script would make this.
            Files.createDirectories(Path.of("/run/sshd"));
        }
        // Another process may take the port between our choosing it and sshd's binding it.
        for (int attempt = 0; attempt < 3; attempt++) {
            OpenSshServer server = launch(root, hostKeyTypes);
            if (server.awaitListening()) {
                return server;
            }
            server.close();
        }
        throw new IOException("sshd did not start: " + Files.readString(root.resolve("sshd.log")));
    }

    /** Writes a private key to {@code file}, and its public key beside it. */
    public static Path generateKey(Path file, String type, String passphrase) throws IOException {
        List<String> command = new ArrayList<>(
                List.of("ssh-keygen", "-q", "-a", "1", "-t", type, "-N", passphrase, "-f", file.toString()));
        if (type.equals("rsa")) {
            command.addAll(List.of("-b", "2048"));
        }
        run(command);
        return file;
    }

    public static String user() {
        return System.getProperty("user.name");
    }

    public int port() {
        return port;
    }

    /** Where relative paths start. */
    public Path home() {
        return directory.resolve("home");
    }

    public Path inbox() {
        return home().resolve("in");
    }

    public Path outbox() {
        return home().resolve("out");
    }

    /** An authorised Ed25519 key with no passphrase. */
    public Path clientKey() {
        return directory.resolve("client");
    }

    public void authorise(Path privateKey) throws IOException {
        Path authorized = directory.resolve("authorized");
        Files.writeString(authorized, Files.readString(authorized) + Files.readString(Path.of(privateKey + ".pub")));
    }

    /** The public key line of one of the host keys. */
    public String hostKey(String type) {
        return read("host-" + type + ".pub").strip();
    }

    /** As OpenSSH prints it: {@code SHA256:...}. */
    public String fingerprint(String type) throws IOException {
        return run(List.of(
                        "ssh-keygen",
                        "-lf",
                        directory.resolve("host-" + type + ".pub").toString()))
                .split(" ", -1)[1];
    }

    /** The settings of an {@code sftp} channel to this server, with its first host key pinned. The map may be changed. */
    public Map<String, Object> channelSettings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("host", HOST);
        settings.put("port", Integer.toString(port));
        settings.put("user", user());
        settings.put("privateKey", "file:" + clientKey());
        settings.put("hostKeys", List.of(hostKey(hostKeyTypes.get(0))));
        settings.put("inbox", "in");
        settings.put("outbox", "out");
        return settings;
    }

    public long openConnections() {
        return process.children().count();
    }

    public long logins() {
        return log().lines().filter(line -> line.startsWith("Accepted ")).count();
    }

    public String log() {
        return read("sshd.log");
    }

    /** Ends every connection, and goes on listening. */
    public void dropConnections() {
        process.descendants().toList().forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        List<ProcessHandle> connections = process.descendants().toList();
        process.destroyForcibly();
        connections.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    /** After {@link #close}: on the same port, with the same keys and files. */
    public void restart() throws IOException {
        process = spawn(directory, port);
        if (!awaitListening()) {
            throw new IOException("sshd did not start again: " + log());
        }
    }

    private static OpenSshServer launch(Path root, List<String> hostKeyTypes) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        return new OpenSshServer(root, hostKeyTypes, port, spawn(root, port));
    }

    private static Process spawn(Path root, int port) throws IOException {
        String config = root.resolve("sshd_config").toString();
        return new ProcessBuilder(SSHD.toString(), "-D", "-e", "-p", Integer.toString(port), "-f", config)
                .redirectErrorStream(true)
                .redirectOutput(root.resolve("sshd.log").toFile())
                .start();
    }

    private boolean awaitListening() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
        while (process.isAlive() && System.nanoTime() - deadline < 0) {
            if (log().contains("Server listening")) {
                return true;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
        return false;
    }

    private String read(String name) {
        try {
            return Files.readString(directory.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String run(List<String> command) throws IOException {
        Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
        tool.getOutputStream().close();
        String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
        if (tool.onExit().join().exitValue() != 0) {
            throw new IOException(command.get(0) + " failed: " + output);
        }
        return output;
    }
}
