package io.h2h.shell;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import io.h2h.api.Problem;
import io.h2h.host.operator.Audits;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:evidence}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "evidence",
        description = "Exports all that is known of a file or a payment")
public final class EvidenceCommand extends ServiceCommand {
    @Option(name = "--out", description = "A new file on this node; otherwise evidence-ID.zip")
    @Nullable
    String target;

    @Argument(name = "id", required = true, description = "A file's id or correlation id, or a payment's id")
    @Completion(FileIdCompleter.class)
    String id = "";

    @Argument(index = 1, name = "rest", multiValued = true, description = "--out FILE may also come last")
    List<String> rest = List.of();

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Audits audits = service(Audits.class);
        Path path = file(name()).path();
        create(path);
        String sha256;
        try (OutputStream file = Files.newOutputStream(path)) {
            HashingOutputStream hashed = new HashingOutputStream(Hashing.sha256(), file);
            audits.exportEvidence(id, actor(), new BufferedOutputStream(hashed));
            sha256 = hashed.hash().toString();
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(path);
            throw e;
        }
        if (json) {
            Json.print(out, Map.of("file", path.toString(), "sha256", sha256));
        } else {
            Table.ofFacts().row("Written", path).row("SHA-256", sha256).print(out);
        }
    }

    /** Karaf reads no options after an argument. */
    private String name() throws CommandException {
        if (rest.isEmpty()) {
            return target != null ? target : "evidence-" + id.replaceAll("[^\\w-]", "_") + ".zip";
        }
        if (target == null && rest.size() == 2 && rest.get(0).equals("--out")) {
            return rest.get(1);
        }
        throw failure("Only --out FILE may follow the id, not " + Problem.quote(String.join(" ", rest)) + ".");
    }

    private static void create(Path path) throws CommandException, IOException {
        try {
            Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (FileAlreadyExistsException e) {
            throw failure(path + " exists already; name a new file with --out.");
        } catch (FileSystemException e) {
            throw failure("The gateway cannot create " + path + " on this node.");
        }
    }
}
