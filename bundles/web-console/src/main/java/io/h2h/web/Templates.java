package io.h2h.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import io.h2h.api.Payment;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ConfigResolver;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Renders pages. Mustache escapes every value; no template turns that off. */
final class Templates {

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter DAY_AND_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
    private static final List<String> SECTIONS =
            List.of("Today", "Files", "Review", "Configuration", "Partners", "Plugins");

    private final Map<String, Template> compiled = new ConcurrentHashMap<>();
    private final Mustache.Compiler compiler;
    private final Services services;
    private final InstantSource clock;

    Templates(Services services, InstantSource clock) {
        this.services = services;
        this.clock = clock;
        compiler = Mustache.compiler()
                .nullValue("")
                .emptyStringIsFalse(true)
                .zeroIsFalse(true)
                .withFormatter(this::format)
                .withLoader(name -> new StringReader(resource("parts/" + name + ".html")));
    }

    static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(Templates.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String render(Reply.View view, Sessions.@Nullable Session session) {
        view.with("title", view.title())
                .with("user", session == null ? null : session.user)
                .with(
                        "sections",
                        SECTIONS.stream().map(name -> section(name, view)).toList())
                .with("n", rewriting(digits -> Wording.number(Long.parseLong(digits))))
                .with("words", rewriting(Wording::words));
        view.values().putIfAbsent("query", "");
        if (session != null) {
            view.with("token", session.formToken)
                    .with("zone", services.zone().getId())
                    .with(
                            "bankName",
                            services.find(ConfigResolver.class)
                                    .flatMap(ConfigResolver::bank)
                                    .map(Bank::name)
                                    .orElse(""));
        }
        return compiled.computeIfAbsent(view.template(), name -> compiler.compile(resource("pages/" + name + ".html")))
                .execute(view.values());
    }

    private static Links.Tab section(String name, Reply.View view) {
        return new Links.Tab(
                name,
                Links.to(name.equals("Today") ? "/" : "/" + name.toLowerCase(Locale.ROOT)),
                name.equals(view.section()),
                0);
    }

    /** It is given text that is escaped already. */
    private static Mustache.Lambda rewriting(UnaryOperator<String> change) {
        return (fragment, out) -> out.write(change.apply(fragment.execute()));
    }

    private String format(Object value) {
        if (value instanceof Instant instant) {
            ZonedDateTime time = instant.atZone(services.zone());
            return (time.toLocalDate().equals(LocalDate.ofInstant(clock.instant(), time.getZone()))
                            ? TIME
                            : DAY_AND_TIME)
                    .format(time);
        }
        return value.equals(Payment.NO_DATE) ? "unreadable" : value.toString();
    }
}
