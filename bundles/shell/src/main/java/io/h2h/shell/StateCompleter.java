package io.h2h.shell;

import io.h2h.host.operator.FileState;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** The states of a file. */
@Service
public final class StateCompleter extends ChoiceCompleter {
    @Override
    Stream<String> choices() {
        return Arrays.stream(FileState.values()).map(FileState::name);
    }
}
