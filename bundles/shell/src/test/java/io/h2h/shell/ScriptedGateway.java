package io.h2h.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.Settings;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.operator.ConfigEditor;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.StepInfo;
import io.h2h.host.operator.Trace;
import io.h2h.host.testing.EmptyConfig;
import io.h2h.shell.upgrade.Refusals;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The services behind the console: answers what a test has set, and records what it was asked. */
final class ScriptedGateway extends EmptyConfig implements Operations, ConfigEditor, Refusals {
    final List<Refusal> refusals = new ArrayList<>();
    final List<String> calls = new ArrayList<>();
    final List<FileInfo> files = new ArrayList<>();
    final Map<String, Trace> traces = new HashMap<>();
    List<PaymentResult> payments = List.of();
    CheckResult result = new CheckResult(null, 0, Map.of());
    Runnable afterPayments = () -> {};

    @Override
    public List<StepInfo> steps() {
        return List.of(new StepInfo("step", "TRANSFORM_INBOUND", "", "", "", "missing", 0, List.of("ACME/PAYMENT"), 3));
    }

    @Override
    public List<FileInfo> files(String partnerId, FileState state, int limit) {
        calls.add("files " + partnerId + " " + state + " " + limit);
        return files;
    }

    @Override
    public Optional<Trace> trace(String id) {
        return Optional.ofNullable(traces.get(id));
    }

    @Override
    public CheckResult check(
            String partnerId, String type, String name, InputStream content, Consumer<PaymentResult> sink) {
        calls.add("check " + partnerId + " " + type + " " + name);
        payments.forEach(sink);
        afterPayments.run();
        return result;
    }

    @Override
    public List<String> apply(String yaml, String actor, boolean dryRun) {
        if (yaml.startsWith("bad")) {
            throw new IllegalArgumentException("Line 1: 'bad' is not known\nhere");
        }
        calls.add("apply " + yaml + " " + actor + " " + dryRun);
        return List.of("Added partner ACME.");
    }

    @Override
    public List<Refusal> all() {
        return refusals;
    }

    @Override
    public Partner draft(String yaml, String partnerId) {
        calls.add("draft " + yaml);
        return partner(partnerId).orElseThrow();
    }

    @Override
    public String export(String partnerId) {
        return "name: Société " + partnerId + "\n";
    }

    @Override
    public String installSchema(byte[] xsd, String actor) {
        String namespace = new String(xsd, UTF_8);
        if (!namespace.startsWith("urn:")) {
            throw new IllegalArgumentException("It is not a schema.");
        }
        calls.add(namespace);
        return namespace;
    }

    @Override
    public boolean onlyDrafts() {
        return false;
    }

    @Override
    public List<String> schemaNamespaces() {
        return calls.stream().filter(call -> call.startsWith("urn:")).toList();
    }

    @Override
    public List<Partner> partners() {
        ChannelConfig drop = new ChannelConfig("ACME", "drop", "directory", false, "PAYMENT", Settings.NONE);
        return Stream.of("ACME", "0010")
                .map(id -> new Partner(
                        id, "Acme GmbH", true, Set.of("1"), List.of("KEY"), List.of(drop), List.of(profile(1))))
                .toList();
    }

    @Override
    public IntegrationProfile profile(long id) {
        return new IntegrationProfile(
                id, "ACME", "PAYMENT", "any", 4, Map.of(), List.of(), 1000, 64, 10, false, false, List.of());
    }

    @Override
    public Optional<IntegrationProfile> currentProfile(String partnerId, String messageType) {
        return Optional.of(profile(1));
    }
}
