package io.h2h.shell;

import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.jspecify.annotations.Nullable;

/** A list of payments, of all files or of one. */
abstract class PaymentListingCommand extends ListingCommand {
    @Option(name = "--file", description = "Only this file's payments")
    @Completion(FileIdCompleter.class)
    @Nullable
    String fileId;
}
