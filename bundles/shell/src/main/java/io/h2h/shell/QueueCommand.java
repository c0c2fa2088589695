package io.h2h.shell;

import com.google.common.base.Enums;
import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.ReviewQueue;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:queue}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "queue", description = "Lists held payments, doubts and dead letters")
public final class QueueCommand extends ListingCommand {
    @Option(name = "--kind", description = "held, doubt or dead-letter")
    @Nullable
    String kind;

    @Option(name = "--partner", description = "Only this partner's")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Option(name = "--file", description = "Only this file's")
    @Completion(FileIdCompleter.class)
    @Nullable
    String fileId;

    @Option(name = "--after", description = "Go on after the item with this id")
    @Nullable
    String after;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        ReviewQueue.Kind wanted = kind == null
                ? null
                : Enums.getIfPresent(
                                ReviewQueue.Kind.class,
                                kind.toUpperCase(Locale.ROOT).replace('-', '_'))
                        .toJavaUtil()
                        .orElseThrow(() -> failure("--kind must be held, doubt or dead-letter."));
        ReviewQueue.Page page =
                service(ReviewQueue.class).page(new ReviewQueue.Filter(wanted, partner, fileId), after, limit());
        Table table = new Table("Id", "Kind", "Partner", "Received", "Reference", "Amount", "Proposal", "Why")
                .whenEmpty("Nothing waits for review.");
        for (ReviewQueue.Item item : page.items()) {
            BigDecimal amount = item.amount();
            table.row(
                    item.id(),
                    item.kind(),
                    item.partnerId(),
                    Wording.time(item.receivedAt()),
                    amount == null ? item.fileName() : item.reference(),
                    amount == null ? "" : Wording.money(amount, item.currency()),
                    Objects.toString(item.proposal(), ""),
                    item.reason());
        }
        show(out, page, table);
        if (!json && page.next() != null) {
            out.println("There is more: --after " + page.next());
        }
        if (!json && noticesAwaitApproval()) {
            out.println("Settlements or returns wait for approval; h2h:notices lists them.");
        }
    }

    private boolean noticesAwaitApproval() {
        return serviceIfRunning(ClearingNotices.class)
                .filter(notices -> !notices.overview().proposals().isEmpty())
                .isPresent();
    }
}
