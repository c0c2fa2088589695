package io.h2h.sandbox.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A cluster in a folder of its own, on a loopback port, with a password, from the machine's own installation. */
public final class LocalPostgres implements AutoCloseable {
    public static final String USER = "h2h";

    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final List<String> INSTALL_ROOTS =
            List.of("/usr/lib/postgresql", "/opt/homebrew/opt", "/usr/local/opt", "/usr");

    private final Path home;
    private final int port;
    private final boolean throwaway;

    private LocalPostgres(Path home, int port, boolean throwaway) {
        this.home = home.toAbsolutePath();
        this.port = port;
        this.throwaway = throwaway;
    }

    /** The cluster in {@code home}, which {@link #start} creates if need be. */
    public static LocalPostgres at(Path home, int port) {
        return new LocalPostgres(home, port, false);
    }

    /** A started cluster that {@link #close} deletes. */
    public static LocalPostgres throwaway() throws IOException {
        LocalPostgres cluster = new LocalPostgres(Files.createTempDirectory("h2h-postgres"), freePort(), true);
        cluster.start();
        return cluster;
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Starts the server unless it is running. */
    public void start() throws IOException {
        if (!Files.exists(home.resolve("data/PG_VERSION"))) {
            create();
        }
        if (!isRunning()) {
            run(
                    "pg_ctl",
                    "-D",
                    "data",
                    "-l",
                    "server.log",
                    "-w",
                    "-o",
                    "-c listen_addresses=127.0.0.1 -c unix_socket_directories='' -p " + port,
                    "start");
        }
    }

    public boolean isRunning() throws IOException {
        return exitStatus(command("pg_ctl", "-D", "data", "status")
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start())
                == 0;
    }

    public void stop() throws IOException {
        if (Files.exists(home.resolve("data/PG_VERSION")) && isRunning()) {
            run("pg_ctl", "-D", "data", "-m", "fast", "-w", "stop");
        }
    }

    public int port() {
        return port;
    }

    public Path passwordFile() {
        return home.resolve("password");
    }

    /** With the user and the password in it. */
    public String jdbcUrl() throws IOException {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=" + USER + "&password="
                + Files.readString(passwordFile());
    }

    @Override
    public void close() throws IOException {
        stop();
        if (throwaway) {
            try (Stream<Path> all = Files.walk(home)) {
                for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private void create() throws IOException {
        Files.createDirectories(home);
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwx------"));
        Files.writeString(passwordFile(), UUID.randomUUID().toString());
        if (ROOT) {
            Files.setOwner(
                    home, home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(serverAccount()));
        }
        run("initdb", "-D", "data", "-U", USER, "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--locale=C");
    }

    private void run(String program, String... arguments) throws IOException {
        Process process = command(program, arguments).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (exitStatus(process) != 0) {
            throw new IOException("PostgreSQL's " + program + " failed in " + home + ":\n" + output);
        }
    }

    private ProcessBuilder command(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (ROOT) {
            // PostgreSQL refuses to run as root. The capability lets it reach a folder below one that only root may
            // enter.
            command.addAll(List.of("setpriv", "--reuid", serverAccount(), "--regid", "65534", "--clear-groups"));
            if (!othersCanReach(home)) {
                command.addAll(List.of("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"));
            }
        }
        command.add(programs().resolve(program).toString());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
    }

    private static boolean othersCanReach(Path folder) throws IOException {
        for (Path above = folder.toRealPath().getParent(); above != null; above = above.getParent()) {
            if (!Files.getPosixFilePermissions(above).contains(PosixFilePermission.OTHERS_EXECUTE)) {
                return false;
            }
        }
        return true;
    }

    private static String serverAccount() throws IOException {
        return Files.readString(Path.of("/etc/passwd")).contains("\npostgres:") ? "postgres" : "nobody";
    }

    /** The folder of the server's programs: {@code PG_BIN}, the path, or the newest in a usual place. */
    private static Path programs() throws IOException {
        List<Path> candidates = new ArrayList<>();
        for (String variable : List.of("PG_BIN", "PATH")) {
            Pattern.compile(":")
                    .splitAsStream(System.getenv().getOrDefault(variable, ""))
                    .filter(s -> !s.isEmpty())
                    .map(Path::of)
                    .forEach(candidates::add);
        }
        for (String root : INSTALL_ROOTS) {
            if (Files.isDirectory(Path.of(root))) {
                try (Stream<Path> versions = Files.list(Path.of(root))) {
                    versions.sorted(Comparator.reverseOrder())
                            .map(version -> version.resolve("bin"))
                            .forEach(candidates::add);
                }
            }
        }
        return candidates.stream()
                .filter(folder ->
                        Files.isExecutable(folder.resolve("initdb")) && Files.isExecutable(folder.resolve("postgres")))
                .findFirst()
                .orElseThrow(() -> new IOException(
                        "The PostgreSQL server is not installed; install it, or set PG_BIN to its bin folder"));
    }

    private static int exitStatus(Process process) throws IOException {
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for PostgreSQL");
        }
    }
}
