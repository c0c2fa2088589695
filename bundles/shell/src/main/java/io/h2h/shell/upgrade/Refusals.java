package io.h2h.shell.upgrade;

import java.util.List;

/** The plugins on this node that cannot run on its API. */
public interface Refusals {
    List<Refusal> all();

    /** The reason names the needed and the present version. */
    record Refusal(BundleId bundle, String reason) {}
}
