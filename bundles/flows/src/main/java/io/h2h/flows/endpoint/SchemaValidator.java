package io.h2h.flows.endpoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.h2h.api.InvalidSetting;
import io.h2h.flows.content.Values;
import io.h2h.flows.run.Invalid;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/** {@code json-validator:NAME}, for a JSON Schema of the flow's own. */
final class SchemaValidator implements Processor {
    private static final Pattern KNOWN_DIALECT =
            Pattern.compile("https?://json-schema\\.org/(draft-0[467]|draft/(2019-09|2020-12))/schema#?");

    private final Schema schema;

    SchemaValidator(String name, String text) {
        try {
            JsonNode tree = Values.tree(text);
            boolean closed = Stream.of("$ref", "$dynamicRef", "$recursiveRef")
                            .flatMap(keyword -> tree.findValuesAsText(keyword).stream())
                            .allMatch(target -> target.startsWith("#"))
                    && tree.findValuesAsText("$schema").stream().allMatch(KNOWN_DIALECT.asMatchPredicate());
            if (!tree.isObject() || !closed) {
                throw new IllegalArgumentException("It must be an object that refers to nothing outside itself.");
            }
            schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                    .getSchema(tree);
            schema.initializeValidators();
        } catch (RuntimeException e) {
            throw new InvalidSetting("schemas/" + name, "is not a JSON Schema: " + e.getMessage());
        }
    }

    @Override
    public void process(Exchange exchange) throws Invalid {
        String faults = schema.validate(Values.tree(exchange.getIn().getBody())).stream()
                .limit(3)
                .map(Object::toString)
                .collect(Collectors.joining("; "));
        if (!faults.isEmpty()) {
            throw new Invalid(exchange, "It breaks an agreed schema: " + faults + ".");
        }
    }
}
