package io.h2h.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.iban4j.CountryCode;
import org.iban4j.bban.BbanStructure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IbanTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "BR6699999A03000010009795493C1",
                "DJ2100010000000154000100186",
                "FK88SC123456789012",
                "HN88CABF00000000000250005469",
                "LY83002048000020100120361",
                "MN121234123456789123",
                "NI45BAPR00000013000003558124",
                "SD2129010501234001",
                "SO211000001001000100141",
                "YE15CBYE0001018861234567891234",
                "MT84MALT011000012345MTLCAST001S",
                "RU0304452522540817810538091310419",
                "NO9386011117947"
            })
    void publishedExamplesPass(String iban) {
        assertThat(Iban.faultOf(iban)).isNull();
    }

    @Test
    void lettersPassWhereTheRegistryAllowsThem() {
        assertThat(Iban.faultOf(withCheckDigits("UA", "322313000002600723356600A")))
                .isNull();
        assertThat(Iban.faultOf(withCheckDigits("PK", "SCBL000000112345670A"))).isNull();
    }

    @Test
    void inEveryCountryExactlyOnePairOfCheckDigitsPasses() {
        Random random = new Random(13616);
        for (CountryCode code : BbanStructure.supportedCountries()) {
            String country = code.getAlpha2();
            for (int i = 0; i < 30; i++) {
                String national = IbanLayouts.of(country)
                        .chars()
                        .mapToObj(kind -> Character.toString(
                                kind == 'n' || (kind == 'c' && random.nextBoolean())
                                        ? '0' + random.nextInt(10)
                                        : 'A' + random.nextInt(26)))
                        .collect(Collectors.joining());
                assertThat(IntStream.range(0, 100)
                                .mapToObj(digits -> country + digits / 10 + digits % 10 + national)
                                .filter(iban -> Iban.faultOf(iban) == null))
                        .containsExactly(withCheckDigits(country, national));
            }
        }
    }

    private static String withCheckDigits(String country, String national) {
        String digits = (national + country + "00")
                .chars()
                .mapToObj(c -> Integer.toString(Character.digit(c, 36)))
                .collect(Collectors.joining());
        return "%s%02d%s"
                .formatted(
                        country,
                        98 - new BigInteger(digits).mod(BigInteger.valueOf(97)).intValue(),
                        national);
    }
}
