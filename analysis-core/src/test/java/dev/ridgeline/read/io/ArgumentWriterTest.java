package dev.ridgeline.read.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.batch.ArgumentBlocks;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.io.SmallJsonFiles;
import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.lang3.StringUtils;

class ArgumentWriterTest {
    @Property(tries = 500, seed = "41")
    void decimalsAreWrittenAsBigDecimalWritesThem(@ForAll long scaled, @ForAll @IntRange(max = 9) int decimals) {
        assertThat(textOf(new ArgumentWriter().putDecimal("a", scaled, decimals)))
                .isEqualTo("{\"a\":"
                        + BigDecimal.valueOf(scaled, decimals)
                                .stripTrailingZeros()
                                .toPlainString() + "}");
    }

    @Property(tries = 500, seed = "43")
    void anyNameAndTextReadBack(@ForAll String name, @ForAll @StringLength(min = 4, max = 80) String value) {
        String json = textOf(new ArgumentWriter()
                .put(name + "1", value)
                .put(name + "2", 7)
                .putQuoted(name + "3", ArgumentWriter.quoted(value)));
        assertThat(SmallJsonFiles.parse(json.getBytes(UTF_8)).properties())
                .map(member -> member.getKey() + member.getValue().asText())
                .containsExactly(name + "1" + value, name + "27", name + "3" + value);
    }

    private static String textOf(ArgumentWriter writer) {
        EventBatch batch = new EventBatch();
        writer.addTo(batch);
        return StringUtils.chop(
                new String(ArgumentBlocks.unpack(batch.arguments.seal().get(0)), UTF_8));
    }
}
