package io.h2h.itests.plugin;

import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/** A vendor's bean. Its result and its failure are classes of its own, which Camel converts, catches and remembers. */
public final class Signer implements Processor {
    private final String name;

    public record Signed(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    public static final class Refusal extends Exception {
        private static final long serialVersionUID = 1L;
    }

    public Signer(String name) {
        this.name = name;
    }

    public Signed sign(String body) {
        return new Signed(body + " " + name);
    }

    @Override
    public void process(Exchange exchange) throws Refusal {
        throw new Refusal();
    }
}
