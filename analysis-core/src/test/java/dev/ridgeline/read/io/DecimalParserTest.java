package dev.ridgeline.read.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.model.Missing;
import java.math.BigDecimal;
import java.math.RoundingMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalParserTest {
    @Property(tries = 3000, seed = "5")
    void equalsExactArithmetic(
            @ForAll @LongRange(min = -DecimalParser.LIMIT, max = DecimalParser.LIMIT) long digits,
            @ForAll @IntRange(min = 3, max = 22) int scale,
            @ForAll boolean scientific) {
        BigDecimal micros = BigDecimal.valueOf(digits, scale);

        assertThat(nanos(scientific ? micros.toString() : micros.toPlainString()))
                .isEqualTo(micros.movePointRight(3)
                        .setScale(0, RoundingMode.HALF_UP)
                        .longValueExact());
    }

    @ParameterizedTest
    @CsvSource({
        "1736412474757059.740,1736412474757059740",
        "1715000000123456.789,1715000000123456789",
        "86470.9076875,86470908",
        "0.0005,1",
        "12,12000",
        "1.5e3,1500000",
        "1e-999999999,0"
    })
    void keepsEveryNanosecond(String micros, long expected) {
        assertThat(nanos(micros)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "abc", "1.2.3", "1e999999999", "9999999999999999.999", "99999999999999999999", "NaN"})
    void whatIsNoTimeIsUnknown(String text) {
        assertThat(nanos(text)).isEqualTo(Missing.VALUE);
    }

    @Property(tries = 1000, seed = "6")
    void counterValuesEqualJavasOwn(@ForAll long digits, @ForAll @IntRange(max = 20) int scale) {
        byte[] text = BigDecimal.valueOf(digits, scale).toPlainString().getBytes(UTF_8);

        assertThat(DecimalParser.toDouble(text, 0, text.length)).isEqualTo(Double.parseDouble(new String(text, UTF_8)));
    }

    private static long nanos(String micros) {
        byte[] text = micros.getBytes(UTF_8);
        return DecimalParser.scaled(text, 0, text.length, DecimalParser.MICROS);
    }
}
