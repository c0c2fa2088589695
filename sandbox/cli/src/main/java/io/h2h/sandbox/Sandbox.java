package io.h2h.sandbox;

import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.sandbox.system.Folders;
import io.h2h.sandbox.system.Waiting;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A sandbox's folder and the processes that belong to it. Closing it stops them, and keeps the data. */
public final class Sandbox implements Closeable {
    /** On resuming, a missing step may be the user's own doing, so it is only mentioned. */
    private static final Duration RESUME_GRACE = Duration.ofSeconds(20);

    /** Karaf puts its home into URLs, lists and log patterns, where other characters have a meaning. */
    private static final Pattern SAFE_PATH = Pattern.compile("[\\p{L}\\p{M}\\p{N} /._+=@~'()-]+");

    private final Path folder;
    private final Consumer<String> progress;
    private final SandboxKeys keys;
    private final LocalPostgres postgres;
    private final SimulatedCore simulator;
    private final List<Node> nodes = new ArrayList<>();
    private SandboxState state;

    private Sandbox(SandboxState state, Consumer<String> progress) {
        this.state = state;
        this.progress = progress;
        folder = Path.of(state.folder());
        keys = new SandboxKeys(folder.resolve("keys"));
        postgres = LocalPostgres.at(folder.resolve("postgres"), state.postgresPort());
        simulator = new SimulatedCore(folder.resolve("simulator"), state.simulatorPort());
        for (NodePorts ports : state.nodes()) {
            nodes.add(new Node(folder.resolve("node" + (nodes.size() + 1)), ports, keys, state.heap()));
        }
    }

    /** An existing sandbox, running or not. */
    public static Sandbox open(Path folder, Consumer<String> progress) throws IOException {
        Path file = folder.resolve(SandboxState.FILE_NAME);
        if (!Files.exists(file)) {
            throw new IOException(folder + " is not a sandbox; make one with: h2h sandbox start --dir DIR");
        }
        SandboxState state = Json.MAPPER.readValue(file.toFile(), SandboxState.class);
        if (!folder.toRealPath().toString().equals(state.folder())) {
            throw new IOException("This sandbox was made in " + state.folder() + " and works only there");
        }
        return new Sandbox(state, progress);
    }

    /** Makes the folder a sandbox or, if it is one, changes what the options ask for. Starts nothing. */
    public static Sandbox prepare(Path folder, SandboxOptions options, Consumer<String> progress) throws IOException {
        SandboxState before = Files.exists(folder.resolve(SandboxState.FILE_NAME))
                ? open(folder, progress).state
                : SandboxState.fresh(claim(folder), options.memoryCore());
        Sandbox sandbox = new Sandbox(before.with(options), progress);
        sandbox.saveState();
        sandbox.keys.createIfAbsent(options.keyType());
        sandbox.keys.pinMailboxes(
                sandbox.state.nodes().stream().map(NodePorts::mailbox).toList());
        String coreUrl = options.coreUrl();
        for (Node node : sandbox.nodes) {
            if (coreUrl != null && !coreUrl.equals(before.externalCoreUrl()) && Files.exists(node.home())) {
                node.settings().postTo(coreUrl);
            }
        }
        return sandbox;
    }

    /** Starts whatever is not running, and returns when the gateway is ready. If that fails, a stopped sandbox stays so. */
    public void start(Distribution distribution) throws IOException {
        try (FileChannel lock =
                FileChannel.open(folder.resolve("start.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new IOException("Another command is starting the sandbox in " + folder);
            }
            boolean wasStopped = !postgres.isRunning();
            for (Node node : nodes) {
                wasStopped &= !node.daemon().isRunning();
            }
            try {
                startServices(distribution);
                startNodes(distribution);
            } catch (IOException e) {
                if (wasStopped) {
                    close();
                }
                throw e;
            }
        }
    }

    /** PostgreSQL and the simulator alone, for a Karaf that something else starts; see {@link NodeSettings}. */
    public void startServices(Distribution distribution) throws IOException {
        if (!postgres.isRunning()) {
            progress.accept("Starting PostgreSQL");
            postgres.start();
        }
        if (usesSimulator() && !simulator.daemon().isRunning()) {
            progress.accept("Starting the Finacle simulator");
            simulator.start(distribution);
        }
    }

    public void installSchemas(Path xsdFolder) throws IOException {
        progress.accept("Installing the schemas in " + xsdFolder);
        runningNode()
                .console()
                .output("h2h:schema-install", xsdFolder.toAbsolutePath().toString());
    }

    public Path folder() {
        return folder;
    }

    public SandboxKeys keys() {
        return keys;
    }

    /** One user for each role. */
    public List<Login> logins() throws IOException {
        return Login.keptIn(keys.folder().resolve("logins.json"));
    }

    public String passwordOf(String user) throws IOException {
        return logins().stream()
                .filter(login -> login.user().equals(user))
                .findFirst()
                .orElseThrow()
                .password();
    }

    public LocalPostgres postgres() {
        return postgres;
    }

    public SimulatedCore simulator() {
        return simulator;
    }

    public boolean usesSimulator() {
        return state.externalCoreUrl() == null && !state.memoryCore();
    }

    /** Empty with the in-process core. */
    public Optional<String> coreUrl() {
        return usesSimulator() ? Optional.of(simulator.url()) : Optional.ofNullable(state.externalCoreUrl());
    }

    public List<Node> nodes() {
        return List.copyOf(nodes);
    }

    /** The first that is running. */
    public Node runningNode() throws IOException {
        for (Node node : nodes) {
            if (node.daemon().isRunning()) {
                return node;
            }
        }
        throw new IOException("No node is running; start the sandbox with: h2h sandbox start --dir " + folder);
    }

    /** The caller closes it. */
    public Partner partner() throws IOException {
        return new Partner(keys.partnerSecret(), keys.bankPublic());
    }

    /** Nodes go first, so that they can record what they have in flight. */
    @Override
    public void close() throws IOException {
        Waiting.despiteInterrupts(() -> {
            try (postgres) {
                for (Node node : nodes) {
                    node.daemon().stop();
                }
                simulator.daemon().stop();
            }
            if (state.configured()) {
                describe();
            }
        });
    }

    private static Path claim(Path folder) throws IOException {
        if (!SAFE_PATH.matcher(folder.toAbsolutePath().toString()).matches()) {
            throw new IOException("Karaf cannot run in " + folder.toAbsolutePath()
                    + "; the path may hold only letters, digits, spaces and . _ - + = @ ~ ' ( )");
        }
        if (Files.exists(folder)
                && (!Files.isDirectory(folder) || !Folders.list(folder).isEmpty())) {
            throw new IOException(folder + " is not a sandbox, and is not an empty folder; name a new one");
        }
        if (!Files.exists(folder)) {
            Files.createDirectories(folder);
        }
        return Files.setPosixFilePermissions(folder.toRealPath(), PosixFilePermissions.fromString("rwx------"));
    }

    private void startNodes(Distribution distribution) throws IOException {
        for (Node node : nodes) {
            install(node, distribution);
            node.settings().admit(logins());
            progress.accept(node.daemon().isRunning() ? node.name() + " is running" : "Starting Karaf " + node.name());
            node.launch();
        }
        for (Node node : nodes) {
            node.awaitConsole();
        }
        if (state.configured()) {
            awaitResumed();
        } else {
            configure();
        }
        openApi();
        describe();
    }

    /** All or none: the home gets its name last. */
    private void install(Node node, Distribution distribution) throws IOException {
        FormerHome former = new FormerHome(node);
        if (former.setAside()) {
            progress.accept("Moving " + node.name() + " to this release; its former home stays in " + former.path());
        }
        if (Files.exists(node.home())) {
            return;
        }
        Path draft = folder.resolve(node.name() + ".new");
        Folders.delete(draft);
        distribution.copyTo(draft);
        new NodeSettings(draft.resolve("etc")).write(this, node.name(), node.ports());
        former.carryOverTo(draft);
        if (state.memoryCore()) {
            Files.copy(
                    distribution.memoryCoreJar(),
                    draft.resolve("deploy").resolve(distribution.memoryCoreJar().getFileName()),
                    StandardCopyOption.REPLACE_EXISTING);
        }
        Files.move(draft, node.home());
    }

    private void configure() throws IOException {
        progress.accept("Setting up the bank and partner " + SandboxBank.PARTNER_ID);
        Configuration configuration = new Configuration(keys);
        configuration.fundAchFiles();
        configuration.applyThrough(nodes.get(0).console());
        for (Node node : nodes) {
            node.awaitReady();
        }
        state = state.afterConfiguration();
        saveState();
    }

    private void openApi() throws IOException {
        if (!nodes.stream().allMatch(FormerHome::servesHttp)) {
            progress.accept("Warning: a node still runs a release with no HTTP; stop the sandbox and start it again");
            return;
        }
        ApiAccess api = new ApiAccess(keys);
        api.open(nodes.get(0).console());
        for (Node node : nodes) {
            if (!api.awaitServed(node)) {
                progress.accept("Warning: " + node.name() + " does not serve the REST API");
            }
        }
    }

    private void awaitResumed() throws IOException {
        for (Node node : nodes) {
            List<String> lacking = node.lackingAfter(RESUME_GRACE);
            if (!lacking.isEmpty()) {
                progress.accept("Warning: " + node.name() + " lacks " + String.join(", ", lacking));
            }
        }
    }

    private void saveState() throws IOException {
        Json.write(folder.resolve(SandboxState.FILE_NAME), state);
    }

    private void describe() throws IOException {
        Json.write(folder.resolve("sandbox.json"), SandboxDescription.of(this));
    }
}
