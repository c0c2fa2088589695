package io.h2h.transform.xml;

import java.io.IOException;

/** Steps through one element's children, and refuses any that is unknown, repeated, out of order or missing. */
public final class Children {
    private final XmlCursor xml;
    private final ContentModel model;
    private final String parent;
    private int slot = -1;

    Children(XmlCursor xml, ContentModel model) {
        this.xml = xml;
        this.model = model;
        this.parent = xml.name();
    }

    /** Moves to the next child, which the caller must read or skip; false at the parent's end. */
    public boolean next() throws IOException {
        int required = model.nextRequired(slot);
        if (!xml.nextChild()) {
            if (required < Long.SIZE) {
                throw xml.invalid(parent + " has no " + model.describe(required) + ".");
            }
            return false;
        }
        int found = model.slotOf(xml.name());
        if (found < 0) {
            throw xml.invalid(xml.name() + " does not belong in " + parent + ".");
        }
        if (found == slot && !model.repeats(found)) {
            throw xml.invalid(parent + " has more than one " + model.describe(found) + ".");
        }
        if (found < slot) {
            throw xml.invalid(xml.name() + " is repeated or out of order in " + parent + ".");
        }
        if (found > required) {
            throw xml.invalid(parent + " has no " + model.describe(required) + " before " + xml.name() + ".");
        }
        slot = found;
        return true;
    }
}
