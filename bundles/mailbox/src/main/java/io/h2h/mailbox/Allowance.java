package io.h2h.mailbox;

/** What all sessions of one mailbox hold on this node. */
final class Allowance {
    private final Limits limits;
    private int handles;
    private long spooledBytes;

    Allowance(Limits limits) {
        this.limits = limits;
    }

    synchronized void takeHandle() throws Refusal {
        if (handles >= limits.maxOpenHandles()) {
            throw Refusal.failed("At most " + limits.maxOpenHandles() + " files and folders may be open.");
        }
        handles++;
    }

    synchronized void returnHandle() {
        handles--;
    }

    synchronized void growSpool(long fromBytes, long toBytes) throws Refusal {
        if (toBytes < 0 || toBytes > limits.maxFileBytes()) {
            throw Refusal.failed("A file has at most " + limits.maxFileBytes() + " bytes.");
        }
        if (spooledBytes + toBytes - fromBytes > limits.maxUnfinishedBytes()) {
            throw Refusal.failed("Uploads under way have at most " + limits.maxUnfinishedBytes() + " bytes in all.");
        }
        spooledBytes += toBytes - fromBytes;
    }

    synchronized void returnSpool(long bytes) {
        spooledBytes -= bytes;
    }
}
