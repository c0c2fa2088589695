package io.h2h.shell;

import io.h2h.host.operator.ApiTokens;
import io.h2h.host.operator.Audits;
import io.h2h.host.operator.Cancellations;
import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.ConfigDrafts;
import io.h2h.host.operator.DeadLetters;
import io.h2h.host.operator.Doctor;
import io.h2h.host.operator.EventBacklogs;
import io.h2h.host.operator.FlowStatistics;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.LimitUsage;
import io.h2h.host.operator.PostingControl;
import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Reviews;
import io.h2h.host.operator.Search;
import io.h2h.host.operator.Today;
import java.util.Map;
import java.util.Optional;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.support.CommandException;
import org.osgi.framework.BundleContext;

/** A command that another bundle serves. */
abstract class ServiceCommand extends TableOrJsonCommand {
    private static final Map<Class<?>, String> FEATURES = Map.ofEntries(
            Map.entry(ApiTokens.class, "h2h-http"),
            Map.entry(Audits.class, "h2h-audit"),
            Map.entry(Cancellations.class, "h2h-camel-core"),
            Map.entry(ClearingNotices.class, "h2h-reconcile"),
            Map.entry(ConfigDrafts.class, "h2h-store"),
            Map.entry(DeadLetters.class, "h2h-review"),
            Map.entry(Doctor.class, "h2h-doctor"),
            Map.entry(EventBacklogs.class, "h2h-events"),
            Map.entry(FlowStatistics.class, "h2h-flows"),
            Map.entry(Keys.class, "h2h-security"),
            Map.entry(LimitUsage.class, "h2h-limits"),
            Map.entry(PostingControl.class, "h2h-review"),
            Map.entry(Reconciliations.class, "h2h-reconcile"),
            Map.entry(ReviewQueue.class, "h2h-review"),
            Map.entry(Reviews.class, "h2h-review"),
            Map.entry(Search.class, "h2h-search"),
            Map.entry(Today.class, "h2h-search"));

    @Reference
    BundleContext bundle;

    /** Looked up at each call: were it injected, every command would be gone whenever that one bundle is. */
    <T> T service(Class<T> type) throws CommandException {
        return serviceIfRunning(type)
                .orElseThrow(() -> failure("The feature " + FEATURES.get(type) + " is not running on this node."));
    }

    <T> Optional<T> serviceIfRunning(Class<T> type) {
        return Optional.ofNullable(bundle.getServiceReference(type)).map(reference -> {
            T service = bundle.getService(reference);
            bundle.ungetService(reference);
            return service;
        });
    }

    static int proposalNumber(String text) throws CommandException {
        return number("A proposal", text, Integer.MAX_VALUE);
    }
}
