package io.h2h.web;

import io.h2h.host.operator.EventBacklogs;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.PostingControl;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Today;
import java.time.InstantSource;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The first page: volumes, and what is stuck and why. */
record TodayPage(Services services, InstantSource clock) {

    private static final int LISTED = 15;
    private static final int PARTNERS = 12;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEEE d MMMM uuuu", Locale.UK);

    private record PartnerRow(String id, Today.Counts counts, Bar bar) {}

    private record Alert(String text, String href) {}

    Reply show(Visit visit) {
        Today today = services.get(Today.class);
        Today.Volumes volumes = today.volumes();
        Today.Stuck stuck = today.stuck(LISTED);
        ZonedDateTime now = clock.instant().atZone(services.zone());
        long most = volumes.byPartner().values().stream()
                .mapToLong(Today.Counts::payments)
                .max()
                .orElse(0);
        return new Reply.View("today", "Today", "Today")
                .with("day", DAY.format(now))
                .with("total", volumes.total())
                .with("chart", Chart.of(volumes, now))
                .with("submitted", Wording.money(volumes.submitted()))
                .with(
                        "partners",
                        volumes.byPartner().entrySet().stream()
                                .map(one -> new PartnerRow(one.getKey(), one.getValue(), Bar.of(one.getValue(), most)))
                                .sorted(Comparator.comparingLong(
                                        row -> -row.counts().payments()))
                                .limit(PARTNERS)
                                .toList())
                .with("otherPartners", Math.max(0, volumes.byPartner().size() - PARTNERS))
                .with("stuck", stuck.listed())
                .with(
                        "unlisted",
                        stuck.files().values().stream()
                                        .mapToLong(Long::longValue)
                                        .sum()
                                - stuck.listed().size())
                .with(
                        "toReview",
                        services.find(ReviewQueue.class)
                                .map(queue -> queue.depths().stream()
                                        .mapToLong(ReviewQueue.Depth::count)
                                        .sum())
                                .orElse(0L))
                .with("alerts", alerts());
    }

    private List<Alert> alerts() {
        List<Alert> alerts = new ArrayList<>();
        services.find(PostingControl.class).map(PostingControl::obstacles).ifPresent(obstacles -> {
            if (obstacles.databaseDoubt() != null) {
                alerts.add(new Alert(
                        "Nothing is posted until the database is reconciled: " + obstacles.databaseDoubt(), ""));
            }
            obstacles
                    .openCircuits()
                    .forEach(circuit -> alerts.add(new Alert(
                            "Core banking (" + circuit.provider() + ") is not answering: " + circuit.cause(), "")));
            for (PostingControl.Pause pause : obstacles.pauses()) {
                boolean all = pause.partnerId().isEmpty();
                alerts.add(new Alert(
                        (all ? "All posting" : "Posting for " + pause.partnerId()) + " was paused by " + pause.actor()
                                + ": " + pause.reason(),
                        all ? "" : Links.to("/partners/" + pause.partnerId())));
            }
        });
        services.find(EventBacklogs.class).map(EventBacklogs::list).orElse(List.of()).stream()
                .filter(backlog ->
                        !backlog.name().isEmpty() && !backlog.lastError().isEmpty())
                .forEach(backlog -> alerts.add(new Alert(
                        "The event channel " + backlog.name() + " has " + Wording.count(backlog.waiting(), "event")
                                + " waiting: " + backlog.lastError(),
                        "")));
        List<String> owners = services.find(Keys.class).map(keys -> keys.list(null)).orElse(List.of()).stream()
                .filter(key -> key.state() == Keys.State.EXPIRING || key.state() == Keys.State.EXPIRED)
                .map(key -> Objects.requireNonNullElse(key.partnerId(), "the bank"))
                .distinct()
                .toList();
        if (!owners.isEmpty()) {
            alerts.add(new Alert(
                    "A key expires within 30 days, or has expired: " + String.join(", ", owners) + ".",
                    Links.to("/partners") + "#keys"));
        }
        return alerts;
    }
}
