package io.h2h.shell;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Completion;

/** An action on one file. */
abstract class FileActionCommand extends ServiceCommand {
    @Argument(name = "file", required = true, description = "A file's id")
    @Completion(FileIdCompleter.class)
    String fileId = "";
}
