package io.h2h.transform.xml;

import com.google.common.base.Splitter;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The children that an element may have, in order, in a DTD's notation: {@code "Id IBAN|Othr Nm? Line* Tx+"}. Each word
 * is a slot, and a slot's names are alternatives.
 */
public final class ContentModel {
    private final List<String> words;
    private final IdentityHashMap<String, Integer> slots = new IdentityHashMap<>();
    private long required;
    private long repeatable;

    public ContentModel(String notation) {
        words = Splitter.on(' ').splitToList(notation);
        for (int slot = 0; slot < words.size(); slot++) {
            String word = words.get(slot);
            if (!word.endsWith("?") && !word.endsWith("*")) {
                required |= 1L << slot;
            }
            if (word.endsWith("+") || word.endsWith("*")) {
                repeatable |= 1L << slot;
            }
            for (String name : Splitter.on('|').split(namesAt(slot))) {
                // The parser's names are interned, so a look-up compares references only.
                slots.put(name.intern(), slot);
            }
        }
    }

    /** -1 for a name that has no place here. */
    int slotOf(String name) {
        return slots.getOrDefault(name, -1);
    }

    boolean repeats(int slot) {
        return (repeatable & (1L << slot)) != 0;
    }

    /** The first required slot after {@code slot}; {@link Long#SIZE} if there is none. */
    int nextRequired(int slot) {
        return Long.numberOfTrailingZeros(required & (-1L << (slot + 1)));
    }

    String describe(int slot) {
        return namesAt(slot).replace("|", " or ");
    }

    private String namesAt(int slot) {
        return words.get(slot).replaceFirst("[?*+]$", "");
    }
}
