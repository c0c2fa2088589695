package io.h2h.shell;

import com.google.common.primitives.Ints;
import io.h2h.api.Problem;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.ShellUtil;
import org.osgi.framework.BundleContext;

/** A command that another bundle serves: the review bundle, unless {@link #feature} names a different one. */
abstract class ReviewCommand extends TableOrJsonCommand {
    @Reference
    BundleContext bundle;

    /** Looked up at each call: were it injected, every command would be gone whenever that one bundle is. */
    <T> T service(Class<T> type) throws CommandException {
        return serviceIfRunning(type)
                .orElseThrow(() -> failure("The feature " + feature() + " is not running on this node."));
    }

    <T> Optional<T> serviceIfRunning(Class<T> type) {
        return Optional.ofNullable(bundle.getServiceReference(type)).map(reference -> {
            T service = bundle.getService(reference);
            bundle.ungetService(reference);
            return service;
        });
    }

    String feature() {
        return "h2h-review";
    }

    /** Two operators must be told apart. */
    static String namedActor() throws CommandException {
        if (ShellUtil.getCurrentUserName() == null) {
            throw failure("Log in under your own name for this.");
        }
        return actor();
    }

    /** Parsed here because Karaf cannot always convert a typed number itself. */
    static int number(String what, String text, int max) throws CommandException {
        Integer number = Ints.tryParse(text);
        if (number == null || number < 1 || number > max) {
            throw failure(what + " must be a number from 1 to " + max + ", not " + Problem.quote(text) + ".");
        }
        return number;
    }

    static int proposalNumber(String text) throws CommandException {
        return number("A proposal", text, Integer.MAX_VALUE);
    }

    void say(PrintStream out, String sentence) throws IOException {
        if (json) {
            Json.print(out, Map.of("done", sentence));
        } else {
            out.println(Terminals.safe(sentence));
        }
    }

    void show(PrintStream out, Object value, Table table) throws IOException {
        if (json) {
            Json.print(out, value);
        } else {
            table.print(out);
        }
    }
}
