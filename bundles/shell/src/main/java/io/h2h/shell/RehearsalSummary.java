package io.h2h.shell;

import io.h2h.host.operator.Rehearsals;
import io.h2h.host.operator.Rehearsals.RehearsedFile;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;

/** A rehearsal, for people. It never lets "no difference" pass for a test of something that did not run. */
record RehearsalSummary(Set<String> versions, List<RehearsedFile> files) {
    void print(PrintStream out) {
        if (files.isEmpty()) {
            out.println("The partner has sent no files, so nothing was rehearsed.");
            return;
        }
        Table verdicts = new Table("File", "Name", "Payments", "Differing", "Live", "Candidate");
        files.forEach(file ->
                verdicts.row(file.id(), file.name(), file.payments(), file.differing(), file.live(), file.candidate()));
        verdicts.print(out);
        printDifferences(out);
        out.println();
        out.println(files.stream().mapToLong(RehearsedFile::differing).sum() + " of "
                + files.stream().mapToLong(RehearsedFile::payments).sum() + " payments would come out differently, and "
                + files.stream()
                        .filter(file -> !file.live().equals(file.candidate()))
                        .count() + " of " + files.size()
                + " files would get another verdict.");
        for (String version : versions) {
            long unused = files.stream()
                    .filter(file -> file.unusedVersions().contains(version))
                    .count();
            if (unused > 0) {
                out.println(Terminals.safe(version) + " was not used for " + unused + " of " + files.size()
                        + " files; those say nothing about it.");
            }
        }
        out.println(
                "Only intake ran: screening, posting and reporting were not tried. Nothing was stored, posted or delivered.");
    }

    private void printDifferences(PrintStream out) {
        if (files.stream().allMatch(file -> file.differences().isEmpty())) {
            return;
        }
        Table table = new Table("Payment", "Reference", "Field", "Live", "Candidate");
        files.stream()
                .flatMap(file -> file.differences().stream())
                .forEach(one -> table.row(one.paymentId(), one.reference(), one.field(), one.live(), one.candidate()));
        out.println();
        table.print(out);
        if (files.stream().anyMatch(file -> file.differing() > Rehearsals.MAX_LISTED)) {
            out.println("Only the first " + Rehearsals.MAX_LISTED + " differing payments of a file are listed.");
        }
    }
}
