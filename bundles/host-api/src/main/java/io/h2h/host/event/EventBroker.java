package io.h2h.host.event;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import java.io.IOException;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A type of event channel, registered with its {@link Extension#NAME}. The highest bundle version wins. */
@ConsumerType
public interface EventBroker extends SettingsCheck {
    Connection connect(Settings settings) throws IOException;

    /** Whether the settings name a topic or a queue on which clearing answers. */
    default boolean hasNotices(Settings settings) {
        return false;
    }

    /** Only for settings that {@link #hasNotices have notices}. */
    default Inbox openNotices(Settings settings) throws IOException {
        throw new IOException("This type of broker cannot be read from");
    }

    /** One thread sends at a time. After a failure the connection is closed and never used again. */
    @ConsumerType
    interface Connection extends AutoCloseable {
        /** Returns once the broker has taken charge of them all. If it throws, any of them may have arrived. */
        void send(List<Event> events) throws IOException, InterruptedException;

        /** Called once, from any thread. It makes a send that is under way fail. */
        @Override
        void close();
    }
}
