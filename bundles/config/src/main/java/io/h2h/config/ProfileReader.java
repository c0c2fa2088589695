package io.h2h.config;

import com.google.common.collect.Maps;
import io.h2h.api.step.RouteStep;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Phase;
import io.h2h.host.config.RequiredSteps;
import io.h2h.host.config.ValidationRule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads one partner's profiles. They have neither id nor version until they are stored. */
final class ProfileReader {
    static final String DEFAULT_MESSAGE_TYPE = "PAYMENT";

    private static final int MAX_STEPS_PER_PHASE = 100;
    private static final int MAX_RULES = 1000;
    private static final Yaml DEFAULT_STEPS = defaultSteps();

    private final String partnerId;
    private final SettingsReader settings;
    private final Faults faults;
    private final List<Located<RouteStep>> stepsRead = new ArrayList<>();

    ProfileReader(String partnerId, SettingsReader settings, Faults faults) {
        this.partnerId = partnerId;
        this.settings = settings;
        this.faults = faults;
    }

    static boolean isDefaultStep(String code) {
        return DEFAULT_STEPS.fields().values().stream()
                .flatMap(phase -> phase.items().stream())
                .anyMatch(step -> step.text().equals(code));
    }

    /** Of all profiles so far. */
    List<Located<RouteStep>> stepsRead() {
        return List.copyOf(stepsRead);
    }

    /** The profile with all defaults; what is wrong with it is blamed on {@code line}. */
    IntegrationProfile standard(int line) {
        return read(empty(line));
    }

    IntegrationProfile read(Yaml source) {
        Section profile = new Section(source, faults)
                .allowOnly(
                        "messageType",
                        "environment",
                        "batchSize",
                        "concurrency",
                        "maxRetries",
                        "ownBankOnly",
                        "singlePayments",
                        "steps",
                        "rules");
        List<ValidationRule> rules = Located.values(profile.list("rules", rule -> RuleReader.read(rule, faults)));
        if (rules.size() > MAX_RULES) {
            faults.add(profile.lineOf("rules"), "a profile may have at most " + MAX_RULES + " rules");
        }
        Map<Phase, List<RouteStep>> steps = profile.has("steps")
                ? profile.optional("steps", this::phases).orElse(Map.of())
                : phases(empty(source.line()));
        boolean singlePayments = profile.flag("singlePayments", false);
        List<RouteStep> intake = steps.get(Phase.INTAKE);
        if (singlePayments
                && intake != null
                && intake.stream().noneMatch(step -> step.code().equals(RequiredSteps.READ))) {
            faults.add(profile.lineOf("singlePayments"), "'singlePayments' needs " + RequiredSteps.READ + " in intake");
        }
        return new IntegrationProfile(
                0,
                partnerId,
                profile.optional("messageType", Scalars::id).orElse(DEFAULT_MESSAGE_TYPE),
                profile.optional("environment", Scalars::id).orElse(IntegrationProfile.ANY_ENVIRONMENT),
                0,
                steps,
                rules,
                profile.number("batchSize", 1, 10_000).orElse(2000),
                profile.number("concurrency", 1, 1024).orElse(64),
                profile.number("maxRetries", 0, 1000).orElse(10),
                profile.flag("ownBankOnly", false),
                singlePayments,
                List.of());
    }

    private Map<Phase, List<RouteStep>> phases(Yaml source) {
        Section phases = new Section(source, faults).allowOnly(Scalars.words(Phase.values()));
        int before = faults.count();
        Map<Phase, List<Located<RouteStep>>> steps = new EnumMap<>(Phase.class);
        for (Phase phase : Phase.values()) {
            String key = Scalars.word(phase);
            List<Located<RouteStep>> ofPhase = phases.has(key)
                    ? phases.list(key, this::step)
                    : faults.readEach(defaultsOf(key, source.line()), this::step);
            if (ofPhase.size() > MAX_STEPS_PER_PHASE) {
                faults.add(phases.lineOf(key), "a phase may have at most " + MAX_STEPS_PER_PHASE + " steps");
            }
            steps.put(phase, ofPhase);
            stepsRead.addAll(ofPhase);
        }
        if (faults.count() == before) {
            StepOrder.check(steps, phase -> phases.lineOf(Scalars.word(phase)), faults);
        }
        return Maps.immutableEnumMap(Maps.transformValues(steps, Located::values));
    }

    private RouteStep step(Yaml source) {
        if (source instanceof Yaml.Text) {
            return step(Scalars.id(source), empty(source.line()));
        }
        if (!(source instanceof Yaml.Fields) || source.fields().size() != 1) {
            throw new Fault(source.line(), "a step must be CODE or {CODE: {settings}}; indent settings under the code");
        }
        Yaml given = source.fields().values().iterator().next();
        return step(Scalars.id(Scalars.keyOf(given, source)), given);
    }

    private RouteStep step(String code, Yaml given) {
        return new RouteStep(code, settings.read(Plugins.Kind.STEP, code, given));
    }

    private static Yaml empty(int line) {
        return new Yaml.Fields("", line, Map.of());
    }

    private static Yaml defaultsOf(String phase, int line) {
        List<Yaml> codes = Objects.requireNonNull(DEFAULT_STEPS.fields().get(phase)).items().stream()
                .<Yaml>map(code -> new Yaml.Text(phase, line, code.text()))
                .toList();
        return new Yaml.Items(phase, line, codes);
    }

    private static Yaml defaultSteps() {
        try (InputStream yaml = ProfileReader.class.getResourceAsStream("default-steps.yaml")) {
            return YamlParser.parse(new String(yaml.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
