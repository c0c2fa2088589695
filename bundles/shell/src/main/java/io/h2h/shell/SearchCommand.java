package io.h2h.shell;

import io.h2h.api.Payment;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.Search;
import io.h2h.host.partner.Page;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:search}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "search",
        description = "Finds files and payments by name, id, reference or account")
public final class SearchCommand extends ServiceCommand {

    @Option(name = "--limit", description = "How many files, and how many payments, at most")
    String limit = "50";

    @Option(name = "--after", description = "Go on with the payments where an earlier search ended")
    @Nullable
    String after;

    @Argument(
            name = "TEXT",
            required = true,
            description =
                    "An id, a part of a file's name, or a whole reference or account; quote one that starts with 0")
    String text = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Search search = service(Search.class);
        int count = number("--limit", limit, Search.MAX_LIMIT);
        Page<Search.Hit> payments = search.payments(text, after, count);
        Page<FileInfo> files =
                after == null ? search.files(text, null, null, null, count) : new Page<>(List.of(), null);
        if (json) {
            Json.print(out, Map.of("files", files, "payments", payments));
            return;
        }
        Table fileTable = new Table("File", "Partner", "Name", "Received", "State", "Payments").whenEmpty("No files.");
        files.items()
                .forEach(file -> fileTable.row(
                        file.id(),
                        file.partnerId(),
                        file.name(),
                        Wording.time(file.receivedAt()),
                        file.state(),
                        Wording.counts(file.counts())));
        fileTable.print(out);
        out.println(files.next() == null ? "" : "There are more files; raise --limit.\n");
        Table table = new Table("Payment", "Partner", "Reference", "Beneficiary", "Account", "Amount", "State", "Why")
                .whenEmpty("No payments.");
        for (Search.Hit hit : payments.items()) {
            Payment payment = hit.result().payment();
            table.row(
                    hit.result().id(),
                    hit.partnerId(),
                    payment.reference(),
                    payment.creditor().name(),
                    payment.creditor().account(),
                    Wording.money(payment.amount(), payment.currency()),
                    hit.state(),
                    Wording.cause(hit.result().reason()));
        }
        table.print(out);
        if (payments.next() != null) {
            out.println("There may be more: --after " + payments.next());
        }
    }
}
