package io.h2h.shell;

import io.h2h.host.operator.LimitUsage;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:limits}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "limits", description = "Shows how much of the daily limits is used")
public final class LimitsCommand extends ServiceCommand {
    @Option(name = "--partner", description = "Only this partner's")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Option(name = "--day", description = "Such as 2027-01-31; today if left out")
    @Nullable
    String day;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        List<LimitUsage.Use> uses = service(LimitUsage.class).on(partner, day == null ? null : day("--day", day));
        Table table = new Table("Partner", "Day", "Currency", "Account", "Amount", "Of", "Payments", "Of", "Beyond")
                .whenEmpty("No daily limit is set, and nothing was counted.");
        for (LimitUsage.Use use : uses) {
            table.row(
                    use.partnerId(),
                    use.day(),
                    use.currency().isEmpty() ? "all" : use.currency(),
                    use.account().isEmpty() ? "all" : use.account(),
                    plain(use.amount()),
                    plain(use.maxAmount()),
                    use.count(),
                    Objects.toString(use.maxCount(), ""),
                    use.action());
        }
        show(out, uses, table);
    }

    private static String plain(@Nullable BigDecimal amount) {
        return amount == null ? "" : amount.toPlainString();
    }
}
