package io.h2h.monitoring;

import io.h2h.host.operator.FlowStatistics;
import io.h2h.host.operator.Measurements;
import io.h2h.monitoring.Families.Family;
import java.util.List;

/** What this node has done since it started, from memory. */
final class WorkMetrics {
    private WorkMetrics() {}

    static void addSteps(Families out, Measurements node) {
        Family calls = out.counter("step_calls", "Calls of a step: one for a file or a group.", "step", "partner");
        Family failures = out.counter("step_failures", "Calls that failed or rejected their file.", "step", "partner");
        Family seconds = out.counter("step_seconds", "Time in a step, with the streams it reads.", "step", "partner");
        for (Measurements.Step step : node.steps()) {
            calls.add(step.calls(), step.code(), step.partnerId());
            failures.add(step.failures(), step.code(), step.partnerId());
            seconds.add(step.nanos() / Families.NANOS_PER_SECOND, step.code(), step.partnerId());
        }
    }

    static void addPayments(Families out, Measurements node) {
        add(out.counter("postings", "Attempts to post a payment.", "partner", "outcome"), node.postings());
        add(out.counter("payments", "Payments of completed files.", "partner", "status"), node.completed());
        out.latencies("core_latency_seconds", "Core banking's time, for one posting in 16.", node.coreLatencies());
    }

    static void addFlows(Families out, FlowStatistics flows) {
        Family messages = out.counter("flow_messages", "Messages through a flow's step.", "flow", "step");
        Family failures = out.counter("flow_failures", "Messages that failed in a flow's step.", "flow", "step");
        Family seconds = out.counter("flow_seconds", "Time in a flow's step and those inside it.", "flow", "step");
        for (FlowStatistics.Step step : flows.list()) {
            messages.add(step.messages(), step.flow(), step.step());
            failures.add(step.failures(), step.flow(), step.step());
            seconds.add(step.totalNanos() / Families.NANOS_PER_SECOND, step.flow(), step.step());
        }
    }

    private static void add(Family family, List<Measurements.Count> counts) {
        counts.forEach(count -> family.add(count.payments(), count.partnerId(), count.label()));
    }
}
