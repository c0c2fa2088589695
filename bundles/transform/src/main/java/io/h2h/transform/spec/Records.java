package io.h2h.transform.spec;

/** Takes the pieces of a file that a transform is applied to. */
public interface Records {
    /** What stands outside the records so far. It replaces the header before, and is not changed afterwards. */
    void header(Object header);

    void record(Object record, int line);
}
