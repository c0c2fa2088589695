package io.h2h.shell;

import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.Operations;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** The ids of the newest files. */
@Service
public final class FileIdCompleter extends ChoiceCompleter {
    private static final int NEWEST = 200;

    @Reference
    Operations operations;

    @Override
    Stream<String> choices() {
        return operations.files(null, null, NEWEST).stream().map(FileInfo::id);
    }
}
