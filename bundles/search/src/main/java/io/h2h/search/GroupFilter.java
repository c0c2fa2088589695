package io.h2h.search;

import io.h2h.api.Payment;
import io.h2h.store.payment.StoredPayment;
import java.util.HexFormat;
import java.util.List;

/**
 * A Bloom filter of a group's terms, in blocks of 256 bits. A term sets 8 bits of one block, so SQL tests it with one
 * comparison. About one group in a thousand matches a term that it does not have.
 */
final class GroupFilter {

    /** True of a row of {@code search_filter} that may have a term. It takes {@link #selector}, then {@link #mask} twice. */
    static final String MAY_HAVE = "(substring(bits FROM (? % blocks) * 256 + 1 FOR 256) & ?::varbit) = ?::varbit";

    private static final int BLOCK_BYTES = 32;
    private static final int TERMS_PER_BLOCK = 16;
    /** Small groups are many, so each must be wrong less often. */
    private static final int SPARE_BLOCKS = 3;

    private final int blocks;
    private final byte[] bits;

    private GroupFilter(int blocks) {
        this.blocks = blocks;
        bits = new byte[blocks * BLOCK_BYTES];
    }

    @SuppressWarnings("ReferenceEquality") // Unpacking shares what is repeated; a miss only adds a term twice.
    static GroupFilter of(List<StoredPayment> payments) {
        long[] hashes = new long[payments.size() * 6];
        int count = 0;
        String debit = "";
        for (StoredPayment stored : payments) {
            Payment payment = stored.submitted();
            while (true) {
                hashes[count++] = Term.hash(payment.reference());
                hashes[count++] = Term.hash(payment.creditor().account());
                if (!debit.equals(payment.debtor().account())) {
                    debit = payment.debtor().account();
                    hashes[count++] = Term.hash(debit);
                }
                if (payment == stored.payment()) {
                    break;
                }
                payment = stored.payment();
            }
        }
        GroupFilter filter = new GroupFilter(count / TERMS_PER_BLOCK + SPARE_BLOCKS);
        for (int i = 0; i < count; i++) {
            filter.add(hashes[i]);
        }
        return filter;
    }

    static int selector(long hash) {
        return (int) (mix(~hash) >>> 33);
    }

    static String mask(long hash) {
        GroupFilter one = new GroupFilter(1);
        one.add(hash);
        return one.literal();
    }

    int blocks() {
        return blocks;
    }

    /** As PostgreSQL reads a bit string. */
    String literal() {
        return "x" + HexFormat.of().formatHex(bits);
    }

    private void add(long hash) {
        int block = selector(hash) % blocks * BLOCK_BYTES;
        long places = mix(hash);
        for (int i = 0; i < Long.BYTES; i++, places >>>= Byte.SIZE) {
            bits[block + (int) ((places >>> 3) & 31)] |= (byte) (1 << (places & 7));
        }
    }

    /** MurmurHash3's finaliser. */
    private static long mix(long hash) {
        long mixed = (hash ^ (hash >>> 33)) * 0xff51afd7ed558ccdL;
        mixed = (mixed ^ (mixed >>> 33)) * 0xc4ceb9fe1a85ec53L;
        return mixed ^ (mixed >>> 33);
    }
}
