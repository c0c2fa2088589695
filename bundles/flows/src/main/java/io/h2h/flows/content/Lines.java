package io.h2h.flows.content;

import com.google.common.collect.AbstractIterator;
import io.h2h.api.GatewayException;
import io.h2h.flows.plan.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a stream, as text or as JSON, alone or in lists. Blank lines are left out. */
final class Lines extends AbstractIterator<Fragment> {
    private final InputStream source;
    private final boolean json;
    private final int group;
    private final int maxBytes;
    private byte[] buffer = new byte[16 << 10];
    private int start;
    private int end;
    private long offset;
    private long number;
    private boolean ended;

    Lines(InputStream source, boolean json, int group, int maxBytes) {
        this.source = source;
        this.json = json;
        this.group = group;
        this.maxBytes = maxBytes;
    }

    @Override
    protected @Nullable Fragment computeNext() {
        List<@Nullable Object> records = new ArrayList<>(1);
        GatewayException fault = null;
        long first = offset;
        while (records.size() < group) {
            first = records.isEmpty() ? offset : first;
            byte[] line = nextLine();
            if (line == null) {
                break;
            }
            if (offset - first > maxBytes + "\r\n".length()) {
                throw Limits.reached("bodyBytes", maxBytes);
            }
            try {
                String text = Values.text(line);
                if (!text.isBlank()) {
                    records.add(json ? Values.fromJson(text) : text);
                }
            } catch (GatewayException e) {
                records.add(null);
                fault = fault != null
                        ? fault
                        : Values.malformed("Line " + number + ": " + e.problem().detail());
            }
        }
        if (records.isEmpty()) {
            return endOfData();
        }
        Object body = group == 1 ? records.get(0) : records;
        return new Fragment(fault != null ? fault : body, first, records.size(), "");
    }

    /** A line ends with LF, CR or both. */
    private byte @Nullable [] nextLine() {
        int length = 0;
        while (has(length) && buffer[start + length] != '\n' && buffer[start + length] != '\r') {
            length++;
        }
        if (!has(0)) {
            return null;
        }
        int taken = length;
        if (has(length)) {
            taken += buffer[start + length] == '\r' && has(length + 1) && buffer[start + length + 1] == '\n' ? 2 : 1;
        }
        byte[] line = Arrays.copyOfRange(buffer, start, start + length);
        start += taken;
        offset += taken;
        number++;
        return line;
    }

    /** Whether there is a byte so far from the start of the line. */
    private boolean has(int distance) {
        while (start + distance >= end && !ended) {
            fill();
        }
        return start + distance < end;
    }

    private void fill() {
        int held = end - start;
        if (held > maxBytes + 1) {
            throw Limits.reached("bodyBytes", maxBytes);
        }
        if (end == buffer.length) {
            buffer = Arrays.copyOfRange(buffer, start, start + Math.max(buffer.length, 2 * held));
            start = 0;
            end = held;
        }
        try {
            int read = source.read(buffer, end, buffer.length - end);
            ended = read < 0;
            end += Math.max(read, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
