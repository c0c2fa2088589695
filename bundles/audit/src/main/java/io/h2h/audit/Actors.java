package io.h2h.audit;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.CommandSessionListener;
import org.apache.karaf.shell.support.ShellUtil;
import org.osgi.service.component.annotations.Component;

/** Tells who is behind the change of a bundle that the current thread is making. */
@Component(service = {Actors.class, CommandSessionListener.class})
public final class Actors implements CommandSessionListener {
    private static final String NODE = "the node";
    private static final String DEPLOY_FOLDER = "the deploy folder";
    /** Commands that have another thread do their work. */
    private static final Pattern PROVISIONING = Pattern.compile("\\b(?:(?:feature|kar|bundle):"
            + "(?:install|uninstall|upgrade|update|start|stop|refresh|repo-|requirement-)[\\w-]*"
            + "|system:start-level|h2h:(?:upgrade|rollback|candidate|promote|retire))");

    private final Map<Execution, String> provisioning = new ConcurrentHashMap<>();

    private record Execution(Thread thread, String line) {
        Execution(CharSequence line) {
            this(Thread.currentThread(), line.toString());
        }
    }

    String current() {
        Thread thread = Thread.currentThread();
        if (watchesDeployFolder(thread)) {
            return DEPLOY_FOLDER;
        }
        // Karaf's one thread for features keeps the identity of whoever first needed it.
        String user = thread.getName().startsWith("features-") ? null : ShellUtil.getCurrentUserName();
        if (user != null) {
            return user;
        }
        String waiting = provisioning.values().stream().distinct().sorted().collect(joining(" or "));
        if (deployFolderWaitsForFeatures()) {
            return waiting.isEmpty() ? DEPLOY_FOLDER : waiting + " or " + DEPLOY_FOLDER;
        }
        return waiting.isEmpty() ? NODE : waiting;
    }

    private static boolean watchesDeployFolder(Thread thread) {
        return thread.getName().startsWith("fileinstall-");
    }

    private static boolean deployFolderWaitsForFeatures() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(stack -> watchesDeployFolder(stack.getKey()))
                .flatMap(stack -> Arrays.stream(stack.getValue()))
                .anyMatch(frame -> frame.getClassName().startsWith("org.apache.karaf.features."));
    }

    @Override
    public void beforeExecute(CommandSession session, CharSequence line) {
        Matcher command = PROVISIONING.matcher(line);
        String user = command.find() ? ShellUtil.getCurrentUserName() : null;
        if (user != null) {
            // Not its arguments: an address may hold a password.
            provisioning.put(new Execution(line), user + " (" + command.group() + ")");
        }
    }

    @Override
    public void afterExecute(CommandSession session, CharSequence line, Exception failure) {
        provisioning.remove(new Execution(line));
    }

    @Override
    public void afterExecute(CommandSession session, CharSequence line, Object result) {
        provisioning.remove(new Execution(line));
    }
}
