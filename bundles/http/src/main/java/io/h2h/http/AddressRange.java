package io.h2h.http;

import com.google.common.net.InetAddresses;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One address, or a network in CIDR notation. No name is ever looked up. */
record AddressRange(int addressBytes, int hostBits, BigInteger network) {
    private static final Pattern FORM = Pattern.compile("([0-9a-fA-F:.]+)(?:/(\\d{1,3}))?");

    static AddressRange parse(String key, String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches() || !InetAddresses.isInetAddress(parts.group(1))) {
            throw new InvalidSetting(
                    key, "has " + Problem.quote(text) + ", which is not like 192.0.2.7 or 192.0.2.0/24");
        }
        byte[] address = InetAddresses.forString(parts.group(1)).getAddress();
        int hostBits = parts.group(2) == null ? 0 : address.length * Byte.SIZE - Integer.parseInt(parts.group(2));
        BigInteger value = new BigInteger(1, address);
        if (hostBits < 0 || (value.signum() != 0 && value.getLowestSetBit() < hostBits)) {
            throw new InvalidSetting(key, "has " + Problem.quote(text) + ", whose length does not fit its address");
        }
        return new AddressRange(address.length, hostBits, value.shiftRight(hostBits));
    }

    boolean contains(InetAddress address) {
        byte[] bytes = address.getAddress();
        return bytes.length == addressBytes
                && new BigInteger(1, bytes).shiftRight(hostBits).equals(network);
    }
}
