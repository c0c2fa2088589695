package io.h2h.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** One upload to a sandbox's mailbox, followed to its final report. */
public final class Submission {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);
    private static final Duration LISTING_LIMIT = Duration.ofSeconds(30);
    private static final String RECENT_FILES = "1000";

    private final Sandbox sandbox;
    private final String fileId;

    private Submission(Sandbox sandbox, String fileId) {
        this.sandbox = sandbox;
        this.fileId = fileId;
    }

    /** Uploads a sealed file, and learns its id from the console, since a name may have been used before. */
    public static Submission upload(Sandbox sandbox, Path sealed, String name) throws IOException {
        Node node = sandbox.runningNode();
        try (FileChannel turn = FileChannel.open(
                sandbox.folder().resolve("send.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            // Two uploads of one name at one moment could not be told apart.
            turn.lock();
            List<String> earlier = idsOf(node, name);
            node.mailbox().upload(sealed, name);
            List<String> added = new ArrayList<>();
            boolean listed = Waiting.within(
                    LISTING_LIMIT,
                    () -> added.addAll(idsOf(node, name).stream()
                            .filter(id -> !earlier.contains(id))
                            .toList()));
            if (!listed) {
                throw new IOException(name + " was uploaded, but h2h:files does not list it");
            }
            return new Submission(sandbox, added.get(0));
        }
    }

    public String fileId() {
        return fileId;
    }

    /** Opens the final report into {@code plain}, and says meanwhile what the file is waiting for. */
    public void awaitFinalReport(Partner partner, Path plain, Duration limit, Consumer<String> progress)
            throws IOException {
        long start = System.nanoTime();
        String marker = "." + fileId + ".final.";
        while (!Waiting.within(
                Collections.min(List.of(PROGRESS_INTERVAL, limit)),
                () -> partner.fetchReport(sandbox.runningNode().mailbox(), name -> name.contains(marker), plain))) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            String news = "No final report after " + waited.toSeconds() + " s: " + standing();
            if (waited.compareTo(limit) > 0) {
                throw new IOException(news + " The file is kept; follow it with h2h:trace " + fileId);
            }
            progress.accept(news);
        }
    }

    private String standing() throws IOException {
        JsonNode file =
                sandbox.runningNode().console().json("h2h:trace", fileId).path("file");
        JsonNode obstacle = file.path("waitingFor");
        return "the file is " + file.path("state").asText()
                + (file.path("counts").isEmpty() ? "" : " " + file.path("counts")) + "."
                + (obstacle.isObject()
                        ? " " + obstacle.path("code").asText() + " "
                                + obstacle.path("detail").asText()
                        : "");
    }

    private static List<String> idsOf(Node node, String name) throws IOException {
        List<String> ids = new ArrayList<>();
        for (JsonNode file :
                node.console().json("h2h:files", "--partner", SandboxBank.PARTNER_ID, "--limit", RECENT_FILES)) {
            if (file.path("name").asText().equals(name)) {
                ids.add(file.path("id").asText());
            }
        }
        return ids;
    }
}
