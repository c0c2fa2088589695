package io.h2h.doctor;

import com.google.common.base.Splitter;
import io.h2h.host.operator.Doctor.Level;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.Role;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Who can log in, by Karaf's files of users. */
final class UserChecks {
    private static final String GROUP = "_g_:";

    private UserChecks() {}

    /** With another realm, such as LDAP, people may exist that these files do not know. */
    static void check(Findings out, Path etc, boolean hasOtherRealm) {
        Map<String, Set<String>> roles = new TreeMap<>();
        read(etc.resolve("keys.properties"), roles);
        Set<String> readable = new TreeSet<>();
        read(etc.resolve("users.properties"), roles).forEach((user, password) -> {
            if (password.isEmpty() || password.equalsIgnoreCase(user)) {
                out.fail(
                        "User " + user + " has no password, or the name for one.",
                        "Change it in etc/users.properties.");
            } else if (!password.startsWith("{CRYPT}")) {
                readable.add(user);
            }
        });
        if (!readable.isEmpty()) {
            out.warn(
                    "etc/users.properties holds the passwords of " + Findings.some(readable) + " in plain text.",
                    "Set encryption.enabled = true in etc/org.apache.karaf.jaas.cfg, or use LDAP.");
        }
        if (hasOtherRealm || Files.exists(etc.resolve("ldap.properties"))) {
            out.ok("Another realm is installed; its users are not checked.");
            return;
        }
        Set<String> admins = holders(roles, Role.Right.ADMINISTER);
        out.judge(
                !admins.isEmpty(),
                Level.FAIL,
                "Administrators: " + listed(admins) + ".",
                "Give somebody the role admin in etc/keys.properties.");
        Set<String> makers = holders(roles, Role.Right.OPERATE);
        Set<String> checkers = holders(roles, Role.Right.APPROVE);
        out.judge(
                makers.stream()
                        .anyMatch(maker -> checkers.stream().anyMatch(checker -> !FourEyes.samePerson(maker, checker))),
                Level.FAIL,
                "Who may propose: " + listed(makers) + ". Who may approve: " + listed(checkers) + ".",
                "Two people are needed: give one the role operator and another the role approver.");
    }

    private static String listed(Set<String> users) {
        return users.isEmpty() ? "nobody" : Findings.some(users);
    }

    private static Set<String> holders(Map<String, Set<String>> roles, Role.Right right) {
        return roles.keySet().stream()
                .filter(user ->
                        Role.rightsOf(roles.getOrDefault(user, Set.of())).contains(right))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Adds each user's roles, also those of their groups, and returns their passwords or keys. */
    private static Map<String, String> read(Path file, Map<String, Set<String>> roles) {
        Properties lines = new Properties();
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                lines.load(in);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        Map<String, String> credentials = new TreeMap<>();
        for (String user : lines.stringPropertyNames()) {
            if (!user.startsWith(GROUP)) {
                List<String> words = words(lines.getProperty(user));
                credentials.put(user, words.get(0));
                Set<String> own = roles.computeIfAbsent(user, unused -> new TreeSet<>());
                words.stream()
                        .skip(1)
                        .forEach(word -> own.addAll(
                                word.startsWith(GROUP) ? words(lines.getProperty(word, "")) : List.of(word)));
            }
        }
        return credentials;
    }

    private static List<String> words(String line) {
        return Splitter.on(',').trimResults().splitToList(line);
    }
}
