package io.h2h.shell;

import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.ClearingNotices.Outcome;
import io.h2h.host.operator.ClearingNotices.Result;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.support.CommandException;

/** A command about clearing's settlements and returns. */
abstract class NoticeCommand extends ServiceCommand {
    ClearingNotices notices() throws CommandException {
        return service(ClearingNotices.class);
    }

    /** Fails if a notice was refused or is in conflict. */
    void tell(PrintStream out, Outcome outcome) throws CommandException, IOException {
        if (json) {
            Json.print(out, outcome);
        } else if (outcome.proposed()) {
            out.println("Nothing is recorded until another person runs h2h:notices-approve " + outcome.number());
        } else {
            outcome.faults().forEach(fault -> out.println(Terminals.safe(fault)));
            Table counts = Table.ofFacts();
            outcome.counts().forEach((result, count) -> counts.row(result, count));
            counts.print(out);
        }
        if (outcome.counts().containsKey(Result.REFUSED) || outcome.counts().containsKey(Result.CONFLICT)) {
            throw failure("Notices that are REFUSED or in CONFLICT were not recorded; h2h:audit has them all.");
        }
    }
}
