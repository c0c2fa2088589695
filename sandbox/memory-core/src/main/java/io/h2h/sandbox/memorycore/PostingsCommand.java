package io.h2h.sandbox.memorycore;

import org.apache.karaf.shell.api.action.Action;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.jspecify.annotations.Nullable;

@Service
@Command(scope = "h2h-bench", name = "postings", description = "Shows what the in-memory core has posted, as JSON")
public final class PostingsCommand implements Action {
    @Reference
    MemoryCore core;

    @Override
    public @Nullable Object execute() {
        System.out.println(core.totalsAsJson());
        return null;
    }
}
