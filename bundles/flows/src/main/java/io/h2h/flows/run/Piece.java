package io.h2h.flows.run;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * A file, or a fragment of one, that must be handed on exactly once. Copies of a message share its piece, so a flow can
 * neither read payments twice nor lose them.
 */
public final class Piece {
    private static final String PROPERTY = "h2h.piece";

    private final Handover handover;
    private final Supplier<String> name;
    private boolean taken;
    private boolean toBeJoined;
    private int copiesUnderWay = 1;

    public Piece(Handover handover, Supplier<String> name) {
        this.handover = handover;
        this.name = name;
    }

    /** Null in a flow for payments. */
    public static @Nullable Piece of(Exchange exchange) {
        return (Piece) exchange.getProperty(PROPERTY);
    }

    public void attachTo(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
    }

    public String name() {
        return name.get();
    }

    public boolean isTaken() {
        return taken;
    }

    /** Throws if it was taken before. */
    public Handover take(Call call) {
        if (toBeJoined) {
            throw call.halt(new IllegalStateException("The flow hands on " + name()
                    + " from a split with an aggregationStrategy, which would lose the other pieces"));
        }
        if (taken) {
            throw call.halt(new IllegalStateException("The flow hands on " + name() + " twice"));
        }
        taken = true;
        return handover;
    }

    /** A part that is to be joined again cannot be handed on, and need not be. */
    public Piece part(Supplier<String> partName, boolean joined) {
        Piece part = new Piece(handover, partName);
        part.toBeJoined = joined;
        return part;
    }

    /** A copy will go on by itself. */
    public void forked() {
        copiesUnderWay++;
    }

    /** The last copy must leave the piece taken. A failure ends the call, since the split would skip the other pieces. */
    public void arrived(Exchange exchange) {
        if (toBeJoined) {
            return;
        }
        Exception failure = exchange.getException();
        if (failure != null) {
            Leg.of(exchange).call().halt(Failures.ofFile(failure));
        } else if (--copiesUnderWay == 0 && !taken) {
            Leg.of(exchange)
                    .call()
                    .halt(new GatewayException(
                            ErrorCode.VAL_019,
                            "An agreed rule left out " + name() + ", so nothing of the file is paid."));
        }
    }
}
