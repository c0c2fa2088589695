package io.h2h.mapping.worker;

import com.bazaarvoice.jolt.CardinalityTransform;
import com.bazaarvoice.jolt.Chainr;
import com.bazaarvoice.jolt.Defaultr;
import com.bazaarvoice.jolt.JoltTransform;
import com.bazaarvoice.jolt.Modifier;
import com.bazaarvoice.jolt.Removr;
import com.bazaarvoice.jolt.Shiftr;
import com.bazaarvoice.jolt.Sortr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A chain of JOLT's own operations. It is put together here, since JOLT would load any class that a spec names. */
final class JoltProgram implements Program {
    private final Chainr chain;

    JoltProgram(Object source) {
        if (!(Decimals.data(source) instanceof List<?> operations) || operations.isEmpty()) {
            throw new Refusal("it must be a list of operations, each with 'operation' and 'spec'");
        }
        chain = new Chainr(operations.stream().map(JoltProgram::operation).toList());
    }

    @Override
    public Run with(Map<?, ?> variables) {
        return input -> {
            // A copy for each input, since an operation may change what an earlier one took from it.
            Map<String, @Nullable Object> context = new HashMap<>();
            if (chain.hasContextualTransforms()) {
                variables.forEach((name, value) -> context.put(name.toString(), Decimals.data(value)));
            }
            return chain.transform(Decimals.data(input), context);
        };
    }

    private static JoltTransform operation(@Nullable Object entry) {
        Map<?, ?> fields = entry instanceof Map<?, ?> map ? map : Map.of();
        String name = String.valueOf(fields.get("operation"));
        Object spec = fields.get("spec");
        return switch (name) {
            case "shift" -> new Shiftr(spec);
            case "default" -> new Defaultr(spec);
            case "remove" -> new Removr(spec);
            case "cardinality" -> new CardinalityTransform(spec);
            case "sort" -> new Sortr();
            case "modify-overwrite-beta" -> new Modifier.Overwritr(JoltFunctions.checked(spec), JoltFunctions.ALL);
            case "modify-default-beta" -> new Modifier.Defaultr(JoltFunctions.checked(spec), JoltFunctions.ALL);
            case "modify-define-beta" -> new Modifier.Definr(JoltFunctions.checked(spec), JoltFunctions.ALL);
            default ->
                throw new Refusal("the operation '" + name + "' is not known; use shift, default, remove, cardinality,"
                        + " sort, modify-overwrite-beta, modify-default-beta or modify-define-beta");
        };
    }
}
