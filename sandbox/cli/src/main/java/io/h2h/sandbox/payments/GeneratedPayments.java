package io.h2h.sandbox.payments;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A treasury's payment run to other banks, the same for the same seed however often it is gone through. It comes in
 * blocks of about 10,000 payments, at least three, each from one account in one currency.
 *
 * @param badPercent the share of credit accounts whose check digits are wrong
 * @param ownBankPercent the share of payments that stay at this bank instead
 */
public record GeneratedPayments(
        long seed, int count, double badPercent, double ownBankPercent, References references, LocalDate valueDate)
        implements Iterable<PaymentOrder> {
    private static final int BLOCK_SIZE = 10_000;
    private static final long SERIALS = 1_000_000_000;
    /** Coprime to the number of serials, so multiplying by it repeats none. */
    private static final long SCATTER = 618_033_989;

    private static final List<String> CURRENCIES = List.of("EUR", "USD", "EUR", "GBP", "EUR");
    private static final List<String> FIRST_NAMES = List.of(
            ("Agnieszka Åsa Benoît Chidi Clara Désirée Eoin Funmilayo Gaël Günther Hana Hélène Iñigo Jiří Kerstin Lars Léa "
                            + "Małgorzata Matteo Nuño Óscar Paul Raphaël Siobhán Stéphane Thijs Wojciech Yusuf Zeynep")
                    .split(" ", -1));
    private static final List<String> SURNAMES = List.of(
            ("Åberg Balogun Becker Conceição D'Angelo Eze Ferrari Groß Hernández Horváth Ibáñez Janković Jørgensen Köhler "
                            + "Laurent Lemaître Mäkinen Novák Nwosu Öztürk Peeters Silva Taylor Visser Wójcik")
                    .split(" ", -1));
    private static final List<String> TRADES = List.of(
            "Spedition", "& Töchter", "Menuiserie", "Software", "Construcción", "& Frères", "Dairy", "Ingénierie");
    private static final List<String> LEGAL_FORMS = List.of("GmbH", "S.p.A.", "N.V.", "plc", "S.A.R.L.", "KG", "Oy");
    /** Each has a place for a short number and one for a long one. */
    private static final List<List<String>> NARRATIVES = List.of(
            List.of("Order ", "/", ""),
            List.of("Wages ", ", staff ", ""),
            List.of("Règlement n° ", "-", ", à réception de facture"),
            List.of("Lieferung ", " Belegnr. ", ""),
            List.of("Refund ", "/", " (parts & labour)"),
            List.of("Rent ", " for property no. ", ""),
            List.of("Project \"", "\" milestone ", ""),
            List.of("Comisión ", ", póliza ", ""));

    private static final List<Bank> BANKS = List.of(
            new Bank("DE", "50070010", 10, "DEUTDEFFXXX"),
            new Bank("DE", "70020270", 10, "HYVEDEMMXXX"),
            new Bank("FR", "30003", 18, "SOGEFRPPXXX"),
            new Bank("NL", "RABO", 10, "RABONL2UXXX"),
            new Bank("ES", "0049", 16, "BSCHESMMXXX"),
            new Bank("BE", "310", 9, "BBRUBEBBXXX"),
            new Bank("AT", "12000", 11, "BKAUATWWXXX"),
            new Bank("IE", "BOFI", 14, "BOFIIE2DXXX"),
            new Bank("GB", "BARC", 14, "BARCGB22XXX"),
            new Bank("CH", "09000", 12, "POFICHBEXXX"));

    private static final Bank OWN_BANK = new Bank(SandboxBank.COUNTRY, SandboxBank.BANK_CODE, 10, SandboxBank.BIC);

    public GeneratedPayments(long seed, int count, double badPercent, References references, LocalDate valueDate) {
        this(seed, count, badPercent, 0, references, valueDate);
    }

    /** The order of the references within a file. */
    public enum References {
        ASCENDING,
        RANDOM
    }

    private record Bank(String country, String code, int accountDigits, String bic) {}

    /** Twelve characters that tell this run's references and message id from another seed's. */
    public String tag() {
        return HexFormat.of()
                .withUpperCase()
                .toHexDigits(new Random(seed).nextLong())
                .substring(4);
    }

    @Override
    public Iterator<PaymentOrder> iterator() {
        Random random = new Random(seed);
        String prefix = referencePrefix();
        return IntStream.range(0, count)
                .mapToObj(position -> payment(prefix, position, random))
                .iterator();
    }

    /** Of the payment at a position, counted from 0. */
    public String reference(int position) {
        return referencePrefix() + serial(position);
    }

    private String referencePrefix() {
        return "REF-" + tag() + "-";
    }

    private String serial(int position) {
        long serial = references == References.ASCENDING ? position + 1L : (position + 1L) * SCATTER % SERIALS;
        return Long.toString(SERIALS + serial).substring(1);
    }

    private PaymentOrder payment(String prefix, int position, Random random) {
        int block = (int) ((long) position * Math.max(3, count / BLOCK_SIZE) / count) % CURRENCIES.size();
        Bank bank = ownBankPercent > 0 && random.nextDouble(100) < ownBankPercent ? OWN_BANK : pick(BANKS, random);
        StringBuilder nationalPart = new StringBuilder(bank.code());
        for (int i = 0; i < bank.accountDigits(); i++) {
            nationalPart.append(random.nextInt(10));
        }
        String iban = Ibans.of(bank.country(), nationalPart.toString());
        List<String> narrative = pick(NARRATIVES, random);
        // Around 600.00, with a long tail.
        long cents = (long) Math.min(25_000_000, 1 + Math.exp(11 + 1.3 * random.nextGaussian()));
        return new PaymentOrder(
                prefix + serial(position),
                SandboxBank.DEBIT_ACCOUNTS.get(block),
                random.nextDouble(100) < badPercent ? Ibans.mistyped(iban) : iban,
                bank.bic(),
                random.nextInt(10) < 7
                        ? person(random)
                        : pick(SURNAMES, random) + " " + pick(TRADES, random) + " " + pick(LEGAL_FORMS, random),
                BigDecimal.valueOf(cents, 2),
                CURRENCIES.get(block),
                valueDate,
                narrative.get(0)
                        + random.nextInt(10_000, 100_000)
                        + narrative.get(1)
                        + random.nextInt(1, 1_000_000)
                        + narrative.get(2));
    }

    static String person(Random random) {
        return pick(FIRST_NAMES, random) + " " + pick(SURNAMES, random);
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
