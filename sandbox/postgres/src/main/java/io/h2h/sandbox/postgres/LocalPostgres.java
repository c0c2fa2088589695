package io.h2h.sandbox.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A cluster in a folder of its own, on a loopback port, with a password, from the machine's own installation. */
public final class LocalPostgres implements AutoCloseable {
    public static final String USER = "h2h";

    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final List<String> INSTALL_ROOTS =
            List.of("/usr/lib/postgresql", "/opt/homebrew/opt", "/usr/local/opt", "/usr");

    private static final int FIRST_PORT = 15_000;
    private static final int FIRST_EPHEMERAL_PORT = 32_768;
    private static final int PORT_ATTEMPTS = 1000;
    private static final Set<Integer> PORTS_HANDED_OUT = ConcurrentHashMap.newKeySet();
    private static final int START_ATTEMPTS = 20;
    private static final int CAP_DAC_READ_SEARCH = 2;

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

    /** A free loopback port, from below the range that the system hands to outgoing connections. */
    public static int freePort() throws IOException {
        for (int attempt = 0; attempt < PORT_ATTEMPTS; attempt++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, FIRST_EPHEMERAL_PORT);
            if (isFree(port) && PORTS_HANDED_OUT.add(port)) {
                return port;
            }
        }
        throw new IOException("No loopback port is free");
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    /** Starts the server unless it is running. */
    public void start() throws IOException {
        if (!Files.exists(home.resolve("data/PG_VERSION"))) {
            create();
        }
        // The children of a killed server take a moment to notice, and until then it refuses to start.
        for (int attempt = 1; !isRunning(); attempt++) {
            // PostgreSQL would take a zombie, or another program with the old id, for a live server.
            Files.deleteIfExists(pidFile().path());
            try {
                String options = "-c listen_addresses=127.0.0.1 -c unix_socket_directories='' -p " + port;
                run("pg_ctl", "-D", "data", "-l", "server.log", "-w", "-o", options, "start");
                return;
            } catch (IOException e) {
                if (attempt == START_ATTEMPTS || e instanceof InterruptedIOException) {
                    throw new IOException(e.getMessage() + lastLogLines(), e);
                }
            }
        }
    }

    public boolean isRunning() throws IOException {
        return process().isPresent();
    }

    /** The server's main process. */
    public Optional<ProcessHandle> process() throws IOException {
        return pidFile().process();
    }

    public void stop() throws IOException {
        stop("fast");
    }

    /** Stops it with no checkpoint, so that the next start must recover. */
    public void crash() throws IOException {
        stop("immediate");
    }

    private void stop(String mode) throws IOException {
        if (isRunning()) {
            run("pg_ctl", "-D", "data", "-m", mode, "-w", "stop");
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

    private PidFile pidFile() {
        List<String> ownPort = List.of("-p", Integer.toString(port));
        return new PidFile(
                home.resolve("data/postmaster.pid"),
                words -> words.contains("listen_addresses=127.0.0.1")
                        && Collections.indexOfSubList(words, ownPort) >= 0);
    }

    private String lastLogLines() throws IOException {
        Path log = home.resolve("server.log");
        List<String> lines = Files.exists(log)
                ? new String(Files.readAllBytes(log), UTF_8).lines().toList()
                : List.of();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 5), lines.size()));
    }

    private void create() throws IOException {
        Files.createDirectories(home);
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwx------"));
        Files.writeString(passwordFile(), UUID.randomUUID().toString());
        if (ROOT) {
            UserPrincipal owner =
                    home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(serverAccount());
            Files.setOwner(home, owner);
            Files.setOwner(passwordFile(), owner);
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                USER,
                "--pwfile=password",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C");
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
                String capability = searchCapability();
                command.addAll(List.of("--inh-caps=+" + capability, "--ambient-caps=+" + capability));
            }
        }
        command.add(programs().resolve(program).toString());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
    }

    /** The narrower capability where root has it; in a Docker container by default it has only the wider. */
    private static String searchCapability() throws IOException {
        boolean narrow = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("CapBnd:"))
                .anyMatch(line ->
                        new BigInteger(line.substring("CapBnd:".length()).strip(), 16).testBit(CAP_DAC_READ_SEARCH));
        return narrow ? "dac_read_search" : "dac_override";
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
